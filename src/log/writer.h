// Writes one log, a frame at a time, in memory that does not grow with the run. To send kinds of
// record to files of their own, make a writer for each. run/record.h feeds one from a simulation.
#ifndef LOG_WRITER_H
#define LOG_WRITER_H

#include "base/archive.h"
#include "base/output.h"
#include "log/options.h"
#include "model/presence.h"

// Where the writer looks up what a Frame does not hold. Several threads may call `body` at once.
typedef struct {
    const void *context;
    NextPresent next_present;
    BodyState (*body)(const void *context, Rank rank);
    Totals (*totals)(const void *context);
    // These may be null for a run that has no newcomers.
    Rank (*body_count)(const void *context);
    const Body *(*describe)(const void *context, Rank number);
} LogSource;

typedef struct LogWriter LogWriter;

// Null and an error, or a writer that has written nothing yet. The scenario and the output must
// outlive it, and the caller commits or discards the output.
LogWriter *log_writer_create(const Scenario *scenario, const LogOptions *options, Output *output,
                             Error *error);
void log_writer_destroy(LogWriter *writer);

// About how many states it will write for that frame: as many as when it last wrote any.
size_t log_states_due(const LogWriter *writer, int64_t frame);

// Has it leave out the frames before this one.
void log_begin_at(LogWriter *writer, int64_t frame);

// What a flushed writer needs to go on with its log, given the frame that it is to write next.
void archive_log_writer(Archive *archive, LogWriter *writer, const Frame *frame,
                        const LogSource *source);

// Give it every frame in turn.
bool log_write_frame(LogWriter *writer, const Frame *frame, const LogSource *source, Error *error);

// Sends on what is buffered, which is always whole frames.
bool log_flush(LogWriter *writer, Error *error);

// Ends the log and flushes it.
bool log_write_end(LogWriter *writer, const Summary *summary, Error *error);

#endif
