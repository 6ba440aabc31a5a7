// Capsules, cylinders and hulls. So far they are surveyed as their bounding boxes.
#include "geom/kernel.h"

static void survey_solids(const Placement *pair, Survey *survey) {
    Shape a = {SHAPE_BOX, 3, 0, pair->a->half, NULL}, b = {SHAPE_BOX, 3, 0, pair->b->half, NULL};
    BOX_KERNEL.survey(&(Placement){&a, &b, pair->offset, pair->slack}, survey);
}

static Arrival solids_arrival(const Placement *pair, const Course *course) {
    return approach(pair, course, pair->slack / 4);
}

const Kernel SOLID_KERNEL = {survey_solids, solids_arrival};
