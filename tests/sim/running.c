#include "running.h"

#include "audit.h"
#include "base/glob.h"
#include "base/hash.h"
#include "support/command.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

const char *const INTEGRATORS[2] = {"euler", "verlet"};

// Keeps the runs within reach, so that they do not count as leaks.
static ARRAY(Run *) runs;

// Check's own assertions write to a pipe even when they pass, which is too slow for inner loops.
#define MUST(condition) ((condition) ? (void)0 : ck_abort_msg("%s", #condition))

static void save_failure(const char *text, char *path, size_t size) {
    const char *folder = getenv("SIM_FAILURES");
    if (!folder)
        return;
    snprintf(path, size, "%s/%08" PRIx32 ".json", folder,
             (uint32_t)hash_bytes(0, text, strlen(text)));
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void fail_run(const Run *run, const char *file, int line, const char *format, ...) {
    char message[512], path[512] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    save_failure(run->text, path, sizeof path);
    ck_abort_msg("%s:%d: %s (by frame %zu) %s", file, line, message, run->totals.count - 1, path);
}

static void note_warning(void *context, const char *message) {
    text_format(&((Run *)context)->warnings, "%s\n", message);
}

static void note_bend(void *context, Rank rank, double time, Vec position) {
    (void)time;
    MUST(ARRAY_PUSH(&((Run *)context)->bends, (Bend){rank, position}));
}

static void record_frame(Run *run) {
    Frame frame = sim_frame(run->sim);
    for (size_t i = 0; i < frame.contact_count; i++)
        MUST(ARRAY_PUSH(&run->records, (Record){frame.contacts[i], frame.number}));
    for (Rank rank = 0; rank < run->scenario->bodies.count; rank++)
        MUST(ARRAY_PUSH(&run->states, sim_body(run->sim, rank)));
    MUST(ARRAY_PUSH(&run->totals, sim_totals(run->sim)));
    audit_frame(run);
    run->bends.count = 0;
}

static void load_or_fail(Loaded *loaded, const char *text) {
    Error error;
    if (!load_text(loaded, "test.json", text, strlen(text), NULL, &error))
        ck_abort_msg("%.500s", error.message);
}

Run *run_until_failure(const char *text) {
    Run *run = calloc(1, sizeof *run);
    MUST(run && ARRAY_PUSH(&runs, run));
    run->text = double_quoted(text);
    load_or_fail(&run->loaded, run->text);
    run->scenario = &run->loaded.scenario;
    run->broad_phase = hash_bytes(0, run->text, strlen(run->text)) % 2 ? BROAD_GRID : BROAD_TREE;
    SimOptions options = {.events = ALL_EVENTS,
                          .broad_phase = run->broad_phase,
                          .warnings = {note_warning, run},
                          .on_course = note_bend,
                          .course_context = run};
    run->sim = sim_create(run->scenario, &options, &run->error);
    MUST(run->sim);
    do
        record_frame(run);
    while (sim_frame(run->sim).number < run->scenario->frames && sim_step(run->sim, &run->error));
    return run;
}

Run *run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = malloc(size);
    MUST(text);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    Run *finished = run_until_failure(text);
    free(text);
    REQUIRE(finished, finished->error.status == STATUS_OK, "%.400s", finished->error.message);
    return finished;
}

Sim *run_unaudited(const char *text, SimOptions options) {
    static Loaded loaded;
    static Sim *sim;
    Error error;
    if (sim) {
        sim_destroy(sim);
        loaded_free(&loaded);
    }
    load_or_fail(&loaded, double_quoted(text));
    sim = sim_create(&loaded.scenario, &options, &error);
    MUST(sim);
    for (int64_t frame = 0; frame < loaded.scenario.frames; frame++)
        MUST(sim_step(sim, &error));
    return sim;
}

uint64_t digest_of(const char *text, SimOptions options) {
    return sim_summary(run_unaudited(text, options)).digest;
}

const char *id_of(const Run *run, Rank rank) {
    return run->scenario->bodies.items[rank].id;
}

BodyState state_at(const Run *run, int64_t frame, Rank rank) {
    size_t index = (size_t)frame * run->scenario->bodies.count + rank;
    MUST(index < run->states.count);
    return run->states.items[index];
}

BodyState state_of(const Run *run, int64_t frame, const char *id) {
    Rank rank = scenario_find(run->scenario, id);
    MUST(rank != NO_RANK);
    return state_at(run, frame, rank);
}

BodyState final(const Run *run, const char *id) {
    return state_of(run, run->scenario->frames, id);
}

double energy_at(const Run *run, int64_t frame) {
    MUST((size_t)frame < run->totals.count);
    return run->totals.items[frame].kinetic + run->totals.items[frame].potential;
}

static bool is_wanted(const Run *run, const ContactRecord *contact, EventKind event,
                      const char *glob) {
    return contact->event == event && (glob_matches(glob, id_of(run, contact->a)) ||
                                       glob_matches(glob, id_of(run, contact->b)));
}

size_t count_of(const Run *run, EventKind event, const char *glob) {
    size_t count = 0;
    for (size_t i = 0; i < run->records.count; i++)
        count += is_wanted(run, &run->records.items[i].contact, event, glob);
    return count;
}

const Record *nth_of(const Run *run, EventKind event, const char *glob, size_t nth) {
    for (size_t i = 0; i < run->records.count; i++)
        if (is_wanted(run, &run->records.items[i].contact, event, glob) && nth-- == 0)
            return &run->records.items[i];
    fail_run(run, __FILE__, __LINE__, "too few records of %s in: %.300s", glob, story_of(run));
    abort();
}

const char *story_of(const Run *run) {
    static const char *const names[EVENT_KINDS] = {"hit",  "enter",   "exit",  "overlap",
                                                   "rest", "release", "press", "jam"};
    static Text story;
    text_clear(&story);
    for (size_t i = 0; i < run->records.count && story.length < 1000; i++) {
        const Record *record = &run->records.items[i];
        if (record->contact.event != EVENT_PRESS)
            text_format(&story, "%s%" PRId64 " %s %s %s", story.length ? ", " : "", record->frame,
                        names[record->contact.event], id_of(run, record->contact.a),
                        id_of(run, record->contact.b));
    }
    return text_string(&story);
}

int64_t last_news(const Run *run) {
    for (size_t i = run->records.count; i-- > 0;)
        if (run->records.items[i].contact.event != EVENT_PRESS)
            return run->records.items[i].frame;
    return -1;
}

static uint64_t count_in_phase(const Run *finished, int phase, const char *unit) {
    PhaseStats phases[SIM_PHASES];
    sim_stats(finished->sim, phases);
    ck_assert_str_eq(phases[phase].unit, unit);
    return phases[phase].count;
}

uint64_t bodies_kicked(const Run *finished) {
    return count_in_phase(finished, 0, "awake bodies");
}

uint64_t events_taken(const Run *finished) {
    return count_in_phase(finished, SIM_PHASES - 1, "events");
}

void assert_near(Vec actual, Vec expected, double tolerance, const char *file, int line) {
    if (!(vec_length(vec_sub(actual, expected)) <= tolerance))
        ck_abort_msg("%s:%d: got %.17g %.17g %.17g, expected %.17g %.17g %.17g", file, line,
                     actual.x, actual.y, actual.z, expected.x, expected.y, expected.z);
}
