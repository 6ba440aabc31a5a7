// A command line, sorted by a command's tables. Options are then looked up by their long names.
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/array.h"
#include "cli/command.h"

#include <stdint.h>

typedef struct {
    const char *const *items;
    size_t count;
} Values;

struct Arguments {
    const Command *command;
    ARRAY(const char *) operands;
    // In step with each other, and with the uses of one option side by side.
    ARRAY(const Option *) options;
    ARRAY(const char *) values;
};

// Takes `--name value`, `--name=value`, `-n value`, `-nvalue`, runs of letters, and `--` to end the
// options. Free the arguments whether or not it succeeds.
bool arguments_parse(Arguments *arguments, const Command *command, char **words, Error *error);
void arguments_free(Arguments *arguments);

// Every value of an option, in the order given.
Values arguments_all(const Arguments *arguments, const char *name);

// The last value, or null.
const char *arguments_value(const Arguments *arguments, const char *name);

bool arguments_has(const Arguments *arguments, const char *name);

// The four below leave their result alone if the option was not given.

bool arguments_integer(const Arguments *arguments, const char *name, int64_t least, int64_t most,
                       int64_t *result, Error *error);

// The index in `choices`, which ends with a null.
bool arguments_choice(const Arguments *arguments, const char *name, const char *const *choices,
                      int *result, Error *error);

// A bit for each choice in the option's comma-separated lists. The word `all` sets every bit, and
// `none` stands alone for the empty set.
bool arguments_set(const Arguments *arguments, const char *name, const char *const *choices,
                   unsigned *result, Error *error);

#endif
