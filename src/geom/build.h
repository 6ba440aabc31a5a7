// What the builders of the kinds of shape share. Private to this folder.
#ifndef GEOM_BUILD_H
#define GEOM_BUILD_H

#include "geom/core.h"
#include "geom/rotation.h"

typedef struct {
    Shape *shape; // zeroed but for its dimensions
    const Outline *outline;
    Rotation rotation;
    Arena *arena;
    size_t *bad_vertex;
    Error *error;
} Build;

// A new core, with its arrays still open to writing.
typedef struct {
    Core *core;
    Vec *vertices;
    Face *faces;
} Draft;

bool draft_core(const Build *build, ShapeKind kind, size_t vertex_count, size_t face_count,
                Draft *draft);

Vec bounding_center(const Vec *points, size_t count);

// Moves the vertices so that their bounding box is centred, and records the centre and the box.
void center_vertices(Shape *shape, const Draft *draft);

// Sets each face's level so that it just touches the vertices.
void level_faces(const Draft *draft);

// The distance that rounding of the outline's vertices could explain.
double outline_tolerance(const Outline *outline);

bool build_segment(const Build *build, Vec from, Vec to, double radius);
bool build_turned_rectangle(const Build *build);
bool build_polygon(const Build *build);
bool build_polyline(const Build *build);
bool build_turned_cuboid(const Build *build);
bool build_hull(const Build *build);

#endif
