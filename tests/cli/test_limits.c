// Each limit is tried just past its edge, with far less memory than crossing it would take.
#include "base/array.h"
#include "base/text.h"
#include "support/command.h"

#include <unistd.h>

#if defined(__has_feature)
#define HAS_ASAN __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN 1
#else
#define HAS_ASAN 0
#endif

// AddressSanitizer reserves terabytes of addresses, so it has to do the capping itself.
#if HAS_ASAN
#define CAP "export ASAN_OPTIONS=max_allocation_size_mb=64:allocator_may_return_null=1;"
#else
#define CAP "ulimit -v 65536;"
#endif

static Outcome run_capped(const char *options) {
    return run_shell(CAP "exec \"$COLLSIM\" s.json --threads 1 %s", options);
}

static void assert_refused(const char *cause) {
    Outcome outcome = run_capped("--frames 1");
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, cause);
    ck_assert_str_eq(outcome.out, "");
}

static void write_nested(Text *text, int depth) {
    text_add(text, "{'bodies': [{'radius': 1}], 'meta': ");
    for (int i = 0; i < 2 * (depth - 1); i++)
        text_add(text, i < depth - 1 ? "[" : "]");
    text_add(text, "}");
}

static void write_includes(Text *text, int depth) {
    for (int i = depth; i >= 0; i--) {
        text_clear(text);
        if (i == depth)
            text_add(text, "{'bodies': [{'radius': 1}]}");
        else
            text_format(text, "{'include': ['%d']}", i + 1);
        scratch_write_json(number_text(i).text, text_string(text));
    }
}

// On a parabola.
static void write_polygon(Text *text, int vertices) {
    text_add(text, "{'bodies': [{'vertices': [");
    for (int i = 0; i < vertices; i++)
        text_format(text, "[%d, %d],", 1000 * i, i * i);
    text_add(text, "]}]}");
}

static void write_long_id(Text *text, int length) {
    text_format(text, "{'bodies': [{'radius': 1, 'id': '%0*d'}]}", length, 0);
}

static const struct {
    void (*write)(Text *text, int size);
    int limit;
    const char *cause;
} sizes[] = {
    {write_nested, 64, "64"},
    {write_includes, 16, "16"},
    {write_polygon, 1024, "024"},
    {write_long_id, 255, "255"},
};

static void write_sized(int index, int size) {
    Text text = {0};
    sizes[index].write(&text, size);
    scratch_write_json("s.json", text_string(&text));
    text_free(&text);
}

START_TEST(a_size_may_reach_its_limit_but_not_pass_it) {
    write_sized(_i, sizes[_i].limit);
    ASSERT_STATUS(run_capped("--frames 1"), 0);
    write_sized(_i, sizes[_i].limit + 1);
    assert_refused(sizes[_i].cause);
}
END_TEST

static const struct {
    const char *scenario, *cause;
} excesses[] = {
    {"{'bodies': [{'radius': 1, 'repeat': {'count': [10000001, 1], 'step': [3, 3]}}]}",
     "10,000,000"},
    {"{'bodies': [{'radius': 1, 'repeat': {'count': [5000, 2000], 'step': [3, 3]}}, {'radius': "
     "1}]}",
     "10,000,000"},
    {"{'bodies': [{'radius': 1, 'repeat': {'count': [4294967296, 4294967296], 'step': [3, 3]}}]}",
     "count"},
    {"{'bodies': [{'radius': 1, 'position': [1.000001e30, 0]}]}", "1e30"},
    {"{'bodies': [{'radius': 0.999999e-30}]}", "1e-30"},
    {"{'bodies': [{'radius': 1, 'mass': 0.999999e-30}]}", "1e-30"},
    {"{'dt': 0.999999e-30, 'bodies': [{'radius': 1}]}", "1e-30"},
    {"{'bodies': [{'radius': 1, 'id': ''}]}", "id"},
    {"{'bodies': [{'radius': 1, 'id': 'a\\tb'}]}", "control"},
};

START_TEST(an_excess_is_refused) {
    scratch_write_json("s.json", excesses[_i].scenario);
    assert_refused(excesses[_i].cause);
}
END_TEST

START_TEST(a_timeline_cannot_add_too_many_bodies) {
    scratch_write_json(
        "s.json",
        "{'frames': 1e7, 'bodies': [{'radius': 1}],"
        "'timeline': [{'frame': 1, 'until': 1e7, 'add': {'shape': 'point', 'id': 'p'}}]}");
    Outcome outcome = run_capped("");
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, "10,000,000");
}
END_TEST

// Parsed whole, these 2 MB would take some 200 MB.
START_TEST(a_long_list_of_vertices_is_never_parsed_whole) {
    Text text = {0};
    text_add(&text, "{'frames': 1, 'bodies': [{'type': 'static', 'vertices': [");
    for (int i = 0; i < 200000; i++)
        text_format(&text, "[%d,%d,0],", i, i % 2);
    text_add(&text, "]}]}");
    scratch_write_json("s.json", text_string(&text));
    text_free(&text);
    assert_refused("200000 vertices are more than the limit");
}
END_TEST

START_TEST(a_huge_file_is_refused_unread) {
    const off_t two_gib = (off_t)1 << 31;
    ck_assert_int_eq(truncate(scratch_write("s.json", "{"), two_gib + 1), 0);
    assert_refused("2 GiB");
}
END_TEST

// The ball crosses a gap of 1, and so hits at 0.05, 0.15 and so on: ten times in the frame.
START_TEST(a_frame_may_have_max_hits_and_no_more) {
    scratch_write_json("s.json",
                       "{'dt': 1, 'frames': 1, 'bounds': {'min': [-1, -1], 'max': [1, 1]},"
                       "'bodies': [{'id': 'ball', 'radius': 0.5, 'velocity': [10, 0]}]}");
    ASSERT_STATUS(run_capped("--set max_hits=10"), 0);
    Outcome outcome = run_capped("--set max_hits=9");
    ASSERT_STATUS(outcome, 3);
    ASSERT_CONTAINS(outcome.err, "frame 1");
    ASSERT_CONTAINS(outcome.err, "bounds.x");
}
END_TEST

// Each frame moves it by 0.4e60.
START_TEST(a_runaway_body_is_named) {
    scratch_write_json(
        "s.json",
        "{'dt': 1e30, 'bodies': [{'id': 'comet', 'radius': 1, 'velocity': [0.4e30, 0]}]}");
    ASSERT_STATUS(run_capped("--frames 2"), 0);
    ASSERT_CONTAINS(run_capped("--frames 2 --save far.json").err,
                    "will not load, since the position or velocity of \"comet\"");
    ck_assert_ptr_null(strstr(run_capped("--frames 0 --save near.json").err, "will not load"));
    Outcome outcome = run_capped("--frames 3");
    ASSERT_STATUS(outcome, 3);
    ASSERT_CONTAINS(outcome.err, "comet");
}
END_TEST

// The top turns through 2e30 degrees, and the rod is 1e30 times the root of 2 long.
START_TEST(an_angle_or_a_joint_that_will_not_load_is_warned_of) {
    scratch_write_json(
        "s.json",
        _i ? "{'bodies': [{'id': 'bob', 'radius': 1, 'position': [0, -1e30]}],"
             "'joints': [{'id': 'rod', 'type': 'rod', 'a': 'bob', 'at_b': [1e30, 0]}]}"
           : "{'dt': 2, 'bodies': [{'id': 'top', 'radius': 1, 'angular_velocity': 1e30}]}");
    ASSERT_CONTAINS(run_capped("--frames 1 --save far.json").err,
                    _i ? "will not load, since the length or place of \"rod\""
                       : "will not load, since the angle or angular velocity of \"top\"");
}
END_TEST

START_TEST(memory_does_not_grow_with_the_frames) {
    scratch_write_json("s.json",
                       "{'dt': 1, 'frames': 200000, 'bounds': {'min': [-1, -1], 'max': [1, 1]},"
                       "'bodies': [{'radius': 0.5, 'velocity': [3.1, 0.7]}]}");
    // Some 150 MB of log.
    ASSERT_STATUS(run_capped("--log all >/dev/null"), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_angle_or_a_joint_that_will_not_load_is_warned_of, 0, 2);
    tcase_add_loop_test(tests, a_size_may_reach_its_limit_but_not_pass_it, 0, COUNT_OF(sizes));
    tcase_add_loop_test(tests, an_excess_is_refused, 0, COUNT_OF(excesses));
    tcase_add_test(tests, a_timeline_cannot_add_too_many_bodies);
    tcase_add_test(tests, a_long_list_of_vertices_is_never_parsed_whole);
    tcase_add_test(tests, a_huge_file_is_refused_unread);
    tcase_add_test(tests, a_frame_may_have_max_hits_and_no_more);
    tcase_add_test(tests, a_runaway_body_is_named);
    tcase_add_test(tests, memory_does_not_grow_with_the_frames);
}
