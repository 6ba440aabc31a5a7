// Finds the boxes that meet a box. It shares no code with the broad phase that it helps to judge.
#ifndef BENCH_BOX_TREE_H
#define BENCH_BOX_TREE_H

#include "base/array.h"
#include "geom/vec.h"

typedef struct {
    Aabb box;
    size_t index; // of a leaf, among the boxes
    size_t size;  // of the subtree, which follows its root; 1 for a leaf
} BoxNode;

typedef ARRAY(BoxNode) BoxTree;
typedef ARRAY(size_t) Indices;

void box_tree_build(BoxTree *tree, const Aabb *boxes, size_t count);

// Far cheaper than building again, but the tree grows slower as the boxes mix.
void box_tree_refit(BoxTree *tree, const Aabb *boxes);

void box_tree_find(const BoxTree *tree, const Aabb *box, Indices *found);

#endif
