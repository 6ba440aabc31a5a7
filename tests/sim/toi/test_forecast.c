// What is foreseen for a later frame must not outlast a change of plan. In each scene a ball flies
// undisturbed for long enough that the engine looks as far ahead as it ever does.
#include "sim/running.h"

enum { FIRST_CHANGE = 40, CHANGES = 18 };

// The ball has a radius of 0.5, and is at x = 0.1 * frame. Everything happens in frame `_i`.
static const Run *fly_ball(const char *others, const char *change, int frame) {
    return run("{'frames': 100, 'dt': 0.1, 'bodies': [{'id': 'ball', 'radius': 0.5, "
               "'velocity': [1, 0]}, %s], 'timeline': [{'frame': %d, %s}]}",
               others, frame, change);
}

static void assert_one_hit(const Run *flown, double time) {
    ck_assert_uint_eq(count_of(flown, EVENT_HIT, "ball"), 1);
    ASSERT_NEAR(nth_of(flown, EVENT_HIT, "ball", 0)->contact.time, time, 1e-9);
}

#define FAR_POST "{'id': 'post', 'type': 'static', 'size': [1, 1], 'position': [50, 50]}"

START_TEST(a_static_body_is_added_in_the_way) {
    assert_one_hit(
        fly_ball(FAR_POST,
                 "'add': {'id': 'new', 'type': 'static', 'size': [1, 1], 'position': [6.85, 0]}",
                 _i),
        5.85);
}

START_TEST(a_still_body_is_added_in_the_way) {
    assert_one_hit(
        fly_ball(FAR_POST, "'add': {'id': 'new', 'radius': 0.5, 'position': [6.85, 0]}", _i), 5.85);
}

START_TEST(a_sleeper_is_put_in_the_way) {
    assert_one_hit(fly_ball("{'id': 'idle', 'radius': 0.5, 'position': [0, 9]}",
                            "'body': 'idle', 'position': [6.85, 0]", _i),
                   5.85);
}

START_TEST(a_stopped_body_is_put_in_the_way) {
    assert_one_hit(fly_ball(FAR_POST ", {'id': 'dart', 'radius': 0.5, 'position': [48, 50], "
                                     "'velocity': [9, 0], 'on_contact': 'stop'}",
                            "'body': 'dart', 'position': [6.85, 0]", _i),
                   5.85);
}

START_TEST(a_body_is_taken_out_of_the_way) {
    const Run *flown =
        fly_ball("{'id': 'post', 'type': 'static', 'size': [1, 1], 'position': [6.85, 0]}",
                 "'remove': 'post'", _i);
    ck_assert_uint_eq(count_of(flown, EVENT_HIT, "*"), 0);
}

START_TEST(the_ball_is_steered_into_a_wall) {
    const Run *flown =
        fly_ball("{'id': 'roof', 'type': 'static', 'size': [100, 1], 'position': [0, 1.25]}",
                 "'body': 'ball', 'velocity': [0, 1]", _i);
    assert_one_hit(flown, 0.1 * (_i - 1) + 0.25);
}

// Every leg of each meets all the others, so their number must not grow with the crowd's.
START_TEST(fast_bodies_that_fly_together_take_few_legs) {
    Sim *sim = run_unaudited("{'frames': 1, 'bodies': [{'size': [1, 1], 'velocity': [0, 1e30], "
                             "'repeat': {'count': [100, 1], 'step': [2, 0]}}]}",
                             (SimOptions){0});
    ck_assert_uint_le(sim_pair_stats(sim).boxes, (uint64_t)100 * 100 * 200);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, fast_bodies_that_fly_together_take_few_legs);
    const TTest *changes[] = {a_static_body_is_added_in_the_way, a_still_body_is_added_in_the_way,
                              a_sleeper_is_put_in_the_way,       a_stopped_body_is_put_in_the_way,
                              a_body_is_taken_out_of_the_way,    the_ball_is_steered_into_a_wall};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        tcase_add_loop_test(tests, changes[i], FIRST_CHANGE, FIRST_CHANGE + CHANGES);
}
