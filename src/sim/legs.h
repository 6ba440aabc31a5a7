// How far a body's path is filed, and its box. A path that is long for its body is taken in legs,
// which grow in open space and shrink in a crowd, so that it costs what lies along it.
#ifndef SIM_LEGS_H
#define SIM_LEGS_H

#include "sim/paths.h"

// A leg is halved if its box meets more others than this, and doubled at a quarter of it.
enum { CROWDED_LEG = 24 };

INLINE double speed_of(const Mover *mover, int dimensions) {
    return highest_in(vec_abs(mover->velocity), dimensions);
}

INLINE double size_of(const Sim *sim, const Mover *mover, int dimensions) {
    double size = 2 * highest_in(mover->shape->half, dimensions);
    return size > 0 ? size : sim->paths->typical_size;
}

// Whether a body covers more than FAST sizes in a frame.
static inline bool is_fast(const Sim *sim, Rank rank, Vec velocity) {
    return vec_largest(velocity) * sim->dt > FAST * size_of(sim, &sim->movers[rank], 3);
}

// When a leg that starts now would end.
INLINE double leg_end(const Sim *sim, const Mover *mover, int dimensions) {
    double speed = speed_of(mover, dimensions), way = speed * (sim->horizon - sim->now),
           length = FAST * size_of(sim, mover, dimensions);
    if (way <= length)
        return sim->horizon;
    length =
        greater(length, SLACK * sim->dt * speed) * (double)(INT64_C(1) << mover->leg_doublings);
    return way <= length ? sim->horizon : lesser(sim->now + length / speed, sim->horizon);
}

// A body's share of any slack, and of the rounding of its path, up to the horizon.
INLINE double fuzz_of(const Sim *sim, const Mover *mover, Vec start, int dimensions) {
    return 4 * SLACK *
           (highest_in(vec_abs(start), dimensions) + size_of(sim, mover, dimensions) +
            speed_of(mover, dimensions) * sim->horizon);
}

INLINE Aabb swept_box(const Mover *mover, Vec start, double duration, double margin) {
    Vec end = vec_add_scaled(start, mover->velocity, duration),
        half = vec_add(mover->shape->half, vec(margin, margin, margin));
    return (Aabb){vec_sub(vec_min(start, end), half), vec_add(vec_max(start, end), half)};
}

// The box of a leg from where a body is now. Sets its `fuzz` and `needs_leg`. A body that may be
// running away needs one in every frame, which is when that is checked.
INLINE Aabb begin_leg_until(const Sim *sim, Mover *mover, Vec start, double end, double margin,
                            int dimensions) {
    double fuzz = fuzz_of(sim, mover, start, dimensions);
    Aabb box = swept_box(mover, start, end - sim->now, fuzz + margin);
    mover->fuzz = (float)fuzz;
    mover->needs_leg = false;
    if (end < sim->horizon || fuzz > SLACK * RUNAWAY * lesser(sim->dt, 1))
        mover->needs_leg = true;
    return (Aabb){vec_in(box.min, dimensions), vec_in(box.max, dimensions)};
}

INLINE Aabb begin_leg(const Sim *sim, Mover *mover, Vec start, int dimensions) {
    return begin_leg_until(sim, mover, start, leg_end(sim, mover, dimensions), -0.0, dimensions);
}

#endif
