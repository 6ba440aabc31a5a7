// The earliest time at which two courses may bring their bodies within slack: a cheap bound, which
// is never late, and is nearly exact for balls and boxes. It works back from the next position
// table, which saves asking when each course began.
#ifndef SIM_CHANCE_H
#define SIM_CHANCE_H

#include "sim/state.h"

// Most couples miss and there is no telling which, so nothing here branches on that.
typedef struct {
    bool exists;
    double wait; // from now; negative or not a number for none
} Chance;

// The square of the distance is a parabola in time.
INLINE Chance balls_chance(Vec offset, Vec velocity, double radius, double fuzz, int dimensions) {
    double nearing = -dot_in(offset, velocity, dimensions), reach = radius + fuzz;
    double clearance = dot_in(offset, offset, dimensions) * (1 - 1e-9) - reach * reach;
    double discriminant = nearing * nearing - clearance * dot_in(velocity, velocity, dimensions);
    bool nears = nearing + fuzz * highest_in(vec_abs(velocity), dimensions) > 0;
    return (Chance){nears & !(discriminant < 0), clearance / (nearing + sqrt(fabs(discriminant)))};
}

// The bounding boxes meet while they overlap on every axis.
INLINE Chance boxes_chance(Vec offset, Vec velocity, Vec half, double fuzz, int dimensions) {
    double enter = -INFINITY, leave = INFINITY;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        double speed = velocity.at[axis];
        double pace = 1 / (speed + copysign(1e-200, speed));
        double middle = -offset.at[axis] * pace, spare = (half.at[axis] + fuzz) * fabs(pace);
        enter = greater(middle - spare, enter);
        leave = lesser(middle + spare, leave);
    }
    return (Chance){(enter <= leave) & (leave >= 0), enter};
}

static inline Chance wall_chance(const Sim *sim, Rank wall, Rank rank) {
    const Bounds *bounds = &sim->scenario->bounds;
    const Mover *mover = &sim->movers[rank];
    int axis = wall_axis(bounds, wall);
    double closing = mover->velocity.at[axis],
           at = sim->next[rank].at[axis] + closing * (sim->now - sim->dt),
           gap = bounds->room.max.at[axis] - at;
    if (bounds->walls[axis][0] == wall)
        gap = at - bounds->room.min.at[axis], closing = -closing;
    gap -= mover->shape->half.at[axis] + mover->fuzz;
    return (Chance){closing > 0, gap / closing};
}

INLINE Chance first_chance(const Sim *sim, Couple bodies, int dimensions) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (a->wall | b->wall)
        return a->wall ? wall_chance(sim, bodies.a, bodies.b)
                       : wall_chance(sim, bodies.b, bodies.a);
    double fuzz = a->fuzz + b->fuzz;
    Vec velocity = vec_sub(b->velocity, a->velocity);
    Vec offset = vec_add_scaled(vec_sub(sim->next[bodies.b], sim->next[bodies.a]), velocity,
                                sim->now - sim->dt);
    if (a->ball & b->ball)
        return balls_chance(offset, velocity, a->shape->radius + b->shape->radius, fuzz,
                            dimensions);
    return boxes_chance(offset, velocity, vec_add(a->shape->half, b->shape->half), fuzz,
                        dimensions);
}

#endif
