// The scenario that the tests of `collsim batch` sweep.
#ifndef TESTS_BATCH_SHOT_H
#define TESTS_BATCH_SHOT_H

#include "base/array.h"
#include "support/command.h"

// Writes shot.json. In two seconds at speed v, its ball meets the wall at (5.5, 0) at time 5 / v.
void write_shot(void);

#define BATCH(...) COLLSIM("batch", "shot.json", __VA_ARGS__)

// Standard output with "#" for each digest, which no arithmetic predicts. The text lasts until the
// next call.
const char *without_digests(Outcome outcome);

#endif
