#include "load/fingerprint.h"

#include "base/hash.h"
#include "base/spelling.h"

#include <string.h>

// Keys may come in any letter case.
static uint64_t hash_key(const char *key) {
    uint64_t hash = 0;
    for (; *key; key++)
        hash = hash_word(hash, (unsigned char)lower_case(*key));
    return hash;
}

// The one raw value in an entry is its `meta`. Members are summed, so that their order is lost.
static uint64_t hash_value(const Json *value) {
    uint64_t hash = 0;
    switch (value->kind) {
    case JSON_BOOL:
        return hash_word('b', value->boolean);
    case JSON_NUMBER:
        return hash_number('n', value->number);
    case JSON_STRING:
        return hash_bytes('s', value->text, strlen(value->text));
    case JSON_LIST:
        JSON_EACH(item, value)
        hash = hash_word(hash, hash_value(item));
        return hash_word('l', hash);
    case JSON_OBJECT:
        JSON_EACH(member, value)
        if (!same_word(member->key, TOP_KEYS[TOP_META]))
            hash += hash_word(hash_key(member->key), hash_value(member));
        return hash_word('o', hash);
    default:
        return 0;
    }
}

static Visit hash_entry(void *context, Entry entry) {
    uint64_t *hash = context;
    *hash = hash_word(*hash, hash_value(entry.json));
    return VISIT_NEXT;
}

static bool is_left_out(int key) {
    return key == TOP_FRAMES || key == TOP_DURATION || key == TOP_VERSION || key == TOP_NAME ||
           key == TOP_DESCRIPTION || key == TOP_META || key == TOP_SCHEMA || key == TOP_INCLUDE ||
           key == TOP_EXPECT || key == TOP_GOLDEN || key == TOP_VIEW;
}

// A key that is not used adds nothing, so that new ones can be brought in.
bool take_fingerprint(Document *document) {
    for (int key = 0; key < TOP_KEY_COUNT; key++) {
        if (is_left_out(key))
            continue;
        uint64_t hash = 0;
        if (document->settings[key])
            hash = hash_value(document->settings[key]);
        else if (!document_visit(document, key, hash_entry, &hash))
            return false;
        if (hash != 0)
            document->loaded->fingerprint += hash_word(hash_key(TOP_KEYS[key]), hash);
    }
    return true;
}
