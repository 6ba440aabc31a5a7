#include "sim/solver/soft_lift.h"

// The first passes keep the centre of mass. But a light body between heavy ones would only be
// passed to and fro, so the rest take all masses to be alike.
enum { WEIGHED_PASSES = 16, MOST_PASSES = 200 };

// Of the depth allowed: how far clear of it a row is lifted, so that others may press it again.
#define CLEARANCE 0.4

static double yield_of(const SoftSolver *solver, uint32_t body, bool weighed) {
    double inverse_mass = solver->bodies.items[body].inverse_mass;
    if (solver->hold && solver->spins.items[body].is_held)
        return 0;
    return weighed ? inverse_mass : inverse_mass > 0;
}

// False if neither body may be moved.
static bool lift_row(SoftSolver *solver, const SoftRow *row, double lift, bool weighed) {
    SoftMotion *a = &solver->bodies.items[row->a], *b = &solver->bodies.items[row->b];
    double of_a = yield_of(solver, row->a, weighed), of_b = yield_of(solver, row->b, weighed);
    if (of_a + of_b == 0)
        return false;
    double share = lift / (of_a + of_b);
    a->travel = vec_add_scaled(a->travel, row->normal, -share * of_a);
    b->travel = vec_add_scaled(b->travel, row->normal, share * of_b);
    return true;
}

// Returns whether any row had to be lifted. A row whose bodies the last pass left alone is as it
// was.
static bool lift_rows(SoftSolver *solver, double deepest, uint32_t pass) {
    uint32_t *lifted_in = solver->lifted_in.items;
    const IndexPair *ends = solver->ends.items;
    bool any = false;
    for (size_t i = 0, count = solver->rows.count; i < count; i++) {
        if (lifted_in[ends[i].a] < pass && lifted_in[ends[i].b] < pass)
            continue;
        const SoftRow *row = &solver->rows.items[i];
        double allowed = deepest * row->width, excess = soft_least_gap(solver, row, allowed) -
                                                        (row->gap + soft_opened(solver, row));
        if (excess <= 0 || allowed == 0 ||
            !lift_row(solver, row, excess + CLEARANCE * allowed, pass < WEIGHED_PASSES))
            continue;
        lifted_in[row->a] = lifted_in[row->b] = pass + 1;
        any = true;
    }
    return any;
}

bool soft_lift(SoftSolver *solver, double deepest) {
    for (size_t i = 0; i < solver->bodies.count; i++)
        solver->lifted_in.items[i] = 0;
    for (uint32_t pass = 0; pass < MOST_PASSES; pass++)
        if (!lift_rows(solver, deepest, pass))
            return true;
    return false;
}
