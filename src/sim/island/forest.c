#include "sim/island/forest.h"

bool forest_plant(Forest *forest) {
    forest->planting++;
    forest->members.count = 0;
    return forest->nodes || ALLOCATE_BY_RANK(forest->bodies->env, forest->nodes);
}

void forest_free(Forest *forest) {
    free(forest->nodes);
    ARRAY_FREE(&forest->members);
}

void add_node(Forest *forest, Rank rank) {
    INVARIANT(is_dynamic(forest->bodies, rank));
    forest->nodes[rank] = (Node){.planting = forest->planting,
                                 .parent = rank,
                                 .count = 1,
                                 .first_manifold = NONE,
                                 .has_sleepers = !mover_of(forest->bodies, rank)->awake,
                                 .kicked = velocity_of(forest->bodies, rank)};
    allocated(forest->bodies->env, ARRAY_PUSH(&forest->members, rank));
}

Node *merge_roots(Node *keeper, Node *joiner) {
    if (keeper->count < joiner->count) {
        Node *larger = joiner;
        joiner = keeper;
        keeper = larger;
    }
    joiner->parent = keeper->parent;
    keeper->count += joiner->count;
    keeper->wedged += joiner->wedged;
    keeper->square += joiner->square;
    keeper->unsolved |= joiner->unsolved;
    keeper->lasting |= joiner->lasting;
    keeper->has_sleepers |= joiner->has_sleepers;
    keeper->is_pile |= joiner->is_pile;
    keeper->turns |= joiner->turns;
    keeper->linked += joiner->linked;
    return keeper;
}
