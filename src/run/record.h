// Joins a simulation to a log writer, which know nothing of each other.
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "log/writer.h"
#include "sim/sim.h"

// Writes the latest frame. Call it after sim_create and after each sim_step.
bool record_frame(LogWriter *writer, const Sim *sim, Error *error);

// The state of a flushed writer that has yet to write the latest frame.
void archive_recording(Archive *archive, LogWriter *writer, const Sim *sim);

// Writes the summary and flushes.
bool record_end(LogWriter *writer, const Sim *sim, Error *error);

// A NextPresent whose context is a Sim.
Rank next_in_sim(const void *sim, Rank from);

#endif
