// Acceleration and drag, which act on velocities between flights.
#ifndef SIM_BODY_KICK_H
#define SIM_BODY_KICK_H

#include "sim/body/bodies.h"

// Kicks the awake bodies from one place in their list on. Returns whether any is forced.
bool kick_bodies(Bodies *bodies, size_t first, Kick kick);

// Counts what a body's contacts took back of the first kick against its net acceleration.
void deduct_support(Bodies *bodies, Rank rank, Vec kicked);

// Undoes that, for a body without drag.
void withdraw_support(Bodies *bodies, Rank rank);

// Between frames. No kick renews the net acceleration of a body that is not forced.
void forget_pushes(Bodies *bodies);

// What a kick, with drag and any support, added to a velocity.
INLINE Vec kick_of(const Bodies *bodies, Rank rank, Kick kick) {
    const Env *env = bodies->env;
    if (kick == FIRST_KICK && env->scenario->integrator == INTEGRATOR_EULER)
        return vec_scale(net_acceleration(bodies, rank), env->dt);
    Vec half = vec_scale(acceleration_of(bodies, rank), env->dt / 2);
    if (mover_of(bodies, rank)->driven)
        half = vec_add(half, bodies->drives[rank].cut);
    return kick == SECOND_KICK ? half
                               : vec_sub(vec_scale(net_acceleration(bodies, rank), env->dt), half);
}

#endif
