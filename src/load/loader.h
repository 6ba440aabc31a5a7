// What the files of the loader share. load.c lists the steps in order.
#ifndef LOAD_LOADER_H
#define LOAD_LOADER_H

#include "load/document.h"
#include "load/message.h"
#include "load/share.h"

#define SMALLEST_SIZE 1e-30 // and dt and mass
#define SLACK_PER_SCALE 0x1p-44
enum { MOST_BODIES = 10000000, LONGEST_ID = 255 };
#define TOO_MANY_BODIES "more bodies than the limit of 10,000,000"

// The entry that some bodies came from, for messages after its JSON is gone.
typedef struct {
    Place place;
    int top_key;
    uint32_t index;
} Origin;

// The bodies from one origin, which are together until they are sorted.
typedef struct {
    Origin origin;
    const char *meta;
    size_t first;
} Group;

typedef struct {
    uint32_t count[3]; // zero for a body that is not repeated
    Vec step, stagger, position_jitter, velocity_jitter;
    double radius_jitter, speed;
} Repeat;

// A body as an entry describes it, from which one or many are made.
typedef struct {
    Body body;
    double density; // 0 if the mass is given
    Repeat repeat;
    Origin origin;
    const char *meta;
} Template;

// A template whose bodies wait to be made until all have been counted.
typedef struct {
    Template template;
    bool recurs;  // so each of its `times` gets a number
    size_t times; // that the timeline adds it, or 1
    size_t first; // of its bodies, once made
} Family;

// A timeline entry that waits for the bodies to have ranks.
typedef struct {
    Action action;
    Origin origin;
    const char *target; // an id or a glob; null for an `add`
    size_t family;      // for an `add`
} Cue;

typedef struct {
    const char *name;
    uint32_t index;
    bool has_bodies;
    Place named_at; // in a `collides_with`
} Layer;

typedef struct {
    Scenario *scenario;
    Document document;
    Error *error;
    Arena scratch;
    Place first_vector; // which settled the dimensions
    const Json *defaults[BODY_KEY_COUNT];
    Shared forms, traits, layers_by_name;
    ARRAY(Layer *) layers;
    double body_count;   // so far, made or not
    size_t listed_count; // the entries of `bodies`, and then each `add`: the next default id
    size_t glob_actions;
    ARRAY(Group) groups;
    ARRAY(Family) families;
    ARRAY(Cue) cues;
    uint32_t *made_order; // by rank, where each body was before sorting
} Loader;

// load.c
bool each_entry(Loader *loader, int top_key, bool (*read)(Loader *loader, Entry entry));

// dimensions.c: vectors.
bool find_dimensions(Loader *loader);
bool read_components(Loader *loader, const Json *value, const Json *components[3]);
bool read_vector(Loader *loader, const Json *value, Vec *out);
bool read_vector_from(Loader *loader, const Json *value, double least, Vec *out);
bool read_direction(Loader *loader, const Json *value, Vec *out);

// settings.c: the top-level keys.
bool read_settings(Loader *loader);
bool read_pair_rules(Loader *loader);
bool read_frame_settings(Json *const settings[TOP_KEY_COUNT], Scenario *scenario, Error *error);
bool read_material(Loader *loader, const Json *restitution_value, const Json *friction_value,
                   double *restitution, double *friction);

// keep.c: copies that last as long as the scenario.
void *keep_bytes(Loader *loader, const void *bytes, size_t size);
bool keep_string(Loader *loader, const char **string);
bool keep_meta(Loader *loader, const Json *value, const char **text);
bool keep_extras(Loader *loader);

// body.c. `cell` is the size of a tile, and null for any other body. The id is left null if the
// entry has none, and may point into the entry or `scratch`.
bool read_defaults(Loader *loader);
bool read_template(Loader *loader, const Json *entry, const Vec *cell, Arena *scratch,
                   Template *template);

// form.c. `keys` are a body's own, and take what they inherit.
bool check_outline_values(Loader *loader, const Json *const keys[BODY_KEY_COUNT], Arena *scratch);
bool read_form(Loader *loader, const Json *entry, const Json *keys[BODY_KEY_COUNT], const Vec *cell,
               Arena *scratch, const Form **form);

// form_share.c. A bad outline fails as shape_build does.
bool share_form(Loader *loader, const Outline *outline, bool corner_anchor, const Form **form,
                size_t *bad_vertex);

// traits.c. `traits` comes in zeroed but for its default type.
bool read_traits(Loader *loader, const Json *const keys[BODY_KEY_COUNT], Arena *scratch,
                 Traits *traits);
bool share_traits(Loader *loader, const Traits *traits, const Traits **shared);
Layer *find_layer(Loader *loader, const char *name);

// color.c
bool read_color(Loader *loader, const Json *value, const char **color);

// repeat.c
bool read_repeat(Loader *loader, const Json *value, Repeat *repeat);
size_t repeat_total(const Repeat *repeat);
bool make_copies(Loader *loader, const Template *template);

// roster.c: the list of bodies.
Origin origin_of(const Json *entry, int top_key);
Phrase origin_label(Origin origin, const char *id);
void origin_error(const Loader *loader, Origin origin, const char *id, const char *format, ...)
    PRINTF_LIKE(4);
#define ORIGIN_FAIL(loader, ...) (origin_error(loader, __VA_ARGS__), false)
bool count_bodies(Loader *loader, Origin origin, const char *id, double count);
bool read_bodies(Loader *loader);
// Keeps the id, which is `number` if the entry gave none.
bool name_template(Loader *loader, Template *template, size_t number);
bool add_family(Loader *loader, const Template *template, bool recurs, double times);
bool make_families(Loader *loader);
bool begin_group(Loader *loader, const Template *template);
// The id is the template's, a dot and each of `numbers`.
const char *numbered_id(Loader *loader, const Template *template, const size_t *numbers,
                        size_t count);
bool add_body(Loader *loader, const Template *template, Body body);

// rank.c
bool rank_bodies(Loader *loader);
const Group *group_of(const Loader *loader, Rank rank);

// bounds.c
bool read_bounds(Loader *loader);
void find_walls(Scenario *scenario);
// Only along the axes that `position` gives.
bool check_in_bounds(const Loader *loader, Origin origin, const Body *body,
                     const PartialVec *position);

// tiles.c
bool count_tiles(Loader *loader);
bool make_tiles(Loader *loader);

// timeline.c and actions.c
bool read_timeline(Loader *loader);
bool make_actions(Loader *loader);

// advice.c
void give_advice(const Loader *loader);
bool is_glob(const char *text);
void check_glob(const Loader *loader, Place place, const char *glob);
void warn_of_no_match(const Loader *loader, Place place, const char *glob);
// `; did you mean "ball"?`, or nothing.
Phrase nearest_id(const Scenario *scenario, const char *id);

#endif
