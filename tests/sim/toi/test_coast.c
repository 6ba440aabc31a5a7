// Looking ahead through kicks changes no result.
#include "sim/scene.h"

static void put_force(Scene *scene) {
    if (draw_chance(scene, 0.3))
        put_vec(scene, "acceleration", draw_vec(scene, -6, 6));
    if (draw_chance(scene, 0.3))
        put_number(scene, "drag", draw_scale(scene, 0.01, 30));
}

// Slow bodies under mixed forces part and come back, graze, and at last land.
START_TEST(bodies_in_the_air_meet_as_they_would_frame_by_frame) {
    Scene *scene = scene_begin(_i);
    double speed = DRAW_FROM(scene, 0.1, 1, 8), restitution = DRAW_FROM(scene, 1, 1, 0.6);
    put_number(scene, "frames", 150);
    put_bounds(scene, vec(-2, -4, -2), vec(6, 12, 6));
    put_vec(scene, "gravity", vec(0, -DRAW_FROM(scene, 0, 0.2, 3), 0));
    put(scene, "integrator", (const char *[]){"'euler'", "'verlet'", "'exact'"}[_i / 2 % 3]);
    if (draw_chance(scene, 0.5))
        put_number(scene, "bounce_threshold", 0);
    if (draw_chance(scene, 0.3))
        text_format(scene->writing,
                    "'timeline': [{'frame': %d, 'body': 'b0', 'acceleration': [40, 9%s]}], ",
                    1 + draw_below(scene, 60), scene->dimensions == 3 ? ", 0" : "");
    for (int i = 0; i < 14; i++) {
        begin_body(scene, "b", vec_scale(lattice_cell(scene, i, 3), 1.05));
        if (draw_chance(scene, 0.7))
            put_number(scene, "radius", 0.5);
        else
            put_any_shape(scene, 0.5);
        put_vec(scene, "velocity", draw_vec(scene, -speed, speed));
        put_number(scene, "restitution", restitution);
        put_force(scene);
    }
    require_same_bytes(scene, run_scene(scene));
}
END_TEST

START_TEST(a_ball_that_turns_back_is_not_missed_and_is_seldom_swept) {
    Run *thrown =
        run("{'frames': 36, 'dt': 0.015625, 'gravity': [0, -0.25], 'bodies': [{'id': 'ball', "
            "'radius': 0.5, 'position': [0, 0.50390625], 'velocity': [0, 0.03125], 'repeat': "
            "{'count': [4, 1], 'step': [2, 0]}}, "
            "{'type': 'static', 'size': [40, 1], 'position': [0, -0.5]}]}");
    // 1/256 + t/32 - t^2/8 is 0 at t = (1 + sqrt(3))/8, which is in frame 22.
    ck_assert_int_eq(nth_of(thrown, EVENT_HIT, "ball*", 0)->frame, 22);
    ck_assert_uint_lt(sim_pair_stats(thrown->sim).sweeps, 18);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, bodies_in_the_air_meet_as_they_would_frame_by_frame, 48);
    tcase_add_test(tests, a_ball_that_turns_back_is_not_missed_and_is_seldom_swept);
}
