#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_format(Error *error, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    error->located = false;
    if (vsnprintf(error->message, sizeof error->message, format, arguments) < 0)
        error->message[0] = '\0';
    va_end(arguments);
}

bool error_is_out_of_memory(const Error *error) {
    Error lack;
    (void)OUT_OF_MEMORY(&lack);
    return error->status == lack.status && strcmp(error->message, lack.message) == 0;
}

Reason system_reason(int code) {
    Reason reason;
    if (strerror_r(code, reason.text, sizeof reason.text) != 0)
        (void)snprintf(reason.text, sizeof reason.text, "error %d", code);
    return reason;
}

void warnings_add(const Warnings *warnings, const char *format, ...) {
    if (!warnings || !warnings->report)
        return;
    char message[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(message, sizeof message, format, arguments) >= 0)
        warnings->report(warnings->context, message);
    va_end(arguments);
}
