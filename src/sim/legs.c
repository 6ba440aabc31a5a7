#include "sim/legs.h"

#include "sim/nearby.h"

#include <inttypes.h>

enum { MOST_DOUBLINGS = 62 };

void paths_await_leg(Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    double end = leg_end(sim, mover, 3);
    Vec reached = position_at(sim, rank, lesser(end, sim->dt));
    if (!(greater(vec_largest(reached), vec_largest(mover->velocity)) <= RUNAWAY))
        SIM_FAIL(sim, "frame %" PRId64 ": the position or velocity of \"%s\" has passed 1e60",
                 sim->frame, body_of(sim, rank)->id);
    if (end >= sim->dt)
        return;
    turn_of(sim, rank)->legs++;
    Due due = {.opens = end,
               .time = end,
               .pair = {rank, rank, 0, 0},
               .stamp_a = mover->stamp,
               .stamp_b = mover->stamp,
               .kind = DUE_LEG};
    allocated(sim, queue_push(&sim->queue, &due));
}

// What is crowded at any length must not keep the legs short for ever.
static size_t crowd_for(const Sim *sim, Rank rank) {
    const Turn *turn = turn_if_any(sim, rank);
    return CROWDED_LEG + (turn ? turn->legs / 4 : 0);
}

INLINE const Indices *sweep_as(Sim *sim, Rank rank, const Vec *start, int dimensions) {
    Mover *mover = &sim->movers[rank];
    bool goes_on = mover->needs_leg;
    const Indices *found;
    Aabb path;
    for (;; mover->leg_doublings--) {
        path = begin_leg(sim, mover, *start, dimensions);
        found = find_nearby(sim, mover, &path, dimensions);
        if (mover->leg_doublings == 0 || found->count <= crowd_for(sim, rank))
            break;
    }
    tree_move(&sim->paths->trees[mover->tree], mover->entry, &path);
    if (mover->needs_leg)
        paths_await_leg(sim, rank);
    if ((goes_on || mover->needs_leg) && found->count <= crowd_for(sim, rank) / 4 &&
        mover->leg_doublings < MOST_DOUBLINGS) {
        mover->leg_doublings++;
        sim->paths->has_long_legs = true;
    }
    return found;
}

const Indices *paths_sweep(Sim *sim, Rank rank, const Vec *start) {
    return IN_SPACE(sim->dimensions, sweep_as, sim, rank, start);
}
