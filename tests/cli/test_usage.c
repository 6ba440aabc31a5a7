#include "base/array.h"
#include "scenes.h"
#include "support/command.h"

START_TEST(version_and_help_go_to_standard_output) {
    Outcome version = COLLSIM("--version"), help = COLLSIM("--help");
    ck_assert_str_eq(version.out, "collsim 0.1.0\n");
    ASSERT_STATUS(help, 0);
    ASSERT_CONTAINS(help.out, "Usage: collsim [run] SCENARIO");
    ASSERT_CONTAINS(help.out, "--every N|last");
    ASSERT_CONTAINS(help.out, "Examples:");
    ASSERT_CONTAINS(help.out, "\n  check ");
    ASSERT_CONTAINS(COLLSIM("check", "-h").out, "Usage: collsim check");
    ASSERT_CONTAINS(COLLSIM("help", "check").out, "Usage: collsim check");
}
END_TEST

static const char *const same_requests[] = {
    "run s.json --format csv --frames 15", "--format=csv --frames=15 s.json",
    "-qfcsv s.json --frames 15",           "-q run --frames 3 --frames 15 -f CSV -- s.json",
    "- -f=csv --frames 15 -o - <s.json",   "s.json -f csv --duration 1.5 -o /dev/stdout",
};

START_TEST(options_may_be_written_in_many_ways) {
    scratch_write_json("s.json", BALL_AND_WALL);
    Outcome outcome = run_shell("\"$COLLSIM\" %s", same_requests[_i]);
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.out, "depth\n13,");
}
END_TEST

static const struct {
    const char *arguments, *message;
} mistakes[] = {
    {"", "Usage: collsim"},
    {"check", "Usage: collsim check"},
    {"s.json other.json", "unexpected argument \"other.json\""},
    {"chek s.json", "did you mean `collsim check`?"},
    {"missing.json", "missing.json"},
    {"s.json --frmes 3", "did you mean --frames?"},
    {"s.json -output x.json", "did you mean --output?"},
    {"s.json -Z", "unknown option -Z"},
    {"s.json --frames", "--frames needs a value"},
    {"s.json -o --quiet", "--output needs a value"},
    {"s.json -o ''", "--output needs a value"},
    {"s.json --stats=yes", "takes no value"},
    {"s.json -f xml", "choose from json, jsonl, csv"},
    {"s.json --log state", "\"state\""},
    {"s.json --log none,states", "none cannot be combined"},
    {"s.json --events hit,,bounce", "\"bounce\""},
    {"s.json --every 0", "\"last\""},
    {"s.json --precision 18", "from 1 to 17"},
    {"s.json --threads 1.5", "whole number"},
    {"s.json --frames -1", "frames"},
    {"s.json --dt 0.1 --fps 10", "fps"},
    {"s.json --set gravity", "gravity"},
    {"s.json --log contacts,states -f csv", "one CSV holds one kind"},
    {"s.json -o state=x.csv", "did you mean states=x.csv?"},
    {"s.json -o x.SVG", "for a picture use `collsim render`"},
    {"s.json -o states=", "needs a file"},
    {"s.json -o a.json -o b.json", "both a.json and b.json"},
    {"s.json -o states=x.csv -o totals=./x.csv", "share the file"},
    {"s.json -o x.json --save x.json", "share the file"},
    {"s.json --save -", "share standard output"},
    {"s.json -o ./s.json", "overwrite the scenario"},
    {"s.json --save s.json", "overwrite the scenario"},
    {"- -o s.json <s.json", "overwrite the scenario"},
    {"outer.json -o states=s.json", "overwrite the scenario"},
    {"s.json --set bodies.ball.velocty=1 -o x.json", "did you mean \"velocity\"?"},
};

START_TEST(a_mistake_is_explained_and_changes_nothing) {
    scratch_write_json("s.json", BALL_AND_WALL);
    scratch_write_json("outer.json", "{'include': ['s.json']}");
    Outcome outcome = run_shell("\"$COLLSIM\" %s", mistakes[_i].arguments);
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, mistakes[_i].message);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_str_eq(run_shell("ls -A").out, "outer.json\ns.json\n");
    ck_assert_str_eq(scratch_read("s.json"), double_quoted(BALL_AND_WALL));
}
END_TEST

START_TEST(the_man_page_and_completions_follow_the_options) {
    const char *name = (const char *[]){"collsim.1", "collsim.bash", "collsim.zsh"}[_i];
    Outcome outcome = run_shell(
        "\"${COLLSIM%%/*}/tests/manual\" %s | cmp - \"$ROOT/tools/package/%s\"", name, name);
    ck_assert_msg(outcome.status == 0, "%s is out of date; run `make manual`\n%s", name,
                  outcome.err);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, version_and_help_go_to_standard_output);
    tcase_add_loop_test(tests, options_may_be_written_in_many_ways, 0, COUNT_OF(same_requests));
    tcase_add_loop_test(tests, a_mistake_is_explained_and_changes_nothing, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, the_man_page_and_completions_follow_the_options, 0, 3);
}
