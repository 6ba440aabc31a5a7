// Choosing a grid's cells for the bodies that are awake, and giving each a seat by counting.
#ifndef SIM_BROAD_GRID_SORT_H
#define SIM_BROAD_GRID_SORT_H

#include "sim/body/bodies.h"
#include "sim/broad/grid.h"

enum { MOST_IN_SLICE = 32 };

typedef struct {
    // In step with the list of awake bodies: a slice times MOST_IN_SLICE, and a place in it. It is
    // NONE for a body that is far from the rest, or would overfill its slice.
    Indices seats;
    double crowding; // how many share a seated body's slice, on average
} Seating;

// For paths up to a horizon. Afterwards the grid has no members: the entry of each seat is
// to be filled or vacated. False when there is no memory.
bool grid_sort(Grid *grid, Seating *seating, const Bodies *bodies, double horizon);

INLINE uint32_t entry_of(const Grid *grid, uint32_t seat) {
    return grid->starts.items[seat / MOST_IN_SLICE] + seat % MOST_IN_SLICE;
}

#endif
