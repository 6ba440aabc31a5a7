// A grid of boxes, with a level for each size of box. A level whose cells are mostly empty is
// folded into a table, so memory follows the number of boxes and not the space between them.
#ifndef SIM_GRID_H
#define SIM_GRID_H

#include "base/array.h"
#include "sim/box.h"

#include <stdint.h>
#include <string.h>

#define NONE UINT32_MAX

typedef ARRAY(uint32_t) Indices;

typedef struct {
    uint32_t a, b;
} Couple;
typedef ARRAY(Couple) Couples;

// Boxes of points never need to meet each other, so they get levels of their own.
typedef struct {
    Aabb box;
    bool point;
} GridItem;

typedef GridItem (*GridSource)(const void *context, uint32_t name);

// A box is filed once, under the cell of its least corner.
typedef struct {
    bool points;
    bool folded;
    bool is_near; // to the origin, so that a rounded corner is good enough to file by
    Vec origin, per_cell;
    double cell;  // the longest side of one
    Vec reach;    // the longest sides of any box here
    Vec rounding; // how far that may be from the true one
    Aabb corners;
    int64_t last_cell[3];
    uint32_t stride_y, stride_z, bucket_mask;
    uint32_t first_bucket, first_entry, entry_count;
    uint32_t newest_late, late_count;
} GridLevel;

// A box that came after the grid was built.
typedef struct {
    uint32_t cell_tag, next_in_bucket, older_in_level;
} LateEntry;

typedef struct {
    int dimensions;
    ARRAY(GridLevel) levels;
    ARRAY(Box) boxes; // by entry: first those that were built, in order of cell, then late ones
    Indices names;    // by entry
    Indices bucket_starts;
    Indices row_tags; // by built entry, to tell apart rows that were folded together
    size_t built_count;
    ARRAY(LateEntry) late;
    Indices late_buckets;
    Indices scratch;
} Grid;

// Empties the grid and files `count` boxes, with room for about `expected_late` more. `spare` is
// working space for as many.
bool grid_build(Grid *grid, const uint32_t *names, size_t count, GridSource source,
                const void *context, size_t expected_late, Box *spare);

// The new entry is the last.
bool grid_add(Grid *grid, uint32_t name, const GridItem *item);

static inline void grid_remove(Grid *grid, uint32_t entry) {
    grid->boxes.items[entry] = box_void();
}

// Appends the entries that meet `item`, from `first_level` up. It may stop early once `found` holds
// more than `enough`.
bool grid_search(Grid *grid, const GridItem *item, size_t first_level, size_t enough,
                 Indices *found);

// Appends, once each, the couples of built entries that meet within one level. It may stop early
// once there are more than `enough`.
bool grid_level_couples(const Grid *grid, size_t level, size_t enough, Couples *couples);

void grid_free(Grid *grid);

// For the grid's own files.

static inline int64_t grid_cell(const GridLevel *level, int axis, double coordinate) {
    double cell =
        clamp((coordinate - level->origin.at[axis]) * level->per_cell.at[axis], -0x1p60, 0x1p60);
    int64_t whole = (int64_t)cell;
    return whole - (cell < (double)whole);
}

static inline uint32_t grid_row_tag(int64_t y, int64_t z) {
    return (uint32_t)((uint64_t)y * 0xc13fa9a9U + (uint64_t)z * 0x91e10da5U);
}

static inline uint32_t grid_bucket(const GridLevel *level, int64_t x, int64_t y, int64_t z) {
    return ((uint32_t)x + (uint32_t)y * level->stride_y + (uint32_t)z * level->stride_z) &
           level->bucket_mask;
}

static inline uint32_t grid_late_tag(size_t level, int64_t x, int64_t y, int64_t z) {
    return (uint32_t)x + grid_row_tag(y, z) + (uint32_t)level * 0x9e3779b9U;
}

#endif
