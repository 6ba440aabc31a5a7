// What the keys of a scenario come to.
#include "base/hash.h"
#include "base/text.h"
#include "load/loading.h"
#include "model/matches.h"
#include "model/schedule.h"

START_TEST(settings_have_defaults) {
    const Scenario *scenario = load("{'bodies': [{'radius': 1}]}");
    ck_assert_int_eq(scenario->dimensions, 2);
    ck_assert(scenario->fps == 60 && scenario->dt == 1.0 / 60 && scenario->frames == 600);
    ck_assert(scenario->bounce_threshold == UNSET && scenario->max_hits == 10000000);
    const Body *body = body_named(scenario, "0");
    ck_assert(body->mass == 1 && body->traits->type == BODY_DYNAMIC && !body->traits->accepted);
    ck_assert(body->traits->restitution == UNSET && body->traits->friction == UNSET);
}
END_TEST

START_TEST(a_duration_is_rounded_up) {
    ck_assert_int_eq(load("{'dt': 0.01, 'duration': 0.07, 'bodies': [{'radius': 1}]}")->frames, 7);
    ck_assert_int_eq(load("{'dt': 0.1, 'duration': 0.31, 'bodies': [{'radius': 1}]}")->frames, 4);
    ck_assert_int_eq(load("{'duration': 1e-20, 'bodies': [{'radius': 1}]}")->frames, 1);
}
END_TEST

START_TEST(any_vector_gives_the_dimensions) {
    ck_assert_int_eq(load("{'bodies': [{'radius': 1}, {'size': [1, 1, 1]}]}")->dimensions, 3);
    ck_assert_int_eq(
        load("{'bodies': [{'shape': 'cylinder', 'radius': 1, 'height': 1}]}")->dimensions, 3);
    ck_assert_int_eq(
        load("{'bodies': [{'shape': 'sphere', 'radius': 1, 'meta': {'size': [1, 1, 1]}}]}")
            ->dimensions,
        2);
}
END_TEST

START_TEST(keys_imply_the_shape) {
    const Scenario *scenario = load(
        "{'bodies': [{'radius': 1}, {'size': [1, 2]}, {'from': [0, 0], 'to': [1, 0]}, "
        "{'from': [0, 0], 'to': [1, 0], 'radius': 1}, {'vertices': [[0, 0], [1, 0], [0, 1]]}]}");
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(scenario->bodies.items[i].form->kind, OUTLINE_BALL + i);
}
END_TEST

START_TEST(a_cylinder_turns_from_x_toward_y) {
    const Scenario *scenario =
        load("{'bodies': [{'shape': 'cylinder', 'radius': 1, 'height': 6, 'angle': 90}]}");
    ASSERT_VEC(scenario->bodies.items[0].form->shape.half, 3, 1, 1);
}
END_TEST

START_TEST(defaults_go_where_they_suit) {
    const Scenario *scenario =
        load("{'defaults': {'size': [2, 3], 'velocity': [1, 0], 'density': 2, 'anchor': 'corner'}, "
             "'bodies': [{'id': 'box'}, {'id': 'wall', 'type': 'static', 'mass': 5}, "
             "{'id': 'rod', 'from': [0, 0], 'to': [1, 0]}]}");
    const Body *box = body_named(scenario, "box"), *wall = body_named(scenario, "wall");
    const Body *rod = body_named(scenario, "rod");
    ck_assert(box->mass == 12 && box->form->corner_anchor && box->velocity.x == 1);
    ck_assert(wall->mass == 5 && wall->form == box->form && wall->velocity.x == 0);
    ck_assert(rod->mass == 1 && rod->form->kind == OUTLINE_SEGMENT && !rod->form->corner_anchor);
}
END_TEST

START_TEST(layers_become_rising_indices) {
    const Scenario *scenario =
        load("{'bodies': [{'radius': 1, 'layer': 'a', 'collides_with': ['A', 'default', 'A']}, "
             "{'radius': 1, 'layer': 'A', 'collides_with': []}]}");
    const Traits *first = scenario->bodies.items[0].traits;
    const Traits *second = scenario->bodies.items[1].traits;
    ck_assert_uint_eq(first->accepted_count, 2);
    ck_assert_str_eq(scenario->layers.items[first->accepted[0]], "default");
    ck_assert(first->accepted[1] == second->layer && first->layer != second->layer);
    ck_assert(second->accepted && second->accepted_count == 0);
}
END_TEST

START_TEST(walls_are_bodies) {
    const Scenario *scenario = load("{'bounds': {'min': [-1, -2, -3], 'max': [1, 2, 3], "
                                    "'friction': 0.5}, 'bodies': [{'radius': 1}]}");
    const Body *wall = &scenario->bodies.items[scenario->bounds.walls[2][1]];
    ck_assert_uint_eq(scenario->bodies.count, 7);
    ck_assert_str_eq(wall->id, "bounds.zmax");
    ck_assert(wall->traits->wall && wall->traits->type == BODY_STATIC);
    ck_assert(wall->traits->friction == 0.5 && wall->traits->restitution == UNSET);
}
END_TEST

START_TEST(repeat_fills_a_lattice) {
    const Scenario *scenario =
        load("{'bodies': [{'id': 'd', 'radius': 1, 'position': [1, 1, 1], 'repeat': "
             "{'count': [7, 5, 3], 'step': [10, 20, 30], 'stagger': [5, 0, 0]}}]}");
    ck_assert_uint_eq(scenario->bodies.count, 105);
    Text id = {0};
    for (int number = 0; number < 105; number++) {
        int column = number % 7, row = number / 7 % 5, layer = number / 35;
        text_clear(&id);
        text_format(&id, "d.%d", number);
        const Body *copy = body_named(scenario, text_string(&id));
        ASSERT_VEC(copy->position, 1 + 10 * column + 5 * (row % 2), 1 + 20 * row, 1 + 30 * layer);
        ck_assert_ptr_eq(copy->form, scenario->bodies.items[0].form);
    }
    text_free(&id);
}
END_TEST

// The values are from the generator as docs/scenario.md spells it out, run in Python.
START_TEST(random_values_follow_the_manual) {
    const Body *copy = body_named(
        load("{'seed': 7, 'bodies': [{'id': 'd', 'radius': 1, 'density': 1, 'repeat': {'count': "
             "[4, 1], 'step': [1, 0], 'position_jitter': 0.25, 'velocity_jitter': [1, 2], "
             "'radius_jitter': 0.5, 'speed': 3}}]}"),
        "d.3");
    double radius = 0.7548659499049621;
    ASSERT_VEC(copy->position, 2.921397508052587, 0.13514905084424889);
    ASSERT_VEC(copy->velocity, 3.051818761762371, -0.24709376592987095);
    ck_assert_double_eq(copy->form->shape.radius, radius);
    ck_assert_double_eq_tol(copy->mass, M_PI * radius * radius, 1e-14);
}
END_TEST

// Each component of a uniform direction in space is uniform itself.
START_TEST(speed_favours_no_direction) {
    const Scenario *scenario =
        load("{'bodies': [{'shape': 'point', 'repeat': {'count': [4000, 1, 1], 'speed': 2}}]}");
    int quarters[3][4] = {{0}};
    for (size_t i = 0; i < scenario->bodies.count; i++) {
        Vec velocity = scenario->bodies.items[i].velocity;
        ck_assert_double_eq_tol(vec_length(velocity), 2, 1e-14);
        for (int axis = 0; axis < 3; axis++)
            quarters[axis][(int)(velocity.at[axis] + 2)]++;
    }
    for (int i = 0; i < 12; i++)
        ck_assert_int_lt(abs(quarters[i / 4][i % 4] - 1000), 110); // four standard deviations
}
END_TEST

START_TEST(tiles_fill_their_cells) {
    const Scenario *scenario = load(
        "{'defaults': {'type': 'kinematic', 'radius': 9, 'friction': 1}, 'tiles': [{'size': [4, "
        "2], "
        "'origin': [100, 50], 'rows_run': '-y', 'rows': ['█ o', '.O'], 'legend': {"
        "'█': {'id': 'rock', 'anchor': 'corner'}, 'o': {'id': 'coin', 'radius': 0.5, 'anchor': "
        "'corner'}, 'O': {'type': 'dynamic', 'position': [0, 0.5]}}}]}");
    ck_assert_uint_eq(scenario->bodies.count, 3);
    const Body *rock = body_named(scenario, "rock.0.0");
    ck_assert(rock->traits->type == BODY_STATIC && rock->traits->friction == 1);
    ASSERT_VEC(rock->position, 100, 48);
    ASSERT_VEC(rock->form->shape.half, 2, 1);
    ASSERT_VEC(body_named(scenario, "coin.2.0")->position, 109.5, 48.5);
    ASSERT_VEC(body_named(scenario, "O.1.1")->position, 106, 47.5);
}
END_TEST

START_TEST(the_timeline_keeps_its_order) {
    const Scenario *scenario =
        load("{'dt': 0.5, 'bodies': [{'id': 'z', 'radius': 1}], 'timeline': ["
             "{'frame': 9, 'body': 'z', 'velocity': [null, 8]}, "
             "{'time': 1, 'until': 2, 'every': 1, 'add': {'id': 's', 'shape': 'point'}}, "
             "{'frame': 7, 'remove': 's.*'}]}");
    const char *targets[] = {"z", "s.0", "s.1", "s.*"};
    int64_t frames[] = {9, 3, 5, 7};
    const Action *actions = scenario->timeline.items;
    ck_assert_uint_eq(scenario->timeline.count, 4);
    for (int i = 0; i < 4; i++) {
        ck_assert_str_eq(i < 3 ? scenario->bodies.items[actions[i].body].id
                               : actions[i].matches->glob,
                         targets[i]);
        ck_assert_int_eq(action_next_frame(scenario, &actions[i], 0), frames[i]);
    }
    ck_assert_uint_eq(actions[3].matches->count, 2);
    ck_assert(!actions[0].velocity.given[0] && actions[0].velocity.given[1]);
    ck_assert(actions[1].kind == ACTION_ADD && body_named(scenario, "s.1")->added_later);
}
END_TEST

static const Loaded *load_shuffled(uint64_t seed) {
    enum { COUNT = 37 };
    int order[COUNT] = {0};
    Random random = {seed};
    for (int i = 0; i < COUNT; i++) {
        int other = (int)(random_next(&random) % (uint64_t)(i + 1));
        order[i] = order[other];
        order[other] = i;
    }
    Text text = {0};
    text_add(&text, "{'bodies': [");
    for (int i = 0; i < COUNT; i++)
        text_format(&text, "{'id': '%s%d', 'radius': %d, 'meta': %d%s},", order[i] % 3 ? "b" : "é",
                    order[i], 1 + order[i] % 5, order[i],
                    order[i] % 9 ? "" : ", 'repeat': {'count': [11, 1], 'speed': 1}");
    text_add(&text, "]}");
    const Loaded *loaded = load_with(text_string(&text), &(LoadOptions){.keep_meta = true});
    text_free(&text);
    return loaded;
}

START_TEST(the_order_of_bodies_means_nothing) {
    const Loaded *loaded = load_shuffled((uint64_t)_i);
    const Body *bodies = loaded->scenario.bodies.items;
    for (size_t i = 1; i < loaded->scenario.bodies.count; i++)
        ck_assert_str_lt(bodies[i - 1].id, bodies[i].id);
    ck_assert(strcmp(described(loaded), described(load_shuffled(0))) == 0);
}
END_TEST

START_TEST(only_convex_shapes_stop_at_1024_vertices) {
    Text text = {0};
    text_add(&text, "{'bodies': [{'type': 'static', 'vertices': [");
    for (int i = 0; i < 1024; i++)
        text_format(&text, "[%d, %d],", i, i * i);
    text_add(&text, "]}]}");
    load(text_string(&text));
    const char *one_more = "bodies[0].vertices[1024]=[1024, 1048576]";
    ASSERT_CONTAINS(refusal_with(text_string(&text), SETS(one_more)), "limit of 1,024");
    load_with(text_string(&text), SETS(one_more, "bodies[0].shape=polyline"));
    text_free(&text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, settings_have_defaults);
    tcase_add_test(tests, a_duration_is_rounded_up);
    tcase_add_test(tests, any_vector_gives_the_dimensions);
    tcase_add_test(tests, keys_imply_the_shape);
    tcase_add_test(tests, a_cylinder_turns_from_x_toward_y);
    tcase_add_test(tests, defaults_go_where_they_suit);
    tcase_add_test(tests, layers_become_rising_indices);
    tcase_add_test(tests, walls_are_bodies);
    tcase_add_test(tests, repeat_fills_a_lattice);
    tcase_add_test(tests, random_values_follow_the_manual);
    tcase_add_test(tests, speed_favours_no_direction);
    tcase_add_test(tests, tiles_fill_their_cells);
    tcase_add_test(tests, the_timeline_keeps_its_order);
    tcase_add_loop_test(tests, the_order_of_bodies_means_nothing, 1, 12);
    tcase_add_test(tests, only_convex_shapes_stop_at_1024_vertices);
}
