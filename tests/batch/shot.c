#include "batch/shot.h"

enum { DIGEST_LENGTH = 16, LONGEST_TABLE = 4096 };

void write_shot(void) {
    scratch_write_json("shot.json",
                       "{'dt': 0.125, 'frames': 16, 'bodies': ["
                       "{'id': 'ball', 'radius': 0.5, 'velocity': [4, 0]},"
                       "{'id': 'wall', 'size': [1, 10], 'position': [6, 0], 'type': 'static'}]}");
}

const char *without_digests(Outcome outcome) {
    static char table[LONGEST_TABLE];
    ck_assert_uint_lt(strlen(outcome.out), sizeof table);
    char *to = table;
    for (const char *from = outcome.out; *from; to++) {
        bool is_digest = strspn(from, "0123456789abcdef") == DIGEST_LENGTH;
        *to = *(is_digest ? "#" : from);
        from += is_digest ? DIGEST_LENGTH : 1;
    }
    *to = '\0';
    return table;
}
