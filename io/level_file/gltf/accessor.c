// A glTF's typed arrays: plain, quantised or sparse.
#include "level_file/gltf/gltf.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ITEMS = 3 * WEND_MAX_SHAPES
};

// 0 for what is no type.
static size_t component_bytes(ComponentType type) {
    switch (type) {
    case COMPONENT_INT8:
    case COMPONENT_UINT8:
        return 1;
    case COMPONENT_INT16:
    case COMPONENT_UINT16:
        return 2;
    case COMPONENT_UINT32:
    case COMPONENT_FLOAT:
        return 4;
    }
    return 0;
}

double wend__io_accessor_get(const Accessor* accessor, uint32_t item, uint32_t component) {
    const size_t size = component_bytes(accessor->type);
    const uint8_t* at = accessor->data + item * accessor->stride + component * size;
    uint32_t bits = 0;
    if (accessor->is_native) {
        memcpy(&bits, at, sizeof bits);
    }
    for (size_t i = 0; i < size && !accessor->is_native; i++) {
        bits |= (uint32_t)at[i] << 8 * i;
    }
    if (accessor->type == COMPONENT_FLOAT) {
        float real = 0;
        memcpy(&real, &bits, sizeof real);
        return real;
    }
    const double range = size == 1 ? 0x1p8 : size == 2 ? 0x1p16 : 0x1p32;
    const bool is_signed = accessor->type == COMPONENT_INT8 || accessor->type == COMPONENT_INT16;
    const double whole = is_signed && bits >= range / 2 ? bits - range : bits;
    return accessor->is_normalized ? fmax(whole / ((is_signed ? range / 2 : range) - 1), -1) : whole;
}

// Points an accessor, which has its type and its count, at the bytes of an object's `bufferView` and `byteOffset`.
static void accessor_attach(Gltf* gltf, Accessor* accessor, const json_t* place, uint32_t index) {
    const json_t* number = json_object_get(place, "bufferView");
    const Bytes view = wend__io_gltf_view(gltf, number);
    const uint64_t size = component_bytes(accessor->type) * accessor->width;
    const uint64_t offset = wend__io_gltf_whole(gltf, place, "byteOffset", 0);
    const uint32_t stride = wend__io_gltf_whole(gltf, wend__io_gltf_item(gltf, "bufferViews", number), "byteStride", 0);
    accessor->stride = stride != 0 ? stride : (size_t)size;
    if (size == 0 ||
        (accessor->count > 0 && offset + (uint64_t)accessor->stride * (accessor->count - 1) + size > view.size)) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "accessors[%u] %s", index,
                           size == 0 ? "has an unknown componentType" : "reaches past the end of its buffer view");
    }
    accessor->data = gltf->status == WEND_OK && accessor->count > 0 ? view.data + offset : view.data;
}

static void accessor_apply_sparse(Gltf* gltf, Accessor* accessor, const json_t* sparse, uint32_t index) {
    const json_t* listed = json_object_get(sparse, "indices");
    Accessor places = {.count = wend__io_gltf_whole(gltf, sparse, "count", 0),
                       .width = 1,
                       .type = (ComponentType)wend__io_gltf_whole(gltf, listed, "componentType", 0)};
    Accessor values = *accessor;
    values.count = places.count;
    accessor_attach(gltf, &places, listed, index);
    accessor_attach(gltf, &values, json_object_get(sparse, "values"), index);
    const size_t size = component_bytes(accessor->type) * accessor->width;
    uint8_t* dense = wend__io_gltf_take(gltf, accessor->count, size);
    for (uint32_t i = 0; dense != NULL && i < accessor->count; i++) {
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    }
    for (uint32_t i = 0; dense != NULL && i < places.count; i++) {
        const double place = wend__io_accessor_get(&places, i, 0);
        if (!(place >= 0 && place < accessor->count)) {
            wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "a sparse index of accessors[%u] is out of range", index);
            return;
        }
        memcpy(dense + (size_t)place * size, values.data + i * values.stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
}

static Accessor accessor_read(Gltf* gltf, const json_t* item, uint32_t index) {
    static const char* const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    static const uint8_t zeros[sizeof(float[16])] = {0};
    const char* type = json_string_value(json_object_get(item, "type"));
    Accessor accessor = {.data = zeros,
                         .count = wend__io_gltf_whole(gltf, item, "count", 0),
                         .type = (ComponentType)wend__io_gltf_whole(gltf, item, "componentType", 0),
                         .is_normalized = json_is_true(json_object_get(item, "normalized"))};
    for (uint32_t width = 1; width < sizeof types / sizeof types[0] && type != NULL; width++) {
        accessor.width = types[width] != NULL && strcmp(type, types[width]) == 0 ? width : accessor.width;
    }
    if (accessor.count > MAX_ITEMS) {
        wend__io_gltf_fail(gltf, WEND_ERROR_LIMIT, "accessors[%u] has more than %d items", index, MAX_ITEMS);
    }
    if (accessor.width != 0 && json_object_get(item, "bufferView") != NULL) {
        accessor_attach(gltf, &accessor, item, index);
    }
    if (accessor.width != 0 && json_object_get(item, "sparse") != NULL) {
        accessor_apply_sparse(gltf, &accessor, json_object_get(item, "sparse"), index);
    }
    return accessor;
}

Accessor wend__io_gltf_accessor(Gltf* gltf, const json_t* number, uint32_t width) {
    const json_t* item = wend__io_gltf_item(gltf, "accessors", number);
    if (item == NULL) {
        return (Accessor){0};
    }
    Accessor* accessor = &gltf->accessors[gltf_index(number)];
    *accessor = accessor->data == NULL ? accessor_read(gltf, item, gltf_index(number)) : *accessor;
    if (accessor->width != width || component_bytes(accessor->type) == 0) {
        wend__io_gltf_fail(gltf, WEND_ERROR_INVALID, "accessors[%u] must have %u numbers an item, of a known type",
                           gltf_index(number), width);
    }
    return gltf->status == WEND_OK ? *accessor : (Accessor){0};
}
