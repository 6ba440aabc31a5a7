// What all the runs of a sweep share, and the columns of its table.
#ifndef BATCH_STUDY_H
#define BATCH_STUDY_H

#include "batch/columns.h"
#include "batch/plan.h"

typedef struct {
    const BatchOptions *options;
    Plan plan;
    ARRAY(Measure) measures;
    Layout layout; // enough for any of the scenarios
    uint64_t hash; // of all but a run's own input that shapes its cells and its log
} Study;

// Checks all that the user gave, and writes nothing. Free the study whether or not it succeeds.
bool study_prepare(Study *study, const BatchOptions *options, Error *error);
void study_free(Study *study);

// A row is the cells that describe a run and then, unless it is a dry run, one of the two outcomes.
void study_add_header(const Study *study, Row *header);
void study_add_run(const Study *study, const Run *run, Row *row);
void study_add_success(const Study *study, const Summary *summary, const Gauge *gauges, Row *row);
void study_add_failure(const Study *study, const char *message, Row *row);

#endif
