// Runs a scenario and films it.
#ifndef RENDER_RECORDER_H
#define RENDER_RECORDER_H

#include "render/film.h"
#include "sim/sim.h"

typedef struct {
    SimOptions sim; // but for `events`, `on_course` and `on_action`, which are the recorder's
    // Told of each frame that has been run, and may end the run by failing; or null.
    bool (*on_frame)(void *context, int64_t done, int64_t total, Error *error);
    void *frame_context;
} RunOptions;

// The scenario must outlive the film, which is to be freed even after a failure.
bool record_film(Film *film, const Scenario *scenario, const View *view, const FilmPlan *plan,
                 const RunOptions *options, Error *error);

#endif
