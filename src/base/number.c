#include "base/number.h"

#include "base/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Outside 0.0001 to 10^16, numbers are written with an exponent.
enum { LEAST_PLAIN_EXPONENT = -4, GREATEST_PLAIN_EXPONENT = 15 };

// d.ddd * 10^exponent. Zeros pad the digits far enough to let every copy have a constant size,
// which makes it a move or two and not a call.
typedef struct {
    char digits[2 * MAX_PRECISION];
    int count, exponent;
} Scientific;

#define DECADE(tens)                                                                               \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"
static const char digit_pairs[] = DECADE("0") DECADE("1") DECADE("2") DECADE("3") DECADE("4")
    DECADE("5") DECADE("6") DECADE("7") DECADE("8") DECADE("9");

static inline void write_four_digits(char *to, uint32_t value) {
    memcpy(to, digit_pairs + 2 * (size_t)(value / 100), 2);
    memcpy(to + 2, digit_pairs + 2 * (size_t)(value % 100), 2);
}

static inline void write_eight_digits(char *to, uint32_t value) {
    write_four_digits(to, value / 10000);
    write_four_digits(to + 4, value % 10000);
}

char *number_write_integer(char *to, uint64_t value) {
    char *end = to + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; value /= 10)
        *--digit = (char)('0' + value % 10);
    return end;
}

static void drop_trailing_zeros(Scientific *number) {
    while (number->digits[number->count - 1] == '0')
        number->count--;
}

static void spell(Scientific *number, Decimal decimal) {
    const uint64_t e8 = 100000000, e16 = e8 * e8;
    // Most significands lack one digit or none, at random, so the first step must not branch.
    int is_short = decimal.significand < e16;
    uint64_t significand = decimal.significand + (9 * decimal.significand & -(uint64_t)is_short);
    int exponent = decimal.exponent + MAX_PRECISION - 1 - is_short;
    for (; significand < e16; exponent--)
        significand *= 10;

    uint32_t upper = (uint32_t)(significand / e8);
    number->digits[0] = (char)('0' + upper / e8);
    write_eight_digits(number->digits + 1, (uint32_t)(upper % e8));
    write_eight_digits(number->digits + 9, (uint32_t)(significand % e8));
    memset(number->digits + MAX_PRECISION, '0', MAX_PRECISION);
    number->exponent = exponent;
    number->count = MAX_PRECISION - (significand % 10 == 0) - (significand % 100 == 0);
    drop_trailing_zeros(number);
}

// When the shortest digits lie exactly half-way, only the exact value knows which side it is on.
static bool tie_rounds_up(const Scientific *number, double value, int precision) {
    char exact[NUMBER_ROOM];
    if (snprintf(exact, sizeof exact, "%.*e", precision - 1, value) < 0)
        return true;
    return strchr(exact, 'e')[-1] != number->digits[precision - 1];
}

static void round_to(Scientific *number, double value, int precision) {
    char next = number->digits[precision];
    bool tie = next == '5' && number->count == precision + 1;
    bool up = tie ? tie_rounds_up(number, value, precision) : next >= '5';
    memset(number->digits + precision, '0', MAX_PRECISION);
    number->count = precision;
    if (!up) {
        drop_trailing_zeros(number);
        return;
    }
    while (number->count > 0 && number->digits[number->count - 1] == '9')
        number->digits[--number->count] = '0';
    if (number->count == 0) {
        number->count = 1;
        number->exponent++;
    }
    number->digits[number->count - 1]++;
}

static char *write_with_point(char *to, const Scientific *number, int whole_digits) {
    memcpy(to, number->digits, MAX_PRECISION - 1);
    to[whole_digits] = '.';
    memcpy(to + whole_digits + 1, number->digits + whole_digits, MAX_PRECISION - 1);
    return to + (number->count > whole_digits ? number->count + 1 : whole_digits);
}

static char *write_below_one(char *to, const Scientific *number) {
    memset(to, '0', 1 - LEAST_PLAIN_EXPONENT);
    to[1] = '.';
    to += 1 - number->exponent;
    memcpy(to, number->digits, MAX_PRECISION);
    return to + number->count;
}

static char *write_with_exponent(char *to, const Scientific *number) {
    to = write_with_point(to, number, 1);
    *to++ = 'e';
    if (number->exponent >= 0)
        return number_write_integer(to, (uint64_t)number->exponent);
    *to++ = '-';
    return number_write_integer(to, (uint64_t)-number->exponent);
}

char *number_write(char *to, double value, int precision) {
    *to = '-';
    to += value < 0;
    value = fabs(value);
    if (value == 0 || !isfinite(value))
        return stpcpy(to, value == 0 ? "0" : isnan(value) ? "nan" : "inf");

    Scientific number;
    spell(&number, decimal_shortest(value));
    if (precision != SHORTEST && precision < number.count)
        round_to(&number, value, precision);
    if (number.exponent < LEAST_PLAIN_EXPONENT || number.exponent > GREATEST_PLAIN_EXPONENT)
        return write_with_exponent(to, &number);
    if (number.exponent < 0)
        return write_below_one(to, &number);
    return write_with_point(to, &number, number.exponent + 1);
}

NumberText number_text(double value) {
    NumberText number;
    *number_write(number.text, value, SHORTEST) = '\0';
    return number;
}
