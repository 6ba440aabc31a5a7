#include "save/entries.h"

#include "load/keys.h"
#include "log/format.h"
#include "model/room.h"
#include "model/schedule.h"
#include "model/turning.h"
#include "save/body.h"
#include "save/joint.h"
#include "save/members.h"
#include "save/remains.h"
#include "sim/progress.h"

#include <inttypes.h>

typedef struct {
    Saver *saver;
    Text *text;
    Survivors survivors;
    uint64_t *serials; // by lineage: how many have been given to bodies that were waiting
    const Rule *rule;  // whose entries are being written; or null
    size_t deeds;      // of those, so far
} Scribe;

static void write_target(Scribe *scribe, Target target) {
    if (target.party)
        text_format(scribe->text, "\"$%d\"", target.party);
    else
        text_add_json(scribe->text, target.matches ? target.matches->glob
                                                   : saved_body(scribe->saver, target.body)->id);
}

static void write_condition(Scribe *scribe, const Condition *condition) {
    Text *text = scribe->text;
    if (!condition_is_given(condition))
        return;
    save_key(text, CUE_KEYS[CUE_IF]);
    text_add_char(text, '{');
    if (condition->asks_ground)
        text_format(text, "\"%s\": %s", IF_KEYS[IF_GROUNDED],
                    condition->grounded ? "true" : "false");
    if (condition->asks_touch) {
        text_format(text, "%s\"%s\": ", condition->asks_ground ? ", " : "", IF_KEYS[IF_TOUCHING]);
        write_target(scribe, condition->touching);
    }
    if (condition->names_body) {
        save_key(text, IF_KEYS[IF_BODY]);
        write_target(scribe, condition->body);
    }
    text_add_char(text, '}');
}

// The timeline numbers no body that it adds once, so one that was waiting is given its number here.
static void write_brood(Scribe *scribe, const Brood *brood) {
    const Sim *sim = scribe->saver->snapshot->sim;
    char id[ID_ROOM];
    if (!scribe->rule)
        brood_name(brood, &(Body){.id = ""},
                   sim_next_serial(sim, brood->lineage) + scribe->serials[brood->lineage]++, id);
    text_format(scribe->text, "{\"%s\": ", BODY_KEYS[KEY_ID]);
    text_add_json(scribe->text, scribe->rule ? brood->id : id);
    text_format(scribe->text, "%s}", brood->text);
}

// Each key comes after a comma. `state` is that of its body, if it has just one.
static void write_action(Scribe *scribe, const Action *action, const BodyState *state) {
    Saver *saver = scribe->saver;
    if (action_is_of_joint(action)) {
        save_joint_action(scribe->text, saver->scenario, action);
    } else if (action->kind == ACTION_ADD) {
        save_key(scribe->text, CUE_KEYS[CUE_ADD]);
        write_body(saver, action->body, state);
    } else if (action->kind == ACTION_SPAWN) {
        save_key(scribe->text, CUE_KEYS[CUE_ADD]);
        write_brood(scribe, action->terms->brood);
    } else {
        save_key(scribe->text, CUE_KEYS[action->kind == ACTION_REMOVE ? CUE_REMOVE : CUE_BODY]);
        write_target(scribe, action_target(action));
        save_changes(scribe->text, saver->scenario, action,
                     state ? anchor_shift(saved_body(saver, action->body), state) : vec_zero());
    }
    if (action->terms && action->terms->is_relative) {
        save_key(scribe->text, CUE_KEYS[CUE_RELATIVE_TO]);
        write_target(scribe, action->terms->reference);
    }
    if (action->terms)
        write_condition(scribe, &action->terms->condition);
}

static void number_key(Text *text, const char *key, double number) {
    save_number(text, key, lesser(number, LARGEST_NUMBER));
}

// `when` has the keys of the timing, in the order of CUE_KEYS; each that is negative is left out.
static void write_entry(Scribe *scribe, const Action *action, const BodyState *state,
                        const double when[CUE_EVERY + 1]) {
    begin_entry(scribe->saver, TOP_TIMELINE);
    for (int key = CUE_FRAME; key <= CUE_EVERY; key++) {
        if (when[key] < 0)
            continue;
        text_format(scribe->text, key <= CUE_TIME ? "{\"%s\": " : ", \"%s\": ", CUE_KEYS[key]);
        text_add_number(scribe->text, lesser(when[key], LARGEST_NUMBER), SHORTEST);
    }
    write_action(scribe, action, state);
    text_add_char(scribe->text, '}');
}

// Frames say exactly when an action is due, unless it recurs at a fraction of one. Then its next
// turn may have been due just before the snapshot, and only the rest are left to seconds.
static void write_remainder(Scribe *scribe, const Action *action, const BodyState *state) {
    const Scenario *scenario = scribe->saver->scenario;
    int64_t now = scribe->saver->snapshot->frames_run;
    Schedule schedule = action_schedule(scenario, action);
    double done = schedule_done(&schedule, now), left = schedule.count - done;
    if (left <= 0)
        return;
    double next = schedule_frame(&schedule, done) - (double)now, stride = schedule.stride;
    bool in_frames = left > 1 && stride == floor(stride);
    write_entry(scribe, action, state,
                (double[]){next, UNSET, in_frames ? next + (left - 1) * stride : UNSET,
                           in_frames && stride > 1 ? stride : UNSET});
    if (left > 1 && !in_frames) {
        double elapsed = scenario_time(scenario, now);
        double time = greater(action->start + (done + 1) * action->every - elapsed, 0),
               until = action->until;
        if (action->open_ended)
            until = action->start + (schedule.count - 1) * action->every;
        write_entry(scribe, action, state,
                    (double[]){UNSET, time, greater(until - elapsed, time), action->every});
    }
}

static void write_score(Scribe *scribe, size_t *written, Rank number, uint64_t score) {
    if (score == 0)
        return;
    if ((*written)++ == 0)
        save_key(scribe->text, RULE_KEYS[RULE_COUNTED]);
    text_add(scribe->text, *written == 1 ? "{" : ", ");
    text_add_json(scribe->text, saved_body(scribe->saver, number)->id);
    text_format(scribe->text, ": %" PRIu64, score);
}

static void write_scores(Scribe *scribe, size_t index) {
    const Sim *sim = scribe->saver->snapshot->sim;
    const Rule *rule = scribe->rule;
    size_t written = 0;
    for (Rank number = 0; sim && (number = sim_present(sim, number)) != NO_RANK; number++)
        write_score(scribe, &written, number, sim_rule_score(sim, index, number));
    for (size_t i = 0; i < rule->score_count; i++) {
        Rank rank = rule->scores[i].target.body;
        if (!sim || scribe->saver->to_come[rank])
            write_score(scribe, &written, rank, rule->scores[i].count);
    }
    text_add(scribe->text, written ? "}" : "");
}

static void write_rule_head(Scribe *scribe) {
    const Sim *sim = scribe->saver->snapshot->sim;
    const Rule *rule = scribe->rule;
    size_t index = (size_t)(rule - scribe->saver->scenario->rules);
    uint64_t acts = sim ? sim_rule_acts(sim, index) : 0;
    Text *text = scribe->text;
    begin_entry(scribe->saver, TOP_RULES);
    text_format(text, "{\"%s\": \"%s\"", RULE_KEYS[RULE_ON], log_event_names[rule->event]);
    save_key(text, RULE_KEYS[RULE_BETWEEN]);
    for (int side = 0; side < 2; side++) {
        text_add(text, side ? ", " : "[");
        write_target(scribe, rule->between[side]);
    }
    text_format(text, "]%s", rule->filters);
    if (rule->nth > 0) {
        number_key(text, RULE_KEYS[RULE_NTH], (double)rule->nth);
        write_scores(scribe, index);
    }
    if (rule->limit != NO_LIMIT && !rule->limit_is_default)
        number_key(text, RULE_KEYS[RULE_LIMIT], (double)(rule->limit - acts));
    write_condition(scribe, &rule->condition);
    save_key(text, RULE_KEYS[RULE_DO]);
    text_add_char(text, '[');
}

// A rule is written only if it gets an entry.
static void write_deed(Scribe *scribe, const Action *action, const BodyState *state) {
    Text *text = scribe->text;
    if (scribe->deeds++ == 0)
        write_rule_head(scribe);
    else
        text_add(text, ", ");
    size_t start = text->length;
    write_action(scribe, action, state);
    if (action->terms && action->terms->waits)
        number_key(text, CUE_KEYS[CUE_AFTER], action->start);
    if (action->open_ended)
        number_key(text, CUE_KEYS[CUE_FOR],
                   greater(action->until - action->start, 1 / LARGEST_NUMBER));
    if (action->every > 0)
        number_key(text, CUE_KEYS[CUE_EVERY], action->every);
    text_add_char(text, '}');
    if (!text->failed) // the first key's comma
        text->bytes[start] = '{';
}

static void write_when_due(Scribe *scribe, const Action *action, const BodyState *state) {
    (scribe->rule ? write_deed : write_remainder)(scribe, action, state);
}

// That is about each body's own axis, which is not saved once it has turned.
static bool sets_angle_in_3d(const Scribe *scribe, const Action *action) {
    return scribe->saver->scenario->dimensions == 3 && action->twist && action->twist->sets_angle &&
           quat_dot(action->twist->orientation, action->twist->orientation) == 0;
}

// A rule may put its body where the timeline may not.
static void keep_in_bounds(const Scenario *scenario, const Body *body, BodyState state,
                           PartialVec *position) {
    if (!placed_outside(scenario, body, *position))
        return;
    state.position = position->value;
    position->value = vec_add(position->value, way_into_bounds(scenario, body, &state));
}

static void write_for_body(Scribe *scribe, Action action, Rank number) {
    const Saver *saver = scribe->saver;
    BodyState state = saved_state(saver, number);
    if (!state.present)
        return;
    action.body = number;
    action.matches = NULL;
    Twist twist = action.twist ? *action.twist : (Twist){0};
    Terms terms = action.terms ? *action.terms : (Terms){0};
    action.twist = &twist;
    action.terms = &terms;
    if (sets_angle_in_3d(scribe, &action))
        twist.orientation =
            twist_orientation(saver->scenario, &twist, saved_body(saver, number)->form);
    keep_in_bounds(saver->scenario, saved_body(saver, number), state, &action.position);
    if (state.type == BODY_STATIC) {
        action.velocity = action.acceleration = action.impulse = (PartialVec){0};
        twist.angular_velocity = terms.move_to = terms.thrust = (PartialVec){0};
        twist.has_point = false;
    }
    bool idle = action.kind == ACTION_STEER && !partial_is_given(&action.position) &&
                !action_changes_motion(&action) && !twist.sets_angle && !terms.sets_layer &&
                !terms.accepted;
    if (!idle && !why_unsuited(&action, saved_body(saver, number)))
        write_when_due(scribe, &action, &state);
}

// For an entry whose bodies are not known yet, and so cannot be written out by ids.
static void write_for_any_of(Scribe *scribe, Action action, const Matches *matches) {
    Twist twist = action.twist ? *action.twist : (Twist){0};
    if (sets_angle_in_3d(scribe, &action) &&
        !common_orientation(&scribe->survivors, matches, action.twist, &twist.orientation))
        warnings_add(
            &scribe->saver->snapshot->warnings,
            "warning: an \"angle\" is to be set for %s, whose bodies differ in \"axis\"; in "
            "the saved scenario it may turn them about z, so give an \"orientation\"",
            quoted(matches->glob).text);
    action.twist = &twist;
    write_when_due(scribe, &action, NULL);
}

// A glob would not load if it gave motion to a body that has been stopped, and is saved as static.
static void write_for_glob(Scribe *scribe, const Action *action) {
    const Saver *saver = scribe->saver;
    const Matches *matches = action->matches;
    Remains remains = remains_of(&scribe->survivors, matches);
    if (!(remains.any_static && action_changes_motion(action)) &&
        !(remains.any_shifted && partial_is_given(&action->position)) &&
        (!sets_angle_in_3d(scribe, action) || may_be_added(&scribe->survivors, matches))) {
        if (target_survives(&scribe->survivors, action_target(action)))
            write_for_any_of(scribe, *action, matches);
        return;
    }
    MatchWalk walk = {.matches = matches};
    for (Rank number; (number = next_match(saver, &walk)) != NO_RANK;)
        write_for_body(scribe, *action, number);
}

static void write_if_alive(Scribe *scribe, const Action *action) {
    if (!terms_survive(&scribe->survivors, action))
        return;
    if (action->matches) {
        write_for_glob(scribe, action);
    } else if (action->party) {
        if (party_survives(&scribe->survivors, scribe->rule, action))
            write_for_any_of(scribe, *action, scribe->rule->between[action->party - 1].matches);
    } else if (action->kind != ACTION_SPAWN && !action_is_of_joint(action)) {
        write_for_body(scribe, *action, action->body);
    } else if (action->kind == ACTION_SPAWN ||
               saved_joint_state(scribe->saver, action->joint).present) {
        write_when_due(scribe, action, NULL);
    }
}

static Target bound(Target target, Parties parties) {
    return target.party ? (Target){parties.of[target.party - 1], 0, NULL} : target;
}

static void write_plan(Scribe *scribe, const Plan *plan) {
    Action action = planned_action(plan);
    // It has acted at its contact, in place of the first time that its schedule has.
    Schedule schedule = action_schedule(scribe->saver->scenario, &action);
    if (action.every > 0 && schedule_frame(&schedule, 0) < (double)plan->frame)
        action.start += action.every;
    Terms terms = action.terms ? *action.terms : (Terms){0};
    action.body = bound(action_target(&action), plan->parties).body;
    action.party = 0;
    terms.reference = bound(terms.reference, plan->parties);
    terms.condition.body = bound(terms.condition.body, plan->parties);
    terms.condition.touching = bound(terms.condition.touching, plan->parties);
    action.terms = &terms;
    write_if_alive(scribe, &action);
}

static int by_making(const void *first, const void *second) {
    uint64_t a = ((const Plan *)first)->order, b = ((const Plan *)second)->order;
    return (a > b) - (a < b);
}

static bool write_plans(Scribe *scribe) {
    const Sim *sim = scribe->saver->snapshot->sim;
    ARRAY(Plan) plans = {0};
    const Plans *waiting = sim ? sim_plans(sim) : NULL;
    if (waiting && !ARRAY_APPEND(&plans, &waiting->heap))
        return false;
    ARRAY_SORT(&plans, by_making);
    for (size_t i = 0; i < plans.count; i++)
        if (plans.items[i].action)
            write_plan(scribe, &plans.items[i]);
    ARRAY_FREE(&plans);
    return true;
}

static void write_rules(Scribe *scribe) {
    const Scenario *scenario = scribe->saver->scenario;
    for (size_t i = 0; i < scenario->rule_count; i++) {
        if (!rule_survives(&scribe->survivors, i))
            continue;
        scribe->rule = &scenario->rules[i];
        scribe->deeds = 0;
        for (size_t j = 0; j < scribe->rule->action_count; j++)
            write_if_alive(scribe, &scribe->rule->actions[j]);
        text_add(scribe->text, scribe->deeds ? "]}" : "");
    }
    end_list(scribe->saver);
}

bool write_entries(Saver *saver) {
    const Scenario *scenario = saver->scenario;
    Scribe scribe = {saver, &saver->text,
                     .serials =
                         arena_alloc(&saver->arena, scenario->lineages.count, sizeof(uint64_t))};
    bool ok = scribe.serials && survivors_find(&scribe.survivors, saver) && write_plans(&scribe);
    for (size_t i = 0; ok && i < scenario->timeline.count; i++)
        write_if_alive(&scribe, &scenario->timeline.items[i]);
    end_list(saver);
    if (ok)
        write_rules(&scribe);
    survivors_free(&scribe.survivors);
    return ok;
}
