// An allocator that counts and can fail, and a job hook with a real second thread.
#ifndef WEND_TESTS_HOOKS_H
#define WEND_TESTS_HOOKS_H

#include "wend/base.h"

#include <stdatomic.h>

// All zero is an allocator that never fails. Any thread may use it.
typedef struct Ledger {
    atomic_size_t calls;   // to allocate
    atomic_size_t bytes;   // now held
    atomic_size_t misuses; // empty requests, and blocks released with the wrong size
    size_t fail_at;        // the call, counted from 1, that returns null
} Ledger;

wend_allocator ledger_allocator(Ledger* ledger);

// Splits the tasks between the caller and another thread. `runs` counts the calls that had work for both.
wend_jobs two_thread_jobs(uint32_t thread_count, uint32_t* runs);

#endif
