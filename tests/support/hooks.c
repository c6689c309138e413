#include "support/hooks.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// Each block is preceded by its size, in a header that keeps the alignment.
enum {
    HEADER_SIZE = 16
};

static void* ledger_allocate(size_t size, void* context) {
    Ledger* ledger = context;
    ledger->misuses += size == 0;
    char* block = ++ledger->calls == ledger->fail_at ? NULL : malloc(HEADER_SIZE + size);
    if (!block) {
        return NULL;
    }
    ledger->bytes += size;
    memcpy(block, &size, sizeof size);
    // Fresh pages are zero, which would hide a field that was never set.
    return memset(block + HEADER_SIZE, 0xA5, size);
}

static void ledger_release(void* block, size_t size, void* context) {
    Ledger* ledger = context;
    char* header = (char*)block - HEADER_SIZE;
    size_t allocated = 0;
    memcpy(&allocated, header, sizeof allocated);
    ledger->misuses += allocated != size;
    ledger->bytes -= allocated;
    free(header);
}

wend_allocator ledger_allocator(Ledger* ledger) {
    return (wend_allocator){.allocate = ledger_allocate, .release = ledger_release, .context = ledger};
}

typedef struct Batch {
    wend_task* task;
    void* data;
    uint32_t count;
} Batch;

static void* run_odd_tasks(void* argument) {
    const Batch* batch = argument;
    for (uint32_t i = 1; i < batch->count; i += 2) {
        batch->task(i, batch->data);
    }
    return NULL;
}

static void run_on_two_threads(wend_task* task, void* data, uint32_t count, void* context) {
    Batch batch = {task, data, count};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_odd_tasks, &batch) != 0) {
        abort();
    }
    // Backwards, because the hook promises no order.
    for (uint32_t i = (count + 1) / 2; i-- > 0;) {
        task(2 * i, data);
    }
    pthread_join(thread, NULL);
    *(uint32_t*)context += count > 1;
}

wend_jobs two_thread_jobs(uint32_t thread_count, uint32_t* runs) {
    return (wend_jobs){.run = run_on_two_threads, .context = runs, .thread_count = thread_count};
}
