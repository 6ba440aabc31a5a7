#include "verify/golden.h"

#include "base/hash.h"
#include "syntax/hints.h"
#include "verify/mismatch.h"
#include "verify/scenario_paths.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum { KEY_LOG, KEY_EVENTS, KEY_WITH, KEY_BODY, KEY_EVERY, KEY_TOLERANCE, KEY_RELATIVE, KEYS };
static const char *const key_names[KEYS] = {"log",   "events",    "with",    "body",
                                            "every", "tolerance", "relative"};

// Lets one value stand for a list of one.
static const Json *next_of(const Json *values, const Json *previous) {
    if (values->kind == JSON_LIST)
        return previous ? previous->next : values->first;
    return previous ? NULL : values;
}

// As on the command line: "hit,enter", "all" or "none".
static bool add_names(const Json *json, const char *const *names, int count, unsigned *set,
                      Error *error) {
    const char *text = "";
    if (!json_string(json, &text, error))
        return false;
    do {
        size_t length = strcspn(text, ", ");
        Phrase word = phrase("%.*s", (int)length, text);
        int index = log_find_name(names, text, length);
        if (index >= 0)
            *set |= 1U << index;
        else if (same_word(word.text, "all"))
            *set |= (1U << count) - 1;
        else if (!same_word(word.text, "none"))
            return JSON_FAIL(json, error, "%s cannot hold %s%s", json_name(json).text,
                             quoted(word.text).text,
                             did_you_mean(word.text, names, (size_t)count).text);
        text += length + strspn(text + length, ", ");
    } while (*text);
    return true;
}

static bool read_set(const Json *json, const char *const *names, int count, unsigned *set,
                     Error *error) {
    if (!json)
        return true;
    *set = 0;
    for (const Json *item = NULL; (item = next_of(json, item));)
        if (!add_names(item, names, count, set, error))
            return false;
    return true;
}

static bool read_globs(const Json *json, Arena *arena, LogOptions *log, Error *error) {
    if (!json)
        return true;
    const char **globs = arena_alloc(arena, json->count + 1, sizeof *globs);
    if (!globs)
        return OUT_OF_MEMORY(error);
    log->body_globs = globs;
    for (const Json *item = NULL; (item = next_of(json, item));)
        if (!json_id(item, arena, &globs[log->body_glob_count++], error))
            return false;
    return true;
}

static bool read_every(const Json *json, int64_t *every, Error *error) {
    if (!json || json->kind != JSON_STRING)
        return json_whole(json, 1, LARGEST_WHOLE, every, error);
    return same_word(json->text, "last") ||
           JSON_FAIL(json, error, "\"every\" must be a whole number or \"last\"");
}

static bool read_tolerance(const Json *json, DiffOptions *options, Error *error) {
    if (!json || json->kind != JSON_OBJECT)
        return json_number(json, 0, LARGEST_NUMBER, &options->absolute, error);
    JSON_EACH(member, json) {
        double amount = 0;
        Error cause;
        if (!json_number(member, 0, LARGEST_NUMBER, &amount, error))
            return false;
        if (!diff_loosen(options, member->key, strlen(member->key), amount, &cause))
            return KEY_FAIL(member, error, "%s", cause.message);
    }
    return true;
}

static bool applies_to_log(const char *fields, const LogOptions *log) {
    DiffOptions named = {0};
    Error ignored;
    bool applies = !diff_loosen(&named, fields, strlen(fields), 0, &ignored);
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        applies |= log_holds(log, kind) && named.loosened[kind];
    return applies;
}

static void doubt_tolerance(const Golden *golden, const Json *json, double dt,
                            const Warnings *warnings) {
    if (golden->diff.absolute > dt && log_holds(&golden->log, RECORD_CONTACTS))
        place_warning(json->place, warnings,
                      "\"tolerance\" also lets a contact's time be off by %s, which is longer than "
                      "a frame; give one for each field, as in {\"position\": %s}",
                      number_text(golden->diff.absolute).text,
                      number_text(golden->diff.absolute).text);
    JSON_EACH(member, json) {
        if (golden->log.records && !applies_to_log(member->key, &golden->log))
            place_warning(member->key_place, warnings,
                          "the tolerance for %s has nothing to apply to in this golden log",
                          quoted(member->key).text);
    }
}

static void doubt_relative(const Golden *golden, const Json *json, const Scenario *scenario,
                           const Warnings *warnings) {
    double share = golden->diff.relative;
    if (share >= 1)
        place_warning(
            json->place, warnings,
            "a \"relative\" of %s lets a value fall to 0; it is a fraction, so 1%% is 0.01",
            number_text(share).text);
    else if (share * (double)scenario->frames > 1 && log_holds(&golden->log, RECORD_CONTACTS))
        place_warning(json->place, warnings,
                      "\"relative\" also lets a late contact's time be off by longer than a frame; "
                      "give a \"tolerance\" for each field, as in {\"position\": 0.5}");
}

static bool read_settings(Golden *golden, const Json *settings, Arena *arena, Error *error) {
    if (!settings || settings->kind == JSON_BOOL) {
        golden->requested = settings && settings->boolean;
        return true;
    }
    golden->requested = true;
    LogOptions *log = &golden->log;
    const Json *found[KEYS];
    return json_members(settings, key_names, KEYS, found, error) &&
           read_set(found[KEY_LOG], log_record_names, RECORD_KINDS, &log->records, error) &&
           read_set(found[KEY_EVENTS], log_event_names, EVENT_KINDS, &log->events, error) &&
           read_set(found[KEY_WITH], log_extra_names, EXTRAS, &log->extras, error) &&
           read_globs(found[KEY_BODY], arena, log, error) &&
           read_every(found[KEY_EVERY], &log->every, error) &&
           read_tolerance(found[KEY_TOLERANCE], &golden->diff, error) &&
           json_number(found[KEY_RELATIVE], 0, LARGEST_NUMBER, &golden->diff.relative, error);
}

bool golden_read(Golden *golden, const Json *settings, const Scenario *scenario, Arena *arena,
                 const Warnings *warnings, Error *error) {
    *golden = (Golden){
        .last_frame = scenario->frames, .log = DEFAULT_LOG_OPTIONS, .diff = DEFAULT_DIFF_OPTIONS};
    golden->log.records |= RECORD_BIT(RECORD_STATES);
    golden->log.every = EVERY_LAST;
    golden->log.skip_empty = true;
    golden->diff.same_kinds = true;
    if (!read_settings(golden, settings, arena, error))
        return false;
    if (golden->log.records == RECORD_BIT(RECORD_CONTACTS) && !golden->log.events)
        return JSON_FAIL(settings, error, "a golden log of no events could never fail");
    ExtraSet idle = golden->log.extras & ~log_wanted_extras(&golden->log);
    for (int extra = 0; extra < EXTRAS; extra++)
        if (idle & EXTRA_BIT(extra))
            place_warning(json_get(settings, key_names[KEY_WITH])->place, warnings,
                          "\"%s\" is a field of %s, which \"log\" leaves out",
                          log_extra_names[extra], log_record_names[log_kind_with(extra)]);
    golden->diff.use_summaries = golden->log.records == 0;
    const Json *tolerance = json_get(settings, key_names[KEY_TOLERANCE]);
    if (tolerance)
        doubt_tolerance(golden, tolerance, scenario->dt, warnings);
    const Json *relative = json_get(settings, key_names[KEY_RELATIVE]);
    if (relative)
        doubt_relative(golden, relative, scenario, warnings);
    return true;
}

// As part of a file's name on any system. A long one ends in a hash of the whole.
static void add_variant(Text *path, const char *variant) {
    enum { LONGEST = 100 };
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789._-+=,[]";
    size_t end = path->length + LONGEST;
    const char *at = variant;
    for (text_add_char(path, '.'); *at && path->length < end; at++)
        text_format(path, strchr(plain, *at) ? "%c" : "%%%02X", (unsigned char)*at);
    if (*at)
        text_format(path, "~%016" PRIx64, hash_bytes(0, variant, strlen(variant)));
}

static bool find_file(Golden *golden, const char *scenario_path, const char *variant,
                      Error *error) {
    size_t length = strlen(scenario_path), extension = strlen(".json");
    if (length > extension && same_word(scenario_path + length - extension, ".json"))
        length -= extension;
    text_clear(&golden->path);
    text_add_bytes(&golden->path, scenario_path, length);
    if (*variant)
        add_variant(&golden->path, variant);
    text_add(&golden->path, GOLDEN_SUFFIX);
    if (golden->path.failed)
        return OUT_OF_MEMORY(error);
    // One that is there but cannot be read must not pass for none.
    golden->exists =
        access(text_string(&golden->path), F_OK) == 0 || (errno != ENOENT && errno != ENAMETOOLONG);
    return true;
}

bool golden_locate(Golden *golden, const char *scenario_path, const char *variant, Error *error) {
    if (!find_file(golden, scenario_path, "", error))
        return false;
    if (!*variant)
        return true;
    golden->requested |= golden->exists;
    return find_file(golden, scenario_path, variant, error);
}

void golden_free(Golden *golden) {
    text_free(&golden->path);
    text_free(&golden->fresh);
}

static bool compare_streams(const Golden *golden, TextStream *expected, TextStream *actual,
                            bool *same, Text *report, Error *error) {
    Diff diff;
    Mismatch mismatch = {.last_frame = golden->last_frame};
    DiffOptions options = golden->diff;
    if (report)
        options.listener = mismatch_listener(&mismatch);
    bool ok = diff_logs(&diff, expected, actual, &options, error);
    *same = ok && diff_is_same(&diff);
    if (ok && !*same && report) {
        text_format(report, "this run differs from %s; if it should, run again with --update\n",
                    expected->name);
        mismatch_write(&mismatch, &diff, report);
    }
    mismatch_free(&mismatch);
    diff_free(&diff);
    return ok;
}

bool golden_compare(const Golden *golden, bool *same, Text *report, const Warnings *warnings,
                    Error *error) {
    FILE *memory = fmemopen(golden->fresh.bytes, golden->fresh.length, "r");
    if (!memory)
        return OUT_OF_MEMORY(error);
    TextStream *expected = text_stream_open(text_string(&golden->path), warnings, error);
    TextStream *actual = expected ? text_stream_borrow(memory, "this run", error) : NULL;
    bool ok = actual && compare_streams(golden, expected, actual, same, report, error);
    text_stream_close(actual);
    text_stream_close(expected);
    (void)fclose(memory);
    return ok;
}
