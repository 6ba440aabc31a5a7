// Where a trajectory is at a given time.
#include "geom/advance.h"
#include "geom/inertia.h"

// A spin that is off a shape's axis by a smaller sine is along it.
#define ALONG_AXIS 0x1p-50

static Vec pivot_at(const Trajectory *trajectory, double time) {
    double elapsed = time - trajectory->start;
    Vec mean = vec_add_scaled(trajectory->velocity, trajectory->acceleration, elapsed / 2);
    return vec_add_scaled(trajectory->pivot, mean, elapsed);
}

static Posed posed_about(const Trajectory *trajectory, Vec pivot, Quat turn) {
    Vec arm = trajectory->arm;
    return (Posed){trajectory->shape, turn,
                   vec_is_zero(arm) ? pivot : vec_add(pivot, quat_rotate(turn, arm))};
}

static bool is_along(Vec vector, Vec line) {
    return vec_largest(vec_cross(vector, line)) <=
           ALONG_AXIS * vec_largest(vector) * vec_largest(line);
}

static bool outline_turns(const Trajectory *trajectory) {
    const Shape *shape = trajectory->shape;
    const Tumble *tumble = &trajectory->tumble;
    if (vec_is_zero(tumble->spin) || (shape->kind == SHAPE_BALL && vec_is_zero(trajectory->arm)))
        return false;
    if ((shape->kind != SHAPE_CAPSULE && shape->kind != SHAPE_CYLINDER) ||
        !tumble_is_steady(tumble))
        return true;
    Vec axis = shape->core->vertices[1];
    return !is_along(quat_unrotate(tumble->turn, tumble->spin), axis) ||
           !is_along(trajectory->arm, axis);
}

void flyer_begin(Flyer *flyer, const Trajectory *trajectory) {
    flyer->trajectory = trajectory;
    flyer->radius =
        trajectory->shape ? shape_radius_about(trajectory->shape, vec_negate(trajectory->arm)) : 0;
    tumbler_begin(&flyer->tumbler, &trajectory->tumble);
    flyer->spin_rate = vec_zero();
    if (trajectory->shape && outline_turns(trajectory)) {
        flyer->tumble = trajectory->tumble;
        flyer->limits = tumble_limits(&flyer->tumble);
    } else {
        flyer->tumble = tumble_steady(trajectory->tumble.turn, vec_zero());
        flyer->limits = (TumbleLimits){0, 0, 0};
    }
}

void flyer_move(Flyer *flyer, double time) {
    const Trajectory *trajectory = flyer->trajectory;
    flyer->pivot = pivot_at(trajectory, time);
    flyer->velocity =
        vec_add_scaled(trajectory->velocity, trajectory->acceleration, time - trajectory->start);
}

void flyer_turn(Flyer *flyer, double time) {
    const Trajectory *trajectory = flyer->trajectory;
    if (flyer_turns(flyer) && trajectory->shape->dimensions == 2)
        flyer->tumble.turn = turned_about_z(trajectory->tumble.turn,
                                            trajectory->tumble.spin.z * (time - trajectory->start));
    else if (flyer_turns(flyer))
        tumbler_seek(&flyer->tumbler, time - trajectory->start, &flyer->tumble);
    if (flyer->limits.acceleration > 0)
        flyer->spin_rate = tumble_acceleration(&flyer->tumble);
    flyer->posed = posed_about(trajectory, flyer->pivot, flyer->tumble.turn);
}
