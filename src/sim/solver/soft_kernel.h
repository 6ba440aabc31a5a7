// The soft solver's rows as its inner loop reads them.
#ifndef SIM_SOLVER_SOFT_KERNEL_H
#define SIM_SOLVER_SOFT_KERNEL_H

#include "base/inline.h"
#include "sim/solver/soft.h"

enum { LANES = 4 };
typedef double Lanes __attribute__((vector_size(8 * LANES), aligned(8)));

// Rows that share no body, side by side. Lengths are as given; the unit of time is a substep.
// Pushes are in units of the speed that they give the pair.
typedef struct {
    uint32_t a[LANES], b[LANES]; // where the slots start, in the tables of motion
    Lanes gap, share_a, friction, push, pushed;
    Lanes kept;      // of a push, from one substep to the next
    Lanes vectors[]; // the normal, then the tangent push: one number in 2D, three in 3D
} Batch;

// What a batch's vectors hold where bodies turn.
typedef struct {
    Lanes *normal, *tangent, *arms[2];
    Lanes *share_b;
    Lanes *coupling;       // the slip that a push adds
    Lanes *tangent_gain;   // the tangent push that stops a unit of slip, or less
    Lanes *turn_shares[2]; // the spin that a torque adds: in 3D xx, yy, zz, then yz, zx, xy
    Lanes *rolling, *roll_gain, *roll;
    Lanes *inverse_mass, *bend; // as the arms now stand; the gap includes the bend
} LeverLanes;

// The numbers in a tangent push, and in an angular vector.
INLINE int turn_axes(int dimensions) {
    return dimensions == 2 ? 1 : 3;
}

INLINE LeverLanes lever_lanes(Batch *batch, int dimensions) {
    int axes = turn_axes(dimensions), tensor = dimensions == 2 ? 1 : 6;
    LeverLanes lanes = {.normal = batch->vectors};
    lanes.tangent = lanes.normal + dimensions;
    lanes.arms[0] = lanes.tangent + axes;
    lanes.arms[1] = lanes.arms[0] + dimensions;
    lanes.share_b = lanes.arms[1] + dimensions;
    lanes.coupling = lanes.share_b + 1;
    lanes.tangent_gain = lanes.coupling + axes;
    lanes.turn_shares[0] = lanes.tangent_gain + 1;
    lanes.turn_shares[1] = lanes.turn_shares[0] + tensor;
    lanes.rolling = lanes.turn_shares[1] + tensor;
    lanes.roll_gain = lanes.rolling + 1;
    lanes.roll = lanes.roll_gain + 1;
    lanes.inverse_mass = lanes.roll + axes;
    lanes.bend = lanes.inverse_mass + 1;
    return lanes;
}

// How far a body has turned since its rows' arms were last brought up to date.
typedef struct Swing {
    Vec aimed_turn;
    double reach; // the longest core among its rows, in that row's widths
    bool has_swung;
} Swing;

static inline size_t batch_numbers(int dimensions, bool turns) {
    size_t vectors = dimensions == 2 ? (turns ? 17 : 3) : (turns ? 36 : 6);
    return sizeof(Batch) / sizeof(double) + vectors * LANES;
}

// The numbers of a body in each table of motion: along the axes, then about them.
static inline size_t slot_width(int dimensions, bool turns) {
    return dimensions == 2 ? (turns ? 3 : 2) : (turns ? 6 : 4);
}

INLINE Vec read_linear(const double *slot, int dimensions) {
    return vec(slot[0], slot[1], dimensions == 3 ? slot[2] : 0);
}

INLINE Vec read_angular(const double *slot, int dimensions) {
    return dimensions == 2 ? vec(0, 0, slot[2]) : vec(slot[3], slot[4], slot[5]);
}

INLINE void write_angular(double *slot, Vec value, int dimensions) {
    if (dimensions == 2)
        slot[2] = value.z;
    else
        memcpy(slot + 3, value.at, sizeof value.at);
}

// A strip has room for LANES more numbers, so that no vector need lie across two cache lines.
static inline Batch *batch_at(const SoftSolver *solver, const Strip *strip, size_t index) {
    size_t lead = -(uintptr_t)strip->batches.items % sizeof(Lanes) / sizeof(double);
    return (Batch *)(strip->batches.items + lead +
                     index * batch_numbers(solver->dimensions, solver->turns));
}

static inline Vec tangent_of(Vec normal) {
    return vec(-normal.y, normal.x, 0);
}

// One substep of one strip: moves its bodies on, then passes over its rows.
void soft_substep(void *solver, size_t strip);

#endif
