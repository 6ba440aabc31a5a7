#include "sim/touch.h"

#include "sim/forecast.h"
#include "sim/kick.h"
#include "sim/life.h"
#include "sim/paths.h"
#include "sim/rest.h"
#include "sim/sort.h"

// Sleepers that are still unwoken after this many searches are woken by the hits that follow.
enum { MOST_SEARCHES = 8 };

static Vec kick_of(const Sim *sim, Rank rank) {
    return sim->support->after_move ? vec_scale(acceleration_of(sim, rank), sim->dt / 2)
                                    : first_kick(sim, rank);
}

// A resting pair may close its gap, and is eased out of any depth. Another pair keeps the closing
// speed that it had before the kick, and so goes on to a hit.
static void aim(const Sim *sim, Touch *touch, const Link *link, double skin) {
    const Pair *pair = &touch->pair;
    Vec before =
        vec_sub(pair_velocity(sim, pair), vec_sub(kick_of(sim, pair->b), kick_of(sim, pair->a)));
    double closing = -vec_dot(before, touch->normal), kick = pair_fall(sim, pair) / sim->dt;
    bool resting = link && (link->resting || link->leans);
    if (closing > touch->slack / sim->dt) {
        double threshold = pair_threshold(sim, pair, touch->normal);
        touch->struck = closing >= threshold && !(resting && closing <= kick);
        touch->target = resting ? 0 : -closing;
    }
    if (touch->gap > touch->slack)
        touch->target = lesser(touch->target, -touch->gap / sim->dt);
    else if (resting && touch->gap < (skin > 0 ? -skin : -touch->slack) / 2 &&
             !sim->support->after_move)
        touch->target = lesser(-touch->gap / sim->dt, EASING_KICKS * kick);
}

static bool is_upright(const Sim *sim, Rank rank, Vec normal) {
    Vec acceleration = acceleration_of(sim, rank);
    return fabs(vec_dot(acceleration, normal)) > LEAST_LOAD * vec_largest(acceleration);
}

Touch touch_of(const Sim *sim, const Pair *pair, const Facing *facing, const Link *link, Gap gap) {
    double slack = facing_slack(facing), skin = facing_skin(facing, gap.normal);
    double floor = link ? link->floor : gap.distance < -slack ? gap.distance : 0;
    Touch touch = {.pair = *pair,
                   .link = link_index(sim, link),
                   .normal = gap.normal,
                   .gap = gap.distance - floor - skin,
                   .slack = slack,
                   .lasting = link && (link->resting || link->leans || link->clumped)};
    aim(sim, &touch, link, skin);
    // Bodies side by side on a table join a group only if one comes to push the other.
    touch.active = !touch.struck &&
                   (touch.lasting || !is_dynamic(sim, pair->a) || !is_dynamic(sim, pair->b) ||
                    is_upright(sim, pair->a, gap.normal) || is_upright(sim, pair->b, gap.normal));
    return touch;
}

static bool is_sleeper(const Sim *sim, Rank rank) {
    return is_dynamic(sim, rank) && !sim->movers[rank].awake;
}

// A pile must be awake before it is struck, and so must what an awake pile may push.
static bool disturbs_pile(const Sim *sim, const Pair *pair, Gap gap) {
    const Mover *a = &sim->movers[pair->a], *b = &sim->movers[pair->b];
    double margin = (a->in_pile && a->awake) || (b->in_pile && b->awake)
                        ? PILE_MARGIN * pair_width(sim, pair)
                        : 0;
    return (a->in_pile || b->in_pile) &&
           gap.distance + vec_dot(pair_velocity(sim, pair), gap.normal) * sim->dt < margin;
}

static void inspect_parts(Sim *sim, const Pair *pair, void *context) {
    Finds *finds = context;
    const Link *link = link_find(sim, pair);
    if (link && link->crushed)
        return;
    Facing facing = facing_at(sim, pair, 0);
    Gap gap;
    bool touches = lasting_gap(sim, pair, &facing, link, &gap);
    if (is_sleeper(sim, pair->a) || is_sleeper(sim, pair->b)) {
        if ((touches && touch_of(sim, pair, &facing, link, gap).active) ||
            disturbs_pile(sim, pair, gap))
            finds->failed |=
                !ARRAY_PUSH(&finds->sleepers, is_sleeper(sim, pair->a) ? pair->a : pair->b);
    } else if (touches) {
        finds->failed |= !ARRAY_PUSH(&finds->touches, touch_of(sim, pair, &facing, link, gap));
    } else {
        finds->any_apart = true;
    }
}

static bool balls_surely_apart(const Sim *sim, Couple bodies) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (!a->ball || !b->ball || !a->awake || !b->awake)
        return false;
    Vec offset = vec_sub(sim->current[bodies.b], sim->current[bodies.a]);
    double reach = (a->shape->radius + b->shape->radius) *
                   (a->link_count && b->link_count ? 1 + RESTING_GAP : 1 + CRAMPED);
    return vec_dot(offset, offset) > reach * reach;
}

static void inspect_couple(Sim *sim, Couple bodies, Finds *finds) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    // A pile takes its whole kick at once, so it has no part in the second half.
    if ((!a->awake && !b->awake) || (sim->support->after_move && (a->in_pile || b->in_pile)) ||
        pair_relation(sim, bodies.a, bodies.b) != RELATION_SOLID)
        return;
    finds->any_apart = balls_surely_apart(sim, bodies);
    if (!finds->any_apart) {
        bool in_parts = has_parts(sim, bodies.a, bodies.b);
        pair_visit_parts(sim, bodies, 0, 0,
                         in_parts ? RESTING_GAP * pair_width(sim, &(Pair){bodies.a, bodies.b, 0, 0})
                                  : 0,
                         inspect_parts, finds);
        finds->any_apart |= in_parts;
    }
    if (finds->any_apart)
        finds->failed |= !ARRAY_PUSH(&finds->apart, bodies);
}

static void inspect_share(Sim *sim, Share share, void *candidates) {
    // A copy, so that the threads do not write side by side.
    Finds finds = sim->support->finds[share.number];
    finds.touches.count = finds.apart.count = finds.sleepers.count = 0;
    for (size_t i = share.first; i < share.end; i++)
        inspect_couple(sim, ((const Couples *)candidates)->items[i], &finds);
    sim->support->finds[share.number] = finds;
}

static bool collect(Sim *sim, size_t shares) {
    Support *support = sim->support;
    // The first share's touches need no copying.
    Touches emptied = support->touches;
    support->touches = support->finds[0].touches;
    support->finds[0].touches = emptied;
    for (const Finds *finds = support->finds; finds < support->finds + shares; finds++) {
        if (finds->failed || !ARRAY_APPEND(&support->touches, &finds->touches) ||
            !ARRAY_APPEND(&support->apart, &finds->apart))
            return false;
        for (size_t i = 0; i < finds->sleepers.count; i++)
            wake(sim, finds->sleepers.items[i]);
    }
    return true;
}

void find_touches(Sim *sim) {
    Support *support = sim->support;
    forecast_cut_short(sim);
    for (int searches = 1; !sim->failed; searches++) {
        size_t awake = sim->awake.count;
        support->search++;
        support->touches.count = support->apart.count = support->members.count = 0;
        Couples *candidates = paths_sweep_for_support(sim);
        if (!allocated(sim, sort_couples(candidates, &support->spare)))
            return;
        allocated(sim, collect(sim, share_loop(sim, candidates->count, inspect_share, candidates)));
        kick_bodies(sim, awake, support->after_move);
        support->candidates = sim->awake.count == awake ? candidates : NULL;
        if (support->candidates)
            return;
        if (searches == MOST_SEARCHES) {
            support->touches.count = support->apart.count = 0;
            return;
        }
    }
}
