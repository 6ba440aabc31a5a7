// Any bytes, as a scenario.
#include "fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    exercise_scenario((const char *)data, size, NULL, 0);
    return 0;
}
