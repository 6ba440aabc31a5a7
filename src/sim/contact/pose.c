#include "sim/contact/pose.h"

// Stands the wall's point on its plane, beside the other body.
static Vec place_wall(const Bounds *bounds, Rank wall, Vec beside, Vec *center) {
    int axis = wall_axis(bounds, wall);
    bool is_min = bounds->walls[axis][0] == wall;
    *center = beside;
    center->at[axis] = is_min ? bounds->room.min.at[axis] : bounds->room.max.at[axis];
    return vec_axis(axis, is_min ? 1 : -1);
}

// A triangle is placed from its mesh's centre, which may be far further off than the origin.
static double mesh_slack(const Bodies *bodies, Rank rank) {
    const Shape *shape = true_shape(bodies, rank);
    return shape->kind == SHAPE_MESH ? SLACK * vec_largest(shape->half) : 0;
}

INLINE Posed posed_whole(const Bodies *bodies, Rank rank, double time) {
    return posed_piece(bodies, rank, true_shape(bodies, rank), arm_of(bodies, rank), time);
}

// What pose_of_image comes to with no parts, no wall and one image.
INLINE Pose whole_pose(const Bodies *bodies, const ShapePair *pair, double time, int dimensions) {
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    Posed of_a = posed_whole(bodies, pair->a, time), of_b = posed_whole(bodies, pair->b, time);
    Placement placement = {of_a.shape, of_b.shape, offset_between(of_a.center, of_b.center), 0};
    placement.slack = slack_of(bodies->env, a, b, &placement, of_a.center, of_b.center, dimensions);
    return (Pose){.placement = placement,
                  .center = of_a.center,
                  .turned = a->swings || b->swings,
                  .turns = {of_a.turn, of_b.turn}};
}

Pose pose_with_parts(const Bodies *bodies, const ShapePair *pair, double time) {
    if (!has_parts(bodies, pair->a, pair->b) && !mover_of(bodies, pair->a)->wall &&
        !mover_of(bodies, pair->b)->wall && !bodies->env->torus.wraps)
        return IN_SPACE(bodies->env->dimensions, whole_pose, bodies, pair, time);
    return pose_of_image(
        bodies,
        &(Image){*pair, bodies->env->torus.wraps ? nearest_shift(bodies, pair, time) : vec_zero()},
        time);
}

Pose pose_of_image(const Bodies *bodies, const Image *image, double time) {
    const ShapePair *pair = &image->pair;
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    Posed of_a = posed_part(bodies, pair->a, pair->part_a, time),
          of_b = posed_part(bodies, pair->b, pair->part_b, time);
    Vec at_a = of_a.center, at_b = of_b.center;
    Pose pose = {.placement = {.a = of_a.shape, .b = of_b.shape},
                 .has_wall = a->wall || b->wall,
                 .wall_is_a = a->wall,
                 .turned = a->swings || b->swings,
                 .turns = {of_a.turn, of_b.turn}};
    pose.placement.slack = slack_of(bodies->env, a, b, &pose.placement, a->wall ? at_b : at_a,
                                    b->wall ? at_a : at_b, 3);
    pose.placement.slack = greater(
        pose.placement.slack, greater(mesh_slack(bodies, pair->a), mesh_slack(bodies, pair->b)));
    if (a->wall)
        pose.wall_normal = place_wall(&bodies->env->scenario->bounds, pair->a, at_b, &at_a);
    else if (b->wall)
        pose.wall_normal =
            vec_negate(place_wall(&bodies->env->scenario->bounds, pair->b, at_a, &at_b));
    pose.placement.offset =
        offset_between(at_a, bodies->env->torus.wraps ? vec_add(at_b, image->shift) : at_b);
    pose.center = at_a;
    return pose;
}

HalfSpace wall_space(const Bounds *bounds, Rank wall) {
    Vec point, normal = place_wall(bounds, wall, vec_zero(), &point);
    return (HalfSpace){normal, vec_dot(point, normal)};
}

// Relative to the centre of a, like the other side.
static HalfSpace wall_of(const Pose *pose) {
    Vec inward = pose->wall_is_a ? pose->wall_normal : vec_negate(pose->wall_normal);
    return (HalfSpace){inward, pose->wall_is_a ? 0 : vec_dot(pose->placement.offset, inward)};
}

void pose_points(const Pose *pose, double margin, TurnedManifold *manifold) {
    Posed sides[2] = {pose_side(pose, false), pose_side(pose, true)};
    if (pose->has_wall) {
        HalfSpace wall = wall_of(pose);
        half_space_manifold(&wall, &sides[pose->wall_is_a], margin, pose_slack(pose), manifold);
        manifold->normal = pose->wall_normal;
    } else {
        manifold_between(&sides[0], &sides[1], margin, pose_slack(pose), manifold);
    }
    for (int i = 0; i < manifold->count; i++)
        manifold->points[i].position = vec_add(manifold->points[i].position, pose->center);
}

static Gap wall_gap(const Pose *pose) {
    const Placement *placement = &pose->placement;
    if (pose->turned) {
        HalfSpace wall = wall_of(pose);
        Posed body = pose_side(pose, pose->wall_is_a);
        return (Gap){half_space_gap(&wall, &body), pose->wall_normal};
    }
    Vec half = pose->wall_is_a ? placement->b->half : placement->a->half;
    return (Gap){vec_dot(placement->offset, pose->wall_normal) -
                     vec_dot(half, vec_abs(pose->wall_normal)),
                 pose->wall_normal};
}

Gap pose_gap(const Pose *pose) {
    if (pose->has_wall || !pose->turned)
        return pose->has_wall ? wall_gap(pose) : gap_between(&pose->placement);
    Posed a = pose_side(pose, false), b = pose_side(pose, true);
    return turned_gap(&a, &b, pose_slack(pose));
}

Gap pose_gap_in_pile(const Pose *pose) {
    Gap gap;
    return !pose->has_wall && !pose->turned && closed_gap(&pose->placement, &gap) ? gap
                                                                                  : pose_gap(pose);
}

double pose_gap_along(const Pose *pose, Vec normal) {
    if (pose->has_wall)
        return vec_equal(normal, pose->wall_normal) ? wall_gap(pose).distance : -INFINITY;
    if (!pose->turned)
        return gap_along(&pose->placement, normal);
    Posed a = pose_side(pose, false), b = pose_side(pose, true);
    return turned_gap_along(&a, &b, normal);
}

Meeting pose_sweep(const Pose *pose, const Motion *motion) {
    if (!pose->has_wall)
        return sweep(&pose->placement, motion);
    double gap = wall_gap(pose).distance, closing = -vec_dot(motion->velocity, pose->wall_normal);
    bool flush = gap <= pose_slack(pose);
    if (closing <= (flush ? motion->speed_slack : 0))
        return (Meeting){.kind = MEETING_NONE};
    return (Meeting){
        .kind = MEETING_HIT, .time = flush ? 0 : gap / closing, .normal = pose->wall_normal};
}

int pose_sides(const Pose *pose, Vec velocity, Vec sides[2]) {
    if (!pose->has_wall)
        return sliding_sides(&pose->placement, velocity, sides);
    sides[0] = pose->wall_normal;
    return fabs(vec_dot(velocity, pose->wall_normal)) <= SLACK * vec_largest(velocity);
}

// Where a body meets a wall is where it would meet a box that stood in the wall's place.
static Vec wall_point(const Pose *pose) {
    const Shape *body = pose->wall_is_a ? pose->placement.b : pose->placement.a;
    Vec outward = pose->wall_is_a ? vec_negate(pose->wall_normal) : pose->wall_normal;
    Vec center = pose->wall_is_a ? vec_add(pose->center, pose->placement.offset) : pose->center;
    Vec plane = pose->wall_is_a ? pose->center : vec_add(pose->center, pose->placement.offset);
    if (!body->core)
        return plane;
    double side = 2 * vec_largest(body->half), reach = vec_dot(body->half, vec_abs(outward));
    Shape slab = {SHAPE_BOX, body->dimensions, 0, vec(side, side, body->dimensions == 3 ? side : 0),
                  NULL};
    Placement placement = {body, &slab, vec_scale(outward, reach + side), pose_slack(pose)};
    Vec across = vec_across(touch_point(&placement, outward), outward);
    return vec_add(vec_add_scaled(center, outward, vec_dot(vec_sub(plane, center), outward)),
                   across);
}

static Vec turned_point(const Pose *pose) {
    TurnedManifold manifold;
    pose_points(pose, greater(pose_gap(pose).distance, 0) + 4 * pose_slack(pose), &manifold);
    return manifold.count > 0 ? manifold_middle(&manifold) : pose->center;
}

Vec pose_point(const Pose *pose, Vec normal) {
    if (pose->turned)
        return turned_point(pose);
    return pose->has_wall ? wall_point(pose)
                          : vec_add(pose->center, touch_point(&pose->placement, normal));
}

bool pose_bears(const Pose *pose, Vec normal) {
    const Placement *placement = &pose->placement;
    if (pose->has_wall || pose->turned || placement->a->radius > 0 || placement->b->radius > 0)
        return true;
    Meeting meeting = sweep(placement, &(Motion){vec_negate(normal), INFINITY, 0});
    return meeting.kind == MEETING_HIT && meeting.face_count == 0;
}
