#include "render/recorder.h"

#include "render/cast.h"
#include "render/extent.h"
#include "render/follower.h"
#include "render/links.h"
#include "render/rehearsal.h"

typedef struct {
    Film *film;
    Budget budget;
    Follower follower;
} Recorder;

static bool take_energy(Film *film, const Sim *sim, int64_t frame, size_t most) {
    if (most == 0 ||
        ((uint64_t)frame % step_to_fit((uint64_t)film->frames, most) != 0 && frame != film->frames))
        return true;
    Totals totals = sim_totals(sim);
    EnergySample sample = {frame, totals.kinetic, totals.potential};
    return ARRAY_PUSH(&film->energy, sample);
}

static bool take_frame(Recorder *recorder, const Sim *sim, Error *error) {
    return (follow_frame(&recorder->follower, sim) &&
            take_energy(recorder->film, sim, recorder->follower.frame,
                        recorder->budget.plan->energy_samples)) ||
           OUT_OF_MEMORY(error);
}

static bool run(Recorder *recorder, const Scenario *scenario, const RunOptions *options,
                Error *error) {
    Film *film = recorder->film;
    Follower *follower = &recorder->follower;
    SimOptions sim_options = options->sim;
    sim_options.events = recorder->budget.plan->events;
    sim_options.on_course = follow_course;
    sim_options.on_action = follow_action;
    sim_options.course_context = follower;
    Sim *sim = sim_create(scenario, &sim_options, error);
    if (!sim)
        return false;
    bool ok = take_frame(recorder, sim, error);
    while (ok && follower->frame < film->frames) {
        follower->frame++;
        ok = sim_step(sim, error) && take_frame(recorder, sim, error);
        if (ok && options->on_frame)
            ok = options->on_frame(options->frame_context, follower->frame, film->frames, error);
    }
    if (ok)
        film->hits = sim_summary(sim).hits;
    sim_destroy(sim);
    return ok;
}

static bool prepare(Recorder *recorder, const View *view, const FilmPlan *plan,
                    const Warnings *warnings) {
    if (!cast_actors(recorder->film, view, plan, warnings))
        return false;
    recorder->budget = budget_start(recorder->film, plan);
    recorder->follower = (Follower){.film = recorder->film, .budget = &recorder->budget};
    return follower_start(&recorder->follower) &&
           cast_links(recorder->film, recorder->follower.actor_of);
}

static bool finish(Recorder *recorder) {
    Film *film = recorder->film;
    for (size_t i = 0; i < film->actors.count; i++) {
        track_straighten(&film->actors.items[i].track);
        track_straighten(&film->actors.items[i].velocities);
        track_straighten(&film->actors.items[i].spins);
        bearings_straighten(&film->actors.items[i].bearings);
    }
    bool in_depth = recorder->budget.plan->in_depth && film->scenario->dimensions == 3;
    Extent extent = find_extent(film, in_depth ? NULL : &film->plane);
    film->extent = extent.box;
    return budget_report(&recorder->budget) &&
           (extent.cropped == 0 ||
            film_note(film, "Cropped: %zu %s far out of view.", extent.cropped,
                      extent.cropped == 1 ? "body flies" : "bodies fly"));
}

bool record_film(Film *film, const Scenario *scenario, const View *view, const FilmPlan *plan,
                 const RunOptions *options, Error *error) {
    *film = (Film){.scenario = scenario,
                   .plane = view_plane(view, view->plane, scenario),
                   .frames = plan->frames,
                   .every = plan->every};
    if (scenario->broods.count > 0 &&
        !(film->scenario = rehearse(scenario, plan->frames, &options->sim, &film->arena, error)))
        return false;
    Recorder recorder = {.film = film};
    bool ok = (prepare(&recorder, view, plan, &options->sim.warnings) || OUT_OF_MEMORY(error)) &&
              run(&recorder, scenario, options, error) &&
              (finish(&recorder) || OUT_OF_MEMORY(error));
    follower_free(&recorder.follower);
    return ok;
}
