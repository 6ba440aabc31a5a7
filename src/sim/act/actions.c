#include "sim/act/actions.h"

#include "model/brood.h"
#include "model/presence.h"
#include "model/turning.h"
#include "sim/act/steer.h"
#include "sim/body/state.h"
#include "sim/contact/lasting.h"
#include "sim/life/fate.h"
#include "sim/toi/coast.h"

#include <inttypes.h>

bool rank_matches(const Env *env, const Matches *matches, Rank rank) {
    return matches_take(matches, env->scenario, rank, body_of(env, rank));
}

// The bodies of a target that are present: the scenario's by id, and then newcomers as they came.
typedef struct {
    const Stage *stage;
    const Matches *matches;
    Rank only;
    PresentWalk listed;
    size_t newcomers_passed;
} TargetWalk;

static Rank target_number(Target target, Parties parties) {
    return target.party ? parties.of[target.party - 1] : target.body;
}

static TargetWalk walk_target(const Stage *stage, Target target, Parties parties) {
    if (!target.matches)
        return (TargetWalk){stage, .only = present_rank(stage, target_number(target, parties))};
    return (TargetWalk){stage, target.matches,
                        .listed =
                            walk_matches(target.matches, next_in_bitset, &stage->bodies->present)};
}

static Rank next_target(TargetWalk *walk) {
    const Stage *stage = walk->stage;
    Rank rank = walk->matches ? walk_next(&walk->listed) : walk->only;
    walk->only = NO_RANK;
    while (rank == NO_RANK && walk->matches &&
           walk->newcomers_passed < stage->roll.newcomers.count) {
        Rank newcomer = stage->roll.newcomers.items[walk->newcomers_passed++];
        if (mover_of(stage->bodies, newcomer)->present &&
            rank_matches(stage->env, walk->matches, newcomer))
            rank = newcomer;
    }
    return stage->env->failed ? NO_RANK : rank;
}

typedef struct {
    const Env *env;
    const Matches *matches;
    Rank only;
} Touchable;

static bool is_touchable(void *context, Rank other, Vec normal) {
    const Touchable *wanted = context;
    (void)normal;
    return wanted->matches ? rank_matches(wanted->env, wanted->matches, other)
                           : other == wanted->only;
}

static bool holds_for(Stage *stage, const Condition *condition, Parties parties, Rank rank) {
    Contacts *contacts = stage->life->contacts;
    stage_file(stage);
    if (condition->asks_ground && is_grounded(contacts, rank) != condition->grounded)
        return false;
    if (!condition->asks_touch)
        return true;
    Target other = condition->touching;
    Touchable wanted = {stage->env, other.matches,
                        other.matches ? NO_RANK
                                      : present_rank(stage, target_number(other, parties))};
    return touches_any(contacts, rank, is_touchable, &wanted);
}

bool condition_holds(Stage *stage, const Condition *condition, Parties parties, Rank subject) {
    if (!condition_is_given(condition))
        return true;
    if (!condition->names_body)
        return mover_of(stage->bodies, subject)->present &&
               holds_for(stage, condition, parties, subject);
    TargetWalk walk = walk_target(stage, condition->body, parties);
    for (Rank rank; (rank = next_target(&walk)) != NO_RANK;)
        if (holds_for(stage, condition, parties, rank))
            return true;
    return false;
}

static void take_out(Stage *stage, const Action *action, Rank rank, Caller caller) {
    if (mover_of(stage->bodies, rank)->wall)
        return;
    if (caller.at_contact) {
        allocated(stage->env, ARRAY_PUSH(&stage->doomed, rank));
        return;
    }
    stage_announce(stage, action, rank);
    remove_body(stage->life, rank);
}

static void change(Stage *stage, const Action *action, Caller caller, const Condition *of_each) {
    TargetWalk walk = walk_target(stage, action_target(action), caller.parties);
    for (Rank rank; (rank = next_target(&walk)) != NO_RANK;) {
        if (of_each && !condition_holds(stage, of_each, caller.parties, rank))
            continue;
        if (action->kind == ACTION_REMOVE) {
            take_out(stage, action, rank, caller);
        } else {
            stage_halt(stage, rank);
            stage_announce(stage, action, rank);
            steer(stage, action, rank);
        }
    }
}

static void change_joint(Stage *stage, const Action *action) {
    Link *link = &stage->bodies->joints->links[action->joint];
    if (stage->env->in_flight && is_intact(link))
        for (int side = 0; side < 2; side++) {
            substeps_halt(stage->impacts->substeps, link->ranks[side]);
            stage_halt(stage, link->ranks[side]);
        }
    if (action->kind == ACTION_MOTOR)
        set_motor(stage->life, link, action->motor);
    else
        remove_joint(stage->life, link);
}

static bool is_taken(const Stage *stage, const Brood *brood, uint64_t serial) {
    char id[ID_ROOM];
    for (size_t i = 0; i < brood->each; i++) {
        brood_name(brood, &brood->bodies[i], serial, id);
        if (scenario_find(stage->env->scenario, id) != NO_RANK ||
            roll_find(&stage->roll, id) != NO_RANK)
            return true;
    }
    return false;
}

// The ids of a rule's bodies are kept free for it, but another script may have taken a script's.
static bool take_serial(Stage *stage, const Brood *brood, Script *script, uint64_t *serial) {
    uint64_t *next = script ? &script->serial : &stage->serials[brood->lineage];
    for (; script && is_taken(stage, brood, *next); ++*next)
        if (!brood->id) {
            warnings_add(&stage->env->options.warnings,
                         "warning: frame %" PRId64 ": \"%s\" is not added, since its id is in use",
                         stage->env->frame, brood->bodies->id);
            return false;
        }
    *serial = (*next)++;
    return true;
}

static void spawn(Stage *stage, const Action *action, Script *script, const BodyState *reference) {
    INVARIANT(action->terms);
    const Brood *brood = action->terms->brood;
    // The loader can foresee this only for the scenario's own entries.
    bool is_turned = reference && !quat_equal(state_orientation(stage->env->scenario, reference),
                                              quat_identity());
    uint64_t serial;
    if (!take_serial(stage, brood, script, &serial))
        return;
    for (size_t i = 0; i < brood->each && !stage->env->failed; i++) {
        char id[ID_ROOM];
        Body body = brood_members(brood, serial)[i];
        brood_name(brood, &body, serial, id);
        body.id = id;
        body.turns |= is_turned && body.form->kind != OUTLINE_POINT;
        Rank rank = roll_admit(&stage->roll, body, script, brood,
                               (size_t)(brood_members(brood, serial) - brood->bodies) + i);
        if (rank == NO_RANK)
            return;
        bring_in(stage, rank, reference);
        stage_announce(stage, action, rank);
    }
}

static bool find_reference(Stage *stage, Target target, Caller caller, BodyState *state) {
    TargetWalk walk = walk_target(stage, target, caller.parties);
    Rank rank = target.party && caller.at_contact
                    ? roll_rank(&stage->roll, target_number(target, caller.parties))
                    : next_target(&walk);
    if (rank == NO_RANK)
        return false;
    if (mover_of(stage->bodies, rank)->present)
        stage_halt(stage, rank);
    *state = state_now(stage->bodies, rank);
    return true;
}

static void add(Stage *stage, const Action *action, Caller caller) {
    BodyState state;
    const BodyState *reference = action->terms && action->terms->is_relative ? &state : NULL;
    if (reference && !find_reference(stage, action->terms->reference, caller, &state))
        return;
    if (action->kind == ACTION_SPAWN) {
        spawn(stage, action, caller.script, reference);
    } else {
        bring_in(stage, action->body, reference);
        stage_announce(stage, action, action->body);
    }
}

void carry_out(Stage *stage, const Action *action, Caller caller) {
    const Condition *condition = action->terms ? &action->terms->condition : NULL;
    bool is_of_each = condition && !condition->names_body;
    if (condition && !is_of_each && !condition_holds(stage, condition, caller.parties, NO_RANK))
        return;
    coast_end(stage->life->forecast);
    if (action->kind == ACTION_ADD || action->kind == ACTION_SPAWN)
        add(stage, action, caller);
    else if (action->kind == ACTION_MOTOR || action->kind == ACTION_REMOVE_JOINT)
        change_joint(stage, action);
    else
        change(stage, action, caller, is_of_each ? condition : NULL);
}
