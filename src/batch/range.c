#include "batch/range.h"

#include "base/decimal.h"
#include "base/number.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Whole numbers below this are exact in a double, and so are their differences.
static const double EXACT_WHOLE = 0x1p52;

// A step such as 0.3333333333333333 is meant to reach the end, though it misses by a hair.
static const double FORGIVEN_STEPS = 1e-9;

// The power of ten of the last digit that is not zero.
static int last_place(double value) {
    if (value == 0)
        return INT_MAX;
    Decimal decimal = decimal_shortest(fabs(value));
    for (; decimal.significand % 10 == 0; decimal.significand /= 10)
        decimal.exponent++;
    return decimal.exponent;
}

// whole * 10^exponent, rounded once.
static double scale(int64_t whole, int exponent) {
    char text[NUMBER_ROOM];
    int length = snprintf(text, sizeof text, "%lld", (long long)whole);
    return number_read(text, (size_t)length, exponent);
}

static double in_units(double value, int exponent) {
    if (value == 0)
        return 0;
    Decimal decimal = decimal_shortest(fabs(value));
    return copysign(scale((int64_t)decimal.significand, decimal.exponent - exponent), value);
}

bool range_make(Range *range, double from, double to, double step, Error *error) {
    if (step == 0)
        return FAIL(error, STATUS_BAD_INPUT, "STEP in FROM:TO:STEP cannot be 0");
    if (from != to && (to > from) != (step > 0))
        return FAIL(error, STATUS_BAD_INPUT, "to get from %s to %s, STEP must be %s",
                    number_text(from).text, number_text(to).text,
                    to > from ? "positive" : "negative");

    int exponent = last_place(step) < last_place(from) ? last_place(step) : last_place(from);
    if (fabs(in_units(from, exponent)) >= EXACT_WHOLE ||
        fabs(in_units(to, exponent)) >= EXACT_WHOLE || isinf(in_units(step, exponent)))
        exponent = 0; // too many digits to count in decimal
    *range = (Range){in_units(from, exponent), in_units(step, exponent), exponent, to, 0};

    double steps = (in_units(to, exponent) - range->first) / range->step + FORGIVEN_STEPS;
    if (steps >= MAX_RUNS)
        return FAIL(error, STATUS_BAD_INPUT, "the range has more than %d values", MAX_RUNS);
    range->count = (uint64_t)steps + 1;
    return true;
}

double range_value(const Range *range, uint64_t index) {
    double value = range->first + (double)index * range->step;
    if (range->exponent != 0)
        value = scale((int64_t)value, range->exponent);
    return (value > range->limit) == (range->step > 0) ? range->limit : value;
}
