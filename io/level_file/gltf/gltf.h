// glTF 2.0, as far as it gives geometry. Nothing else in a file is looked at, so nothing else can refuse it.
//
// The reader keeps its first failure and ignores the rest. What has failed reads as null, zero or empty.
#ifndef WEND_IO_GLTF_H
#define WEND_IO_GLTF_H

#include "level_file/import.h"

#include <jansson.h>

typedef struct Bytes {
    const uint8_t* data;
    size_t size;
} Bytes;

// The values are glTF's.
typedef enum ComponentType {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126,
} ComponentType;

// An array of items, each of `width` numbers. Its bounds have been checked.
typedef struct Accessor {
    const uint8_t* data;
    size_t stride;
    uint32_t count, width;
    ComponentType type;
    bool is_normalized;
    bool is_native; // It is in the machine's byte order, and not the file's.
} Accessor;

typedef struct Gltf {
    LevelImport* import;
    json_t* root;
    wend_status status;
    Bytes binary; // The chunk of a GLB.
    // One item for each of the file's, which is filled in when it is first used.
    Bytes* buffers;
    Bytes* views;
    Accessor* accessors;
    uint32_t* node_objects; // The node's first object, plus 1.
} Gltf;

void wend__io_gltf_fail(Gltf* gltf, wend_status status, const char* format, ...) PRINTF_LIKE(3);

// Zeroed scratch memory. If there is none, it fails the reader and gives null.
void* wend__io_gltf_take(Gltf* gltf, size_t count, size_t size);

// Parses the file. The caller frees `root`.
void wend__io_gltf_open(Gltf* gltf);

// Whether the file lists an extension as required.
bool wend__io_gltf_requires(const Gltf* gltf, const char* extension);

// The whole number under a key, or `fallback` if the key is absent.
uint32_t wend__io_gltf_whole(Gltf* gltf, const json_t* object, const char* key, uint32_t fallback);

// The item of a top-level list, such as "nodes", that a number refers to. It fails the reader if there is none.
json_t* wend__io_gltf_item(Gltf* gltf, const char* list, const json_t* number);

// A number as an index. One that is out of range gives an index that nothing has.
static inline uint32_t gltf_index(const json_t* number) {
    const double value = json_number_value(number);
    return value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

static inline json_t* gltf_extension(const json_t* object, const char* name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// The bytes of the buffer view that a number refers to, decompressed.
Bytes wend__io_gltf_view(Gltf* gltf, const json_t* number);

// The accessor that a number refers to, which must have `width` numbers an item.
Accessor wend__io_gltf_accessor(Gltf* gltf, const json_t* number, uint32_t width);

double wend__io_accessor_get(const Accessor* accessor, uint32_t item, uint32_t component);

// Counts or adds the triangles of an object's node.
void wend__io_gltf_visit_mesh(Gltf* gltf, uint32_t object, const json_t* node, bool only_counts);

#endif
