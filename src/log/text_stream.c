#include "log/text_stream.h"

#include "base/encoding.h"
#include "base/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_SIZE = 1 << 16 };

typedef struct TextSource {
    TextStream stream;
    FILE *file;
    bool owns_file;
    Encoding encoding;
    bool after_return; // the last character was CR, so an LF now belongs to it
    int read_errno;
    const char *flaw; // why the bytes after the current piece are not text
    bool at_fault;    // the reader has come as far as one of those two
    size_t raw_start, raw_end;
    unsigned char raw[PIECE_SIZE], decoded[PIECE_SIZE];
} TextSource;

// Leaves at least one whole character in `raw`, unless the file ends first.
static void read_raw(TextSource *source) {
    size_t left = source->raw_end - source->raw_start;
    if (left >= UTF8_LONGEST || source->read_errno || feof(source->file))
        return;
    memmove(source->raw, source->raw + source->raw_start, left);
    source->raw_start = 0;
    source->raw_end = left + fread(source->raw + left, 1, PIECE_SIZE - left, source->file);
    if (ferror(source->file))
        source->read_errno = errno ? errno : EIO;
}

// Nearly all of a log is ASCII that needs no decoding. Returns how much it copied.
static size_t copy_plain(TextSource *source, unsigned char *out, size_t room) {
    const unsigned char *raw = source->raw + source->raw_start;
    size_t left = source->raw_end - source->raw_start;
    size_t most = left < room ? left : room, count = 0;
    for (; count < most && raw[count] > '\r' && raw[count] < 0x80; count++)
        out[count] = raw[count];
    source->raw_start += count;
    return count;
}

static size_t decode_piece(TextSource *source) {
    size_t length = 0;
    while (!source->flaw && length + UTF8_LONGEST < PIECE_SIZE) {
        if (source->encoding == ENCODING_UTF8 && !source->after_return)
            length +=
                copy_plain(source, source->decoded + length, PIECE_SIZE - UTF8_LONGEST - length);
        read_raw(source);
        if (source->raw_start == source->raw_end)
            break;

        Character character = encoding_decode(source->encoding, source->raw + source->raw_start,
                                              source->raw_end - source->raw_start);
        source->raw_start += character.size;
        source->flaw = character.flaw;
        bool ends_crlf = source->after_return && character.code == '\n';
        source->after_return = character.code == '\r';
        if (!character.flaw && !ends_crlf)
            length += utf8_encode(source->after_return ? '\n' : character.code,
                                  (char *)source->decoded + length);
    }
    return length;
}

bool text_stream_refill(TextStream *stream) {
    TextSource *source = stream->source;
    if (!source)
        return false;
    size_t length = decode_piece(source);
    stream->next = source->decoded;
    stream->end = source->decoded + length;
    source->at_fault = length == 0 && (source->flaw || source->read_errno);
    return length > 0;
}

static bool cannot_read(const char *name, int cause, Error *error) {
    Status status = cause == ENOMEM ? STATUS_UNFINISHED : STATUS_BAD_INPUT;
    return FAIL(error, status, "cannot read %s: %s", name, system_reason(cause).text);
}

TextStream *text_stream_borrow(FILE *file, const char *name, Error *error) {
    TextSource *source = calloc(1, sizeof *source);
    if (!source) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    source->stream = (TextStream){name, source->decoded, source->decoded, {1, 1}, source};
    source->file = file;
    read_raw(source);
    source->encoding = encoding_detect(source->raw, source->raw_end, &source->raw_start);
    source->flaw = encoding_foreign_format(source->raw, source->raw_end);
    return &source->stream;
}

TextStream *text_stream_open(const char *path, Error *error) {
    if (strcmp(path, "-") == 0)
        return text_stream_borrow(stdin, "<stdin>", error);
    FILE *file = fopen(path, "rb");
    if (!file) {
        cannot_read(path, errno, error);
        return NULL;
    }
    TextStream *stream = text_stream_borrow(file, path, error);
    if (stream)
        stream->source->owns_file = true;
    else
        (void)fclose(file);
    return stream;
}

void text_stream_close(TextStream *stream) {
    if (!stream)
        return;
    if (stream->source->owns_file)
        (void)fclose(stream->source->file);
    free(stream->source);
}

TextStream text_stream_preview(TextStream *stream) {
    text_stream_peek(stream);
    return (TextStream){stream->name, stream->next, stream->end, stream->place, NULL};
}

static bool fail_at(const TextStream *stream, TextPlace place, const char *cause, Error *error) {
    error_format(error, STATUS_BAD_INPUT, "%s:%" PRIu64 ":%" PRIu64 ": error: %s", stream->name,
                 place.line, place.column, cause);
    error->located = true;
    return false;
}

bool text_stream_intact(const TextStream *stream, Error *error) {
    const TextSource *source = stream->source;
    if (!source || !source->at_fault)
        return true;
    if (source->read_errno)
        return cannot_read(stream->name, source->read_errno, error);
    return fail_at(stream, stream->place, source->flaw, error);
}

void text_stream_verror(const TextStream *stream, TextPlace place, Error *error, const char *format,
                        va_list arguments) {
    char cause[ERROR_MESSAGE_SIZE];
    if (vsnprintf(cause, sizeof cause, format, arguments) < 0)
        cause[0] = '\0';
    if (text_stream_intact(stream, error))
        fail_at(stream, place, cause, error);
}

void text_stream_error(const TextStream *stream, TextPlace place, Error *error, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    text_stream_verror(stream, place, error, format, arguments);
    va_end(arguments);
}
