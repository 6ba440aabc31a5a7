// The ways in which editors and spreadsheets store characters.
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/utf8.h"

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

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

#endif
