#include "text/file.h"

#include "support/fail.h"
#include "text/words.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_STREAM_BYTES = 64 << 20, // A pipe or a device may never end.
    READ_BYTES = 4096,
    CHUNK_BYTES = 512, // Of a file, converted by one call of iconv.
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";
static const char DOS_END_OF_FILE[] = "\x1A";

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

const char* wend__io_decode_uri(Arena* arena, const char* uri) {
    char* path = wend__io_take(arena, strlen(uri) + 1, 1);
    for (char* out = path; out != NULL && *uri != '\0'; out++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            const char digits[] = {uri[1], uri[2], '\0'};
            *out = (char)strtol(digits, NULL, 16);
            uri += 3;
        } else {
            *out = *uri++;
        }
    }
    return path;
}

char* wend__io_path_beside(Arena* arena, const char* file, const char* path) {
    const size_t folder = path[0] == '/' ? 0 : (size_t)(wend__io_base_name(file) - file);
    const size_t length = strlen(path);
    char* resolved = wend__io_take(arena, folder + length + 1, 1);
    if (resolved == NULL) {
        return NULL;
    }
    memcpy(resolved, file, folder);
    memcpy(resolved + folder, path, length + 1);
    for (char* slash = strchr(resolved + folder, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return resolved;
}

// iconv's name for the encoding of a text. Without a byte-order mark, this relies on a first character that is ASCII,
// as section 5.2 of YAML 1.2 does.
static const char* detect_encoding(const char* bytes, size_t size) {
    if (size >= 4 && (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || memcmp(bytes, "\0\0\xFE\xFF", 4) == 0)) {
        return "UTF-32";
    }
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] != 0 && bytes[1] == 0))) {
        return "UTF-16LE";
    }
    return size >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || bytes[0] == 0) ? "UTF-16BE" : "UTF-8";
}

// How many bytes of terminated UTF-8 come before a code above U+10FFFF, up to `size`. Such a code is no character, but
// glibc's iconv lets it through.
static size_t span_within_unicode(const char* utf_8, size_t size) {
    const unsigned char* bytes = (const unsigned char*)utf_8;
    size_t span = 0;
    while (span < size && (bytes[span] < 0xF4 || (bytes[span] == 0xF4 && bytes[span + 1] < 0x90))) {
        span++;
    }
    return span;
}

typedef struct TextDecoder {
    iconv_t to_utf_8;
    bool from_utf_8; // Otherwise the file is UTF-16.
    StrayBytes stray;
    char* at; // The next byte of the file to convert.
    const char* end;
} TextDecoder;

// Appends the file to `text` as terminated UTF-8. At an invalid character it stops, with `at` short of `end`. False if
// memory has run out.
static bool decode(TextDecoder* decoder, Arena* arena, Buffer* text) {
    bool ok = wend__io_reserve(arena, text, (size_t)(decoder->end - decoder->at) + 1);
    while (ok && decoder->at < decoder->end) {
        size_t size = decoder->end - decoder->at < CHUNK_BYTES ? (size_t)(decoder->end - decoder->at) : CHUNK_BYTES;
        size = decoder->from_utf_8 ? span_within_unicode(decoder->at, size) : size;
        char chunk[2 * CHUNK_BYTES];
        char* out = chunk;
        size_t room = sizeof chunk;
        // iconv stops before a character that is invalid, or cut off by the chunk's end. The next chunk starts there,
        // so only an invalid character gives no output at all.
        (void)iconv(decoder->to_utf_8, &decoder->at, &size, &out, &room);
        if (out == chunk) {
            if (!decoder->from_utf_8 || decoder->stray == STRAY_BYTES_REFUSED) {
                break;
            }
            const unsigned latin_1 = (unsigned char)*decoder->at++;
            *out++ = (char)(0xC0U | latin_1 >> 6U);
            *out++ = (char)(0x80U | (latin_1 & 0x3FU));
        }
        ok = wend__io_append(arena, text, chunk, (size_t)(out - chunk));
    }
    return ok && wend__io_append(arena, text, "", 1);
}

// Moves `*at` past `prefix`, if the text there starts with it.
static bool skip_prefix(const char** at, const char* prefix) {
    const bool found = **at == prefix[0] && strncmp(*at, prefix, strlen(prefix)) == 0;
    *at += found ? strlen(prefix) : 0;
    return found;
}

// Gives a text plain line ends and spaces, in place, up to its first zero byte. Returns its new end.
static char* normalise(char* text) {
    char* out = text;
    for (const char* at = text; *at != '\0';) {
        if (skip_prefix(&at, "\r\n") || skip_prefix(&at, "\r")) {
            *out++ = '\n';
        } else if (skip_prefix(&at, NO_BREAK_SPACE)) {
            *out++ = ' ';
        } else if (!skip_prefix(&at, BYTE_ORDER_MARK) && !skip_prefix(&at, DOS_END_OF_FILE)) {
            *out++ = *at++;
        }
    }
    *out = '\0';
    return out;
}

wend_status wend__io_read_text(Arena* arena, const char* path, StrayBytes stray, char** text, wend_error* error) {
    Buffer file;
    const wend_status status = wend__io_read_bytes(arena, path, &file, error);
    return status == WEND_OK ? wend__io_decode_text(arena, path, file, stray, text, error) : status;
}

wend_status wend__io_decode_text(Arena* arena, const char* path, Buffer file, StrayBytes stray, char** text,
                                 wend_error* error) {
    const char* encoding = detect_encoding(file.data, file.size);
    if (strcmp(encoding, "UTF-32") == 0) {
        return FAIL_IN(error, WEND_ERROR_INVALID, path, "is UTF-32; save it as UTF-8");
    }
    TextDecoder decoder = {.to_utf_8 = iconv_open("UTF-8", encoding),
                           .from_utf_8 = strcmp(encoding, "UTF-8") == 0,
                           .stray = stray,
                           .at = file.data,
                           .end = (char*)file.data + file.size};
    if ((intptr_t)decoder.to_utf_8 == -1) {
        return errno == ENOMEM
                   ? FAIL_MEMORY(error)
                   : FAIL_IN(error, WEND_ERROR_FILE, path, "is %s, which this system's iconv cannot read", encoding);
    }
    Buffer utf_8 = {0};
    const bool ok = decode(&decoder, arena, &utf_8);
    (void)iconv_close(decoder.to_utf_8);
    if (!ok) {
        return FAIL_MEMORY(error);
    }
    *text = utf_8.data;
    // ZBrush ends its files with one zero byte, after the last line.
    const size_t length = strlen(*text);
    const bool has_zero_byte = length + 1 + (length > 0 && (*text)[length - 1] == '\n') < utf_8.size;
    const char* end = normalise(*text);
    if (has_zero_byte) {
        return FAIL_AT(error, WEND_ERROR_INVALID, path, wend__io_source(*text, 1, end),
                       "a zero byte: this is not a text file, or it is damaged");
    }
    if (decoder.at < decoder.end) {
        return FAIL_AT(error, WEND_ERROR_INVALID, path, wend__io_source(*text, 1, end),
                       "this character is not %s; save the file as UTF-8", decoder.from_utf_8 ? "UTF-8" : "UTF-16");
    }
    return WEND_OK;
}
