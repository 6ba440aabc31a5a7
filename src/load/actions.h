// Turns each cue into actions.
#ifndef LOAD_ACTIONS_H
#define LOAD_ACTIONS_H

#include "load/loader.h"

bool make_actions(Loader *loader);

#endif
