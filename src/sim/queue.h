// What is due to happen in the rest of a frame, earliest first.
#ifndef SIM_QUEUE_H
#define SIM_QUEUE_H

#include "model/scenario.h"

// Two bodies, a < b, and for a polyline the segment.
typedef struct {
    Rank a, b;
    uint32_t part_a, part_b;
} Pair;

int pair_order(const Pair *first, const Pair *second);

// In the order in which they happen at one time.
typedef enum { DUE_LEG, DUE_HIT, DUE_ENTER, DUE_EXIT } DueKind;

typedef struct {
    double opens; // when the pair comes within slack: hits whose openings overlap are simultaneous
    double time;
    Pair pair;
    uint32_t stamp_a, stamp_b; // it is stale once either body has changed course
    DueKind kind;
    bool at_corner; // so the bodies around it must be asked; see seams.c
    Vec normal;
} Due;

typedef ARRAY(Due) Dues;

typedef struct {
    uint64_t opens; // the bits of a time that is not negative, which sort as it does
    size_t due;
} QueueKey;

// A binary heap of keys, which are cheaper to move than what they stand for.
typedef struct {
    ARRAY(QueueKey) heap; // and beyond its end, the keys of the dues that are free
    Dues dues;
} Queue;

bool queue_push(Queue *queue, const Due *due);

// Null if the queue is empty.
static inline const Due *queue_first(const Queue *queue) {
    return queue->heap.count > 0 ? &queue->dues.items[queue->heap.items[0].due] : NULL;
}

// The queue must not be empty. What it returns lasts until the next push.
const Due *queue_pop(Queue *queue);

static inline void queue_clear(Queue *queue) {
    queue->heap.count = queue->dues.count = 0;
}

void queue_free(Queue *queue);

#endif
