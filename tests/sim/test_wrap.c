// Rooms that wrap around. The audit checks every pair by its nearest images.
#include "model/wrap.h"
#include "sim/spinning.h"

typedef enum {
    GAS,
    BULLETS,
    SPINNERS,
    SENSORS,
    ON_A_FLOOR,
    SPINNING_ON_A_FLOOR,
    CHAIN,
    KINDS
} Kind;

static void put_room(Scene *scene, Vec shift, double side, bool has_floor) {
    Text text = {0};
    double y = has_floor ? shift.y - 1 : 0;
    if (scene->dimensions == 2)
        text_format(&text, "{'min': [0, %.17g], 'max': [%g, %.17g], 'wrap': [true, %s]}", y, side,
                    y + side + 9 * has_floor, has_floor ? "false" : "true");
    else
        text_format(&text,
                    "{'min': [0, %.17g, 0], 'max': [%g, %.17g, %g], 'wrap': [true, %s, true]}", y,
                    side, y + side + 9 * has_floor, side, has_floor ? "false" : "true");
    put(scene, "bounds", text_string(&text));
    text_free(&text);
}

static void put_mover(Scene *scene, Kind kind, int index, Vec shift) {
    begin_body(scene, "b",
               vec_add(vec_add_scaled(vec(0, 0.6, 0), lattice_cell(scene, index, 3), 1.2), shift));
    bool spins = kind == SPINNERS || kind == SPINNING_ON_A_FLOOR,
         is_bullet = kind == BULLETS && index % 3 == 0;
    if (is_bullet && draw_chance(scene, 0.5))
        put(scene, "shape", "'point'");
    else if (spins)
        put_any_outline(scene, 0.4);
    else
        put_any_shape(scene, is_bullet ? 0.05 : 0.4);
    put_vec(scene, "velocity", vec_scale(draw_vec(scene, -1, 1), is_bullet ? 3000 : 6));
    if (is_bullet)
        put_number(scene, "mass", 1e-4);
    if (spins)
        put_spin(scene, 500);
    if (kind == SENSORS && index % 2)
        put(scene, "sensor", "true");
    if (kind == ON_A_FLOOR || kind == SPINNING_ON_A_FLOOR) {
        put_number(scene, "restitution", 0.3);
        put_number(scene, "friction", 0.1);
    }
}

// The same scene for any shift, but that the room stays where it is.
static Scene *shifted_scene(int seed, Vec shift) {
    Scene *scene = scene_begin(seed);
    Kind kind = (Kind)(seed / 2 % KINDS);
    bool has_floor = kind == ON_A_FLOOR || kind == SPINNING_ON_A_FLOOR;
    double side = DRAW_FROM(scene, 3.6, 4.5);
    put_number(scene, "frames", kind == BULLETS ? 6 : kind == GAS ? 180 : 70);
    put_any_integrator(scene);
    put_room(scene, shift, side, has_floor);
    put_vec(scene, "gravity", vec(0, has_floor ? -10 : DRAW_FROM(scene, 0, 0, -3), 0));
    if (kind == CHAIN)
        put(scene, "joints",
            "[{'type': 'rod', 'a': 'b0', 'b': 'b1'}, {'type': 'rope', 'a': 'b1', 'b': 'b2'}, "
            "{'type': 'spring', 'a': 'b2', 'b': 'b5', 'stiffness': 9}]");
    for (int i = 0; i < 9; i++)
        put_mover(scene, kind, i, shift);
    if (has_floor) {
        begin_body(scene, "floor", vec_add(vec(0, -0.5, 0), shift));
        double width = DRAW_FROM(scene, side, side, 3 * side, 0.8 * side);
        put_vec(scene, "size", vec(width, 1, width));
        put(scene, "type", "'static'");
    }
    return scene;
}

static const Record *next_meeting(const Run *run, size_t *index) {
    while (*index < run->records.count) {
        const Record *record = &run->records.items[(*index)++];
        if (record->contact.event <= EVENT_EXIT)
            return record;
    }
    return NULL;
}

START_TEST(a_shift_changes_early_hits_only_by_rounding) {
    const Run *plain = run_scene(shifted_scene(_i, vec_zero()));
    Vec shift = vec(1.7 + 0.37 * _i, 2.9 - 0.61 * _i, _i % 2 ? 0.23 * _i - 1.3 : 0);
    Scene *scene = shifted_scene(_i, shift);
    const Run *r = run_scene(scene);
    size_t of_plain = 0, of_shifted = 0;
    for (int i = 0; i < 6; i++) {
        const Record *expected = next_meeting(plain, &of_plain),
                     *found = next_meeting(r, &of_shifted);
        REQUIRE(r, !expected == !found && (found || i > 0), "meeting %d is missing", i);
        if (!found || !expected)
            break;
        const ContactRecord *a = &expected->contact, *b = &found->contact;
        REQUIRE(r,
                a->event == b->event && a->a == b->a && a->b == b->b &&
                    fabs(a->time - b->time) < 1e-5,
                "meeting %d differs", i);
        REQUIRE(r, vec_equal(b->point, bounds_wrap_point(&r->scenario->bounds, b->point)),
                "a point is outside the room");
    }
    require_same_bytes(scene, r);
}
END_TEST

// Nothing in it is more than a room from its own image, so the image stands for a copy.
START_TEST(a_small_room_acts_as_a_large_one_full_of_copies) {
    static const char format[] =
        "{'frames': 2, 'dt': 0.5, 'bounds': {'min': [0, 0], 'max': [%d, %d], 'wrap': true},"
        "'defaults': {'repeat': {'count': [%d, %d], 'step': [2, 2]}}, 'bodies': ["
        "{'id': 'a', 'radius': 0.3, 'position': [0.1, 0.2], 'velocity': [%g, 3.1]},"
        "{'id': 'b', 'size': [0.5, 0.7], 'position': [1.2, 0.9], 'velocity': [-2, %g], 'mass': "
        "2}]}";
    const Run *small = run(format, 2, 2, 1, 1, 4.3 + _i, -0.7 * _i),
              *large = run(format, 6, 6, 3, 3, 4.3 + _i, -0.7 * _i);
    ck_assert_uint_gt(count_of(small, EVENT_HIT, "*"), 0);
    ck_assert_uint_eq(9 * count_of(small, EVENT_HIT, "*"), count_of(large, EVENT_HIT, "*"));
    assert_near(final(small, "a.0").unwrapped, final(large, "a.0").unwrapped, 1e-8, __FILE__,
                __LINE__);
}
END_TEST

START_TEST(a_sensor_is_passed_once_in_each_lap) {
    Run *r = run("{'frames': 1, 'dt': 1, 'bounds': {'min': [0, 0], 'max': [10, 10], 'wrap': true}, "
                 "'bodies': ["
                 "{'id': 'shot', %s, 'position': [1, 4], 'velocity': [1003, 0]},"
                 "{'id': 'gate', 'type': 'static', 'sensor': true, 'from': [0, -5], 'to': [0, 5], "
                 "'position': [5, 0]}]}",
                 (const char *[]){"'shape': 'point'", "'radius': 0.4",
                                  "'size': [0.4, 0.3], 'angular_velocity': 900"}[_i]);
    ck_assert_uint_eq(count_of(r, EVENT_ENTER, "gate"), 100);
    ck_assert_uint_eq(count_of(r, EVENT_EXIT, "gate"), 100);
    ASSERT_AT(final(r, "shot").position, 1e-9, 4, 4);
    ASSERT_AT(final(r, "shot").unwrapped, 1e-9, 1004, 4);
}
END_TEST

START_TEST(a_floor_that_spans_the_room_has_no_seam) {
    static const char *const riders
        [] = {"'size': [1, 1]", "'size': [1, 1], 'spin': true",
              "'radius': 0.5, 'angular_velocity': -14, 'friction': 1"},
  *const floors[] = {
      "'size': [10, 1], 'position': [5, -0.5]", "'size': [99, 1], 'position': [0, -0.5]",
      "'shape': 'polyline', 'vertices': [[0, 0], [3, 0], [10, 0]]",
      "'size': [1, 1], 'position': [0.5, -0.5], 'repeat': {'count': [10, 1], 'step': [1, 0]}"};
    Run *r = run("{'frames': 240, 'gravity': [0, -10], 'angles': 'radians', 'bounds': {'min': [0, "
                 "-2], 'max': [10, 9], 'wrap': [true, false]},"
                 "'bodies': [{'id': 'rider', %s, 'position': [1, 0.5], 'velocity': [7, 0]}, {'id': "
                 "'floor', 'type': 'static', %s}]}",
                 riders[_i % 3], floors[_i / 3]);
    ck_assert_uint_eq(count_of(r, EVENT_HIT, "*"), 0);
    ASSERT_AT(final(r, "rider").position, 1e-6, 9, 0.5);
    if (_i / 3 < 3)
        ck_assert_str_eq(story_of(r), "1 rest floor rider");
}
END_TEST

START_TEST(a_pile_lies_across_the_edge) {
    Run *r = run("{'frames': 240, 'gravity': [0, -10], 'bounds': {'min': [0, 0], 'max': [8, 40], "
                 "'wrap': [true, false]}, 'bodies': ["
                 "{'id': 'g', 'radius': 0.5, 'spin': %s, 'restitution': 0.2, 'friction': 0.4, "
                 "'position': [0, 1],"
                 "'repeat': {'count': [7, 12], 'step': [1.14, 1.1], 'stagger': [0.5, 0], "
                 "'position_jitter': 0.04}}]}",
                 _i ? "true" : "false");
    size_t across = 0;
    for (const Record *record = r->records.items; record < r->records.items + r->records.count;
         record++)
        across += record->contact.event == EVENT_REST &&
                  fabs(state_at(r, record->frame, record->contact.a).position.x -
                       state_at(r, record->frame, record->contact.b).position.x) > 7;
    ck_assert_uint_gt(across, 5);
    ck_assert_double_lt(r->totals.items[240].kinetic, 1e-3 * r->totals.items[0].potential);
}
END_TEST

START_TEST(a_rod_goes_the_short_way_and_follows_its_bodies_round) {
    Run *r = run("{'frames': 120, 'bounds': {'min': [0, 0], 'max': [10, 10], 'wrap': true}, "
                 "'joints': [{'type': 'rod', 'a': 'a', 'b': 'b'}],"
                 "'defaults': {'radius': 0.1}, 'bodies': [{'id': 'a', 'position': [9.5, 5], "
                 "'velocity': [12, -0.5]},"
                 "{'id': 'b', 'position': [0.5, 5], 'velocity': [12, 0.5]}]}");
    ASSERT_AT(final(r, "b").position, 1e-5, 4 + cos(2) / 2, 5 + sin(2) / 2);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, a_shift_changes_early_hits_only_by_rounding, 8 * KINDS);
    // A floor so wide that images of one kind overlap.
    tcase_add_loop_test(tests, a_shift_changes_early_hits_only_by_rounding, 95, 96);
    tcase_add_loop_test(tests, a_small_room_acts_as_a_large_one_full_of_copies, 0, 6);
    tcase_add_loop_test(tests, a_sensor_is_passed_once_in_each_lap, 0, 3);
    tcase_add_loop_test(tests, a_floor_that_spans_the_room_has_no_seam, 0, 12);
    tcase_add_loop_test(tests, a_pile_lies_across_the_edge, 0, 2);
    tcase_add_test(tests, a_rod_goes_the_short_way_and_follows_its_bodies_round);
}
