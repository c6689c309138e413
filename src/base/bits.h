// Counting bits.
#ifndef WEND_BASE_BITS_H
#define WEND_BASE_BITS_H

#include "base/assert.h"

#include <stdint.h>

// The index of the lowest bit that is set. `bits` must not be 0.
static inline uint32_t lowest_bit(uint32_t bits) {
    WEND_ASSERT(bits != 0);
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t index = 0;
    while ((bits >> index & 1U) == 0) {
        index++;
    }
    return index;
#endif
}

// How many bits it takes to write a number.
static inline uint32_t bit_width(uint64_t number) {
#if defined(__GNUC__)
    return number != 0 ? 64 - (uint32_t)__builtin_clzll(number) : 0;
#else
    uint32_t width = 0;
    for (; number != 0; number >>= 1U) {
        width++;
    }
    return width;
#endif
}

// Asks for memory that will soon be read.
static inline void prefetch(const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

static inline uint32_t lowest_bit64(uint64_t bits) {
    return (uint32_t)bits != 0 ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32U));
}

#endif
