// The groups that touches tie bodies into, as a disjoint-set forest.
#ifndef SIM_GROUPS_H
#define SIM_GROUPS_H

#include "sim/touch.h"

static inline bool has_node(const Sim *sim, Rank rank) {
    return sim->support->nodes[rank].search == sim->support->search;
}

// Makes a group of one, for a body that is not yet in any.
void add_node(Sim *sim, Rank rank);

static inline Node *node_of(Sim *sim, Rank rank) {
    if (!has_node(sim, rank))
        add_node(sim, rank);
    return &sim->support->nodes[rank];
}

INLINE Node *group_root(Sim *sim, Rank rank) {
    Node *nodes = sim->support->nodes, *node = node_of(sim, rank);
    // Most bodies are one step from their root.
    while (nodes[node->parent].parent != node->parent) {
        node->parent = nodes[node->parent].parent;
        node = &nodes[node->parent];
    }
    return &nodes[node->parent];
}

// Returns the root of both.
Node *join_groups(Sim *sim, Rank a, Rank b);

INLINE bool is_piled(Sim *sim, Rank rank) {
    return is_dynamic(sim, rank) && has_node(sim, rank) && group_root(sim, rank)->in_pile;
}

#endif
