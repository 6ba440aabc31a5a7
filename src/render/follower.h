// Follows a film's actors through a run, leaving their waypoints and the marks of their contacts.
#ifndef RENDER_FOLLOWER_H
#define RENDER_FOLLOWER_H

#include "base/bitset.h"
#include "render/budget.h"
#include "sim/sim.h"

typedef struct Whereabouts Whereabouts;

// A change of course. Where the pivot of a turning body then was is known once the frame is over.
typedef struct {
    uint32_t actor;
    double clock;
    Vec position;
} Bend;

typedef struct {
    Film *film;
    Budget *budget;
    int64_t frame;            // the one that is being run
    uint32_t *actor_of;       // by rank; NO_RANK for a body that is not drawn
    Whereabouts *whereabouts; // by actor
    Bitset watched;    // the ranks of the actors that are present, and can change without an action
    ARRAY(Bend) bends; // of the frame, for actors that turn
    bool failed;       // for lack of memory
} Follower;

// Given `film`, with its actors cast, and `budget`. False for lack of memory; free it either way.
bool follower_start(Follower *follower);
void follower_free(Follower *follower);

// A simulation's `on_course` and `on_action`, whose context is the follower.
void follow_course(void *context, Rank rank, double time, Vec position);
void follow_action(void *context, const Action *action, Rank number, double time,
                   const BodyState *state);

// Once `frame` has been run. False for lack of memory.
bool follow_frame(Follower *follower, const Sim *sim);

#endif
