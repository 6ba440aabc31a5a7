#include "load/share.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

typedef struct SharedSlot {
    uint64_t hash;
    void *item;
} Slot;

static bool grow(Shared *set) {
    size_t capacity = set->capacity ? set->capacity * 2 : FIRST_CAPACITY;
    Slot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++) {
        if (!set->slots[i].item)
            continue;
        size_t at = set->slots[i].hash & (capacity - 1);
        while (slots[at].item)
            at = (at + 1) & (capacity - 1);
        slots[at] = set->slots[i];
    }
    free(set->slots);
    set->slots = slots;
    set->capacity = capacity;
    return true;
}

void **shared_place(Shared *set, uint64_t hash, const void *wanted,
                    bool (*same)(const void *item, const void *wanted)) {
    if (set->count >= set->capacity / 4 * 3 && !grow(set))
        return NULL;
    for (size_t at = hash;; at++) {
        Slot *slot = &set->slots[at & (set->capacity - 1)];
        if (!slot->item) {
            slot->hash = hash;
            set->count++;
            return &slot->item;
        }
        if (slot->hash == hash && same(slot->item, wanted))
            return &slot->item;
    }
}

void shared_free(Shared *set) {
    free(set->slots);
    *set = (Shared){0};
}
