// The offsets at which the cores of two 2D shapes overlap are one polygon: their edges, merged in
// order of direction. Private to this folder.
#ifndef GEOM_RING_H
#define GEOM_RING_H

#include "geom/core.h"

enum { MAX_SIDES = 2 * MAX_CONVEX_VERTICES + 1 };

typedef struct {
    double x, y, normal_x, normal_y;
} Side;

// Side i runs from its own point to that of side i + 1; the last point repeats the first.
typedef struct Ring {
    const Side *sides;
    int count;
} Ring;

// There must be room for the vertices of both, and one more.
Ring merge_edges(const Shape *a, const Shape *b, Side *room);

// Like bodies share a shape, so a polygon keeps the ring that it makes with itself.
static inline Ring ring_of(const Shape *a, const Shape *b, Side room[MAX_SIDES]) {
    return a->core && a->core == b->core && a->core->ring ? *a->core->ring
                                                          : merge_edges(a, b, room);
}

#endif
