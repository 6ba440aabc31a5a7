// Sorting pairs of numbers, and listing sets of them.
#include "base/bitset.h"
#include "base/hash.h"
#include "support/suite.h"

static int by_a_then_b(const void *first, const void *second) {
    const IndexPair *x = first, *y = second;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

// Frees the pairs.
static void require_library_order(bool (*sort)(IndexPairs *, IndexPairs *), IndexPairs *pairs) {
    IndexPairs expected = {0}, spare = {0};
    ck_assert(ARRAY_APPEND(&expected, pairs));
    ARRAY_SORT(&expected, by_a_then_b);
    ck_assert(sort(pairs, &spare) && pairs->count == expected.count);
    ck_assert_mem_eq(pairs->items, expected.items, expected.count * sizeof(IndexPair));
    ARRAY_FREE(pairs);
    ARRAY_FREE(&expected);
    ARRAY_FREE(&spare);
}

START_TEST(pairs_sort_as_the_library_sorts_them) {
    static const uint32_t counts[] = {1, 49, 1500, 20000}, limits[] = {1, 7, 600, 10000000};
    Random random = {(uint64_t)_i};
    IndexPairs pairs = {0};
    for (uint32_t i = 0; i < counts[_i % 4]; i++) {
        IndexPair pair = {.a = (uint32_t)(random_next(&random) % limits[_i / 4])};
        pair.b = (uint32_t)(random_next(&random) % limits[_i / 4]);
        ck_assert(ARRAY_PUSH(&pairs, pair));
    }
    require_library_order(sort_index_pairs, &pairs);
}
END_TEST

START_TEST(grouping_keeps_the_order_within_each_group) {
    static const uint32_t counts[] = {48, 49, 20000}, limits[] = {7, 10000000};
    Random random = {(uint64_t)_i};
    IndexPairs pairs = {0};
    for (uint32_t i = 0; i < counts[_i % 3]; i++) {
        IndexPair pair = {(uint32_t)(random_next(&random) % limits[_i / 3]), i};
        ck_assert(ARRAY_PUSH(&pairs, pair));
    }
    require_library_order(group_index_pairs, &pairs);
}
END_TEST

static const uint32_t LIMITS[] = {1, 63, 64, 65, 4032, 4095, 4096, 4097, 20000};

START_TEST(a_set_lists_what_a_table_of_flags_does) {
    uint32_t limit = LIMITS[_i];
    Random random = {limit};
    static bool flags[20000];
    memset(flags, 0, sizeof flags);
    Bitset set;
    ck_assert(limit > 0 && bitset_create(&set, limit));
    for (int step = 0; step < 60; step++) {
        uint32_t number = step % 7 ? (uint32_t)(random_next(&random) % limit) : limit - 1;
        if (step % 3 == 2 && bitset_next(&set, number) != NONE)
            number = bitset_next(&set, number);
        (flags[number] ? bitset_remove : bitset_add)(&set, number);
        flags[number] = !flags[number];
        uint32_t wrong = bitset_next(&set, limit) != NONE;
        for (uint32_t from = limit, next = NONE; from-- > 0;) {
            next = flags[from] ? from : next;
            wrong += bitset_next(&set, from) != next;
        }
        ck_assert_uint_eq(wrong, 0);
    }
    bitset_free(&set);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, grouping_keeps_the_order_within_each_group, 0, 6);
    tcase_add_loop_test(tests, pairs_sort_as_the_library_sorts_them, 0, 16);
    tcase_add_loop_test(tests, a_set_lists_what_a_table_of_flags_does, 0, COUNT_OF(LIMITS));
}
