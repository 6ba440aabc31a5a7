#include "load/source.h"

#include "base/encoding.h"
#include "load/message.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_FILE (UINT64_C(2) << 30)
enum { LEAST_READ = 4096 };

static Place whole_file(const Source *source) {
    return (Place){.file = source->name};
}

static bool check_size(const Source *source, uint64_t size, Error *error) {
    return size <= LARGEST_FILE ||
           PLACE_FAIL(whole_file(source), error,
                      "the file is larger than the limit of 2 GiB; \"repeat\" and \"tiles\" "
                      "describe many bodies in little text");
}

static bool convert_utf16(const Source *source, Encoding encoding, Source *utf8, Error *error) {
    const unsigned char *bytes = (const unsigned char *)source->text;
    for (size_t at = 0; at < source->length;) {
        Character character = encoding_decode(encoding, bytes + at, source->length - at);
        if (character.flaw)
            return PLACE_FAIL(whole_file(source), error,
                              "the file is UTF-16, but broken at byte %zu; save it as UTF-8", at);
        at += character.size;
        if (!ARRAY_RESERVE(&utf8->storage, utf8->storage.count + UTF8_LONGEST))
            return OUT_OF_MEMORY(error);
        utf8->storage.count +=
            utf8_encode(character.code, utf8->storage.items + utf8->storage.count);
    }
    return true;
}

static bool decode_utf16(Source *source, Encoding encoding, Error *error) {
    Source utf8 = {.name = source->name};
    bool converted = convert_utf16(source, encoding, &utf8, error);
    utf8.text = utf8.storage.items;
    utf8.length = utf8.storage.count;
    source_free(source);
    *source = utf8;
    return converted;
}

static bool begins(const Source *source, const char *bytes, size_t length) {
    return source->length >= length && memcmp(source->text, bytes, length) == 0;
}

static bool decode(Source *source, Error *error) {
    if (begins(source, "\xff\xfe\0\0", 4) || begins(source, "\0\0\xfe\xff", 4))
        return PLACE_FAIL(whole_file(source), error, "the file is UTF-32; save it as UTF-8");
    size_t mark_size;
    Encoding encoding =
        encoding_detect((const unsigned char *)source->text, source->length, &mark_size);
    if (encoding != ENCODING_UTF8 && !decode_utf16(source, encoding, error))
        return false;
    while (begins(source, "\xef\xbb\xbf", 3)) {
        source->text += 3;
        source->length -= 3;
    }
    return true;
}

static bool read_all(Source *source, int descriptor, size_t expected, Error *error) {
    for (size_t wanted = expected + LEAST_READ;; wanted = source->storage.count + 1) {
        if (!ARRAY_RESERVE(&source->storage, wanted))
            return OUT_OF_MEMORY(error);
        size_t room = source->storage.capacity - source->storage.count;
        size_t past_limit = LARGEST_FILE + 1 - source->storage.count;
        ssize_t got = read(descriptor, source->storage.items + source->storage.count,
                           room < past_limit ? room : past_limit);
        if (got == 0)
            return true;
        if (got < 0 && errno == EINTR)
            return FAIL(error, STATUS_UNFINISHED, "interrupted while reading %s", source->name);
        if (got < 0)
            return PLACE_FAIL(whole_file(source), error, "cannot read the file: %s",
                              system_reason(errno).text);
        source->storage.count += (size_t)got;
        if (!check_size(source, source->storage.count, error))
            return false;
    }
}

bool source_read(Source *source, int descriptor, Error *error) {
    struct stat status;
    bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    uint64_t size = sized ? (uint64_t)status.st_size : 0;
    return check_size(source, size, error) && read_all(source, descriptor, (size_t)size, error) &&
           source_borrow(source, source->storage.items, source->storage.count, error);
}

bool source_borrow(Source *source, const char *bytes, size_t length, Error *error) {
    source->text = length ? bytes : "";
    source->length = length;
    return check_size(source, length, error) && decode(source, error);
}

void source_free(Source *source) {
    ARRAY_FREE(&source->storage);
}
