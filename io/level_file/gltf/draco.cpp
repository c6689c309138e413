#include "level_file/gltf/draco.h"

#include <draco/compression/decode.h>

namespace {

wend_status take_attribute(Arena* arena, const draco::Mesh& decoded, DracoAttribute* wanted) {
    const draco::PointAttribute* attribute = decoded.GetAttributeByUniqueId(wanted->id);
    auto* values = static_cast<float*>(wend__io_take(arena, decoded.num_points(), wanted->width * sizeof(float)));
    wanted->values = values;
    if (attribute == nullptr || values == nullptr) {
        return values == nullptr ? WEND_ERROR_MEMORY : WEND_ERROR_INVALID;
    }
    for (uint32_t i = 0; i < decoded.num_points(); i++, values += wanted->width) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(i));
        if (index.value() >= attribute->size() ||
            !attribute->ConvertValue(index, static_cast<int8_t>(wanted->width), values)) {
            return WEND_ERROR_INVALID;
        }
    }
    return WEND_OK;
}

wend_status take_faces(Arena* arena, const draco::Mesh& decoded, DracoMesh* mesh) {
    auto* indices = static_cast<uint32_t*>(wend__io_take(arena, decoded.num_faces(), 3 * sizeof(uint32_t)));
    *mesh = DracoMesh{decoded.num_points(), 3 * decoded.num_faces(), indices};
    for (uint32_t i = 0; indices != nullptr && i < mesh->index_count; i++) {
        indices[i] = decoded.face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    return indices != nullptr ? WEND_OK : WEND_ERROR_MEMORY;
}

} // namespace

wend_status wend__io_decode_draco(Arena* arena, const uint8_t* bytes, size_t size, DracoAttribute* attributes,
                                  uint32_t attribute_count, DracoMesh* mesh) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes), size);
    const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    wend_status status = result.ok() ? take_faces(arena, *result.value(), mesh) : WEND_ERROR_INVALID;
    for (uint32_t i = 0; i < attribute_count && status == WEND_OK; i++) {
        status = take_attribute(arena, *result.value(), &attributes[i]);
    }
    return status;
} catch (const std::exception&) { // Draco throws only when a size is more than it can allocate.
    return WEND_ERROR_MEMORY;
}
