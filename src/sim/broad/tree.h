// A tree of named boxes, of any sizes and any distance apart. Each node holds the boxes of its
// eight children side by side, so that one visit tests them all.
//
// Slots are numbered as in a heap: the children of slot s are 8s + 1 to 8s + 8. The last level is
// the entries, and the one before it the leaves; each level is used from its left. An entry's box
// may change at any time, and those above it grow to hold it. That makes searches slower and never
// wrong, until the tree is sorted again.
#ifndef SIM_BROAD_TREE_H
#define SIM_BROAD_TREE_H

#include "base/indices.h"
#include "base/inline.h"
#include "geom/vec.h"
#include "sim/broad/filter.h"

enum { TREE_WIDTH = 8 };

typedef struct {
    int dimensions;
    bool uses_avx2;
    int leaf_level;       // the root's is 0
    uint32_t first_entry; // a slot
    size_t capacity;
    // By node, then by axis: the children's least coordinates, then their greatest negated. So a
    // union is a minimum throughout, and an empty slot is infinite throughout.
    double *rows;
    uint32_t *scratch; // for a search
    size_t detours;    // the nodes that the last search visited, and that are not above its hint
    Indices names;     // by entry; NONE once it is removed
    size_t count;      // of those that are not
    // If there are filters, no search finds a pair that they part.
    const Filter *filters; // by name, a query's too; or null
    Filter *unions;        // by slot: of the filters at or below it
} Tree;

Tree tree_make(int dimensions, bool portable, const Filter *filters);
void tree_free(Tree *tree);

// Renumbers the entries so that neighbours share nodes, and leaves room to add `spare` more.
bool tree_sort(Tree *tree, size_t spare);

// There must be room. Returns the entry.
uint32_t tree_add(Tree *tree, uint32_t name, const Aabb *box);
void tree_move(Tree *tree, uint32_t entry, const Aabb *box);
void tree_remove(Tree *tree, uint32_t entry);

// Puts an entry's filter, if it has one, in the unions above it.
void tree_spread_filter(Tree *tree, uint32_t entry);

// Shrinks every node to fit its children.
void tree_refit(Tree *tree);

// Whether every node above an entry holds its box, as it must for a search to find it.
bool tree_holds_entry(const Tree *tree, uint32_t entry);

// One box, or two that are so close together that they are best sought as one. One whose name is
// NONE has no filter.
typedef struct {
    int count;
    uint32_t names[2];
    Aabb boxes[2];
} Query;

// Appends a pair for each box that one of the query's overlaps, with the query's name first. The
// hint is an entry near them, which saves time; or NONE. False when there is no memory.
bool tree_search(Tree *tree, const Query *query, uint32_t hint, IndexPairs *found);

// Many searches at once, a level at a time: the box of each probe's slot is known to overlap that
// of its node.
typedef struct {
    Indices probes, nodes;
} Front;

// Appends to `next` each probe from `first` to `end` with the children of its node that it
// overlaps. False when there is no memory, like the next.
bool tree_advance(const Tree *tree, const Tree *probed, const Front *front, size_t first,
                  size_t end, Front *next);

// Appends the children of some nodes that overlap each other, the earlier one as the probe.
bool tree_pair_siblings(const Tree *tree, uint32_t first, uint32_t end, Front *next);

static inline uint32_t tree_parent(uint32_t slot) {
    return (slot - 1) / TREE_WIDTH;
}

static inline uint32_t tree_level_start(int level) {
    return (uint32_t)(((UINT64_C(1) << 3 * level) - 1) / (TREE_WIDTH - 1));
}

// How many slots of a level are above some number of entries.
static inline size_t tree_level_size(const Tree *tree, int level, size_t entries) {
    return entries ? ((entries - 1) >> 3 * (tree->leaf_level + 1 - level)) + 1 : 0;
}

// A search lists the leaves, the other nodes, and each entry up to twice, with a node's width to
// spare.
static inline size_t tree_node_room(const Tree *tree) {
    return tree->capacity / TREE_WIDTH + (size_t)2 * TREE_WIDTH;
}
static inline size_t tree_scratch_size(const Tree *tree) {
    return 2 * tree_node_room(tree) + 2 * tree->capacity + TREE_WIDTH;
}

INLINE size_t tree_node_numbers(int dimensions) {
    return (size_t)dimensions * 2 * TREE_WIDTH;
}

// The first number of a slot's box. The others follow at steps of TREE_WIDTH.
INLINE double *tree_column(const Tree *tree, uint32_t slot, int dimensions) {
    return tree->rows + tree_parent(slot) * tree_node_numbers(dimensions) + (slot - 1) % TREE_WIDTH;
}

static inline Aabb tree_box(const Tree *tree, uint32_t slot) {
    const double *column = tree_column(tree, slot, tree->dimensions);
    Aabb box = {vec_zero(), vec_zero()};
    for (int axis = 0; axis < tree->dimensions; axis++, column += (size_t)2 * TREE_WIDTH)
        box.min.at[axis] = column[0], box.max.at[axis] = -column[TREE_WIDTH];
    return box;
}

// Like tree_move, but the tree must be refitted before it is searched.
INLINE void tree_write(Tree *tree, uint32_t entry, const Aabb *box, int dimensions) {
    double *column = tree_column(tree, tree->first_entry + entry, dimensions);
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++, column += (size_t)2 * TREE_WIDTH)
        column[0] = box->min.at[axis], column[TREE_WIDTH] = -box->max.at[axis];
}

// Makes an entry's box one that overlaps nothing.
INLINE void tree_blank(Tree *tree, uint32_t entry, int dimensions) {
    Vec far = vec(INFINITY, INFINITY, INFINITY);
    tree_write(tree, entry, &(Aabb){far, vec_negate(far)}, dimensions);
}

// Fetches what a search from an entry will read first.
INLINE void tree_prefetch(const Tree *tree, uint32_t entry, int dimensions) {
    uint32_t leaf = tree_parent(tree->first_entry + entry);
    size_t numbers = tree_node_numbers(dimensions);
    __builtin_prefetch(&tree->names.items[entry]);
#pragma GCC unroll 6
    for (size_t row = 0; row < numbers; row += TREE_WIDTH) {
        __builtin_prefetch(&tree->rows[leaf * numbers + row]);
    }
}

#endif
