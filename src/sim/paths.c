// Sweeping paths: quickly while they stay in their cages, and in legs when they are long.
#include "sim/paths.h"

#include <inttypes.h>

enum {
    // Rebuilding every cage costs about as much as moving one in this many.
    STRAYS_PER_REBUILD = 6,
    LEAST_STRAYS = 16,
    // Bodies; for more, their cages are fetched ahead.
    FITS_IN_CACHE = 16384
};

bool is_fast(const Sim *sim, Rank rank, Vec velocity) {
    return vec_largest(velocity) * sim->dt > FAST * size_of(sim, &sim->movers[rank]);
}

static size_t move_cage(Sim *sim, Rank rank, const GridItem *cage, size_t most) {
    size_t met = cage_lists_move(sim, rank, cage, most);
    if (sim->movers[rank].cage != NONE)
        note_fuzz(sim, &sim->movers[rank]);
    return met;
}

static void recage(Sim *sim, Rank rank) {
    GridItem cage = roomy_cage(sim, rank);
    move_cage(sim, rank, &cage, SIZE_MAX);
    keep_short_path(sim, rank);
}

static void check_runaway(Sim *sim, Rank rank, Vec end) {
    if (!(greater(vec_largest(end), vec_largest(sim->movers[rank].velocity)) <= RUNAWAY))
        SIM_FAIL(sim, "frame %" PRId64 ": the position or velocity of \"%s\" has passed 1e60",
                 sim->frame, body_of(sim, rank)->id);
}

// A body that keeps changing course gets a cage that is as roomy behind as ahead.
static GridItem leg_cage(const Sim *sim, const Turn *turn, Vec start, Vec travel) {
    const Mover *mover = &sim->movers[turn->rank];
    double margin = LEAST_MARGIN_SIZES * size_of(sim, mover);
    if (turn->legs > CROWDED_LEG && turn->since == sim->now) {
        margin += 1.5 * vec_largest(travel);
        travel = vec_zero();
    }
    return (GridItem){swept_box(sim, mover, start, travel, margin), shape_is_point(mover->shape)};
}

// Legs grow in open space and shrink in a crowd, so a path costs what lies along it.
static void sweep_leg(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    Turn *turn = turn_of(sim, rank);
    Vec start = position_at(sim, rank, sim->now);

    // What is crowded at any length must not keep the legs short for ever.
    size_t crowded = CROWDED_LEG + turn->legs++ / 4, met = 0;
    for (;; mover->leg_doublings--) {
        turn->leg_end = lesser(sim->now + leg_duration(sim, mover), sim->dt);
        Vec travel = vec_scale(mover->velocity, turn->leg_end - sim->now);
        Aabb path = swept_box(sim, mover, start, travel, 0);
        check_runaway(sim, rank, vec_add(start, travel));
        if (sim->failed || keep_in_cage(sim->cages, mover, box_from(&path)))
            break;
        GridItem cage = leg_cage(sim, turn, start, travel);
        size_t most = mover->leg_doublings > 0 ? crowded : SIZE_MAX;
        met = move_cage(sim, rank, &cage, most);
        if (met <= most) {
            keep_in_cage(sim->cages, mover, box_from(&path));
            break;
        }
    }
    if (turn->leg_end < sim->dt) {
        mover->leg_doublings += met <= crowded / 4 && mover->leg_doublings < UINT8_MAX;
        Due due = {.opens = turn->leg_end,
                   .time = turn->leg_end,
                   .pair = {rank, rank, 0, 0},
                   .stamp_a = mover->stamp,
                   .stamp_b = mover->stamp,
                   .kind = DUE_LEG};
        allocated(sim, queue_push(&sim->queue, &due));
    }
}

const Indices *cages_sweep(Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    Vec end = sim->next[rank] = position_at(sim, rank, sim->dt);
    if (is_fast(sim, rank, mover->velocity)) {
        sweep_leg(sim, rank);
    } else if (!keep_quickly(sim->cages, mover, position_at(sim, rank, sim->now), end,
                             mover->shape->half, 0)) {
        check_runaway(sim, rank, end);
        cages_place(sim, rank);
    }
    return cages_neighbours(sim, rank);
}

void cages_place(Sim *sim, Rank rank) {
    if (!sim->failed && !keep_short_path(sim, rank))
        recage(sim, rank);
}

// Writes the next table and files each path. Returns how many bodies, at the head of `strays`,
// need a closer look.
static inline __attribute__((always_inline)) size_t sweep_as(const Sim *shared, bool for_support,
                                                             bool flat, bool prefetches) {
    // Copies, which the stores below cannot be taken to change.
    const Sim sim = *shared;
    Cages cages = *sim.cages;
    size_t count = 0;
    for (size_t i = 0; i < sim.awake.count; i++) {
        Rank rank = sim.awake.items[i];
        const Mover *mover = &sim.movers[rank];
        if (prefetches && i + PREFETCH_DISTANCE < sim.awake.count)
            prefetch_cage(&cages, &sim.movers[sim.awake.items[i + PREFETCH_DISTANCE]]);
        Vec start = sim.current[rank], end = vec_add_scaled(start, mover->velocity, sim.dt),
            half = mover->shape->half;
        if (flat)
            start.z = end.z = half.z = 0;
        sim.next[rank] = end;
        if (!keep_quickly(&cages, mover, start, end, half,
                          for_support ? (float)support_margin(&sim, mover) : 0))
            cages.strays.items[count++] = rank;
    }
    return count;
}

static size_t sweep_quickly(const Sim *sim) {
    if (sim->cages->for_support)
        return sweep_as(sim, true, false, true);
    if (sim->dimensions == 3)
        return sweep_as(sim, false, false, true);
    return sim->awake.count > FITS_IN_CACHE ? sweep_as(sim, false, true, true)
                                            : sweep_as(sim, false, true, false);
}

// Sweeps the bodies that stay in their cages, and lists the rest as strays or as fast.
static void sweep_within_cages(Sim *sim) {
    Cages *cages = sim->cages;
    cages->strays.count = cages->fast.count = 0;
    if (!allocated(sim, ARRAY_RESERVE(&cages->strays, sim->awake.count) &&
                            ARRAY_RESERVE(&cages->fast, sim->awake.count)))
        return;
    // Within a frame, courses no longer start from the current table.
    const Rank *leaving = sim->now > 0 ? sim->awake.items : cages->strays.items;
    size_t count = sim->now > 0 ? sim->awake.count : sweep_quickly(sim);
    for (size_t i = 0; i < count; i++) {
        Rank rank = leaving[i];
        const Mover *mover = &sim->movers[rank];
        if (!mover->present)
            continue;
        if (!cages->for_support && is_fast(sim, rank, mover->velocity)) {
            cages->fast.items[cages->fast.count++] = rank;
            continue;
        }
        if (!cages->for_support)
            check_runaway(sim, rank, sim->next[rank]);
        if (!keep_short_path(sim, rank))
            cages->strays.items[cages->strays.count++] = rank;
    }
}

bool cages_are_cluttered(const Sim *sim) {
    return sim->cages->moving.late.count >
           4 * (sim->cages->resident_count + sim->awake.count + LEAST_STRAYS);
}

Couples *cages_sweep_all(Sim *sim, bool for_support) {
    Cages *cages = sim->cages;
    int phase = sim->phase;
    enter_phase(sim, PHASE_BROAD);
    cages->for_support = for_support;
    cages->candidates.count = 0;
    sweep_within_cages(sim);
    size_t moved = cages->moving.late.count + cages->strays.count + cages->fast.count;
    if (!sim->failed && moved > LEAST_STRAYS + cages->resident_count / STRAYS_PER_REBUILD)
        cages_rebuild(sim);
    else
        for (size_t i = 0; i < cages->strays.count && !sim->failed; i++)
            recage(sim, cages->strays.items[i]);
    for (size_t i = 0; i < cages->fast.count && !sim->failed; i++)
        sweep_leg(sim, cages->fast.items[i]);
    if (!sim->failed)
        cage_lists_scan(sim);
    cages->for_support = false;
    sim->phases[PHASE_BROAD].count += cages->couples.count;
    enter_phase(sim, phase);
    return &cages->candidates;
}
