#include "base/encoding.h"

#include <string.h>

static bool starts_with(const unsigned char *bytes, size_t count, const char *prefix) {
    return count >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

Encoding encoding_detect(const unsigned char *bytes, size_t count, size_t *mark_size) {
    *mark_size = 2;
    if (starts_with(bytes, count, "\xff\xfe"))
        return ENCODING_UTF16_LE;
    if (starts_with(bytes, count, "\xfe\xff"))
        return ENCODING_UTF16_BE;
    *mark_size = starts_with(bytes, count, "\xef\xbb\xbf") ? 3 : 0;
    // Without a mark, UTF-16 shows by the zero half of its first character.
    if (count >= 2 && !bytes[0] != !bytes[1])
        return bytes[0] ? ENCODING_UTF16_LE : ENCODING_UTF16_BE;
    return ENCODING_UTF8;
}

const char *encoding_foreign_format(const unsigned char *bytes, size_t count) {
    if (starts_with(bytes, count, "PK\x03\x04") || starts_with(bytes, count, "\xd0\xcf\x11\xe0"))
        return "this is a workbook or an archive; save the sheet as CSV";
    if (starts_with(bytes, count, "\x1f\x8b") || starts_with(bytes, count, "\x28\xb5\x2f\xfd"))
        return "this file is compressed; unpack it, or pipe it in and name it \"-\"";
    return NULL;
}

// It differs from Latin-1 only from 0x80 to 0x9f.
static Character decode_windows_1252(unsigned char byte) {
    static const uint16_t codes[] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return (Character){byte < 0xa0 ? codes[byte - 0x80] : byte, 1, NULL};
}

static Character decode_utf8(const unsigned char *bytes, size_t count) {
    uint32_t code;
    size_t size = utf8_decode((const char *)bytes, count, &code);
    return size ? (Character){code, size, NULL} : decode_windows_1252(bytes[0]);
}

static uint32_t utf16_unit(Encoding encoding, const unsigned char *bytes) {
    int high = encoding == ENCODING_UTF16_LE;
    return (uint32_t)bytes[high] << 8 | bytes[!high];
}

static Character decode_utf16(Encoding encoding, const unsigned char *bytes, size_t count) {
    if (count < 2)
        return (Character){0, count, "the file is cut short in the middle of a character"};
    uint32_t code = utf16_unit(encoding, bytes);
    if (!is_surrogate(code))
        return (Character){code, 2, NULL};
    code = count < 4 ? 0 : join_surrogates(code, utf16_unit(encoding, bytes + 2));
    return code ? (Character){code, 4, NULL} : (Character){0, 2, "this is not valid UTF-16"};
}

Character encoding_decode(Encoding encoding, const unsigned char *bytes, size_t count) {
    Character character = encoding == ENCODING_UTF8 ? decode_utf8(bytes, count)
                                                    : decode_utf16(encoding, bytes, count);
    if (character.code == 0 && !character.flaw)
        character.flaw = "a zero byte: the file is damaged, or is not text";
    return character;
}
