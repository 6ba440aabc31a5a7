// Carries out the scenario's timeline.
#ifndef SIM_TIMELINE_H
#define SIM_TIMELINE_H

#include "sim/state.h"

typedef struct Timeline {
    Queue agenda; // `opens` is the frame, and `pair.a` the action
    Indices placed;
} Timeline;

bool timeline_start(Sim *sim);

// At the start of a frame.
void timeline_act(Sim *sim);

// Works out whether a body is forced, from its type, acceleration and drag.
void update_forced(Sim *sim, Rank rank);

#endif
