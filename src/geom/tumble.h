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

// Only a body with three different moments costs more the further it turns.
Tumble tumble_after(const Tumble *tumble, double time);
Quat turn_after(const Tumble *tumble, double time);

// That cost: how many series they sum. Zero where the turn has a closed form.
double tumble_pieces(const Tumble *tumble, double time);

Vec tumble_acceleration(const Tumble *tumble);

TumbleLimits tumble_limits(const Tumble *tumble);

#endif
