// The part of number.h that reads.
#include "base/number.h"

#include "base/decimal.h"
#include "base/spelling.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WORD_DIGITS = 19,      // as many as always fit in 64 bits
    DECIDING_DIGITS = 768, // past these, all that counts is whether any digit is not zero
    OUT_OF_RANGE = 1000000 // as a power of ten
};

// The digits, as a whole number with no leading zeros, times 10^exponent.
typedef struct {
    char digits[DECIDING_DIGITS + NUMBER_ROOM];
    int count;
    int64_t exponent;
    uint64_t word; // their value, if it fits
} Digits;

// Returns where the exponent's letter is, or else the end.
static const char *read_digits(const char *at, const char *end, Digits *number) {
    int count = 0;
    uint64_t word = 0;
    int64_t exponent = 0;
    for (bool in_fraction = false; at < end && *at != 'e' && *at != 'E'; at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        exponent -= in_fraction;
        if (*at == '0' ? count > 0 && count < DECIDING_DIGITS : count <= DECIDING_DIGITS) {
            number->digits[count++] = *at;
            word = word * 10 + (uint64_t)(*at - '0');
        } else if (count > 0) {
            exponent++;
        }
    }
    number->count = count;
    number->word = word;
    number->exponent = exponent;
    return at;
}

static int64_t read_exponent(const char *at, const char *end) {
    bool negative = false;
    int64_t size = 0;
    for (; at < end; at++) {
        negative |= *at == '-';
        if (is_digit(*at) && size <= UINT32_MAX)
            size = size * 10 + (*at - '0');
    }
    return negative ? -size : size;
}

static double magnitude(Digits *number) {
    if (number->count == 0)
        return 0;
    int exponent = number->exponent < -OUT_OF_RANGE  ? -OUT_OF_RANGE
                   : number->exponent > OUT_OF_RANGE ? OUT_OF_RANGE
                                                     : (int)number->exponent;
    double value;
    if (number->count <= WORD_DIGITS && decimal_nearest((Decimal){number->word, exponent}, &value))
        return value;
    // This text has no decimal mark for a locale to misread.
    (void)snprintf(number->digits + number->count, NUMBER_ROOM - 1, "e%d", exponent);
    return strtod(number->digits, NULL);
}

double number_read(const char *text, size_t length, int tens) {
    const char *end = text + length;
    bool negative = *text == '-';
    Digits number;
    const char *rest = read_digits(text + negative, end, &number);
    number.exponent += read_exponent(rest, end) + tens;
    return negative ? -magnitude(&number) : magnitude(&number);
}
