#include "log/reader.h"

#include "log/read_csv.h"
#include "log/read_json.h"

const char *const log_summary_names[] = {"frames", "time", "bodies", "hits", "jams", NULL};

struct LogReader {
    LogFacts facts;
    bool is_json;
    JsonLog json;
    CsvLog csv;
};

// Finds JSON below a stray line too, so that the complaint is about that line and not about CSV.
static bool has_line_of_json(TextStream ahead) {
    for (int previous = '\n', byte; (byte = text_stream_take(&ahead)) != EOF; previous = byte)
        if (previous == '\n' && byte == '{' && json_peek(&ahead) == '"')
            return true;
    return false;
}

static bool starts_like_json(TextStream *stream) {
    TextStream ahead = text_stream_preview(stream);
    int first = json_peek(&ahead);
    // JSON Lines is the one format that has nothing to write for a run with no records.
    if (first == EOF)
        return log_format_of_path(stream->name, LOG_CSV) == LOG_JSONL;
    text_stream_take(&ahead);
    // A title above a CSV header may open with a bracket too.
    if (first == '[')
        return json_peek(&ahead) == '{' || json_peek(&ahead) == ']';
    return first == '{' || has_line_of_json(ahead);
}

LogReader *log_reader_open(TextStream *stream, const FieldSet *unwanted, Error *error) {
    LogReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    for (int kind = 0; kind < RECORD_KINDS; kind++)
        reader->facts.fields[kind] = log_kind_fields(kind) & ~(unwanted ? unwanted[kind] : 0);

    reader->is_json = starts_like_json(stream);
    if (reader->is_json)
        json_log_open(&reader->json, stream, &reader->facts);
    if (reader->is_json || csv_log_open(&reader->csv, stream, &reader->facts, error))
        return reader;
    log_reader_close(reader);
    return NULL;
}

void log_reader_close(LogReader *reader) {
    if (!reader)
        return;
    json_log_close(&reader->json);
    csv_log_close(&reader->csv);
    free(reader);
}

bool log_read(LogReader *reader, const LogRecord **record, Error *error) {
    *record = NULL;
    return reader->is_json ? json_log_read(&reader->json, record, error)
                           : csv_log_read(&reader->csv, record, error);
}

const LogFacts *log_reader_facts(const LogReader *reader) {
    return &reader->facts;
}
