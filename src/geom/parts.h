// A shape that is not convex collides as its convex parts, which a tree of boxes finds.
#ifndef GEOM_PARTS_H
#define GEOM_PARTS_H

#include "geom/shape.h"

typedef struct Part {
    Shape shape;
    Vec center; // relative to the whole's
} Part;

// These are for a shape that has parts.
uint32_t shape_part_count(const Shape *whole);
const Part *shape_part(const Shape *whole, uint32_t index);

// A box that moves in a straight line, relative to the whole's centre.
typedef struct {
    Vec center, half, travel;
} SweptBox;

// Visits, in rising order of index, each part whose bounding box the moving box touches.
void parts_search(const Shape *whole, const SweptBox *box,
                  void (*visit)(void *context, uint32_t index), void *context);

// Whether the box of any part does. It is in the whole's own axes, about its centre.
bool parts_meet_box(const Shape *whole, const Aabb *box);

#endif
