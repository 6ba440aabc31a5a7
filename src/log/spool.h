// The buffer between a log and its output. Long lists of records pass through it a piece at a time,
// spelt on several threads if there are any, and come out in order.
#ifndef LOG_SPOOL_H
#define LOG_SPOOL_H

#include "base/output.h"
#include "base/pool.h"

#include <stdatomic.h>

typedef struct {
    Output *output;
    Pool *pool;                   // or null
    const atomic_bool *cpus_busy; // while it is true the pool is left idle; or null
    Text text;                    // add to it freely
    Text *pieces;                 // for the threads, made when first needed
} Spool;

typedef struct {
    size_t count;
    // Adds an item, or leaves it out. Several threads may call it at once.
    void (*add)(Text *text, const void *context, size_t index);
    const void *context;
    bool bracketed; // a JSON array, of items that each begin with a comma
} List;

bool spool_add_list(Spool *spool, const List *list, Error *error);

// The first writes only if enough has gathered to be worth a system call.
bool spool_drain_if_full(Spool *spool, Error *error);
bool spool_drain(Spool *spool, Error *error);

void spool_free(Spool *spool);

#endif
