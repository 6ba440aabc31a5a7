// How far a body's path is filed, and its box. A path that is long for its body is taken in legs,
// which grow in open space and shrink in a crowd, so that it costs what lies along it.
#ifndef SIM_BROAD_LEGS_H
#define SIM_BROAD_LEGS_H

#include "sim/broad/broad.h"
#include "sim/broad/edges.h"

// A leg is halved if its box meets more others than this, and doubled at a quarter of it.
enum { CROWDED_LEG = 24 };

// A pair that has just bounced, or NO_PAIR.
typedef struct {
    BodyPair pair;
    bool for_good; // it cannot meet again on these courses
} Parting;

#define NO_PARTING ((Parting){NO_PAIR, false})

// Files the path from now, or the next leg, of each unswept body. Lists the pairs that they make,
// until the next search. One that is parting for good may be left out.
const BodyPairs *broad_sweep_unswept(Broad *broad, Parting parting);

// Lists in `leg_ends` a leg that starts now.
void note_leg_end(Broad *broad, Rank rank);

INLINE double speed_of(const Mover *mover, int dimensions) {
    return highest_in(vec_abs(mover->velocity), dimensions);
}

INLINE double size_of(const Broad *broad, const Mover *mover, int dimensions) {
    double size = 2 * highest_in(mover->shape->half, dimensions);
    return size > 0 ? size : broad->typical_size;
}

// Whether a body covers more than FAST sizes in a frame.
static inline bool is_fast(const Broad *broad, Rank rank, Vec velocity) {
    return vec_largest(velocity) * broad->env->dt >
           FAST * size_of(broad, mover_of(broad->bodies, rank), 3);
}

// In a room that wraps, no leg is longer than this, so that a pair has few images to meet by.
INLINE double longest_leg(const Broad *broad, const Mover *mover, int dimensions) {
    return greater(FAST * size_of(broad, mover, dimensions), broad->env->torus.least_half);
}

// When a leg that starts now would end.
INLINE double leg_end(const Broad *broad, const Mover *mover, int dimensions) {
    const Env *env = broad->env;
    double speed = speed_of(mover, dimensions), way = speed * (broad->horizon - env->now),
           length = FAST * size_of(broad, mover, dimensions);
    if (way <= length)
        return broad->horizon;
    length = greater(length, SLACK * env->dt * speed) *
             (double)(INT64_C(1) << mover->proxy.leg_doublings);
    // A barrier's plane may be crossed far from its pair, which must have been proposed by then.
    if (broad->bodies->has_piles && (mover->in_pile || mover->type != BODY_DYNAMIC))
        length = INFINITY;
    if (env->torus.wraps)
        length = lesser(length, longest_leg(broad, mover, dimensions));
    return way <= length ? broad->horizon : lesser(env->now + length / speed, broad->horizon);
}

// A body's share of any slack, and of the rounding of its path, up to some time.
INLINE double fuzz_until(const Broad *broad, const Mover *mover, Vec start, double time,
                         int dimensions) {
    return 4 * SLACK *
           (highest_in(vec_abs(start), dimensions) + broad->env->torus.scale +
            size_of(broad, mover, dimensions) + speed_of(mover, dimensions) * time);
}

INLINE double fuzz_of(const Broad *broad, const Mover *mover, Vec start, int dimensions) {
    return fuzz_until(broad, mover, start, broad->horizon, dimensions);
}

INLINE Aabb swept_box(const Mover *mover, Vec start, double duration, double margin) {
    Vec end = vec_add_scaled(start, mover->velocity, duration),
        half = vec_add(mover->shape->half, vec(margin, margin, margin));
    return (Aabb){vec_sub(vec_min(start, end), half), vec_add(vec_max(start, end), half)};
}

INLINE double filing_margin(const Broad *broad, const Mover *mover, int dimensions) {
    return broad->box_margin * size_of(broad, mover, dimensions);
}

// From now on.
typedef struct {
    Vec start;
    double end;
    double margin; // around the body
} Leg;

// Sets the body's `fuzz` and `needs_leg`. One that may be running away needs a leg in every frame,
// which is when that is checked.
INLINE Leg begin_leg_until(const Broad *broad, Rank rank, Vec start, double end, double margin,
                           int dimensions) {
    const Mover *mover = mover_of(broad->bodies, rank);
    Proxy *proxy = writable_proxy(broad->bodies, rank);
    double fuzz = fuzz_of(broad, mover, start, dimensions);
    if (broad->bodies->may_curve)
        fuzz += bulge_of(broad->bodies, rank);
    if (broad->allows_for_kicks)
        fuzz += veer_of(broad->bodies, rank, broad->horizon);
    Leg leg = {start, end, fuzz + margin + filing_margin(broad, mover, dimensions)};
    proxy->needs_leg = end < broad->horizon || fuzz > SLACK * RUNAWAY * lesser(broad->env->dt, 1);
    proxy->fuzz = (float)fuzz;
    return leg;
}

// Its margin is the zero that the compiler need not add.
INLINE Leg begin_leg(const Broad *broad, Rank rank, Vec start, int dimensions) {
    double end = leg_end(broad, mover_of(broad->bodies, rank), dimensions);
    return begin_leg_until(broad, rank, start, end, -0.0, dimensions);
}

INLINE Aabb box_of_leg(const Broad *broad, const Mover *mover, Leg leg, int dimensions) {
    Aabb box = swept_box(mover, leg.start, leg.end - broad->env->now, leg.margin);
    return box_as_filed(&broad->env->torus,
                        (Aabb){vec_in(box.min, dimensions), vec_in(box.max, dimensions)},
                        dimensions);
}

// What filing a leg reads, for a loop whose stores cannot be taken to change it. Whatever
// filer_copy does not name is zero.
typedef struct {
    Env env;
    Bodies bodies;
    Broad broad;
} Filer;

static inline bool is_plain_scene(const Broad *broad) {
    return !broad->bodies->may_curve && !broad->allows_for_kicks && !broad->env->torus.wraps;
}

INLINE const Broad *filer_copy(Filer *filer, const Broad *shared, bool is_plain) {
    filer->env = (Env){.scenario = shared->env->scenario,
                       .cast = shared->env->cast,
                       .dt = shared->env->dt,
                       .torus = is_plain ? (Torus){0} : shared->env->torus,
                       .now = shared->env->now};
    filer->bodies = *shared->bodies;
    filer->bodies.env = &filer->env;
    filer->bodies.may_curve &= !is_plain;
    filer->broad = (Broad){.env = &filer->env,
                           .bodies = &filer->bodies,
                           .horizon = shared->horizon,
                           .allows_for_kicks = shared->allows_for_kicks && !is_plain,
                           .grid = shared->grid,
                           .span = shared->span,
                           .typical_size = shared->typical_size,
                           .box_margin = shared->box_margin};
    return &filer->broad;
}

#endif
