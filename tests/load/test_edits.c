// --set and the frame options.
#include "load/loading.h"

#define BASE                                                                                       \
    "{'fps': 10, 'duration': 2, 'meta': {'a': 1}, 'defaults': {'velocity': [1, 2]}, 'bodies': ["   \
    "{'id': 'ball', 'radius': 1, 'density': 2, 'position': {'x': 3, 'y': 4}}, "                    \
    "{'id': 'a.b', 'radius': 1, 'position': [5, 6]}, {'radius': 1}]}"

static const Scenario *edited(const char *set) {
    return &load_with(BASE, SETS(set))->scenario;
}

START_TEST(a_path_finds_a_body) {
    const char *sets[] = {"bodies[\"a.b\"].mass=2", "bodies['a.b'].mass=2", "bodies[a.b].mass=2",
                          "Bodies[1].MASS = 2"};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        ck_assert_double_eq(body_named(edited(sets[i]), "a.b")->mass, 2);
    ck_assert_double_eq(body_named(edited("bodies.2.mass=7"), "2")->mass, 7);
}
END_TEST

START_TEST(one_component_leaves_the_others) {
    ASSERT_VEC(body_named(edited("bodies.ball.position[1]=9"), "ball")->position, 3, 9);
    ASSERT_VEC(body_named(edited("bodies[1].position.x=9"), "a.b")->position, 9, 6);
    ASSERT_VEC(body_named(edited("bodies.ball.velocity[0]=12"), "ball")->velocity, 12, 2);
    ASSERT_VEC(body_named(edited("bodies.ball.velocity[0]=12"), "a.b")->velocity, 1, 2);
    ASSERT_VEC(edited("gravity.y=-3")->gravity, 0, -3);
    const Loaded *solid = load_with("{'bodies': [{'size': [1, 1, 1]}]}", SETS("gravity[0]=2"));
    ASSERT_VEC(solid->scenario.gravity, 2, 0, 0);
}
END_TEST

START_TEST(a_key_displaces_its_rival) {
    const Scenario *scenario = edited("dt=0.5");
    ck_assert(scenario->fps == 0 && scenario->dt == 0.5 && scenario->frames == 4);
    ck_assert_int_eq(edited("frames=3")->frames, 3);
    ck_assert_double_eq(body_named(edited("bodies.ball.mass=3"), "ball")->mass, 3);
    scenario = &load_with(BASE, &(LoadOptions){.dt = "0.25", .duration = "1"})->scenario;
    ck_assert(scenario->fps == 0 && scenario->frames == 4);
}
END_TEST

START_TEST(sets_apply_in_order) {
    const Loaded *loaded = load_with(
        BASE, SETS("bodies.ball.mass=5", "bodies=[{\"radius\": 1}]", "bodies[1]={\"radius\": 2}",
                   "bodies[1].id=new", "bodies.new.mass=4", "meta.A=[true]", "integrator=verlet",
                   "timeline[0]={\"frame\": 2, \"remove\": \"new\"}", "name=a=\"b\""));
    ck_assert_uint_eq(loaded->scenario.bodies.count, 2);
    ck_assert_double_eq(body_named(&loaded->scenario, "new")->mass, 4);
    ck_assert_uint_eq(loaded->scenario.timeline.count, 1);
    ck_assert_int_eq(loaded->scenario.integrator, INTEGRATOR_VERLET);
    ck_assert_str_eq(loaded->scenario.name, "a=\"b\"");
    ck_assert_str_eq(loaded->meta, "{\"a\":1,\"A\":[true]}");
}
END_TEST

static const char *const BAD_SETS[][2] = {
    {"dt", "expected PATH=JSON"},
    {"=1", "expected PATH=JSON"},
    {"bodies[0=1", "expected PATH=JSON"},
    {"bodies..mass=1", "expected PATH=JSON"},
    {"dt=", "empty"},
    {"dt=NaN", "finite"},
    {"dt=-1", "--set dt=-1: error: 'dt' must be positive"},
    {"gravity=[0,", "cut short"},
    {"gravty=[0,1]", "did you mean 'gravity'?"},
    {"gravity[2]=1", "the scenario is 2D"},
    {"meta=[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "limit of 64"},
    {"fps.x=1", "single value"},
    {"version=2", "upgrade"},
    {"bodies.bal.mass=1", "did you mean 'ball'?"},
    {"bodies.a.b.mass=1", "bodies['a.b']"},
    {"bodies[3].mass=1", "has 3"},
    {"bodies.ball.mas=1", "--set bodies.ball.mas=1: error: bodies[0] ('ball'): unknown key"},
    {"bodies[1].position[5]=1", "past the end"},
    {"bodies[1].position.w=1", "give an index"},
    {"defaults[0]=1", "needs a list"},
};

START_TEST(bad_sets_are_explained) {
    ASSERT_CONTAINS(refusal_with(BASE, SETS(BAD_SETS[_i][0])), double_quoted(BAD_SETS[_i][1]));
}
END_TEST

START_TEST(options_can_be_checked_alone) {
    Error error;
    ck_assert(load_check_options(SETS("bodies.any.mass=1"), &error));
    ck_assert(!load_check_options(SETS("nonsense=1"), &error));
    ck_assert(!load_check_options(&(LoadOptions){.frames = "1.5"}, &error));
    ASSERT_CONTAINS(error.message, "--frames 1.5: error: ");
    ck_assert(!load_check_options(&(LoadOptions){.dt = "1", .fps = "1"}, &error));
    ASSERT_CONTAINS(error.message, "both given");
}
END_TEST

START_TEST(the_hash_covers_the_options) {
    uint64_t plain = load_with(BASE, NULL)->input_hash;
    ck_assert_uint_eq(plain, load_with(BASE, &(LoadOptions){.keep_meta = true})->input_hash);
    ck_assert_uint_ne(plain, load_with(BASE, SETS("seed=1"))->input_hash);
    ck_assert_uint_ne(load_with(BASE, &(LoadOptions){.dt = "2"})->input_hash,
                      load_with(BASE, &(LoadOptions){.fps = "2"})->input_hash);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_path_finds_a_body);
    tcase_add_test(tests, one_component_leaves_the_others);
    tcase_add_test(tests, a_key_displaces_its_rival);
    tcase_add_test(tests, sets_apply_in_order);
    tcase_add_loop_test(tests, bad_sets_are_explained, 0, COUNT_OF(BAD_SETS));
    tcase_add_test(tests, options_can_be_checked_alone);
    tcase_add_test(tests, the_hash_covers_the_options);
}
