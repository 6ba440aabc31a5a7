// Shapes as the engine sees them. None ever turns, and each is centred on its bounding box.
#ifndef GEOM_SHAPE_H
#define GEOM_SHAPE_H

#include "base/arena.h"
#include "base/error.h"
#include "geom/vec.h"

#include <stdint.h>

typedef enum {
    SHAPE_BALL,     // a circle or sphere; with no radius, a point
    SHAPE_BOX,      // axis-aligned
    SHAPE_POLYGON,  // 2D: two or more vertices and a radius, so segments and capsules too
    SHAPE_CAPSULE,  // 3D
    SHAPE_CYLINDER, // 3D
    SHAPE_HULL,     // 3D: turned boxes too
    SHAPE_POLYLINE  // 2D: the one kind that is not convex; see polyline.h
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
    OUTLINE_HULL
} OutlineKind;

// A shape as a scenario describes it, relative to the body's position.
typedef struct {
    OutlineKind kind;
    bool closed;
    double radius, height;
    double angle; // degrees, about the body's position
    Vec size, from, to, axis;
    const Vec *vertices;
    size_t vertex_count;
} Outline;

enum { MAX_CONVEX_VERTICES = 1024 };

// Builds a shape in `arena`. A concave, self-crossing or degenerate outline is STATUS_BAD_INPUT,
// with a message that suggests a way out; `bad_vertex` is then its index, or SIZE_MAX for none.
bool shape_build(Shape *shape, const Outline *outline, int dimensions, Arena *arena,
                 size_t *bad_vertex, Error *error);

// Where the shape's centre lies, in the coordinates of its outline.
Vec shape_center(const Shape *shape);

// The area, in 2D.
double shape_volume(const Shape *shape);

// The least distance between two parallel planes that hold the shape; 0 for a polyline.
double shape_least_width(const Shape *shape);

// How far the shape reaches from its centre along a unit vector.
double shape_reach(const Shape *shape, Vec direction);

// The point of the shape, relative to its centre, that reaches that far.
Vec shape_support(const Shape *shape, Vec direction);

// The vertices of a polygon (anticlockwise), polyline, capsule or hull, or the centres of a
// cylinder's caps, relative to the centre and without the radius.
const Vec *shape_vertices(const Shape *shape, size_t *count);

static inline bool shape_is_point(const Shape *shape) {
    return shape->kind == SHAPE_BALL && shape->radius == 0;
}

#endif
