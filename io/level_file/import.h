// What the readers of level formats share.
#ifndef WEND_IO_IMPORT_H
#define WEND_IO_IMPORT_H

#include "support/names.h"
#include "wend/level_file.h"

struct wend_level_file {
    Arena arena;
    Buffer meshes; // Of wend_named_mesh.
    Names inputs;
};

// One file being read.
typedef struct LevelImport {
    const char* path;
    wend_level_options options; // With the format's defaults filled in.
    wend_level_file* file;
    Arena scratch;
    Names names;        // All that `exclude` could match.
    bool out_of_memory; // Set where there is no status to return; it fails the import at the end.
    wend_error* error;
} LevelImport;

// wend_level_file_read, which also gives the index of an excluded name that matches nothing.
wend_status wend_io_read_level_file(const wend_level_file_def* def, wend_level_file** file, uint32_t* unmatched,
                                    wend_error* error);

// Notes that the file has a name, and tells whether what bears it is left out.
bool wend_io_is_excluded(LevelImport* import, const char* name, size_t length);

// Notes that a file was read.
void wend_io_note_input(LevelImport* import, const char* path);

// Turns a point in the file's units and axes into metres with Y up, and refuses one that no level can hold.
wend_status wend_io_place_point(const LevelImport* import, const double point[3], const char* name, wend_vec3* placed);

// The formats.
wend_status wend_io_import_obj(LevelImport* import);
wend_status wend_io_import_gltf(LevelImport* import);
wend_status wend_io_import_assimp(LevelImport* import);

// Has assimp triangulate an OBJ text that is known to be sound, and to which `exclude` has been applied.
wend_status wend_io_import_clean_obj(LevelImport* import, const Buffer* text);

bool wend_io_assimp_reads(const char* extension);

#endif
