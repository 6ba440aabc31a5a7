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

INLINE Aabb set_out(Sim *sim, Rank rank, int dimensions) {
    const Turn *turn = turn_if_any(sim, rank);
    Vec start = turn && turn->since == sim->now ? turn->origin : position_at(sim, rank, sim->now);
    sim->next[rank] = vec_in(position_at(sim, rank, sim->dt), dimensions);
    return begin_leg(sim, &sim->movers[rank], start, dimensions);
}

INLINE void file_leg(Sim *sim, Rank rank, const Aabb *box, bool goes_on, size_t met) {
    Mover *mover = &sim->movers[rank];
    tree_move(&sim->paths->trees[mover->tree], mover->entry, box);
    if (mover->needs_leg)
        paths_await_leg(sim, rank);
    if ((goes_on || mover->needs_leg) && met <= crowd_for(sim, rank) / 4 &&
        mover->leg_doublings < MOST_DOUBLINGS) {
        mover->leg_doublings++;
        sim->paths->has_long_legs = true;
    }
}

INLINE void sweep_one(Sim *sim, Rank rank, Couple hint, int dimensions) {
    Mover *mover = &sim->movers[rank];
    Couples *found = &sim->paths->found;
    size_t before = found->count;
    bool goes_on = mover->needs_leg;
    Query query;
    query.count = 1;
    query.names[0] = rank;
    for (;; mover->leg_doublings--) {
        query.boxes[0] = set_out(sim, rank, dimensions);
        find_nearby(sim, &query, hint.a == rank ? hint.b : hint.a, found, dimensions);
        if (mover->leg_doublings == 0 || found->count - before <= crowd_for(sim, rank))
            break;
        found->count = before;
    }
    file_leg(sim, rank, &query.boxes[0], goes_on, found->count - before);
}

// Two bodies that have just met are side by side, and short legs keep them so.
INLINE bool go_together(const Sim *sim, Couple bodies) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    return sim->unswept.count == 2 && sim->unswept.items[0] == bodies.a &&
           sim->unswept.items[1] == bodies.b && a->tree == b->tree &&
           (a->leg_doublings | b->leg_doublings) == 0;
}

INLINE void sweep_two(Sim *sim, Couple bodies, int dimensions) {
    Couples *found = &sim->paths->found;
    Query query = {2,
                   {bodies.a, bodies.b},
                   {set_out(sim, bodies.a, dimensions), set_out(sim, bodies.b, dimensions)}};
    find_nearby(sim, &query, NONE, found, dimensions);
    for (size_t i = 0; i < found->count; i++) {
        __builtin_prefetch(&sim->movers[found->items[i].b]);
        __builtin_prefetch(&sim->next[found->items[i].b]);
    }
    file_leg(sim, bodies.a, &query.boxes[0], false, found->count);
    file_leg(sim, bodies.b, &query.boxes[1], false, found->count);
}

// With all their old paths out of the way first, each couple is found once.
INLINE void sweep_as(Sim *sim, Couple parting, int dimensions) {
    const Rank *ranks = sim->unswept.items, *end = ranks + sim->unswept.count;
    for (const Rank *rank = ranks; rank < end; rank++) {
        Mover *mover = &sim->movers[*rank];
        mover->unswept = false;
        if (mover->present)
            tree_blank(&sim->paths->trees[mover->tree], mover->entry, dimensions);
    }
    if (parting.a != NONE && go_together(sim, parting))
        sweep_two(sim, parting, dimensions);
    else
        for (const Rank *rank = ranks; rank < end; rank++)
            if (sim->movers[*rank].present)
                sweep_one(sim, *rank, parting, dimensions);
}

const Couples *paths_sweep_unswept(Sim *sim, Couple parting) {
    sim->paths->found.count = 0;
    IN_SPACE(sim->dimensions, sweep_as, sim, parting);
    sim->unswept.count = 0;
    paths_tidy(sim);
    return &sim->paths->found;
}
