// Sets bodies and their contacts before the impulse solver.
#ifndef SIM_SYSTEM_H
#define SIM_SYSTEM_H

#include "sim/impulse.h"
#include "sim/state.h"

typedef struct System {
    Solver solver;
    Indices ranks;       // by particle
    ARRAY(Pair) pairs;   // by constraint
    Indices particle_of; // by rank; it counts only where `ranks` agrees
} System;

void system_clear(Sim *sim);

// A constraint with no target or friction, and the particles that it needs; null with no memory.
// The address lasts until the next is added.
Constraint *system_add(Sim *sim, const Pair *pair, Vec normal);

// Solves from the bodies' velocities, which it leaves alone. It may be called again.
Outcome system_solve(Sim *sim);

// After a conflict: lets kinematic bodies through wherever they cannot be obeyed, and solves again.
// Such a constraint's target becomes CRUSHED.
void system_crush(Sim *sim);
#define CRUSHED (-1e200)

void system_free(System *system);

#endif
