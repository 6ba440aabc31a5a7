// The part of reader.h for JSON and JSON Lines, with any layout and any order of keys.
#ifndef LOG_READ_JSON_H
#define LOG_READ_JSON_H

#include "log/read_json_record.h"
#include "log/reader.h"

// Where in the log the reader stands between calls.
typedef enum { AT_START, IN_HEADER, IN_FRAMES, IN_LINES, IN_FRAME, IN_RECORDS, AT_END } JsonStage;

typedef struct {
    TextStream *stream;
    LogFacts *facts;
    JsonStage stage, around_frame, around_records;
    JsonLevel header, frames, frame, records;
    bool has_header, has_frame_list;
    RecordKind kind; // of `records`

    TextPlace frame_place;
    unsigned frame_keys; // those met so far in this frame
    double frame_number, frame_time;

    JsonRecord current;
    // Records that came before their frame's number or time, as they do once keys are sorted.
    ARRAY(LogRecord *) early;
    size_t early_sent;
} JsonLog;

// `log` must be zeroed.
void json_log_open(JsonLog *log, TextStream *stream, LogFacts *facts);
bool json_log_read(JsonLog *log, const LogRecord **record, Error *error);
void json_log_close(JsonLog *log);

#endif
