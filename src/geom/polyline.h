// A polyline collides as its segments, which a tree of boxes finds.
#ifndef GEOM_POLYLINE_H
#define GEOM_POLYLINE_H

#include "geom/shape.h"

typedef struct {
    Shape shape;
    Vec center; // relative to the polyline's
} Segment;

uint32_t polyline_segment_count(const Shape *polyline);
const Segment *polyline_segment(const Shape *polyline, uint32_t index);

// A box that moves in a straight line, relative to the polyline's centre.
typedef struct {
    Vec center, half, travel;
} SweptBox;

// Visits, in rising order of index, each segment whose bounding box the moving box touches.
void polyline_search(const Shape *polyline, const SweptBox *box,
                     void (*visit)(void *context, uint32_t index), void *context);

#endif
