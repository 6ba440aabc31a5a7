// Acceleration and drag, which act on velocities between flights.
#ifndef SIM_KICK_H
#define SIM_KICK_H

#include "sim/state.h"

// Kicks the awake bodies from one place in their list on. Returns whether any is forced.
bool kick_bodies(Sim *sim, size_t first, bool after_move);

#endif
