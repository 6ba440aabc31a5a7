#include "sim/facing.h"

#include "geom/polyline.h"

static const Shape *convex_part(const Shape *shape, uint32_t part, Vec *center) {
    if (shape->kind != SHAPE_POLYLINE)
        return shape;
    const Segment *segment = polyline_segment(shape, part);
    *center = vec_add(*center, segment->center);
    return &segment->shape;
}

// Stands the wall's point on its plane, beside the other body.
static Vec place_wall(const Sim *sim, Rank wall, Vec beside, Vec *center) {
    const Bounds *bounds = &sim->scenario->bounds;
    int axis = wall_axis(bounds, wall);
    bool is_min = bounds->walls[axis][0] == wall;
    *center = beside;
    center->at[axis] = is_min ? bounds->room.min.at[axis] : bounds->room.max.at[axis];
    return vec_axis(axis, is_min ? 1 : -1);
}

Facing facing_with_parts(const Sim *sim, const Pair *pair, double time) {
    const Mover *a = &sim->movers[pair->a], *b = &sim->movers[pair->b];
    Vec at_a = position_at(sim, pair->a, time), at_b = position_at(sim, pair->b, time);
    Facing facing = {.has_wall = a->wall || b->wall, .wall_is_a = a->wall};
    facing.placement.a = convex_part(a->shape, pair->part_a, &at_a);
    facing.placement.b = convex_part(b->shape, pair->part_b, &at_b);
    facing.placement.slack =
        slack_of(sim, a, b, &facing.placement, a->wall ? at_b : at_a, b->wall ? at_a : at_b, 3);
    if (a->wall)
        facing.wall_normal = place_wall(sim, pair->a, at_b, &at_a);
    else if (b->wall)
        facing.wall_normal = vec_negate(place_wall(sim, pair->b, at_a, &at_b));
    facing.placement.offset = vec_sub(at_b, at_a);
    facing.center = at_a;
    return facing;
}

static Gap wall_gap(const Facing *facing) {
    const Placement *placement = &facing->placement;
    Vec half = facing->wall_is_a ? placement->b->half : placement->a->half;
    return (Gap){vec_dot(placement->offset, facing->wall_normal) -
                     vec_dot(half, vec_abs(facing->wall_normal)),
                 facing->wall_normal};
}

Gap facing_gap(const Facing *facing) {
    return facing->has_wall ? wall_gap(facing) : gap_between(&facing->placement);
}

double facing_gap_along(const Facing *facing, Vec normal) {
    if (!facing->has_wall)
        return gap_along(&facing->placement, normal);
    return vec_equal(normal, facing->wall_normal) ? wall_gap(facing).distance : -INFINITY;
}

Meeting facing_sweep(const Facing *facing, const Motion *motion) {
    if (!facing->has_wall)
        return sweep(&facing->placement, motion);
    double gap = wall_gap(facing).distance,
           closing = -vec_dot(motion->velocity, facing->wall_normal);
    bool flush = gap <= facing_slack(facing);
    if (closing <= (flush ? motion->speed_slack : 0))
        return (Meeting){.kind = MEETING_NONE};
    return (Meeting){
        .kind = MEETING_HIT, .time = flush ? 0 : gap / closing, .normal = facing->wall_normal};
}

int facing_sides(const Facing *facing, Vec velocity, Vec sides[2]) {
    if (!facing->has_wall)
        return sliding_sides(&facing->placement, velocity, sides);
    sides[0] = facing->wall_normal;
    return fabs(vec_dot(velocity, facing->wall_normal)) <= SLACK * vec_largest(velocity);
}

// Where a body meets a wall is where it would meet a box that stood in the wall's place.
static Vec wall_point(const Facing *facing) {
    const Shape *body = facing->wall_is_a ? facing->placement.b : facing->placement.a;
    Vec outward = facing->wall_is_a ? vec_negate(facing->wall_normal) : facing->wall_normal;
    Vec center =
        facing->wall_is_a ? vec_add(facing->center, facing->placement.offset) : facing->center;
    Vec plane =
        facing->wall_is_a ? facing->center : vec_add(facing->center, facing->placement.offset);
    if (!body->core)
        return plane;
    double side = 2 * vec_largest(body->half), reach = vec_dot(body->half, vec_abs(outward));
    Shape slab = {SHAPE_BOX, body->dimensions, 0, vec(side, side, body->dimensions == 3 ? side : 0),
                  NULL};
    Placement placement = {body, &slab, vec_scale(outward, reach + side), facing_slack(facing)};
    Vec across = vec_across(touch_point(&placement, outward), outward);
    return vec_add(vec_add_scaled(center, outward, vec_dot(vec_sub(plane, center), outward)),
                   across);
}

Vec facing_point(const Facing *facing, Vec normal) {
    return facing->has_wall ? wall_point(facing)
                            : vec_add(facing->center, touch_point(&facing->placement, normal));
}

double facing_skin(const Facing *facing, Vec normal) {
    return !facing->has_wall && pair_is_thin(&facing->placement, normal)
               ? THIN_SKIN * facing_slack(facing)
               : 0;
}

bool facing_bears(const Facing *facing, Vec normal) {
    const Placement *placement = &facing->placement;
    if (facing->has_wall || placement->a->radius > 0 || placement->b->radius > 0)
        return true;
    Meeting meeting = sweep(placement, &(Motion){vec_negate(normal), INFINITY, 0});
    return meeting.kind == MEETING_HIT && meeting.face_count == 0;
}
