// Arrays, arenas and tables.
#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"
#include "support/suite.h"

#include <stdint.h>
#include <string.h>

START_TEST(an_array_keeps_its_items_as_it_grows) {
    ARRAY(int) numbers = {0};
    bool pushed = true;
    for (int i = 0; i < 5000; i++)
        pushed &= ARRAY_PUSH(&numbers, i * i);
    ck_assert(pushed && numbers.count == 5000 && numbers.capacity >= 5000);
    for (int i = 0; i < 5000; i += 7)
        ck_assert_int_eq(numbers.items[i], (intmax_t)i * i);
    ck_assert(ARRAY_RESIZE(&numbers, 3) && numbers.count == 3 && numbers.items[2] == 4);
    ARRAY_FREE(&numbers);
    ck_assert(!numbers.items && numbers.count == 0 && numbers.capacity == 0);
}

START_TEST(an_array_that_cannot_grow_is_left_as_it_was) {
    ARRAY(double) numbers = {0};
    ck_assert(ARRAY_PUSH(&numbers, 1.5));
    size_t capacity = numbers.capacity;
    ck_assert(!ARRAY_RESIZE(&numbers, SIZE_MAX / sizeof(double) + 2));
    ck_assert(numbers.count == 1 && numbers.capacity == capacity && numbers.items[0] == 1.5);
    ARRAY_FREE(&numbers);
}

START_TEST(an_arena_gives_zeroed_aligned_memory_that_stays_put) {
    enum { PIECES = 300 };
    Arena arena = {0};
    unsigned char *pieces[PIECES];
    size_t sizes[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        sizes[i] = i % 100 == 99 ? 300000 : 1 + i * 37 % 1001;
        pieces[i] = arena_alloc(&arena, sizes[i], 1);
        ck_assert(pieces[i] && (uintptr_t)pieces[i] % _Alignof(double) == 0);
        ck_assert(pieces[i][0] == 0 && memcmp(pieces[i], pieces[i] + 1, sizes[i] - 1) == 0);
        memset(pieces[i], (int)(1 + i % 255), sizes[i]);
    }
    for (size_t i = 0; i < PIECES; i++)
        ck_assert(pieces[i][0] == 1 + i % 255 && pieces[i][sizes[i] - 1] == 1 + i % 255);
    arena_free(&arena);
}

START_TEST(an_arena_refuses_a_size_that_overflows) {
    Arena arena = {0};
    ck_assert_ptr_null(arena_alloc(&arena, SIZE_MAX / 8 + 2, 8));
    ck_assert_ptr_null(arena_alloc(&arena, SIZE_MAX - 3, 1));
    ck_assert_str_eq(arena_text(&arena, "still usable", 5), "still");
    arena_free(&arena);
}

START_TEST(a_cleared_arena_gives_zeroed_memory_again) {
    Arena arena = {0};
    for (size_t size = 1; size < 100000; size *= 3) {
        for (int i = 0; i < 3; i++) {
            char *bytes = arena_alloc(&arena, size, 1);
            ck_assert(bytes[0] == 0 && bytes[size - 1] == 0);
            memset(bytes, 1, size);
        }
        arena_clear(&arena);
    }
    arena_free(&arena);
}

START_TEST(a_table_of_any_size_starts_on_a_cache_line) {
    static const size_t COUNTS[] = {1, 8, 1000, (1 << 18) - 1, 1 << 18, 700001};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        size_t last = COUNTS[i] - 1;
        uint64_t *table = table_allocate(COUNTS[i], sizeof *table);
        ck_assert(table && (uintptr_t)table % 64 == 0);
        memset(table, 0xff, COUNTS[i] * sizeof *table);
        ck_assert(table[last] == UINT64_MAX);
        free(table);
    }
}

START_TEST(a_table_refuses_a_size_that_overflows) {
    ck_assert_ptr_null(table_allocate(SIZE_MAX / 8 + 2, 8));
    ck_assert_ptr_null(table_allocate(SIZE_MAX - 3, 1));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_cleared_arena_gives_zeroed_memory_again);
    tcase_add_test(tests, an_array_keeps_its_items_as_it_grows);
    tcase_add_test(tests, an_array_that_cannot_grow_is_left_as_it_was);
    tcase_add_test(tests, an_arena_gives_zeroed_aligned_memory_that_stays_put);
    tcase_add_test(tests, an_arena_refuses_a_size_that_overflows);
    tcase_add_test(tests, a_table_of_any_size_starts_on_a_cache_line);
    tcase_add_test(tests, a_table_refuses_a_size_that_overflows);
}
