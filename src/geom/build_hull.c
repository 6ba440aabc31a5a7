// Convex hulls.
#include "geom/build.h"

bool build_turned_cuboid(const Build *build) {
    return FAIL(build->error, STATUS_BAD_INPUT, "turned boxes are not supported yet in 3D");
}

bool build_hull(const Build *build) {
    return FAIL(build->error, STATUS_BAD_INPUT, "hulls are not supported yet");
}
