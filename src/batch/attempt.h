// One run of a sweep, from its number to its row. Any number of threads may do one at once.
#ifndef BATCH_ATTEMPT_H
#define BATCH_ATTEMPT_H

#include "batch/study.h"

typedef enum {
    ATTEMPT_PASSED,
    ATTEMPT_FAILED, // its row says why
    ATTEMPT_ABORTED // by something that ends the sweep, such as a full disk; there is no row
} Verdict;

typedef struct {
    Verdict verdict;
    Row row;
    Row warnings;
    Error error; // unless it passed
} AttemptResult;

// `result` starts zeroed.
void attempt_run(const Study *study, uint64_t number, AttemptResult *result);
void attempt_result_free(AttemptResult *result);

#endif
