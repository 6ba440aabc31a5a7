// Looking ahead. A span is a run of frames, at whose start every path is swept as far as its end.
// Each couple that the sweep proposes is put down for the first frame in which it may meet, so the
// other frames of the span cost only what happens in them.
#ifndef SIM_FORECAST_H
#define SIM_FORECAST_H

#include "sim/state.h"

enum { LONGEST_SPAN = 16 };

typedef struct {
    Couple bodies;
    uint32_t stamps; // their sum: it is stale once either has changed course
} Reminder;

typedef struct Forecast {
    int64_t last_frame;                     // of the span
    int span;                               // its frames
    double sweeps;                          // of single bodies, since it began
    ARRAY(Reminder) calendar[LONGEST_SPAN]; // by the frames that the span has left after that one
} Forecast;

// Fills the next position table as if nothing would be hit, and queues the predictions that are
// known. Bodies that have yet to be swept are left in `unswept`.
void forecast_frame(Sim *sim);

// Sweeps a body's path, or its next leg, and sees to each couple that it makes.
void forecast_body(Sim *sim, Rank rank);

// For when the courses are about to change wholesale: the next flight is a span of its own.
void forecast_cut_short(Sim *sim);

// For a body that is given a new place or course between frames.
void forecast_afresh(Sim *sim, Rank rank);

void forecast_free(Forecast *forecast);

#endif
