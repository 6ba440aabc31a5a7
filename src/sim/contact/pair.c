#include "sim/contact/pair.h"

#include "geom/parts.h"
#include "model/pair_index.h"
#include "sim/body/drive.h"
#include "sim/contact/images.h"
#include "sim/contact/turned_parts.h"
#include "sim/joint/joints.h"

int pair_order(const ShapePair *first, const ShapePair *second) {
    if (first->a != second->a)
        return first->a < second->a ? -1 : 1;
    if (first->b != second->b)
        return first->b < second->b ? -1 : 1;
    if (first->part_a != second->part_a)
        return first->part_a < second->part_a ? -1 : 1;
    return (first->part_b > second->part_b) - (first->part_b < second->part_b);
}

Relation pair_relation(const Bodies *bodies, Rank a, Rank b) {
    const Mover *first = mover_of(bodies, a), *second = mover_of(bodies, b);
    bool has_dynamic = first->type == BODY_DYNAMIC || second->type == BODY_DYNAMIC;
    if (first->plain && second->plain)
        return has_dynamic ? RELATION_SOLID : RELATION_NONE;

    const Traits *of_a = traits_of(bodies->env, a), *of_b = traits_of(bodies->env, b);
    bool has_sensor = of_a->sensor || of_b->sensor;
    if (first->wall || second->wall)
        return has_dynamic && !has_sensor ? RELATION_SOLID : RELATION_NONE;
    if (!accepts_layer(of_a, of_b->layer) || !accepts_layer(of_b, of_a->layer) ||
        (shape_is_point(first->shape) && shape_is_point(second->shape)))
        return RELATION_NONE;
    if (has_sensor)
        return first->type != BODY_STATIC || second->type != BODY_STATIC ? RELATION_SENSOR
                                                                         : RELATION_NONE;
    if (first->jointed && second->jointed && joints_exempt(bodies, a, b))
        return RELATION_NONE;
    return has_dynamic ? RELATION_SOLID : RELATION_NONE;
}

Material ruled_material(const Env *env, Rank a, Rank b, Material material) {
    apply_pair_rules(env->scenario, env->cast, a, b, &material.restitution, &material.friction);
    return material;
}

Vec surface_slip(const Bodies *bodies, const ShapePair *pair, Vec normal) {
    return vec_across(
        vec_sub(surface_velocity_of(bodies, pair->b), surface_velocity_of(bodies, pair->a)),
        normal);
}

double pair_rolling_friction(const Env *env, const ShapePair *pair) {
    double own = smaller_if_set(traits_of(env, pair->a)->rolling_friction,
                                traits_of(env, pair->b)->rolling_friction, 0);
    return env->scenario->pair_rules.count
               ? ruled_rolling_friction(env->scenario, env->cast, pair->a, pair->b, own)
               : own;
}

bool pair_blocks(const Env *env, const ShapePair *pair, Vec normal) {
    return blocks_toward(traits_of(env, pair->a), normal) &&
           blocks_toward(traits_of(env, pair->b), vec_negate(normal));
}

bool pair_is_one_way(const Bodies *bodies, const ShapePair *pair) {
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    if ((a->plain && b->plain) || a->wall || b->wall)
        return false;
    return !vec_is_zero(traits_of(bodies->env, pair->a)->one_way) ||
           !vec_is_zero(traits_of(bodies->env, pair->b)->one_way);
}

typedef struct {
    ShapePair pair;
    const Shape *a, *b;
    SweptBox b_from_a;
    double margin;
    PartVisitor visit;
    void *context;
} PartSearch;

static void visit_part_of_b(void *context, uint32_t part) {
    PartSearch *search = context;
    search->pair.part_b = with_part(search->pair.part_b, part);
    search->visit(search->context, &search->pair);
}

static void visit_part_of_a(void *context, uint32_t part) {
    PartSearch *search = context;
    search->pair.part_a = with_part(search->pair.part_a, part);
    if (!shape_has_parts(search->b)) {
        visit_part_of_b(search, 0);
        return;
    }
    const Shape *a = search->a;
    const Part *piece = shape_has_parts(a) ? shape_part(a, part) : NULL;
    double margin = search->margin;
    SweptBox a_from_b = {vec_sub(piece ? piece->center : vec_zero(), search->b_from_a.center),
                         vec_add(piece ? piece->shape.half : a->half, vec(margin, margin, margin)),
                         vec_negate(search->b_from_a.travel)};
    parts_search(search->b, &a_from_b, visit_part_of_b, search);
}

// A wall has no place by which to search.
static void visit_parts_at_wall(const Shape *shape, bool is_a, ShapePair pair, PartVisitor visit,
                                void *context) {
    uint32_t *part = is_a ? &pair.part_a : &pair.part_b;
    for (*part = 0; *part < shape_part_count(shape); ++*part)
        visit(context, &pair);
}

void visit_parts_of_image(const Bodies *bodies, const Image *image, double from, double until,
                          double margin, PartVisitor visit, void *context) {
    ShapePair pair = image->pair;
    if (!shape_has_parts(true_shape(bodies, pair.a)) &&
        !shape_has_parts(true_shape(bodies, pair.b))) {
        visit(context, &pair);
        return;
    }
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    if (a->wall || b->wall) {
        visit_parts_at_wall(true_shape(bodies, a->wall ? pair.b : pair.a), b->wall, pair, visit,
                            context);
        return;
    }
    Vec at_a = position_at(bodies, pair.a, from), at_b = position_at(bodies, pair.b, from);
    margin += 4 * SLACK *
              (vec_largest(at_a) + vec_largest(at_b) + bodies->env->torus.scale +
               vec_largest(a->shape->half) + vec_largest(b->shape->half) +
               (vec_largest(a->velocity) + vec_largest(b->velocity)) * bodies->env->dt);
    if (a->swings || b->swings || a->gait == GAIT_CURVED || b->gait == GAIT_CURVED) {
        visit_turned_parts(bodies, image, from, until, margin, visit, context);
        return;
    }
    SweptBox b_from_a = {offset_between(at_a, vec_add(at_b, image->shift)),
                         vec_add(b->shape->half, vec(margin, margin, margin)),
                         vec_scale(pair_velocity(bodies, &pair), until - from)};
    PartSearch search = {pair, a->shape, b->shape, b_from_a, margin, visit, context};
    if (shape_has_parts(a->shape))
        parts_search(a->shape, &b_from_a, visit_part_of_a, &search);
    else
        visit_part_of_a(&search, 0);
}

typedef struct {
    const Bodies *bodies;
    double from, until, margin;
    PartVisitor visit;
    void *context;
} ImageSearch;

static void visit_image(void *context, const Image *image) {
    const ImageSearch *search = context;
    visit_parts_of_image(search->bodies, image, search->from, search->until, search->margin,
                         search->visit, search->context);
}

void visit_parts(const Bodies *bodies, BodyPair whole, double from, double until, double margin,
                 PartVisitor visit, void *context) {
    ShapePair pair = whole_pair(whole);
    if (!has_parts(bodies, pair.a, pair.b))
        visit(context, &pair);
    else if (!bodies->env->torus.wraps)
        visit_parts_of_image(bodies, &(Image){pair, vec_zero()}, from, until, margin, visit,
                             context);
    else
        visit_nearest_images(bodies, whole, from, visit_image,
                             &(ImageSearch){bodies, from, until, margin, visit, context});
}
