// meter TIMES PROGRAM ARGUMENT...: prints what one run cost, as JSON on standard error.
// A child's peak memory starts at its parent's, so this small program must be the parent.
#include "harness/require.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double wall_seconds(void) {
    struct timespec now;
    require(clock_gettime(CLOCK_MONOTONIC, &now) == 0, "no clock");
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static void run(char **command) {
    pid_t child;
    int status;
    require(posix_spawn(&child, command[0], NULL, NULL, command, environ) == 0,
            "cannot start the command");
    require(waitpid(child, &status, 0) == child && status == 0, "the command failed");
}

int main(int argc, char **argv) {
    long times = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    require(times > 0, "usage: meter TIMES PROGRAM ARGUMENT...");
    double start = wall_seconds();
    for (long i = 0; i < times; i++)
        run(argv + 2);
    double wall = wall_seconds() - start;

    struct rusage usage;
    require(getrusage(RUSAGE_CHILDREN, &usage) == 0, "cannot read the command's usage");
    double cpu = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    fprintf(stderr, "{\"cpu\": %.9f, \"wall\": %.9f, \"megabytes\": %.3f}\n", cpu / (double)times,
            wall / (double)times, (double)usage.ru_maxrss * 1024 / 1e6);
    return EXIT_SUCCESS;
}
