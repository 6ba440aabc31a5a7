#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): asks for O_TMPFILE

#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DRAFT_NAMES = 10000, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static bool cannot_write(const Output *output, Error *error) {
    if (output->target.failed || output->draft.failed)
        return OUT_OF_MEMORY(error);
    return FAIL(error, STATUS_UNFINISHED, "cannot write %s: %s", output->path,
                system_reason(errno).text);
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// `directory` holds PATH_MAX bytes.
static bool directory_of(const char *path, char *directory) {
    int length = snprintf(directory, PATH_MAX, "%.*s.", (int)(base_name(path) - path), path);
    return length > 0 && length < PATH_MAX;
}

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Unlike realpath, this follows a link whose target does not exist yet.
static void follow_links(Text *target, const char *path) {
    text_add(target, path);
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[PATH_MAX];
        const char *link = text_string(target);
        ssize_t length = readlink(link, next, sizeof next);
        if (length <= 0)
            return;
        target->length = next[0] == '/' ? 0 : (size_t)(base_name(link) - link);
        text_add_bytes(target, next, (size_t)length);
    }
}

typedef struct {
    char text[sizeof "/proc/self/fd/-2147483648"];
} DescriptorPath;

static DescriptorPath descriptor_path(int descriptor) {
    DescriptorPath path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

static bool create_nameless_draft(Output *output) {
#ifdef O_TMPFILE
    char directory[PATH_MAX];
    if (!directory_of(text_string(&output->target), directory))
        return false;
    output->descriptor = open(directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (output->descriptor < 0)
        return false;
    if (access(descriptor_path(output->descriptor).text, F_OK) == 0)
        return true;
    close(output->descriptor); // without /proc it could never be given a name
#endif
    output->descriptor = -1;
    return false;
}

static bool create_draft_at(Output *output, const char *name) {
    output->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    return output->descriptor >= 0;
}

static bool link_draft_at(Output *output, const char *name) {
    return linkat(AT_FDCWD, descriptor_path(output->descriptor).text, AT_FDCWD, name,
                  AT_SYMLINK_FOLLOW) == 0;
}

static bool name_draft(Output *output, bool (*claim)(Output *, const char *name)) {
    const char *target = text_string(&output->target);
    for (int attempt = 0; attempt < MAX_DRAFT_NAMES; attempt++) {
        text_add_bytes(&output->draft, target, (size_t)(base_name(target) - target));
        text_format(&output->draft, ".collsim-%ld-%d.tmp", (long)getpid(), attempt);
        if (!output->draft.failed && claim(output, text_string(&output->draft)))
            return true;
        text_clear(&output->draft);
        if (output->draft.failed || errno != EEXIST)
            break;
    }
    return false;
}

// `old` is the file to be replaced, or null.
static bool open_draft(Output *output, const struct stat *old) {
    output->kind = OUTPUT_DRAFT;
    follow_links(&output->target, output->path);
    // A rename would replace even a read-only file.
    if (output->target.failed || (old && access(output->path, W_OK) != 0))
        return false;
    if (!create_nameless_draft(output) && !name_draft(output, create_draft_at))
        return false;
    if (old) {
        // Only root may give a file away, and some file systems have no permissions to keep.
        if (fchown(output->descriptor, old->st_uid, old->st_gid) != 0)
            (void)!fchown(output->descriptor, (uid_t)-1, old->st_gid);
        (void)fchmod(output->descriptor, old->st_mode & PERMISSION_BITS);
    }
    return true;
}

// A name such as /dev/stdout may stand for a regular file that the shell holds open.
static bool names_a_descriptor(const char *path) {
    static const char *const prefixes[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/",
                                           NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (strncmp(path, *prefix, strlen(*prefix)) == 0)
            return true;
    return false;
}

static bool open_path(Output *output) {
    struct stat old;
    if (stat(output->path, &old) != 0)
        return errno == ENOENT && *base_name(output->path) && open_draft(output, NULL);
    if (S_ISREG(old.st_mode) && !names_a_descriptor(output->path))
        return open_draft(output, &old);
    output->kind = OUTPUT_STREAM;
    int append = S_ISREG(old.st_mode) ? O_APPEND : 0;
    output->descriptor = open(output->path, O_WRONLY | O_NOCTTY | O_CLOEXEC | append);
    return output->descriptor >= 0;
}

bool output_open(Output *output, const char *path, Error *error) {
    if (!path || strcmp(path, "-") == 0) {
        *output =
            (Output){.kind = OUTPUT_STDOUT, .descriptor = STDOUT_FILENO, .path = "standard output"};
        return true;
    }
    *output = (Output){.descriptor = -1, .path = path};
    if (open_path(output))
        return true;
    cannot_write(output, error);
    output_discard(output);
    return false;
}

Output output_to_memory(Text *memory) {
    return (Output){.kind = OUTPUT_MEMORY, .memory = memory};
}

// Whoever shares a pipe or terminal with us may have made it non-blocking.
static bool await_room(int descriptor) {
    struct pollfd wait = {.fd = descriptor, .events = POLLOUT};
    return errno == EAGAIN && poll(&wait, 1, -1) > 0;
}

bool output_write(Output *output, const char *bytes, size_t length, Error *error) {
    if (output->kind == OUTPUT_MEMORY) {
        text_add_bytes(output->memory, bytes, length);
        return !output->memory->failed || OUT_OF_MEMORY(error);
    }
    for (size_t done = 0; done < length;) {
        ssize_t written = write(output->descriptor, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (!await_room(output->descriptor))
            return cannot_write(output, error);
    }
    return true;
}

bool output_drain(Output *output, Text *text, Error *error) {
    size_t length = text->length;
    text_clear(text);
    return text->failed ? OUT_OF_MEMORY(error) : output_write(output, text->bytes, length, error);
}

static bool close_descriptor(Output *output) {
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0;
}

// Closing comes first, because a network file system may report a full disk only then.
static bool publish_draft(Output *output) {
    if ((output->draft.length == 0 && !name_draft(output, link_draft_at)) ||
        !close_descriptor(output) ||
        rename(text_string(&output->draft), text_string(&output->target)) != 0)
        return false;
    text_clear(&output->draft);
    return true;
}

bool output_commit(Output *output, Error *error) {
    bool done = output->kind == OUTPUT_DRAFT
                    ? publish_draft(output)
                    : output->kind != OUTPUT_STREAM || close_descriptor(output);
    if (!done)
        cannot_write(output, error);
    output_discard(output);
    return done;
}

void output_discard(Output *output) {
    if (output->kind == OUTPUT_STREAM || output->kind == OUTPUT_DRAFT)
        close_descriptor(output);
    if (output->draft.length > 0)
        unlink(text_string(&output->draft));
    text_free(&output->target);
    text_free(&output->draft);
    *output = (Output){0};
}

bool output_save(const char *path, Text *text, Error *error) {
    Output output;
    bool saved = output_open(&output, path, error) && output_drain(&output, text, error) &&
                 output_commit(&output, error);
    output_discard(&output);
    return saved;
}

static bool stat_directory(const char *path, struct stat *status) {
    char directory[PATH_MAX];
    return directory_of(path, directory) && stat(directory, status) == 0;
}

bool output_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0)
        return S_ISREG(first.st_mode) && stat(b, &second) == 0 && same_inode(&first, &second);
    return strcmp(base_name(a), base_name(b)) == 0 && stat_directory(a, &first) &&
           stat_directory(b, &second) && same_inode(&first, &second);
}
