#include "sim/island/pile_rows.h"

#include "sim/body/kick.h"
#include "sim/island/pile_points.h"
#include "sim/solver/soft_layout.h"

static inline bool add_member(Piles *piles, Rank rank) {
    uint32_t *number = &piles->members[rank].number;
    if ((*number < piles->ranks.count && piles->ranks.items[*number] == rank) ||
        !is_movable(piles->life->bodies, rank))
        return true;
    *number = (uint32_t)piles->ranks.count;
    return ARRAY_PUSH(&piles->ranks, rank);
}

INLINE bool enlist(Piles *piles, uint32_t index, bool is_first) {
    const Manifold *manifold = &piles->manifolds->all.items[index];
    const ShapePair *pair = &manifold->pair;
    if (manifold->is_sketch)
        return add_member(piles, pair->a) && add_member(piles, pair->b) &&
               ARRAY_PUSH(&piles->rows, index);
    uint32_t row = (uint32_t)piles->rows.count;
    // Bodies that were built flush bear no load yet, but are about to.
    if (manifold->active && !manifold->lasting && manifold->target == 0)
        piles->members[pair->a].held_up = piles->members[pair->b].held_up = true;
    const Bodies *bodies = piles->life->bodies;
    bool is_bedded = sleeper_in(bodies, pair) != NONE;
    return add_member(piles, pair->a) && add_member(piles, pair->b) &&
           ((both_dynamic(bodies, pair) && !is_bedded) || ARRAY_PUSH(&piles->anchored, row)) &&
           (!is_bedded || ARRAY_PUSH(&piles->bedded, row)) &&
           (is_routine(manifold) || !is_first || ARRAY_PUSH(&piles->eventful, row)) &&
           ARRAY_PUSH(&piles->rows, index);
}

static void add_surface_slip(const Bodies *bodies, const Manifold *manifold, Rank rider,
                             SoftMotion *anchor) {
    Vec slip = surface_slip(bodies, &manifold->pair, manifold->normal);
    anchor->velocity = vec_sub(anchor->velocity, pair_toward(&manifold->pair, rider, slip));
}

static bool enlist_planes(Piles *piles, uint32_t first_manifold) {
    for (uint32_t i = first_manifold; i != NONE; i = piles->manifolds->all.items[i].next)
        if (!enlist(piles, i, true))
            return false;
    return true;
}

static bool enlist_points(Piles *piles, uint32_t first_manifold) {
    const ManifoldList *all = &piles->manifolds->all;
    piles->listed.count = 0;
    if (!ARRAY_RESERVE(&piles->listed, all->count) ||
        !ARRAY_RESERVE(&piles->points, all->count * most_points(piles->life->contacts)))
        return false;
    for (uint32_t i = first_manifold; i != NONE; i = all->items[i].next)
        piles->listed.items[piles->listed.count++] = i;
    find_pile_points(piles);
    for (size_t i = 0; i < piles->listed.count; i++) {
        const Manifold *manifold = &all->items[piles->listed.items[i]];
        if (manifold->point_count == 0 &&
            !(add_member(piles, manifold->pair.a) && add_member(piles, manifold->pair.b)))
            return false;
        for (int point = 0; point < manifold->point_count; point++)
            if (!enlist(piles, piles->listed.items[i], point == 0))
                return false;
    }
    return true;
}

// A body on a joint is in the pile although it may touch nothing.
static bool enlist_linked(Piles *piles) {
    PileLinks *links = &piles->links;
    const Indices *linked = &links->levers.ranks;
    pile_links_gather(links, piles->life, &piles->ranks);
    links->numbers.count = 0;
    for (size_t i = 0; i < linked->count; i++)
        if (!add_member(piles, linked->items[i]) ||
            !ARRAY_PUSH(&links->numbers, piles->members[linked->items[i]].number))
            return false;
    return true;
}

// Each row on a body that cannot be pushed has an anchor of its own.
static void anchor_obstacles(Piles *piles) {
    const Bodies *bodies = piles->life->bodies;
    for (uint32_t i = 0; i < piles->anchored.count; i++) {
        const Manifold *manifold = manifold_of_row(piles, piles->anchored.items[i]);
        SoftRow *row = &piles->solver.rows.items[piles->anchored.items[i]];
        Rank owner = rider_of(bodies, &manifold->pair), other = pair_other(&manifold->pair, owner);
        row->a = row->b = (uint32_t)piles->ranks.count + i;
        piles->solver.bodies.items[row->a] = (SoftMotion){.position = center_of(bodies, owner),
                                                          .velocity = velocity_of(bodies, other)};
        if (piles->solver.turns)
            piles->solver.spins.items[row->a] = (SoftSpin){.velocity = spin_at(bodies, other, 0)};
        if (pair_conveys(bodies, &manifold->pair))
            add_surface_slip(bodies, manifold, owner, &piles->solver.bodies.items[row->a]);
    }
}

static void describe_rows(void *context, Chunk chunk) {
    const Piles *piles = context;
    const Bodies *bodies = piles->life->bodies;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        prefetch_contact_ahead(piles, i);
        if (!is_first_of_pair(piles, i))
            continue;
        const Manifold *manifold = manifold_of_row(piles, i);
        const ShapePair *pair = &manifold->pair;
        const Contact *contact =
            manifold->near ? NULL : contact_at(piles->life->contacts, manifold->contact);
        SoftRow *row = &piles->solver.rows.items[i];
        if (is_movable(bodies, pair->a))
            row->a = piles->members[pair->a].number;
        if (is_movable(bodies, pair->b))
            row->b = piles->members[pair->b].number;
        row->normal = manifold->normal;
        row->gap = manifold->gap;
        row->width = pair_width(bodies, pair);
        Rank sleeper = sleeper_in(bodies, pair);
        row->held_inverse_mass = sleeper == NONE ? 0 : 1 / mass_of(bodies, sleeper);
        row->friction = pair_material(bodies->env, pair).friction;
        row->load = contact ? contact->load : 0;
        row->tangent_load = contact ? contact->tangent_load : vec_zero();
        if (!piles->solver.turns)
            continue;
        for (int point = 1; point < manifold->point_count; point++) {
            SoftRow own = *row;
            own.a = is_movable(bodies, pair->a) ? row->a : row[point].a;
            own.b = is_movable(bodies, pair->b) ? row->b : row[point].b;
            row[point] = own;
        }
        describe_levers(piles, i, contact);
    }
}

static void sum_loads(Piles *piles) {
    Vec *borne = piles->borne.items;
    memset(borne, 0, piles->borne.count * sizeof *borne);
    for (size_t i = 0; i < piles->solver.rows.count; i++) {
        const SoftRow *row = &piles->solver.rows.items[i];
        Vec force = vec_add_scaled(row->tangent_load, row->normal, row->load);
        borne[row->a] = vec_sub(borne[row->a], force);
        borne[row->b] = vec_add(borne[row->b], force);
    }
}

// A body that something holds up takes its kick little by little, as its support does. A free one
// takes it at once, as it would outside the pile, or the two would drift apart.
static void describe_bodies(void *context, Chunk chunk) {
    const Piles *piles = context;
    const Bodies *bodies = piles->life->bodies;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        Rank rank = piles->ranks.items[i];
        SoftMotion *motion = &piles->solver.bodies.items[i];
        *motion = (SoftMotion){.position = center_of(bodies, rank),
                               .velocity = velocity_of(bodies, rank),
                               .inverse_mass = 1 / mass_of(bodies, rank)};
        if (piles->solver.turns)
            piles->solver.spins.items[i] = (SoftSpin){
                .velocity = spin_at(bodies, rank, 0),
                .inverse_inertia = inverse_inertia_at(bodies, rank, turn_at(bodies, rank, 0))};
        piles->spread.items[i] = 0;
        Vec net = net_acceleration(bodies, rank),
            held = vec_scale(piles->borne.items[i], motion->inverse_mass);
        if (!mover_of(bodies, rank)->forced || vec_is_zero(net))
            continue;
        double spread = piles->members[rank].held_up || is_on_joint(bodies, rank)
                            ? 1
                            : clamp(-2 * vec_dot(held, net) / vec_dot(net, net), 0, 1);
        motion->velocity =
            vec_add_scaled(motion->velocity, kick_of(bodies, rank, FIRST_KICK), -spread);
        motion->kick = vec_scale(net, spread * bodies->env->dt);
        piles->spread.items[i] = spread;
    }
}

static void weigh(Piles *piles) {
    WholePile *whole = &piles->whole;
    *whole = (WholePile){.size = piles->ranks.count, .name = NONE};
    for (size_t i = 0; i < piles->ranks.count; i++) {
        Rank rank = piles->ranks.items[i];
        whole->weight += weight_of(piles->life->bodies, rank);
        if (piles->bedded.count == 0 && rank < whole->name)
            whole->name = rank;
    }
    for (size_t i = 0; i < piles->bedded.count; i++) {
        const WholePile *remembered = &piles->members[sleeper_under(piles, i)].whole;
        whole->size = remembered->size > whole->size ? remembered->size : whole->size;
        whole->weight = greater(whole->weight, remembered->weight);
        whole->name = remembered->name < whole->name ? remembered->name : whole->name;
    }
}

// The island knows only of the pairs that were active.
static bool any_turns(const Piles *piles, const Node *island) {
    const Manifold *all = piles->manifolds->all.items;
    bool turns = island->turns;
    for (uint32_t i = island->first_manifold; i != NONE && !turns; i = all[i].next)
        turns = pair_turns(piles->life->bodies, &all[i].pair);
    return turns;
}

bool pile_set_out(Piles *piles, const Node *island) {
    const Env *env = piles->life->env;
    SoftSolver *solver = &piles->solver;
    solver->dimensions = env->dimensions;
    solver->dt = env->dt;
    solver->portable = env->options.portable;
    solver->sums_friction =
        env->options.extras & (EXTRA_BIT(EXTRA_FRICTION) | EXTRA_BIT(EXTRA_PRESSURE));
    solver->pool = env->pool;
    solver->turns = piles->life->bodies->may_curve && any_turns(piles, island);
    piles->ranks.count = piles->rows.count = piles->anchored.count = piles->bedded.count =
        piles->eventful.count = 0;
    if (!(solver->turns ? enlist_points : enlist_planes)(piles, island->first_manifold) ||
        !enlist_linked(piles))
        return false;
    size_t members = piles->ranks.count, anchors = piles->anchored.count;
    if (!ARRAY_RESIZE(&solver->bodies, members + anchors) ||
        !ARRAY_RESIZE(&solver->rows, piles->rows.count) ||
        !ARRAY_RESIZE(&solver->spins, solver->turns ? members + anchors : 0) ||
        !ARRAY_RESIZE(&solver->levers, solver->turns ? piles->rows.count : 0) ||
        !ARRAY_RESIZE(&piles->borne, members + anchors) || !ARRAY_RESIZE(&piles->spread, members) ||
        !ARRAY_RESIZE(&piles->gains, members) || !ARRAY_RESIZE(&piles->reposes, members))
        return false;
    weigh(piles);
    anchor_obstacles(piles);
    parallel_for(env->pool, piles->rows.count, describe_rows, piles);
    sum_loads(piles);
    parallel_for(env->pool, members, describe_bodies, piles);
    return pile_links_set_out(&piles->links, solver) && soft_arrange(solver);
}
