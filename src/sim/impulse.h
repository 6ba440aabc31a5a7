// The least impulses that only push and that bring every contact of a small system to its target
// speed, with Coulomb friction. Contacts that are redundant share equally.
#ifndef SIM_IMPULSE_H
#define SIM_IMPULSE_H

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

// Solves one constraint on its own, in closed form, from no first guess.
void impulse_solve_one(Particle *particles, Constraint *constraint);

// How much faster than its target a constraint parts.
double constraint_surplus(const Particle *particles, const Constraint *constraint);

void solver_free(Solver *solver);

#endif
