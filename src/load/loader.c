#include "load/loader.h"

#include "syntax/json_write.h"

void loader_free(Loader *loader) {
    document_free(&loader->document);
    arena_free(&loader->scratch);
    shared_free(&loader->forms);
    shared_free(&loader->traits);
    shared_free(&loader->layers_by_name);
    ARRAY_FREE(&loader->layers);
    ARRAY_FREE(&loader->groups);
    ARRAY_FREE(&loader->families);
    ARRAY_FREE(&loader->cues);
    ARRAY_FREE(&loader->rules);
    ARRAY_FREE(&loader->broods);
    ARRAY_FREE(&loader->mentions);
    ARRAY_FREE(&loader->joints);
    ARRAY_FREE(&loader->pair_places);
    free(loader->made_order);
}

typedef struct {
    Loader *loader;
    bool (*read)(Loader *loader, Entry entry);
} EntryReader;

static Visit read_entry(void *context, Entry entry) {
    const EntryReader *reader = context;
    return reader->read(reader->loader, entry) ? VISIT_NEXT : VISIT_FAILED;
}

bool each_entry(Loader *loader, int top_key, bool (*read)(Loader *loader, Entry entry)) {
    return document_visit(&loader->document, top_key, read_entry, &(EntryReader){loader, read});
}

void *keep_bytes(Loader *loader, const void *bytes, size_t size) {
    void *copy = arena_alloc(&loader->scenario->arena, 1, size);
    if (!copy)
        (void)OUT_OF_MEMORY(loader->error);
    return copy && bytes ? memcpy(copy, bytes, size) : copy;
}

bool keep_string(Loader *loader, const char **string) {
    *string = arena_string(&loader->scenario->arena, *string);
    return *string || OUT_OF_MEMORY(loader->error);
}

bool keep_text(Loader *loader, Text *text, const char **string) {
    *string = text_string(text);
    bool kept = text->failed ? OUT_OF_MEMORY(loader->error) : keep_string(loader, string);
    text_free(text);
    return kept;
}

bool keep_meta(Loader *loader, const Json *value, const char **text) {
    if (!value || !loader->document.options->keep_meta)
        return true;
    Text json = {0};
    json_write(&json, value);
    return keep_text(loader, &json, text);
}

Origin origin_of(const Json *entry, int top_key) {
    return (Origin){entry->place, top_key, (uint32_t)entry->index};
}

Phrase origin_label(Origin origin, const char *id) {
    if (origin.top_key == TOP_BOUNDS)
        return phrase("%s", TOP_KEYS[TOP_BOUNDS]);
    return entry_label(TOP_KEYS[origin.top_key], origin.index, id);
}

void origin_error(const Loader *loader, Origin origin, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    place_verror(origin.place, origin_label(origin, id).text, loader->error, format, arguments);
    va_end(arguments);
}
