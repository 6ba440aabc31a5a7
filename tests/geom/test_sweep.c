// Sweeps and passages whose answers are known, above all at corners, seams and thin shapes.
#include "geom/shapes.h"

static void assert_meeting(Meeting meeting, MeetingKind kind, double time, Vec normal) {
    ck_assert_int_eq(meeting.kind, kind);
    ASSERT_NEAR(meeting.time, time, 1e-12);
    ASSERT_VEC(meeting.normal, normal, 1e-12);
}

static void assert_no_meeting(Meeting meeting) {
    ck_assert_int_eq(meeting.kind, MEETING_NONE);
}

START_TEST(balls_meet_at_round_times_exactly) {
    Meeting hit = sweep_of(ball(2, 1), ball(2, 1), xy(10, 0), xy(-16, 0));
    ck_assert(hit.kind == MEETING_HIT && hit.time == 0.5 && vec_equal(hit.normal, xy(1, 0)));
    assert_meeting(sweep_of(ball(3, 2), ball(3, 3), vec(3, 0, 14), vec(0, 0, -5)), MEETING_HIT, 2,
                   vec(0.6, 0, 0.8));
}
END_TEST

START_TEST(a_ball_meets_corners_edges_caps_and_rims) {
    Vec down = xy(0, -10), slanted = xy(0.6, 0.8);
    assert_meeting(sweep_of(box(2, 2, 0), ball(2, 0.5), xy(1.3, 5), down), MEETING_HIT, 0.36,
                   slanted);
    assert_meeting(sweep_of(box(2, 2, 2), ball(3, 0.5), xy(1.3, 5), down), MEETING_HIT, 0.36,
                   slanted);
    assert_meeting(sweep_of(box(2, 2, 2), ball(3, 0.7), vec(1.2, 1.3, 9), vec(0, 0, -10)),
                   MEETING_HIT, 0.74, vec_divide(vec(2, 3, 6), 7));
    assert_meeting(sweep_of(segment(xy(0, -1), xy(0, 1)), ball(2, 0.5), xy(0.3, 5), down),
                   MEETING_HIT, 0.36, slanted);
    const Shape *can = cylinder(1, 4, xy(0, 1));
    assert_meeting(sweep_of(can, ball(3, 0.5), xy(1.3, 8), down), MEETING_HIT, 0.56, slanted);
    assert_meeting(sweep_of(can, ball(3, 0), xy(0.5, 9), down), MEETING_HIT, 0.7, xy(0, 1));
    assert_no_meeting(sweep_of(can, ball(3, 0), vec(0.8, 5, 0.8), down));
}
END_TEST

START_TEST(corners_that_meet_exactly_give_their_faces) {
    const Shape *square = box(2, 2, 0), *cube = box(2, 2, 2);
    Vec corners[] = {xy(-1, -1), xy(1, -1), xy(1, 1), xy(-1, 1)};
    const Shape *others[] = {square,
                             built(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(corners)})};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Meeting hit = sweep_of(square, others[i], xy(3, 4), xy(-1, -2));
        assert_meeting(hit, MEETING_HIT, 1, vec_unit(xy(1, 1)));
        ck_assert_int_eq(hit.face_count, 2);
        ASSERT_VEC(vec_add(hit.faces[0], hit.faces[1]), xy(1, 1), 0);
        ck_assert_int_eq(sweep_of(square, others[i], xy(2, 2), xy(-1, -2)).face_count, 2);
        assert_no_meeting(sweep_of(square, others[i], xy(2, 2), xy(-1, 0)));
        assert_no_meeting(sweep_of(square, others[i], xy(2, 2), xy(-1, 1)));
    }
    ck_assert_int_eq(sweep_of(cube, cube, vec(3, 3, 3), vec(-1, -1, -1)).face_count, 3);
    ck_assert_int_eq(sweep_of(cube, cube, vec(3, 3, 0), vec(-1, -1, 0)).face_count, 2);
    ck_assert_int_eq(sweep_of(cube, cube, vec(3, 0, 0), vec(-1, 0, 0)).face_count, 0);
}
END_TEST

START_TEST(nothing_catches_on_the_next_tile) {
    const Shape *tile = box(2, 2, 2);
    const Shape *sliders[] = {box(1, 1, 1), ball(3, 0.5), cylinder(0.5, 1, xy(0, 1)),
                              cylinder(0.5, 1, xy(1, 0)), cylinder(0.5, 1, vec(0, 0, 1))};
    const double starts[] = {-3, -1.5, -1 - 1e-7, -1, 0};
    for (size_t i = 0; i < COUNT_OF(sliders); i++)
        for (size_t k = 0; k < COUNT_OF(starts); k++)
            assert_no_meeting(sweep_of(tile, sliders[i], xy(starts[k], 1.5 - SLACK / 2), xy(3, 0)));
}
END_TEST

START_TEST(flush_shapes_need_more_than_rounding_to_close) {
    Placement pair = {box(1e3, 2, 0), ball(2, 1), xy(0, 2), SLACK};
    assert_no_meeting(sweep(&pair, &(Motion){xy(1, -1e-9), 1, 2e-9}));
    assert_meeting(sweep(&pair, &(Motion){xy(1, -3e-9), 1, 2e-9}), MEETING_HIT, 0, xy(0, 1));
    pair.offset.y += 0x1p-30;
    assert_meeting(sweep(&pair, &(Motion){xy(1, -0x1p-30), 2, 2e-9}), MEETING_HIT, 1, xy(0, 1));
}
END_TEST

START_TEST(an_overlap_closes_only_if_it_deepens) {
    const Shape *disc = ball(2, 1), *square = box(2, 2, 0), *can = cylinder(1, 8, xy(0, 1));
    assert_meeting(sweep_of(disc, disc, xy(1, 0), xy(-1, 5)), MEETING_HIT, 0, xy(1, 0));
    assert_no_meeting(sweep_of(disc, disc, xy(1, 0), xy(0, 5)));
    assert_no_meeting(sweep_of(disc, disc, vec_zero(), xy(-1, 0)));
    assert_no_meeting(sweep_of(square, square, vec_zero(), xy(-1, -1)));
    assert_no_meeting(sweep_of(square, square, xy(1, 1), xy(-1, 0)));
    assert_meeting(sweep_of(square, square, xy(1, 0), xy(-1, 3)), MEETING_HIT, 0, xy(1, 0));
    assert_no_meeting(sweep_of(can, ball(3, 1), vec_zero(), xy(-1, 0)));
    assert_no_meeting(sweep_of(can, can, vec_zero(), vec(-1, 0, -1)));
}
END_TEST

START_TEST(a_point_bounces_off_anything_thin_at_any_speed) {
    Outline sheet = {.kind = OUTLINE_BOX, .size = xy(1e-20, 4), .angle = 20};
    Outline plate = {
        .kind = OUTLINE_BOX, .size = vec(1e-20, 4, 4), .angle = 20, .axis = vec(1, 2, 3)};
    const Shape *walls[] = {box(1e-20, 4, 0), segment(xy(-0.3, -2), xy(0.3, 2)), built(2, sheet),
                            box(1e-20, 4, 4), cylinder(2, 1e-20, vec(3, 1, 1)),  built(3, plate)};
    const double speeds[] = {1e-200, 1, 1e9, 1e15, 1e30, 1e60};
    for (size_t i = 0; i < COUNT_OF(walls); i++)
        for (size_t k = 0; k < COUNT_OF(speeds); k++) {
            Placement pair = {walls[i], ball(walls[i]->dimensions, 0), xy(-3, 0.1),
                              greater(SLACK, speeds[k] * 0x1p-44)};
            Motion motion = {xy(speeds[k], 0), INFINITY, speeds[k] * 0x1p-44};
            Meeting hit = sweep(&pair, &motion);
            ck_assert_msg(hit.kind == MEETING_HIT && hit.normal.x < 0, "wall %zu, speed %zu", i, k);
            ck_assert(pair_is_thin(&pair, hit.normal));
            pair.offset = vec_add_scaled(pair.offset, motion.velocity, hit.time);
            ck_assert(gap_along(&pair, hit.normal) > 0);
            ck_assert(gap_between(&pair).normal.x < 0);
            ck_assert_int_eq(sweep(&pair, &motion).kind, MEETING_HIT);
            motion.velocity = vec_negate(motion.velocity);
            assert_no_meeting(sweep(&pair, &motion));
        }
}
END_TEST

START_TEST(a_point_on_a_segment_has_no_side) {
    const Shape *bar = segment(xy(-2, -2), xy(2, 2)), *point = ball(2, 0);
    assert_no_meeting(sweep_of(bar, point, xy(1, 1), xy(1, 0)));
    assert_no_meeting(sweep_of(bar, point, xy(1, 1), xy(-1, 0)));
    assert_no_meeting(sweep_of(point, point, xy(1, 1), xy(-1, -1)));
    Vec sides[2];
    ck_assert_int_eq(sliding_sides(&(Placement){bar, point, xy(1, 1), SLACK}, xy(1, 1), sides), 2);
    Placement above = {bar, point, xy(1, 1 + SLACK / 2), SLACK};
    ck_assert_int_eq(sliding_sides(&above, xy(1, 1), sides), 1);
    ASSERT_VEC(sides[0], vec_unit(xy(-1, 1)), 1e-15);
    ck_assert_int_eq(sliding_sides(&above, xy(0, -1), sides), 0);
}
END_TEST

START_TEST(a_point_cannot_sink_through_a_segment_that_it_runs_along) {
    assert_meeting(
        sweep_of(segment(xy(-2, 0), xy(2, 0)), ball(2, 0), xy(0, SLACK / 2), xy(1, -SLACK / 2)),
        MEETING_HIT, 0, xy(0, 1));
}
END_TEST

START_TEST(a_point_grazes_a_face_on_arriving_at_its_corner) {
    const Shape *tile = box(2, 2, 0), *point = ball(2, 0);
    Meeting graze = sweep_of(tile, point, xy(-5, 1), xy(8, 0));
    ck_assert(graze.kind == MEETING_GRAZE && graze.time == 0.5);
    ASSERT_VEC(graze.normal, xy(-1, 0), 0);
    assert_meeting(sweep_of(tile, point, xy(-1, 1), xy(8, 0)), MEETING_GRAZE, 0, xy(-1, 0));
    assert_no_meeting(sweep_of(tile, point, xy(-1, 1), xy(-8, 0)));
    assert_no_meeting(sweep_of(tile, point, xy(0, 1), xy(8, 0)));
    assert_no_meeting(sweep_of(tile, point, xy(-5, 1 + 2 * SLACK), xy(8, 0)));
    assert_meeting(sweep_of(tile, segment(xy(-1, 0), xy(1, 0)), xy(-6, 1), xy(8, 0)), MEETING_GRAZE,
                   0.5, xy(-1, 0));

    Placement on_edge = {box(2, 2, 2), ball(3, 0), vec(-5, 1, -1), SLACK};
    assert_meeting(sweep(&on_edge, &(Motion){xy(8, 0), 1, 0}), MEETING_GRAZE, 0.5, xy(-1, 0));
    on_edge.offset.x = -1;
    Vec sides[2];
    ck_assert_int_eq(sliding_sides(&on_edge, xy(8, 0), sides), 2);
    ASSERT_VEC(vec_add(sides[0], sides[1]), vec(0, 1, -1), 0);
}
END_TEST

// Two segments leave the origin on opposite sides of a point's path, at every pair of angles.
START_TEST(a_vertex_between_segments_closes_the_way) {
    Vec velocity = xy(3, -4);
    for (int left = 5; left < 180; left += 17)
        for (int right = -5; right > -180; right -= 17) {
            Placement pairs[2];
            double first = INFINITY;
            for (int i = 0; i < 2; i++) {
                double angle = atan2(-4, 3) + (i ? left : right) * M_PI / 180;
                const Shape *arm = segment(vec_zero(), xy(cos(angle), sin(angle)));
                pairs[i] =
                    (Placement){arm, ball(2, 0), vec_sub(xy(-3, 4), shape_center(arm)), SLACK};
                Meeting graze = sweep(&pairs[i], &(Motion){velocity, 2, SLACK});
                ck_assert(graze.kind == MEETING_GRAZE && vec_dot(graze.normal, velocity) < 0);
                first = lesser(first, graze.time);
            }
            ASSERT_NEAR(first, 1, 1e-11);
            Vec sides[2][2];
            for (int i = 0; i < 2; i++) {
                pairs[i].offset = vec_add_scaled(pairs[i].offset, velocity, first);
                ck_assert_int_eq(sliding_sides(&pairs[i], velocity, sides[i]), 1);
                assert_no_meeting(sweep(&pairs[i], &(Motion){vec_negate(velocity), 2, SLACK}));
            }
            ASSERT_VEC(sides[0][0], vec_negate(sides[1][0]), 1e-12);
        }
}
END_TEST

START_TEST(mirror_images_give_the_same_bits) {
    Vec wedge[] = {xy(0.1, 0.2), xy(1.7, 0.3), xy(1.1, 1.9)}, mirrored[3];
    for (int i = 0; i < 3; i++)
        mirrored[i] = xy(-wedge[i].x, wedge[i].y);
    const Shape *left = built(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(wedge)});
    const Shape *right = built(2, (Outline){.kind = OUTLINE_POLYGON, VERTICES(mirrored)});
    const Shape *others[] = {ball(2, 0.7), box(0.9, 1.3, 0), ball(2, 0)};
    for (size_t i = 0; i < 3 * COUNT_OF(others); i++)
        for (int step = -5; step <= 5; step++) {
            const Shape *a = i < 3 ? left : others[i / 3 - 1], *b = others[i % 3];
            Meeting one = sweep_of(a, b, xy(4.1, 0.13 * step), xy(-3.3, 0.1));
            Meeting other = sweep_of(i < 3 ? right : a, b, xy(-4.1, 0.13 * step), xy(3.3, 0.1));
            ck_assert(one.kind == other.kind && one.time == other.time);
            ASSERT_VEC(one.normal, xy(-other.normal.x, other.normal.y), 0);
        }
}
END_TEST

START_TEST(passages_run_into_the_past_and_the_future) {
    Placement pair = {box(2, 2, 0), ball(2, 1), xy(1, 0), SLACK};
    Passage through = passage(&pair, xy(2, 0));
    ck_assert(through.exists && through.enter == -1.5 && through.exit == 0.5);
    ASSERT_VEC(through.enter_normal, xy(-1, 0), 0);
    ASSERT_VEC(through.exit_normal, xy(1, 0), 0);
    through = passage(&pair, vec_zero());
    ck_assert(through.exists && through.enter == -INFINITY && through.exit == INFINITY);

    pair.offset.x = 2;
    ck_assert(passage(&pair, xy(2, 0)).exists && passage(&pair, xy(2, 0)).exit == 0);
    ck_assert(!passage(&pair, xy(0, 2)).exists && !passage(&pair, vec_zero()).exists);

    Placement crossing = {segment(xy(-1, -3), xy(1, 3)), ball(2, 0), xy(-2, 0), SLACK};
    through = passage(&crossing, xy(4, 0));
    ck_assert(through.exists && through.enter == through.exit);
    ASSERT_NEAR(through.enter, 0.5, 1e-15);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, free_shapes);
    tcase_add_test(tests, balls_meet_at_round_times_exactly);
    tcase_add_test(tests, a_ball_meets_corners_edges_caps_and_rims);
    tcase_add_test(tests, corners_that_meet_exactly_give_their_faces);
    tcase_add_test(tests, nothing_catches_on_the_next_tile);
    tcase_add_test(tests, flush_shapes_need_more_than_rounding_to_close);
    tcase_add_test(tests, an_overlap_closes_only_if_it_deepens);
    tcase_add_test(tests, a_point_bounces_off_anything_thin_at_any_speed);
    tcase_add_test(tests, a_point_on_a_segment_has_no_side);
    tcase_add_test(tests, a_point_cannot_sink_through_a_segment_that_it_runs_along);
    tcase_add_test(tests, a_point_grazes_a_face_on_arriving_at_its_corner);
    tcase_add_test(tests, a_vertex_between_segments_closes_the_way);
    tcase_add_test(tests, mirror_images_give_the_same_bits);
    tcase_add_test(tests, passages_run_into_the_past_and_the_future);
}
