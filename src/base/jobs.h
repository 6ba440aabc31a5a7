// Independent jobs that run on threads and report in order, as if one had followed another.
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include "base/error.h"

#include <stddef.h>

typedef struct {
    size_t count;
    int threads; // at most this many; none is started for one thread or one job
    size_t result_size;
    void *context;
    // On any thread. `result` is zeroed.
    void (*run)(void *context, size_t index, void *result);
    // On the caller's thread, by rising index. False stops the jobs that have not begun.
    bool (*deliver)(void *context, size_t index, void *result, Error *error);
    // Frees what a result holds, once for each `run`, delivered or not; or null.
    void (*release)(void *result);
} Jobs;

// Only a few results for each thread wait at a time, so memory does not grow with `count`.
bool jobs_run(const Jobs *jobs, Error *error);

#endif
