// Piles in which a shortcut has to stand aside. Each must come out as it does the long way.
#include "sim/running.h"

static void require_the_long_way_agrees(const char *text) {
    ck_assert_uint_eq(digest_of(text, (SimOptions){0}),
                      digest_of(text, (SimOptions){.no_shortcuts = true}));
}

START_TEST(a_spawner_without_room_makes_twins) {
    Text text = {0};
    text_format(
        &text,
        "{'frames': 60, 'gravity': [0, -40], 'defaults': {'restitution': 0, 'friction': 0.6},"
        " 'bounds': {'min': [0, 0], 'max': [15.5, 30]},"
        " 'bodies': [{'id': 'g', 'position': [0.5, 0.58], 'vertices': [[0, 0.577], [0.499, 0.288],"
        " [0.499, -0.288], [0, -0.577], [-0.499, -0.288], [-0.499, 0.288]],"
        " 'repeat': {'count': [15, 8], 'step': [1, 0.87], 'stagger': [0.5, 0]}}],"
        " 'timeline': [{'frame': 5, 'until': 60, 'every': %d, 'add': {'id': 'r', 'radius': 0.27,"
        " 'mass': 1, 'position': [%g, 8.5], 'velocity': [0.02, 0]}}]}",
        3 + 2 * (_i % 4), 2.1 + 0.025 * _i);
    require_the_long_way_agrees(text_string(&text));
    text_free(&text);
}

START_TEST(slack_is_wider_than_what_counts_as_cramped) {
    require_the_long_way_agrees(
        "{'fps': 30, 'frames': 20, 'gravity': [0, -10], 'integrator': 'euler',"
        " 'bounds': {'min': [1e11, 1e11], 'max': [100000000008.95, 100000000099]},"
        " 'bodies': [{'id': 'g', 'position': [100000000000.7, 100000000000.7], 'radius': 0.5,"
        " 'restitution': 0.3,"
        " 'repeat': {'count': [7, 12], 'step': [1.25, 1.25], 'velocity_jitter': 1}}]}");
}

START_TEST(boxes_that_turn_start_deep_in_each_other) {
    require_the_long_way_agrees(
        "{'frames': 40, 'gravity': [0, -10], 'bounds': {'min': [0, 0], 'max': [9, 30]},"
        " 'defaults': {'size': [1, 1], 'spin': true, 'restitution': 0, 'friction': 0.4},"
        " 'bodies': [{'id': 'g', 'position': [0.6, 0.6], 'angle': 5,"
        " 'repeat': {'count': [7, 4], 'step': [1.2, 1.2], 'velocity_jitter': 1}},"
        " {'id': 'deep', 'position': [0.8, 0.7], 'angle': 30,"
        " 'repeat': {'count': [7, 4], 'step': [1.2, 1.2], 'velocity_jitter': 1}}]}");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_spawner_without_room_makes_twins, 0, 16);
    tcase_add_test(tests, slack_is_wider_than_what_counts_as_cramped);
    tcase_add_test(tests, boxes_that_turn_start_deep_in_each_other);
}
