// A text file read piece by piece as UTF-8 with LF line ends, however it was saved: with a
// byte-order mark, as UTF-16, or with CRLF or CR.
#ifndef LOG_TEXT_STREAM_H
#define LOG_TEXT_STREAM_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

// Both count from 1; a column counts characters.
typedef struct {
    uint64_t line, column;
} TextPlace;

typedef struct TextStream TextStream;

// "-" is standard input. Null and an error on failure. The path must outlive the stream.
TextStream *text_stream_open(const char *path, Error *error);

// The same for an open file, which stays the caller's.
TextStream *text_stream_borrow(FILE *file, const char *name, Error *error);

void text_stream_close(TextStream *stream);

#endif
