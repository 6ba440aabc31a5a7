// Groups too large to solve exactly. A pile, with whatever it may meet in the frame, is moved
// through the whole frame by springs.h. Its bodies then fly straight to where that took them, and
// the flight only has to catch what the springs did not know of.
#ifndef SIM_PILE_H
#define SIM_PILE_H

#include "sim/groups.h"
#include "sim/springs.h"

typedef struct Piles {
    Springs springs;
    Indices ranks;    // of the pile in hand, by bead; anchors come after them
    Indices touches;  // of the pile in hand, by spring
    Indices anchored; // the springs on bodies that cannot be pushed
    Indices eventful; // those that may need a new link, or have a hit to report
    bool ever_formed;
    Couples met; // see pile_reach.c
} Piles;

// Grows the groups whose nodes say that they are piles, and sets `in_pile` on the awake bodies.
void piles_form(Sim *sim, bool any);

// Moves each pile, by the touches on its root's list.
void piles_move(Sim *sim);

// pile_reach.c: grows the piles by the bodies that they may meet, and adds those touches.
void piles_reach(Sim *sim);

// Most springs have a link already and no hit to report, and those touch nothing of each other's.
static inline bool is_routine(const Touch *touch) {
    return touch->lasting && !touch->struck;
}

// pile_finish.c: turns the springs' outcome into paths, links, bounces and records.
void pile_finish(Sim *sim);

void piles_free(Piles *piles);

#endif
