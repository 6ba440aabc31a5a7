// For a caller that steps a simulation, and may be told to stop between frames.
#ifndef RUN_INTERRUPT_H
#define RUN_INTERRUPT_H

#include "sim/sim.h"

// False and an error once the options say so.
static inline bool check_not_interrupted(const SimOptions *options, Error *error) {
    return !options->interrupted || !options->interrupted(options->interrupt_context) ||
           FAIL(error, STATUS_UNFINISHED, "interrupted");
}

#endif
