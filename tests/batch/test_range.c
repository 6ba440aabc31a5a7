#include "base/array.h"
#include "base/hash.h"
#include "batch/range.h"
#include "support/suite.h"

#include <string.h>

static const struct {
    double from, to, step;
    uint64_t count, index;
    double value, last;
} RANGES[] = {
    {0, 1, 0.1, 11, 3, 0.3, 1},
    {0.1, 0.3, 0.1, 3, 1, 0.2, 0.3},
    {1, 0, -0.1, 11, 7, 0.3, 0},
    {-0.3, 0.3, 0.1, 7, 3, 0, 0.3},
    {0, 1, 0.3, 4, 2, 0.6, 0.9},
    {0, 0.99999, 0.1, 10, 7, 0.7, 0.9},
    {5, 5, 1, 1, 0, 5, 5},
    {5, 5, -1, 1, 0, 5, 5},
    {0.05, 1, 10, 1, 0, 0.05, 0.05},
    {1e-300, 1e-299, 1e300, 1, 0, 1e-300, 1e-300},
    {100, 1000, 300, 4, 1, 400, 1000},
    {1e-30, 7e-30, 1e-30, 7, 2, 3e-30, 7e-30},
    {1e29, 1e30, 1e29, 10, 2, 3e29, 1e30},
    {1000000.1, 1000000.4, 0.1, 4, 2, 1000000.3, 1000000.4},
    {0, 6.283185307179586, 0.7853981633974483, 9, 4, 3.141592653589793, 6.283185307179586},
    {0, 2, 0.666666666667, 4, 1, 0.666666666667, 2},
};

START_TEST(ranges_count_in_decimal_and_include_their_end) {
    Range range;
    Error error;
    ck_assert(range_make(&range, RANGES[_i].from, RANGES[_i].to, RANGES[_i].step, &error));
    ck_assert_uint_eq(range.count, RANGES[_i].count);
    ck_assert_double_eq(range_value(&range, 0), RANGES[_i].from);
    ck_assert_double_eq(range_value(&range, RANGES[_i].index), RANGES[_i].value);
    ck_assert_double_eq(range_value(&range, range.count - 1), RANGES[_i].last);
}
END_TEST

// One division of whole numbers gives the double that is nearest to a decimal.
START_TEST(random_ranges_agree_with_whole_numbers) {
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        double from = (double)(random_next(&random) % 20001) - 10000;
        double step = (double)(random_next(&random) % 500 + 1) * (round % 2 ? -1 : 1);
        uint64_t steps = random_next(&random) % 300, index = random_next(&random) % (steps + 1);
        Range range;
        Error error;
        ck_assert(range_make(&range, from / 1000, (from + (double)steps * step) / 1000, step / 1000,
                             &error));
        ck_assert_uint_eq(range.count, steps + 1);
        ck_assert_double_eq(range_value(&range, index), (from + (double)index * step) / 1000);
    }
}
END_TEST

static const struct {
    double from, to, step;
    const char *complaint;
} BAD_RANGES[] = {
    {0, 1, 0, "cannot be 0"},   {0, 1, -1, "must be positive"},       {1, 0, 1, "must be negative"},
    {0, 1, 1e-10, "more than"}, {-1e308, 1e308, 1e-300, "more than"},
};

START_TEST(ranges_that_do_not_arrive_are_refused) {
    Range range;
    Error error;
    ck_assert(
        !range_make(&range, BAD_RANGES[_i].from, BAD_RANGES[_i].to, BAD_RANGES[_i].step, &error));
    ck_assert_ptr_nonnull(strstr(error.message, BAD_RANGES[_i].complaint));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, ranges_count_in_decimal_and_include_their_end, 0, COUNT_OF(RANGES));
    tcase_add_test(tests, random_ranges_agree_with_whole_numbers);
    tcase_add_loop_test(tests, ranges_that_do_not_arrive_are_refused, 0, COUNT_OF(BAD_RANGES));
}
