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

Facing facing_at(const Sim *sim, const Pair *pair, double time);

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
