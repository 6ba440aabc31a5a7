// Two bodies taken together: whether they interact, and of what they are made.
#ifndef SIM_CONTACT_PAIR_H
#define SIM_CONTACT_PAIR_H
#include "geom/query.h"
#include "sim/body/course.h"
#include "sim/body/rotor.h"

// Two convex shapes: of bodies a < b, and the part of any that has parts.
typedef struct {
    Rank a, b;
    uint32_t part_a, part_b;
} ShapePair;

static inline ShapePair whole_pair(BodyPair pair) {
    return (ShapePair){pair.a, pair.b, 0, 0};
}

// A pair, and what is added to b's position for one of its images in a room that wraps.
typedef struct {
    ShapePair pair;
    Vec shift;
} Image;

int pair_order(const ShapePair *first, const ShapePair *second);

static inline Rank pair_other(const ShapePair *pair, Rank rank) {
    return pair->a == rank ? pair->b : pair->a;
}

static inline uint32_t pair_part(const ShapePair *pair, Rank rank) {
    return pair->a == rank ? pair->part_a : pair->part_b;
}

// Another part of the same kind of image.
static inline uint32_t with_part(uint32_t old, uint32_t part) {
    return (old & ~(uint32_t)PART_MASK) | part;
}

// Turns a pair's normal toward one of its bodies, or back again.
static inline Vec pair_toward(const ShapePair *pair, Rank rank, Vec normal) {
    return rank == pair->b ? normal : vec_negate(normal);
}

// The normal that one pair has, for another that shares a body with it.
static inline Vec borrow_normal(const ShapePair *pair, const ShapePair *lender, Vec normal,
                                Rank shared) {
    return pair_toward(pair, shared, pair_toward(lender, shared, normal));
}

// The pair's dynamic body, or the first of two.
static inline Rank pair_owner(const Bodies *bodies, const ShapePair *pair) {
    return is_dynamic(bodies, pair->a) ? pair->a : pair->b;
}

static inline bool both_dynamic(const Bodies *bodies, const ShapePair *pair) {
    return is_dynamic(bodies, pair->a) && is_dynamic(bodies, pair->b);
}

typedef enum { RELATION_NONE, RELATION_SOLID, RELATION_SENSOR } Relation;

Relation pair_relation(const Bodies *bodies, Rank a, Rank b);

typedef struct {
    double restitution, friction, boost;
} Material;

// What the scenario's `pairs` make of a material.
Material ruled_material(const Env *env, Rank a, Rank b, Material material);

static inline double smaller_if_set(double a, double b, double otherwise) {
    if (a == UNSET)
        return b == UNSET ? otherwise : b;
    return b == UNSET ? a : lesser(a, b);
}

INLINE Material pair_material(const Env *env, const ShapePair *pair) {
    const Traits *of_a = traits_of(env, pair->a), *of_b = traits_of(env, pair->b);
    Material material = {smaller_if_set(of_a->restitution, of_b->restitution, 1),
                         smaller_if_set(of_a->friction, of_b->friction, 0),
                         of_a->boost + of_b->boost};
    return env->scenario->pair_rules.count ? ruled_material(env, pair->a, pair->b, material)
                                           : material;
}

static inline double pair_boost(const Env *env, const ShapePair *pair) {
    return traits_of(env, pair->a)->boost + traits_of(env, pair->b)->boost;
}

static inline bool is_bouncy(Material material) {
    return material.restitution > 0 || material.boost > 0;
}

// Whether a bounce keeps the pair's energy.
static inline bool keeps_energy(Material material) {
    return material.restitution == 1 && material.friction == 0 && material.boost == 0;
}

static inline bool pair_conveys(const Bodies *bodies, const ShapePair *pair) {
    return mover_of(bodies, pair->a)->conveys || mover_of(bodies, pair->b)->conveys;
}

// What such a pair's moving surfaces add to the velocity at which b slides on a.
Vec surface_slip(const Bodies *bodies, const ShapePair *pair, Vec normal);

double pair_rolling_friction(const Env *env, const ShapePair *pair);

// How far the larger of the two accelerations moves a body in a frame.
INLINE double pair_fall(const Bodies *bodies, const ShapePair *pair) {
    Vec a = acceleration_of(bodies, pair->a), b = acceleration_of(bodies, pair->b);
    return sqrt(greater(vec_dot(a, a), vec_dot(b, b))) * bodies->env->dt * bodies->env->dt;
}

// The least width of the narrower body, among those that have one.
static inline double pair_width(const Bodies *bodies, const ShapePair *pair) {
    double a = width_of(bodies, pair->a), b = width_of(bodies, pair->b);
    return a > 0 && b > 0 ? lesser(a, b) : a + b;
}

// Whether a body is solid from this side.
static inline bool blocks_toward(const Traits *traits, Vec outward) {
    return vec_is_zero(traits->one_way) ||
           vec_dot(outward, traits->one_way) > SLACK * vec_largest(traits->one_way);
}

// False if either body is one-way and is met from the wrong side.
bool pair_blocks(const Env *env, const ShapePair *pair, Vec normal);
bool pair_is_one_way(const Bodies *bodies, const ShapePair *pair);

static inline bool pair_turns(const Bodies *bodies, const ShapePair *pair) {
    return mover_of(bodies, pair->a)->turns || mover_of(bodies, pair->b)->turns;
}

static inline bool pair_swings(const Bodies *bodies, const ShapePair *pair) {
    return mover_of(bodies, pair->a)->swings || mover_of(bodies, pair->b)->swings;
}

// Whether a hit between them stops or removes either.
static inline bool pair_is_fated(const Bodies *bodies, const ShapePair *pair) {
    return mover_of(bodies, pair->a)->fated || mover_of(bodies, pair->b)->fated;
}

// Such a pair, once it has a contact, is held by that plane and a barrier behind it, not by a
// sweep.
static inline bool pair_is_in_pile(const Bodies *bodies, const ShapePair *pair) {
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    return (a->in_pile || a->type != BODY_DYNAMIC) && (b->in_pile || b->type != BODY_DYNAMIC);
}

// Of b relative to a, without their spins.
static inline Vec pair_velocity(const Bodies *bodies, const ShapePair *pair) {
    return vec_sub(velocity_of(bodies, pair->b), velocity_of(bodies, pair->a));
}

static inline double closing_speed(const Bodies *bodies, const ShapePair *pair, Vec normal) {
    return -vec_dot(pair_velocity(bodies, pair), normal);
}

// Whether one body of a pair is moving toward the other.
static inline bool is_pushing(const Bodies *bodies, const ShapePair *pair, Rank rank, Vec normal) {
    return vec_dot(velocity_of(bodies, rank), pair_toward(pair, rank, normal)) < 0;
}

static inline bool has_parts(const Bodies *bodies, Rank a, Rank b) {
    return mover_of(bodies, a)->in_parts || mover_of(bodies, b)->in_parts;
}

// Visits each pair of convex parts of two bodies that may come within `margin` of each other
// between two times: just the one, unless a body has parts.
typedef void (*PartVisitor)(void *context, const ShapePair *pair);
void visit_parts(const Bodies *bodies, BodyPair whole, double from, double until, double margin,
                 PartVisitor visit, void *context);

// The same for one image, where that takes the nearest.
void visit_parts_of_image(const Bodies *bodies, const Image *image, double from, double until,
                          double margin, PartVisitor visit, void *context);

#endif
