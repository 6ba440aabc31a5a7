// A grid of cells over named balls of like size. Its entries are sorted by cell, row after row, and
// each eight of them are a leaf, which is tested at once. So arithmetic finds the leaves around a
// ball, with no descent.
//
// An entry stays in its leaf when its ball changes. A leaf's home is the run of cells that it was
// filled from, and a search reaches as far around a ball as any other overhangs its home.
#ifndef SIM_BROAD_GRID_H
#define SIM_BROAD_GRID_H

#include "sim/broad/ball.h"
#include "sim/broad/tree_pairs.h"
#include "sim/common/space.h"

// Cells are cut finer along a row, where that makes no more runs to search.
enum { SLICES = 4 };

// In cells: the furthest that a member may overhang, and the longest way of its ball.
#define MOST_OVERHANG 1.5F
#define LONGEST_WAY 32.0F

typedef struct {
    Vec origin;
    double per_length;
    double rounding;    // in cells: more than a member can be out by, as it is filed or sought
    uint32_t counts[3]; // of slices along a row, and of rows
} Cells;

typedef struct {
    int dimensions;
    bool uses_avx2;
    const Filter *filters; // as in a Tree; a search with no name has none
    Cells cells;
    Indices starts; // by row: the first entry of each slice, and then the end of the last
    ARRAY(Extent) homes, extents; // by leaf; the second as of grid_measure
    Indices names;                // by entry, or NONE
    size_t count;                 // of those that are not
    // By leaf: eight radii, and then by axis eight centres and eight ways.
    float *rows;
    size_t room; // for entries
    Floats overhang;
    float now;
    Indices leaves;      // for a search
    uint64_t neighbours; // the pairs that searches have found in neighbouring cells
} Grid;

// Searches append a pair for each member that they find, with the query's name first. They are
// false when there is no memory. This one finds the balls that meet one or two others from now on.
bool grid_search(Grid *grid, const Ball *balls, const uint32_t *names, int count,
                 IndexPairs *found);

// This finds those that reach into a box at any time.
bool grid_search_box(Grid *grid, const Aabb *box, uint32_t name, IndexPairs *found);

// Finding all pairs, as a span begins, takes two passes that threads can share by entries. The
// second appends the pairs that some entries make with later ones.
void grid_measure(const Grid *grid, size_t first, size_t end);
bool grid_pair_entries(const Grid *grid, size_t first, size_t end, PairSearch *search);

INLINE Vec in_cells(const Cells *cells, Vec point) {
    return vec_scale(vec_sub(point, cells->origin), cells->per_length);
}

INLINE size_t row_start(const Cells *cells, uint32_t y, uint32_t z) {
    return ((size_t)z * cells->counts[1] + y) * (cells->counts[0] + 1);
}

// Of a body that goes so far in a whole span.
INLINE Ball ball_in_cells(const Cells *cells, Vec center, Vec way, double radius, int dimensions) {
    return (Ball){floats_of(vec_in(in_cells(cells, center), dimensions)),
                  floats_of(vec_in(vec_scale(way, cells->per_length), dimensions)),
                  (float)(radius * cells->per_length + cells->rounding)};
}

static inline Ball ball_shifted(const Cells *cells, const Ball *ball, Vec shift) {
    shift = vec_scale(shift, cells->per_length);
    return (Ball){ball->center + floats_of(shift), ball->way,
                  ball->radius + (float)(0x1p-18 * vec_largest(shift))};
}

INLINE size_t ball_numbers(int dimensions) {
    return 1 + 2 * (size_t)dimensions;
}

// The first number of an entry's ball. The others follow at steps of TREE_WIDTH.
INLINE float *grid_column(const Grid *grid, uint32_t entry, int dimensions) {
    return grid->rows + (entry - entry % TREE_WIDTH) * ball_numbers(dimensions) +
           entry % TREE_WIDTH;
}

INLINE Ball grid_ball(const Grid *grid, uint32_t entry, int dimensions) {
    const float *column = grid_column(grid, entry, dimensions);
    Ball ball = {.radius = column[0]};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < (size_t)dimensions; axis++) {
        ball.center[axis] = column[(1 + 2 * axis) * TREE_WIDTH];
        ball.way[axis] = column[(2 + 2 * axis) * TREE_WIDTH];
    }
    return ball;
}

// The ball must fit.
INLINE void grid_write(const Grid *grid, uint32_t entry, const Ball *ball, int dimensions) {
    float *column = grid_column(grid, entry, dimensions);
    column[0] = ball->radius;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < (size_t)dimensions; axis++) {
        column[(1 + 2 * axis) * TREE_WIDTH] = ball->center[axis];
        column[(2 + 2 * axis) * TREE_WIDTH] = ball->way[axis];
    }
}

// Whether a ball could be an entry's. If so, the overhang is raised to allow for it.
INLINE bool grid_fits(const Grid *grid, uint32_t entry, const Ball *ball, Floats *overhang) {
    const Extent *home = &grid->homes.items[entry / TREE_WIDTH];
    Extent extent = ball_extent(ball, grid->now);
    Floats own = floats_max(home->min - extent.min, extent.max - home->max);
    if ((floats_below(own, floats_all(MOST_OVERHANG)) &
         floats_below(ball->way * ball->way, floats_all(LONGEST_WAY * LONGEST_WAY)) & 7) != 7)
        return false;
    *overhang = floats_max(own, *overhang);
    return true;
}

// Makes an entry's ball one that meets nothing.
INLINE void grid_blank(const Grid *grid, uint32_t entry, int dimensions) {
    *grid_column(grid, entry, dimensions) = NO_BALL.radius;
}

INLINE void grid_vacate(const Grid *grid, uint32_t entry, int dimensions) {
    grid_write(grid, entry, &NO_BALL, dimensions);
    grid->names.items[entry] = NONE;
}

// Around all that an entry's ball covers in the span.
Aabb grid_box(const Grid *grid, uint32_t entry);

// Fetches what a search from an entry will read first.
INLINE void grid_prefetch(const Grid *grid, uint32_t entry, int dimensions) {
    const float *column = grid_column(grid, entry, dimensions);
    __builtin_prefetch(&grid->homes.items[entry / TREE_WIDTH]);
#pragma GCC unroll 4
    for (size_t row = 0; row < ball_numbers(dimensions); row += 2)
        __builtin_prefetch(&column[row * TREE_WIDTH]);
}

void grid_free(Grid *grid);

#endif
