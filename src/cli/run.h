// What the two halves of `collsim run` share: run.c sets it up, and run_frames.c drives it.
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/destinations.h"
#include "cli/run_checkpoints.h"
#include "cli/stats.h"
#include "run/frame_copy.h"

struct Run {
    const Arguments *arguments;
    Destinations destinations;
    int threads;
    BroadPhase broad_phase;
    Loaded loaded;
    Sim *sim;
    Output outputs[MAX_LOGS], saved;
    LogWriter *writers[MAX_LOGS];
    Pool *pool; // the writers'
    Stats stats;
    Checkpoints checkpoints;

    // For logging one frame during the next.
    Pool *pair;
    FrameCopy copy;
    atomic_bool stepping;
};

// Simulates and logs every frame.
bool run_frames(Run *run, Error *error);

#endif
