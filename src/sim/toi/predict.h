// The narrow phase: when two courses meet. A prediction is worked out from the time when the later
// course began, so it is the same whenever the broad phase proposes the pair.
#ifndef SIM_TOI_PREDICT_H
#define SIM_TOI_PREDICT_H
#include "sim/contact/graph.h"
#include "sim/toi/queue.h"

typedef struct {
    Env *env;
    const Bodies *bodies;
    const Contacts *contacts;
    Queue queue;
    uint64_t unfinished; // sweeps that have had to be taken up again in this frame
    uint64_t meetings;   // that sweeps have found, in the whole run
} Predictor;

// Queues what two bodies will do to each other in the rest of the frame.
void predict(Predictor *predictor, BodyPair whole);

// Queues the pair's next `enter` or `exit`, if it falls in this frame.
void predict_passage(Predictor *predictor, const ShapePair *pair);

// Goes on with a sweep that ran out of steps.
void predict_from_now(Predictor *predictor, const ShapePair *pair);

void predict_known(Predictor *predictor, const ShapePair *pair, PredictionKind kind, double time,
                   Vec normal);

// Queues the end of a leg, if it falls in this frame.
void predict_leg_end(Predictor *predictor, LegEnd leg);

// Whether the pair is held by a pile, and will not reach its barrier. It changes nothing.
bool stays_above_barrier(const Contacts *contacts, BodyPair whole);

// The meeting that was predicted, in full.
Meeting predicted_meeting(const Bodies *bodies, const ShapePair *pair);

static inline bool is_current(const Bodies *bodies, const Prediction *prediction) {
    return mover_of(bodies, prediction->pair.a)->stamp == prediction->stamp_a &&
           mover_of(bodies, prediction->pair.b)->stamp == prediction->stamp_b;
}

#endif
