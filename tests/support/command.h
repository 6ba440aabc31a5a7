// Runs the command, found at $COLLSIM, as a user would.
//
// Each test has a scratch directory, which is removed when the test's process ends. Strings that
// these functions return last until then too. Anything that goes wrong fails the test.
#ifndef TESTS_SUPPORT_COMMAND_H
#define TESTS_SUPPORT_COMMAND_H

#include "base/error.h"
#include "support/suite.h"

#include <string.h>

typedef struct {
    int status; // 128 + N if ended by signal N
    const char *out, *err;
} Outcome;

// The command with these arguments, in the scratch directory, with empty standard input.
#define COLLSIM(...) run_collsim((const char *const[]){__VA_ARGS__, NULL})
Outcome run_collsim(const char *const *arguments);

// A line for `sh`, likewise. In it, "$COLLSIM" is the command and "$ROOT" the top of the project.
Outcome run_shell(const char *format, ...) PRINTF_LIKE(1);

// Absolute paths.
const char *scratch_path(const char *name);
const char *project_path(const char *name);

// Writes a scratch file, making its folders, and returns its absolute path.
const char *scratch_write(const char *name, const char *text);

// The same with each ' turned into ", so that JSON in a test needs no backslashes.
const char *scratch_write_json(const char *name, const char *text);

// A scratch file's text, or null if there is no such file.
const char *scratch_read(const char *name);

// Turns each ' into ".
const char *double_quoted(const char *text);

// Check cannot carry a long message, so these show only the start of a text.
#define ASSERT_CONTAINS(text, part) assert_contains(text, part, __FILE__, __LINE__)
#define ASSERT_STATUS(outcome, expected) assert_status(outcome, expected, __FILE__, __LINE__)
void assert_contains(const char *text, const char *part, const char *file, int line);
void assert_status(Outcome outcome, int expected, const char *file, int line);

#endif
