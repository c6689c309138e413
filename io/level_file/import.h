// What the readers of level formats share.
#ifndef WEND_IO_IMPORT_H
#define WEND_IO_IMPORT_H

#include "support/fail.h"
#include "support/names.h"
#include "wend/terrain.h"

// A monster that walks one of its file's routes.
typedef struct Monster {
    const char* name;
    uint32_t route, start_stop;
    wend_vec3 position; // As in the file, which is above the floor.
    wend_source source;
} Monster;

struct wend_level_file {
    Arena arena;
    wend_level_options options; // The scale and the up axis that it was read with.
    wend_body body;             // What suits the format.

    // Its geometry is one of these four.
    Buffer meshes; // Of wend_named_mesh.
    Buffer solids; // Of wend_named_solid.
    wend_heightmap heightmap;
    wend_wall_map wall_map;

    Buffer doors;    // Of wend_named_door.
    Buffer markers;  // Of wend_marker.
    Buffer routes;   // Of wend_scene_route, with stops that have yet to drop to the floor.
    Buffer monsters; // Of Monster.
    Names inputs, notes;
};

// One file being read.
typedef struct LevelImport {
    const char* path;
    wend_level_options options; // wend__io_use_units fills in the format's defaults.
    wend_level_file* file;
    Arena scratch;
    Names names;              // All that `exclude` could match.
    const char* named_things; // What they are the names of, for a message.
    bool out_of_memory;       // Set where there is no status to return; it fails the import at the end.
    wend_error* error;
} LevelImport;

// wend_level_file_read, which also gives the index of an excluded name that matches nothing.
wend_status wend__io_read_level_file(const wend_level_file_def* def, wend_level_file** file, uint32_t* unmatched,
                                     wend_error* error);

// Copies one of a file's shapes to a level. A failure names it.
wend_status wend__io_add_file_shape(wend_level* level, const wend_level_file* file, uint32_t index, uint32_t id,
                                    wend_error* error);

// Notes that the file has a name, and tells whether what bears it is left out.
bool wend__io_is_excluded(LevelImport* import, const char* name, size_t length);

// Notes that a file was read.
void wend__io_note_input(LevelImport* import, const char* path);

// Tells the user of something that was left out or assumed.
void wend__io_note(LevelImport* import, wend_source source, const char* format, ...) PRINTF_LIKE(3);

// Sets the scale and the up axis, where the caller has not. Returns the scale.
double wend__io_use_units(LevelImport* import, double scale, wend_up up);

static inline bool wend__io_has_size(const wend_level_options* options) {
    return options->size.x != 0 || options->size.y != 0 || options->size.z != 0;
}

// Turns a point in the file's units and axes into metres with Y up, and refuses one that no level can hold.
wend_status wend__io_place_point(const LevelImport* import, const double point[3], const char* name, wend_vec3* placed);

// The formats.
wend_status wend__io_import_obj(LevelImport* import);
wend_status wend__io_import_gltf(LevelImport* import);
wend_status wend__io_import_assimp(LevelImport* import);
wend_status wend__io_import_png(LevelImport* import);
wend_status wend__io_import_moving_ai(LevelImport* import, const char* text);
wend_status wend__io_import_quake(LevelImport* import, const char* text);

bool wend__io_is_moving_ai(const char* text);

// Has assimp triangulate an OBJ text that is known to be sound, and to which `exclude` has been applied.
wend_status wend__io_import_clean_obj(LevelImport* import, const Buffer* text);

bool wend__io_assimp_reads(const char* extension);

#endif
