// Finding the boxes that overlap. Each visit appends the lanes that passed to a list.
#include "sim/broad/lanes.h"

// The box that is sought, laid out like a node's but with each pair of rows swapped. Two boxes
// overlap if every sum of their rows is negative.
typedef struct {
    double rows[6];
} Probe;

// A bit for each child of a node that overlaps the probe.
static inline unsigned test_portably(const double *node, const Probe *probe, int dimensions) {
    typedef double Two __attribute__((vector_size(16), may_alias));
    typedef uint64_t Bits __attribute__((vector_size(16)));
    Bits lanes = {0, 0};
#pragma GCC unroll 4
    for (int lane = 0; lane < TREE_WIDTH; lane += 2) {
        Bits signs = {UINT64_MAX, UINT64_MAX};
#pragma GCC unroll 6
        for (int row = 0; row < 2 * dimensions; row++)
            signs &= (Bits)(*(const Two *)&node[row * TREE_WIDTH + lane] + probe->rows[row]);
        lanes |= signs >> 63 << lane;
    }
    return (unsigned)(lanes[0] | lanes[1] << 1);
}

#ifdef __x86_64__
AVX2 static inline unsigned test_with_avx2(const double *node, const Probe *probe, int dimensions) {
    __m256d low = _mm256_castsi256_pd(_mm256_set1_epi64x(-1)), high = low;
#pragma GCC unroll 6
    for (int row = 0; row < 2 * dimensions; row++, node += TREE_WIDTH) {
        __m256d side = _mm256_set1_pd(probe->rows[row]);
        low = _mm256_and_pd(low, side + _mm256_load_pd(node));
        high = _mm256_and_pd(high, side + _mm256_load_pd(node + 4));
    }
    return (unsigned)(_mm256_movemask_pd(low) | _mm256_movemask_pd(high) << 4);
}
#endif

INLINE unsigned test_node(const double *rows, uint32_t node, const Probe *probe, Machine machine) {
    return BY_MACHINE(machine, test, rows + node * tree_node_numbers(machine.dimensions), probe,
                      machine.dimensions);
}

// Clears the lanes of a node's children that hold nothing for a filter, if there is one, to meet.
INLINE unsigned sift(const Tree *tree, uint32_t node, const Filter *filter, unsigned lanes) {
    for (unsigned left = filter ? lanes : 0; left; left &= left - 1) {
        unsigned lane = (unsigned)__builtin_ctz(left);
        if (!filters_meet(filter, &tree->unions[TREE_WIDTH * node + 1 + lane]))
            lanes ^= 1U << lane;
    }
    return lanes;
}

INLINE unsigned visit(const Tree *tree, uint32_t node, const Probe *probe, const Filter *filter,
                      Machine machine) {
    return sift(tree, node, filter, test_node(tree->rows, node, probe, machine));
}

INLINE Probe probe_for(Aabb box) {
    return (Probe){{-box.max.x, box.min.x, -box.max.y, box.min.y, -box.max.z, box.min.z}};
}

// Lists the leaves that a probe may overlap, at the start of the scratch space. Going down from
// the root, each visit would wait for the last. So the nodes above the hint are visited first, all
// at once, and most of what they leave is near the leaves.
INLINE size_t find_leaves(Tree *shared, const Probe *probe, const Filter *filter, uint32_t hint,
                          Machine machine) {
    // A copy, which the stores below cannot be taken to change.
    const Tree tree = *shared;
    uint32_t *lists = tree.scratch, first_leaf = tree_parent(tree.first_entry);
    size_t leaf_end = 0, node_start = tree_node_room(&tree), node_end = node_start;
    if (tree.leaf_level == 0) {
        lists[leaf_end++] = 0;
    } else if (hint == NONE) {
        lists[node_end++] = 0;
    } else {
        uint32_t node = tree_parent(tree_parent(tree.first_entry + hint));
        leaf_end = list_lanes(visit(&tree, node, probe, filter, machine), TREE_WIDTH * node + 1,
                              lists, machine);
        while (node > 0) {
            unsigned others = ~(1U << (node - 1) % TREE_WIDTH);
            node = tree_parent(node);
            node_end += list_lanes(visit(&tree, node, probe, filter, machine) & others,
                                   TREE_WIDTH * node + 1, lists + node_end, machine);
        }
    }
    for (size_t i = node_start; i < node_end; i++) {
        uint32_t first = TREE_WIDTH * lists[i] + 1;
        size_t if_leaves = -(size_t)(first >= first_leaf),
               count =
                   list_lanes(visit(&tree, lists[i], probe, filter, machine), first,
                              lists + ((leaf_end & if_leaves) | (node_end & ~if_leaves)), machine);
        leaf_end += count & if_leaves;
        node_end += count & ~if_leaves;
    }
    shared->detours = leaf_end + node_end - node_start;
    return leaf_end;
}

INLINE bool search_for(Tree *tree, const Query *query, int boxes, bool filtered, uint32_t hint,
                       IndexPairs *found, Machine machine) {
    Probe around =
        probe_for(boxes == 1 ? query->boxes[0] : aabb_union(query->boxes[0], query->boxes[1]));
    const Filter *filters[2] = {NULL, NULL};
    Filter either;
    if (filtered) {
        filters[0] = &tree->filters[query->names[0]];
        filters[1] = &tree->filters[query->names[boxes - 1]];
        either = filters_union(filters[0], filters[1]);
    }
    size_t leaf_count = find_leaves(tree, &around, filtered ? &either : NULL, hint, machine),
           count = 0;
    const Probe probes[2] = {probe_for(query->boxes[0]), probe_for(query->boxes[boxes - 1])};
    const double *rows = tree->rows;
    const uint32_t *leaves = tree->scratch, *names = tree->names.items,
                   first_entry = tree->first_entry;
    // The top bit of each tells which box found it.
    uint32_t *entries = tree->scratch + 2 * tree_node_room(tree);
    for (size_t i = 0; i < leaf_count; i++) {
        uint32_t leaf = leaves[i], first = TREE_WIDTH * leaf + 1 - first_entry;
#pragma GCC unroll 2
        for (int box = 0; box < boxes; box++)
            count += list_lanes(
                sift(tree, leaf, filters[box], test_node(rows, leaf, &probes[box], machine)),
                first + ((uint32_t)box << 31), entries + count, machine);
    }
    size_t before = found->count;
    if (!ARRAY_RESIZE(found, before + count))
        return false;
    for (size_t i = 0; i < count; i++)
        found->items[before + i] =
            (IndexPair){query->names[entries[i] >> 31], names[entries[i] & INT32_MAX]};
    return true;
}

INLINE bool search_as(Tree *tree, const Query *query, uint32_t hint, IndexPairs *found,
                      Machine machine) {
    if (tree->filters && query->names[0] != NONE)
        return search_for(tree, query, query->count == 1 ? 1 : 2, true, hint, found, machine);
    return query->count == 1 ? search_for(tree, query, 1, false, hint, found, machine)
                             : search_for(tree, query, 2, false, hint, found, machine);
}

INLINE Probe probe_at(const double *column, int dimensions) {
    Probe probe;
#pragma GCC unroll 6
    for (int row = 0; row < 2 * dimensions; row++)
        probe.rows[row] = column[(size_t)(row ^ 1) * TREE_WIDTH];
    return probe;
}

INLINE void advance_as(const Tree *tree, const Tree *shared_probed, const Front *front,
                       size_t first, size_t end, Front *next, Machine machine) {
    // Copies, which the stores below cannot be taken to change.
    const double *rows = tree->rows;
    const Tree probed = *shared_probed;
    const Front from = *front, to = *next;
    size_t count = to.nodes.count;
    for (size_t i = first; i < end; i++) {
        uint32_t slot = from.probes.items[i], node = from.nodes.items[i];
        Probe probe = probe_at(tree_column(&probed, slot, machine.dimensions), machine.dimensions);
        count = extend(&to, count, slot, TREE_WIDTH * node + 1,
                       test_node(rows, node, &probe, machine), machine);
    }
    next->probes.count = next->nodes.count = count;
}

INLINE void pair_siblings_as(const Tree *tree, uint32_t first, uint32_t end, Front *next,
                             Machine machine) {
    const double *rows = tree->rows;
    const Front to = *next;
    size_t count = to.nodes.count;
    for (uint32_t node = first; node < end; node++) {
#pragma GCC unroll 7
        for (uint32_t lane = 0; lane < TREE_WIDTH - 1; lane++) {
            Probe probe = probe_at(rows + node * tree_node_numbers(machine.dimensions) + lane,
                                   machine.dimensions);
            unsigned later = test_node(rows, node, &probe, machine) & ~1U << lane;
            count = extend(&to, count, TREE_WIDTH * node + 1 + lane, TREE_WIDTH * node + 1, later,
                           machine);
        }
    }
    next->probes.count = next->nodes.count = count;
}

#ifdef __x86_64__
AVX2 static bool search_with_avx2(Tree *tree, const Query *query, uint32_t hint,
                                  IndexPairs *found) {
    return IN_LANES(true, search_as, tree, query, hint, found);
}

AVX2 static void advance_with_avx2(const Tree *tree, const Tree *probed, const Front *front,
                                   size_t first, size_t end, Front *next) {
    IN_LANES(true, advance_as, tree, probed, front, first, end, next);
}

AVX2 static void pair_siblings_with_avx2(const Tree *tree, uint32_t first, uint32_t end,
                                         Front *next) {
    IN_LANES(true, pair_siblings_as, tree, first, end, next);
}
#endif

bool tree_search(Tree *tree, const Query *query, uint32_t hint, IndexPairs *found) {
    return AT_BEST(search, tree, query, hint, found);
}

// Drops from a front, after its first few, what the filters part.
static void sift_front(const Tree *tree, const Tree *probed, Front *front, size_t kept) {
    if (!tree->filters)
        return;
    for (size_t i = kept; i < front->nodes.count; i++) {
        uint32_t probe = front->probes.items[i], node = front->nodes.items[i];
        front->probes.items[kept] = probe;
        front->nodes.items[kept] = node;
        kept += filters_meet(&probed->unions[probe], &tree->unions[node]);
    }
    front->probes.count = front->nodes.count = kept;
}

bool tree_advance(const Tree *tree, const Tree *probed, const Front *front, size_t first,
                  size_t end, Front *next) {
    if (!make_room(next, end - first))
        return false;
    size_t before = next->nodes.count;
    AT_BEST(advance, tree, probed, front, first, end, next);
    sift_front(tree, probed, next, before);
    return true;
}

bool tree_pair_siblings(const Tree *tree, uint32_t first, uint32_t end, Front *next) {
    if (!make_room(next, (size_t)(end - first) * TREE_WIDTH))
        return false;
    size_t before = next->nodes.count;
    AT_BEST(pair_siblings, tree, first, end, next);
    sift_front(tree, tree, next, before);
    return true;
}
