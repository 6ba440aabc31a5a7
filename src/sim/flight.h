// A frame as a small event-driven simulation: bodies fly straight from one event to the next.
#ifndef SIM_FLIGHT_H
#define SIM_FLIGHT_H

#include "sim/state.h"

// Fills the next position table, resolving every contact on the way in order of time.
void fly(Sim *sim);

// Forgets the frame's turns, and gives each body the velocity that it carries into the next.
void end_turns(Sim *sim);

#endif
