#include "base/pool.h"
#include "support/suite.h"

#include <sched.h>
#include <stdatomic.h>

enum { MOST_TASKS = 50 };

static void count_call(void *calls, size_t index) {
    ((int *)calls)[index]++;
}

START_TEST(each_task_is_done_once_before_the_job_returns) {
    Pool *pool = _i ? pool_create(_i) : NULL;
    ck_assert(_i == 0 || pool);
    for (size_t job = 0; job < 100; job++) {
        int calls[MOST_TASKS] = {0}, wrong = 0;
        size_t count = job * 7 % MOST_TASKS;
        pool_run(pool, count, count_call, calls);
        for (size_t i = 0; i < MOST_TASKS; i++)
            wrong += calls[i] != (i < count);
        ck_assert_int_eq(wrong, 0);
    }
    ck_assert_int_le(pool_size(pool), _i ? _i : 1);
    pool_destroy(pool);
}

static void wait_for_the_other(void *arrived, size_t index) {
    (void)index;
    atomic_fetch_add((atomic_int *)arrived, 1);
    while (atomic_load((atomic_int *)arrived) < 2)
        sched_yield();
}

// One thread alone would wait for ever.
START_TEST(tasks_run_side_by_side) {
    Pool *pool = pool_create(2);
    atomic_int arrived = 0;
    ck_assert_ptr_nonnull(pool);
    pool_run(pool, 2, wait_for_the_other, &arrived);
    ck_assert_int_eq(atomic_load(&arrived), 2);
    pool_destroy(pool);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_task_is_done_once_before_the_job_returns, 0, 5);
    tcase_add_test(tests, tasks_run_side_by_side);
}
