// A command is a table of options and a function. The tables drive both parsing and --help.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/error.h"

typedef struct {
    const char *name;  // without its dashes
    char letter;       // or 0
    const char *value; // what --help calls the value; null for a flag
    const char *help;  // --help wraps it
} Option;

typedef struct {
    const char *title;
    const Option *options; // ends with {0}
} OptionGroup;

enum { MAX_OPTION_GROUPS = 6 };

typedef struct Arguments Arguments;

typedef struct {
    const char *name;
    const char *operands;              // as in "SCENARIO..."
    const char *summary;               // a few words, for the list of commands
    const char *details;               // a paragraph or more, which --help wraps; or null
    const char *examples;              // lines, each with its line end
    int least_operands, most_operands; // 0 as the most is any number
    const OptionGroup *groups[MAX_OPTION_GROUPS + 1];
    // Returns the exit status, having reported any error; see report_error in terminal.h.
    Status (*main)(const Arguments *arguments);
} Command;

// Ends with a null. The first is the one to run when none is named.
extern const Command *const commands[];

extern const Command run_command;
extern const Command check_command;
extern const Command test_command;
extern const Command diff_command;
extern const Command batch_command;
extern const Command render_command;

// Every command takes these: --quiet, --help and --version.
extern const OptionGroup general_options;

// The command's groups and then general_options; null past the end.
const OptionGroup *command_group(const Command *command, int index);

#endif
