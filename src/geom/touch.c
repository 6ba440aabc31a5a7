// Where two shapes touch.
#include "geom/kernel.h"
#include "geom/patch.h"

typedef struct {
    double low, high;
} Span;

// Of the overlap or, if there is none, of the gap.
static double shared_middle(Span a, Span b) {
    return (greater(a.low, b.low) + lesser(a.high, b.high)) / 2;
}

static Span shadow_of(const Shape *shape, Vec direction, double center) {
    double ahead = shape_reach(shape, direction);
    // A shape with no core is symmetric.
    return (Span){center - (shape->core ? shape_reach(shape, vec_negate(direction)) : ahead),
                  center + ahead};
}

static Vec boxes_touch_point(const Placement *pair) {
    Aabb b = aabb_around(pair->offset, pair->b->half);
    return vec_middle(vec_max(vec_negate(pair->a->half), b.min), vec_min(pair->a->half, b.max));
}

// The shadow on the tangent of the vertices within `band` of a 2D shape's front.
static Span front_of(const Shape *shape, Vec facing, Vec tangent, double band) {
    Vec room[8];
    size_t count;
    const Vec *vertices = patch_vertices(shape, room, &count);
    double least = shape_reach(shape, facing) - shape->radius - band;
    Span span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        if (vec_dot(vertices[i], facing) >= least) {
            double along = vec_dot(vertices[i], tangent);
            span = (Span){lesser(span.low, along), greater(span.high, along)};
        }
    return span;
}

static Vec shared_front_2d(const Placement *pair, Vec normal, double band) {
    Vec tangent = vec_left(normal);
    Span a = front_of(pair->a, normal, tangent, band);
    Span b = front_of(pair->b, vec_negate(normal), tangent, band);
    double shift = vec_dot(pair->offset, tangent);
    return vec_scale(tangent, shared_middle(a, (Span){b.low + shift, b.high + shift}));
}

Vec touch_point(const Placement *pair, Vec normal) {
    const Shape *a = pair->a, *b = pair->b;
    if (shape_is_point(a) || shape_is_point(b))
        return shape_is_point(a) ? vec_zero() : pair->offset;
    if (a->kind == SHAPE_BOX && b->kind == SHAPE_BOX)
        return boxes_touch_point(pair);

    double apart = vec_dot(pair->offset, normal);
    if (a->kind == SHAPE_BALL && b->kind == SHAPE_BALL)
        return vec_scale(normal, shared_middle((Span){-a->radius, a->radius},
                                               (Span){apart - b->radius, apart + b->radius}));
    Span of_a = shadow_of(a, normal, 0), of_b = shadow_of(b, normal, apart);
    double level = shared_middle(of_a, of_b);
    if (a->kind == SHAPE_BALL)
        return vec_scale(normal, level);
    if (b->kind == SHAPE_BALL)
        return vec_add_scaled(pair->offset, normal, level - apart);

    // Vertices that have sunk into the other shape count as touching it.
    double depth = greater(of_a.high - of_b.low - pair_rounding(pair), 0);
    double band = greater(2 * pair_in_focus(pair).slack, vec_largest(pair_half(pair)) * 0x1p-48);
    Vec across = a->dimensions == 2 ? shared_front_2d(pair, normal, band + depth)
                                    : patch_middle(pair, normal, band + depth);
    return vec_add_scaled(across, normal, level);
}
