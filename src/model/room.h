// Where a body may be put within the walls of `bounds`.
#ifndef MODEL_ROOM_H
#define MODEL_ROOM_H

#include "model/frame.h"
#include "model/scenario.h"

// A distance that is only rounding, as a share of a size or a coordinate.
#define SLACK_PER_SCALE 0x1p-44

Aabb placed_box(const Body *body, const PartialVec *position);

// The first axis that `position` gives on which the body would be too far in a wall, or -1.
int axis_outside(const Scenario *scenario, const Body *body, const PartialVec *position);

// How a body that turns will stand is not known, so an action holds only its centre to the bounds.
// Returns the body to hold to them, whose form may be `speck`.
Body as_held(Body body, PartialVec *position, Form *speck);

// Whether an action that gave a body this position would be refused.
bool placed_outside(const Scenario *scenario, const Body *body, PartialVec position);

// How far a body in this state must be moved to be let in: zero, or flush with the walls.
Vec way_into_bounds(const Scenario *scenario, const Body *body, const BodyState *state);

#endif
