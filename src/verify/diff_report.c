// The part of diff.h that tells what was found.
#include "verify/diff.h"

#include <inttypes.h>

// Enough to judge an error by, without the noise of a subtraction.
enum { ERROR_DIGITS = 3 };

static bool counts(const Diff *diff, RecordKind kind) {
    return diff->kinds & RECORD_BIT(kind);
}

// Of the counts alone.
static Tally sum_of_tallies(const Diff *diff) {
    Tally sum = {0};
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        if (!counts(diff, kind))
            continue;
        sum.matched += diff->tallies[kind].matched;
        sum.changed += diff->tallies[kind].changed;
        for (int side = 0; side < SIDES; side++)
            sum.unmatched[side] += diff->tallies[kind].unmatched[side];
    }
    return sum;
}

static const LogRecord *either_record(const Difference *difference) {
    return difference->records[difference->records[SIDE_A] ? SIDE_A : SIDE_B];
}

static void add_value(Text *out, const LogRecord *record, Field field) {
    if (log_field_is_text(field))
        text_add_json(out, record->values[field].text);
    else
        text_add_number(out, record->values[field].number, SHORTEST);
}

// The fields of a kind that this log has and the other lacks.
static FieldSet skipped_fields(const Diff *diff, Side side, RecordKind kind) {
    FieldSet others = diff->logs[!side].seen[kind];
    return counts(diff, kind) && others ? diff->logs[side].seen[kind] & ~others : 0;
}

static RecordSet skipped_kinds(const Diff *diff, Side side) {
    return diff->logs[side].facts->kinds & ~diff->kinds;
}

static void add_names(Text *out, uint32_t set, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (set & UINT32_C(1) << i)
            text_format(out, "%s%s", names[i], set >> i > 1 ? ", " : "");
}

static void add_skips(const Diff *diff, Side side, Text *out) {
    const DiffLog *log = &diff->logs[side];
    FieldSet fields = 0;
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        fields |= skipped_fields(diff, side, kind);
    RecordSet kinds = skipped_kinds(diff, side);
    if (fields || kinds) {
        text_format(out, "skipped, as only %s has them: ", log->name);
        add_names(out, kinds, log_record_names);
        text_add(out, fields && kinds ? ", " : "");
        add_names(out, fields, log_field_names);
        text_add_char(out, '\n');
    }
    if (log->facts->other_columns)
        text_format(out, "skipped, as unknown columns of %s: %s\n", log->name,
                    log->facts->other_columns);
}

static void add_contrast(const Diff *diff, Text *out, const char *what, double a, double b) {
    text_format(out, "%s: %s in %s, %s in %s\n", what, number_text(a).text, diff->logs[SIDE_A].name,
                number_text(b).text, diff->logs[SIDE_B].name);
}

// A line for each thing that bears on the verdict, other than the records.
static void add_notes(const Diff *diff, Text *out) {
    const LogFacts *a = diff->logs[SIDE_A].facts, *b = diff->logs[SIDE_B].facts;
    if (diff_of_dimensions(diff))
        add_contrast(diff, out, "dimensions", a->dimensions, b->dimensions);
    for (int i = 0; i < SUMMARY_NUMBERS; i++) {
        if (diff->summary_differences & 1U << i) {
            text_add(out, "summary ");
            add_contrast(diff, out, log_summary_names[i], a->summary[i], b->summary[i]);
        }
    }
    if (a->engine != 0 && b->engine != 0 && a->engine != b->engine)
        add_contrast(diff, out, "the logs were made by different versions of the engine", a->engine,
                     b->engine);
    if (diff->frames_skipped)
        add_contrast(diff, out, "skipped frame, as dt differs", a->dt, b->dt);
    else if (!diff->by_summary && a->has_summary && b->has_summary &&
             a->summary[SUMMARY_FRAMES] != b->summary[SUMMARY_FRAMES])
        add_contrast(diff, out, "the runs differ in their number of frames",
                     a->summary[SUMMARY_FRAMES], b->summary[SUMMARY_FRAMES]);
    for (int side = 0; side < SIDES; side++)
        add_skips(diff, side, out);
    if (sum_of_tallies(diff).matched == 0 && diff_is_same(diff))
        text_add(out, "no record was compared\n");
}

static void add_field_after(Text *out, const char *words, const LogRecord *record, Field field) {
    if (!log_record_has(record, field))
        return;
    text_add(out, words);
    add_value(out, record, field);
}

// Such as: hit between "ball" and "wall" at time 1.25 in frame 13
static void add_subject(Text *out, const LogRecord *record) {
    static const char *const nouns[RECORD_KINDS] = {"contact", "state", "totals", "body"};
    text_add(out, log_record_has(record, FIELD_EVENT) ? record->values[FIELD_EVENT].text
                                                      : nouns[record->kind]);
    add_field_after(out, " between ", record, FIELD_A);
    add_field_after(out, " and ", record, FIELD_B);
    add_field_after(out, record->kind == RECORD_STATES ? " of " : " ", record, FIELD_ID);
    add_field_after(out, " at time ", record, FIELD_TIME);
    add_field_after(out, " in frame ", record, FIELD_FRAME);
}

static void add_change(Text *out, const Difference *difference, Field field) {
    const LogRecord *a = difference->records[SIDE_A], *b = difference->records[SIDE_B];
    text_format(out, "  %s: expected ", log_field_names[field]);
    add_value(out, a, field);
    add_field_after(out, ", actual ", b, field);
    if (!log_field_is_text(field)) {
        text_add(out, ", off by ");
        text_add_number(out, b->values[field].number - a->values[field].number, ERROR_DIGITS);
    }
    text_add_char(out, '\n');
}

static void add_first(const Diff *diff, const Difference *first, Text *out) {
    text_add(out, "first difference: ");
    add_subject(out, either_record(first));
    text_add_char(out, '\n');
    for (int side = 0; side < SIDES; side++) {
        const char *role = side == SIDE_A ? "expected" : "actual";
        if (first->records[side])
            text_format(out, "  %s: %s:%" PRIu64 "\n", role, diff->logs[side].name,
                        first->records[side]->line);
        else
            text_format(out, "  %s: no such record in %s\n", role, diff->logs[side].name);
    }
    for (int field = 0; field < FIELDS; field++)
        if (first->fields & FIELD_BIT(field))
            add_change(out, first, field);
}

static void add_tally(const Tally *tally, RecordKind kind, Text *out) {
    text_format(out,
                "%s: %" PRIu64 " the same, %" PRIu64 " changed, %" PRIu64 " missing, %" PRIu64
                " extra\n",
                log_record_names[kind], tally->matched - tally->changed, tally->changed,
                tally->unmatched[SIDE_A], tally->unmatched[SIDE_B]);
    const char *lead = "  worst error: ";
    for (int field = 0; field < FIELDS; field++) {
        if (!(tally->measured & FIELD_BIT(field)))
            continue;
        text_format(out, "%s%s ", lead, log_field_names[field]);
        text_add_number(out, tally->worst[field], ERROR_DIGITS);
        lead = ", ";
    }
    text_add(out, tally->measured ? "\n" : "");
}

void diff_write_text(const Diff *diff, Text *out) {
    const Difference *first = diff_first(diff);
    if (first)
        add_first(diff, first, out);
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        if (counts(diff, kind))
            add_tally(&diff->tallies[kind], kind, out);
    add_notes(diff, out);
}

static void add_json_names(Text *out, uint32_t set, const char *const *names) {
    text_add_char(out, '[');
    for (int i = 0; names[i]; i++)
        if (set & UINT32_C(1) << i)
            text_format(out, "\"%s\"%s", names[i], set >> i > 1 ? "," : "");
    text_add_char(out, ']');
}

static void add_json_record(Text *out, const LogRecord *record) {
    if (!record) {
        text_add(out, "null");
        return;
    }
    text_format(out, "{\"line\":%" PRIu64, record->line);
    for (int field = 0; field < FIELDS; field++) {
        if (log_record_has(record, field)) {
            text_format(out, ",\"%s\":", log_field_names[field]);
            add_value(out, record, field);
        }
    }
    text_add_char(out, '}');
}

static void add_json_first(Text *out, const Difference *first) {
    if (!first) {
        text_add(out, "null");
        return;
    }
    text_format(out, "{\"kind\":\"%s\",\"fields\":", log_record_names[either_record(first)->kind]);
    add_json_names(out, first->fields, log_field_names);
    text_add(out, ",\"expected\":");
    add_json_record(out, first->records[SIDE_A]);
    text_add(out, ",\"actual\":");
    add_json_record(out, first->records[SIDE_B]);
    text_add_char(out, '}');
}

static void add_json_counts(Text *out, const Tally *tally) {
    text_format(out,
                "\"matched\":%" PRIu64 ",\"changed\":%" PRIu64 ",\"missing\":%" PRIu64
                ",\"extra\":%" PRIu64,
                tally->matched, tally->changed, tally->unmatched[SIDE_A], tally->unmatched[SIDE_B]);
}

static void add_json_kind(const Diff *diff, RecordKind kind, Text *out) {
    const Tally *tally = &diff->tallies[kind];
    text_format(out, ",\"%s\":{", log_record_names[kind]);
    add_json_counts(out, tally);
    text_add(out, ",\"worst\":{");
    for (int field = 0; field < FIELDS; field++)
        if (tally->measured & FIELD_BIT(field))
            text_format(out, "\"%s\":%s%s", log_field_names[field],
                        number_text(tally->worst[field]).text,
                        tally->measured >> field > 1 ? "," : "");
    text_add(out, "},\"skipped\":");
    add_json_names(out, skipped_fields(diff, SIDE_A, kind) | skipped_fields(diff, SIDE_B, kind),
                   log_field_names);
    text_add_char(out, '}');
}

static void add_json_notes(const Diff *diff, Text *out) {
    Text notes = {0};
    add_notes(diff, &notes);
    text_add(out, ",\"notes\":[");
    for (size_t start = 0, i = 0; i < notes.length; i++) {
        if (notes.bytes[i] != '\n')
            continue;
        notes.bytes[i] = '\0';
        text_add(out, start > 0 ? "," : "");
        text_add_json(out, notes.bytes + start);
        start = i + 1;
    }
    text_add_char(out, ']');
    out->failed |= notes.failed;
    text_free(&notes);
}

void diff_write_json(const Diff *diff, Text *out) {
    Tally sum = sum_of_tallies(diff);
    text_format(out, "{\"same\":%s,", diff_is_same(diff) ? "true" : "false");
    add_json_counts(out, &sum);
    text_add(out, ",\"first\":");
    add_json_first(out, diff_first(diff));
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        if (counts(diff, kind))
            add_json_kind(diff, kind, out);
    add_json_notes(diff, out);
    text_add(out, "}\n");
}
