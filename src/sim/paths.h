// The broad phase. Each body is filed in a tree under the box of its path, as far as a horizon that
// may be many frames off. So a body is looked at when its course changes, and hardly otherwise.
// How far a box reaches never changes a hit between free bodies. It does decide which near pairs a
// pile is told of, so it must not depend on threads.
#ifndef SIM_PATHS_H
#define SIM_PATHS_H

#include "sim/share.h"
#include "sim/tree_couples.h"

// Points never meet each other, so those that can move are kept apart.
typedef enum { TREE_STATIC, TREE_SOLIDS, TREE_POINTS, TREE_COUNT } TreeKind;

typedef struct Paths {
    Tree trees[TREE_COUNT];
    // Visits to nodes, since the trees were last sorted: the fewest in a search of all paths, and
    // the sum of those that sorting would have saved.
    size_t least_visits, wasted_visits;
    size_t sorting_cost; // in visits
    Aabb room;           // of `bounds`, or all of space
    double typical_size; // stands in for that of a point
    bool has_long_legs, has_newcomers;
    Couples found;
    Indices near;
    Front leaves;
    Haul hauls[MOST_SHARES];
} Paths;

bool paths_create(Sim *sim);
void paths_destroy(Sim *sim);

// For bodies that have been added, or put somewhere, between frames.
void paths_place(Sim *sim, const Indices *ranks);
void paths_remove(Sim *sim, Rank rank);

// The others whose paths come within a margin of where a body stands now, in no set order. The list
// lasts until the next search.
const Indices *paths_near(Sim *sim, Rank rank, double margin);

// legs.c: files the path from now, or the next leg, of each body in `unswept`, and writes where it
// will be at the frame's end. Lists the couples that they make, until the next search. A couple
// that has just met and is parting may be left out.
const Couples *paths_sweep_unswept(Sim *sim, Couple parting);

// legs.c: queues the end of a leg that starts now, if that is in this frame.
void paths_await_leg(Sim *sim, Rank rank);

// paths_all.c: whether it is quicker to sweep all paths at once than so many one by one.
bool paths_are_many(const Sim *sim, size_t count);

// paths_all.c: files every awake body's path or first leg, and lists the couples that meet. It may
// bring the horizon in. The list lasts until the next call there.
Couples *paths_sweep_all(Sim *sim);

// paths_all.c: the same for lasting contact, with paths cut to their first few sizes and widened.
Couples *paths_sweep_for_support(Sim *sim);

// For the broad phase's own files.

// Sorts the moving trees, which renumbers their entries.
void paths_sort(Sim *sim);

// Does so once the visits that it would have saved amount to its cost.
static inline void paths_tidy(Sim *sim) {
    if (sim->paths->wasted_visits > sim->paths->sorting_cost)
        paths_sort(sim);
}

#endif
