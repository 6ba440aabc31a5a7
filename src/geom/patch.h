// The patch over which two shapes touch. Private to this folder.
#ifndef GEOM_PATCH_H
#define GEOM_PATCH_H

#include "geom/query.h"

// Like shape_vertices, but a box's corners too, which are written to `room`.
const Vec *patch_vertices(const Shape *shape, Vec room[8], size_t *count);

// The middle of what the fronts of two 3D shapes share, seen along `normal` and with no part along
// it. A shape's front is what lies within `band` of its furthest reach toward the other.
Vec patch_middle(const Placement *pair, Vec normal, double band);

#endif
