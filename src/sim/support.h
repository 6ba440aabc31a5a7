// The lasting contacts that take kicks back.
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include "sim/touch.h"

// Takes from touching pairs the closing speed that the kick gave them. Small groups are solved
// exactly; larger ones are handed to pile.h, which sets their paths for the whole frame.
void support_bodies(Sim *sim, bool after_move);

void support_free(Support *support);

#endif
