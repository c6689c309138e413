// Stored data: little-endian numbers in a versioned, checksummed envelope.
//
//     4 bytes of magic, u32 version, u64 size of the whole, u64 FNV-1a checksum of the rest, the rest
#ifndef WEND_BASE_BYTES_H
#define WEND_BASE_BYTES_H

#include "base/assert.h"
#include "wend/base.h"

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
    uint64_t hash; // of the numbers written, a word at a time. It is no part of the envelope
} Writer;

static inline void write_unsigned(Writer* writer, uint64_t value, uint32_t byte_count) {
    WEND_ASSERT(byte_count <= sizeof value);
    uint8_t* bytes = writer->bytes != NULL ? writer->bytes + writer->size : NULL;
    for (uint32_t i = 0; i < byte_count && bytes != NULL; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
    writer->size += byte_count;
    const uint64_t mixed = (writer->hash ^ value) * 0x9E3779B97F4A7C15U + 1;
    writer->hash = mixed ^ mixed >> 29U;
}

void wend__write_begin(Writer* writer, const Format* format);
void wend__write_float(Writer* writer, float value);
void wend__write_double(Writer* writer, double value);
void wend__write_vec3(Writer* writer, wend_vec3 value);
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
uint64_t wend__read_unsigned(Reader* reader, uint32_t byte_count);

// Each of these four fails the reader for a value whose magnitude is above the limit, or that is not a number.
uint32_t wend__read_at_most(Reader* reader, uint32_t byte_count, uint32_t limit);
float wend__read_float(Reader* reader, float limit);
double wend__read_double(Reader* reader, double limit);
wend_vec3 wend__read_vec3(Reader* reader, float limit);

// A u32 count of items that take at least `item_bytes` each. It fails if that many cannot follow.
uint32_t wend__read_count(Reader* reader, uint32_t item_bytes, uint32_t limit);

// Fails the reader unless `holds`. Returns false if the reader has failed, now or earlier.
bool wend__read_require(Reader* reader, bool holds, const char* fault);

// Reports the first fault, or bytes that were left over.
wend_status wend__read_end(Reader* reader, const Format* format, wend_error* error);

#endif
