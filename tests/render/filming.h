// What the tests of src/render share.
#ifndef TESTS_RENDER_FILMING_H
#define TESTS_RENDER_FILMING_H

#include "render/recorder.h"
#include "support/command.h"

typedef struct {
    Loaded loaded;
    Film film;
} Take;

// Room for all of a small scene.
#define AMPLE_PLAN                                                                                 \
    ((FilmPlan){.every = 1,                                                                        \
                .events = DEFAULT_EVENTS,                                                          \
                .static_bodies = 1000,                                                             \
                .moving_bodies = 1000,                                                             \
                .waypoints = 100000,                                                               \
                .marks = 100000,                                                                   \
                .energy_samples = 1000})

// Films all of a scenario, written with ' for ", as its `view` says. The take must stay in place.
void take_film(Take *take, const char *json, FilmPlan plan);
void take_free(Take *take);

const Actor *take_actor(const Take *take, const char *id);
bool take_has_note(const Take *take, const char *part);

#define ASSERT_AT(place, wanted_x, wanted_y)                                                       \
    ck_assert_msg(vec_largest(vec_sub(place, vec(wanted_x, wanted_y, 0))) < 1e-9, "at %g, %g",     \
                  (place).x, (place).y)

#endif
