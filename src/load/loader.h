// The state of one load. load.c lists the steps in order.
#ifndef LOAD_LOADER_H
#define LOAD_LOADER_H

#include "base/text.h"
#include "load/document.h"
#include "load/share.h"
#include "model/brood.h"
#include "model/rule.h"
#include "model/script.h"
#include "syntax/hints.h"

#define SMALLEST_SIZE 1e-30 // and dt and mass
enum { MOST_BODIES = 10000000 };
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
    Vec angular_velocity_jitter; // in 2D along z
    double radius_jitter, speed, angle_jitter;
} Repeat;

// A row of a `table`, with the entry's values where it has none. The id may be null.
typedef struct {
    Body body;
    double density;
    Place place;
} TableBody;

// A body as an entry describes it, from which one or many are made.
typedef struct {
    Body body;
    double density; // 0 if the mass is given
    Repeat repeat;
    const TableBody *rows; // null without a `table`
    size_t row_count;
    Origin origin;
    const char *meta;
    bool is_relative; // to another body, so its place is not yet known
} Template;

// A template whose bodies wait to be made until all have been counted.
typedef struct {
    Template template;
    bool recurs;  // so each of its `times` gets a number
    size_t times; // that the timeline adds it, or 1
    size_t each;  // bodies in each of those times
    size_t first; // of its bodies, once made
} Family;

typedef struct {
    Rule rule;
    Origin origin;
} RuleDraft;

typedef struct {
    const Brood *brood;
    Body *bodies; // its own, while they may still be changed
    Origin origin;
} BroodDraft;

typedef enum {
    MENTION_ONE,    // an id
    MENTION_BODIES, // or a glob, if no body has that id
    MENTION_GLOB    // always, and it may match walls
} MentionKind;

// A name that waits for the bodies to have ranks.
typedef struct {
    const char *name;
    Origin origin;
    MentionKind kind;
    Target *target;
} Mention;

// A timeline entry that waits for the bodies to have ranks.
typedef struct {
    Action action;
    Origin origin;
    const char *target; // an id or a glob; null for an `add`
    size_t family;      // for an `add`; or its place in `Loader.broods`
    Terms *terms;       // the action's
    RuleDraft *rule;    // whose entry it is; or null
} Cue;

// A joint that waits for the bodies to have ranks.
typedef struct {
    Joint joint;
    const char *ends[2]; // ids; the second is null for the world
    Origin origin;
    Place places[JOINT_KEY_COUNT]; // of the values that are given
    uint32_t number, index;        // in the file, and in `Scenario.joints`
} JointDraft;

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
    double body_count;    // so far, made or not
    size_t listed_count;  // the entries of `bodies`, and then each `add`: the next default id
    size_t unmatched_ids; // that have been warned of
    ARRAY(Group) groups;
    ARRAY(Family) families;
    ARRAY(Cue) cues;
    ARRAY(RuleDraft *) rules;
    ARRAY(BroodDraft) broods;
    ARRAY(Mention) mentions;
    ARRAY(JointDraft) joints; // by id, once they are tied
    ARRAY(Place) pair_places; // of both globs of each rule
    uint32_t *made_order;     // by rank, where each body was before sorting
    const RunSoFar *so_far; // for a script, which may change none of the scenario's bodies; or null
} Loader;

void loader_free(Loader *loader);

bool each_entry(Loader *loader, int top_key, bool (*read)(Loader *loader, Entry entry));

// Copies that last as long as the scenario.
void *keep_bytes(Loader *loader, const void *bytes, size_t size);
bool keep_string(Loader *loader, const char **string);
bool keep_text(Loader *loader, Text *text, const char **string); // and frees the text
bool keep_meta(Loader *loader, const Json *value, const char **text);

Origin origin_of(const Json *entry, int top_key);
Phrase origin_label(Origin origin, const char *id);
void origin_error(const Loader *loader, Origin origin, const char *id, const char *format, ...)
    PRINTF_LIKE(4);
#define ORIGIN_FAIL(loader, ...) (origin_error(loader, __VA_ARGS__), false)

#endif
