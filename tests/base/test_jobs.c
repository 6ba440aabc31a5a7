#include "base/array.h"
#include "base/jobs.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

static const int THREAD_COUNTS[] = {0, 1, 2, 7};

typedef struct {
    pthread_t caller;
    size_t stop_at, delivered, mistakes;
    atomic_size_t run, run_by_caller, released;
} Tally;

typedef struct {
    Tally *tally;
    size_t square;
} Result;

static void square(void *context, size_t index, void *memory) {
    Tally *tally = context;
    Result *result = memory;
    result->tally = tally;
    result->square += index * index; // wrong unless the result came zeroed
    tally->run++;
    tally->run_by_caller += pthread_equal(pthread_self(), tally->caller) != 0;
}

static bool check_square(void *context, size_t index, void *memory, Error *error) {
    Tally *tally = context;
    const Result *result = memory;
    tally->mistakes += index != tally->delivered++ || result->square != index * index ||
                       !pthread_equal(pthread_self(), tally->caller);
    return index != tally->stop_at || FAIL(error, STATUS_UNFINISHED, "enough");
}

static void release(void *memory) {
    ((Result *)memory)->tally->released++;
}

static bool run_squares(Tally *tally, size_t count, int threads, Error *error) {
    Jobs jobs = {count, threads, sizeof(Result), tally, square, check_square, release};
    tally->caller = pthread_self();
    return jobs_run(&jobs, error);
}

START_TEST(results_arrive_in_order) {
    Tally tally = {.stop_at = SIZE_MAX};
    Error error;
    ck_assert(run_squares(&tally, 5000, THREAD_COUNTS[_i], &error));
    ck_assert_uint_eq(tally.mistakes, 0);
    ck_assert_uint_eq(tally.delivered, 5000);
    ck_assert_uint_eq(tally.released, 5000);
    ck_assert_uint_eq(tally.run_by_caller, THREAD_COUNTS[_i] > 1 ? 0 : 5000);
}
END_TEST

START_TEST(a_failed_delivery_stops_the_rest_and_releases_all) {
    Tally tally = {.stop_at = 10};
    Error error;
    ck_assert(!run_squares(&tally, 1000000, THREAD_COUNTS[_i], &error));
    ck_assert_str_eq(error.message, "enough");
    ck_assert_uint_eq(tally.delivered, 11);
    ck_assert_uint_lt(tally.run, 1000);
    ck_assert_uint_eq(tally.released, tally.run);
}
END_TEST

START_TEST(one_job_or_none_starts_no_thread) {
    Tally tally = {.stop_at = SIZE_MAX};
    Error error;
    ck_assert(run_squares(&tally, (size_t)_i, 8, &error));
    ck_assert_uint_eq(tally.delivered, _i);
    ck_assert_uint_eq(tally.run_by_caller, _i);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, results_arrive_in_order, 0, COUNT_OF(THREAD_COUNTS));
    tcase_add_loop_test(tests, a_failed_delivery_stops_the_rest_and_releases_all, 0,
                        COUNT_OF(THREAD_COUNTS));
    tcase_add_loop_test(tests, one_job_or_none_starts_no_thread, 0, 2);
}
