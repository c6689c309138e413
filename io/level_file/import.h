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
    wend_body body;             // The default body that suits the format.

    // The file's geometry is in just one of these four.
    Buffer meshes; // Of wend_named_mesh.
    Buffer solids; // Of wend_named_solid.
    wend_heightmap heightmap;
    wend_wall_map wall_map;

    Buffer doors;     // Of wend_named_door.
    Buffer platforms; // Of wend_named_platform.
    Buffer markers;   // Of wend_marker.
    Buffer routes;    // Of wend_scene_route, with stops that have yet to drop to the floor.
    Buffer monsters;  // Of Monster.
    Names inputs, notes;
};

// One file being read.
typedef struct LevelImport {
    const char* path;
    wend_level_options options; // wend__io_use_units fills in the format's defaults.
    wend_level_file* file;
    Arena scratch;
    Names names;              // Every name in the file that `exclude` could match.
    const char* named_things; // The kinds of thing that bear those names, for a message.
    bool out_of_memory;       // Set where there is no status to return; it fails the import at the end.
    wend_error* error;
} LevelImport;

// wend_level_file_read, which also gives the index of an excluded name that matches nothing.
wend_status wend__io_read_level_file(const wend_level_file_def* def, wend_level_file** file, uint32_t* unmatched,
                                     wend_error* error);

// Copies one of a file's shapes to a level. A failure names the shape. `no_ground` is null, or has an item for each of
// the file's shapes.
wend_status wend__io_add_file_shape(wend_level* level, const wend_level_file* file, uint32_t index, uint32_t id,
                                    const bool* no_ground, wend_error* error);

// Whether `exclude` lists a name. It also records that the file has the name, so that an entry of `exclude` that
// matches nothing can be reported.
bool wend__io_is_excluded(LevelImport* import, const char* name, size_t length);

// Adds a path to the list of files that the level was read from.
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

// One reader for each format. Each fills `import->file`.
wend_status wend__io_import_obj(LevelImport* import);
wend_status wend__io_import_gltf(LevelImport* import);
wend_status wend__io_import_assimp(LevelImport* import);
wend_status wend__io_import_png(LevelImport* import);
wend_status wend__io_import_moving_ai(LevelImport* import, const char* text);
wend_status wend__io_import_quake(LevelImport* import, const char* text);

// Whether the text of a .map file is a Moving AI grid, and not a TrenchBroom map.
bool wend__io_is_moving_ai(const char* text);

// Has assimp triangulate an OBJ text that is known to be sound, and to which `exclude` has been applied.
wend_status wend__io_import_clean_obj(LevelImport* import, const Buffer* text);

bool wend__io_assimp_reads(const char* extension);

#endif
