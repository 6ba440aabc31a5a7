#include "sim/pile.h"

#include "sim/journal.h"

enum {
    LEAST_SUBSTEPS = 24,
    FIRST_SUBSTEPS = 48,
    MOST_SUBSTEPS = 1024,
    // Springs times substeps: up to this, a pile is made stiffer than it has to be.
    CHEAP_WORK = 60000,
    MOST_SEAMS = 12
};

static bool add_member(Sim *sim, Rank rank) {
    Node *node = node_of(sim, rank);
    if (!is_dynamic(sim, rank) || node->bead != NONE)
        return true;
    node->bead = (uint32_t)sim->piles->ranks.count;
    Bead bead = {.position = sim->current[rank],
                 .velocity = sim->movers[rank].velocity,
                 .inverse_mass = 1 / body_of(sim, rank)->mass};
    return ARRAY_PUSH(&sim->piles->ranks, rank) && ARRAY_PUSH(&sim->piles->springs.beads, bead);
}

static bool find_bead(Sim *sim, Rank rank, Rank partner, uint32_t *index) {
    Springs *springs = &sim->piles->springs;
    *index =
        is_dynamic(sim, rank) ? sim->support->nodes[rank].bead : (uint32_t)springs->beads.count;
    return is_dynamic(sim, rank) ||
           ARRAY_PUSH(&springs->beads, (Bead){.position = sim->current[partner],
                                              .velocity = sim->movers[rank].velocity});
}

static bool add_spring(Sim *sim, const Touch *touch) {
    const Pair *pair = &touch->pair;
    const Link *link = link_at(sim, touch->link);
    Spring spring = {.normal = touch->normal,
                     .gap = touch->gap,
                     .friction = pair_material(sim, pair->a, pair->b).friction};
    if (link && !touch->near) {
        spring.load = link->load;
        spring.grip = link->grip;
    }
    return find_bead(sim, pair->a, pair->b, &spring.a) &&
           find_bead(sim, pair->b, pair->a, &spring.b) &&
           ARRAY_PUSH(&sim->piles->springs.springs, spring);
}

// A body that has sunk a little into one tile would meet the side of the next. So an obstacle that
// lies wholly behind the plane of a touching one takes that plane.
static void bury(Sim *sim, Touch *touch, const Touch *cover, Rank rank) {
    bool same_way = (touch->pair.a == rank) == (cover->pair.a == rank);
    Vec normal = same_way ? cover->normal : vec_negate(cover->normal);
    const Mover *obstacle = &sim->movers[pair_other(&touch->pair, rank)],
                *other = &sim->movers[pair_other(&cover->pair, rank)];
    if (cover->near || vec_equal(normal, touch->normal) ||
        !vec_equal(obstacle->velocity, other->velocity))
        return;
    Facing facing = facing_at(sim, &touch->pair, 0);
    double gap = facing_gap_along(&facing, normal);
    if (fabs(gap - cover->gap) <= 2 * greater(touch->slack, cover->slack)) {
        touch->normal = normal;
        touch->gap = gap;
    }
}

static void bury_seams(Sim *sim) {
    const Piles *piles = sim->piles;
    Touch *touches = sim->support->touches.items;
    for (size_t i = 0; i < piles->ranks.count; i++)
        sim->support->nodes[piles->ranks.items[i]].first_touch = NONE;
    for (size_t i = 0; i < piles->touches.count; i++) {
        Touch *touch = &touches[piles->touches.items[i]];
        if (is_dynamic(sim, touch->pair.a) && is_dynamic(sim, touch->pair.b))
            continue;
        Rank rank = touch_owner(sim, touch);
        Node *node = &sim->support->nodes[rank];
        int compared = 0;
        for (uint32_t other = node->first_touch; other != NONE && compared++ < MOST_SEAMS;
             other = touches[other].next) {
            bury(sim, touch, &touches[other], rank);
            bury(sim, &touches[other], touch, rank);
        }
        touch->next = node->first_touch;
        node->first_touch = piles->touches.items[i];
    }
}

// A body that something holds up takes its kick little by little, as its support does. A free one
// takes it at once, as it would outside the pile, or the two would drift apart.
static void spread_kicks(Sim *sim) {
    Springs *springs = &sim->piles->springs;
    Bead *beads = springs->beads.items;
    for (size_t i = 0; i < springs->springs.count; i++) {
        const Spring *spring = &springs->springs.items[i];
        Vec force = vec_add_scaled(spring->grip, spring->normal, spring->load);
        beads[spring->a].kick = vec_sub(beads[spring->a].kick, force);
        beads[spring->b].kick = vec_add(beads[spring->b].kick, force);
    }
    for (size_t i = 0; i < springs->beads.count; i++) {
        Rank rank = i < sim->piles->ranks.count ? sim->piles->ranks.items[i] : NO_RANK;
        Vec held = vec_scale(beads[i].kick, beads[i].inverse_mass);
        beads[i].kick = vec_zero();
        if (rank == NO_RANK || !sim->movers[rank].forced || vec_is_zero(sim->net[rank]))
            continue;
        double spread = sim->movers[rank].held_up
                            ? 1
                            : clamp(-2 * vec_dot(held, sim->net[rank]) /
                                        vec_dot(sim->net[rank], sim->net[rank]),
                                    0, 1);
        beads[i].velocity = vec_add_scaled(beads[i].velocity, first_kick(sim, rank), -spread);
        beads[i].kick = vec_scale(sim->net[rank], spread * sim->dt);
        sim->support->nodes[rank].push = spread;
    }
}

static bool set_out(Sim *sim, const Node *group) {
    Piles *piles = sim->piles;
    Springs *springs = &piles->springs;
    const Touch *touches = sim->support->touches.items;
    springs->dimensions = sim->dimensions;
    springs->dt = sim->dt;
    springs->portable = sim->options.portable;
    springs->pool = sim->pool;
    piles->ranks.count = piles->touches.count = springs->beads.count = springs->springs.count = 0;
    for (uint32_t i = group->first_touch; i != NONE; i = touches[i].next)
        if ((is_dynamic(sim, touches[i].pair.a) && !add_member(sim, touches[i].pair.a)) ||
            (is_dynamic(sim, touches[i].pair.b) && !add_member(sim, touches[i].pair.b)) ||
            !ARRAY_PUSH(&piles->touches, i))
            return false;
    bury_seams(sim);
    for (size_t i = 0; i < piles->touches.count; i++)
        if (!add_spring(sim, &touches[piles->touches.items[i]]))
            return false;
    spread_kicks(sim);
    return springs_arrange(springs);
}

// In units of each pair's width.
typedef struct {
    double deepest; // of the pairs that went deeper
    double give;    // the most that a pair gave in this frame, or gives under its load
} Sinking;

static Sinking measure_sinking(const Sim *sim) {
    const Springs *springs = &sim->piles->springs;
    Sinking sinking = {0, 0};
    for (size_t i = 0; i < springs->springs.count; i++) {
        const Spring *spring = &springs->springs.items[i];
        double opened = vec_dot(
            vec_sub(springs->beads.items[spring->b].travel, springs->beads.items[spring->a].travel),
            spring->normal);
        double depth = -(spring->gap + opened);
        if (depth <= 0)
            continue;
        double width =
            pair_width(sim, &sim->support->touches.items[sim->piles->touches.items[i]].pair);
        if (width == 0)
            continue;
        if (opened < 0)
            sinking.deepest = greater(sinking.deepest, depth / width);
        sinking.give =
            greater(sinking.give,
                    lesser(depth, springs_give(springs, spring, spring->load) - opened) / width);
    }
    return sinking;
}

// Springs stiffen as the square of the number of substeps. A pile remembers how many it needed.
static void run_springs(Sim *sim) {
    Piles *piles = sim->piles;
    int substeps = 0;
    for (size_t i = 0; i < piles->ranks.count; i++) {
        const Mover *mover = &sim->movers[piles->ranks.items[i]];
        substeps = mover->substeps > substeps ? mover->substeps : substeps;
    }
    substeps = substeps ? substeps : FIRST_SUBSTEPS;
    Sinking sinking;
    int tries = 0;
    for (;; substeps = 2 * substeps < MOST_SUBSTEPS ? 2 * substeps : MOST_SUBSTEPS) {
        springs_run(&piles->springs, substeps);
        sinking = measure_sinking(sim);
        tries++;
        if (sinking.deepest <= PILE_RETRY || substeps == MOST_SUBSTEPS)
            break;
    }
    springs_finish(&piles->springs);
    double needed = substeps * sqrt(sinking.give / PILE_AIM),
           ample = substeps * sqrt(sinking.give / PILE_FINE_AIM);
    double affordable = (double)CHEAP_WORK / (double)piles->touches.count;
    double next = clamp(greater(needed, lesser(ample, affordable)), 0.9 * substeps, 1.5 * substeps);
    next = clamp(next, LEAST_SUBSTEPS, MOST_SUBSTEPS);
    for (size_t i = 0; i < piles->ranks.count; i++)
        sim->movers[piles->ranks.items[i]].substeps = (uint16_t)(next + 0.5);
}

static void mark_members(Sim *sim, bool any) {
    Support *support = sim->support;
    for (size_t i = 0; i < sim->awake.count; i++) {
        Rank rank = sim->awake.items[i];
        Mover *mover = &sim->movers[rank];
        mover->in_pile = any && is_dynamic(sim, rank) &&
                         support->nodes[rank].search == support->search &&
                         group_root(sim, rank)->in_pile;
        if (mover->in_pile)
            support->nodes[rank].push = 0;
        else
            mover->substeps = 0, mover->held_up = false;
    }
}

static bool is_inside(const Sim *sim, Rank rank) {
    return sim->movers[rank].in_pile || !is_dynamic(sim, rank);
}

void piles_move(Sim *sim, bool any) {
    Support *support = sim->support;
    if (any)
        piles_reach(sim);
    mark_members(sim, any);
    if (!any || sim->failed)
        return;
    for (uint32_t i = (uint32_t)support->touches.count; i-- > 0;) {
        Touch *touch = &support->touches.items[i];
        if (is_inside(sim, touch->pair.a) && is_inside(sim, touch->pair.b)) {
            Node *group = group_root(sim, touch_owner(sim, touch));
            touch->next = group->first_touch;
            group->first_touch = i;
        }
    }
    for (size_t i = 0; i < support->members.count && !sim->failed; i++) {
        Rank rank = support->members.items[i];
        const Node *group = &support->nodes[rank];
        if (group->parent == rank && group->in_pile && allocated(sim, set_out(sim, group))) {
            run_springs(sim);
            pile_finish(sim);
        }
    }
    journal_order_foreseen(sim);
}

void piles_free(Piles *piles) {
    springs_free(&piles->springs);
    ARRAY_FREE(&piles->ranks);
    ARRAY_FREE(&piles->touches);
    ARRAY_FREE(&piles->met);
}
