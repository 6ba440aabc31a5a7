#include "harness/box_tree.h"

#include "harness/require.h"

// Moves those on the low side of the middle of the longest axis to the front, and counts them.
static size_t split(const Aabb *boxes, size_t *order, size_t count) {
    Aabb span = {boxes[order[0]].min, boxes[order[0]].min};
    for (size_t i = 1; i < count; i++)
        span = aabb_union(span, (Aabb){boxes[order[i]].min, boxes[order[i]].min});
    Vec extent = vec_sub(span.max, span.min);
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (extent.at[other] > extent.at[axis])
            axis = other;

    size_t low = 0;
    for (size_t i = 0; i < count; i++) {
        size_t index = order[i];
        if (boxes[index].min.at[axis] < span.min.at[axis] + extent.at[axis] / 2) {
            order[i] = order[low];
            order[low++] = index;
        }
    }
    return low > 0 && low < count ? low : count / 2;
}

static void arrange(BoxNode *root, const Aabb *boxes, size_t *order, size_t count) {
    *root = (BoxNode){.index = order[0], .size = 2 * count - 1};
    if (count == 1)
        return;
    size_t low = split(boxes, order, count);
    arrange(root + 1, boxes, order, low);
    arrange(root + 2 * low, boxes, order + low, count - low);
}

void box_tree_build(BoxTree *tree, const Aabb *boxes, size_t count) {
    tree->count = 0;
    if (count == 0)
        return;
    require(ARRAY_RESIZE(tree, 2 * count - 1), "out of memory");
    size_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    arrange(tree->items, boxes, order, count);
    free(order);
    box_tree_refit(tree, boxes);
}

void box_tree_refit(BoxTree *tree, const Aabb *boxes) {
    for (size_t i = tree->count; i-- > 0;) {
        BoxNode *node = &tree->items[i];
        node->box = node->size == 1 ? boxes[node->index]
                                    : aabb_union(node[1].box, node[1 + node[1].size].box);
    }
}

void box_tree_find(const BoxTree *tree, const Aabb *box, Indices *found) {
    found->count = 0;
    for (size_t i = 0; i < tree->count;) {
        const BoxNode *node = &tree->items[i];
        bool meets = aabb_meets(&node->box, box);
        if (meets && node->size == 1)
            require(ARRAY_PUSH(found, node->index), "out of memory");
        i += meets ? 1 : node->size;
    }
}
