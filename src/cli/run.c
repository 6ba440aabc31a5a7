// collsim run: simulates a scenario and writes its log.
#include "cli/run.h"

#include "cli/process.h"
#include "cli/terminal.h"
#include "model/matches.h"
#include "run/record.h"
#include "save/save.h"

#include <errno.h>
#include <unistd.h>

static void warn_of_idle_globs(const Run *run, const Warnings *warnings) {
    const Scenario *scenario = &run->loaded.scenario;
    Values globs = arguments_all(run->arguments, "body");
    for (size_t i = 0; i < globs.count; i++)
        if (!glob_matches_a_body(scenario, globs.items[i]))
            warnings_add(warnings, "warning: --body %s matches no body",
                         quoted(globs.items[i]).text);
}

static bool read_broad_phase(Run *run, Error *error) {
    static const char *const names[] = {
        [BROAD_AUTO] = "auto", [BROAD_GRID] = "grid", [BROAD_TREE] = "tree", NULL};
    int choice = BROAD_AUTO;
    bool succeeded = arguments_choice(run->arguments, "broad-phase", names, &choice, error);
    run->broad_phase = (BroadPhase)choice;
    return succeeded;
}

static bool load(Run *run, Error *error) {
    const char *path = run->arguments->operands.items[0];
    LoadOptions options;
    if (!read_checkpoint_options(run, error) ||
        !read_destinations(run->arguments, &run->destinations, error) ||
        !read_thread_count(run->arguments, "threads", &run->threads, error) ||
        !read_broad_phase(run, error) || !read_load_options(run->arguments, &options, error))
        return false;
    options.fingerprint = run->destinations.checkpoint || run->destinations.resume;
    if (!load_file(&run->loaded, path, &options, error) ||
        !check_inputs_spared(&run->destinations, path, &run->loaded, error))
        return false;
    warn_of_idle_globs(run, &options.warnings);
    stats_charge(&run->stats, STAGE_LOAD);
    return true;
}

static bool start_simulation(Run *run, Error *error) {
    SimOptions options = default_sim_options(run->arguments);
    options.threads = run->threads;
    options.broad_phase = run->broad_phase;
    options.clock = run->stats.enabled ? clock_seconds : NULL;
    for (size_t i = 0; i < run->destinations.log_count; i++) {
        options.events |= log_wanted_events(&run->destinations.logs[i].options);
        options.extras |= log_wanted_extras(&run->destinations.logs[i].options);
    }
    // A frame that is broken off leaves nothing to keep.
    if (run->destinations.checkpoint)
        options.interrupted = NULL;
    run->sim = run->destinations.resume ? resume_simulation(run, &options, error)
                                        : sim_create(&run->loaded.scenario, &options, error);
    stats_charge(&run->stats, STAGE_START);
    return run->sim != NULL;
}

// All of them now, so that a bad path is found before the run and not after it.
static bool open_outputs(Run *run, Error *error) {
    if (!(run->pool = pool_create(run->threads)) || !(run->pair = pool_create(2)))
        return OUT_OF_MEMORY(error);
    catch_interrupts();
    for (size_t i = 0; i < run->destinations.log_count; i++) {
        Destination *log = &run->destinations.logs[i];
        log->options.pool = run->pool;
        log->options.cpus_busy = &run->stepping;
        if (!output_open(&run->outputs[i], log->path, error))
            return false;
        run->writers[i] =
            log_writer_create(&run->loaded.scenario, &log->options, &run->outputs[i], error);
        if (!run->writers[i])
            return false;
    }
    return (!run->destinations.save || output_open(&run->saved, run->destinations.save, error)) &&
           prepare_checkpoints(run, error);
}

static bool cannot_save(const Run *run, Error *error) {
    return FAIL(error, STATUS_UNFINISHED, "cannot write %s: %s", run->saved.path,
                system_reason(errno).text);
}

static bool save(Run *run, Error *error) {
    if (!run->destinations.save)
        return true;
    int descriptor = dup(run->saved.descriptor);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) {
        cannot_save(run, error);
        close(descriptor);
        return false;
    }
    Snapshot snapshot = snapshot_of(run->sim, warnings_for(run->arguments));
    bool saved = save_scenario(file, &run->loaded, &snapshot, error);
    bool closed = fclose(file) == 0;
    return saved && (closed || cannot_save(run, error));
}

// No file is replaced until all have been written.
static bool finish(Run *run, Error *error) {
    for (size_t i = 0; i < run->destinations.log_count; i++)
        if (!record_end(run->writers[i], run->sim, error))
            return false;
    if (!save(run, error) || !keep_going(error))
        return false;
    for (size_t i = 0; i < run->destinations.log_count; i++)
        if (!output_commit(&run->outputs[i], error))
            return false;
    remove_recovered_logs(run);
    stats_charge(&run->stats, STAGE_LOG);
    return output_commit(&run->saved, error);
}

static void release(Run *run) {
    for (size_t i = 0; i < run->destinations.log_count; i++) {
        log_writer_destroy(run->writers[i]);
        output_discard(&run->outputs[i]);
    }
    output_discard(&run->saved);
    pool_destroy(run->pool);
    pool_destroy(run->pair);
    text_free(&run->checkpoints.resumed);
    frame_copy_free(&run->copy);
    if (run->sim)
        sim_destroy(run->sim);
    loaded_free(&run->loaded);
}

static Status run_main(const Arguments *arguments) {
    Run run = {.arguments = arguments, .stats = stats_start(arguments_has(arguments, "stats"))};
    Error error;
    bool done = load(&run, &error) && start_simulation(&run, &error) &&
                open_outputs(&run, &error) && run_frames(&run, &error) && finish(&run, &error);
    if (done)
        stats_report(&run.stats, run.sim);
    release(&run);
    return done ? STATUS_OK : report_error(&error);
}

static const OptionGroup output_options = {
    "Output",
    (const Option[]){
        {"output", 'o', "FILE",
         "write here, in the format of the extension, and not to standard output; KIND=FILE gives "
         "one kind of record its own file; repeatable"},
        {"format", 'f', "json|jsonl|csv|xyz", "default: by the extension, else json"},
        {"save", 0, "FILE", "write the final state as a scenario"},
        {0},
    },
};

static const OptionGroup speed_options = {
    "Speed",
    (const Option[]){
        {"threads", 0, "N",
         "use at most N threads (default: the usable CPUs); the output stays the same"},
        {"broad-phase", 0, "auto|grid|tree",
         "how moving bodies find their neighbours (default: auto); the output stays the same"},
        {"stats", 0, NULL,
         "report each phase's time and work, and the pairs that each check let through, on "
         "standard error"},
        {0},
    },
};

const Command run_command = {
    .name = "run",
    .operands = "SCENARIO",
    .summary = "simulate a scenario and write its log",
    .details =
        "Simulates the bodies in a JSON scenario and logs each collision at its time within the "
        "frame. "
        "That time is exact where nothing accelerates; under gravity it needs \"integrator\": "
        "\"exact\". "
        "The same scenario always gives the same bytes. SCENARIO may be - for standard input.",
    .examples = "collsim scene.json\n"
                "collsim scene.json --events hit --body ball -o hits.csv\n"
                "collsim scene.json -o contacts=hits.csv -o states=path.csv --every 10\n"
                "collsim scene.json --fps 30 --set 'bodies.ball.velocity=[12,0]' --skip-empty\n"
                "collsim scene.json --log none --duration 60 --save settled.json\n",
    .least_operands = 1,
    .most_operands = 1,
    .groups = {&output_options, &log_options, &scenario_options, &checkpoint_options,
               &speed_options},
    .main = run_main,
};
