// Giving boxes their entries: each set is cut across its longest side, again and again, at the
// place that fills the slots on either hand. Boxes that lie on top of each other are cut by the
// kinds of their filters.
#include "sim/broad/tree.h"

#include "base/table.h"

typedef struct {
    Vec center;     // doubled
    uint32_t entry; // in the old tree
} Item;

// A sample tells enough of a set.
static size_t sampling_step(size_t count) {
    return 1 + count / 32;
}

static Vec spread_of(const Item *items, size_t count) {
    size_t step = sampling_step(count);
    Aabb box = {items[0].center, items[0].center};
    for (size_t i = step; i < count; i += step)
        box = aabb_union(box, (Aabb){items[i].center, items[i].center});
    return vec_sub(box.max, box.min);
}

static int longest_side(Vec sides) {
    return sides.x >= sides.y && sides.x >= sides.z ? 0 : sides.y >= sides.z ? 1 : 2;
}

// Whether most of the boxes are wider than the set of their centres, so that no cut parts them.
static bool is_crowd(const Tree *old, const Item *items, size_t count) {
    Vec spread = vec_scale(spread_of(items, count), 0.5);
    int majority = 0;
    for (size_t i = 0; i < count; i += sampling_step(count)) {
        Aabb box = tree_box(old, old->first_entry + items[i].entry);
        Vec sides = vec_sub(box.max, box.min);
        majority += vec_equal(vec_max(sides, spread), sides) ? 1 : -1;
    }
    return majority > 0;
}

// Sets each kind apart along x, by more than the crowd is wide.
static void part_kinds(const Tree *old, Item *items, size_t count) {
    double stride = 4 * vec_largest(spread_of(items, count)), origin = items->center.x;
    for (Item *item = items; item < items + count; item++)
        item->center.x =
            item->center.x - origin +
            old->filters[old->names.items[item->entry]].kind * (stride > 0 ? stride : 1);
}

// Moves the items below a level to the front, and returns how many. Every item is swapped, which
// costs less than guessing wrong about half of them.
static size_t partition(Item *items, size_t count, int axis, double level) {
    Item *front = items;
    for (Item *item = items; item < items + count; item++) {
        bool below = item->center.at[axis] < level;
        Item moved = *item;
        *item = *front;
        *front = moved;
        front += below;
    }
    return (size_t)(front - items);
}

// The middle of three items, which are picked by a hash so that no pattern makes it a poor one.
static double choose_level(const Item *items, size_t count, int axis) {
    double levels[3];
    uint64_t random = count;
    for (int i = 0; i < 3; i++) {
        random = (random + 1) * UINT64_C(0x9e3779b97f4a7c15);
        levels[i] = items[(random >> 32) * count >> 32].center.at[axis];
    }
    return clamp(levels[0], lesser(levels[1], levels[2]), greater(levels[1], levels[2]));
}

// Hoare's selection: moves the `wanted` lowest items to the front.
static void select_lowest(Item *items, size_t count, size_t wanted, int axis) {
    while (wanted > 0 && wanted < count) {
        double level = choose_level(items, count, axis);
        size_t below = partition(items, count, axis, level);
        if (below == 0) {
            below = partition(items, count, axis, nextafter(level, INFINITY));
            if (below >= wanted || below == 0)
                return;
        }
        if (below > wanted)
            count = below;
        else
            items += below, count -= below, wanted -= below;
    }
}

// Halves a run of places, of which the first `count` are filled, until each part is a leaf. The old
// tree is given for as long as the items may have kinds to be parted.
static void order(Item *items, size_t count, size_t places, const Tree *old) {
    for (; places > TREE_WIDTH; places /= 2)
        if (count > places / 2) {
            if (old && is_crowd(old, items, count)) {
                part_kinds(old, items, count);
                old = NULL;
            }
            select_lowest(items, count, places / 2, longest_side(spread_of(items, count)));
            order(items + places / 2, count - places / 2, places / 2, old);
            count = places / 2;
        }
}

static void copy_entries(Tree *tree, const Tree *old, const Item *items) {
    size_t numbers = tree_node_numbers(tree->dimensions);
    for (uint32_t entry = 0; entry < tree->count; entry++) {
        const double *from =
            tree_column(old, old->first_entry + items[entry].entry, old->dimensions);
        double *to = tree_column(tree, tree->first_entry + entry, tree->dimensions);
        for (size_t number = 0; number < numbers; number += TREE_WIDTH)
            to[number] = from[number];
        tree->names.items[entry] = old->names.items[items[entry].entry];
        tree_spread_filter(tree, entry);
    }
    tree->names.count = tree->count;
}

// The nodes to the right of those in use are never reached, and are left unwritten.
static bool lay_out(Tree *tree, size_t entries) {
    size_t leaves = entries / TREE_WIDTH + 1, numbers = tree_node_numbers(tree->dimensions);
    while (leaves > (size_t)1 << 3 * tree->leaf_level)
        tree->leaf_level++;
    tree->first_entry = tree_level_start(tree->leaf_level + 1);
    tree->capacity = leaves * TREE_WIDTH;
    tree->rows =
        table_allocate(tree_level_start(tree->leaf_level) + leaves, numbers * sizeof(double));
    tree->scratch = malloc(tree_scratch_size(tree) * sizeof *tree->scratch);
    if (tree->filters)
        tree->unions = calloc(tree->first_entry + tree->capacity, sizeof *tree->unions);
    if (!tree->rows || !tree->scratch || (tree->filters && !tree->unions) ||
        !ARRAY_RESERVE(&tree->names, tree->capacity))
        return false;
    for (int level = 0; level <= tree->leaf_level; level++) {
        double *rows = tree->rows + tree_level_start(level) * numbers;
        size_t full = level == tree->leaf_level ? tree->count / TREE_WIDTH : 0;
        for (size_t i = full * numbers; i < tree_level_size(tree, level, tree->capacity) * numbers;
             i++)
            rows[i] = INFINITY;
    }
    return true;
}

static void list_items(const Tree *tree, Item *items) {
    for (uint32_t entry = 0; entry < tree->names.count; entry++)
        if (tree->names.items[entry] != NONE) {
            Aabb box = tree_box(tree, tree->first_entry + entry);
            bool is_blank = box.min.x == INFINITY;
            *items++ = (Item){is_blank ? vec_zero() : vec_add(box.min, box.max), entry};
        }
}

bool tree_sort(Tree *tree, size_t spare) {
    Tree sorted = {.dimensions = tree->dimensions,
                   .uses_avx2 = tree->uses_avx2,
                   .count = tree->count,
                   .filters = tree->filters};
    Item *items = calloc(tree->count + 1, sizeof *items);
    bool succeeded = items && lay_out(&sorted, tree->count + spare);
    if (succeeded) {
        list_items(tree, items);
        order(items, tree->count, (size_t)TREE_WIDTH << 3 * sorted.leaf_level,
              tree->filters ? tree : NULL);
        copy_entries(&sorted, tree, items);
        tree_refit(&sorted);
        tree_free(tree);
        *tree = sorted;
    } else {
        tree_free(&sorted);
    }
    free(items);
    return succeeded;
}
