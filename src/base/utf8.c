#include "base/utf8.h"

// By length: the least character that needs it, and the bits that mark its first byte.
static const uint32_t LEAST_CODE[] = {0, 0, 0x80, 0x800, 0x10000};
static const uint32_t LEAD_BITS[] = {0, 0, 0xc0, 0xe0, 0xf0};

size_t utf8_decode(const char *text, size_t room, uint32_t *code) {
    uint32_t lead = (unsigned char)text[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code = lead;
    if (utf8_continues(text[0]) || length > room)
        return 0;
    *code -= LEAD_BITS[length];
    for (size_t i = 1; i < length; i++) {
        if (!utf8_continues(text[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3f);
    }
    return *code >= LEAST_CODE[length] && *code <= 0x10ffff && !is_surrogate(*code) ? length : 0;
}

size_t utf8_encode(uint32_t code, char text[UTF8_LONGEST]) {
    size_t length = UTF8_LONGEST;
    while (code < LEAST_CODE[length])
        length--;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(LEAD_BITS[length] | code);
    return length;
}
