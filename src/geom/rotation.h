// Fixed turns, computed without the C library's trigonometry, which differs between machines.
#ifndef GEOM_ROTATION_H
#define GEOM_ROTATION_H

#include "geom/vec.h"

typedef struct {
    Vec axis; // a unit vector
    double cosine, sine;
} Rotation;

// Exact at multiples of 90 degrees.
Rotation rotation_about(Vec unit_axis, double degrees);

Vec rotate(const Rotation *rotation, Vec point);

#endif
