// The boxes that decide which pairs are handed on, other than for a flight. Each follows from its
// body's present state alone, and lies within the box under which the body is filed. So the pairs
// owe nothing to the trees, the horizon, or the path on which a sleeper came to rest.
#ifndef SIM_BROAD_OWN_BOXES_H
#define SIM_BROAD_OWN_BOXES_H

#include "sim/broad/legs.h"

// A resting pair may be apart, by no more than this for the body that is accelerated more.
static inline double resting_margin(const Bodies *bodies, Rank rank) {
    double fall = vec_length(acceleration_of(bodies, rank)) * bodies->env->dt * bodies->env->dt;
    return resting_reach(fall, width_of(bodies, rank));
}

INLINE double support_margin(const Broad *broad, Rank rank, int dimensions) {
    const Bodies *bodies = broad->bodies;
    const Mover *mover = mover_of(bodies, rank);
    double size = size_of(broad, mover, dimensions);
    double margin =
        mover->contacts.count > 0 ? greater(CRAMPED * size, resting_margin(bodies, rank)) : 0;
    if (!bodies->has_piles || !(mover->forced || mover->in_pile))
        return margin;
    double way = lesser(speed_of(mover, dimensions) * broad->env->dt, FAST * size);
    return greater(margin, PILE_MARGIN * size + PILE_SCATTER * way);
}

// Of a fast body's path only the start matters.
INLINE double support_time(const Broad *broad, Rank rank, int dimensions) {
    const Mover *mover = mover_of(broad->bodies, rank);
    double speed = speed_of(mover, dimensions), most = FAST * size_of(broad, mover, dimensions),
           dt = broad->env->dt;
    return speed * dt > most ? most / speed : dt;
}

// From the frame's start. Unless the body is fast, a leg for support will serve for the flight too.
INLINE Leg begin_first_leg(const Broad *broad, Rank rank, bool for_support, int dimensions) {
    Vec start = center_of(broad->bodies, rank);
    return for_support ? begin_leg_until(broad, rank, start, support_time(broad, rank, dimensions),
                                         support_margin(broad, rank, dimensions), dimensions)
                       : begin_leg(broad, rank, start, dimensions);
}

// All that is behind one wall of `bounds`.
Aabb box_beyond(const Bounds *bounds, int axis, int side);

// Around where a body is now.
Aabb standing_box(const Broad *broad, Rank rank, double margin);

// Keeps the pairs in which an awake body's widened path meets another's, or a standing box.
void keep_supporting_pairs(const Broad *broad, BodyPairs *pairs);

// Of pairs that begin with one body, keeps those whose second stands in a box, and puts each pair
// in order.
void keep_pairs_within(const Broad *broad, const Aabb *box, BodyPairs *pairs);

// After a search for support, for bodies whose velocities have changed since. One of a pile that
// stays within its box keeps that for the flight, and any other that is listed needs a leg.
// Returns how many do not keep theirs.
size_t broad_check_paths(Broad *broad, const Indices *ranks);

#endif
