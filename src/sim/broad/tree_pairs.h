// All the pairs of boxes that overlap, within one tree or between two. The work is divided by
// entries, so that threads can share it.
#ifndef SIM_BROAD_TREE_PAIRS_H
#define SIM_BROAD_TREE_PAIRS_H

#include "sim/broad/tree.h"

typedef struct {
    IndexPairs pairs;    // of names, a < b, in no set order
    size_t enough;       // a search may stop once there are more
    size_t visits;       // to nodes
    uint64_t neighbours; // as in a Grid
    Front tasks, found;
} PairSearch;

// The first step within a tree: sets `leaves` to the pairs of leaves that overlap. These
// functions are false when there is no memory.
bool tree_pair_leaves(const Tree *tree, Front *leaves, PairSearch *search);

// The second: appends the share of the pairs that falls to some of the entries.
bool tree_pair_entries(const Tree *tree, const Front *leaves, size_t first, size_t end,
                       PairSearch *search);

// Appends the pairs that some entries of one tree make with any of another's.
bool tree_pair_across(const Tree *tree, size_t first, size_t end, const Tree *other,
                      PairSearch *search);

void front_free(Front *front);
void pair_search_free(PairSearch *search);

#endif
