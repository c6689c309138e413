// Generational handles. A pool hands out slot numbers; its owner keeps whatever goes with them in an array of its own.
#ifndef WEND_BASE_POOL_H
#define WEND_BASE_POOL_H

#include "base/memory.h"

#define NO_INDEX UINT32_MAX

typedef struct Slot {
    uint32_t generation; // odd while in use
    uint32_t value;      // while in use, what the owner gave pool_take; while free, the next free slot plus one
} Slot;

typedef ARRAY(uint32_t) Indices;

// Among numbers in rising order: how many are less than `value`.
static inline uint32_t indices_place(const Indices* indices, uint32_t value) {
    uint32_t low = 0;
    for (uint32_t high = indices->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (indices->items[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Adds a number to some that are in rising order. Room must have been made.
static inline void indices_insert(Indices* indices, uint32_t value) {
    WEND_ASSERT(indices->count < indices->capacity);
    const uint32_t place = indices_place(indices, value);
    memmove(indices->items + place + 1, indices->items + place, (indices->count++ - place) * sizeof value);
    indices->items[place] = value;
}

// Takes a number out wherever it is, and keeps the order of the rest.
static inline void indices_remove(Indices* indices, uint32_t value) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < indices->count; i++) {
        indices->items[kept] = indices->items[i];
        kept += indices->items[i] != value;
    }
    indices->count = kept;
}

// All zero is an empty pool.
typedef struct Pool {
    ARRAY(Slot) slots;
    uint32_t first_free; // a slot plus one, or 0 for none
    uint32_t used;
} Pool;

// The slot that pool_take would give.
static inline uint32_t pool_peek(const Pool* pool) {
    return pool->first_free != 0 ? pool->first_free - 1 : pool->slots.count;
}

// Makes sure that the next pool_take cannot fail.
static inline bool pool_reserve(Pool* pool, const wend_allocator* allocator) {
    return ARRAY_RESERVE(allocator, pool->slots, (uint64_t)pool_peek(pool) + 1);
}

// Takes a slot, for which pool_reserve must have made room.
static inline uint32_t pool_take(Pool* pool, uint32_t value) {
    const uint32_t index = pool_peek(pool);
    WEND_ASSERT(index < pool->slots.capacity);
    Slot* slot = &pool->slots.items[index];
    if (index == pool->slots.count) {
        pool->slots.count++;
        slot->generation = 0;
    } else {
        pool->first_free = slot->value;
    }
    *slot = (Slot){slot->generation + 1, value};
    pool->used++;
    return index;
}

static inline bool pool_in_use(const Pool* pool, uint32_t index) {
    WEND_ASSERT(index < pool->slots.count);
    return (pool->slots.items[index].generation & 1U) != 0;
}

static inline void pool_give_back(Pool* pool, uint32_t index) {
    WEND_ASSERT(pool_in_use(pool, index));
    Slot* slot = &pool->slots.items[index];
    *slot = (Slot){slot->generation + 1, pool->first_free};
    pool->first_free = index + 1;
    pool->used--;
}

// Never 0, because the generation is odd.
static inline uint64_t pool_handle(const Pool* pool, uint32_t index) {
    return (uint64_t)pool->slots.items[index].generation << 32U | index;
}

// The slot of a handle, or NO_INDEX if it is null or stale.
static inline uint32_t pool_find(const Pool* pool, uint64_t handle) {
    const uint32_t index = (uint32_t)handle;
    return index < pool->slots.count && pool_in_use(pool, index) && pool_handle(pool, index) == handle ? index
                                                                                                       : NO_INDEX;
}

#endif
