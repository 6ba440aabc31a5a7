// One entry of `expect`: read, held up to each frame of a run, and judged.
#ifndef VERIFY_EXPECTATION_H
#define VERIFY_EXPECTATION_H

#include "verify/entry.h"
#include "verify/wanted.h"

typedef enum { CONSERVED_ENERGY, CONSERVED_MOMENTUM } Conserved;

// It points into itself once it has been read, and so cannot be moved.
typedef struct {
    Entry entry;
    const Scenario *scenario;
    Selector selector;
    Selection selection;
    Tolerance tolerance;
    Wanted wanted[ENTRY_KEYS]; // for the keys that say what to expect
    bool exists;
    bool needs_nth; // it speaks of one contact, which must therefore happen
    Conserved conserved;

    size_t failure_count;
    Text failures; // a line for each of the first few, with its place in the file
} Expectation;

// Refuses an entry that could not fail, or that the run would never come to. Free the expectation
// either way. The JSON, the scenario and the arena must outlive it.
bool expectation_read(Expectation *expectation, const Json *json, const Scenario *scenario,
                      Arena *arena, const Warnings *warnings, Error *error);
void expectation_free(Expectation *expectation);

// The events that the simulation must keep for it.
EventSet expectation_events(const Expectation *expectation);

// At frame 0 and after every step.
void expectation_observe(Expectation *expectation, const Sim *sim);

// After the last frame. Then `failure_count` is the verdict.
void expectation_conclude(Expectation *expectation);

#endif
