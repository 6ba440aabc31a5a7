#include "sim/life/rest.h"

#include "sim/contact/handover.h"
#include "sim/contact/lasting.h"
#include "sim/contact/seams.h"
#include "sim/contact/surface.h"
#include "sim/contact/twins.h"
#include "sim/contact/virial.h"

// With at least one contact in this many to review, reading them all beats walking the lists.
enum { MOSTLY_AWAKE = 8 };

static bool wants_presses(const Life *life) {
    return (life->env->options.events | life->journal->watched) & EVENT_BIT(EVENT_PRESS);
}

// The verdict comes with its impulses and depth.
static void add_verdict(Life *life, const Contact *contact, const Pose *pose, Verdict verdict) {
    ContactRecord record =
        record_now(life->bodies, EVENT_REST, &contact->pair, pose, contact->normal);
    record.impulse = verdict.record.impulse;
    record.friction = verdict.record.friction;
    record.depth = verdict.record.depth;
    verdict.pair = contact->pair;
    verdict.record = record;
    allocated(life->env, ARRAY_PUSH(&life->verdicts, verdict));
}

void rest_break(Life *life, const Contact *contact) {
    if (is_resting(contact)) {
        Pose pose = pose_now(life->bodies, &contact->pair);
        add_verdict(life, contact, &pose,
                    (Verdict){.was_resting = true,
                              .record.impulse = contact->press,
                              .record.friction = contact->rub});
    }
    contact_end(life->contacts, contact);
}

// A body that has just landed bears no load yet, but the next kick will give it one.
static bool is_about_to_lean(const Bodies *bodies, const Contact *contact, double slack) {
    if (contact->landing == UNSTRUCK)
        return false;
    const ShapePair *pair = &contact->pair;
    double of_a = vec_dot(net_acceleration(bodies, pair->a), contact->normal),
           of_b = -vec_dot(net_acceleration(bodies, pair->b), contact->normal),
           dt = bodies->env->dt;
    // Two that fell together and now stand still have both landed.
    bool stopped = fabs(vec_dot(velocity_of(bodies, pair->a), contact->normal)) * dt <= slack;
    double pull = stopped && of_a == -of_b ? fabs(of_a) : of_a + of_b;
    return pull * dt * dt > LEAST_LOAD * pair_fall(bodies, pair);
}

static void review(void *context, const Contact *contact) {
    Life *life = context;
    const Bodies *bodies = life->bodies;
    const ShapePair *pair = &contact->pair;
    Pose pose = pose_now(bodies, pair);
    Gap gap = contact_gap(&pose, contact);
    double slack = pose_slack(&pose);
    bool solid = pair_relation(bodies, pair->a, pair->b) == RELATION_SOLID &&
                 !are_twins(bodies, pair->a, pair->b);
    bool sunk = solid && gap.distance < -slack;
    bool touches =
        solid && (gap.distance <= slack || gap.distance <= lasting_reach(bodies, &pose, contact) ||
                  seams_bridge(bodies, &pose, contact, &(Gap){gap.distance, gap.normal}));
    bool leans = is_leaning(contact) || is_about_to_lean(bodies, contact, slack);
    Verdict verdict = {.was_resting = is_resting(contact),
                       .is_resting = touches && leans && !is_crushed(contact),
                       .newly_crushed = sunk && contact->overlap == OVERLAP_CRUSHING,
                       .record.impulse = contact->press,
                       .record.friction = contact->rub};
    if (verdict.newly_crushed) {
        verdict.record.depth = -gap.distance;
        contact_turn(life->contacts, contact, gap.normal);
    }
    if (verdict.was_resting != verdict.is_resting || verdict.newly_crushed ||
        (verdict.is_resting && (has_parts(bodies, pair->a, pair->b) || wants_presses(life))))
        add_verdict(life, contact, &pose, verdict);

    bool lasts = verdict.is_resting || sunk || (touches && is_clumped(contact));
    bool has_left = !lasts || (gap.distance > slack && !vec_equal(gap.normal, contact->normal));
    if (has_left && solid && leans && is_on_ground(bodies, pair) && !pair_is_in_pile(bodies, pair))
        allocated(life->env, ARRAY_PUSH(&life->left, *contact));
    // At a seam, how deep a body has sunk is told by the normal that it has borrowed.
    if (contact->floor < 0 && !is_crushed(contact))
        gap.distance = lesser(gap.distance, pose_gap_along(&pose, contact->normal));
    if (lasts)
        contact_carry_over(life->contacts, contact, verdict.is_resting, gap.distance, sunk);
    else
        contact_end(life->contacts, contact);
}

static bool is_listed(const Bodies *bodies, const Contact *contact) {
    return mover_of(bodies, contact->pair.a)->listed || mover_of(bodies, contact->pair.b)->listed;
}

// Sleepers press as they last did.
static void report_sleeping_presses(Life *life) {
    for (uint32_t i = 0; i < life->contacts->all.count; i++) {
        const Contact *contact = contact_at(life->contacts, i);
        if (!is_resting(contact) || is_listed(life->bodies, contact))
            continue;
        double impulse = contact->load * life->env->dt;
        Vec friction = vec_scale(contact->tangent_load, life->env->dt);
        add_virial(life->contacts, &contact->pair, contact->normal, impulse, friction);
        if (!wants_presses(life))
            continue;
        Pose pose = pose_now(life->bodies, &contact->pair);
        add_verdict(life, contact, &pose,
                    (Verdict){.was_resting = true,
                              .is_resting = true,
                              .record.impulse = impulse,
                              .record.friction = friction});
    }
}

static int by_pair(const void *first, const void *second) {
    const Verdict *a = first, *b = second;
    int order = pair_order(&a->pair, &b->pair);
    return order ? order : (int)a->is_resting - (int)b->is_resting;
}

// It is stamped only now, since a rule at the end of the last frame may have left the verdict.
static void log_as(Life *life, EventKind event, ContactRecord record) {
    record.event = event;
    record.time = life->env->end_time;
    record.impulse *= event == EVENT_PRESS;
    record.friction = event == EVENT_PRESS ? record.friction : vec_zero();
    record.depth *= event == EVENT_OVERLAP;
    journal_add(life->journal, &record);
}

// The verdicts on one pair of bodies: one for each segment, if either is a polyline.
static void log_pair(Life *life, const Verdict *verdicts, size_t count) {
    const Verdict *was = NULL, *is = NULL, *crushed = NULL;
    double press = 0;
    Vec rub = vec_zero();
    for (const Verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        was = verdict->was_resting ? verdict : was;
        crushed = verdict->newly_crushed ? verdict : crushed;
        if (verdict->is_resting && (!is || verdict->record.impulse > is->record.impulse))
            is = verdict;
        press += verdict->record.impulse;
        rub = vec_add(rub, verdict->record.friction);
    }
    if (crushed)
        log_as(life, EVENT_OVERLAP, crushed->record);
    if (was && !is)
        log_as(life, EVENT_RELEASE, was->record);
    if (is && !was)
        log_as(life, EVENT_REST, is->record);
    if (is && wants_presses(life)) {
        ContactRecord record = is->record;
        record.impulse = press;
        record.friction = rub;
        log_as(life, EVENT_PRESS, record);
    }
}

static void log_verdicts(Life *life) {
    ARRAY_SORT(&life->verdicts, by_pair);
    const Verdict *verdicts = life->verdicts.items;
    for (size_t first = 0, end = 0; first < life->verdicts.count; first = end) {
        while (end < life->verdicts.count && verdicts[end].pair.a == verdicts[first].pair.a &&
               verdicts[end].pair.b == verdicts[first].pair.b)
            end++;
        log_pair(life, verdicts + first, end - first);
    }
    life->verdicts.count = 0;
}

// Most of a pile's contacts go on resting, which changes nothing but themselves.
static bool rests_on(const Bodies *bodies, const Contact *contact) {
    const Mover *a = mover_of(bodies, contact->pair.a), *b = mover_of(bodies, contact->pair.b);
    if (!is_resting(contact) || contact->overlap != OVERLAP_NONE || contact->floor < 0)
        return false;
    if (contact->is_vouched_for &&
        contact->vouched_at == stamps_of(bodies, contact->pair.a, contact->pair.b))
        return pair_relation(bodies, contact->pair.a, contact->pair.b) == RELATION_SOLID;
    if (!a->plain || !b->plain || !(a->in_pile || b->in_pile))
        return false;
    if (a->ball && b->ball)
        return vec_length(shortest_offset(bodies, center_of(bodies, contact->pair.a),
                                          center_of(bodies, contact->pair.b))) <=
               a->shape->radius + b->shape->radius;
    Pose pose = pose_now(bodies, &contact->pair);
    return pose_gap_in_pile(&pose).distance <= 0;
}

static void review_routine(void *context, Chunk chunk) {
    Life *life = context;
    bool has_routine = life->bodies->has_piles && !wants_presses(life);
    for (size_t i = chunk.first; i < chunk.end; i++) {
        const Contact *contact = contact_at(life->contacts, (uint32_t)i);
        bool due = contact->state >= CONTACT_TOUCHING && is_listed(life->bodies, contact),
             routine = due && has_routine && rests_on(life->bodies, contact);
        if (routine)
            contact_begin_frame(life->contacts, contact);
        life->needs_review.items[i] = due && !routine;
    }
}

static void review_all(Life *life) {
    size_t count = life->contacts->all.count;
    if (!allocated(life->env, ARRAY_RESERVE(&life->needs_review, count)))
        return;
    parallel_for(life->env->pool, count, review_routine, life);
    for (uint32_t i = 0; i < count; i++)
        if (life->needs_review.items[i])
            review(life, contact_at(life->contacts, i));
}

static void review_awake(Life *life) {
    Walk walk = walk_begin(life->contacts, NONE, &life->bodies->awake, 0);
    while (walk_on(&walk, true)) {
        Rank a = walk.contact->pair.a;
        if (!is_sensing(walk.contact) && (walk.rank == a || !mover_of(life->bodies, a)->listed))
            review(life, walk.contact);
    }
}

void rest_review(Life *life) {
    Contacts *contacts = life->contacts;
    contacts_forget_clumps(contacts);
    if (has_any_contact(contacts) && (wants_presses(life) || wants_virial(contacts)))
        report_sleeping_presses(life);
    if (contacts->all.count <= MOSTLY_AWAKE * life->bodies->awake.count)
        review_all(life);
    else
        review_awake(life);
    // A pair that is taken over but fails its review is left too, and would be taken over for ever.
    for (size_t i = 0, count = life->left.count; i < count; i++) {
        Contact left = life->left.items[i];
        handover_at_review(contacts, &left, review, life);
    }
    life->left.count = 0;
    log_verdicts(life);
}
