// What a caller may choose of a run, and learn of its cost.
#ifndef SIM_COMMON_OPTIONS_H
#define SIM_COMMON_OPTIONS_H

#include "base/error.h"
#include "model/frame.h"

// Where the solids that can move are filed: in the grid where that pays, wherever they fit it, or
// never.
typedef enum { BROAD_AUTO, BROAD_GRID, BROAD_TREE } BroadPhase;

// None of these changes the run or its digest.
typedef struct {
    EventSet events;   // the kinds of contact to keep in each frame
    ExtraSet extras;   // those to work out, where that has a cost
    int threads;       // at most this many; 0 or 1 starts none
    bool portable;     // leave the processor's wide vectors unused
    bool no_shortcuts; // look one frame ahead, resolve every hit as a wave, and measure every pair
    double box_margin; // widen each box in the broad phase by so many of its body's sizes
    BroadPhase broad_phase;
    Warnings warnings;
    double (*clock)(void); // seconds, to time the phases with; or null
    // Polled during a long frame, which fails with STATUS_UNFINISHED once it is true; or null.
    bool (*interrupted)(void *context);
    void *interrupt_context;
    bool polls_always; // at every event
    // Told where a body is, by its own anchor, when it changes course inside a frame or is removed;
    // or null.
    void (*on_course)(void *context, Rank number, double time, Vec position);
    // Told of each action on a body, with its state before that, or once it is added; or null.
    void (*on_action)(void *context, const Action *action, Rank number, double time,
                      const BodyState *state);
    void *course_context; // for both
} SimOptions;

enum { SIM_PHASES = 5 };

typedef struct {
    const char *name;
    const char *unit; // what `count` counts
    double seconds;
    uint64_t count;
} PhaseStats;

// The three checks that a pair goes through.
typedef struct {
    uint64_t sweeps, grid_sweeps;  // of all paths at once, and those that went by the grid
    uint64_t cells, boxes, shapes; // the pairs that each let through
} PairStats;

#endif
