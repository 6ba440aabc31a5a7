#include "render/silhouette.h"

// A cylinder is felt from this many directions along each side of a square. It is even, so that
// the axes are among them.
enum { PROBES_PER_SIDE = 32, PROBES = 4 * PROBES_PER_SIDE };

static Vec probe_direction(int index) {
    double along = 2.0 * (index % PROBES_PER_SIDE) / PROBES_PER_SIDE - 1;
    const Vec sides[] = {vec(1, along, 0), vec(-along, 1, 0), vec(-1, -along, 0),
                         vec(along, -1, 0)};
    return vec_unit(sides[index / PROBES_PER_SIDE]);
}

static Vec *cylinder_rim(const Shape *shape, Plane plane, Arena *arena, size_t *count) {
    Vec *points = arena_alloc(arena, *count = PROBES, sizeof *points);
    for (int i = 0; points && i < PROBES; i++) {
        Vec farthest = shape_support(shape, plane_lift(plane, probe_direction(i)));
        points[i] = plane_project(plane, farthest);
    }
    return points;
}

static Vec *box_corners(Vec half, Arena *arena, size_t *count) {
    Vec *points = arena_alloc(arena, *count = 4, sizeof *points);
    for (int i = 0; points && i < 4; i++)
        points[i] = vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, 0);
    return points;
}

static Vec *core_points(const Shape *shape, Plane plane, Arena *arena, size_t *count) {
    const Vec center = vec_zero();
    *count = 1;
    const Vec *vertices = shape->kind == SHAPE_BALL ? &center : shape_vertices(shape, count);
    Vec *points = arena_alloc(arena, *count, sizeof *points);
    for (size_t i = 0; points && i < *count; i++)
        points[i] = plane_project(plane, vertices[i]);
    return points;
}

// Points that tie are the same point, so their order cannot show.
static int left_to_right(const void *first, const void *second) {
    const Vec *a = first, *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

// Appends a point to a chain, after dropping those beyond `fixed` at which it would not turn left.
static size_t extend_chain(Vec *chain, size_t count, size_t fixed, Vec point) {
    for (; count > fixed; count--) {
        Vec pivot = chain[count - 2];
        if (vec_cross(vec_sub(chain[count - 1], pivot), vec_sub(point, pivot)).z > 0)
            break;
    }
    chain[count] = point;
    return count + 1;
}

// The convex hull, anticlockwise, by Andrew's monotone chain.
static Vec *wrap(Vec *points, size_t *count, Arena *arena) {
    qsort(points, *count, sizeof *points, left_to_right);
    if (vec_equal(points[0], points[*count - 1])) {
        *count = 1;
        return points;
    }
    Vec *hull = arena_alloc(arena, 2 * *count, sizeof *hull);
    if (!hull)
        return NULL;
    size_t length = 0;
    for (size_t i = 0; i < *count; i++)
        length = extend_chain(hull, length, 1, points[i]);
    for (size_t i = *count - 1, lower = length; i-- > 0;)
        length = extend_chain(hull, length, lower, points[i]);
    *count = length - 1;
    return hull;
}

bool silhouette_build(Silhouette *silhouette, const Form *form, bool as_box, Plane plane,
                      Arena *arena) {
    const Shape *shape = &form->shape;
    ShapeKind kind = as_box ? SHAPE_BOX : shape->kind;
    *silhouette = (Silhouette){.half = plane_project(plane, shape->half)};

    Vec *points;
    if (kind == SHAPE_BOX) {
        points = box_corners(silhouette->half, arena, &silhouette->count);
    } else if (kind == SHAPE_CYLINDER) {
        points = cylinder_rim(shape, plane, arena, &silhouette->count);
    } else {
        points = core_points(shape, plane, arena, &silhouette->count);
        silhouette->radius = shape->radius;
    }

    if (kind == SHAPE_POLYLINE) {
        silhouette->closed = form->outline->closed;
    } else if (points) {
        points = wrap(points, &silhouette->count, arena);
        silhouette->closed = silhouette->count > 2;
        silhouette->filled = silhouette->closed || silhouette->radius > 0;
    }
    silhouette->points = points;
    return points != NULL;
}
