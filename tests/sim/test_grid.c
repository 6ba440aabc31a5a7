// The grid finds the boxes that a search of all pairs finds, each once.
#include "scene.h"
#include "sim/grid.h"

enum { BUILT = 150, ALL = 200, LAYOUTS = 5 };

static GridItem draw_item(Scene *scene, int layout) {
    Vec center = draw_vec(scene, -8, 8), half = draw_vec(scene, 0.3, 0.6);
    if (layout == 1)
        half = vec_scale(half, draw_scale(scene, 1e-3, 1e2));
    if (layout == 2 && draw_chance(scene, 0.2))
        half.at[draw_below(scene, scene->dimensions)] = draw_scale(scene, 10, 1e9);
    if (layout == 3)
        center.x += DRAW_FROM(scene, 0, 1e4, -3e7, 1e15, 1e50);
    if (layout == 4) {
        center = vec(floor(center.x), floor(center.y), floor(center.z / 4));
        half = vec(0.5, 0.5, scene->dimensions == 3 ? 0.5 : 0);
    }
    return (GridItem){aabb_around(center, half), draw_chance(scene, 0.2)};
}

static GridItem item_named(const void *items, uint32_t name) {
    return ((const GridItem *)items)[name];
}

// Rounding may add boxes that nearly meet, but may never lose one.
static void assert_found(const GridItem *a, const GridItem *b, int times) {
    Box rounded[2] = {box_from(&a->box), box_from(&b->box)};
    bool needed = aabb_meets(&a->box, &b->box) && !(a->point && b->point);
    if (times < needed || times > box_meets(&rounded[0], &rounded[1]))
        ck_abort_msg("the boxes at %g and %g are found %d times", a->box.min.x, b->box.min.x,
                     times);
}

static void build(Scene *scene, int layout, Grid *grid, GridItem *items) {
    uint32_t names[BUILT];
    Box spare[BUILT];
    for (uint32_t i = 0; i < ALL; i++)
        items[i] = draw_item(scene, layout);
    for (uint32_t i = 0; i < BUILT; i++)
        names[i] = i;
    *grid = (Grid){.dimensions = scene->dimensions};
    ck_assert(grid_build(grid, names, BUILT, item_named, items, 8, spare));
}

START_TEST(a_search_finds_built_and_late_boxes_but_not_removed_ones) {
    Scene *scene = scene_begin(_i);
    Grid grid;
    GridItem items[ALL];
    Indices found = {0};
    build(scene, _i / 2 % LAYOUTS, &grid, items);
    for (uint32_t i = BUILT; i < ALL; i++)
        ck_assert(grid_add(&grid, i, &items[i]));
    for (uint32_t entry = 0; entry < ALL; entry++)
        if (grid.names.items[entry] % 10 == 0)
            grid_remove(&grid, entry);
    for (int search = 0; search < 100; search++) {
        GridItem sought = draw_item(scene, search % 2 ? _i / 2 % LAYOUTS : search % LAYOUTS);
        int times[ALL] = {0}, removed = 0;
        found.count = 0;
        ck_assert(grid_search(&grid, &sought, 0, SIZE_MAX, &found));
        for (size_t i = 0; i < found.count; i++)
            times[grid.names.items[found.items[i]]]++;
        for (int name = 0; name < ALL; name++)
            if (name % 10 == 0)
                removed += times[name];
            else
                assert_found(&sought, &items[name], times[name]);
        ck_assert_int_eq(removed, 0);
    }
    ARRAY_FREE(&found);
    grid_free(&grid);
}

START_TEST(a_level_lists_each_of_its_couples_once) {
    Grid grid;
    GridItem items[ALL];
    build(scene_begin(_i), _i / 2 % LAYOUTS, &grid, items);
    for (size_t index = 0; index < grid.levels.count; index++) {
        const GridLevel *level = &grid.levels.items[index];
        uint8_t times[BUILT][BUILT] = {0};
        Couples couples = {0};
        ck_assert(grid_level_couples(&grid, index, SIZE_MAX, &couples));
        for (size_t i = 0; i < couples.count; i++)
            times[couples.items[i].a][couples.items[i].b]++;
        for (uint32_t a = level->first_entry; a < level->first_entry + level->entry_count; a++)
            for (uint32_t b = level->first_entry; b < a; b++)
                assert_found(&items[grid.names.items[a]], &items[grid.names.items[b]],
                             times[a][b] + times[b][a]);
        ARRAY_FREE(&couples);
    }
    grid_free(&grid);
}

void add_tests(TCase *tests) {
    ADD_SEEDED_TEST(tests, a_search_finds_built_and_late_boxes_but_not_removed_ones, 4 * LAYOUTS);
    ADD_SEEDED_TEST(tests, a_level_lists_each_of_its_couples_once, 4 * LAYOUTS);
}
