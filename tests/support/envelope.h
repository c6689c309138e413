// The envelope of stored data, written out again here so that tests can forge one.
#ifndef WEND_TESTS_ENVELOPE_H
#define WEND_TESTS_ENVELOPE_H

#include <stddef.h>
#include <stdint.h>

enum {
    ENVELOPE = 24,
    CHECKSUM_AT = 16,
    VERSION_AT = 4
};

static inline void forge_checksum(uint8_t* bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = ENVELOPE; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    for (uint32_t i = 0; i < 8; i++) {
        bytes[CHECKSUM_AT + i] = (uint8_t)(hash >> 8 * i);
    }
}

#endif
