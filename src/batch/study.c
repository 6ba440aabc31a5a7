#include "batch/study.h"

#include "base/hash.h"
#include "run/interrupt.h"

#include <inttypes.h>
#include <stdio.h>

// Raised when the cells of an outcome change, so that older receipts are not trusted.
enum { OUTCOME_VERSION = 1 };

static const char *const SUMMARY_COLUMNS[] = {"hits", "jams", "digest"};

static bool add_measure(Study *study, const char *text, Error *error) {
    Measure measure;
    if (!measure_parse(&measure, text, &study->plan.arena, error))
        return false;
    for (size_t i = 0; i < study->measures.count; i++)
        if (strcmp(study->measures.items[i].name, measure.name) == 0)
            return FAIL(error, STATUS_BAD_INPUT, "two measures are named %s",
                        quoted(measure.name).text);
    return ARRAY_PUSH(&study->measures, measure) || OUT_OF_MEMORY(error);
}

// Widens the layout if the run loads.
static bool probe_run(Study *study, uint64_t number, bool *loads, Error *error) {
    Arena arena = {0};
    Run run;
    Loaded loaded;
    if (!check_not_interrupted(&study->options->sim, error))
        return false;
    bool ok = plan_run(&study->plan, number, &run, &arena, error);
    *loads = ok && load_file(&loaded, run.scenario, &run.load, error);
    if (*loads) {
        Layout *layout = &study->layout;
        bool flat = loaded.scenario.dimensions == 2;
        layout->dimensions = flat ? layout->dimensions : 3;
        layout->turns_in_2d |= loaded.scenario.turns && flat;
        layout->turns_in_3d |= loaded.scenario.turns && !flat;
        loaded_free(&loaded);
    } else {
        ok = ok && error->status == STATUS_BAD_INPUT;
    }
    arena_free(&arena);
    return ok;
}

// The header comes first and is the same in every shard, so each scenario is loaded ahead: as its
// first sound run has it, and as its last does, since a sweep may turn spin on.
static bool find_layout(Study *study, Error *error) {
    const Plan *plan = &study->plan;
    for (uint64_t start = 0; start < plan->run_count; start += plan->runs_per_scenario) {
        uint64_t number = start, last = start + plan->runs_per_scenario;
        bool loads = false;
        while (number < last && !loads)
            if (!probe_run(study, ++number, &loads, error))
                return false;
        if (number < last && !probe_run(study, last, &loads, error))
            return false;
    }
    return true;
}

static uint64_t hash_strings(uint64_t hash, Strings strings) {
    for (size_t i = 0; i < strings.count; i++)
        hash = hash_bytes(hash, strings.items[i], strlen(strings.items[i]));
    return hash_word(hash, strings.count);
}

static uint64_t hash_study(const Study *study) {
    const LogOptions *log = &study->options->log;
    const int64_t facts[] = {OUTCOME_VERSION,
                             ENGINE_VERSION,
                             LOG_VERSION,
                             study->layout.dimensions,
                             study->layout.turns_in_2d,
                             study->layout.turns_in_3d,
                             log->format,
                             log->records,
                             log->events,
                             log->every,
                             log->skip_empty,
                             log->precision};
    uint64_t hash = hash_strings(0, study->options->measures);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        hash = hash_word(hash, (uint64_t)facts[i]);
    if (log->extras) // so that a folder from before there were any is still resumed
        hash = hash_word(hash, log->extras);
    return hash_strings(hash, (Strings){log->body_globs, log->body_glob_count});
}

bool study_prepare(Study *study, const BatchOptions *options, Error *error) {
    *study = (Study){
        .options = options,
        .layout = {.dimensions = 2, .unwrapped = options->log.extras & EXTRA_BIT(EXTRA_UNWRAPPED)}};
    if (!plan_make(&study->plan, options, error))
        return false;
    for (size_t i = 0; i < options->measures.count; i++)
        if (!add_measure(study, options->measures.items[i], error))
            return false;
    if (study->measures.count > 0 && !options->dry_run && !find_layout(study, error))
        return false;
    study->hash = hash_study(study);
    return true;
}

void study_free(Study *study) {
    ARRAY_FREE(&study->measures);
    plan_free(&study->plan);
}

void study_add_header(const Study *study, Row *header) {
    row_add_text(header, "run");
    row_add_text(header, "scenario");
    for (size_t i = 0; i < study->plan.parameters.count; i++)
        row_add_text(header, study->plan.parameters.items[i]);
    if (study->options->dry_run)
        return;
    row_add_text(header, "status");
    for (size_t i = 0; i < COUNT_OF(SUMMARY_COLUMNS); i++)
        row_add_text(header, SUMMARY_COLUMNS[i]);
    for (size_t i = 0; i < study->measures.count; i++)
        columns_add_names(&study->measures.items[i], study->layout, header);
    row_add_text(header, "error");
}

void study_add_run(const Study *study, const Run *run, Row *row) {
    row_add_count(row, run->number);
    row_add_text(row, run->scenario);
    for (size_t i = 0; i < study->plan.parameters.count; i++)
        row_add(row, run->settings[i].cell);
}

void study_add_success(const Study *study, const Summary *summary, const Gauge *gauges, Row *row) {
    char digest[sizeof "0123456789abcdef"];
    (void)snprintf(digest, sizeof digest, "%016" PRIx64, summary->digest);
    row_add_text(row, "ok");
    row_add_count(row, summary->hits);
    row_add_count(row, summary->jams);
    row_add_text(row, digest);
    for (size_t i = 0; i < study->measures.count; i++)
        columns_add_cells(&gauges[i], study->layout, row);
    row_add(row, EMPTY_CELL);
}

void study_add_failure(const Study *study, const char *message, Row *row) {
    row_add_text(row, "error");
    row_add_empty(row, COUNT_OF(SUMMARY_COLUMNS));
    for (size_t i = 0; i < study->measures.count; i++)
        row_add_empty(row, columns_count(&study->measures.items[i], study->layout));
    row_add_text(row, message);
}
