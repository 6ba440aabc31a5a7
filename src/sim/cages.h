// The broad phase. Each body has a cage, a box that holds its path with room to spare, and a list
// of the cages that meet it. The lists outlive a frame, so the grid is searched only for a body
// that leaves its cage. Cages only propose pairs: their sizes never change a result.
#ifndef SIM_CAGES_H
#define SIM_CAGES_H

#include "sim/state.h"

// Builds the grid of the static bodies, once.
bool cages_create(Sim *sim);
void cages_destroy(Sim *sim);

// Sweeps every awake body's path from now, and lists the pairs, a < b, whose swept boxes meet. With
// `for_support`, paths are cut to their first few sizes and widened for lasting contact. The list
// lasts until the next call.
Couples *cages_sweep_all(Sim *sim, bool for_support);

// Sweeps one body's path, or its next leg, from now, and returns its neighbours.
const Indices *cages_sweep(Sim *sim, Rank rank);

// The bodies whose swept boxes meet this one's, in no set order. The list lasts until the next call
// here. A body that has been static from the start has none.
const Indices *cages_neighbours(Sim *sim, Rank rank);

// Starts to fetch what sweeping a body will need.
void cages_prefetch(const Sim *sim, Rank rank);

// For a body that has been put somewhere between frames.
void cages_place(Sim *sim, Rank rank);
void cages_remove(Sim *sim, Rank rank);

// Whether abandoned cages take up so much room that it is time to sweep everything again.
bool cages_are_cluttered(const Sim *sim);

// Whether a body covers more than FAST sizes in a frame.
bool is_fast(const Sim *sim, Rank rank, Vec velocity);

#endif
