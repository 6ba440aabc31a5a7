// The gaps that a cylinder's curves call for. Private to this folder.
#ifndef GEOM_CYLINDER_H
#define GEOM_CYLINDER_H

#include "geom/kernel.h"

// The gap between the cores of a pair that has a cylinder in it.
Gap cylinder_gap(const Placement *pair, double tolerance);

#endif
