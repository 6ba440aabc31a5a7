// The steps of a frame, its records and its limits.
#include "running.h"
#include "support/command.h"

#include <stdio.h>

#define WALL "{'id': 'wall', 'type': 'static', 'size': [1, 10], 'position': [6, 0]}"

START_TEST(a_frame_ends_at_a_product_not_a_sum) {
    const Run *by_dt = run("{'dt': 0.1, 'frames': 1000, 'bodies': [{'radius': 1}]}");
    ck_assert(sim_frame(by_dt->sim).time == 1000 * 0.1);
    const Run *by_fps = run("{'fps': 49, 'frames': 49, 'bodies': [{'radius': 1}]}");
    ck_assert(sim_frame(by_fps->sim).time == 1);
}

START_TEST(a_meeting_at_a_frames_end_belongs_to_the_next) {
    const Run *ball = run("{'dt': 0.1, 'frames': 12, 'bodies': [" WALL ","
                          " {'id': 'ball', 'radius': 0.5, 'velocity': [5, 0]},"
                          " {'id': 'beam', 'sensor': true, 'type': 'static', 'size': [1, 1],"
                          "  'position': [2.5, 0]}]}");
    ck_assert_str_eq(story_of(ball), "4 enter ball beam, 8 exit ball beam, 11 hit ball wall");
    ASSERT_NEAR(nth_of(ball, EVENT_HIT, "*", 0)->contact.time, 1, 1e-14);
}

START_TEST(so_does_a_meeting_of_bodies_with_no_thickness) {
    const Run *shot =
        run("{'dt': 0.5, 'frames': 3, 'bodies': [{'id': 'a', 'velocity': [10, 0], %s},"
            "{'id': 'w', 'type': 'static', 'shape': 'polyline',"
            " 'vertices': [[5, -5], [5, %d], [5.5, 5]]}]}",
            _i == 2 ? "'from': [0, -1], 'to': [0, 1]" : "'shape': 'point'", _i);
    ck_assert_int_eq(nth_of(shot, EVENT_HIT, "a", 0)->frame, 2);
    ASSERT_NEAR(nth_of(shot, EVENT_HIT, "a", 0)->contact.time, 0.5, 1e-13);
    ck_assert_double_lt(final(shot, "a").position.x, 0);
}

START_TEST(each_integrator_follows_its_formula) {
    const Run *thrown = run("{'integrator': '%s', 'dt': 0.25, 'frames': 8, 'gravity': [0, -8],"
                            " 'bodies': [{'id': 'a', 'radius': 1, 'velocity': [1, 3],"
                            " 'acceleration': [2, 0]}, {'id': 'k', 'radius': 1, 'position': [0, 9],"
                            " 'type': 'kinematic', 'acceleration': [2, 0]}]}",
                            INTEGRATORS[_i]);
    double half_square = _i ? 2 * 2 / 2.0 : 2 * 2.25 / 2;
    ASSERT_AT(final(thrown, "a").position, 0, 2 + 2 * half_square, 6 - 8 * half_square);
    ASSERT_AT(final(thrown, "a").velocity, 0, 5, -13);
    ASSERT_AT(final(thrown, "k").position, 0, 2 * half_square, 9);
    ASSERT_NEAR(energy_at(thrown, 8), energy_at(thrown, 0), 1e-12);
}

START_TEST(drag_divides_the_velocity_before_the_move) {
    const Run *slowed = run("{'integrator': '%s', 'dt': 0.5, 'frames': 3, 'bodies': ["
                            "{'id': 'a', 'radius': 1, 'velocity': [16, 0], 'drag': 2}]}",
                            INTEGRATORS[_i]);
    ASSERT_AT(final(slowed, "a").velocity, 0, 2, 0);
    ASSERT_AT(final(slowed, "a").position, 0, (8 + 4 + 2) * 0.5, 0);
}

START_TEST(drag_gives_a_terminal_speed) {
    const Run *drop = run("{'frames': 900, 'gravity': [0, -10],"
                          " 'bodies': [{'id': 'a', 'radius': 1, 'drag': 4}]}");
    ASSERT_AT(final(drop, "a").velocity, 1e-12, 0, -2.5);
}

START_TEST(paths_that_cross_at_different_times_do_not_meet) {
    const Run *cross = run("{'dt': 1, 'frames': 1, 'bodies': ["
                           "{'radius': 0.5, 'position': [-10, 0], 'velocity': [100, 0]},"
                           "{'radius': 0.5, 'position': [0, -80], 'velocity': [0, 100]}]}");
    ck_assert_str_eq(story_of(cross), "");
}

START_TEST(nothing_tunnels_at_any_speed) {
    static const double speeds[] = {1e3, 1e6, 1e9, 1e12, 1e20};
    const Run *shot = run("{'dt': 1, 'frames': 1, 'bodies': ["
                          "{'id': 'a', 'radius': 0.01, 'velocity': [%g, 0]},"
                          "{'id': 'foil', 'from': [1, -1], 'to': [1, 1], 'type': 'kinematic',"
                          " 'velocity': [-1, 0]}]}",
                          speeds[_i]);
    ck_assert_str_eq(story_of(shot), "1 hit a foil");
    ASSERT_NEAR(final(shot, "a").velocity.x, -speeds[_i] - 2, 1e-15 * speeds[_i]);
}

START_TEST(a_bullet_crosses_its_room_a_thousand_times_in_every_frame) {
    const Run *shot = run("{'dt': 0.1, 'frames': 6, 'bounds': {'min': [-8, -1], 'max': [8, 2.75]},"
                          " 'bodies': [{'shape': 'point', 'velocity': [160000, 0]}]}");
    ck_assert_uint_eq(count_of(shot, EVENT_HIT, "*"), 6000);
}

START_TEST(records_go_by_time_then_wave_then_ids) {
    const Run *rows = run("{'dt': 4, 'frames': 1, 'defaults': {'radius': 0.5}, 'bodies': ["
                          "{'id': 'z', 'velocity': [1, 0]}, {'id': 'y', 'position': [2, 0]},"
                          "{'id': 'a', 'position': [3, 0]},"
                          "{'id': 'n', 'position': [0, 5], 'velocity': [1, 0]},"
                          "{'id': 'B', 'position': [2, 5]},"
                          "{'id': 'A', 'position': [0, 9], 'velocity': [1, 0]},"
                          "{'id': 'b', 'position': [3, 9]}]}");
    ck_assert_str_eq(story_of(rows), "1 hit B n, 1 hit y z, 1 hit a y, 1 hit A b");
    ASSERT_AT(nth_of(rows, EVENT_HIT, "z", 0)->contact.normal, 0, -1, 0);
    ASSERT_AT(nth_of(rows, EVENT_HIT, "z", 0)->contact.point, 0, 1.5, 0);
}

START_TEST(max_hits_names_the_frame_and_the_busiest_pair) {
    const char *text = "{'dt': 1, 'frames': 3, 'max_hits': %d,"
                       " 'bounds': {'min': [-1, -1], 'max': [1, 1]},"
                       " 'timeline': [{'frame': 2, 'body': 'a', 'velocity': [100.75, 0]}],"
                       " 'bodies': [{'id': 'a', 'radius': 0.5}]}";
    char limited[400];
    snprintf(limited, sizeof limited, text, 100);
    const Error *error = &run_until_failure(limited)->error;
    ck_assert_int_eq(error->status, STATUS_UNFINISHED);
    ASSERT_CONTAINS(error->message, "frame 2 has more than 100 hits");
    ASSERT_CONTAINS(error->message, "\"a\" and \"bounds.xmax\"");
    ck_assert_uint_eq(count_of(run(text, 101), EVENT_HIT, "a"), 201);
}

START_TEST(a_runaway_is_named) {
    const Run *away = run_until_failure("{'dt': 1e14, 'frames': 99, 'bodies': [{'radius': 1},"
                                        "{'id': 'comet', 'radius': 1, 'position': [9, 0],"
                                        " 'acceleration': [1e30, 0]}]}");
    ck_assert_int_eq(away->error.status, STATUS_UNFINISHED);
    // 1e58 n (n + 1) / 2 first passes 1e60 at n = 14.
    ASSERT_CONTAINS(away->error.message, "frame 14");
    ASSERT_CONTAINS(away->error.message, "\"comet\" has passed 1e60");
}

START_TEST(the_units_change_nothing) {
    static const double units[] = {1e-24, 1e-9, 1e9, 1e24};
    double unit = units[_i / 2];
    const Run *drop = run("{'integrator': '%s', 'frames': 150, 'gravity': [0, %g],"
                          " 'defaults': {'restitution': 0.4, 'friction': 0.5, 'mass': %g},"
                          " 'bounds': {'min': [%g, 0], 'max': [%g, %g]}, 'bodies': ["
                          "{'id': 'a', 'size': [%g, %g], 'position': [0, %g]},"
                          "{'id': 'b', 'radius': %g, 'position': [0, %g]}]}",
                          INTEGRATORS[_i % 2], -10 * unit, unit, -5 * unit, 5 * unit, 9 * unit,
                          unit, unit, unit, unit / 2, 3 * unit);
    ASSERT_AT(final(drop, "b").position, 1e-9 * unit, 0, 1.5 * unit);
    ASSERT_AT(final(drop, "b").velocity, 1e-9 * unit, 0, 0);
}

START_TEST(bodies_that_start_overlapped_go_no_deeper) {
    const Run *stuck =
        run("{'integrator': '%s', 'frames': 60, 'gravity': [0, -10], 'bodies': ["
            "{'id': 'box', 'size': [1, 1], 'position': [0, 0.75], 'velocity': [1, 0]},"
            "{'id': 'floor', 'size': [20, 1], 'type': 'static'}]}",
            INTEGRATORS[_i]);
    ck_assert_str_eq(story_of(stuck), "0 overlap box floor, 1 rest box floor");
    ASSERT_NEAR(nth_of(stuck, EVENT_OVERLAP, "*", 0)->contact.depth, 0.25, 0);
    ASSERT_AT(final(stuck, "box").position, 1e-12, 1, 0.75);
    ASSERT_CONTAINS(text_string(&stuck->warnings), "\"box\" and \"floor\" start overlapped");
}

START_TEST(the_way_out_of_an_overlap_prefers_x_and_positive) {
    const Run *twins = run("{'frames': 0, 'bodies': [{'size': [3, 2, 2]}, {'size': [3, 2, 2]},"
                           " {'radius': 1, 'position': [9, 0, 0]},"
                           " {'radius': 1, 'position': [9, 0, 0]}]}");
    ASSERT_AT(nth_of(twins, EVENT_OVERLAP, "0", 0)->contact.normal, 0, 0, 1, 0);
    ASSERT_AT(nth_of(twins, EVENT_OVERLAP, "2", 0)->contact.normal, 0, 1, 0, 0);
}

START_TEST(the_timeline_may_place_a_body_in_another) {
    const Run *placed =
        run("{'dt': 0.1, 'frames': 9, 'bodies': [" WALL ", {'id': 'a', 'radius': 0.5}],"
            " 'timeline': [{'frame': 3, 'body': 'a', 'position': [5.25, 0], 'velocity': [1, 0]},"
            " {'frame': 5, 'add': {'id': 'b', 'radius': 0.5, 'position': [6.75, 3]}}]}");
    ck_assert_str_eq(story_of(placed), "3 overlap a wall, 3 hit a wall, 5 overlap b wall");
    ASSERT_NEAR(nth_of(placed, EVENT_OVERLAP, "b", 0)->contact.depth, 0.25, 1e-15);
    ASSERT_AT(final(placed, "a").position, 1e-14, 5.25 - 0.7, 0);
    ASSERT_AT(final(placed, "b").position, 0, 6.75, 3);
}

START_TEST(a_box_narrow_phase_squares_every_shape) {
    const Run *square =
        run("{'narrow_phase': 'box', 'dt': 1, 'frames': 2, 'bodies': ["
            "{'id': 'a', 'radius': 1, 'velocity': [2, 0]},"
            "{'id': 'b', 'vertices': [[0, 1], [1, 0], [1, 1]], 'position': [4, 0.9],"
            " 'type': 'static'}]}");
    ASSERT_NEAR(nth_of(square, EVENT_HIT, "a", 0)->contact.time, 1.5, 1e-15);
    ASSERT_AT(final(square, "a").velocity, 0, -2, 0);
}

START_TEST(a_one_way_ledge_is_jumped_through_and_landed_on) {
    const Run *jump = run("{'integrator': '%s', 'frames': 150, 'gravity': [0, -10], 'bodies': ["
                          "{'id': 'hero', 'size': [1, 1], 'velocity': [0, %g], 'restitution': 0},"
                          "{'id': 'ledge', 'size': [4, 0.5], 'position': [0, 2], 'type': 'static',"
                          " 'one_way': [0, 1]}]}",
                          INTEGRATORS[_i % 2], _i < 2 ? 8.0 : 7.0);
    if (_i >= 2) {
        ck_assert_str_eq(story_of(jump), "");
        return;
    }
    ck_assert_uint_eq(count_of(jump, EVENT_HIT, "hero"), 1);
    ASSERT_AT(final(jump, "hero").position, 1e-12, 0, 2.75);
}

START_TEST(a_one_way_ledge_has_no_sides) {
    const Run *walk =
        run("{'frames': 300, 'bodies': [{'size': [1, 1], 'velocity': [2, 0]},"
            "{'size': [2, 2], 'position': [4, 0], 'type': 'static', 'one_way': [0, 1]},"
            "{'radius': 2, 'type': 'static', 'one_way': [1, 0]}]}");
    ck_assert_str_eq(story_of(walk), "");
}

START_TEST(a_stopped_arrow_is_an_obstacle) {
    const Run *range =
        run("{'dt': 0.3, 'frames': 9, 'bodies': [" WALL ","
            "{'id': 'arrow', 'size': [2, 0.1], 'velocity': [9, 0], 'on_contact': 'stop'},"
            "{'id': 'ball', 'radius': 0.25, 'position': [4, 2.3], 'velocity': [0, -1]}]}");
    ck_assert_str_eq(story_of(range), "2 hit arrow wall, 7 hit arrow ball");
    ck_assert_int_eq(final(range, "arrow").type, BODY_STATIC);
    ASSERT_AT(final(range, "arrow").position, 1e-14, 4.5, 0);
    ASSERT_AT(final(range, "ball").velocity, 1e-14, 0, 1);
}

START_TEST(a_removed_bullet_still_pushes) {
    const Run *range = run("{'dt': 1, 'frames': 2, 'bodies': ["
                           "{'id': 'shot', 'shape': 'point', 'velocity': [8, 0], 'mass': 1,"
                           " 'on_contact': 'remove'},"
                           "{'id': 'tin', 'radius': 1, 'position': [5, 0], 'mass': 3}]}");
    ck_assert_str_eq(story_of(range), "1 hit shot tin");
    ck_assert(!final(range, "shot").present);
    ASSERT_AT(final(range, "shot").position, 1e-14, 4, 0);
    ASSERT_AT(final(range, "tin").velocity, 1e-14, 4, 0);
}

START_TEST(a_drain_spares_static_bodies) {
    const Run *drain = run("{'dt': 1, 'frames': 9, 'bodies': [" WALL ","
                           "{'id': 'drain', 'radius': 0.4, 'sensor': true, 'type': 'kinematic',"
                           " 'velocity': [1, 0], 'other_on_contact': 'remove'},"
                           "{'id': 'leaf', 'radius': 0.4, 'position': [3, 0]}]}");
    ck_assert_str_eq(story_of(drain), "3 enter drain leaf, 3 exit drain leaf, 6 enter drain wall, "
                                      "7 exit drain wall");
    ck_assert(final(drain, "wall").present && !final(drain, "leaf").present);
}

START_TEST(a_tripwire_is_entered_and_left_at_one_time) {
    const Run *wire = run("{'dt': 1, 'frames': 3, 'bodies': ["
                          "{'id': 'shot', 'shape': 'point', 'velocity': [%g, 0]},"
                          "{'id': 'wire', 'from': [2, -1], 'to': [2, 1], 'sensor': true,"
                          " 'type': 'static'}]}",
                          _i ? 2 : 1.5);
    ck_assert_str_eq(story_of(wire), "2 enter shot wire, 2 exit shot wire");
    ck_assert(wire->records.items[0].contact.time == wire->records.items[1].contact.time);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_frame_ends_at_a_product_not_a_sum);
    tcase_add_test(tests, a_meeting_at_a_frames_end_belongs_to_the_next);
    tcase_add_loop_test(tests, so_does_a_meeting_of_bodies_with_no_thickness, 0, 3);
    tcase_add_loop_test(tests, each_integrator_follows_its_formula, 0, 2);
    tcase_add_loop_test(tests, drag_divides_the_velocity_before_the_move, 0, 2);
    tcase_add_test(tests, drag_gives_a_terminal_speed);
    tcase_add_test(tests, paths_that_cross_at_different_times_do_not_meet);
    tcase_add_loop_test(tests, nothing_tunnels_at_any_speed, 0, 5);
    tcase_add_test(tests, a_bullet_crosses_its_room_a_thousand_times_in_every_frame);
    tcase_add_test(tests, records_go_by_time_then_wave_then_ids);
    tcase_add_test(tests, max_hits_names_the_frame_and_the_busiest_pair);
    tcase_add_test(tests, a_runaway_is_named);
    tcase_add_loop_test(tests, the_units_change_nothing, 0, 8);
    tcase_add_loop_test(tests, bodies_that_start_overlapped_go_no_deeper, 0, 2);
    tcase_add_test(tests, the_way_out_of_an_overlap_prefers_x_and_positive);
    tcase_add_test(tests, the_timeline_may_place_a_body_in_another);
    tcase_add_test(tests, a_box_narrow_phase_squares_every_shape);
    tcase_add_loop_test(tests, a_one_way_ledge_is_jumped_through_and_landed_on, 0, 4);
    tcase_add_test(tests, a_one_way_ledge_has_no_sides);
    tcase_add_test(tests, a_stopped_arrow_is_an_obstacle);
    tcase_add_test(tests, a_removed_bullet_still_pushes);
    tcase_add_test(tests, a_drain_spares_static_bodies);
    tcase_add_loop_test(tests, a_tripwire_is_entered_and_left_at_one_time, 0, 2);
}
