// Counts the bodies and makes them, in the order in which they are described.
#include "load/loader.h"

#include "base/number.h"

#include <stdarg.h>
#include <stdio.h>

Origin origin_of(const Json *entry, int top_key) {
    return (Origin){entry->place, top_key, (uint32_t)entry->index};
}

Phrase origin_label(Origin origin, const char *id) {
    if (origin.top_key == TOP_BOUNDS)
        return phrase("%s", TOP_KEYS[TOP_BOUNDS]);
    return entry_label(TOP_KEYS[origin.top_key], origin.index, id);
}

void origin_error(const Loader *loader, Origin origin, const char *id, const char *format, ...) {
    char what[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(what, sizeof what, format, arguments) < 0)
        what[0] = '\0';
    va_end(arguments);
    place_error(origin.place, loader->error, "%s: %s", origin_label(origin, id).text, what);
}

bool count_bodies(Loader *loader, Origin origin, const char *id, double count) {
    loader->body_count += count;
    size_t lowered = loader->document.options->most_bodies;
    if (loader->body_count > MOST_BODIES)
        return ORIGIN_FAIL(loader, origin, id, "with its %s, there are " TOO_MANY_BODIES "%s",
                           number_text(count).text,
                           origin.top_key == TOP_TIMELINE ? "; give an earlier \"until\"" : "");
    return !lowered || loader->body_count <= (double)lowered ||
           ORIGIN_FAIL(loader, origin, id, "there are more bodies than the limit of %zu", lowered);
}

bool begin_group(Loader *loader, const Template *template) {
    Group group = {template->origin, template->meta, loader->scenario->bodies.count};
    return ARRAY_PUSH(&loader->groups, group) || OUT_OF_MEMORY(loader->error);
}

const char *numbered_id(Loader *loader, const Template *template, const size_t *numbers,
                        size_t count) {
    char id[LONGEST_ID + 2 * (1 + NUMBER_ROOM)];
    char *end = stpcpy(id, template->body.id);
    for (size_t i = 0; i < count; i++) {
        *end++ = '.';
        end = number_write_integer(end, numbers[i]);
    }
    if (end - id > LONGEST_ID) {
        origin_error(loader, template->origin, template->body.id,
                     "with a copy's number, the id is longer than the limit of %d bytes",
                     LONGEST_ID);
        return NULL;
    }
    const char *kept = arena_text(&loader->scenario->arena, id, (size_t)(end - id));
    if (!kept)
        (void)OUT_OF_MEMORY(loader->error);
    return kept;
}

bool add_body(Loader *loader, const Template *template, Body body) {
    if (template->density > 0) {
        body.mass = template->density * shape_volume(&body.form->shape);
        if (body.mass < SMALLEST_SIZE || body.mass > LARGEST_NUMBER)
            return ORIGIN_FAIL(loader, template->origin, body.id,
                               "\"density\" gives a mass of %s, but it must be from 1e-30 to 1e30",
                               number_text(body.mass).text);
    }
    PartialVec position = {body.position, {true, true, true}};
    return check_in_bounds(loader, template->origin, &body, &position) &&
           (ARRAY_PUSH(&loader->scenario->bodies, body) || OUT_OF_MEMORY(loader->error));
}

bool name_template(Loader *loader, Template *template, size_t number) {
    char digits[NUMBER_ROOM];
    *number_write_integer(digits, number) = '\0';
    const char *id = template->body.id ? template->body.id : digits;
    bool kept = keep_string(loader, &id);
    template->body.id = id;
    return kept;
}

bool add_family(Loader *loader, const Template *template, bool recurs, double times) {
    double count = times * (double)repeat_total(&template->repeat);
    if (!count_bodies(loader, template->origin, template->body.id, count))
        return false;
    Family family = {.template = *template, .recurs = recurs, .times = (size_t)times};
    return ARRAY_PUSH(&loader->families, family) || OUT_OF_MEMORY(loader->error);
}

static bool read_body(Loader *loader, Entry entry) {
    Template template;
    loader->listed_count++;
    if (!read_template(loader, entry.json, NULL, entry.scratch, &template) ||
        !name_template(loader, &template, entry.number))
        return false;
    template.origin = origin_of(entry.json, TOP_BODIES);
    if (template.repeat.count[0])
        return add_family(loader, &template, false, 1);
    return count_bodies(loader, template.origin, template.body.id, 1) &&
           begin_group(loader, &template) && add_body(loader, &template, template.body);
}

bool read_bodies(Loader *loader) {
    Scenario *scenario = loader->scenario;
    size_t listed = document_count(&loader->document, TOP_BODIES);
    if (listed > MOST_BODIES)
        return JSON_FAIL(loader->document.parts[TOP_BODIES].items[0], loader->error,
                         "\"bodies\" lists " TOO_MANY_BODIES);
    if (!ARRAY_RESERVE(&scenario->bodies, scenario->bodies.count + listed))
        return OUT_OF_MEMORY(loader->error);
    return each_entry(loader, TOP_BODIES, read_body);
}

static bool make_family(Loader *loader, Family *family) {
    family->first = loader->scenario->bodies.count;
    if (!begin_group(loader, &family->template))
        return false;
    for (size_t time = 0; time < family->times; time++) {
        Template template = family->template;
        if (family->recurs)
            template.body.id = numbered_id(loader, &family->template, &time, 1);
        if (!template.body.id ||
            !(template.repeat.count[0] ? make_copies(loader, &template)
                                       : add_body(loader, &template, template.body)))
            return false;
    }
    return true;
}

bool make_families(Loader *loader) {
    Scenario *scenario = loader->scenario;
    if (loader->body_count == 0)
        return JSON_FAIL(loader->document.root, loader->error,
                         "the scenario has no bodies; add \"bodies\": [{\"radius\": 1}]");
    size_t walls = scenario->bounds.present ? 2 * (size_t)scenario->dimensions : 0;
    if (!ARRAY_RESERVE(&scenario->bodies, (size_t)loader->body_count + walls))
        return OUT_OF_MEMORY(loader->error);
    for (size_t i = 0; i < loader->families.count; i++)
        if (!make_family(loader, &loader->families.items[i]))
            return false;
    return true;
}
