// The value that a parameter has in one run.
#ifndef BATCH_SETTING_H
#define BATCH_SETTING_H

#include "base/arena.h"
#include "batch/row.h"

typedef struct {
    const char *set; // PATH=JSON; null for a label, or to leave the scenario's value
    Cell cell;
} Setting;

// These two read `path` and `value` as --set does. Their messages name no place: the caller knows
// it.
bool setting_check_path(const char *path, Error *error);
bool setting_parse(Setting *setting, const char *path, const char *value, Arena *arena,
                   Error *error);

bool setting_of_number(Setting *setting, const char *path, double value, Arena *arena,
                       Error *error);

// The first of the `stops` in `text` that is outside all brackets and quotes, or else its end.
const char *find_outside_brackets(const char *text, const char *stops);

#endif
