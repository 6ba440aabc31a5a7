// From Json back to text.
#ifndef SYNTAX_JSON_WRITE_H
#define SYNTAX_JSON_WRITE_H

#include "base/text.h"
#include "syntax/json_tree.h"

// On one line, and without the comments of raw text.
void json_write(Text *text, const Json *value);

// A member that follows others in an object, with the comma before it. `key` needs no escapes.
void json_write_member(Text *text, const char *key, const Json *value);

#endif
