// Finding the boxes that meet. The cells of a row are neighbours in memory, so a row is one run.
#include "sim/grid.h"

typedef struct {
    int64_t low[3], high[3];
} Cells;

typedef struct {
    uint32_t first, end;
} Run;

typedef struct {
    Grid *grid;
    Box box;
    size_t enough;
    Indices *found;
} Search;

static double count_cells(const Cells *cells, int first_axis) {
    double count = 1;
    for (int axis = first_axis; axis < 3; axis++)
        count *= (double)(cells->high[axis] - cells->low[axis] + 1);
    return count;
}

// The entries of `width` buckets; the second run is what wraps round the end of the table.
static inline void find_runs(const Grid *grid, const GridLevel *level, uint32_t bucket,
                             uint32_t width, Run runs[2]) {
    const uint32_t *starts = grid->bucket_starts.items + level->first_bucket;
    uint32_t buckets = level->bucket_mask + 1, end = bucket + width;
    runs[0] = (Run){starts[bucket], starts[end < buckets ? end : buckets]};
    runs[1] = end > buckets ? (Run){starts[0], starts[end - buckets]} : (Run){0, 0};
}

static inline bool search_run(const Search *search, Run run) {
    Indices *found = search->found;
    if (!ARRAY_RESERVE(found, found->count + (run.end - run.first)))
        return false;
    const Box *boxes = search->grid->boxes.items;
    size_t count = found->count;
    for (uint32_t entry = run.first; entry < run.end; entry++) {
        found->items[count] = entry;
        count += box_meets(&search->box, &boxes[entry]);
    }
    found->count = count;
    return true;
}

static bool search_row(const Search *search, const GridLevel *level, const Cells *cells, int64_t y,
                       int64_t z) {
    Run runs[2];
    find_runs(search->grid, level, grid_bucket(level, cells->low[0], y, z),
              (uint32_t)(cells->high[0] - cells->low[0] + 1), runs);
    Indices *found = search->found;
    size_t kept = found->count;
    if (!search_run(search, runs[0]) ||
        (runs[1].end > runs[1].first && !search_run(search, runs[1])))
        return false;
    if (level->folded) {
        for (size_t i = kept; i < found->count; i++)
            if (search->grid->row_tags.items[found->items[i]] == grid_row_tag(y, z))
                found->items[kept++] = found->items[i];
        found->count = kept;
    }
    return true;
}

static bool search_built(const Search *search, const GridLevel *level, Cells cells) {
    for (int axis = 0; axis < 3; axis++) {
        cells.low[axis] = cells.low[axis] < 0 ? 0 : cells.low[axis];
        if (cells.high[axis] > level->last_cell[axis])
            cells.high[axis] = level->last_cell[axis];
        if (cells.low[axis] > cells.high[axis])
            return true;
    }
    if (count_cells(&cells, 0) > level->bucket_mask || count_cells(&cells, 1) > level->entry_count)
        return search_run(search,
                          (Run){level->first_entry, level->first_entry + level->entry_count});
    for (int64_t z = cells.low[2]; z <= cells.high[2]; z++)
        for (int64_t y = cells.low[1]; y <= cells.high[1] && search->found->count <= search->enough;
             y++)
            if (!search_row(search, level, &cells, y, z))
                return false;
    return true;
}

static inline bool offer_late(const Search *search, uint32_t late) {
    uint32_t entry = (uint32_t)search->grid->built_count + late;
    return !box_meets(&search->box, &search->grid->boxes.items[entry]) ||
           ARRAY_PUSH(search->found, entry);
}

// Unlinks removed entries on the way, or a body that rattles in one cell would slow every search.
static inline bool search_late_cell(const Search *search, uint32_t tag) {
    Grid *grid = search->grid;
    uint32_t *link = &grid->late_buckets.items[tag & (grid->late_buckets.count - 1)];
    while (*link != NONE) {
        LateEntry *late = &grid->late.items[*link];
        if (late->cell_tag == tag) {
            if (box_is_void(&grid->boxes.items[grid->built_count + *link])) {
                *link = late->next_in_bucket;
                continue;
            }
            if (!offer_late(search, *link))
                return false;
        }
        link = &late->next_in_bucket;
    }
    return true;
}

static bool search_late(const Search *search, size_t index, const Cells *cells) {
    const GridLevel *level = &search->grid->levels.items[index];
    if (count_cells(cells, 0) > level->late_count) {
        for (uint32_t late = level->newest_late; late != NONE;
             late = search->grid->late.items[late].older_in_level)
            if (!offer_late(search, late))
                return false;
        return true;
    }
    for (int64_t z = cells->low[2]; z <= cells->high[2]; z++)
        for (int64_t y = cells->low[1]; y <= cells->high[1]; y++)
            for (int64_t x = cells->low[0]; x <= cells->high[0]; x++)
                if (!search_late_cell(search, grid_late_tag(index, x, y, z)))
                    return false;
    return true;
}

bool grid_search(Grid *grid, const GridItem *item, size_t first_level, size_t enough,
                 Indices *found) {
    Search search = {grid, box_from(&item->box), enough, found};
    for (size_t i = first_level; i < grid->levels.count && found->count <= enough; i++) {
        const GridLevel *level = &grid->levels.items[i];
        Aabb corners = {vec_sub(item->box.min, level->reach),
                        vec_add(item->box.max, level->rounding)};
        if ((level->points && item->point) || !aabb_meets(&corners, &level->corners))
            continue;
        Cells cells = {{0}, {0}};
        for (int axis = 0; axis < grid->dimensions; axis++) {
            cells.low[axis] = grid_cell(level, axis, corners.min.at[axis]);
            cells.high[axis] = grid_cell(level, axis, corners.max.at[axis]);
        }
        if ((level->entry_count > 0 && !search_built(&search, level, cells)) ||
            (level->late_count > 0 && !search_late(&search, i, &cells)))
            return false;
    }
    return true;
}

static inline size_t couple_with_run(const Box *boxes, uint32_t entry, Run run, Couple *couples) {
    Box box = boxes[entry];
    size_t count = 0;
    for (uint32_t other = run.first; other < run.end; other++) {
        couples[count] = (Couple){entry, other};
        count += box_meets(&box, &boxes[other]);
    }
    return count;
}

enum { FORWARD_ROWS = 5 };

// Half of a cell's neighbours, so that each couple is met from one side: the next cell of its own
// row, three of the next row, and nine of the next layer. Returns how many runs hold anything.
static int forward_runs(const Grid *grid, const GridLevel *level, uint32_t bucket,
                        Run runs[2 * FORWARD_ROWS], size_t *entries) {
    *entries = 0;
    uint32_t y = level->stride_y, z = level->stride_z;
    const uint32_t offsets[FORWARD_ROWS] = {0, y - 1, z - y - 1, z - 1, z + y - 1};
    int count = 0;
    for (int row = 0; row < (grid->dimensions == 3 ? FORWARD_ROWS : 2); row++) {
        find_runs(grid, level, (bucket + offsets[row]) & level->bucket_mask, row ? 3 : 2,
                  &runs[count]);
        Run wrapped = runs[count + 1];
        *entries += runs[count].end - runs[count].first + (wrapped.end - wrapped.first);
        count++;
        if (wrapped.end > wrapped.first)
            count++;
    }
    return count;
}

bool grid_level_couples(const Grid *grid, size_t index, size_t enough, Couples *couples) {
    const GridLevel *level = &grid->levels.items[index];
    const uint32_t *starts = grid->bucket_starts.items + level->first_bucket;
    for (uint32_t bucket = 0; !level->points && bucket <= level->bucket_mask; bucket++) {
        if (starts[bucket] == starts[bucket + 1])
            continue;
        Run runs[2 * FORWARD_ROWS];
        size_t most;
        int run_count = forward_runs(grid, level, bucket, runs, &most);
        for (uint32_t entry = starts[bucket]; entry < starts[bucket + 1]; entry++) {
            if (couples->count > enough)
                return true;
            if (!ARRAY_RESERVE(couples, couples->count + most))
                return false;
            runs[0].first = entry + 1;
            for (int run = 0; run < run_count; run++)
                couples->count += couple_with_run(grid->boxes.items, entry, runs[run],
                                                  couples->items + couples->count);
        }
    }
    return true;
}
