#include "base/array.h"

#include <stdint.h>
#include <string.h>

enum { LEAST_CAPACITY = 8 };

bool array_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity + *capacity / 2;
    if (grown < wanted)
        grown = wanted;
    if (grown < LEAST_CAPACITY)
        grown = LEAST_CAPACITY;
    if (grown > SIZE_MAX / 2 / item_size)
        return false;

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
