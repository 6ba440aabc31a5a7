#include "load/traits.h"

#include "base/indices.h"
#include "base/number.h"
#include "load/color.h"
#include "load/dimensions.h"
#include "load/route.h"
#include "load/spin.h"

static uint64_t hash_string(uint64_t hash, const char *string) {
    return hash_bytes(hash, string, strlen(string));
}

static bool is_named(const void *layer, const void *name) {
    return strcmp(((const Layer *)layer)->name, name) == 0;
}

static Layer *add_layer(Loader *loader, const char *name) {
    Layer *layer = arena_alloc(&loader->scratch, 1, sizeof *layer);
    if (!layer || !keep_string(loader, &name) || !ARRAY_PUSH(&loader->scenario->layers, name))
        return NULL;
    *layer = (Layer){.name = name, .index = (uint32_t)loader->layers.count};
    return ARRAY_PUSH(&loader->layers, layer) ? layer : NULL;
}

Layer *find_layer(Loader *loader, const char *name) {
    void **place = shared_place(&loader->layers_by_name, hash_string(0, name), name, is_named);
    if (place && !*place)
        *place = add_layer(loader, name);
    if (place && *place)
        return *place;
    (void)OUT_OF_MEMORY(loader->error);
    return NULL;
}

Layer *read_layer(Loader *loader, const Json *value) {
    const char *name = DEFAULT_LAYER;
    return json_string(value, &name, loader->error) ? find_layer(loader, name) : NULL;
}

bool read_accepted(Loader *loader, const Json *list, Arena *scratch, Traits *traits) {
    if (!list)
        return true;
    if (!json_is(list, JSON_LIST, loader->error))
        return false;
    uint32_t *accepted = arena_alloc(scratch, list->count, sizeof *accepted);
    if (!accepted)
        return OUT_OF_MEMORY(loader->error);
    JSON_EACH(name, list) {
        Layer *layer = read_layer(loader, name);
        if (!layer)
            return false;
        if (!layer->named_at.file)
            layer->named_at = name->place;
        accepted[name->index] = layer->index;
    }
    qsort(accepted, list->count, sizeof *accepted, compare_indices);
    for (size_t i = 0; i < list->count; i++)
        if (i == 0 || accepted[i] != accepted[i - 1])
            accepted[traits->accepted_count++] = accepted[i];
    traits->accepted = accepted;
    return true;
}

static bool read_named_values(const Json *const keys[BODY_KEY_COUNT], Traits *traits,
                              Error *error) {
    int type = traits->type, own_fate = FATE_NONE, others_fate = FATE_NONE;
    bool valid = json_choice(keys[KEY_TYPE], TYPE_NAMES, 3, &type, error) &&
                 json_choice(keys[KEY_ON_CONTACT], FATE_NAMES, 3, &own_fate, error) &&
                 json_choice(keys[KEY_OTHER_ON_CONTACT], FATE_NAMES, 3, &others_fate, error);
    traits->type = (BodyType)type;
    traits->on_contact = (Fate)own_fate;
    traits->other_on_contact = (Fate)others_fate;
    return valid;
}

bool read_material(Loader *loader, const Json *restitution_value, const Json *friction_value,
                   double *restitution, double *friction) {
    *restitution = *friction = UNSET;
    if (restitution_value && restitution_value->kind == JSON_NUMBER &&
        restitution_value->number > 1)
        return JSON_FAIL(
            restitution_value, loader->error,
            "\"restitution\" must be from 0 to 1, not %s; for a bumper, give a body \"boost\"",
            number_text(restitution_value->number).text);
    return json_number(restitution_value, 0, 1, restitution, loader->error) &&
           json_number(friction_value, 0, LARGEST_NUMBER, friction, loader->error);
}

bool read_rolling_friction(Loader *loader, const Json *value, double *out) {
    *out = UNSET;
    return json_number(value, 0, LARGEST_NUMBER, out, loader->error);
}

static bool read_drive(Loader *loader, const Json *const keys[BODY_KEY_COUNT], Arena *scratch,
                       Traits *traits) {
    Error *error = loader->error;
    return json_number(keys[KEY_BOOST], 0, LARGEST_NUMBER, &traits->boost, error) &&
           read_vector(loader, keys[KEY_SURFACE_VELOCITY], &traits->surface_velocity) &&
           json_number(keys[KEY_MAX_SPEED], SMALLEST_SIZE, LARGEST_NUMBER, &traits->max_speed,
                       error) &&
           read_vector(loader, keys[KEY_THRUST], &traits->thrust) &&
           read_route(loader, keys, scratch, &traits->route);
}

bool read_traits(Loader *loader, const Json *const keys[BODY_KEY_COUNT], Arena *scratch,
                 Traits *traits) {
    Error *error = loader->error;
    const Layer *layer = read_layer(loader, keys[KEY_LAYER]);
    if (!layer)
        return false;
    traits->layer = layer->index;
    return read_named_values(keys, traits, error) &&
           json_bool(keys[KEY_SENSOR], &traits->sensor, error) &&
           read_vector(loader, keys[KEY_ACCELERATION], &traits->acceleration) &&
           read_direction(loader, keys[KEY_ONE_WAY], &traits->one_way) &&
           read_material(loader, keys[KEY_RESTITUTION], keys[KEY_FRICTION], &traits->restitution,
                         &traits->friction) &&
           json_number(keys[KEY_DRAG], 0, LARGEST_NUMBER, &traits->drag, error) &&
           json_number(keys[KEY_LIFETIME], SMALLEST_SIZE, LARGEST_NUMBER, &traits->lifetime,
                       error) &&
           read_rolling_friction(loader, keys[KEY_ROLLING_FRICTION], &traits->rolling_friction) &&
           read_spin(loader, keys, traits) && read_drive(loader, keys, scratch, traits) &&
           read_accepted(loader, keys[KEY_COLLIDES_WITH], scratch, traits) &&
           read_color(loader, keys[KEY_COLOR], &traits->color);
}

static size_t accepted_size(const Traits *traits) {
    return traits->accepted_count * sizeof *traits->accepted;
}

static const char *color_or_blank(const Traits *traits) {
    return traits->color ? traits->color : "";
}

static bool same_drive(const Traits *a, const Traits *b) {
    return a->boost == b->boost && vec_equal(a->surface_velocity, b->surface_velocity) &&
           a->max_speed == b->max_speed && vec_equal(a->thrust, b->thrust) &&
           same_route(a->route, b->route);
}

static uint64_t hash_drive(uint64_t hash, const Traits *traits) {
    static const Traits PASSIVE = {0};
    if (same_drive(traits, &PASSIVE))
        return hash;
    hash = hash_vec(hash_vec(hash, traits->surface_velocity), traits->thrust);
    return hash_route(hash_number(hash_number(hash, traits->boost), traits->max_speed),
                      traits->route);
}

static uint64_t hash_traits(const Traits *traits) {
    uint64_t hash = hash_vec(hash_vec(traits->layer, traits->acceleration), traits->one_way);
    hash = hash_number(hash_number(hash, traits->restitution), traits->friction);
    hash = hash_bytes(hash_number(hash, traits->drag), traits->accepted, accepted_size(traits));
    hash = hash_drive(hash, traits);
    if (traits->lifetime > 0)
        hash = hash_number(hash, traits->lifetime);
    if (traits->turns)
        hash = hash_number(hash_vec(hash_vec(hash, traits->angular_velocity), traits->inertia),
                           traits->angular_drag);
    return hash_string(hash_number(hash, traits->rolling_friction), color_or_blank(traits));
}

static bool same_accepted(const Traits *a, const Traits *b) {
    if (!a->accepted || !b->accepted)
        return a->accepted == b->accepted;
    return a->accepted_count == b->accepted_count &&
           memcmp(a->accepted, b->accepted, accepted_size(a)) == 0;
}

static bool same_spin(const Traits *a, const Traits *b) {
    return a->spin == b->spin && a->refuses_spin == b->refuses_spin && a->turns == b->turns &&
           vec_equal(a->angular_velocity, b->angular_velocity) &&
           vec_equal(a->inertia, b->inertia) && a->angular_drag == b->angular_drag &&
           a->rolling_friction == b->rolling_friction;
}

static bool same_traits(const void *item, const void *wanted) {
    const Traits *a = item, *b = wanted;
    return a->type == b->type && a->sensor == b->sensor && a->wall == b->wall &&
           a->on_contact == b->on_contact && a->other_on_contact == b->other_on_contact &&
           vec_equal(a->acceleration, b->acceleration) && vec_equal(a->one_way, b->one_way) &&
           a->restitution == b->restitution && a->friction == b->friction && a->drag == b->drag &&
           a->lifetime == b->lifetime && a->layer == b->layer && same_accepted(a, b) &&
           same_spin(a, b) && same_drive(a, b) && strcmp(color_or_blank(a), color_or_blank(b)) == 0;
}

static Traits *keep_traits(Loader *loader, Traits traits) {
    if (traits.accepted) {
        traits.accepted = keep_bytes(loader, traits.accepted, accepted_size(&traits));
        if (!traits.accepted)
            return NULL;
    }
    if (traits.route) {
        traits.route = keep_route(loader, *traits.route);
        if (!traits.route)
            return NULL;
    }
    if (traits.color && !keep_string(loader, &traits.color))
        return NULL;
    return keep_bytes(loader, &traits, sizeof traits);
}

bool share_traits(Loader *loader, const Traits *traits, const Traits **shared) {
    void **place = shared_place(&loader->traits, hash_traits(traits), traits, same_traits);
    if (!place)
        return OUT_OF_MEMORY(loader->error);
    if (!*place)
        *place = keep_traits(loader, *traits);
    *shared = *place;
    return *shared != NULL;
}
