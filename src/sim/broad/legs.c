#include "sim/broad/legs.h"

#include "sim/broad/allot.h"
#include "sim/broad/nearby.h"

enum { MOST_DOUBLINGS = 62 };

void note_leg_end(Broad *broad, Rank rank) {
    double end = leg_end(broad, mover_of(broad->bodies, rank), 3);
    broad->may_need_legs = true;
    if (end < broad->env->dt)
        broad->legs[rank].ended++;
    else
        broad->legs[rank] = (LegCount){0};
    allocated(broad->env, ARRAY_PUSH(&broad->leg_ends, (LegEnd){rank, end}));
}

// What is crowded at any length must not keep the legs short for ever.
static size_t crowd_for(const Broad *broad, Rank rank) {
    return CROWDED_LEG + ((size_t)broad->legs[rank].ended + broad->legs[rank].crowded) / 4;
}

// Hides a body's old path from the searches. It lacks an entry only once memory has run out.
INLINE void unfile(Broad *broad, const Proxy *proxy, int dimensions) {
    if (proxy->tree == IN_GRID)
        grid_blank(&broad->grid, proxy->entry, dimensions);
    else if (proxy->entry != NONE)
        tree_blank(&broad->trees[proxy->tree], proxy->entry, dimensions);
}

// For a member that is being swept.
static void move_to_tree(Broad *broad, Rank rank) {
    Proxy *proxy = writable_proxy(broad->bodies, rank);
    float fuzz = proxy->fuzz;
    broad_place(broad, &(Indices){&rank, 1, 1});
    proxy->fuzz = fuzz;
    unfile(broad, proxy, broad->env->dimensions);
}

// Returns the leg's box. It sets the ball of a member of the grid, unless that has outgrown it.
INLINE Aabb set_out(Broad *broad, Rank rank, Ball *ball, int dimensions) {
    const Course *course = course_if_any(broad->bodies, rank);
    const Mover *mover = mover_of(broad->bodies, rank);
    double now = broad->env->now;
    Vec start =
        course && course->since == now ? course->origin : position_at(broad->bodies, rank, now);
    advance_body(broad->bodies, rank, dimensions);
    Leg leg = begin_leg(broad, rank, start, dimensions);
    Aabb box = box_of_leg(broad, mover, leg, dimensions);
    if (mover->proxy.tree == IN_GRID) {
        *ball = ball_of_leg(broad, mover, leg, false, dimensions);
        if (!grid_fits(&broad->grid, mover->proxy.entry, ball, &broad->grid.overhang))
            move_to_tree(broad, rank);
    }
    return box;
}

INLINE void file_leg(Broad *broad, Rank rank, const Aabb *box, const Ball *ball, bool goes_on,
                     size_t met, int dimensions) {
    Proxy *proxy = writable_proxy(broad->bodies, rank);
    if (proxy->tree == IN_GRID)
        grid_write(&broad->grid, proxy->entry, ball, dimensions);
    else if (proxy->entry != NONE)
        tree_move(&broad->trees[proxy->tree], proxy->entry, box);
    note_extent(broad, box);
    if (!goes_on && !proxy->needs_leg)
        return;
    if (proxy->needs_leg)
        note_leg_end(broad, rank);
    if (met <= crowd_for(broad, rank) / 4 && proxy->leg_doublings < MOST_DOUBLINGS) {
        proxy->leg_doublings++;
        broad->has_long_legs = true;
    } else if (proxy->leg_doublings == 0 && met > CROWDED_LEG) {
        // Or each of n bodies that fly together would take 16 n legs, and meet all in each.
        broad->legs[rank].crowded += (uint32_t)met;
    }
    if (!proxy->needs_leg)
        broad->legs[rank] = (LegCount){0};
}

INLINE void sweep_one(Broad *broad, Rank rank, BodyPair hint, int dimensions) {
    Proxy *proxy = writable_proxy(broad->bodies, rank);
    BodyPairs *found = &broad->found;
    size_t before = found->count;
    bool goes_on = proxy->needs_leg;
    Query query;
    Ball ball = NO_BALL;
    query.count = 1;
    query.names[0] = rank;
    for (;; proxy->leg_doublings--) {
        query.boxes[0] = set_out(broad, rank, &ball, dimensions);
        find_nearby(broad, &query, proxy->tree == IN_GRID ? &ball : NULL,
                    hint.a == rank ? hint.b : hint.a, found, dimensions);
        if (proxy->leg_doublings == 0 || found->count - before <= crowd_for(broad, rank))
            break;
        found->count = before;
    }
    file_leg(broad, rank, &query.boxes[0], &ball, goes_on, found->count - before, dimensions);
}

// Two bodies that have just met are side by side, and short legs keep them so.
INLINE bool go_together(const Bodies *bodies, const Indices *ranks, BodyPair pair) {
    const Proxy *a = &mover_of(bodies, pair.a)->proxy, *b = &mover_of(bodies, pair.b)->proxy;
    return ranks->count == 2 && ranks->items[0] == pair.a && ranks->items[1] == pair.b &&
           a->tree == b->tree && (a->leg_doublings | b->leg_doublings) == 0;
}

INLINE void sweep_two(Broad *broad, Parting parting, int dimensions) {
    BodyPairs *found = &broad->found;
    BodyPair pair = parting.pair;
    Ball balls[2] = {NO_BALL, NO_BALL};
    Query query = {2,
                   {pair.a, pair.b},
                   {set_out(broad, pair.a, &balls[0], dimensions),
                    set_out(broad, pair.b, &balls[1], dimensions)}};
    bool in_grid = mover_of(broad->bodies, pair.a)->proxy.tree == IN_GRID &&
                   mover_of(broad->bodies, pair.b)->proxy.tree == IN_GRID;
    find_nearby(broad, &query, in_grid ? balls : NULL, NONE, found, dimensions);
    if (!parting.for_good)
        broad->env->phases[PHASE_BROAD].count += allocated(broad->env, ARRAY_PUSH(found, pair));
    for (size_t i = 0; i < found->count; i++) {
        __builtin_prefetch(mover_of(broad->bodies, found->items[i].b));
        __builtin_prefetch(&broad->bodies->positions.next[found->items[i].b]);
    }
    file_leg(broad, pair.a, &query.boxes[0], &balls[0], false, found->count, dimensions);
    file_leg(broad, pair.b, &query.boxes[1], &balls[1], false, found->count, dimensions);
}

// With all their old paths out of the way first, each pair is found once.
INLINE void sweep_as(Broad *broad, Parting parting, int dimensions) {
    Bodies *bodies = broad->bodies;
    const Indices *ranks = &bodies->unswept;
    for (size_t i = 0; i < ranks->count; i++) {
        const Mover *mover = mover_of(bodies, ranks->items[i]);
        if (mover->present)
            unfile(broad, &mover->proxy, dimensions);
    }
    if (broad->grid.count > 0)
        broad->grid.now = (float)(1 - (broad->horizon - broad->env->now) / broad->span);
    if (parting.pair.a != NONE && go_together(bodies, ranks, parting.pair))
        sweep_two(broad, parting, dimensions);
    else
        for (size_t i = 0; i < ranks->count; i++)
            if (mover_of(bodies, ranks->items[i])->present)
                sweep_one(broad, ranks->items[i], parting.pair, dimensions);
    mark_all_swept(bodies);
}

const BodyPairs *broad_sweep_unswept(Broad *broad, Parting parting) {
    broad->found.count = broad->leg_ends.count = 0;
    IN_SPACE(broad->env->dimensions, sweep_as, broad, parting);
    broad_tidy(broad);
    return &broad->found;
}
