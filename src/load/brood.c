#include "load/brood.h"

#include "load/families.h"
#include "load/repeat.h"
#include "load/roster.h"
#include "syntax/json_write.h"

enum {
    // Of a random brood. Fewer are made where they would hold more bodies than the second.
    MOST_VARIANTS = 256,
    MOST_IN_VARIANTS = 1 << 14,
    ROOM_FOR_SERIAL = 20
};

// What `defaults` gave and the body did not take would be refused as its own.
static bool was_dropped(const Loader *loader, const Json *const *keys, int key, const Body *body) {
    if (keys[key] != loader->defaults[key])
        return false;
    if (key == KEY_OSCILLATE || key == KEY_PATH)
        return !body->traits->route;
    bool moves = key == KEY_VELOCITY || key == KEY_ACCELERATION || key == KEY_ANGULAR_VELOCITY ||
                 key == KEY_THRUST || key == KEY_MAX_SPEED,
         spins = key == KEY_SPIN || key == KEY_INERTIA || key == KEY_ANGULAR_VELOCITY;
    return (moves && body->traits->type == BODY_STATIC) ||
           (spins && body->form->kind == OUTLINE_POINT);
}

static bool keep_keys(Loader *loader, const Json *const *keys, const Body *body, Brood *brood) {
    Text text = {0};
    for (int key = KEY_ID + 1; key < BODY_KEY_COUNT; key++)
        if (keys[key] && key != KEY_META && !was_dropped(loader, keys, key, body))
            json_write_member(&text, BODY_KEYS[key], keys[key]);
    if (brood->meta)
        text_format(&text, ", \"%s\": %s", BODY_KEYS[KEY_META], brood->meta);
    return keep_text(loader, &text, &brood->text);
}

// Of a numbered body's id, only what follows the number is kept.
static bool make_variant(Loader *loader, Template template, const Brood *brood, size_t variant) {
    Scenario *scenario = loader->scenario;
    size_t first = scenario->bodies.count;
    if (brood->id && !(template.body.id = numbered_id(loader, &template, &variant, 1)))
        return false;
    if (!make_members(loader, &template, NULL))
        return false;
    for (size_t i = first; brood->id && i < scenario->bodies.count; i++) {
        const char **id = &scenario->bodies.items[i].id;
        *id += strlen(template.body.id);
        if (strlen(brood->id) + ROOM_FOR_SERIAL + strlen(*id) > LONGEST_ID)
            return ORIGIN_FAIL(loader, template.origin, brood->id,
                               "with its numbers, the id may be longer than the limit of %d bytes",
                               LONGEST_ID);
    }
    return true;
}

// They are made as the scenario's own are, in a list that stands in for its.
static bool make_bodies(Loader *loader, const Template *template, Brood *brood) {
    Scenario *scenario = loader->scenario;
    const Scenario before = *scenario;
    double counted = loader->body_count;
    memset(&scenario->bodies, 0, sizeof scenario->bodies);
    bool made = count_bodies(loader, template->origin, template->body.id, (double)brood->each);
    for (size_t variant = 0; made && variant < brood->variants; variant++)
        made = make_variant(loader, *template, brood, variant);
    Body *kept =
        made ? keep_bytes(loader, scenario->bodies.items, scenario->bodies.count * sizeof(Body))
             : NULL;
    ARRAY_FREE(&scenario->bodies);
    scenario->bodies = before.bodies;
    loader->body_count = counted;
    brood->bodies = kept;
    return kept && (ARRAY_PUSH(&loader->broods, (BroodDraft){brood, kept, template->origin}) ||
                    OUT_OF_MEMORY(loader->error));
}

static bool refuse_clash(const Loader *loader, Origin origin, const char *id, const char *stem) {
    return ORIGIN_FAIL(loader, origin, id,
                       "the id may clash with those of the bodies that a rule adds as %s; choose "
                       "another",
                       quoted(stem).text);
}

static bool join_lineage(Loader *loader, Origin origin, Brood *brood) {
    Scenario *scenario = loader->scenario;
    uint64_t serial;
    for (; brood->lineage < scenario->lineages.count; brood->lineage++) {
        const char *stem = scenario->lineages.items[brood->lineage].id;
        if (strcmp(stem, brood->id) == 0)
            break;
        if (id_is_numbered(brood->id, stem, &serial) || id_is_numbered(stem, brood->id, &serial))
            return refuse_clash(loader, origin, brood->id, stem);
    }
    return ((brood->lineage < scenario->lineages.count ||
             ARRAY_PUSH(&scenario->lineages, (Lineage){brood->id, 0})) &&
            ARRAY_PUSH(&scenario->broods, brood)) ||
           OUT_OF_MEMORY(loader->error);
}

static bool check_ids_are_free(const Loader *loader, Origin origin, const Brood *brood) {
    const Scenario *scenario = loader->scenario;
    const RunSoFar *run = loader->so_far;
    for (size_t i = 0; i < brood->each; i++) {
        char id[ID_ROOM];
        uint64_t serial;
        Rank number;
        brood_name(brood, &brood->bodies[i], 0, id);
        for (size_t j = 0; j < scenario->lineages.count; j++)
            if (id_is_numbered(id, scenario->lineages.items[j].id, &serial))
                return refuse_clash(loader, origin, id, scenario->lineages.items[j].id);
        if (!brood->id &&
            (scenario_find(scenario, id) != NO_RANK || run->find(run->context, id, &number)))
            return ORIGIN_FAIL(loader, origin, NULL, "duplicate id %s; give each body its own",
                               quoted(id).text);
    }
    return true;
}

bool read_brood(Loader *loader, const Json *body, Origin origin, bool recurs, bool is_relative,
                const Brood **out) {
    const Json *keys[BODY_KEY_COUNT];
    Template template;
    if (!read_listed_keys(loader, body, keys, &loader->scratch, &template))
        return false;
    if (!keys[KEY_ID])
        return JSON_FAIL(body, loader->error, "a body that is added here needs an \"id\"");
    if (keys[KEY_TABLE])
        return KEY_FAIL(
            keys[KEY_TABLE], loader->error,
            "a rule cannot add a \"table\"; use \"repeat\", or an \"add\" for each body");
    template.origin = origin;
    template.is_relative = is_relative;
    template.body.added_later = true;
    Brood *brood = keep_bytes(loader, NULL, sizeof *brood);
    if (!brood)
        return false;
    *brood = (Brood){.id = recurs ? template.body.id : NULL,
                     .each = repeat_total(&template.repeat),
                     .variants = 1,
                     .meta = template.meta};
    if (recurs && repeat_is_random(&template.repeat))
        brood->variants = (size_t)clamp(MOST_IN_VARIANTS / (double)brood->each, 1, MOST_VARIANTS);
    *out = brood;
    return keep_keys(loader, keys, &template.body, brood) &&
           make_bodies(loader, &template, brood) &&
           (loader->so_far ? check_ids_are_free(loader, origin, brood)
                           : join_lineage(loader, origin, brood));
}

void start_lineages(Loader *loader) {
    Scenario *scenario = loader->scenario;
    for (size_t i = 0; i < scenario->lineages.count; i++) {
        Lineage *lineage = &scenario->lineages.items[i];
        for (size_t rank = 0; rank < scenario->bodies.count; rank++) {
            uint64_t serial;
            if (id_is_numbered(scenario->bodies.items[rank].id, lineage->id, &serial) &&
                serial >= lineage->first)
                lineage->first = serial + 1;
        }
    }
}
