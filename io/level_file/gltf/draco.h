// Decoding Draco meshes. Draco's own interface is C++.
#ifndef WEND_IO_DRACO_H
#define WEND_IO_DRACO_H

#ifdef __cplusplus
extern "C" {
#endif

#include "support/arena.h"

// One attribute to decode, as `width` floats for each vertex.
typedef struct DracoAttribute {
    uint32_t id, width;
    const float* values;
} DracoAttribute;

typedef struct DracoMesh {
    uint32_t vertex_count, index_count;
    const uint32_t* indices;
} DracoMesh;

// Decodes into an arena. WEND_ERROR_INVALID if the bytes are damaged, or lack an attribute.
wend_status wend__io_decode_draco(Arena* arena, const uint8_t* bytes, size_t size, DracoAttribute* attributes,
                                  uint32_t attribute_count, DracoMesh* mesh);

#ifdef __cplusplus
}
#endif

#endif
