// Looking ahead. A span is a run of frames, at whose start every path is swept as far as its end.
// What the sweep finds goes in a calendar, so the other frames cost only what happens in them.
#ifndef SIM_TOI_FORECAST_H
#define SIM_TOI_FORECAST_H
#include "sim/broad/legs.h"
#include "sim/toi/arc.h"
#include "sim/toi/calendar.h"

// See coast.h.
typedef struct {
    bool goes_on;
    int frames_to_wait; // before the next
    int patience;       // the wait after that
} Coast;

typedef struct {
    Env *env;
    Bodies *bodies;
    Broad *broad;
    Calendar calendar;
    int span;                   // in frames; the next is at most twice as long
    int64_t sweeps;             // of single bodies, since it began
    const BodyPairs *inherited; // see forecast_inherit; or null
    Indices stale;              // bodies whose filed paths will not serve this frame
    Coast coast;
} Forecast;

Forecast forecast_make(const Contacts *contacts);
void forecast_free(Forecast *forecast);

// Empties the queue, for a new frame.
void forecast_open(Forecast *forecast);

// Fills the next position table as if nothing would be hit, and queues the predictions.
void forecast_frame(Forecast *forecast);

// The earliest prediction, which may be stale; or null.
static inline const Prediction *forecast_first(Forecast *forecast) {
    return queue_first(&forecast->calendar.predictor.queue);
}

static inline Prediction forecast_take(Forecast *forecast) {
    return *queue_pop(&forecast->calendar.predictor.queue);
}

// For a pair that has just entered a sensor.
static inline void forecast_exit(Forecast *forecast, const ShapePair *pair) {
    if (pair_arcs(forecast->bodies, pair))
        predict_from_now(&forecast->calendar.predictor, pair);
    else
        predict_passage(&forecast->calendar.predictor, pair);
}

// For a sweep that is due to be taken up again.
static inline void forecast_further(Forecast *forecast, const ShapePair *pair) {
    predict_from_now(&forecast->calendar.predictor, pair);
}

// These two are known without a sweep.
static inline void forecast_hit_now(Forecast *forecast, const ShapePair *pair, Vec normal) {
    predict_known(&forecast->calendar.predictor, pair, DUE_HIT, forecast->env->now, normal);
}

static inline void forecast_substep(Forecast *forecast, Rank rank, double time) {
    predict_known(&forecast->calendar.predictor, &(ShapePair){rank, rank, 0, 0}, DUE_SUBSTEP, time,
                  vec_zero());
}

// Sweeps the path or next leg of each unswept body, and sees to the pairs that they make.
void forecast_unswept(Forecast *forecast, Parting parting);

// For when the courses are about to change wholesale: the next flight is a span of its own.
void forecast_cut_short(Forecast *forecast);

// Lets the next flight use the paths and pairs of the search for support, but for some bodies whose
// courses have changed since.
void forecast_inherit(Forecast *forecast, const BodyPairs *pairs, const Indices *changed);

// For a body that is given a new place or course between frames.
void forecast_afresh(Forecast *forecast, Rank rank);

// For one that is about to leave the list of awake bodies.
void forecast_retire(Forecast *forecast, Rank rank);

// Ends the frame's courses, and notes the bodies that leave their paths.
void forecast_end_courses(Forecast *forecast);

#endif
