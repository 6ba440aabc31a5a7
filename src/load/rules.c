#include "load/rules.h"

#include "load/dimensions.h"
#include "load/terms.h"
#include "load/timeline.h"
#include "log/format.h"
#include "model/matches.h"
#include "syntax/json_write.h"

// As `expect` allows by default: so much of a number's size, or of 1.
#define NEAR 1e-9

static double margin_of(double value) {
    return NEAR * greater(fabs(value), 1);
}

static bool read_range(const Json *value, Range *range, Error *error) {
    *range = (Range){-INFINITY, INFINITY};
    if (!value || value->kind == JSON_NULL)
        return true;
    const Json *keys[RANGE_KEY_COUNT] = {value, value};
    if ((value->kind == JSON_OBJECT &&
         !json_members(value, RANGE_KEYS, RANGE_KEY_COUNT, keys, error)) ||
        !json_number(keys[RANGE_MIN], -LARGEST_NUMBER, LARGEST_NUMBER, &range->min, error) ||
        !json_number(keys[RANGE_MAX], -LARGEST_NUMBER, LARGEST_NUMBER, &range->max, error))
        return false;
    if (!keys[RANGE_MIN] && !keys[RANGE_MAX])
        return JSON_FAIL(value, error, "a range needs \"min\", \"max\" or both");
    if (range->min > range->max)
        return JSON_FAIL(value, error,
                         "the range is empty, since its \"min\" is above its \"max\"");
    *range = (Range){range->min - margin_of(range->min), range->max + margin_of(range->max)};
    return true;
}

static bool keep_filters(Loader *loader, const Json *const keys[RULE_KEY_COUNT], Rule *rule) {
    Text text = {0};
    for (int key = RULE_NORMAL; key <= RULE_IMPULSE; key++)
        if (keys[key])
            json_write_member(&text, RULE_KEYS[key], keys[key]);
    return keep_text(loader, &text, &rule->filters);
}

static bool read_filters(Loader *loader, const Json *const keys[RULE_KEY_COUNT], Rule *rule) {
    const Json *components[3] = {0};
    if (keys[RULE_NORMAL] && !read_components(loader, keys[RULE_NORMAL], components))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        Range *range = &rule->normal[axis];
        if (!read_range(components[axis], range, loader->error))
            return false;
        if (components[axis] && (range->min > 1 || range->max < -1))
            return JSON_FAIL(components[axis], loader->error,
                             "a normal has length 1, so no contact can have this component");
    }
    return read_range(keys[RULE_SPEED], &rule->speed, loader->error) &&
           read_range(keys[RULE_IMPULSE], &rule->impulse, loader->error) &&
           keep_filters(loader, keys, rule);
}

static bool read_contact(Loader *loader, const Json *entry, const Json *const keys[RULE_KEY_COUNT],
                         Origin origin, Rule *rule) {
    const Json *between = keys[RULE_BETWEEN];
    int event = 0;
    if (!keys[RULE_ON])
        return JSON_FAIL(entry, loader->error, "say when it acts, such as \"on\": \"hit\"");
    if (!json_choice(keys[RULE_ON], log_event_names, EVENT_KINDS, &event, loader->error))
        return false;
    rule->event = (EventKind)event;
    if (!between || between->kind != JSON_LIST || between->count != 2)
        return JSON_FAIL(between ? between : entry, loader->error,
                         "\"between\" must be two ids or globs, such as [\"ball\", \"brick.*\"]");
    JSON_EACH(side, between)
    if (!read_mention(loader, side, (Whence){origin, false}, MENTION_GLOB,
                      &rule->between[side->index]))
        return false;
    return read_filters(loader, keys, rule);
}

static bool read_scores(Loader *loader, const Json *counted, Origin origin, Rule *rule) {
    if (!counted)
        return true;
    if (rule->nth == 0)
        return KEY_FAIL(counted, loader->error, "\"counted\" goes with \"nth\"");
    if (!json_is(counted, JSON_OBJECT, loader->error))
        return false;
    Score *scores = keep_bytes(loader, NULL, counted->count * sizeof *scores);
    if (!scores)
        return false;
    rule->scores = scores;
    JSON_EACH(member, counted) {
        Score *score = &scores[rule->score_count++];
        int64_t count = 0;
        Json id = {.kind = JSON_STRING, .text = member->key, .place = member->key_place};
        if (!json_whole(member, 0, LARGEST_WHOLE, &count, loader->error) ||
            !read_mention(loader, &id, (Whence){origin, false}, MENTION_ONE, &score->target))
            return false;
        score->count = (uint64_t)count;
    }
    return true;
}

static bool read_counts(Loader *loader, const Json *const keys[RULE_KEY_COUNT], Rule *rule) {
    int64_t nth = 0, limit = 0;
    bool valid = json_whole(keys[RULE_NTH], 1, LARGEST_WHOLE, &nth, loader->error) &&
                 json_whole(keys[RULE_LIMIT], 1, LARGEST_WHOLE, &limit, loader->error);
    rule->nth = (uint64_t)nth;
    rule->limit = limit ? (uint64_t)limit : NO_LIMIT;
    return valid;
}

static bool read_deeds(Loader *loader, const Json *entry, const Json *list, RuleDraft *draft) {
    if (!list || list->kind != JSON_LIST || list->count == 0)
        return JSON_FAIL(list ? list : entry, loader->error,
                         "\"do\" must be a list of entries, such as [{\"remove\": \"$2\"}]");
    size_t broods = loader->broods.count;
    JSON_EACH(deed, list) {
        Origin origin = draft->origin;
        origin.place = deed->place;
        if (!read_cue(loader, deed, origin, draft, &loader->scratch))
            return false;
    }
    if (loader->broods.count > broods && draft->rule.limit == NO_LIMIT) {
        draft->rule.limit = DEFAULT_ADDING_LIMIT;
        draft->rule.limit_is_default = true;
    }
    return true;
}

static bool read_rule(Loader *loader, Entry entry) {
    const Json *keys[RULE_KEY_COUNT];
    RuleDraft *draft = arena_alloc(&loader->scratch, 1, sizeof *draft);
    if (!draft || !ARRAY_PUSH(&loader->rules, draft))
        return OUT_OF_MEMORY(loader->error);
    Origin origin = draft->origin = origin_of(entry.json, TOP_RULES);
    Rule *rule = &draft->rule;
    Phrase label =
        phrase("%s at %s", origin_label(origin, NULL).text, place_text(origin.place).text);
    rule->label = label.text;
    return keep_string(loader, &rule->label) &&
           json_members(entry.json, RULE_KEYS, RULE_KEY_COUNT, keys, loader->error) &&
           read_contact(loader, entry.json, keys, origin, rule) &&
           read_counts(loader, keys, rule) &&
           read_scores(loader, keys[RULE_COUNTED], origin, rule) &&
           read_condition(loader, keys[RULE_IF], (Whence){origin, true}, &rule->condition) &&
           read_deeds(loader, entry.json, keys[RULE_DO], draft);
}

bool read_rules(Loader *loader) {
    return each_entry(loader, TOP_RULES, read_rule);
}

static bool surely_removes(const Rule *rule, uint8_t party) {
    for (const Action *action = rule->actions; action < rule->actions + rule->action_count;
         action++)
        if (action->kind == ACTION_REMOVE && action->party == party && !action->terms)
            return true;
    return false;
}

static void warn_of_gone_parties(const Loader *loader, const RuleDraft *draft) {
    const Rule *rule = &draft->rule;
    for (const Action *action = rule->actions; action < rule->actions + rule->action_count;
         action++) {
        if (!action->terms || !action->terms->waits)
            continue;
        uint8_t party = action->terms->is_relative ? action->terms->reference.party : action->party;
        if (party && surely_removes(rule, party))
            place_warning(draft->origin.place, &loader->document.options->warnings,
                          "%s removes \"$%d\", so an entry that needs it \"after\" a time will do "
                          "nothing",
                          origin_label(draft->origin, NULL).text, party);
    }
}

static bool may_be(const Scenario *scenario, Target side, bool sensor) {
    for (size_t i = 0; i < side.matches->count; i++)
        if (scenario->bodies.items[side.matches->ranks[i]].traits->sensor == sensor)
            return true;
    // A glob that matches nothing has had its own warning.
    return side.matches->open || side.matches->count == 0;
}

// Null if it may come.
static const char *why_no_event(const Scenario *scenario, const Rule *rule) {
    const Target *sides = rule->between;
    if (rule->event == EVENT_TAUT || rule->event == EVENT_BREAK)
        return scenario->joints.count > 0 ? NULL : "there is no joint";
    if (rule->event == EVENT_ENTER || rule->event == EVENT_EXIT)
        return may_be(scenario, sides[0], true) || may_be(scenario, sides[1], true)
                   ? NULL
                   : "neither side is a \"sensor\"; solid bodies \"hit\"";
    return may_be(scenario, sides[0], false) && may_be(scenario, sides[1], false)
               ? NULL
               : "a \"sensor\" has only \"enter\" and \"exit\"";
}

static void warn_of_no_event(const Loader *loader, const RuleDraft *draft) {
    const char *reason = why_no_event(loader->scenario, &draft->rule);
    if (reason)
        place_warning(draft->origin.place, &loader->document.options->warnings,
                      "%s will never act, since %s", origin_label(draft->origin, NULL).text,
                      reason);
}

bool keep_rules(Loader *loader) {
    size_t count = loader->rules.count;
    Rule *rules = count ? keep_bytes(loader, NULL, count * sizeof *rules) : NULL;
    for (size_t i = 0; rules && i < count; i++) {
        const RuleDraft *draft = loader->rules.items[i];
        rules[i] = draft->rule;
        warn_of_gone_parties(loader, draft);
        warn_of_no_event(loader, draft);
        for (size_t j = 0; j < rules[i].score_count; j++)
            if (rules[i].scores[j].target.matches)
                return ORIGIN_FAIL(loader, draft->origin, NULL,
                                   "\"counted\" is for the scenario's own bodies, and %s is none",
                                   quoted(rules[i].scores[j].target.matches->glob).text);
    }
    loader->scenario->rules = rules;
    loader->scenario->rule_count = count;
    return rules || count == 0;
}
