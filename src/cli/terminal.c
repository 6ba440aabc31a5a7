#include "cli/terminal.h"

#include "cli/process.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// The bar leaves the cursor at the start of its line, so this wipes it.
#define ERASE_LINE "\033[K"

static const double PROGRESS_DELAY = 1.0, PROGRESS_PERIOD = 0.1; // seconds

static bool is_screen(int descriptor) {
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool wants_color(int descriptor) {
    const char *no_color = getenv("NO_COLOR");
    return is_screen(descriptor) && !(no_color && *no_color);
}

// A failure to write to standard error has nowhere to be reported.
void report_line(const char *format, ...) {
    char line[2 * ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(line, sizeof line, format, arguments) >= 0)
        (void)fprintf(stderr, "%s%s\n", is_screen(STDERR_FILENO) ? ERASE_LINE : "", line);
    va_end(arguments);
}

Status report_error(const Error *error) {
    if (!interrupted())
        report_line("%s%s", error->located ? "" : "collsim: error: ", error->message);
    return error->status;
}

static void report_warning(void *context, const char *message) {
    (void)context;
    bool located = strncmp(message, "warning: ", strlen("warning: ")) != 0;
    report_line("%s%s", located ? "" : "collsim: ", message);
}

Warnings terminal_warnings(void) {
    return (Warnings){.report = report_warning};
}

Progress progress_start(const char *unit, bool quiet) {
    double now = clock_seconds();
    return (Progress){
        .enabled = !quiet && is_screen(STDERR_FILENO),
        .unit = unit,
        .started = now,
        .due = now + PROGRESS_DELAY,
    };
}

static int screen_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void draw(const Progress *progress, uint64_t done, uint64_t total, double elapsed) {
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    double share = (double)done / (double)total;
    double left = ceil(elapsed / share - elapsed);
    char line[128];
    if (snprintf(line, sizeof line,
                 "[%-*.*s] %3.0f%%  %" PRIu64 "/%" PRIu64 " %s  %.0f:%02.0f left", width,
                 (int)(share * width), full, floor(100 * share), done, total, progress->unit,
                 floor(left / 60), fmod(left, 60)) > 0)
        (void)fprintf(stderr, ERASE_LINE "%.*s\r", screen_width() - 1, line);
}

void progress_update(Progress *progress, uint64_t done, uint64_t total) {
    if (!progress->enabled || done == 0)
        return;
    double now = clock_seconds();
    if (now < progress->due)
        return;
    draw(progress, done, total, now - progress->started);
    progress->shown = true;
    progress->due = now + PROGRESS_PERIOD;
}

void progress_clear(Progress *progress) {
    if (progress->shown)
        (void)fputs(ERASE_LINE, stderr);
    progress->shown = false;
}
