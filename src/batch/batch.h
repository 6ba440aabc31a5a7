// A sweep: every scenario at every combination of parameters, with a row of a table for each run.
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "load/load.h"
#include "log/writer.h"
#include "sim/sim.h"

typedef struct {
    const char *const *items;
    size_t count;
} Strings;

typedef struct {
    Strings paths;               // of scenarios and folders
    Strings varies;              // each PATH=VALUES
    Strings measures;            // each NAME=JSON
    const char *cases;           // a path, or null
    uint64_t shard, shard_count; // the first is from 1
    int jobs;
    bool dry_run;

    const char *table_path; // null for standard output
    LogFormat table_format;

    const char *out_dir; // null to keep no logs
    LogOptions log;
    bool resume;

    // Every run starts from these two, but for their warnings, which are gathered and put in order.
    LoadOptions load;
    SimOptions sim;
    Warnings warnings;

    // Told on the caller's thread how many rows are written, from 0; or null.
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *progress_context;
} BatchOptions;

// Writes the table. If some runs failed it is still whole, and the error is STATUS_MISMATCH.
bool batch_run(const BatchOptions *options, Error *error);

#endif
