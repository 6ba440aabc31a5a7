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

Material pair_material(const Sim *sim, Rank a, Rank b);

// The closing speed below which the pair does not bounce.
double pair_threshold(const Sim *sim, const Pair *pair, Vec normal);

// How far the larger of the two accelerations moves a body in a frame.
double pair_fall(const Sim *sim, const Pair *pair);

// The least width of the narrower body, among those that have one.
double pair_width(const Sim *sim, const Pair *pair);

// False if either body is one-way and is met from the wrong side.
bool pair_blocks(const Sim *sim, const Pair *pair, Vec normal);
bool pair_is_one_way(const Sim *sim, const Pair *pair);

// Whether a hit between them stops or removes either.
bool pair_is_fated(const Sim *sim, const Pair *pair);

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
