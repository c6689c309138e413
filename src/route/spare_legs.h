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

// Gives a course without legs room for at least `count`. False if memory ran out.
static inline bool spare_legs_take(SpareLegs* spare, const wend_allocator* allocator, Course* course, uint32_t count) {
    WEND_ASSERT(course->legs.capacity == 0);
    const uint32_t size = spare_size_for(count);
    if (size == SPARE_SIZES || spare->blocks[size] == NULL) {
        return ARRAY_RESIZE(allocator, course->legs, size < SPARE_SIZES ? (uint32_t)SMALLEST_SPARE << size : count);
    }
    void* block = spare->blocks[size];
    memcpy((void*)&spare->blocks[size], block, sizeof(UnusedLegs));
    spare->count--;
    course->legs.items = block;
    course->legs.capacity = (uint32_t)SMALLEST_SPARE << size;
    return true;
}

// Takes a course's legs away if their block has one of the sizes, and there are fewer than `most` blocks.
static inline void spare_legs_keep(SpareLegs* spare, Course* course, uint32_t most) {
    const uint32_t size = spare_size_for(course->legs.capacity);
    if (size < SPARE_SIZES && course->legs.capacity == (uint32_t)SMALLEST_SPARE << size && spare->count < most) {
        void* block = course->legs.items;
        memcpy(block, (const void*)&spare->blocks[size], sizeof(UnusedLegs));
        spare->blocks[size] = block;
        spare->count++;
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
