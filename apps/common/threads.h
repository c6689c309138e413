// A pool of threads behind the library's job hook.
#ifndef WEND_APPS_THREADS_H
#define WEND_APPS_THREADS_H

#include "wend/base.h"

enum {
    MAX_THREADS = 256
};

typedef struct ThreadPool ThreadPool;

// Starts all but one of `thread_count` threads, since the caller works too. Null if the system refuses.
ThreadPool* pool_create(uint32_t thread_count);

// Ends the threads, or does nothing for null.
void pool_destroy(ThreadPool* pool);

// The job hook that runs tasks on the pool. Calls from several threads take turns; a task must not call it.
wend_jobs pool_jobs(ThreadPool* pool);

#endif
