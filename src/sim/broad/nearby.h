// Searching the grid, the trees and the walls, for the boxes of one body or two.
#ifndef SIM_BROAD_NEARBY_H
#define SIM_BROAD_NEARBY_H

#include "sim/broad/broad.h"
#include "sim/broad/edges.h"

INLINE void find_walls(Broad *broad, Rank rank, const Aabb *box, BodyPairs *found, int dimensions) {
    Env *env = broad->env;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        if (box->min.at[axis] < broad->room.min.at[axis])
            allocated(env,
                      ARRAY_PUSH(found, (BodyPair){rank, env->scenario->bounds.walls[axis][0]}));
        if (box->max.at[axis] > broad->room.max.at[axis])
            allocated(env,
                      ARRAY_PUSH(found, (BodyPair){rank, env->scenario->bounds.walls[axis][1]}));
    }
}

// A sorted tree takes a few visits for each level, and for each box that it finds.
INLINE void search_moving(Broad *broad, TreeKind kind, const Query *query, const Proxy *first,
                          BodyPairs *found, int dimensions) {
    Tree *tree = &broad->trees[kind];
    if (tree->count == 0)
        return;
    size_t before = found->count;
    allocated(broad->env,
              tree_search(tree, query, first->tree == kind ? first->entry : NONE, found));
    size_t fair =
        (size_t)dimensions * ((size_t)(tree->leaf_level + query->count) + found->count - before);
    broad->wasted_visits += tree->detours > fair ? tree->detours - fair : 0;
}

INLINE void search_grid(Broad *broad, const Query *query, const Ball *balls, BodyPairs *found) {
    Grid *grid = &broad->grid;
    if (balls)
        allocated(broad->env, grid_search(grid, balls, query->names, query->count, found));
    else
        for (int i = 0; i < query->count && grid->count > 0; i++)
            allocated(broad->env, grid_search_box(grid, &query->boxes[i], query->names[i], found));
}

// Appends the pairs that the query's bodies make with any whose paths meet their boxes, in no set
// order. Two bodies must both be solids, or both points. The hint is a static body near them, or
// NONE. Members of the grid may give their balls, which find fewer.
INLINE void find_nearby(Broad *broad, const Query *query, const Ball *balls, Rank hint,
                        BodyPairs *found, int dimensions) {
    const Proxy *first = &mover_of(broad->bodies, query->names[0])->proxy;
    Tree *statics = &broad->trees[TREE_STATIC];
    size_t before = found->count;
    search_grid(broad, query, balls, found);
    search_moving(broad, TREE_SOLIDS, query, first, found, dimensions);
    if (first->tree != TREE_POINTS)
        search_moving(broad, TREE_POINTS, query, first, found, dimensions);
    if (statics->count > 0) {
        const Proxy *near = hint != NONE ? &mover_of(broad->bodies, hint)->proxy : NULL;
        uint32_t entry = near && near->tree == TREE_STATIC ? near->entry : NONE;
        allocated(broad->env, tree_search(statics, query, entry, found));
    }
    for (int i = 0; i < query->count; i++)
        find_walls(broad, query->names[i], &query->boxes[i], found, dimensions);
    for (int i = 0; i < query->count && broad->env->torus.wraps; i++)
        if (is_at_edge(broad, &query->boxes[i], dimensions))
            find_across_edges(broad, query->names[i], &query->boxes[i], balls ? &balls[i] : NULL,
                              found);
    broad->env->phases[PHASE_BROAD].count += found->count - before;
}

#endif
