// Ties the joints to their bodies, and puts them in order.
#include "load/joints.h"

#include "base/number.h"
#include "load/advice.h"
#include "load/rank.h"
#include "load/traits.h"
#include "model/room.h"
#include "model/turning.h"
#include "model/wrap.h"

static bool has(const JointDraft *draft, int key) {
    return draft->places[key].file != NULL;
}

// At the key's value, or at the entry if it has none.
static Origin origin_at(const JointDraft *draft, int key) {
    Origin origin = draft->origin;
    origin.place = has(draft, key) ? draft->places[key] : origin.place;
    return origin;
}

static const char *written_id(const JointDraft *draft) {
    return has(draft, JOINT_KEY_ID) ? draft->joint.id : NULL;
}

#define DRAFT_FAIL(loader, draft, key, ...)                                                        \
    ORIGIN_FAIL(loader, origin_at(draft, key), written_id(draft), __VA_ARGS__)

static bool find_end(const Loader *loader, const JointDraft *draft, int end, Rank *rank) {
    const Scenario *scenario = loader->scenario;
    const char *id = draft->ends[end];
    int key = JOINT_KEY_A + end;
    *rank = scenario_find(scenario, id ? id : draft->joint.id);
    if (!id)
        return true;
    if (*rank == NO_RANK || stands_for_world(scenario, *rank))
        return DRAFT_FAIL(loader, draft, key, "no body has the id %s%s", quoted(id).text,
                          same_word(id, "world") ? "; for the world, leave out \"b\""
                                                 : nearest_single_id(scenario, id).text);
    const Body *body = &scenario->bodies.items[*rank];
    if (body->traits->wall)
        return DRAFT_FAIL(loader, draft, key,
                          "a wall of \"bounds\" takes no joint; for the world, leave out \"b\"");
    return !body->added_later ||
           DRAFT_FAIL(loader, draft, key,
                      "the timeline adds %s later, but a joint's bodies must be there at the "
                      "start; list it in \"bodies\"",
                      quoted(id).text);
}

static bool check_id_is_free(const Loader *loader, const JointDraft *draft) {
    Rank rank = draft->ends[1] ? scenario_find(loader->scenario, draft->joint.id) : NO_RANK;
    return rank == NO_RANK ||
           refuse_duplicate(loader, draft->joint.id, draft->origin, group_of(loader, rank)->origin);
}

static bool find_ends(const Loader *loader, JointDraft *draft) {
    Joint *joint = &draft->joint;
    if (!find_end(loader, draft, 0, &joint->a) || !find_end(loader, draft, 1, &joint->b))
        return false;
    if (joint->a == joint->b)
        return DRAFT_FAIL(loader, draft, JOINT_KEY_B,
                          "%s is jointed to itself; name another body, or leave out \"b\" for the "
                          "world",
                          quoted(draft->ends[0]).text);
    BodyType a = loader->scenario->bodies.items[joint->a].traits->type,
             b = loader->scenario->bodies.items[joint->b].traits->type;
    return a == BODY_DYNAMIC || b == BODY_DYNAMIC ||
           DRAFT_FAIL(loader, draft, JOINT_KEY_A,
                      "the joint can move neither end, since %s is %s and the other is %s; make "
                      "one of them dynamic",
                      quoted(draft->ends[0]).text, TYPE_NAMES[a],
                      draft->ends[1] ? TYPE_NAMES[b] : "the world");
}

static bool are_one_point(Vec a, Vec b, double size) {
    double scale = greater(greater(vec_largest(a), vec_largest(b)), size);
    return vec_largest(vec_sub(a, b)) <= greater(SLACK_PER_SCALE * scale, SMALLEST_SIZE);
}

static bool give_spin(Loader *loader, Body *body) {
    Traits traits = *body->traits;
    if (traits.type != BODY_DYNAMIC || traits.refuses_spin || body->form->kind == OUTLINE_POINT)
        return true;
    traits.spin = traits.turns = body->turns = loader->scenario->turns = true;
    return share_traits(loader, &traits, &body->traits);
}

static Vec beside(const Scenario *scenario, const Body *body, Vec at) {
    return body->traits->wall
               ? at
               : bounds_image_near(&scenario->bounds, at, starting_mass_center(body));
}

// A point that misses the centre of mass only by rounding is the centre.
static bool place_end(Loader *loader, Rank rank, bool given, Vec *at) {
    Body *body = &loader->scenario->bodies.items[rank];
    if (body->traits->wall)
        return true;
    Vec center = starting_mass_center(body);
    *at = beside(loader->scenario, body, *at);
    if (given && !are_one_point(*at, center, vec_largest(body->form->shape.half)))
        return give_spin(loader, body);
    *at = center;
    return true;
}

static bool place_pin(Loader *loader, JointDraft *draft) {
    Joint *joint = &draft->joint;
    Body *bodies = loader->scenario->bodies.items;
    if (!has(draft, JOINT_KEY_AT))
        joint->at_a = starting_mass_center(&bodies[joint->a]);
    joint->at_a = beside(loader->scenario, &bodies[joint->a], joint->at_a);
    joint->at_b = beside(loader->scenario, &bodies[joint->b], joint->at_a);
    return give_spin(loader, &bodies[joint->a]) && give_spin(loader, &bodies[joint->b]);
}

static bool settle_length(const Loader *loader, JointDraft *draft) {
    Joint *joint = &draft->joint;
    Vec span = bounds_wrap_offset(&loader->scenario->bounds, vec_sub(joint->at_b, joint->at_a));
    double distance = vec_length(span);
    bool given = has(draft, JOINT_KEY_LENGTH),
         together = are_one_point(span, vec_zero(),
                                  greater(vec_largest(joint->at_a), vec_largest(joint->at_b)));
    joint->length = given ? joint->length : distance;
    if (joint->kind == JOINT_SPRING)
        return true;
    if (joint->length < SMALLEST_SIZE || (together && !given))
        return DRAFT_FAIL(loader, draft, JOINT_KEY_LENGTH,
                          "the %s has no length; to hold two points together, use a \"pin\"",
                          JOINT_NAMES[joint->kind]);
    if (joint->kind == JOINT_ROPE)
        return distance <= joint->length * (1 + ALLOWED_STRETCH) ||
               DRAFT_FAIL(loader, draft, JOINT_KEY_LENGTH,
                          "the rope's ends start %s apart, which is more than its \"length\" of "
                          "%s; lengthen it, or leave \"length\" out",
                          number_text(distance).text, number_text(joint->length).text);
    if (together)
        return DRAFT_FAIL(loader, draft, JOINT_KEY_LENGTH,
                          "the rod's ends start at one point, so it has no direction; move them "
                          "apart");
    if (fabs(distance - joint->length) > ALLOWED_STRETCH * joint->length)
        place_warning(
            draft->places[JOINT_KEY_LENGTH], &loader->document.options->warnings,
            "%s: the rod's ends start %.6g apart, and will be brought to its \"length\" "
            "of %.6g in the first frames; leave \"length\" out to keep them as they stand",
            origin_label(draft->origin, written_id(draft)).text, distance, joint->length);
    return true;
}

static bool tie(Loader *loader, JointDraft *draft) {
    Joint *joint = &draft->joint;
    if (!check_id_is_free(loader, draft) || !find_ends(loader, draft))
        return false;
    if (joint->kind == JOINT_PIN)
        return place_pin(loader, draft);
    return place_end(loader, joint->a, has(draft, JOINT_KEY_AT_A), &joint->at_a) &&
           place_end(loader, joint->b, has(draft, JOINT_KEY_AT_B), &joint->at_b) &&
           settle_length(loader, draft);
}

enum { FACT_COUNT = 22 };
typedef struct {
    double at[FACT_COUNT];
} Facts;

// The rank of the world's body is left out, since it comes from the id.
static Facts facts_of(const JointDraft *draft) {
    const Joint *j = &draft->joint;
    return (Facts){{j->a,           draft->ends[1] ? (double)j->b : -1,
                    j->kind,        j->at_a.x,
                    j->at_a.y,      j->at_a.z,
                    j->at_b.x,      j->at_b.y,
                    j->at_b.z,      j->length,
                    j->restitution, j->stiffness,
                    j->damping,     j->axis.x,
                    j->axis.y,      j->axis.z,
                    j->limits[0],   j->limits[1],
                    j->motor.speed, j->motor.max_torque,
                    j->break_force, j->collide}};
}

static int compare_drafts(const void *first, const void *second) {
    const JointDraft *a = first, *b = second;
    Facts of_a = facts_of(a), of_b = facts_of(b);
    for (int i = 0; i < FACT_COUNT; i++)
        if (of_a.at[i] != of_b.at[i])
            return of_a.at[i] < of_b.at[i] ? -1 : 1;
    return strcmp(a->joint.id, b->joint.id);
}

// Of two with one id, the later in the file comes second, and is blamed.
static int compare_ids(const void *first, const void *second) {
    const JointDraft *a = first, *b = second;
    int order = strcmp(a->joint.id, b->joint.id);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

bool tie_joints(Loader *loader) {
    size_t count = loader->joints.count;
    JointDraft *drafts = loader->joints.items;
    for (size_t i = 0; i < count; i++) {
        drafts[i].number = (uint32_t)i;
        if (!tie(loader, &drafts[i]))
            return false;
    }
    ARRAY_SORT(&loader->joints, compare_drafts);
    for (size_t i = 0; i < count; i++) {
        drafts[i].index = (uint32_t)i;
        if (!ARRAY_PUSH(&loader->scenario->joints, drafts[i].joint))
            return OUT_OF_MEMORY(loader->error);
    }
    ARRAY_SORT(&loader->joints, compare_ids);
    for (size_t i = 1; i < count; i++)
        if (strcmp(drafts[i - 1].joint.id, drafts[i].joint.id) == 0)
            return refuse_duplicate(loader, drafts[i].joint.id, drafts[i].origin,
                                    drafts[i - 1].origin);
    return true;
}
