// Random heaps under gravity. The audit of each frame bounds their overlap and keeps them in.
#include "sim/scene.h"

typedef struct {
    int count, frames;
    bool any_shape;
} Heap;

static void put_material(Scene *scene) {
    double restitution = DRAW_FROM(scene, 0, 0.2, 0.6), friction = DRAW_FROM(scene, 0, 0.2, 0.7);
    text_format(&scene->settings, "'defaults': {'restitution': %g, 'friction': %g}, ", restitution,
                friction);
}

// Returns the height of the top layer.
static double pour(Scene *scene, const Heap *heap, int across) {
    double heaviest = DRAW_FROM(scene, 2, 10, 100);
    for (int i = 0; i < heap->count; i++) {
        double half = draw(scene, 0.25, 0.48);
        begin_body(
            scene, "b",
            vec_add(lattice_cell(scene, i, across), draw_vec(scene, half - 0.5, 0.5 - half)));
        if (heap->any_shape)
            put_any_shape(scene, half);
        else
            put_number(scene, "radius", half);
        put_number(scene, "mass", draw_scale(scene, 1, heaviest));
    }
    return lattice_cell(scene, heap->count - 1, across).y;
}

// They start above the heap, and are fired when it has come down.
static void put_bullets(Scene *scene, const Heap *heap, double height) {
    text_add(&scene->settings, "'timeline': [");
    for (int i = 0; i < 3; i++) {
        begin_body(scene, "shot", vec(0.7 * i, height + 1, 0));
        put(scene, i ? "radius" : "shape", i ? "0.05" : "'point'");
        put_number(scene, "mass", 0.01);
        put_vec(scene, "acceleration", vec(0, 10, 0));
        Vec velocity = draw_vec(scene, -50, 50);
        velocity.y = -draw_scale(scene, 100, 1000);
        scene->writing = &scene->settings;
        text_format(scene->writing, "{'frame': %d, 'body': 'shot%d', ", heap->frames * (6 + i) / 10,
                    heap->count + i);
        put_vec(scene, "velocity", velocity);
        text_add(scene->writing, "}, ");
    }
    text_add(&scene->settings, "], ");
}

// The bullets weigh nothing, so each adds only what it is fired with.
static void require_only_bullets_add_energy(const Run *heap) {
    const Scenario *scenario = heap->scenario;
    double allowed = energy_at(heap, 0) + 1e-3 * fabs(energy_at(heap, 0));
    for (int64_t frame = 1; frame <= scenario->frames; frame++) {
        for (size_t i = 0; i < scenario->timeline.count; i++) {
            Vec velocity = scenario->timeline.items[i].velocity.value;
            if (scenario->timeline.items[i].start == (double)frame)
                allowed += 0.01 * vec_dot(velocity, velocity) / 2;
        }
        REQUIRE(heap, energy_at(heap, frame) <= allowed, "frame %d has energy %g, above %g",
                (int)frame, energy_at(heap, frame), allowed);
    }
}

static void try_heap(int seed, Heap heap) {
    Scene *scene = scene_begin(seed);
    int across = (scene->dimensions == 2 ? 5 : 3) * (heap.count > 64 ? 3 : 2) / 2;
    put_number(scene, "frames", heap.frames);
    put_number(scene, "fps", DRAW_FROM(scene, 30, 60));
    put_gravity(scene, 10);
    put_material(scene);
    double height = pour(scene, &heap, across);
    put_bullets(scene, &heap, height);
    put_bounds(scene, vec(-0.5, -0.5, -0.5), vec(across - 0.5, height + 2, across - 0.5));
    const Run *logged = run_scene(scene);
    REQUIRE(logged, count_of(logged, EVENT_HIT, "shot*") >= 3, "a bullet met nothing");
    require_only_bullets_add_energy(logged);
    require_same_bytes(scene, logged);
}

START_TEST(small_heaps_of_balls) {
    try_heap(_i, (Heap){.count = 24, .frames = 100});
}

START_TEST(small_heaps_of_any_shape) {
    try_heap(_i, (Heap){.count = 16, .frames = 100, .any_shape = true});
}

START_TEST(the_largest_small_heaps) {
    try_heap(_i, (Heap){.count = 61, .frames = 100, .any_shape = _i % 4 > 1});
}

START_TEST(large_heaps_of_balls) {
    try_heap(_i, (Heap){.count = 100, .frames = 80});
}

START_TEST(large_heaps_of_any_shape) {
    try_heap(_i,
             (Heap){.count = _i % 2 ? 90 : 100, .frames = _i % 2 ? 70 : 110, .any_shape = true});
}

// The funnel and the cup below it are one outline, which is open only at the top.
static void try_funnel(int seed, int count) {
    Scene *scene = scene_begin(2 * seed);
    put(scene, "frames", "150, 'fps': 40");
    put_gravity(scene, 10);
    put_material(scene);
    pour(scene, &(Heap){.count = count, .any_shape = true}, 9);
    begin_body(scene, "funnel", vec(4, 0, 0));
    put(scene, "shape", "'polyline', 'type': 'static'");
    put(scene, "vertices",
        "[[-5, 40], [-5, -1], [-3, -2], [-1, -4], [-1, -5], [-2, -6], [-1.5, -7.5], [0, -8],"
        " [1.5, -7.5], [2, -6], [1, -5], [1, -4], [3, -2], [5, -1], [5, 40]]");
    const Run *logged = run_scene(scene);
    double lowest = 0;
    for (Rank rank = 0; rank < (Rank)count; rank++) {
        Vec end = state_at(logged, 150, rank).position;
        REQUIRE(logged, end.y > -8 && fabs(end.x - 4) < (end.y < -4 ? 2 : 5), "%s is out",
                id_of(logged, rank));
        lowest = lesser(lowest, end.y);
    }
    REQUIRE(logged, lowest < -1, "nothing has come down");
    require_no_energy_gain(logged);
    require_same_bytes(scene, logged);
}

START_TEST(a_few_shapes_in_a_funnel) {
    try_funnel(_i, 20);
}

// Here a wide body and a narrow one meet at a seam that is not quite level.
START_TEST(the_narrower_body_limits_the_overlap_at_a_seam) {
    try_funnel(501, 20);
}

START_TEST(many_shapes_in_a_funnel) {
    try_funnel(_i, 108);
}

// A wall of crates falls asleep. A ball wakes it, a crate is taken from under it, and the ball is
// put on top.
START_TEST(sleeping_and_waking_owe_nothing_to_the_filed_boxes) {
    Scene *scene = scene_begin(_i);
    int across = scene->dimensions == 2 ? 18 : 5, count = scene->dimensions == 2 ? 72 : 75;
    put(scene, "frames", "130, 'fps': 30, 'defaults': {'restitution': 0, 'friction': 0.6}");
    put_gravity(scene, 10);
    put_bounds(scene, vec(-9, -0.5, -9), vec(30, 30, 30));
    text_add(&scene->settings, "'timeline': [{'frame': 60, 'body': 'shot*', ");
    put_vec(scene, "velocity", vec(25, 0, 0));
    text_add(&scene->settings,
             "}, {'frame': 100, 'remove': 'b1'}, {'frame': 110, 'body': 'shot*', ");
    put_vec(scene, "position", vec(3, 5, 1));
    text_add(&scene->settings, "}], ");
    for (int i = 0; i < count; i++) {
        Vec cell = lattice_cell(scene, i, across);
        cell = vec_add_scaled(cell, vec(0.3, 0, scene->dimensions == 3 ? 0.3 : 0), cell.y);
        cell.y *= 1 + draw(scene, 0, 0.001) * cell.y;
        begin_body(scene, "b", cell);
        put_vec(scene, "size", vec(1, 1, 1));
    }
    begin_body(scene, "shot", vec(-4, 0, 0));
    put(scene, "radius", "0.5, 'mass': 20");
    const Run *logged = run_scene(scene);
    REQUIRE(logged,
            vec_is_zero(state_of(logged, 59, "b0").velocity) &&
                state_of(logged, 99, "b0").position.x > 0.01,
            "the wall has not slept and woken");
    REQUIRE(logged,
            digest_of(logged->text, (SimOptions){.box_margin = 2}) ==
                sim_summary(logged->sim).digest,
            "wider boxes change the run");
    require_same_bytes(scene, logged);
}

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, small_heaps_of_balls, 6);
    ADD_SEEDED_TEST(tests, small_heaps_of_any_shape, 4);
    ADD_SEEDED_TEST(tests, a_few_shapes_in_a_funnel, 3);
    tcase_add_test(tests, the_narrower_body_limits_the_overlap_at_a_seam);
    ADD_SEEDED_TEST(tests, the_largest_small_heaps, 4);
    ADD_SEEDED_TEST(tests, large_heaps_of_balls, 2);
    ADD_SEEDED_TEST(tests, large_heaps_of_any_shape, 2);
    ADD_SEEDED_TEST(tests, many_shapes_in_a_funnel, 1);
    ADD_SEEDED_TEST(tests, sleeping_and_waking_owe_nothing_to_the_filed_boxes, 2);
}
