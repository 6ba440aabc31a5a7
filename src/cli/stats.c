#include "cli/stats.h"

#include "cli/process.h"
#include "cli/terminal.h"

#include <inttypes.h>

Stats stats_start(bool enabled) {
    return (Stats){.enabled = enabled, .mark = clock_seconds()};
}

void stats_charge(Stats *stats, Stage stage) {
    if (!stats->enabled)
        return;
    double now = clock_seconds();
    stats->seconds[stage] += now - stats->mark;
    stats->mark = now;
}

static void report_pairs(PairStats pairs) {
    if (pairs.grid_sweeps == 0 || pairs.grid_sweeps == pairs.sweeps)
        report_line("broad phase: %s", pairs.grid_sweeps > 0 ? "grid" : "tree");
    else
        report_line("broad phase: grid in %" PRIu64 " of %" PRIu64 " full sweeps, else tree",
                    pairs.grid_sweeps, pairs.sweeps);
    if (pairs.grid_sweeps > 0)
        report_line("  %-27s %14" PRIu64 " pairs", "in neighbouring cells", pairs.cells);
    report_line("  %-27s %14" PRIu64 " pairs", "whose boxes meet", pairs.boxes);
    report_line("  %-27s %14" PRIu64 " pairs", "whose shapes meet", pairs.shapes);
}

void stats_report(const Stats *stats, const Sim *sim) {
    if (!stats->enabled)
        return;
    const double *seconds = stats->seconds;
    Summary summary = sim_summary(sim);
    PhaseStats phases[SIM_PHASES];
    sim_stats(sim, phases);

    report_line("%-18s %10s %14s", "phase", "seconds", "count");
    report_line("%-18s %10.4f %14" PRIu64 " bodies", "load", seconds[STAGE_LOAD], summary.bodies);
    report_line("%-18s %10.4f", "start", seconds[STAGE_START]);
    report_line("%-18s %10.4f %14" PRId64 " frames", "simulate", seconds[STAGE_STEP],
                summary.frames);
    for (const PhaseStats *phase = phases; phase < phases + SIM_PHASES; phase++)
        report_line("  %-16s %10.4f %14" PRIu64 " %s", phase->name, phase->seconds, phase->count,
                    phase->unit);
    report_line("%-18s %10.4f", "write", seconds[STAGE_LOG]);
    report_line("%-18s %10.4f", "total",
                seconds[STAGE_LOAD] + seconds[STAGE_START] + seconds[STAGE_STEP] +
                    seconds[STAGE_LOG]);
    report_pairs(sim_pair_stats(sim));
}
