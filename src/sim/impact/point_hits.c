#include "sim/impact/point_hits.h"

#include "sim/contact/lasting.h"
#include "sim/contact/seams.h"
#include "sim/contact/surface.h"
#include "sim/impact/jam.h"
#include "sim/impact/strike.h"

static void find_hit_footprint(const Impacts *impacts, const Hit *hit, Footprint *print) {
    const Bodies *bodies = impacts->bodies;
    const Contact *contact = contact_find(impacts->contacts, &hit->pair);
    TurnedManifold *manifold = &print->manifold;
    double scale = pair_scale(bodies, &hit->pair);
    find_footprint(impacts->contacts, &hit->pair, TOUCHING * scale, print);
    if (manifold->count == 0 || !hit->by_points) {
        *manifold = (TurnedManifold){
            hit->normal, 0, 1, {{.position = pose_point(&hit->pose, hit->normal)}}};
        return;
    }
    double most = manifold->gap + 4 * pose_slack(&print->pose) + FLUSH * scale;
    if (contact)
        most = greater(most, touching_gap(bodies, print));
    int kept = 0;
    for (int i = 0; i < manifold->count; i++)
        if (manifold->points[i].gap <= most)
            manifold->points[kept++] = manifold->points[i];
    manifold->count = kept > 0 ? kept : 1;
}

void hit_footprint(const Impacts *impacts, const Hit *hit, Footprint *print) {
    if (impacts->judged.hit == hit &&
        impacts->judged.stamps == stamps_of(impacts->bodies, hit->pair.a, hit->pair.b))
        *print = impacts->judged.print;
    else
        find_hit_footprint(impacts, hit, print);
}

// Mostly nothing moves before the hit is solved.
static void keep_footprint(Impacts *impacts, const Hit *hit, const Footprint *print) {
    const Bodies *bodies = impacts->bodies;
    if (impacts->hits.count > 1 || impacts->env->options.no_shortcuts ||
        has_contacts(bodies, hit->pair.a) || has_contacts(bodies, hit->pair.b))
        return;
    impacts->judged.hit = hit;
    impacts->judged.stamps = stamps_of(bodies, hit->pair.a, hit->pair.b);
    impacts->judged.print = *print;
}

// What a straight path hides of a body's true velocity along the normal.
static double hidden_speed(const Bodies *bodies, Rank rank, Vec normal) {
    const Env *env = bodies->env;
    return is_dynamic(bodies, rank) && mover_of(bodies, rank)->gait == GAIT_STRAIGHT
               ? vec_dot(net_acceleration(bodies, rank), normal) * (env->now - env->dt / 2)
               : 0;
}

// Under Euler, a body starts its frame with half a kick that nothing has yet taken back.
static bool is_only_half_kicked(const Bodies *bodies, const Hit *hit) {
    const Env *env = bodies->env;
    Vec pull =
        vec_sub(net_acceleration(bodies, hit->pair.a), net_acceleration(bodies, hit->pair.b));
    return env->now == 0 && env->scenario->integrator == INTEGRATOR_EULER &&
           hit->incidence.speed <=
               vec_dot(pull, hit->normal) * env->dt / 2 + pose_slack(&hit->pose) / env->dt;
}

static void halt_unless_flying(Impacts *impacts, const Hit *hit, Rank rank, bool parts) {
    const Mover *mover = mover_of(impacts->bodies, rank);
    bool lay_still = mover->spins && mover->gait == GAIT_STRAIGHT &&
                     (mover->forced || has_contacts(impacts->bodies, rank));
    if ((!parts || lay_still || mover->jointed) && !strike_applies(impacts, hit))
        substeps_halt(impacts->substeps, rank);
}

void judge_by_points(Impacts *impacts, Hit *hit) {
    const Bodies *bodies = impacts->bodies;
    const ShapePair *pair = &hit->pair;
    const Contact *contact = contact_find(impacts->contacts, pair);
    Footprint print;
    find_hit_footprint(impacts, hit, &print);
    keep_footprint(impacts, hit, &print);
    Incidence *incidence = &hit->incidence;
    hit->normal = print.manifold.normal;
    hit->point = manifold_middle(&print.manifold);
    hit->floor = print.floor;
    *incidence = incidence_of(bodies, pair, hit->normal, 3);
    incidence->closing = fastest_closing(bodies, &print, INFINITY);
    incidence->speed = incidence->closing + hidden_speed(bodies, pair->a, hit->normal) -
                       hidden_speed(bodies, pair->b, hit->normal);

    double rounding = pose_slack(&hit->pose) / impacts->env->dt;
    bool unfelt = incidence->speed <= rounding || is_only_half_kicked(bodies, hit) ||
                  ((print.covered || (contact && contact->landing != UNSTRUCK)) &&
                   incidence->speed <= creep_of(bodies, &print));
    bool slow = is_slow_in_flight(bodies, pair, incidence, contact, rounding,
                                  arc_threshold(bodies, pair, hit->normal, incidence->material,
                                                contact, pose_slack(&hit->pose)));
    hit->bounces = !unfelt && !slow && is_bouncy(incidence->material);
    hit->silent =
        unfelt || (contact && ((has_landed(bodies, contact) && slow) || is_jammed(contact)));
    // Substeps bound the hits that do not bounce.
    if (hit->bounces || strike_applies(impacts, hit))
        jam_judge(impacts, hit);
    hit->bounces &= !hit->jams;
    bool parts = hit->bounces && rebounds(incidence);
    halt_unless_flying(impacts, hit, pair->a, parts);
    halt_unless_flying(impacts, hit, pair->b, parts);
}

static bool logs_as_one(const Bodies *bodies, Rank rank) {
    ShapeKind kind = true_shape(bodies, rank)->kind;
    return kind == SHAPE_COMPOUND || kind == SHAPE_MESH;
}

size_t merge_hits(const Impacts *impacts, size_t index, ContactRecord *record) {
    const Hit *first = &impacts->hits.items[index], *hit = first + 1;
    if (!first->by_points && !logs_as_one(impacts->bodies, first->pair.a) &&
        !logs_as_one(impacts->bodies, first->pair.b))
        return 1;
    for (; hit < impacts->hits.items + impacts->hits.count && hit->pair.a == first->pair.a &&
           hit->pair.b == first->pair.b && !hit->silent && is_same_face(hit->normal, first->normal);
         hit++) {
        record->impulse += hit->impulse;
        record->friction = vec_add(record->friction, hit->friction);
        record->speed = greater(record->speed, hit->incidence.speed);
        record->point = vec_add_scaled(record->point, vec_sub(hit_point(hit), record->point),
                                       1 / (double)(hit - first + 1));
    }
    return (size_t)(hit - first);
}
