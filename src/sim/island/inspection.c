#include "sim/island/inspection.h"

#include "sim/contact/bounce.h"
#include "sim/contact/footprint.h"
#include "sim/contact/handover.h"
#include "sim/contact/lasting.h"
#include "sim/contact/twins.h"
#include "sim/life/sleep.h"

// One thread's part of the search.
typedef struct {
    const Bodies *bodies;
    const Contacts *contacts;
    Kick kick;
    Finds finds;
    bool any_apart; // among the parts of the pair in hand
    bool failed;
} Search;

INLINE double closing_in(const Bodies *bodies, const ShapePair *pair, Vec normal, Kick kick,
                         int dimensions) {
    Vec kicks = vec_sub(kick_of(bodies, pair->b, kick), kick_of(bodies, pair->a, kick));
    return -dot_in(vec_sub(pair_velocity(bodies, pair), kicks), normal, dimensions);
}

double closing_before(const Bodies *bodies, const Manifold *manifold, Kick kick) {
    return closing_in(bodies, &manifold->pair, manifold->normal, kick, 3);
}

// A pair that does not rest keeps the closing speed that it had before the kick, and so goes on to
// a hit.
static inline void judge(const Bodies *bodies, Manifold *manifold, const Contact *contact,
                         double closing) {
    manifold->struck =
        !is_slow_at_kick(bodies, &manifold->pair, manifold->normal, closing, contact);
    manifold->target = is_leaning(contact) ? 0 : -closing;
}

void judge_manifold(const Manifolds *manifolds, Manifold *manifold, double spun) {
    const Bodies *bodies = manifolds->life->bodies;
    double closing = closing_before(bodies, manifold, manifolds->kick) + spun;
    if (closing * bodies->env->dt > manifold->slack)
        judge(bodies, manifold, contact_at(manifolds->life->contacts, manifold->contact), closing);
}

// A resting pair may close its gap, and is eased out of any depth.
static void aim(const Search *search, Manifold *manifold, const Contact *contact, double skin) {
    const Bodies *bodies = search->bodies;
    const ShapePair *pair = &manifold->pair;
    double closing = closing_in(bodies, pair, manifold->normal, search->kick, 3),
           dt = bodies->env->dt;
    // Where something turns, only the points can tell how fast they close.
    if (closing > manifold->slack / dt && !pair_needs_points(bodies, pair))
        judge(bodies, manifold, contact, closing);
    if (manifold->gap > manifold->slack)
        manifold->target = lesser(manifold->target, -manifold->gap / dt);
    else if (is_leaning(contact) && manifold->gap < (skin > 0 ? -skin : -manifold->slack) / 2 &&
             search->kick == FIRST_KICK)
        manifold->target =
            lesser(-manifold->gap / dt, EASING_KICKS * (pair_fall(bodies, pair) / dt));
}

static bool is_upright(const Bodies *bodies, Rank rank, Vec normal) {
    Vec acceleration = acceleration_of(bodies, rank);
    return fabs(vec_dot(acceleration, normal)) > LEAST_LOAD * vec_largest(acceleration);
}

// In place, as a copy would wait for the small stores just before it.
static void describe(const Search *search, const ShapePair *pair, const Pose *pose,
                     const Contact *contact, Gap gap, double highest_floor, Manifold *manifold) {
    const Bodies *bodies = search->bodies;
    double slack = pose_slack(pose), skin = pose_skin(pose, gap.normal);
    double floor = lesser(contact ? contact->floor : floor_for(gap.distance, slack), highest_floor);
    *manifold = (Manifold){.pair = *pair,
                           .contact = NONE,
                           .normal = gap.normal,
                           .gap = gap.distance - floor - skin,
                           .floor = floor,
                           .slack = slack,
                           .lasting = is_leaning(contact) || is_clumped(contact)};
    aim(search, manifold, contact, skin);
    // Bodies side by side on a table join an island only if one comes to push the other.
    manifold->active = !manifold->struck && (manifold->lasting || !both_dynamic(bodies, pair) ||
                                             is_upright(bodies, pair->a, gap.normal) ||
                                             is_upright(bodies, pair->b, gap.normal));
}

// A pile must be awake before it is struck, and so must what an awake pile may push.
static bool disturbs_pile(const Bodies *bodies, const ShapePair *pair, Gap gap) {
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    double margin = (a->in_pile && a->awake) || (b->in_pile && b->awake)
                        ? PILE_MARGIN * pair_width(bodies, pair)
                        : 0;
    return (a->in_pile || b->in_pile) &&
           gap.distance - closing_speed(bodies, pair, gap.normal) * bodies->env->dt <
               margin + swing_way(bodies, pair->a) + swing_way(bodies, pair->b);
}

// A pile measures its turned pairs itself, point by point.
static inline bool is_left_to_pile(const Bodies *bodies, const ShapePair *pair) {
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    return (a->swings || b->swings) && a->in_pile && b->in_pile && a->awake && b->awake &&
           !has_parts(bodies, pair->a, pair->b) && !pair_is_one_way(bodies, pair);
}

// Any such pair that is close has a contact, and the last review has found a resting one touching.
// False for one that is neither.
static bool leave_to_pile(Search *search, const ShapePair *pair, const Contact *contact) {
    if (!contact)
        search->any_apart = true;
    else if (is_resting(contact))
        search->failed |= !ARRAY_PUSH(
            &search->finds.touching, (Manifold){.pair = *pair,
                                                .contact = contact_index(search->contacts, contact),
                                                .normal = contact->normal,
                                                .floor = contact->floor,
                                                .lasting = true,
                                                .active = true});
    return !contact || is_resting(contact);
}

static void inspect_parts(void *context, const ShapePair *pair) {
    Search *search = context;
    const Bodies *bodies = search->bodies;
    const Contact *contact = contact_find(search->contacts, pair);
    if (is_crushed(contact))
        return;
    if (is_left_to_pile(bodies, pair) && leave_to_pile(search, pair, contact))
        return;
    Pose pose = pose_at(bodies, pair, 0);
    Gap gap;
    bool touches = lasting_gap(bodies, pair, &pose, contact, &gap);
    uint32_t index = contact_index(search->contacts, contact);
    Contact heir;
    if (!contact && !both_dynamic(bodies, pair) && (touches || gap.distance > pose_slack(&pose)) &&
        handover_foresee(search->contacts, pair, &pose, gap, &heir)) {
        contact = &heir;
        touches = true;
    }
    ManifoldList *touching = &search->finds.touching;
    if (!ARRAY_RESERVE(touching, touching->count + 1)) {
        search->failed = true;
        return;
    }
    Manifold *manifold = &touching->items[touching->count];
    if (touches)
        describe(search, pair, &pose, contact, gap, 0, manifold);
    Rank sleeper = sleeper_in(bodies, pair), other = pair_other(pair, sleeper);
    if (sleeper != NONE) {
        bool leans = touches && manifold->active,
             disturbs = leans || disturbs_pile(bodies, pair, gap),
             anchors = mover_of(bodies, sleeper)->in_pile &&
                       (leans || mover_of(bodies, other)->in_pile) &&
                       (!disturbs || is_calm(bodies, other));
        if (disturbs && !anchors)
            search->failed |= !ARRAY_PUSH(&search->finds.sleepers, (BodyPair){sleeper, other});
        if (!anchors)
            return;
    }
    if (touches) {
        manifold->contact = index;
        touching->count++;
    } else {
        search->any_apart = true;
    }
}

static bool balls_surely_apart(const Bodies *bodies, BodyPair pair) {
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    if (!a->ball || !b->ball || !a->awake || !b->awake)
        return false;
    Vec offset = shortest_offset(bodies, center_of(bodies, pair.a), center_of(bodies, pair.b));
    double reach = (a->shape->radius + b->shape->radius) *
                   (a->contacts.count && b->contacts.count ? 1 + RESTING_GAP : 1 + CRAMPED);
    return vec_dot(offset, offset) > reach * reach;
}

// The parts that were not inspected have had no chance to wake a sleeper.
static bool may_be_near(const Bodies *bodies, const ShapePair *pair) {
    Rank sleeper = sleeper_in(bodies, pair);
    return sleeper == NONE ||
           (pair_is_in_pile(bodies, pair) && is_calm(bodies, pair_other(pair, sleeper)));
}

OUT_OF_LINE void inspect_pair(Search *search, BodyPair pair) {
    const Bodies *bodies = search->bodies;
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    // Whatever turns, and leans on anything, has had its whole kick.
    if ((!a->awake && !b->awake) ||
        (search->kick == SECOND_KICK &&
         (has_had_whole_kick(a) || has_had_whole_kick(b) || a->turns || b->turns)) ||
        pair_relation(bodies, pair.a, pair.b) != RELATION_SOLID ||
        are_twins(bodies, pair.a, pair.b))
        return;
    ShapePair whole = whole_pair(pair);
    search->any_apart = balls_surely_apart(bodies, pair);
    if (has_parts(bodies, pair.a, pair.b)) {
        visit_parts(bodies, pair, 0, 0, RESTING_GAP * pair_width(bodies, &whole), inspect_parts,
                    search);
        search->any_apart |= may_be_near(bodies, &whole);
    } else if (!search->any_apart) {
        inspect_parts(search, &whole);
    }
    if (search->any_apart)
        search->failed |= !ARRAY_PUSH(&search->finds.apart, pair);
}

INLINE bool is_loose_ball(const Mover *mover) {
    return mover->ball && mover->awake && mover->type == BODY_DYNAMIC;
}

// Most pairs of such balls are well apart, or lie packed in a pile. Those are settled as
// inspect_pair would, but that a packed pair gets only a sketch. False for any other pair.
INLINE bool inspect_balls(Search *search, BodyPair whole, int dimensions) {
    const Bodies *bodies = search->bodies;
    const Mover *a = mover_of(bodies, whole.a), *b = mover_of(bodies, whole.b);
    if (!is_loose_ball(a) || !is_loose_ball(b))
        return false;
    const ShapePair pair = whole_pair(whole);
    Vec offset = offset_between(center_of(bodies, pair.a), center_of(bodies, pair.b));
    double radius = a->shape->radius + b->shape->radius,
           apart = sqrt(dot_in(offset, offset, dimensions)), gap = apart - radius;
    const Contact *contact =
        gap > 2 * RESTING_GAP * radius ? NULL : contact_find(search->contacts, &pair);
    if (!contact && gap > 2 * CRAMPED * radius + a->proxy.fuzz + b->proxy.fuzz) {
        search->failed |= !ARRAY_PUSH(&search->finds.apart, whole);
        return true;
    }
    if (!is_clumped(contact) || contact->overlap != OVERLAP_NONE || !a->in_pile || !b->in_pile ||
        gap < -radius / 2 || gap > PILE_RELEASE * pair_width(bodies, &pair))
        return false;
    Vec normal = vec_in(vec_divide(offset, apart), dimensions);
    if (!is_slow_at_kick(bodies, &pair, normal,
                         closing_in(bodies, &pair, normal, FIRST_KICK, dimensions), contact))
        return false;
    search->failed |= !ARRAY_PUSH(&search->finds.touching,
                                  (Manifold){.pair = pair,
                                             .contact = contact_index(search->contacts, contact),
                                             .lasting = true,
                                             .active = true,
                                             .is_sketch = true,
                                             .target = -INFINITY,
                                             .normal = normal,
                                             .gap = gap - contact->floor,
                                             .floor = contact->floor});
    return true;
}

INLINE void inspect_pairs(Search *search, const BodyPair *pairs, Chunk chunk, int dimensions) {
    const Env *env = search->bodies->env;
    bool has_shortcut =
        search->kick == FIRST_KICK && !env->torus.wraps && !env->options.no_shortcuts;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        if (i + CONTACTS_AHEAD < chunk.end)
            prefetch_contact_of(search->contacts, pairs[i + CONTACTS_AHEAD]);
        if (!has_shortcut || !inspect_balls(search, pairs[i], dimensions))
            inspect_pair(search, pairs[i]);
    }
}

static void inspect_chunk(void *context, Chunk chunk) {
    Manifolds *manifolds = context;
    // The finds are copied, so that the threads do not write side by side.
    Search search = {.bodies = manifolds->life->bodies,
                     .contacts = manifolds->life->contacts,
                     .kick = manifolds->kick,
                     .finds = manifolds->finds[chunk.number]};
    search.finds.touching.count = search.finds.apart.count = search.finds.sleepers.count = 0;
    IN_SPACE(search.bodies->env->dimensions, inspect_pairs, &search, manifolds->candidates->items,
             chunk);
    manifolds->finds[chunk.number] = search.finds;
    manifolds->failed[chunk.number] = search.failed;
}

static bool collect(Manifolds *manifolds, size_t chunks) {
    // The first chunk's need no copying.
    ManifoldList emptied = manifolds->all;
    manifolds->all = manifolds->finds[0].touching;
    manifolds->finds[0].touching = emptied;
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        const Finds *finds = &manifolds->finds[chunk];
        if (manifolds->failed[chunk] || !ARRAY_APPEND(&manifolds->all, &finds->touching) ||
            !ARRAY_APPEND(&manifolds->apart, &finds->apart))
            return false;
        for (size_t i = 0; i < finds->sleepers.count; i++)
            wake_for(manifolds->life, finds->sleepers.items[i].a, finds->sleepers.items[i].b);
    }
    return true;
}

void inspect_all(Manifolds *manifolds, const BodyPairs *candidates) {
    Env *env = manifolds->life->env;
    manifolds->candidates = candidates;
    allocated(env, collect(manifolds,
                           parallel_for(env->pool, candidates->count, inspect_chunk, manifolds)));
}

void inspect_again(const Manifolds *manifolds, Manifold *manifold, const Pose *pose,
                   const ShapePair *pair, Gap gap, double highest_floor) {
    const Contacts *contacts = manifolds->life->contacts;
    Search search = {.bodies = contacts->bodies, .contacts = contacts, .kick = manifolds->kick};
    uint32_t index = manifold->contact;
    describe(&search, pair, pose, contact_at(contacts, index), gap, highest_floor, manifold);
    manifold->contact = index;
}

void complete_sketch(const Manifolds *manifolds, Manifold *manifold) {
    ShapePair pair = manifold->pair;
    Pose pose = pose_at(manifolds->life->bodies, &pair, 0);
    inspect_again(manifolds, manifold, &pose, &pair, pose_gap(&pose), 0);
}
