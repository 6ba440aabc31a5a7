// The pieces of a saved scenario that are about bodies. Keys come as in members.h.
#ifndef SAVE_BODY_H
#define SAVE_BODY_H

#include "base/text.h"
#include "load/load.h"
#include "model/frame.h"

void save_material(Text *text, double restitution, double friction, double rolling_friction);

// From a position in the run to the same in the saved scenario.
Vec anchor_shift(const Body *body, const BodyState *state);

// A whole object, without the keys that have their default values.
// `meta` may be null.
void save_body(Text *text, const Scenario *scenario, const Body *body, const char *meta,
               const BodyState *state);

// The keys that say what an action changes of a body. `shift` is that body's anchor_shift.
void save_changes(Text *text, const Scenario *scenario, const Action *action, Vec shift);

#endif
