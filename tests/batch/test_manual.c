// The worked example in docs/sweeps.md, run as it is printed.
#include "support/command.h"

// Copies the page's first block in that language to a scratch file.
static void extract(const char *language, const char *name) {
    ASSERT_STATUS(run_shell("awk '/^```/ { if (inside) exit; inside = $0 == \"```%s\"; next } "
                            "inside' \"$ROOT/docs/sweeps.md\" >%s && test -s %s",
                            language, name, name),
                  0);
}

START_TEST(the_example_prints_its_table) {
    extract("json", "lob.json");
    extract("csv", "aims.csv");
    extract("sh", "commands");
    extract("text", "expected");
    Outcome outcome = run_shell("set -e; collsim() { \"$COLLSIM\" \"$@\"; }; . ./commands");
    ASSERT_STATUS(outcome, 0);
    ck_assert_str_eq(outcome.out, scratch_read("expected"));
    ck_assert_str_eq(outcome.err, "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_example_prints_its_table);
}
