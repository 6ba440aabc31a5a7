// Long logs with known edits, compared with so little patience that records are settled on the way.
#include "base/hash.h"
#include "support/command.h"
#include "verify/diff.h"

enum { RECORDS = 6000, PAIRS = 5, PATIENCE = 64 };

static bool compare_with(const Text logs[SIDES], DiffOptions options, Tally *tally, Error *error) {
    FILE *files[SIDES];
    TextStream *streams[SIDES];
    for (int side = 0; side < SIDES; side++) {
        files[side] = fmemopen(logs[side].bytes, logs[side].length, "r");
        streams[side] = text_stream_borrow(files[side], side == SIDE_A ? "a" : "b", error);
    }
    Diff diff;
    bool ok = diff_logs(&diff, streams[SIDE_A], streams[SIDE_B], &options, error);
    *tally =
        diff.tallies[diff.kinds == RECORD_BIT(RECORD_STATES) ? RECORD_STATES : RECORD_CONTACTS];
    diff_free(&diff);
    for (int side = 0; side < SIDES; side++) {
        text_stream_close(streams[side]);
        ck_assert_int_eq(fclose(files[side]), 0);
    }
    return ok;
}

static bool compare(const Text logs[SIDES], DiffOptions options, Tally *tally, Error *error) {
    options.patience = PATIENCE;
    return compare_with(logs, options, tally, error);
}

static void start_logs(Text logs[SIDES]) {
    for (int side = 0; side < SIDES; side++) {
        logs[side] = (Text){0};
        text_add(&logs[side], "time,a,b,speed\n");
    }
}

static void free_logs(Text logs[SIDES]) {
    for (int side = 0; side < SIDES; side++)
        text_free(&logs[side]);
}

static void add_hit(Text *log, double time, int pair, double speed) {
    text_format(log, "%.17g,ball,wall.%d,%.17g\n", time, pair, speed);
}

START_TEST(edits_are_counted_exactly) {
    Random random = {(uint64_t)_i};
    Text logs[SIDES];
    start_logs(logs);
    uint64_t missing = 0, extra = 0, changed = 0;
    double first = INFINITY, worst = 0;
    for (int i = 0; i < RECORDS; i++) {
        int pair = (int)random_between(&random, 0, PAIRS);
        double luck = random_between(&random, 0, 1), time = i * 0.25 - 100, error = 0;
        add_hit(&logs[SIDE_A], time, pair, i);
        if (luck < 0.05) {
            missing++;
        } else {
            error = luck < 0.1 ? floor(random_between(&random, 1, 1e6)) : 0;
            changed += error > 0;
            add_hit(&logs[SIDE_B], time, pair, i + error);
        }
        if (luck > 0.95) {
            extra++;
            add_hit(&logs[SIDE_B], time, PAIRS, 0);
        }
        worst = greater(worst, error);
        first = luck < 0.1 || luck > 0.95 ? lesser(first, time) : first;
    }

    Tally tally;
    Error error;
    ck_assert_msg(compare(logs, DEFAULT_DIFF_OPTIONS, &tally, &error), "%s", error.message);
    ck_assert_uint_eq(tally.unmatched[SIDE_A], missing);
    ck_assert_uint_eq(tally.unmatched[SIDE_B], extra);
    ck_assert_uint_eq(tally.changed, changed);
    ck_assert_uint_eq(tally.matched, RECORDS - missing);
    double found = INFINITY;
    for (int change = 0; change < CHANGES; change++)
        found = lesser(found, tally.first_of[change].moment.at);
    ck_assert(found == first && tally.worst[FIELD_SPEED] == worst);
    free_logs(logs);
}
END_TEST

// Many hits of one pair lie within the tolerance of each, and the nearest is not the partner.
START_TEST(a_shift_within_the_tolerance_is_no_difference) {
    Text logs[SIDES];
    start_logs(logs);
    for (int i = 0; i < RECORDS; i++) {
        add_hit(&logs[SIDE_A], i, 0, _i & 1 ? i : 0);
        add_hit(&logs[SIDE_B], i + (_i & 2 ? 99.5 : -99.5), 0, _i & 1 ? i : 0);
    }
    DiffOptions options = DEFAULT_DIFF_OPTIONS;
    Tally tally;
    Error error;
    ck_assert(diff_loosen(&options, "time", 4, 100, &error));
    ck_assert_msg(compare(logs, options, &tally, &error), "%s", error.message);
    ck_assert_uint_eq(tally.matched - tally.changed, RECORDS);
    free_logs(logs);
}
END_TEST

// One log samples twice as often as the other, and a little off. Any sample would agree with any
// near it.
START_TEST(states_pair_with_the_nearest_as_they_stream_by) {
    Text logs[SIDES] = {0};
    Side dense = _i & 1 ? SIDE_A : SIDE_B;
    double lateness = _i & 2 ? 0.125 : -0.125;
    for (int side = 0; side < SIDES; side++)
        text_add(&logs[side], "time,id\n");
    for (int i = 0; i < RECORDS; i++) {
        text_format(&logs[dense], "%.17g,p\n", i + lateness);
        if (i % 2 == 0)
            text_format(&logs[!dense], "%d,p\n", i);
    }
    DiffOptions options = DEFAULT_DIFF_OPTIONS;
    options.absolute = 10;
    Tally tally;
    Error error;
    ck_assert_msg(compare(logs, options, &tally, &error), "%s", error.message);
    ck_assert_uint_eq(tally.matched, RECORDS / 2);
    ck_assert_uint_eq(tally.unmatched[dense], RECORDS / 2);
    ck_assert(tally.worst[FIELD_TIME] == 0.125);
    free_logs(logs);
}
END_TEST

START_TEST(any_number_of_records_at_one_time_may_be_in_any_order) {
    Text logs[SIDES];
    start_logs(logs);
    for (int time = 0; time < 3; time++) {
        for (int i = 0; i < 10 * PATIENCE; i++) {
            add_hit(&logs[SIDE_A], time, i, 1);
            add_hit(&logs[SIDE_B], time, 10 * PATIENCE - 1 - i, 1);
        }
    }
    Tally tally;
    Error error;
    ck_assert_msg(compare(logs, DEFAULT_DIFF_OPTIONS, &tally, &error), "%s", error.message);
    ck_assert_uint_eq(tally.matched - tally.changed, (uint64_t)30 * PATIENCE);
    free_logs(logs);
}
END_TEST

START_TEST(a_long_log_out_of_order_is_refused_and_not_misjudged) {
    Text logs[SIDES];
    start_logs(logs);
    for (int i = 0; i < RECORDS; i++) {
        add_hit(&logs[SIDE_A], i, 0, 1);
        add_hit(&logs[SIDE_B], RECORDS - 1 - i, 0, 1);
    }
    Tally tally;
    Error error;
    ck_assert(!compare(logs, DEFAULT_DIFF_OPTIONS, &tally, &error));
    ASSERT_CONTAINS(error.message, "far out of order");
    free_logs(logs);
}
END_TEST

// Hits of one pair at 1, 1.4 and 0.6, with a tolerance of 0.5. Whoever pairs 1 with 0.6 and 1.4
// with 1, before the other 0.6 has been read, is left with 0.6 and 1.4.
static void add_chain(Text *log, int pair) {
    static const double times[] = {1, 1.4, 0.6};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        add_hit(log, times[i], pair, 0);
}

static void assert_same_to_a_half(Text logs[SIDES], size_t patience, uint64_t records) {
    DiffOptions options = DEFAULT_DIFF_OPTIONS;
    options.absolute = 0.5;
    options.patience = patience;
    Tally tally;
    Error error;
    ck_assert_msg(compare_with(logs, options, &tally, &error), "%s", error.message);
    ck_assert_uint_eq(tally.matched - tally.changed, records);
    free_logs(logs);
}

START_TEST(a_log_out_of_order_is_the_same_as_itself) {
    Text logs[SIDES];
    start_logs(logs);
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < _i; i++)
            add_hit(&logs[side], 1, PATIENCE + i, 0);
        for (int pair = 0; pair < PATIENCE; pair++)
            add_chain(&logs[side], pair);
    }
    assert_same_to_a_half(logs, PATIENCE, (uint64_t)_i + UINT64_C(3) * PATIENCE);
}
END_TEST

// More records than one round reads, and far fewer than may wait. One log has 0.6 first, and the
// other has it last.
START_TEST(the_order_of_lines_plays_no_part_under_a_loose_tolerance) {
    Text logs[SIDES];
    start_logs(logs);
    add_hit(&logs[!_i], 0.6, 0, 0);
    for (int side = 0; side < SIDES; side++) {
        add_hit(&logs[side], 1, 0, 0);
        add_hit(&logs[side], 1.4, 0, 0);
        for (int pair = 1; pair <= RECORDS; pair++)
            add_hit(&logs[side], 1.4, pair, 0);
    }
    add_hit(&logs[_i], 0.6, 0, 0);
    assert_same_to_a_half(logs, DEFAULT_DIFF_OPTIONS.patience, RECORDS + 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_log_out_of_order_is_the_same_as_itself, 0, 3);
    tcase_add_loop_test(tests, the_order_of_lines_plays_no_part_under_a_loose_tolerance, 0, 2);
    tcase_add_loop_test(tests, edits_are_counted_exactly, 0, 8);
    tcase_add_loop_test(tests, a_shift_within_the_tolerance_is_no_difference, 0, 4);
    tcase_add_loop_test(tests, states_pair_with_the_nearest_as_they_stream_by, 0, 4);
    tcase_add_test(tests, any_number_of_records_at_one_time_may_be_in_any_order);
    tcase_add_test(tests, a_long_log_out_of_order_is_refused_and_not_misjudged);
}
