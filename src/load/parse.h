// Making and changing trees of Json.
#ifndef LOAD_PARSE_H
#define LOAD_PARSE_H

#include "load/scan.h"

// As json_parse, of all that a new scanner has. Raw values point into its text.
Json *parse_all(Scanner scanner, Arena *arena);

// Parses a raw list one item at a time, so that a million need no more memory than one. Start with
// parse_items, call parse_next_item once for each, and end with scanner_free.
Scanner parse_items(const Json *raw_list, Error *error);
Json *parse_next_item(Scanner *scanner, Arena *arena);

// How many items or members the first item of a raw list has. This needs no memory.
size_t parse_count_of_first(const Json *raw_list);

// A deep copy with the same places and no parent; null when there is no memory. Raw text is copied
// too, so that the copy does not depend on the source.
Json *json_copy(const Json *value, Arena *arena);

// Puts `value` in the place of `old`, or at the end if that is null. It keeps its own key.
void json_put(Json *container, Json *old, Json *value);

void json_remove(Json *container, const Json *member);

#endif
