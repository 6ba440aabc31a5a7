// The grid changes no result, and is chosen for the scenes that it suits.
#include "sim/scene.h"

static PairStats stats_of(const char *text, SimOptions options, uint64_t *digest) {
    Sim *sim = run_unaudited(text, options);
    *digest = sim_summary(sim).digest;
    return sim_pair_stats(sim);
}

// Returns what `auto` did.
static PairStats require_one_result(const char *text) {
    uint64_t digests[4];
    PairStats chosen = stats_of(text, (SimOptions){0}, &digests[0]),
              tree = stats_of(text, (SimOptions){.broad_phase = BROAD_TREE, .no_shortcuts = true},
                              &digests[1]),
              grid = stats_of(text, (SimOptions){.broad_phase = BROAD_GRID, .threads = 2},
                              &digests[2]);
    stats_of(text, (SimOptions){.broad_phase = BROAD_GRID, .portable = true}, &digests[3]);
    for (int i = 1; i < 4; i++)
        ck_assert_msg(digests[i] == digests[0], "run %d differs: %.900s", i, text);
    ck_assert_uint_eq(tree.grid_sweeps, 0);
    ck_assert_uint_gt(grid.grid_sweeps, 0);
    return chosen;
}

static const char *const ODD_ONES[] = {
    "",
    "'radius': 1.7, 'mass': 500",                  // too large for a cell
    "'radius': 0.1, 'mass': 1000",                 // it sends others out of their cells
    "'shape': 'point'",                            // a point
    "'radius': 1.5, 'type': 'static'",             //
    "'radius': 1.5, 'sensor': true",               //
    "'radius': 0.5, 'other_on_contact': 'remove'", //
    "'radius': 0.5, 'other_on_contact': 'stop'"};

// A gas, whose every hit is a chance to miss a pair, at any scale and distance from the origin.
START_TEST(a_gas_with_an_odd_body_has_one_result) {
    Scene *scene = scene_begin(_i);
    int across = scene->dimensions == 2 ? 24 : 8, odd = _i / 2 % (int)COUNT_OF(ODD_ONES);
    double step = DRAW_FROM(scene, 1.05, 1.3, 3), side = across * step + 5;
    Vec corner = vec_scale(draw_vec(scene, -1, 1), DRAW_FROM(scene, 0, 1e3, 1e9)),
        ones = vec(1, 1, scene->dimensions == 3);
    put_number(scene, "frames", 25);
    put_bounds(scene, corner, vec_add_scaled(corner, ones, side));
    if (draw_chance(scene, 0.3))
        put_gravity(scene, 2);
    begin_body(scene, "gas", vec_add_scaled(corner, ones, 5));
    if (draw_chance(scene, 0.6))
        put_number(scene, "radius", 0.5);
    else
        put_vec(scene, "size", vec_scale(ones, 0.9));
    text_format(scene->writing, "'repeat': {'velocity_jitter': %g, ", DRAW_FROM(scene, 2, 6, 15));
    put_vec(scene, "count", vec_scale(ones, across));
    put_vec(scene, "step", vec_scale(ones, step));
    text_add(scene->writing, "}, ");
    if (odd > 0) {
        begin_body(scene, "odd", vec_add_scaled(corner, ones, 2));
        text_format(scene->writing, "%s, ", ODD_ONES[odd]);
        if (!strstr(ODD_ONES[odd], "static"))
            put_vec(scene, "velocity", vec_scale(ones, odd == 2 ? 90 : 15));
    }
    require_one_result(scene_text(scene));
}
END_TEST

#define GAS(count, rest)                                                                           \
    "{'id': 'd', 'position': [1, 1], 'repeat': {'count': " count                                   \
    ", 'step': [1.5, 1.5], 'velocity_jitter': 5}, " rest "}"
#define DISCS(count) GAS(count, "'radius': 0.5")
#define POSTS(count)                                                                               \
    ", {'id': 'p', 'type': 'static', 'radius': 0.1, 'position': [0, -9], 'repeat': "               \
    "{'count': " count ", 'step': [1, 0]}}"

static const struct {
    const char *bodies, *settings;
    bool is_gridded;
} CHOICES[] = {
    {DISCS("[32, 16]"), "", true},
    {DISCS("[32, 32]"), "'dt': 0.03,", true},
    {DISCS("[32, 32]"), "'dt': 0.15,", false},
    {GAS("[32, 32]", "'radius': 0.2"), "'dt': 0.001,", true},
    {GAS("[32, 32]", "'radius': 0.05"), "'dt': 0.001,", false},
    {DISCS("[73, 7]"), "", false}, // 511 bodies
    {GAS("[32, 32]", "'size': [1, 1]"), "", false},
    {GAS("[32, 32]", "'size': [1, 1], 'spin': true"), "", true},
    {DISCS("[32, 32]") POSTS("[128, 1]"), "", true},
    {DISCS("[32, 32]") POSTS("[129, 1]"), "", false},
    {DISCS("[32, 32]") ", {'radius': 0.5, 'position': [1e15, 0], 'velocity': [1, 0]}", "", true},
    {DISCS("[32, 32]") ", {'radius': 300, 'position': [-400, 0], 'velocity': [1, 0]}", "", true},
    {DISCS("[32, 32]") ", {'id': 'far', 'radius': 0.5, 'position': [1e6, 0], 'repeat': {'count': "
                       "[32, 32], 'step': [1.5, 1.5], 'velocity_jitter': 5}}",
     "", false},
    {DISCS("[32, 32]"), "'bounds': {'min': [0, 0], 'max': [48, 48], 'wrap': true},", true},
    {DISCS("[32, 32]"), "'gravity': [0, -1], 'bounce_threshold': 0,", true}};

START_TEST(the_grid_is_chosen_for_many_round_bodies_of_like_size) {
    Text text = {0};
    text_format(&text, "{'frames': 40, %s 'bodies': [%s]}", CHOICES[_i].settings,
                CHOICES[_i].bodies);
    uint64_t digest;
    PairStats stats = stats_of(text_string(&text), (SimOptions){0}, &digest);
    ck_assert_uint_eq(stats.grid_sweeps, CHOICES[_i].is_gridded ? stats.sweeps : 0);
    ck_assert_uint_eq(digest_of(text_string(&text), (SimOptions){.broad_phase = BROAD_TREE}),
                      digest);
    text_free(&text);
}
END_TEST

START_TEST(a_pile_leaves_the_grid_for_the_tree) {
    PairStats stats = require_one_result(
        "{'frames': 40, 'gravity': [0, -10], 'bounds': {'min': [0, 0], 'max': [80, 99]}, 'bodies': "
        "[{'radius': 0.5, 'restitution': 0, 'position': [1, 1], 'repeat': {'count': [70, 8], "
        "'step': [1.1, 1.1], 'position_jitter': 0.04}}]}");
    ck_assert_uint_gt(stats.grid_sweeps, 0);
    ck_assert_uint_lt(stats.grid_sweeps, stats.sweeps / 2);
}
END_TEST

// The boxes of all four neighbours' paths overlap a disc's own, but side by side they never meet.
START_TEST(the_grid_lets_through_no_pair_that_keeps_its_distance) {
    const char *text = "{'frames': 30, 'bodies': [{'radius': 0.5, 'velocity': [20, 20], 'repeat': "
                       "{'count': [30, 30], 'step': [1.1, 1.1]}}]}";
    uint64_t digest;
    PairStats grid = stats_of(text, (SimOptions){.broad_phase = BROAD_GRID}, &digest),
              tree = stats_of(text, (SimOptions){.broad_phase = BROAD_TREE}, &digest);
    ck_assert_uint_ge(tree.boxes, 2 * 29 * 30);
    ck_assert_uint_ge(grid.cells, 2 * 29 * 30);
    ck_assert_uint_lt(grid.boxes, tree.boxes);
    ck_assert_uint_eq(grid.shapes + tree.shapes, 0);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, a_gas_with_an_odd_body_has_one_result, 32);
    tcase_add_loop_test(tests, the_grid_is_chosen_for_many_round_bodies_of_like_size, 0,
                        COUNT_OF(CHOICES));
    tcase_add_test(tests, a_pile_leaves_the_grid_for_the_tree);
    tcase_add_test(tests, the_grid_lets_through_no_pair_that_keeps_its_distance);
}
