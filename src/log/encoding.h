// The ways in which editors and spreadsheets store characters.
#ifndef LOG_ENCODING_H
#define LOG_ENCODING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

enum { LONGEST_CHARACTER = 4 }; // in bytes, in any of them

typedef struct {
    uint32_t code;
    size_t size;      // in bytes
    const char *flaw; // why these bytes are not text, or null
} Character;

// From the start of a file. `mark_size` is that of its byte-order mark, or 0.
Encoding encoding_detect(const unsigned char *bytes, size_t count, size_t *mark_size);

// Advice for a file that starts like a workbook or an archive, or null.
const char *encoding_foreign_format(const unsigned char *bytes, size_t count);

// The first of `count` bytes, at least one. Those that are not valid UTF-8 are taken for
// Windows-1252, which is what Excel writes by default.
Character encoding_decode(Encoding encoding, const unsigned char *bytes, size_t count);

// The character that a pair of UTF-16 surrogates stands for, or 0 if they are no such pair.
uint32_t encoding_join_surrogates(uint32_t high, uint32_t low);

static inline bool encoding_is_surrogate(uint32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

// Returns the number of bytes written.
size_t encoding_put_utf8(uint32_t code, unsigned char out[LONGEST_CHARACTER]);

#endif
