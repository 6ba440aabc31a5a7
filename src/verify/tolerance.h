// How near two numbers must be to count as the same.
#ifndef VERIFY_TOLERANCE_H
#define VERIFY_TOLERANCE_H

#include "model/scenario.h"

#define DEFAULT_TOLERANCE 1e-9

// Zeroed, it is exact.
typedef struct {
    double absolute, relative;
} Tolerance;

// Either may be UNSET. If both are, both have the default; if one is, it is 0.
static inline Tolerance tolerance_given(double absolute, double relative) {
    if (absolute == UNSET && relative == UNSET)
        return (Tolerance){DEFAULT_TOLERANCE, DEFAULT_TOLERANCE};
    return (Tolerance){greater(absolute, 0), greater(relative, 0)};
}

static inline double tolerance_at(Tolerance tolerance, double expected) {
    return greater(tolerance.absolute, tolerance.relative * fabs(expected));
}

static inline bool tolerance_accepts(Tolerance tolerance, double expected, double actual) {
    return fabs(actual - expected) <= tolerance_at(tolerance, expected);
}

#endif
