#include "verify/expectation.h"

#include "log/format.h"
#include "model/wrap.h"
#include "syntax/message.h"

#include <inttypes.h>

// A glob may match a million bodies.
enum { MOST_FAILURES_SHOWN = 7 };

const char *const conserved_names[] = {"energy", "momentum", "angular_momentum"};

Phrase expectation_label(const Expectation *expectation) {
    return expectation->name ? phrase("%s: ", quoted(expectation->name).text) : (Phrase){""};
}

// Counts a failure and begins its line. False if enough have been shown.
static bool begin_failure(Expectation *expectation, EntryKey key) {
    const Entry *entry = &expectation->entry;
    if (++expectation->failure_count > MOST_FAILURES_SHOWN)
        return false;
    const Json *json = entry->values[key] ? entry->values[key] : entry->json;
    text_format(&expectation->failures, "%s: %s", place_text(json->place).text,
                expectation_label(expectation).text);
    return true;
}

static void end_with_contrast(Expectation *expectation, const Wanted *wanted, Actual actual) {
    text_add(&expectation->failures, ": ");
    wanted_contrast(wanted, actual, &expectation->failures);
    text_add_char(&expectation->failures, '\n');
}

// In 2D it can only lie along z, and is a number.
static Actual actual_axial(const Scenario *scenario, Vec vector) {
    return scenario->dimensions == 2 ? actual_number(vector.z) : actual_vector(vector);
}

// Where the room wraps, a place is judged the shortest way round from one that is expected. A
// range is held to the place as it is logged.
static Actual actual_place(const Expectation *expectation, EntryKey key, Vec place) {
    Vec expected = place;
    for (int axis = 0; axis < 3; axis++)
        if (expectation->wanted[key].components[axis].kind == WANT_NEAR)
            expected.at[axis] = expectation->wanted[key].components[axis].value;
    return actual_vector(
        bounds_image_near(&expectation->selection->scenario->bounds, place, expected));
}

static void add_frame(Expectation *expectation, int64_t frame) {
    text_format(&expectation->failures, " in frame %" PRId64, frame);
    if (expectation->selector.timing != BY_FRAMES)
        text_format(&expectation->failures, " at time %s",
                    number_text(scenario_time(expectation->selection->scenario, frame)).text);
}

static void add_span(Expectation *expectation) {
    const Selector *selector = &expectation->selector;
    FrameSpan frames = expectation->selection->frames;
    if (selector->timing == BY_SPAN_OF_TIME)
        text_format(&expectation->failures, " from time %s to %s", number_text(selector->from).text,
                    selector->until < INFINITY ? number_text(selector->until).text : "the end");
    else if (frames.first == frames.last)
        add_frame(expectation, frames.first);
    else
        text_format(&expectation->failures, " in frames %" PRId64 " to %" PRId64, frames.first,
                    frames.last);
}

static bool judge_count(Expectation *expectation, EntryKey key, const Wanted *wanted) {
    const Selector *selector = &expectation->selector;
    const Selection *selection = expectation->selection;
    Text *out = &expectation->failures;
    Actual count = actual_number((double)selection->count);
    if (wanted_accepts(wanted, count))
        return true;
    begin_failure(expectation, key);
    text_format(out, "count of %s between %s and %s", log_event_names[selector->event],
                quoted(selector->between[0]).text, quoted(selector->between[1]).text);
    if (entry_timing(&expectation->entry))
        add_span(expectation);
    end_with_contrast(expectation, wanted, count);
    if (*expectation->obstacle.text)
        text_format(out, "  none can happen, since %s\n", expectation->obstacle.text);
    if (selection->count >= selector->nth)
        text_format(out,
                    "  match %" PRIu64 " is between %s and %s at time %s in frame %" PRId64 "\n",
                    selector->nth, quoted(selection->contact_ids[0]).text,
                    quoted(selection->contact_ids[1]).text,
                    number_text(selection->contact.time).text, selection->contact_frame);
    return false;
}

static void judge_contact(Expectation *expectation) {
    const ContactRecord *contact = &expectation->selection->contact;
    int64_t frame = expectation->selection->contact_frame;
    const Actual actual[] = {[ENTRY_FRAME] = actual_number((double)frame),
                             [ENTRY_TIME] = actual_number(contact->time),
                             [ENTRY_POINT] = actual_place(expectation, ENTRY_POINT, contact->point),
                             [ENTRY_NORMAL] = actual_vector(contact->normal),
                             [ENTRY_SPEED] = actual_number(contact->speed),
                             [ENTRY_IMPULSE] = actual_number(contact->impulse),
                             [ENTRY_FRICTION] = actual_vector(contact->friction),
                             [ENTRY_DEPTH] = actual_number(contact->depth)};
    for (EntryKey key = ENTRY_FRAME; key <= ENTRY_DEPTH; key++) {
        if (wanted_accepts(&expectation->wanted[key], actual[key]) ||
            !begin_failure(expectation, key))
            continue;
        text_format(&expectation->failures, "%s of the %s between %s and %s in frame %" PRId64,
                    entry_key_names[key], log_event_names[contact->event],
                    quoted(expectation->selection->contact_ids[0]).text,
                    quoted(expectation->selection->contact_ids[1]).text, frame);
        end_with_contrast(expectation, &expectation->wanted[key], actual[key]);
    }
}

static void judge_event(Expectation *expectation) {
    Wanted enough = {.size = 1};
    enough.components[0] = (WantedNumber){
        .kind = WANT_RANGE, .min = (double)expectation->selector.nth, .max = INFINITY};
    if (judge_count(expectation, ENTRY_COUNT, &expectation->wanted[ENTRY_COUNT]) &&
        expectation->needs_nth && judge_count(expectation, ENTRY_NTH, &enough))
        judge_contact(expectation);
}

static void judge_value(Expectation *expectation, EntryKey key, const char *glob_or_id,
                        Actual actual, int64_t frame) {
    static const char *const folds[] = {"", "least ", "greatest "};
    Over over = expectation->selector.over;
    if (wanted_accepts(&expectation->wanted[key], actual) || !begin_failure(expectation, key))
        return;
    text_format(&expectation->failures, "%s%s of %s", folds[over], entry_key_names[key],
                quoted(glob_or_id).text);
    if (over == OVER_ALL)
        add_frame(expectation, frame);
    else
        add_span(expectation);
    end_with_contrast(expectation, &expectation->wanted[key], actual);
}

static void judge_bodies(Expectation *expectation, const SelectedBodies *bodies, int64_t frame) {
    const Scenario *scenario = expectation->selection->scenario;
    for (size_t i = 0; i < bodies->count; i++) {
        const SelectedBody *body = &bodies->items[i];
        const char *id = body->id;
        judge_value(expectation, ENTRY_POSITION, id,
                    actual_place(expectation, ENTRY_POSITION, body->position), frame);
        judge_value(expectation, ENTRY_UNWRAPPED, id, actual_vector(body->unwrapped), frame);
        judge_value(expectation, ENTRY_VELOCITY, id, actual_vector(body->velocity), frame);
        judge_value(expectation, ENTRY_SPEED, id, actual_number(body->speed), frame);
        judge_value(expectation, ENTRY_ANGLE, id, actual_number(body->angle), frame);
        judge_value(expectation, ENTRY_ORIENTATION, id,
                    actual_orientation(&expectation->wanted[ENTRY_ORIENTATION], body->orientation),
                    frame);
        judge_value(expectation, ENTRY_ANGULAR_VELOCITY, id,
                    actual_axial(scenario, body->angular_velocity), frame);
    }
}

static bool is_accelerated(const Scenario *scenario, BodyState state) {
    return !vec_is_zero(state.type == BODY_DYNAMIC ? vec_add(state.acceleration, scenario->gravity)
                                                   : state.acceleration);
}

static void judge_grounded(Expectation *expectation, Sim *sim, Rank rank, int64_t frame) {
    static const char *const words[] = {"in the air", "grounded"};
    bool accelerated = is_accelerated(expectation->selection->scenario, sim_body(sim, rank));
    bool wanted = expectation->grounded;
    expectation->accelerated |= accelerated;
    if (sim_is_grounded(sim, rank) == wanted || !begin_failure(expectation, ENTRY_GROUNDED))
        return;
    text_add(&expectation->failures, quoted(sim_describe(sim, rank)->id).text);
    add_frame(expectation, frame);
    text_format(&expectation->failures, ": expected %s, actual %s%s\n", words[wanted],
                words[!wanted], accelerated ? "" : "; with no acceleration, nothing is ground");
}

typedef struct {
    const Selection *selection;
    const Sim *sim;
} Touching;

static bool is_to_be_touched(void *context, Rank other) {
    const Touching *touching = context;
    return selection_takes(touching->selection, 1, touching->sim, other);
}

static void judge_touching(Expectation *expectation, Sim *sim, Rank rank, int64_t frame) {
    Selection *selection = expectation->selection;
    if (sim_touching(sim, rank, is_to_be_touched, &(Touching){selection, sim}) ||
        !begin_failure(expectation, ENTRY_TOUCHING))
        return;
    text_add(&expectation->failures, quoted(sim_describe(sim, rank)->id).text);
    add_frame(expectation, frame);
    text_format(&expectation->failures, ": expected touching %s, actual apart%s\n",
                quoted(expectation->selector.touching).text,
                !matches_none(selection->matches[1]) ? "" : "; no body has such an id");
}

static void judge_support(Expectation *expectation, Sim *sim, int64_t frame) {
    const SelectedBodies *present = &expectation->selection->present;
    for (size_t i = 0; i < present->count; i++) {
        if (expectation->entry.values[ENTRY_GROUNDED])
            judge_grounded(expectation, sim, present->items[i].rank, frame);
        if (expectation->selector.touching)
            judge_touching(expectation, sim, present->items[i].rank, frame);
    }
}

static void end_with_absence(Expectation *expectation) {
    text_format(&expectation->failures, ": expected present, actual absent%s\n",
                !matches_none(expectation->selection->matches[0]) ? ""
                                                                  : "; no body has such an id");
}

static void judge_presence(Expectation *expectation, int64_t frame) {
    const SelectedBodies *present = &expectation->selection->present;
    for (size_t i = 0; expectation->presence == PRESENT_NEVER && i < present->count; i++) {
        if (!begin_failure(expectation, ENTRY_EXISTS))
            continue;
        text_add(&expectation->failures, quoted(present->items[i].id).text);
        add_frame(expectation, frame);
        text_add(&expectation->failures, ": expected absent, actual present\n");
    }
    if (expectation->presence == PRESENT_ALWAYS && present->count == 0) {
        begin_failure(expectation, ENTRY_EXISTS);
        text_add(&expectation->failures, quoted(expectation->selector.body).text);
        add_frame(expectation, frame);
        end_with_absence(expectation);
    }
    if (expectation->seen && present->count == 0 && !expectation->gone_in)
        expectation->gone_in = frame;
    expectation->seen |= present->count > 0;
}

static void observe_bodies(Expectation *expectation, Sim *sim, int64_t frame) {
    Selection *selection = expectation->selection;
    bool last = frame == selection->frames.last || frame == selection->scenario->frames;
    judge_presence(expectation, frame);
    judge_support(expectation, sim, frame);
    if (expectation->selector.over == OVER_ALL || last) {
        judge_value(expectation, ENTRY_COUNT, expectation->selector.body,
                    actual_number((double)selection->count), frame);
        judge_bodies(expectation, &selection->gone, frame);
        judge_bodies(expectation, &selection->present, frame);
    }
    if (!last)
        return;
    selection_release(selection);
    if (expectation->presence == PRESENT_SOMETIME && !expectation->seen) {
        begin_failure(expectation, ENTRY_BODY);
        text_add(&expectation->failures, quoted(expectation->selector.body).text);
        add_span(expectation);
        end_with_absence(expectation);
    }
}

static bool all_gone(const Matches *matches, const Sim *sim) {
    return matches->count > 0 && !matches->any_added_later && !any_is_present(matches, sim);
}

static int conserved_size(Conserved conserved, int dimensions) {
    return conserved == CONSERVED_MOMENTUM ||
                   (conserved == CONSERVED_ANGULAR_MOMENTUM && dimensions == 3)
               ? dimensions
               : 1;
}

static void observe_totals(Expectation *expectation, const Sim *sim, int64_t frame) {
    const Selection *selection = expectation->selection;
    Totals totals = sim_totals(sim);
    Conserved conserved = expectation->conserved;
    Actual actual = conserved == CONSERVED_ENERGY ? actual_number(totals.kinetic + totals.potential)
                    : conserved == CONSERVED_MOMENTUM
                        ? actual_vector(totals.momentum)
                        : actual_axial(selection->scenario, sim_angular_momentum(sim));
    Wanted *wanted = &expectation->wanted[ENTRY_CONSERVED];
    expectation->seen |= totals.bodies > 0;
    if (frame == selection->frames.first)
        *wanted = wanted_near(actual, conserved_size(conserved, selection->scenario->dimensions),
                              expectation->tolerance);
    if (wanted_accepts(wanted, actual))
        return;
    begin_failure(expectation, ENTRY_CONSERVED);
    text_add(&expectation->failures, conserved_names[conserved]);
    add_frame(expectation, frame);
    text_format(&expectation->failures, ", against frame %" PRId64, selection->frames.first);
    end_with_contrast(expectation, wanted, actual);
}

void expectation_observe(Expectation *expectation, Sim *sim) {
    // The frame in which things first go wrong tells the most; later ones would only repeat it.
    if (expectation->failure_count > 0)
        return;
    int64_t frame = sim_frame(sim).number;
    const Matches *const *matches = expectation->selection->matches;
    if (expectation->entry.kind == ENTRY_CONSERVED)
        observe_totals(expectation, sim, frame);
    else if (expectation->entry.kind == ENTRY_BODY)
        observe_bodies(expectation, sim, frame);
    else if (all_gone(matches[0], sim) || all_gone(matches[1], sim))
        expectation->gone_in = frame;
}

void expectation_conclude(Expectation *expectation) {
    if (expectation->entry.kind == ENTRY_EVENT)
        judge_event(expectation);
    if (expectation->failure_count > MOST_FAILURES_SHOWN)
        text_format(&expectation->failures, "  and %zu more\n",
                    expectation->failure_count - MOST_FAILURES_SHOWN);
}
