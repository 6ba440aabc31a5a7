#include "base/text.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>

enum { LEAST_ROOM = 120 };

// One byte is always spare, for text_string's terminator.
char *text_grow(Text *text, size_t room) {
    if (room < LEAST_ROOM)
        room = LEAST_ROOM;
    if (text->failed || room > SIZE_MAX / 2 ||
        !array_grow(&text->bytes, &text->capacity, text->length + room + 1, 1)) {
        text->failed = true;
        return NULL;
    }
    return text->bytes + text->length;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    char *to = length < 0 ? NULL : text_reserve(text, (size_t)length);
    if (to && vsnprintf(to, (size_t)length + 1, format, again) == length)
        text->length += (size_t)length;
    else
        text->failed = true;
    va_end(again);
    va_end(arguments);
}

void text_add_integer(Text *text, uint64_t value) {
    char *to = text_reserve(text, NUMBER_ROOM);
    if (to)
        text_advance(text, number_write_integer(to, value));
}

void text_add_number(Text *text, double value, int precision) {
    char *to = text_reserve(text, NUMBER_ROOM);
    if (to)
        text_advance(text, number_write(to, value, precision));
}

const char *text_string(const Text *text) {
    if (!text->bytes)
        return "";
    text->bytes[text->length] = '\0';
    return text->bytes;
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}
