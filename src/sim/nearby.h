// Searching all the trees, and the walls, for one body's box.
#ifndef SIM_NEARBY_H
#define SIM_NEARBY_H

#include "sim/paths.h"

INLINE void find_walls(const Sim *sim, const Aabb *box, Indices *found, int dimensions) {
    const Aabb *room = &sim->paths->room;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        if (box->min.at[axis] < room->min.at[axis])
            found->items[found->count++] = sim->scenario->bounds.walls[axis][0];
        if (box->max.at[axis] > room->max.at[axis])
            found->items[found->count++] = sim->scenario->bounds.walls[axis][1];
    }
}

// A sorted tree takes a few visits for each level, and for each box that it finds.
INLINE void search_moving(Paths *paths, TreeKind kind, const Mover *mover, const Aabb *box,
                          int dimensions) {
    const Tree *tree = &paths->trees[kind];
    if (tree->count == 0)
        return;
    uint32_t hint = mover->tree == kind && mover->entry != NONE ? mover->entry : 0;
    size_t visits = tree_search(tree, box, hint, &paths->found),
           fair = (size_t)dimensions * ((size_t)tree->leaf_level + paths->found.count + 1);
    paths->wasted_visits += visits > fair ? visits - fair : 0;
}

// The bodies whose paths meet the box, its owner perhaps included, in no set order. The list lasts
// until the next search.
INLINE Indices *find_nearby(Sim *sim, const Mover *owner, const Aabb *box, int dimensions) {
    Paths *paths = sim->paths;
    Indices *found = &paths->found;
    found->count = 0;
    search_moving(paths, TREE_SOLIDS, owner, box, dimensions);
    if (owner->tree != TREE_POINTS)
        search_moving(paths, TREE_POINTS, owner, box, dimensions);
    if (paths->trees[TREE_STATIC].count > 0)
        tree_search(&paths->trees[TREE_STATIC], box, 0, found);
    find_walls(sim, box, found, dimensions);
    sim->phases[PHASE_BROAD].count += found->count;
    return found;
}

#endif
