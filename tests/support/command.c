#include "support/command.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 64, CANNOT_START = 127 };

static Arena strings;
static char project[PATH_MAX], sandbox[PATH_MAX]; // the sandbox holds scratch/, stdout and stderr

static char *keep(Text *text) {
    char *kept = arena_text(&strings, text_string(text), text->length);
    ck_assert(kept && !text->failed);
    text_free(text);
    return kept;
}

static char *join(const char *directory, const char *name) {
    Text path = {0};
    text_format(&path, "%s/%s", directory, name);
    return keep(&path);
}

static void remove_sandbox(void) {
    pid_t child = fork();
    if (child == 0) {
        execlp("rm", "rm", "-rf", sandbox, (char *)NULL);
        _exit(CANNOT_START);
    }
    waitpid(child, NULL, 0);
    arena_free(&strings);
}

static void prepare(void) {
    if (*sandbox)
        return;
    const char *temporary = getenv("TMPDIR"), *command = getenv("COLLSIM");
    char *made = mkdtemp(join(temporary ? temporary : "/tmp", "collsim-test-XXXXXX"));
    ck_assert(made && realpath(made, sandbox) && getcwd(project, sizeof project));
    ck_assert(atexit(remove_sandbox) == 0 && mkdir(join(sandbox, "scratch"), 0777) == 0);
    command = command ? command : "build/collsim";
    ck_assert(setenv("COLLSIM", command[0] == '/' ? command : join(project, command), 1) == 0);
    ck_assert(setenv("ROOT", project, 1) == 0);
}

const char *project_path(const char *name) {
    prepare();
    return join(project, name);
}

const char *scratch_path(const char *name) {
    prepare();
    return join(join(sandbox, "scratch"), name);
}

static const char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    Text text = {0};
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        text_add_bytes(&text, block, length);
    ck_assert(!ferror(file));
    ck_assert(fclose(file) == 0);
    return keep(&text);
}

const char *scratch_read(const char *name) {
    return read_file(scratch_path(name));
}

const char *scratch_write(const char *name, const char *text) {
    char *path = join(scratch_path("."), name);
    for (char *slash = path + strlen(sandbox); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return scratch_path(name);
}

const char *double_quoted(const char *text) {
    Text changed = {0};
    for (; *text; text++)
        text_add_bytes(&changed, *text == '\'' ? "\"" : text, 1);
    return keep(&changed);
}

const char *scratch_write_json(const char *name, const char *text) {
    return scratch_write(name, double_quoted(text));
}

static bool redirect(int descriptor, const char *path, int flags) {
    int file = open(path, flags | O_CLOEXEC, 0666);
    return file >= 0 && dup2(file, descriptor) == descriptor;
}

static Outcome run_program(const char *const *words) {
    const char *directory = scratch_path("."), *out = join(sandbox, "stdout"),
               *err = join(sandbox, "stderr");
    pid_t child = fork();
    if (child == 0) {
        // A background job, as the tests may be, starts with Ctrl-C ignored.
        (void)signal(SIGINT, SIG_DFL);
        const int writing = O_WRONLY | O_CREAT | O_TRUNC;
        if (words[0] && chdir(directory) == 0 && redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
            redirect(STDOUT_FILENO, out, writing) && redirect(STDERR_FILENO, err, writing))
            execvp(words[0], (char *const *)words);
        _exit(CANNOT_START);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    return (Outcome){WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                     read_file(out), read_file(err)};
}

Outcome run_collsim(const char *const *arguments) {
    prepare();
    const char *words[MAX_ARGUMENTS + 2] = {getenv("COLLSIM")};
    for (int i = 0; arguments[i]; i++) {
        ck_assert(i < MAX_ARGUMENTS);
        words[i + 1] = arguments[i];
    }
    return run_program(words);
}

Outcome run_shell(const char *format, ...) {
    char line[16384];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ck_assert(length >= 0 && (size_t)length < sizeof line);
    return run_program((const char *const[]){"sh", "-c", line, NULL});
}

void assert_contains(const char *text, const char *part, const char *file, int line) {
    ck_assert_msg(text && strstr(text, part), "%s:%d: no \"%.500s\" in \"%.1200s\"", file, line,
                  part, text ? text : "(null)");
}

void assert_status(Outcome outcome, int expected, const char *file, int line) {
    ck_assert_msg(outcome.status == expected, "%s:%d: status %d, not %d\n%.500s\n%.1200s", file,
                  line, outcome.status, expected, outcome.out, outcome.err);
}
