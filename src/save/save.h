// From the state of a run back to the text of a scenario.
#ifndef SAVE_SAVE_H
#define SAVE_SAVE_H

#include "load/load.h"
#include "sim/sim.h"

#include <stdio.h>

typedef struct {
    int64_t frames_run;
    BodyState (*body)(const void *context, Rank rank);
    const void *context;
    Warnings warnings;
    JointState (*joint)(const void *context, uint32_t joint);
    const Sim *sim; // for what actions have added and changed; may be null if they have not
} Snapshot;

// Of its latest frame.
Snapshot snapshot_of(const Sim *sim, Warnings warnings);

// Writes a scenario that starts from the snapshot and carries on with the rest of the timeline.
// The caller flushes and closes the file.
bool save_scenario(FILE *file, const Loaded *loaded, const Snapshot *snapshot, Error *error);

#endif
