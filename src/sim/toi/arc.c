#include "sim/toi/arc.h"

#include "geom/parts.h"
#include "sim/body/gait.h"
#include "sim/contact/footprint.h"

#include <float.h>

typedef struct {
    Trajectory a, b;
    Lookout lookout;
} Arcs;

// From the start of the body's own course, so that it owes nothing to when it is asked for.
INLINE void find_trajectory(const Bodies *bodies, Rank rank, uint32_t part,
                            Trajectory *trajectory) {
    double start = course_start(bodies, rank);
    trajectory->shape = true_shape(bodies, rank);
    trajectory->start = start;
    trajectory->pivot = position_at(bodies, rank, start);
    trajectory->velocity = path_velocity_at(bodies, rank, start);
    trajectory->acceleration = bend_of(bodies, rank);
    trajectory->arm = arm_of(bodies, rank);
    if (!mover_of(bodies, rank)->swings)
        trajectory->tumble = tumble_steady(quat_identity(), vec_zero());
    else if (start == tumble_start(bodies, rank))
        trajectory->tumble = bodies->rotors[rank].tumble;
    else
        trajectory->tumble = tumble_at(bodies, rank, start);
    if (shape_has_parts(trajectory->shape)) {
        const Part *piece = shape_part(trajectory->shape, part & PART_MASK);
        trajectory->shape = &piece->shape;
        trajectory->arm = vec_add(trajectory->arm, piece->center);
    }
}

INLINE double speed_of_path(const Env *env, const Trajectory *trajectory) {
    return vec_largest(trajectory->velocity) + vec_largest(trajectory->acceleration) * env->dt;
}

// What a pose's slack would be, at the most, anywhere in the frame.
INLINE double slack_along(const Env *env, const Trajectory *trajectory) {
    return SLACK *
           greater(greater(vec_largest(trajectory->pivot),
                           2 * vec_largest(trajectory->shape->half) + vec_largest(trajectory->arm)),
                   speed_of_path(env, trajectory) * env->dt);
}

static void set_out(Arcs *arcs, const Bodies *bodies, const Image *image, double from) {
    const Env *env = bodies->env;
    const ShapePair *pair = &image->pair;
    find_trajectory(bodies, pair->a, pair->part_a, &arcs->a);
    find_trajectory(bodies, pair->b, pair->part_b, &arcs->b);
    double slack = greater(mover_of(bodies, pair->a)->wall ? 0 : slack_along(env, &arcs->a),
                           mover_of(bodies, pair->b)->wall ? 0 : slack_along(env, &arcs->b));
    if (env->torus.wraps) {
        arcs->b.pivot = vec_add(arcs->b.pivot, image->shift);
        slack = greater(slack, SLACK * env->torus.scale);
    }
    arcs->lookout =
        (Lookout){.from = from,
                  .horizon = env->dt,
                  .slack = greater(slack, DBL_MIN / SLACK),
                  .speed_slack = SPEED_ROUNDING * greater(speed_of_path(env, &arcs->a),
                                                          speed_of_path(env, &arcs->b))};
}

static Arrival meet(const Bodies *bodies, const ShapePair *pair, const Arcs *arcs) {
    bool wall_is_a = mover_of(bodies, pair->a)->wall;
    if (!wall_is_a && !mover_of(bodies, pair->b)->wall)
        return trajectories_meet(&arcs->a, &arcs->b, &arcs->lookout);
    HalfSpace wall = wall_space(&bodies->env->scenario->bounds, wall_is_a ? pair->a : pair->b);
    Arrival hit =
        trajectory_meets_half_space(&wall, wall_is_a ? &arcs->b : &arcs->a, &arcs->lookout);
    hit.normal = pair_toward(pair, wall_is_a ? pair->b : pair->a, hit.normal);
    return hit;
}

static bool passes_one_way(const Bodies *bodies, const ShapePair *pair, const Contact *contact,
                           const Arrival *hit) {
    if (!pair_is_one_way(bodies, pair))
        return false;
    Pose pose = pose_at(bodies, pair, hit->time);
    double depth = TOUCHING * pair_width(bodies, pair) + 4 * pose_slack(&pose);
    return !pair_blocks(bodies->env, pair, hit->normal) ||
           (!contact && pose_gap(&pose).distance < -depth);
}

// What has gone into a one-way body may come out, and land on it, in the same frame.
static Arrival pass_through(Arcs *arcs, const Arrival *entry) {
    arcs->lookout.from = entry->time + 16 * arcs->lookout.slack / entry->closing +
                         HAIR * HAIR * arcs->lookout.horizon;
    Arrival exit = overlap_ends(&arcs->a, &arcs->b, &arcs->lookout);
    if (exit.kind == ARRIVAL_FOUND)
        exit.kind = ARRIVAL_UNFINISHED;
    return exit;
}

static double barrier_level(const Bodies *bodies, const ShapePair *pair, const Contact *contact) {
    return (contact ? contact->floor : 0) - barrier_of(contact) * pair_width(bodies, pair);
}

bool arcs_stay_above_barrier(const Bodies *bodies, const Contact *contact) {
    Arcs arcs;
    set_out(&arcs, bodies, &(Image){contact->pair, vec_zero()}, bodies->env->now);
    arcs.lookout.level = barrier_level(bodies, &contact->pair, contact);
    return trajectories_miss_along(&arcs.a, &arcs.b, &arcs.lookout, contact->normal);
}

Arrival next_arc_hit(const Bodies *bodies, const Image *image, const Contact *contact, double from,
                     double *slack) {
    const ShapePair *pair = &image->pair;
    double dt = bodies->env->dt;
    Arcs arcs;
    set_out(&arcs, bodies, image, from);
    *slack = arcs.lookout.slack;
    if (pair_is_in_pile(bodies, pair) && (contact || !pair_is_one_way(bodies, pair)))
        arcs.lookout.level = barrier_level(bodies, pair, contact);
    Arrival hit = meet(bodies, pair, &arcs);
    if (hit.kind == ARRIVAL_FOUND && passes_one_way(bodies, pair, contact, &hit))
        hit = pass_through(&arcs, &hit);
    // At the frame's end, to within slack, it belongs to the next frame, unless waiting would use
    // up the skin that tells a point's side.
    if (hit.time >= dt ||
        (hit.kind == ARRIVAL_FOUND && dt - hit.time <= HAIR * dt &&
         (dt - hit.time) * hit.closing <= *slack / 2 && !is_point_on_sheet(bodies, pair)))
        hit.kind = ARRIVAL_NONE;
    return hit;
}

Arrival next_arc_crossing(const Bodies *bodies, const Image *image, double from, bool inside) {
    Arcs arcs;
    set_out(&arcs, bodies, image, from);
    Arrival crossing = inside ? overlap_ends(&arcs.a, &arcs.b, &arcs.lookout)
                              : overlap_begins(&arcs.a, &arcs.b, &arcs.lookout);
    if (crossing.time >= bodies->env->dt)
        crossing.kind = ARRIVAL_NONE;
    return crossing;
}
