#include "sim/island/pile_finish.h"

#include "sim/contact/bounce.h"
#include "sim/contact/virial.h"
#include "sim/island/pile_points.h"
#include "sim/island/pile_vouch.h"

typedef struct {
    Piles *piles;
    uint32_t first_course;
} Finish;

static double bounce(SoftSolver *solver, const SoftRow *row, const SoftLever *lever,
                     Material material, double speed) {
    double impulse = late_bounce(material, speed, soft_parting(solver, row, lever),
                                 soft_mobility(solver, row, lever), row->impulse);
    soft_push(solver, row, lever, impulse);
    return impulse;
}

// Spin presses a pair together, and so raises its threshold.
static bool is_only_spun(const Bodies *bodies, const Manifold *manifold, double speed) {
    const ShapePair *pair = &manifold->pair;
    return pair_swings(bodies, pair) &&
           speed < arc_threshold(bodies, pair, manifold->normal, pair_material(bodies->env, pair),
                                 NULL, manifold->slack);
}

// Returns whether the pair bounced.
static bool report_hit(Piles *piles, const Manifold *manifold, const SoftRow *row,
                       const SoftLever *lever) {
    const Bodies *bodies = piles->life->bodies;
    const Env *env = bodies->env;
    const ShapePair *pair = &manifold->pair;
    double speed = closing_speed(bodies, pair, manifold->normal) -
                   soft_spun(&piles->solver, row, lever),
           gap = manifold->gap;
    bool fast = manifold->near ? !is_slow(bodies, pair, manifold->normal, speed) : manifold->struck;
    Material material = fast ? pair_material(env, pair) : (Material){0};
    if (is_bouncy(material) && is_only_spun(bodies, manifold, speed))
        material = (Material){0};
    bool leans = manifold->mended || (!manifold->near && manifold->target == 0);
    if (manifold->lasting ? !is_bouncy(material) : leans && !fast)
        return false;

    // A pair that its own speed would not have closed was brought together by the others.
    double meeting = speed * env->dt > gap ? greater(gap, 0) / speed : env->dt / 2;
    Pose pose = pose_at(bodies, pair, speed > 0 ? meeting : 0);
    ContactRecord record = record_now(bodies, EVENT_HIT, pair, &pose, manifold->normal);
    record.time = lesser(env->start_time + meeting, env->end_time);
    record.speed = greater(speed, gap / env->dt);
    record.impulse =
        row->impulse +
        (is_bouncy(material) ? bounce(&piles->solver, row, lever, material, speed) : 0);
    record.friction = row->tangent_impulse;
    add_virial(piles->life->contacts, pair, manifold->normal, record.impulse - row->impulse,
               vec_zero());
    allocated(bodies->env, ARRAY_PUSH(&piles->hits, record));
    return is_bouncy(material);
}

// A pair that begins or ends within a plane needs a contact to be held by it. So does one that is
// near enough for its faces to turn in to meet it.
static bool sinks(const Piles *piles, size_t first_row) {
    double room = pair_swings(piles->life->bodies, &manifold_of_row(piles, first_row)->pair)
                      ? PILE_RELEASE * piles->solver.rows.items[first_row].width
                      : 0;
    for (size_t i = first_row;
         i == first_row || (i < piles->rows.count && !is_first_of_pair(piles, i)); i++) {
        const SoftRow *row = &piles->solver.rows.items[i];
        if (row->gap + lesser(soft_opened(&piles->solver, row), 0) < room)
            return true;
    }
    return false;
}

INLINE void finish_pair(const Finish *finish, size_t index, const SoftRow *row,
                        const SoftLever *lever) {
    Contacts *contacts = finish->piles->life->contacts;
    const Manifold *manifold = manifold_of_row(finish->piles, index);
    const Contact *contact = contact_at(contacts, manifold->contact);
    bool bounced = row->impulse > 0 && !is_routine(manifold) &&
                   report_hit(finish->piles, manifold, row, lever);
    if (!contact && (row->impulse > 0 || sinks(finish->piles, index)))
        contact = contact_begin(contacts, &manifold->pair, CONTACT_TOUCHING, manifold->normal, 0);
    bool pressed = !bounced && row->impulse > 0;
    if (contact)
        contact_bear_softly(
            contacts, contact,
            &(Bearing){manifold->normal, manifold->floor, row->impulse, bounced ? 0 : row->load,
                       bounced ? vec_zero() : row->tangent_load,
                       finish->piles->whole.weight > 0 && pressed, row->tangent_impulse},
            pressed || row->gap < 0, barrier_in(finish->piles));
    if (contact && lever)
        remember_point_loads(finish->piles, index, contact, bounced);
}

INLINE void finish_row(const Finish *finish, size_t index) {
    const SoftSolver *solver = &finish->piles->solver;
    if (!solver->turns) {
        finish_pair(finish, index, &solver->rows.items[index], NULL);
    } else if (manifold_of_row(finish->piles, index)->point_count == 1) {
        finish_pair(finish, index, &solver->rows.items[index], &solver->levers.items[index]);
    } else {
        Resultant sum = resultant_of(finish->piles, index);
        finish_pair(finish, index, &sum.row, &sum.lever);
    }
}

static void finish_routine_rows(void *context, Chunk chunk) {
    const Finish *finish = context;
    const Piles *piles = finish->piles;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        prefetch_contact_ahead(piles, i);
        if (!is_first_of_pair(piles, i) || !is_routine(manifold_of_row(piles, i)))
            continue;
        finish_row(finish, i);
        vouch_for_pair(piles, i);
    }
}

// The solver has held the body's inertia still. Its angular momentum is what carries on, as far as
// that adds no energy.
static Vec spin_after(const Bodies *bodies, Rank rank, const SoftSpin *spin) {
    if (bodies->env->dimensions == 2 || !mover_of(bodies, rank)->swings)
        return spin->end_velocity;
    Quat before = turn_at(bodies, rank, 0);
    Mat3 inertia = inertia_at(bodies, rank, before),
         inverse =
             inverse_inertia_at(bodies, rank, quat_compose(quat_from_rotation(spin->turn), before));
    Vec momentum = mat3_apply(&inertia, spin->end_velocity), after = mat3_apply(&inverse, momentum);
    double had = vec_dot(momentum, spin->end_velocity), has = vec_dot(momentum, after);
    return has > had && had >= 0 ? vec_scale(after, sqrt(had / has)) : after;
}

static void follow(Piles *piles, size_t index, uint32_t course) {
    Bodies *bodies = piles->life->bodies;
    Rank rank = piles->ranks.items[index];
    const SoftMotion *motion = &piles->solver.bodies.items[index];
    double dt = bodies->env->dt;
    // Under verlet, the second half of what was not spread is still to come.
    double still_to_kick = (1 - piles->spread.items[index]) * (dt - kick_time(bodies->env));
    Vec acceleration = acceleration_of(bodies, rank), net = net_acceleration(bodies, rank),
        before = vec_sub(velocity_of(bodies, rank), kick_of(bodies, rank, FIRST_KICK));
    // A body that rattles is unloaded at the frame's end, but must not then take a whole kick.
    Vec gained = vec_add_scaled(vec_sub(motion->end_velocity, before), acceleration, still_to_kick);
    piles->members[rank].held_up = vec_dot(gained, net) < vec_dot(net, net) * dt / 2;
    piles->gains.items[index] = gained;
    set_path(bodies, rank, course, vec_divide(motion->travel, dt),
             vec_add_scaled(motion->end_velocity, acceleration, still_to_kick));
    if (piles->solver.turns && mover_of(bodies, rank)->spins) {
        const SoftSpin *spin = &piles->solver.spins.items[index];
        set_turning(bodies, rank, vec_divide(spin->turn, dt), spin_after(bodies, rank, spin));
    }
}

static void finish_bodies(void *context, Chunk chunk) {
    const Finish *finish = context;
    for (size_t i = chunk.first; i < chunk.end; i++)
        follow(finish->piles, i, finish->first_course + (uint32_t)i);
}

void pile_finish(Piles *piles) {
    Bodies *bodies = piles->life->bodies;
    Finish finish = {.piles = piles};
    parallel_for(bodies->env->pool, piles->rows.count, finish_routine_rows, &finish);
    for (size_t i = 0; i < piles->eventful.count; i++)
        finish_row(&finish, piles->eventful.items[i]);
    for (size_t i = 0; wants_virial(piles->life->contacts) && i < piles->rows.count; i++) {
        const SoftRow *row = &piles->solver.rows.items[i];
        add_virial(piles->life->contacts, &manifold_of_row(piles, i)->pair, row->normal,
                   row->impulse, row->tangent_impulse);
    }
    pile_links_finish(&piles->links, &piles->solver);
    finish.first_course = reserve_courses(bodies, piles->ranks.count);
    parallel_for(bodies->env->pool, piles->ranks.count, finish_bodies, &finish);
    INVARIANT(bodies->env->failed || vouching_is_sound(piles));
}
