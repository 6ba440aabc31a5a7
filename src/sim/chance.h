// The earliest time at which two courses may bring their bodies within slack: a cheap bound, which
// is never late, and is nearly exact for balls and boxes.
#ifndef SIM_CHANCE_H
#define SIM_CHANCE_H

#include "base/inline.h"
#include "sim/state.h"

// Here `dimensions` may be 3 for any scene, and 2 saves time in a flat one.
INLINE double dot_in(Vec a, Vec b, int dimensions) {
    return dimensions == 2 ? a.x * b.x + a.y * b.y : vec_dot(a, b);
}

// Without a branch, since most couples miss and there is no telling which.
INLINE double never_unless(bool meets, double time) {
    static const double DELAYS[2] = {INFINITY, 0};
    return time + DELAYS[meets];
}

// The square of the distance is a parabola in time.
INLINE double balls_chance(Vec offset, Vec velocity, double reach, int dimensions) {
    double nearing = -dot_in(offset, velocity, dimensions);
    double clearance = dot_in(offset, offset, dimensions) * (1 - 1e-9) - reach * reach;
    double discriminant = nearing * nearing - clearance * dot_in(velocity, velocity, dimensions);
    double wait = greater(clearance / (nearing + sqrt(fabs(discriminant))), 0);
    return never_unless((nearing > 0) & !(discriminant < 0), wait);
}

// The bounding boxes meet while they overlap on every axis.
INLINE double boxes_chance(Vec offset, Vec velocity, Vec half, double fuzz, int dimensions) {
    double enter = 0, leave = INFINITY;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        double pace = 1 / greater(fabs(velocity.at[axis]), 1e-200), reach = half.at[axis] + fuzz;
        double ahead = offset.at[axis] * -copysign(1, velocity.at[axis]);
        enter = greater((ahead - reach) * pace, enter);
        leave = lesser((ahead + reach) * pace, leave);
    }
    return never_unless(enter <= leave, enter);
}

static inline double wall_chance(const Sim *sim, Rank wall, Rank rank) {
    const Bounds *bounds = &sim->scenario->bounds;
    const Mover *mover = &sim->movers[rank];
    int axis = wall_axis(bounds, wall);
    double at = position_at(sim, rank, sim->now).at[axis], closing = mover->velocity.at[axis],
           gap = bounds->room.max.at[axis] - at;
    if (bounds->walls[axis][0] == wall)
        gap = at - bounds->room.min.at[axis], closing = -closing;
    gap -= mover->shape->half.at[axis] + mover->fuzz;
    return closing > 0 ? sim->now + greater(gap / closing, 0) : INFINITY;
}

// From the frame's start. It may be in the past, or infinite.
INLINE double first_chance(const Sim *sim, Couple bodies, int dimensions) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (a->wall | b->wall)
        return a->wall ? wall_chance(sim, bodies.a, bodies.b)
                       : wall_chance(sim, bodies.b, bodies.a);
    double from = 0, fuzz = (double)a->fuzz + b->fuzz;
    Vec offset, velocity = vec_sub(b->velocity, a->velocity);
    if ((a->turn & b->turn) == NONE) {
        offset = vec_sub(sim->current[bodies.b], sim->current[bodies.a]);
    } else {
        from = greater(course_start(sim, bodies.a), course_start(sim, bodies.b));
        offset = vec_sub(position_at(sim, bodies.b, from), position_at(sim, bodies.a, from));
    }
    if (a->ball & b->ball)
        return from + balls_chance(offset, velocity, a->shape->radius + b->shape->radius + fuzz,
                                   dimensions);
    return from + boxes_chance(offset, velocity, vec_add(a->shape->half, b->shape->half), fuzz,
                               dimensions);
}

#endif
