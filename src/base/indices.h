// Lists of numbered things, and of pairs of them.
#ifndef BASE_INDICES_H
#define BASE_INDICES_H

#include "base/array.h"

#include <stdint.h>

#define NONE UINT32_MAX

typedef ARRAY(uint32_t) Indices;

// For qsort and bsearch.
int compare_indices(const void *first, const void *second);

typedef struct {
    uint32_t a, b;
} IndexPair;
typedef ARRAY(IndexPair) IndexPairs;

#define NO_PAIR ((IndexPair){NONE, NONE})

// The lesser first.
static inline IndexPair index_pair(uint32_t one, uint32_t other) {
    return (IndexPair){one < other ? one : other, one < other ? other : one};
}

// From one of them on.
static inline void order_each_pair(IndexPairs *pairs, size_t first) {
    for (size_t i = first; i < pairs->count; i++)
        pairs->items[i] = index_pair(pairs->items[i].a, pairs->items[i].b);
}

// By a, then b, in linear time. The two arrays may trade their memory.
bool sort_index_pairs(IndexPairs *pairs, IndexPairs *spare);

// The same, and quicker, where the pairs of each first index are in order among themselves.
bool group_index_pairs(IndexPairs *pairs, IndexPairs *spare);

#endif
