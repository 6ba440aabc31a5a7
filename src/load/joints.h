// `joints`, in two steps: they are read before the bodies have ranks, and tied to them after.
#ifndef LOAD_JOINTS_H
#define LOAD_JOINTS_H

#include "load/loader.h"

// Also makes the body that stands for the world in each joint with no `b`.
bool read_joints(Loader *loader);
bool tie_joints(Loader *loader);

// What the object leaves out is NAN.
bool read_motor(Loader *loader, const Json *value, Motor *motor);

// Why a joint takes no motor and no limits, or null if it does.
const char *why_no_motor(const Joint *joint);

#endif
