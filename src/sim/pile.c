#include "sim/pile.h"

#include "sim/journal.h"

enum {
    LEAST_SUBSTEPS = 24,
    CROSSINGS = 4,
    MOST_SUBSTEPS = 1024,
    MOST_DEMAND = 5 * MOST_SUBSTEPS,
    // Springs times substeps: up to this, a pile is made stiffer than it has to be.
    CHEAP_WORK = 60000,
    MOST_SEAMS = 12
};

// From frame to frame. A stiffness that followed the load would pump a swaying pile like a swing.
#define DEMAND_KEPT 0.9995

static inline bool add_member(Sim *sim, Rank rank) {
    Node *node = &sim->support->nodes[rank];
    if (!is_dynamic(sim, rank) || node->bead != NONE)
        return true;
    node->bead = (uint32_t)sim->piles->ranks.count;
    return ARRAY_PUSH(&sim->piles->ranks, rank);
}

static void describe_beads(Sim *sim, Share share, void *unused) {
    (void)unused;
    for (size_t i = share.first; i < share.end; i++) {
        Rank rank = sim->piles->ranks.items[i];
        sim->piles->springs.beads.items[i] = (Bead){.position = sim->current[rank],
                                                    .velocity = sim->movers[rank].velocity,
                                                    .inverse_mass = 1 / body_of(sim, rank)->mass};
    }
}

// Each spring on a body that cannot be pushed has an anchor of its own.
static bool add_anchor(Sim *sim, const Touch *touch, Spring *spring) {
    Springs *springs = &sim->piles->springs;
    Rank owner = touch_owner(sim, touch);
    spring->a = spring->b = (uint32_t)springs->beads.count;
    Bead anchor = {.position = sim->current[owner],
                   .velocity = sim->movers[pair_other(&touch->pair, owner)].velocity};
    return ARRAY_PUSH(&springs->beads, anchor);
}

static void describe_springs(Sim *sim, Share share, void *unused) {
    (void)unused;
    for (size_t i = share.first; i < share.end; i++) {
        const Touch *touch = &sim->support->touches.items[sim->piles->touches.items[i]];
        const Pair *pair = &touch->pair;
        const Link *link = touch->near ? NULL : link_at(sim, touch->link);
        Spring *spring = &sim->piles->springs.springs.items[i];
        if (is_dynamic(sim, pair->a))
            spring->a = sim->support->nodes[pair->a].bead;
        if (is_dynamic(sim, pair->b))
            spring->b = sim->support->nodes[pair->b].bead;
        spring->normal = touch->normal;
        spring->gap = touch->gap;
        spring->width = pair_width(sim, pair);
        spring->friction = pair_material(sim, pair->a, pair->b).friction;
        spring->load = link ? link->load : 0;
        spring->grip = link ? link->grip : vec_zero();
    }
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

static bool anchor_obstacles(Sim *sim) {
    Piles *piles = sim->piles;
    Touch *touches = sim->support->touches.items;
    for (size_t i = 0; i < piles->ranks.count; i++)
        sim->support->nodes[piles->ranks.items[i]].first_touch = NONE;
    for (size_t i = 0; i < piles->anchored.count; i++) {
        uint32_t index = piles->touches.items[piles->anchored.items[i]];
        Touch *touch = &touches[index];
        if (!add_anchor(sim, touch, &piles->springs.springs.items[piles->anchored.items[i]]))
            return false;
        Rank rank = touch_owner(sim, touch);
        Node *node = &sim->support->nodes[rank];
        int compared = 0;
        for (uint32_t other = node->first_touch; other != NONE && compared++ < MOST_SEAMS;
             other = touches[other].next) {
            bury(sim, touch, &touches[other], rank);
            bury(sim, &touches[other], touch, rank);
        }
        touch->next = node->first_touch;
        node->first_touch = index;
    }
    return true;
}

// Leaves in each bead's `kick` the force that its springs bore in the last frame.
static void sum_loads(Springs *springs) {
    Bead *beads = springs->beads.items;
    for (size_t i = 0; i < springs->springs.count; i++) {
        const Spring *spring = &springs->springs.items[i];
        Vec force = vec_add_scaled(spring->grip, spring->normal, spring->load);
        beads[spring->a].kick = vec_sub(beads[spring->a].kick, force);
        beads[spring->b].kick = vec_add(beads[spring->b].kick, force);
    }
}

// A body that something holds up takes its kick little by little, as its support does. A free one
// takes it at once, as it would outside the pile, or the two would drift apart.
static void spread_kicks(Sim *sim, Share share, void *unused) {
    (void)unused;
    Bead *beads = sim->piles->springs.beads.items;
    for (size_t i = share.first; i < share.end; i++) {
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

static bool enlist(Sim *sim, uint32_t index) {
    Piles *piles = sim->piles;
    const Touch *touch = &sim->support->touches.items[index];
    const Pair *pair = &touch->pair;
    uint32_t spring = (uint32_t)piles->touches.count;
    // Bodies that were built flush bear no load yet, but are about to.
    if (touch->active && !touch->lasting && touch->target == 0)
        sim->movers[pair->a].held_up = sim->movers[pair->b].held_up = true;
    return add_member(sim, pair->a) && add_member(sim, pair->b) &&
           ((is_dynamic(sim, pair->a) && is_dynamic(sim, pair->b)) ||
            ARRAY_PUSH(&piles->anchored, spring)) &&
           (is_routine(touch) || ARRAY_PUSH(&piles->eventful, spring)) &&
           ARRAY_PUSH(&piles->touches, index);
}

static bool set_out(Sim *sim, const Node *group) {
    Piles *piles = sim->piles;
    Springs *springs = &piles->springs;
    const Touch *touches = sim->support->touches.items;
    springs->dimensions = sim->dimensions;
    springs->dt = sim->dt;
    springs->portable = sim->options.portable;
    springs->pool = sim->pool;
    piles->ranks.count = piles->touches.count = piles->anchored.count = piles->eventful.count = 0;
    for (uint32_t i = group->first_touch; i != NONE; i = touches[i].next)
        if (!enlist(sim, i))
            return false;
    if (!ARRAY_RESIZE(&springs->beads, piles->ranks.count) ||
        !ARRAY_RESIZE(&springs->springs, piles->touches.count) || !anchor_obstacles(sim))
        return false;
    share_loop(sim, piles->ranks.count, describe_beads, NULL);
    share_loop(sim, piles->touches.count, describe_springs, NULL);
    sum_loads(springs);
    share_loop(sim, springs->beads.count, spread_kicks, NULL);
    return springs_arrange(springs);
}

// In units of each pair's width.
typedef struct {
    double deepest; // of the pairs that went deeper
    double give;    // the most that a pair gave in this frame, or gives under its load
} Sinking;

static void measure_share(Sim *sim, Share share, void *sinkings) {
    const Springs *springs = &sim->piles->springs;
    Sinking sinking = {0, 0};
    for (size_t i = share.first; i < share.end; i++) {
        const Spring *spring = &springs->springs.items[i];
        double opened = vec_dot(
            vec_sub(springs->beads.items[spring->b].travel, springs->beads.items[spring->a].travel),
            spring->normal);
        double depth = -(spring->gap + opened);
        double width = spring->width;
        if (depth <= 0 || width == 0)
            continue;
        if (opened < 0)
            sinking.deepest = greater(sinking.deepest, depth / width);
        sinking.give =
            greater(sinking.give,
                    lesser(depth, springs_give(springs, spring, spring->load) - opened) / width);
    }
    ((Sinking *)sinkings)[share.number] = sinking;
}

static Sinking measure_sinking(Sim *sim) {
    Sinking sinkings[MOST_SHARES], worst = {0, 0};
    for (size_t i = share_loop(sim, sim->piles->springs.springs.count, measure_share, sinkings);
         i-- > 0;)
        worst = (Sinking){greater(worst.deepest, sinkings[i].deepest),
                          greater(worst.give, sinkings[i].give)};
    return worst;
}

// The substeps for a frame, given how many would meet the fine aim.
static double substeps_for(const Piles *piles, double demand) {
    double affordable = (double)CHEAP_WORK / (double)piles->touches.count;
    return greater(demand * sqrt(PILE_FINE_AIM / PILE_AIM), lesser(demand, affordable));
}

// Springs stiffen as the square of the number of substeps. A pile remembers how many it needed.
static void run_springs(Sim *sim) {
    Piles *piles = sim->piles;
    double planned = 0, demand = 0, members = (double)piles->ranks.count;
    for (size_t i = 0; i < piles->ranks.count; i++) {
        Rank rank = piles->ranks.items[i];
        planned = greater(planned, sim->movers[rank].substeps);
        if (sim->movers[rank].substeps > 0)
            demand = greater(demand, sim->support->nodes[rank].demand);
    }
    // A new pile bears nothing yet, and its weight must cross it several times in the first frame,
    // be it a square or a tower.
    if (planned == 0) {
        demand = lesser(CROSSINGS * members, (double)CHEAP_WORK / (double)piles->touches.count);
        planned = greater(demand, 3 * CROSSINGS * sqrt(members));
    }
    int substeps = (int)clamp(planned, LEAST_SUBSTEPS, MOST_SUBSTEPS);
    Sinking sinking;
    for (;; substeps = 2 * substeps < MOST_SUBSTEPS ? 2 * substeps : MOST_SUBSTEPS) {
        springs_run(&piles->springs, substeps);
        sinking = measure_sinking(sim);
        if (sinking.deepest <= PILE_RETRY || substeps == MOST_SUBSTEPS)
            break;
    }
    springs_finish(&piles->springs);
    demand = greater(substeps * sqrt(sinking.give / PILE_FINE_AIM), DEMAND_KEPT * demand);
    planned = clamp(substeps_for(piles, demand), 0.9 * substeps, 1.5 * substeps);
    for (size_t i = 0; i < piles->ranks.count; i++) {
        sim->movers[piles->ranks.items[i]].substeps = (uint16_t)planned;
        sim->support->nodes[piles->ranks.items[i]].demand = (float)lesser(demand, MOST_DEMAND);
    }
}

void piles_form(Sim *sim, bool any) {
    if (any)
        piles_reach(sim);
    sim->piles->ever_formed |= any;
    for (size_t i = 0; i < sim->awake.count && sim->piles->ever_formed; i++) {
        Rank rank = sim->awake.items[i];
        Mover *mover = &sim->movers[rank];
        mover->in_pile = any && is_piled(sim, rank);
        if (mover->in_pile)
            sim->support->nodes[rank].push = 0;
        else
            mover->substeps = 0, mover->held_up = false;
    }
}

void piles_move(Sim *sim) {
    Support *support = sim->support;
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
    ARRAY_FREE(&piles->anchored);
    ARRAY_FREE(&piles->eventful);
    ARRAY_FREE(&piles->met);
}
