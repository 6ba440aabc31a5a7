// Searching all the trees, and the walls, for the boxes of one body or two.
#ifndef SIM_NEARBY_H
#define SIM_NEARBY_H

#include "sim/paths.h"

INLINE void find_walls(Sim *sim, Rank rank, const Aabb *box, Couples *found, int dimensions) {
    const Aabb *room = &sim->paths->room;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        if (box->min.at[axis] < room->min.at[axis])
            allocated(sim, ARRAY_PUSH(found, (Couple){rank, sim->scenario->bounds.walls[axis][0]}));
        if (box->max.at[axis] > room->max.at[axis])
            allocated(sim, ARRAY_PUSH(found, (Couple){rank, sim->scenario->bounds.walls[axis][1]}));
    }
}

// A sorted tree takes a few visits for each level, and for each box that it finds.
INLINE void search_moving(Sim *sim, TreeKind kind, const Query *query, const Mover *first,
                          Couples *found, int dimensions) {
    Tree *tree = &sim->paths->trees[kind];
    if (tree->count == 0)
        return;
    size_t before = found->count;
    allocated(sim, tree_search(tree, query, first->tree == kind ? first->entry : NONE, found));
    size_t fair =
        (size_t)dimensions * ((size_t)(tree->leaf_level + query->count) + found->count - before);
    sim->paths->wasted_visits += tree->detours > fair ? tree->detours - fair : 0;
}

// Appends the couples that the query's bodies make with any whose paths meet their boxes, in no
// set order. Two bodies must be of one tree. The hint is a static body near them, or NONE.
INLINE void find_nearby(Sim *sim, const Query *query, Rank hint, Couples *found, int dimensions) {
    const Mover *first = &sim->movers[query->names[0]];
    Tree *statics = &sim->paths->trees[TREE_STATIC];
    size_t before = found->count;
    search_moving(sim, TREE_SOLIDS, query, first, found, dimensions);
    if (first->tree != TREE_POINTS)
        search_moving(sim, TREE_POINTS, query, first, found, dimensions);
    if (statics->count > 0) {
        bool helps = hint != NONE && sim->movers[hint].tree == TREE_STATIC;
        allocated(sim, tree_search(statics, query, helps ? sim->movers[hint].entry : NONE, found));
    }
    for (int i = 0; i < query->count; i++)
        find_walls(sim, query->names[i], &query->boxes[i], found, dimensions);
    sim->phases[PHASE_BROAD].count += found->count - before;
}

#endif
