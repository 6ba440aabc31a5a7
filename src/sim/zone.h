// The last resort, which makes every frame end: bodies that keep striking each other are welded
// into a zone, and move as one for the rest of the frame.
#ifndef SIM_ZONE_H
#define SIM_ZONE_H

#include "sim/state.h"

// How firmly a zone's path is dictated.
typedef enum { ZONE_FREE, ZONE_DRIVEN, ZONE_GROUNDED } Hold;

typedef struct {
    Rank first, last; // linked through `Turn.next_in_zone`
    uint32_t count, deflections;
    double mass;
    Vec velocity;
    Hold hold;
} Zone;

typedef struct Zones {
    ARRAY(Zone) all;
} Zones;

static inline bool is_in_zone(const Sim *sim, Rank rank) {
    const Turn *turn = turn_if_any(sim, rank);
    return turn && turn->zone != NONE && is_dynamic(sim, rank);
}

// Stops a pair from closing, whatever it takes.
void zone_weld(Sim *sim, const Pair *pair, Vec normal);

// At the frame's end: each zone's members share its momentum.
void zones_dissolve(Sim *sim);

#endif
