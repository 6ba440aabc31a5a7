// A pair as it lies at one time. These are the questions of geom/query.h, answered also for the
// walls of `bounds`, which have no shape.
#ifndef SIM_FACING_H
#define SIM_FACING_H

#include "sim/pair.h"

typedef struct {
    Placement placement;
    Vec center; // of a
    bool has_wall;
    bool wall_is_a;
    Vec wall_normal; // from a toward b
} Facing;

INLINE double slack_of(const Sim *sim, const Mover *a, const Mover *b, const Placement *placement,
                       Vec at_a, Vec at_b, int dimensions) {
    Vec places = vec_max(vec_abs(at_a), vec_abs(at_b));
    Vec sizes = vec_scale(vec_max(placement->a->half, placement->b->half), 2);
    Vec travels = vec_scale(vec_max(vec_abs(a->velocity), vec_abs(b->velocity)), sim->dt);
    return SLACK * highest_in(vec_max(places, vec_max(sizes, travels)), dimensions);
}

// For a pair with a wall or a polyline; facing_at serves any.
Facing facing_with_parts(const Sim *sim, const Pair *pair, double time);

INLINE Facing plain_facing(const Sim *sim, const Pair *pair, double time, int dimensions) {
    const Mover *a = &sim->movers[pair->a], *b = &sim->movers[pair->b];
    Vec at_a = vec_in(position_at(sim, pair->a, time), dimensions),
        at_b = vec_in(position_at(sim, pair->b, time), dimensions);
    Placement placement = {a->shape, b->shape, vec_sub(at_b, at_a), 0};
    placement.slack = slack_of(sim, a, b, &placement, at_a, at_b, dimensions);
    return (Facing){placement, at_a, false, false, vec_zero()};
}

static inline Facing facing_at(const Sim *sim, const Pair *pair, double time) {
    return sim->movers[pair->a].plain && sim->movers[pair->b].plain
               ? plain_facing(sim, pair, time, 3)
               : facing_with_parts(sim, pair, time);
}

static inline double facing_slack(const Facing *facing) {
    return facing->placement.slack;
}

Gap facing_gap(const Facing *facing);
double facing_gap_along(const Facing *facing, Vec normal);
Meeting facing_sweep(const Facing *facing, const Motion *motion);
int facing_sides(const Facing *facing, Vec velocity, Vec sides[2]);

// In the scene's coordinates.
Vec facing_point(const Facing *facing, Vec normal);

// The gap at which the pair counts as touching: 0, unless both are too thin to tell their sides.
double facing_skin(const Facing *facing, Vec normal);

// Whether a push along the normal would be borne. At an exact corner it would slide past.
bool facing_bears(const Facing *facing, Vec normal);

#endif
