// Which bodies a pile must take in. One that will strike it is stopped short, so the one behind
// will strike that, and so on: each hop passes on how far a body may end up off its course.
#include "sim/legs.h"
#include "sim/pile.h"

enum { MOST_HOPS = 16, BISECTIONS = 12 };

static double push_of(Sim *sim, Rank rank) {
    return is_piled(sim, rank) ? node_of(sim, rank)->push : 0;
}

// A plane that holds the pair apart without bending a near miss: the one at which they would meet,
// or else one that they would pass along.
static Gap plane_between(const Facing *facing, Vec velocity, double dt) {
    Gap gap = facing_gap(facing);
    if (facing->has_wall || gap.distance <= facing_slack(facing) ||
        gap.distance + vec_dot(velocity, gap.normal) * dt >= 0)
        return gap;
    Meeting meeting = facing_sweep(facing, &(Motion){velocity, dt, 0});
    if (meeting.kind == MEETING_HIT && meeting.time <= dt)
        return (Gap){facing_gap_along(facing, meeting.normal), meeting.normal};
    double early = 0, late = dt;
    for (int i = 0; i < BISECTIONS; i++) {
        Placement later = facing->placement;
        later.offset = vec_add_scaled(later.offset, velocity, (early + late) / 2);
        Vec normal = gap_between(&later).normal;
        double start = facing_gap_along(facing, normal), parting = vec_dot(velocity, normal);
        if (start >= 0)
            gap = (Gap){start, normal};
        if (start >= 0 && start + parting * dt >= 0)
            break;
        *(parting < 0 ? &early : &late) = (early + late) / 2;
    }
    return gap;
}

typedef struct {
    size_t old_touches; // those that were found touching
    double reach;       // of the couple in hand
    double overshoot;   // the most by which it comes within that
} Reach;

static bool is_listed(const Sim *sim, const Pair *pair, size_t count) {
    const Touch *touches = sim->support->touches.items;
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (pair_order(&touches[middle].pair, pair) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && pair_order(&touches[low].pair, pair) == 0;
}

static void add_near(Sim *sim, const Pair *pair, void *context) {
    Reach *reach = context;
    const Link *link = link_find(sim, pair);
    if ((link && link->crushed) ||
        (has_parts(sim, pair->a, pair->b) && is_listed(sim, pair, reach->old_touches)))
        return;
    Facing facing = facing_at(sim, pair, 0);
    Vec velocity = pair_velocity(sim, pair);
    Gap gap = plane_between(&facing, velocity, sim->dt);
    double overshoot =
        reach->reach - gap.distance - lesser(vec_dot(velocity, gap.normal) * sim->dt, 0);
    if (overshoot < 0 ||
        (pair_is_one_way(sim, pair) && (gap.distance < 0 || !pair_blocks(sim, pair, gap.normal))))
        return;
    // An exact corner is passed along, not leant on.
    if (gap.distance <= facing_slack(&facing) && !facing_bears(&facing, gap.normal))
        return;
    Touch touch = {.pair = *pair,
                   .link = link_index(sim, link),
                   .normal = gap.normal,
                   .gap = gap.distance - facing_skin(&facing, gap.normal),
                   .slack = facing_slack(&facing),
                   .near = true};
    allocated(sim, ARRAY_PUSH(&sim->support->touches, touch));
    reach->overshoot = greater(reach->overshoot, overshoot);
}

// A body that is fast, or that a hit stops or removes, needs its exact path.
static bool may_join(Sim *sim, const Pair *pair) {
    if (pair_is_fated(sim, pair))
        return false;
    const Rank ranks[2] = {pair->a, pair->b};
    for (int side = 0; side < 2; side++)
        if (is_dynamic(sim, ranks[side]) && !is_piled(sim, ranks[side]) &&
            (is_fast(sim, ranks[side], pair_velocity(sim, pair)) ||
             shape_least_width(sim->movers[ranks[side]].shape) == 0))
            return false;
    return true;
}

static void reach_across(Sim *sim, Couple bodies, Reach *reach) {
    Pair pair = {bodies.a, bodies.b, 0, 0};
    if (!may_join(sim, &pair))
        return;
    bool within = (is_piled(sim, pair.a) || !is_dynamic(sim, pair.a)) &&
                  (is_piled(sim, pair.b) || !is_dynamic(sim, pair.b));
    double margin = PILE_MARGIN * pair_width(sim, &pair),
           push = greater(push_of(sim, pair.a), push_of(sim, pair.b));
    double scatter = within ? PILE_SCATTER * sim->dt *
                                  greater(vec_largest(sim->movers[pair.a].velocity),
                                          vec_largest(sim->movers[pair.b].velocity))
                            : 0;
    reach->reach = margin + push + scatter;
    reach->overshoot = -1;
    pair_visit_parts(sim, bodies, 0, sim->dt, reach->reach, add_near, reach);
    if (reach->overshoot < 0) {
        // It is asked again when both are in the pile.
        if (!within)
            allocated(sim, ARRAY_PUSH(&sim->support->spare, bodies));
        return;
    }
    if (!is_dynamic(sim, pair.a) || !is_dynamic(sim, pair.b))
        return;
    if (!within) {
        Node *newcomer = node_of(sim, is_piled(sim, pair.a) ? pair.b : pair.a);
        newcomer->push = greater(newcomer->push, reach->overshoot - margin);
    }
    allocated(sim, ARRAY_PUSH(&sim->piles->met, bodies));
}

// What touches a pile is in it, whether or not it bears any weight.
static bool take_in_touching(Sim *sim) {
    bool grew = false;
    for (size_t i = 0; i < sim->support->idle.count; i++) {
        const Pair *pair = &sim->support->touches.items[sim->support->idle.items[i]].pair;
        if (!is_dynamic(sim, pair->a) || !is_dynamic(sim, pair->b) ||
            !(is_piled(sim, pair->a) || is_piled(sim, pair->b)) || !may_join(sim, pair))
            continue;
        grew |= group_root(sim, pair->a) != group_root(sim, pair->b);
        join_groups(sim, pair->a, pair->b);
    }
    return grew;
}

// Bodies join only when a hop is over, so that the order of the couples does not matter.
static bool hop(Sim *sim, Reach *reach) {
    Couples *apart = &sim->support->apart, *met = &sim->piles->met;
    size_t kept = 0;
    met->count = 0;
    for (size_t i = 0; i < apart->count; i++) {
        Couple bodies = apart->items[i];
        if (is_piled(sim, bodies.a) || is_piled(sim, bodies.b))
            reach_across(sim, bodies, reach);
        else
            apart->items[kept++] = bodies;
    }
    apart->count = kept;
    bool grew = false;
    for (size_t i = 0; i < met->count; i++) {
        grew |= !is_piled(sim, met->items[i].a) || !is_piled(sim, met->items[i].b);
        join_groups(sim, met->items[i].a, met->items[i].b);
    }
    return take_in_touching(sim) || grew;
}

void piles_reach(Sim *sim) {
    Support *support = sim->support;
    Reach reach = {.old_touches = support->touches.count};
    support->spare.count = 0;
    for (int hops = 0; hops < MOST_HOPS && !sim->failed && hop(sim, &reach); hops++)
        continue;
    // Last, the couples inside the piles that are still unasked, or were asked from outside.
    Couples *lists[2] = {&support->apart, &support->spare};
    sim->piles->met.count = 0;
    for (int list = 0; list < 2; list++)
        for (size_t i = 0, count = lists[list]->count; i < count && !sim->failed; i++) {
            Couple bodies = lists[list]->items[i];
            if ((is_piled(sim, bodies.a) || !is_dynamic(sim, bodies.a)) &&
                (is_piled(sim, bodies.b) || !is_dynamic(sim, bodies.b)))
                reach_across(sim, bodies, &reach);
        }
    for (size_t i = 0; i < sim->piles->met.count; i++)
        join_groups(sim, sim->piles->met.items[i].a, sim->piles->met.items[i].b);
}
