// Choosing cages, and choosing them all afresh.
#include "sim/paths.h"

// A cage leaves its body a margin of this many frames' travel, within limits that are set by its
// size, and stands forward of it by a part of that margin.
#define MARGIN_FRAMES 12.0
#define MOST_MARGIN_SIZES 4.0
#define LEAD 0.45

// For each cage, as measured on gases.
#define COUPLES_2D 2.4
#define COUPLES_3D 6.5

static inline Aabb whole_path(const Sim *sim, Rank rank, double margin) {
    const Mover *mover = &sim->movers[rank];
    return swept_box(sim, mover, position_at(sim, rank, sim->now),
                     vec_scale(mover->velocity, sim->dt - sim->now), margin);
}

GridItem roomy_cage(const void *context, Rank rank) {
    const Sim *sim = context;
    const Mover *mover = &sim->movers[rank];
    if (mover->in_one_leg)
        return (GridItem){whole_path(sim, rank, LEAST_MARGIN_SIZES * size_of(sim, mover)),
                          shape_is_point(mover->shape)};
    double size = size_of(sim, mover), step = vec_largest(mover->velocity) * sim->dt;
    double margin =
        clamp(MARGIN_FRAMES * step, LEAST_MARGIN_SIZES * size, sim->cages->most_margin * size);
    Vec start = position_at(sim, rank, sim->now), travel = short_travel(sim, mover);
    if (step > 0)
        start = vec_add_scaled(start, mover->velocity, LEAD * margin * sim->dt / step);
    return (GridItem){swept_box(sim, mover, start, travel, margin + margin_of(sim, mover)),
                      shape_is_point(mover->shape)};
}

// In order of rank, which is the order of the bodies in memory.
static bool list_residents(Sim *sim) {
    Cages *cages = sim->cages;
    cages->residents.count = 0;
    for (size_t i = 0; i < cages->fast.count; i++)
        cages_remove(sim, cages->fast.items[i]);
    if (!ARRAY_RESERVE(&cages->residents, cages->moving.names.count + cages->strays.count))
        return false;
    // Static bodies may far outnumber the rest, and then it is quicker to ask the cages.
    bool by_rank = sim->body_count < 8 * cages->moving.names.count;
    size_t count = by_rank ? sim->body_count : cages->moving.names.count;
    for (uint32_t i = 0; i < count; i++) {
        Rank rank = by_rank ? i : cages->moving.names.items[i];
        uint32_t cage = sim->movers[rank].cage;
        if (by_rank ? cage != NONE && cage >= cages->first_moving : cage == cages->first_moving + i)
            cages->residents.items[cages->residents.count++] = rank;
    }
    for (size_t i = 0; i < cages->strays.count; i++) {
        uint32_t cage = sim->movers[cages->strays.items[i]].cage;
        if (cage == NONE)
            cages->residents.items[cages->residents.count++] = cages->strays.items[i];
    }
    return true;
}

// Fast bodies that need only one leg are filed with the rest, which is quicker, unless that
// turns out to crowd them.
static bool file_residents(Sim *sim) {
    Cages *cages = sim->cages;
    size_t slow = cages->residents.count, kept = 0;
    cages->resident_count = slow + cages->fast.count;
    for (size_t i = 0; i < cages->fast.count; i++) {
        Mover *mover = &sim->movers[cages->fast.items[i]];
        mover->in_one_leg = sim->now + leg_duration(sim, mover) >= sim->dt &&
                            vec_largest(sim->next[cages->fast.items[i]]) <= RUNAWAY &&
                            vec_largest(mover->velocity) <= RUNAWAY;
        if (mover->in_one_leg && !ARRAY_PUSH(&cages->residents, cages->fast.items[i]))
            return false;
    }
    size_t most = cages->residents.count > slow ? CROWDED_LEG * cages->residents.count : SIZE_MAX;
    if (!cage_lists_rebuild(sim, roomy_cage, most))
        return false;
    bool crowded = cages->couples.count > most;
    for (size_t i = 0; i < cages->fast.count; i++) {
        Rank rank = cages->fast.items[i];
        Mover *mover = &sim->movers[rank];
        if (mover->in_one_leg && !crowded) {
            Aabb path = whole_path(sim, rank, 0);
            note_fuzz(sim, mover);
            keep_in_cage(cages, mover, box_from(&path));
        } else {
            mover->cage = NONE;
            cages->fast.items[kept++] = rank;
        }
        mover->in_one_leg = false;
    }
    cages->fast.count = kept;
    cages->residents.count = slow;
    return !crowded || cage_lists_rebuild(sim, roomy_cage, SIZE_MAX);
}

// Wide margins make rebuilds rare, and lists long. This keeps a cage's couples near the number
// at which the two cost the same.
static void adapt_margin(Sim *sim) {
    Cages *cages = sim->cages;
    double wanted =
        (sim->dimensions == 2 ? COUPLES_2D : COUPLES_3D) * (double)cages->resident_count;
    double factor = sqrt(wanted / ((double)cages->couples.count + 1));
    cages->most_margin = clamp(cages->most_margin * clamp(factor, 0.7, 1.4), 3 * LEAST_MARGIN_SIZES,
                               MOST_MARGIN_SIZES);
}

void cages_rebuild(Sim *sim) {
    Cages *cages = sim->cages;
    if (!allocated(sim, list_residents(sim) && file_residents(sim)))
        return;
    adapt_margin(sim);
    for (size_t i = 0; i < cages->residents.count; i++) {
        Rank rank = cages->residents.items[i];
        Mover *mover = &sim->movers[rank];
        if (i + PREFETCH_DISTANCE < cages->residents.count)
            prefetch_cage(cages, &sim->movers[cages->residents.items[i + PREFETCH_DISTANCE]]);
        note_fuzz(sim, mover);
        if (sim->now == 0 && keep_quickly(cages, mover, sim->current[rank], sim->next[rank],
                                          mover->shape->half, (float)margin_of(sim, mover)))
            continue;
        // A fast body's old cage may have held its whole path, as this one does not.
        if (!cages->for_support && is_fast(sim, rank, mover->velocity))
            cages->fast.items[cages->fast.count++] = rank;
        else
            keep_short_path(sim, rank);
    }
}
