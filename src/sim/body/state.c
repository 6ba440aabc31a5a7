#include "sim/body/state.h"

#include "model/turning.h"
#include "model/wrap.h"
#include "sim/body/drive.h"
#include "sim/body/gait.h"
#include "sim/body/laps.h"

Vec velocity_now(const Bodies *bodies, Rank rank) {
    return bodies->env->in_flight ? true_velocity_at(bodies, rank, bodies->env->now)
                                  : velocity_of(bodies, rank);
}

// Along an axis on which the body has not moved, this is the scenario's own number.
Vec anchored_position(const Bodies *bodies, Rank rank) {
    const Body *body = body_of(bodies->env, rank);
    Vec position = center_of(bodies, rank);
    if (!body->form->corner_anchor && !body->form->shape.core)
        return position;
    Vec first = anchor_offset(bodies, rank, quat_identity()), offset = first;
    Vec start = vec_sub(body->position, first);
    if (body->turns)
        offset = anchor_offset(bodies, rank, turn_at(bodies, rank, 0));
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = position.at[axis] == start.at[axis] && offset.at[axis] == first.at[axis]
                                ? body->position.at[axis]
                                : position.at[axis] + offset.at[axis];
    return position;
}

// So is an angle or a rate that has not changed.
static double in_angles(const Scenario *scenario, double radians, double start) {
    return radians == to_radians(scenario, start) ? start : from_radians(scenario, radians);
}

static void add_turning(const Bodies *bodies, Rank rank, BodyState *state) {
    const Scenario *scenario = bodies->env->scenario;
    Tumble tumble = tumble_at(bodies, rank, bodies->env->now);
    Vec start = traits_of(bodies->env, rank)->angular_velocity;
    if (scenario->dimensions == 2)
        state->angle = in_angles(scenario, angle_at(bodies, rank, bodies->env->now), state->angle);
    else
        state->orientation = quat_compose(tumble.turn, state->orientation);
    for (int axis = 0; axis < 3; axis++)
        state->angular_velocity.at[axis] =
            in_angles(scenario, tumble.spin.at[axis], start.at[axis]);
}

BodyState state_now(const Bodies *bodies, Rank rank) {
    const Mover *mover = mover_of(bodies, rank);
    const Form *form = body_of(bodies->env, rank)->form;
    BodyState state = {.present = mover->present,
                       .type = (BodyType)mover->type,
                       .position = anchored_position(bodies, rank),
                       .velocity = mover->velocity,
                       .acceleration = own_acceleration(bodies, rank),
                       .thrust = thrust_of(bodies, rank),
                       .time_on_route = time_on_route(bodies, rank),
                       .angle = form_angle(form),
                       .orientation = form_orientation(form)};
    if (mover->turns)
        add_turning(bodies, rank, &state);
    if (bodies->env->in_flight) {
        double now = bodies->env->now;
        state.position = vec_add(position_at(bodies, rank, now),
                                 anchor_offset(bodies, rank, turn_at(bodies, rank, now)));
        state.velocity = velocity_now(bodies, rank);
    }
    state.unwrapped = unwrapped(bodies, rank, state.position);
    if (bodies->laps)
        state.position = bounds_wrap_point(&bodies->env->scenario->bounds, state.position);
    return state;
}
