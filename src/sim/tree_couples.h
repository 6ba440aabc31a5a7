// All the couples of boxes that overlap, within one tree or between two. The work is divided by
// entries, so that threads can share it.
#ifndef SIM_TREE_COUPLES_H
#define SIM_TREE_COUPLES_H

#include "sim/tree.h"

typedef struct {
    Couples couples; // of names, a < b, in no set order
    size_t enough;   // a search may stop once there are more
    size_t visits;   // to nodes
    Front tasks, found;
} Haul;

// The first step within a tree: sets `leaves` to the couples of leaves that overlap. These
// functions are false when there is no memory.
bool tree_couple_leaves(const Tree *tree, Front *leaves, Haul *haul);

// The second: appends the share of the couples that falls to some of the entries.
bool tree_couple_entries(const Tree *tree, const Front *leaves, size_t first, size_t end,
                         Haul *haul);

// Appends the couples that some entries of one tree make with any of another's.
bool tree_couple_across(const Tree *tree, size_t first, size_t end, const Tree *other, Haul *haul);

void front_free(Front *front);
void haul_free(Haul *haul);

#endif
