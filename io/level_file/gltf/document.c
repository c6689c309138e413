// A glTF's JSON, and the bytes of its buffers and buffer views.
#include "level_file/gltf/gltf.h"
#include "text/file.h"
#include "text/words.h"

#include <math.h>
#include <meshoptimizer.h>
#include <netinet/in.h>
#include <resolv.h>
#include <string.h>
#include <sys/stat.h>

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    MAX_VIEW_BYTES = 1 << 30,
};

void wend__io_gltf_fail(Gltf* gltf, wend_status status, const char* format, ...) {
    if (gltf->status == WEND_OK) {
        gltf->status = status;
        va_list arguments;
        va_start(arguments, format);
        wend__io_report_list(gltf->import->error, status, gltf->import->path, NOWHERE, format, arguments);
        va_end(arguments);
    }
}

void* wend__io_gltf_take(Gltf* gltf, size_t count, size_t size) {
    void* items = gltf->status == WEND_OK ? wend__io_take(&gltf->import->scratch, count, size) : NULL;
    if (items == NULL && gltf->status == WEND_OK) {
        gltf->status = FAIL_MEMORY(gltf->import->error);
    }
    return items;
}

static size_t little_endian(const uint8_t* bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U | (uint32_t)bytes[3] << 24U;
}

// A terminated copy of a GLB's first chunk, without the zeros that some exporters pad it with.
static Buffer split_glb(Gltf* gltf, const uint8_t* bytes, size_t size) {
    const size_t start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
    if (size < start || little_endian(bytes + 8) > size || little_endian(bytes + GLB_HEADER_BYTES) > size - start) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "is cut short, after %zu bytes", size);
        return (Buffer){0};
    }
    const size_t length = little_endian(bytes + GLB_HEADER_BYTES);
    const size_t next = start + (length + 3) / 4 * 4;
    if (next + CHUNK_HEADER_BYTES <= size && memcmp(bytes + next + 4, "BIN", 4) == 0) {
        const size_t left = size - next - CHUNK_HEADER_BYTES;
        const size_t claimed = little_endian(bytes + next);
        gltf->binary = (Bytes){bytes + next + CHUNK_HEADER_BYTES, claimed < left ? claimed : left};
    }
    char* json = wend__io_gltf_take(gltf, length + 1, 1);
    return json != NULL ? (Buffer){memcpy(json, bytes + start, length), strlen(json), length + 1} : (Buffer){0};
}

void wend__io_gltf_open(Gltf* gltf) {
    LevelImport* import = gltf->import;
    Buffer file;
    char* text = NULL;
    gltf->status = wend__io_read_bytes(&import->scratch, import->path, &file, import->error);
    if (gltf->status == WEND_OK && strncmp(file.data, "glTF", 4) == 0) {
        file = split_glb(gltf, file.data, file.size);
    }
    if (gltf->status != WEND_OK ||
        (gltf->status = wend__io_decode_text(&import->scratch, import->path, file, STRAY_BYTES_LATIN_1, &text,
                                             import->error)) != WEND_OK) {
        return;
    }
    json_error_t cause;
    gltf->root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &cause);
    if (gltf->root == NULL) {
        const wend_status status =
            json_error_code(&cause) == json_error_stack_overflow ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID;
        const wend_source source = {(uint32_t)(cause.line > 0 ? cause.line : 0),
                                    (uint32_t)(cause.column > 1 ? cause.column : 1)};
        gltf->status = FAIL_AT(import->error, status, import->path, source, "not valid JSON: %s", cause.text);
    }
    gltf->buffers = wend__io_gltf_take(gltf, json_array_size(json_object_get(gltf->root, "buffers")), sizeof(Bytes));
    gltf->views = wend__io_gltf_take(gltf, json_array_size(json_object_get(gltf->root, "bufferViews")), sizeof(Bytes));
    gltf->accessors =
        wend__io_gltf_take(gltf, json_array_size(json_object_get(gltf->root, "accessors")), sizeof(Accessor));
    gltf->node_objects =
        wend__io_gltf_take(gltf, json_array_size(json_object_get(gltf->root, "nodes")), sizeof(uint32_t));
}

static bool is_text(const json_t* value, const char* text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool wend__io_gltf_requires(const Gltf* gltf, const char* extension) {
    const json_t* list = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (is_text(json_array_get(list, i), extension)) {
            return true;
        }
    }
    return false;
}

static bool is_whole(const json_t* value) {
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < UINT32_MAX && number == floor(number);
}

uint32_t wend__io_gltf_whole(Gltf* gltf, const json_t* object, const char* key, uint32_t fallback) {
    const json_t* value = json_object_get(object, key);
    if (value != NULL && !is_whole(value)) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "a '%s' is not a whole number from 0", key);
    }
    return is_whole(value) ? gltf_index(value) : fallback;
}

json_t* wend__io_gltf_item(Gltf* gltf, const char* list, const json_t* number) {
    const json_t* items = json_object_get(gltf->root, list);
    json_t* item = is_whole(number) ? json_array_get(items, gltf_index(number)) : NULL;
    if (!is_whole(number)) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "an index into '%s' is missing, or is not a whole number", list);
    } else if (!json_is_object(item)) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "refers to %s[%u], which it does not have", list,
                           gltf_index(number));
    }
    return gltf->status == WEND_OK ? item : NULL;
}

static Bytes decode_data_uri(Gltf* gltf, const char* uri, uint32_t index) {
    const char* text = strstr(uri, ";base64,");
    const size_t room = strlen(uri);
    uint8_t* bytes = wend__io_gltf_take(gltf, room, 1);
    const int size = text != NULL && bytes != NULL ? b64_pton(text + strlen(";base64,"), bytes, room) : -1;
    if (size < 0) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "the data of buffers[%u] is not base64", index);
    }
    return size >= 0 ? (Bytes){bytes, (size_t)size} : (Bytes){0};
}

// Some exporters write a file's name as it is, and not as a URI.
static Bytes read_beside(Gltf* gltf, const char* uri) {
    LevelImport* import = gltf->import;
    const char* path = wend__io_path_beside(&import->scratch, import->path, uri);
    struct stat facts;
    if (path != NULL && stat(path, &facts) != 0) {
        const char* decoded = wend__io_decode_uri(&import->scratch, uri);
        path = decoded != NULL ? wend__io_path_beside(&import->scratch, import->path, decoded) : NULL;
    }
    Buffer file = {0};
    wend_error cause;
    if (path == NULL) {
        gltf->status = FAIL_MEMORY(import->error);
    } else if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "its buffer %s is not a plain file", path);
    } else if (wend__io_read_bytes(&import->scratch, path, &file, &cause) != WEND_OK) {
        wend__io_gltf_fail(gltf, cause.status == WEND_ERROR_FILE ? WEND_ERROR_INVALID : cause.status, "its buffer %s",
                           cause.message);
    } else {
        wend__io_note_input(import, path);
    }
    return (Bytes){file.data, file.size};
}

// The bytes that an object's `buffer`, `byteOffset` and `byteLength` give.
static Bytes buffer_range(Gltf* gltf, const json_t* range) {
    const json_t* number = json_object_get(range, "buffer");
    const json_t* item = wend__io_gltf_item(gltf, "buffers", number);
    if (item == NULL) {
        return (Bytes){0};
    }
    Bytes* buffer = &gltf->buffers[gltf_index(number)];
    const char* uri = json_string_value(json_object_get(item, "uri"));
    if (buffer->data == NULL && uri != NULL) {
        *buffer =
            strncmp(uri, "data:", 5) == 0 ? decode_data_uri(gltf, uri, gltf_index(number)) : read_beside(gltf, uri);
    } else if (buffer->data == NULL && gltf_index(number) == 0) {
        *buffer = gltf->binary;
    }
    const uint64_t offset = wend__io_gltf_whole(gltf, range, "byteOffset", 0);
    const uint32_t size = wend__io_gltf_whole(gltf, range, "byteLength", 0);
    if (buffer->data == NULL || offset + size > buffer->size) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "buffers[%u] has %zu bytes, and a view of it needs %llu",
                           gltf_index(number), buffer->size, (unsigned long long)offset + size);
        return (Bytes){0};
    }
    return (Bytes){buffer->data + offset, size};
}

// meshoptimizer asserts that the sizes are those of the specification. False if they are not, or if the data is
// damaged.
static bool decode_meshopt(const json_t* packed, Bytes from, uint8_t* to, size_t count, size_t stride) {
    const json_t* mode = json_object_get(packed, "mode");
    const json_t* filter = json_object_get(packed, "filter");
    if (!is_text(mode, "ATTRIBUTES")) {
        return (stride == 2 || stride == 4) &&
               (is_text(mode, "INDICES")
                    ? meshopt_decodeIndexSequence(to, count, stride, from.data, from.size) == 0
                    : count % 3 == 0 && meshopt_decodeIndexBuffer(to, count, stride, from.data, from.size) == 0);
    }
    if (stride == 0 || stride % 4 != 0 || stride > 256 ||
        meshopt_decodeVertexBuffer(to, count, stride, from.data, from.size) != 0) {
        return false;
    }
    if (is_text(filter, "EXPONENTIAL")) {
        meshopt_decodeFilterExp(to, count, stride);
    } else if (is_text(filter, "QUATERNION") && stride == 8) {
        meshopt_decodeFilterQuat(to, count, stride);
    } else if (is_text(filter, "OCTAHEDRAL") && stride <= 8) {
        meshopt_decodeFilterOct(to, count, stride);
    } else {
        return filter == NULL || is_text(filter, "NONE");
    }
    return true;
}

static Bytes unpack_view(Gltf* gltf, const json_t* packed, uint32_t index) {
    const Bytes from = buffer_range(gltf, packed);
    const size_t count = wend__io_gltf_whole(gltf, packed, "count", 0);
    const size_t stride = wend__io_gltf_whole(gltf, packed, "byteStride", 0);
    if ((uint64_t)count * stride > MAX_VIEW_BYTES) {
        wend__io_gltf_fail(gltf, WEND_ERROR_LIMIT, "bufferViews[%u] would unpack to more than 1 GiB", index);
    }
    uint8_t* to = wend__io_gltf_take(gltf, count, stride);
    if (to != NULL && !decode_meshopt(packed, from, to, count, stride)) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID,
                           "the meshopt compression of bufferViews[%u] is damaged, or newer than this meshoptimizer",
                           index);
    }
    return (Bytes){to, count * stride};
}

Bytes wend__io_gltf_view(Gltf* gltf, const json_t* number) {
    static const char* const extensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
    const json_t* item = wend__io_gltf_item(gltf, "bufferViews", number);
    if (item == NULL) {
        return (Bytes){0};
    }
    Bytes* view = &gltf->views[gltf_index(number)];
    // A file that does not require the compression has the plain bytes too.
    for (int i = 0; i < 2 && view->data == NULL; i++) {
        if (gltf_extension(item, extensions[i]) != NULL && wend__io_gltf_requires(gltf, extensions[i])) {
            *view = unpack_view(gltf, gltf_extension(item, extensions[i]), gltf_index(number));
        }
    }
    *view = view->data == NULL ? buffer_range(gltf, item) : *view;
    return gltf->status == WEND_OK ? *view : (Bytes){0};
}
