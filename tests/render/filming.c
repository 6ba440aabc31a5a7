#include "render/filming.h"

void take_film(Take *take, const char *json, FilmPlan plan) {
    const char *text = double_quoted(json);
    Error error;
    View view;
    ck_assert_msg(load_text(&take->loaded, "test", text, strlen(text), NULL, &error) &&
                      view_read(&view, &take->loaded, &error),
                  "%.500s", error.message);
    const Scenario *scenario = &take->loaded.scenario;
    plan.frames = scenario->frames;
    ck_assert_msg(record_film(&take->film, scenario, &view, &plan, &(RunOptions){0}, &error),
                  "%.500s", error.message);
}

void take_free(Take *take) {
    film_free(&take->film);
    loaded_free(&take->loaded);
}

const Actor *take_actor(const Take *take, const char *id) {
    const Actor *actor = take->film.actors.items, *end = actor + take->film.actors.count;
    while (actor < end && strcmp(film_body(&take->film, actor)->id, id) != 0)
        actor++;
    ck_assert_msg(actor < end, "%s is not drawn", id);
    return actor;
}

bool take_has_note(const Take *take, const char *part) {
    for (size_t i = 0; i < take->film.notes.count; i++)
        if (strstr(take->film.notes.items[i], part))
            return true;
    return false;
}
