// Casts. They use the flight's own sweeps, at a speed of 1, so that a time is a distance. The way
// is searched in legs that grow, and so costs what lies along it.
#include "geom/trajectory.h"
#include "model/wrap.h"
#include "sim/broad/region.h"
#include "sim/parts.h"
#include "sim/pieces.h"
#include "sim/space.h"

#include <float.h>

// Of the cosine between two normals.
#define OPPOSED (-1 + 1e-12)

// Round a room that wraps, where a cast might go on for ever.
enum { MOST_LAPS = 1000 };

typedef struct {
    const Bodies *bodies;
    Broad *broad;
    Rank rank;            // which is passed through; or NO_RANK
    const Traits *traits; // of what is cast
    bool is_ray;
    Posed posed; // the piece of it in hand
    Vec direction;
    double until; // the end of the leg
    Indices near;
    Pieces pieces; // that the leg may meet
    CastHit hit;
    bool at_corner; // of that hit
} Cast;

static bool is_solid_to(const Cast *cast, Rank rank) {
    const Bodies *bodies = cast->bodies;
    const Traits *traits = traits_of(bodies->env, rank);
    return rank != cast->rank && !traits->sensor && accepts_layer(traits, cast->traits->layer) &&
           accepts_layer(cast->traits, traits->layer) &&
           !(shape_is_point(cast->posed.shape) && shape_is_point(true_shape(bodies, rank))) &&
           (cast->is_ray || !joints_exempt(bodies, cast->rank, rank));
}

static Posed posed_after(const Cast *cast, double distance) {
    Posed posed = cast->posed;
    posed.center = vec_add_scaled(posed.center, cast->direction, distance);
    return posed;
}

// The wall's point stands on its plane, beside the shape.
static Pose pose_at_wall(const Cast *cast, Rank wall, double distance) {
    HalfSpace space = wall_space(&cast->bodies->env->scenario->bounds, wall);
    Posed posed = posed_after(cast, distance),
          point = {true_shape(cast->bodies, wall), quat_identity(),
                   vec_add_scaled(posed.center, space.normal,
                                  space.level - vec_dot(posed.center, space.normal))};
    Pose pose = pose_of_shapes(&posed, &point);
    pose.has_wall = true;
    pose.wall_normal = vec_negate(space.normal);
    return pose;
}

// What is cast is `a`.
static Pose pose_after(const Cast *cast, const Piece *piece, double distance) {
    if (mover_of(cast->bodies, piece->rank)->wall)
        return pose_at_wall(cast, piece->rank, distance);
    Posed posed = posed_after(cast, distance);
    return pose_of_shapes(&posed, &piece->posed);
}

static Trajectory trajectory_of(const Posed *posed, Vec velocity) {
    return (Trajectory){.shape = posed->shape,
                        .pivot = posed->center,
                        .velocity = velocity,
                        .tumble = tumble_steady(posed->turn, vec_zero())};
}

static Meeting meet(const Cast *cast, const Piece *piece, const Pose *pose) {
    if (!pose->turned || pose->has_wall)
        return pose_sweep(pose,
                          &(Motion){vec_negate(cast->direction), cast->until, SPEED_ROUNDING});
    Trajectory a = trajectory_of(&cast->posed, cast->direction),
               b = trajectory_of(&piece->posed, vec_zero());
    Lookout lookout = {.horizon = cast->until,
                       .slack = greater(pose_slack(pose), DBL_MIN / SLACK),
                       .speed_slack = SPEED_ROUNDING};
    Arrival arrival;
    while ((arrival = trajectories_meet(&a, &b, &lookout)).kind == ARRIVAL_UNFINISHED &&
           arrival.time > lookout.from)
        lookout.from = arrival.time;
    return (Meeting){.kind = arrival.kind == ARRIVAL_NONE ? MEETING_NONE : MEETING_HIT,
                     .time = arrival.time,
                     .normal = arrival.normal};
}

// Whether another piece is touched too at that distance, and how.
static bool touches(const Cast *cast, const Piece *other, double distance, Pose *pose) {
    *pose = pose_after(cast, other, distance);
    return !pose->turned && pose_gap(pose).distance <= 2 * pose_slack(pose);
}

static bool has_side(const Cast *cast, const Piece *piece, double distance, Vec opposite) {
    FOR_EACH (const Piece, other, &cast->pieces) {
        Pose pose;
        Vec sides[2];
        if (other == piece || !touches(cast, other, distance, &pose))
            continue;
        for (int i = pose_sides(&pose, vec_negate(cast->direction), sides); i-- > 0;)
            if (vec_dot(sides[i], opposite) <= OPPOSED)
                return true;
    }
    return false;
}

// As in corners.c: a point that would slip past an edge is stopped if there is a body on every side
// that it slips by.
static bool is_sealed(const Cast *cast, const Piece *piece, const Meeting *graze) {
    const Shape *shape = cast->posed.shape;
    Pose pose = pose_after(cast, piece, graze->time);
    Vec sides[2];
    for (int i = pose_sides(&pose, vec_negate(cast->direction), sides); i-- > 0 && !graze->crosses;)
        if (shape_reach(shape, sides[i]) + shape_reach(shape, vec_negate(sides[i])) >
                2 * pose_slack(&pose) ||
            !has_side(cast, piece, graze->time, sides[i]))
            return false;
    return true;
}

// A corner that lies in a neighbour's face is part of that face. One that has the same corner says
// nothing.
static Vec corner_normal(const Cast *cast, const Piece *piece, const Meeting *meeting) {
    unsigned shared = 0, all = (1U << meeting->face_count) - 1;
    for (size_t i = 0; all && i < cast->pieces.count; i++) {
        Pose pose;
        unsigned own = 0;
        if (&cast->pieces.items[i] == piece ||
            !touches(cast, &cast->pieces.items[i], meeting->time, &pose))
            continue;
        for (int face = 0; face < meeting->face_count; face++)
            if (pose_gap_along(&pose, meeting->faces[face]) >= -2 * pose_slack(&pose))
                own |= 1U << face;
        shared |= own == all ? 0 : own;
    }
    Vec sum = vec_zero();
    for (int face = 0; face < meeting->face_count; face++)
        sum = vec_add_scaled(sum, meeting->faces[face], shared >> face & 1);
    return vec_direction(sum, meeting->normal);
}

static bool passes_one_way(const Cast *cast, const Piece *piece, const Pose *start, Vec normal) {
    const Traits *traits = traits_of(cast->bodies->env, piece->rank);
    if (start->has_wall || (vec_is_zero(traits->one_way) && vec_is_zero(cast->traits->one_way)))
        return false;
    return !blocks_toward(cast->traits, normal) || !blocks_toward(traits, vec_negate(normal)) ||
           pose_gap(start).distance < -pose_slack(start);
}

// Of two at one distance, a face comes before a corner, and then the lesser rank.
static bool is_sooner(const Cast *cast, Rank rank, const Meeting *meeting, double slack) {
    if (cast->hit.body == NO_RANK || fabs(meeting->time - cast->hit.distance) > slack)
        return cast->hit.body == NO_RANK || meeting->time < cast->hit.distance;
    bool at_corner = meeting->face_count > 0;
    return at_corner != cast->at_corner ? cast->at_corner : rank < cast->hit.body;
}

static void try_piece(Cast *cast, const Piece *piece, double from) {
    Pose start = pose_after(cast, piece, 0);
    Meeting meeting = meet(cast, piece, &start);
    double slack = pose_slack(&start);
    if (meeting.kind == MEETING_NONE || meeting.time < from || meeting.time > cast->until ||
        !is_sooner(cast, piece->rank, &meeting, slack) ||
        (meeting.kind == MEETING_GRAZE && !is_sealed(cast, piece, &meeting)))
        return;
    Vec normal = corner_normal(cast, piece, &meeting);
    if (passes_one_way(cast, piece, &start, normal))
        return;
    Pose pose = pose_after(cast, piece, meeting.time);
    cast->hit =
        (CastHit){piece->rank, meeting.time, cast->is_ray ? pose.center : pose_point(&pose, normal),
                  vec_sub(vec_zero(), normal)};
    cast->at_corner = meeting.face_count > 0;
}

static bool find_walls(Cast *cast) {
    const Scenario *scenario = cast->bodies->env->scenario;
    for (int wall = 0; scenario->bounds.present && wall < 2 * scenario->dimensions; wall++)
        if (!scenario->bounds.wraps[wall / 2] &&
            !ARRAY_PUSH(&cast->pieces, (Piece){.rank = scenario->bounds.walls[wall / 2][wall % 2]}))
            return false;
    return true;
}

static bool search_leg(Cast *cast, double from) {
    Posed start = posed_after(cast, from), end = posed_after(cast, cast->until);
    Aabb first = turned_bounds(&start), whole = aabb_union(first, turned_bounds(&end));
    double margin = 8 * SLACK *
                    (vec_largest(vec_max(vec_abs(whole.min), vec_abs(whole.max))) + cast->until +
                     cast->broad->typical_size);
    Vec margins = vec(margin, margin, margin), half = vec_scale(vec_sub(first.max, first.min), 0.5);
    SweptBox swept = {vec_add(first.min, half), vec_add(half, margins),
                      vec_sub(end.center, start.center)};
    cast->pieces.count = 0;
    if (!find_walls(cast) ||
        !broad_within(cast->broad,
                      &(Aabb){vec_sub(whole.min, margins), vec_add(whole.max, margins)},
                      &cast->near))
        return false;
    for (size_t i = 0; i < cast->near.count; i++)
        if (is_solid_to(cast, cast->near.items[i]) &&
            !find_pieces(cast->bodies, cast->near.items[i], &swept, &cast->pieces))
            return false;
    for (size_t i = 0; i < cast->pieces.count; i++)
        try_piece(cast, &cast->pieces.items[i], from - margin);
    return true;
}

// The way that takes it once across the room, on any axis that wraps; or infinity.
static double lap_along(const Torus *torus, Vec direction) {
    double lap = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (direction.at[axis] != 0)
            lap = lesser(lap, 2 * torus->half.at[axis] / fabs(direction.at[axis]));
    return lap;
}

static bool cast_piece(Cast *cast, Posed posed, double distance) {
    double leg = FAST * greater(cast->broad->typical_size, vec_largest(posed.shape->half));
    double lap = lap_along(&cast->bodies->env->torus, cast->direction);
    distance = lesser(distance, MOST_LAPS * lap);
    cast->posed = posed;
    for (double from = 0;; from = cast->until, leg *= 2) {
        cast->until = lesser(from + lesser(leg, lap), distance);
        if (!search_leg(cast, from))
            return false;
        if (cast->until == distance ||
            (cast->hit.body != NO_RANK && cast->hit.distance < cast->until))
            return true;
    }
}

static Cast begin_cast(Sim *sim, Rank rank, const Traits *traits, Vec direction) {
    return (Cast){.bodies = &sim->bodies,
                  .broad = &sim->broad,
                  .rank = rank,
                  .traits = traits,
                  .direction = direction,
                  .hit.body = NO_RANK};
}

static void end_cast(Cast *cast, CastHit *hit) {
    *hit = cast->hit;
    if (hit->body != NO_RANK) {
        hit->body = number_of(cast->bodies->env, hit->body);
        hit->point = bounds_wrap_point(&cast->bodies->env->scenario->bounds, hit->point);
    }
    ARRAY_FREE(&cast->near);
    ARRAY_FREE(&cast->pieces);
}

bool sim_cast_ray(Sim *sim, Vec origin, Vec direction, double distance, Rank shooter,
                  CastHit *hit) {
    shooter = present_rank(&sim->stage, shooter);
    // The default layer is the first.
    Traits traits = shooter == NO_RANK ? (Traits){.layer = 0} : *traits_of(&sim->env, shooter);
    traits.one_way = vec_zero();
    Shape point = {.kind = SHAPE_BALL, .dimensions = sim->env.dimensions};
    Cast cast = begin_cast(sim, shooter, &traits, direction);
    cast.is_ray = true;
    bool complete =
        cast_piece(&cast, (Posed){&point, quat_identity(), origin}, lesser(distance, RUNAWAY));
    end_cast(&cast, hit);
    return complete;
}

bool sim_cast_body(Sim *sim, Rank number, Vec direction, double distance, CastHit *hit) {
    Rank rank = present_rank(&sim->stage, number);
    Cast cast = begin_cast(sim, rank, traits_of(&sim->env, rank), direction);
    bool complete = true;
    for (uint32_t part = 0; complete && part < piece_count(&sim->bodies, rank); part++)
        complete =
            cast_piece(&cast, posed_part(&sim->bodies, rank, part, 0), lesser(distance, RUNAWAY));
    end_cast(&cast, hit);
    return complete;
}
