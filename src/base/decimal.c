#include "base/decimal.h"

#include "base/array.h"

#include <math.h>
#include <string.h>

enum { FRACTION_BITS = 52, LEAST_EXPONENT = -1074, LEAST_POWER = -292 };

typedef struct {
    uint64_t high, low;
} Wide;

// The leading 128 bits of each power of ten from LEAST_POWER on, rounded up.
static const Wide powers_of_ten[] = {
#include "base/powers_of_ten.inc"
};

static Wide multiply(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (Wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t first = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t second = (a & UINT32_MAX) * (b >> 32) + (first & UINT32_MAX);
    return (Wide){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

// value * power / 2^64, rounded down.
static Wide leading_product(uint64_t value, Wide power) {
    Wide upper = multiply(value, power.high);
    uint64_t low = upper.low + multiply(value, power.low).high;
    return (Wide){upper.high + (low < upper.low), low};
}

// value * power / 2^128, made odd if inexact, so that it compares with even integers as the exact
// product would.
static uint64_t scale(uint64_t value, Wide power) {
    Wide product = leading_product(value, power);
    return product.high | (product.low > 1);
}

// floor(log10(2^e)), or of three quarters of 2^e. The bias keeps the shifted number positive.
static int floor_log10_of_power_of_2(int e, bool three_quarters) {
    return ((e * 315653 - (three_quarters ? 131008 : 0) + (400 << 20)) >> 20) - 400;
}

static int floor_log2_of_power_of_10(int e) {
    return ((e * 1741647 + (1100 << 19)) >> 19) - 1100;
}

// The arguments count quarters. Choices are made by arithmetic, because on a log's numbers no
// branch could be predicted.
static uint64_t shortest_integer(uint64_t least, uint64_t middle, uint64_t most) {
    uint64_t below = middle / 4;
    unsigned above_is_nearer = middle % 4 + below % 2 > 2;
    unsigned above_fits = 4 * (below + 1) <= most, below_misses = 4 * below < least;
    uint64_t nearest = below + (below_misses | (above_fits & above_is_nearer));

    uint64_t ten = most / 40 * 10, ten_fits = 4 * ten >= least;
    return nearest + ten_fits * (ten - nearest);
}

// The method is Raffaello Giulietti's Schubfach. The reals that round to a double form an interval.
// Scaled by the right power of ten it holds at least one integer and at most one multiple of ten,
// so only three candidates need trying.
Decimal decimal_shortest(double value) {
    const uint64_t hidden_bit = UINT64_C(1) << FRACTION_BITS;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int biased = (int)(bits >> FRACTION_BITS);
    uint64_t fraction = bits & (hidden_bit - 1);
    uint64_t significand = biased ? fraction | hidden_bit : fraction;
    int exponent = LEAST_EXPONENT + (biased ? biased - 1 : 0);

    // Just below a power of two, doubles lie twice as close together.
    bool lopsided = fraction == 0 && biased > 1;
    int tens = floor_log10_of_power_of_2(exponent, lopsided);
    int shift = exponent + floor_log2_of_power_of_10(-tens) + 1;
    Wide power = powers_of_ten[-tens - LEAST_POWER];

    // A reader rounds ties to even, so an odd significand does not own its interval's ends.
    uint64_t odd = significand % 2, quarters = 4 * significand;
    uint64_t least = scale((quarters - (lopsided ? 1 : 2)) << shift, power) + odd;
    uint64_t most = scale((quarters + 2) << shift, power) - odd;
    return (Decimal){shortest_integer(least, scale(quarters << shift, power), most), tens};
}

// Exact operands give a correctly rounded result (Clinger, 1990).
static bool by_one_operation(Decimal decimal, double *value) {
    static const double EXACT[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    size_t tens = (size_t)abs(decimal.exponent);
    if (decimal.significand >> (FRACTION_BITS + 1) || tens >= COUNT_OF(EXACT))
        return false;
    double whole = (double)decimal.significand;
    *value = decimal.exponent < 0 ? whole / EXACT[tens] : whole * EXACT[tens];
    return true;
}

// After Eisel and Lemire. The product is less than 1 from the true one, so unless it is that near
// to a change in its high word, the word is right and something follows it. A last bit of 1 stands
// for that something when the word is rounded.
bool decimal_nearest(Decimal decimal, double *value) {
    if (by_one_operation(decimal, value))
        return true;
    if (decimal.significand == 0 || abs(decimal.exponent) > -LEAST_POWER)
        return false;
    int shift = __builtin_clzll(decimal.significand);
    Wide product = leading_product(decimal.significand << shift,
                                   powers_of_ten[decimal.exponent - LEAST_POWER]);
    int twos = floor_log2_of_power_of_10(decimal.exponent) + 1 - shift;
    *value = ldexp((double)(product.high | 1), twos);
    return product.low != 0 && product.low != UINT64_MAX;
}
