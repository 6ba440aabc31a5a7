// A body's path as a box, and how it is filed under its cage.
#ifndef SIM_PATHS_H
#define SIM_PATHS_H

#include "sim/cage_lists.h"

// Of a body's size.
#define LEAST_MARGIN_SIZES 0.06

// Of a coordinate: more than a path can lose by being worked out in single precision.
#define FLOAT_ROUNDING 0x1p-21

enum {
    // A fast body's leg is halved if its box holds more cages, and doubled at a quarter of this.
    CROWDED_LEG = 24,
    PREFETCH_DISTANCE = 16
};

// cage_rebuild.c: the cage for a body as it moves now. The context is the simulation.
GridItem roomy_cage(const void *context, Rank rank);

// cage_rebuild.c: gives the strays and every other moving body a new cage. Those left in `fast`
// have yet to be swept.
void cages_rebuild(Sim *sim);

static inline double size_of(const Sim *sim, const Mover *mover) {
    Vec half = mover->shape->half;
    double size = 2 * greater(greater(half.x, half.y), half.z);
    return size > 0 ? size : sim->cages->typical_size;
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

static inline void note_fuzz(Sim *sim, Mover *mover) {
    const Box *cage = &sim->cages->moving.boxes.items[mover->cage - sim->cages->first_moving];
    Floats extent = floats_max(-cage->min, cage->max);
    mover->fuzz =
        (float)(FLOAT_ROUNDING * greater(greater(extent[0], extent[1]), extent[2])) + 0x1p-120F;
}

static inline bool keep_short_path(Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    Aabb path = swept_box(sim, mover, position_at(sim, rank, sim->now), short_travel(sim, mover),
                          margin_of(sim, mover));
    return keep_in_cage(sim->cages, mover, box_from(&path));
}

static inline void prefetch_cage(const Cages *cages, const Mover *mover) {
    uint32_t entry = mover->cage - cages->first_moving;
    if (entry < cages->moving.boxes.count) {
        __builtin_prefetch(&cages->paths.items[mover->cage], 1);
        __builtin_prefetch(&cages->moving.boxes.items[entry]);
    }
}

#endif
