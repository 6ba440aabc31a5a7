#include "sim/support.h"

#include "sim/forecast.h"
#include "sim/journal.h"
#include "sim/pile.h"
#include "sim/system.h"

enum {
    // Each round brings in the bodies that the last one pushed sideways.
    MOST_ROUNDS = 2 * EXACT_GROUP,
    STILL_FRAMES = 2,
    // Groups up to this size are solved afresh, so that redundant contacts share equally.
    FRESH_GROUP = 2
};

static bool falls_short(const Sim *sim, const Touch *touch) {
    double parting = vec_dot(pair_velocity(sim, &touch->pair), touch->normal);
    return parting < touch->target - 0x1p-10 * touch->slack / sim->dt;
}

static void activate(Sim *sim, Touch *touch) {
    touch->active = true;
    Node *group = is_dynamic(sim, touch->pair.a) && is_dynamic(sim, touch->pair.b)
                      ? join_groups(sim, touch->pair.a, touch->pair.b)
                      : group_root(sim, touch_owner(sim, touch));
    group->unsolved = group->unsolved || falls_short(sim, touch);
    group->lasting |= touch->lasting;
}

// Returns whether any group is a pile.
static bool form_groups(Sim *sim) {
    Support *support = sim->support;
    find_touches(sim);
    support->idle.count = 0;
    for (uint32_t i = 0; i < support->touches.count; i++)
        if (support->touches.items[i].active)
            activate(sim, &support->touches.items[i]);
        else
            allocated(sim, ARRAY_PUSH(&support->idle, i));
    bool any_pile = false;
    for (size_t i = 0; i < support->members.count && !support->after_move; i++) {
        Node *node = &support->nodes[support->members.items[i]];
        node->in_pile = node->count > EXACT_GROUP && (node->unsolved || node->lasting);
        any_pile |= node->in_pile;
    }
    return any_pile;
}

// A touch within a pile goes on its group's list, and one that has nothing to do with any is left
// to an exact solve. Going backwards leaves a group's list in order, and `exact` in reverse.
static void deal_touches(Sim *sim, bool any_pile) {
    Support *support = sim->support;
    support->exact.count = 0;
    for (uint32_t i = (uint32_t)support->touches.count; i-- > 0;) {
        Touch *touch = &support->touches.items[i];
        const Mover *a = &sim->movers[touch->pair.a], *b = &sim->movers[touch->pair.b];
        if (!any_pile || !(a->in_pile || b->in_pile)) {
            if (!touch->struck && !touch->near)
                allocated(sim, ARRAY_PUSH(&support->exact, i));
        } else if ((a->in_pile || a->type != BODY_DYNAMIC) &&
                   (b->in_pile || b->type != BODY_DYNAMIC)) {
            Node *group = group_root(sim, touch_owner(sim, touch));
            touch->next = group->first_touch;
            group->first_touch = i;
        }
    }
}

static void add_constraints(Sim *sim, const Node *group, bool eases) {
    system_clear(sim);
    for (uint32_t i = group->first_touch; i != NONE; i = sim->support->touches.items[i].next) {
        const Touch *touch = &sim->support->touches.items[i];
        const Link *link = link_at(sim, touch->link);
        Constraint *constraint = system_add(sim, &touch->pair, touch->normal);
        if (!constraint)
            return;
        constraint->target = eases ? touch->target : lesser(touch->target, 0);
        constraint->friction =
            eases ? pair_material(sim, touch->pair.a, touch->pair.b).friction : 0;
        if (link && eases && group->count > FRESH_GROUP) {
            constraint->impulse = link->load * kick_time(sim);
            constraint->grip = vec_scale(vec_across(link->grip, touch->normal), kick_time(sim));
        }
    }
}

static void solve_group(Sim *sim, Node *group) {
    Support *support = sim->support;
    System *system = sim->system;
    add_constraints(sim, group, true);
    for (size_t i = 0; i < system->ranks.count; i++)
        sim->movers[system->ranks.items[i]].velocity =
            support->nodes[system->ranks.items[i]].kicked;
    if (system_solve(sim) == SOLVE_CONFLICT) {
        add_constraints(sim, group, false);
        if (system_solve(sim) == SOLVE_CONFLICT)
            system_crush(sim);
    }
    if (sim->failed)
        return;
    for (size_t i = 0; i < system->ranks.count; i++)
        sim->movers[system->ranks.items[i]].velocity = system->solver.particles.items[i].velocity;
    const Constraint *constraint = system->solver.constraints.items;
    double heaviest_load = 0;
    for (size_t i = 0; i < system->solver.constraints.count; i++)
        heaviest_load = greater(heaviest_load, constraint[i].impulse);
    for (uint32_t i = group->first_touch; i != NONE;
         i = support->touches.items[i].next, constraint++) {
        bool bears = constraint->impulse > LEAST_LOAD * heaviest_load;
        support->touches.items[i].impulse = bears ? constraint->impulse : 0;
        support->touches.items[i].grip = bears ? constraint->grip : vec_zero();
    }
    group->unsolved = false;
}

static void solve_groups(Sim *sim) {
    Support *support = sim->support;
    for (size_t i = 0; i < support->members.count; i++)
        support->nodes[support->members.items[i]].first_touch = NONE;
    for (size_t i = 0; i < support->exact.count; i++) {
        Touch *touch = &support->touches.items[support->exact.items[i]];
        if (touch->active) {
            Node *group = group_root(sim, touch_owner(sim, touch));
            touch->next = group->first_touch;
            group->first_touch = support->exact.items[i];
        }
    }
    for (size_t i = 0; i < support->members.count && !sim->failed; i++) {
        Node *group = &support->nodes[support->members.items[i]];
        if (group->first_touch != NONE && group->unsolved)
            solve_group(sim, group);
    }
}

static bool activate_pushed(Sim *sim) {
    bool any = false;
    for (size_t i = sim->support->exact.count; i-- > 0;) {
        Touch *touch = &sim->support->touches.items[sim->support->exact.items[i]];
        if (!touch->active && falls_short(sim, touch)) {
            activate(sim, touch);
            any = true;
        }
    }
    return any;
}

static void remember_load(Sim *sim, const Touch *touch) {
    Link *link = link_at(sim, touch->link);
    if (!link && touch->impulse > 0 && (link = link_obtain(sim, &touch->pair)) && !link->crushed) {
        Facing facing = facing_at(sim, &touch->pair, 0);
        double gap = facing_gap_along(&facing, touch->normal);
        link->floor = gap < -touch->slack ? gap : 0;
    }
    if (!link)
        return;
    link->normal = touch->normal;
    link->load = touch->impulse / kick_time(sim);
    link->grip = vec_divide(touch->grip, kick_time(sim));
    link->press += touch->impulse;
    link->leans |= touch->impulse > 0;
    // Out of its pile, a resting pair is exact again.
    link->clumped &= !link->resting;
}

static bool is_still(const Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    if (mover->type != BODY_DYNAMIC)
        return !mover->forced && vec_is_zero(mover->velocity);
    return vec_largest(mover->velocity) <=
           LEAST_LOAD * vec_largest(acceleration_of(sim, rank)) * sim->dt;
}

static void finish_groups(Sim *sim) {
    Support *support = sim->support;
    for (size_t i = support->exact.count; i-- > 0;) {
        const Touch *touch = &support->touches.items[support->exact.items[i]];
        if (!touch->active)
            continue;
        remember_load(sim, touch);
        if (!is_still(sim, touch->pair.a) || !is_still(sim, touch->pair.b))
            group_root(sim, touch_owner(sim, touch))->restless = true;
    }
    for (size_t i = 0; i < support->members.count && !support->after_move; i++) {
        Rank rank = support->members.items[i];
        Mover *mover = &sim->movers[rank];
        if (mover->in_pile)
            continue;
        if (sim->net)
            sim->net[rank] = vec_add_scaled(mover->forced ? sim->net[rank] : vec_zero(),
                                            vec_sub(mover->velocity, support->nodes[rank].kicked),
                                            1 / kick_time(sim));
        Node *group = group_root(sim, rank);
        // Stillness at the top of a hop is not rest, so the kick itself must have been taken back.
        bool still =
            is_still(sim, rank) && vec_largest(net_acceleration(sim, rank)) <=
                                       LEAST_LOAD * vec_largest(acceleration_of(sim, rank));
        mover->still_frames =
            still ? mover->still_frames + (mover->still_frames < STILL_FRAMES) : 0;
        group->restless |= mover->still_frames < STILL_FRAMES;
    }
    for (size_t i = 0; i < support->members.count && !support->after_move; i++) {
        Rank rank = support->members.items[i];
        if (!sim->movers[rank].in_pile && !group_root(sim, rank)->restless)
            sim->movers[rank].drowsy = sim->someone_slept = true;
    }
}

void support_bodies(Sim *sim, bool after_move) {
    Support *support = sim->support;
    if (!support->nodes &&
        !allocated(sim, (support->nodes = calloc(sim->body_count, sizeof(Node))) != NULL))
        return;
    enter_phase(sim, PHASE_SUPPORT);
    support->after_move = after_move;
    bool any_pile = form_groups(sim);
    // A pile needs to know what is near it, which the search leaves out while there is none.
    if (any_pile && !sim->has_piles) {
        sim->has_piles = true;
        form_groups(sim);
    }
    if (!after_move && !sim->failed) {
        piles_form(sim, any_pile);
        sim->has_piles = any_pile;
    }
    deal_touches(sim, any_pile);
    if (any_pile)
        piles_move(sim);
    for (int round = 0; round < MOST_ROUNDS && !sim->failed; round++) {
        solve_groups(sim);
        if (!activate_pushed(sim))
            break;
    }
    if (!sim->failed)
        finish_groups(sim);
    if (!after_move && !sim->failed && !sim->options.no_shortcuts)
        forecast_inherit(sim, support->candidates, &support->members);
    sim->phases[PHASE_SUPPORT].count += support->touches.count;
}

void support_free(Support *support) {
    for (Finds *finds = support->finds; finds < support->finds + MOST_SHARES; finds++) {
        ARRAY_FREE(&finds->touches);
        ARRAY_FREE(&finds->apart);
        ARRAY_FREE(&finds->sleepers);
    }
    free(support->nodes);
    ARRAY_FREE(&support->members);
    ARRAY_FREE(&support->touches);
    ARRAY_FREE(&support->idle);
    ARRAY_FREE(&support->exact);
    ARRAY_FREE(&support->apart);
    ARRAY_FREE(&support->spare);
}
