// The cages themselves, and which of them meet. cage_rebuild.c decides where they go.
#ifndef SIM_CAGE_LISTS_H
#define SIM_CAGE_LISTS_H

#include "sim/cages.h"

// Cages are numbered: the walls of `bounds`, then the fixed grid's entries, then the moving grid's.
enum { WALL_CAGES = 6 };

typedef struct {
    uint32_t cage, older;
} Neighbour;

typedef struct Cages {
    Grid fixed, moving;
    uint32_t first_moving;

    ARRAY(Box) paths;         // by cage: the swept box; void once the cage is abandoned
    Indices owners;           // by cage
    Indices newest_neighbour; // by cage
    Couples couples;          // of cages that meet; `a` is a moving one
    // The couples of the last rebuild, cage by cage, side by side in memory.
    Indices built_starts, built_neighbours;
    size_t built_couples;
    ARRAY(Neighbour) neighbours; // two for each later couple: on a's list, and on b's

    double typical_size; // stands in for that of a point
    double most_margin;  // in a body's sizes
    bool for_support;
    size_t resident_count; // of bodies that had a moving cage at the last rebuild
    Indices residents, strays, fast, found;
    Couples candidates;
} Cages;

// Gives every body in `residents` a new cage, and takes away all other moving cages. Once there
// are more than `most` couples it may stop, and must be called again.
bool cage_lists_rebuild(Sim *sim, GridSource source, size_t most);

// Gives one body a new cage, unless it would meet more than `most` others. Returns how many it
// meets.
size_t cage_lists_move(Sim *sim, Rank rank, const GridItem *item, size_t most);

// Fills `candidates` from the paths as they stand.
void cage_lists_scan(Sim *sim);

#endif
