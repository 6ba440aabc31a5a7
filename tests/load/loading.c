#include "load/loading.h"

#include "base/text.h"
#include "model/turning.h"
#include "save/save.h"

enum { MOST_KEPT = 256 };

// What stays reachable from here is no leak.
static Loaded kept[MOST_KEPT];
static char *descriptions[MOST_KEPT];
static size_t kept_count, description_count;
static Error error;
static Text warnings;

static Loaded *next_kept(void) {
    ck_assert_uint_lt(kept_count, MOST_KEPT);
    return &kept[kept_count++];
}

static bool try_load(Loaded *loaded, const char *text, const LoadOptions *options) {
    return load_text(loaded, "a.json", double_quoted(text), strlen(text), options, &error);
}

const Loaded *load_with(const char *text, const LoadOptions *options) {
    Loaded *loaded = next_kept();
    ck_assert_msg(try_load(loaded, text, options), "%s", error.message);
    return loaded;
}

const Loaded *load_path(const char *path, const LoadOptions *options) {
    Loaded *loaded = next_kept();
    ck_assert_msg(load_file(loaded, path, options, &error), "%s", error.message);
    return loaded;
}

const Scenario *load(const char *text) {
    return &load_with(text, NULL)->scenario;
}

const char *refusal_with(const char *text, const LoadOptions *options) {
    ck_assert_msg(!try_load(next_kept(), text, options), "loaded: %.300s", text);
    ck_assert_int_eq(error.status, STATUS_BAD_INPUT);
    return error.message;
}

const char *refusal(const char *text) {
    return refusal_with(text, NULL);
}

const char *refusal_of_path(const char *path) {
    ck_assert_msg(!load_file(next_kept(), path, NULL, &error), "loaded: %s", path);
    ck_assert_int_eq(error.status, STATUS_BAD_INPUT);
    return error.message;
}

static void note_warning(void *text, const char *message) {
    text_format(text, "%s\n", message);
}

const char *warnings_from(const char *text) {
    text_clear(&warnings);
    load_with(text, &(LoadOptions){.warnings = {note_warning, &warnings}});
    return text_string(&warnings);
}

static BodyState initial_state(const void *context, Rank rank) {
    return starting_state(&((const Scenario *)context)->bodies.items[rank]);
}

static JointState initial_joint(const void *context, uint32_t index) {
    const Joint *joint = &((const Scenario *)context)->joints.items[index];
    return (JointState){true, joint->at_a, joint->at_b, joint->axis, 0, joint->motor};
}

const char *described(const Loaded *loaded) {
    ck_assert_uint_lt(description_count, MOST_KEPT);
    size_t size;
    FILE *file = open_memstream(&descriptions[description_count], &size);
    ck_assert_ptr_nonnull(file);
    ck_assert(save_scenario(
        file, loaded, &(Snapshot){0, initial_state, &loaded->scenario, {0}, initial_joint, NULL},
        &error));
    ck_assert_int_eq(fclose(file), 0);
    return descriptions[description_count++];
}

const Body *body_named(const Scenario *scenario, const char *id) {
    Rank rank = scenario_find(scenario, id);
    ck_assert_msg(rank != NO_RANK, "no body %s", id);
    return &scenario->bodies.items[rank];
}

void assert_vec(Vec actual, const double expected[3], int line) {
    ck_assert_msg(vec_equal(actual, vec(expected[0], expected[1], expected[2])),
                  "line %d: [%.17g, %.17g, %.17g], not [%g, %g, %g]", line, actual.x, actual.y,
                  actual.z, expected[0], expected[1], expected[2]);
}
