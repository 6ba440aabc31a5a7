// --stats: where a run's time went.
#ifndef CLI_STATS_H
#define CLI_STATS_H

#include "sim/sim.h"

typedef enum { STAGE_LOAD, STAGE_START, STAGE_STEP, STAGE_LOG, STAGES } Stage;

typedef struct {
    bool enabled;
    double mark, seconds[STAGES];
} Stats;

Stats stats_start(bool enabled);

// Counts the time since the last call as spent on a stage.
void stats_charge(Stats *stats, Stage stage);

void stats_report(const Stats *stats, const Sim *sim);

#endif
