#include "sim/broad/region.h"

#include "sim/broad/edges.h"

static bool search_box(Broad *broad, Aabb box) {
    Query query = {1, {NONE}, {box}};
    for (Tree *tree = broad->trees; tree < broad->trees + TREE_COUNT; tree++)
        if (tree->count > 0 && !tree_search(tree, &query, NONE, &broad->found))
            return false;
    return broad->grid.count == 0 || grid_search_box(&broad->grid, &box, NONE, &broad->found);
}

// No filed box reaches half a room beyond an edge, so the images next door are enough.
static bool search_images(Broad *broad, Aabb box, int axis) {
    if (axis == 3)
        return search_box(broad, box);
    double period = broad->env->torus.period.at[axis];
    for (int rooms = -(period > 0); rooms <= (period > 0); rooms++) {
        Aabb image = box;
        image.min.at[axis] += rooms * period;
        image.max.at[axis] += rooms * period;
        if (!search_images(broad, image, axis + 1))
            return false;
    }
    return true;
}

bool broad_within(Broad *broad, const Aabb *box, Indices *ranks) {
    BodyPairs *found = &broad->found;
    found->count = 0;
    if (!search_images(broad, box_brought_in(&broad->env->torus, *box), 0) ||
        !sort_index_pairs(found, &broad->sorting))
        return false;
    drop_repeats(found);
    if (!ARRAY_RESIZE(ranks, found->count))
        return false;
    for (size_t i = 0; i < found->count; i++)
        ranks->items[i] = found->items[i].b;
    return true;
}
