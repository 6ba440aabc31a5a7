// The least impulses that only push and that bring every contact of a small system to its target
// speed, with Coulomb friction. Contacts that are redundant share equally.
#ifndef SIM_IMPULSE_H
#define SIM_IMPULSE_H

#include "base/inline.h"
#include "sim/envelope.h"

typedef struct {
    Vec velocity; // replaced by the solution
    double mass;
} Particle;

typedef struct {
    uint32_t a, b; // particles; NONE for a body that cannot be pushed
    Vec normal;    // from a toward b
    Vec drift;     // what such bodies add to the velocity of b relative to a
    double target; // the least speed at which they must part; negative lets them close
    double friction;
    double impulse; // on b: a first guess, replaced by the solution
    Vec grip;       // friction's impulse on b, likewise
} Constraint;

typedef struct Solver {
    int dimensions;
    ARRAY(Particle) particles;
    ARRAY(Constraint) constraints;

    // Working space.
    ARRAY(struct Residual) residuals;
    ARRAY(double) numbers;
    Envelope hessian;
    Couples edges;
    Indices place, scratch;
} Solver;

typedef enum {
    SOLVED,
    SOLVE_CONFLICT, // no velocities meet every target; those given come nearest
    SOLVE_TOO_LARGE,
    SOLVE_OUT_OF_MEMORY
} Outcome;

Outcome impulse_solve(Solver *solver);

INLINE Vec relative_velocity(const Particle *particles, const Constraint *constraint) {
    Vec a = constraint->a == NONE ? vec_zero() : particles[constraint->a].velocity;
    Vec b = constraint->b == NONE ? vec_zero() : particles[constraint->b].velocity;
    return vec_add(vec_sub(b, a), constraint->drift);
}

// Solves one constraint on its own, in closed form, from no first guess.
INLINE void impulse_solve_one(Particle *particles, Constraint *constraint) {
    bool has_a = constraint->a != NONE, has_b = constraint->b != NONE;
    double mass_a = has_a ? particles[constraint->a].mass : 0,
           mass_b = has_b ? particles[constraint->b].mass : 0;
    double total = mass_a + mass_b, mass = has_a && has_b ? mass_a * mass_b / total : total;

    Vec relative = relative_velocity(particles, constraint), braking = vec_zero();
    double push = greater(constraint->target - vec_dot(relative, constraint->normal), 0);
    if (constraint->friction > 0) {
        Vec slip = vec_across(relative, constraint->normal);
        double speed = vec_length(slip), limit = constraint->friction * push;
        braking = vec_scale(slip, speed > limit ? -limit / speed : -1);
    }
    Vec change = vec_add_scaled(braking, constraint->normal, push);
    if (has_a)
        particles[constraint->a].velocity =
            vec_add_scaled(particles[constraint->a].velocity, change, has_b ? -mass_b / total : -1);
    if (has_b)
        particles[constraint->b].velocity =
            vec_add_scaled(particles[constraint->b].velocity, change, has_a ? mass_a / total : 1);
    constraint->impulse = push * mass;
    constraint->grip = vec_scale(braking, mass);
}

// How much faster than its target a constraint parts.
double constraint_surplus(const Particle *particles, const Constraint *constraint);

void solver_free(Solver *solver);

#endif
