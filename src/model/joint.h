// A joint between two bodies, as plain data. Angles are in the scenario's unit.
#ifndef MODEL_JOINT_H
#define MODEL_JOINT_H

#include "geom/vec.h"

#include <stdint.h>

typedef enum { JOINT_ROD, JOINT_ROPE, JOINT_SPRING, JOINT_PIN } JointKind;

// How far the ends may start from a `length`, as a share of it: what the engine holds in any
// linkage, so that a saved one loads again.
#define ALLOWED_STRETCH 1e-3

// With no torque, there is none.
typedef struct {
    double speed, max_torque;
} Motor;

// `Scenario.joints` is sorted by what the joints are, and only last by id, so that the file's order
// changes nothing.
typedef struct {
    const char *id;
    JointKind kind;
    // Ranks. For the world, `b` is a body of the joint's own id: a static point at the origin,
    // which is marked as a wall, and so is neither met nor listed.
    uint32_t a, b;
    Vec at_a, at_b; // in the world, as the bodies stand at the start
    double length;
    double restitution;        // of a rope
    double stiffness, damping; // of a spring
    Vec axis;                  // of a pin, as at the start: z in 2D, and zero for a ball joint
    double limits[2];          // on the turn of a relative to b since the start; or infinite
    Motor motor;
    double break_force; // or infinite
    bool collide;
} Joint;

typedef struct {
    bool present;
    Vec at_a, at_b, axis; // in the world
    double angle;         // of a pin with an axis: as its limits count
    Motor motor;
} JointState;

#endif
