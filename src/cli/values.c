// The part of arguments.h that reads values.
#include "cli/arguments.h"

#include "base/text.h"
#include "log/format.h"

#include <inttypes.h>
#include <math.h>

// The command never calls setlocale, so the point is a point.
static bool parse_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && *end == '\0' && isfinite(*number);
}

bool arguments_integer(const Arguments *arguments, const char *name, int64_t least, int64_t most,
                       int64_t *result, Error *error) {
    const char *text = arguments_value(arguments, name);
    if (!text)
        return true;
    double number;
    if (parse_number(text, &number) && number == floor(number) && fabs(number) < 0x1p63 &&
        (int64_t)number >= least && (int64_t)number <= most) {
        *result = (int64_t)number;
        return true;
    }
    if (most == INT64_MAX)
        return FAIL(error, STATUS_BAD_INPUT,
                    "--%s needs a whole number of %" PRId64 " or more, not \"%s\"", name, least,
                    text);
    return FAIL(error, STATUS_BAD_INPUT,
                "--%s needs a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name,
                least, most, text);
}

static bool unknown_choice(const char *name, const char *word, size_t length,
                           const char *const *choices, const char *others, Error *error) {
    Text list = {0};
    for (size_t i = 0; choices[i]; i++)
        text_format(&list, "%s%s", i ? ", " : "", choices[i]);
    if (list.failed)
        (void)OUT_OF_MEMORY(error);
    else
        error_format(error, STATUS_BAD_INPUT, "--%s cannot be \"%.*s\"; choose from %s%s", name,
                     (int)length, word, text_string(&list), others);
    text_free(&list);
    return false;
}

bool arguments_choice(const Arguments *arguments, const char *name, const char *const *choices,
                      int *result, Error *error) {
    const char *text = arguments_value(arguments, name);
    if (!text)
        return true;
    int index = log_find_name(choices, text, strlen(text));
    if (index < 0)
        return unknown_choice(name, text, strlen(text), choices, "", error);
    *result = index;
    return true;
}

typedef struct {
    unsigned bits;
    bool none;
} Choices;

static bool add_choice(Choices *chosen, const char *const *choices, const char *word,
                       size_t length) {
    enum { ALL, NONE };
    int special = log_find_name((const char *const[]){"all", "none", NULL}, word, length);
    int index = log_find_name(choices, word, length);
    chosen->none |= special == NONE;
    for (int i = 0; choices[i]; i++)
        if (i == index || special == ALL)
            chosen->bits |= 1U << i;
    return index >= 0 || special >= 0;
}

bool arguments_set(const Arguments *arguments, const char *name, const char *const *choices,
                   unsigned *result, Error *error) {
    static const char separators[] = ", ";
    Values lists = arguments_all(arguments, name);
    Choices chosen = {0};
    for (size_t i = 0; i < lists.count; i++) {
        const char *word = lists.items[i];
        do {
            size_t length = strcspn(word, separators);
            if (!add_choice(&chosen, choices, word, length))
                return unknown_choice(name, word, length, choices, ", all, none", error);
            word += length + strspn(word + length, separators);
        } while (*word);
    }
    if (chosen.none && chosen.bits)
        return FAIL(error, STATUS_BAD_INPUT, "--%s none cannot be combined with others", name);
    if (lists.count)
        *result = chosen.bits;
    return true;
}
