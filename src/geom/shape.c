// Measuring a shape.
#include "geom/core.h"
#include "geom/parts.h"

Vec shape_center(const Shape *shape) {
    return shape->core ? shape->core->center : vec_zero();
}

double shape_volume(const Shape *shape) {
    if (shape->core)
        return shape->core->volume;
    Vec half = shape->half;
    bool flat = shape->dimensions == 2;
    if (shape->kind == SHAPE_BOX)
        return 4 * half.x * half.y * (flat ? 1 : 2 * half.z);
    return PI * shape->radius * shape->radius * (flat ? 1 : shape->radius * 4 / 3);
}

double core_least_width(const Core *core) {
    return core->least_width;
}

const Vec *shape_vertices(const Shape *shape, size_t *count) {
    *count = shape->core ? shape->core->vertex_count : 0;
    return shape->core ? shape->core->vertices : NULL;
}

static Vec furthest_vertex(const Core *core, Vec direction) {
    uint32_t best = 0;
    double best_reach = vec_dot(core->vertices[0], direction);
    for (uint32_t i = 1; i < core->vertex_count; i++) {
        double reach = vec_dot(core->vertices[i], direction);
        best = reach > best_reach ? i : best;
        best_reach = greater(reach, best_reach);
    }
    return core->vertices[best];
}

// From the middle of a cylinder's cap to its rim.
static Vec spoke_toward(const Shape *cylinder, Vec direction) {
    // Unlike a subtraction, this stays square to the axis when the direction is nearly along it.
    Vec axis = cylinder_axis(cylinder);
    Vec outward = vec_cross(vec_cross(axis, direction), axis);
    return vec_scale(vec_direction(outward, vec_zero()), cylinder->radius);
}

Vec core_support(const Shape *shape, Vec direction) {
    switch (shape->kind) {
    case SHAPE_BALL:
        return vec_zero();
    case SHAPE_BOX:
        return vec(direction.x < 0 ? -shape->half.x : shape->half.x,
                   direction.y < 0 ? -shape->half.y : shape->half.y,
                   direction.z < 0 ? -shape->half.z : shape->half.z);
    case SHAPE_CYLINDER:
        return vec_add(furthest_vertex(shape->core, direction), spoke_toward(shape, direction));
    default:
        return furthest_vertex(shape->core, direction);
    }
}

static Vec support_of_parts(const Shape *whole, Vec direction) {
    Vec best = vec_zero();
    for (uint32_t i = 0; i < shape_part_count(whole); i++) {
        const Part *part = shape_part(whole, i);
        Vec point = vec_add(part->center, shape_support(&part->shape, direction));
        if (i == 0 || vec_dot(point, direction) > vec_dot(best, direction))
            best = point;
    }
    return best;
}

Vec shape_support(const Shape *shape, Vec direction) {
    if (shape->kind == SHAPE_COMPOUND)
        return support_of_parts(shape, direction);
    return vec_add_scaled(core_support(shape, direction), direction, shape_rounding(shape));
}

double shape_reach(const Shape *shape, Vec direction) {
    if (shape->kind == SHAPE_BALL)
        return shape->radius;
    if (shape->kind == SHAPE_BOX)
        return vec_dot(shape->half, vec_abs(direction));
    if (shape->kind == SHAPE_COMPOUND)
        return vec_dot(support_of_parts(shape, direction), direction);
    if (shape->kind == SHAPE_CYLINDER)
        return vec_dot(core_support(shape, direction), direction) + shape_rounding(shape);
    const Vec *vertices = shape->core->vertices;
    double reach = vec_dot(vertices[0], direction);
    for (uint32_t i = 1; i < shape->core->vertex_count; i++)
        reach = greater(vec_dot(vertices[i], direction), reach);
    return reach + shape_rounding(shape);
}
