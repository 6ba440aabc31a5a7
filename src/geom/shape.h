// Shapes as the engine sees them. Each has its starting angle built in, and is centred on its
// bounding box.
#ifndef GEOM_SHAPE_H
#define GEOM_SHAPE_H

#include "base/arena.h"
#include "base/error.h"
#include "geom/quat.h"

#include <stdint.h>

typedef enum {
    SHAPE_BALL,     // a circle or sphere; with no radius, a point
    SHAPE_BOX,      // axis-aligned
    SHAPE_POLYGON,  // 2D: two or more vertices and a radius, so segments and capsules too
    SHAPE_CAPSULE,  // 3D
    SHAPE_CYLINDER, // 3D
    SHAPE_HULL,     // 3D: turned boxes too, and the triangles of a mesh
    // The rest are not convex; see parts.h.
    SHAPE_POLYLINE, // 2D
    SHAPE_MESH,     // 3D
    SHAPE_COMPOUND  // a list of parts, or a concave polygon
} ShapeKind;

typedef struct {
    ShapeKind kind;
    int dimensions;
    double radius;
    Vec half;                // of the bounding box, radius included
    const struct Core *core; // null for balls and boxes
} Shape;

// The names that a scenario gives to shapes.
typedef enum {
    OUTLINE_POINT,
    OUTLINE_BALL,
    OUTLINE_BOX,
    OUTLINE_SEGMENT,
    OUTLINE_CAPSULE,
    OUTLINE_POLYGON,
    OUTLINE_POLYLINE,
    OUTLINE_CYLINDER,
    OUTLINE_HULL,
    OUTLINE_MESH,
    OUTLINE_PARTS
} OutlineKind;

typedef struct {
    uint32_t corners[3]; // each less than the number of vertices
} MeshTriangle;

// A shape as a scenario describes it, relative to the body's position.
typedef struct Outline {
    OutlineKind kind;
    bool closed;
    bool in_radians;
    double radius, height;
    double angle;     // about the body's position
    Quat orientation; // in its place: of any length, and zero if it is not given
    Vec position;     // of a part, which turns about that
    Vec size, from, to, axis;
    const Vec *vertices;
    size_t vertex_count;
    const MeshTriangle *triangles;
    size_t triangle_count;
    const struct Outline *parts;
    size_t part_count;
} Outline;

// In 3D. The others' `angle` is about z.
static inline bool outline_turns_about_axis(OutlineKind kind) {
    return kind == OUTLINE_BOX || kind == OUTLINE_HULL || kind == OUTLINE_MESH ||
           kind == OUTLINE_PARTS;
}

// Such a shape has no inside, and any number of vertices. It cannot be dynamic.
static inline bool outline_is_surface(OutlineKind kind) {
    return kind == OUTLINE_POLYLINE || kind == OUTLINE_MESH;
}

static inline bool outline_has_orientation(const Outline *outline) {
    return outline->orientation.w != 0 || !quat_is_identity(outline->orientation);
}

static inline bool outline_is_turned(const Outline *outline) {
    return outline->angle != 0 || outline_has_orientation(outline);
}

// The turn that its angle or orientation stands for. A cylinder's `axis` is no part of that.
Quat outline_orientation(const Outline *outline, int dimensions);

enum { MAX_CONVEX_VERTICES = 1024 };

// Builds a shape in `arena`. A self-crossing or degenerate outline is STATUS_BAD_INPUT,
// with a message that suggests a way out; `bad_vertex` is then its index, or SIZE_MAX for none.
bool shape_build(Shape *shape, const Outline *outline, int dimensions, Arena *arena,
                 size_t *bad_vertex, Error *error);

// Where the shape's centre lies, in the coordinates of its outline.
Vec shape_center(const Shape *shape);

// The area, in 2D.
double shape_volume(const Shape *shape);

// The least distance between two parallel planes that hold the shape. For a list of parts it is
// the least among them, and for a concave polygon about the thickness of its limbs.
double core_least_width(const struct Core *core);
static inline double shape_least_width(const Shape *shape) {
    if (shape->core)
        return core_least_width(shape->core);
    double half = lesser(shape->half.x, shape->half.y);
    return 2 * (shape->dimensions == 2 ? half : lesser(half, shape->half.z));
}

// How far the shape reaches from its centre along a unit vector.
double shape_reach(const Shape *shape, Vec direction);

// The point of the shape, relative to its centre, that reaches that far.
Vec shape_support(const Shape *shape, Vec direction);

// The vertices of a polygon (anticlockwise, and a concave one too), polyline, capsule, hull or
// mesh, or the centres of a cylinder's caps, relative to the centre and without the radius.
const Vec *shape_vertices(const Shape *shape, size_t *count);

// How far the surface stands off from the corners and edges that it is built on.
static inline double shape_rounding(const Shape *shape) {
    return shape->kind == SHAPE_CYLINDER ? 0 : shape->radius;
}

static inline bool shape_has_parts(const Shape *shape) {
    return shape->kind >= SHAPE_POLYLINE;
}

static inline bool shape_is_point(const Shape *shape) {
    return shape->kind == SHAPE_BALL && shape->radius == 0;
}

#endif
