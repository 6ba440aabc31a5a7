// What a pair remembers from frame to frame. Each link is on a list of each of its two bodies.
#ifndef SIM_LINKS_H
#define SIM_LINKS_H

#include "sim/state.h"

typedef struct {
    Pair pair;
    uint32_t older[2], newer[2]; // on a's list, and on b's
    Vec normal;
    double floor;      // the gap that counts as touching: below 0 for bodies that began overlapped
    double load;       // the last normal force, from which the next solve starts
    Vec grip;          // and the last friction force, on b
    double press;      // this frame's normal impulse
    uint64_t instant;  // when it last stopped a hit; see cluster.c
    uint32_t asked_at; // see jam.c
    bool used : 1;
    bool sensor : 1;  // a sensor's overlap, and nothing else below applies
    bool resting : 1; // as the log last said
    bool landed : 1;  // in this frame, without bouncing
    bool jammed : 1;  // in this frame
    bool clumped : 1; // it has jammed, or been pressed in a pile, and has not parted since
    bool leans : 1;   // it bore a load in this frame
    bool crushed : 1; // a kinematic body is going through
    bool overlap_logged : 1;
    bool rattles : 1; // in this frame, with no room between hits; see jam.c
    bool visited : 1; // by the search in hand
} Link;

typedef struct Links {
    ARRAY(Link) all;
    uint32_t first_unused;
    size_t count;
} Links;

// The address lasts until the next link is made.
static inline Link *link_at(const Sim *sim, uint32_t index) {
    return index == NONE ? NULL : &sim->links->all.items[index];
}

static inline uint32_t link_index(const Sim *sim, const Link *link) {
    return link ? (uint32_t)(link - sim->links->all.items) : NONE;
}

static inline Link *first_link(const Sim *sim, Rank rank) {
    return link_at(sim, sim->movers[rank].first_link);
}

static inline Link *next_link(const Sim *sim, const Link *link, Rank rank) {
    return link_at(sim, link->older[link->pair.b == rank]);
}

// Such a pair is held by the link's plane and a barrier behind it, not by a sweep.
static inline bool link_is_in_pile(const Sim *sim, const Link *link) {
    const Mover *a = &sim->movers[link->pair.a], *b = &sim->movers[link->pair.b];
    return (a->in_pile || a->type != BODY_DYNAMIC) && (b->in_pile || b->type != BODY_DYNAMIC);
}

// Null if there is none.
Link *link_search(const Sim *sim, const Pair *pair);
static inline Link *link_find(const Sim *sim, const Pair *pair) {
    return sim->movers[pair->a].link_count && sim->movers[pair->b].link_count
               ? link_search(sim, pair)
               : NULL;
}

// Finds the link or makes it; null when there is no memory.
Link *link_obtain(Sim *sim, const Pair *pair);

// For a pair that is known to have none.
Link *link_create(Sim *sim, const Pair *pair);

void link_remove(Sim *sim, Link *link);

// Whether another link of the same two bodies passes a test: a polyline has one to each segment.
bool link_has_sibling(const Sim *sim, const Link *link, bool (*test)(const Link *));

#endif
