#include "base/array.h"
#include "scenes.h"
#include "support/command.h"

// Rounded, so that the expected values are those of plain arithmetic.
static Outcome run_ball(const char *options) {
    scratch_write_json("s.json", BALL_AND_WALL);
    Outcome outcome = run_shell("\"$COLLSIM\" s.json --precision 9 %s", options);
    ASSERT_STATUS(outcome, 0);
    return outcome;
}

#define CONTACT_COLUMNS "frame,time,event,a,b,x,y,nx,ny,speed,impulse,depth\n"
#define STATE_COLUMNS "frame,time,id,x,y,vx,vy\n"
#define HIT_ROW "13,1.25,hit,ball,wall,5.5,0,1,0,4,8,0\n"

static const struct {
    const char *options, *csv;
} tables[] = {
    {"", CONTACT_COLUMNS HIT_ROW},
    {"--events enter,exit", CONTACT_COLUMNS},
    {"--body 'w*'", CONTACT_COLUMNS "13,1.25,hit,wall,ball,5.5,0,-1,0,4,8,0\n"},
    {"--fps 2", CONTACT_COLUMNS "3,1.25,hit,ball,wall,5.5,0,1,0,4,8,0\n"},
    {"--set 'bodies.ball.velocity[0]=20' --set 'bodies[0].mass=3'",
     CONTACT_COLUMNS "3,0.25,hit,ball,wall,5.5,0,1,0,20,120,0\n"},
    {"--log states --every 15",
     STATE_COLUMNS "0,0,ball,0,0,4,0\n15,1.5,ball,4,0,-4,0\n20,2,ball,2,0,-4,0\n"},
    {"--log states --every last --dt 0.05", STATE_COLUMNS "20,1,ball,4,0,4,0\n"},
    {"--log states --every last --frames 0", STATE_COLUMNS "0,0,ball,0,0,4,0\n"},
    {"--log totals --every last",
     "frame,time,bodies,hits,kinetic,potential,px,py\n20,2,1,1,8,0,-4,0\n"},
    {"--log bodies", "id,type,shape,mass,x,y,width,height\nball,dynamic,circle,1,0,0,1,1\nwall,"
                     "static,box,0,6,0,1,10\n"},
};

START_TEST(options_choose_the_rows) {
    scratch_write_json("s.json", BALL_AND_WALL);
    Outcome outcome = run_shell("\"$COLLSIM\" s.json --precision 9 -f csv %s", tables[_i].options);
    ck_assert_str_eq(outcome.err, "");
    ck_assert_str_eq(outcome.out, tables[_i].csv);
}
END_TEST

START_TEST(the_default_is_json_with_a_line_for_each_frame) {
    const char *log = run_ball("").out;
    ASSERT_CONTAINS(
        log,
        double_quoted("'dimensions':2,'dt':0.1,'frames':[\n{'frame':0,'time':0,'contacts':[]},\n"));
    ASSERT_CONTAINS(
        log, double_quoted("\n{'frame':13,'time':1.3,'contacts':[{'event':'hit','time':1.25,"));
    ASSERT_CONTAINS(
        log, double_quoted("\n],'summary':{'frames':20,'time':2,'bodies':2,'hits':1,'jams':0,"));
    ck_assert_str_eq(run_ball("-f jsonl --skip-empty | cut -c 1-12").out, "{\"frame\":13,\n");
}
END_TEST

START_TEST(the_extension_picks_the_format_unless_told) {
    run_ball("-o a.CSV");
    run_ball("-o b.json -f csv");
    run_ball("-o c.jsonl");
    run_ball("-o d.txt");
    ck_assert_str_eq(scratch_read("a.CSV"), CONTACT_COLUMNS HIT_ROW);
    ck_assert_str_eq(scratch_read("b.json"), CONTACT_COLUMNS HIT_ROW);
    ck_assert_str_eq(run_shell("head -c 8 c.jsonl; head -c 10 d.txt").out,
                     "{\"frame\"{\"version\"");
}
END_TEST

START_TEST(a_kind_may_have_a_file_of_its_own) {
    const char *rest = run_ball("-o states=s.csv --every last").out;
    ASSERT_CONTAINS(rest, "\"hit\"");
    ck_assert(!strstr(rest, "states"));
    ck_assert_str_eq(scratch_read("s.csv"), STATE_COLUMNS "20,2,ball,2,0,-4,0\n");

    const char *nothing = run_ball("-o contacts=c.csv -o totals=t.jsonl").out;
    ck_assert_str_eq(nothing, "");
    ck_assert_str_eq(scratch_read("c.csv"), CONTACT_COLUMNS HIT_ROW);
    ASSERT_CONTAINS(scratch_read("t.jsonl"), "\"kinetic\":8,");
}
END_TEST

static const char *digest_with(const char *options) {
    const char *digest = strstr(run_ball(options).out, "\"digest\"");
    ck_assert_ptr_nonnull(digest);
    return digest;
}

START_TEST(the_digest_follows_the_run_and_not_the_output) {
    const char *plain = digest_with("");
    ck_assert_str_eq(digest_with("--log none"), plain);
    ck_assert_str_eq(digest_with("--log all --events all --body wall --every 3 --stats"), plain);
    ck_assert_str_ne(digest_with("--set bodies.ball.restitution=0.5"), plain);
}
END_TEST

START_TEST(threads_change_no_byte) {
    scratch_write_json("s.json", CROWD);
    ASSERT_STATUS(
        run_shell("for n in 1 3; do \"$COLLSIM\" s.json --log all --threads $n -o $n.json; done;"
                  "grep -q ball.9999 1.json && cmp 1.json 3.json"),
        0);
}
END_TEST

START_TEST(a_saved_run_carries_on) {
    run_ball("--frames 10 --save half.json");
    Outcome rest = COLLSIM("half.json", "--frames", "10", "-f", "csv", "--precision", "9");
    ck_assert_str_eq(rest.out, CONTACT_COLUMNS "3,0.25,hit,ball,wall,5.5,0,1,0,4,8,0\n");
}
END_TEST

START_TEST(warnings_and_stats_go_to_standard_error) {
    ASSERT_CONTAINS(run_ball("--body nobody").err, "warning: --body \"nobody\" matches no body");
    ASSERT_CONTAINS(run_ball("--set 'bodies.ball.position=[5.5,0]'").err, "warning");
    ck_assert_str_eq(run_ball("-q --body nobody --set 'bodies.ball.position=[5.5,0]'").err, "");
    Outcome outcome = run_ball("--stats -f csv");
    ASSERT_CONTAINS(outcome.err, "20 frames");
    ck_assert_str_eq(outcome.out, CONTACT_COLUMNS HIT_ROW);
}
END_TEST

START_TEST(the_broad_phase_can_be_chosen_and_is_reported) {
    const char *plain = digest_with("");
    ck_assert_str_eq(digest_with("--broad-phase grid"), plain);
    ck_assert_str_eq(digest_with("--broad-phase tree"), plain);
    Outcome grid = run_ball("--stats --broad-phase grid"), tree = run_ball("--stats");
    ASSERT_CONTAINS(grid.err, "broad phase: grid\n  in neighbouring cells ");
    ASSERT_CONTAINS(tree.err, "broad phase: tree\n  whose boxes meet ");
    ASSERT_CONTAINS(tree.err, "whose shapes meet                        1 pairs");
    Outcome wrong = COLLSIM("any.json", "--broad-phase", "cells");
    ASSERT_STATUS(wrong, 2);
    ASSERT_CONTAINS(wrong.err, "auto");
}
END_TEST

START_TEST(check_summarises_and_goes_on_past_a_bad_file) {
    scratch_write_json("levels/a.json", "{'bodies': [{'radius': -1}]}");
    scratch_write_json("levels/b.json", BALL_AND_WALL);
    Outcome outcome = COLLSIM("check", "levels", "--frames", "30");
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, "levels/a.json:1:");
    ck_assert_str_eq(
        outcome.out,
        "levels/b.json: ok: 2D, 2 bodies (1 dynamic, 1 static), 30 frames, dt 0.1, duration 3\n");
}
END_TEST

START_TEST(check_warns_of_overlaps_and_runs_nothing) {
    scratch_write_json("s.json", "{'frames': 1e15, 'bodies': [{'radius': 1}, {'radius': 2}]}");
    Outcome outcome = COLLSIM("check", "s.json");
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.err, "s.json: warning");
}
END_TEST

START_TEST(check_reads_what_the_other_commands_would) {
    scratch_write_json("s.json", _i ? "{'bodies': [{'radius': 1}], 'expect': [{'evnt': 'hit'}]}"
                                    : "{'bodies': [{'radius': 1}], 'golden': {'evnts': 'all'}}");
    Outcome outcome = COLLSIM("check", "s.json");
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, "did you mean \"event");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, options_choose_the_rows, 0, COUNT_OF(tables));
    tcase_add_test(tests, the_default_is_json_with_a_line_for_each_frame);
    tcase_add_test(tests, the_extension_picks_the_format_unless_told);
    tcase_add_test(tests, a_kind_may_have_a_file_of_its_own);
    tcase_add_test(tests, the_digest_follows_the_run_and_not_the_output);
    tcase_add_test(tests, threads_change_no_byte);
    tcase_add_test(tests, a_saved_run_carries_on);
    tcase_add_test(tests, warnings_and_stats_go_to_standard_error);
    tcase_add_test(tests, the_broad_phase_can_be_chosen_and_is_reported);
    tcase_add_test(tests, check_summarises_and_goes_on_past_a_bad_file);
    tcase_add_test(tests, check_warns_of_overlaps_and_runs_nothing);
    tcase_add_loop_test(tests, check_reads_what_the_other_commands_would, 0, 2);
}
