// The solver for piles. Each contact is a stiff spring with a damper, and a frame is many substeps
// with one pass over the springs in each, so a blow travels through the pile as a wave. An exact
// solve would cost far more, and an unfinished one would pump energy in; springs can only store it.
#ifndef SIM_SPRINGS_H
#define SIM_SPRINGS_H

#include "base/pool.h"
#include "geom/vec.h"
#include "sim/indices.h"

typedef struct {
    Vec position; // only to share out the work
    Vec velocity;
    Vec kick;            // spread over the frame
    double inverse_mass; // 0 for an anchor, which must belong to one spring only
    Vec travel, end_velocity;
} Bead;

typedef struct {
    uint32_t a, b;
    Vec normal;
    double gap;
    double width; // against which the caller judges its depth
    double friction;
    double load; // the normal force, and
    Vec grip;    // friction's on b: as the last frame left them, and then as this one does
    double impulse;
} Spring;

enum { LANES = 4 };
typedef double Lanes __attribute__((vector_size(8 * LANES), aligned(8)));

// Springs that share no bead, side by side. Lengths are as given; the unit of time is a substep.
// Pushes are in units of the speed that they give the pair.
typedef struct {
    uint32_t a[LANES], b[LANES]; // slots
    Lanes gap, share_a, friction, push, pushed;
    Lanes vectors[]; // the normal, then the grip: one number in 2D, three in 3D
} Batch;

// A slice of the pile, which one thread works on. The last holds the springs between slices.
typedef struct {
    uint32_t first_slot, slot_count; // the first is a blank, for lanes that have no spring
    uint32_t first_spring, spring_count;
    ARRAY(uint32_t) lanes; // the spring in each, or NONE
    ARRAY(double) batches;
    bool failed;
} Strip;

typedef struct {
    int dimensions;
    double dt;
    bool portable;
    Pool *pool;
    ARRAY(Bead) beads;
    ARRAY(Spring) springs;

    int substeps;
    double stiffness, leak;
    bool has_friction;
    ARRAY(Strip) strips; // as many as were ever needed
    size_t strip_count;
    Indices slot_of, bead_in, by_strip, colour_of;
    ARRAY(uint64_t) colours_used; // by slot
    ARRAY(double) motion;         // by slot: velocity then travel, each padded to 2 or 4 numbers
    ARRAY(double) last_velocity;  // by slot
} Springs;

// Shares the beads and springs out among strips and batches. The outcome depends on them alone, and
// not on the number of threads.
bool springs_arrange(Springs *springs);

// Sets each bead's travel and end velocity. It may be run again with more substeps, which make the
// springs stiffer.
void springs_run(Springs *springs, int substeps);

// Sets each spring's load, grip and impulse from the last run.
void springs_finish(Springs *springs);

// How far a spring is pressed in by a steady load.
double springs_give(const Springs *springs, const Spring *spring, double load);

void springs_free(Springs *springs);

// For the solver's own files.

static inline size_t batch_numbers(int dimensions) {
    return sizeof(Batch) / sizeof(double) + (size_t)(dimensions == 2 ? 3 : 6) * LANES;
}

static inline size_t slot_width(int dimensions) {
    return dimensions == 2 ? 2 : 4;
}

static inline Batch *batch_at(const Springs *springs, const Strip *strip, size_t index) {
    return (Batch *)(strip->batches.items + index * batch_numbers(springs->dimensions));
}

// One substep of one strip: moves its beads on, then passes over its springs.
void springs_substep(void *springs, size_t strip);

#endif
