// The islands that manifolds tie dynamic bodies into, as a disjoint-set forest.
#ifndef SIM_ISLAND_FOREST_H
#define SIM_ISLAND_FOREST_H
#include "sim/body/bodies.h"

// How a body's contacts lie: it has none, or one, or they are square to each other, or aslant.
typedef enum { SEAT_NONE, SEAT_SINGLE, SEAT_SQUARE, SEAT_WEDGED } Seat;

// What a root says is true of its island.
typedef struct {
    uint64_t planting; // the rest counts only if this is the present one
    Rank parent;
    uint32_t count, linked; // its bodies, and those of them that are on joints
    uint32_t first_manifold;
    int wedged, square; // how many bodies are seated so, where that has been asked
    Vec last_normal;    // of the body's own contacts
    Vec kicked;         // the body's own velocity before any support
    double stray;       // and how far a pile may move it off its course
    uint8_t seat;       // its own
    bool unsolved, lasting, has_sleepers, is_pile, restless;
    bool turns; // or has joints, so that it needs substeps
} Node;

typedef struct {
    const Bodies *bodies;
    uint64_t planting;
    Node *nodes;     // by rank
    Indices members; // the bodies that have a node
} Forest;

// Whether a solver may move a body. A sleeper in an island is an anchor.
static inline bool is_movable(const Bodies *bodies, Rank rank) {
    return is_dynamic(bodies, rank) && mover_of(bodies, rank)->awake;
}

// Empties the forest. False when there is no memory.
bool forest_plant(Forest *forest);
void forest_free(Forest *forest);

static inline bool has_node(const Forest *forest, Rank rank) {
    return forest->nodes[rank].planting == forest->planting;
}

static inline bool is_root(const Forest *forest, Rank rank) {
    return forest->nodes[rank].parent == rank;
}

// Makes an island of one, for a body that is not yet in any.
void add_node(Forest *forest, Rank rank);

static inline Node *node_of(Forest *forest, Rank rank) {
    if (!has_node(forest, rank))
        add_node(forest, rank);
    return &forest->nodes[rank];
}

INLINE Node *island_of(Forest *forest, Rank rank) {
    Node *nodes = forest->nodes, *node = node_of(forest, rank);
    // Most bodies are one step from their root.
    while (nodes[node->parent].parent != node->parent) {
        node->parent = nodes[node->parent].parent;
        node = &nodes[node->parent];
    }
    return &nodes[node->parent];
}

// These two return the root of both.
Node *merge_roots(Node *keeper, Node *joiner);

INLINE Node *join_islands(Forest *forest, Rank a, Rank b) {
    Node *first = island_of(forest, a), *second = island_of(forest, b);
    return first == second ? first : merge_roots(first, second);
}

INLINE bool is_piled(Forest *forest, Rank rank) {
    return has_node(forest, rank) && island_of(forest, rank)->is_pile;
}

#endif
