// The impulse solver, judged by the conditions that define its answer, and the matrix under it.
#include "scene.h"
#include "sim/impulse.h"

enum { MOST_PARTICLES = 24, ORDER = 40 };

static void draw_system(Scene *scene, Solver *solver, double friction, bool anchored) {
    int count = 2 + draw_below(scene, MOST_PARTICLES - 1);
    double heaviest = DRAW_FROM(scene, 1, 100, 1e4);
    *solver = (Solver){.dimensions = scene->dimensions};
    for (int i = 0; i < count; i++) {
        Particle particle = {draw_vec(scene, -1, 1), draw_scale(scene, 1, heaviest)};
        ck_assert(ARRAY_PUSH(&solver->particles, particle));
    }
    for (int i = 0; i < count * scene->dimensions * 2 / 3; i++) {
        Constraint constraint = {.b = (uint32_t)(1 + draw_below(scene, count - 1)),
                                 .friction = friction};
        constraint.a = (uint32_t)draw_below(scene, (int)constraint.b);
        constraint.a = anchored && draw_chance(scene, 0.3) ? NONE : constraint.a;
        constraint.normal = vec_unit(draw_vec(scene, -1, 1));
        ck_assert(ARRAY_PUSH(&solver->constraints, constraint));
    }
}

static double kinetic_energy(const Particle *particles, size_t count) {
    double energy = 0;
    for (size_t i = 0; i < count; i++)
        energy += particles[i].mass * vec_dot(particles[i].velocity, particles[i].velocity) / 2;
    return energy;
}

// Gives the particles the impulses that the solver reports.
static void apply_impulses(const Solver *solver, Particle *particles) {
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        Vec impulse = vec_add_scaled(constraint->grip, constraint->normal, constraint->impulse);
        Particle *b = &particles[constraint->b];
        b->velocity = vec_add_scaled(b->velocity, impulse, 1 / b->mass);
        if (constraint->a != NONE) {
            Particle *a = &particles[constraint->a];
            a->velocity = vec_add_scaled(a->velocity, impulse, -1 / a->mass);
        }
    }
}

START_TEST(impulses_only_push_and_only_where_they_must) {
    Solver solver;
    Particle particles[MOST_PARTICLES];
    draw_system(scene_begin(_i), &solver, 0, _i & 2);
    memcpy(particles, solver.particles.items, solver.particles.count * sizeof(Particle));
    ck_assert_int_eq(impulse_solve(&solver), SOLVED);
    apply_impulses(&solver, particles);
    for (size_t i = 0; i < solver.particles.count; i++)
        assert_near(particles[i].velocity, solver.particles.items[i].velocity, 1e-4, __FILE__,
                    __LINE__);
    for (size_t i = 0; i < solver.constraints.count; i++) {
        const Constraint *constraint = &solver.constraints.items[i];
        double surplus = constraint_surplus(solver.particles.items, constraint);
        ck_assert(constraint->impulse >= 0);
        ASSERT_NEAR(constraint->impulse > 0 ? surplus : lesser(surplus, 0), 0, 1e-9);
    }
    solver_free(&solver);
}

START_TEST(friction_makes_no_energy) {
    Scene *scene = scene_begin(_i);
    for (int round = 0; round < 10; round++) {
        Solver solver;
        draw_system(scene, &solver, DRAW_FROM(scene, 0.2, 0.7, 2), round % 2);
        double before = kinetic_energy(solver.particles.items, solver.particles.count);
        impulse_solve(&solver);
        ck_assert_double_le(kinetic_energy(solver.particles.items, solver.particles.count),
                            before * (1 + 1e-9));
        solver_free(&solver);
    }
}

START_TEST(targets_that_cannot_all_be_met_are_a_conflict) {
    Solver solver = {.dimensions = 2};
    ck_assert(ARRAY_PUSH(&solver.particles, (Particle){vec(5, 7, 0), 2}));
    for (int side = -1; side <= 1; side += 2)
        ck_assert(ARRAY_PUSH(&solver.constraints,
                             (Constraint){.a = NONE, .normal = vec_axis(0, side), .target = 1}));
    ck_assert_int_eq(impulse_solve(&solver), SOLVE_CONFLICT);
    ASSERT_AT(solver.particles.items[0].velocity, 1e-6, 0, 7);
    solver_free(&solver);
}

START_TEST(one_contact_slips_or_sticks) {
    Particle particles[2] = {{vec(0, 0, 0), 3}, {vec(3, -4, 4), 1}};
    Constraint constraint = {.b = 1, .normal = vec(0, 1, 0), .target = 2, .friction = _i ? 1 : 0.5};
    impulse_solve_one(particles, &constraint);
    double reduced_mass = 0.75, braking = _i ? 5 : 0.5 * 6;
    ASSERT_NEAR(constraint.impulse, 6 * reduced_mass, 1e-15);
    ASSERT_AT(constraint.grip, 1e-15, -0.6 * braking * reduced_mass, 0,
              -0.8 * braking * reduced_mass);
    ASSERT_AT(vec_add_scaled(particles[1].velocity, particles[0].velocity, 3), 1e-14, 3, -4, 4);
}

START_TEST(an_envelope_solves_what_its_matrix_multiplied) {
    Scene *scene = scene_begin(_i);
    Envelope matrix = {0};
    double solution[ORDER], product[ORDER] = {0}, least_pivot[ORDER] = {0};
    for (int row = 0; row < ORDER; row++) {
        ck_assert(ARRAY_PUSH(&matrix.first_column, (uint32_t)draw_below(scene, row + 1)));
        solution[row] = draw(scene, -1, 1);
    }
    ck_assert(envelope_allocate(&matrix));
    for (size_t row = 0; row < ORDER; row++)
        for (size_t column = matrix.first_column.items[row]; column <= row; column++) {
            double value = column == row ? ORDER : draw(scene, -1, 1);
            *envelope_at(&matrix, row, column) = value;
            product[row] += value * solution[column];
            product[column] += column == row ? 0 : value * solution[row];
        }
    envelope_factor(&matrix, least_pivot);
    envelope_solve(&matrix, product);
    for (int row = 0; row < ORDER; row++)
        ASSERT_NEAR(product[row], solution[row], 1e-13);
    envelope_free(&matrix);
}

START_TEST(a_shuffled_chain_is_put_back_in_order) {
    Couples edges = {0};
    Indices place = {0}, scratch = {0};
    for (uint32_t i = 0; i + 1 < ORDER; i++)
        ck_assert(ARRAY_PUSH(&edges, (Couple){(7 * i + 11) % ORDER, (7 * i + 18) % ORDER}));
    ck_assert(ARRAY_PUSH(&edges, (Couple){NONE, 3}));
    ck_assert(envelope_order(ORDER, &edges, &place, &scratch));
    for (size_t i = 0; i + 1 < ORDER; i++)
        ck_assert_int_eq(
            abs((int)place.items[edges.items[i].a] - (int)place.items[edges.items[i].b]), 1);
    ARRAY_FREE(&edges);
    ARRAY_FREE(&place);
    ARRAY_FREE(&scratch);
}

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, impulses_only_push_and_only_where_they_must, 40);
    ADD_SEEDED_TEST(tests, friction_makes_no_energy, 20);
    tcase_add_test(tests, targets_that_cannot_all_be_met_are_a_conflict);
    tcase_add_loop_test(tests, one_contact_slips_or_sticks, 0, 2);
    tcase_add_loop_test(tests, an_envelope_solves_what_its_matrix_multiplied, 0, 4);
    tcase_add_test(tests, a_shuffled_chain_is_put_back_in_order);
}
