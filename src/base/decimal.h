// Between binary and decimal floating point.
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

// significand * 10^exponent
typedef struct {
    uint64_t significand;
    int exponent;
} Decimal;

// The shortest decimal that reads back to a finite, positive value, and the nearest such. Its
// significand is below 10^17, and may end in zeros.
Decimal decimal_shortest(double value);

// The nearest double. False in the rare cases that 128 bits cannot settle, and for exponents
// beyond 292 either way.
bool decimal_nearest(Decimal decimal, double *value);

#endif
