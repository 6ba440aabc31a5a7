// The members of an object in a saved scenario. Each key comes with a comma before it.
#ifndef SAVE_MEMBERS_H
#define SAVE_MEMBERS_H

#include "base/text.h"
#include "model/scenario.h"

void save_key(Text *text, const char *key);

// A key and its value.
void save_number(Text *text, const char *key, double number);
void save_string(Text *text, const char *key, const char *string);

// A value alone. A component that is not given is null.
void save_partial(Text *text, const PartialVec *vector, int dimensions);
void save_vector(Text *text, Vec vector, int dimensions);

#endif
