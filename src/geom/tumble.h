// How a body turns while no torque acts on it.
#ifndef GEOM_TUMBLE_H
#define GEOM_TUMBLE_H

#include "geom/quat.h"

// A body's rotation at one instant, and what it takes to carry that on.
typedef struct {
    Quat turn;
    Vec spin;    // the angular velocity, in the world's axes
    Vec moments; // the principal moments of inertia; zero if the spin is steady
    Quat axes;   // takes x, y and z to the principal axes of the body before it is turned
} Tumble;

// What no later instant exceeds: the length of the spin and of its first two derivatives.
typedef struct {
    double speed, acceleration, jerk;
} TumbleLimits;

static inline Tumble tumble_steady(Quat turn, Vec spin) {
    return (Tumble){turn, spin, vec_zero(), quat_identity()};
}

static inline bool tumble_is_steady(const Tumble *tumble) {
    return vec_is_zero(tumble->moments);
}

// A 3D body that follows Euler's equations. Only the ratios of the moments matter, and a thin rod
// may have one of zero. The result is steady if the spin is along a principal axis.
Tumble tumble_free(Quat turn, Vec spin, Quat axes, Vec moments);

// The same, whatever the spin is along.
Tumble tumble_unsteady(Quat turn, Vec spin, Quat axes, Vec moments);

// As all 2D tumbles are.
static inline bool tumble_is_about_z(const Tumble *tumble) {
    return tumble->spin.x == 0 && tumble->spin.y == 0 && tumble->turn.x == 0 &&
           tumble->turn.y == 0 && tumble_is_steady(tumble);
}

static inline Quat turned_about_z(Quat turn, double radians) {
    if (radians == 0)
        return turn;
    SineCosine half = sine_cosine(radians / 2);
    double w = half.cosine * turn.w - half.sine * turn.z,
           z = half.cosine * turn.z + half.sine * turn.w, trim = 1.5 - 0.5 * (w * w + z * z);
    return (Quat){w * trim, 0, 0, z * trim};
}

// Only a body with three different moments costs more the further it turns.
Tumble tumble_after(const Tumble *tumble, double time);

static inline Quat turn_after(const Tumble *tumble, double time) {
    return tumble_is_about_z(tumble) ? turned_about_z(tumble->turn, tumble->spin.z * time)
                                     : tumble_after(tumble, time).turn;
}

// What tumble_after costs: how many series it sums. Zero where the turn has a closed form.
double tumble_pieces(const Tumble *tumble, double time);

Vec tumble_acceleration(const Tumble *tumble);

TumbleLimits tumble_limits(const Tumble *tumble);

#endif
