// Steps a scenario. No I/O and no clock; one simulation belongs to one thread at a time.
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "base/error.h"
#include "model/frame.h"

typedef struct Sim Sim;

// None of these changes the run or its digest.
typedef struct {
    EventSet events;   // the kinds of contact to keep in each frame
    int threads;       // at most this many; 0 or 1 starts none
    bool portable;     // leave the processor's wide vectors unused
    bool no_shortcuts; // look only one frame ahead, and resolve every hit as a wave
    Warnings warnings;
    double (*clock)(void); // seconds, to time the phases with; or null
    // Polled during a long frame, which fails with STATUS_UNFINISHED once it is true; or null.
    bool (*interrupted)(void *context);
    void *interrupt_context;
    // Told where a body is, by its own anchor, when it changes course inside a frame or is removed;
    // or null.
    void (*on_turn)(void *context, Rank rank, double time, Vec position);
    void *turn_context;
} SimOptions;

// A simulation at frame 0, or null and an error. The scenario must outlive it.
Sim *sim_create(const Scenario *scenario, const SimOptions *options, Error *error);
void sim_destroy(Sim *sim);

// Runs one frame. After a failure only sim_destroy may be called.
bool sim_step(Sim *sim, Error *error);

// The latest frame; its contacts last until the next step.
Frame sim_frame(const Sim *sim);

// Between steps, any number of threads may call this at once.
BodyState sim_body(const Sim *sim, Rank rank);

// Each of these visits every body.
Totals sim_totals(const Sim *sim);
Summary sim_summary(const Sim *sim);

enum { SIM_PHASES = 5 };

typedef struct {
    const char *name;
    const char *unit; // what `count` counts
    double seconds;
    uint64_t count;
} PhaseStats;

void sim_stats(const Sim *sim, PhaseStats phases[SIM_PHASES]);

#endif
