// One --vary: a path, and a list in which each item is a value or a range.
#ifndef BATCH_VARY_H
#define BATCH_VARY_H

#include "base/array.h"
#include "batch/range.h"
#include "batch/setting.h"

// Ranges are never written out, so a long one costs no memory.
typedef struct {
    Setting value; // if it is no range
    Range range;   // its count is 1 for a value
} VaryItem;

typedef struct {
    const char *path;
    const VaryItem *items;
    uint64_t count; // of values
} Vary;

// Reads PATH=A,B,FROM:TO:STEP into `arena`.
bool vary_parse(Vary *vary, const char *text, Arena *arena, Error *error);

bool vary_setting(const Vary *vary, uint64_t index, Setting *setting, Arena *arena, Error *error);

#endif
