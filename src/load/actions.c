#include "load/actions.h"

#include "base/glob.h"
#include "load/advice.h"
#include "load/brood.h"
#include "load/candidates.h"
#include "load/joint_actions.h"
#include "load/roster.h"
#include "load/terms.h"
#include "model/matches.h"
#include "model/room.h"
#include "model/schedule.h"

// What a glob's bodies are like, taken together, so that its entries need not each check them all.
typedef struct {
    bool known;
    bool all_turn; // by an earlier entry
    bool any_static, any_routed, any_not_dynamic;
    Aabb extent; // of those that `bounds` holds in, about their positions
} Survey;

static bool push_action(Loader *loader, Action action, Rank body) {
    action.body = body;
    return ARRAY_PUSH(&loader->scenario->timeline, action) || OUT_OF_MEMORY(loader->error);
}

static bool make_adds(Loader *loader, const Cue *cue, const Rank *ranks) {
    const Family *family = &loader->families.items[cue->family];
    Schedule schedule = action_schedule(loader->scenario, &cue->action);
    size_t copies = family->each;
    for (size_t time = 0; time < family->times; time++) {
        double frame = lesser(schedule_frame(&schedule, (double)time), LARGEST_NUMBER);
        Action once = {.kind = ACTION_ADD, .start = frame, .until = frame, .terms = cue->terms};
        for (size_t copy = 0; copy < copies; copy++)
            if (!push_action(loader, once, ranks[family->first + time * copies + copy]))
                return false;
    }
    return true;
}

static bool check_placing(const Loader *loader, const Cue *cue, const Body *body) {
    PartialVec position = cue->action.position;
    Form speck;
    Body held = as_held(*body, &position, &speck);
    return check_in_bounds(loader, cue->origin, &held, &position);
}

static bool check_suits(const Loader *loader, const Cue *cue, const Body *body) {
    const char *reason = why_unsuited(&cue->action, body);
    return reason ? ORIGIN_FAIL(loader, cue->origin, body->id, "%s", reason)
                  : check_placing(loader, cue, body);
}

// A script leaves it to the simulation to let a body turn.
static bool apply_to(Loader *loader, const Cue *cue, Rank rank) {
    Body *body = &loader->scenario->bodies.items[rank];
    if (action_turns(&cue->action) && !loader->so_far)
        body->turns = loader->scenario->turns = true;
    return check_suits(loader, cue, body);
}

static Survey take_survey(const Scenario *scenario, const Matches *matches) {
    Vec far = vec(INFINITY, INFINITY, INFINITY);
    Survey survey = {.known = true, .extent = {far, vec_negate(far)}};
    for (size_t i = 0; i < matches->count; i++) {
        const Body *body = &scenario->bodies.items[matches->ranks[i]];
        survey.any_static |= body->traits->type == BODY_STATIC;
        survey.any_routed |= body->traits->route != NULL;
        survey.any_not_dynamic |= body->traits->type != BODY_DYNAMIC;
        if (body->traits->type == BODY_DYNAMIC && !body->traits->sensor)
            survey.extent = aabb_union(
                survey.extent, aabb_around(form_center(body->form), body->form->shape.half));
    }
    return survey;
}

static bool surely_suits(const Bounds *bounds, const Action *action, const Survey *survey) {
    for (int axis = 0; axis < 3 && bounds->present; axis++) {
        double at = action->position.value.at[axis];
        if (action->position.given[axis] && !bounds->wraps[axis] &&
            (at + survey->extent.min.at[axis] < bounds->room.min.at[axis] ||
             at + survey->extent.max.at[axis] > bounds->room.max.at[axis]))
            return false;
    }
    return !action_moves_to(action) && (survey->all_turn || !action_turns(action)) &&
           !(survey->any_not_dynamic && partial_is_given(&action->impulse)) &&
           !(survey->any_routed &&
             (action_changes_velocity(action) || action_sets_thrust(action))) &&
           !(survey->any_static && action_changes_motion(action));
}

// `surveys` is by the index of the matches.
static bool make_glob_change(Loader *loader, const Cue *cue, Survey *surveys) {
    const Scenario *scenario = loader->scenario;
    const Matches *matches = cue->action.matches;
    if (!check_newcomers(loader, cue))
        return false;
    if (matches->count == 0 && !may_name_newcomers(loader, cue->target)) {
        warn_of_no_match(loader, cue->origin.place, cue->target);
        return true;
    }
    Survey *survey = &surveys[matches->index];
    if (!survey->known)
        *survey = take_survey(scenario, matches);
    if (!surely_suits(&scenario->bounds, &cue->action, survey))
        for (size_t i = 0; i < matches->count; i++)
            if (!apply_to(loader, cue, matches->ranks[i]))
                return false;
    survey->all_turn |= action_turns(&cue->action);
    return push_action(loader, cue->action, NO_RANK);
}

static bool make_change(Loader *loader, const Cue *cue, Survey *surveys) {
    if (cue->action.party)
        return check_party(loader, cue) && push_action(loader, cue->action, NO_RANK);
    bool names_joints = false;
    if (cue->action.kind != ACTION_STEER && !make_joint_actions(loader, cue, &names_joints))
        return false;
    const Matches *matches = cue->action.matches;
    if (cue->action.kind == ACTION_MOTOR ||
        (names_joints &&
         (!matches || (matches->count == 0 && !may_name_newcomers(loader, cue->target)))))
        return true;
    if (matches)
        return make_glob_change(loader, cue, surveys);
    if (find_joint(loader, cue->target))
        return ORIGIN_FAIL(loader, cue->origin, NULL,
                           "%s is a joint, not a body; name it with \"joint\"",
                           quoted(cue->target).text);
    Rank number;
    const Body *body = find_body(loader, cue->target, &number);
    if (!body)
        return refuse_unknown_id(loader, cue->origin, cue->target);
    return (is_newcomer(loader->scenario, number) ? check_suits(loader, cue, body)
                                                  : apply_to(loader, cue, number)) &&
           push_action(loader, cue->action, number);
}

// The id of a newcomer is taken as one, since it has no number yet.
static bool names_a_glob(const Loader *loader, const Cue *cue) {
    Rank number;
    return cue->target && !cue->action.party && cue->action.kind != ACTION_MOTOR &&
           (is_glob(cue->target) || may_name_newcomers(loader, cue->target)) &&
           !find_joint(loader, cue->target) && !find_body(loader, cue->target, &number);
}

// Returns room for a survey of each glob, or null when there is no memory.
static Survey *match_globs(Loader *loader) {
    Scenario *scenario = loader->scenario;
    MatchQuery *queries = arena_alloc(&loader->scratch, loader->cues.count, sizeof *queries);
    if (!queries)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < loader->cues.count; i++) {
        Cue *cue = &loader->cues.items[i];
        if (!names_a_glob(loader, cue))
            continue;
        if (!keep_string(loader, &cue->target))
            return NULL;
        queries[count++] = (MatchQuery){cue->target, SCOPE_BODIES, &cue->action.matches};
    }
    return matches_find(queries, count, scenario, &scenario->arena)
               ? arena_alloc(&loader->scratch, count, sizeof(Survey))
               : NULL;
}

// By the order in which the bodies were made. Null when there is no memory.
static const Rank *list_ranks(Loader *loader) {
    size_t count = loader->so_far ? 0 : loader->scenario->bodies.count;
    Rank *ranks = arena_alloc(&loader->scratch, count, sizeof *ranks);
    for (Rank rank = 0; ranks && rank < count; rank++)
        ranks[loader->made_order[rank]] = rank;
    return ranks;
}

static bool make_action(Loader *loader, const Cue *cue, Survey *surveys, const Rank *ranks) {
    if (cue->target)
        return make_change(loader, cue, surveys);
    return cue->action.kind == ACTION_SPAWN ? push_action(loader, cue->action, NO_RANK)
                                            : make_adds(loader, cue, ranks);
}

// They were made at the end of the timeline, from `first` on.
static bool hand_to_rule(Loader *loader, size_t first, Rule *rule) {
    Scenario *scenario = loader->scenario;
    rule->action_count = scenario->timeline.count - first;
    rule->actions = keep_bytes(loader, rule->action_count ? scenario->timeline.items + first : NULL,
                               rule->action_count * sizeof(Action));
    scenario->timeline.count = first;
    return rule->actions != NULL;
}

bool make_actions(Loader *loader) {
    if (loader->cues.count == 0)
        return true;
    const Rank *ranks = list_ranks(loader);
    Survey *surveys = match_globs(loader);
    if (!ranks || !surveys)
        return OUT_OF_MEMORY(loader->error);
    if (!resolve_mentions(loader))
        return false;
    const Cue *end = loader->cues.items + loader->cues.count;
    for (const Cue *cue = loader->cues.items; cue < end;) {
        RuleDraft *draft = cue->rule;
        size_t first = loader->scenario->timeline.count;
        for (; cue < end && cue->rule == draft; cue++)
            if (!make_action(loader, cue, surveys, ranks))
                return false;
        if (draft && !hand_to_rule(loader, first, &draft->rule))
            return false;
    }
    if (!loader->so_far) {
        start_lineages(loader);
        let_relatives_turn(loader, ranks);
    }
    return true;
}
