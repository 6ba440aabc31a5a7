#include "cli/run.h"

#include "cli/process.h"
#include "cli/terminal.h"
#include "run/record.h"

#include <unistd.h>

// A slow run's log reaches its reader at least this often.
static const double FLUSH_SECONDS = 0.1;

// Fewer states than this are written before a second thread would repay its start.
enum { LEAST_OVERLAPPED_STATES = 8192 };

// Whether somebody may be reading the log's records as they are written.
static bool is_live(const Run *run, size_t log) {
    return run->outputs[log].kind != OUTPUT_DRAFT && run->destinations.logs[log].options.records;
}

static bool flush_live_logs(Run *run, Error *error) {
    for (size_t i = 0; i < run->destinations.log_count; i++)
        if (is_live(run, i) && !log_flush(run->writers[i], error))
            return false;
    return true;
}

static bool logs_to_terminal(const Run *run) {
    for (size_t i = 0; i < run->destinations.log_count; i++)
        if (is_live(run, i) && isatty(run->outputs[i].descriptor))
            return true;
    return false;
}

// From the copy if there is one, and else from the simulation.
static bool write_frame(Run *run, const FrameCopy *copy, Error *error) {
    for (size_t i = 0; i < run->destinations.log_count; i++)
        if (!(copy ? frame_copy_record(copy, run->writers[i], error)
                   : record_frame(run->writers[i], run->sim, error)))
            return false;
    return true;
}

static bool step(Run *run, Error *error) {
    bool stepped = (run->destinations.checkpoint || keep_going(error)) && sim_step(run->sim, error);
    stats_charge(&run->stats, STAGE_STEP);
    return stepped;
}

// When a frame fails, those before it show what led there.
static bool abandon(Run *run) {
    Error ignored;
    if (flush_live_logs(run, &ignored) && logs_to_terminal(run))
        report_line("%s", "");
    return false;
}

static bool write_then_step(Run *run, Error *error) {
    bool written = write_frame(run, NULL, error);
    stats_charge(&run->stats, STAGE_LOG);
    return written && (step(run, error) || abandon(run));
}

typedef struct {
    Run *run;
    bool written, stepped;
    Error *write_error, step_error;
} Overlap;

static void write_or_step(void *context, size_t task) {
    Overlap *overlap = context;
    Run *run = overlap->run;
    if (task == 0) {
        overlap->written = write_frame(run, &run->copy, overlap->write_error);
    } else {
        overlap->stepped = step(run, &overlap->step_error);
        atomic_store(&run->stepping, false);
    }
}

static bool write_while_stepping(Run *run, Error *error) {
    RecordSet records = 0;
    for (size_t i = 0; i < run->destinations.log_count; i++)
        records |= run->destinations.logs[i].options.records;
    if (!frame_copy_take(&run->copy, &run->loaded.scenario, run->sim, records, run->pool, error))
        return false;
    stats_charge(&run->stats, STAGE_LOG);

    Overlap overlap = {.run = run, .write_error = error};
    atomic_store(&run->stepping, true);
    pool_run(run->pair, 2, write_or_step, &overlap);
    stats_charge(&run->stats, STAGE_LOG);
    if (!overlap.written || overlap.stepped)
        return overlap.written;
    *error = overlap.step_error;
    return abandon(run);
}

// The copy holds every body, so it pays only when a good share of them are logged. It knows
// nothing of newcomers.
static bool overlap_pays(const Run *run, int64_t frame) {
    size_t states = 0;
    if (run->loaded.scenario.broods.count > 0)
        return false;
    for (size_t i = 0; run->threads > 1 && i < run->destinations.log_count; i++)
        states += log_states_due(run->writers[i], frame);
    return states >= LEAST_OVERLAPPED_STATES && states >= run->loaded.scenario.bodies.count / 2;
}

// A stream gets the checkpoint's own frame now, as a resumed run gives it only those that follow.
static bool keep_checkpoint(Run *run, Error *error) {
    bool stops = run->destinations.checkpoint && interrupted();
    if ((stops || checkpoint_is_due(run)) && !write_checkpoint(run, error))
        return false;
    return !stops ||
           (write_frame(run, NULL, error) && flush_live_logs(run, error) && keep_going(error));
}

bool run_frames(Run *run, Error *error) {
    int64_t frames = run->loaded.scenario.frames;
    bool no_bar = arguments_has(run->arguments, "quiet") || logs_to_terminal(run);
    Progress progress = progress_start("frames", no_bar);
    double flushed = clock_seconds();
    bool ok = true;
    if (run->destinations.checkpoint)
        bear_one_interrupt();
    for (int64_t frame = sim_frame(run->sim).number; ok && frame < frames; frame++) {
        ok = keep_checkpoint(run, error) &&
             (overlap_pays(run, frame) ? write_while_stepping : write_then_step)(run, error);
        progress_update(&progress, (uint64_t)frame + 1, (uint64_t)frames);
        if (ok && clock_seconds() - flushed > FLUSH_SECONDS) {
            ok = flush_live_logs(run, error);
            flushed = clock_seconds();
        }
    }
    progress_clear(&progress);
    return ok && keep_checkpoint(run, error) && write_frame(run, NULL, error);
}
