// Seeded random numbers: SplitMix64 (Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014).
#ifndef WEND_BASE_RANDOM_H
#define WEND_BASE_RANDOM_H

#include <stdint.h>

static inline uint64_t random_bits(uint64_t* seed) {
    *seed += 0x9E3779B97F4A7C15U;
    uint64_t bits = *seed;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

// From 0 up to, but not including, 1.
static inline double random_unit(uint64_t* seed) {
    return (double)(random_bits(seed) >> 11U) * 0x1p-53;
}

#endif
