// A count of the owners of an immutable block, who may be on different threads.
//
// A block is shared only between owners that have the same allocator, so any of them can free it, and no world's memory
// outlives its allocator. An owner with another allocator gets a copy.
#ifndef WEND_BASE_REFERENCES_H
#define WEND_BASE_REFERENCES_H

#include "base/memory.h"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

// All zero is one owner. C17's atomics are optional, and MSVC lacks them.
typedef struct References {
    volatile long others;
} References;

// Changes the count, and returns what it was.
static inline long references_change(References* references, long by) {
#if defined(_MSC_VER)
    return _InterlockedExchangeAdd(&references->others, by);
#else
    return __atomic_fetch_add(&references->others, by, __ATOMIC_ACQ_REL);
#endif
}

static inline void references_add(References* references) {
    (void)references_change(references, 1);
}

// True if that was the last owner, who must then free the block.
static inline bool references_drop(References* references) {
    return references_change(references, -1) == 0;
}

// Whether a block from one allocator may be freed by the other.
static inline bool allocators_equal(const wend_allocator* a, const wend_allocator* b) {
    return a->allocate == b->allocate && a->release == b->release && (a->allocate == NULL || a->context == b->context);
}

#endif
