#include "model/matches.h"

#include "base/glob.h"
#include "base/indices.h"
#include "model/brood.h"

typedef struct {
    MatchQuery query;
    size_t prefix;    // how many bytes begin every match; a plain id's terminator counts
    const char *clue; // the longest literal after those
    size_t clue_length;
    Rank untried; // the bodies before this one have been tried
    ARRAY(Rank) found;
} Search;

static size_t prefix_of(const char *glob) {
    size_t length = glob_prefix_length(glob);
    return length + (glob[length] == '\0');
}

// Ids are sorted, so those that begin as a glob does lie together. Returns the first of them or,
// with `past`, the first after them.
static Rank find_prefix(const Scenario *scenario, const char *glob, bool past) {
    size_t length = prefix_of(glob), low = 0, high = scenario->bodies.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = strncmp(scenario->bodies.items[middle].id, glob, length);
        if (order < 0 || (past && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return (Rank)low;
}

bool glob_matches_a_body(const Scenario *scenario, const char *glob) {
    Rank end = find_prefix(scenario, glob, true);
    for (Rank rank = find_prefix(scenario, glob, false); rank < end; rank++)
        if (glob_matches(glob, scenario->bodies.items[rank].id))
            return true;
    return glob_may_match_newcomer(scenario, glob);
}

static bool is_within(Scope scope, const Traits *traits) {
    return scope == SCOPE_WITH_WALLS ||
           (!traits->wall && (scope == SCOPE_BODIES || traits->type != BODY_STATIC));
}

static int compare_bytes(const char *a, size_t a_length, const char *b, size_t b_length) {
    int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
    return order ? order : (a_length > b_length) - (a_length < b_length);
}

static int compare_prefixes(const Search *a, const Search *b) {
    return compare_bytes(a->query.glob, a->prefix, b->query.glob, b->prefix);
}

static int compare_searches(const void *first, const void *second) {
    const Search *a = first, *b = second;
    int order = compare_prefixes(a, b);
    order = order ? order : compare_bytes(a->clue, a->clue_length, b->clue, b->clue_length);
    order = order ? order : strcmp(a->query.glob, b->query.glob);
    return order ? order : (int)a->query.scope - (int)b->query.scope;
}

// Of searches whose clues are alike up to `depth`, the first whose next byte is at least `byte`.
static size_t seek_byte(Search *const *searches, size_t low, size_t high, size_t depth, int byte) {
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((unsigned char)searches[middle]->clue[depth] < byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool try_body(Search *search, const char *id, Rank rank) {
    bool fresh = rank >= search->untried;
    search->untried = rank + 1;
    return !fresh || !glob_matches(search->query.glob, id) || ARRAY_PUSH(&search->found, rank);
}

// Tries each search whose clue begins `text`, which is a part of the id.
static bool follow_clues(Search *const *searches, size_t count, const char *text, const char *id,
                         Rank rank) {
    for (size_t low = 0, high = count, depth = 0; low < high; depth++) {
        for (; low < high && searches[low]->clue_length == depth; low++)
            if (!try_body(searches[low], id, rank))
                return false;
        low = seek_byte(searches, low, high, depth, (unsigned char)text[depth]);
        high = seek_byte(searches, low, high, depth, (unsigned char)text[depth] + 1);
    }
    return true;
}

// For searches that have one prefix, in order.
static bool search_bodies(Search *const *searches, size_t count, const Scenario *scenario) {
    const char *glob = searches[0]->query.glob;
    size_t skipped = glob_prefix_length(glob);
    Rank end = find_prefix(scenario, glob, true);
    for (Rank rank = find_prefix(scenario, glob, false); rank < end; rank++) {
        const char *id = scenario->bodies.items[rank].id, *text = id + skipped;
        if (count == 1 && !try_body(searches[0], id, rank))
            return false;
        for (bool more = count > 1; more; more = *text && *++text)
            if (!follow_clues(searches, count, text, id, rank))
                return false;
    }
    return true;
}

static const Matches *keep(const Search *search, uint32_t index, const Scenario *scenario,
                           Arena *arena) {
    Matches *matches = arena_alloc(arena, 1, sizeof *matches);
    Rank *ranks = arena_alloc(arena, search->found.count, sizeof *ranks);
    if (!matches || !ranks)
        return NULL;
    *matches = (Matches){.glob = search->query.glob, .index = index, .ranks = ranks};
    for (Scope scope = search->query.scope;; scope = SCOPE_BODIES) {
        matches->scope = scope;
        for (size_t i = 0; i < scenario->broods.count && !matches->open; i++)
            matches->open = is_within(scope, scenario->broods.items[i]->bodies->traits) &&
                            brood_may_match(scenario->broods.items[i], matches->glob);
        matches->any_added_later = matches->open;
        for (size_t i = 0; i < search->found.count; i++) {
            const Body *body = &scenario->bodies.items[search->found.items[i]];
            if (!is_within(scope, body->traits))
                continue;
            ranks[matches->count++] = search->found.items[i];
            matches->any_added_later |= body->added_later;
        }
        if (!matches_none(matches) || scope != SCOPE_IN_PLAY)
            return matches;
    }
}

// `distinct` is room for a pointer to each search.
static bool answer(Search *searches, size_t count, Search **distinct, const Scenario *scenario,
                   Arena *arena) {
    size_t kinds = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_searches(&searches[i - 1], &searches[i]) != 0)
            distinct[kinds++] = &searches[i];
    for (size_t first = 0, end = 0; first < kinds; first = end) {
        while (end < kinds && compare_prefixes(distinct[first], distinct[end]) == 0)
            end++;
        if (!search_bodies(distinct + first, end - first, scenario))
            return false;
    }
    const Matches *matches = NULL;
    for (uint32_t i = 0, index = 0; i < count; i++) {
        if (index < kinds && distinct[index] == &searches[i] &&
            !(matches = keep(&searches[i], index++, scenario, arena)))
            return false;
        *searches[i].query.answer = matches;
    }
    return true;
}

bool matches_find(const MatchQuery *queries, size_t count, const Scenario *scenario, Arena *arena) {
    if (count == 0)
        return true;
    Search *searches = calloc(count, sizeof *searches),
           **distinct = calloc(count, sizeof(Search *));
    bool ok = searches && distinct;
    for (size_t i = 0; ok && i < count; i++) {
        const char *glob = queries[i].glob;
        searches[i] = (Search){.query = queries[i], .prefix = prefix_of(glob)};
        searches[i].clue =
            glob_longest_literal(glob + glob_prefix_length(glob), &searches[i].clue_length);
    }
    if (ok)
        qsort(searches, count, sizeof *searches, compare_searches);
    ok = ok && answer(searches, count, distinct, scenario, arena);
    for (size_t i = 0; searches && i < count; i++)
        ARRAY_FREE(&searches[i].found);
    free(searches);
    free(distinct);
    return ok;
}

bool matches_take(const Matches *matches, const Scenario *scenario, Rank number, const Body *body) {
    return is_newcomer(scenario, number)
               ? is_within(matches->scope, body->traits) && glob_matches(matches->glob, body->id)
               : matches_hold(matches, number);
}

bool matches_hold(const Matches *matches, Rank rank) {
    return bsearch(&rank, matches->ranks, matches->count, sizeof rank, compare_indices);
}

bool matches_invert(GlobsByBody *inverse, const Matches *const *globs, size_t glob_count,
                    size_t body_count, Arena *arena) {
    size_t *starts = inverse->starts = arena_alloc(arena, body_count + 1, sizeof *starts);
    if (!starts)
        return false;
    for (size_t glob = 0; glob < glob_count; glob++)
        for (size_t i = 0; globs[glob] && i < globs[glob]->count; i++)
            starts[globs[glob]->ranks[i]]++;
    for (size_t rank = 1; rank <= body_count; rank++)
        starts[rank] += starts[rank - 1];

    inverse->indices = arena_alloc(arena, starts[body_count], sizeof *inverse->indices);
    if (!inverse->indices)
        return false;
    for (uint32_t glob = 0; glob < glob_count; glob++)
        for (size_t i = 0; globs[glob] && i < globs[glob]->count; i++)
            inverse->indices[--starts[globs[glob]->ranks[i]]] = glob;
    return true;
}
