// What the fuzz targets for scenarios share.
#ifndef TESTS_FUZZ_EXERCISE_H
#define TESTS_FUZZ_EXERCISE_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Loads a text, runs a few frames, saves them and loads that. Aborts if a promise is broken.
void exercise_scenario(const char *text, size_t length, const char *const *sets, size_t set_count);

#endif
