#include "verify/diff.h"

#include "verify/matcher.h"

#include <float.h>

enum { LEAST_ROUND = 2048 }; // records read between two rounds of matching

typedef struct {
    TextStream *stream;
    bool ended;
    double latest; // how far its clock has come
} Feed;

typedef struct {
    Diff *diff;
    const DiffOptions *options;
    Feed feeds[SIDES];
    Side turn;
    Tolerance clock_tolerance;
    double too_late; // a record from before this has missed its chance of a partner
    Matcher matcher;
} Comparison;

static bool nothing_in_common(const Diff *diff, Error *error) {
    const char *holds[SIDES] = {"no records", "no records"};
    for (int side = 0; side < SIDES; side++)
        for (int kind = RECORD_KINDS - 1; kind >= 0; kind--)
            if (diff->logs[side].facts->kinds & RECORD_BIT(kind))
                holds[side] = log_record_names[kind];
    return FAIL(error, STATUS_BAD_INPUT,
                "there is nothing to compare: %s holds %s, and %s holds %s",
                diff->logs[SIDE_A].name, holds[SIDE_A], diff->logs[SIDE_B].name, holds[SIDE_B]);
}

// CSV says at once what it holds, but JSON may hold anything until it has been read.
static RecordSet possible_kinds(const DiffLog *log) {
    return log->facts->kinds ? log->facts->kinds : RECORD_BIT(RECORD_KINDS) - 1;
}

static bool plan(Comparison *comparison, Error *error) {
    Diff *diff = comparison->diff;
    const DiffLog *a = &diff->logs[SIDE_A], *b = &diff->logs[SIDE_B];
    diff->kinds = possible_kinds(a) & possible_kinds(b);
    if (!diff->kinds)
        return nothing_in_common(diff, error);

    FieldSet any = 0;
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        Tally *tally = &diff->tallies[kind];
        if (!(diff->kinds & RECORD_BIT(kind)))
            continue;
        tally->options = comparison->options;
        any |= tally->fields = a->facts->fields[kind] & b->facts->fields[kind];
        for (int field = TEXT_FIELDS; field < FIELDS; field++)
            tally->tolerances[field] = diff_tolerance(comparison->options, kind, field);
        Field clock;
        if (matcher_clock(tally, &clock))
            comparison->clock_tolerance = tally->tolerances[clock];
    }
    if (!any)
        return FAIL(error, STATUS_BAD_INPUT, "%s and %s have no field in common to compare",
                    a->name, b->name);
    if (diff_is_timed(comparison->options) && !(any & FIELD_BIT(FIELD_TIME)))
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs both logs to have times, not ignored",
                    comparison->options->until < INFINITY ? "until" : "from");
    return true;
}

// Runs at two frame rates can meet the same contacts at the same times, but not in the same frames.
static void skip_frames_of_unequal_length(Diff *diff) {
    double a = diff->logs[SIDE_A].facts->dt, b = diff->logs[SIDE_B].facts->dt;
    if (a == 0 || b == 0 || tolerance_accepts((Tolerance){.relative = DEFAULT_TOLERANCE}, a, b))
        return;
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        if ((diff->tallies[kind].fields & CLOCK_FIELDS) == CLOCK_FIELDS) {
            diff->tallies[kind].fields &= ~FIELD_BIT(FIELD_FRAME);
            diff->frames_skipped = true;
        }
    }
}

// Either log may tell.
static void take_periods(Diff *diff) {
    Vec a = diff->logs[SIDE_A].facts->period, b = diff->logs[SIDE_B].facts->period;
    diff->tallies[RECORD_CONTACTS].period = diff->tallies[RECORD_STATES].period =
        vec_is_zero(a) ? b : a;
}

// The log that is behind, so that partners arrive together; by turns while they are level.
static Side side_to_read(Comparison *comparison) {
    const Feed *a = &comparison->feeds[SIDE_A], *b = &comparison->feeds[SIDE_B];
    if (a->ended || b->ended)
        return a->ended ? SIDE_B : SIDE_A;
    if (!tolerance_accepts(comparison->clock_tolerance, a->latest, b->latest))
        return a->latest < b->latest ? SIDE_A : SIDE_B;
    return comparison->turn = !comparison->turn;
}

static bool read_one(Comparison *comparison, Side side, Error *error) {
    Diff *diff = comparison->diff;
    Feed *feed = &comparison->feeds[side];
    const LogRecord *record;
    if (!log_read(diff->logs[side].reader, &record, error))
        return false;
    feed->ended = !record;
    if (!record || !(diff->kinds & RECORD_BIT(record->kind)))
        return true;
    diff->logs[side].seen[record->kind] |= record->fields;
    if (!diff_selects(comparison->options, record))
        return true;

    Field clock;
    if (matcher_clock(&diff->tallies[record->kind], &clock)) {
        double at = record->values[clock].number;
        if (at < comparison->too_late)
            return TEXT_FAIL(feed->stream, ((TextPlace){record->line, 1}), error,
                             "this record is far out of order; sort a log this long by %s",
                             log_field_names[clock]);
        feed->latest = greater(feed->latest, at);
    }
    return matcher_add(&comparison->matcher, side, record, error);
}

static bool all_read(const Comparison *comparison) {
    return comparison->feeds[SIDE_A].ended && comparison->feeds[SIDE_B].ended;
}

// Logs that are alike are then read equally far, and no record can take another's twin because its
// own is yet to come.
static bool read_two(Comparison *comparison, Error *error) {
    for (int i = 0; i < 2 && !all_read(comparison); i++)
        if (!read_one(comparison, side_to_read(comparison), error))
            return false;
    return true;
}

// Gives up on the older half of the time that records have waited, but on none that a log in order
// could still bring a partner for.
static bool make_room(Comparison *comparison, Error *error) {
    double horizon = INFINITY;
    for (int side = 0; side < SIDES; side++)
        if (!comparison->feeds[side].ended)
            horizon = lesser(horizon, comparison->feeds[side].latest);
    double oldest = matcher_oldest(&comparison->matcher);
    if (oldest >= horizon)
        return true;
    double margin = tolerance_at(comparison->clock_tolerance, greater(fabs(oldest), fabs(horizon)));
    double cutoff = lesser(oldest / 2 + horizon / 2, horizon - 2 * margin);
    if (cutoff <= oldest)
        return true;
    comparison->too_late = greater(comparison->too_late, cutoff + margin);
    return matcher_settle(&comparison->matcher, cutoff, error);
}

static bool match_records(Comparison *comparison, Error *error) {
    Matcher *matcher = &comparison->matcher;
    size_t patience = comparison->options->patience;
    size_t least_round = patience < LEAST_ROUND ? patience : LEAST_ROUND;
    while (!all_read(comparison)) {
        // A round sorts all that wait, so it must bring in a fixed share of new ones.
        size_t goal = matcher_count(matcher) + matcher_count(matcher) / 4 + least_round + 1;
        while (matcher_count(matcher) < goal && !all_read(comparison))
            if (!read_two(comparison, error))
                return false;
        skip_frames_of_unequal_length(comparison->diff);
        take_periods(comparison->diff);
        Rest rest = all_read(comparison)                ? REST_NONE
                    : matcher_count(matcher) > patience ? REST_IN_ORDER
                                                        : REST_IN_ANY_ORDER;
        matcher_pair(matcher, rest);
        if (rest == REST_IN_ORDER && matcher_count(matcher) > patience &&
            !make_room(comparison, error))
            return false;
    }
    return matcher_settle(matcher, INFINITY, error);
}

static void compare_summaries(Diff *diff, const DiffOptions *options) {
    const LogFacts *a = diff->logs[SIDE_A].facts, *b = diff->logs[SIDE_B].facts;
    diff->by_summary = a->has_summary && b->has_summary && !a->has_frames && !b->has_frames &&
                       options->use_summaries && !diff_is_filtered(options);
    for (int i = diff->frames_skipped ? SUMMARY_TIME : 0; diff->by_summary && i < SUMMARY_NUMBERS;
         i++) {
        Field like = i == SUMMARY_TIME ? FIELD_TIME : FIELD_FRAME;
        if (!tolerance_accepts(diff_tolerance(options, RECORD_TOTALS, like), a->summary[i],
                               b->summary[i]))
            diff->summary_differences |= 1U << i;
    }
}

// Spreadsheets may leave off the last line end, so CSV that is cut within a row's last number looks
// whole. It shows only when that number is the beginning of the one in the other log.
static bool check_last_number(const Comparison *comparison, Side side, Error *error) {
    const Difference *first = diff_first(comparison->diff);
    if (!first || !first->fields || first->fields != first->records[side]->open_end)
        return true;
    Field field = 0;
    while (FIELD_BIT(field) != first->fields)
        field++;
    if (log_field_is_text(field))
        return true;
    NumberText part = number_text(first->records[side]->values[field].number);
    NumberText whole = number_text(first->records[!side]->values[field].number);
    return strncmp(part.text, whole.text, strlen(part.text)) != 0 ||
           TEXT_FAIL(comparison->feeds[side].stream, comparison->feeds[side].stream->place, error,
                     "the file is cut short: it ends in %s where the other has %s", part.text,
                     whole.text);
}

static bool have_other_fields(const Diff *diff) {
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        FieldSet a = diff->logs[SIDE_A].seen[kind], b = diff->logs[SIDE_B].seen[kind];
        if (a && b && a != b)
            return true;
    }
    return false;
}

bool diff_logs(Diff *diff, TextStream *expected, TextStream *actual, const DiffOptions *options,
               Error *error) {
    *diff = (Diff){.strict = options->strict, .unfiltered = diff_unfiltered_kinds(options)};
    Comparison comparison = {.diff = diff,
                             .options = options,
                             .feeds = {{expected, false, -DBL_MAX}, {actual, false, -DBL_MAX}},
                             .too_late = -INFINITY};
    for (int side = 0; side < SIDES; side++) {
        DiffLog *log = &diff->logs[side];
        log->name = comparison.feeds[side].stream->name;
        log->reader = log_reader_open(comparison.feeds[side].stream, options->ignored, error);
        if (!log->reader)
            return false;
        log->facts = log_reader_facts(log->reader);
    }
    bool ok = plan(&comparison, error) &&
              matcher_start(&comparison.matcher, diff->tallies, error) &&
              match_records(&comparison, error);
    matcher_free(&comparison.matcher);
    if (!ok)
        return false;

    RecordSet a = diff->logs[SIDE_A].facts->kinds, b = diff->logs[SIDE_B].facts->kinds;
    diff->kinds &= options->same_kinds ? a | b : a & b;
    diff->fields_differ = options->same_kinds && have_other_fields(diff);
    compare_summaries(diff, options);
    return (diff->kinds || nothing_in_common(diff, error)) &&
           check_last_number(&comparison, SIDE_A, error) &&
           check_last_number(&comparison, SIDE_B, error);
}

void diff_free(Diff *diff) {
    for (int side = 0; side < SIDES; side++)
        log_reader_close(diff->logs[side].reader);
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        tally_free(&diff->tallies[kind]);
}

bool diff_of_dimensions(const Diff *diff) {
    double a = diff->logs[SIDE_A].facts->dimensions, b = diff->logs[SIDE_B].facts->dimensions;
    return a != 0 && b != 0 && a != b;
}

bool diff_of_lengths(const Diff *diff) {
    const LogFacts *a = diff->logs[SIDE_A].facts, *b = diff->logs[SIDE_B].facts;
    return a->has_summary && b->has_summary &&
           a->summary[SUMMARY_FRAMES] != b->summary[SUMMARY_FRAMES];
}

static const Difference *earlier(const Difference *a, const Difference *b) {
    return b && difference_record(b) && (!a || moment_before(b->moment, a->moment)) ? b : a;
}

const Difference *diff_first_of(const Diff *diff, Change change) {
    const Difference *first = NULL;
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        if (diff->kinds & RECORD_BIT(kind))
            first = earlier(first, &diff->tallies[kind].first_of[change]);
    return first;
}

const Difference *diff_first(const Diff *diff) {
    const Difference *first = NULL;
    for (int change = 0; change < CHANGES; change++)
        first = earlier(first, diff_first_of(diff, change));
    return first;
}

static bool found_a_difference(const Diff *diff) {
    return diff_first(diff) || diff_of_dimensions(diff) || diff->fields_differ ||
           diff->summary_differences;
}

bool diff_is_empty(const Diff *diff) {
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        if (diff->kinds & ~diff->unfiltered & RECORD_BIT(kind) && diff->tallies[kind].matched > 0)
            return false;
    return !diff->by_summary && !found_a_difference(diff);
}

bool diff_is_same(const Diff *diff) {
    return !found_a_difference(diff) && !(diff->strict && diff_is_empty(diff));
}
