// Piles in which bodies turn. The audit of each frame bounds their overlap and keeps them in.
#include "sim/spinning.h"

static void require_no_rise(const Run *heap) {
    double allowed = energy_at(heap, 0) + 1e-3 * fabs(energy_at(heap, 0));
    for (int64_t frame = 1; frame <= heap->scenario->frames; frame++)
        REQUIRE(heap, energy_at(heap, frame) <= allowed, "frame %d has energy %g, above %g",
                (int)frame, energy_at(heap, frame), allowed);
}

static Scene *begin_heap(int seed, int frames) {
    Scene *scene = scene_begin(seed);
    put_number(scene, "frames", frames);
    put_number(scene, "fps", DRAW_FROM(scene, 30, 60));
    put(scene, "angles", "'radians'");
    put_vec(scene, "gravity", vec(0, -10, 0));
    put_any_integrator(scene);
    text_format(&scene->settings, "'defaults': {'restitution': %g, 'friction': %g}, ",
                DRAW_FROM(scene, 0, 0.2, 0.6), DRAW_FROM(scene, 0, 0.2, 0.7));
    return scene;
}

static void pour(Scene *scene, int count, int across, double spinning) {
    double heaviest = DRAW_FROM(scene, 2, 10, 100);
    bool round = draw_chance(scene, 0.2), rolls_hard = draw_chance(scene, 0.3);
    for (int i = 0; i < count; i++) {
        double half = draw(scene, 0.3, 0.45);
        begin_body(
            scene, "b",
            vec_add(lattice_cell(scene, i, across), draw_vec(scene, half - 0.5, 0.5 - half)));
        if (round)
            put_number(scene, "radius", half);
        else
            put_any_outline(scene, half);
        put_number(scene, "mass", draw_scale(scene, 1, heaviest));
        if (!draw_chance(scene, spinning))
            continue;
        put_spin(scene, 4);
        if (rolls_hard)
            put_number(scene, "rolling_friction", 0.1);
    }
}

START_TEST(heaps_hold_their_shape_and_gain_nothing) {
    Scene *scene = begin_heap(_i, 70);
    int across = scene->dimensions == 2 ? 6 : 3;
    put_bounds(scene, vec(-0.5, -0.5, -0.5), vec(across - 0.5, 40, across - 0.5));
    pour(scene, 24 + draw_below(scene, scene->dimensions == 2 ? 50 : 16), across,
         DRAW_FROM(scene, 1, 1, 0.5));
    const Run *heap = run_scene(scene);
    require_no_rise(heap);
    if (_i % 8 < 2)
        require_same_bytes(scene, heap);
}
END_TEST

static void try_drum(int seed) {
    Scene *scene = begin_heap(2 * seed, 100);
    pour(scene, 36, 6, 1);
    begin_body(scene, "drum", vec(2.5, 2.5, 0));
    put(scene, "type", "'kinematic'");
    put_number(scene, "angular_velocity", draw(scene, 0.3, 1));
    put(scene, "parts",
        "[{'size': [1, 9], 'position': [4, 0]}, {'size': [1, 9], 'position': [-4, 0]},"
        "{'size': [9, 1], 'position': [0, 4]}, {'size': [9, 1], 'position': [0, -4]}]");
    const Run *drum = run_scene(scene);
    REQUIRE(drum, count_of(drum, EVENT_OVERLAP, "*") == 0, "something was crushed");
    for (Rank rank = 0; rank < drum->scenario->bodies.count; rank++)
        REQUIRE(drum, vec_length(vec_sub(state_at(drum, 100, rank).position, vec(2.5, 2.5, 0))) < 5,
                "%s is out", id_of(drum, rank));
    if (seed == 0)
        require_same_bytes(scene, drum);
}

START_TEST(a_drum_keeps_what_it_tumbles) {
    try_drum(_i);
}
END_TEST

// In these, welded bodies are sent sliding along the drum's wall, which then turns into them.
START_TEST(a_drum_does_not_sink_into_a_zone) {
    try_drum((const int[]){511, 524, 534, 553}[_i]);
}
END_TEST

// Discs in a row roll down a slope, each at 2/3 g sin a, only if they do not rub each other.
START_TEST(a_train_rolls_alike_on_either_side_of_the_limit) {
    const Run *train =
        run("{'frames': 60, 'gravity': [3, -10], 'integrator': 'verlet', 'angles': 'radians',"
            "'pairs': [{'between': ['d*', 'd*'], 'friction': 0}],"
            "'defaults': {'friction': 0.5, 'restitution': 0}, 'bodies': ["
            "{'id': 'floor', 'type': 'static', 'size': [100, 2], 'position': [0, -1]},"
            "{'id': 'd', 'radius': 0.5, 'position': [0, 0.5], 'spin': true,"
            "'repeat': {'count': [%d, 1], 'step': [1, 0]}}]}",
            16 + _i);
    for (Rank rank = 0; rank < (Rank)(16 + _i); rank++) {
        ASSERT_AT(state_at(train, 60, rank).velocity, 1e-3, 2, 0);
        ASSERT_AT(state_at(train, 60, rank).angular_velocity, 2e-3, 0, 0, -4);
    }
}
END_TEST

START_TEST(a_tower_stands_and_sleeps_on_either_side_of_the_limit) {
    int count = (int[]){16, 17, 30}[_i];
    const Run *tower =
        run("{'frames': 400, 'gravity': [0, -10], 'bounds': {'min': [-9, 0], 'max': [9, 40]},"
            "'bodies': [{'id': 'b', 'size': [1, 1], 'position': [0, 0.5], 'spin': true,"
            "'friction': 0.5, 'restitution': 0,"
            "'repeat': {'count': [1, %d], 'step': [0, 1], 'stagger': [0.05, 0]}}]}",
            count);
    require_rest(tower);
    for (Rank rank = 0; rank < (Rank)count; rank++)
        ASSERT_NEAR(vec_length(vec_sub(state_at(tower, 400, rank).position,
                                       state_at(tower, 0, rank).position)),
                    0, 0.05);
}
END_TEST

START_TEST(a_pyramid_stands_sleeps_and_presses_with_its_weight) {
    enum { BASE = 10, FRAMES = 90 };
    Scene *scene = scene_begin(_i);
    put_number(scene, "frames", FRAMES);
    put_gravity(scene, 10);
    put(scene, "defaults", "{'friction': 0.6, 'restitution': 0, 'spin': true}");
    for (int row = 0; row < BASE; row++)
        for (int i = 0; i < BASE - row; i++) {
            begin_body(scene, "b", vec(i + row / 2.0, row + 0.5, 0));
            put_vec(scene, "size", vec(1, 1, 1));
            put_number(scene, "mass", 1);
        }
    begin_body(scene, "floor", vec(0, -1, 0));
    put(scene, "type", "'static'");
    put_vec(scene, "size", vec(40, 2, 40));
    const Run *pyramid = run_scene(scene);
    require_rest(pyramid);
    ASSERT_AT(final(pyramid, "b54").position, 0.005, 4.5, 9.5, 0);
    ck_assert_uint_eq(count_of(pyramid, EVENT_HIT, "*"), 0);
    double press = 0;
    for (size_t i = 0; i < BASE; i++)
        press +=
            nth_of(pyramid, EVENT_PRESS, "floor*", count_of(pyramid, EVENT_PRESS, "floor*") - 1 - i)
                ->contact.impulse;
    ASSERT_NEAR(press, 55 * 10 / 60.0, 0.05);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, heaps_hold_their_shape_and_gain_nothing, 12);
    ADD_SEEDED_TEST(tests, a_drum_keeps_what_it_tumbles, 4);
    tcase_add_loop_test(tests, a_drum_does_not_sink_into_a_zone, 0, 4);
    tcase_add_loop_test(tests, a_train_rolls_alike_on_either_side_of_the_limit, 0, 2);
    tcase_add_loop_test(tests, a_tower_stands_and_sleeps_on_either_side_of_the_limit, 0, 3);
    tcase_add_loop_test(tests, a_pyramid_stands_sleeps_and_presses_with_its_weight, 0, 2);
}
