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
    ck_assert_uint_ge(tree.boxes, (uint64_t)2 * 29 * 30);
    ck_assert_uint_ge(grid.cells, (uint64_t)2 * 29 * 30);
    ck_assert_uint_lt(grid.boxes, tree.boxes);
    ck_assert_uint_eq(grid.shapes + tree.shapes, 0);
}
END_TEST

// Their cells, or their balls, are many rooms wide.
static const char *const IN_A_SHAFT[] = {
    "{'radius': 0.5, 'position': [2, 1, 2]}, {'radius': 0.5, 'position': [7, 9e8, 7]}",
    "{'size': [1, 1e5, 1], 'position': [2, 1e5, 2]}, {'size': [1, 1e5, 1], 'position': [7, 1e5, "
    "7]}"};

START_TEST(a_ball_with_many_images_stays_in_the_tree) {
    Text text = {0};
    text_format(&text,
                "{'frames': 2, 'bounds': {'min': [0, 0, 0], 'max': [10, 1e9, 10], 'wrap': [true, "
                "false, true]}, "
                "'bodies': [%s]}",
                IN_A_SHAFT[_i]);
    uint64_t digest;
    ck_assert_uint_eq(
        stats_of(text_string(&text), (SimOptions){.broad_phase = BROAD_GRID}, &digest).grid_sweeps,
        0);
    text_free(&text);
}
END_TEST

// A pile that is flung into a corner crosses the planes of its contacts long before its bodies
// meet.
START_TEST(a_fast_pile_has_one_result) {
    Scene *scene = scene_begin(_i);
    put_number(scene, "frames", 2);
    put_number(scene, "max_hits", 1e5);
    put_bounds(scene, vec_zero(), vec(36, 36, 36));
    double pull = DRAW_FROM(scene, 1e5, 1e6, 1e12, 1e20);
    for (int i = 0; i < 24; i++) {
        begin_body(scene, "b", vec_add_scaled(draw_vec(scene, 1, 4), lattice_cell(scene, i, 5), 6));
        put_number(scene, "radius", draw(scene, 0.1, 0.5));
        put_vec(scene, "acceleration", draw_vec(scene, -pull, pull / 4));
    }
    require_one_result(scene_text(scene));
}
END_TEST

// Here one such plane is crossed a whole leg before the pair's boxes overlap.
START_TEST(a_barrier_is_not_missed_between_legs) {
    require_one_result(
        "{'frames': 1, 'bounds': {'min': [0, 0, 0], 'max': [36, 36, 36]}, 'bodies': ["
        "{'id': 'b0', 'position': [2, 4, 2], 'radius': 0.2, 'mass': 30},"
        "{'id': 'b1', 'position': [6.9, 1.8, 3.5], 'radius': 0.4,"
        " 'acceleration': [1.03e19, 0, 0]},"
        "{'id': 'b3', 'position': [20.8, 4.2, 1.54], 'radius': 0.5},"
        "{'id': 'b7', 'position': [10.43, 8.6818, 3.4688], 'radius': 0.2, 'type': 'static'},"
        "{'id': 'b9', 'position': [21.019, 11.349, 4.4007], 'radius': 0.1,"
        " 'acceleration': [1e20, -1e20, -1e20]},"
        "{'id': 'b10', 'position': [27.352, 9.4674, 4.0551], 'radius': 0.3, 'mass': 3},"
        "{'id': 'b11', 'position': [32.3, 9.51, 4.82], 'radius': 0.3,"
        " 'acceleration': [1e20, 4e19, 1e20]},"
        "{'id': 'b13', 'position': [6.6698, 13.698, 1.9491], 'size': [0.11989, 0.11989, 0.11989],"
        " 'acceleration': [1e20, 1.6e18, 1e20]},"
        "{'id': 'b14', 'position': [17, 16, 3.8], 'radius': 0.2},"
        "{'id': 'b16', 'position': [28, 13, 4.4], 'radius': 0.3},"
        "{'id': 'b17', 'position': [33.13, 15.525, 4.4589], 'radius': 0.4},"
        "{'id': 'b18', 'position': [0.82425, 20.971, 1.3004], 'radius': 0.34},"
        "{'id': 'b30', 'position': [4.5038, 32.242, 5.4329], 'radius': 0.2,"
        " 'acceleration': [1e20, 1e20, -1e20]},"
        "{'id': 'b31', 'position': [10, 30, 5], 'radius': 0.3},"
        "{'id': 'b32', 'position': [20, 30, 3], 'radius': 0.5},"
        "{'id': 'b34', 'position': [27, 35, 3.7], 'radius': 0.153},"
        "{'id': 'b35', 'position': [30, 30, 2], 'radius': 0.3},"
        "{'id': 'b43', 'position': [7.8, 11, 10], 'size': [0.3, 0.3, 0.3], 'mass': 30,"
        " 'acceleration': [-1e20, -1e20, 0]},"
        "]}");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_barrier_is_not_missed_between_legs);
    tcase_add_loop_test(tests, a_ball_with_many_images_stays_in_the_tree, 0, COUNT_OF(IN_A_SHAFT));
    ADD_SEEDED_TEST(tests, a_fast_pile_has_one_result, 8);
    ADD_SEEDED_TEST(tests, a_gas_with_an_odd_body_has_one_result, 32);
    tcase_add_loop_test(tests, the_grid_is_chosen_for_many_round_bodies_of_like_size, 0,
                        COUNT_OF(CHOICES));
    tcase_add_test(tests, a_pile_leaves_the_grid_for_the_tree);
    tcase_add_test(tests, the_grid_lets_through_no_pair_that_keeps_its_distance);
}
