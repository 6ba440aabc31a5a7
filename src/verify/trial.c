#include "verify/trial.h"

#include "run/interrupt.h"
#include "run/record.h"
#include "verify/checklist.h"
#include "verify/golden.h"

typedef struct {
    const char *path;
    TrialOptions options;
    Verdict *verdict;
    Loaded loaded;
    Arena arena;
    Checklist checklist;
    Golden golden;
    Output golden_output;
    LogWriter *writer; // null unless there is a golden log to compare or to write
    Sim *sim;
} Trial;

static void keep_warning(void *verdict, const char *message) {
    text_format(&((Verdict *)verdict)->warnings, "%s\n", message);
}

// The simulation knows of no file, but among many scenarios its warnings need one.
static void keep_run_warning(void *context, const char *message) {
    const Trial *trial = context;
    text_format(&trial->verdict->warnings, "%s: %s\n", trial->path, message);
}

static bool load(Trial *trial, Error *error) {
    if (!load_file(&trial->loaded, trial->path, &trial->options.load, error))
        return false;
    if (trial->options.varies_seed)
        warn_of_idle_seed(&trial->loaded, trial->path, &trial->options.load.warnings);
    return true;
}

static bool read_expectations(Trial *trial, Error *error) {
    bool ok = checklist_read(&trial->checklist, trial->loaded.expect, &trial->loaded.scenario,
                             &trial->options.load.warnings, error);
    trial->options.sim.events |= trial->checklist.events;
    for (size_t i = 0; ok && i < trial->checklist.count; i++)
        if (trial->checklist.expectations[i].entry.values[ENTRY_FRICTION])
            trial->options.sim.extras |= EXTRA_BIT(EXTRA_FRICTION);
    return ok;
}

// A golden log of nothing would agree with every run.
static bool check_golden_globs(const Trial *trial, Error *error) {
    const LogOptions *log = &trial->golden.log;
    for (size_t i = 0; i < log->body_glob_count; i++)
        if (!glob_matches_a_body(&trial->loaded.scenario, log->body_globs[i]))
            return JSON_FAIL(json_get(trial->loaded.golden, "body"), error,
                             "%s matches no body, so the golden log could never show it",
                             quoted(log->body_globs[i]).text);
    return true;
}

static bool start_golden(Trial *trial, Error *error) {
    Golden *golden = &trial->golden;
    bool from_stdin = strcmp(trial->path, "-") == 0;
    if (!golden_read(golden, trial->loaded.golden, &trial->loaded.scenario, &trial->arena,
                     &trial->options.load.warnings, error) ||
        !golden_locate(golden, trial->path, text_string(&trial->verdict->variant), error) ||
        !check_golden_globs(trial, error))
        return false;
    bool wanted = golden->exists || golden->requested || trial->checklist.count == 0;
    if (from_stdin && (golden->requested || trial->checklist.count == 0))
        return FAIL(error, STATUS_MISMATCH,
                    "a scenario on standard input needs \"expect\", and can have no golden log");
    if (from_stdin || !wanted)
        return true;

    if (!golden->exists && !trial->options.update) {
        if (!golden->requested)
            return FAIL(error, STATUS_MISMATCH,
                        "nothing to check: add \"expect\", or write a golden log with --update");
        trial->verdict->status = STATUS_MISMATCH;
        text_format(&trial->verdict->details, "%s is missing; write it with --update\n",
                    text_string(&golden->path));
        return true;
    }
    trial->options.sim.events |= log_wanted_events(&golden->log);
    trial->options.sim.extras |= log_wanted_extras(&golden->log);
    trial->golden_output = output_to_memory(&golden->fresh);
    trial->writer =
        log_writer_create(&trial->loaded.scenario, &golden->log, &trial->golden_output, error);
    return trial->writer;
}

static bool observe(Trial *trial, Error *error) {
    return check_not_interrupted(&trial->options.sim, error) &&
           checklist_observe(&trial->checklist, trial->sim, error) &&
           (!trial->writer || record_frame(trial->writer, trial->sim, error));
}

static bool simulate(Trial *trial, Error *error) {
    const Scenario *scenario = &trial->loaded.scenario;
    trial->sim = sim_create(scenario, &trial->options.sim, error);
    if (!trial->sim || !observe(trial, error))
        return false;
    for (int64_t frame = 1; frame <= scenario->frames; frame++)
        if (!sim_step(trial->sim, error) || !observe(trial, error))
            return false;
    return !trial->writer || record_end(trial->writer, trial->sim, error);
}

static void judge_expectations(Trial *trial) {
    if (!checklist_conclude(&trial->checklist, &trial->options.load.warnings,
                            &trial->verdict->details))
        trial->verdict->status = STATUS_MISMATCH;
}

static bool judge_golden(Trial *trial, Error *error) {
    bool same = false;
    if (!golden_compare(&trial->golden, &same, &trial->verdict->details,
                        &trial->options.load.warnings, error))
        return false;
    if (!same)
        trial->verdict->status = STATUS_MISMATCH;
    return true;
}

// A golden log that cannot be read, say after a merge conflict, is replaced like any other.
static bool update_golden(Trial *trial, Error *error) {
    Golden *golden = &trial->golden;
    bool same = false;
    if (golden->exists && !golden_compare(golden, &same, NULL, &(Warnings){0}, error) &&
        error->status != STATUS_BAD_INPUT)
        return false;
    if (same)
        return true;
    trial->verdict->golden_written = output_save(text_string(&golden->path), &golden->fresh, error);
    return trial->verdict->golden_written;
}

static bool conduct(Trial *trial, Error *error) {
    if (!load(trial, error) || !read_expectations(trial, error) || !start_golden(trial, error) ||
        !simulate(trial, error))
        return false;
    judge_expectations(trial);
    return !trial->writer || (trial->options.update ? update_golden : judge_golden)(trial, error);
}

static void trial_free(Trial *trial) {
    sim_destroy(trial->sim);
    log_writer_destroy(trial->writer);
    golden_free(&trial->golden);
    checklist_free(&trial->checklist);
    arena_free(&trial->arena);
    loaded_free(&trial->loaded);
}

static void fail_on_warnings(Verdict *verdict) {
    if (verdict->warnings.length > 0 && verdict->status == STATUS_OK)
        verdict->status = STATUS_MISMATCH;
    text_add(&verdict->details, text_string(&verdict->warnings));
    text_clear(&verdict->warnings);
}

void trial_run(const char *path, const TrialOptions *options, Verdict *verdict) {
    Trial trial = {.path = path, .options = *options, .verdict = verdict};
    trial.options.load.warnings = (Warnings){keep_warning, verdict};
    trial.options.sim.warnings = (Warnings){keep_run_warning, &trial};
    Error error;
    if (!conduct(&trial, &error))
        verdict_add_error(verdict, &error);
    if (options->strict)
        fail_on_warnings(verdict);
    trial_free(&trial);
}

void verdict_add_error(Verdict *verdict, const Error *error) {
    bool bare = error->located || error->status == STATUS_MISMATCH;
    verdict->status = error->status;
    text_format(&verdict->details, "%s%s\n", bare ? "" : "error: ", error->message);
}

void verdict_free(Verdict *verdict) {
    text_free(&verdict->variant);
    text_free(&verdict->details);
    text_free(&verdict->warnings);
}
