// The envelope of stored data, written out again here so that tests can forge one.
#ifndef WEND_TESTS_ENVELOPE_H
#define WEND_TESTS_ENVELOPE_H

#include "wend/base.h"

enum {
    ENVELOPE = 24,
    CHECKSUM_AT = 16,
    VERSION_AT = 4
};

// What a changed byte is refused with.
static inline wend_status status_of_damage(size_t at) {
    return at >= VERSION_AT && at < VERSION_AT + sizeof(uint32_t) ? WEND_ERROR_VERSION : WEND_ERROR_INVALID;
}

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
