// The pieces of a saved scenario that are about joints. Keys come as in members.h.
#ifndef SAVE_JOINT_H
#define SAVE_JOINT_H

#include "base/text.h"
#include "model/scenario.h"

// A rope that has been forced past its length would not load, and is saved as long as it is.
bool rope_is_overstretched(const Scenario *scenario, const Joint *joint, const JointState *state);

// A whole object, without the keys that have their default values.
void save_joint(Text *text, const Scenario *scenario, const Joint *joint, const JointState *state);

static inline bool action_is_of_joint(const Action *action) {
    return action->kind == ACTION_REMOVE_JOINT || action->kind == ACTION_MOTOR;
}

// The keys that say what an action does to its joint.
void save_joint_action(Text *text, const Scenario *scenario, const Action *action);

#endif
