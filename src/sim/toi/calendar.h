// The pairs that may meet in a span of frames, each put down for the first frame in which it may.
#ifndef SIM_TOI_CALENDAR_H
#define SIM_TOI_CALENDAR_H
#include "sim/toi/predict.h"

enum { LONGEST_SPAN = 16 };

typedef struct {
    BodyPair pair;
    uint32_t stamps; // their sum: it is stale once either has changed course
} Reminder;

typedef struct {
    BodyPair pair;
    double wait; // see bound.h
} Prospect;

typedef struct {
    Predictor predictor;
    int64_t last_frame; // of the span
    // By the frames from that one to the span's end. Number 0 is for the kick that follows a coast.
    ARRAY(Reminder) pages[LONGEST_SPAN + 1];
    BodyPairs recalled;
    ARRAY(Prospect) prospects;
} Calendar;

// Negative once the span is over.
static inline int64_t frames_left(const Calendar *calendar) {
    return calendar->last_frame - calendar->predictor.env->frame;
}

// Starts a span with this frame. One of no frames is over at once.
void calendar_begin(Calendar *calendar, int frames);

// Predicts each pair that may meet in this frame, and puts down those that may meet later. One
// pair, or NO_PAIR, is left out.
void calendar_enter(Calendar *calendar, const BodyPairs *pairs, BodyPair but);

// The same for a long list, on all threads.
void calendar_enter_all(Calendar *calendar, const BodyPairs *pairs);

// The pairs that were put down for this frame, or so many after it, and whose courses have held.
const BodyPairs *calendar_recall(Calendar *calendar, int later);

void calendar_free(Calendar *calendar);

#endif
