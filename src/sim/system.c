#include "sim/system.h"

#include "sim/links.h"

enum { MOST_CRUSHES = 8, MOST_MIRRORED = 12 };

// Of a body's own speed.
#define SOLVER_ROUNDING 0x1p-47

void system_clear(Sim *sim) {
    System *system = sim->system;
    system->solver.dimensions = sim->dimensions;
    system->solver.particles.count = system->solver.constraints.count = 0;
    system->ranks.count = system->pairs.count = 0;
}

static bool find_particle(Sim *sim, Rank rank, uint32_t *particle) {
    System *system = sim->system;
    *particle = NONE;
    if (!is_dynamic(sim, rank))
        return true;
    if (system->particle_of.count == 0) {
        if (!ARRAY_RESIZE(&system->particle_of, sim->body_count))
            return false;
        memset(system->particle_of.items, 0, sim->body_count * sizeof(uint32_t));
    }
    *particle = system->particle_of.items[rank];
    if (*particle < system->ranks.count && system->ranks.items[*particle] == rank)
        return true;
    *particle = system->particle_of.items[rank] = (uint32_t)system->ranks.count;
    return ARRAY_PUSH(&system->solver.particles,
                      (Particle){sim->movers[rank].velocity, body_of(sim, rank)->mass}) &&
           ARRAY_PUSH(&system->ranks, rank);
}

Constraint *system_add(Sim *sim, const Pair *pair, Vec normal) {
    System *system = sim->system;
    Constraint constraint = {.normal = normal};
    if (!allocated(sim, find_particle(sim, pair->a, &constraint.a) &&
                            find_particle(sim, pair->b, &constraint.b)))
        return NULL;
    if (constraint.a == NONE)
        constraint.drift = vec_negate(sim->movers[pair->a].velocity);
    if (constraint.b == NONE)
        constraint.drift = sim->movers[pair->b].velocity;
    if (!allocated(sim, ARRAY_PUSH(&system->pairs, *pair) &&
                            ARRAY_PUSH(&system->solver.constraints, constraint)))
        return NULL;
    return &system->solver.constraints.items[system->solver.constraints.count - 1];
}

// Components that are zero or equal but for rounding are made exactly so. Then a body that has been
// stopped is still, and a mirrored scene has no seed of asymmetry to grow.
static void remove_rounding(const Sim *sim) {
    const System *system = sim->system;
    Particle *particles = system->solver.particles.items;
    for (size_t i = 0; i < system->ranks.count; i++) {
        Vec *velocity = &particles[i].velocity;
        double noise =
            SOLVER_ROUNDING * greater(vec_largest(*velocity),
                                      vec_largest(sim->movers[system->ranks.items[i]].velocity));
        for (int axis = 0; axis < sim->dimensions; axis++) {
            double *component = &velocity->at[axis];
            if (fabs(*component) <= noise)
                *component = 0;
            for (size_t j = 0; j < i && system->ranks.count <= MOST_MIRRORED; j++) {
                double twin = fabs(particles[j].velocity.at[axis]);
                if (fabs(fabs(*component) - twin) <= SOLVER_ROUNDING * twin)
                    *component = copysign(twin, *component);
            }
        }
    }
}

// One contact after another, for a system too tangled to factor. Each impulse is at most that of a
// lone hit with the same target, and what is left closing comes back as a later wave.
static void solve_in_turn(Solver *solver) {
    for (size_t i = 0; i < solver->constraints.count; i++) {
        Constraint *constraint = &solver->constraints.items[i];
        double target = constraint->target;
        double closing = -(constraint_surplus(solver->particles.items, constraint) + target);
        constraint->target = lesser(target, closing);
        impulse_solve_one(solver->particles.items, constraint);
        constraint->target = target;
    }
}

Outcome system_solve(Sim *sim) {
    System *system = sim->system;
    if (sim->failed)
        return SOLVED;
    for (size_t i = 0; i < system->ranks.count; i++)
        system->solver.particles.items[i].velocity = sim->movers[system->ranks.items[i]].velocity;
    Outcome outcome = impulse_solve(&system->solver);
    if (outcome == SOLVE_TOO_LARGE)
        solve_in_turn(&system->solver);
    allocated(sim, outcome != SOLVE_OUT_OF_MEMORY);
    remove_rounding(sim);
    return outcome == SOLVE_CONFLICT ? SOLVE_CONFLICT : SOLVED;
}

// Kinematic bodies that bear the largest shares of the conflict give way.
static bool give_way(Sim *sim) {
    System *system = sim->system;
    Constraint *constraints = system->solver.constraints.items;
    double worst = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < system->pairs.count; i++) {
            const Pair *pair = &system->pairs.items[i];
            bool drives = (sim->movers[pair->a].type == BODY_KINEMATIC ||
                           sim->movers[pair->b].type == BODY_KINEMATIC) &&
                          vec_dot(constraints[i].drift, constraints[i].normal) < 0;
            double shortfall =
                drives ? -constraint_surplus(system->solver.particles.items, &constraints[i]) : 0;
            worst = greater(worst, shortfall);
            if (pass == 1 && shortfall > worst / 16) {
                Link *link = link_obtain(sim, pair);
                if (!link)
                    return false;
                link->crushed = true;
                link->normal = constraints[i].normal;
                constraints[i].target = CRUSHED;
            }
        }
    return worst > 0;
}

void system_crush(Sim *sim) {
    Solver *solver = &sim->system->solver;
    for (int crushes = 0; crushes < MOST_CRUSHES && give_way(sim); crushes++) {
        for (size_t i = 0; i < solver->constraints.count; i++) {
            solver->constraints.items[i].impulse = 0;
            solver->constraints.items[i].grip = vec_zero();
        }
        if (system_solve(sim) == SOLVED)
            return;
    }
}

void system_free(System *system) {
    solver_free(&system->solver);
    ARRAY_FREE(&system->ranks);
    ARRAY_FREE(&system->pairs);
    ARRAY_FREE(&system->particle_of);
}
