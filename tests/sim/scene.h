// Writing random scenarios. A test's seeds are the indices of its loop; $SIM_SEEDS, as FIRST-LAST,
// tries others, and $SIM_MOST_SEEDS cuts the loops short.
#ifndef TESTS_SIM_SCENE_H
#define TESTS_SIM_SCENE_H

#include "base/hash.h"
#include "running.h"

#define ADD_SEEDED_TEST(tests, test, count)                                                        \
    tcase_add_loop_test(tests, test, seed_range(0, 0), seed_range(1, (count)-1) + 1)
int seed_range(int end, int otherwise);

// One that once failed. It is left out when SIM_SEEDS asks for others.
void add_seed(TCase *tests, const TTest *test, int seed);

typedef struct {
    Random random;
    int dimensions;
    Text settings;
    ARRAY(Text) bodies;
    Text *writing; // the settings, or the newest body
    Text whole;
} Scene;

// Even seeds are in 2D and odd ones in 3D. There is one scene, which each call starts afresh.
Scene *scene_begin(int seed);

double draw(Scene *scene, double low, double high);
int draw_below(Scene *scene, int limit);
bool draw_chance(Scene *scene, double chance);
Vec draw_vec(Scene *scene, double low, double high);

// Spread evenly over the orders of magnitude.
double draw_scale(Scene *scene, double low, double high);

#define DRAW_FROM(scene, ...)                                                                      \
    ((const double[]){__VA_ARGS__})[draw_below(scene, COUNT_OF(((const double[]){__VA_ARGS__})))]

// Each adds a key: to the settings, until there is a body, and then to the newest body.
void put(Scene *scene, const char *key, const char *json);
void put_number(Scene *scene, const char *key, double value);
void put_vec(Scene *scene, const char *key, Vec value);

void put_bounds(Scene *scene, Vec min, Vec max);

// Gravity, toward -y, and either integrator.
void put_gravity(Scene *scene, double strength);

// Its id is a prefix and its number in the scene.
void begin_body(Scene *scene, const char *prefix, Vec position);

// Any convex shape with a width, which fits in a box that reaches `half` each way.
void put_any_shape(Scene *scene, double half);

// The cells of a lattice with `across` to a row, filled along x, then z, then up y.
Vec lattice_cell(const Scene *scene, int index, int across);

// The scenario so far, until the next call.
const char *scene_text(Scene *scene);
Run *run_scene(Scene *scene);

// The two below fail the test if they do not hold.

// Shuffling the bodies, threads, the portable path, shortcuts, the other broad phase, wider boxes
// in it and the choice of events change no result.
void require_same_bytes(Scene *scene, const Run *finished);

void require_no_energy_gain(const Run *finished);

#endif
