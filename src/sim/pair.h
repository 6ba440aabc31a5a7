// Two bodies taken together: whether they interact, of what they are made, and how they lie.
#ifndef SIM_PAIR_H
#define SIM_PAIR_H

#include "geom/query.h"
#include "sim/state.h"

typedef enum { RELATION_NONE, RELATION_SOLID, RELATION_SENSOR } Relation;

Relation pair_relation(const Sim *sim, Rank a, Rank b);

typedef struct {
    double restitution, friction;
} Material;

// What the scenario's `pairs` make of a material.
Material ruled_material(const Sim *sim, Rank a, Rank b, Material material);

static inline double smaller_if_set(double a, double b, double otherwise) {
    if (a == UNSET)
        return b == UNSET ? otherwise : b;
    return b == UNSET ? a : lesser(a, b);
}

INLINE Material pair_material(const Sim *sim, Rank a, Rank b) {
    const Traits *of_a = traits_of(sim, a), *of_b = traits_of(sim, b);
    Material material = {smaller_if_set(of_a->restitution, of_b->restitution, 1),
                         smaller_if_set(of_a->friction, of_b->friction, 0)};
    return sim->scenario->pair_rules.count ? ruled_material(sim, a, b, material) : material;
}

// The closing speed below which the pair does not bounce.
INLINE double pair_threshold(const Sim *sim, const Pair *pair, Vec normal) {
    if (sim->scenario->bounce_threshold != UNSET)
        return sim->scenario->bounce_threshold;
    if (!sim->acceleration)
        return 0;
    return THRESHOLD_KICKS * sim->dt *
           greater(fabs(vec_dot(acceleration_of(sim, pair->a), normal)),
                   fabs(vec_dot(acceleration_of(sim, pair->b), normal)));
}

// How far the larger of the two accelerations moves a body in a frame.
double pair_fall(const Sim *sim, const Pair *pair);

// How far apart a resting pair may be. Points have no width to limit it.
static inline double resting_reach(double fall, double width) {
    return width > 0 ? lesser(fall, RESTING_GAP * width) : fall;
}

// The least width of the narrower body, among those that have one.
double pair_width(const Sim *sim, const Pair *pair);

// False if either body is one-way and is met from the wrong side.
bool pair_blocks(const Sim *sim, const Pair *pair, Vec normal);
bool pair_is_one_way(const Sim *sim, const Pair *pair);

// Whether a hit between them stops or removes either.
static inline bool pair_is_fated(const Sim *sim, const Pair *pair) {
    return sim->movers[pair->a].fated | sim->movers[pair->b].fated;
}

// Of b relative to a.
static inline Vec pair_velocity(const Sim *sim, const Pair *pair) {
    return vec_sub(sim->movers[pair->b].velocity, sim->movers[pair->a].velocity);
}

static inline Rank pair_other(const Pair *pair, Rank rank) {
    return pair->a == rank ? pair->b : pair->a;
}

static inline bool has_parts(const Sim *sim, Rank a, Rank b) {
    return sim->movers[a].shape->kind == SHAPE_POLYLINE ||
           sim->movers[b].shape->kind == SHAPE_POLYLINE;
}

// Visits each pair of convex parts of two bodies that may come within `margin` of each other
// between two times: just the one, unless a body is a polyline.
typedef void (*PartVisitor)(Sim *sim, const Pair *pair, void *context);
void pair_visit_parts(Sim *sim, Couple bodies, double from, double until, double margin,
                      PartVisitor visit, void *context);

#endif
