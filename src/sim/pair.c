#include "sim/pair.h"

#include "base/glob.h"
#include "geom/polyline.h"

static bool accepts(const Traits *traits, uint32_t layer) {
    for (size_t i = 0; traits->accepted && i < traits->accepted_count; i++)
        if (traits->accepted[i] == layer)
            return true;
    return !traits->accepted;
}

Relation pair_relation(const Sim *sim, Rank a, Rank b) {
    const Mover *first = &sim->movers[a], *second = &sim->movers[b];
    bool has_dynamic = first->type == BODY_DYNAMIC || second->type == BODY_DYNAMIC;
    if (first->plain && second->plain)
        return has_dynamic ? RELATION_SOLID : RELATION_NONE;

    const Traits *of_a = traits_of(sim, a), *of_b = traits_of(sim, b);
    bool has_sensor = of_a->sensor || of_b->sensor;
    if (first->wall || second->wall)
        return has_dynamic && !has_sensor ? RELATION_SOLID : RELATION_NONE;
    if (!accepts(of_a, of_b->layer) || !accepts(of_b, of_a->layer) ||
        (shape_is_point(first->shape) && shape_is_point(second->shape)))
        return RELATION_NONE;
    if (has_sensor)
        return first->type != BODY_STATIC || second->type != BODY_STATIC ? RELATION_SENSOR
                                                                         : RELATION_NONE;
    return has_dynamic ? RELATION_SOLID : RELATION_NONE;
}

static bool rule_covers(const PairRule *rule, const char *a, const char *b) {
    return (glob_matches(rule->between[0], a) && glob_matches(rule->between[1], b)) ||
           (glob_matches(rule->between[0], b) && glob_matches(rule->between[1], a));
}

Material ruled_material(const Sim *sim, Rank a, Rank b, Material material) {
    for (size_t i = 0; i < sim->scenario->pair_rules.count; i++) {
        const PairRule *rule = &sim->scenario->pair_rules.items[i];
        if (!rule_covers(rule, body_of(sim, a)->id, body_of(sim, b)->id))
            continue;
        if (rule->restitution != UNSET)
            material.restitution = rule->restitution;
        if (rule->friction != UNSET)
            material.friction = rule->friction;
    }
    return material;
}

double pair_fall(const Sim *sim, const Pair *pair) {
    Vec a = acceleration_of(sim, pair->a), b = acceleration_of(sim, pair->b);
    return sqrt(greater(vec_dot(a, a), vec_dot(b, b))) * sim->dt * sim->dt;
}

double pair_width(const Sim *sim, const Pair *pair) {
    double a = shape_least_width(sim->movers[pair->a].shape),
           b = shape_least_width(sim->movers[pair->b].shape);
    return a > 0 && b > 0 ? lesser(a, b) : a + b;
}

static bool blocks_toward(const Traits *traits, Vec outward) {
    return vec_is_zero(traits->one_way) ||
           vec_dot(outward, traits->one_way) > SLACK * vec_largest(traits->one_way);
}

bool pair_blocks(const Sim *sim, const Pair *pair, Vec normal) {
    return blocks_toward(traits_of(sim, pair->a), normal) &&
           blocks_toward(traits_of(sim, pair->b), vec_negate(normal));
}

bool pair_is_one_way(const Sim *sim, const Pair *pair) {
    const Mover *a = &sim->movers[pair->a], *b = &sim->movers[pair->b];
    if ((a->plain && b->plain) || a->wall || b->wall)
        return false;
    return !vec_is_zero(traits_of(sim, pair->a)->one_way) ||
           !vec_is_zero(traits_of(sim, pair->b)->one_way);
}

typedef struct {
    Sim *sim;
    Pair pair;
    SweptBox b_from_a;
    double margin;
    PartVisitor visit;
    void *context;
} PartSearch;

static void visit_part_of_b(void *context, uint32_t part) {
    PartSearch *search = context;
    search->pair.part_b = part;
    search->visit(search->sim, &search->pair, search->context);
}

static void visit_part_of_a(void *context, uint32_t part) {
    PartSearch *search = context;
    const Shape *a = search->sim->movers[search->pair.a].shape,
                *b = search->sim->movers[search->pair.b].shape;
    search->pair.part_a = part;
    if (b->kind != SHAPE_POLYLINE) {
        visit_part_of_b(search, 0);
        return;
    }
    const Segment *segment = a->kind == SHAPE_POLYLINE ? polyline_segment(a, part) : NULL;
    double margin = search->margin;
    SweptBox a_from_b = {
        vec_sub(segment ? segment->center : vec_zero(), search->b_from_a.center),
        vec_add(segment ? segment->shape.half : a->half, vec(margin, margin, margin)),
        vec_negate(search->b_from_a.travel)};
    polyline_search(b, &a_from_b, visit_part_of_b, search);
}

void pair_visit_parts(Sim *sim, Couple bodies, double from, double until, double margin,
                      PartVisitor visit, void *context) {
    Pair pair = {bodies.a, bodies.b, 0, 0};
    const Mover *a = &sim->movers[pair.a], *b = &sim->movers[pair.b];
    if (!has_parts(sim, pair.a, pair.b)) {
        visit(sim, &pair, context);
        return;
    }
    Vec at_a = position_at(sim, pair.a, from), at_b = position_at(sim, pair.b, from);
    margin += 4 * SLACK *
              (vec_largest(at_a) + vec_largest(at_b) + vec_largest(a->shape->half) +
               vec_largest(b->shape->half) +
               (vec_largest(a->velocity) + vec_largest(b->velocity)) * sim->dt);
    SweptBox b_from_a = {vec_sub(at_b, at_a), vec_add(b->shape->half, vec(margin, margin, margin)),
                         vec_scale(pair_velocity(sim, &pair), until - from)};
    PartSearch search = {sim, pair, b_from_a, margin, visit, context};
    if (a->shape->kind == SHAPE_POLYLINE)
        polyline_search(a->shape, &b_from_a, visit_part_of_a, &search);
    else
        visit_part_of_a(&search, 0);
}
