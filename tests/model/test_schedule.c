#include "base/hash.h"
#include "model/schedule.h"
#include "support/suite.h"

static const Scenario TENTHS = {.dt = 0.1};

// `frames` ends with 0.
static void assert_acts_in(const Scenario *scenario, Action action, const int64_t *frames) {
    int64_t frame = 0;
    for (; *frames; frames++) {
        frame = action_next_frame(scenario, &action, frame);
        ck_assert_int_eq(frame, *frames);
    }
    ck_assert_int_eq(action_next_frame(scenario, &action, frame), NEVER);
}
#define ASSERT_ACTS_IN(action, ...) assert_acts_in(&TENTHS, action, (int64_t[]){__VA_ARGS__, 0})

static Action frames(double start, double until, double every) {
    return (Action){.start = start, .until = until, .every = every};
}

static Action seconds(double start, double until, double every) {
    return (Action){.in_seconds = true, .start = start, .until = until, .every = every};
}

START_TEST(frames_are_inclusive) {
    ASSERT_ACTS_IN(frames(5, 5, 0), 5);
    ASSERT_ACTS_IN(frames(1, 3, 0), 1, 2, 3);
    ASSERT_ACTS_IN(frames(3, 7, 2), 3, 5, 7);
    ASSERT_ACTS_IN(frames(3, 8, 2), 3, 5, 7);
}
END_TEST

START_TEST(a_time_waits_for_the_start_of_a_frame) {
    ASSERT_ACTS_IN(seconds(0, 0, 0), 1);
    ASSERT_ACTS_IN(seconds(0.01, 0.01, 0), 2);
    ASSERT_ACTS_IN(seconds(0.05, 0.06, 0), 2);
    ASSERT_ACTS_IN(seconds(0.05, 0.35, 0), 2, 3, 4);
    ASSERT_ACTS_IN(seconds(0, 0.75, 0.25), 1, 4, 6, 9);
    ASSERT_ACTS_IN(seconds(0, 0.25, 0.01), 1, 2, 3, 4);
}
END_TEST

START_TEST(rounding_error_is_forgiven) {
    ASSERT_ACTS_IN(seconds(0.1 + 0.2, 0.1 + 0.2, 0), 4);
    ASSERT_ACTS_IN(seconds(0.1, 0.3, 0), 2, 3, 4);
    ASSERT_ACTS_IN(seconds(0, 0.9, 0.3), 1, 4, 7, 10);
    ck_assert_double_eq(scenario_frames_in(&(Scenario){.dt = 0.01}, 0.07), 7);
    ck_assert_double_eq(scenario_frames_in(&(Scenario){.dt = 0.01}, 0.070001), 8);
}
END_TEST

START_TEST(far_frames_stay_exact_or_never_come) {
    ASSERT_ACTS_IN(frames(1e15, 1e15 + 1, 0), INT64_C(1000000000000000), INT64_C(1000000000000001));
    Action late = seconds(1e30, 1e30, 0), endless = frames(1, 1e18, 10);
    ck_assert_int_eq(action_next_frame(&TENTHS, &late, 0), NEVER);
    ck_assert_int_eq(action_next_frame(&TENTHS, &endless, 1000000001), 1000000011);
}
END_TEST

// In whole milliseconds, with frames of 20, the answer needs no rounding.
START_TEST(seconds_agree_with_integer_arithmetic) {
    enum { FRAME = 20, LAST = 200 };
    Random random = {(uint64_t)_i};
    uint64_t start = random_next(&random) % 500, until = start + random_next(&random) % 2000;
    uint64_t every = 1 + random_next(&random) % 90;
    bool acts[LAST] = {false};
    for (uint64_t due = start; due <= until; due += every)
        acts[(due + FRAME - 1) / FRAME + 1] = true;

    Action action = seconds((double)start / 1000, (double)until / 1000, (double)every / 1000);
    int64_t expected = NEVER;
    for (int64_t after = LAST - 2; after >= 0; after--) {
        if (acts[after + 1])
            expected = after + 1;
        ck_assert_int_eq(action_next_frame(&(Scenario){.dt = 0.02}, &action, after), expected);
        ck_assert_int_eq(action_next_frame(&(Scenario){.fps = 50}, &action, after), expected);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, frames_are_inclusive);
    tcase_add_test(tests, a_time_waits_for_the_start_of_a_frame);
    tcase_add_test(tests, rounding_error_is_forgiven);
    tcase_add_test(tests, far_frames_stay_exact_or_never_come);
    tcase_add_loop_test(tests, seconds_agree_with_integer_arithmetic, 0, 100);
}
