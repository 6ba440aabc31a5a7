// Sweeping paths into boxes, and choosing cages for them.
#include "sim/cage_lists.h"

#include <inttypes.h>

// A cage looks this many frames ahead, but no more than this many of its body's sizes. It has a
// margin all round, in the same two units, so that a bounce does not leave it at once.
#define LOOK_AHEAD_FRAMES 6.0
#define LOOK_AHEAD_SIZES 0.4
#define MARGIN_FRAMES 5.0
#define LEAST_MARGIN_SIZES 0.05
#define MOST_MARGIN_SIZES 0.3

enum {
    // Rebuilding every cage costs about as much as moving one in this many.
    STRAYS_PER_REBUILD = 5,
    LEAST_STRAYS = 16,
    // A fast body's leg is halved if its box holds more cages, and doubled at a quarter of this.
    CROWDED_LEG = 24,
    PREFETCH_DISTANCE = 12
};

static inline double size_of(const Sim *sim, Rank rank) {
    double size = 2 * vec_largest(sim->movers[rank].shape->half);
    return size > 0 ? size : sim->cages->typical_size;
}

bool is_fast(const Sim *sim, Rank rank, Vec velocity) {
    return vec_largest(velocity) * sim->dt > FAST * size_of(sim, rank);
}

// The box of a body that moves from `start` by `travel`, with room for its share of any slack.
static inline Aabb swept_box(const Sim *sim, const Mover *mover, Vec start, Vec travel,
                             double margin) {
    Vec end = vec_add(start, travel), half = mover->shape->half;
    double scale = vec_largest(start) + vec_largest(half) + vec_largest(mover->velocity) * sim->dt;
    margin += 4 * SLACK * scale;
    half = vec_add(half, vec(margin, margin, margin));
    return (Aabb){vec_sub(vec_min(start, end), half), vec_add(vec_max(start, end), half)};
}

// The rest of the frame's path, of a body that is not fast or of which only the start matters.
static inline Vec short_travel(const Sim *sim, Rank rank) {
    Vec travel = vec_scale(sim->movers[rank].velocity, sim->dt - sim->now);
    double length = vec_largest(travel), most = FAST * size_of(sim, rank);
    return length > most ? vec_scale(travel, most / length) : travel;
}

static inline double margin_of(const Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    if (!sim->cages->for_support)
        return 0;
    if (!sim->has_piles || !(mover->forced || mover->in_pile))
        return mover->link_count > 0 ? CRAMPED * size_of(sim, rank) : 0;
    return PILE_MARGIN * size_of(sim, rank) + PILE_SCATTER * vec_largest(short_travel(sim, rank));
}

static inline Aabb short_path(const Sim *sim, Rank rank) {
    return swept_box(sim, &sim->movers[rank], position_at(sim, rank, sim->now),
                     short_travel(sim, rank), margin_of(sim, rank));
}

static GridItem roomy_cage(const void *context, Rank rank) {
    const Sim *sim = context;
    const Mover *mover = &sim->movers[rank];
    double size = size_of(sim, rank), step = vec_largest(mover->velocity) * sim->dt;
    Vec travel = short_travel(sim, rank);
    if (step > 0) {
        double frames = lesser(LOOK_AHEAD_FRAMES, LOOK_AHEAD_SIZES * size / step);
        travel = vec_add_scaled(travel, mover->velocity, frames * sim->dt);
    }
    double margin =
        clamp(MARGIN_FRAMES * step, LEAST_MARGIN_SIZES * size, MOST_MARGIN_SIZES * size);
    return (GridItem){swept_box(sim, mover, position_at(sim, rank, sim->now), travel,
                                margin + margin_of(sim, rank)),
                      shape_is_point(mover->shape)};
}

// Files a path under the body's cage, if that holds it.
static inline bool keep_in_cage(Cages *cages, Rank rank, const Aabb *path) {
    uint32_t cage = cages->cage_of.items[rank];
    if (cage == NONE || cage < cages->first_moving)
        return false;
    Box box = cages->paths.items[cage] = box_from(path);
    return box_holds(&cages->moving.boxes.items[cage - cages->first_moving], &box);
}

static void check_runaway(Sim *sim, Rank rank, Vec end) {
    if (!(greater(vec_largest(end), vec_largest(sim->movers[rank].velocity)) <= RUNAWAY))
        SIM_FAIL(sim, "frame %" PRId64 ": the position or velocity of \"%s\" has passed 1e60",
                 sim->frame, body_of(sim, rank)->id);
}

static void recage(Sim *sim, Rank rank) {
    Aabb path = short_path(sim, rank);
    GridItem cage = roomy_cage(sim, rank);
    cage_lists_move(sim, rank, &cage, SIZE_MAX);
    keep_in_cage(sim->cages, rank, &path);
}

// A body that has changed course a few times gets a cage that is as roomy behind as ahead.
static GridItem leg_cage(const Sim *sim, const Turn *turn, Vec start, Vec travel) {
    const Mover *mover = &sim->movers[turn->rank];
    double margin = LEAST_MARGIN_SIZES * size_of(sim, turn->rank);
    bool rattles = turn->legs > CROWDED_LEG && turn->since == sim->now;
    return (GridItem){
        rattles ? swept_box(sim, mover, start, vec_zero(), margin + 1.5 * vec_largest(travel))
                : swept_box(sim, mover, start, travel, margin),
        shape_is_point(mover->shape)};
}

// Legs grow in open space and shrink in a crowd, so a path costs what lies along it.
static void sweep_leg(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    Turn *turn = turn_of(sim, rank);
    Vec start = position_at(sim, rank, sim->now);
    double shortest = FAST * size_of(sim, rank) / vec_largest(mover->velocity);
    // What is crowded at any length must not keep the legs short for ever.
    size_t crowded = CROWDED_LEG + turn->legs++ / 4, met = 0;
    for (;; mover->leg_doublings--) {
        double duration = greater(ldexp(shortest, mover->leg_doublings), SLACK * sim->dt);
        turn->leg_end = lesser(sim->now + duration, sim->dt);
        Vec travel = vec_scale(mover->velocity, turn->leg_end - sim->now);
        Aabb path = swept_box(sim, mover, start, travel, 0);
        check_runaway(sim, rank, vec_add(start, travel));
        if (sim->failed || keep_in_cage(sim->cages, rank, &path))
            break;
        GridItem cage = leg_cage(sim, turn, start, travel);
        size_t most = mover->leg_doublings > 0 ? crowded : SIZE_MAX;
        met = cage_lists_move(sim, rank, &cage, most);
        if (met <= most) {
            keep_in_cage(sim->cages, rank, &path);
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

static inline void write_next(Sim *sim, Rank rank) {
    sim->next[rank] = position_at(sim, rank, sim->dt);
}

const Indices *cages_sweep(Sim *sim, Rank rank) {
    write_next(sim, rank);
    if (is_fast(sim, rank, sim->movers[rank].velocity)) {
        sweep_leg(sim, rank);
    } else {
        check_runaway(sim, rank, sim->next[rank]);
        cages_place(sim, rank);
    }
    return cages_neighbours(sim, rank);
}

void cages_place(Sim *sim, Rank rank) {
    Aabb path = short_path(sim, rank);
    if (!sim->failed && !keep_in_cage(sim->cages, rank, &path))
        recage(sim, rank);
}

static void prefetch_cage(const Cages *cages, Rank rank) {
    uint32_t cage = cages->cage_of.items[rank];
    if (cage != NONE && cage >= cages->first_moving) {
        __builtin_prefetch(&cages->paths.items[cage], 1);
        __builtin_prefetch(&cages->moving.boxes.items[cage - cages->first_moving]);
    }
}

// Sweeps the bodies that stay in their cages, and lists the rest as strays or as fast.
static void sweep_within_cages(Sim *sim) {
    Cages *cages = sim->cages;
    cages->strays.count = cages->fast.count = 0;
    if (!allocated(sim, ARRAY_RESERVE(&cages->strays, sim->awake.count) &&
                            ARRAY_RESERVE(&cages->fast, sim->awake.count)))
        return;
    for (size_t i = 0; i < sim->awake.count; i++) {
        Rank rank = sim->awake.items[i];
        const Mover *mover = &sim->movers[rank];
        if (i + PREFETCH_DISTANCE < sim->awake.count)
            prefetch_cage(cages, sim->awake.items[i + PREFETCH_DISTANCE]);
        if (!mover->present)
            continue;
        write_next(sim, rank);
        if (!cages->for_support && is_fast(sim, rank, mover->velocity)) {
            cages->fast.items[cages->fast.count++] = rank;
            continue;
        }
        if (!cages->for_support)
            check_runaway(sim, rank, sim->next[rank]);
        Aabb path = short_path(sim, rank);
        cages->strays.items[cages->strays.count] = rank;
        cages->strays.count += !keep_in_cage(cages, rank, &path);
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
    bool by_rank = cages->first_moving < 8 * cages->moving.names.count;
    size_t count = by_rank ? sim->body_count : cages->moving.names.count;
    for (uint32_t i = 0; i < count; i++) {
        Rank rank = by_rank ? i : cages->moving.names.items[i];
        uint32_t cage = cages->cage_of.items[rank];
        if (by_rank ? cage != NONE && cage >= cages->first_moving : cage == cages->first_moving + i)
            cages->residents.items[cages->residents.count++] = rank;
    }
    for (size_t i = 0; i < cages->strays.count; i++)
        if (cages->cage_of.items[cages->strays.items[i]] == NONE)
            cages->residents.items[cages->residents.count++] = cages->strays.items[i];
    return true;
}

static void rebuild(Sim *sim) {
    Cages *cages = sim->cages;
    if (!allocated(sim, list_residents(sim) && cage_lists_rebuild(sim, roomy_cage)))
        return;
    for (size_t i = 0; i < cages->residents.count; i++) {
        Aabb path = short_path(sim, cages->residents.items[i]);
        keep_in_cage(cages, cages->residents.items[i], &path);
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
    size_t moved = cages->moving.late.count + cages->strays.count;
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
