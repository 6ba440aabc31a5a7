// What lies behind Shape.core. Private to this folder.
#ifndef GEOM_CORE_H
#define GEOM_CORE_H

#include "geom/shape.h"

#define PI 3.141592653589793

// The plane of the points p with normal . p = level.
typedef struct {
    Vec normal;
    double level;
} Face;

// A shape without its rounding, relative to its centre.
typedef struct Core {
    Vec center;
    double volume, least_width;
    const Vec *vertices;
    // Face i of a polygon follows vertex i, and the normals turn anticlockwise from +x.
    // A cylinder has its caps, the first of them along its axis.
    const Face *faces;
    uint32_t vertex_count, face_count;
    uint32_t first_lower_face; // of a polygon; see points_down
    union {
        const struct PartTree *parts;
        const struct Ring *ring;         // of a convex polygon, or null; see ring.h
        const struct MassSpread *spread; // of a hull, whose triangles are not kept
    };
} Core;

// Whether a 2D direction lies half a turn or more from +x.
static inline bool points_down(Vec normal) {
    return normal.y < 0 || (normal.y == 0 && normal.x < 0);
}

// Of a mesh. Its two faces do not bound it sideways, and it has no `spread`.
static inline bool is_triangle(const Shape *shape) {
    return shape->kind == SHAPE_HULL && shape->core->vertex_count == 3;
}

static inline Vec cylinder_axis(const Shape *cylinder) {
    return cylinder->core->faces[0].normal;
}

// A vertex of the core, or a point on a cylinder's rim, that is furthest along a unit vector.
Vec core_support(const Shape *shape, Vec direction);

// A quarter turn anticlockwise, in 2D.
static inline Vec vec_left(Vec a) {
    return vec(-a.y, a.x, 0);
}
static inline double vec_cross_2d(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

// A unit vector at right angles to another: the first coordinate axis that comes close to it.
static inline Vec vec_perpendicular(Vec unit) {
    return vec_unit(vec_across(vec_axis(fabs(unit.x) < 0.75 ? 0 : 1, 1), unit));
}

#endif
