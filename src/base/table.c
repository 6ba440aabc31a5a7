#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): asks for madvise

#include "base/table.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *table_allocate(size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t size = count * item_size, unit = size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE;
    void *table = aligned_alloc(unit, (size / unit + 1) * unit);
#ifdef MADV_HUGEPAGE
    // Only advice: the table works the same if it is refused.
    if (table && unit == HUGE_PAGE)
        (void)madvise(table, size - size % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return table;
}
