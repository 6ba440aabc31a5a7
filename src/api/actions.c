// The setters. Each checks its arguments, and hands the engine the action of a timeline entry.
#include "api/handles.h"
#include "load/load.h"
#include "model/room.h"
#include "model/schedule.h"
#include "model/wrap.h"

static bool finish(CollsimSim *sim, bool done, CollsimError *error) {
    if (!done)
        return give_up(sim, error);
    sim->frame = sim_frame(sim->engine);
    return true;
}

static bool has_room_to_turn(const Scenario *scenario, Body body) {
    body.turns = true;
    for (int axis = 0; axis < 3; axis++)
        if (!fits_wrapped_room(&scenario->bounds, &body, axis))
            return false;
    return true;
}

// The timeline passes over a body that `on_contact` has stopped, since it cannot foresee that.
static bool check_suits(const CollsimSim *sim, const Action *action, CollsimError *error) {
    const Body *body = sim_describe(sim->engine, action->body);
    const char *reason = why_unsuited(action, body);
    if (!reason && action_changes_motion(action) &&
        sim_body(sim->engine, action->body).type == BODY_STATIC)
        reason = "it has been stopped, and is static";
    if (!reason && action_turns(action) && !has_room_to_turn(sim->scenario, *body))
        reason = "it is too wide to turn in \"bounds\" that wrap";
    return !reason || misuse(error, "%s: %s", quoted(body->id).text, reason);
}

static bool act(CollsimSim *sim, size_t body, Action *action, CollsimError *error) {
    action->body = (Rank)body;
    return check_suits(sim, action, error) &&
           finish(sim, sim_act(sim->engine, action, &sim->failure), error);
}

static bool check_partial(const CollsimSim *sim, const double given[3], const char *name,
                          PartialVec *vector, CollsimError *error) {
    *vector = (PartialVec){.given = {true, true, sim->scenario->dimensions == 3}};
    return check_vector(sim, given, name, &vector->value, error);
}

bool collsim_set_position(CollsimSim *sim, size_t body, const double position[3],
                          CollsimError *error) {
    Action action = {.kind = ACTION_STEER};
    if (!check_body(sim, body, error) ||
        !check_partial(sim, position, "position", &action.position, error))
        return false;
    const Body *own = sim_describe(sim->engine, (Rank)body);
    if (placed_outside(sim->scenario, own, action.position))
        return misuse(error, "%s would be outside \"bounds\"", quoted(own->id).text);
    return act(sim, body, &action, error);
}

bool collsim_set_velocity(CollsimSim *sim, size_t body, const double velocity[3],
                          CollsimError *error) {
    Action action = {.kind = ACTION_STEER};
    return check_body(sim, body, error) &&
           check_partial(sim, velocity, "velocity", &action.velocity, error) &&
           act(sim, body, &action, error);
}

bool collsim_set_acceleration(CollsimSim *sim, size_t body, const double acceleration[3],
                              CollsimError *error) {
    Action action = {.kind = ACTION_STEER};
    return check_body(sim, body, error) &&
           check_partial(sim, acceleration, "acceleration", &action.acceleration, error) &&
           act(sim, body, &action, error);
}

bool collsim_apply_impulse(CollsimSim *sim, size_t body, const double impulse[3],
                           const double point[3], CollsimError *error) {
    Twist twist = {.has_point = true};
    Action action = {.kind = ACTION_STEER, .twist = point ? &twist : NULL};
    return check_body(sim, body, error) &&
           check_partial(sim, impulse, "impulse", &action.impulse, error) &&
           (!point || check_vector(sim, point, "point", &twist.point, error)) &&
           act(sim, body, &action, error);
}

bool collsim_set_angle(CollsimSim *sim, size_t body, double angle, CollsimError *error) {
    Twist twist = {.sets_angle = true, .angle = angle};
    return check_body(sim, body, error) && check_number(angle, "angle", error) &&
           act(sim, body, &(Action){.kind = ACTION_STEER, .twist = &twist}, error);
}

bool collsim_set_orientation(CollsimSim *sim, size_t body, const double orientation[4],
                             CollsimError *error) {
    if (!check_body(sim, body, error))
        return false;
    if (sim->scenario->dimensions == 2)
        return misuse(error, "an orientation is for 3D; in 2D set an angle");
    if (!orientation)
        return misuse(error, "the orientation is null");
    for (int i = 0; i < 4; i++)
        if (!check_number(orientation[i], "orientation", error))
            return false;
    Twist twist = {.sets_angle = true,
                   .orientation = {orientation[3], orientation[0], orientation[1], orientation[2]}};
    if (sqrt(quat_dot(twist.orientation, twist.orientation)) < 1 / LARGEST_NUMBER)
        return misuse(error, "the orientation is zero");
    return act(sim, body, &(Action){.kind = ACTION_STEER, .twist = &twist}, error);
}

bool collsim_set_angular_velocity(CollsimSim *sim, size_t body, const double angular_velocity[3],
                                  CollsimError *error) {
    bool is_flat = sim->scenario->dimensions == 2;
    Twist twist = {.angular_velocity.given = {!is_flat, !is_flat, true}};
    Vec *rate = &twist.angular_velocity.value;
    if (!check_body(sim, body, error) ||
        !check_components(angular_velocity, "angular velocity", rate, error))
        return false;
    if (is_flat && (rate->x != 0 || rate->y != 0))
        return misuse(error, "the scenario is 2D, so the angular velocity must be along z");
    return act(sim, body, &(Action){.kind = ACTION_STEER, .twist = &twist}, error);
}

bool collsim_remove(CollsimSim *sim, size_t body, CollsimError *error) {
    return check_body(sim, body, error) && act(sim, body, &(Action){.kind = ACTION_REMOVE}, error);
}

// A timeline may name a body that will have gone, but one that has gone already is a mistake.
static bool check_script(const CollsimSim *sim, const Script *script, CollsimError *error) {
    for (size_t i = 0; i < script->action_count; i++) {
        const Action *action = &script->actions[i];
        bool names_one =
            (action->kind == ACTION_STEER || action->kind == ACTION_REMOVE) && !action->matches;
        if (names_one &&
            action_next_frame(sim->scenario, action, sim->frame.number) == sim->frame.number + 1 &&
            !(check_body(sim, action->body, error) && check_suits(sim, action, error)))
            return false;
    }
    return true;
}

bool collsim_apply(CollsimSim *sim, const char *entry, CollsimError *error) {
    if (!check_running(sim, error))
        return false;
    if (!entry)
        return misuse(error, "the entry is null");
    RunSoFar run = sim_so_far(sim->engine);
    Error cause;
    Script *script = load_script(&sim->source->loaded, &run, entry, strlen(entry),
                                 &sim->options.warnings, &cause);
    if (!script)
        return export_error(error, &cause);
    if (check_script(sim, script, error))
        return finish(sim, sim_take_script(sim->engine, script, &sim->failure), error);
    script_free(script);
    return false;
}
