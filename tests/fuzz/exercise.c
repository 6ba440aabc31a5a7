#include "fuzz/exercise.h"

#include "save/save.h"
#include "verify/checklist.h"
#include "verify/golden.h"

#include <string.h>
#include <time.h>

// Inputs may rightly ask for hours of work; these keep each one short.
enum { MOST_BODIES = 300, MOST_FRAMES = 4, MOST_HITS = 1000 };

// Even so, max_hits allows a frame about this many events for each body, and one event may be a
// hard solve or a whole sweep of cylinders.
enum { EVENTS_TO_A_BODY = 4096, MOST_SECONDS = 4 };

typedef struct {
    clock_t began;
    uint64_t events, allowed; // in this frame
} Budget;

static bool is_spent(const Budget *budget) {
    return clock() - budget->began > (clock_t)MOST_SECONDS * CLOCKS_PER_SEC;
}

// Only a frame that is within its allowance is cut short. One that is past it may be endless, and
// is left to time out.
static bool is_slow_but_lawful(void *context) {
    Budget *budget = context;
    return ++budget->events <= budget->allowed && is_spent(budget);
}

static void require(bool kept, const char *promise, const char *detail) {
    if (!kept) {
        (void)fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
        abort();
    }
}

static void drop_warning(void *context, const char *message) {
    (void)context;
    require(strstr(message, "warning: "), "a warning says that it is one", message);
}

static bool is_finite(Vec vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void check_contacts(Frame frame) {
    for (size_t i = 0; i < frame.contact_count; i++) {
        const ContactRecord *contact = &frame.contacts[i];
        require(isfinite(contact->time) && is_finite(contact->point) &&
                    is_finite(vec(contact->speed, contact->impulse, contact->depth)),
                "every number is finite", "in a contact");
        require(fabs(vec_length(contact->normal) - 1) < 1e-6, "a normal has length 1", "");
        require(contact->a < contact->b, "a sorts before b", "");
        require(i == 0 || contact[-1].time <= contact->time, "times never decrease", "");
    }
}

static void check_states(const Sim *sim) {
    for (Rank number = 0; (number = sim_present(sim, number)) != NO_RANK; number++) {
        BodyState state = sim_body(sim, number);
        const char *id = sim_describe(sim, number)->id;
        require(is_finite(state.position) && is_finite(state.velocity) &&
                    is_finite(state.angular_velocity) && isfinite(state.angle),
                "every number is finite", id);
        require(fabs(quat_dot(state.orientation, state.orientation) - 1) < 1e-9,
                "an orientation has length 1", id);
    }
}

static void note_unloadable(void *warned, const char *message) {
    *(bool *)warned |= strstr(message, "will not load") != NULL;
}

static void check_saved(const Loaded *loaded, Sim *sim) {
    char *text;
    size_t length;
    Error error = {0};
    FILE *file = open_memstream(&text, &length);
    bool warned = false;
    Snapshot snapshot = snapshot_of(sim, (Warnings){note_unloadable, &warned});
    require(file && save_scenario(file, loaded, &snapshot, &error) && fclose(file) == 0,
            "a run can be saved", error.message);
    Loaded again;
    if (load_text(&again, "saved", text, length, NULL, &error))
        loaded_free(&again);
    else
        require(warned, "a saved run loads, or was said not to", error.message);
    free(text);
}

// False if the scenario's tests are refused.
static bool read_tests(const Loaded *loaded, Checklist *checklist, const Warnings *warnings) {
    Arena arena = {0};
    Golden golden = {0};
    Error error;
    bool read = checklist_read(checklist, loaded->expect, &loaded->scenario, warnings, &error) &&
                golden_read(&golden, loaded->golden, &loaded->scenario, &arena, warnings, &error);
    require(read || (error.status == STATUS_BAD_INPUT && error.located), "a refusal says where",
            error.message);
    golden_free(&golden);
    arena_free(&arena);
    return read;
}

static void conclude_tests(Checklist *checklist, const Warnings *warnings) {
    Text failures = {0};
    bool held = checklist_conclude(checklist, warnings, &failures);
    require(held == (failures.length == 0), "a failure says why", text_string(&failures));
    text_free(&failures);
}

static void simulate(Loaded *loaded, Warnings warnings) {
    Scenario *scenario = &loaded->scenario;
    if (scenario->max_hits > MOST_HITS)
        scenario->max_hits = MOST_HITS;
    Error error;
    Budget budget = {.began = clock(), .allowed = EVENTS_TO_A_BODY * scenario->bodies.count};
    SimOptions options = {.events = ALL_EVENTS,
                          .broad_phase = scenario->bodies.count % 2 ? BROAD_GRID : BROAD_TREE,
                          .warnings = warnings,
                          .interrupted = is_slow_but_lawful,
                          .interrupt_context = &budget,
                          .polls_always = true};
    Sim *sim = sim_create(scenario, &options, &error);
    Checklist checklist;
    bool running = sim != NULL, testing = read_tests(loaded, &checklist, &warnings);
    for (int frame = 0; running && frame < MOST_FRAMES && !is_spent(&budget); frame++) {
        budget.events = 0;
        check_contacts(sim_frame(sim));
        testing = testing && checklist_observe(&checklist, sim, &error);
        running = sim_step(sim, &error);
    }
    if (testing)
        conclude_tests(&checklist, &warnings);
    checklist_free(&checklist);
    require(running || error.status == STATUS_UNFINISHED, "what loads can run", error.message);
    if (running) {
        check_states(sim);
        check_saved(loaded, sim);
    }
    if (sim)
        sim_destroy(sim);
}

void exercise_scenario(const char *text, size_t length, const char *const *sets, size_t set_count) {
    LoadOptions options = {.sets = sets,
                           .set_count = set_count,
                           .most_bodies = MOST_BODIES,
                           .no_includes = true,
                           .keep_meta = true,
                           .warnings = {drop_warning, NULL}};
    Loaded loaded;
    Error error;
    if (!load_text(&loaded, "fuzz", text, length, &options, &error)) {
        require(error.status == STATUS_BAD_INPUT && error.located, "a refusal says where",
                error.message);
        return;
    }
    simulate(&loaded, options.warnings);
    loaded_free(&loaded);
}
