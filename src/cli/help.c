#include "cli/help.h"

enum { PAGE_WIDTH = 80, HELP_COLUMN = 26 };

// Continues a line that has reached `indent`.
static void add_wrapped(Text *text, const char *words, int indent) {
    int column = indent;
    while (*words) {
        int length = (int)strcspn(words, " \n");
        if (column > indent && column + 1 + length >= PAGE_WIDTH) {
            text_format(text, "\n%*s", indent, "");
            column = indent;
        }
        text_format(text, "%s%.*s", column > indent ? " " : "", length, words);
        column += length + (column > indent);
        words += length;
        if (*words == '\n') {
            text_add_char(text, '\n');
            column = indent;
        }
        words += *words != '\0';
    }
    text_add_char(text, '\n');
}

static void add_option(Text *text, const Option *option) {
    size_t start = text->length;
    if (option->letter)
        text_format(text, "  -%c, --%s", option->letter, option->name);
    else
        text_format(text, "      --%s", option->name);
    if (option->value)
        text_format(text, " %s", option->value);
    int column = (int)(text->length - start);
    if (column + 2 > HELP_COLUMN) {
        text_add_char(text, '\n');
        column = 0;
    }
    text_format(text, "%*s", HELP_COLUMN - column, "");
    add_wrapped(text, option->help, HELP_COLUMN);
}

static void add_commands(Text *text) {
    text_add(text, "\nCommands, each with a --help of its own:\n");
    for (const Command *const *command = commands; *command; command++)
        text_format(text, "  %-8s %s\n", (*command)->name, (*command)->summary);
}

static void add_examples(Text *text, const char *lines) {
    text_add(text, "\nExamples:\n");
    while (*lines) {
        lines += strspn(lines, " ");
        int length = (int)strcspn(lines, "\n");
        text_format(text, "  %.*s\n", length, lines);
        lines += length + (lines[length] != '\0');
    }
}

void help_write(Text *text, const Command *command) {
    bool is_default = command == commands[0];
    text_format(text,
                is_default ? "Usage: collsim [%s] %s [options]\n\n"
                           : "Usage: collsim %s %s [options]\n\n",
                command->name, command->operands);
    add_wrapped(text, command->details ? command->details : command->summary, 0);
    if (is_default)
        add_commands(text);
    const OptionGroup *group;
    for (int i = 0; (group = command_group(command, i)); i++) {
        text_format(text, "\n%s:\n", group->title);
        for (const Option *option = group->options; option->name; option++)
            add_option(text, option);
    }
    if (command->examples)
        add_examples(text, command->examples);
    text_add(text, "\nExit status: 0 done, 1 a test or comparison failed, 2 bad usage or input,\n"
                   "3 the run could not finish.\n");
}
