#include "base/glob.h"

#include <stdint.h>
#include <string.h>

// A character's bytes, packed so that they compare in code point order.
static uint32_t take_character(const char **text) {
    uint32_t packed = (unsigned char)*(*text)++;
    for (int length = 1; length < 4 && ((unsigned char)**text & 0xc0) == 0x80; length++)
        packed = packed << 8 | (unsigned char)*(*text)++;
    return packed;
}

// The `]` that closes the set at `open`, or null if `[` is just a character.
static const char *end_of_set(const char *open) {
    const char *first = open + 1 + (open[1] == '!');
    return *first ? strchr(first + 1, ']') : NULL;
}

static bool set_holds(const char *set, const char *end, uint32_t character) {
    bool negated = *set == '!', found = false;
    for (set += negated; set < end;) {
        uint32_t low = take_character(&set), high = low;
        if (*set == '-' && set + 1 < end) {
            set++;
            high = take_character(&set);
        }
        found |= low <= character && character <= high;
    }
    return found != negated;
}

static bool take_match(const char **pattern, uint32_t character) {
    const char *start = *pattern, *end = *start == '[' ? end_of_set(start) : NULL;
    if (end) {
        *pattern = end + 1;
        return set_holds(start + 1, end, character);
    }
    return *start && (take_character(pattern) == character || *start == '?');
}

bool glob_matches(const char *pattern, const char *text) {
    // Only the latest star ever needs to take more text, so there is no exponential case.
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!take_match(&pattern, take_character(&text))) {
            if (!after_star)
                return false;
            take_character(&star_end);
            pattern = after_star;
            text = star_end;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

size_t glob_prefix_length(const char *pattern) {
    return strcspn(pattern, "*?[");
}

bool is_glob(const char *text) {
    return text[glob_prefix_length(text)] != '\0';
}

const char *glob_longest_literal(const char *pattern, size_t *length) {
    const char *longest = pattern;
    for (*length = 0; *pattern;) {
        size_t plain = glob_prefix_length(pattern);
        if (plain > *length) {
            longest = pattern;
            *length = plain;
        }
        pattern += plain;
        const char *set_end = *pattern == '[' ? end_of_set(pattern) : NULL;
        pattern = set_end ? set_end + 1 : pattern + (*pattern != '\0');
    }
    return longest;
}
