// The couples that may meet in a span of frames, each put down for the first frame in which it may.
#ifndef SIM_CALENDAR_H
#define SIM_CALENDAR_H

#include "sim/state.h"

enum { LONGEST_SPAN = 16 };

typedef struct {
    Couple bodies;
    uint32_t stamps; // their sum: it is stale once either has changed course
} Reminder;

typedef struct {
    Couple bodies;
    double wait; // see chance.h
} Prospect;

typedef struct Calendar {
    int64_t last_frame;                  // of the span
    ARRAY(Reminder) pages[LONGEST_SPAN]; // by the frames that the span has left after that one
    Couples recalled;
    ARRAY(Prospect) prospects;
} Calendar;

// Negative once the span is over.
static inline int64_t frames_left(const Sim *sim) {
    return sim->calendar->last_frame - sim->frame;
}

// Starts a span with this frame.
void calendar_begin(Sim *sim, int frames);

// Predicts each couple that may meet in this frame, and puts down those that may meet later. One
// couple, or NO_COUPLE, is left out.
void calendar_enter(Sim *sim, const Couples *couples, Couple but);

// The same for a long list, on all threads.
void calendar_enter_all(Sim *sim, const Couples *couples);

// The couples that were put down for this frame, and whose courses have held.
const Couples *calendar_recall(Sim *sim);

void calendar_free(Calendar *calendar);

#endif
