#include "load/message.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 80 };

static void append(char *text, size_t size, const char *format, va_list arguments) {
    size_t used = strlen(text);
    if (vsnprintf(text + used, size - used, format, arguments) < 0)
        text[used] = '\0';
}

// Appends the calling function's variable arguments to an array of characters.
#define APPEND_ARGUMENTS(text, format)                                                             \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        append(text, sizeof(text), format, arguments);                                             \
        va_end(arguments);                                                                         \
    } while (0)

Phrase phrase(const char *format, ...) {
    Phrase result = {""};
    APPEND_ARGUMENTS(result.text, format);
    return result;
}

void phrase_add(Phrase *phrase, const char *format, ...) {
    APPEND_ARGUMENTS(phrase->text, format);
}

static Phrase escaped(const char *text) {
    Phrase result = {""};
    while (*text && strlen(result.text) < LONGEST_QUOTE) {
        uint32_t code;
        size_t length = utf8_decode(text, UTF8_LONGEST, &code);
        if (length == 0)
            phrase_add(&result, "\\x%02x", (unsigned char)*text);
        else if (is_control(code))
            phrase_add(&result, "\\u%04" PRIx32, code);
        else
            phrase_add(&result, "%s%.*s", code == '"' ? "\\" : "", (int)length, text);
        text += length ? length : 1;
    }
    if (*text)
        phrase_add(&result, "...");
    return result;
}

Phrase quoted(const char *text) {
    return phrase("\"%s\"", escaped(text).text);
}

static Phrase line_and_column(Place place) {
    return place.line ? phrase(":%" PRIu32 ":%" PRIu32, place.line, place.column) : (Phrase){""};
}

Phrase place_text(Place place) {
    return phrase("%s%s", place.file, line_and_column(place).text);
}

Phrase entry_label(const char *list, size_t index, const char *id) {
    Phrase label = phrase("%s[%zu]", escaped(list).text, index);
    if (id)
        phrase_add(&label, " (%s)", quoted(id).text);
    return label;
}

// An object in a list at the top level: a body, a timeline entry, an expectation.
static bool is_entry(const Json *value) {
    const Json *list = value->parent;
    return value->kind == JSON_OBJECT && !value->key && list && list->key && list->parent &&
           !list->parent->parent;
}

static Phrase label_of(const Json *entry) {
    const Json *added = json_get(entry, "add");
    const Json *id = json_get(added ? added : entry, "id");
    if (id && id->kind == JSON_NUMBER)
        return entry_label(entry->parent->key, entry->index, phrase("%.17g", id->number).text);
    return entry_label(entry->parent->key, entry->index,
                       id && id->kind == JSON_STRING ? id->text : NULL);
}

static void add_path(Phrase *path, const Json *value) {
    bool first = !value->parent->parent || is_entry(value->parent);
    if (!first)
        add_path(path, value->parent);
    if (value->key)
        phrase_add(path, "%s%s", first ? "" : ".", escaped(value->key).text);
    else
        phrase_add(path, "[%zu]", value->index);
}

Phrase json_name(const Json *value) {
    if (!value->parent)
        return phrase("the value");
    Phrase path = {""};
    add_path(&path, value);
    return phrase("\"%s\"", path.text);
}

// `value` may be null.
static void begin_error(Place place, const Json *value, Error *error) {
    while (value && !is_entry(value))
        value = value->parent;
    error_format(error, STATUS_BAD_INPUT, "%s%s: error: %s%s", place.file,
                 line_and_column(place).text, value ? label_of(value).text : "", value ? ": " : "");
    error->located = true;
}

void place_error(Place place, Error *error, const char *format, ...) {
    begin_error(place, NULL, error);
    APPEND_ARGUMENTS(error->message, format);
}

void json_error(const Json *value, Error *error, const char *format, ...) {
    begin_error(value->place, value, error);
    APPEND_ARGUMENTS(error->message, format);
}

void json_key_error(const Json *member, Error *error, const char *format, ...) {
    begin_error(member->key_place, member, error);
    APPEND_ARGUMENTS(error->message, format);
}

void place_warning(Place place, const Warnings *warnings, const char *format, ...) {
    char message[ERROR_MESSAGE_SIZE] = "";
    APPEND_ARGUMENTS(message, format);
    warnings_add(warnings, "%s%s: warning: %s", place.file, line_and_column(place).text, message);
}

bool json_not_both(const Json *one, const Json *other, Error *error) {
    return !one || !other ||
           KEY_FAIL(one->index > other->index ? one : other, error,
                    "%s and %s are both given; keep one of them", json_name(one).text,
                    json_name(other).text);
}
