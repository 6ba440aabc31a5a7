// How far two trajectories can safely be advanced. Private to this folder.
#ifndef GEOM_ADVANCE_H
#define GEOM_ADVANCE_H

#include "geom/trajectory.h"
#include "geom/tumbler.h"
#include "geom/turned_kernel.h"

// No step is longer; one so long means never.
#define FOREVER 0x1p100

// A trajectory at one instant. A half-space has no shape, and its pivot is on its surface.
typedef struct {
    const Trajectory *trajectory;
    double radius;       // of the shape, about the pivot
    TumbleLimits limits; // zero for a shape whose outline does not change as it turns
    Vec pivot, velocity;
    // The rest is brought up to date only when it is needed.
    Tumble tumble;
    Vec spin_rate;
    Posed posed;
    Tumbler tumbler;
} Flyer;

void flyer_begin(Flyer *flyer, const Trajectory *trajectory);
void flyer_move(Flyer *flyer, double time);
void flyer_turn(Flyer *flyer, double time);

static inline bool flyer_turns(const Flyer *flyer) {
    return flyer->limits.speed > 0;
}

static inline Vec flyer_velocity_at(const Flyer *flyer, Vec point) {
    return vec_add(flyer->velocity, vec_cross(flyer->tumble.spin, vec_sub(point, flyer->pivot)));
}

static inline Vec relative_acceleration(const Flyer *a, const Flyer *b) {
    return vec_sub(b->trajectory->acceleration, a->trajectory->acceleration);
}

// When clearance + rate t + bend t^2 / 2 first falls to zero, from zero or more; or FOREVER.
static inline double time_to_fall(double clearance, double rate, double bend) {
    double square = rate * rate - 2 * bend * clearance;
    if (square < 0 || (rate >= 0 && bend >= 0))
        return FOREVER;
    double root = sqrt(square);
    return lesser(rate < 0 ? 2 * clearance / (root - rate) : (rate + root) / -bend, FOREVER);
}

// A time for which the shapes stay at least `least` apart, as a plane between them shows. It is
// enough for the purpose if it is more than `enough`.
double safe_step(const Flyer *a, const Flyer *b, Separation plane, double least, double enough);

// For that, in 2D: along a direction that turns with the host, and points toward the guest.
double planar_step(const Flyer *host, const Flyer *guest, Gap plane, double least);

// A time in which the gap cannot change by more than `change`.
double steady_step(const Flyer *a, const Flyer *b, double change);

#endif
