#include "batch/attempt.h"

#include "base/hash.h"
#include "batch/store.h"
#include "run/interrupt.h"
#include "run/record.h"
#include "verify/watch.h"

// A step that returns false has filled `error`. It ends the sweep unless it called `fail_run`.
typedef struct {
    const Study *study;
    AttemptResult *result;
    Error *error;
    Warnings warnings;
    Arena arena;
    Run run;
    Loaded loaded;
    Watch watch;   // with a selection for each measure
    Gauge *gauges; // likewise
    Sim *sim;
    Output log;
    LogWriter *writer; // null if no log is kept
    Row outcome;
} Attempt;

static bool keep_going(Attempt *attempt) {
    return check_not_interrupted(&attempt->study->options->sim, attempt->error);
}

// Memory that ran out is no fact about the run: another attempt would give another table.
static bool fail_run(Attempt *attempt) {
    if (!error_is_out_of_memory(attempt->error) && keep_going(attempt))
        attempt->result->verdict = ATTEMPT_FAILED;
    return false;
}

static void gather_warning(void *warnings, const char *message) {
    row_add_text(warnings, message);
}

static bool load(Attempt *attempt) {
    attempt->run.load.warnings = attempt->warnings;
    if (!load_file(&attempt->loaded, attempt->run.scenario, &attempt->run.load, attempt->error))
        return fail_run(attempt);
    if (attempt->study->plan.varies_seed)
        warn_of_idle_seed(&attempt->loaded, attempt->run.scenario, &attempt->warnings);
    for (size_t i = 0; i < attempt->loaded.files.count; i++)
        if (!check_not_table(attempt->study->options, attempt->loaded.files.items[i],
                             attempt->error))
            return false;
    if (attempt->study->measures.count == 0 ||
        attempt->loaded.scenario.dimensions <= attempt->study->layout.dimensions)
        return true;
    error_format(attempt->error, STATUS_BAD_INPUT,
                 "this run is 3D but the scenario's first is 2D, so the measures have no z "
                 "columns; put a 3D run first");
    return fail_run(attempt);
}

static bool start_measures(Attempt *attempt, SimOptions *options) {
    const Study *study = attempt->study;
    const Scenario *scenario = &attempt->loaded.scenario;
    for (size_t i = 0; i < study->measures.count; i++)
        if (!watch_add(&attempt->watch, &study->measures.items[i].selector, attempt->error))
            return false;
    if (!watch_start(&attempt->watch, scenario, attempt->error))
        return false;
    attempt->gauges = arena_alloc(&attempt->arena, study->measures.count, sizeof(Gauge));
    if (!attempt->gauges)
        return OUT_OF_MEMORY(attempt->error);
    for (size_t i = 0; i < study->measures.count; i++) {
        const Measure *measure = &study->measures.items[i];
        attempt->gauges[i] =
            (Gauge){.measure = measure, .selection = &attempt->watch.selections.items[i]};
        gauge_warn(&attempt->gauges[i], &attempt->warnings);
        if (measure_has_states(measure) && scenario->turns &&
            !layout_has_turning(study->layout, scenario->dimensions))
            warnings_add(&attempt->warnings,
                         "warning: --measure %s has no columns for turning, as nothing turns in "
                         "the scenario's first run or its last",
                         measure->name);
        options->events |= selector_events(&measure->selector);
        options->extras |= measure_extras(measure);
    }
    return true;
}

static bool start(Attempt *attempt) {
    SimOptions options = attempt->study->options->sim;
    options.warnings = attempt->warnings;
    options.events = attempt->writer ? log_wanted_events(&attempt->study->options->log) : 0;
    options.extras = attempt->writer ? log_wanted_extras(&attempt->study->options->log) : 0;
    if (!start_measures(attempt, &options))
        return false;
    if (options.extras & EXTRA_BIT(EXTRA_PRESSURE) &&
        !check_has_pressure(&attempt->loaded.scenario, attempt->error))
        return false;
    attempt->sim = sim_create(&attempt->loaded.scenario, &options, attempt->error);
    return attempt->sim || fail_run(attempt);
}

static bool observe(Attempt *attempt) {
    for (size_t i = 0; i < attempt->study->measures.count; i++)
        gauge_observe(&attempt->gauges[i], attempt->sim);
    return watch_observe(&attempt->watch, attempt->sim, attempt->error) &&
           (!attempt->writer || record_frame(attempt->writer, attempt->sim, attempt->error)) &&
           keep_going(attempt);
}

static bool simulate(Attempt *attempt) {
    if (!start(attempt) || !observe(attempt))
        return false;
    for (int64_t frame = 0; frame < attempt->loaded.scenario.frames; frame++) {
        if (!sim_step(attempt->sim, attempt->error))
            return fail_run(attempt);
        if (!observe(attempt))
            return false;
    }
    Summary summary = sim_summary(attempt->sim);
    study_add_success(attempt->study, &summary, attempt->gauges, &attempt->outcome);
    return true;
}

static bool simulate_into_folder(Attempt *attempt) {
    const BatchOptions *options = attempt->study->options;
    Error *error = attempt->error;
    RunFiles files;
    store_name_files(&files, options->out_dir, attempt->run.number, options->log.format);
    uint64_t input = hash_word(attempt->study->hash, attempt->loaded.input_hash);
    if (options->resume && store_recall(&files, input, &attempt->outcome))
        return true;

    if (!output_open(&attempt->log, files.log, error))
        return false;
    attempt->writer =
        log_writer_create(&attempt->loaded.scenario, &options->log, &attempt->log, error);
    bool ok = attempt->writer && simulate(attempt) &&
              record_end(attempt->writer, attempt->sim, error) && store_forget(&files, error) &&
              output_commit(&attempt->log, error) &&
              store_remember(&files, input, &attempt->outcome, error);
    log_writer_destroy(attempt->writer);
    output_discard(&attempt->log);
    return ok;
}

static bool perform(Attempt *attempt, uint64_t number) {
    const Study *study = attempt->study;
    Row *row = &attempt->result->row;
    if (!keep_going(attempt) ||
        !plan_run(&study->plan, number, &attempt->run, &attempt->arena, attempt->error))
        return false;
    study_add_run(study, &attempt->run, row);
    if (study->options->dry_run)
        return true;
    if (!load(attempt) || !(study->options->out_dir ? simulate_into_folder : simulate)(attempt))
        return false;
    text_add_bytes(row, attempt->outcome.bytes, attempt->outcome.length);
    return !attempt->outcome.failed || OUT_OF_MEMORY(attempt->error);
}

void attempt_run(const Study *study, uint64_t number, AttemptResult *result) {
    Attempt attempt = {.study = study,
                       .result = result,
                       .error = &result->error,
                       .warnings = {gather_warning, &result->warnings}};
    result->verdict = ATTEMPT_ABORTED;
    if (perform(&attempt, number))
        result->verdict = ATTEMPT_PASSED;
    else if (result->verdict == ATTEMPT_FAILED)
        study_add_failure(study, result->error.message, &result->row);

    text_free(&attempt.outcome);
    sim_destroy(attempt.sim);
    watch_free(&attempt.watch);
    loaded_free(&attempt.loaded);
    arena_free(&attempt.arena);
}

void attempt_result_free(AttemptResult *result) {
    text_free(&result->row);
    text_free(&result->warnings);
}
