// Messages and progress, all on standard error.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/error.h"

#include <stdint.h>

// Prints the error and returns its status. After an interrupt it prints nothing, since the
// interrupt is the cause.
Status report_error(const Error *error);

// One line, which may stand in for a progress bar. Any thread may call it.
void report_line(const char *format, ...) PRINTF_LIKE(1);

Warnings terminal_warnings(void);

// For a terminal that can show it, and never with NO_COLOR.
bool wants_color(int descriptor);

// A bar that shows only on a terminal, and only once the work has proved to be long.
typedef struct {
    bool enabled, shown;
    const char *unit;
    double started, due;
} Progress;

// `unit` is what is counted, as in "frames".
Progress progress_start(const char *unit, bool quiet);
void progress_update(Progress *progress, uint64_t done, uint64_t total);

// Wipes the bar, at the end or to make way for standard output. A later update draws it again.
void progress_clear(Progress *progress);

#endif
