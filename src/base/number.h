// Numbers as text, the same on every machine and in every locale.
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

enum {
    NUMBER_ROOM = 48, // the writers may scribble on this many bytes; no number is longer than 24
    SHORTEST = 0,     // as a precision: the fewest digits that read back to the same double
    MAX_PRECISION = 17
};

// Each returns the end of what it wrote, and adds no terminator.
char *number_write_integer(char *to, uint64_t value);

// At most `precision` significant digits, correctly rounded, as in 4, 0.25, 1.5e-7 and 1e30.
// Both zeros are "0". What JSON cannot hold is "nan", "inf" or "-inf".
char *number_write(char *to, double value, int precision);

// The double nearest to 10^tens times a well-formed number such as -12.5e3, which need not be
// terminated. Infinite if it is too large.
double number_read(const char *text, size_t length, int tens);

// For messages: printf("%s", number_text(value).text).
typedef struct {
    char text[NUMBER_ROOM];
} NumberText;
NumberText number_text(double value);

#endif
