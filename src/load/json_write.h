// From Json back to text.
#ifndef LOAD_JSON_WRITE_H
#define LOAD_JSON_WRITE_H

#include "base/text.h"
#include "load/json.h"

// On one line, and without the comments of raw text.
void json_write(Text *text, const Json *value);

#endif
