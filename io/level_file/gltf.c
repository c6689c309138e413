// Looks at a glTF or GLB file before assimp does, for the troubles that assimp would misname or misread.
#include "level_file/gltf_tree.h"
#include "support/fail.h"
#include "text/file.h"

#include <string.h>

enum {
    GLB_LENGTH_AT = 8,
    GLB_JSON_LENGTH_AT = 12,
    GLB_JSON_AT = 20
};

static uint32_t little_endian(const char* at) {
    const unsigned char* bytes = (const unsigned char*)at;
    return bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U | (uint32_t)bytes[3] << 24U;
}

// Finds the JSON, and terminates it in place.
static wend_status find_json(const LevelImport* import, const Buffer* file, const char** json) {
    char* bytes = file->data;
    *json = bytes;
    if (strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 || strncmp(bytes, "\xFF\xFE", 2) == 0) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                       "starts with a byte-order mark, which glTF forbids; save it as plain UTF-8");
    }
    if (strncmp(bytes, "glTF", 4) != 0) {
        return WEND_OK;
    }
    if (file->size < GLB_JSON_AT || little_endian(bytes + GLB_LENGTH_AT) > file->size ||
        little_endian(bytes + GLB_JSON_LENGTH_AT) > file->size - GLB_JSON_AT) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path, "is cut short, after %zu bytes", file->size);
    }
    bytes[GLB_JSON_AT + (size_t)little_endian(bytes + GLB_JSON_LENGTH_AT)] = '\0';
    *json = bytes + GLB_JSON_AT;
    return WEND_OK;
}

static bool requires_extension(const char* json, const char* extension) {
    const char* list = strstr(json, "\"extensionsRequired\"");
    const char* found = list != NULL ? strstr(list, extension) : NULL;
    return found != NULL && found < list + strcspn(list, "]");
}

static wend_status refuse_compression(const LevelImport* import, const char* compression) {
    return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                   "uses %s, which this assimp cannot read; export it without compression", compression);
}

wend_status wend__io_import_gltf(LevelImport* import) {
    Buffer file;
    const char* json = NULL;
    wend_status status = wend__io_read_bytes(&import->scratch, import->path, &file, import->error);
    if (status == WEND_OK) {
        status = find_json(import, &file, &json);
    }
    if (status != WEND_OK || (status = wend__io_check_gltf_tree(import, json)) != WEND_OK) {
        return status;
    }
    if (requires_extension(json, "_meshopt_compression")) {
        return refuse_compression(import, "meshopt compression");
    }
    // assimp would take the integers for floats, and give a different level.
    if (requires_extension(json, "KHR_mesh_quantization")) {
        return refuse_compression(import, "quantised vertices (KHR_mesh_quantization)");
    }
    // assimp would keep one instance of each, and drop the rest.
    if (strstr(json, "\"EXT_mesh_gpu_instancing\"") != NULL) {
        return FAIL_IN(import->error, WEND_ERROR_INVALID, import->path,
                       "uses EXT_mesh_gpu_instancing, which assimp cannot read; export it without GPU instances");
    }
    // Some builds of assimp have Draco, so it gets its chance.
    status = wend__io_import_assimp(import);
    if (status == WEND_ERROR_INVALID && import->file->meshes.size == 0 &&
        requires_extension(json, "KHR_draco_mesh_compression")) {
        return refuse_compression(import, "Draco compression");
    }
    return status;
}
