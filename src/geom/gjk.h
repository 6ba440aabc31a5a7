// The gap between two 3D cores that are known only by their furthest points. Private to this
// folder.
#ifndef GEOM_GJK_H
#define GEOM_GJK_H

#include "geom/kernel.h"

// The distance is always that of the shadows along the normal, so it is never too great. It is
// within `tolerance` for cores with flat faces, and close for cylinders.
Gap gjk_gap(const Placement *pair, double tolerance);

#endif
