#include "scene.h"

#include <inttypes.h>

int seed_range(int end, int otherwise) {
    const char *range = getenv("SIM_SEEDS"), *dash = range ? strchr(range, '-') : NULL;
    if (dash)
        return (int)strtol(end ? dash + 1 : range, NULL, 10);
    const char *most = getenv("SIM_MOST_SEEDS");
    int last = most ? (int)strtol(most, NULL, 10) - 1 : otherwise;
    return last < otherwise ? last : otherwise;
}

void add_seed(TCase *tests, const TTest *test, int seed) {
    if (!getenv("SIM_SEEDS"))
        tcase_add_loop_test(tests, test, seed, seed + 1);
}

Scene *scene_begin(int seed) {
    static Scene scene;
    for (size_t i = 0; i < scene.bodies.count; i++)
        text_free(&scene.bodies.items[i]);
    scene.bodies.count = 0;
    text_clear(&scene.settings);
    scene.random.state = hash_mix((uint64_t)seed);
    scene.dimensions = 2 + seed % 2;
    scene.writing = &scene.settings;
    return &scene;
}

double draw(Scene *scene, double low, double high) {
    return random_between(&scene->random, low, high);
}

int draw_below(Scene *scene, int limit) {
    return (int)(random_next(&scene->random) % (uint64_t)limit);
}

bool draw_chance(Scene *scene, double chance) {
    return draw(scene, 0, 1) < chance;
}

Vec draw_vec(Scene *scene, double low, double high) {
    Vec drawn = vec_zero();
    for (int axis = 0; axis < scene->dimensions; axis++)
        drawn.at[axis] = draw(scene, low, high);
    return drawn;
}

// By square roots, which unlike pow are the same everywhere.
double draw_scale(Scene *scene, double low, double high) {
    for (int halving = 0; halving < 12; halving++)
        *(draw_chance(scene, 0.5) ? &low : &high) = sqrt(low * high);
    return low;
}

void put(Scene *scene, const char *key, const char *json) {
    text_format(scene->writing, "'%s': %s, ", key, json);
}

void put_number(Scene *scene, const char *key, double value) {
    text_format(scene->writing, "'%s': %.17g, ", key, value);
}

static void add_vec(Scene *scene, Vec value) {
    for (int axis = 0; axis < scene->dimensions; axis++)
        text_format(scene->writing, "%s%.17g", axis ? ", " : "[", value.at[axis]);
    text_add(scene->writing, "], ");
}

void put_vec(Scene *scene, const char *key, Vec value) {
    text_format(scene->writing, "'%s': ", key);
    add_vec(scene, value);
}

void put_bounds(Scene *scene, Vec min, Vec max) {
    text_add(scene->writing, "'bounds': {");
    put_vec(scene, "min", min);
    put_vec(scene, "max", max);
    text_add(scene->writing, "}, ");
}

void put_gravity(Scene *scene, double strength) {
    put_vec(scene, "gravity", vec(0, -strength, 0));
    put(scene, "integrator", draw_chance(scene, 0.5) ? "'euler'" : "'verlet'");
}

void begin_body(Scene *scene, const char *prefix, Vec position) {
    if (!ARRAY_PUSH(&scene->bodies, (Text){0}))
        ck_abort_msg("out of memory");
    scene->writing = &scene->bodies.items[scene->bodies.count - 1];
    text_format(scene->writing, "'id': '%s%zu', ", prefix, scene->bodies.count - 1);
    put_vec(scene, "position", position);
}

// One corner near each end of each axis.
static void put_vertices(Scene *scene, double half) {
    text_add(scene->writing, "'vertices': [");
    for (int i = 0; i < 2 * scene->dimensions; i++) {
        Vec vertex = draw_vec(scene, -0.2 * half, 0.2 * half);
        vertex.at[i % scene->dimensions] =
            draw(scene, 0.7, 1) * (i < scene->dimensions ? half : -half);
        add_vec(scene, vertex);
    }
    text_add(scene->writing, "], ");
}

void put_any_shape(Scene *scene, double half) {
    int kind = draw_below(scene, 3 + scene->dimensions);
    if (kind == 0) {
        put_number(scene, "radius", draw(scene, 0.5, 1) * half);
    } else if (kind == 1) {
        put_vec(scene, "size", draw_vec(scene, half, 2 * half));
    } else if (kind == 2) {
        put_vec(scene, "size", draw_vec(scene, 0.7 * half, 1.15 * half));
        put_number(scene, "angle", draw(scene, 0, 90));
        if (scene->dimensions == 3)
            put_vec(scene, "axis", draw_vec(scene, -1, 1));
    } else if (kind == 3) {
        Vec end = draw_vec(scene, -0.55 * half, 0.55 * half);
        put_vec(scene, "from", vec_negate(end));
        put_vec(scene, "to", end);
        put_number(scene, "radius", 0.45 * half);
    } else if (kind == 4) {
        put_vertices(scene, half);
    } else {
        put(scene, "shape", "'cylinder'");
        put_number(scene, "radius", draw(scene, 0.4, 0.7) * half);
        put_number(scene, "height", draw(scene, 0.7, 1.4) * half);
        if (draw_chance(scene, 0.5))
            put_vec(scene, "axis", draw_vec(scene, -1, 1));
    }
}

Vec lattice_cell(const Scene *scene, int index, int across) {
    int row = index / across, deep = scene->dimensions == 3 ? across : 1, layer = row / deep;
    return vec(index % across, layer, row % deep);
}

const char *scene_text(Scene *scene) {
    text_clear(&scene->whole);
    text_format(&scene->whole, "{%s'bodies': [\n", text_string(&scene->settings));
    for (size_t i = 0; i < scene->bodies.count; i++)
        text_format(&scene->whole, "{%s},\n", text_string(&scene->bodies.items[i]));
    text_add(&scene->whole, "]}\n");
    return text_string(&scene->whole);
}

Run *run_scene(Scene *scene) {
    return run("%s", scene_text(scene));
}

void require_same_bytes(Scene *scene, const Run *finished) {
    for (size_t left = scene->bodies.count; left > 1; left--) {
        Text *chosen = &scene->bodies.items[draw_below(scene, (int)left)], held = *chosen;
        *chosen = scene->bodies.items[left - 1];
        scene->bodies.items[left - 1] = held;
    }
    SimOptions options = {.threads = 2,
                          .portable = true,
                          .no_shortcuts = true,
                          .broad_phase =
                              finished->broad_phase == BROAD_GRID ? BROAD_TREE : BROAD_GRID,
                          .box_margin = draw_scale(scene, 0.01, 1)};
    uint64_t digest = digest_of(scene_text(scene), options);
    REQUIRE(finished, digest == sim_summary(finished->sim).digest, "a second run differs");
}

typedef enum { UNTOUCHED, TOUCHED, STRUCK } Involvement;

// How high a body may come for nothing in a frame, by the manual. The chord of a frame's fall sags
// by an eighth of it, which a body gains if its support ends, or under euler if it is stopped at
// the top of a throw. Nothing else may give it more than a thousandth of its width.
static double lawful_climb(const Scenario *scenario, Rank rank, Involvement involvement) {
    double fall = vec_length(scenario->gravity) * scenario->dt * scenario->dt,
           width = shape_least_width(&scenario->bodies.items[rank].form->shape);
    if (involvement == UNTOUCHED)
        return 0;
    bool may_sag = scenario->integrator == INTEGRATOR_EULER || width == 0 ||
                   (involvement == TOUCHED && fall <= width);
    return may_sag ? fall / 8 : lesser(fall / 8, 1e-3 * width);
}

static double lawful_gain(const Run *finished, int64_t frame, const Record **record) {
    const Scenario *scenario = finished->scenario;
    Involvement *involved = calloc(scenario->bodies.count, sizeof *involved);
    REQUIRE(finished, involved, "out of memory");
    for (; *record < finished->records.items + finished->records.count && (*record)->frame <= frame;
         ++*record)
        for (int side = 0; side < 2; side++) {
            const ContactRecord *contact = &(*record)->contact;
            Involvement *involvement = &involved[side ? contact->b : contact->a];
            if (*involvement != STRUCK)
                *involvement = contact->event == EVENT_HIT ? STRUCK : TOUCHED;
        }
    double gain = 0;
    for (Rank rank = 0; rank < scenario->bodies.count; rank++)
        if (state_at(finished, frame, rank).type == BODY_DYNAMIC)
            gain += scenario->bodies.items[rank].mass * vec_length(scenario->gravity) *
                    lawful_climb(scenario, rank, involved[rank]);
    free(involved);
    return gain;
}

void require_no_energy_gain(const Run *finished) {
    const Record *record = finished->records.items;
    double rounding =
        1e-11 * (finished->totals.items->kinetic + fabs(finished->totals.items->potential) + 1);
    for (int64_t frame = 1; frame <= finished->scenario->frames; frame++) {
        double before = energy_at(finished, frame - 1), now = energy_at(finished, frame);
        double lawful = lawful_gain(finished, frame, &record) + rounding;
        REQUIRE(finished, now - before <= lawful,
                "energy has risen from %.12g by %g in frame %" PRId64 ", where %g is lawful",
                before, now - before, frame, lawful);
    }
}
