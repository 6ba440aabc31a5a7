// The parts of the loader's messages; json.h has the rest.
#ifndef LOAD_MESSAGE_H
#define LOAD_MESSAGE_H

#include "base/spelling.h"
#include "load/json.h"

// Each begins the message with "FILE:LINE:COLUMN: " and what kind it is.
void place_error(Place place, Error *error, const char *format, ...) PRINTF_LIKE(3);
void place_warning(Place place, const Warnings *warnings, const char *format, ...) PRINTF_LIKE(3);
#define PLACE_FAIL(place, error, ...) (place_error(place, error, __VA_ARGS__), false)

// As json_error, but pointing at the member's key.
void json_key_error(const Json *member, Error *error, const char *format, ...) PRINTF_LIKE(3);
#define KEY_FAIL(member, error, ...) (json_key_error(member, error, __VA_ARGS__), false)

// Fails because two members were both given that exclude each other; true if either is null.
bool json_not_both(const Json *one, const Json *other, Error *error);

Phrase phrase(const char *format, ...) PRINTF_LIKE(1);
void phrase_add(Phrase *phrase, const char *format, ...) PRINTF_LIKE(2);

Phrase place_text(Place place);

// `bodies[0] ("ball")`; the id may be null.
Phrase entry_label(const char *list, size_t index, const char *id);

// Advice for a word that is none of `names`: what we call it if it is another engine's word, or
// else did_you_mean.
Phrase hint_for(const char *word, const char *const *names, size_t name_count);

// As did_you_mean, for names that were considered one by one.
Phrase guess_text(const Guess *guess);

#endif
