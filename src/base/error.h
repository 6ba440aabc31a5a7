// The library never prints or exits: a function that can fail returns false and fills an Error.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

// The values are the command's exit statuses.
typedef enum {
    STATUS_OK = 0,
    STATUS_MISMATCH = 1,  // a test or a comparison failed
    STATUS_BAD_INPUT = 2, // or bad usage
    STATUS_UNFINISHED = 3 // I/O, memory or a limit
} Status;

enum { ERROR_MESSAGE_SIZE = 2048 };

typedef struct {
    Status status;
    bool located; // the message already begins "FILE:LINE:COLUMN: error: "
    char message[ERROR_MESSAGE_SIZE];
} Error;

// Where advice goes that does not stop a run. A null `report` drops it.
typedef struct {
    void (*report)(void *context, const char *message);
    void *context;
} Warnings;

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void error_format(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);

// Both are false, so that a caller can `return FAIL(...)`.
#define FAIL(error, ...) (error_format(error, __VA_ARGS__), false)
#define OUT_OF_MEMORY(error) FAIL(error, STATUS_UNFINISHED, "out of memory")

bool error_is_out_of_memory(const Error *error);

// What an `errno` means. Unlike strerror, any thread may call it.
typedef struct {
    char text[128];
} Reason;
Reason system_reason(int code);

// The message is a whole line, with its own "warning: " and no line end.
void warnings_add(const Warnings *warnings, const char *format, ...) PRINTF_LIKE(2);

#endif
