// FROM:TO:STEP, counted in decimal: 0:1:0.1 has 0.3, not 0.30000000000000004, and ends with 1.
#ifndef BATCH_RANGE_H
#define BATCH_RANGE_H

#include "base/error.h"

#include <stdint.h>

enum { MAX_RUNS = 1000000000 };

typedef struct {
    double first, step; // in units of 10^exponent
    int exponent;
    double limit;
    uint64_t count;
} Range;

// Fails on a step that never gets there, or only after MAX_RUNS values.
bool range_make(Range *range, double from, double to, double step, Error *error);

double range_value(const Range *range, uint64_t index);

#endif
