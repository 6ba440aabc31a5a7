// The number of bodies changes the cost, and not the behaviour.
#include "sim/island/loads.h"
#include "sim/scene.h"

static uint64_t work_in(const Run *finished, const char *unit) {
    PhaseStats phases[SIM_PHASES], *phase = phases;
    sim_stats(finished->sim, phases);
    while (strcmp(phase->unit, unit) != 0)
        phase++;
    return phase->count;
}

static const Run *drop_discs(int rows, double top_mass) {
    return run("{'frames': 200, 'gravity': [0, -10], 'bounds': {'min': [0, 0], 'max': [8, 200]},"
               " 'defaults': {'radius': 0.5, 'restitution': 0.4, 'friction': 0.3}, 'bodies': ["
               "{'id': 'g', 'position': [0.8, 1], 'repeat': {'count': [6, %d], 'step': [1.1, 1.1],"
               " 'stagger': [0.5, 0], 'position_jitter': 0.04}},"
               "{'id': 'top', 'mass': %g, 'position': [1.5, 14],"
               " 'repeat': {'count': [4, 1], 'step': [1.6, 0]}}]}",
               rows, top_mass);
}

// Solved exactly, such a heap has a hundred events for each body.
START_TEST(a_heap_lands_with_few_events) {
    const Run *heap = drop_discs(_i, 1);
    ck_assert_uint_lt(work_in(heap, "events"), 20 * heap->scenario->bodies.count);
}

START_TEST(heavy_bodies_do_not_sink_into_a_small_heap) {
    const Run *heap = drop_discs(10, (const double[]){100, 1e3, 1e6}[_i]);
    ck_assert_double_le(heap->deepest, 0.001);
}

// The heap lies on the higher slab. The narrower body says how much overlap is allowed.
START_TEST(a_ball_does_not_sink_into_a_step_beside_a_small_heap) {
    double radius = _i ? 3 : 0.5, top = _i ? 1.003 : 1.005;
    const Run *heap =
        run("{'frames': 90, 'gravity': [0, -10], 'bounds': {'min': [-3, 0], 'max': [15, 30]},"
            " 'defaults': {'restitution': 0, 'friction': 0.6}, 'bodies': ["
            "{'id': 'low', 'size': [6, 1], 'position': [0, 0.5]},"
            "{'id': 'high', 'size': [12, %g], 'position': [9, %g]},"
            "{'id': 'fence', 'type': 'static', 'size': [1, 9], 'position': [8, 6]},"
            "{'id': 'g', 'radius': 0.5, 'position': [9, %g],"
            " 'repeat': {'count': [6, 5], 'step': [1, 0.87], 'stagger': [0.5, 0]}},"
            "{'id': 'ball', 'radius': %g, 'friction': 0, 'position': [2, %g],"
            " 'velocity': [1, 0]}]}",
            top, top / 2, top + 0.5, radius, 1 + radius);
    ck_assert_double_gt(final(heap, "ball").position.x, 3);
    ck_assert_double_le(heap->deepest, 0.001);
}

START_TEST(sixteen_bodies_stay_exact_among_others) {
    const Run *heap =
        run("{'frames': 150, 'gravity': [0, -10], 'bounds': {'min': [0, 0], 'max': [5.5, 900]},"
            " 'defaults': {'radius': 0.5, 'restitution': 0.4, 'friction': 0.3}, 'bodies': ["
            "{'id': 'g', 'position': [0.8, 1], 'repeat': {'count': [4, 4], 'step': [1.1, 1.1],"
            " 'stagger': [0.5, 0], 'position_jitter': 0.04}},"
            "{'id': 'far', 'position': [1, 500], 'repeat': {'count': [1, 20], 'step': [0, 2]}}]}");
    ck_assert_double_le(heap->deepest, 1e-9);
}

// Each row falls 0.1 further than the one below it. A slope changes nothing.
START_TEST(a_wall_of_sixty_four_stays_exact) {
    const Run *wall =
        run("{'frames': 120, 'gravity': [%g, -10], 'bounds': {'min': [-9, 0], 'max': [20, 20],"
            " 'friction': 0.5}, 'bodies': [{'id': 'b', 'size': [1, 1], 'position': [0, 0.6],"
            " 'restitution': 0, 'friction': 0.5,"
            " 'repeat': {'count': [8, 8], 'step': [1, 1.1], 'stagger': [0.5, 0]}}]}",
            0.5 * _i);
    ASSERT_NEAR(final(wall, "b.63").position.y, 7.5, 1e-11);
}

static const char *const WALL =
    "{'id': 'crate', 'size': [1, 1], 'position': [0, 0.5], 'restitution': 0,"
    " 'repeat': {'count': [9, 8], 'step': [1, 1], 'stagger': [0.5, 0]}";

// With friction between the crates or without, on a floor that has none.
START_TEST(a_pile_that_gains_speed_stays_awake) {
    double pull = (const double[]){1e-2, 1e-4}[_i / 2 % 2];
    const Run *wall = run("{'frames': 240, 'gravity': [%g, -10], 'integrator': '%s',"
                          " 'bounds': {'min': [-9, 0], 'max': [20, 20], 'friction': 0},"
                          " 'bodies': [%s, 'friction': %g}]}",
                          pull, INTEGRATORS[_i % 2], WALL, _i < 4 ? 0 : 0.5);
    ASSERT_NEAR(final(wall, "crate.0").velocity.x, 4 * pull, 0.04 * pull);
}

// It is slowest at 2 s, where it turns.
START_TEST(a_pile_that_is_turning_back_stays_awake) {
    const Run *wall = run("{'frames': 240, 'gravity': [0.01, -10],"
                          " 'bounds': {'min': [-9, 0], 'max': [20, 20]},"
                          " 'bodies': [%s, 'velocity': [-0.02, 0]}]}",
                          WALL);
    ASSERT_NEAR(final(wall, "crate.0").velocity.x, 0.02, 1e-6);
}

static double share_in_silo(int seed, int fps) {
    const Run *silo =
        run("{'seed': %d, 'fps': %d, 'duration': 4, 'gravity': [0, -10], 'integrator': 'verlet',"
            " 'bounds': {'min': [0, 0], 'max': [6.3, 99], 'friction': 0.5}, 'bodies': [{'id': 'p',"
            " 'radius': 0.5, 'restitution': 0.1, 'friction': 0.5, 'position': [0.7, 0.7],"
            " 'repeat': {'count': [5, 36], 'step': [1.22, 1.22], 'radius_jitter': 0.08,"
            " 'position_jitter': 0.02, 'velocity_jitter': 1}}]}",
            seed, fps);
    return load_on(silo, "bounds.ymin") / (10 * 180);
}

START_TEST(the_walls_of_a_silo_take_weight_off_its_floor) {
    enum { SEEDS = 3 };
    double means[2] = {0, 0};
    for (int i = 0; i < 2 * SEEDS; i++) {
        double share = share_in_silo(i / 2, i % 2 ? 240 : 60);
        ck_assert_msg(share > 0.2 && share < 1, "the floor carries %g of the weight", share);
        means[i % 2] += share / SEEDS;
    }
    ASSERT_NEAR(means[0], means[1], 0.15);
}

// The slab has a row for each crate, which is more than the solver has colours at hand.
START_TEST(a_slab_lies_evenly_on_a_hundred_crates) {
    const Run *bed = run("{'frames': 60, 'gravity': [0, -10], 'defaults': {'restitution': 0},"
                         " 'bounds': {'min': [-9, 0], 'max': [120, 9]}, 'bodies': ["
                         "{'id': 'c', 'size': [1, 1], 'position': [0, 0.5],"
                         " 'repeat': {'count': [100, 1], 'step': [1.1, 0]}},"
                         "{'size': [112, 1], 'mass': 100, 'position': [54.5, 1.5]}]}");
    ASSERT_NEAR(load_on(bed, "bounds.ymin"), 2000, 20);
    ASSERT_NEAR(load_on(bed, "c.0"), 30, 0.5);
    ASSERT_NEAR(load_on(bed, "c.99"), 30, 0.5);
}

static uint64_t pairs_in_fountain(int frames) {
    const Run *fountain = run(
        "{'frames': %d, 'gravity': [0, -10], 'bounds': {'min': [-9, 0],"
        " 'max': [9, 9]}, 'defaults': {'restitution': 0}, 'timeline': [{'frame': 1, 'until': %d,"
        " 'add': {'id': 'x', 'radius': 0.2, 'position': [0, 0.8]}}]}",
        frames, frames);
    return work_in(fountain, "touching pairs");
}

// Twice the bodies for twice as long is four times the work, or eight with a contact for each pair.
START_TEST(bodies_put_in_one_place_have_few_contacts_each) {
    uint64_t short_run = pairs_in_fountain(100);
    ck_assert_uint_lt(pairs_in_fountain(200), 6 * short_run);
}

// Two discs lie in each other on a wall, and one is sent deeper. Unless they are twins, it pushes.
START_TEST(only_a_twin_goes_deeper) {
    const Run *wall = run("{'frames': 12, 'gravity': [0, -10], 'bounds': {'min': [-9, 0],"
                          " 'max': [20, 20]}, 'bodies': [%s}, {'id': 'first', 'radius': 0.5,"
                          " 'position': [4, 8.5], 'restitution': 0},"
                          " {'id': 'second', 'radius': 0.5, 'position': [%g, 8.5]}],"
                          " 'timeline': [{'frame': 5, 'body': 'second', 'velocity': [-0.1, 0]}]}",
                          WALL, _i ? 4.11 : 4.09);
    ASSERT_NEAR(final(wall, "first").velocity.x, _i ? -0.05 : 0, 0.005);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_heap_lands_with_few_events, 7, 12);
    tcase_add_loop_test(tests, heavy_bodies_do_not_sink_into_a_small_heap, 0, 3);
    tcase_add_loop_test(tests, a_ball_does_not_sink_into_a_step_beside_a_small_heap, 0, 2);
    tcase_add_test(tests, sixteen_bodies_stay_exact_among_others);
    tcase_add_loop_test(tests, a_wall_of_sixty_four_stays_exact, 0, 2);
    tcase_add_loop_test(tests, a_pile_that_gains_speed_stays_awake, 0, 8);
    tcase_add_test(tests, a_pile_that_is_turning_back_stays_awake);
    tcase_add_test(tests, a_slab_lies_evenly_on_a_hundred_crates);
    tcase_add_test(tests, bodies_put_in_one_place_have_few_contacts_each);
    tcase_add_loop_test(tests, only_a_twin_goes_deeper, 0, 2);
    tcase_add_test(tests, the_walls_of_a_silo_take_weight_off_its_floor);
}
