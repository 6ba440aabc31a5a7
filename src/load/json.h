// JSON values that know where they were written, and checked ways to read them. Every reader fails
// with STATUS_BAD_INPUT and a message such as
//     a.json:4:19: error: expect[2]: "count" must be a number, not a list
#ifndef LOAD_JSON_H
#define LOAD_JSON_H

#include "base/arena.h"
#include "base/error.h"
#include "geom/vec.h"

#include <stdint.h>

typedef struct {
    const char *file;
    uint32_t line, column; // from 1; line 0 for text from the command line, which has no lines
} Place;

typedef enum {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_LIST,
    JSON_OBJECT,
    JSON_RAW // left as text by the loader: `meta` and the long lists
} JsonKind;

typedef struct Json {
    JsonKind kind;
    bool boolean;
    bool sparse; // a vector made by --set: three items, null where they were not set
    double number;
    const char *text;
    size_t length;   // of raw text, which is not terminated
    size_t count;    // of items or members
    size_t index;    // in the parent
    const char *key; // in the parent, if that is an object
    struct Json *parent, *first, *next;
    Place place, key_place;
} Json;

#define JSON_EACH(item, container)                                                                 \
    for (const Json *item = (container)->first; (item); (item) = (item)->next) /* NOLINT */

// The largest magnitude of a number in a scenario, and of a whole number that a double counts to.
#define LARGEST_NUMBER 1e30
#define LARGEST_WHOLE INT64_C(9007199254740992)

// Parses UTF-8 text that begins at `start`, allowing comments and trailing commas. The values live
// in `arena` and point to `start.file`, but not into the text. Null on failure.
Json *json_parse(Place start, const char *text, size_t length, Arena *arena, Error *error);

// The member with that key in any letter case. Null if there is none or this is no object.
const Json *json_get(const Json *object, const char *key);

// Sets found[i] to the member named keys[i], or null. Fails on anything but an object, on a
// duplicate key, and on an unknown key, with a hint.
bool json_members(const Json *object, const char *const *keys, size_t key_count, const Json **found,
                  Error *error);

// The readers take a null `value` for a key that was left out, and keep the default in `*out`.
bool json_is(const Json *value, JsonKind kind, Error *error);
bool json_bool(const Json *value, bool *out, Error *error);
bool json_string(const Json *value, const char **out, Error *error);
bool json_number(const Json *value, double least, double most, double *out, Error *error);

// With a `most` of INT64_MAX, greater numbers are cut down to it.
bool json_whole(const Json *value, int64_t least, int64_t most, int64_t *out, Error *error);

// The index of a string among `names`, in any letter case.
bool json_choice(const Json *value, const char *const *names, size_t name_count, int *out,
                 Error *error);

// An id or a pattern for ids: a string, or a whole number, whose digits go into `arena`.
bool json_id(const Json *value, Arena *arena, const char **out, Error *error);

// The components of [x, y], [x, y, z] or {"x": .., "y": ..}, whatever their kind; z is null in 2D.
bool json_components(const Json *value, int dimensions, const Json *components[3], Error *error);
bool json_vector(const Json *value, int dimensions, Vec *out, Error *error);

// Formats a message that begins with the value's place and the list entry that holds it.
void json_error(const Json *value, Error *error, const char *format, ...) PRINTF_LIKE(3);
#define JSON_FAIL(value, error, ...) (json_error(value, error, __VA_ARGS__), false)

// A few words for a message, returned by value: pass `json_name(value).text` to a format.
typedef struct {
    char text[320];
} Phrase;

// The value's path within its list entry, in quotes: "repeat.count[1]".
Phrase json_name(const Json *value);

// Text from the user in quotes, cut short if it is long, with control characters escaped.
Phrase quoted(const char *text);

// `; did you mean "x"?` for the name nearest to a misspelt word, or nothing if none is near.
Phrase did_you_mean(const char *word, const char *const *names, size_t name_count);

// Whether two words are the same but for the case of ASCII letters.
bool same_word(const char *a, const char *b);

#endif
