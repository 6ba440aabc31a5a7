// Finds the bodies of a list that are present, without a look at each that is not.
#ifndef MODEL_PRESENCE_H
#define MODEL_PRESENCE_H

#include "model/matches.h"

// The first body that is present from a rank on, or NO_RANK.
typedef Rank (*NextPresent)(const void *context, Rank from);

typedef struct {
    const Rank *ranks; // rising
    size_t count;
    NextPresent next_present;
    const void *context;
    size_t passed; // how many of `ranks` lie behind, the latest that was given included
} PresentWalk;

// NO_RANK at the end. Bodies may come and go between calls.
Rank walk_next(PresentWalk *walk);

static inline PresentWalk walk_matches(const Matches *matches, NextPresent next_present,
                                       const void *context) {
    return (PresentWalk){matches->ranks, matches->count, next_present, context, 0};
}

// A NextPresent whose context is a Bitset of ranks.
Rank next_in_bitset(const void *set, Rank from);

#endif
