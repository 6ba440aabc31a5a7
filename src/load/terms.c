#include "load/terms.h"

#include "base/glob.h"
#include "load/advice.h"
#include "model/matches.h"

uint8_t party_of(const char *name) {
    return strcmp(name, "$1") == 0 ? 1 : strcmp(name, "$2") == 0 ? 2 : 0;
}

bool read_mention(Loader *loader, const Json *value, Whence whence, MentionKind kind,
                  Target *target) {
    Mention mention = {.origin = whence.origin, .kind = kind, .target = target};
    mention.origin.place = value->place;
    if (!json_id(value, &loader->scratch, &mention.name, loader->error))
        return false;
    *target = (Target){NO_RANK, whence.in_rule ? party_of(mention.name) : 0, NULL};
    return target->party ||
           (keep_string(loader, &mention.name) &&
            (ARRAY_PUSH(&loader->mentions, mention) || OUT_OF_MEMORY(loader->error)));
}

bool read_condition(Loader *loader, const Json *value, Whence whence, Condition *condition) {
    const Json *keys[IF_KEY_COUNT];
    if (!value)
        return true;
    if (!json_members(value, IF_KEYS, IF_KEY_COUNT, keys, loader->error))
        return false;
    *condition = (Condition){.asks_ground = keys[IF_GROUNDED] != NULL,
                             .asks_touch = keys[IF_TOUCHING] != NULL,
                             .names_body = keys[IF_BODY] != NULL};
    if (!condition_is_given(condition))
        return JSON_FAIL(value, loader->error,
                         "\"if\" asks nothing; give \"grounded\" or \"touching\"");
    return json_bool(keys[IF_GROUNDED], &condition->grounded, loader->error) &&
           (!keys[IF_TOUCHING] ||
            read_mention(loader, keys[IF_TOUCHING], whence, MENTION_GLOB, &condition->touching)) &&
           (!keys[IF_BODY] ||
            read_mention(loader, keys[IF_BODY], whence, MENTION_BODIES, &condition->body));
}

const Body *find_body(const Loader *loader, const char *id, Rank *number) {
    *number = scenario_find(loader->scenario, id);
    if (*number != NO_RANK)
        return &loader->scenario->bodies.items[*number];
    return loader->so_far ? loader->so_far->find(loader->so_far->context, id, number) : NULL;
}

bool may_name_newcomers(const Loader *loader, const char *glob) {
    return loader->so_far ? is_glob(glob) : glob_may_match_newcomer(loader->scenario, glob);
}

bool refuse_unknown_id(const Loader *loader, Origin origin, const char *id) {
    Phrase hint = nearest_id(loader->scenario, id);
    for (size_t i = 0; i < loader->scenario->lineages.count; i++)
        if (strcmp(id, loader->scenario->lineages.items[i].id) == 0)
            hint = phrase("; for those that a rule adds, write %s",
                          quoted(phrase("%s.*", id).text).text);
    if (id[0] == '$')
        hint =
            origin.top_key == TOP_RULES
                ? phrase("; a rule has only \"$1\" and \"$2\"")
                : phrase(
                      "; \"$1\" and \"$2\" are the bodies of a contact, and only a rule has one");
    return ORIGIN_FAIL(loader, origin, NULL, "no body has the id %s%s", quoted(id).text, hint.text);
}

static bool check_mention(Loader *loader, const Mention *mention) {
    const Matches *matches = mention->target->matches;
    if (!matches)
        return true;
    if (mention->kind == MENTION_ONE && is_glob(mention->name))
        return ORIGIN_FAIL(loader, mention->origin, NULL,
                           "%s is a glob, but one body is needed here", quoted(mention->name).text);
    if (matches->count > 0 || may_name_newcomers(loader, mention->name))
        return true;
    if (!is_glob(mention->name) && (mention->kind != MENTION_GLOB || mention->name[0] == '$'))
        return refuse_unknown_id(loader, mention->origin, mention->name);
    warn_of_no_match(loader, mention->origin.place, mention->name);
    return true;
}

bool resolve_mentions(Loader *loader) {
    Scenario *scenario = loader->scenario;
    if (loader->mentions.count == 0)
        return true;
    MatchQuery *queries = arena_alloc(&loader->scratch, loader->mentions.count, sizeof *queries);
    if (!queries)
        return OUT_OF_MEMORY(loader->error);
    size_t count = 0;
    for (size_t i = 0; i < loader->mentions.count; i++) {
        const Mention *mention = &loader->mentions.items[i];
        bool any = mention->kind == MENTION_GLOB;
        if (any || !find_body(loader, mention->name, &mention->target->body))
            queries[count++] = (MatchQuery){mention->name, any ? SCOPE_WITH_WALLS : SCOPE_BODIES,
                                            &mention->target->matches};
    }
    if (!matches_find(queries, count, scenario, &scenario->arena))
        return OUT_OF_MEMORY(loader->error);
    for (size_t i = 0; i < loader->mentions.count; i++)
        if (!check_mention(loader, &loader->mentions.items[i]))
            return false;
    return true;
}
