#include "verify/reach.h"

#include "model/rule.h"
#define JOINT_EVENTS (EVENT_BIT(EVENT_TAUT) | EVENT_BIT(EVENT_BREAK))

typedef enum {
    BARRIER_SENSOR,
    BARRIER_NO_SENSOR,
    BARRIER_LAYERS,
    BARRIER_POINTS,
    BARRIER_WALL,
    BARRIER_STATIC,
    BARRIER_NOT_DYNAMIC,
    BARRIER_NONE
} Barrier;

static const char *const barrier_words[BARRIER_NONE] = {
    "one is a sensor",
    "neither is a sensor",
    "their layers never meet",
    "two points never meet",
    "sensors never meet the walls of \"bounds\"",
    "both are static",
    "neither is dynamic"};

static bool is_point(const Body *body) {
    return shape_is_point(&body->form->shape);
}

// tests/verify/test_reach.c holds this to what the simulation does.
static Barrier barrier_between(const Body *first, const Body *second, EventKind event) {
    const Traits *a = first->traits, *b = second->traits;
    bool sensed = a->sensor || b->sensor, walled = a->wall || b->wall;
    if (walled && sensed)
        return BARRIER_WALL;
    if (!walled && (!accepts_layer(a, b->layer) || !accepts_layer(b, a->layer)))
        return BARRIER_LAYERS;
    if (!walled && is_point(first) && is_point(second))
        return BARRIER_POINTS;
    if (a->type == BODY_STATIC && b->type == BODY_STATIC)
        return BARRIER_STATIC;
    if (!sensed && a->type != BODY_DYNAMIC && b->type != BODY_DYNAMIC)
        return BARRIER_NOT_DYNAMIC;
    if (sensed == (event == EVENT_ENTER || event == EVENT_EXIT))
        return BARRIER_NONE;
    return sensed ? BARRIER_SENSOR : BARRIER_NO_SENSOR;
}

// By all that barrier_between reads.
static int compare_sorts(const Body *first, const Body *second) {
    const Traits *a = first->traits, *b = second->traits;
    const size_t facts[][2] = {{a->type, b->type},
                               {a->sensor, b->sensor},
                               {a->wall, b->wall},
                               {is_point(first), is_point(second)},
                               {a->layer, b->layer},
                               {!a->accepted, !b->accepted},
                               {a->accepted_count, b->accepted_count}};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (facts[i][0] != facts[i][1])
            return facts[i][0] < facts[i][1] ? -1 : 1;
    return a->accepted ? memcmp(a->accepted, b->accepted, a->accepted_count * sizeof *a->accepted)
                       : 0;
}

static int compare_samples(const void *first, const void *second) {
    const Body *a = *(const Body *const *)first, *b = *(const Body *const *)second;
    int order = compare_sorts(a, b);
    return order ? order : (a > b) - (a < b);
}

// Two of a sort are kept, since a body cannot meet itself.
static bool adds_nothing(const BodyList *samples, size_t count, const Body *body) {
    return count >= 2 && compare_sorts(samples->items[count - 1], body) == 0 &&
           compare_sorts(samples->items[count - 2], body) == 0;
}

static bool take_samples(Reach *reach, const Matches *matches, const Scenario *scenario) {
    while (reach->samples.count <= matches->index)
        if (!ARRAY_PUSH(&reach->samples, (BodyList){0}))
            return false;
    BodyList *samples = &reach->samples.items[matches->index];
    if (samples->count > 0)
        return true;
    for (size_t i = 0; i < matches->count; i++) {
        const Body *body = &scenario->bodies.items[matches->ranks[i]];
        if (!stands_for_world(scenario, matches->ranks[i]) &&
            !adds_nothing(samples, samples->count, body) && !ARRAY_PUSH(samples, body))
            return false;
    }
    ARRAY_SORT(samples, compare_samples);
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++)
        if (!adds_nothing(samples, kept, samples->items[i]))
            samples->items[kept++] = samples->items[i];
    samples->count = kept;
    return true;
}

static Phrase explanation(unsigned barriers) {
    if (!barriers)
        return phrase("a body cannot meet itself");
    Phrase why = {""};
    for (int barrier = 0; barrier < BARRIER_NONE; barrier++)
        if (barriers >> barrier & 1)
            phrase_add(&why, "%s%s", *why.text ? ", or " : "", barrier_words[barrier]);
    if (barriers >> BARRIER_SENSOR & 1)
        phrase_add(&why, "; did you mean \"enter\"?");
    if (barriers >> BARRIER_NO_SENSOR & 1)
        phrase_add(&why, "; did you mean \"hit\"?");
    return why;
}

static Phrase explain_joints(const Selection *selection) {
    const Scenario *scenario = selection->scenario;
    const Matches *const *matches = selection->matches;
    bool taut = selection->selector->event == EVENT_TAUT;
    for (size_t i = 0; i < scenario->joints.count; i++) {
        const Joint *joint = &scenario->joints.items[i];
        if (taut ? joint->kind != JOINT_ROPE : joint->break_force == INFINITY)
            continue;
        for (int side = 0; side < 2; side++)
            if (matches_hold(matches[side], joint->a) && matches_hold(matches[!side], joint->b))
                return (Phrase){""};
    }
    return phrase("no %s joins them", taut ? "rope" : "joint with a \"break_force\"");
}

static bool any_sets_layers(const Action *actions, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (actions[i].terms && (actions[i].terms->sets_layer || actions[i].terms->accepted))
            return true;
    return false;
}

static bool layers_may_change(const Scenario *scenario) {
    bool any = any_sets_layers(scenario->timeline.items, scenario->timeline.count);
    for (size_t i = 0; i < scenario->rule_count && !any; i++)
        any = any_sets_layers(scenario->rules[i].actions, scenario->rules[i].action_count);
    return any;
}

bool reach_explain(Reach *reach, const Selection *selection, Phrase *why) {
    const Matches *const *matches = selection->matches;
    *why = (Phrase){""};
    if (matches[0]->count == 0 || matches[1]->count == 0 || matches[0]->open || matches[1]->open)
        return true;
    if (EVENT_BIT(selection->selector->event) & JOINT_EVENTS) {
        *why = explain_joints(selection);
        return true;
    }
    if (!take_samples(reach, matches[0], selection->scenario) ||
        !take_samples(reach, matches[1], selection->scenario))
        return false;

    const BodyList *as = &reach->samples.items[matches[0]->index];
    const BodyList *bs = &reach->samples.items[matches[1]->index];
    unsigned barriers = 0;
    for (size_t i = 0; i < as->count; i++) {
        for (size_t j = 0; j < bs->count; j++) {
            if (as->items[i] == bs->items[j])
                continue;
            Barrier barrier =
                barrier_between(as->items[i], bs->items[j], selection->selector->event);
            if (barrier == BARRIER_NONE)
                return true;
            barriers |= 1U << barrier;
        }
    }
    if (layers_may_change(selection->scenario))
        return true;
    *why = as->count && bs->count ? explanation(barriers)
                                  : phrase("a joint logs only \"taut\" and \"break\"");
    return true;
}

void reach_free(Reach *reach) {
    for (size_t i = 0; i < reach->samples.count; i++)
        ARRAY_FREE(&reach->samples.items[i]);
    ARRAY_FREE(&reach->samples);
}
