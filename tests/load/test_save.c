#include "save/save.h"

#include "base/hash.h"
#include "load/loading.h"
#include "model/schedule.h"
#include "syntax/message.h"

// Written as the writer would, so that loading and saving must give the same text back.
static const char *const SAVED[] = {
    "{\n"
    "  'version': 1,\n"
    "  'name': 'all \\'keys\\'',\n"
    "  'description': 'é',\n"
    "  'dt': 0.1,\n"
    "  'frames': 7,\n"
    "  'gravity': [0, -9.8],\n"
    "  'integrator': 'verlet',\n"
    "  'bounce_threshold': 0,\n"
    "  'narrow_phase': 'box',\n"
    "  'max_hits': 5,\n"
    "  'seed': -3,\n"
    "  'bounds': {'min': [-9, -9], 'max': [9, 9], 'restitution': 0, 'friction': 0.5},\n"
    "  'meta': {'a':[1e999]},\n"
    "  'view': {'y_down':true,'trails':['a']},\n"
    "  'pairs': [\n"
    "    {'between': ['a', '*'], 'friction': 0}\n"
    "  ],\n"
    "  'bodies': [\n"
    "    {'id': 'a', 'shape': 'circle', 'radius': 0.30000000000000004, 'anchor': 'corner', "
    "'position': [1e-300, 2], 'velocity': [3, 4], 'acceleration': [5, 6], 'mass': 7, "
    "'restitution': 1, 'friction': 0, 'drag': 0.25, 'sensor': true, 'on_contact': 'stop', "
    "'other_on_contact': 'remove', 'layer': 'x', 'collides_with': ['default', 'x'], "
    "'one_way': [0, 2], 'color': '#00ff7F', 'meta': null},\n"
    "    {'id': 'b', 'type': 'kinematic', 'shape': 'box', 'size': [1, 2], 'angle': 90, "
    "'position': [0, 0], 'velocity': [0, 0], 'collides_with': []},\n"
    "    {'id': 'c', 'type': 'static', 'shape': 'polyline', 'vertices': [[0, 0], [1, 0], [0, 1]], "
    "'closed': true, 'position': [0, 0]},\n"
    "    {'id': 'd', 'type': 'static', 'shape': 'segment', 'from': [0, 0], 'to': [1, 1], "
    "'angle': 30, 'position': [0, 0]}\n"
    "  ],\n"
    "  'timeline': [\n"
    "    {'frame': 2, 'until': 8, 'every': 3, 'body': 'a', 'position': [null, 0], "
    "'velocity': [1, null], 'acceleration': [0, 0], 'impulse': [2, 2]},\n"
    "    {'frame': 4, 'add': {'id': 'e', 'shape': 'point', 'position': [0, 0], "
    "'velocity': [1, 0]}},\n"
    "    {'frame': 5, 'remove': 'e'}\n"
    "  ]\n"
    "}\n",

    "{\n"
    "  'version': 1,\n"
    "  'fps': 30,\n"
    "  'frames': 0,\n"
    "  'gravity': [0, 0, 0],\n"
    "  'integrator': 'euler',\n"
    "  'bodies': [\n"
    "    {'id': 'a', 'type': 'static', 'shape': 'cylinder', 'radius': 1, 'height': 2, "
    "'axis': [1, 1, 0], 'position': [0, 0, 0]},\n"
    "    {'id': 'b', 'type': 'static', 'shape': 'hull', 'vertices': [[0, 0, 0], [1, 0, 0], "
    "[0, 1, 0], [0, 0, 1]], 'angle': 10, 'axis': [0, 3, 0], 'position': [0, 0, 0]},\n"
    "    {'id': 'c', 'type': 'static', 'shape': 'capsule', 'radius': 1, 'from': [0, 0, 0], "
    "'to': [0, 0, 1], 'position': [0, 0, 0]}\n"
    "  ]\n"
    "}\n"};

START_TEST(every_key_comes_back) {
    const char *text = described(load_with(SAVED[_i], &(LoadOptions){.keep_meta = true}));
    ck_assert_msg(strcmp(text, double_quoted(SAVED[_i])) == 0, "%.1900s", text);
}
END_TEST

// A body whose id begins with `gone` is, and the one called `stopped` has been.
static BodyState state_by_name(const void *context, Rank rank) {
    const char *id = ((const Scenario *)context)->bodies.items[rank].id;
    return (BodyState){.present = strncmp(id, "gone", 4) != 0,
                       .type = strcmp(id, "stopped") == 0 ? BODY_STATIC : BODY_DYNAMIC,
                       .position = vec(1, 2, 0),
                       .acceleration = vec(3, 4, 0)};
}

static const Scenario *saved_after(const Loaded *loaded, int64_t frames) {
    FILE *file = fopen(scratch_path("saved.json"), "w");
    Error error;
    ck_assert_ptr_nonnull(file);
    ck_assert(save_scenario(file, loaded,
                            &(Snapshot){frames, state_by_name, &loaded->scenario, {0}, NULL, NULL},
                            &error));
    ck_assert_int_eq(fclose(file), 0);
    return &load_path(scratch_path("saved.json"), NULL)->scenario;
}

START_TEST(the_past_is_left_behind) {
    const Scenario *saved = saved_after(
        load_with("{'defaults': {'radius': 1}, 'bodies': [{'id': 'gone'}, {'id': 'stopped'}], "
                  "'timeline': [{'frame': 9, 'body': '*e*', 'velocity': [1, 1]}, "
                  "{'frame': 2, 'until': 8, 'every': 3, 'add': {'id': 's', 'position': [7, 7]}}]}",
                  NULL),
        5);
    ck_assert_uint_eq(scenario_find(saved, "gone"), NO_RANK);
    ck_assert_int_eq(body_named(saved, "stopped")->traits->type, BODY_STATIC);
    ASSERT_VEC(body_named(saved, "s.1")->position, 1, 2);
    ASSERT_VEC(body_named(saved, "s.1")->traits->acceleration, 3, 4);
    ASSERT_VEC(body_named(saved, "s.2")->position, 7, 7);
    ck_assert_uint_eq(saved->timeline.count, 1);
    ck_assert_uint_eq(saved->timeline.items[0].body, scenario_find(saved, "s.2"));
    ck_assert_int_eq(action_next_frame(saved, &saved->timeline.items[0], 0), 3);
}
END_TEST

START_TEST(an_empty_world_still_loads) {
    const Loaded *loaded = load_with("{'bodies': [{'id': 'gone', 'size': [1, 1, 1]}]}", NULL);
    ck_assert_int_eq(saved_after(loaded, 1)->dimensions, 3);
}
END_TEST

START_TEST(so_does_one_whose_bodies_to_come_depend_on_one_that_is_gone) {
    const Scenario *saved = saved_after(
        load_with("{'defaults': {'radius': 1}, 'bodies': [{'id': 'gone'}], 'timeline': ["
                  "{'frame': 5, 'relative_to': 'gone', 'add': {'id': 'gone2'}},"
                  "{'frame': 6, 'relative_to': 'gone2', 'add': {'id': 'gone3'}}]}",
                  NULL),
        1);
    ck_assert_uint_eq(saved->timeline.count, 0);
    ck_assert_uint_eq(saved->bodies.count, 1);
}
END_TEST

static int times_acting(const Scenario *scenario, int64_t frame) {
    int times = 0;
    for (size_t i = 0; i < scenario->timeline.count; i++)
        times += action_next_frame(scenario, &scenario->timeline.items[i], frame - 1) == frame;
    return times;
}

START_TEST(the_timeline_carries_on_in_step) {
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 25; round++) {
        int start = (int)random_between(&random, 0, 50),
            every = (int)random_between(&random, 1, 35);
        int until = start + (int)random_between(&random, 0, 250);
        int64_t stop = (int64_t)random_between(&random, 0, 20);
        const Loaded *whole =
            load_with(phrase("{'dt': 0.1, 'bodies': [{'radius': 1}], 'timeline': [{'time': %de-2, "
                             "'until': %de-2, 'every': %de-2, 'body': 0, 'impulse': [1, 0]}]}",
                             start, until, every)
                          .text,
                      NULL);
        const Scenario *rest = saved_after(whole, stop);
        for (int64_t frame = 1; frame < 40; frame++)
            ck_assert_msg(times_acting(rest, frame) == times_acting(&whole->scenario, stop + frame),
                          "from %d to %d every %d, saved at %d", start, until, every, (int)stop);
    }
}
END_TEST

START_TEST(a_failed_write_is_reported) {
    const Loaded *loaded = load_with("{'bodies': [{'radius': 1}]}", NULL);
    FILE *read_only = fopen(scratch_write("saved.json", ""), "r");
    Error error;
    ck_assert_ptr_nonnull(read_only);
    ck_assert(!save_scenario(read_only, loaded,
                             &(Snapshot){0, state_by_name, &loaded->scenario, {0}, NULL, NULL},
                             &error));
    ck_assert_int_eq(error.status, STATUS_UNFINISHED);
    ck_assert_int_eq(fclose(read_only), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_key_comes_back, 0, COUNT_OF(SAVED));
    tcase_add_test(tests, the_past_is_left_behind);
    tcase_add_test(tests, an_empty_world_still_loads);
    tcase_add_test(tests, so_does_one_whose_bodies_to_come_depend_on_one_that_is_gone);
    tcase_add_loop_test(tests, the_timeline_carries_on_in_step, 0, 12);
    tcase_add_test(tests, a_failed_write_is_reported);
}
