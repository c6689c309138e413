// What the files that call assimp share.
#ifndef WEND_IO_ASSIMP_H
#define WEND_IO_ASSIMP_H

#include "level_file/import.h"

struct aiFileIO;
struct aiScene;

// assimp keeps its last error in a global, so one thread at a time may call it.
void wend__io_lock_assimp(void);
void wend__io_unlock_assimp(void);

bool wend__io_assimp_reads(const char* extension);

// Has assimp read an OBJ text that is known to be sound, and to which `exclude` has been applied.
wend_status wend__io_import_clean_obj(LevelImport* import, const Buffer* text);

// Makes a hook that reads with stdio, and notes each file as an input of the import.
void wend__io_hook_assimp_files(LevelImport* import, struct aiFileIO* files);

// The faces of one of assimp's meshes.
typedef struct MeshFaces {
    Buffer triangles; // Of uint32_t, three each. An index past the mesh's own vertices is one of `added`.
    Buffer added;     // Of wend_vec3: the corners that tessellating has made.
    Buffer edges;     // Of uint32_t, two each.
} MeshFaces;

// Checks and triangulates every mesh of a scene. `faces` has an item for each, which starts as zero. If assimp gives
// up, it frees the scene, and `*scene` becomes null.
wend_status wend__io_triangulate(LevelImport* import, const struct aiScene** scene, MeshFaces* faces);

enum {
    MAX_CROSSINGS_A_CORNER = 32
};

// Appends the triangles of an outline, which may touch or cross itself. WEND_ERROR_LIMIT if it crosses itself too
// often.
wend_status wend__io_tessellate(Arena* arena, const wend_vec3* vertices, uint32_t vertex_count, const uint32_t* outline,
                                uint32_t count, MeshFaces* faces);

// Twice the area of an outline as seen along each axis: its normal, by Newell's method.
void wend__io_outline_normal(const wend_vec3* vertices, const uint32_t* outline, uint32_t count, double normal[3]);

#endif
