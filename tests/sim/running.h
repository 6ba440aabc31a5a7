// Running scenarios from text in which ' stands for ", and asking what happened. Every frame of
// every run passes the audit of audit.h.
#ifndef TESTS_SIM_RUNNING_H
#define TESTS_SIM_RUNNING_H

#include "base/text.h"
#include "load/load.h"
#include "sim/sim.h"
#include "support/suite.h"

typedef struct {
    ContactRecord contact;
    int64_t frame;
} Record;

typedef struct {
    Rank rank;
    Vec position;
} Bend;

typedef struct {
    const char *text;
    Loaded loaded;
    const Scenario *scenario;
    Sim *sim;
    BroadPhase broad_phase;   // the grid for half of all scenarios, and the tree for the rest
    ARRAY(Record) records;    // of every kind of event, from the start
    ARRAY(BodyState) states;  // by frame, then rank
    ARRAY(Totals) totals;     // by frame
    ARRAY(Bend) bends;        // of the latest frame
    ARRAY(struct Bond) bonds; // see audit.c
    double deepest;           // overlap so far, as a part of the narrower body's width
    Text warnings;
    Error error; // of a run that could not finish
} Run;

// Each goes to the scenario's last frame. The result lasts until the test's process ends.
Run *run(const char *format, ...) PRINTF_LIKE(1);
Run *run_until_failure(const char *text);

// The simulation lasts until the next call of either.
Sim *run_unaudited(const char *text, SimOptions options);
uint64_t digest_of(const char *text, SimOptions options);

// Fails the test. If $SIM_FAILURES names a folder, the scenario is saved there.
#define REQUIRE(run, condition, ...)                                                               \
    ((condition) ? (void)0 : fail_run(run, __FILE__, __LINE__, __VA_ARGS__))
void fail_run(const Run *run, const char *file, int line, const char *format, ...) PRINTF_LIKE(4);

const char *id_of(const Run *run, Rank rank);
BodyState state_at(const Run *run, int64_t frame, Rank rank);
BodyState state_of(const Run *run, int64_t frame, const char *id);
BodyState final(const Run *run, const char *id);
double energy_at(const Run *run, int64_t frame);

// Of the records of one kind that involve a body that matches a glob. `nth` counts from 0.
size_t count_of(const Run *run, EventKind event, const char *glob);
const Record *nth_of(const Run *run, EventKind event, const char *glob, size_t nth);

// "FRAME EVENT A B" for each record but the presses, joined by ", ". It lasts until the next call.
const char *story_of(const Run *run);

// The frame of the last record that is not a press; -1 if there is none.
int64_t last_news(const Run *run);

// The awake bodies, summed over the kicks so far.
uint64_t bodies_kicked(const Run *finished);

// From the queue, whether or not they were logged.
uint64_t events_taken(const Run *finished);

#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
    assert_near(vec(actual, 0, 0), vec(expected, 0, 0), tolerance, __FILE__, __LINE__)
#define ASSERT_AT(actual, tolerance, ...)                                                          \
    assert_near(actual, (Vec){.at = {__VA_ARGS__}}, tolerance, __FILE__, __LINE__)
void assert_near(Vec actual, Vec expected, double tolerance, const char *file, int line);

// For a loop test that runs under each of them.
extern const char *const INTEGRATORS[2];

#endif
