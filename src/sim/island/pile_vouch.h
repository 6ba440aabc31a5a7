// What a pile's solve already tells of most of its pairs, so that nothing need measure them again:
// that the flight will not bring them to their barriers, and that the review will find them
// touching.
#ifndef SIM_ISLAND_PILE_VOUCH_H
#define SIM_ISLAND_PILE_VOUCH_H
#include "sim/island/pile_rows.h"

// For the first row of a pair whose contact has been brought up to date. Threads may share the
// pairs.
void vouch_for_pair(const Piles *piles, size_t first_row);

// Once the pile's bodies have their paths: whether measuring each pair at the frame's end agrees.
bool vouching_is_sound(const Piles *piles);

#endif
