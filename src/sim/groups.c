#include "sim/groups.h"

void add_node(Sim *sim, Rank rank) {
    Support *support = sim->support;
    Node *node = &support->nodes[rank];
    *node = (Node){.search = support->search,
                   .parent = rank,
                   .count = 1,
                   .first_touch = NONE,
                   .bead = NONE,
                   .demand = node->demand,
                   .kicked = sim->movers[rank].velocity};
    allocated(sim, ARRAY_PUSH(&support->members, rank));
}

Node *join_groups(Sim *sim, Rank a, Rank b) {
    Node *keeper = group_root(sim, a), *joiner = group_root(sim, b);
    if (keeper == joiner)
        return keeper;
    if (keeper->count < joiner->count) {
        Node *larger = joiner;
        joiner = keeper;
        keeper = larger;
    }
    joiner->parent = keeper->parent;
    keeper->count += joiner->count;
    keeper->unsolved |= joiner->unsolved;
    keeper->lasting |= joiner->lasting;
    keeper->in_pile |= joiner->in_pile;
    return keeper;
}
