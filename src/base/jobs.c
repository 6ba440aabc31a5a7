#include "base/jobs.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// How far the other threads may run ahead of one slow job.
enum { RESULTS_PER_THREAD = 64, MAX_THREADS = 1024 };

// Job i has slot i % size from when it is started until it is delivered.
typedef struct {
    const Jobs *jobs;
    size_t size;
    char *results;
    bool *finished;
    pthread_mutex_t lock; // guards `finished` and what follows
    pthread_cond_t slot_freed, next_finished;
    size_t started, delivered;
    bool stopped;
} Window;

static void *result_of(const Window *window, size_t index) {
    return window->results + index % window->size * window->jobs->result_size;
}

static void run_job(const Window *window, size_t index) {
    const Jobs *jobs = window->jobs;
    void *result = result_of(window, index);
    memset(result, 0, jobs->result_size);
    jobs->run(jobs->context, index, result);
}

static void release_job(const Window *window, size_t index) {
    if (window->jobs->release)
        window->jobs->release(result_of(window, index));
}

static bool deliver_job(const Window *window, size_t index, Error *error) {
    const Jobs *jobs = window->jobs;
    bool ok = jobs->deliver(jobs->context, index, result_of(window, index), error);
    release_job(window, index);
    return ok;
}

static bool run_in_turn(const Window *window, Error *error) {
    for (size_t index = 0; index < window->jobs->count; index++) {
        run_job(window, index);
        if (!deliver_job(window, index, error))
            return false;
    }
    return true;
}

static void *work(void *argument) {
    Window *window = argument;
    pthread_mutex_lock(&window->lock);
    while (!window->stopped && window->started < window->jobs->count) {
        if (window->started - window->delivered == window->size) {
            pthread_cond_wait(&window->slot_freed, &window->lock);
            continue;
        }
        size_t index = window->started++;
        pthread_mutex_unlock(&window->lock);
        run_job(window, index);
        pthread_mutex_lock(&window->lock);
        window->finished[index % window->size] = true;
        if (index == window->delivered)
            pthread_cond_signal(&window->next_finished);
    }
    pthread_mutex_unlock(&window->lock);
    return NULL;
}

static bool deliver_all(Window *window, Error *error) {
    pthread_mutex_lock(&window->lock);
    while (!window->stopped && window->delivered < window->jobs->count) {
        size_t index = window->delivered;
        while (!window->finished[index % window->size])
            pthread_cond_wait(&window->next_finished, &window->lock);
        pthread_mutex_unlock(&window->lock);
        bool ok = deliver_job(window, index, error);
        pthread_mutex_lock(&window->lock);
        window->finished[index % window->size] = false;
        window->delivered++;
        window->stopped = !ok;
        pthread_cond_signal(&window->slot_freed);
    }
    pthread_cond_broadcast(&window->slot_freed);
    pthread_mutex_unlock(&window->lock);
    return !window->stopped;
}

// Makes do with as many threads as the system grants.
static bool run_on_threads(Window *window, size_t wanted, Error *error) {
    pthread_t threads[MAX_THREADS];
    size_t count = 0;
    while (count < wanted && pthread_create(&threads[count], NULL, work, window) == 0)
        count++;
    if (count == 0)
        return run_in_turn(window, error);

    bool ok = deliver_all(window, error);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    for (size_t index = window->delivered; index < window->started; index++)
        release_job(window, index);
    return ok;
}

static size_t useful_threads(const Jobs *jobs) {
    size_t threads = jobs->threads > 1 ? (size_t)jobs->threads : 1;
    if (threads > MAX_THREADS)
        threads = MAX_THREADS;
    return threads < jobs->count ? threads : jobs->count;
}

bool jobs_run(const Jobs *jobs, Error *error) {
    size_t threads = useful_threads(jobs);
    size_t size = threads > 1 ? threads * RESULTS_PER_THREAD : 1;
    Window window = {.jobs = jobs,
                     .size = size,
                     .results = calloc(size, jobs->result_size ? jobs->result_size : 1),
                     .finished = calloc(size, sizeof(bool)),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .slot_freed = PTHREAD_COND_INITIALIZER,
                     .next_finished = PTHREAD_COND_INITIALIZER};
    bool ok;
    if (!window.results || !window.finished)
        ok = OUT_OF_MEMORY(error);
    else
        ok = threads > 1 ? run_on_threads(&window, threads, error) : run_in_turn(&window, error);

    pthread_cond_destroy(&window.next_finished);
    pthread_cond_destroy(&window.slot_freed);
    pthread_mutex_destroy(&window.lock);
    free(window.finished);
    free(window.results);
    return ok;
}
