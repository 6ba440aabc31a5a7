// Loading scenarios from text in which ' stands for ".
#ifndef TESTS_LOAD_LOADING_H
#define TESTS_LOAD_LOADING_H

#include "load/load.h"
#include "support/command.h"

// Each fails the test unless it loads. The result lasts until the test's process ends.
const Loaded *load_with(const char *text, const LoadOptions *options);
const Loaded *load_path(const char *path, const LoadOptions *options);
const Scenario *load(const char *text);

// The message with which a text is refused as bad input, until the next call.
const char *refusal_with(const char *text, const LoadOptions *options);
const char *refusal(const char *text);
const char *refusal_of_path(const char *path);

// The warnings that loading it gives, a line for each, until the next call.
const char *warnings_from(const char *text);

// The text that --save would write before the first frame: all that the scenario means.
const char *described(const Loaded *loaded);

const Body *body_named(const Scenario *scenario, const char *id);

#define SETS(...)                                                                                  \
    (&(LoadOptions){.sets = (const char *[]){__VA_ARGS__},                                         \
                    .set_count = COUNT_OF(((const char *[]){__VA_ARGS__})),                        \
                    .keep_meta = true})

#define ASSERT_VEC(actual, ...) assert_vec(actual, (double[3]){__VA_ARGS__}, __LINE__)
void assert_vec(Vec actual, const double expected[3], int line);

#endif
