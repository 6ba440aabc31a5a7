#include "load/joint_actions.h"

#include "base/glob.h"
#include "load/advice.h"
#include "load/joints.h"

// The first joint whose id is not before those that begin with `length` bytes of `prefix`.
static size_t seek(const Loader *loader, const char *prefix, size_t length) {
    size_t low = 0, high = loader->joints.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(loader->joints.items[middle].joint.id, prefix, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const JointDraft *find_joint(const Loader *loader, const char *id) {
    size_t at = seek(loader, id, strlen(id));
    bool found = at < loader->joints.count && strcmp(loader->joints.items[at].joint.id, id) == 0;
    return found ? &loader->joints.items[at] : NULL;
}

// What the entry leaves out is as in the joint's own motor.
static bool complete_motor(const Loader *loader, const Cue *cue, const Joint *joint, Motor *motor) {
    if (why_no_motor(joint))
        return ORIGIN_FAIL(loader, cue->origin, joint->id, "the joint takes no \"motor\", since %s",
                           why_no_motor(joint));
    if (isnan(motor->max_torque) && joint->motor.max_torque == 0)
        return ORIGIN_FAIL(loader, cue->origin, joint->id,
                           "the \"motor\" needs a \"max_torque\", since the joint has none of its "
                           "own");
    motor->speed = isnan(motor->speed) ? joint->motor.speed : motor->speed;
    motor->max_torque = isnan(motor->max_torque) ? joint->motor.max_torque : motor->max_torque;
    return true;
}

static bool act_on(Loader *loader, const Cue *cue, const JointDraft *draft) {
    Action action = cue->action;
    if (action.terms && condition_is_given(&action.terms->condition) &&
        !action.terms->condition.names_body)
        return ORIGIN_FAIL(
            loader, cue->origin, draft->joint.id,
            "this is a joint, so say whom \"if\" is about, with a \"body\" inside it");
    action.matches = NULL;
    action.joint = draft->index;
    action.body = draft->joint.a;
    if (action.kind == ACTION_REMOVE)
        action.kind = ACTION_REMOVE_JOINT;
    else if (!complete_motor(loader, cue, &draft->joint, &action.motor))
        return false;
    return ARRAY_PUSH(&loader->scenario->timeline, action) || OUT_OF_MEMORY(loader->error);
}

static bool act_on_matches(Loader *loader, const Cue *cue, bool *named_any) {
    size_t length = glob_prefix_length(cue->target);
    for (size_t i = seek(loader, cue->target, length); i < loader->joints.count; i++) {
        const JointDraft *draft = &loader->joints.items[i];
        if (strncmp(draft->joint.id, cue->target, length) != 0)
            break;
        if (!glob_matches(cue->target, draft->joint.id))
            continue;
        *named_any = true;
        if (!act_on(loader, cue, draft))
            return false;
    }
    if (!*named_any && cue->action.kind == ACTION_MOTOR)
        place_warning(cue->origin.place, &loader->document.options->warnings, "%s matches no joint",
                      quoted(cue->target).text);
    return true;
}

static Phrase nearest_joint(const Loader *loader, const char *id) {
    Guess guess = guess_for(id, strlen(id));
    for (size_t i = 0; i < loader->joints.count; i++)
        guess_consider(&guess, loader->joints.items[i].joint.id);
    return guess_text(&guess);
}

bool make_joint_actions(Loader *loader, const Cue *cue, bool *named_any) {
    const JointDraft *draft = find_joint(loader, cue->target);
    *named_any = draft != NULL;
    if (draft)
        return act_on(loader, cue, draft);
    bool is_body = scenario_find(loader->scenario, cue->target) != NO_RANK;
    if (is_glob(cue->target) && !is_body)
        return act_on_matches(loader, cue, named_any);
    return cue->action.kind != ACTION_MOTOR ||
           ORIGIN_FAIL(loader, cue->origin, NULL, "no joint has the id %s%s",
                       quoted(cue->target).text,
                       is_body ? "; that is a body" : nearest_joint(loader, cue->target).text);
}
