// When a timeline entry acts. Here a frame is known by its start: the number of frames before it.
#ifndef MODEL_SCHEDULE_H
#define MODEL_SCHEDULE_H

#include "model/scenario.h"

// An action falls due `count` times, at first + k * stride, and acts at the next start of a frame.
// The stride is 1 or more, so no frame sees it twice. All three are in frames.
typedef struct {
    double first, stride, count;
} Schedule;

Schedule action_schedule(const Scenario *scenario, const Action *action);

// The number of the frame in which it acts for the kth time, from 0.
double schedule_frame(const Schedule *schedule, double k);

// How many times it has acted by the end of a frame.
double schedule_done(const Schedule *schedule, int64_t frame);

// The first frame later than `after` at whose start the action acts, or NEVER.
int64_t action_next_frame(const Scenario *scenario, const Action *action, int64_t after);

// How many frames it takes to fill a time: rounded up, but not for rounding error alone.
double scenario_frames_in(const Scenario *scenario, double seconds);

#endif
