// Judges records of one kind, in pairs or alone, and keeps the score.
#ifndef VERIFY_TALLY_H
#define VERIFY_TALLY_H

#include "verify/diff_options.h"

// The expected log and the actual one. A record that only A has is missing, one of B's is extra.
typedef enum { SIDE_A, SIDE_B } Side;
enum { SIDES = SIDE_B + 1 };

// A place in the course of a run.
typedef struct {
    double at;      // a time, or failing that a frame, or failing that 0
    uint64_t order; // of reading, for ties
} Moment;

static inline bool moment_before(Moment a, Moment b) {
    return a.at != b.at ? a.at < b.at : a.order < b.order;
}

typedef struct {
    LogRecord *records[SIDES]; // one is null for a record with no partner
    FieldSet fields;           // those that differ
    Moment moment;
} Difference;

typedef struct {
    FieldSet fields; // those to compare, where both records have them
    Tolerance tolerances[FIELDS];

    uint64_t matched, changed; // pairs, and those of them that differ
    uint64_t unmatched[SIDES];
    FieldSet measured; // the numbers that some pair has had
    double worst[FIELDS];
    Difference first;
} Tally;

FieldSet tally_differences(const Tally *tally, const LogRecord *a, const LogRecord *b);

// Takes both records, of which one may be null, and frees them or keeps them as `first`.
void tally_add(Tally *tally, LogRecord *a, LogRecord *b, Moment moment);

static inline bool tally_differs(const Tally *tally) {
    return tally->first.records[SIDE_A] || tally->first.records[SIDE_B];
}

void tally_free(Tally *tally);

#endif
