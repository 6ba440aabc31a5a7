#include "sim/impact/lone.h"

#include "sim/contact/virial.h"
#include "sim/life/fate.h"

INLINE bool is_free(const Impacts *impacts, Rank rank) {
    const Mover *mover = mover_of(impacts->bodies, rank);
    const History *history = history_if_any(impacts, rank);
    if (!mover->plain || mover->turns || mover->jointed || mover->gait != GAIT_STRAIGHT ||
        mover->in_pile || mover->accounted || (history && history->zone != NONE) ||
        !vec_is_zero(lag_of(impacts->bodies, rank)))
        return false;
    return mover->type != BODY_DYNAMIC || (mover->awake && mover->contacts.count == 0);
}

// Whether a body has come far enough since its last hit that this one cannot be part of a jam.
INLINE bool has_had_room(const Impacts *impacts, Rank rank, const ShapePair *pair, double closing) {
    const Bodies *bodies = impacts->bodies;
    const History *history = history_if_any(impacts, rank);
    if (!is_dynamic(bodies, rank))
        return false;
    if (!history || history->last_hit < 0)
        return true;
    double fuzz =
        (double)mover_of(bodies, pair->a)->proxy.fuzz + mover_of(bodies, pair->b)->proxy.fuzz;
    return (impacts->env->now - history->last_hit) * closing >
           WEDGED * fuzz + CRAMPED * pair_width(bodies, pair);
}

INLINE void send_off(Impacts *impacts, Rank rank, Vec position, Vec velocity) {
    if (!is_dynamic(impacts->bodies, rank))
        return;
    history_of(impacts, rank)->last_hit = impacts->env->now;
    begin_course(impacts->bodies, rank, position, velocity);
}

// Whether legs of the usual length are too short to bring them together from behind.
INLINE bool has_room_to_part(const Bodies *bodies, const Mover *a, const Mover *b, int dimensions) {
    return (a->proxy.leg_doublings | b->proxy.leg_doublings) == 0 &&
           (FAST + 2) * (highest_in(a->shape->half, dimensions) +
                         highest_in(b->shape->half, dimensions)) <
               bodies->env->torus.least_half;
}

// Convex bodies that part at more than a rounding's speed cannot meet again on these courses. The
// normals of other shapes than these may have been found by iteration.
INLINE bool parts_for_good(const Bodies *bodies, const Mover *a, const Mover *b, double speed,
                           int dimensions) {
    return !bodies->net &&
           (!bodies->env->torus.wraps || has_room_to_part(bodies, a, b, dimensions)) &&
           a->shape->kind <= SHAPE_BOX && b->shape->kind <= SHAPE_BOX &&
           speed >
               HAIR * highest_in(vec_max(vec_abs(a->velocity), vec_abs(b->velocity)), dimensions);
}

INLINE bool bounce_as(Impacts *impacts, const Prediction *due, int dimensions) {
    const Env *env = impacts->env;
    const Bodies *bodies = impacts->bodies;
    const ShapePair *pair = &due->pair;
    if (due->at_corner || env->now == 0 || env->dt - env->now <= HAIR * env->dt ||
        !is_free(impacts, pair->a) || !is_free(impacts, pair->b))
        return false;
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    for (int side = 0; side < 2; side++) {
        const Mover *mover = side ? b : a;
        if (mover->type == BODY_DYNAMIC)
            broad_prefetch(impacts->contacts->broad, &mover->proxy, dimensions);
    }
    Vec normal = vec_in(due->normal, dimensions), velocities[2];
    Incidence incidence = incidence_of(bodies, pair, normal, dimensions);
    if (is_slow(bodies, pair, normal, incidence.speed) || !rebounds(&incidence) ||
        !(has_had_room(impacts, pair->a, pair, incidence.closing) ||
          has_had_room(impacts, pair->b, pair, incidence.closing)))
        return false;
    if (!both_dynamic(bodies, pair) && seams_are_near(impacts->contacts, pair, normal))
        return false;
    Row row = solve_lone_hit(bodies, pair, normal, &incidence, true, velocities, dimensions);

    Vec at_a = vec_in(straight_position_at(bodies, pair->a, env->now), dimensions),
        at_b = vec_in(straight_position_at(bodies, pair->b, env->now), dimensions);
    Placement placement = {a->shape, b->shape,
                           vec_in(shortest_offset(bodies, at_a, at_b), dimensions), 0};
    // Only the faces of other shapes need slack to tell where they touch.
    if (a->shape->kind != SHAPE_BALL && b->shape->kind != SHAPE_BALL)
        placement.slack = slack_of(env, a, b, &placement, at_a, at_b, dimensions);
    send_off(impacts, pair->a, at_a, velocities[0]);
    send_off(impacts, pair->b, at_b, velocities[1]);
    ContactRecord record = hit_record(env, pair, vec_add(at_a, touch_point(&placement, normal)),
                                      normal, incidence.speed, row.impulse, row.tangent_impulse);
    add_virial(impacts->contacts, pair, normal, row.impulse, row.tangent_impulse);
    journal_add(impacts->life->journal, &record);
    Parting parting = NO_PARTING;
    if (pair_is_fated(bodies, pair))
        meet_fates(impacts->life, pair);
    else
        parting =
            (Parting){{pair->a, pair->b},
                      parts_for_good(bodies, a, b, incidence.material.restitution * incidence.speed,
                                     dimensions)};
    forecast_unswept(impacts->life->forecast, parting);
    return true;
}

HOT bool bounce_alone(Impacts *impacts, const Prediction *due) {
    return IN_SPACE(impacts->env->dimensions, bounce_as, impacts, due);
}
