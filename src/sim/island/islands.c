#include "sim/island/islands.h"

#include "sim/body/awake.h"
#include "sim/body/kick.h"
#include "sim/island/choice.h"
#include "sim/island/inspection.h"
#include "sim/island/pile_sleep.h"
#include "sim/life/sleep.h"

enum {
    // Each round brings in the bodies that the last one pushed sideways.
    MOST_ROUNDS = 2 * EXACT_GROUP,
    // Islands up to this size are solved afresh, so that redundant contacts share equally.
    FRESH_ISLAND = 2
};

void islands_create(Islands *islands, Life *life, Substeps *substeps) {
    *islands = (Islands){.env = life->env,
                         .bodies = life->bodies,
                         .life = life,
                         .substeps = substeps,
                         .manifolds.life = life,
                         .forest.bodies = life->bodies,
                         .reach = {.manifolds = &islands->manifolds, .forest = &islands->forest},
                         .piles = {.life = life, .manifolds = &islands->manifolds},
                         .system.contacts = life->contacts};
}

void islands_destroy(Islands *islands) {
    manifolds_free(&islands->manifolds);
    forest_free(&islands->forest);
    pile_reach_free(&islands->reach);
    piles_free(&islands->piles);
    system_free(&islands->system);
    ARRAY_FREE(&islands->exact);
}

static Manifold *manifold_at(const Islands *islands, uint32_t index) {
    return index == NONE ? NULL : &islands->manifolds.all.items[index];
}

INLINE Node *island_holding(Islands *islands, const Manifold *manifold) {
    return island_of(&islands->forest, pair_owner(islands->bodies, &manifold->pair));
}

static bool falls_short(const Islands *islands, const Manifold *manifold) {
    return -closing_speed(islands->bodies, &manifold->pair, manifold->normal) <
           manifold->target - 0x1p-10 * manifold->slack / islands->env->dt;
}

INLINE void activate(Islands *islands, Manifold *manifold) {
    manifold->active = true;
    Node *island = both_dynamic(islands->bodies, &manifold->pair)
                       ? join_islands(&islands->forest, manifold->pair.a, manifold->pair.b)
                       : island_holding(islands, manifold);
    island->unsolved = island->unsolved || falls_short(islands, manifold);
    island->lasting |= manifold->lasting;
    island->turns |= islands->bodies->may_curve && pair_turns(islands->bodies, &manifold->pair);
}

static void join_linkages(Islands *islands) {
    const Bodies *bodies = islands->bodies;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Rank rank = bodies->awake.items[i];
        FOR_LINKS (link, bodies, rank) {
            if (!is_intact(link) || !is_dynamic(bodies, rank))
                continue;
            Rank other = link_other(link, rank);
            Node *island = is_dynamic(bodies, other) ? join_islands(&islands->forest, rank, other)
                                                     : island_of(&islands->forest, rank);
            island->turns = true;
        }
        if (is_dynamic(bodies, rank) && is_on_joint(bodies, rank))
            island_of(&islands->forest, rank)->linked++;
    }
}

// Returns whether any island may be a pile.
static bool form_islands(Islands *islands, Kick kick) {
    Forest *forest = &islands->forest;
    manifolds_find(&islands->manifolds, kick);
    if (!allocated(islands->env, forest_plant(forest)))
        return false;
    for (uint32_t i = 0; i < islands->manifolds.all.count; i++)
        if (manifold_at(islands, i)->active ||
            sleeper_in(islands->bodies, &manifold_at(islands, i)->pair) != NONE)
            activate(islands, manifold_at(islands, i));
    if (kick == FIRST_KICK && islands->bodies->joints->count > 0)
        join_linkages(islands);
    return kick == FIRST_KICK && nominate_piles(forest, &islands->manifolds);
}

INLINE void list_in_island(Islands *islands, uint32_t index) {
    Manifold *manifold = manifold_at(islands, index);
    Node *island = island_holding(islands, manifold);
    manifold->next = island->first_manifold;
    island->first_manifold = index;
}

static void leave_to_exact_solve(Islands *islands, uint32_t index) {
    Manifold *manifold = manifold_at(islands, index);
    if (manifold->is_sketch) {
        complete_sketch(&islands->manifolds, manifold);
        activate(islands, manifold);
    }
    allocated(islands->env, ARRAY_PUSH(&islands->exact, index));
}

// Going backwards leaves a pile's list in order.
static void deal_manifolds(Islands *islands, bool any_pile) {
    const Bodies *bodies = islands->bodies;
    islands->exact.count = 0;
    for (uint32_t i = (uint32_t)islands->manifolds.all.count; i-- > 0;) {
        const Manifold *manifold = manifold_at(islands, i);
        const ShapePair *pair = &manifold->pair;
        if (!any_pile ||
            !(mover_of(bodies, pair->a)->in_pile || mover_of(bodies, pair->b)->in_pile)) {
            if (!manifold->struck && !manifold->near)
                leave_to_exact_solve(islands, i);
        } else if (pair_is_in_pile(bodies, pair)) {
            list_in_island(islands, i);
        }
    }
}

static void move_piles(Islands *islands) {
    const Forest *forest = &islands->forest;
    for (size_t i = 0; i < forest->members.count && !islands->env->failed; i++) {
        const Node *node = &forest->nodes[forest->members.items[i]];
        if (is_root(forest, forest->members.items[i]) && node->is_pile)
            pile_move(&islands->piles, node);
    }
    piles_report_hits(&islands->piles);
}

static bool is_pinched(const Contacts *contacts, Rank rank, Vec normal) {
    for (const Contact *contact = first_contact(contacts, rank); contact;
         contact = next_contact(contacts, contact, rank))
        if (contact->load > 0 &&
            vec_largest(vec_add(normal, pair_toward(&contact->pair, rank, contact->normal))) < HAIR)
            return true;
    return false;
}

// Between opposite faces any load is in balance, so a warm start would keep one for ever, and its
// friction would hold back a crate in a shaft. So a pinched body that slips along a wall or a
// ceiling starts from half of its load there, and the solve restores one that has a cause.
static double warmth(const Islands *islands, const Manifold *manifold) {
    const Bodies *bodies = islands->bodies;
    const ShapePair *pair = &manifold->pair;
    if (both_dynamic(bodies, pair))
        return 1;
    Rank rider = pair_owner(bodies, pair);
    Vec acceleration = acceleration_of(bodies, rider),
        before = vec_sub(islands->forest.nodes[rider].kicked,
                         kick_of(bodies, rider, islands->manifolds.kick)),
        slip = vec_across(vec_sub(before, velocity_of(bodies, pair_other(pair, rider))),
                          manifold->normal);
    Vec normal = pair_toward(pair, rider, manifold->normal);
    if (vec_dot(acceleration, normal) < -LEAST_LOAD * vec_largest(acceleration) ||
        vec_largest(slip) * islands->env->dt <= manifold->slack)
        return 1;
    return is_pinched(islands->life->contacts, rider, normal) ? 0.5 : 1;
}

// In a conflict, easing and friction are the first things to go.
static void add_rows(Islands *islands, const Node *island, bool in_conflict) {
    double time = kick_time(islands->env);
    system_clear(&islands->system);
    for (const Manifold *manifold = manifold_at(islands, island->first_manifold); manifold;
         manifold = manifold_at(islands, manifold->next)) {
        const Contact *contact = contact_at(islands->life->contacts, manifold->contact);
        Row *row = system_add(&islands->system, &manifold->pair, manifold->normal);
        if (!row)
            return;
        row->target = in_conflict ? lesser(manifold->target, 0) : manifold->target;
        row->friction = in_conflict ? 0 : pair_material(islands->env, &manifold->pair).friction;
        if (contact && !in_conflict && island->count > FRESH_ISLAND) {
            double span = row->friction > 0 ? time * warmth(islands, manifold) : time;
            row->impulse = contact->load * span;
            row->tangent_impulse =
                vec_scale(vec_across(contact->tangent_load, manifold->normal), span);
        }
    }
}

static void solve_island(Islands *islands, Node *island) {
    System *system = &islands->system;
    const Indices *ranks = &system->ranks;
    add_rows(islands, island, false);
    for (size_t i = 0; i < ranks->count; i++)
        body_set_velocity(islands->bodies, ranks->items[i],
                          islands->forest.nodes[ranks->items[i]].kicked);
    if (system_solve(system) == SOLVE_CONFLICT) {
        add_rows(islands, island, true);
        if (system_solve(system) == SOLVE_CONFLICT)
            system_crush(system);
    }
    if (islands->env->failed)
        return;
    for (size_t i = 0; i < ranks->count; i++)
        body_set_velocity(islands->bodies, ranks->items[i],
                          system->solver.bodies.items[i].velocity);
    const Row *row = system->solver.rows.items;
    double heaviest_load = 0;
    for (size_t i = 0; i < system->solver.rows.count; i++)
        heaviest_load = greater(heaviest_load, row[i].impulse);
    for (Manifold *manifold = manifold_at(islands, island->first_manifold); manifold;
         manifold = manifold_at(islands, manifold->next), row++) {
        bool bears = row->impulse > LEAST_LOAD * heaviest_load;
        manifold->impulse = bears ? row->impulse : 0;
        manifold->tangent_impulse = bears ? row->tangent_impulse : vec_zero();
    }
    island->unsolved = false;
}

static void solve_islands(Islands *islands) {
    Forest *forest = &islands->forest;
    for (size_t i = 0; i < forest->members.count; i++)
        forest->nodes[forest->members.items[i]].first_manifold = NONE;
    for (size_t i = 0; i < islands->exact.count; i++)
        if (manifold_at(islands, islands->exact.items[i])->active)
            list_in_island(islands, islands->exact.items[i]);
    for (size_t i = 0; i < forest->members.count && !islands->env->failed; i++) {
        Node *island = &forest->nodes[forest->members.items[i]];
        if (island->first_manifold != NONE && island->unsolved && !island->turns)
            solve_island(islands, island);
    }
}

static bool activate_pushed(Islands *islands) {
    bool any = false;
    for (size_t i = islands->exact.count; i-- > 0;) {
        Manifold *manifold = manifold_at(islands, islands->exact.items[i]);
        if (!manifold->active && falls_short(islands, manifold)) {
            activate(islands, manifold);
            any = true;
        }
    }
    return any;
}

// An island in which something turns takes its kick in substeps, which go by its contacts.
static void admit_turning(Islands *islands) {
    Contacts *contacts = islands->life->contacts;
    Forest *forest = &islands->forest;
    for (size_t i = islands->exact.count; i-- > 0;) {
        Manifold *manifold = manifold_at(islands, islands->exact.items[i]);
        if (!manifold->active || !island_holding(islands, manifold)->turns)
            continue;
        manifold->active = false;
        if (!contact_find(contacts, &manifold->pair))
            contact_begin(contacts, &manifold->pair, CONTACT_TOUCHING, manifold->normal,
                          manifold->floor);
    }
    for (size_t i = 0; i < forest->members.count; i++) {
        Rank rank = forest->members.items[i];
        if (mover_of(islands->bodies, rank)->in_pile || !island_of(forest, rank)->turns)
            continue;
        body_set_velocity(islands->bodies, rank, forest->nodes[rank].kicked);
        substeps_admit(islands->substeps, rank);
    }
}

static void remember_load(Islands *islands, const Manifold *manifold) {
    Contacts *contacts = islands->life->contacts;
    const Contact *contact = contact_at(contacts, manifold->contact);
    if (!contact && manifold->impulse > 0)
        contact = contact_obtain(contacts, &manifold->pair, manifold->normal);
    double time = kick_time(islands->env);
    if (contact)
        contact_bear_exactly(contacts, contact,
                             &(Bearing){manifold->normal, manifold->floor, manifold->impulse,
                                        manifold->impulse / time,
                                        vec_divide(manifold->tangent_impulse, time),
                                        manifold->impulse > 0, manifold->tangent_impulse});
}

static void finish_manifolds(Islands *islands) {
    for (size_t i = islands->exact.count; i-- > 0;) {
        const Manifold *manifold = manifold_at(islands, islands->exact.items[i]);
        if (!manifold->active)
            continue;
        remember_load(islands, manifold);
        if (!is_still(islands->bodies, manifold->pair.a) ||
            !is_still(islands->bodies, manifold->pair.b))
            island_holding(islands, manifold)->restless = true;
    }
}

static void finish_bodies(Islands *islands) {
    Forest *forest = &islands->forest;
    for (size_t i = 0; i < forest->members.count; i++) {
        Rank rank = forest->members.items[i];
        if (mover_of(islands->bodies, rank)->in_pile || island_of(forest, rank)->turns)
            continue;
        deduct_support(islands->bodies, rank, forest->nodes[rank].kicked);
        island_of(forest, rank)->restless |= !settles_exactly(islands->life, rank);
    }
    for (size_t i = 0; i < forest->members.count; i++) {
        Rank rank = forest->members.items[i];
        const Node *island = island_of(forest, rank);
        if (!mover_of(islands->bodies, rank)->in_pile && !island->restless && !island->turns)
            body_make_drowsy(islands->bodies, rank);
    }
}

void islands_support(Islands *islands, Kick kick) {
    Env *env = islands->env;
    enter_phase(env, PHASE_SUPPORT);
    if (kick == FIRST_KICK)
        piles_wake(&islands->piles);
    bool any_pile = form_islands(islands, kick);
    // A pile needs to know what is near it, which the search leaves out while there is none.
    if (any_pile && !islands->bodies->has_piles) {
        bodies_set_has_piles(islands->bodies, true);
        form_islands(islands, kick);
    }
    if (any_pile) {
        pile_reach(&islands->reach);
        confirm_piles(&islands->forest);
    }
    if (kick == FIRST_KICK && !env->failed)
        piles_enrol(&islands->piles, &islands->forest, any_pile);
    if (env->failed)
        return;
    deal_manifolds(islands, any_pile);
    if (any_pile)
        move_piles(islands);
    for (int round = 0; round < MOST_ROUNDS && !env->failed; round++) {
        solve_islands(islands);
        if (!activate_pushed(islands))
            break;
    }
    env->phases[PHASE_SUPPORT].count += islands->manifolds.all.count;
    if (env->failed)
        return;
    if (islands->bodies->may_curve)
        admit_turning(islands);
    finish_manifolds(islands);
    if (kick == SECOND_KICK)
        return;
    finish_bodies(islands);
    if (!env->options.no_shortcuts)
        forecast_inherit(islands->life->forecast,
                         any_pile ? manifolds_unclear(&islands->manifolds)
                                  : islands->manifolds.candidates,
                         &islands->forest.members);
}
