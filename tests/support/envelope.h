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

static inline uint64_t checksum_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 29U;
}

static inline uint64_t checksum_of_version1(const uint8_t* bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

static inline uint64_t checksum_of_version2(const uint8_t* bytes, size_t size) {
    uint64_t lanes[4] = {0};
    const size_t whole = size - size % sizeof lanes;
    for (size_t at = 0; at < whole; at += 8) {
        uint64_t word = 0;
        for (uint32_t i = 0; i < 8; i++) {
            word |= (uint64_t)bytes[at + i] << 8 * i;
        }
        lanes[at / 8 % 4] = checksum_mix(lanes[at / 8 % 4], word);
    }
    uint64_t hash = size;
    for (uint32_t i = 0; i < 4; i++) {
        hash = checksum_mix(hash, lanes[i]);
    }
    for (size_t at = whole; at < size; at++) {
        hash = checksum_mix(hash, bytes[at]);
    }
    return hash;
}

static inline void forge_checksum(uint8_t* bytes, size_t size) {
    const uint64_t hash =
        (bytes[VERSION_AT] == 1 ? checksum_of_version1 : checksum_of_version2)(bytes + ENVELOPE, size - ENVELOPE);
    for (uint32_t i = 0; i < 8; i++) {
        bytes[CHECKSUM_AT + i] = (uint8_t)(hash >> 8 * i);
    }
}

#endif
