#include "manual.h"

#include "log/format.h"

#include <ctype.h>

// What an option's value can be is told by what --help calls it.
typedef enum { VALUE_ANY, VALUE_FILE, VALUE_CHOICE, VALUE_LIST } ValueKind;

static const char *const *list_of(const Option *option) {
    if (strcmp(option->name, "log") == 0)
        return log_record_names;
    return strcmp(option->name, "events") == 0 ? log_event_names : NULL;
}

static ValueKind kind_of(const Option *option) {
    if (list_of(option))
        return VALUE_LIST;
    if (strchr(option->value, '|'))
        return VALUE_CHOICE;
    return strstr(option->value, "FILE") || strstr(option->value, "DIR") ? VALUE_FILE : VALUE_ANY;
}

// Each with a space before it. In "N|last" only the word in lower case is a choice.
static void add_choices(Text *text, const Option *option) {
    if (kind_of(option) == VALUE_LIST) {
        for (const char *const *name = list_of(option); *name; name++)
            text_format(text, " %s", *name);
        text_add(text, " all none");
        return;
    }
    for (const char *word = option->value; *word; word += *word == '|') {
        int length = (int)strcspn(word, "|");
        if (islower((unsigned char)*word))
            text_format(text, " %.*s", length, word);
        word += length;
    }
}

static void for_each_option(Text *text, const Command *command,
                            void (*add)(Text *, const Option *)) {
    const OptionGroup *group;
    for (int i = 0; (group = command_group(command, i)); i++)
        for (const Option *option = group->options; option->name; option++)
            add(text, option);
}

static void add_bash_name(Text *text, const Option *option) {
    text_format(text, " --%s", option->name);
}

static void add_bash_value(Text *text, const Option *option) {
    if (!option->value)
        return;
    text_add(text, "        ");
    if (option->letter)
        text_format(text, "-%c | ", option->letter);
    text_format(text, "--%s) ", option->name);
    if (kind_of(option) == VALUE_ANY) {
        text_add(text, "return");
    } else if (kind_of(option) == VALUE_FILE) {
        text_add(text, "words=''");
    } else {
        text_add(text, "choices='");
        add_choices(text, option);
        text_add_char(text, '\'');
    }
    text_add(text, " ;;\n");
}

static void add_bash_command(Text *text, const Command *command) {
    text_format(text, "    %s)\n        words='", command == commands[0] ? "*" : command->name);
    for_each_option(text, command, add_bash_name);
    text_add(text, "'\n        case $previous in\n");
    for_each_option(text, command, add_bash_value);
    text_add(text, "        esac\n        ;;\n");
}

void write_bash_completion(Text *text) {
    text_add(text, "# " MADE_BY "\n"
                   "# shellcheck disable=SC2207 # the words hold no spaces or wildcards\n"
                   "_collsim() {\n"
                   "    local current=$2 previous=$3 words choices=''\n"
                   "    COMPREPLY=()\n"
                   "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                   "    case ${COMP_WORDS[1]} in\n");
    for (const Command *const *command = commands + 1; *command; command++)
        add_bash_command(text, *command);
    add_bash_command(text, commands[0]);
    text_add(
        text,
        "    esac\n"
        "    if [[ $choices ]]; then\n"
        "        local last=${current##*,}\n"
        "        COMPREPLY=($(compgen -P \"${current%\"$last\"}\" -W \"$choices\" -- \"$last\"))\n"
        "    elif [[ $current == -* ]]; then\n"
        "        COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
        "    else\n"
        "        ((COMP_CWORD == 1)) && COMPREPLY=($(compgen -W '");
    for (const Command *const *command = commands; *command; command++)
        text_format(text, " %s", (*command)->name);
    text_add(text, "' -- \"$current\"))\n"
                   "        local file\n"
                   "        while IFS= read -r file; do COMPREPLY+=(\"$file\"); done < <(compgen "
                   "-f -- \"$current\")\n"
                   "    fi\n"
                   "}\n"
                   "complete -o filenames -F _collsim collsim\n");
}

// For the inside of single quotes, in a specification for _arguments.
static void add_zsh_words(Text *text, const char *words) {
    for (; *words; words++) {
        if (strchr("[]:\\", *words))
            text_add_char(text, '\\');
        if (*words == '\'')
            text_add(text, "'\\'");
        text_add_char(text, *words);
    }
}

static void add_zsh_option(Text *text, const Option *option) {
    const char *equals = option->value ? "=" : "";
    if (option->letter)
        text_format(text, " \\\n        '*'{-%c%s,--%s%s}'[", option->letter,
                    option->value ? "+" : "", option->name, equals);
    else
        text_format(text, " \\\n        '*--%s%s[", option->name, equals);
    add_zsh_words(text, option->help);
    text_add_char(text, ']');
    if (option->value) {
        text_add_char(text, ':');
        add_zsh_words(text, option->value);
        ValueKind kind = kind_of(option);
        text_add(text, kind == VALUE_FILE   ? ":_files"
                       : kind == VALUE_ANY  ? ": "
                       : kind == VALUE_LIST ? ":_values -s , list"
                                            : ":_values choice");
        if (kind == VALUE_LIST || kind == VALUE_CHOICE)
            add_choices(text, option);
    }
    text_add_char(text, '\'');
}

static void add_zsh_command(Text *text, const Command *command) {
    text_format(text, "%s)\n    _arguments -s -S '*:file:_files'",
                command == commands[0] ? "*" : command->name);
    for_each_option(text, command, add_zsh_option);
    text_add(text, "\n    ;;\n");
}

void write_zsh_completion(Text *text) {
    text_add(text, "#compdef collsim\n# " MADE_BY "\n\nlocal -a subcommands=(\n");
    for (const Command *const *command = commands; *command; command++) {
        text_format(text, "    '%s:", (*command)->name);
        add_zsh_words(text, (*command)->summary);
        text_add(text, "'\n");
    }
    text_add(text, ")\n((CURRENT == 2)) && _describe command subcommands\n\ncase $words[2] in\n");
    for (const Command *const *command = commands + 1; *command; command++)
        add_zsh_command(text, *command);
    add_zsh_command(text, commands[0]);
    text_add(text, "esac\n");
}
