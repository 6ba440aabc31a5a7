#include "save/remains.h"

#include "model/turning.h"
#include "save/body.h"
#include "sim/progress.h"

static void take_in(const Saver *saver, Rank number, Remains *remains) {
    BodyState state = saved_state(saver, number);
    remains->any |= state.present;
    remains->any_static |= state.present && state.type == BODY_STATIC;
    remains->any_shifted |= !vec_is_zero(anchor_shift(saved_body(saver, number), &state));
}

static Remains survey(const Saver *saver, const Matches *matches) {
    Remains remains = {.matches = matches};
    MatchWalk walk = {.matches = matches};
    for (Rank number; (number = next_match(saver, &walk)) != NO_RANK;)
        take_in(saver, number, &remains);
    return remains;
}

// With no memory to keep a survey in, it is only taken again.
Remains remains_of(Survivors *survivors, const Matches *matches) {
    while (survivors->globs.count <= matches->index)
        if (!ARRAY_PUSH(&survivors->globs, (Remains){0}))
            return survey(survivors->saver, matches);
    Remains *remains = &survivors->globs.items[matches->index];
    if (remains->matches != matches)
        *remains = survey(survivors->saver, matches);
    return *remains;
}

bool may_be_added(const Survivors *survivors, const Matches *matches) {
    for (size_t i = 0; i < survivors->broods.count; i++)
        if (brood_may_match(survivors->broods.items[i], matches->glob))
            return true;
    return false;
}

bool target_survives(Survivors *survivors, Target target) {
    if (!target.matches)
        return target.party ||
               (target.body != NO_RANK && saved_state(survivors->saver, target.body).present);
    return may_be_added(survivors, target.matches) || remains_of(survivors, target.matches).any;
}

static bool condition_survives(Survivors *survivors, const Condition *condition) {
    return (!condition->names_body || target_survives(survivors, condition->body)) &&
           (!condition->asks_touch || target_survives(survivors, condition->touching));
}

bool terms_survive(Survivors *survivors, const Action *action) {
    const Terms *terms = action->terms;
    return !terms || (condition_survives(survivors, &terms->condition) &&
                      (!terms->is_relative || target_survives(survivors, terms->reference)));
}

bool rule_survives(Survivors *survivors, size_t index) {
    const Sim *sim = survivors->saver->snapshot->sim;
    const Rule *rule = &survivors->saver->scenario->rules[index];
    return (!sim || sim_rule_acts(sim, index) < rule->limit) &&
           target_survives(survivors, rule->between[0]) &&
           target_survives(survivors, rule->between[1]) &&
           condition_survives(survivors, &rule->condition);
}

static bool suits(const Saver *saver, const Action *action, Rank number) {
    BodyState state = saved_state(saver, number);
    return state.present && !why_unsuited(action, saved_body(saver, number)) &&
           !(state.type == BODY_STATIC && action_changes_motion(action));
}

bool party_survives(Survivors *survivors, const Rule *rule, const Action *action) {
    const Saver *saver = survivors->saver;
    const Matches *matches = rule->between[action->party - 1].matches;
    MatchWalk walk = {.matches = matches};
    for (Rank number; (number = next_match(saver, &walk)) != NO_RANK;)
        if (suits(saver, action, number))
            return true;
    for (size_t i = 0; i < survivors->broods.count; i++) {
        const Brood *brood = survivors->broods.items[i];
        if (brood_may_match(brood, matches->glob) && !why_unsuited(action, brood->bodies))
            return true;
    }
    return false;
}

typedef struct {
    const Scenario *scenario;
    const Twist *twist;
    Quat orientation;
    bool any, differ;
} Poll;

static void poll_body(Poll *poll, const Body *body) {
    if (body->form->kind == OUTLINE_POINT)
        return;
    Quat own = twist_orientation(poll->scenario, poll->twist, body->form);
    poll->differ |= poll->any && !quat_equal(own, poll->orientation);
    poll->orientation = own;
    poll->any = true;
}

bool common_orientation(const Survivors *survivors, const Matches *matches, const Twist *twist,
                        Quat *orientation) {
    const Saver *saver = survivors->saver;
    Poll poll = {.scenario = saver->scenario, .twist = twist};
    MatchWalk walk = {.matches = matches};
    for (Rank number; (number = next_match(saver, &walk)) != NO_RANK;)
        if (saved_state(saver, number).present)
            poll_body(&poll, saved_body(saver, number));
    for (size_t i = 0; i < survivors->broods.count; i++)
        if (brood_may_match(survivors->broods.items[i], matches->glob))
            poll_body(&poll, survivors->broods.items[i]->bodies);
    if (!poll.differ)
        *orientation = poll.orientation;
    return !poll.differ;
}

static bool is_listed(const Survivors *survivors, const Brood *brood) {
    for (size_t i = 0; i < survivors->broods.count; i++)
        if (survivors->broods.items[i] == brood)
            return true;
    return false;
}

// What one rule adds may be what keeps another alive.
bool survivors_find(Survivors *survivors, Saver *saver) {
    const Scenario *scenario = saver->scenario;
    *survivors = (Survivors){.saver = saver};
    for (size_t known = SIZE_MAX; known != survivors->broods.count;) {
        known = survivors->broods.count;
        for (size_t i = 0; i < scenario->rule_count; i++)
            for (size_t j = 0; j < scenario->rules[i].action_count; j++) {
                const Action *action = &scenario->rules[i].actions[j];
                if (action->kind == ACTION_SPAWN && !is_listed(survivors, action->terms->brood) &&
                    rule_survives(survivors, i) && terms_survive(survivors, action) &&
                    !ARRAY_PUSH(&survivors->broods, action->terms->brood))
                    return false;
            }
    }
    return true;
}

void survivors_free(Survivors *survivors) {
    ARRAY_FREE(&survivors->globs);
    ARRAY_FREE(&survivors->broods);
}
