// Random scenes full of rules, held to the engine's invariants and to the promise of the same
// bytes.
#include "save/save.h"
#include "sim/scene.h"
#include "support/command.h"

#include <stdlib.h>

#define PICK(scene, ...)                                                                           \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[draw_below(scene, COUNT_OF(((const char *const[]){__VA_ARGS__})))]

static void add_vec(Scene *scene, Text *text, const char *key, double reach) {
    Vec value = draw_vec(scene, -reach, reach);
    text_format(text, ", '%s': [%.3f, %.3f", key, value.x, value.y);
    if (scene->dimensions == 3)
        text_format(text, ", %.3f", value.z);
    text_add_char(text, ']');
}

static void add_shape(Scene *scene, Text *text) {
    text_add(text,
             PICK(scene, ", 'radius': 0.3",
                  scene->dimensions == 2 ? ", 'size': [0.6, 0.4]" : ", 'size': [0.6, 0.4, 0.5]"));
}

static void add_spawn(Scene *scene, Text *text, const char *party) {
    text_format(text, "{'relative_to': '%s', 'add': {'id': 'new', 'lifetime': %.2f", party,
                draw(scene, 0.05, 0.6));
    add_shape(scene, text);
    add_vec(scene, text, "position", 1.5);
    if (draw_chance(scene, 0.2))
        text_add(text, ", 'type': 'static'");
    else
        add_vec(scene, text, "velocity", 4);
    text_add(text, PICK(scene, "}", "}", ", 'sensor': true}", ", 'collides_with': []}"));
}

static void add_deed(Scene *scene, Text *text) {
    static const char *const VECTORS[] = {"velocity", "impulse", "acceleration", "thrust",
                                          "position"};
    const char *party = PICK(scene, "$1", "$2");
    int kind = draw_below(scene, 12);
    if (kind < (int)COUNT_OF(VECTORS)) {
        text_format(text, "{'body': '%s'", party);
        add_vec(scene, text, VECTORS[kind], 3);
    } else if (kind < 8) {
        add_spawn(scene, text, party);
    } else if (kind < 9) {
        text_format(text, "{'remove': '%s'", PICK(scene, party, "new.*", "j*"));
    } else {
        text_format(text, "{'body': '%s', %s", party,
                    PICK(scene, "'angle': 30", "'layer': 'ghost'", "'collides_with': ['default']",
                         scene->dimensions == 2 ? "'angular_velocity': 200"
                                                : "'angular_velocity': [0, 200, 50]"));
    }
    text_add(text, PICK(scene, "}", "}", "}", ", 'after': 0.05}", ", 'for': 0.1, 'every': 0.04}",
                        ", 'if': {'body': '$1', 'grounded': false}}"));
}

static const char *rules_for(Scene *scene) {
    Text text = {0};
    for (int rule = 0, count = 1 + draw_below(scene, 4); rule < count; rule++) {
        text_format(&text, "%s{'on': '%s', 'between': ['%s', '*'], 'limit': %d, %s'do': [",
                    rule ? ", " : "[", PICK(scene, "hit", "hit", "hit", "enter", "rest", "exit"),
                    PICK(scene, "[mn]*", "m*"), 1 + draw_below(scene, 25),
                    PICK(scene, "", "", "'nth': 2, "));
        for (int deed = 1 + draw_below(scene, 3); deed > 0; deed--) {
            add_deed(scene, &text);
            text_add(&text, deed > 1 ? ", " : "]}");
        }
    }
    text_add_char(&text, ']');
    const char *rules = double_quoted(text_string(&text));
    text_free(&text);
    return rules;
}

// One scene in eight is large enough to form a pile.
static Scene *draw_scene(int seed) {
    Scene *scene = scene_begin(seed);
    int count = seed % 16 < 2 ? 90 : 3 + draw_below(scene, 8);
    put_number(scene, "frames", 40);
    put_number(scene, "fps", DRAW_FROM(scene, 30, 60));
    put_vec(scene, "gravity", vec(0, DRAW_FROM(scene, 0, -10, -10), 0));
    put(scene, "integrator", PICK(scene, "'euler'", "'verlet'", "'exact'"));
    put(scene, "defaults",
        PICK(scene, "{'restitution': 0.8}", "{'restitution': 0, 'friction': 0.4}",
             "{'restitution': 0.3, 'friction': 0.4, 'spin': true}"));
    put_bounds(scene, vec(-5, -4, -5), vec(5, 9, 5));
    put(scene, "rules", rules_for(scene));
    if (count < 90 && draw_chance(scene, 0.3))
        put(scene, "joints", "[{'type': 'rod', 'a': 'm0', 'b': 'm1'}]");
    for (int i = 0; i < count; i++) {
        bool packed = count == 90;
        Vec cell = lattice_cell(scene, i, scene->dimensions == 2 ? 9 : 4);
        begin_body(scene, "m", vec_add_scaled(vec(-4.5, -3.5, -4.5), cell, 1));
        if (packed)
            put_number(scene, "radius", 0.5);
        else
            put_any_shape(scene, 0.3);
        put_vec(scene, "velocity", draw_vec(scene, packed ? -1 : -5, packed ? 1 : 5));
    }
    begin_body(scene, "zone", vec(-2, -3, 0));
    put(scene, "sensor", "true");
    put(scene, "type", "'static'");
    put_number(scene, "radius", 1.5);
    return scene;
}

static void require_loadable_end(const Loaded *loaded, Sim *sim) {
    char *text;
    size_t length;
    Error error;
    FILE *file = open_memstream(&text, &length);
    Snapshot snapshot = snapshot_of(sim, (Warnings){0});
    ck_assert(save_scenario(file, loaded, &snapshot, &error) && fclose(file) == 0);
    Loaded again;
    ck_assert_msg(load_text(&again, "saved", text, length, NULL, &error), "%s", error.message);
    loaded_free(&again);
    free(text);
}

// The last frame's digest.
static uint64_t play(const char *text, SimOptions options) {
    Loaded loaded;
    Error error;
    ck_assert_msg(load_text(&loaded, "scene", text, strlen(text), NULL, &error), "%s",
                  error.message);
    Sim *sim = sim_create(&loaded.scenario, &options, &error);
    ck_assert_ptr_nonnull(sim);
    for (int64_t frame = 0; frame < loaded.scenario.frames; frame++) {
        ck_assert_msg(sim_step(sim, &error), "%s", error.message);
        Frame now = sim_frame(sim);
        for (size_t i = 0; i < now.contact_count; i++) {
            ck_assert(now.contacts[i].a < now.contacts[i].b);
            ck_assert_ptr_nonnull(sim_describe(sim, now.contacts[i].b));
            ck_assert(i == 0 || now.contacts[i - 1].time <= now.contacts[i].time);
        }
    }
    uint64_t digest = sim_summary(sim).digest;
    require_loadable_end(&loaded, sim);
    sim_destroy(sim);
    loaded_free(&loaded);
    return digest;
}

static void ignore_action(void *context, const Action *action, Rank number, double time,
                          const BodyState *state) {
    (void)context, (void)action, (void)number, (void)time, (void)state;
}

static void reverse_bodies(Scene *scene) {
    Text *bodies = scene->bodies.items;
    for (size_t low = 0, high = scene->bodies.count - 1; low < high; low++, high--) {
        Text kept = bodies[low];
        bodies[low] = bodies[high];
        bodies[high] = kept;
    }
}

START_TEST(nothing_but_the_scene_changes_the_bytes) {
    Scene *scene = draw_scene(_i);
    const char *text = double_quoted(scene_text(scene));
    uint64_t digest = play(text, (SimOptions){.events = ALL_EVENTS, .on_action = ignore_action});
    ck_assert_uint_eq(play(text, (SimOptions){.no_shortcuts = true, .box_margin = 0.3}), digest);
    reverse_bodies(scene);
    ck_assert_uint_eq(play(double_quoted(scene_text(scene)), (SimOptions){.threads = 3}), digest);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, nothing_but_the_scene_changes_the_bytes, 48);
}
