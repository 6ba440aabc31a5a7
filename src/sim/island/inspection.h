// Telling which of the broad phase's pairs touch at a kick, and what each asks of a solver.
#ifndef SIM_ISLAND_INSPECTION_H
#define SIM_ISLAND_INSPECTION_H
#include "sim/island/manifolds.h"

// On all threads. Fills `all` and `apart`, which must be empty, and wakes the sleepers that matter.
void inspect_all(Manifolds *manifolds, const BodyPairs *candidates);

// For a touching pair that has been given another normal.
void inspect_again(const Manifolds *manifolds, Manifold *manifold, const Pose *pose,
                   const ShapePair *pair, Gap gap, double highest_floor);

// For a pair whose pile has broken up.
void complete_sketch(const Manifolds *manifolds, Manifold *manifold);

// For a touching pair that needs points, once they have told how fast its spins close it.
void judge_manifold(const Manifolds *manifolds, Manifold *manifold, double spun);

// The speed at which a pair closed before the kick.
double closing_before(const Bodies *bodies, const Manifold *manifold, Kick kick);

#endif
