// Sweeping paths into boxes, and choosing cages for them.
#include "sim/cage_lists.h"

#include <inttypes.h>

// A cage leaves its body a margin of this many frames' travel, within limits that are set by its
// size, and stands forward of it by a part of that margin.
#define MARGIN_FRAMES 12.0
#define LEAST_MARGIN_SIZES 0.06
#define MOST_MARGIN_SIZES 4.0
#define LEAD 0.45
#define COUPLES_2D 2.4
#define COUPLES_3D 6.5

// Of a coordinate: more than a path can lose by being worked out in single precision.
#define FLOAT_ROUNDING 0x1p-21

enum {
    // Rebuilding every cage costs about as much as moving one in this many.
    STRAYS_PER_REBUILD = 6,
    LEAST_STRAYS = 16,
    // A fast body's leg is halved if its box holds more cages, and doubled at a quarter of this.
    CROWDED_LEG = 24,
    FITS_IN_CACHE = 16384,
    PREFETCH_DISTANCE = 16
};

static inline double size_of(const Sim *sim, const Mover *mover) {
    Vec half = mover->shape->half;
    double size = 2 * greater(greater(half.x, half.y), half.z);
    return size > 0 ? size : sim->cages->typical_size;
}

bool is_fast(const Sim *sim, Rank rank, Vec velocity) {
    return vec_largest(velocity) * sim->dt > FAST * size_of(sim, &sim->movers[rank]);
}

// The box of a body that moves from `start` by `travel`, with room for its share of any slack.
static inline Aabb swept_box(const Sim *sim, const Mover *mover, Vec start, Vec travel,
                             double margin) {
    Vec end = vec_add(start, travel), half = mover->shape->half;
    margin += 4 * SLACK *
              (vec_largest(start) + size_of(sim, mover) + vec_largest(mover->velocity) * sim->dt);
    half = vec_add(half, vec(margin, margin, margin));
    return (Aabb){vec_sub(vec_min(start, end), half), vec_add(vec_max(start, end), half)};
}

// The rest of the frame's path, of a body that is not fast or of which only the start matters.
static inline Vec short_travel(const Sim *sim, const Mover *mover) {
    Vec travel = vec_scale(mover->velocity, sim->dt - sim->now);
    double length = vec_largest(travel), most = FAST * size_of(sim, mover);
    return length > most ? vec_scale(travel, most / length) : travel;
}

static inline double support_margin(const Sim *sim, const Mover *mover) {
    if (!sim->has_piles || !(mover->forced || mover->in_pile))
        return mover->link_count > 0 ? CRAMPED * size_of(sim, mover) : 0;
    return size_of(sim, mover) * PILE_MARGIN +
           PILE_SCATTER *
               lesser(vec_largest(mover->velocity) * sim->dt, FAST * size_of(sim, mover));
}

static inline double margin_of(const Sim *sim, const Mover *mover) {
    return sim->cages->for_support ? support_margin(sim, mover) : 0;
}

static inline double leg_duration(const Sim *sim, const Mover *mover) {
    double doubled = mover->leg_doublings < 63 ? (double)(UINT64_C(1) << mover->leg_doublings)
                                               : ldexp(1, mover->leg_doublings);
    return greater(doubled * FAST * size_of(sim, mover) / vec_largest(mover->velocity),
                   SLACK * sim->dt);
}

static inline Aabb whole_path(const Sim *sim, Rank rank, double margin) {
    const Mover *mover = &sim->movers[rank];
    return swept_box(sim, mover, position_at(sim, rank, sim->now),
                     vec_scale(mover->velocity, sim->dt - sim->now), margin);
}

static GridItem roomy_cage(const void *context, Rank rank) {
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

// Files a path under the body's cage, if that holds it.
static inline bool keep_in_cage(Cages *cages, const Mover *mover, Box path) {
    if (mover->cage == NONE || mover->cage < cages->first_moving)
        return false;
    cages->paths.items[mover->cage] = path;
    return box_holds(&cages->moving.boxes.items[mover->cage - cages->first_moving], &path);
}

// The same for the commonest case, in a fraction of the time. A path that stays in its cage cannot
// be fast or have run away, and the body's `fuzz` is enough for its slack.
static inline bool keep_quickly(Cages *cages, const Mover *mover, Vec start, Vec end, Vec half_size,
                                float margin) {
    float fuzz = mover->fuzz + margin;
    Floats from = floats_of(start), to = floats_of(end);
    Floats half = floats_of(half_size) + (Floats){fuzz, fuzz, fuzz, 0};
    return keep_in_cage(cages, mover,
                        (Box){floats_min(from, to) - half, floats_max(from, to) + half});
}

static void note_fuzz(Sim *sim, Mover *mover) {
    const Box *cage = &sim->cages->moving.boxes.items[mover->cage - sim->cages->first_moving];
    Floats extent = floats_max(-cage->min, cage->max);
    mover->fuzz =
        (float)(FLOAT_ROUNDING * greater(greater(extent[0], extent[1]), extent[2])) + 0x1p-120F;
}

static bool keep_short_path(Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    Aabb path = swept_box(sim, mover, position_at(sim, rank, sim->now), short_travel(sim, mover),
                          margin_of(sim, mover));
    return keep_in_cage(sim->cages, mover, box_from(&path));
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

static inline void prefetch_cage(const Cages *cages, const Mover *mover) {
    uint32_t entry = mover->cage - cages->first_moving;
    if (entry < cages->moving.boxes.count) {
        __builtin_prefetch(&cages->paths.items[mover->cage], 1);
        __builtin_prefetch(&cages->moving.boxes.items[entry]);
    }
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

// Fast bodies that need only one leg are filed with the rest, which is quicker, unless that turns
// out to crowd them.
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

// Wide margins make rebuilds rare, and lists long. This keeps a cage's couples near the number at
// which the two cost the same.
static void adapt_margin(Sim *sim) {
    Cages *cages = sim->cages;
    double wanted =
        (sim->dimensions == 2 ? COUPLES_2D : COUPLES_3D) * (double)cages->resident_count;
    double factor = sqrt(wanted / ((double)cages->couples.count + 1));
    cages->most_margin = clamp(cages->most_margin * clamp(factor, 0.7, 1.4), 3 * LEAST_MARGIN_SIZES,
                               MOST_MARGIN_SIZES);
}

static void rebuild(Sim *sim) {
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
        rebuild(sim);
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
