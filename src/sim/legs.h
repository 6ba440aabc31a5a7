// How far a body's path is filed, and its box. A path that is long for its body is taken in legs,
// which grow in open space and shrink in a crowd, so that it costs what lies along it.
#ifndef SIM_LEGS_H
#define SIM_LEGS_H

#include "sim/paths.h"

// A leg is halved if its box meets more others than this, and doubled at a quarter of it.
enum { CROWDED_LEG = 24 };

// Here `dimensions` may be 3 for any scene, and 2 saves time in a flat one.
INLINE double largest_in(Vec v, int dimensions) {
    return dimensions == 2 ? greater(fabs(v.x), fabs(v.y)) : vec_largest(v);
}

INLINE double size_of(const Sim *sim, const Mover *mover) {
    Vec half = mover->shape->half;
    double size = 2 * greater(greater(half.x, half.y), half.z);
    return size > 0 ? size : sim->paths->typical_size;
}

// Whether a body covers more than FAST sizes in a frame.
static inline bool is_fast(const Sim *sim, Rank rank, Vec velocity) {
    return vec_largest(velocity) * sim->dt > FAST * size_of(sim, &sim->movers[rank]);
}

// When a leg that starts now would end.
INLINE double leg_end(const Sim *sim, const Mover *mover, int dimensions) {
    double speed = largest_in(mover->velocity, dimensions);
    double shortest = greater(FAST * size_of(sim, mover), SLACK * sim->dt * speed);
    double length = shortest * (double)(INT64_C(1) << mover->leg_doublings);
    if (speed * (sim->horizon - sim->now) <= length)
        return sim->horizon;
    return lesser(sim->now + length / speed, sim->horizon);
}

// A body's share of any slack, and of the rounding of its path, up to the horizon.
INLINE double fuzz_of(const Sim *sim, const Mover *mover, Vec start, int dimensions) {
    return 4 * SLACK *
           (largest_in(start, dimensions) + size_of(sim, mover) +
            largest_in(mover->velocity, dimensions) * sim->horizon);
}

INLINE Aabb swept_box(const Mover *mover, Vec start, Vec travel, double margin) {
    Vec end = vec_add(start, travel),
        half = vec_add(mover->shape->half, vec(margin, margin, margin));
    return (Aabb){vec_sub(vec_min(start, end), half), vec_add(vec_max(start, end), half)};
}

// The box of a leg from where a body is now. Sets its `fuzz` and `needs_leg`. A body that may be
// running away needs one in every frame, which is when that is checked.
INLINE Aabb begin_leg(const Sim *sim, Mover *mover, Vec start, int dimensions) {
    double end = leg_end(sim, mover, dimensions), fuzz = fuzz_of(sim, mover, start, dimensions);
    Aabb box = swept_box(mover, start, vec_scale(mover->velocity, end - sim->now), fuzz);
    mover->fuzz = (float)fuzz;
    mover->needs_leg = false;
    if (end < sim->horizon || fuzz > SLACK * RUNAWAY * lesser(sim->dt, 1))
        mover->needs_leg = true;
    if (dimensions == 2)
        box.min.z = box.max.z = 0;
    return box;
}

#endif
