#include "base/output.h"
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/process.h"
#include "cli/terminal.h"

#include <collsim/collsim.h>

#include <unistd.h>

static const Command *find_command(const char *name) {
    for (const Command *const *command = commands; name && *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

// Prints the command's help or, for none, the version.
static Status describe(const Command *command) {
    Text text = {0};
    Error error;
    if (command)
        help_write(&text, command);
    else
        text_add(&text, "collsim " COLLSIM_VERSION "\n");
    Status status = output_save(NULL, &text, &error) ? STATUS_OK : report_error(&error);
    text_free(&text);
    return status;
}

// A first word that names no command is a scenario, unless there is no such file and it looks like
// a slip.
static bool check_not_misspelt(const char *word, Error *error) {
    if (!word || strpbrk(word, "-./") || access(word, F_OK) == 0)
        return true;
    Guess guess = guess_for(word, strlen(word));
    for (const Command *const *command = commands; *command; command++)
        guess_consider(&guess, (*command)->name);
    return !guess.best || FAIL(error, STATUS_BAD_INPUT,
                               "\"%s\" is neither a command nor a file; did you mean `collsim %s`?",
                               word, guess.best);
}

static bool check_operands(const Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    size_t count = arguments->operands.count, most = (size_t)command->most_operands;
    if (count < (size_t)command->least_operands)
        return FAIL(error, STATUS_BAD_INPUT,
                    "too few arguments\nUsage: collsim %s %s [options]; see `collsim %s --help`",
                    command->name, command->operands, command->name);
    if (most > 0 && count > most)
        return FAIL(
            error, STATUS_BAD_INPUT,
            "unexpected argument \"%s\"\nUsage: collsim %s %s [options]; see `collsim %s --help`",
            arguments->operands.items[most], command->name, command->operands, command->name);
    return true;
}

static Status obey(const Arguments *arguments) {
    Error error;
    if (arguments_has(arguments, "help"))
        return describe(arguments->command);
    if (arguments_has(arguments, "version"))
        return describe(NULL);
    return check_operands(arguments, &error) ? arguments->command->main(arguments)
                                             : report_error(&error);
}

// Takes the command's name out of the words. Only -q may come before it.
static const Command *take_command(char ***words) {
    char **name = *words;
    while (*name && (strcmp(*name, "-q") == 0 || strcmp(*name, "--quiet") == 0))
        name++;
    const Command *command = find_command(*name);
    if (command)
        *name = *(*words)++;
    return command;
}

int main(int argc, char **argv) {
    guard_standard_streams();
    char **words = argv + (argc > 0);
    if (words[0] && strcmp(words[0], "help") == 0)
        return (int)describe(find_command(words[1]) ? find_command(words[1]) : commands[0]);

    const Command *named = take_command(&words);
    Arguments arguments = {0};
    Error error;
    bool parsed = (named || check_not_misspelt(words[0], &error)) &&
                  arguments_parse(&arguments, named ? named : commands[0], words, &error);
    Status status = parsed ? obey(&arguments) : report_error(&error);
    arguments_free(&arguments);
    resume_interrupt();
    return (int)status;
}
