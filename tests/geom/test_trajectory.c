// Sweeps of shapes that turn: every pair against small steps, then cases by hand.
#include "geom/turning.h"

#include "geom/core.h"

#include <string.h>

static Lookout lookout_of(const Couple *couple, double from, double horizon) {
    return (Lookout){from, horizon, 0, couple->slack, couple->slack};
}

// Through the shape's pose at time 0, at up to `speed` radians in a unit of time.
static Trajectory random_path(Couple *couple, int shape, double speed) {
    Random *random = &couple->random;
    int dimensions = couple->dimensions;
    const Posed *posed = &couple->posed[shape];
    Trajectory path = {.shape = posed->shape};
    if (random_next(random) % 2)
        path.arm = vec_scale(random_unit(random, dimensions), couple->size / 2);
    path.pivot = vec_sub(posed->center, quat_rotate(posed->turn, path.arm));
    path.velocity = vec_scale(random_unit(random, dimensions), couple->size);
    if (random_next(random) % 2)
        path.acceleration = vec_scale(random_unit(random, dimensions), 2 * couple->size);
    double share = random_next(random) % 6 ? random_between(random, 0, 1) : 0;
    path.tumble = tumble_steady(posed->turn, random_spin(random, dimensions, share * speed));
    if (dimensions == 3 && random_next(random) % 2) {
        Vec moments = vec(2, random_next(random) % 2 ? 2 : 2.5, random_between(random, 0.6, 4));
        path.tumble = tumble_free(posed->turn, path.tumble.spin, random_turn(random, 3), moments);
    }
    return path;
}

static Vec velocity_at(const Trajectory *path, Vec point) {
    return vec_add(path->velocity, vec_cross(path->tumble.spin, vec_sub(point, path->pivot)));
}

// The reference's own walk along two trajectories.
typedef struct {
    const Couple *couple;
    const Trajectory *paths;
    double time;
    Tumble tumbles[2];
    Posed posed[2];
} Walk;

static Walk walk_from_start(const Couple *couple, const Trajectory paths[2]) {
    return (Walk){.couple = couple, .paths = paths, .tumbles = {paths[0].tumble, paths[1].tumble}};
}

static void step_to(Walk *walk, double time) {
    for (int i = 0; i < 2; i++) {
        walk->tumbles[i] = reference_tumble(&walk->tumbles[i], time - walk->time, 2e-3);
        walk->posed[i] = reference_pose(&walk->paths[i], walk->tumbles[i].turn, time);
    }
    walk->time = time;
}

static double walk_to(Walk *walk, double time) {
    step_to(walk, time);
    return posed_distance(walk->couple, walk->posed);
}

// The gap, times `sign`, is no lower than `least` on the way to a time. A step is too short for it
// to get there, or else a small one. Returns the gap at the end.
static double walk_keeping(Walk *walk, double until, double sign, double least) {
    const Couple *couple = walk->couple;
    const Model *models = couple->models;
    double spin = vec_length(walk->tumbles[0].spin) + vec_length(walk->tumbles[1].spin);
    double speed = couple->size * (12 + 4 * spin);
    double shortest = lesser((until - walk->time) / 30, couple->size / (sign > 0 ? 16 : 1) / speed);
    for (double time = walk->time; time < until;) {
        step_to(walk, time);
        double gap = sign > 0 ? proven_gap(&models[0], &models[1], walk->posed, couple->slack)
                              : -posed_distance(couple, walk->posed);
        EXPECT(couple, gap >= least, time);
        time += greater((gap - least) / speed, shortest);
    }
    return walk_to(walk, until);
}

static void aim_from_afar(Couple *couple, Trajectory paths[2]) {
    static const double SPEEDS[] = {0.2, 3, 10, 100};
    for (int i = 0; i < 2; i++)
        paths[i] = random_path(couple, i, SPEEDS[couple->round % 4]);
    Vec away = vec_scale(random_unit(&couple->random, couple->dimensions), 6 * couple->size);
    paths[1].pivot = vec_add(vec_add_scaled(paths[0].pivot, paths[1].velocity, 0.5), away);
    paths[1].velocity = vec_add_scaled(paths[0].velocity, away, -1.5);
}

static bool is_thin(const Couple *couple) {
    return shape_least_width(couple->posed[0].shape) + shape_least_width(couple->posed[1].shape) ==
           0;
}

static void check_flight(Couple *couple) {
    Trajectory paths[2];
    aim_from_afar(couple, paths);
    Lookout lookout = lookout_of(couple, 0, 1);
    bool barrier = couple->round % 3 == 0 && couple->models[0].disc + couple->models[1].disc == 0;
    double widths = shape_least_width(paths[0].shape) + shape_least_width(paths[1].shape);
    lookout.level = barrier ? -0.01 * widths : 0;
    Arrival hit = pursue(trajectories_meet, paths, lookout);
    EXPECT(couple, hit.kind != ARRIVAL_UNFINISHED && hit.steps < 1000, hit.steps);
    Walk walk = walk_from_start(couple, paths);
    double gap = walk_keeping(&walk, lesser(hit.time, 1), 1, lookout.level - couple->doubt);
    if (hit.kind == ARRIVAL_NONE)
        return;
    EXPECT_WITHIN(couple, gap - lookout.level, couple->doubt);
    memcpy(couple->posed, walk.posed, sizeof walk.posed);
    for (int i = 0; i < 2 && !barrier; i++)
        EXPECT_WITHIN(couple, distance_to_point(couple, i, hit.point), 100 * couple->doubt);
    double before = 1e-6 * couple->size / (hit.closing + couple->size);
    double speed = (walk_to(&walk, walk.time - before) - gap) / before;
    EXPECT_WITHIN(couple, speed - hit.closing, 0.1 * hit.closing + 0.01 * couple->size);

    for (int i = 0; i < 2; i++) {
        lookout.horizon = i == 0 ? hit.time : INFINITY;
        Arrival again = pursue(trajectories_meet, paths, lookout);
        EXPECT(couple, again.time == hit.time && vec_equal(again.normal, hit.normal),
               again.time - hit.time);
    }
    lookout.horizon = nextafter(hit.time, 0);
    EXPECT(couple, pursue(trajectories_meet, paths, lookout).kind == ARRIVAL_NONE, 0);
}

START_TEST(first_hits_match_small_steps) {
    for_each_couple(_i, 12, check_flight);
}
END_TEST

// Touching at time 0, with the point parting at a given speed.
static Vec start_touching(Couple *couple, Trajectory paths[2], bool flush, double parting) {
    Vec point, normal = bring_to_touch(couple, flush, &point);
    if (is_thin(couple))
        couple->posed[1].center =
            vec_add_scaled(couple->posed[1].center, normal, THIN_SKIN * couple->slack);
    for (int i = 0; i < 2; i++)
        paths[i] = random_path(couple, i, 4);
    Vec velocity = vec_sub(velocity_at(&paths[1], point), velocity_at(&paths[0], point));
    paths[1].velocity =
        vec_add_scaled(paths[1].velocity, normal, parting - vec_dot(velocity, normal));
    return normal;
}

static void check_touching_start(Couple *couple) {
    static const double PARTING[] = {0, 1e-7, 0.01, 1, 10};
    Trajectory paths[2];
    start_touching(couple, paths, couple->round % 2, PARTING[couple->round % 5] * couple->size);
    Arrival hit = pursue(trajectories_meet, paths, lookout_of(couple, 0, 0.5));
    EXPECT(couple, hit.kind != ARRIVAL_UNFINISHED && hit.steps < 500, hit.steps);
    if (hit.kind == ARRIVAL_FOUND)
        EXPECT(couple, hit.closing > couple->slack, hit.closing);
    Walk walk = walk_from_start(couple, paths);
    double gap = walk_keeping(&walk, lesser(hit.time, 0.5), 1, -couple->doubt);
    if (hit.kind == ARRIVAL_FOUND)
        EXPECT_WITHIN(couple, gap, couple->doubt);
}

START_TEST(a_pair_that_touches_may_meet_again) {
    for_each_couple(_i, 20, check_touching_start);
}
END_TEST

// Frames are short, and the two courses began at other times. Whatever a search with no horizon
// finds, one that ends just after it must too.
static void check_short_look(Couple *couple) {
    Random *random = &couple->random;
    Trajectory paths[2];
    Vec normal = start_touching(couple, paths, couple->round % 4 == 0,
                                -couple->size * random_between(random, 0, 0.3));
    paths[1].pivot = vec_add_scaled(paths[1].pivot, normal,
                                    couple->size * pow(10, random_between(random, -4, -1)));
    paths[couple->round % 2].acceleration =
        vec_scale(normal, couple->size * random_between(random, -20, 20));
    paths[couple->round % 2].start = random_between(random, -0.01, 0.01);
    Lookout lookout = lookout_of(couple, random_between(random, -0.05, 0.02), 1);
    Arrival hit = pursue(trajectories_meet, paths, lookout);
    for (int i = 0; i < 4 && hit.kind == ARRIVAL_FOUND; i++) {
        lookout.horizon = hit.time + 0.01 * i * i;
        EXPECT(couple, pursue(trajectories_meet, paths, lookout).time == hit.time, hit.time);
    }
}

START_TEST(a_short_look_misses_nothing) {
    for_each_couple(_i, 40, check_short_look);
}
END_TEST

// A strong pull apart makes time 0 that of the least gap.
static void check_graze(Couple *couple) {
    Trajectory paths[2];
    Vec normal = start_touching(couple, paths, false, 0);
    paths[1].acceleration = vec_scale(normal, 4000 * couple->size);
    bool hits = couple->round % 2;
    double depth = couple->doubt * (hits ? 0.1 : -0.1);
    paths[1].pivot = vec_add_scaled(paths[1].pivot, normal, -depth);
    Walk walk = walk_from_start(couple, paths);
    double least = walk_to(&walk, 0);
    Arrival hit = pursue(trajectories_meet, paths, lookout_of(couple, -0.05, 0.05));
    EXPECT(couple, hit.steps < 100, hit.steps);
    if (hits && least < -depth / 2)
        EXPECT(couple, hit.kind == ARRIVAL_FOUND && hit.time < 0, hit.time);
    // Another corner may strike first, or soon after a miss.
    if (!hits)
        EXPECT(couple, fabs(hit.time) > sqrt(couple->doubt / couple->size) / 10, hit.time);
    if (hit.kind == ARRIVAL_FOUND)
        EXPECT_WITHIN(couple, walk_to(&walk, hit.time), couple->doubt);
}

START_TEST(grazes_are_told_from_near_misses) {
    for_each_couple(_i, 20, check_graze);
}
END_TEST

static void check_turning_together(Couple *couple) {
    Trajectory paths[2];
    start_touching(couple, paths, couple->round % 2 == 0, 0);
    Vec spin = random_spin(&couple->random, couple->dimensions, 100);
    for (int i = 0; i < 2; i++) {
        const Posed *posed = &couple->posed[i];
        paths[i] = (Trajectory){.shape = posed->shape,
                                .arm = quat_unrotate(posed->turn, posed->center),
                                .tumble = tumble_steady(posed->turn, spin)};
    }
    Lookout lookout = lookout_of(couple, 0, 1);
    lookout.speed_slack = 100 * couple->doubt;
    Arrival hit = pursue(trajectories_meet, paths, lookout);
    EXPECT(couple, hit.kind == ARRIVAL_NONE && hit.steps <= 60, hit.steps);
}

START_TEST(shapes_that_turn_together_never_meet) {
    for_each_couple(_i, 4, check_turning_together);
}
END_TEST

static void check_sensor(Couple *couple) {
    Trajectory paths[2];
    aim_from_afar(couple, paths);
    bool inside = false;
    Walk walk = walk_from_start(couple, paths);
    for (int events = 0; events < 8; events++, inside = !inside) {
        double from = walk.time;
        Arrival next =
            pursue(inside ? overlap_ends : overlap_begins, paths, lookout_of(couple, from, 1));
        EXPECT(couple, next.kind != ARRIVAL_UNFINISHED && next.time > from, next.steps);
        double until = lesser(next.time, 1);
        double gap = inside ? walk_keeping(&walk, until, -1, -couple->size / 64)
                            : walk_keeping(&walk, until, 1, -couple->doubt);
        if (next.kind == ARRIVAL_NONE)
            return;
        EXPECT_WITHIN(couple, gap, couple->doubt);
    }
}

START_TEST(sensors_are_entered_and_left) {
    for_each_couple(_i, 4, check_sensor);
}
END_TEST

static void check_half_space(Couple *couple) {
    static const double SPEEDS[] = {0.2, 10, 100};
    Trajectory path = random_path(couple, 1, SPEEDS[couple->round % 3]);
    Vec normal = random_unit(&couple->random, couple->dimensions);
    HalfSpace wall = {normal, vec_dot(normal, path.pivot) - 3 * couple->size};
    path.velocity = vec_add_scaled(path.velocity, normal, -6 * couple->size);
    Lookout lookout = lookout_of(couple, 0, 1);
    Arrival hit = trajectory_meets_half_space(&wall, &path, &lookout);
    EXPECT(couple, hit.kind == ARRIVAL_FOUND, hit.steps);
    Model dot = {.vertex_count = 1};
    for (int i = 0; i <= 200; i++) {
        double time = hit.time * (1 - i * i / 40000.0);
        Posed posed = reference_pose(&path, turn_after(&path.tumble, time), time);
        Model model = turned_model(&couple->models[1], posed.turn);
        double gap = reference_gap_along(&dot, &model, posed.center, normal) - wall.level;
        EXPECT(couple, i > 0 ? gap > 0 : fabs(gap) <= 2 * couple->slack, gap);
    }
}

START_TEST(walls_are_met_on_time) {
    for_each_couple(_i, 6, check_half_space);
}
END_TEST

static Trajectory resting(const Shape *shape, Vec center) {
    return (Trajectory){.shape = shape, .pivot = center, .tumble.turn = quat_identity()};
}

static const Lookout FRAME = {0, 1, 0, SLACK, SLACK};

START_TEST(a_fall_takes_the_time_of_the_closed_form) {
    const Shape *shapes[] = {ball(2, 0.5), box(1, 1, 0), ball(3, 0.5), box(1, 1, 1)};
    Trajectory floor = resting(box(16, 2, _i < 2 ? 0 : 16), xy(0, -1));
    Trajectory body = resting(shapes[_i], xy(0, 3.5));
    body.velocity = xy(2, 1);
    body.acceleration = xy(0, -9.81);
    HalfSpace ground = {xy(0, 1), 0};
    double expected = (1 + sqrt(1 + 6 * 9.81)) / 9.81;
    ASSERT_NEAR(trajectories_meet(&floor, &body, &FRAME).time, expected, 4e-16);
    ASSERT_NEAR(trajectory_meets_half_space(&ground, &body, &FRAME).time, expected, 4e-16);

    body.pivot.y = 0.5;
    ASSERT_NEAR(trajectories_meet(&floor, &body, &FRAME).time, 2 / 9.81, 2e-16);
    body.velocity.y = -1;
    ck_assert(trajectories_meet(&floor, &body, &FRAME).time == 0);
    body.velocity.y = 0;
    Arrival sunk = trajectories_meet(&floor, &body, &FRAME);
    ASSERT_NEAR(sunk.time, sqrt(2 * SLACK / 9.81), 1e-9);
    ck_assert(sunk.closing > 0 && vec_equal(sunk.normal, xy(0, 1)));
}
END_TEST

START_TEST(a_thin_bar_never_misses_a_point) {
    Trajectory bar = resting(segment(xy(-1, 0), xy(1, 0)), vec_zero());
    bar.tumble.spin.z = 100;
    for (int i = 1; i < 100; i++) {
        double angle = i * M_PI / 100;
        Trajectory dot = resting(ball(2, 0), vec_scale(xy(cos(angle), sin(angle)), i / 100.0));
        ASSERT_NEAR(trajectories_meet(&bar, &dot, &FRAME).time, angle / 100, 1e-12);
        Lookout lookout = FRAME;
        for (int pass = 0; pass < 30; pass++) {
            lookout.from = overlap_begins(&bar, &dot, &lookout).time;
            ASSERT_NEAR(lookout.from, (angle + pass * M_PI) / 100, 1e-11);
            lookout.from = overlap_ends(&bar, &dot, &lookout).time;
            ASSERT_NEAR(lookout.from, (angle + pass * M_PI) / 100, 1e-11);
        }
    }
}
END_TEST

START_TEST(sliding_flush_past_a_corner_is_no_hit) {
    const Shape *shapes[] = {ball(2, 0.5), box(1, 1, 0), ball(3, 0.5), box(1, 1, 1),
                             cylinder(0.5, 1, vec(0, 1, 0))};
    Trajectory tile = resting(box(1, 1, _i < 2 ? 0 : 1), vec_zero());
    Trajectory body = resting(shapes[_i], xy(1, 2));
    body.acceleration = xy(0, -9.81);
    ck_assert_int_eq(trajectories_meet(&tile, &body, &FRAME).kind, ARRIVAL_NONE);
    ck_assert_int_eq(overlap_begins(&tile, &body, &FRAME).kind, ARRIVAL_NONE);
    body.pivot.x -= 1e-6;
    ck_assert_int_eq(trajectories_meet(&tile, &body, &FRAME).kind, ARRIVAL_FOUND);
    ck_assert_int_eq(overlap_begins(&tile, &body, &FRAME).kind, ARRIVAL_FOUND);
}
END_TEST

START_TEST(rolling_and_twirling_on_a_floor_take_few_steps) {
    Trajectory floor = resting(box(16, 2, 16), xy(0, -1));
    const Shape *shapes[] = {cylinder(0.5, 2, vec(0, 0, 1)), cylinder(2, 1, vec(0, 1, 0)),
                             box(1, 1, 1)};
    Trajectory body = resting(shapes[_i], xy(0, 0.5));
    body.velocity = xy(5, 0);
    body.tumble.spin = _i == 0 ? vec(0, 0, -10) : vec(0, 10, 0);
    Arrival found = trajectories_meet(&floor, &body, &FRAME);
    ck_assert_int_eq(found.kind, ARRIVAL_NONE);
    ck_assert_int_le(found.steps, 6);
}
END_TEST

START_TEST(a_search_that_runs_out_says_how_far_it_got) {
    Trajectory paths[2] = {resting(box(4, 1, 1), vec_zero()), resting(ball(3, 0.25), vec(0, 0, 1))};
    paths[0].tumble.spin.z = 10000;
    paths[1].velocity.z = -0.5;
    Arrival first = trajectories_meet(&paths[0], &paths[1], &FRAME);
    ck_assert_int_eq(first.kind, ARRIVAL_UNFINISHED);
    ck_assert(first.time > 0 && first.time < 0.5);
    ASSERT_NEAR(pursue(trajectories_meet, paths, FRAME).time, 0.5, 1e-10);
}
END_TEST

// Rounding is wider than the shapes, so that its allowance in time is millions of turns. A step to
// such a time would have to follow a tumble all the way.
START_TEST(a_search_does_not_follow_a_spin_far_past_its_horizon) {
    Trajectory paths[2] = {resting(box(4, 1, 1), vec_zero()), resting(box(4, 1, 1), vec(0, 3, 0))};
    paths[0].tumble.spin.z = 10;
    paths[1].velocity.y = -1;
    Lookout lookout = FRAME;
    lookout.slack = lookout.speed_slack = 1e6;
    Arrival found = trajectories_meet(&paths[0], &paths[1], &lookout);
    ck_assert_int_eq(found.kind, ARRIVAL_NONE);
    ck_assert_int_eq(found.steps, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, free_shapes);
    tcase_add_loop_test(tests, first_hits_match_small_steps, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, a_pair_that_touches_may_meet_again, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, a_short_look_misses_nothing, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, grazes_are_told_from_near_misses, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, shapes_that_turn_together_never_meet, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, sensors_are_entered_and_left, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, walls_are_met_on_time, 0, SPECIES_PAIRS);
    tcase_add_loop_test(tests, a_fall_takes_the_time_of_the_closed_form, 0, 4);
    tcase_add_test(tests, a_thin_bar_never_misses_a_point);
    tcase_add_loop_test(tests, sliding_flush_past_a_corner_is_no_hit, 0, 5);
    tcase_add_loop_test(tests, rolling_and_twirling_on_a_floor_take_few_steps, 0, 3);
    tcase_add_test(tests, a_search_that_runs_out_says_how_far_it_got);
    tcase_add_test(tests, a_search_does_not_follow_a_spin_far_past_its_horizon);
}
