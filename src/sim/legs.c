#include "sim/legs.h"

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

const Indices *paths_sweep(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    const Turn *turn = turn_if_any(sim, rank);
    Vec start = position_at(sim, rank, sim->now);
    bool goes_on = mover->needs_leg;
    // What is crowded at any length must not keep the legs short for ever.
    size_t crowded = CROWDED_LEG + (turn ? turn->legs / 4 : 0);
    const Indices *found;
    Aabb path;
    for (;; mover->leg_doublings--) {
        path = sim->dimensions == 2 ? begin_leg(sim, mover, start, 2)
                                    : begin_leg(sim, mover, start, 3);
        found = paths_search(sim, rank, &path);
        if (found->count <= crowded || mover->leg_doublings == 0)
            break;
    }
    tree_move(&sim->paths->trees[mover->tree], mover->entry, &path);
    if (mover->needs_leg)
        paths_await_leg(sim, rank);
    if ((goes_on || mover->needs_leg) && found->count <= crowded / 4 &&
        mover->leg_doublings < MOST_DOUBLINGS) {
        mover->leg_doublings++;
        sim->paths->has_long_legs = true;
    }
    return found;
}
