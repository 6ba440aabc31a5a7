#include "sim/island/manifolds.h"

#include "sim/broad/all_pairs.h"
#include "sim/contact/bounce.h"
#include "sim/contact/footprint.h"
#include "sim/contact/handover.h"
#include "sim/contact/lasting.h"
#include "sim/contact/seams.h"
#include "sim/contact/surface.h"
#include "sim/contact/twins.h"
#include "sim/life/sleep.h"
#include "sim/toi/coast.h"

// Sleepers that are still unwoken after this many searches are woken by the hits that follow.
enum { MOST_SEARCHES = 8 };

// Of a body's other manifolds, so many are tried as the cover of each.
enum { MOST_COVERS = 16 };

// One thread's part of the search.
typedef struct {
    const Bodies *bodies;
    const Contacts *contacts;
    Kick kick;
    Finds finds;
    bool any_apart; // among the parts of the pair in hand
    bool failed;
} Search;

static double closing_before(const Bodies *bodies, const Manifold *manifold, Kick kick) {
    const ShapePair *pair = &manifold->pair;
    Vec kicks = vec_sub(kick_of(bodies, pair->b, kick), kick_of(bodies, pair->a, kick));
    return -vec_dot(vec_sub(pair_velocity(bodies, pair), kicks), manifold->normal);
}

// A pair that does not rest keeps the closing speed that it had before the kick, and so goes on to
// a hit.
static inline void judge(const Bodies *bodies, Manifold *manifold, const Contact *contact,
                         double closing) {
    manifold->struck =
        !is_slow_at_kick(bodies, &manifold->pair, manifold->normal, closing, contact);
    manifold->target = is_leaning(contact) ? 0 : -closing;
}

void manifolds_judge(const Manifolds *manifolds, Manifold *manifold, double spun) {
    const Bodies *bodies = manifolds->life->bodies;
    double closing = closing_before(bodies, manifold, manifolds->kick) + spun;
    if (closing * bodies->env->dt > manifold->slack)
        judge(bodies, manifold, contact_at(manifolds->life->contacts, manifold->contact), closing);
}

// A resting pair may close its gap, and is eased out of any depth.
static void aim(const Search *search, Manifold *manifold, const Contact *contact, double skin) {
    const Bodies *bodies = search->bodies;
    const ShapePair *pair = &manifold->pair;
    double closing = closing_before(bodies, manifold, search->kick), dt = bodies->env->dt;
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

static void inspect_pair(Search *search, BodyPair pair) {
    const Bodies *bodies = search->bodies;
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    // Whatever turns, and leans on anything, has had its whole kick.
    if ((!a->awake && !b->awake) ||
        (search->kick == SECOND_KICK &&
         (has_had_whole_kick(a) || has_had_whole_kick(b) || a->turns || b->turns)) ||
        pair_relation(bodies, pair.a, pair.b) != RELATION_SOLID ||
        are_twins(bodies, pair.a, pair.b))
        return;
    search->any_apart = balls_surely_apart(bodies, pair);
    if (!search->any_apart) {
        bool in_parts = has_parts(bodies, pair.a, pair.b);
        ShapePair whole = whole_pair(pair);
        visit_parts(bodies, pair, 0, 0, in_parts ? RESTING_GAP * pair_width(bodies, &whole) : 0,
                    inspect_parts, search);
        search->any_apart |= in_parts && may_be_near(bodies, &whole);
    }
    if (search->any_apart)
        search->failed |= !ARRAY_PUSH(&search->finds.apart, pair);
}

static void inspect_chunk(void *context, Chunk chunk) {
    Manifolds *manifolds = context;
    // The finds are copied, so that the threads do not write side by side.
    Search search = {.bodies = manifolds->life->bodies,
                     .contacts = manifolds->life->contacts,
                     .kick = manifolds->kick,
                     .finds = manifolds->finds[chunk.number]};
    search.finds.touching.count = search.finds.apart.count = search.finds.sleepers.count = 0;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        if (i + CONTACTS_AHEAD < chunk.end)
            prefetch_contact_of(search.contacts, manifolds->candidates->items[i + CONTACTS_AHEAD]);
        inspect_pair(&search, manifolds->candidates->items[i]);
    }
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

static void turn(const Manifolds *manifolds, Manifold *manifold, const Encounter *mended,
                 double floor) {
    const Contacts *contacts = manifolds->life->contacts;
    Gap gap = {pose_gap_along(&mended->pose, mended->normal), mended->normal};
    if (manifold->near) {
        manifold->normal = gap.normal;
        manifold->floor = floor;
        manifold->gap = gap.distance - floor - pose_skin(&mended->pose, gap.normal);
    } else {
        Search search = {.bodies = contacts->bodies, .contacts = contacts, .kick = manifolds->kick};
        uint32_t index = manifold->contact;
        describe(&search, &mended->pair, &mended->pose, contact_at(contacts, index), gap, floor,
                 manifold);
        manifold->contact = index;
    }
    manifold->mended = true;
}

static Encounter encounter_of(const Bodies *bodies, const Manifold *manifold) {
    return (Encounter){manifold->pair, pose_at(bodies, &manifold->pair, 0), manifold->normal};
}

static void mend_sunk(Manifolds *manifolds, Manifold *manifold) {
    const Contacts *contacts = manifolds->life->contacts;
    const Contact *contact = contact_at(contacts, manifold->contact);
    if (contact && vec_equal(contact->normal, manifold->normal))
        return;
    Encounter encounter = encounter_of(contacts->bodies, manifold);
    if (seams_mend_sunk(contacts, &encounter))
        turn(manifolds, manifold, &encounter, 0);
}

static Cover cover_of(const Manifold *manifold) {
    return (Cover){manifold->pair, manifold->normal, manifold->gap + manifold->floor,
                   manifold->floor, manifold->slack};
}

// A corner that a pile's weight has sunk into a seam has lost the surface's normal on both sides.
static bool recall_cover(const Contacts *contacts, const Manifold *manifold, const Manifold *other,
                         Rank rider, Cover *cover) {
    const Contact *contact =
        contact_at(contacts, manifold->contact != NONE ? manifold->contact : other->contact);
    if (!is_clumped(contact) || manifold->gap > manifold->slack)
        return false;
    Vec normal = borrow_normal(&other->pair, &contact->pair, contact->normal, rider);
    if (are_parallel(normal, other->normal) ||
        are_parallel(normal, borrow_normal(&other->pair, &manifold->pair, manifold->normal, rider)))
        return false;
    Pose pose = pose_at(contacts->bodies, &other->pair, 0);
    cover->normal = normal;
    cover->gap = pose_gap_along(&pose, normal);
    return cover->gap >= cover->floor - PILE_BARRIER * width_of(contacts->bodies, rider);
}

// A corner that is being left behind bears nothing, so long as its cover takes the kick.
static bool may_bear(const Manifolds *manifolds, const Manifold *manifold,
                     const IndexPair *footings, size_t count) {
    for (size_t i = 0; i < count && i < MOST_COVERS; i++)
        if (manifolds->all.items[footings[i].b].struck)
            return true;
    return closing_before(manifolds->life->bodies, manifold, manifolds->kick) > 0;
}

// The footings are all of one body.
static void mend(Manifolds *manifolds, Manifold *manifold, const IndexPair *footings,
                 size_t count) {
    Contacts *contacts = manifolds->life->contacts;
    const Bodies *bodies = contacts->bodies;
    const Contact *contact = contact_at(contacts, manifold->contact);
    // What has borne a load this way is no seam.
    if (contact && contact->load > 0 && vec_equal(contact->normal, manifold->normal))
        return;
    Encounter encounter = encounter_of(bodies, manifold);
    double gap = manifold->gap + manifold->floor;
    if (contact && !manifold->near && may_bear(manifolds, manifold, footings, count) &&
        seams_bury(contacts, &encounter, gap)) {
        contact_bear_exactly(contacts, contact,
                             &(Bearing){.normal = manifold->normal, .floor = manifold->floor});
        manifold->near = true;
        manifold->active = false;
        return;
    }
    for (size_t i = 0; i < count && i < MOST_COVERS; i++) {
        const Manifold *other = &manifolds->all.items[footings[i].b];
        if (other == manifold || other->near || other->struck)
            continue;
        Cover cover = cover_of(other);
        if (seams_mend(bodies, &encounter, gap, footings->a, &cover) ||
            (recall_cover(contacts, manifold, other, footings->a, &cover) &&
             seams_mend(bodies, &encounter, gap, footings->a, &cover))) {
            turn(manifolds, manifold, &encounter, cover.floor);
            return;
        }
    }
}

void manifolds_mend(Manifolds *manifolds, size_t first) {
    const Bodies *bodies = manifolds->life->bodies;
    IndexPairs *footings = &manifolds->footings;
    footings->count = first > 0 ? footings->count : 0;
    if (!allocated(bodies->env, ARRAY_RESERVE(footings, 2 * manifolds->all.count)))
        return;
    for (uint32_t i = (uint32_t)first; i < manifolds->all.count; i++)
        for (int side = 0; side < 2; side++) {
            const ShapePair *pair = &manifolds->all.items[i].pair;
            Rank mover = side ? pair->b : pair->a;
            if (is_dynamic(bodies, mover) && !pair_swings(bodies, pair) &&
                can_be_flush(bodies, pair_other(pair, mover)))
                footings->items[footings->count++] = (IndexPair){mover, i};
        }
    allocated(bodies->env, sort_index_pairs(footings, &manifolds->spare));
    for (size_t start = 0, end = 0; start < footings->count; start = end) {
        while (end < footings->count && footings->items[end].a == footings->items[start].a)
            end++;
        for (size_t i = start; i < end && end - start > 1; i++)
            if (footings->items[i].b >= first)
                mend(manifolds, &manifolds->all.items[footings->items[i].b],
                     footings->items + start, end - start);
    }
}

// An heir that is parting will bear no load, and so would get no contact from the solver.
static void begin_heir(Manifolds *manifolds, Manifold *manifold) {
    Contacts *contacts = manifolds->life->contacts;
    if (closing_speed(contacts->bodies, &manifold->pair, manifold->normal) >= 0 &&
        manifold->gap <= manifold->slack)
        return;
    Encounter encounter = encounter_of(contacts->bodies, manifold);
    manifold->contact = contact_index(contacts, handover_begin(contacts, &encounter));
}

static void inspect_all(Manifolds *manifolds, const BodyPairs *candidates) {
    Env *env = manifolds->life->env;
    manifolds->candidates = candidates;
    allocated(env, collect(manifolds,
                           parallel_for(env->pool, candidates->count, inspect_chunk, manifolds)));
}

static void forget_all(Manifolds *manifolds) {
    manifolds->all.count = manifolds->apart.count = manifolds->idle.count = 0;
    manifolds->candidates = NULL;
}

static bool surely_none(Manifolds *manifolds) {
    const BodyPairs *near = coast_near_pairs(manifolds->life->forecast, manifolds->kick);
    if (!near)
        return false;
    forget_all(manifolds);
    inspect_all(manifolds, near);
    bool none = manifolds->all.count == 0;
    forget_all(manifolds);
    return none;
}

void manifolds_find(Manifolds *manifolds, Kick kick) {
    Life *life = manifolds->life;
    Env *env = life->env;
    manifolds->kick = kick;
    if (surely_none(manifolds))
        return;
    forecast_cut_short(life->forecast);
    for (int searches = 0;; searches++) {
        size_t awake = life->bodies->awake.count;
        forget_all(manifolds);
        if (searches == MOST_SEARCHES || env->failed)
            return;
        inspect_all(manifolds, broad_sweep_for_support(life->contacts->broad));
        if (life->bodies->awake.count == awake)
            break;
        kick_bodies(life->bodies, awake, kick);
    }
    for (size_t i = 0; i < manifolds->all.count; i++) {
        Manifold *manifold = &manifolds->all.items[i];
        if (manifold->lasting && manifold->contact == NONE)
            begin_heir(manifolds, manifold);
        if (manifold->floor < 0)
            mend_sunk(manifolds, manifold);
    }
    manifolds_mend(manifolds, 0);
    for (uint32_t i = 0; i < manifolds->all.count; i++)
        if (!manifolds->all.items[i].active)
            allocated(env, ARRAY_PUSH(&manifolds->idle, i));
}

void manifolds_add_near(Manifolds *manifolds, const ShapePair *pair, const Pose *pose, Gap gap) {
    const Contacts *contacts = manifolds->life->contacts;
    const Contact *contact = contact_find(contacts, pair);
    double floor = contact ? contact->floor : 0;
    Manifold manifold = {.pair = *pair,
                         .contact = contact_index(contacts, contact),
                         .normal = gap.normal,
                         .gap = gap.distance - floor - pose_skin(pose, gap.normal),
                         .floor = floor,
                         .slack = pose_slack(pose),
                         .near = true};
    allocated(contacts->env, ARRAY_PUSH(&manifolds->all, manifold));
}

void manifolds_free(Manifolds *manifolds) {
    for (Finds *finds = manifolds->finds; finds < manifolds->finds + MOST_CHUNKS; finds++) {
        ARRAY_FREE(&finds->touching);
        ARRAY_FREE(&finds->apart);
        ARRAY_FREE(&finds->sleepers);
    }
    ARRAY_FREE(&manifolds->all);
    ARRAY_FREE(&manifolds->idle);
    ARRAY_FREE(&manifolds->footings);
    ARRAY_FREE(&manifolds->spare);
    ARRAY_FREE(&manifolds->apart);
}
