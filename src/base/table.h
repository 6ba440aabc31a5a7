// Tables that are about to be filled, and then read in no order.
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include <stddef.h>

// Like malloc, but the table starts on a cache line, and a large one lies on huge pages where the
// system has them. Those take up memory whether or not all of each is written.
void *table_allocate(size_t count, size_t item_size);

#endif
