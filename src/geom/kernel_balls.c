// Two balls, either of which may be a point.
#include "base/inline.h"
#include "geom/kernel.h"

// The square of a slower speed would lose its digits.
#define LEAST_SQUARED_SPEED 0x1p-900

// Works back from the closest approach, which loses no digits however far off the start is.
INLINE bool enter_ball(Vec offset, Vec velocity, double radius, Ingress *arrival) {
    double squared_speed = vec_dot(velocity, velocity);
    if (squared_speed < LEAST_SQUARED_SPEED)
        return false;
    double closest_time = -vec_dot(offset, velocity) / squared_speed;
    Vec closest = vec_add_scaled(offset, velocity, closest_time);
    double squared_half_chord = radius * radius - vec_dot(closest, closest);
    double lead = sqrt(greater(squared_half_chord, 0)) / sqrt(squared_speed);
    arrival->time = closest_time - lead;
    arrival->normal = vec_direction(vec_add_scaled(closest, velocity, -lead), vec_axis(0, 1));
    return squared_half_chord >= 0;
}

bool ball_arrival(Vec offset, Vec velocity, double radius, Ingress *arrival) {
    return enter_ball(offset, velocity, radius, arrival);
}

static bool balls_sweep(const Placement *pair, const Motion *motion, Meeting *meeting) {
    Vec offset = pair->offset, velocity = motion->velocity;
    double radius = pair->a->radius + pair->b->radius, slack = pair->slack;
    double nearing = -vec_dot(offset, velocity), squared_speed = vec_dot(velocity, velocity);
    if (squared_speed < CRAWL * CRAWL)
        return false;
    if (nearing <= 0)
        return true;
    Vec closest = vec_add_scaled(offset, velocity, nearing / squared_speed);
    double squared_miss = vec_dot(closest, closest);
    if (squared_miss > (radius + slack) * (radius + slack))
        return true;
    if (squared_miss >= (radius - slack) * (radius - slack) || slack > radius * FOCUS)
        return false;

    double distance = vec_length(offset) - radius;
    if (distance < -slack)
        return false;
    Ingress arrival = {0};
    if (distance > slack) {
        enter_ball(offset, velocity, radius, &arrival);
    } else {
        arrival.normal = vec_unit(offset);
        if (closing_speed(arrival.normal, velocity) <= motion->speed_slack)
            return true;
    }
    meeting->kind = MEETING_HIT;
    meeting->time = greater(arrival.time, 0);
    meeting->normal = arrival.normal;
    return true;
}

static void survey_balls(const Placement *pair, Survey *survey) {
    survey_begin(survey, balls_gap(pair));
}

static Ingress balls_arrival(const Placement *pair, const Course *course) {
    Ingress arrival = {INFINITY, vec_axis(0, 1)};
    ball_arrival(pair->offset, course->velocity, pair_rounding(pair), &arrival);
    return arrival;
}

const Kernel BALL_KERNEL = {survey_balls, balls_arrival, balls_sweep};
