// Places in a room that wraps, and how wide a body may be there.
#ifndef MODEL_WRAP_H
#define MODEL_WRAP_H

#include "model/scenario.h"

// The same place in the room: from its `min` up to its `max`, on each axis that wraps.
Vec bounds_wrap_point(const Bounds *bounds, Vec point);

// The shortest of the offsets that lead to the same place.
Vec bounds_wrap_offset(const Bounds *bounds, Vec offset);

// Of the points that are the same place as `point`, the nearest to `other`.
Vec bounds_image_near(const Bounds *bounds, Vec point, Vec other);

// The most that a body takes along an axis, however it turns.
double width_in_room(const Body *body, int axis);

bool fits_wrapped_room(const Bounds *bounds, const Body *body, int axis);

#endif
