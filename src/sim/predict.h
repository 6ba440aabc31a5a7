// The narrow phase: when two courses meet. A prediction is worked out from the time when the later
// course began, so it is the same whenever the broad phase proposes the pair.
#ifndef SIM_PREDICT_H
#define SIM_PREDICT_H

#include "sim/facing.h"

// Queues what two bodies will do to each other in the rest of the frame.
void predict(Sim *sim, Couple bodies);

// Whether the couple is held by a pile, and will not reach its barrier. It changes nothing.
bool stays_above_barrier(const Sim *sim, Couple bodies);

// The meeting that was predicted, in full.
Meeting predicted_meeting(const Sim *sim, const Pair *pair);

static inline double pair_course_start(const Sim *sim, const Pair *pair) {
    return greater(course_start(sim, pair->a), course_start(sim, pair->b));
}

static inline Due due_for(const Sim *sim, const Pair *pair, DueKind kind) {
    return (Due){.pair = *pair,
                 .stamp_a = sim->movers[pair->a].stamp,
                 .stamp_b = sim->movers[pair->b].stamp,
                 .kind = kind};
}

#endif
