// The earliest time at which two courses may bring their bodies within slack: a cheap bound, which
// is never late, and is nearly exact for balls and boxes. It works back from the next position
// table, which saves asking when each course began.
#ifndef SIM_TOI_BOUND_H
#define SIM_TOI_BOUND_H

#include "sim/body/bodies.h"

// Most pairs miss and there is no telling which, so nothing here branches on that.
typedef struct {
    bool exists;
    double wait; // from now; negative or not a number for none
} Bound;

// The square of the distance is a parabola in time.
INLINE Bound balls_bound(Vec offset, Vec velocity, double radius, double fuzz, int dimensions) {
    double nearing = -dot_in(offset, velocity, dimensions), reach = radius + fuzz;
    double clearance = dot_in(offset, offset, dimensions) * (1 - 1e-9) - reach * reach;
    double discriminant = nearing * nearing - clearance * dot_in(velocity, velocity, dimensions);
    bool nears = nearing + fuzz * highest_in(vec_abs(velocity), dimensions) > 0;
    return (Bound){nears & !(discriminant < 0), clearance / (nearing + sqrt(fabs(discriminant)))};
}

// The bounding boxes meet while they overlap on every axis.
INLINE Bound boxes_bound(Vec offset, Vec velocity, Vec half, double fuzz, int dimensions) {
    double enter = -INFINITY, leave = INFINITY;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        double speed = velocity.at[axis];
        double pace = 1 / (speed + copysign(1e-200, speed));
        double middle = -offset.at[axis] * pace, spare = (half.at[axis] + fuzz) * fabs(pace);
        enter = greater(middle - spare, enter);
        leave = lesser(middle + spare, leave);
    }
    return (Bound){(enter <= leave) & (leave >= 0), enter};
}

INLINE double wall_clearance(const Bodies *bodies, Rank wall, Rank rank, double *closing_speed) {
    const Bounds *bounds = &bodies->env->scenario->bounds;
    const Mover *mover = mover_of(bodies, rank);
    int axis = wall_axis(bounds, wall);
    double closing = mover->velocity.at[axis],
           at = bodies->positions.next[rank].at[axis] +
                closing * (bodies->env->now - bodies->env->dt),
           gap = bounds->room.max.at[axis] - at;
    if (bounds->walls[axis][0] == wall)
        gap = at - bounds->room.min.at[axis], closing = -closing;
    *closing_speed = closing;
    return gap - (mover->shape->half.at[axis] + mover->proxy.fuzz);
}

static inline Bound wall_bound(const Bodies *bodies, Rank wall, Rank rank) {
    double closing, gap = wall_clearance(bodies, wall, rank, &closing);
    return (Bound){closing > 0, gap / closing};
}

// Sets the pair's offset now, by the nearest image. False if another may come as near within a
// time.
INLINE bool offset_now(const Bodies *bodies, BodyPair pair, Vec velocity, const Torus *torus,
                       double longest, Vec *offset, int dimensions) {
    const Vec *next = bodies->positions.next;
    *offset = vec_add_scaled(offset_between(next[pair.a], next[pair.b]), velocity,
                             bodies->env->now - bodies->env->dt);
    if (!torus)
        return true;
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    double fuzz = a->proxy.fuzz + b->proxy.fuzz;
    // Most pairs are far from any edge.
    if (highest_in(vec_add_scaled(vec_abs(*offset), vec_abs(velocity), longest), dimensions) +
                fuzz <
            torus->least_half &&
        !(a->wide | b->wide))
        return true;
    *offset = vec_add(*offset, shortening(torus, *offset, dimensions));
    return has_one_image(torus, *offset, vec_scale(velocity, longest),
                         vec_add(vec_add(a->shape->half, b->shape->half), vec(fuzz, fuzz, fuzz)),
                         dimensions);
}

// Where outlines may turn or paths curve, a pair that is near may meet although its centres part.
INLINE Bound arc_bound(const Bodies *bodies, BodyPair pair, const Torus *torus, double longest,
                       int dimensions) {
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    if (a->wall | b->wall) {
        Rank wall = a->wall ? pair.a : pair.b, rank = a->wall ? pair.b : pair.a;
        double closing, gap = wall_clearance(bodies, wall, rank, &closing);
        return gap <= 0 ? (Bound){true, 0} : (Bound){closing > 0, gap / closing};
    }
    double fuzz = a->proxy.fuzz + b->proxy.fuzz;
    Vec velocity = vec_sub(b->velocity, a->velocity), offset;
    if (!offset_now(bodies, pair, velocity, torus, longest, &offset, dimensions))
        return (Bound){true, 0};
    if (a->shape->kind != SHAPE_BALL || b->shape->kind != SHAPE_BALL)
        return boxes_bound(offset, velocity, vec_add(a->shape->half, b->shape->half), fuzz,
                           dimensions);
    double reach = a->shape->radius + b->shape->radius + fuzz;
    return dot_in(offset, offset, dimensions) * (1 - 1e-9) <= reach * reach
               ? (Bound){true, 0}
               : balls_bound(offset, velocity, a->shape->radius + b->shape->radius, fuzz,
                             dimensions);
}

// The torus is null unless the room wraps.
INLINE Bound toi_bound(const Bodies *bodies, BodyPair pair, const Torus *torus, double longest,
                       int dimensions) {
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    if (a->wall | b->wall)
        return a->wall ? wall_bound(bodies, pair.a, pair.b) : wall_bound(bodies, pair.b, pair.a);
    double fuzz = a->proxy.fuzz + b->proxy.fuzz;
    Vec velocity = vec_sub(b->velocity, a->velocity), offset;
    if (!offset_now(bodies, pair, velocity, torus, longest, &offset, dimensions))
        return (Bound){true, 0};
    if (a->ball & b->ball)
        return balls_bound(offset, velocity, a->shape->radius + b->shape->radius, fuzz, dimensions);
    return boxes_bound(offset, velocity, vec_add(a->shape->half, b->shape->half), fuzz, dimensions);
}

#endif
