// A quick hash, to tell whether something has changed.
#ifndef WEND_VIEW_HASH_H
#define WEND_VIEW_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    return (hash ^ value) * 0x100000001B3U + 1;
}

static inline uint64_t hash_bytes(const void* bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = hash_mix(hash, ((const uint8_t*)bytes)[i]);
    }
    return hash;
}

#endif
