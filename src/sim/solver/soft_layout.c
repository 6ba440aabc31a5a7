#include "sim/solver/soft_layout.h"

#include "sim/solver/soft_kernel.h"

enum {
    // Fewer rows than this are not worth a thread's attention.
    ROWS_PER_STRIP = 1500,
    MOST_STRIPS = 32,
    BINS = 1024,
    // Past these, a colour is never gone back to.
    COLOURS = 64
};

typedef struct {
    int axis;
    double origin, per_bin;
} Ruler;

static Ruler longest_side(const SoftSolver *solver) {
    Aabb box = {solver->bodies.items[0].position, solver->bodies.items[0].position};
    for (size_t i = 1; i < solver->bodies.count; i++)
        box = aabb_union(
            box, (Aabb){solver->bodies.items[i].position, solver->bodies.items[i].position});
    Vec sides = vec_sub(box.max, box.min);
    int axis = sides.x >= sides.y && sides.x >= sides.z ? 0 : sides.y >= sides.z ? 1 : 2;
    return (Ruler){axis, box.min.at[axis], (BINS - 1) / greater(sides.at[axis], 1e-50)};
}

// Cuts across the longest side, so that the strips have about as many rows each.
static void cut_strips(SoftSolver *solver, size_t slices) {
    uint32_t bins[BINS] = {0}, *strip_of = solver->strip_of_body.items;
    Ruler ruler = longest_side(solver);
    for (size_t i = 0; i < solver->bodies.count; i++)
        strip_of[i] = (uint32_t)((solver->bodies.items[i].position.at[ruler.axis] - ruler.origin) *
                                 ruler.per_bin);
    for (size_t i = 0; i < solver->rows.count; i++)
        bins[strip_of[solver->ends.items[i].a]]++;
    for (size_t bin = 0, before = 0; bin < BINS; bin++) {
        size_t here = bins[bin];
        bins[bin] = (uint32_t)(before * slices / (solver->rows.count + 1));
        before += here;
    }
    for (size_t i = 0; i < solver->bodies.count; i++)
        strip_of[i] = bins[strip_of[i]];
}

static void share_out(SoftSolver *solver) {
    Strip *strips = solver->strips.items;
    uint32_t *strip_of = solver->strip_of_body.items, *home = solver->strip_of_row.items,
             between = (uint32_t)solver->strip_count - 1;
    for (size_t i = 0; i < solver->strip_count; i++)
        strips[i].slot_count = 1, strips[i].row_count = 0;
    for (size_t i = 0; i < solver->bodies.count; i++)
        strips[strip_of[i]].slot_count++;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const IndexPair *row = &solver->ends.items[i];
        home[i] = strip_of[row->a] == strip_of[row->b] ? strip_of[row->a] : between;
        strips[home[i]].row_count++;
    }
    for (uint32_t i = 0, slots = 0, listed = 0; i < solver->strip_count; i++) {
        strips[i].first_slot = slots;
        strips[i].first_row = listed;
        solver->body_in.items[slots] = NONE;
        slots += strips[i].slot_count;
        listed += strips[i].row_count;
        strips[i].slot_count = 1, strips[i].row_count = 0;
    }
    for (uint32_t i = 0; i < solver->rows.count; i++)
        solver->by_strip.items[strips[home[i]].first_row + strips[home[i]].row_count++] = i;
    for (uint32_t i = 0; i < solver->bodies.count; i++) {
        Strip *strip = &strips[strip_of[i]];
        solver->slot_of.items[i] = strip->first_slot + strip->slot_count++;
        solver->body_in.items[solver->slot_of.items[i]] = i;
    }
}

// Greedily: the first colour that neither body has.
static uint32_t take_colour(Palette *a, Palette *b) {
    uint64_t spare = ~(a->used | b->used), first = spare & -spare;
    a->used |= first;
    b->used |= first;
    if (spare)
        return (uint32_t)__builtin_ctzll(spare);
    a->beyond = b->beyond = 1 + (a->beyond > b->beyond ? a->beyond : b->beyond);
    return COLOURS - 1 + a->beyond;
}

static void colour_strip(void *context, size_t index) {
    SoftSolver *solver = context;
    Strip *strip = &solver->strips.items[index];
    const IndexPair *rows = solver->ends.items;
    const uint32_t *listed = solver->by_strip.items + strip->first_row,
                   *slot_of = solver->slot_of.items;
    // A strip has no more colours than rows.
    uint32_t *colour_of = solver->colour_of.items + strip->first_row,
             *next_lane = solver->next_lane.items + strip->first_row, lanes = 0;
    Palette *palettes = solver->palettes.items;
    for (size_t i = 0; i < strip->row_count; i++) {
        palettes[slot_of[rows[listed[i]].a]] = palettes[slot_of[rows[listed[i]].b]] = (Palette){0};
        next_lane[i] = 0;
    }
    for (size_t i = 0; i < strip->row_count; i++) {
        colour_of[i] = take_colour(&palettes[slot_of[rows[listed[i]].a]],
                                   &palettes[slot_of[rows[listed[i]].b]]);
        next_lane[colour_of[i]]++;
    }
    for (size_t colour = 0; colour < strip->row_count && next_lane[colour] > 0; colour++) {
        uint32_t count = next_lane[colour];
        next_lane[colour] = lanes;
        lanes += (count + LANES - 1) / LANES * LANES;
    }
    strip->failed =
        !ARRAY_RESIZE(&strip->lanes, lanes) ||
        !ARRAY_RESIZE(&strip->batches,
                      LANES + lanes / LANES * batch_numbers(solver->dimensions, solver->turns));
    for (size_t lane = 0; lane < lanes && !strip->failed; lane++)
        strip->lanes.items[lane] = NONE;
    for (size_t i = 0; i < strip->row_count && !strip->failed; i++)
        strip->lanes.items[next_lane[colour_of[i]]++] = listed[i];
}

static void read_rows(SoftSolver *solver) {
    bool has_friction = false, has_rolling = false;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const SoftRow *row = &solver->rows.items[i];
        solver->ends.items[i] = (IndexPair){row->a, row->b};
        has_friction |= row->friction > 0;
        has_rolling |= solver->turns && solver->levers.items[i].rolling > 0;
    }
    solver->has_friction = has_friction;
    solver->has_rolling = has_rolling;
}

bool soft_arrange(SoftSolver *solver) {
    size_t slices = 1, count = solver->rows.count;
    while (slices < MOST_STRIPS && count >= 2 * slices * slices * ROWS_PER_STRIP)
        slices *= 2;
    solver->strip_count = slices + 1;
    while (solver->strips.count < solver->strip_count)
        if (!ARRAY_PUSH(&solver->strips, (Strip){0}))
            return false;
    size_t slots = solver->bodies.count + solver->strip_count,
           width = slot_width(solver->dimensions, solver->turns);
    if (!ARRAY_RESIZE(&solver->ends, count) ||
        !ARRAY_RESIZE(&solver->strip_of_body, solver->bodies.count) ||
        !ARRAY_RESIZE(&solver->lifted_in, solver->bodies.count) ||
        !ARRAY_RESIZE(&solver->strip_of_row, count + 1) ||
        !ARRAY_RESIZE(&solver->slot_of, solver->bodies.count) ||
        !ARRAY_RESIZE(&solver->body_in, slots) || !ARRAY_RESIZE(&solver->by_strip, count + 1) ||
        !ARRAY_RESIZE(&solver->colour_of, count + 1) ||
        !ARRAY_RESIZE(&solver->next_lane, count + 1) || !ARRAY_RESIZE(&solver->palettes, slots) ||
        !ARRAY_RESIZE(&solver->velocities, width * slots) ||
        !ARRAY_RESIZE(&solver->travels, width * slots) ||
        !ARRAY_RESIZE(&solver->last_velocities, width * slots) ||
        !ARRAY_RESIZE(&solver->swings, solver->turns ? slots : 0))
        return false;
    read_rows(solver);
    if (slices > 1)
        cut_strips(solver, slices);
    else
        memset(solver->strip_of_body.items, 0, solver->bodies.count * sizeof(uint32_t));
    share_out(solver);
    pool_run(solver->pool, slices, colour_strip, solver);
    colour_strip(solver, slices);
    for (size_t i = 0; i < solver->strip_count; i++)
        if (solver->strips.items[i].failed)
            return false;
    return true;
}
