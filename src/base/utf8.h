// Just enough of Unicode to check text and to count its characters.
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_LONGEST = 4 };

static inline bool is_high_surrogate(uint32_t code) {
    return code >= 0xd800 && code < 0xdc00;
}
static inline bool is_low_surrogate(uint32_t code) {
    return code >= 0xdc00 && code < 0xe000;
}
static inline bool is_surrogate(uint32_t code) {
    return is_high_surrogate(code) || is_low_surrogate(code);
}

// The character that two UTF-16 surrogates stand for, or 0 if they are no such pair.
static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    bool pair = is_high_surrogate(high) && is_low_surrogate(low);
    return pair ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : 0;
}

static inline bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}
static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

// Both give the character's length in bytes, which is 0 for one that is malformed. A terminated
// string always has UTF8_LONGEST bytes of `room`.
size_t utf8_decode(const char *text, size_t room, uint32_t *code);
size_t utf8_encode(uint32_t code, char text[UTF8_LONGEST]);

#endif
