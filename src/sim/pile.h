// Groups too large to solve exactly. A pile, with whatever it may meet in the frame, is moved
// through the whole frame by springs.h. Its bodies then fly straight to where that took them, and
// the flight only has to catch what the springs did not know of.
#ifndef SIM_PILE_H
#define SIM_PILE_H

#include "sim/springs.h"
#include "sim/touch.h"

typedef struct Piles {
    Springs springs;
    Indices ranks;    // of the pile in hand, by bead; anchors come after them
    Indices touches;  // of the pile in hand, by spring
    Indices anchored; // the springs on bodies that cannot be pushed
    Couples met;      // see pile_reach.c
} Piles;

// Moves every group whose node says that it is a pile, and sets `in_pile` on the awake bodies.
void piles_move(Sim *sim, bool any);

// pile_reach.c: grows the piles by the bodies that they may meet, and adds those touches.
void piles_reach(Sim *sim);

// pile_finish.c: turns the springs' outcome into paths, links, bounces and records.
void pile_finish(Sim *sim);

void piles_free(Piles *piles);

#endif
