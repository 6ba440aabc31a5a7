#include "geom/cylinder.h"

#include "geom/gjk.h"
#include "geom/patch.h"

// An edge that leans less than this from the plane of contact may be lying in it.
#define NEARLY_LEVEL 0x1p-10

// In the plane of the point and the axis, the cylinder is a rectangle.
static Gap gap_to_point(const Shape *cylinder, Vec point) {
    Vec axis = cylinder_axis(cylinder), sideways = vec_cross(vec_cross(axis, point), axis);
    double along = vec_dot(point, axis);
    Gap cap = {fabs(along) - cylinder->core->faces[0].level, along < 0 ? vec_negate(axis) : axis};
    Gap side = {vec_length(sideways) - cylinder->radius,
                vec_direction(sideways, vec_perpendicular(axis))};
    if (cap.distance <= 0 || side.distance <= 0)
        return cap.distance > side.distance ? cap : side;
    Vec away = vec_add_scaled(vec_scale(cap.normal, cap.distance), side.normal, side.distance);
    return (Gap){vec_length(away), vec_direction(away, cap.normal)};
}

// Finds the most level straight edge at a shape's front.
static bool find_level_edge(const Shape *shape, Vec facing, Vec *edge) {
    if (shape->kind == SHAPE_CYLINDER) {
        *edge = cylinder_axis(shape);
        return fabs(vec_dot(*edge, facing)) < NEARLY_LEVEL;
    }
    Vec room[8], foremost = core_support(shape, facing);
    size_t count;
    const Vec *vertices = patch_vertices(shape, room, &count);
    double least_lean = NEARLY_LEVEL;
    for (size_t i = 0; i < count; i++) {
        Vec direction = vec_direction(vec_sub(foremost, vertices[i]), facing);
        if (vec_dot(direction, facing) < least_lean) {
            least_lean = vec_dot(direction, facing);
            *edge = direction;
        }
    }
    return least_lean < NEARLY_LEVEL;
}

// Takes up a normal that is known in closed form, if it is as good as the one in hand.
static void adopt(const Placement *pair, Vec direction, double tolerance, Gap *gap) {
    Vec normal = vec_direction(direction, gap->normal);
    if (vec_dot(normal, gap->normal) < 0)
        normal = vec_negate(normal);
    double distance = vec_dot(vec_sub(pair->offset, pair_support(pair, normal)), normal);
    if (distance >= gap->distance - tolerance)
        *gap = (Gap){distance, normal};
}

// A vertex of the shape's front or, for a cylinder, its centre.
static Vec landmark(const Shape *shape, Vec facing) {
    return shape->kind == SHAPE_CYLINDER ? vec_zero() : core_support(shape, facing);
}

// A search closes in on a curve slowly, and a normal that is a little off a straight edge loses
// gap in proportion. So the normal is set square to such edges, and the search finished there.
static Gap refine(const Placement *pair, double tolerance, Gap gap) {
    Vec facing_b = vec_negate(gap.normal), edges[2];
    int count = find_level_edge(pair->a, gap.normal, &edges[0]);
    count += find_level_edge(pair->b, facing_b, &edges[count]);
    Vec between =
        vec_sub(vec_add(pair->offset, landmark(pair->b, facing_b)), landmark(pair->a, gap.normal));
    for (int i = 0; i < count; i++) {
        gap = widest_gap_across(pair, edges[i], gap, tolerance);
        adopt(pair, vec_cross(vec_cross(edges[i], between), edges[i]), tolerance, &gap);
    }
    if (count == 2)
        adopt(pair, vec_cross(edges[0], edges[1]), tolerance, &gap);
    return gap;
}

Gap cylinder_gap(const Placement *pair, double tolerance) {
    if (pair->b->kind == SHAPE_BALL)
        return gap_to_point(pair->a, pair->offset);
    // A cylinder is the same when turned inside out through its centre.
    if (pair->a->kind == SHAPE_BALL)
        return gap_to_point(pair->b, pair->offset);
    return refine(pair, tolerance, gjk_gap(pair, tolerance));
}
