// The scenarios that the paths on a command line stand for.
#ifndef VERIFY_SCENARIO_PATHS_H
#define VERIFY_SCENARIO_PATHS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

#define GOLDEN_SUFFIX ".golden.json"

bool is_golden_path(const char *path);

// Zeroed, it is empty.
typedef struct {
    ARRAY(const char *) files;
    Arena arena;
} ScenarioPaths;

// Appends a file itself, or the *.json under a directory in byte order, leaving out golden logs,
// hidden entries and files whose name starts with "_". A path that does not exist or holds no
// scenario is bad input, and appends nothing.
bool scenario_paths_add(ScenarioPaths *paths, const char *path, Error *error);

void scenario_paths_free(ScenarioPaths *paths);

#endif
