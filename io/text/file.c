#include "text/file.h"

#include "support/fail.h"
#include "text/words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_STREAM_BYTES = 64 << 20, // A pipe or a device may never end.
    READ_BYTES = 4096,
    BYTE_ORDER_MARK = 0xFEFF,
    NO_BREAK_SPACE = 0xA0,
    DOS_END_OF_FILE = 0x1A,
    NOT_A_CHARACTER = 0x110000,
};

static wend_status fail_to_read(const char* path, int code, wend_error* error) {
    char cause[128] = "unknown cause";
    (void)strerror_r(code, cause, sizeof cause);
    return FAIL_IN(error, WEND_ERROR_FILE, path, "cannot be read: %s", cause);
}

static wend_status read_stream(Arena* arena, FILE* stream, const char* path, Buffer* bytes, wend_error* error) {
    struct stat facts;
    const bool regular = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    uint64_t expected = regular ? (uint64_t)facts.st_size : 0;
    do {
        if (bytes->size + expected > (regular ? MAX_FILE_BYTES : MAX_STREAM_BYTES)) {
            return FAIL_IN(error, WEND_ERROR_LIMIT, path, "is larger than %s",
                           regular ? "1 GiB" : "64 MiB, the limit for a pipe or a device");
        }
        // One byte more finds the end of the file, and one is the terminator.
        if (!wend__io_reserve(arena, bytes, expected != 0 ? (size_t)expected + 2 : READ_BYTES)) {
            return FAIL_MEMORY(error);
        }
        expected = 0;
        const size_t room = bytes->capacity - bytes->size - 1;
        const size_t allowed = regular ? room : MAX_STREAM_BYTES + 1 - bytes->size;
        bytes->size += fread((char*)bytes->data + bytes->size, 1, room < allowed ? room : allowed, stream);
    } while (!feof(stream) && !ferror(stream));
    return ferror(stream) ? fail_to_read(path, errno, error) : WEND_OK;
}

wend_status wend__io_read_bytes(Arena* arena, const char* path, Buffer* bytes, wend_error* error) {
    *bytes = (Buffer){0};
    FILE* stream = fopen(path, "rb");
    if (stream == NULL) {
        return fail_to_read(path, errno, error);
    }
    const wend_status status = read_stream(arena, stream, path, bytes, error);
    (void)fclose(stream);
    static const char pointer[] = "version https://git-lfs";
    if (status == WEND_OK && strncmp(bytes->data, pointer, sizeof pointer - 1) == 0) {
        return FAIL_IN(error, WEND_ERROR_FILE, path, "is a Git LFS pointer, not the file itself; run 'git lfs pull'");
    }
    return status;
}

typedef enum TextEncoding {
    UTF_8,
    UTF_16_LITTLE,
    UTF_16_BIG,
    UTF_32
} TextEncoding;

typedef struct TextDecoder {
    const unsigned char* at;
    const unsigned char* end;
    TextEncoding encoding;
    StrayBytes stray;
} TextDecoder;

// Without a byte-order mark, this relies on a first character that is ASCII, as section 5.2 of YAML 1.2 does.
static TextEncoding detect_encoding(const unsigned char* bytes, size_t size) {
    if (size >= 4 && (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || memcmp(bytes, "\0\0\xFE\xFF", 4) == 0)) {
        return UTF_32;
    }
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] != 0 && bytes[1] == 0))) {
        return UTF_16_LITTLE;
    }
    return size >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || bytes[0] == 0) ? UTF_16_BIG : UTF_8;
}

static bool is_surrogate(uint32_t code) {
    return code >= 0xD800 && code < 0xE000;
}

static uint32_t next_utf_8(TextDecoder* decoder) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = *decoder->at++;
    if (lead < 0x80) {
        return lead;
    }
    const int extra = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x3FU >> extra);
    bool valid = extra > 0 && lead < 0xF8 && decoder->end - decoder->at >= extra;
    for (int i = 0; valid && i < extra; i++) {
        valid = (decoder->at[i] & 0xC0U) == 0x80U;
        code = code << 6U | (decoder->at[i] & 0x3FU);
    }
    if (!valid || code < smallest[extra] || code >= NOT_A_CHARACTER || is_surrogate(code)) {
        return decoder->stray == STRAY_BYTES_LATIN_1 ? lead : NOT_A_CHARACTER;
    }
    decoder->at += extra;
    return code;
}

static uint32_t next_utf_16_unit(TextDecoder* decoder) {
    if (decoder->end - decoder->at < 2) {
        return NOT_A_CHARACTER;
    }
    const uint32_t first = *decoder->at++;
    const uint32_t second = *decoder->at++;
    return decoder->encoding == UTF_16_BIG ? first << 8U | second : second << 8U | first;
}

static uint32_t next_utf_16(TextDecoder* decoder) {
    const uint32_t high = next_utf_16_unit(decoder);
    if (!is_surrogate(high)) {
        return high;
    }
    const uint32_t low = next_utf_16_unit(decoder);
    const bool paired = high < 0xDC00 && is_surrogate(low) && low >= 0xDC00;
    return paired ? 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00) : NOT_A_CHARACTER;
}

static char* put_utf_8(char* out, uint32_t code) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[extra] | code >> (6 * extra));
    while (extra-- > 0) {
        *out++ = (char)(0x80U | (code >> (6 * extra) & 0x3FU));
    }
    return out;
}

static char* put_plainly(char* out, uint32_t code, uint32_t previous) {
    if (code == BYTE_ORDER_MARK || code == DOS_END_OF_FILE || (code == '\n' && previous == '\r')) {
        return out;
    }
    if (code == '\r') {
        return put_utf_8(out, '\n');
    }
    return put_utf_8(out, code == NO_BREAK_SPACE ? ' ' : code);
}

static uint32_t next_character(TextDecoder* decoder) {
    return decoder->encoding == UTF_8 ? next_utf_8(decoder) : next_utf_16(decoder);
}

// Bytes of the text as UTF-8, up to any fault.
static size_t measure(TextDecoder decoder) {
    size_t size = 0;
    for (uint32_t code = 0; decoder.at < decoder.end && code != NOT_A_CHARACTER;) {
        char bytes[4];
        code = next_character(&decoder);
        size += (size_t)(put_utf_8(bytes, code) - bytes);
    }
    return size;
}

static wend_status decode(TextDecoder* decoder, char* text, const char* path, wend_error* error) {
    char* out = text;
    uint32_t previous = 0;
    while (decoder->at < decoder->end) {
        const uint32_t code = next_character(decoder);
        if (code == 0) {
            return FAIL_AT(error, WEND_ERROR_INVALID, path, wend__io_source(text, 1, out),
                           "a zero byte: this is not a text file, or it is damaged");
        }
        if (code == NOT_A_CHARACTER) {
            return FAIL_AT(error, WEND_ERROR_INVALID, path, wend__io_source(text, 1, out),
                           "this character is not %s; save the file as UTF-8",
                           decoder->encoding == UTF_8 ? "UTF-8" : "UTF-16");
        }
        out = put_plainly(out, code, previous);
        previous = code;
    }
    return WEND_OK;
}

wend_status wend__io_read_text(Arena* arena, const char* path, StrayBytes stray, char** text, wend_error* error) {
    Buffer file;
    const wend_status status = wend__io_read_bytes(arena, path, &file, error);
    if (status != WEND_OK) {
        return status;
    }
    const unsigned char* bytes = file.data;
    TextDecoder decoder = {bytes, bytes + file.size, detect_encoding(bytes, file.size), stray};
    if (decoder.encoding == UTF_32) {
        return FAIL_IN(error, WEND_ERROR_INVALID, path, "is UTF-32; save it as UTF-8");
    }
    *text = wend__io_take(arena, measure(decoder) + 1, 1);
    return *text != NULL ? decode(&decoder, *text, path, error) : FAIL_MEMORY(error);
}
