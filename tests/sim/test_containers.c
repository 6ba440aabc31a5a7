// The queue of events, the sort of couples and the lists of links.
#include "scene.h"
#include "sim/links.h"
#include "sim/sort.h"

static int by_turn(const void *first, const void *second) {
    const Due *a = first, *b = second;
    const double keys[][2] = {{a->opens, b->opens},
                              {a->kind, b->kind},
                              {a->pair.a, b->pair.a},
                              {a->pair.b, b->pair.b},
                              {a->pair.part_a, b->pair.part_a},
                              {a->pair.part_b, b->pair.part_b}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static Pair draw_pair(Scene *scene, int bodies) {
    Pair pair = {.b = (Rank)(1 + draw_below(scene, bodies - 1))};
    pair.a = (Rank)draw_below(scene, (int)pair.b);
    pair.part_a = (uint32_t)draw_below(scene, 2);
    pair.part_b = (uint32_t)draw_below(scene, 2);
    return pair;
}

static void fill_and_drain(Scene *scene, Queue *queue, int times) {
    ARRAY(Due) waiting = {0};
    for (int step = 0; step < 400 || waiting.count > 0; step++) {
        if (step < 400 && (waiting.count == 0 || step < 100 || draw_chance(scene, 0.7))) {
            Due due = {.pair = draw_pair(scene, 4)};
            due.opens = draw_below(scene, times);
            due.kind = (DueKind)draw_below(scene, 4);
            ck_assert(queue_push(queue, &due) && ARRAY_PUSH(&waiting, due));
            continue;
        }
        ARRAY_SORT(&waiting, by_turn);
        ck_assert_int_eq(by_turn(queue_first(queue), waiting.items), 0);
        ck_assert_int_eq(by_turn(queue_pop(queue), waiting.items), 0);
        waiting.items[0] = waiting.items[--waiting.count];
    }
    ck_assert_ptr_null(queue_first(queue));
    ARRAY_FREE(&waiting);
}

// At first there is one bin. Then there are many, and some times lie beyond the last.
START_TEST(the_queue_gives_the_earliest_and_breaks_every_tie) {
    Scene *scene = scene_begin(_i);
    Queue queue = {0};
    int times = _i % 2 ? 5 : 1000;
    for (int round = 0; round < 3; round++) {
        fill_and_drain(scene, &queue, times);
        ck_assert(queue_reset(&queue, times / (1.0 + round)));
    }
    queue_free(&queue);
}

static int by_a_then_b(const void *first, const void *second) {
    const Couple *x = first, *y = second;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

START_TEST(couples_sort_as_the_library_sorts_them) {
    static const int counts[] = {1, 49, 1500, 20000}, limits[] = {1, 7, 600, 10000000};
    Scene *scene = scene_begin(_i);
    Couples couples = {0}, expected = {0}, spare = {0};
    for (int i = 0; i < counts[_i % 4]; i++) {
        Couple couple = {.a = (uint32_t)draw_below(scene, limits[_i / 4])};
        couple.b = (uint32_t)draw_below(scene, limits[_i / 4]);
        ck_assert(ARRAY_PUSH(&couples, couple) && ARRAY_PUSH(&expected, couple));
    }
    ARRAY_SORT(&expected, by_a_then_b);
    ck_assert(sort_couples(&couples, &spare) && couples.count == expected.count);
    ck_assert_mem_eq(couples.items, expected.items, expected.count * sizeof(Couple));
    ARRAY_FREE(&couples);
    ARRAY_FREE(&expected);
    ARRAY_FREE(&spare);
}

enum { BODIES = 6 };

static void assert_lists_are_whole(const Sim *sim, const uint32_t *degrees) {
    for (Rank rank = 0; rank < BODIES; rank++) {
        uint32_t count = 0;
        for (const Link *link = first_link(sim, rank); link; link = next_link(sim, link, rank))
            count += link->used && (link->pair.a == rank || link->pair.b == rank) ? 1 : 1000;
        ck_assert(count == degrees[rank] && sim->movers[rank].link_count == count);
    }
}

START_TEST(links_are_found_from_both_bodies_until_removed) {
    Scene *scene = scene_begin(0);
    Sim *sim = run("{'frames': 0, 'bodies': [{'radius': 1, 'repeat': {'count': [%d, 1],"
                   " 'step': [3, 0]}}]}",
                   BODIES)
                   ->sim;
    bool linked[BODIES][BODIES][2][2] = {0};
    uint32_t degrees[BODIES] = {0};
    for (int step = 0; step < 500; step++) {
        Pair pair = draw_pair(scene, BODIES);
        bool *exists = &linked[pair.a][pair.b][pair.part_a][pair.part_b];
        ck_assert((link_find(sim, &pair) != NULL) == *exists);
        Link *link = link_obtain(sim, &pair);
        ck_assert(link && pair_order(&link->pair, &pair) == 0);
        if (*exists)
            link_remove(sim, link);
        degrees[pair.a] += *exists ? -1 : 1;
        degrees[pair.b] += *exists ? -1 : 1;
        *exists = !*exists;
        assert_lists_are_whole(sim, degrees);
    }
    ck_assert_uint_le(sim->links->all.count, (size_t)BODIES * (BODIES - 1) / 2 * 4);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_queue_gives_the_earliest_and_breaks_every_tie, 0, 4);
    tcase_add_loop_test(tests, couples_sort_as_the_library_sorts_them, 0, 16);
    tcase_add_test(tests, links_are_found_from_both_bodies_until_removed);
}
