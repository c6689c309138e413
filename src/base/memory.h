// Allocation through the caller's hooks, and growable arrays.
#ifndef WEND_BASE_MEMORY_H
#define WEND_BASE_MEMORY_H

#include "base/assert.h"
#include "wend/base.h"

#include <string.h>

// Copies an optional allocator. Refuses an allocator that has only one of its two hooks.
wend_status wend__allocator_take(const wend_allocator* given, wend_allocator* allocator, wend_error* error);

// Null if memory ran out. The size must not be 0.
void* wend__allocate(const wend_allocator* allocator, size_t size);
void* wend__allocate_zeroed(const wend_allocator* allocator, size_t size);

// Does nothing for null.
void wend__release(const wend_allocator* allocator, void* block, size_t size);

// All zero is an empty array.
#define ARRAY(Type)                                                                                                    \
    struct {                                                                                                           \
        Type* items; /* NOLINT(bugprone-macro-parentheses): a type */                                                  \
        uint32_t count, capacity;                                                                                      \
    }

// Moves the first `count` items to a block of exactly `wanted`. `items` is the address of the array's pointer.
bool wend__array_resize(const wend_allocator* allocator, void* items, uint32_t* capacity, uint32_t count,
                        uint64_t wanted, size_t item_size);

// What an array that needs `wanted` items grows to, so that growing costs constant time an item.
static inline uint64_t array_growth(uint32_t capacity, uint64_t wanted) {
    const uint64_t grown = (uint64_t)capacity + capacity / 2 + 8;
    return wanted > grown ? wanted : grown;
}

// The macros that allocate are false if memory ran out, and then leave the array as it was.
#define ARRAY_ITEM_SIZE(array) (sizeof *(array).items) // NOLINT(bugprone-sizeof-expression): items may be pointers
#define ARRAY_RESIZE(allocator, array, wanted)                                                                         \
    wend__array_resize(allocator, &(array).items, &(array).capacity, (array).count, wanted, ARRAY_ITEM_SIZE(array))
#define ARRAY_RESERVE(allocator, array, wanted)                                                                        \
    ((uint64_t)(wanted) <= (array).capacity || ARRAY_RESIZE(allocator, array, array_growth((array).capacity, wanted)))
#define ARRAY_RESERVE_MORE(allocator, array, more) ARRAY_RESERVE(allocator, array, (uint64_t)(array).count + (more))
#define ARRAY_PUSH(allocator, array, ...)                                                                              \
    (ARRAY_RESERVE_MORE(allocator, array, 1) && ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))
// Makes an empty array an exact copy of another.
#define ARRAY_COPY(allocator, array, source)                                                                           \
    ((source).count == 0 || (ARRAY_RESIZE(allocator, array, (source).count) &&                                         \
                             (memcpy((array).items, (source).items, (source).count * ARRAY_ITEM_SIZE(array)),          \
                              (array).count = (source).count, true)))
#define ARRAY_BYTES(array) ((size_t)(array).capacity * ARRAY_ITEM_SIZE(array))
#define ARRAY_RELEASE(allocator, array)                                                                                \
    (wend__release(allocator, (array).items, ARRAY_BYTES(array)), (array).items = NULL,                                \
     (array).count = (array).capacity = 0)

#endif
