#include "sim/solver/soft_ties.h"

#include "sim/solver/soft_kernel.h"

static size_t start_of_slot(const SoftSolver *solver, uint32_t body) {
    return slot_width(solver->dimensions, true) * solver->slot_of.items[body];
}

SoftStride soft_stride(const SoftSolver *solver, uint32_t body) {
    int dimensions = solver->dimensions;
    const double *velocity = solver->velocities.items + start_of_slot(solver, body),
                 *travel = solver->travels.items + start_of_slot(solver, body);
    double rate = 1 / solver->step;
    return (SoftStride){read_linear(travel, dimensions), read_angular(travel, dimensions),
                        vec_scale(read_linear(velocity, dimensions), rate),
                        vec_scale(read_angular(velocity, dimensions), rate)};
}

void soft_set_stride(SoftSolver *solver, uint32_t body, Vec velocity, Vec spin) {
    double *slot = solver->velocities.items + start_of_slot(solver, body), step = solver->step;
    for (int axis = 0; axis < solver->dimensions; axis++)
        slot[axis] = velocity.at[axis] * step;
    write_angular(slot, vec_scale(spin, step), solver->dimensions);
}
