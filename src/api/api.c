// The public interface, as a thin layer over the loader and the engine.
#include "api/handles.h"
#include "load/load.h"
#include "log/format.h"
#include "model/turning.h"
#include "sim/choices.h"

#define SAME(a, b) ((int)(a) == (int)(b))
_Static_assert(SAME(COLLSIM_BAD_INPUT, STATUS_BAD_INPUT) &&
                   SAME(COLLSIM_UNFINISHED, STATUS_UNFINISHED),
               "statuses are converted by a cast");
_Static_assert(SAME(COLLSIM_HIT, EVENT_HIT) && SAME(COLLSIM_ENTER, EVENT_ENTER) &&
                   SAME(COLLSIM_EXIT, EVENT_EXIT) && SAME(COLLSIM_OVERLAP, EVENT_OVERLAP) &&
                   SAME(COLLSIM_REST, EVENT_REST) && SAME(COLLSIM_RELEASE, EVENT_RELEASE) &&
                   SAME(COLLSIM_PRESS, EVENT_PRESS) && SAME(COLLSIM_JAM, EVENT_JAM) &&
                   SAME(COLLSIM_TAUT, EVENT_TAUT) && SAME(COLLSIM_BREAK, EVENT_BREAK),
               "and so are events");

_Static_assert(COLLSIM_EVENT_BIT(COLLSIM_BREAK) == EVENT_BIT(EVENT_BREAK), "and sets of them");

const char *collsim_version(void) {
    return COLLSIM_VERSION;
}

// From the file at `path` or, if that is null, from the text.
static CollsimScenario *load(const char *path, const char *text, size_t length,
                             const char *const *sets, CollsimError *error) {
    CollsimScenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        no_memory(error);
        return NULL;
    }
    LoadOptions options = {
        .sets = sets, .fingerprint = true, .warnings = warnings_into(&scenario->warnings)};
    while (sets && sets[options.set_count])
        options.set_count++;
    Error cause;
    if (path ? load_file(&scenario->loaded, path, &options, &cause)
             : load_text(&scenario->loaded, "<text>", text ? text : "", length, &options, &cause))
        return scenario;
    export_error(error, &cause);
    collsim_scenario_free(scenario);
    return NULL;
}

CollsimScenario *collsim_load_file(const char *path, const char *const *sets, CollsimError *error) {
    return load(path, NULL, 0, sets, error);
}

CollsimScenario *collsim_load_text(const char *text, size_t length, const char *const *sets,
                                   CollsimError *error) {
    return load(NULL, text, length, sets, error);
}

void collsim_scenario_free(CollsimScenario *scenario) {
    if (!scenario)
        return;
    loaded_free(&scenario->loaded);
    notes_clear(&scenario->warnings);
    free(scenario);
}

const char *collsim_scenario_warning(const CollsimScenario *scenario, size_t index) {
    return index < scenario->warnings.count ? scenario->warnings.items[index] : NULL;
}

double collsim_dt(const CollsimScenario *scenario) {
    return scenario->loaded.scenario.dt;
}

int collsim_dimensions(const CollsimScenario *scenario) {
    return scenario->loaded.scenario.dimensions;
}

bool collsim_in_radians(const CollsimScenario *scenario) {
    return scenario->loaded.scenario.in_radians;
}

int64_t collsim_frame_count(const CollsimScenario *scenario) {
    return scenario->loaded.scenario.frames;
}

size_t collsim_body_count(const CollsimScenario *scenario) {
    return scenario->loaded.scenario.bodies.count;
}

const char *collsim_body_id(const CollsimScenario *scenario, size_t body) {
    return body < collsim_body_count(scenario) ? scenario->loaded.scenario.bodies.items[body].id
                                               : NULL;
}

size_t collsim_find_body(const CollsimScenario *scenario, const char *id) {
    Rank rank = scenario_find(&scenario->loaded.scenario, id);
    return rank == NO_RANK ? COLLSIM_NO_BODY : rank;
}

CollsimSim *collsim_start(const CollsimScenario *scenario, CollsimError *error) {
    CollsimSim *sim = sim_handle(scenario, error);
    if (!sim)
        return NULL;
    sim->engine = sim_create(sim->scenario, &sim->options, &sim->failure);
    return sim_launch(sim, error);
}

void collsim_sim_free(CollsimSim *sim) {
    if (!sim)
        return;
    sim_destroy(sim->engine);
    notes_clear(&sim->warnings);
    free(sim);
}

bool collsim_choose_threads(CollsimSim *sim, int threads, CollsimError *error) {
    if (!check_running(sim, error))
        return false;
    if (threads < 1)
        return misuse(error, "the number of threads must be 1 or more, not %d", threads);
    if (!sim_choose_threads(sim->engine, threads))
        return no_memory(error);
    sim->options.threads = threads;
    return true;
}

void collsim_choose_events(CollsimSim *sim, uint32_t events) {
    sim->options.events = events & ALL_EVENTS;
    if (sim->engine)
        sim_choose_events(sim->engine, sim->options.events);
}

const char *collsim_warning(const CollsimSim *sim, size_t index) {
    return index < sim->warnings.count ? sim->warnings.items[index] : NULL;
}

bool collsim_step(CollsimSim *sim, CollsimError *error) {
    notes_clear(&sim->warnings);
    if (sim->engine && sim_step(sim->engine, &sim->failure)) {
        sim->frame = sim_frame(sim->engine);
        return true;
    }
    return give_up(sim, error);
}

size_t collsim_sim_body_count(const CollsimSim *sim) {
    return sim->engine ? sim_body_count(sim->engine) : 0;
}

const char *collsim_sim_body_id(const CollsimSim *sim, size_t body) {
    const Body *own =
        body < collsim_sim_body_count(sim) ? sim_describe(sim->engine, (Rank)body) : NULL;
    return own ? own->id : NULL;
}

size_t collsim_sim_find_body(const CollsimSim *sim, const char *id) {
    Rank number = sim->engine ? sim_find(sim->engine, id) : NO_RANK;
    return number == NO_RANK ? COLLSIM_NO_BODY : number;
}

int64_t collsim_frame(const CollsimSim *sim) {
    return sim->frame.number;
}

double collsim_time(const CollsimSim *sim) {
    return sim->frame.time;
}

uint64_t collsim_digest(const CollsimSim *sim) {
    return sim->engine ? sim_summary(sim->engine).digest : 0;
}

const char *collsim_event_name(CollsimEvent event) {
    return (unsigned)event < EVENT_KINDS ? log_event_names[event] : NULL;
}

bool collsim_contact(const CollsimSim *sim, size_t index, CollsimContact *contact) {
    if (index >= sim->frame.contact_count)
        return false;
    const ContactRecord *own = &sim->frame.contacts[index];
    *contact = (CollsimContact){
        .event = (CollsimEvent)own->event,
        .a = own->a,
        .b = own->b,
        .time = own->time,
        .point = {own->point.x, own->point.y, own->point.z},
        .normal = {own->normal.x, own->normal.y, own->normal.z},
        .speed = own->speed,
        .impulse = own->impulse,
        .depth = own->depth,
    };
    return true;
}

bool collsim_state(const CollsimSim *sim, size_t body, CollsimState *state) {
    BodyState own;
    if (!find_state(sim, body, &own))
        return false;
    export_vector(state->position, own.position);
    export_vector(state->velocity, own.velocity);
    return true;
}

bool collsim_turn(const CollsimSim *sim, size_t body, CollsimTurn *turn) {
    BodyState own;
    if (!find_state(sim, body, &own))
        return false;
    WrittenQuat orientation = quat_as_written(state_orientation(sim->scenario, &own));
    turn->angle = sim->scenario->dimensions == 2 ? own.angle : 0;
    memcpy(turn->orientation, orientation.at, sizeof turn->orientation);
    export_vector(turn->angular_velocity, own.angular_velocity);
    return true;
}

void collsim_totals(const CollsimSim *sim, CollsimTotals *totals) {
    *totals = (CollsimTotals){0};
    if (!sim->engine)
        return;
    Totals own = sim_totals(sim->engine);
    Vec angular = sim_angular_momentum(sim->engine);
    totals->kinetic = own.kinetic;
    totals->potential = own.potential;
    export_vector(totals->momentum, own.momentum);
    export_vector(totals->angular_momentum, angular);
}
