#include "sim/island/manifolds.h"

#include "sim/body/kick.h"
#include "sim/broad/all_pairs.h"
#include "sim/contact/handover.h"
#include "sim/contact/seams.h"
#include "sim/contact/surface.h"
#include "sim/island/inspection.h"
#include "sim/toi/coast.h"

// Sleepers that are still unwoken after this many searches are woken by the hits that follow.
enum { MOST_SEARCHES = 8 };

// Of a body's other manifolds, so many are tried as the cover of each.
enum { MOST_COVERS = 16 };

static void turn(const Manifolds *manifolds, Manifold *manifold, const Encounter *mended,
                 double floor) {
    Gap gap = {pose_gap_along(&mended->pose, mended->normal), mended->normal};
    if (manifold->near) {
        manifold->normal = gap.normal;
        manifold->floor = floor;
        manifold->gap = gap.distance - floor - pose_skin(&mended->pose, gap.normal);
    } else {
        inspect_again(manifolds, manifold, &mended->pose, &mended->pair, gap, floor);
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

static Cover cover_of(const Contacts *contacts, const Manifold *manifold) {
    return (Cover){
        manifold->pair,  manifold->normal, manifold->gap + manifold->floor,
        manifold->floor, manifold->slack,  give_of(contact_at(contacts, manifold->contact))};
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
        Cover cover = cover_of(contacts, other);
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
        for (int side = 0; side < 2 && !manifolds->all.items[i].is_sketch; side++) {
            const ShapePair *pair = &manifolds->all.items[i].pair;
            Rank mover = side ? pair->b : pair->a;
            if (is_dynamic(bodies, mover) && !pair_swings(bodies, pair) &&
                can_be_flush(bodies, pair_other(pair, mover)))
                footings->items[footings->count++] = (IndexPair){mover, i};
        }
    allocated(bodies->env, group_index_pairs(footings, &manifolds->spare));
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

// The touching manifolds are in the order of the candidates.
const BodyPairs *manifolds_unclear(Manifolds *manifolds) {
    const BodyPairs *candidates = manifolds->candidates;
    BodyPairs *unclear = &manifolds->unclear;
    if (!candidates || !allocated(manifolds->life->env, ARRAY_RESERVE(unclear, candidates->count)))
        return NULL;
    const Manifold *all = manifolds->all.items;
    size_t kept = 0, next = 0, count = manifolds->all.count;
    for (size_t i = 0; i < candidates->count; i++) {
        BodyPair pair = candidates->items[i];
        bool is_clear = false;
        for (; next < count && all[next].pair.a == pair.a && all[next].pair.b == pair.b; next++)
            is_clear = all[next].is_clear;
        unclear->items[kept] = pair;
        kept += !is_clear;
    }
    unclear->count = kept;
    return unclear;
}

void manifolds_free(Manifolds *manifolds) {
    ARRAY_FREE(&manifolds->unclear);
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
