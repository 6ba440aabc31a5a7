// Finding the balls that meet.
#include "sim/broad/grid.h"

#include "sim/broad/lanes.h"

// Leaves at a time, so that their tasks stay in the nearest cache.
enum { BATCH = 32 };

// Of a leaf's lanes: those that have a later one to meet.
enum { ALL_BUT_LAST = (1 << (TREE_WIDTH - 1)) - 1 };

// In cells: beyond any member.
#define FAR_OFF 1e12

// Only arithmetic is left to the compiler, which would compare these one by one on a processor that
// has four lanes.
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));

typedef int32_t Bits __attribute__((vector_size(32), aligned(4), may_alias));

static inline unsigned signs_portably(const Bits *bits) {
    const Wholes *halves = (const Wholes *)bits;
    Floats low = __builtin_convertvector(halves[0], Floats),
           high = __builtin_convertvector(halves[1], Floats);
    return floats_below(low, floats_all(0)) | floats_below(high, floats_all(0)) << 4;
}

static inline void confine_portably(Lanes *times, float now) {
    for (Floats *half = (Floats *)times; half < (Floats *)(times + 1); half++)
        *half = floats_min(floats_max(*half, floats_all(now)), floats_all(1));
}

static inline unsigned negatives_portably(const Lanes *numbers) {
    const Floats *halves = (const Floats *)numbers;
    return floats_below(halves[0], floats_all(0)) | floats_below(halves[1], floats_all(0)) << 4;
}

#ifdef __x86_64__
AVX2 static inline unsigned signs_with_avx2(const Bits *bits) {
    return (unsigned)_mm256_movemask_ps((Lanes)*bits);
}

AVX2 static inline void confine_with_avx2(Lanes *times, float now) {
    *times = _mm256_min_ps(_mm256_max_ps(*times, _mm256_set1_ps(now)), _mm256_set1_ps(1));
}

AVX2 static inline unsigned negatives_with_avx2(const Lanes *numbers) {
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(*numbers, _mm256_setzero_ps(), _CMP_LT_OQ));
}
#endif

// A bit for each ball of a leaf that touches another when they are nearest. The other's numbers are
// in the order of a leaf's, and a step apart.
INLINE unsigned test_leaf(const Grid *grid, uint32_t leaf, const float *other, size_t step,
                          Machine machine) {
    const Lanes *rows = (const Lanes *)grid->rows + leaf * ball_numbers(machine.dimensions);
    Lanes offset[3], way[3], time = {0}, pace = time + 1e-30F, reach = rows[0] + other[0];
#pragma GCC unroll 3
    for (size_t axis = 0, row = 1; axis < (size_t)machine.dimensions; axis++, row += 2) {
        offset[axis] = rows[row] - other[row * step];
        way[axis] = other[(row + 1) * step] - rows[row + 1];
        time = axis == 0 ? offset[axis] * way[axis] : time + offset[axis] * way[axis];
        pace += way[axis] * way[axis];
    }
    time /= pace;
    BY_MACHINE(machine, confine, &time, grid->now);
    Lanes clearance = -(reach * reach);
#pragma GCC unroll 3
    for (int axis = 0; axis < machine.dimensions; axis++) {
        Lanes nearest = offset[axis] - way[axis] * time;
        clearance += nearest * nearest;
    }
    return BY_MACHINE(machine, negatives, &clearance);
}

// From the least slice and rows to the greatest.
typedef struct {
    Wholes first, last;
} Range;

// The cells whose leaves may hold something that reaches into an extent.
INLINE Range range_around(const Grid *grid, Extent extent) {
    const uint32_t *counts = grid->cells.counts;
    Floats scale = {SLICES, 1, 1, 0},
           last = {(float)(counts[0] - 1), (float)(counts[1] - 1), (float)(counts[2] - 1), 0},
           first =
               floats_min(floats_max((extent.min - grid->overhang) * scale, floats_all(0)), last);
    last = floats_min(floats_max((extent.max + grid->overhang) * scale, first), last);
    return (Range){__builtin_convertvector(first, Wholes), __builtin_convertvector(last, Wholes)};
}

// Lists the leaves of the cells around an extent that hold entries from one on, and returns how
// many. It may scribble on a few more. Those entries are added to the neighbours.
INLINE size_t list_leaves(const Grid *grid, Extent extent, uint32_t from, uint32_t *leaves,
                          uint64_t *neighbours, int dimensions) {
    Range range = range_around(grid, extent);
    size_t count = 0, entries = 0, stride = row_start(&grid->cells, 1, 0),
           layer = row_start(&grid->cells, 0, 1),
           length = (size_t)(range.last[0] + 1 - range.first[0]);
    const uint32_t *corner = grid->starts.items + range.first[0] + (size_t)range.first[1] * stride +
                             (dimensions == 3 ? (size_t)range.first[2] * layer : 0);
    for (int z = dimensions == 3 ? range.last[2] - range.first[2] : 0; z >= 0; z--) {
        const uint32_t *row = corner + (size_t)z * layer;
        for (int y = range.last[1] - range.first[1]; y >= 0; y--) {
            uint32_t first = row[(size_t)y * stride], end = row[(size_t)y * stride + length];
            first = first > from ? first : from;
            end = end > from ? end : from;
            uint32_t leaf = first / TREE_WIDTH, run = (end + TREE_WIDTH - 1) / TREE_WIDTH - leaf;
            for (uint32_t done = 0; done == 0 || done < run; done += 4)
                *(Wholes *)&leaves[count + done] = (Wholes){0, 1, 2, 3} + (int32_t)(leaf + done);
            count += run;
            entries += end - first;
        }
    }
    *neighbours += entries;
    return count;
}

// Few lanes pass, so this may branch on them.
static bool name_lanes(const Grid *grid, uint32_t name, uint32_t leaf, unsigned lanes,
                       IndexPairs *found) {
    if (!ARRAY_RESERVE(found, found->count + TREE_WIDTH))
        return false;
    for (; lanes; lanes &= lanes - 1) {
        uint32_t other = grid->names.items[TREE_WIDTH * leaf + (unsigned)__builtin_ctz(lanes)];
        if (!grid->filters || name == NONE ||
            filters_meet(&grid->filters[name], &grid->filters[other]))
            found->items[found->count++] = (IndexPair){name, other};
    }
    return true;
}

INLINE bool search_for(Grid *grid, const Ball *balls, const uint32_t *names, int count,
                       IndexPairs *found, Machine machine) {
    Extent one = ball_extent(&balls[0], grid->now),
           other = ball_extent(&balls[count - 1], grid->now);
    uint32_t *leaves = grid->leaves.items, *passed = leaves;
    uint64_t neighbours = 0;
    size_t leaf_count =
        list_leaves(grid, (Extent){floats_min(one.min, other.min), floats_max(one.max, other.max)},
                    0, leaves, &neighbours, machine.dimensions);
    grid->neighbours += neighbours * (uint64_t)count;
    float numbers[2][7];
#pragma GCC unroll 2
    for (int i = 0; i < count; i++) {
        numbers[i][0] = balls[i].radius;
#pragma GCC unroll 3
        for (int axis = 0; axis < machine.dimensions; axis++) {
            numbers[i][1 + 2 * axis] = balls[i].center[axis];
            numbers[i][2 + 2 * axis] = balls[i].way[axis];
        }
    }
    const Grid copy = {.rows = grid->rows, .now = grid->now};
    uint32_t *lanes = leaves + leaf_count, *next = lanes;
    for (const uint32_t *leaf = leaves; leaf < lanes; leaf++) {
        *next = test_leaf(&copy, *leaf, numbers[0], 1, machine) |
                (count == 2 ? test_leaf(&copy, *leaf, numbers[1], 1, machine) << TREE_WIDTH : 0);
        *passed = *leaf;
        passed += *next != 0;
        next += *next != 0;
    }
    for (size_t i = 0; leaves + i < passed; i++)
        if (!name_lanes(grid, names[0], leaves[i], lanes[i] & 0xff, found) ||
            (count == 2 && !name_lanes(grid, names[1], leaves[i], lanes[i] >> TREE_WIDTH, found)))
            return false;
    return true;
}

INLINE bool search_as(Grid *grid, const Ball *balls, const uint32_t *names, int count,
                      IndexPairs *found, Machine machine) {
    return count == 1 ? search_for(grid, balls, names, 1, found, machine)
                      : search_for(grid, balls, names, 2, found, machine);
}

// What four balls cover on one axis in the whole span.
INLINE Extent cover_of(const float *column, size_t axis) {
    Floats radii = *(const Floats *)column,
           first = *(const Floats *)&column[(1 + 2 * axis) * TREE_WIDTH],
           last = first + *(const Floats *)&column[(2 + 2 * axis) * TREE_WIDTH];
    return (Extent){floats_min(first, last) - radii, floats_max(first, last) + radii};
}

// It passes over what is not a number.
INLINE float least_of(Floats one, Floats other) {
    Floats four = floats_min(one, floats_min(other, floats_all(INFINITY))),
           two = floats_min(four, (Floats){four[2], four[3], four[0], four[1]});
    return floats_min(two, (Floats){two[1], two[0], two[3], two[2]})[0];
}

// Of the leaves that begin among some entries.
static uint32_t leaf_from(size_t entry) {
    return (uint32_t)((entry + TREE_WIDTH - 1) / TREE_WIDTH);
}

void grid_measure(const Grid *grid, size_t first, size_t end) {
    for (uint32_t leaf = leaf_from(first); leaf < leaf_from(end); leaf++) {
        const float *column = grid_column(grid, TREE_WIDTH * leaf, grid->dimensions);
        Extent *extent = &grid->extents.items[leaf];
        *extent = (Extent){{0}, {0}};
        for (size_t axis = 0; axis < (size_t)grid->dimensions; axis++) {
            Extent low = cover_of(column, axis), high = cover_of(column + TREE_WIDTH / 2, axis);
            ((float *)&extent->min)[axis] = least_of(low.min, high.min);
            ((float *)&extent->max)[axis] = -least_of(-low.max, -high.max);
        }
    }
}

// Lists a leaf's entries beside itself, and beside each later leaf that they reach into.
INLINE bool list_tasks(const Grid *grid, uint32_t leaf, PairSearch *search, Machine machine) {
    uint32_t first = TREE_WIDTH * leaf, *leaves = search->found.nodes.items;
    uint64_t neighbours = 0, own = 0;
    size_t leaf_count = list_leaves(grid, grid->extents.items[leaf], first + TREE_WIDTH, leaves,
                                    &neighbours, machine.dimensions);
    if (!make_room(&search->tasks, leaf_count + 1))
        return false;
    for (uint32_t lane = 0; lane < TREE_WIDTH; lane++)
        own += grid->names.items[first + lane] != NONE;
    search->neighbours += own * neighbours + own * (own - 1) / 2;
    const Lanes *rows = (const Lanes *)grid_column(grid, first, machine.dimensions);
    Lanes mins[3], maxes[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < machine.dimensions; axis++) {
        Lanes way = rows[2 + 2 * axis] / 2, half = (Lanes)((Bits)way & INT32_MAX) + rows[0];
        mins[axis] = rows[1 + 2 * axis] + way - half;
        maxes[axis] = rows[1 + 2 * axis] + way + half;
    }
    const Front tasks = search->tasks;
    size_t count = extend(&tasks, tasks.nodes.count, leaf, first, ALL_BUT_LAST, machine);
    for (size_t i = 0; i < leaf_count; i++) {
        const Extent *other = &grid->extents.items[leaves[i]];
        Bits inside = ~(Bits){0};
#pragma GCC unroll 3
        for (int axis = 0; axis < machine.dimensions; axis++)
            inside &=
                (Bits)(mins[axis] - other->max[axis]) & (Bits)(other->min[axis] - maxes[axis]);
        count =
            extend(&tasks, count, leaves[i], first, BY_MACHINE(machine, signs, &inside), machine);
    }
    search->tasks.probes.count = search->tasks.nodes.count = count;
    return true;
}

INLINE bool pair_batch_as(const Grid *shared, uint32_t first, uint32_t end, PairSearch *search,
                          Machine machine) {
    // A copy, which the stores below cannot be taken to change.
    const Grid grid = *shared;
    search->tasks.probes.count = search->tasks.nodes.count = 0;
    for (uint32_t leaf = first; leaf < end; leaf++)
        if (!list_tasks(&grid, leaf, search, machine))
            return false;
    const Front tasks = search->tasks;
    if (!ARRAY_RESERVE(&search->found.probes, 2 * tasks.nodes.count))
        return false;
    uint32_t *passed = search->found.probes.items, *next = passed;
    for (uint32_t i = 0; i < tasks.nodes.count; i++) {
        uint32_t leaf = tasks.probes.items[i], entry = tasks.nodes.items[i];
        unsigned later = leaf == entry / TREE_WIDTH ? ~1U << entry % TREE_WIDTH : ~0U;
        next[0] = i;
        next[1] = later & test_leaf(&grid, leaf, grid_column(&grid, entry, machine.dimensions),
                                    TREE_WIDTH, machine);
        next += next[1] != 0 ? 2 : 0;
    }
    for (; passed < next; passed += 2)
        if (!name_lanes(shared, grid.names.items[tasks.nodes.items[passed[0]]],
                        tasks.probes.items[passed[0]], passed[1], &search->pairs))
            return false;
    return true;
}

#ifdef __x86_64__
AVX2 static bool search_with_avx2(Grid *grid, const Ball *balls, const uint32_t *names, int count,
                                  IndexPairs *found) {
    return IN_LANES(true, search_as, grid, balls, names, count, found);
}

AVX2 static bool pair_batch_with_avx2(const Grid *grid, uint32_t first, uint32_t end,
                                      PairSearch *search) {
    return IN_LANES(true, pair_batch_as, grid, first, end, search);
}
#endif

bool grid_search(Grid *grid, const Ball *balls, const uint32_t *names, int count,
                 IndexPairs *found) {
    return AT_BEST(search, grid, balls, names, count, found);
}

bool grid_pair_entries(const Grid *grid, size_t first, size_t end, PairSearch *search) {
    size_t before = search->pairs.count;
    bool succeeded = ARRAY_RESERVE(&search->found.nodes, grid->homes.count + TREE_WIDTH);
    for (uint32_t leaf = leaf_from(first), last = leaf_from(end);
         leaf < last && search->pairs.count <= search->enough && succeeded; leaf += BATCH)
        succeeded =
            AT_BEST(pair_batch, grid, leaf, leaf + BATCH < last ? leaf + BATCH : last, search);
    order_each_pair(&search->pairs, before);
    return succeeded;
}

static Floats corner_in_cells(const Grid *grid, Vec corner) {
    Vec far = vec(FAR_OFF, FAR_OFF, FAR_OFF);
    return floats_of(vec_min(vec_max(in_cells(&grid->cells, corner), vec_negate(far)), far));
}

// A bit for each of four balls that reaches into an extent at some time.
static unsigned test_half(const float *column, Extent extent, int dimensions) {
    unsigned lanes = 15;
    for (size_t axis = 0; axis < (size_t)dimensions; axis++) {
        Extent cover = cover_of(column, axis);
        lanes &= floats_below(cover.min, floats_all(extent.max[axis])) &
                 floats_below(floats_all(extent.min[axis]), cover.max);
    }
    return lanes;
}

bool grid_search_box(Grid *grid, const Aabb *box, uint32_t name, IndexPairs *found) {
    Extent extent = {corner_in_cells(grid, box->min), corner_in_cells(grid, box->max)};
    size_t count = list_leaves(grid, extent, 0, grid->leaves.items, &grid->neighbours, 3);
    for (const uint32_t *leaf = grid->leaves.items; leaf < grid->leaves.items + count; leaf++) {
        const float *column = grid_column(grid, TREE_WIDTH * *leaf, grid->dimensions);
        if (!name_lanes(grid, name, *leaf,
                        test_half(column, extent, grid->dimensions) |
                            test_half(column + TREE_WIDTH / 2, extent, grid->dimensions) << 4,
                        found))
            return false;
    }
    return true;
}

Aabb grid_box(const Grid *grid, uint32_t entry) {
    Ball ball = grid_ball(grid, entry, grid->dimensions);
    Extent extent = ball_extent(&ball, 0);
    Aabb box = {vec_zero(), vec_zero()};
    for (int axis = 0; axis < grid->dimensions; axis++) {
        box.min.at[axis] = grid->cells.origin.at[axis] + extent.min[axis] / grid->cells.per_length;
        box.max.at[axis] = grid->cells.origin.at[axis] + extent.max[axis] / grid->cells.per_length;
    }
    return box;
}

void grid_free(Grid *grid) {
    free(grid->rows);
    ARRAY_FREE(&grid->starts);
    ARRAY_FREE(&grid->homes);
    ARRAY_FREE(&grid->names);
    ARRAY_FREE(&grid->leaves);
    ARRAY_FREE(&grid->extents);
}
