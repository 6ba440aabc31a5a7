// Any bytes, as a scenario.
#include "fuzz/exercise.h"

#include "base/hash.h"
#include "base/text.h"
#include "load/keys.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static const char *const NUMBERS[] = {"0",     "1",    "-1",   "2",     "0.5", "0.1",  "45", "90",
                                      "1e-30", "1e-9", "1e15", "-1e30", "1e6", "1e30", "3",  "-7"};
static const char *const VALUES[] = {"true",
                                     "[0,1]",
                                     "[1,0,1]",
                                     "\"static\"",
                                     "\"kinematic\"",
                                     "\"stop\"",
                                     "\"remove\"",
                                     "\"corner\"",
                                     "\"verlet\"",
                                     "\"box\"",
                                     "{\"count\":[2,2],\"step\":[1,1]}",
                                     "{\"min\":[-20,-20],\"max\":[20,20]}"};

#define ANY_OF(words, random) ((words)[random_next(random) % COUNT_OF(words)])

static bool is_in(const char *set, uint8_t byte) {
    return byte && strchr(set, byte);
}

// Swaps the next number for an awkward one, or gives the next object another key. Returns where the
// input goes on.
static size_t mutate_at(const uint8_t *data, size_t size, size_t at, Random *random, Text *text) {
    while (at < size && !is_in("{0123456789", data[at]))
        at++;
    if (at < size && data[at] == '{') {
        const char *key = at == 0 ? ANY_OF(TOP_KEYS, random) : ANY_OF(BODY_KEYS, random);
        const char *value =
            random_next(random) % 2 ? ANY_OF(NUMBERS, random) : ANY_OF(VALUES, random);
        text_add_bytes(text, (const char *)data, at + 1);
        text_format(text, "\"%s\":%s,", key, value);
        return at + 1;
    }
    while (at > 0 && is_in("0123456789.-e", data[at - 1]))
        at--;
    text_add_bytes(text, (const char *)data, at);
    text_add(text, ANY_OF(NUMBERS, random));
    while (at < size && is_in("0123456789.-e", data[at]))
        at++;
    return at;
}

// Changing bytes seldom gets past the parser, so half of the changes keep to JSON.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    if (size == 0 || random_next(&random) % 2)
        return LLVMFuzzerMutate(data, size, room);
    Text text = {0};
    size_t start = random_next(&random) % 16 ? random_next(&random) % size : 0;
    size_t rest = mutate_at(data, size, start, &random, &text);
    text_add_bytes(&text, (const char *)data + rest, size - rest);
    if (text.bytes && !text.failed && text.length <= room) {
        size = text.length;
        memcpy(data, text.bytes, size);
    }
    text_free(&text);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    exercise_scenario((const char *)data, size, NULL, 0);
    return 0;
}
