// Splitting work over the engine's threads.
#ifndef WEND_BASE_JOBS_H
#define WEND_BASE_JOBS_H

#include "base/vec.h"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

enum {
    MAX_TASKS = 64
};

// How many tasks to cut `items` into, so that each has at least `grain` items. The result is at least 1.
static inline uint32_t jobs_task_count(const wend_jobs* jobs, uint32_t items, uint32_t grain) {
    if (jobs->run == NULL || jobs->thread_count < 2 || items / 2 < grain) {
        return 1;
    }
    return min_u(min_u(jobs->thread_count, MAX_TASKS), items / grain);
}

// Where task `index` of `count` starts among `items`. It ends where the next starts.
static inline uint32_t jobs_task_start(uint32_t items, uint32_t index, uint32_t count) {
    WEND_ASSERT(count > 0 && index <= count);
    return count == 1 ? items * index : (uint32_t)((uint64_t)items * index / count);
}

// Hands out numbers from 0 to any number of threads. C17's atomics are optional, and MSVC lacks them.
typedef struct Tickets {
    volatile long next;
} Tickets;

static inline uint32_t tickets_take(Tickets* tickets) {
#if defined(_MSC_VER)
    return (uint32_t)_InterlockedExchangeAdd(&tickets->next, 1);
#else
    return (uint32_t)__atomic_fetch_add(&tickets->next, 1, __ATOMIC_RELAXED);
#endif
}

static inline void jobs_run(const wend_jobs* jobs, wend_task* task, void* data, uint32_t count) {
    WEND_ASSERT(count == 1 || jobs->run != NULL);
    if (count == 1) {
        task(0, data);
    } else {
        jobs->run(task, data, count, jobs->context);
    }
}

#endif
