// What a log is to hold, and in which form.
#ifndef LOG_OPTIONS_H
#define LOG_OPTIONS_H

#include "base/error.h"
#include "base/pool.h"
#include "log/format.h"

#include <stdatomic.h>

// As `every`: states and totals in the last frame alone.
enum { EVERY_LAST = 0 };

typedef struct {
    LogFormat format;
    RecordSet records;
    EventSet events;
    const char *const *body_globs; // with any, only records that involve a match
    size_t body_glob_count;
    int64_t every;
    bool skip_empty;
    int precision;
    ExtraSet extras;
    Pool *pool;                   // to format large frames with; or null
    const atomic_bool *cpus_busy; // while it is true the pool is left idle; or null
} LogOptions;

#define DEFAULT_LOG_OPTIONS                                                                        \
    ((LogOptions){.records = RECORD_BIT(RECORD_CONTACTS), .events = DEFAULT_EVENTS, .every = 1})

static inline bool log_holds(const LogOptions *options, RecordKind kind) {
    return options->records & RECORD_BIT(kind);
}

// Refuses kinds of record that cannot share one file of the format.
bool log_options_check(const LogOptions *options, Error *error);

// Of all that bears on the bytes of a log. It is stored in checkpoints.
uint64_t log_options_hash(const LogOptions *options);

// The kinds of contact that the simulation must keep for this log.
EventSet log_wanted_events(const LogOptions *options);

// Likewise, the extras that it must work out.
ExtraSet log_wanted_extras(const LogOptions *options);

#endif
