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

static inline uint32_t lowest_bit64(uint64_t bits) {
    return (uint32_t)bits != 0 ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32U));
}

#endif
