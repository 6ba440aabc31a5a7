#include "log/options.h"

#include "base/hash.h"

bool log_options_check(const LogOptions *options, Error *error) {
    bool several = options->records & (options->records - 1);
    if (options->format == LOG_XYZ && options->records != RECORD_BIT(RECORD_STATES))
        return FAIL(error, STATUS_BAD_INPUT,
                    "XYZ holds states and nothing else; give them a file of their own, as in -o "
                    "states=states.xyz");
    if (several && options->format == LOG_CSV)
        return FAIL(error, STATUS_BAD_INPUT,
                    "one CSV holds one kind of record; use JSON, or give each kind a file of its "
                    "own, as in -o contacts=contacts.csv -o states=states.csv");
    if (several && options->format == LOG_JSONL && log_holds(options, RECORD_BODIES))
        return FAIL(error, STATUS_BAD_INPUT,
                    "JSON Lines has no header to hold the bodies; use JSON, or give them a file of "
                    "their own with -o bodies=FILE");
    return true;
}

uint64_t log_options_hash(const LogOptions *options) {
    const uint64_t words[] = {
        options->format,           options->records,    log_wanted_events(options),
        (uint64_t)options->every,  options->skip_empty, (uint64_t)options->precision,
        log_wanted_extras(options)};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = hash_word(hash, words[i]);
    for (size_t i = 0; i < options->body_glob_count; i++)
        hash = hash_bytes(hash, options->body_globs[i], strlen(options->body_globs[i]));
    return hash;
}

EventSet log_wanted_events(const LogOptions *options) {
    return log_holds(options, RECORD_CONTACTS) ? options->events : 0;
}

ExtraSet log_wanted_extras(const LogOptions *options) {
    ExtraSet possible = 0;
    for (int extra = 0; extra < EXTRAS; extra++)
        possible |= log_holds(options, log_kind_with(extra)) ? EXTRA_BIT(extra) : 0;
    return options->extras & possible;
}
