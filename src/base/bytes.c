#include "base/bytes.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MAGIC_BYTES = 4,
    SIZE_OFFSET = 8,
    ENVELOPE_BYTES = 24
};

// Version 1 has FNV-1a. Later versions deal the u64 words in turn to four hashes, which a processor works on at once,
// and then mix those and the bytes that are left over into the size.
uint64_t wend__checksum(uint32_t version, const uint8_t* bytes, size_t size) {
    if (version == 1) {
        uint64_t hash = 0xCBF29CE484222325U;
        for (size_t i = 0; i < size; i++) {
            hash = (hash ^ bytes[i]) * 0x100000001B3U;
        }
        return hash;
    }
    uint64_t lanes[4] = {0};
    size_t done = 0;
    for (; size - done >= sizeof lanes; done += sizeof lanes) {
        lanes[0] = hash_mix(lanes[0], load_u64(bytes + done));
        lanes[1] = hash_mix(lanes[1], load_u64(bytes + done + 8));
        lanes[2] = hash_mix(lanes[2], load_u64(bytes + done + 16));
        lanes[3] = hash_mix(lanes[3], load_u64(bytes + done + 24));
    }
    uint64_t hash = size;
    for (uint32_t i = 0; i < 4; i++) {
        hash = hash_mix(hash, lanes[i]);
    }
    for (; done < size; done++) {
        hash = hash_mix(hash, bytes[done]);
    }
    return hash;
}

void wend__write_varint(Writer* writer, uint32_t value) {
    for (; value >= 0x80; value >>= 7U) {
        write_unsigned(writer, (value & 0x7FU) | 0x80U, 1);
    }
    write_unsigned(writer, value, 1);
}

void wend__write_bytes(Writer* writer, const uint8_t* bytes, size_t size) {
    if (writer->bytes != NULL && size > 0) {
        memcpy(writer->bytes + writer->size, bytes, size);
    } else if (writer->bytes == NULL) {
        writer->hash = hash_mix(writer->hash, wend__checksum(2, bytes, size));
    }
    writer->size += size;
}

void wend__write_float(Writer* writer, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    write_unsigned(writer, bits, sizeof bits);
}

void wend__write_double(Writer* writer, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    write_unsigned(writer, bits, sizeof bits);
}

void wend__write_vec3(Writer* writer, wend_vec3 value) {
    wend__write_float(writer, value.x);
    wend__write_float(writer, value.y);
    wend__write_float(writer, value.z);
}

void wend__write_begin(Writer* writer, const Format* format) {
    WEND_ASSERT(writer->size == 0);
    for (uint32_t i = 0; i < MAGIC_BYTES; i++) {
        write_unsigned(writer, (uint8_t)format->magic[i], 1);
    }
    write_unsigned(writer, format->version, 4);
    writer->size = ENVELOPE_BYTES;
}

void wend__write_end(const Writer* writer) {
    if (writer->bytes != NULL) {
        WEND_ASSERT(writer->size >= ENVELOPE_BYTES);
        Writer envelope = {.bytes = writer->bytes, .size = SIZE_OFFSET};
        write_unsigned(&envelope, writer->size, 8);
        const uint32_t version = load_u32(writer->bytes + MAGIC_BYTES);
        write_unsigned(&envelope,
                       wend__checksum(version, writer->bytes + ENVELOPE_BYTES, writer->size - ENVELOPE_BYTES), 8);
    }
}

bool wend__read_require(Reader* reader, bool holds, const char* fault) {
    return read_require(reader, holds, fault);
}

uint64_t wend__read_unsigned(Reader* reader, uint32_t byte_count) {
    WEND_ASSERT(byte_count <= sizeof(uint64_t));
    WEND_ASSERT(reader->offset <= reader->size);
    uint64_t value = 0;
    if (reader->fault == NULL && reader->size - reader->offset >= sizeof value && byte_count > 0) {
        value = load_u64(reader->bytes + reader->offset) & UINT64_MAX >> (64 - 8 * byte_count);
        reader->offset += byte_count;
    } else if (wend__read_require(reader, reader->size - reader->offset >= byte_count, "the data ends early")) {
        for (uint32_t i = 0; i < byte_count; i++) {
            value |= (uint64_t)reader->bytes[reader->offset++] << 8 * i;
        }
    }
    return value;
}

uint32_t wend__read_at_most(Reader* reader, uint32_t byte_count, uint32_t limit) {
    const uint64_t value = wend__read_unsigned(reader, byte_count);
    return wend__read_require(reader, value <= limit, "a number is too large") ? (uint32_t)value : 0;
}

void wend__read_bytes(Reader* reader, uint8_t* bytes, size_t size) {
    if (size == 0) {
        return;
    }
    if (wend__read_require(reader, reader->size - reader->offset >= size, "the data ends early")) {
        memcpy(bytes, reader->bytes + reader->offset, size);
        reader->offset += size;
    } else {
        memset(bytes, 0, size);
    }
}

uint32_t wend__read_varint(Reader* reader, uint32_t limit) {
    uint64_t value = 0;
    uint64_t byte = 0x80;
    for (uint32_t shift = 0; byte >= 0x80 && shift < 32; shift += 7) {
        byte = wend__read_unsigned(reader, 1);
        value |= (byte & 0x7FU) << shift;
    }
    return wend__read_require(reader, byte < 0x80 && value <= limit, "a number is too large") ? (uint32_t)value : 0;
}

float wend__read_float(Reader* reader, float limit) {
    const uint32_t bits = (uint32_t)wend__read_unsigned(reader, sizeof bits);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return wend__read_require(reader, fabsf(value) <= limit, "a number is out of range") ? value : 0;
}

double wend__read_double(Reader* reader, double limit) {
    const uint64_t bits = wend__read_unsigned(reader, sizeof bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return wend__read_require(reader, fabs(value) <= limit, "a number is out of range") ? value : 0;
}

wend_vec3 wend__read_vec3(Reader* reader, float limit) {
    const float x = wend__read_float(reader, limit);
    const float y = wend__read_float(reader, limit);
    return (wend_vec3){x, y, wend__read_float(reader, limit)};
}

uint32_t wend__read_count(Reader* reader, uint32_t item_bytes, uint32_t limit) {
    const uint32_t count = wend__read_at_most(reader, 4, limit);
    return wend__read_require(reader, (uint64_t)count * item_bytes <= reader->size - reader->offset,
                              "a count is more than the data holds")
               ? count
               : 0;
}

wend_status wend__read_begin(Reader* reader, const Format* format, const void* data, size_t size, wend_error* error) {
    *reader = (Reader){.bytes = data, .size = size, .offset = MAGIC_BYTES};
    if (size < MAGIC_BYTES || memcmp(data, format->magic, MAGIC_BYTES) != 0) {
        return FAIL(error, WEND_ERROR_INVALID, "not a %s: it does not start with \"%s\"", format->name, format->magic);
    }
    if (size < ENVELOPE_BYTES) {
        return FAIL(error, WEND_ERROR_INVALID, "the %s is cut short, at %u bytes", format->name, (unsigned)size);
    }
    reader->version = (uint32_t)wend__read_unsigned(reader, 4);
    if (reader->version == 0 || reader->version > format->version) {
        return FAIL(error, WEND_ERROR_VERSION, "the %s is of version %u, and wend %s reads up to version %u",
                    format->name, reader->version, wend_version(), format->version);
    }
    const uint64_t stated = wend__read_unsigned(reader, 8);
    if (stated != size) {
        return FAIL(error, WEND_ERROR_INVALID, "the %s is %s: it has %" PRIu64 " bytes, and should have %" PRIu64,
                    format->name, size < stated ? "cut short" : "too long", (uint64_t)size, stated);
    }
    if (wend__read_unsigned(reader, 8) !=
        wend__checksum(reader->version, reader->bytes + ENVELOPE_BYTES, size - ENVELOPE_BYTES)) {
        return FAIL(error, WEND_ERROR_INVALID, "the %s is damaged: its checksum does not match", format->name);
    }
    return WEND_OK;
}

wend_status wend__read_end(Reader* reader, const Format* format, wend_error* error) {
    if (!wend__read_require(reader, reader->offset == reader->size, "bytes are left over")) {
        return FAIL(error, WEND_ERROR_INVALID, "the %s is damaged before byte %" PRIu64 ": %s", format->name,
                    (uint64_t)reader->fault_offset, reader->fault);
    }
    return WEND_OK;
}
