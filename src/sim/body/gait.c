#include "sim/body/gait.h"

Vec spin_velocity(const Bodies *bodies, Rank rank, Vec place) {
    double now = bodies->env->now;
    return is_turning(bodies, rank)
               ? vec_cross(spin_at(bodies, rank, now),
                           shortest_offset(bodies, position_at(bodies, rank, now), place))
               : vec_zero();
}

static void set_net(Bodies *bodies, Rank rank, Vec net) {
    if (bodies->net)
        bodies->net[rank] = net;
}

void begin_gait(Bodies *bodies, Rank rank, Gait gait, Vec velocity) {
    const Env *env = bodies->env;
    Mover *mover = &bodies->movers[rank];
    Vec position = position_at(bodies, rank, env->now);
    if (mover->gait == GAIT_STRAIGHT)
        set_net(bodies, rank, acceleration_of(bodies, rank));
    mover->gait = gait == GAIT_CURVED && !mover->forced ? GAIT_STRAIGHT : gait;
    if (gait != GAIT_STEPPED)
        velocity = vec_add_scaled(velocity, net_acceleration(bodies, rank), env->dt / 2 - env->now);
    begin_course(bodies, rank, position, short_of_runaway(bodies->env, rank, velocity));
    set_lag(bodies, rank, vec_zero());
}

void hold_course(Bodies *bodies, Rank rank) {
    change_course(bodies, rank, velocity_of(bodies, rank));
}

void redirect(Bodies *bodies, Rank rank, Vec velocity, Vec net) {
    const Env *env = bodies->env;
    Mover *mover = &bodies->movers[rank];
    INVARIANT(course_start(bodies, rank) == env->now && mover->gait != GAIT_STEPPED);
    set_net(bodies, rank, mover->forced ? net : vec_zero());
    if (mover->gait == GAIT_CURVED && !mover->forced)
        mover->gait = GAIT_STRAIGHT;
    mover->velocity =
        vec_add_scaled(velocity, net_acceleration(bodies, rank), env->dt / 2 - env->now);
    set_lag(bodies, rank, vec_zero());
}

void set_adrift(Bodies *bodies, Rank rank, Vec lag) {
    begin_gait(bodies, rank, GAIT_STEPPED, true_velocity_at(bodies, rank, bodies->env->now));
    set_lag(bodies, rank, lag);
    set_net(bodies, rank, vec_zero());
    set_gait(bodies, rank, GAIT_STRAIGHT);
    body_set_in_pile(bodies, rank, true);
}

void land_gait(Bodies *bodies, Rank rank, Vec velocity) {
    begin_gait(bodies, rank, GAIT_STEPPED, velocity);
    set_net(bodies, rank, vec_zero());
}
