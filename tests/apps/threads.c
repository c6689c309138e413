#include "common/threads.h"
#include "support/check.h"

enum {
    MOST_TASKS = 7,
    BATCHES = 2000
};

static void count_call(uint32_t index, void* data) {
    ((uint32_t*)data)[index]++;
}

static void each_task_has_run_once_when_a_batch_returns(void** state) {
    (void)state;
    ThreadPool* pool = pool_create(4);
    const wend_jobs jobs = pool_jobs(pool);
    assert_int_equal(jobs.thread_count, 4);
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        uint32_t calls[MOST_TASKS] = {0};
        const uint32_t count = batch % (MOST_TASKS + 1);
        jobs.run(count_call, calls, count, jobs.context);
        for (uint32_t i = 0; i < MOST_TASKS; i++) {
            assert_int_equal(calls[i], i < count);
        }
    }
    pool_destroy(pool);
}

static void one_thread_needs_no_hook(void** state) {
    (void)state;
    ThreadPool* pool = pool_create(1);
    assert_true(pool_jobs(pool).run == NULL);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_has_run_once_when_a_batch_returns),
        cmocka_unit_test(one_thread_needs_no_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
