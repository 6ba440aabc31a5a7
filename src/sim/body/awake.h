// The list of bodies that cost time. When a body may leave it is decided in life/sleep.h.
#ifndef SIM_BODY_AWAKE_H
#define SIM_BODY_AWAKE_H

#include "sim/body/bodies.h"

// Returns whether the body was asleep.
bool body_rouse(Bodies *bodies, Rank rank);

void body_make_drowsy(Bodies *bodies, Rank rank);

// Between frames: stills the awake bodies that `retires` picks, and takes them off the list.
void bodies_retire(Bodies *bodies, bool (*retires)(void *context, Rank rank), void *context);

// A step through the list of awake bodies that takes a few, which tell enough of them all.
static inline size_t sampling_stride(const Bodies *bodies) {
    return 1 + bodies->awake.count / 32;
}

#endif
