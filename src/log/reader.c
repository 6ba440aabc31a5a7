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

// A title above a CSV header may open with a bracket too, so it takes a second look to tell.
static bool starts_like_json(TextStream *stream) {
    TextStream ahead = text_stream_preview(stream);
    int first = json_peek(&ahead);
    text_stream_take(&ahead);
    if (first == '[')
        return json_peek(&ahead) == '{' || json_peek(&ahead) == ']';
    // JSON Lines is the one format that has nothing to write for a run with no records.
    return first == '{' || (first == EOF && log_format_of_path(stream->name, LOG_CSV) == LOG_JSONL);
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
