// What happens to one body: it turns, sleeps, wakes, stops or goes.
#ifndef SIM_LIFE_H
#define SIM_LIFE_H

#include "sim/state.h"

// Starts a new course from where the body is now, and lists it in `unswept`.
void change_course(Sim *sim, Rank rank, Vec velocity);

// The same, for a caller that knows the position. Returns the body's turn.
INLINE Turn *begin_course(Sim *sim, Rank rank, Vec position, Vec velocity) {
    Mover *mover = &sim->movers[rank];
    Turn *turn = turn_of(sim, rank);
    if (turn->since != sim->now)
        turn->arrival = mover->velocity;
    turn->origin = position;
    turn->since = sim->now;
    mover->velocity = velocity;
    mover->stamp++;
    mover->drowsy = false;
    if (!mover->unswept)
        mover->unswept = allocated(sim, ARRAY_PUSH(&sim->unswept, rank));
    if (sim->options.on_turn)
        sim->options.on_turn(sim->options.turn_context, rank, run_time(sim),
                             vec_sub(position, form_center(body_of(sim, rank)->form)));
    return turn;
}

// Wakes a body, and every sleeper that it leans on or bears, directly or not.
void wake(Sim *sim, Rank rank);

// Between frames: puts to sleep the bodies that are drowsy or that nothing moves.
void let_bodies_sleep(Sim *sim);

void remove_body(Sim *sim, Rank rank);

// Carries out `on_contact` and `other_on_contact`.
void meet_fates(Sim *sim, const Pair *pair);

#endif
