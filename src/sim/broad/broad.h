// The broad phase. Each body's proxy is filed in the grid or a tree, under the box of its path, as
// far as a horizon that may be many frames off. So a body is looked at when its course changes, and
// hardly otherwise. How far a filed box reaches changes no result: a pair that is proposed for a
// flight has its time of impact worked out, and any other is first held to the boxes of
// own_boxes.h.
#ifndef SIM_BROAD_BROAD_H
#define SIM_BROAD_BROAD_H

#include "sim/body/course.h"
#include "sim/broad/grid_sort.h"

// Points never meet each other, so those that can move are kept apart.
typedef enum { TREE_STATIC, TREE_SOLIDS, TREE_POINTS, TREE_COUNT } TreeKind;

// In place of one, for a solid.
enum { IN_GRID = TREE_COUNT };

// A filed path that stops short of the horizon.
typedef struct {
    Rank rank;
    double time;
} LegEnd;

// Of one body, since a leg of its last reached a frame's end.
typedef struct {
    uint32_t ended;
    uint32_t crowded; // the pairs of those that were crowded at their shortest
} LegCount;

// See allot.h.
typedef struct {
    Seating seating;
    Indices former;            // the names that the grid had before
    uint64_t support_searches; // that many of the latest were for lasting contact
    int sweeps_to_wait;        // before a grid that did not pay is tried again
} Allotment;

typedef struct {
    Env *env;
    Bodies *bodies;
    double horizon; // the end of this frame or of a later one
    Tree trees[TREE_COUNT];
    Grid grid;
    double span; // the time from the grid's 0 to its 1, which is the horizon
    Allotment allotment;
    uint64_t sweeps, grid_sweeps; // of all paths at once
    Filter *filters;              // by rank; or null
    LayerSet *layer_sets;
    // Visits to nodes, since the trees were last sorted: the fewest in a search of all paths,
    // without and with a pile's margins, and the sum of those that sorting would have saved.
    size_t least_visits[2], wasted_visits;
    size_t sorting_cost; // in visits
    Aabb room;           // of `bounds`, or all of space
    Aabb inland; // where the room wraps: what no other image of a filed box reaches; see edges.h
    double typical_size; // stands in for that of a point
    double box_margin;   // see SimOptions
    bool has_long_legs, has_newcomers;
    bool allows_for_kicks;  // see toi/coast.h
    bool may_need_legs;     // else no proxy does
    LegCount *legs;         // by rank
    ARRAY(LegEnd) leg_ends; // of the latest sweep
    BodyPairs found, sorting, overhanging;
    Front leaves;
    PairSearch searches[MOST_CHUNKS];
} Broad;

bool broad_create(Broad *broad, Bodies *bodies);
void broad_destroy(Broad *broad);

// After rank_tables_grow.
void broad_follow_tables(Broad *broad);

// For a newcomer, and for a body whose layers have changed. Neither may be filed.
void broad_enrol(Broad *broad, Rank rank);
void broad_refilter(Broad *broad, Rank rank);

// For bodies that have been added, or put somewhere. In flight they must then be swept.
void broad_place(Broad *broad, const Indices *ranks);
void broad_remove(Broad *broad, Rank rank);

static inline void broad_set_horizon(Broad *broad, double horizon) {
    broad->horizon = horizon;
}

// For the paths that are filed from now on.
static inline void broad_allow_for_kicks(Broad *broad, bool allows) {
    broad->allows_for_kicks = allows;
}

static inline size_t broad_movable_count(const Broad *broad) {
    return broad->grid.count + broad->trees[TREE_SOLIDS].count + broad->trees[TREE_POINTS].count;
}

// One that has been removed is listed until the frame ends.
static inline bool broad_has_no_sleeper(const Broad *broad) {
    return !broad->bodies->some_retire && broad->bodies->awake.count == broad_movable_count(broad);
}

// Says whether an awake body's path must be filed again before it next flies.
static inline void broad_set_needs_leg(Broad *broad, Rank rank, bool needs_leg) {
    writable_proxy(broad->bodies, rank)->needs_leg = needs_leg;
    broad->may_need_legs |= needs_leg;
}

// The pairs that a body makes with those whose boxes are now within a margin of its own, in
// order. The list lasts until the next search.
const BodyPairs *broad_near(Broad *broad, Rank rank, double margin);

// Fetches what a body's next sweep will read first.
INLINE void broad_prefetch(const Broad *broad, const Proxy *proxy, int dimensions) {
    if (proxy->tree == IN_GRID)
        grid_prefetch(&broad->grid, proxy->entry, dimensions);
    else
        tree_prefetch(&broad->trees[proxy->tree], proxy->entry, dimensions);
}

// Sorts the moving trees, which renumbers their entries.
void broad_sort(Broad *broad);

// Does so once the visits that it would have saved amount to its cost.
static inline void broad_tidy(Broad *broad) {
    if (broad->wasted_visits > broad->sorting_cost)
        broad_sort(broad);
}

// Whether every body that is present is filed once, under a box or ball that holds it where the
// flight has left it, and every node holds its children.
bool broad_is_valid(const Broad *broad);

#endif
