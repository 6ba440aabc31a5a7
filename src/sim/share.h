// Shares a loop out among threads. A share may write only what belongs to its own items, or to its
// own number, so the result does not depend on how many there are.
#ifndef SIM_SHARE_H
#define SIM_SHARE_H

#include "sim/state.h"

enum { MOST_SHARES = 16 };

typedef struct {
    size_t number; // shares are numbered in the order of their items
    size_t first, end;
} Share;

typedef void (*ShareTask)(Sim *sim, Share share, void *context);

// Returns how many shares there were.
size_t share_loop(Sim *sim, size_t count, ShareTask task, void *context);

#endif
