// Looking ahead. A span is a run of frames, at whose start every path is swept as far as its end.
// What the sweep finds goes in a calendar, so the other frames cost only what happens in them.
#ifndef SIM_FORECAST_H
#define SIM_FORECAST_H

#include "sim/state.h"

typedef struct Forecast {
    int span;                 // in frames; the next is at most twice as long
    int64_t sweeps;           // of single bodies, since it began
    const Couples *inherited; // see forecast_inherit; or null
} Forecast;

// Fills the next position table as if nothing would be hit, and queues the predictions that are
// known. Bodies that have yet to be swept are left in `unswept`.
void forecast_frame(Sim *sim);

// Sweeps the path or next leg of each body in `unswept`, and sees to the couples that they make.
void forecast_unswept(Sim *sim);

// The same, but for one couple that is known to be parting for good.
void forecast_parting(Sim *sim, Couple parting);

// For when the courses are about to change wholesale: the next flight is a span of its own.
void forecast_cut_short(Sim *sim);

// Lets the next flight use the paths and couples of the search for support, but for some bodies
// whose courses have changed since.
void forecast_inherit(Sim *sim, const Couples *couples, const Indices *changed);

// For a body that is given a new place or course between frames.
void forecast_afresh(Sim *sim, Rank rank);

#endif
