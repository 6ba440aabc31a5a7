#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MAX_THREADS = 256,
    CACHE_LINE = 64,
    // The solver's jobs last microseconds, far less than it takes to wake a sleeping thread.
    POLLS_BETWEEN_YIELDS = 2000,
    YIELDS_BEFORE_SLEEP = 400
};

// Each thread starts on a share of its own, so that it meets the same data in job after job, and
// then helps with the others' shares, so that no job waits for a thread that has lost its core.
typedef struct {
    Pool *pool;
    pthread_t thread;
    _Atomic uint64_t share; // the next index in the low half, the end in the high half
    char apart[CACHE_LINE];
} Member;

struct Pool {
    int size, running;
    bool started;
    void (*task)(void *context, size_t index);
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    _Atomic uint64_t job;
    atomic_int sleepers;
    atomic_bool closing;
    char apart[CACHE_LINE];
    atomic_size_t unfinished;
    char further_apart[CACHE_LINE];
    Member members[];
};

static bool claim(Member *owner, size_t *index) {
    uint64_t share = atomic_load(&owner->share);
    while ((uint32_t)share < share >> 32)
        if (atomic_compare_exchange_weak(&owner->share, &share, share + 1)) {
            *index = (uint32_t)share;
            return true;
        }
    return false;
}

static void work(Pool *pool, int self) {
    size_t index, done = 0;
    for (int turn = 0; turn < pool->size; turn++)
        for (Member *owner = &pool->members[(self + turn) % pool->size]; claim(owner, &index);
             done++)
            pool->task(pool->context, index);
    if (done)
        atomic_fetch_sub(&pool->unfinished, done);
}

static void await_job(Pool *pool, uint64_t last_job) {
    for (int yields = 0; yields < YIELDS_BEFORE_SLEEP; yields++) {
        for (int polls = 0; polls < POLLS_BETWEEN_YIELDS; polls++)
            if (atomic_load_explicit(&pool->job, memory_order_acquire) != last_job)
                return;
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->job) == last_job)
        pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void announce_job(Pool *pool) {
    atomic_fetch_add(&pool->job, 1);
    if (atomic_load(&pool->sleepers) == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *argument) {
    Member *member = argument;
    Pool *pool = member->pool;
    for (;;) {
        uint64_t job = atomic_load(&pool->job);
        if (atomic_load(&pool->closing))
            return NULL;
        work(pool, (int)(member - pool->members));
        await_job(pool, job);
    }
}

static void start_threads(Pool *pool) {
    pool->started = true;
    for (; pool->running < pool->size; pool->running++) {
        Member *member = &pool->members[pool->running];
        member->pool = pool;
        if (pthread_create(&member->thread, NULL, serve, member) != 0)
            return;
    }
}

Pool *pool_create(int threads) {
    int size = threads < 1 ? 1 : threads > MAX_THREADS ? MAX_THREADS : threads;
    Pool *pool = calloc(1, sizeof *pool + (size_t)size * sizeof(Member));
    if (!pool)
        return NULL;
    pool->size = size;
    pool->running = 1;
    if (pthread_mutex_init(&pool->lock, NULL) == 0) {
        if (pthread_cond_init(&pool->wake, NULL) == 0)
            return pool;
        pthread_mutex_destroy(&pool->lock);
    }
    free(pool);
    return NULL;
}

void pool_destroy(Pool *pool) {
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    announce_job(pool);
    for (int i = 1; i < pool->running; i++)
        pthread_join(pool->members[i].thread, NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(Pool *pool, size_t count, void (*task)(void *context, size_t index), void *context) {
    if (pool_size(pool) == 1 || count < 2 || count > UINT32_MAX) {
        for (size_t index = 0; index < count; index++)
            task(context, index);
        return;
    }
    if (!pool->started)
        start_threads(pool);
    pool->task = task;
    pool->context = context;
    atomic_store(&pool->unfinished, count);
    for (uint64_t i = 0, size = (uint64_t)pool->size; i < size; i++) {
        uint64_t first = count * i / size, end = count * (i + 1) / size;
        atomic_store_explicit(&pool->members[i].share, end << 32 | first, memory_order_release);
    }
    announce_job(pool);
    work(pool, 0);
    for (unsigned polls = 1; atomic_load(&pool->unfinished) > 0; polls++)
        if (polls % POLLS_BETWEEN_YIELDS == 0)
            sched_yield();
}

int pool_size(const Pool *pool) {
    return pool ? pool->size : 1;
}
