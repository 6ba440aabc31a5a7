#include "verify/scenario_paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// The directories that the search is inside, so that a link back to one of them is not followed.
typedef struct Ancestor {
    const struct stat *status;
    const struct Ancestor *parent;
} Ancestor;

static bool search(ScenarioPaths *paths, const char *folder, const Ancestor *ancestors,
                   Error *error);

static bool cannot_read(const char *path, Error *error) {
    if (errno == ENOMEM)
        return OUT_OF_MEMORY(error);
    return FAIL(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, system_reason(errno).text);
}

static bool ends_with(const char *name, const char *suffix) {
    size_t length = strlen(name), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(name + length - suffix_length, suffix) == 0;
}

bool is_golden_path(const char *path) {
    return ends_with(path, GOLDEN_SUFFIX);
}

static bool is_scenario_name(const char *name) {
    return name[0] != '_' && ends_with(name, ".json") && !is_golden_path(name);
}

static bool is_ancestor(const struct stat *status, const Ancestor *ancestor) {
    for (; ancestor; ancestor = ancestor->parent)
        if (ancestor->status->st_dev == status->st_dev &&
            ancestor->status->st_ino == status->st_ino)
            return true;
    return false;
}

static bool visit(ScenarioPaths *paths, const char *folder, const char *name,
                  const Ancestor *ancestors, Error *error) {
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = arena_alloc(&paths->arena, size, 1);
    if (!path)
        return OUT_OF_MEMORY(error);
    (void)snprintf(path, size, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);

    // A scenario that cannot be examined is still listed, so that loading it says what is wrong.
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return is_ancestor(&status, ancestors) ||
               search(paths, path, &(Ancestor){&status, ancestors}, error);
    return !is_scenario_name(name) || ARRAY_PUSH(&paths->files, path) || OUT_OF_MEMORY(error);
}

static bool search(ScenarioPaths *paths, const char *folder, const Ancestor *ancestors,
                   Error *error) {
    DIR *directory = opendir(folder);
    if (!directory)
        return cannot_read(folder, error);
    bool ok = true;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry) {
            ok = errno == 0 || cannot_read(folder, error);
            break;
        }
        ok = entry->d_name[0] == '.' || visit(paths, folder, entry->d_name, ancestors, error);
    }
    closedir(directory);
    return ok;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_folder(ScenarioPaths *paths, const char *folder, const struct stat *status,
                       Error *error) {
    size_t before = paths->files.count;
    if (!search(paths, folder, &(Ancestor){status, NULL}, error)) {
        paths->files.count = before;
        return false;
    }
    if (paths->files.count == before)
        return FAIL(error, STATUS_BAD_INPUT, "there is no scenario (*.json) under %s", folder);
    qsort(paths->files.items + before, paths->files.count - before, sizeof *paths->files.items,
          compare_paths);
    return true;
}

bool scenario_paths_add(ScenarioPaths *paths, const char *path, Error *error) {
    if (strcmp(path, "-") != 0) {
        struct stat status;
        if (stat(path, &status) != 0)
            return cannot_read(path, error);
        if (S_ISDIR(status.st_mode))
            return add_folder(paths, path, &status, error);
    }
    const char *copy = arena_text(&paths->arena, path, strlen(path));
    return (copy && ARRAY_PUSH(&paths->files, copy)) || OUT_OF_MEMORY(error);
}

void scenario_paths_free(ScenarioPaths *paths) {
    ARRAY_FREE(&paths->files);
    arena_free(&paths->arena);
}
