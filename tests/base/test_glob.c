#include "base/array.h"
#include "base/glob.h"
#include "support/suite.h"

#include <string.h>

static const struct {
    const char *pattern, *text;
    bool matches;
} EXAMPLES[] = {{"ball", "ball", true},     {"ball", "balls", false}, {"ball", "Ball", false},
                {"", "a", false},           {"*", "", true},          {"ball.*", "ball.12", true},
                {"ball.*", "ballx", false}, {"*.1", "a.1.1", true},   {"a*b*c", "abcbc", true},
                {"a*b*c", "abcb", false},   {"?", "", false},         {"?", "é", true},
                {"??", "é", false},         {"*??", "球", false},     {"[a-c]", "b", true},
                {"[a-c]", "d", false},      {"[!a-c]", "d", true},    {"[!a-c]", "a", false},
                {"[!a]", "", false},        {"[α-ω]x", "λx", true},   {"[ax-z0]", "0", true},
                {"[*]", "a", false},        {"[*]", "*", true},       {"a[", "a[", true},
                {"a\\*", "a\\b", true}};

START_TEST(examples_match_or_not) {
    ck_assert_msg(glob_matches(EXAMPLES[_i].pattern, EXAMPLES[_i].text) == EXAMPLES[_i].matches,
                  "%s against %s", EXAMPLES[_i].pattern, EXAMPLES[_i].text);
}

// Trying every way to share the text among the stars would never end.
START_TEST(many_stars_are_no_trouble) {
    char pattern[82] = "", text[256] = "";
    for (size_t i = 0; i < 80; i++)
        pattern[i] = i % 2 ? 'a' : '*';
    memset(text, 'a', sizeof text - 1);
    ck_assert(glob_matches(pattern, text));
    pattern[80] = 'b';
    ck_assert(!glob_matches(pattern, text));
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, examples_match_or_not, 0, COUNT_OF(EXAMPLES));
    tcase_add_test(tests, many_stars_are_no_trouble);
}
