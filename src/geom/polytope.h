// A convex hull that grows a point at a time. Private to this folder.
//
// Points are placed on a fine grid, on which it is decided exactly which faces a new point sees.
// The hull therefore stays sound however many points share a plane, and the price is that a point
// which stands out by less than about 2^-35 of the width may be taken as inside.
#ifndef GEOM_POLYTOPE_H
#define GEOM_POLYTOPE_H

#include "geom/core.h"

typedef struct {
    Vec point, cell;
    int next_on_horizon;
} PolytopeVertex;

typedef struct {
    int corners[3]; // anticlockwise from outside
    Face face;
} Triangle;

// The caller provides the arrays, for up to `capacity` points.
typedef struct {
    int capacity;
    PolytopeVertex *vertices; // those that have been swallowed stay in the list
    Triangle *triangles;      // POLYTOPE_TRIANGLES of them
    uint8_t *edge_bits;       // POLYTOPE_EDGE_BYTES zeros
    int vertex_count, triangle_count;
    Vec cells_per_unit;
} Polytope;

#define POLYTOPE_TRIANGLES(capacity) (2 * (size_t)(capacity))
#define POLYTOPE_EDGE_BYTES(capacity) ((size_t)(capacity) * (capacity) / 8 + 1)

// Starts with a tetrahedron; false if that is flat. No coordinate, now or later, may exceed `half`.
bool polytope_begin(Polytope *polytope, Vec half, const Vec corners[4]);

// False if the point is inside, or there is no room.
bool polytope_add(Polytope *polytope, Vec point);

// At right angles to a triangle, and twice as long as its area. Accurate for needles too.
Vec triangle_normal(Vec a, Vec b, Vec c);

#endif
