#include "base/array.h"
#include "base/hash.h"
#include "base/number.h"
#include "support/suite.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { SAMPLES = 40000 };

static NumberText written(double value, int precision) {
    NumberText number;
    *number_write(number.text, value, precision) = '\0';
    return number;
}

static double rounded_by_printf(double value, int digits) {
    char text[NUMBER_ROOM];
    return snprintf(text, sizeof text, "%.*e", digits - 1, value) > 0 ? strtod(text, NULL) : NAN;
}

// Copies the significant digits and returns how many there are.
static int digits_of(const char *text, char *digits) {
    int count = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++)
        if (*text != '.')
            digits[count++] = *text;
    while (count > 0 && digits[count - 1] == '0')
        count--;
    digits[count] = '\0';
    return count;
}

// It must read back; one digit fewer must not; and printf's nearest of that length, if it reads
// back too, must be the same.
static void check_shortest(double value) {
    NumberText ours = number_text(value);
    char digits[NUMBER_ROOM], theirs[NUMBER_ROOM], their_digits[NUMBER_ROOM];
    int count = digits_of(ours.text, digits);
    (void)snprintf(theirs, sizeof theirs, "%.*e", count - 1, value);
    digits_of(theirs, their_digits);
    if (strtod(ours.text, NULL) != value ||
        (count > 1 && rounded_by_printf(value, count - 1) == value) ||
        (strtod(theirs, NULL) == value && strcmp(digits, their_digits) != 0))
        ck_abort_msg("%a is written %s", value, ours.text);
}

static const struct {
    double value;
    int precision;
    const char *text;
} examples[] = {
    {0.0, SHORTEST, "0"},
    {-0.0, SHORTEST, "0"},
    {4, SHORTEST, "4"},
    {-1.25, SHORTEST, "-1.25"},
    {0.1 + 0.2, SHORTEST, "0.30000000000000004"},
    {100000, SHORTEST, "100000"},
    {0.0001, SHORTEST, "0.0001"},
    {0.000015, SHORTEST, "1.5e-5"},
    {0x1p53, SHORTEST, "9007199254740992"},
    {1e16, SHORTEST, "1e16"},
    {1e23, SHORTEST, "1e23"},
    {DBL_MAX, SHORTEST, "1.7976931348623157e308"},
    {-DBL_MIN, SHORTEST, "-2.2250738585072014e-308"},
    {0x1p-1074, SHORTEST, "5e-324"},
    {-INFINITY, SHORTEST, "-inf"},
    {NAN, SHORTEST, "nan"},
    {2.0 / 3, 3, "0.667"},
    {9.996, 3, "10"},
    {123456, 2, "120000"},
    {1.004, 3, "1"},
    {0.125, 2, "0.12"},
    {0.375, 2, "0.38"},
    {0.15, 1, "0.1"},
    {0.45, 1, "0.5"},
    {9.5, 1, "10"},
    {0.1, 17, "0.1"},
};

START_TEST(examples_are_spelt_as_documented) {
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        NumberText number = written(examples[i].value, examples[i].precision);
        ck_assert_str_eq(number.text, examples[i].text);
    }
}
END_TEST

START_TEST(every_power_of_two_and_its_neighbours_are_shortest) {
    for (int steps = 1; steps < 100; steps++)
        check_shortest(steps * 0x1p-1074);
    for (int exponent = -1073; exponent < 1024; exponent++) {
        double power = ldexp(1, exponent);
        check_shortest(nextafter(power, 0));
        check_shortest(power);
        check_shortest(nextafter(power, INFINITY));
    }
}
END_TEST

START_TEST(random_doubles_are_shortest) {
    Random random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        uint64_t bits = random_next(&random);
        double any;
        memcpy(&any, &bits, sizeof any);
        if (isfinite(any))
            check_shortest(any);
        check_shortest(random_between(&random, -1000, 1000));
        check_shortest((double)(bits % 1000000 + 1) / 1000);
    }
}
END_TEST

START_TEST(precision_rounds_as_printf_does) {
    Random random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        // Every other value has few digits, which makes ties.
        double value = i % 2 ? random_between(&random, -1e3, 1e3)
                             : (double)(random_next(&random) % 100000) / 1000;
        int precision = 1 + (int)(random_next(&random) % MAX_PRECISION);
        NumberText ours = written(value, precision);
        if (strtod(ours.text, NULL) != rounded_by_printf(value, precision))
            ck_abort_msg("%a to %d digits is written %s", value, precision, ours.text);
    }
}
END_TEST

START_TEST(integers_are_written_in_full) {
    char text[2 * NUMBER_ROOM];
    *number_write_integer(number_write_integer(text, 0), UINT64_MAX) = '\0';
    ck_assert_str_eq(text, "018446744073709551615");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, examples_are_spelt_as_documented);
    tcase_add_test(tests, every_power_of_two_and_its_neighbours_are_shortest);
    tcase_add_test(tests, random_doubles_are_shortest);
    tcase_add_test(tests, precision_rounds_as_printf_does);
    tcase_add_test(tests, integers_are_written_in_full);
}
