// A benchmark has nothing to save, so any failure ends it.
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool condition, const char *complaint) {
    if (condition)
        return;
    fprintf(stderr, "bench: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static inline void *allocate(size_t count, size_t item_size) {
    void *memory = calloc(count ? count : 1, item_size);
    require(memory != NULL, "out of memory");
    return memory;
}

#endif
