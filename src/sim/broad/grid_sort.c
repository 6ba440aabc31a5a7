#include "sim/broad/grid_sort.h"

#include "base/table.h"

enum {
    SAMPLES = 32,
    MOST_CELLS = 1 << 21 // so that single precision can count the slices
};

// A cell holds at least so many bodies on average, and is at least so many typical paths wide.
#define BODIES_A_CELL 5.0
#define LEAST_CELL 1.5

static int by_value(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

// Of a few bodies: their centres on each axis and the sizes of their paths, each in order.
typedef struct {
    double centers[3][SAMPLES], sizes[SAMPLES];
} Sample;

// They are picked by a hash, so that no lattice makes them all alike.
static void take_sample(const Bodies *bodies, double horizon, Sample *sample) {
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t hash = (i + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
        Rank rank = bodies->awake.items[hash * bodies->awake.count >> 32];
        const Mover *mover = mover_of(bodies, rank);
        for (int axis = 0; axis < 3; axis++)
            sample->centers[axis][i] = clamp(center_of(bodies, rank).at[axis], -RUNAWAY, RUNAWAY);
        sample->sizes[i] = lesser(
            2 * vec_largest(mover->shape->half) + vec_largest(mover->velocity) * horizon, RUNAWAY);
    }
    for (int axis = 0; axis < 3; axis++)
        qsort(sample->centers[axis], SAMPLES, sizeof(double), by_value);
    qsort(sample->sizes, SAMPLES, sizeof(double), by_value);
}

// Around all the centres, but for those that are far from the bulk of them.
INLINE Aabb field_of(const Bodies *bodies, const Sample *sample, int dimensions) {
    Aabb field = {center_of(bodies, bodies->awake.items[0]),
                  center_of(bodies, bodies->awake.items[0])};
    for (size_t i = 1; i < bodies->awake.count; i++) {
        Vec center = vec_in(center_of(bodies, bodies->awake.items[i]), dimensions);
        field = (Aabb){vec_min(field.min, center), vec_max(field.max, center)};
    }
    for (int axis = 0; axis < 3; axis++) {
        double low = sample->centers[axis][SAMPLES / 8],
               high = sample->centers[axis][SAMPLES - 1 - SAMPLES / 8],
               spare = 2 * (high - low + sample->sizes[SAMPLES / 2]);
        field.min.at[axis] = clamp(field.min.at[axis], low - spare, low);
        field.max.at[axis] = clamp(field.max.at[axis], high, high + spare);
    }
    return field;
}

static Cells choose_cells(const Bodies *bodies, double horizon) {
    Sample sample;
    take_sample(bodies, horizon, &sample);
    Aabb field = IN_SPACE(bodies->env->dimensions, field_of, bodies, &sample);
    Vec sides = vec_sub(field.max, field.min);
    double most = lesser(1 + (double)bodies->awake.count / BODIES_A_CELL, MOST_CELLS),
           side = greater(LEAST_CELL * sample.sizes[SAMPLES / 2], vec_largest(sides) / most);
    side = greater(side, 1 / RUNAWAY);
    while ((floor(sides.x / side) + 1) * (floor(sides.y / side) + 1) * (floor(sides.z / side) + 1) >
           most)
        side *= 1.05;
    Vec last = vec_scale(sides, 1 / side);
    return (Cells){field.min,
                   1 / side,
                   0x1p-19 * (vec_largest(last) + 2 * LONGEST_WAY) +
                       0x1p-50 * vec_largest(field.min) / side,
                   {(uint32_t)(last.x * SLICES) + 1, (uint32_t)last.y + 1, (uint32_t)last.z + 1}};
}

// As an index in `starts`; or NONE.
INLINE uint32_t slice_of(const Cells *cells, Vec center, int dimensions) {
    Vec place = in_cells(cells, center);
    place.x *= SLICES;
    uint32_t cell[3] = {0, 0, 0};
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        if (!(place.at[axis] >= 0 && place.at[axis] < cells->counts[axis]))
            return NONE;
        cell[axis] = (uint32_t)place.at[axis];
    }
    return (uint32_t)row_start(cells, cell[1], cell[2]) + cell[0];
}

// Leaves the count of each slice in `starts`, and returns their sum.
INLINE size_t seat_bodies(const Grid *grid, Seating *seating, const Bodies *bodies,
                          int dimensions) {
    // Copies, which the stores below cannot be taken to change.
    const Cells cells = grid->cells;
    const Indices awake = bodies->awake;
    uint32_t *counts = grid->starts.items, *seats = seating->seats.items;
    size_t seated = 0, company = 0;
    for (size_t i = 0; i < awake.count; i++) {
        uint32_t slice = slice_of(&cells, center_of(bodies, awake.items[i]), dimensions);
        if (slice == NONE || counts[slice] == MOST_IN_SLICE) {
            seats[i] = NONE;
            continue;
        }
        company += 2 * counts[slice] + 1;
        seats[i] = slice * MOST_IN_SLICE + counts[slice]++;
        seated++;
    }
    seating->crowding = (double)company / greater((double)seated, 1);
    return seated;
}

static bool reserve_entries(Grid *grid, size_t entries) {
    if (entries > grid->room) {
        free(grid->rows);
        grid->room = entries + entries / 16;
        grid->rows = table_allocate(grid->room, ball_numbers(grid->dimensions) * sizeof(float));
        grid->room = grid->rows ? grid->room : 0;
    }
    return grid->room >= entries && ARRAY_RESERVE(&grid->names, entries) &&
           ARRAY_RESERVE(&grid->homes, entries / TREE_WIDTH + 1) &&
           ARRAY_RESERVE(&grid->leaves, 2 * (entries / TREE_WIDTH) + TREE_WIDTH) &&
           ARRAY_RESERVE(&grid->extents, entries / TREE_WIDTH + 1);
}

// Turns a row's counts into starts, and gives its leaves their homes. The last is made up with
// holes.
static void lay_out_row(Grid *grid, uint32_t y, uint32_t z) {
    uint32_t *starts = grid->starts.items + row_start(&grid->cells, y, z),
             first = (uint32_t)grid->names.count, next = first, slices = grid->cells.counts[0];
    for (uint32_t x = 0; x <= slices; x++) {
        uint32_t count = starts[x];
        starts[x] = next;
        next += count;
    }
    for (uint32_t x = 0; first < next; first += TREE_WIDTH) {
        while (starts[x + 1] <= first)
            x++;
        Floats min = {(float)x / SLICES, (float)y, (float)z, 0};
        while (x + 1 < slices && starts[x + 1] < first + TREE_WIDTH && starts[x + 1] < next)
            x++;
        grid->homes.items[first / TREE_WIDTH] =
            (Extent){min, {(float)(x + 1) / SLICES, (float)(y + 1), (float)(z + 1), 0}};
    }
    for (; next < first; next++)
        grid_vacate(grid, next, grid->dimensions);
    grid->names.count = next;
}

bool grid_sort(Grid *grid, Seating *seating, const Bodies *bodies, double horizon) {
    grid->cells = choose_cells(bodies, horizon);
    grid->count = grid->names.count = 0;
    grid->overhang = floats_all(0);
    grid->now = 0;
    const uint32_t *counts = grid->cells.counts;
    size_t slices = row_start(&grid->cells, 0, counts[2]);
    if (!ARRAY_RESIZE(&seating->seats, bodies->awake.count) || !ARRAY_RESIZE(&grid->starts, slices))
        return false;
    memset(grid->starts.items, 0, slices * sizeof *grid->starts.items);
    size_t seated = IN_SPACE(grid->dimensions, seat_bodies, grid, seating, bodies);
    if (!reserve_entries(grid, seated + (size_t)TREE_WIDTH * counts[1] * counts[2]))
        return false;
    for (uint32_t z = 0; z < counts[2]; z++)
        for (uint32_t y = 0; y < counts[1]; y++)
            lay_out_row(grid, y, z);
    grid->homes.count = grid->names.count / TREE_WIDTH;
    return true;
}
