// Times of impact and of passage, for a pair whose outlines turn or whose paths curve apart.
#ifndef SIM_TOI_ARC_H
#define SIM_TOI_ARC_H

#include "geom/trajectory.h"
#include "sim/contact/graph.h"

static inline bool pair_arcs(const Bodies *bodies, const ShapePair *pair) {
    return pair_swings(bodies, pair) ||
           !vec_equal(bend_of(bodies, pair->a), bend_of(bodies, pair->b));
}

// The pair's next hit in this frame, from a time on. The contact may be null.
Arrival next_arc_hit(const Bodies *bodies, const Image *image, const Contact *contact, double from,
                     double *slack);

// True only if that would find none. It is for a pile's pair, with no wall, in a room that does not
// wrap.
bool arcs_stay_above_barrier(const Bodies *bodies, const Contact *contact);

// When the pair next enters a sensor, or leaves it.
Arrival next_arc_crossing(const Bodies *bodies, const Image *image, double from, bool inside);

#endif
