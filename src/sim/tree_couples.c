#include "sim/tree_couples.h"

// Entries at a time, so that the fronts stay in the nearest cache.
enum { BATCH = 256 };

typedef struct {
    size_t first, end;
} Range;

static void clear(Front *front) {
    front->probes.count = front->nodes.count = 0;
}

static void swap(Front *one, Front *other) {
    Front was = *one;
    *one = *other;
    *other = was;
}

// Sets some entries against the root of another tree.
static bool start_at_root(Front *front, const Tree *tree, Range entries) {
    size_t count = entries.end - entries.first;
    if (!ARRAY_RESIZE(&front->probes, count) || !ARRAY_RESIZE(&front->nodes, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        front->probes.items[i] = tree->first_entry + (uint32_t)(entries.first + i);
        front->nodes.items[i] = 0;
    }
    return true;
}

// The first node whose children all come after so many slots of a level.
static uint32_t parent_after(int level, size_t slots) {
    return tree_level_start(level - 1) + (uint32_t)((slots + TREE_WIDTH - 1) / TREE_WIDTH);
}

// From couples of parents, the earlier one the probe, to those of their children in `found`. To
// these are added the couples that some slots make with their later siblings.
static bool descend(const Tree *tree, int level, const Front *parents, Range couples, Range slots,
                    Haul *haul) {
    Front *tasks = &haul->tasks;
    clear(tasks);
    clear(&haul->found);
    // Only the children that reach the other parent need be tested against its children.
    if (!tree_advance(tree, tree, &(Front){parents->nodes, parents->probes}, couples.first,
                      couples.end, tasks))
        return false;
    *tasks = (Front){tasks->nodes, tasks->probes};
    haul->visits += couples.end - couples.first + tasks->nodes.count;
    return tree_advance(tree, tree, tasks, 0, tasks->nodes.count, &haul->found) &&
           tree_pair_siblings(tree, parent_after(level, slots.first),
                              parent_after(level, slots.end), &haul->found);
}

bool tree_couple_leaves(const Tree *tree, Front *leaves, Haul *haul) {
    clear(leaves);
    for (int level = 1; level <= tree->leaf_level && leaves->nodes.count <= haul->enough; level++) {
        if (!descend(tree, level, leaves, (Range){0, leaves->nodes.count},
                     (Range){0, tree_level_size(tree, level, tree->names.count)}, haul))
            return false;
        swap(leaves, &haul->found);
    }
    return true;
}

static bool name_found(const Tree *probed, const Tree *tree, Haul *haul) {
    const Front found = haul->found;
    size_t before = haul->couples.count;
    if (!ARRAY_RESERVE(&haul->couples, before + found.nodes.count))
        return false;
    uint32_t first_probe = probed->first_entry, first_node = tree->first_entry;
    for (size_t i = 0; i < found.nodes.count; i++)
        haul->couples.items[before + i] =
            couple_of(probed->names.items[found.probes.items[i] - first_probe],
                      tree->names.items[found.nodes.items[i] - first_node]);
    haul->couples.count += found.nodes.count;
    return true;
}

static Range batch_from(size_t first, size_t end) {
    return (Range){first, first + BATCH < end ? first + BATCH : end};
}

bool tree_couple_entries(const Tree *tree, const Front *leaves, size_t first, size_t end,
                         Haul *haul) {
    uint64_t total = leaves->nodes.count, entries = tree->names.count;
    for (; first < end && haul->couples.count <= haul->enough; first += BATCH) {
        Range slots = batch_from(first, end), couples = {(size_t)(total * slots.first / entries),
                                                         (size_t)(total * slots.end / entries)};
        if (!descend(tree, tree->leaf_level + 1, leaves, couples, slots, haul) ||
            !name_found(tree, tree, haul))
            return false;
    }
    return true;
}

bool tree_couple_across(const Tree *tree, size_t first, size_t end, const Tree *other, Haul *haul) {
    for (; first < end && haul->couples.count <= haul->enough; first += BATCH) {
        if (!start_at_root(&haul->found, tree, batch_from(first, end)))
            return false;
        for (int level = 0; level <= other->leaf_level; level++) {
            swap(&haul->tasks, &haul->found);
            clear(&haul->found);
            haul->visits += haul->tasks.nodes.count;
            if (!tree_advance(other, tree, &haul->tasks, 0, haul->tasks.nodes.count, &haul->found))
                return false;
        }
        if (!name_found(tree, other, haul))
            return false;
    }
    return true;
}

void front_free(Front *front) {
    ARRAY_FREE(&front->probes);
    ARRAY_FREE(&front->nodes);
}

void haul_free(Haul *haul) {
    ARRAY_FREE(&haul->couples);
    front_free(&haul->tasks);
    front_free(&haul->found);
}
