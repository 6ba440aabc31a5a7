// How bodies stand and turn. The position tables hold the pivot of a body that can turn, and angles
// are in radians. The questions may be asked of any body; the changes are for one that `turns`.
#ifndef SIM_BODY_ROTOR_H
#define SIM_BODY_ROTOR_H

#include "geom/inertia.h"
#include "geom/tumble.h"
#include "geom/turned.h"
#include "sim/body/course.h"

typedef struct Rotor {
    Tumble tumble; // along its path, from `since` until its spin is next changed
    double since;
    double angle; // in 2D, then: with the starting angle, and not wrapped
    Vec lag;      // spin less path spin, which differ in a pile
    bool held;    // steady for the rest of the frame, though it might tumble

    Vec arm;         // from the pivot to the shape's centre, before the turn
    Inertia inertia; // before the turn
    const Shape *shape;
    Shape bound; // a ball about the pivot, which is `Mover.shape` if the body swings
} Rotor;

INLINE void prefetch_turning(const Rotor *rotor) {
    __builtin_prefetch(&rotor->tumble.turn);
    __builtin_prefetch(&rotor->tumble.moments);
    __builtin_prefetch(&rotor->since);
    __builtin_prefetch(&rotor->arm);
}

// Makes room for rotors. False when there is no memory.
bool bodies_allow_turning(Bodies *bodies);

// For bodies_create, once the mover has its true shape. `like` is any body done before, or NO_RANK.
void set_up_rotor(Bodies *bodies, Rank rank, Rank like);

// As it stood at the start.
static inline const Shape *true_shape(const Bodies *bodies, Rank rank) {
    const Mover *mover = mover_of(bodies, rank);
    return mover->swings ? bodies->rotors[rank].shape : mover->shape;
}

// From a body's entry in the position tables to the centre of its true shape, before the turn.
static inline Vec arm_of(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->swings ? bodies->rotors[rank].arm : vec_zero();
}

// How far it reaches from its pivot; 0 for a body that cannot turn.
static inline double turning_radius(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->turns ? bodies->rotors[rank].bound.radius : 0;
}

// Whether it has any spin, on its path or after it.
static inline bool is_turning(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->turns && !(vec_is_zero(bodies->rotors[rank].tumble.spin) &&
                                              vec_is_zero(bodies->rotors[rank].lag));
}

// When its spin was last changed in this frame, or 0.
static inline double tumble_start(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->turns ? bodies->rotors[rank].since : 0;
}

// Its turn since the start and its spin, at a time from tumble_start on, and how they go on.
Tumble tumble_at(const Bodies *bodies, Rank rank, double time);

static inline Quat turn_at(const Bodies *bodies, Rank rank, double time) {
    if (!mover_of(bodies, rank)->turns)
        return quat_identity();
    const Rotor *rotor = &bodies->rotors[rank];
    return time == rotor->since ? rotor->tumble.turn
                                : turn_after(&rotor->tumble, time - rotor->since);
}

static inline Vec spin_at(const Bodies *bodies, Rank rank, double time) {
    if (!mover_of(bodies, rank)->turns)
        return vec_zero();
    const Tumble *tumble = &bodies->rotors[rank].tumble;
    return tumble_is_steady(tumble) ? tumble->spin : tumble_at(bodies, rank, time).spin;
}

double angle_at(const Bodies *bodies, Rank rank, double time);

static inline Vec spin_lag_of(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->turns ? bodies->rotors[rank].lag : vec_zero();
}

// The most speed that its spin, with any lag, gives a point of it.
static inline double rim_speed(const Bodies *bodies, Rank rank) {
    if (!mover_of(bodies, rank)->turns)
        return 0;
    const Rotor *rotor = &bodies->rotors[rank];
    Vec spin = rotor->tumble.spin, later = vec_add(spin, rotor->lag);
    return sqrt(greater(vec_dot(spin, spin), vec_dot(later, later))) * rotor->bound.radius;
}

// The rate at which a spin would turn its outline. The second allows for the sway of a cylinder or
// capsule that spins about its own axis.
double outline_rate(const Bodies *bodies, Rank rank, Vec spin);
double swing_rate(const Bodies *bodies, Rank rank, Vec spin);

// The turn that it would make in a time from now, from that spin; and that its outline would.
Quat turn_in(const Bodies *bodies, Rank rank, Vec spin, double time);
Quat swing_in(const Bodies *bodies, Rank rank, Vec spin, double time);

// Above these bits, the number of a part says which kind of image it is of. See contact/images.h.
enum { PART_BITS = 29, PART_MASK = (1 << PART_BITS) - 1 };

// A shape that a body carries on an arm from its pivot, as it stands at a time.
INLINE Posed posed_piece(const Bodies *bodies, Rank rank, const Shape *shape, Vec arm,
                         double time) {
    Quat turn = quat_identity();
    if (mover_of(bodies, rank)->swings) {
        turn = turn_at(bodies, rank, time);
        if (!vec_is_zero(arm))
            arm = quat_rotate(turn, arm);
    }
    return (Posed){shape, turn, vec_add(position_at(bodies, rank, time), arm)};
}

// One convex part of its true shape, as it stands at a time.
Posed posed_part(const Bodies *bodies, Rank rank, uint32_t part, double time);

// In the world's axes, for the body with this turn. The first is zero unless it is dynamic and can
// turn, and the second unless contacts turn it.
Mat3 inertia_at(const Bodies *bodies, Rank rank, Quat turn);
Mat3 inverse_inertia_at(const Bodies *bodies, Rank rank, Quat turn);

// From a body's entry in the position tables to its position as the log has it.
Vec anchor_offset(const Bodies *bodies, Rank rank, Quat turn);

// A free body tumbles by Euler's equations. A held one keeps its spin until that is changed again
// or the frame ends, and is then free.
typedef enum { SPIN_FREE, SPIN_HELD } SpinKind;

// Gives a body a new spin now, and starts a new course at the same velocity.
void change_spin(Bodies *bodies, Rank rank, Vec spin, SpinKind kind);

// The same without the course: outside the flight, or for a caller that starts one itself.
void body_set_spin(Bodies *bodies, Rank rank, Vec spin, SpinKind kind);

// What is added to its spin when the frame ends.
void set_spin_lag(Bodies *bodies, Rank rank, Vec lag);

// Before the flight, and on any threads: has a body turn steadily at `path` through the frame, and
// go on with `spin`.
void set_turning(Bodies *bodies, Rank rank, Vec path, Vec spin);

// For any body that has just appeared: it turns from now, and not from the frame's start.
void start_rotor(Bodies *bodies, Rank rank);

// Stands a body anew about its pivot, now. `angle` is for 2D, as in Rotor.
void body_orient(Bodies *bodies, Rank rank, Quat turn, double angle);

// Ends any turning, now. This one takes any body.
void still_rotor(Bodies *bodies, Rank rank);

// With the first kick.
void drag_rotors(Bodies *bodies);

// Ends the run if a body begins the frame with a tumble that would cost too much. Later changes of
// spin are checked as they are made.
void limit_tumbles(Bodies *bodies);

// After the flight: the awake bodies' turns at the frame's end become those of the next one's
// start.
void advance_rotors(Bodies *bodies);

#endif
