// collsim render, as a user runs it. tests/viewer/ tries the replay in a browser.
#include "base/array.h"
#include "geom/vec.h"
#include "support/command.h"

#include <stdio.h>

// `mover` starts at `origin`, and in frame 2 bounces off the wall at x = 3.
static const char scene[] =
    "{'dt': 1, 'frames': 4, 'defaults': {'shape': 'point'}, 'bodies': [{'id': 'origin'},"
    "{'id': 'unit', 'position': [1, 1, 2], 'color': 'tomato'}, {'id': 'mover', 'velocity': [2, 1, "
    "0]},"
    "{'id': 'wall', 'type': 'static', 'shape': 'box', 'size': [2, 9, 9], 'position': [4, 0, 0]}]}";

static const char *picture(const char *options) {
    scratch_write_json("scene.json", scene);
    Outcome outcome = run_shell("\"$COLLSIM\" render scene.json -f svg %s", options);
    ASSERT_STATUS(outcome, 0);
    return outcome.out;
}

// The centre of the circle whose tooltip begins so.
static Vec pixel_of(const char *svg, const char *tooltip) {
    ASSERT_CONTAINS(svg, tooltip);
    const char *line = strstr(svg, tooltip);
    while (*line != '\n')
        line--;
    return vec(strtod(strstr(line, "cx=") + 4, NULL), strtod(strstr(line, "cy=") + 4, NULL), 0);
}

// From `origin`, in units of the way to `unit`, rightward and down the page.
static void assert_drawn_at(const char *svg, const char *tooltip, double right, double down) {
    Vec origin = pixel_of(svg, "<title>origin");
    double unit = vec_largest(vec_sub(pixel_of(svg, "<title>unit"), origin));
    Vec offset = vec_divide(vec_sub(pixel_of(svg, tooltip), origin), unit);
    ck_assert_double_eq_tol(offset.x, right, 0.01);
    ck_assert_double_eq_tol(offset.y, down, 0.01);
}

static int count_in_group(const char *svg, const char *group, const char *element) {
    const char *at = strstr(svg, group), *end = strstr(at, "</g>");
    int count = 0;
    while ((at = strstr(at + 1, element)) && at < end)
        count++;
    return count;
}

START_TEST(a_picture_shows_the_chosen_frame_and_its_hits) {
    const char *svg = picture("");
    assert_drawn_at(svg, "<title>mover", -2, -4);
    assert_drawn_at(svg, "<title>hit: mover and wall at 1.5<", 3, -1.5);
    ASSERT_CONTAINS(svg, "fill=\"tomato\"");

    svg = picture("--frame 1");
    assert_drawn_at(svg, "<title>mover", 2, -1);
    ck_assert_int_eq(count_in_group(svg, "id=\"hits\"", "<circle"), 0);
    ck_assert_str_eq(svg, picture("--set view.frame=1"));
}
END_TEST

static const struct {
    const char *options;
    double right, down; // of `unit`
} orientations[] = {
    {"", 1, -1},
    {"--y-down", 1, 1},
    {"--set view.y_down=true", 1, 1},
    {"--set 'gravity=[0,1,0]'", 1, 1},
    {"--set 'gravity=[0,1,0]' --set view.y_down=false", 1, -1},
    {"--set 'gravity=[0,1,0]' --plane xz", 0.5, -1},
    {"--set 'view.plane=\"yz\"'", 0.5, -1},
    {"--set 'view.plane=\"yz\"' --plane xy", 1, -1},
    {"--set 'gravity=[0,-1,0]' --plane yz", 1, -0.5},
};

START_TEST(the_view_is_the_right_way_up) {
    char options[100];
    snprintf(options, sizeof options, "--frame 0 %s", orientations[_i].options);
    assert_drawn_at(picture(options), "<title>unit", orientations[_i].right, orientations[_i].down);
}
END_TEST

START_TEST(trails_and_ghosts_go_to_the_bodies_named) {
    ck_assert_int_eq(count_in_group(picture(""), "id=\"trails\"", "<path"), 3);
    ck_assert_int_eq(
        count_in_group(picture("--trails 'm*' --trails unit"), "id=\"trails\"", "<path"), 2);
    ck_assert_int_eq(count_in_group(picture("--set view.trails=[]"), "id=\"trails\"", "<path"), 0);
    ck_assert_int_eq(count_in_group(picture("--trails mover"), "id=\"ghosts\"", "<circle"), 1);
    ck_assert_int_eq(
        count_in_group(picture("--trails mover --every 1"), "id=\"ghosts\"", "<circle"), 4);
    ASSERT_CONTAINS(COLLSIM("render", "scene.json", "-o", "a.svg", "--trails", "nobody").err,
                    "\"nobody\" matches no");
}
END_TEST

START_TEST(text_stays_text) {
    scratch_write_json("odd.json", "{'name': '</title>&', 'description': '<!--<script>{{x}}',"
                                   "'frames': 1, 'bodies': [{'id': '</script><b>', 'radius': 1}]}");
    ASSERT_STATUS(COLLSIM("render", "odd.json", "-o", "odd.SVG"), 0);
    ASSERT_STATUS(COLLSIM("render", "odd.json", "-o", "odd.html"), 0);
    ASSERT_CONTAINS(scratch_read("odd.SVG"), "<title>&lt;/script&gt;&lt;b&gt;</title>");
    const char *page = scratch_read("odd.html");
    ASSERT_CONTAINS(page, "<title>&lt;/title&gt;&amp;</title>");
    ck_assert(!strstr(page, "</script><b>") && !strstr(page, "<!--"));
}
END_TEST

START_TEST(thinning_is_reported_and_printed_on_the_picture) {
    scratch_write_json("crowd.json", "{'frames': 1, 'bodies': [{'radius': 1, 'repeat':"
                                     "{'count': [12, 10], 'step': [3, 3]}}]}");
    Outcome outcome = COLLSIM("render", "crowd.json", "-f", "svg");
    ASSERT_CONTAINS(outcome.err, "1 in 10 of the 120 moving bodies");
    ASSERT_CONTAINS(outcome.out, "1 in 10 of the 120 moving bodies");
    ck_assert_int_eq(count_in_group(outcome.out, "id=\"dynamic\"", "<circle"), 120);
    ck_assert_str_eq(COLLSIM("render", "crowd.json", "-f", "svg", "-q").err, "");
}
END_TEST

static const char *const extremes[] = {
    "{'bodies': [{'shape': 'point'}]}",
    "{'bodies': [{'shape': 'point', 'position': [1e30, -1e30]}]}",
    "{'bodies': [{'radius': 1e-30}]}",
    "{'bodies': [{'size': [1e30, 1e-30], 'velocity': [1e30, 0]}]}",
    "{'bodies': [{'radius': 1, 'type': 'static'}]}",
};

START_TEST(extreme_scenes_give_finite_numbers) {
    scratch_write_json("scene.json", extremes[_i]);
    ASSERT_STATUS(COLLSIM("render", "scene.json", "-o", "out.svg"), 0);
    ASSERT_STATUS(COLLSIM("render", "scene.json", "-o", "out.html"), 0);
    ck_assert_str_eq(run_shell("grep -hEo '(inf|nan)[^a-z]' out.svg out.html").out, "");
}
END_TEST

static const struct {
    const char *options, *message;
    int status;
} refusals[] = {
    {"", "-o FILE.svg", 2},
    {"-o old.png", ".svg for a picture", 2},
    {"-o flat.json -f svg", "overwrite the scenario", 2},
    {"-o old.svg --plane xz", "2D scenario", 2},
    {"-o old.svg --plane up", "--plane", 2},
    {"-o old.svg --frame 4", "ends at frame 3", 2},
    {"-o old.svg --every 0", "--every", 2},
    {"-o old.svg --set view.trail=1", "did you mean \"trails\"", 2},
    {"-o old.svg --set view.y_down=1", "y_down", 2},
    {"-o missing/a.svg", "missing/a.svg", 3},
};

START_TEST(a_refusal_names_the_cause_and_spares_the_old_file) {
    scratch_write_json("flat.json", "{'frames': 3, 'bodies': [{'radius': 1}]}");
    scratch_write("old.svg", "old");
    Outcome outcome = run_shell("\"$COLLSIM\" render flat.json %s", refusals[_i].options);
    ASSERT_STATUS(outcome, refusals[_i].status);
    ASSERT_CONTAINS(outcome.err, refusals[_i].message);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_str_eq(scratch_read("old.svg"), "old");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_picture_shows_the_chosen_frame_and_its_hits);
    tcase_add_loop_test(tests, the_view_is_the_right_way_up, 0, COUNT_OF(orientations));
    tcase_add_test(tests, trails_and_ghosts_go_to_the_bodies_named);
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, thinning_is_reported_and_printed_on_the_picture);
    tcase_add_loop_test(tests, extreme_scenes_give_finite_numbers, 0, COUNT_OF(extremes));
    tcase_add_loop_test(tests, a_refusal_names_the_cause_and_spares_the_old_file, 0,
                        COUNT_OF(refusals));
}
