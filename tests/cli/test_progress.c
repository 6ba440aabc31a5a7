// Each command that may take long shows a bar on a terminal.
#include "base/array.h"
#include "scenes.h"
#include "support/command.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 30000 };

// None ends by itself. The totals are the scenario's `frames`, and the count of 1:1e8:1.
static const struct {
    const char *scenario, *arguments, *total;
} LONG_JOBS[] = {
    {ENDLESS, "run s.json --log none", "/1000000000000000 frames"},
    {ENDLESS, "render s.json -f svg", "/1000000000000000 frames"},
    {BALL_AND_WALL, "batch s.json -j 1 --vary bodies.ball.mass=1:1e8:1", "/100000000 runs"},
};

// A bar ends with a carriage return.
static void read_bar(int terminal, char *shown, size_t room) {
    struct pollfd waiting = {.fd = terminal, .events = POLLIN};
    size_t length = 0;
    while (length + 1 < room && !memchr(shown, '\r', length) &&
           poll(&waiting, 1, PATIENCE_MILLISECONDS) > 0 && read(terminal, shown + length, 1) == 1)
        length++;
    shown[length] = '\0';
}

START_TEST(a_long_job_shows_its_bar) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    const char *name = terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0
                           ? ptsname(terminal)
                           : NULL;
    if (!name)
        SKIP("there are no pseudo-terminals");
    // Held open, so that the terminal does not hang up before the command has opened it.
    int screen = open(name, O_WRONLY | O_NOCTTY);
    ck_assert_int_ge(screen, 0);
    scratch_write_json("s.json", LONG_JOBS[_i].scenario);
    Outcome started = run_shell("TERM=vt100 \"$COLLSIM\" %s >/dev/null 2>%s & echo $!",
                                LONG_JOBS[_i].arguments, name);
    pid_t job = (pid_t)strtol(started.out, NULL, 10);
    ck_assert_int_gt(job, 0);

    char shown[256] = "";
    read_bar(terminal, shown, sizeof shown);
    kill(job, SIGKILL);
    close(screen);
    close(terminal);
    ASSERT_CONTAINS(shown, LONG_JOBS[_i].total);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_long_job_shows_its_bar, 0, COUNT_OF(LONG_JOBS));
}
