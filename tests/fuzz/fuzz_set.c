// Each line of the input as a --set, on a scenario that has something of everything.
#include "fuzz/exercise.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SETS = 8 };

static const char SCENARIO[] =
    "{\"fps\": 10, \"meta\": {\"a\": [1]}, \"defaults\": {\"velocity\": [1, 0]},"
    " \"bounds\": {\"min\": [-9, -9], \"max\": [9, 9]}, \"view\": {\"every\": 2},"
    " \"bodies\": [{\"id\": \"ball\", \"radius\": 1, \"position\": {\"x\": -3, \"y\": 2}},"
    " {\"id\": \"a.b\", \"vertices\": [[4, 4], [6, 4], [5, 6]], \"density\": 2},"
    " {\"size\": [1, 1], \"position\": [0, -5], \"repeat\": {\"count\": [2, 1], \"step\": [2, "
    "0]}}],"
    " \"tiles\": [{\"size\": [1, 1], \"rows\": [\"#.#\"], \"legend\": {\"#\": {\"id\": \"t\"}}}],"
    " \"pairs\": [{\"between\": [\"ball\", \"*\"], \"friction\": 1}],"
    " \"timeline\": [{\"frame\": 2, \"body\": \"ball\", \"impulse\": [9, null]}],"
    " \"expect\": [{\"body\": \"ball\"}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size), *rest;
    if (!text)
        return 0;
    const char *sets[MOST_SETS];
    size_t count = 0;
    for (char *line = strtok_r(text, "\n", &rest); line && count < MOST_SETS;
         line = strtok_r(NULL, "\n", &rest))
        sets[count++] = line;
    exercise_scenario(SCENARIO, strlen(SCENARIO), sets, count);
    free(text);
    return 0;
}
