// Along a fixed line, each point of a shape stays behind its tangent in time plus a parabola. The
// gap that this leaves is concave in time, so it is least at one end or the other.
#include "geom/clearance.h"

#include "base/inline.h"
#include "geom/core.h"
#include "geom/tumbler.h"

// Of the shapes' size: more than any search takes for touching.
#define ROOM 0x1p-20

// At the lookout's two ends.
typedef struct {
    double first, last;
} Ends;

INLINE double dot(Vec a, Vec b, int dimensions) {
    return dimensions == 3 ? vec_dot(a, b) : a.x * b.x + a.y * b.y;
}

// The directions need not be units. A cylinder counts as a capsule.
INLINE Ends core_reach(const Shape *shape, Vec first, Vec last, int dimensions) {
    if (shape->kind == SHAPE_BOX)
        return (Ends){dot(shape->half, vec_abs(first), dimensions),
                      dot(shape->half, vec_abs(last), dimensions)};
    if (!shape->core)
        return (Ends){0, 0};
    Ends reach = {-INFINITY, -INFINITY};
    const Vec *vertices = shape->core->vertices;
    for (uint32_t i = 0; i < shape->core->vertex_count; i++)
        reach = (Ends){greater(reach.first, dot(vertices[i], first, dimensions)),
                       greater(reach.last, dot(vertices[i], last, dimensions))};
    return reach;
}

// How far the shape may reach along a unit vector, from `origin`.
INLINE Ends reach_along(const Trajectory *path, Vec origin, Vec normal, const Lookout *lookout,
                        int dimensions) {
    const Shape *shape = path->shape;
    const Tumble *tumble = &path->tumble;
    Ends time = {lookout->from - path->start, lookout->horizon - path->start};
    Vec own = dimensions == 3 ? quat_unrotate(tumble->turn, normal)
                              : unturned_about_z(tumble->turn, normal);
    Vec rate = dimensions == 3 ? quat_unrotate(tumble->turn, vec_cross(normal, tumble->spin))
                               : vec(own.y * tumble->spin.z, -own.x * tumble->spin.z, 0);
    Vec first = vec_add_scaled(own, rate, time.first), last = vec_add_scaled(own, rate, time.last);
    Ends reach = core_reach(shape, first, last, dimensions);

    Vec corner = vec_add(vec_abs(path->arm), shape->half);
    double size = sqrt(dot(corner, corner, dimensions));
    double sway = dimensions == 3 ? tumble_sway(tumble, greater(-time.first, time.last))
                                  : tumble->spin.z * tumble->spin.z;
    double pull = dot(path->acceleration, normal, dimensions);
    double height =
        dot(vec_sub(path->pivot, origin), normal, dimensions) + shape->radius + ROOM * size;
    double speed = dot(path->velocity, normal, dimensions), bend = (sway * size + pull) / 2;
    return (Ends){reach.first + dot(path->arm, first, dimensions) + height +
                      time.first * (speed + time.first * bend),
                  reach.last + dot(path->arm, last, dimensions) + height +
                      time.last * (speed + time.last * bend)};
}

INLINE bool stay_above(const Trajectory *a, const Trajectory *b, const Lookout *lookout, Vec normal,
                       double level, int dimensions) {
    double span = lookout->horizon - lookout->from;
    Ends of_a = reach_along(a, a->pivot, normal, lookout, dimensions);
    Ends of_b = reach_along(b, a->pivot, vec_negate(normal), lookout, dimensions);
    // A pull apart is not concave, and sags between the ends.
    double pull = dot(vec_sub(b->acceleration, a->acceleration), normal, dimensions);
    double least = level + 512 * lookout->slack + greater(pull, 0) * span * span / 8;
    return span < INFINITY && -(of_a.first + of_b.first) > least &&
           -(of_a.last + of_b.last) > least;
}

INLINE bool stay_clear_in(const Trajectory *a, const Trajectory *b, const Lookout *lookout,
                          int dimensions) {
    double middle = (lookout->from + lookout->horizon) / 2;
    Vec offset = vec_sub(vec_add_scaled(b->pivot, b->velocity, middle - b->start),
                         vec_add_scaled(a->pivot, a->velocity, middle - a->start));
    double apart = sqrt(dot(offset, offset, dimensions));
    return apart > 0 && stay_above(a, b, lookout, vec_scale(offset, 1 / apart),
                                   greater(lookout->level, 0), dimensions);
}

bool stay_clear(const Trajectory *a, const Trajectory *b, const Lookout *lookout) {
    return a->shape->dimensions == 2 ? stay_clear_in(a, b, lookout, 2)
                                     : stay_clear_in(a, b, lookout, 3);
}

bool trajectories_miss_along(const Trajectory *a, const Trajectory *b, const Lookout *lookout,
                             Vec normal) {
    double level =
        greater(lookout->level, -(shape_least_width(a->shape) + shape_least_width(b->shape)) / 4);
    return a->shape->dimensions == 2 ? stay_above(a, b, lookout, normal, level, 2)
                                     : stay_above(a, b, lookout, normal, level, 3);
}
