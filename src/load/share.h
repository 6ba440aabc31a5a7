// A hash set of pointers, through which like things come to share one copy. A zeroed set is empty.
#ifndef LOAD_SHARE_H
#define LOAD_SHARE_H

#include "base/hash.h"
#include "geom/vec.h"

typedef struct {
    struct SharedSlot *slots;
    size_t count, capacity;
} Shared;

// Where the set keeps the item that is the same as `wanted`. If there is none yet, that place holds
// null and the caller fills it. Null when there is no memory.
void **shared_place(Shared *set, uint64_t hash, const void *wanted,
                    bool (*same)(const void *item, const void *wanted));

void shared_free(Shared *set);

static inline uint64_t hash_vec(uint64_t hash, Vec vector) {
    return hash_number(hash_number(hash_number(hash, vector.x), vector.y), vector.z);
}

#endif
