// Linked into a copy of the command with --wrap, this makes the allocation numbered
// $FAIL_ALLOCATION (from 1) fail. At exit it writes "ALLOCATIONS UNFREED" to $ALLOCATION_REPORT.
#include <cjson/cJSON.h>

#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// The linker knows these by reserved names.
#define WRAP(result, name, parameters)                                                             \
    result real_##name parameters __asm__("__real_" #name);                                        \
    result wrap_##name parameters __asm__("__wrap_" #name);                                        \
    __attribute__((used)) result wrap_##name parameters

static atomic_long allocations, unfreed;
static long doomed;

static bool fails(void) {
    if (atomic_fetch_add(&allocations, 1) + 1 != doomed)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *memory) {
    atomic_fetch_add(&unfreed, memory != NULL);
    return memory;
}

WRAP(void *, malloc, (size_t size)) {
    return fails() ? NULL : counted(real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return fails() ? NULL : counted(real_calloc(count, size));
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return fails() ? NULL : counted(real_aligned_alloc(alignment, size));
}

WRAP(char *, strdup, (const char *text)) {
    return fails() ? NULL : counted(real_strdup(text));
}

WRAP(void *, realloc, (void *memory, size_t size)) {
    return !memory ? wrap_malloc(size) : fails() ? NULL : real_realloc(memory, size);
}

WRAP(void, free, (void *memory)) {
    atomic_fetch_sub(&unfreed, memory != NULL);
    real_free(memory);
}

__attribute__((constructor)) static void start(void) {
    const char *number = getenv("FAIL_ALLOCATION");
    doomed = number ? strtol(number, NULL, 10) : 0;
    // The linker cannot reach into a shared library.
    cJSON_InitHooks(&(cJSON_Hooks){wrap_malloc, wrap_free});
}

__attribute__((destructor)) static void report(void) {
    const char *path = getenv("ALLOCATION_REPORT");
    FILE *file = path ? fopen(path, "w") : NULL;
    if (!file)
        return;
    (void)fprintf(file, "%ld %ld\n", atomic_load(&allocations), atomic_load(&unfreed));
    (void)fclose(file);
}
