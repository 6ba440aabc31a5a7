// Building and measuring shapes.
#include "base/hash.h"
#include "geom/parts.h"
#include "geom/rotation.h"
#include "geom/shapes.h"

#include <string.h>

static size_t vertex_count(const Shape *shape) {
    size_t count;
    shape_vertices(shape, &count);
    return count;
}

static void assert_refused(int dimensions, Outline outline, size_t vertex, const char *words) {
    Arena arena = {0};
    Shape shape;
    Error error;
    size_t bad_vertex;
    ck_assert(!shape_build(&shape, &outline, dimensions, &arena, &bad_vertex, &error));
    ck_assert_int_eq(error.status, STATUS_BAD_INPUT);
    ck_assert_uint_eq(bad_vertex, vertex);
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
    arena_free(&arena);
}

START_TEST(sines_match_the_c_library) {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        Rotation rotation = rotation_about(vec_axis(2, 1), tenths / 10.0);
        double radians = remainder(tenths / 10.0, 360) * M_PI / 180;
        ASSERT_VEC(xy(rotation.cosine, rotation.sine), xy(cos(radians), sin(radians)), 1e-15);
    }
    ck_assert(rotation_about(vec_axis(2, 1), 360 * 0x1p90).cosine == 1);
}
END_TEST

START_TEST(quarter_turns_leave_a_box) {
    const Shape *flat = built(2, (Outline){.kind = OUTLINE_BOX, .size = xy(4, 2), .angle = -450});
    ck_assert(flat->kind == SHAPE_BOX && vec_equal(flat->half, xy(1, 2)));
    const Shape *solid = built(
        3, (Outline){.kind = OUTLINE_BOX, .size = vec(2, 4, 6), .angle = 90, .axis = xy(0, 5)});
    ck_assert(solid->kind == SHAPE_BOX && vec_equal(solid->half, vec(3, 2, 1)));
    const Shape *bar =
        built(2, (Outline){.kind = OUTLINE_SEGMENT, .angle = 90, .from = xy(1, 0), .to = xy(3, 0)});
    ck_assert(vec_equal(shape_center(bar), xy(0, 2)) && vec_equal(bar->half, xy(0, 1)));
}
END_TEST

START_TEST(volumes_and_widths) {
    Vec triangle[] = {xy(0, 0), xy(0, 3), xy(4, 0)};
    Vec tetrahedron[] = {vec(1, 1, 1), vec(1, -1, -1), vec(-1, 1, -1), vec(-1, -1, 1)};
    Outline pill = {.kind = OUTLINE_CAPSULE, .radius = 1, .to = xy(3, 4)};
    const struct {
        const Shape *shape;
        double volume, width;
    } cases[] = {
        {ball(2, 2), 4 * M_PI, 4},
        {ball(3, 3), 36 * M_PI, 6},
        {box(2, 3, 0), 6, 2},
        {box(2, 3, 1), 6, 1},
        {segment(xy(0, 0), xy(1, 1)), 0, 0},
        {built(2, pill), 10 + M_PI, 2},
        {built(3, pill), M_PI * 19 / 3, 2},
        {cylinder(2, 3, vec(1, 1, 1)), 12 * M_PI, 3},
        {built(2, (Outline){.kind = OUTLINE_POLYGON, .angle = 10, VERTICES(triangle)}), 6, 2.4},
        {built(3, (Outline){.kind = OUTLINE_HULL, VERTICES(tetrahedron)}), 8.0 / 3, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_NEAR(shape_volume(cases[i].shape), cases[i].volume, 1e-13);
        ASSERT_NEAR(shape_least_width(cases[i].shape), cases[i].width, 1e-13);
    }
}
END_TEST

START_TEST(repeated_and_collinear_vertices_are_dropped) {
    Vec vertices[] = {xy(0.1, 0.3), xy(0.2, 0.6), xy(0.3, 0.9), xy(0.3, 0.9),
                      xy(1, 0),     xy(0.5, 0),   xy(0, 0),     xy(0.1, 0.3)};
    const Shape *triangle = built(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(vertices)});
    ck_assert_uint_eq(vertex_count(triangle), 3);
    ASSERT_NEAR(shape_volume(triangle), 0.45, 1e-15);
    const Shape *loop =
        built(2, (Outline){.kind = OUTLINE_POLYLINE, .closed = true, VERTICES(vertices)});
    ck_assert_uint_eq(shape_part_count(loop), 6);
}
END_TEST

START_TEST(bad_outlines_are_refused_with_a_way_out) {
    Vec eight[] = {xy(0, 0), xy(1, 1), xy(3, 3), xy(3, -1), xy(1, 1), xy(0, 2)};
    Vec bow_tie[] = {xy(0, 0), xy(0, 1), xy(1, 0), xy(1, 1)};
    Vec star[] = {xy(0, 10), xy(6, -8), xy(-10, 3), xy(10, 3), xy(-6, -8)};
    Vec twice[] = {xy(0, 0), xy(1, 0), xy(0, 1), xy(0, 0), xy(1, 0), xy(0, 1)};
    Vec line[] = {xy(0, 0), xy(0.1, 0.3), xy(0.3, 0.9)}, dot[] = {xy(1, 1), xy(1, 1)};
    Vec sheet[] = {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1), vec(0.1, 0.2, 0.7)};
    static const Vec too_many[MAX_CONVEX_VERTICES + 1];
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(eight)}, 0, "crosses itself");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(bow_tie)}, 1, "crosses itself");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(star)}, 0, "crosses itself");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(twice)}, 3, "once around");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(line)}, SIZE_MAX,
                   "use a segment");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON}, SIZE_MAX, "three vertices");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(too_many)}, SIZE_MAX, "1024");
    assert_refused(2, (Outline){.kind = OUTLINE_POLYLINE, VERTICES(dot)}, SIZE_MAX,
                   "two different");
    assert_refused(2, (Outline){.kind = OUTLINE_SEGMENT}, SIZE_MAX, "same point");
    assert_refused(3, (Outline){.kind = OUTLINE_HULL, VERTICES(sheet)}, SIZE_MAX, "one plane");
}
END_TEST

START_TEST(a_lattice_of_points_makes_a_cube) {
    Vec lattice[1000];
    for (int i = 0; i < 1000; i++) {
        int cell = i * 7 % 1000, row = cell / 10 % 10, layer = cell / 100;
        lattice[(i + 333) % 1000] = vec(cell % 10 * 0.1, row * 0.1, layer * 0.1);
    }
    const Shape *cube = built(
        3, (Outline){.kind = OUTLINE_HULL, .angle = 25, .axis = vec(1, 2, 3), VERTICES(lattice)});
    ck_assert_uint_eq(vertex_count(cube), 8);
    ASSERT_NEAR(shape_volume(cube), 0.729, 1e-14);
    ASSERT_NEAR(shape_least_width(cube), 0.9, 1e-14);
}
END_TEST

START_TEST(the_largest_convex_shapes_keep_every_vertex) {
    enum { COUNT = MAX_CONVEX_VERTICES };
    Vec ring[COUNT], prism[COUNT];
    for (int i = 0; i < COUNT; i++)
        ring[i] = xy(cos(2 * M_PI * i / COUNT), sin(2 * M_PI * i / COUNT));
    for (int i = 0; i < COUNT; i++)
        prism[i] = vec_add(ring[i - i % 2], vec_axis(2, i % 2));
    const Shape *shapes[] = {built(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(ring)}),
                             built(3, (Outline){.kind = OUTLINE_HULL, VERTICES(prism)})};
    for (int i = 0; i < 2; i++) {
        double sides = i ? COUNT / 2.0 : COUNT;
        ck_assert_uint_eq(vertex_count(shapes[i]), COUNT);
        ASSERT_NEAR(shape_volume(shapes[i]), sides / 2 * sin(2 * M_PI / sides), 1e-12);
        ASSERT_NEAR(sweep_of(shapes[i], shapes[i], xy(0, 5), xy(0, -1)).time, 3, 1e-12);
    }
}
END_TEST

typedef ARRAY(uint32_t) Indices;

static void collect(void *found, uint32_t index) {
    ck_assert(ARRAY_PUSH((Indices *)found, index));
}

// Clips the box's path to each pair of the bounds' sides in turn.
static bool path_meets(const SweptBox *box, const Part *segment) {
    double enter = 0, leave = 1;
    for (int i = 0; i < 2; i++) {
        double ahead = segment->center.at[i] - box->center.at[i];
        double reach = segment->shape.half.at[i] + box->half.at[i];
        double one = (ahead - reach) / box->travel.at[i],
               other = (ahead + reach) / box->travel.at[i];
        enter = greater(enter, lesser(one, other));
        leave = lesser(leave, greater(one, other));
    }
    return enter <= leave;
}

START_TEST(a_search_finds_the_segments_that_a_scan_does) {
    enum { COUNT = 100000 };
    static Vec walk[COUNT];
    Random random = {1};
    for (int i = 1; i < COUNT; i++) {
        walk[i].x = walk[i - 1].x + random_between(&random, -1, 1);
        walk[i].y = walk[i - 1].y + random_between(&random, -1, 1);
    }
    const Shape *line = built(2, (Outline){.kind = OUTLINE_POLYLINE, VERTICES(walk)});
    ck_assert_uint_eq(shape_part_count(line), COUNT - 1);
    for (int round = 0; round < 20; round++) {
        Vec start = vec_sub(walk[random_next(&random) % COUNT], shape_center(line));
        SweptBox box = {start, xy(0.5, 0.1 * (round + 1)), xy(7 * round - 70, round % 5 * 10)};
        Indices found = {0};
        parts_search(line, &box, collect, &found);
        size_t matched = 0;
        for (uint32_t i = 0; i < COUNT - 1; i++)
            if (path_meets(&box, shape_part(line, i)))
                ck_assert(matched < found.count && found.items[matched++] == i);
        ck_assert(matched > 0 && matched == found.count);
        ARRAY_FREE(&found);
    }
}
END_TEST

// A staircase, whose parts' boxes are its lines: a small box meets one only where it crosses them.
START_TEST(a_box_meets_the_parts_and_not_the_room_between_them) {
    enum { STEPS = 37 };
    Vec stairs[2 * STEPS + 1];
    for (int i = 0; i <= 2 * STEPS; i++)
        stairs[i] = xy(ceil(i / 2.0), floor(i / 2.0));
    const Shape *line = built(2, (Outline){.kind = OUTLINE_POLYLINE, VERTICES(stairs)});
    for (int x = -1; x <= STEPS; x++)
        for (int y = -1; y <= STEPS; y++) {
            Aabb on_tread = aabb_around(vec_sub(xy(x + 0.5, y), shape_center(line)), xy(0.4, 0.1)),
                 in_air =
                     aabb_around(vec_sub(xy(x + 0.5, y + 0.5), shape_center(line)), xy(0.4, 0.4));
            ck_assert(parts_meet_box(line, &on_tread) == (x == y && x >= 0 && x < STEPS));
            ck_assert(!parts_meet_box(line, &in_air));
        }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, free_shapes);
    tcase_add_test(tests, sines_match_the_c_library);
    tcase_add_test(tests, quarter_turns_leave_a_box);
    tcase_add_test(tests, volumes_and_widths);
    tcase_add_test(tests, repeated_and_collinear_vertices_are_dropped);
    tcase_add_test(tests, bad_outlines_are_refused_with_a_way_out);
    tcase_add_test(tests, a_lattice_of_points_makes_a_cube);
    tcase_add_test(tests, the_largest_convex_shapes_keep_every_vertex);
    tcase_add_test(tests, a_search_finds_the_segments_that_a_scan_does);
    tcase_add_test(tests, a_box_meets_the_parts_and_not_the_room_between_them);
}
