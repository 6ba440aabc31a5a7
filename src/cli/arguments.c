#include "cli/arguments.h"

#include "base/spelling.h"

#include <string.h>

// By `length` bytes of its name or, if that is 0, by its letter.
static const Option *find_option(const Command *command, const char *word, size_t length) {
    const OptionGroup *group;
    for (int i = 0; (group = command_group(command, i)); i++)
        for (const Option *option = group->options; option->name; option++)
            if (length ? strncmp(option->name, word, length) == 0 && !option->name[length]
                       : option->letter == *word)
                return option;
    return NULL;
}

static bool unknown_option(const Command *command, const char *word, Error *error) {
    int dashes = word[1] == '-' ? 2 : 1, length = (int)strcspn(word, "=");
    Guess guess = guess_for(word + dashes, (size_t)(length - dashes));
    const OptionGroup *group;
    for (int i = 0; (group = command_group(command, i)); i++)
        for (const Option *option = group->options; option->name; option++)
            guess_consider(&guess, option->name);
    if (guess.best)
        return FAIL(error, STATUS_BAD_INPUT, "unknown option %.*s; did you mean --%s?", length,
                    word, guess.best);
    return FAIL(error, STATUS_BAD_INPUT, "unknown option %.*s; see `collsim %s --help`", length,
                word, command->name);
}

static bool add_option(Arguments *arguments, const Option *option, const char *value,
                       Error *error) {
    if (!ARRAY_PUSH(&arguments->options, option) || !ARRAY_PUSH(&arguments->values, value))
        return OUT_OF_MEMORY(error);
    size_t last = arguments->options.count - 1, place = last;
    for (size_t i = 0; i < last; i++)
        if (arguments->options.items[i] == option)
            place = i + 1;
    for (size_t i = last; i > place; i--) {
        arguments->options.items[i] = arguments->options.items[i - 1];
        arguments->values.items[i] = arguments->values.items[i - 1];
    }
    arguments->options.items[place] = option;
    arguments->values.items[place] = value;
    return true;
}

static bool is_long_option(const Command *command, const char *word) {
    return strncmp(word, "--", 2) == 0 && word[2] &&
           find_option(command, word + 2, strcspn(word + 2, "="));
}

// `attached` is the value that came in the option's own word, or null to take the next word.
static bool take_value(Arguments *arguments, const Option *option, const char *attached,
                       char ***words, Error *error) {
    const char *next = **words;
    if (!attached && next && !is_long_option(arguments->command, next))
        attached = *(*words)++;
    if (!attached || !*attached)
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a value: --%s %s", option->name,
                    option->name, option->value);
    return add_option(arguments, option, attached, error);
}

static bool take_long(Arguments *arguments, const char *word, char ***words, Error *error) {
    size_t length = strcspn(word + 2, "=");
    const Option *option = find_option(arguments->command, word + 2, length);
    const char *equals = strchr(word, '=');
    if (!option)
        return unknown_option(arguments->command, word, error);
    if (option->value)
        return take_value(arguments, option, equals ? equals + 1 : NULL, words, error);
    if (equals)
        return FAIL(error, STATUS_BAD_INPUT, "--%s takes no value", option->name);
    return add_option(arguments, option, "", error);
}

static bool take_letters(Arguments *arguments, const char *word, char ***words, Error *error) {
    // Otherwise `-output x` would write a file called "utput".
    if (find_option(arguments->command, word + 1, strcspn(word + 1, "=")))
        return unknown_option(arguments->command, word, error);
    for (const char *letter = word + 1; *letter; letter++) {
        const Option *option = find_option(arguments->command, letter, 0);
        if (!option)
            return unknown_option(arguments->command, word, error);
        if (option->value) {
            const char *attached = letter[1] == '=' ? letter + 2 : letter[1] ? letter + 1 : NULL;
            return take_value(arguments, option, attached, words, error);
        }
        if (!add_option(arguments, option, "", error))
            return false;
    }
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, char **words, Error *error) {
    *arguments = (Arguments){.command = command};
    bool options_ended = false;
    while (*words) {
        const char *word = *words++;
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (!ARRAY_PUSH(&arguments->operands, word))
                return OUT_OF_MEMORY(error);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!(word[1] == '-' ? take_long : take_letters)(arguments, word, &words, error)) {
            return false;
        }
    }
    return true;
}

void arguments_free(Arguments *arguments) {
    ARRAY_FREE(&arguments->operands);
    ARRAY_FREE(&arguments->options);
    ARRAY_FREE(&arguments->values);
}

Values arguments_all(const Arguments *arguments, const char *name) {
    Values found = {0};
    for (size_t i = 0; i < arguments->options.count; i++)
        if (strcmp(arguments->options.items[i]->name, name) == 0 && found.count++ == 0)
            found.items = &arguments->values.items[i];
    return found;
}

const char *arguments_value(const Arguments *arguments, const char *name) {
    Values values = arguments_all(arguments, name);
    return values.count ? values.items[values.count - 1] : NULL;
}

bool arguments_has(const Arguments *arguments, const char *name) {
    return arguments_all(arguments, name).count > 0;
}
