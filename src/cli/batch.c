// collsim batch: runs a sweep and writes its table.
#include "batch/batch.h"
#include "cli/process.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"

#include <unistd.h>

static Strings all_of(const Arguments *arguments, const char *name) {
    Values values = arguments_all(arguments, name);
    return (Strings){values.items, values.count};
}

// Reads up to nine digits, and returns 0 for none.
static uint64_t take_count(const char **text) {
    size_t length = strspn(*text, "0123456789");
    uint64_t count = length > 0 && length <= 9 ? strtoul(*text, NULL, 10) : 0;
    *text += length;
    return count;
}

static bool read_shard(const Arguments *arguments, BatchOptions *options, Error *error) {
    const char *text = arguments_value(arguments, "shard"), *at = text ? text : "1/1";
    options->shard = take_count(&at);
    if (*at == '/') {
        at++;
        options->shard_count = take_count(&at);
    }
    return (!*at && options->shard >= 1 && options->shard <= options->shard_count) ||
           FAIL(error, STATUS_BAD_INPUT,
                "--shard needs K/N with K from 1 to N, as in 1/4, not \"%s\"", text);
}

static bool read_formats(const Arguments *arguments, BatchOptions *options, Error *error) {
    const char *path = options->table_path;
    int table = path ? (int)log_format_of_path(path, LOG_CSV) : LOG_CSV;
    if (!arguments_choice(arguments, "format", log_format_names, &table, error))
        return false;
    if (table == LOG_XYZ)
        return FAIL(error, STATUS_BAD_INPUT,
                    "the table cannot be XYZ; for the runs' states, give --out-dir and "
                    "--log-format xyz");
    int log = arguments_has(arguments, "format") ? table : LOG_JSON;
    if (!arguments_choice(arguments, "log-format", log_format_names, &log, error))
        return false;
    options->table_format = (LogFormat)table;
    choose_log_format(arguments, (LogFormat)log, &options->log);
    return true;
}

static bool check_needs_no_folder(const Arguments *arguments, const char *name, Error *error) {
    return !arguments_has(arguments, name) ||
           FAIL(error, STATUS_BAD_INPUT, "--%s needs --out-dir, where the runs' logs are kept",
                name);
}

static bool check_log_options(const Arguments *arguments, const BatchOptions *options,
                              Error *error) {
    if (options->out_dir) {
        return log_options_check(&options->log, error) ||
               FAIL(error, STATUS_BAD_INPUT,
                    "a %s log cannot hold all that --log asks for; add --log-format json",
                    log_format_names[options->log.format]);
    }
    // The table's measures can have that one extra too.
    bool with_serves =
        options->measures.count > 0 && options->log.extras == EXTRA_BIT(EXTRA_UNWRAPPED);
    for (const Option *option = log_options.options; option->name; option++)
        if (!(with_serves && strcmp(option->name, "with") == 0) &&
            !check_needs_no_folder(arguments, option->name, error))
            return false;
    return check_needs_no_folder(arguments, "log-format", error) &&
           check_needs_no_folder(arguments, "resume", error);
}

static bool read_options(const Arguments *arguments, BatchOptions *options, Error *error) {
    SimOptions sim = default_sim_options(arguments);
    *options = (BatchOptions){
        .paths = {arguments->operands.items, arguments->operands.count},
        .varies = all_of(arguments, "vary"),
        .measures = all_of(arguments, "measure"),
        .cases = arguments_value(arguments, "cases"),
        .dry_run = arguments_has(arguments, "dry-run"),
        .table_path = arguments_value(arguments, "output"),
        .out_dir = arguments_value(arguments, "out-dir"),
        .resume = arguments_has(arguments, "resume"),
        .sim = sim,
        .warnings = sim.warnings,
    };
    if (all_of(arguments, "cases").count > 1)
        return FAIL(error, STATUS_BAD_INPUT, "a sweep takes one --cases file");
    return read_load_options(arguments, &options->load, error) &&
           read_log_options(arguments, &options->log, error) &&
           read_thread_count(arguments, "jobs", &options->jobs, error) &&
           read_shard(arguments, options, error) && read_formats(arguments, options, error) &&
           check_log_options(arguments, options, error);
}

static void show_progress(void *context, uint64_t done, uint64_t total) {
    Progress *progress = context;
    if (done == 0)
        *progress = progress_start("runs", false);
    progress_update(progress, done, total);
}

static Status batch_main(const Arguments *arguments) {
    BatchOptions options;
    Error error;
    if (!read_options(arguments, &options, &error))
        return report_error(&error);

    // Rows that appear on the screen are their own sign of progress.
    Progress progress = {0};
    if (!arguments_has(arguments, "quiet") && (options.table_path || !isatty(STDOUT_FILENO))) {
        options.progress = show_progress;
        options.progress_context = &progress;
    }
    catch_interrupts();
    bool ok = batch_run(&options, &error);
    progress_clear(&progress);
    return ok ? STATUS_OK : report_error(&error);
}

static const OptionGroup sweep_options = {
    "The sweep",
    (const Option[]){
        {"vary", 0, "PATH=VALUES",
         "a list A,B,C or a range FROM:TO:STEP for a path as in --set; repeatable, for every "
         "combination"},
        {"cases", 0, "FILE",
         "a run for each row of a CSV file; a column is a path, or a label if it starts with #"},
        {"measure", 0, "NAME=JSON",
         "add columns for contacts or bodies, chosen as in `expect`, or for a total; repeatable"},
        {"jobs", 'j', "N", "runs at a time (default: the usable CPUs); never changes the table"},
        {"shard", 0, "K/N", "only every Nth run, from the Kth"},
        {"dry-run", 0, NULL, "list the runs and stop"},
        {0},
    },
};

static const OptionGroup output_options = {
    "Output",
    (const Option[]){
        {"output", 'o', "FILE", "write the table here; the extension picks its format"},
        {"format", 'f', "FORMAT", "csv (default), json or jsonl"},
        {"out-dir", 0, "DIR", "also keep each run's log, as DIR/run-000001.json and so on"},
        {"log-format", 0, "FORMAT",
         "of those logs (default: as --format if that is given, else json)"},
        {"resume", 0, NULL, "skip the runs that finished in DIR with the same input"},
        {0},
    },
};

const Command batch_command = {
    .name = "batch",
    .operands = "PATH...",
    .summary = "run a parameter sweep and tabulate it",
    .details = "Runs each scenario, or each one under a folder, at every combination of the "
               "parameters, and writes a row for each run. A run that fails gets its row too, and "
               "makes the exit status 1.",
    .examples =
        "collsim batch shot.json --vary fps=30,60 --vary 'bodies.ball.mass=1:2:0.1'\n"
        "collsim batch shot.json --cases aims.csv --measure 'goal={\"event\":\"hit\"}'\n"
        "collsim batch pile.json --vary seed=1:1000:1 --out-dir logs --resume -o table.csv\n",
    .least_operands = 1,
    .groups = {&sweep_options, &output_options, &scenario_options, &log_options},
    .main = batch_main,
};
