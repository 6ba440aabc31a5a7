// Filing boxes in the grid.
#include "sim/grid.h"

enum {
    LEAST_OCTAVE = -160,
    OCTAVES = 384,
    // A level is folded when it has more cells than this for each box.
    SPARSEST = 6,
    MOST_DOUBLINGS = 40,
    // Enough that the strides of a folded level keep a cell's 26 neighbours apart.
    LEAST_BUCKETS = 64
};

// Fractions of a folded table from row to row and from layer to layer: powers of the plastic
// number, which spread a lattice more evenly than a hash would.
#define ROW_FRACTION 0.7548776662466927
#define LAYER_FRACTION 0.5698402909980532

// A late box joins a level whose cells are between these multiples of its size, or are
// larger but will not be crowded by it.
#define TIGHTEST_FIT 0.7
#define LOOSEST_FIT 6.0

static Vec sides_of(const Aabb *box) {
    return vec_sub(box->max, box->min);
}

static int octave_of(const GridItem *item) {
    double side = vec_largest(sides_of(&item->box));
    uint64_t bits;
    memcpy(&bits, &side, sizeof bits);
    int octave = (int)(bits >> 52) - 1023 - LEAST_OCTAVE;
    octave = octave < 0 ? 0 : octave >= OCTAVES ? OCTAVES - 1 : octave;
    return item->point ? octave : OCTAVES + octave;
}

static GridLevel level_for(const GridItem *item) {
    return (GridLevel){.points = item->point,
                       .reach = sides_of(&item->box),
                       .corners = {item->box.min, item->box.min},
                       .newest_late = NONE};
}

static inline void widen(GridLevel *level, Vec sides, const Aabb *corners) {
    level->reach = vec_max(level->reach, sides);
    level->corners = aabb_union(level->corners, *corners);
}

static void choose_cells(GridLevel *level, Vec cell, int dimensions) {
    level->origin = level->corners.min;
    level->cell = vec_largest(cell);
    level->per_cell = vec_zero();
    // A little over the longest box, so that rounding cannot put a neighbour two cells away.
    for (int axis = 0; axis < dimensions; axis++)
        level->per_cell.at[axis] = 0.999 / greater(cell.at[axis], 1e-50);
}

// Thin boxes that are spread out would get thin cells, of which any search crosses a great many. So
// the shortest side of a cell is doubled, while that fills the grid and leaves it no longer than
// twice the longest box.
static Vec cell_for(const GridLevel *level, int dimensions) {
    Vec cell = level->reach, extent = sides_of(&level->corners);
    for (int doublings = 0; doublings < MOST_DOUBLINGS; doublings++) {
        double cells = 1;
        int shortest = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            cells *= extent.at[axis] / cell.at[axis] + 1;
            shortest = cell.at[axis] < cell.at[shortest] ? axis : shortest;
        }
        if (cells <= SPARSEST / 2.0 * level->entry_count)
            return cell;
        cell.at[shortest] *= 2;
        if (!(cell.at[shortest] <= 2 * vec_largest(level->reach)))
            break;
    }
    return level->reach;
}

static uint32_t power_of_two_above(double least) {
    uint32_t power = LEAST_BUCKETS;
    while (power < least)
        power *= 2;
    return power;
}

// Returns the number of buckets.
static uint32_t choose_buckets(GridLevel *level, int dimensions) {
    // Two spare cells to a side keep one row's neighbours out of the next row.
    double cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        level->last_cell[axis] = grid_cell(level, axis, level->corners.max.at[axis]);
        cells *= axis < dimensions ? (double)level->last_cell[axis] + 3 : 1;
    }
    level->folded = cells > SPARSEST * (double)level->entry_count + LEAST_BUCKETS;
    uint32_t buckets = power_of_two_above(level->folded ? 2.0 * level->entry_count : cells);
    level->bucket_mask = buckets - 1;
    if (level->folded) {
        level->stride_y = (uint32_t)(buckets * ROW_FRACTION) | 1;
        level->stride_z = (uint32_t)(buckets * LAYER_FRACTION) | 1;
    } else {
        level->stride_y = (uint32_t)level->last_cell[0] + 3;
        level->stride_z = level->stride_y * ((uint32_t)level->last_cell[1] + 3);
    }
    return buckets;
}

typedef struct {
    const uint32_t *names;
    size_t count;
    GridSource source;
    const void *context;
    Box *boxes;
    uint16_t level_of[2 * OCTAVES]; // plus one
} Filing;

static bool survey_octaves(Grid *grid, Filing *filing) {
    for (size_t i = 0; i < filing->count; i++) {
        GridItem item = filing->source(filing->context, filing->names[i]);
        int octave = octave_of(&item);
        if (!filing->level_of[octave]) {
            if (!ARRAY_PUSH(&grid->levels, level_for(&item)))
                return false;
            filing->level_of[octave] = (uint16_t)grid->levels.count;
        }
        GridLevel *level = &grid->levels.items[filing->level_of[octave] - 1];
        widen(level, sides_of(&item.box), &(Aabb){item.box.min, item.box.min});
        level->entry_count++;
        grid->scratch.items[i] = (uint32_t)octave;
        filing->boxes[i] = box_from(&item.box);
    }
    return true;
}

// Fewer levels mean fewer searches, so octaves share one while its cells stay of a fair size for
// the boxes that began it. The levels come out smallest first.
static bool merge_octaves(Grid *grid, Filing *filing) {
    size_t octaves = grid->levels.count;
    if (!ARRAY_RESERVE(&grid->levels, 2 * octaves + 1)) // never null, even for an empty grid
        return false;
    GridLevel *surveyed = grid->levels.items, *merged = surveyed + octaves, *last = NULL;
    double founding_side = 0;
    for (int octave = 0; octave < 2 * OCTAVES; octave++) {
        if (!filing->level_of[octave])
            continue;
        const GridLevel *level = &surveyed[filing->level_of[octave] - 1];
        double side = vec_largest(level->reach);
        bool outnumbers = last && level->entry_count > last->entry_count;
        double allowed = founding_side * (outnumbers ? 4.5 : 2.1);
        if (last && last->points == level->points && side <= allowed) {
            widen(last, level->reach, &level->corners);
            last->entry_count += level->entry_count;
        } else {
            last = last ? last + 1 : merged;
            *last = *level;
            founding_side = side;
        }
        filing->level_of[octave] = (uint16_t)(last - merged + 1);
    }
    grid->levels.count = last ? (size_t)(last - merged + 1) : 0;
    if (last)
        memmove(surveyed, merged, grid->levels.count * sizeof *merged);
    return true;
}

static bool lay_out_levels(Grid *grid) {
    uint32_t buckets = 0, entries = 0;
    for (size_t i = 0; i < grid->levels.count; i++) {
        GridLevel *level = &grid->levels.items[i];
        Vec rounding =
            vec_scale(vec_max(vec_abs(level->corners.min), vec_abs(level->corners.max)), 0x1p-23);
        level->is_near = vec_largest(rounding) < 0.02 * lesser(level->reach.x, level->reach.y) &&
                         level->reach.x > 1e-30 && level->reach.x < 1e30;
        level->rounding = level->is_near ? rounding : vec_zero();
        level->reach = vec_add(level->reach, level->rounding);
        choose_cells(level, cell_for(level, grid->dimensions), grid->dimensions);
        level->first_bucket = buckets;
        level->first_entry = entries;
        buckets += choose_buckets(level, grid->dimensions);
        entries += level->entry_count;
    }
    if (!ARRAY_RESIZE(&grid->bucket_starts, (size_t)buckets + 1))
        return false;
    memset(grid->bucket_starts.items, 0, grid->bucket_starts.count * sizeof(uint32_t));
    return true;
}

// A counting sort by bucket. `scratch` holds each box's octave, and then its bucket.
static void sort_into_buckets(Grid *grid, const Filing *filing) {
    uint32_t *starts = grid->bucket_starts.items, *bucket_of = grid->scratch.items;
    uint32_t *row_tag_of = bucket_of + filing->count;
    // Only folded levels read the row tags, and memory that is never written costs nothing.
    bool any_folded = false;
    for (size_t i = 0; i < grid->levels.count; i++)
        any_folded |= grid->levels.items[i].folded;
    for (size_t i = 0; i < filing->count; i++) {
        const GridLevel *level = &grid->levels.items[filing->level_of[bucket_of[i]] - 1];
        Floats rounded = filing->boxes[i].min;
        Vec corner = level->is_near
                         ? vec_min(vec_max(vec(rounded[0], rounded[1], rounded[2]), level->origin),
                                   level->corners.max)
                         : filing->source(filing->context, filing->names[i]).box.min;
        int64_t y = grid_cell(level, 1, corner.y),
                z = grid->dimensions == 3 ? grid_cell(level, 2, corner.z) : 0;
        bucket_of[i] =
            level->first_bucket + grid_bucket(level, grid_cell(level, 0, corner.x), y, z);
        if (any_folded)
            row_tag_of[i] = grid_row_tag(y, z);
        starts[bucket_of[i]]++;
    }
    for (size_t bucket = 1; bucket < grid->bucket_starts.count; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (size_t i = filing->count; i-- > 0;) {
        uint32_t entry = --starts[bucket_of[i]];
        grid->boxes.items[entry] = filing->boxes[i];
        grid->names.items[entry] = filing->names[i];
        if (any_folded)
            grid->row_tags.items[entry] = row_tag_of[i];
    }
}

bool grid_build(Grid *grid, const uint32_t *names, size_t count, GridSource source,
                const void *context, size_t expected_late, Box *spare) {
    Filing filing = {names, count, source, context, spare, {0}};
    size_t late_buckets = power_of_two_above(2.0 * (double)expected_late);
    grid->levels.count = grid->late.count = 0;
    grid->built_count = count;
    if (!ARRAY_RESIZE(&grid->boxes, count) || !ARRAY_RESIZE(&grid->names, count) ||
        !ARRAY_RESIZE(&grid->row_tags, count) || !ARRAY_RESIZE(&grid->scratch, 2 * count) ||
        !ARRAY_RESIZE(&grid->late_buckets, late_buckets) || !survey_octaves(grid, &filing) ||
        !merge_octaves(grid, &filing) || !lay_out_levels(grid))
        return false;
    memset(grid->late_buckets.items, 0xff, late_buckets * sizeof(uint32_t));
    if (count > 0)
        sort_into_buckets(grid, &filing);
    return true;
}

static size_t level_to_join(const Grid *grid, const GridItem *item) {
    Vec sides = sides_of(&item->box);
    for (size_t i = 0; i < grid->levels.count; i++) {
        const GridLevel *level = &grid->levels.items[i];
        Vec cells = vec(sides.x * level->per_cell.x, sides.y * level->per_cell.y,
                        sides.z * level->per_cell.z);
        if (level->points == item->point && vec_largest(cells) * TIGHTEST_FIT <= 1 &&
            (level->cell <= LOOSEST_FIT * vec_largest(sides) ||
             level->late_count < level->entry_count))
            return i;
    }
    return grid->levels.count;
}

bool grid_add(Grid *grid, uint32_t name, const GridItem *item) {
    size_t index = level_to_join(grid, item);
    if (index == grid->levels.count) {
        GridLevel fresh = level_for(item);
        double side = 2 * vec_largest(fresh.reach);
        choose_cells(&fresh, vec(side, side, side), grid->dimensions);
        if (!ARRAY_PUSH(&grid->levels, fresh))
            return false;
    }
    GridLevel *level = &grid->levels.items[index];
    Vec corner = item->box.min;
    uint32_t tag = grid_late_tag(index, grid_cell(level, 0, corner.x),
                                 grid_cell(level, 1, corner.y), grid_cell(level, 2, corner.z));
    uint32_t *bucket = &grid->late_buckets.items[tag & (grid->late_buckets.count - 1)];
    if (!ARRAY_PUSH(&grid->late, (LateEntry){tag, *bucket, level->newest_late}) ||
        !ARRAY_PUSH(&grid->boxes, box_from(&item->box)) || !ARRAY_PUSH(&grid->names, name))
        return false;
    *bucket = level->newest_late = (uint32_t)grid->late.count - 1;
    level->late_count++;
    widen(level, sides_of(&item->box), &(Aabb){corner, corner});
    return true;
}

void grid_free(Grid *grid) {
    ARRAY_FREE(&grid->levels);
    ARRAY_FREE(&grid->boxes);
    ARRAY_FREE(&grid->names);
    ARRAY_FREE(&grid->bucket_starts);
    ARRAY_FREE(&grid->row_tags);
    ARRAY_FREE(&grid->late);
    ARRAY_FREE(&grid->late_buckets);
    ARRAY_FREE(&grid->scratch);
}
