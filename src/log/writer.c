#include "log/writer.h"

#include "base/glob.h"
#include "log/records.h"
#include "log/spool.h"
#include "log/xyz.h"
#include "model/pressure.h"

#include <float.h>

#define FRAME_RECORDS (~RECORD_BIT(RECORD_BODIES))

struct LogWriter {
    const Scenario *scenario;
    LogOptions options;
    Style style;
    Spool spool;
    bool *selected;          // by rank; null for all
    ARRAY(Rank) tracked;     // the bodies whose states are logged
    ARRAY(size_t) id_starts; // in `ids`: of each of those, and then the end
    Text ids;
    ARRAY(uint32_t) due;   // indices in `tracked` of those present in the latest sampled frame
    ARRAY(Rank) newcomers; // likewise, and they follow those
    Text newcomer_ids;
    ARRAY(size_t) newcomer_id_starts;
    Rank known; // the bodies that had come by the frame before
    Barometer barometer;
    int64_t first_frame;
    bool has_header, has_frames;
    // Of the frame being written.
    const Frame *frame;
    const LogSource *source;
    Text stamp;
};

static const Body *body_at(const LogWriter *writer, Rank number) {
    return is_newcomer(writer->scenario, number)
               ? writer->source->describe(writer->source->context, number)
               : &writer->scenario->bodies.items[number];
}

static bool matches_a_glob(const LogOptions *options, const char *id) {
    for (size_t i = 0; i < options->body_glob_count; i++)
        if (glob_matches(options->body_globs[i], id))
            return true;
    return false;
}

static bool is_selected(const LogWriter *writer, Rank number) {
    if (!writer->selected)
        return true;
    return is_newcomer(writer->scenario, number)
               ? matches_a_glob(&writer->options, body_at(writer, number)->id)
               : writer->selected[number];
}

static bool select_bodies(LogWriter *writer) {
    size_t count = writer->scenario->bodies.count;
    if (writer->options.body_glob_count == 0)
        return true;
    if (!(writer->selected = calloc(count, sizeof *writer->selected)))
        return false;
    for (size_t rank = 0; rank < count; rank++)
        writer->selected[rank] =
            matches_a_glob(&writer->options, writer->scenario->bodies.items[rank].id);
    return true;
}

static bool has_states(const LogWriter *writer, Rank number) {
    return body_at(writer, number)->traits->type != BODY_STATIC && is_selected(writer, number);
}

static void spell_id(const LogWriter *writer, Text *ids, Rank number) {
    if (writer->options.format == LOG_XYZ)
        xyz_add_name(ids, body_at(writer, number)->id);
    else
        add_id(ids, &writer->style, body_at(writer, number)->id);
}

static bool track_bodies(LogWriter *writer) {
    if (!log_holds(&writer->options, RECORD_STATES))
        return true;
    for (Rank rank = 0; rank < writer->scenario->bodies.count; rank++) {
        if (!has_states(writer, rank))
            continue;
        if (!ARRAY_PUSH(&writer->tracked, rank) ||
            !ARRAY_PUSH(&writer->id_starts, writer->ids.length))
            return false;
        spell_id(writer, &writer->ids, rank);
    }
    return !writer->ids.failed && ARRAY_PUSH(&writer->id_starts, writer->ids.length) &&
           ARRAY_RESERVE(&writer->due, writer->tracked.count);
}

LogWriter *log_writer_create(const Scenario *scenario, const LogOptions *options, Output *output,
                             Error *error) {
    ExtraSet extras = log_wanted_extras(options);
    if (!log_options_check(options, error) ||
        (extras & EXTRA_BIT(EXTRA_PRESSURE) && !check_has_pressure(scenario, error)))
        return NULL;
    LogWriter *writer = malloc(sizeof *writer);
    if (writer) {
        *writer = (LogWriter){
            .scenario = scenario,
            .options = *options,
            .style = {options->format == LOG_CSV, scenario->dimensions, options->precision,
                      scenario->turns, extras},
            .spool = {.output = output, .pool = options->pool, .cpus_busy = options->cpus_busy},
        };
        if (select_bodies(writer) && track_bodies(writer))
            return writer;
    }
    log_writer_destroy(writer);
    (void)OUT_OF_MEMORY(error);
    return NULL;
}

void log_writer_destroy(LogWriter *writer) {
    if (!writer)
        return;
    spool_free(&writer->spool);
    free(writer->selected);
    ARRAY_FREE(&writer->tracked);
    ARRAY_FREE(&writer->id_starts);
    ARRAY_FREE(&writer->due);
    ARRAY_FREE(&writer->newcomers);
    ARRAY_FREE(&writer->newcomer_id_starts);
    text_free(&writer->newcomer_ids);
    text_free(&writer->ids);
    text_free(&writer->stamp);
    free(writer);
}

static Spelt stamp_of(const LogWriter *writer) {
    return (Spelt){writer->stamp.bytes, writer->stamp.length};
}

static bool is_wanted(const LogWriter *writer, const ContactRecord *contact) {
    return (writer->options.events & EVENT_BIT(contact->event)) &&
           (is_selected(writer, contact->a) || is_selected(writer, contact->b));
}

static void add_contact_item(Text *text, const void *context, size_t index) {
    const LogWriter *writer = context;
    ContactRecord contact = writer->frame->contacts[index];
    if (!is_wanted(writer, &contact))
        return;
    const char *a = body_at(writer, contact.a)->id, *b = body_at(writer, contact.b)->id;
    // A newcomer's number says nothing of its id.
    bool turned = is_newcomer(writer->scenario, contact.b) && strcmp(a, b) > 0;
    turned ^= !is_selected(writer, turned ? contact.b : contact.a);
    if (turned)
        contact = contact_turned(contact);
    add_contact(text, &writer->style, (const char *[]){turned ? b : a, turned ? a : b},
                writer->frame->number, &contact);
}

static void add_state_of(Text *text, const LogWriter *writer, Rank number, const Text *ids,
                         const size_t starts[2]) {
    BodyState state = writer->source->body(writer->source->context, number);
    Spelt id = {ids->bytes + starts[0], starts[1] - starts[0]};
    if (writer->options.format == LOG_XYZ)
        xyz_add_state(text, &writer->style, writer->scenario, body_at(writer, number), number, id,
                      &state);
    else
        add_state(text, &writer->style, stamp_of(writer), id, &state);
}

static void add_state_item(Text *text, const void *context, size_t index) {
    const LogWriter *writer = context;
    if (index < writer->due.count) {
        uint32_t at = writer->due.items[index];
        add_state_of(text, writer, writer->tracked.items[at], &writer->ids,
                     &writer->id_starts.items[at]);
    } else {
        size_t at = index - writer->due.count;
        add_state_of(text, writer, writer->newcomers.items[at], &writer->newcomer_ids,
                     &writer->newcomer_id_starts.items[at]);
    }
}

static size_t count_states(const LogWriter *writer) {
    return writer->due.count + writer->newcomers.count;
}

static void add_body_item(Text *text, const void *context, size_t index) {
    const LogWriter *writer = context;
    Rank number = writer->known + (Rank)index;
    const Body *body = body_at(writer, number);
    if (body->traits->wall || !is_selected(writer, number))
        return;
    size_t start = text->length;
    add_body_record(text, &writer->style, body);
    if (writer->options.format == LOG_JSONL && !text->failed) { // a line each, not a comma
        memmove(text->bytes + start, text->bytes + start + 1, text->length - start - 1);
        text->bytes[text->length - 1] = '\n';
    }
}

// `key` names the list in JSON; without one, the items are bare lines.
static bool write_list(LogWriter *writer, const char *key, size_t count,
                       void (*add)(Text *, const void *, size_t), Error *error) {
    bool bracketed = key && !writer->style.csv;
    if (bracketed)
        text_add(&writer->spool.text, key);
    return spool_add_list(&writer->spool, &(List){count, add, writer, bracketed}, error);
}

static bool write_header(LogWriter *writer, Error *error) {
    Text *text = &writer->spool.text;
    bool json = writer->options.format == LOG_JSON;
    if (json)
        add_json_header(text, &writer->style, writer->scenario);
    for (RecordKind kind = 0; writer->style.csv && (int)kind < RECORD_KINDS; kind++)
        if (log_holds(&writer->options, kind))
            add_csv_header(text, &writer->style, kind);
    if (log_holds(&writer->options, RECORD_BODIES) &&
        !write_list(writer, json ? ",\"bodies\":" : NULL, writer->scenario->bodies.count,
                    add_body_item, error))
        return false;
    writer->known = (Rank)writer->scenario->bodies.count;
    if (json)
        text_add(text, ",\"frames\":[\n");
    return true;
}

// Whether the frame is one in which `every` asks for states and totals.
static bool is_sampled(const LogWriter *writer, int64_t number) {
    int64_t every = writer->options.every;
    return number == writer->scenario->frames || (every != EVERY_LAST && number % every == 0);
}

size_t log_states_due(const LogWriter *writer, int64_t frame) {
    return is_sampled(writer, frame) ? count_states(writer) : 0;
}

static void find_due(LogWriter *writer) {
    PresentWalk walk = {writer->tracked.items, writer->tracked.count, writer->source->next_present,
                        writer->source->context, 0};
    writer->due.count = 0;
    while (walk_next(&walk) != NO_RANK)
        writer->due.items[writer->due.count++] = (uint32_t)walk.passed - 1;
}

static Rank count_bodies(const LogWriter *writer) {
    return writer->source->body_count ? writer->source->body_count(writer->source->context)
                                      : (Rank)writer->scenario->bodies.count;
}

static bool find_newcomers(LogWriter *writer) {
    const LogSource *source = writer->source;
    Text *ids = &writer->newcomer_ids;
    Rank number = (Rank)writer->scenario->bodies.count;
    if (count_bodies(writer) == number || !log_holds(&writer->options, RECORD_STATES))
        return true;
    writer->newcomers.count = writer->newcomer_id_starts.count = 0;
    text_clear(ids);
    for (; (number = source->next_present(source->context, number)) != NO_RANK; number++) {
        if (!has_states(writer, number))
            continue;
        if (!ARRAY_PUSH(&writer->newcomers, number) ||
            !ARRAY_PUSH(&writer->newcomer_id_starts, ids->length))
            return false;
        spell_id(writer, ids, number);
    }
    return !ids->failed && ARRAY_PUSH(&writer->newcomer_id_starts, ids->length);
}

// Whether the frame has brought any that the list of bodies wants.
static bool has_arrivals(const LogWriter *writer) {
    for (Rank number = writer->known;
         log_holds(&writer->options, RECORD_BODIES) && number < count_bodies(writer); number++)
        if (is_selected(writer, number))
            return true;
    return false;
}

static bool write_arrivals(LogWriter *writer, const char *key, Error *error) {
    return !has_arrivals(writer) ||
           write_list(writer, key, count_bodies(writer) - writer->known, add_body_item, error);
}

static bool has_records(const LogWriter *writer) {
    const LogOptions *options = &writer->options;
    for (size_t i = 0; log_holds(options, RECORD_CONTACTS) && i < writer->frame->contact_count; i++)
        if (is_wanted(writer, &writer->frame->contacts[i]))
            return true;
    return is_sampled(writer, writer->frame->number) &&
           (count_states(writer) > 0 || log_holds(options, RECORD_TOTALS));
}

static bool write_records(LogWriter *writer, Error *error) {
    const LogOptions *options = &writer->options;
    if (log_holds(options, RECORD_CONTACTS) &&
        !write_list(writer, ",\"contacts\":", writer->frame->contact_count, add_contact_item,
                    error))
        return false;
    if (log_holds(options, RECORD_STATES) && is_sampled(writer, writer->frame->number) &&
        !write_list(writer, ",\"states\":", count_states(writer), add_state_item, error))
        return false;
    if (log_holds(options, RECORD_TOTALS) && is_sampled(writer, writer->frame->number)) {
        Totals totals = writer->source->totals(writer->source->context);
        double pressure =
            style_has(&writer->style, EXTRA_PRESSURE)
                ? barometer_read(&writer->barometer, writer->scenario, &totals, writer->frame->time)
                : 0;
        add_totals(&writer->spool.text, &writer->style, stamp_of(writer), &totals, pressure);
    }
    return true;
}

static bool write_csv_frame(LogWriter *writer, Error *error) {
    text_clear(&writer->stamp);
    add_frame_stamp(&writer->stamp, &writer->style, writer->frame);
    return writer->stamp.failed ? OUT_OF_MEMORY(error) : write_records(writer, error);
}

static bool write_xyz_frame(LogWriter *writer, Error *error) {
    if (!is_sampled(writer, writer->frame->number))
        return true;
    xyz_add_heading(&writer->spool.text, &writer->style, writer->scenario, writer->frame,
                    count_states(writer));
    return write_list(writer, NULL, count_states(writer), add_state_item, error);
}

static bool write_json_frame(LogWriter *writer, Error *error) {
    Text *text = &writer->spool.text;
    bool lines = writer->options.format == LOG_JSONL;
    if (writer->has_frames && !lines)
        text_add(text, ",\n");
    writer->has_frames = true;
    add_frame_stamp(text, &writer->style, writer->frame);
    if (!write_arrivals(writer, ",\"bodies\":", error) || !write_records(writer, error))
        return false;
    text_add(text, lines ? "}\n" : "}");
    return true;
}

static bool (*const FRAME_WRITERS[LOG_FORMATS])(LogWriter *, Error *) = {
    [LOG_JSON] = write_json_frame,
    [LOG_JSONL] = write_json_frame,
    [LOG_CSV] = write_csv_frame,
    [LOG_XYZ] = write_xyz_frame,
};

static bool write_frame(LogWriter *writer, Error *error) {
    const LogOptions *options = &writer->options;
    bool framed = options->records & FRAME_RECORDS;
    if (!framed && options->format != LOG_JSON)
        return write_arrivals(writer, NULL, error);
    if (!has_arrivals(writer) &&
        (!framed || ((options->skip_empty || writer->style.csv) && !has_records(writer))))
        return true;
    return FRAME_WRITERS[options->format](writer, error);
}

bool log_write_frame(LogWriter *writer, const Frame *frame, const LogSource *source, Error *error) {
    writer->frame = frame;
    writer->source = source;
    if (!writer->has_header && !write_header(writer, error))
        return false;
    writer->has_header = true;
    if (frame->number < writer->first_frame) {
        writer->known = count_bodies(writer);
        if (style_has(&writer->style, EXTRA_PRESSURE))
            writer->barometer = (Barometer){frame->time, source->totals(source->context).virial};
        return true;
    }
    if (is_sampled(writer, frame->number)) {
        find_due(writer);
        if (!find_newcomers(writer))
            return OUT_OF_MEMORY(error);
    }
    bool written = write_frame(writer, error) && spool_drain_if_full(&writer->spool, error);
    writer->known = count_bodies(writer);
    return written;
}

void log_begin_at(LogWriter *writer, int64_t frame) {
    writer->first_frame = frame;
}

static bool can_describe_frame(const LogWriter *writer) {
    Rank listed = (Rank)writer->scenario->bodies.count;
    for (Rank number = writer->has_header ? writer->known : listed; number < count_bodies(writer);
         number++)
        if (!body_at(writer, number))
            return false;
    for (size_t i = 0; i < writer->frame->contact_count; i++)
        if (!body_at(writer, writer->frame->contacts[i].a) ||
            !body_at(writer, writer->frame->contacts[i].b))
            return false;
    return true;
}

void archive_log_writer(Archive *archive, LogWriter *writer, const Frame *frame,
                        const LogSource *source) {
    writer->frame = frame;
    writer->source = source;
    writer->first_frame =
        (int64_t)archive_whole(archive, (uint64_t)writer->first_frame, (uint64_t)frame->number + 1);
    writer->has_header = archive_flag(archive, writer->has_header);
    writer->has_frames = archive_flag(archive, writer->has_frames);
    writer->known = (Rank)archive_whole(archive, writer->known, count_bodies(writer));
    writer->barometer.time = archive_number(archive, writer->barometer.time, DBL_MAX);
    writer->barometer.virial = archive_number(archive, writer->barometer.virial, DBL_MAX);
    archive_require(archive, frame->number < writer->first_frame || can_describe_frame(writer),
                    "its log wants a body that is long gone");
}

bool log_flush(LogWriter *writer, Error *error) {
    return spool_drain(&writer->spool, error);
}

bool log_write_end(LogWriter *writer, const Summary *summary, Error *error) {
    if (writer->options.format == LOG_JSON) {
        text_add(&writer->spool.text, writer->has_frames ? "\n]" : "]");
        add_json_summary(&writer->spool.text, &writer->style, summary);
    }
    return log_flush(writer, error);
}
