// A sensor's overlaps. A pair is inside for as long as it has a link, so events come in pairs.
#ifndef SIM_SENSOR_H
#define SIM_SENSOR_H

#include "sim/links.h"

// Queues the pair's next `enter` or `exit`, if it falls in this frame.
void sensor_predict(Sim *sim, const Pair *pair);

// Does nothing to a pair that is inside already.
void sensor_enter(Sim *sim, const Pair *pair, Vec normal);

// With no normal, that of the shortest way out is logged.
void sensor_leave(Sim *sim, Link *link, const Vec *normal);

#endif
