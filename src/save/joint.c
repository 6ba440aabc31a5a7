#include "save/joint.h"

#include "load/keys.h"
#include "model/names.h"
#include "model/wrap.h"
#include "save/members.h"
#include "syntax/json.h"

static void number_key(Text *text, int key, double number, bool wanted) {
    if (wanted)
        save_number(text, JOINT_KEYS[key], number);
}

static void vector_key(Text *text, int key, Vec vector, int dimensions) {
    save_key(text, JOINT_KEYS[key]);
    save_vector(text, vector, dimensions);
}

static void motor_key(Text *text, Motor motor) {
    save_key(text, JOINT_KEYS[JOINT_KEY_MOTOR]);
    text_format(text, "{\"%s\": ", MOTOR_KEYS[MOTOR_SPEED]);
    text_add_number(text, motor.speed, SHORTEST);
    save_number(text, MOTOR_KEYS[MOTOR_MAX_TORQUE], motor.max_torque);
    text_add_char(text, '}');
}

// A hinge may stand a little past a limit, but limits must hold the start.
static void limits_key(Text *text, const double limits[2], double angle) {
    const double shifted[2] = {lesser(limits[0] - angle, 0), greater(limits[1] - angle, 0)};
    save_key(text, JOINT_KEYS[JOINT_KEY_LIMITS]);
    for (int side = 0; side < 2; side++) {
        text_add(text, side == 0 ? "[" : ", ");
        if (fabs(shifted[side]) <= LARGEST_NUMBER)
            text_add_number(text, shifted[side], SHORTEST);
        else
            text_add(text, "null");
    }
    text_add_char(text, ']');
}

static void save_pin(Text *text, const Joint *joint, const JointState *state, int dimensions) {
    vector_key(text, JOINT_KEY_AT, state->at_b, dimensions);
    if (dimensions == 3 && !vec_is_zero(joint->axis))
        vector_key(text, JOINT_KEY_AXIS, state->axis, dimensions);
    if (isfinite(joint->limits[0]) || isfinite(joint->limits[1]))
        limits_key(text, joint->limits, state->angle);
    if (state->motor.max_torque > 0 || state->motor.speed != 0)
        motor_key(text, state->motor);
}

bool rope_is_overstretched(const Scenario *scenario, const Joint *joint, const JointState *state) {
    Vec span = bounds_wrap_offset(&scenario->bounds, vec_sub(state->at_b, state->at_a));
    return joint->kind == JOINT_ROPE && vec_length(span) > joint->length * (1 + ALLOWED_STRETCH);
}

static void save_span(Text *text, const Scenario *scenario, const Joint *joint,
                      const JointState *state) {
    int dimensions = scenario->dimensions;
    vector_key(text, JOINT_KEY_AT_A, state->at_a, dimensions);
    vector_key(text, JOINT_KEY_AT_B, state->at_b, dimensions);
    number_key(text, JOINT_KEY_LENGTH, joint->length,
               !rope_is_overstretched(scenario, joint, state));
    number_key(text, JOINT_KEY_RESTITUTION, joint->restitution, joint->restitution != 0);
    number_key(text, JOINT_KEY_STIFFNESS, joint->stiffness, joint->kind == JOINT_SPRING);
    number_key(text, JOINT_KEY_DAMPING, joint->damping, joint->damping != 0);
}

void save_joint(Text *text, const Scenario *scenario, const Joint *joint, const JointState *state) {
    bool is_pin = joint->kind == JOINT_PIN;
    text_add(text, "{\"id\": ");
    text_add_json(text, joint->id);
    save_string(text, JOINT_KEYS[JOINT_KEY_TYPE], JOINT_NAMES[joint->kind]);
    save_string(text, JOINT_KEYS[JOINT_KEY_A], scenario->bodies.items[joint->a].id);
    if (!stands_for_world(scenario, joint->b))
        save_string(text, JOINT_KEYS[JOINT_KEY_B], scenario->bodies.items[joint->b].id);
    if (is_pin)
        save_pin(text, joint, state, scenario->dimensions);
    else
        save_span(text, scenario, joint, state);
    number_key(text, JOINT_KEY_BREAK_FORCE, joint->break_force, isfinite(joint->break_force));
    if (joint->collide == is_pin) {
        save_key(text, JOINT_KEYS[JOINT_KEY_COLLIDE]);
        text_add(text, joint->collide ? "true" : "false");
    }
    text_add_char(text, '}');
}

void save_joint_action(Text *text, const Scenario *scenario, const Action *action) {
    save_string(text, CUE_KEYS[action->kind == ACTION_MOTOR ? CUE_JOINT : CUE_REMOVE],
                scenario->joints.items[action->joint].id);
    if (action->kind == ACTION_MOTOR)
        motor_key(text, action->motor);
}
