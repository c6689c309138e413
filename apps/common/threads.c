#include "common/threads.h"

#include <pthread.h>
#include <stdlib.h>

// The library hands over at most one task a thread, so one lock for everything costs nothing that shows.
struct ThreadPool {
    pthread_mutex_t turn; // Held for a whole batch.
    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t posted, finished;
    wend_task* task;
    void* data;
    uint32_t count, started, ended; // Tasks of the present batch.
    bool stopping;
    uint32_t worker_count;
    pthread_t workers[];
};

// Runs tasks until none is left to start. The lock is held on entry and on return.
static void take_tasks(ThreadPool* pool) {
    while (pool->started < pool->count) {
        const uint32_t index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(index, pool->data);
        pthread_mutex_lock(&pool->lock);
        if (++pool->ended == pool->count) {
            pthread_cond_signal(&pool->finished);
        }
    }
}

static void* work(void* context) {
    ThreadPool* pool = context;
    pthread_mutex_lock(&pool->lock);
    for (take_tasks(pool); !pool->stopping; take_tasks(pool)) {
        pthread_cond_wait(&pool->posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void run_batch(wend_task* task, void* data, uint32_t count, void* context) {
    ThreadPool* pool = context;
    pthread_mutex_lock(&pool->turn);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->data = data;
    pool->count = count;
    pool->started = 0;
    pool->ended = 0;
    pthread_cond_broadcast(&pool->posted);
    take_tasks(pool);
    while (pool->ended < count) {
        pthread_cond_wait(&pool->finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_unlock(&pool->turn);
}

ThreadPool* pool_create(uint32_t thread_count) {
    ThreadPool* pool = malloc(sizeof *pool + thread_count * sizeof(pthread_t));
    if (pool == NULL) {
        return NULL;
    }
    *pool = (ThreadPool){.turn = PTHREAD_MUTEX_INITIALIZER,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .posted = PTHREAD_COND_INITIALIZER,
                         .finished = PTHREAD_COND_INITIALIZER};
    for (; pool->worker_count + 1 < thread_count; pool->worker_count++) {
        if (pthread_create(&pool->workers[pool->worker_count], NULL, work, pool) != 0) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(ThreadPool* pool) {
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i], NULL);
    }
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    pthread_mutex_destroy(&pool->turn);
    free(pool);
}

wend_jobs pool_jobs(ThreadPool* pool) {
    if (pool->worker_count == 0) {
        return (wend_jobs){0};
    }
    return (wend_jobs){.run = run_batch, .context = pool, .thread_count = pool->worker_count + 1};
}
