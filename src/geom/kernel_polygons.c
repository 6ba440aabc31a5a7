// Any two 2D shapes, as a point and one rounded polygon.
#include "geom/kernel.h"
#include "geom/ring.h"

static Vec start_of(const Side *side) {
    return vec(side->x, side->y, 0);
}

static Vec normal_of(const Side *side) {
    return vec(side->normal_x, side->normal_y, 0);
}

// Measured from the side's middle, so that mirror images agree to the last bit.
static double height_over(const Side *side, Vec point) {
    return side->normal_x * (point.x - (side[0].x + side[1].x) / 2) +
           side->normal_y * (point.y - (side[0].y + side[1].y) / 2);
}

// The end of the side that a point lies beyond, if any.
static const Side *end_passed(const Side *side, Vec point) {
    if (vec_cross_2d(normal_of(side), vec_sub(point, start_of(side))) < 0)
        return side;
    return vec_cross_2d(normal_of(side), vec_sub(point, start_of(side + 1))) > 0 ? side + 1 : NULL;
}

static Gap gap_from_outside(const Ring *ring, Vec point) {
    Gap nearest = {INFINITY, vec_axis(0, 1)};
    for (const Side *side = ring->sides; side < ring->sides + ring->count; side++) {
        double height = height_over(side, point);
        if (height < 0 || height > nearest.distance)
            continue;
        const Side *end = end_passed(side, point);
        if (!end) {
            nearest = (Gap){height, normal_of(side)};
            continue;
        }
        Vec away = vec_sub(point, start_of(end));
        double distance = vec_length(away);
        if (distance < nearest.distance)
            nearest = (Gap){distance, vec_direction(away, normal_of(side))};
    }
    return nearest;
}

static void survey_polygons(const Placement *pair, Survey *survey) {
    Side room[MAX_SIDES];
    Ring ring = ring_of(pair->a, pair->b, room);
    Vec point = pair->offset;
    double radius = pair_rounding(pair), height = -INFINITY, second = -INFINITY;
    int highest = 0;
    for (int i = 0; i < ring.count; i++) {
        double over = height_over(&ring.sides[i], point);
        highest = over > height ? i : highest;
        second = greater(lesser(over, height), second);
        height = greater(over, height);
    }
    const Side *best = &ring.sides[highest];
    Gap core = height < 0 || !end_passed(best, point) ? (Gap){height, normal_of(best)}
                                                      : gap_from_outside(&ring, point);
    survey_begin(survey, (Gap){core.distance - radius, core.normal});
    // Mostly there is only one side to look at.
    bool is_alone = second < core.distance - pair->slack;
    for (const Side *side = is_alone ? best : ring.sides;
         side < (is_alone ? best + 1 : ring.sides + ring.count); side++) {
        double over = height_over(side, point);
        if (over >= core.distance - pair->slack)
            survey_add(survey, (Gap){over - radius, normal_of(side)});
    }
}

// A sharp polygon is entered by the last of its sides' lines. A rounded one is the union of its
// raised sides and the discs at its corners, and is entered by the first of those.
static Ingress polygons_arrival(const Placement *pair, const Course *course) {
    Side room[MAX_SIDES];
    Ring ring = ring_of(pair->a, pair->b, room);
    Vec offset = pair->offset, velocity = course->velocity;
    double radius = pair_rounding(pair);
    Ingress sharp = {-INFINITY, vec_axis(0, 1)}, rounded = {INFINITY, vec_axis(0, 1)};
    for (const Side *side = ring.sides; side < ring.sides + ring.count; side++) {
        Ingress corner;
        if (radius > 0 &&
            ball_arrival(vec_sub(offset, start_of(side)), velocity, radius, &corner) &&
            corner.time < rounded.time)
            rounded = corner;
        double closing = closing_speed(normal_of(side), velocity);
        if (closing <= 0)
            continue;
        Ingress line = {(height_over(side, offset) - radius) / closing, normal_of(side)};
        if (line.time > sharp.time)
            sharp = line;
        if (radius > 0 && line.time <= rounded.time && fabs(line.time) < 0x1p700 &&
            !end_passed(side, vec_add_scaled(offset, velocity, line.time)))
            rounded = line;
    }
    return rounded.time < INFINITY ? rounded : sharp;
}

const Kernel POLYGON_KERNEL = {survey_polygons, polygons_arrival, NULL};
