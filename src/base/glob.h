// Patterns for ids.
#ifndef BASE_GLOB_H
#define BASE_GLOB_H

#include <stdbool.h>
#include <stddef.h>

// `*` is any text, `?` any one UTF-8 character, and `[a-c]` or `[!a-c]` one in or out of a set.
// Nothing else is special, and the locale plays no part.
bool glob_matches(const char *pattern, const char *text);

// How many plain characters a pattern starts with.
size_t glob_prefix_length(const char *pattern);

// Whether a text has any that are not plain.
bool is_glob(const char *text);

// The longest stretch of plain characters in a pattern, which every match must hold.
const char *glob_longest_literal(const char *pattern, size_t *length);

#endif
