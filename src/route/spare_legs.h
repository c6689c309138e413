// Blocks of legs that finished joins have left for new ones, so that wandering does not allocate in a steady state.
#ifndef WEND_ROUTE_SPARE_LEGS_H
#define WEND_ROUTE_SPARE_LEGS_H

#include "route/course.h"

enum {
    SMALLEST_SPARE = 4, // legs; each further size holds twice as many
    SPARE_SIZES = 6,
};

// Lies at the start of a block that is not in use.
typedef struct UnusedLegs {
    struct UnusedLegs* next;
} UnusedLegs;

typedef struct SpareLegs {
    UnusedLegs* blocks[SPARE_SIZES];
    uint32_t count;
} SpareLegs;

// The first size that holds this many legs, or SPARE_SIZES.
static inline uint32_t spare_size_for(uint32_t count) {
    uint32_t size = 0;
    while (size < SPARE_SIZES && (uint32_t)SMALLEST_SPARE << size < count) {
        size++;
    }
    return size;
}

// The size that a block of some bytes has exactly, or SPARE_SIZES.
static inline uint32_t spare_size_of(size_t bytes) {
    uint32_t size = 0;
    while (size < SPARE_SIZES && (SMALLEST_SPARE * sizeof(Leg)) << size != bytes) {
        size++;
    }
    return size;
}

// Null if there is no block of this size.
static inline void* spare_legs_pop(SpareLegs* spare, uint32_t size) {
    void* block = size < SPARE_SIZES ? spare->blocks[size] : NULL;
    if (block != NULL) {
        memcpy((void*)&spare->blocks[size], block, sizeof(UnusedLegs));
        spare->count--;
    }
    return block;
}

// Keeps a block if it has one of the sizes, and there are fewer than `most` blocks.
static inline bool spare_legs_push(SpareLegs* spare, void* block, size_t bytes, uint32_t most) {
    const uint32_t size = spare_size_of(bytes);
    if (size == SPARE_SIZES || spare->count >= most) {
        return false;
    }
    memcpy(block, (const void*)&spare->blocks[size], sizeof(UnusedLegs));
    spare->blocks[size] = block;
    spare->count++;
    return true;
}

// Gives a course without legs room for at least `count`. False if memory ran out.
static inline bool spare_legs_take(SpareLegs* spare, const wend_allocator* allocator, Course* course, uint32_t count) {
    WEND_ASSERT(course->legs.capacity == 0);
    const uint32_t size = spare_size_for(count);
    void* block = spare_legs_pop(spare, size);
    if (block == NULL) {
        return ARRAY_RESIZE(allocator, course->legs, size < SPARE_SIZES ? (uint32_t)SMALLEST_SPARE << size : count);
    }
    course->legs.items = block;
    course->legs.capacity = (uint32_t)SMALLEST_SPARE << size;
    return true;
}

// Takes a course's legs away if their block is worth keeping.
static inline void spare_legs_keep(SpareLegs* spare, Course* course, uint32_t most) {
    if (spare_legs_push(spare, course->legs.items, ARRAY_BYTES(course->legs), most)) {
        course->legs.items = NULL;
        course->legs.count = course->legs.capacity = 0;
    }
}

static inline void spare_legs_release(SpareLegs* spare, const wend_allocator* allocator) {
    for (uint32_t size = 0; size < SPARE_SIZES; size++) {
        while (spare->blocks[size] != NULL) {
            void* block = spare->blocks[size];
            memcpy((void*)&spare->blocks[size], block, sizeof(UnusedLegs));
            wend__release(allocator, block, ((size_t)SMALLEST_SPARE << size) * sizeof(Leg));
        }
    }
    spare->count = 0;
}

#endif
