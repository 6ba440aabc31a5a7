// Kicks, and the lasting contacts that take them back.
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include "sim/touch.h"

// Kicks the awake bodies from one place in their list on. Returns whether any was forced.
bool kick_bodies(Sim *sim, size_t first, bool after_move);

// Takes from touching pairs the closing speed that the kick gave them. Small groups are solved
// exactly; larger ones are handed to pile.h, which sets their paths for the whole frame.
void support_bodies(Sim *sim, bool after_move);

void support_free(Support *support);

#endif
