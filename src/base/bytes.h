// Stored data: little-endian numbers in a versioned, checksummed envelope.
//
//     4 bytes of magic, u32 version, u64 size of the whole, u64 checksum of the rest, the rest
//
// A varint is a number in 7 bits a byte, lowest first, with the top bit set in every byte but the last (LEB128).
#ifndef WEND_BASE_BYTES_H
#define WEND_BASE_BYTES_H

#include "base/assert.h"
#include "wend/base.h"

#include <string.h>

// Compilers turn each of these loads and stores into one instruction.

static inline uint32_t load_u16(const uint8_t* bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8U;
}

static inline int32_t load_i16(const uint8_t* bytes) {
    return (int32_t)(load_u16(bytes) ^ 0x8000U) - 0x8000;
}

static inline uint32_t load_u32(const uint8_t* bytes) {
    return load_u16(bytes) | load_u16(bytes + 2) << 16U;
}

static inline uint64_t load_u64(const uint8_t* bytes) {
    return load_u32(bytes) | (uint64_t)load_u32(bytes + 4) << 32U;
}

static inline float load_float(const uint8_t* bytes) {
    const uint32_t bits = load_u32(bytes);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void store_unsigned(uint8_t* bytes, uint64_t value, uint32_t byte_count) {
    WEND_ASSERT(byte_count <= sizeof value);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(bytes, &value, byte_count);
#else
    for (uint32_t i = 0; i < byte_count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
#endif
}

static inline void store_float(uint8_t* bytes, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    store_unsigned(bytes, bits, sizeof bits);
}

// Takes a number into a hash. With either argument fixed, no two values of the other give the same result.
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    const uint64_t mixed = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
    return mixed ^ mixed >> 29U;
}

// The checksum of an envelope of some version, over the bytes that follow it.
uint64_t wend__checksum(uint32_t version, const uint8_t* bytes, size_t size);

typedef struct Format {
    char magic[5];
    uint32_t version; // the newest, which is the one written
    const char* name; // for messages
} Format;

// Counts the bytes that are written, and stores them unless `bytes` is null. A first pass with null finds the size to
// make room for.
typedef struct Writer {
    uint8_t* bytes;
    size_t size;
    uint64_t hash;       // of the numbers that were only counted, a word at a time. It is no part of the envelope
    uint64_t other_hash; // see write_in_turn
} Writer;

static inline void write_unsigned(Writer* writer, uint64_t value, uint32_t byte_count) {
    if (writer->bytes != NULL) {
        store_unsigned(writer->bytes + writer->size, value, byte_count);
    } else {
        writer->hash = hash_mix(writer->hash, value);
    }
    writer->size += byte_count;
}

// The same, but two hashes take the numbers in turn, which a processor works on at once. Both make the result.
static inline void write_in_turn(Writer* writer, uint64_t value, uint32_t byte_count) {
    if (writer->bytes == NULL) {
        const uint64_t next = writer->other_hash;
        writer->other_hash = writer->hash;
        writer->hash = next;
    }
    write_unsigned(writer, value, byte_count);
}

void wend__write_begin(Writer* writer, const Format* format);
void wend__write_float(Writer* writer, float value);
void wend__write_double(Writer* writer, double value);
void wend__write_vec3(Writer* writer, wend_vec3 value);
void wend__write_varint(Writer* writer, uint32_t value);
void wend__write_bytes(Writer* writer, const uint8_t* bytes, size_t size);
void wend__write_end(const Writer* writer);

// Once a read fails, by running out of data or by finding nonsense, every read gives 0.
typedef struct Reader {
    const uint8_t* bytes;
    size_t size, offset;
    uint32_t version;
    const char* fault; // why the first read failed, or null
    size_t fault_offset;
} Reader;

// Checks the envelope.
wend_status wend__read_begin(Reader* reader, const Format* format, const void* data, size_t size, wend_error* error);

// Fails the reader unless `holds`. Returns false if the reader has failed, now or earlier.
static inline bool read_require(Reader* reader, bool holds, const char* fault) {
    if (!holds && reader->fault == NULL) {
        reader->fault = fault;
        reader->fault_offset = reader->offset;
    }
    return reader->fault == NULL;
}

// `byte_count` is 1, 2, 4 or 8.
static inline uint64_t read_unsigned(Reader* reader, uint32_t byte_count) {
    WEND_ASSERT(byte_count == 1 || byte_count == 2 || byte_count == 4 || byte_count == 8);
    if (!read_require(reader, reader->size - reader->offset >= byte_count, "the data ends early")) {
        return 0;
    }
    const uint8_t* bytes = reader->bytes + reader->offset;
    reader->offset += byte_count;
    return byte_count == 1   ? bytes[0]
           : byte_count == 2 ? load_u16(bytes)
           : byte_count == 4 ? load_u32(bytes)
                             : load_u64(bytes);
}

// The same two as calls, where size matters more than speed. A number may have up to 8 bytes.
bool wend__read_require(Reader* reader, bool holds, const char* fault);
uint64_t wend__read_unsigned(Reader* reader, uint32_t byte_count);

void wend__read_bytes(Reader* reader, uint8_t* bytes, size_t size);

// Each of these five fails the reader for a value whose magnitude is above the limit, or that is not a number.
uint32_t wend__read_at_most(Reader* reader, uint32_t byte_count, uint32_t limit);
uint32_t wend__read_varint(Reader* reader, uint32_t limit);
float wend__read_float(Reader* reader, float limit);
double wend__read_double(Reader* reader, double limit);
wend_vec3 wend__read_vec3(Reader* reader, float limit);

// The same as wend__read_varint, with no call for a number of one byte.
static inline uint32_t read_varint(Reader* reader, uint32_t limit) {
    const uint32_t first = reader->offset < reader->size ? reader->bytes[reader->offset] : 0x80;
    if (first >= 0x80 || first > limit || reader->fault != NULL) {
        return wend__read_varint(reader, limit);
    }
    reader->offset++;
    return first;
}

// A u32 count of items that take at least `item_bytes` each. It fails if that many cannot follow.
uint32_t wend__read_count(Reader* reader, uint32_t item_bytes, uint32_t limit);

// Reports the first fault, or bytes that were left over.
wend_status wend__read_end(Reader* reader, const Format* format, wend_error* error);

#endif
