// Bodies that turn and meet nothing, and bodies in parts that do not turn.
#include "sim/body/course.h"
#include "sim/body/rotor.h"
#include "sim/parts.h"
#include "sim/running.h"

START_TEST(a_dynamic_body_turns_about_its_centre_of_mass_and_another_about_its_position) {
    const char *ell = "'vertices': [[0, 0], [4, 0], [4, 1], [1, 1], [1, 3], [0, 3]]";
    Run *r = run(
        "{'frames': 180, 'defaults': {'angular_velocity': 180, 'angle': 0}, 'bodies': ["
        "{'id': 'free', %s}, {'id': 'driven', %s, 'type': 'kinematic', 'position': [20, 0]},"
        "{'id': 'corner', 'size': [4, 1], 'anchor': 'corner', 'angle': 30, 'position': [40, 0]}]}",
        ell, ell);
    ASSERT_AT(state_of(r, 0, "free").position, 0, 0, 0);
    ASSERT_AT(state_of(r, 30, "free").position, 1e-13, 2.5, -0.5);
    ASSERT_AT(final(r, "free").position, 1e-13, 3, 2);
    ASSERT_AT(final(r, "driven").position, 0, 20, 0);
    ASSERT_AT(final(r, "corner").position, 0, 40, 0);
    ASSERT_NEAR(final(r, "corner").angle, 570, 1e-10);
    ASSERT_AT(final(r, "driven").angular_velocity, 0, 0, 0, 180);
}
END_TEST

// It precesses about its angular momentum L at |L| / I1, and turns about its own axis at
// L3 (1 / I3 - 1 / I1).
START_TEST(a_top_precesses) {
    Run *r = run("{'frames': 600, 'angles': 'radians', 'bodies': [{'id': 'top', 'size': [1, 1, 2],"
                 "'angular_velocity': [1, 0, 2], 'position': [0, 1, 0], 'velocity': [3, 0, 0]}]}");
    Vec momentum = vec(5.0 / 12, 0, 2.0 / 6);
    Quat wanted = quat_compose(quat_from_rotation(vec_scale(momentum, 10 * 12.0 / 5)),
                               quat_about(vec(0, 0, 1), 10 * momentum.z * (6 - 12.0 / 5)));
    Quat found = final(r, "top").orientation;
    ASSERT_AT(quat_vector(found), 1e-11, wanted.x, wanted.y, wanted.z);
    ASSERT_AT(r->totals.items[600].angular_momentum, 1e-12, momentum.x, 0, momentum.z - 3);
    ASSERT_NEAR(r->totals.items[600].kinetic, 4.5 + (5.0 / 12 + 4.0 / 6) / 2, 1e-12);
}
END_TEST

START_TEST(inertia_lies_along_the_shapes_own_axes) {
    Run *r = run("{'frames': 0, 'angles': 'radians', 'bodies': [{'radius': 1, 'inertia': [2, 3, 4],"
                 "'orientation': [0, 0, 1, 1], 'angular_velocity': [1, 0, 0]}]}");
    ASSERT_AT(r->totals.items[0].angular_momentum, 1e-14, 3, 0, 0);
}
END_TEST

START_TEST(angular_drag_divides_once_a_frame) {
    Run *r = run("{'dt': 0.5, 'frames': 3, 'integrator': '%s', 'angles': 'radians', 'bodies': ["
                 "{'id': 'b', 'radius': 1, 'angular_velocity': 8, 'angular_drag': 2}]}",
                 INTEGRATORS[_i]);
    ASSERT_NEAR(final(r, "b").angular_velocity.z, 1, 0);
    ASSERT_NEAR(final(r, "b").angle, (4 + 2 + 1) * 0.5, 0);
}
END_TEST

START_TEST(the_timeline_turns_and_strikes) {
    Run *r = run("{'dt': 1, 'frames': 40, 'angles': 'radians', 'bodies': ["
                 "{'id': 'bar', 'size': [1, 1], 'inertia': 4, 'mass': 2, 'position': [0, 10]},"
                 "{'id': 'stiff', 'size': [1, 1], 'position': [0, 20]},"
                 "{'id': 'gate', 'type': 'static', 'from': [0, 0], 'to': [2, 0], 'angle': 1},"
                 "{'id': 'rod', 'from': [0, 0], 'to': [2, 0], 'position': [0, 40]}], 'timeline': ["
                 "{'frame': 39, 'body': 'bar', 'impulse': [2, 0], 'at': [0, 13]},"
                 "{'frame': 39, 'body': 'stiff', 'impulse': [2, 0], 'at': [0, 13]},"
                 "{'frame': 5, 'body': 'gate', 'angle': 7},"
                 "{'frame': 5, 'body': 'rod', 'angle': 3.141592653589793, 'position': [null, 50]},"
                 "{'frame': 30, 'body': 'rod', 'angular_velocity': 0.25}]}");
    ASSERT_NEAR(final(r, "bar").angle, -3, 0);
    ASSERT_AT(final(r, "bar").velocity, 0, 1, 0);
    ASSERT_NEAR(final(r, "stiff").angle, 0, 0);
    ASSERT_NEAR(state_of(r, 4, "gate").angle, 1, 0);
    ASSERT_NEAR(final(r, "gate").angle, 7, 0);
    ASSERT_AT(final(r, "gate").position, 0, 0, 0);
    ASSERT_AT(state_of(r, 5, "rod").position, 1e-14, 2, 50);
    ASSERT_NEAR(final(r, "rod").angle, M_PI + 11 * 0.25, 1e-14);
}
END_TEST

START_TEST(a_body_that_is_stopped_keeps_its_angle) {
    Run *r =
        run("{'dt': 1, 'frames': 3, 'bodies': [{'id': 'b', 'radius': 1, 'angular_velocity': 30,"
            "'velocity': [2, 0], 'on_contact': 'stop'},"
            "{'type': 'static', 'size': [2, 2], 'position': [5, 0]}]}");
    ASSERT_NEAR(state_of(r, 1, "b").angular_velocity.z, 30, 0);
    ASSERT_NEAR(final(r, "b").angle, 45, 1e-13);
    ASSERT_NEAR(final(r, "b").angular_velocity.z, 0, 0);
}
END_TEST

START_TEST(the_digest_knows_the_turn) {
    ck_assert(digest_of("{'bodies': [{'radius': 1, 'angular_velocity': 1}]}", (SimOptions){0}) !=
              digest_of("{'bodies': [{'radius': 1, 'angular_velocity': 2}]}", (SimOptions){0}));
}
END_TEST

START_TEST(a_held_spin_is_steady_until_the_frame_ends) {
    Run *r = run("{'dt': 1, 'frames': 0, 'angles': 'radians', 'bodies': [{'size': [1, 2, 3], "
                 "'spin': true}]}");
    Bodies *bodies = &r->sim->bodies;
    ASSERT_NEAR(mover_of(bodies, 0)->shape->radius, sqrt(14) / 2, 1e-15);
    ASSERT_NEAR(width_of(bodies, 0), 1, 0);
    set_turning(bodies, 0, vec(0, 0, M_PI), vec(1, 0, M_PI));
    bodies->env->now = 0.5;
    Mat3 inverse = inverse_inertia_at(bodies, 0, turn_at(bodies, 0, 0.5));
    ASSERT_AT(inverse.column[0], 1e-14, 12.0 / 10, 0, 0);
    change_spin(bodies, 0, vec(0, 3, 4), SPIN_HELD);
    ck_assert(mover_of(bodies, 0)->unswept);
    ASSERT_AT(spin_at(bodies, 0, 1), 0, 0, 3, 4);
    advance_rotors(bodies);
    Tumble next = tumble_at(bodies, 0, 0);
    ASSERT_AT(next.spin, 0, 1, 3, 4);
    ASSERT_AT(quat_rotate(next.turn, vec(0.6, 0, 0.8)), 1e-14, 0, 0.6, 0.8);
    ck_assert(!tumble_is_steady(&next));
}
END_TEST

START_TEST(parts_meet_walls_and_hold_a_ball_in_their_hollow) {
    Run *r =
        run("{'frames': 240, 'gravity': [0, -10], 'bounds': {'min': [10, 10], 'max': [30, 30]},"
            "'defaults': {'restitution': 0}, 'bodies': [{'id': 'cup', 'position': [20, 12], %s},"
            "{'id': 'ball', 'radius': 0.5, 'position': [20, 16]}]}",
            _i ? "'vertices': [[-2, 0], [2, 0], [2, 3], [1, 3], [1, 1], [-1, 1], [-1, 3], [-2, 3]]"
               : "'parts': [{'size': [4, 1], 'position': [0, 0.5]}, {'size': [1, 2], 'position':"
                 "[-1.5, 2]}, {'size': [2, 1], 'angle': 90, 'position': [1.5, 2]}]");
    ASSERT_AT(final(r, "cup").position, 1e-9, 20, 10);
    ASSERT_AT(final(r, "ball").position, 1e-9, 20, 11.5);
}
END_TEST

START_TEST(a_shot_passes_between_parts_in_3d) {
    Run *r =
        run("{'dt': 1, 'frames': 1, 'bodies': [{'type': 'static', 'parts': [{'radius': 1,"
            "'position': [0, 2, 0]}, {'size': [2, 2, 2], 'position': [0, -2, 3]}]},"
            "{'id': 'clear', 'shape': 'point', 'position': [0, 0, -5], 'velocity': [0, 0, 10]},"
            "{'id': 'hits', 'shape': 'point', 'position': [0, -2, -5], 'velocity': [0, 0, 10]}]}");
    ck_assert_uint_eq(count_of(r, EVENT_HIT, "clear"), 0);
    ASSERT_NEAR(nth_of(r, EVENT_HIT, "hits", 0)->contact.time, 0.7, 1e-15);
}
END_TEST

START_TEST(pairs_combine_rolling_friction_as_they_do_friction) {
    Run *r = run(
        "{'frames': 0, 'defaults': {'radius': 1, 'collides_with': []}, 'bodies': ["
        "{'rolling_friction': 0.3}, {'rolling_friction': 0.2}, {}, {}], 'pairs': ["
        "{'between': [3, 0], 'rolling_friction': 0.9}, {'between': ['*', '*'], 'friction': 1}]}");
    static const double WANTED[][3] = {{0, 1, 0.2}, {0, 2, 0.3}, {0, 3, 0.9}, {2, 3, 0}};
    for (size_t i = 0; i < COUNT_OF(WANTED); i++) {
        ShapePair pair = {.a = (Rank)WANTED[i][0], .b = (Rank)WANTED[i][1]};
        ASSERT_NEAR(pair_rolling_friction(&r->sim->env, &pair), WANTED[i][2], 0);
    }
}
END_TEST

// The bar circles the post, and never touches it.
START_TEST(a_sweep_that_would_not_end_stops_the_run) {
    Text text = {0};
    text_format(
        &text,
        "{'dt': 1, 'frames': 1, 'max_hits': 64, 'angles': 'radians', 'bodies': ["
        "{'id': 'bar', 'type': 'kinematic', 'parts': [{'size': [1, 1], 'position': [3, 0]}],"
        "'angular_velocity': %s}, {'id': 'post', 'size': [1, 1], 'position': [1.5, 0]}]}",
        _i ? "1e12" : "100");
    Run *r = run_until_failure(text_string(&text));
    text_free(&text);
    ck_assert((strstr(r->error.message, "turn too fast") != NULL) == _i);
}
END_TEST

START_TEST(nor_do_a_beam_or_a_bullet_go_round_for_ever) {
    static const char *const SCENES[][2] = {
        {("{'dt': 1e9, 'frames': 1, 'max_hits': 64, 'bodies': [{'to': [5, 0], 'from': [0, 0],"
          "'type': 'kinematic', 'sensor': true, 'angular_velocity': 360},"
          "{'radius': 1, 'type': 'static', 'position': [0.5, 2]}]}"),
         "turn too fast"},
        {("{'dt': 1e9, 'frames': 1, 'max_hits': 64, 'bounds': {'min': [0, 0], 'max': [9, 9],"
          "'wrap': true}, 'bodies': [{'radius': 1, 'velocity': [9, 0]}]}"),
         "round the room too often"}};
    ck_assert_ptr_nonnull(strstr(run_until_failure(SCENES[_i][0])->error.message, SCENES[_i][1]));
}
END_TEST

// At 1e15 a slack is 57, so in a room of 10 each ball touches the other on both sides at once.
START_TEST(nor_do_hits_that_are_too_slight_to_log) {
    Run *r = run_until_failure(
        "{'dt': 1, 'frames': 1, 'max_hits': 64,"
        "'bounds': {'min': [0, 0], 'max': [10, 10], 'wrap': true}, 'bodies': ["
        "{'id': 'a', 'radius': 0.5, 'position': [1e15, 5], 'velocity': [3, 0]},"
        "{'id': 'b', 'radius': 0.5, 'position': [1.75, 5], 'velocity': [-1, 0]}]}");
    ck_assert_ptr_nonnull(strstr(r->error.message, "\"a\" and \"b\" meet too often"));
}
END_TEST

// The frame's travel is 1e26, so a slack is 1e13 boxes wide and each substep adds to the error.
START_TEST(a_group_that_runs_away_within_a_frame_is_named) {
    Run *r = run_until_failure(
        "{'frames': 1, 'max_hits': 1000, 'gravity': [0, -10],"
        "'defaults': {'spin': true, 'restitution': 0, 'friction': 1}, 'bodies': ["
        "{'id': 'stands', 'size': [1, 2], 'acceleration': [4.9, 0], 'position': [-10, 1]},"
        "{'id': 'falls', 'size': [1, 2], 'acceleration': [-1e30, 0], 'position': [0, 1]},"
        "{'id': 'floor', 'size': [200, 1], 'type': 'static', 'position': [0, -0.5]}]}");
    ck_assert_ptr_nonnull(strstr(r->error.message, "has passed 1e60"));
}
END_TEST

// The bob whirls through 3,000 radians, which takes more than 1,025 substeps.
START_TEST(max_hits_bounds_the_substeps_of_a_group) {
    Text text = {0};
    text_format(&text,
                "{'dt': 1, 'frames': 1, 'max_hits': %d,"
                "'bodies': [{'id': 'b', 'radius': 0.1, 'position': [5, 6], 'velocity': [0, 3000]}],"
                "'joints': [{'type': 'rod', 'a': 'b', 'at_b': [4, 6]}]}",
                _i ? 1 : 100000);
    Run *r = run_until_failure(text_string(&text));
    text_free(&text);
    ck_assert((strstr(r->error.message, "too many substeps") != NULL) == _i);
}
END_TEST

// The box's moments are as 5, 10 and 13, so that its greatest coupling is 8/10 and a piece of its
// tumble is half a radian at the most. With 64 for max_hits, 65 pieces are allowed: a frame of
// 1e5 radians needs 2e5 or more, and one of 5 radians fewer than 30.
START_TEST(max_hits_bounds_the_tumble_of_a_body) {
    const char *rate = _i % 2 ? "1e5" : "5";
    Text text = {0};
    text_add(&text, "{'dt': 1, 'frames': 1, 'max_hits': 64, 'angles': 'radians', 'bodies': ["
                    "{'id': 'b', 'size': [3, 2, 1], 'spin': true");
    if (_i / 2 == 0)
        text_format(&text, ", 'angular_velocity': [%s, %s, 0]}]}", rate, rate);
    else if (_i / 2 == 1)
        text_format(&text,
                    "}], 'timeline': [{'frame': 1, 'body': 'b', 'angular_velocity': [%s, %s, 0]}]}",
                    rate, rate);
    else
        text_format(&text,
                    "}, {'id': 'shot', 'radius': 0.1, 'position': [1.2, 0.7, -1],"
                    "'velocity': [0, 0, %s]}]}",
                    rate);
    Run *r = run_until_failure(text_string(&text));
    text_free(&text);
    ck_assert_msg((strstr(r->error.message, "\"b\" tumbles too fast") != NULL) == _i % 2, "%s",
                  r->error.message);
}
END_TEST

// These have a closed form.
START_TEST(but_not_of_one_with_two_equal_moments_or_a_steady_spin) {
    Text text = {0};
    text_format(&text,
                "{'dt': 1, 'frames': 1, 'max_hits': 64, 'angles': 'radians', 'bodies': ["
                "{'size': [3, %d, 1], 'spin': true, 'angular_velocity': [1e5, %s, 0]}]}",
                _i ? 2 : 1, _i ? "0" : "1e5");
    ck_assert_str_eq(run_until_failure(text_string(&text))->error.message, "");
    text_free(&text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_group_that_runs_away_within_a_frame_is_named);
    tcase_add_test(tests, nor_do_hits_that_are_too_slight_to_log);
    tcase_add_loop_test(tests, max_hits_bounds_the_tumble_of_a_body, 0, 6);
    tcase_add_loop_test(tests, but_not_of_one_with_two_equal_moments_or_a_steady_spin, 0, 2);
    tcase_add_loop_test(tests, max_hits_bounds_the_substeps_of_a_group, 0, 2);
    tcase_add_loop_test(tests, nor_do_a_beam_or_a_bullet_go_round_for_ever, 0, 2);
    tcase_add_loop_test(tests, a_sweep_that_would_not_end_stops_the_run, 0, 2);
    tcase_add_test(tests, pairs_combine_rolling_friction_as_they_do_friction);
    tcase_add_test(tests,
                   a_dynamic_body_turns_about_its_centre_of_mass_and_another_about_its_position);
    tcase_add_test(tests, a_top_precesses);
    tcase_add_test(tests, inertia_lies_along_the_shapes_own_axes);
    tcase_add_loop_test(tests, angular_drag_divides_once_a_frame, 0, 2);
    tcase_add_test(tests, the_timeline_turns_and_strikes);
    tcase_add_test(tests, a_body_that_is_stopped_keeps_its_angle);
    tcase_add_test(tests, the_digest_knows_the_turn);
    tcase_add_test(tests, a_held_spin_is_steady_until_the_frame_ends);
    tcase_add_loop_test(tests, parts_meet_walls_and_hold_a_ball_in_their_hollow, 0, 2);
    tcase_add_test(tests, a_shot_passes_between_parts_in_3d);
}
