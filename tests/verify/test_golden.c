#include "base/array.h"
#include "base/text.h"
#include "support/command.h"

#define FASTER "--set=bodies.ball.velocity[0]=4.001"

// The ball hits the wall at time 1.25, in frame 13. The drifter meets nothing.
static void write_scenario(const char *more_keys) {
    Text text = {0};
    text_format(&text,
                "{'dt': 0.1, 'frames': 20, %s 'bodies': ["
                "{'id': 'ball', 'radius': 0.5, 'velocity': [4, 0]},"
                "{'id': 'drifter', 'radius': 0.5, 'position': [0, 50], 'velocity': [1, 0]},"
                "{'id': 'wall', 'size': [1, 10], 'position': [6, 0], 'type': 'static'}]}",
                more_keys);
    scratch_write_json("s.json", text_string(&text));
    text_free(&text);
}

static const char *make_golden(const char *more_keys) {
    write_scenario(more_keys);
    Outcome outcome = COLLSIM("test", "s.json", "--update");
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.out, "PASS s.json (golden log written)\n");
    return scratch_read("s.golden.json");
}

START_TEST(a_golden_is_the_log_without_empty_frames_and_with_the_last_states) {
    const char *golden = make_golden("");
    Outcome run = COLLSIM("s.json", "--log=contacts,states", "--every=last", "--skip-empty");
    ck_assert_str_eq(golden, run.out);
    ck_assert_str_eq(COLLSIM("test", ".").out, "PASS ./s.json\n1 passed, 0 failed\n");
    ASSERT_STATUS(run_shell("\"$COLLSIM\" test *.json"), 0);
}
END_TEST

START_TEST(a_changed_run_fails_with_the_contact_and_writes_nothing) {
    const char *golden = make_golden("");
    Outcome outcome = COLLSIM("test", "s.json", "--set", "bodies.ball.velocity[0]=8");
    ASSERT_STATUS(outcome, 1);
    ASSERT_CONTAINS(outcome.out, "hit between \"ball\" and \"wall\" at time 1.2");
    ASSERT_CONTAINS(outcome.out, "expected: s.golden.json:2\n");
    ASSERT_CONTAINS(outcome.out, ", off by -0.625\n    frame: expected 13, actual 7");
    ASSERT_CONTAINS(COLLSIM("test", "s.json", "--set", "bodies.drifter.velocity[1]=1").out,
                    "state of \"drifter\"");
    ASSERT_STATUS(COLLSIM("test", "s.json", "--frames", "21"), 1);
    ck_assert_str_eq(scratch_read("s.golden.json"), golden);
}
END_TEST

START_TEST(update_replaces_only_a_golden_that_fails) {
    const char *golden = make_golden("'golden': {'tolerance': 0.01},");
    ck_assert_str_eq(COLLSIM("test", "s.json", "--update", FASTER).out,
                     "PASS s.json\n1 passed, 0 failed\n");
    ck_assert_str_eq(scratch_read("s.golden.json"), golden);
    ASSERT_STATUS(COLLSIM("test", "s.json", "--update", "--set=bodies.ball.mass=3"), 0);
    ASSERT_STATUS(COLLSIM("test", "s.json", "--set=bodies.ball.mass=3"), 0);
    ASSERT_STATUS(COLLSIM("test", "s.json"), 1);
}
END_TEST

START_TEST(a_scenario_with_expectations_gets_a_golden_only_if_it_asks_or_has_one) {
    write_scenario("'expect': [{'event': 'hit'}],");
    ASSERT_STATUS(COLLSIM("test", "s.json", "--update"), 0);
    ck_assert_ptr_null(scratch_read("s.golden.json"));

    write_scenario("'expect': [{'event': 'hit'}], 'golden': {},");
    ASSERT_CONTAINS(COLLSIM("test", "s.json").out, "FAIL s.json\n  s.golden.json is missing");
    make_golden("'expect': [{'event': 'hit'}], 'golden': {},");

    write_scenario("'expect': [{'event': 'hit'}],");
    ASSERT_STATUS(COLLSIM("test", "s.json", FASTER), 1);
    ASSERT_CONTAINS(COLLSIM("test", "s.json", FASTER, "--update").out, "golden log written");
}
END_TEST

START_TEST(update_does_not_excuse_an_expectation) {
    write_scenario("'expect': [{'event': 'jam'}], 'golden': {},");
    ASSERT_STATUS(COLLSIM("test", "s.json", "--update"), 1);
}
END_TEST

START_TEST(a_run_that_cannot_finish_leaves_the_golden) {
    const char *golden = make_golden("");
    ASSERT_STATUS(COLLSIM("test", "s.json", "--update", "--dt=1e30",
                          "--set=bodies.drifter.velocity=[0,1e30]"),
                  3);
    ck_assert_str_eq(scratch_read("s.golden.json"), golden);
}
END_TEST

START_TEST(a_damaged_golden_is_an_error_that_update_mends) {
    const char *golden = make_golden("");
    ASSERT_STATUS(run_shell("sed '$d' s.golden.json >cut && mv cut s.golden.json"), 0);
    ASSERT_CONTAINS(COLLSIM("test", "s.json").out,
                    "s.golden.json:4:1: error: the log is cut short");
    ck_assert_str_eq(make_golden(""), golden);
}
END_TEST

START_TEST(another_engine_is_mentioned_only_on_a_mismatch) {
    make_golden("");
    ASSERT_STATUS(run_shell("sed 's/\"engine\":[0-9]*/\"engine\":999/' s.golden.json >other && "
                            "mv other s.golden.json"),
                  0);
    ck_assert_str_eq(COLLSIM("test", "s.json").out, "PASS s.json\n1 passed, 0 failed\n");
    ASSERT_CONTAINS(COLLSIM("test", "s.json", FASTER).out, "versions of the engine: 999 in");
}
END_TEST

// Settings, and the options of `run` that give the same log.
static const char *const settings[][2] = {
    {"'golden': {'log': 'contacts,totals'},", "--log contacts,totals --every last"},
    {"'golden': {'log': ['states'], 'every': 5},", "--log states --every 5"},
    {"'golden': {'events': ['enter'], 'every': 'last'},",
     "--log contacts,states --events enter --every last"},
    {"'golden': {'body': 'w*', 'events': 'all'},",
     "--log contacts,states --body 'w*' --every last"},
};

START_TEST(the_golden_key_shapes_the_log) {
    const char *golden = make_golden(settings[_i][0]);
    ck_assert_str_eq(golden, run_shell("\"$COLLSIM\" s.json --skip-empty %s", settings[_i][1]).out);
    ASSERT_STATUS(COLLSIM("test", "s.json"), 0);
    ASSERT_STATUS(COLLSIM("test", "s.json", FASTER), 1);
}
END_TEST

START_TEST(a_golden_of_other_kinds_is_out_of_date) {
    make_golden("'golden': {'log': 'contacts'},");
    write_scenario("");
    ASSERT_CONTAINS(COLLSIM("test", "s.json").out,
                    "states: 0 the same, 0 changed, 0 missing, 2 extra");
}
END_TEST

static const char *const bad_settings[][2] = {
    {"'golden': {'tolerence': 1},", "did you mean \"tolerance\"?"},
    {"'golden': {'log': 'state'},", "did you mean \"states\"?"},
    {"'golden': {'every': 'first'},", "\"last\""},
    {"'golden': {'body': 'bal'},", "matches no body"},
    {"'golden': {'log': 'contacts', 'events': 'none'},", "could never fail"},
};

START_TEST(bad_settings_are_errors) {
    write_scenario(bad_settings[_i][0]);
    Outcome outcome = COLLSIM("test", "s.json", "--update");
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.out, bad_settings[_i][1]);
    ck_assert_ptr_null(scratch_read("s.golden.json"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_golden_is_the_log_without_empty_frames_and_with_the_last_states);
    tcase_add_test(tests, a_changed_run_fails_with_the_contact_and_writes_nothing);
    tcase_add_test(tests, update_replaces_only_a_golden_that_fails);
    tcase_add_test(tests, a_scenario_with_expectations_gets_a_golden_only_if_it_asks_or_has_one);
    tcase_add_test(tests, update_does_not_excuse_an_expectation);
    tcase_add_test(tests, a_run_that_cannot_finish_leaves_the_golden);
    tcase_add_test(tests, a_damaged_golden_is_an_error_that_update_mends);
    tcase_add_test(tests, another_engine_is_mentioned_only_on_a_mismatch);
    tcase_add_loop_test(tests, the_golden_key_shapes_the_log, 0, COUNT_OF(settings));
    tcase_add_test(tests, a_golden_of_other_kinds_is_out_of_date);
    tcase_add_loop_test(tests, bad_settings_are_errors, 0, COUNT_OF(bad_settings));
}
