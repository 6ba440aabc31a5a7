// A symmetric positive definite matrix that stores, of each row, only the stretch from its first
// nonzero to the diagonal. Factoring fills nothing outside that, so a tower costs as little as a
// chain of its length.
#ifndef SIM_ENVELOPE_H
#define SIM_ENVELOPE_H

#include "geom/vec.h"
#include "sim/indices.h"

typedef struct {
    Indices first_column; // by row; the caller fills it
    ARRAY(size_t) diagonal;
    ARRAY(double) values;
} Envelope;

// The multiplications that factoring will take, near enough.
double envelope_work(const Envelope *matrix);

bool envelope_allocate(Envelope *matrix);
void envelope_clear(Envelope *matrix);

// column <= row
static inline double *envelope_at(Envelope *matrix, size_t row, size_t column) {
    return &matrix->values.items[matrix->diagonal.items[row] - (row - column)];
}

// Replaces the matrix by L and D of L D L'. No pivot is let below its `least_pivot`, which the
// caller knows to hold in exact arithmetic.
void envelope_factor(Envelope *matrix, const double *least_pivot);

// Solves in place, after factoring.
void envelope_solve(Envelope *matrix, double *vector);

void envelope_free(Envelope *matrix);

// Numbers the nodes of a graph so that neighbours are close, by reversed breadth-first search
// (Cuthill and McKee). `place` gets each node's number; an edge with NONE at an end is passed over.
bool envelope_order(size_t node_count, const Couples *edges, Indices *place, Indices *scratch);

#endif
