#include "syntax/json_write.h"

#include "syntax/scan.h"

#include <math.h>

// The text has been scanned before, so only memory can be lacking.
static void write_raw(Text *text, const Json *value) {
    Error error;
    Scanner scanner =
        scanner_start(value->place, value->text, value->length, SCAN_VERBATIM, &error);
    if (scan_all(&scanner))
        text_add_bytes(text, scanner.copy.items, scanner.copy.count);
    else
        text->failed = true;
    scanner_free(&scanner);
}

static void write_parts(Text *text, const Json *container, const char *brackets) {
    text_add_char(text, brackets[0]);
    JSON_EACH(part, container) {
        if (part->key) {
            text_add_json(text, part->key);
            text_add_char(text, ':');
        }
        json_write(text, part);
        text_add(text, part->next ? "," : "");
    }
    text_add_char(text, brackets[1]);
}

void json_write(Text *text, const Json *value) {
    switch (value->kind) {
    case JSON_NULL:
        text_add(text, "null");
        break;
    case JSON_BOOL:
        text_add(text, value->boolean ? "true" : "false");
        break;
    case JSON_NUMBER:
        if (isinf(value->number))
            text_add(text, value->number > 0 ? "1e999" : "-1e999");
        else
            text_add_number(text, value->number, SHORTEST);
        break;
    case JSON_STRING:
        text_add_json(text, value->text);
        break;
    case JSON_LIST:
        write_parts(text, value, "[]");
        break;
    case JSON_OBJECT:
        write_parts(text, value, "{}");
        break;
    case JSON_RAW:
        write_raw(text, value);
        break;
    }
}

void json_write_member(Text *text, const char *key, const Json *value) {
    text_format(text, ", \"%s\": ", key);
    json_write(text, value);
}
