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

static void check_read(const char *text) {
    double ours = number_read(text, strlen(text), 0), theirs = strtod(text, NULL);
    if (ours != theirs || !signbit(ours) != !signbit(theirs))
        ck_abort_msg("%.60s is read as %a, not %a", text, ours, theirs);
}

START_TEST(numbers_are_read_as_strtod_reads_them) {
    static const char *const EDGES[] = {"-0",
                                        "0.000e999",
                                        "1E+2",
                                        "1e23",
                                        "9007199254740993",
                                        "9999999999999999999",
                                        "9999999999999999999e292",
                                        "1e-292",
                                        "18446744073709551616",
                                        "2.4703282292062328e-324",
                                        "1.7976931348623159e308",
                                        "1e99999999999999999999",
                                        "-1e-99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(EDGES); i++)
        check_read(EDGES[i]);
    Random random = {3};
    for (int i = 0; i < SAMPLES; i++) {
        char text[2 * NUMBER_ROOM];
        int power = (int)(random_next(&random) % 680) - 350, digits = i % 21;
        unsigned long long whole = random_next(&random) >> (i % 64);
        (void)snprintf(text, sizeof text, "%llue%d", whole, i % 3 ? power / 16 : power);
        check_read(text);
        (void)snprintf(text, sizeof text, "%.*f", digits, random_between(&random, -100, 100));
        check_read(text);
    }
}
END_TEST

// 2^53 + 1 is halfway between two doubles.
START_TEST(a_digit_however_far_off_breaks_a_tie) {
    char text[2048];
    for (int last = 0; last <= 1; last++) {
        int length = snprintf(text, sizeof text, "9007199254740993.%0*d", 2000, last);
        ck_assert_double_eq(number_read(text, (size_t)length, 0), 0x1p53 + 2 * last);
    }
    ck_assert_double_eq(number_read("1259", 3, -2), 1.25);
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
    tcase_add_test(tests, numbers_are_read_as_strtod_reads_them);
    tcase_add_test(tests, a_digit_however_far_off_breaks_a_tie);
    tcase_add_test(tests, integers_are_written_in_full);
}
