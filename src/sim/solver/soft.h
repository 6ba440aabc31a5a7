// The solver for piles. Each row is a stiff spring with a damper, and a frame is many substeps with
// one pass over the rows in each, so a blow travels through the pile as a wave. An exact solve
// would cost far more, and an unfinished one would pump energy in; springs can only store it.
#ifndef SIM_SOLVER_SOFT_H
#define SIM_SOLVER_SOFT_H

#include "base/indices.h"
#include "base/pool.h"
#include "geom/quat.h"

// A spring gives this many times as far, under a steady load, as that load would move its pair in a
// substep. More give damps more; at half of this some piles hum for ever.
#define GIVE 3.0

// How a body moves through the frame.
typedef struct {
    Vec position; // only to share out the work
    Vec velocity;
    Vec kick;            // spread over the frame
    double inverse_mass; // 0 for an anchor, which must belong to one row only
    Vec travel, end_velocity;
} SoftMotion;

// Unlike a Row, which lasts for an instant, it holds a gap open for a whole frame.
typedef struct {
    uint32_t a, b;
    Vec normal;
    double gap;
    double width; // against which the caller judges its depth
    double friction;
    double
        held_inverse_mass; // of a body that an anchor stands for, so that the row gives as it would
    double load;           // the force on b as the last frame left it, and then as this one does
    Vec tangent_load;      // likewise
    double impulse;
    Vec tangent_impulse; // only if the solver `sums_friction`
} SoftRow;

// How a body turns through the frame. Its inertia is taken to stay as it is in the world's axes.
typedef struct {
    Vec velocity;         // angular
    Mat3 inverse_inertia; // as a Spin's; zero for an anchor
    Vec turn;             // about this axis, by its length in radians
    Vec end_velocity;
    bool is_held; // by `hold`, so that nothing else may move it
} SoftSpin;

// Where a row acts, as the frame starts. Each pair of vectors is for a, then b.
typedef struct {
    Vec arms[2]; // from the pivot to the body's surface
    // The part of the arm that turns with the body: all of it at a corner or on a face, none for a
    // ball, and as far as the axis for a capsule or the side of a cylinder.
    Vec cores[2];
    double rolling;   // the most torque against relative turning, over the load
    Vec rolling_load; // the torque on b, kept as the row's loads are
    double opened;    // what the bodies' turns added to the gap in the last run
} SoftLever;

// A slice of the pile, which one thread works on. The last holds the rows between slices.
typedef struct {
    uint32_t first_slot, slot_count; // the first is a blank, for lanes that have no row
    uint32_t first_row, row_count;
    ARRAY(uint32_t) lanes; // the row in each, or NONE
    ARRAY(double) batches;
    bool failed;
    bool has_swung; // some body of it has
} Strip;

// The colours of a body's rows.
typedef struct {
    uint64_t used;   // of the first 64
    uint32_t beyond; // how far past those its last is
} Palette;

typedef struct SoftSolver {
    int dimensions;
    double dt;
    bool portable;
    bool sums_friction;
    Pool *pool;
    ARRAY(SoftMotion) bodies;
    ARRAY(SoftRow) rows;
    double dent;             // a row is not eased out of a depth below this share of its width
    bool settles;            // whether loaded rows go on sinking until they are that deep
    bool turns;              // whether the next two are used
    ARRAY(SoftSpin) spins;   // one for each body
    ARRAY(SoftLever) levers; // one for each row
    // If not null, it is called after each substep's rows. See soft_ties.h.
    void (*hold)(void *context, struct SoftSolver *solver, int substep);
    void *hold_context;

    // Working space.
    int substeps;
    double step; // the length of each
    double stiffness, leak;
    bool has_friction, has_rolling;
    ARRAY(Strip) strips; // as many as were ever needed
    size_t strip_count;
    IndexPairs ends;   // by row: its bodies, close together for the passes that need no more
    Indices lifted_in; // by body: one more than the last pass of soft_lift that moved it
    Indices strip_of_body, strip_of_row, slot_of, body_in, by_strip, colour_of, next_lane;
    ARRAY(Palette) palettes;                            // by slot
    ARRAY(double) velocities, last_velocities, travels; // the tables of motion, by slot
    ARRAY(struct Swing) swings;                         // by slot
} SoftSolver;

// After soft_arrange: sets each body's travel, turn and end velocities. It may be run again with
// more substeps, which make the springs stiffer.
void soft_run(SoftSolver *solver, int substeps);

// Sets each row's loads and impulse from the last run.
void soft_finish(SoftSolver *solver);

// The next four take a row that need not be one of the solver's. Its lever is null unless bodies
// turn. First, the speed at which it parts: as the frame starts, by the spins alone, and at its
// end.
double soft_spun(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever);
double soft_parting(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever);

// Adds an impulse along its normal to the end velocities.
void soft_push(SoftSolver *solver, const SoftRow *row, const SoftLever *lever, double impulse);

// The speed at which a unit impulse parts such a row.
double soft_mobility(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever);

static inline double pair_inverse_mass(const SoftSolver *solver, const SoftRow *row) {
    return solver->bodies.items[row->a].inverse_mass + solver->bodies.items[row->b].inverse_mass;
}

// That of one of the solver's rows.
static inline double soft_inverse_mass(const SoftSolver *solver, const SoftRow *row) {
    return solver->turns
               ? soft_mobility(solver, row, &solver->levers.items[row - solver->rows.items])
               : pair_inverse_mass(solver, row);
}

// How much a row's gap grew in the last run.
static inline double soft_opened(const SoftSolver *solver, const SoftRow *row) {
    const SoftMotion *bodies = solver->bodies.items;
    double opened = vec_dot(vec_sub(bodies[row->b].travel, bodies[row->a].travel), row->normal);
    return solver->turns ? opened + solver->levers.items[row - solver->rows.items].opened : opened;
}

// How far a row is pressed in by a steady load.
static inline double soft_give(const SoftSolver *solver, const SoftRow *row, double load) {
    return GIVE * load * (soft_inverse_mass(solver, row) + row->held_inverse_mass) * solver->step *
           solver->step;
}

void soft_free(SoftSolver *solver);

#endif
