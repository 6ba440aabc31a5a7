#include "run/record.h"

Rank next_in_sim(const void *sim, Rank from) {
    return sim_present(sim, from);
}

static BodyState body_of(const void *sim, Rank rank) {
    return sim_body(sim, rank);
}

static Totals totals_of(const void *sim) {
    return sim_totals(sim);
}

static Rank body_count(const void *sim) {
    return sim_body_count(sim);
}

static const Body *describe(const void *sim, Rank number) {
    return sim_describe(sim, number);
}

static LogSource source_of(const Sim *sim) {
    return (LogSource){sim, next_in_sim, body_of, totals_of, body_count, describe};
}

bool record_frame(LogWriter *writer, const Sim *sim, Error *error) {
    Frame frame = sim_frame(sim);
    LogSource source = source_of(sim);
    return log_write_frame(writer, &frame, &source, error);
}

void archive_recording(Archive *archive, LogWriter *writer, const Sim *sim) {
    Frame frame = sim_frame(sim);
    LogSource source = source_of(sim);
    archive_log_writer(archive, writer, &frame, &source);
}

bool record_end(LogWriter *writer, const Sim *sim, Error *error) {
    Summary summary = sim_summary(sim);
    return log_write_end(writer, &summary, error);
}
