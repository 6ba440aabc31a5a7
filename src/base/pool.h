// A team of threads that share out numbered tasks.
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stddef.h>

typedef struct Pool Pool;

// A team of at most `threads`, the caller included; null when there is no memory. Threads start
// with the first job of more than one task, and the caller does the work of any that cannot.
Pool *pool_create(int threads);
void pool_destroy(Pool *pool);

// Calls `task` once for each index below `count`, in any order, and returns when all are done. One
// thread at a time may call it, and not from a task. A null pool is the caller alone.
void pool_run(Pool *pool, size_t count, void (*task)(void *context, size_t index), void *context);

int pool_size(const Pool *pool);

#endif
