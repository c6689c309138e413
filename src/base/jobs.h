// Splitting work over the engine's threads.
#ifndef WEND_BASE_JOBS_H
#define WEND_BASE_JOBS_H

#include "base/vec.h"

enum {
    MAX_TASKS = 64
};

// How many tasks to cut `items` into, so that each has at least `grain` of them. At least 1.
static inline uint32_t jobs_task_count(const wend_jobs* jobs, uint32_t items, uint32_t grain) {
    if (jobs->run == NULL || jobs->thread_count < 2 || items / 2 < grain) {
        return 1;
    }
    return min_u(min_u(jobs->thread_count, MAX_TASKS), items / grain);
}

// Where task `index` of `count` starts among `items`. It ends where the next starts.
static inline uint32_t jobs_task_start(uint32_t items, uint32_t index, uint32_t count) {
    return count == 1 ? items * index : (uint32_t)((uint64_t)items * index / count);
}

static inline void jobs_run(const wend_jobs* jobs, wend_task* task, void* data, uint32_t count) {
    if (count == 1) {
        task(0, data);
    } else {
        jobs->run(task, data, count, jobs->context);
    }
}

#endif
