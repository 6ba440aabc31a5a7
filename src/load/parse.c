#include "load/parse.h"

#include "base/number.h"

#include <cjson/cJSON.h>
#include <pthread.h>
#include <string.h>

// cJSON notes where each parse stopped in a global.
static pthread_mutex_t cjson_turn = PTHREAD_MUTEX_INITIALIZER;

static const char *copy_string(const char *text, Arena *arena) {
    return arena_text(arena, text, strlen(text));
}

static JsonKind kind_of(const cJSON *value) {
    return cJSON_IsString(value)   ? JSON_STRING
           : cJSON_IsArray(value)  ? JSON_LIST
           : cJSON_IsObject(value) ? JSON_OBJECT
           : cJSON_IsBool(value)   ? JSON_BOOL
                                   : JSON_NULL;
}

static void restore_raw(Json *value, const Mark *mark) {
    value->kind = mark->raw_kind;
    if (value->kind == JSON_NUMBER) {
        value->number = number_read(mark->raw, mark->raw_length, 0);
        return;
    }
    value->text = mark->raw;
    value->length = mark->raw_length;
    value->count = mark->raw_count;
}

// Joins cJSON's values with the scanner's marks, which come in the same order.
static Json *join(const cJSON *parsed, const Mark **marks, Arena *arena) {
    const Mark *mark = (*marks)++;
    Json *value = arena_alloc(arena, 1, sizeof *value);
    if (!value)
        return NULL;
    *value = (Json){.kind = kind_of(parsed),
                    .boolean = cJSON_IsTrue(parsed),
                    .place = mark->place,
                    .key_place = parsed->string ? mark->key_place : mark->place};
    if (parsed->string)
        value->key = copy_string(parsed->string, arena);
    if (parsed->valuestring)
        value->text = copy_string(parsed->valuestring, arena);
    if ((parsed->string && !value->key) || (parsed->valuestring && !value->text))
        return NULL;
    if (mark->raw)
        restore_raw(value, mark);

    Json **link = &value->first;
    for (const cJSON *child = parsed->child; child; child = child->next) {
        Json *item = *link = join(child, marks, arena);
        if (!item)
            return NULL;
        item->parent = value;
        item->index = value->count++;
        link = &item->next;
    }
    return value;
}

// The scanner has passed the text, so only memory can be lacking.
static Json *parse_scanned(const Scanner *scanner, Arena *arena) {
    pthread_mutex_lock(&cjson_turn);
    cJSON *parsed = cJSON_ParseWithLength(scanner->copy.items, scanner->copy.count);
    pthread_mutex_unlock(&cjson_turn);
    const Mark *marks = scanner->marks.items;
    Json *value = parsed ? join(parsed, &marks, arena) : NULL;
    cJSON_Delete(parsed);
    if (!value)
        (void)OUT_OF_MEMORY(scanner->error);
    return value;
}

Json *parse_all(Scanner scanner, Arena *arena) {
    Json *value = scan_all(&scanner) ? parse_scanned(&scanner, arena) : NULL;
    scanner_free(&scanner);
    return value;
}

Json *json_parse(Place start, const char *text, size_t length, Arena *arena, Error *error) {
    return parse_all(scanner_start(start, text, length, SCAN_PLAIN, error), arena);
}

Scanner parse_items(const Json *raw_list, Error *error) {
    return scanner_start(raw_list->place, raw_list->text, raw_list->length, SCAN_PART, error);
}

Json *parse_next_item(Scanner *scanner, Arena *arena) {
    scanner->copy.count = scanner->marks.count = 0;
    scanner->at++; // the opening bracket, or a comma
    bool scanned = scan_space(scanner) && scan_value(scanner) && scan_space(scanner);
    return scanned ? parse_scanned(scanner, arena) : NULL;
}

size_t parse_count_of_first(const Json *raw_list) {
    Error unused;
    Scanner scanner = parse_items(raw_list, &unused);
    scanner.mode = SCAN_SKIP;
    scanner.at++;
    return scan_space(&scanner) && scan_value(&scanner) ? scanner.last_count : 0;
}

Json *json_copy(const Json *value, Arena *arena) {
    Json *copy = arena_alloc(arena, 1, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *value;
    copy->parent = copy->next = NULL;
    if (value->key)
        copy->key = copy_string(value->key, arena);
    if (value->text)
        copy->text = value->kind == JSON_RAW ? arena_text(arena, value->text, value->length)
                                             : copy_string(value->text, arena);
    if ((value->key && !copy->key) || (value->text && !copy->text))
        return NULL;

    Json **link = &copy->first;
    JSON_EACH(child, value) {
        Json *item = *link = json_copy(child, arena);
        if (!item)
            return NULL;
        item->parent = copy;
        link = &item->next;
    }
    return copy;
}

static Json **link_to(Json *container, const Json *item) {
    Json **link = &container->first;
    while (*link && *link != item)
        link = &(*link)->next;
    return link;
}

void json_put(Json *container, Json *old, Json *value) {
    Json **link = link_to(container, old);
    value->parent = container;
    value->next = old ? old->next : NULL;
    value->index = old ? old->index : container->count++;
    *link = value;
}

void json_remove(Json *container, const Json *member) {
    *link_to(container, member) = member->next;
    container->count--;
}
