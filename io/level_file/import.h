// What the readers of level formats share.
#ifndef WEND_IO_IMPORT_H
#define WEND_IO_IMPORT_H

#include "level_file/objects.h"
#include "support/fail.h"
#include "support/names.h"
#include "wend/terrain.h"

enum {
    MAX_PROPERTIES = 64 // For wend, of one object.
};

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

    // The file's geometry is solids and meshes, or a heightmap, or a wall map.
    Buffer solids; // Of wend_named_solid.
    Buffer meshes; // Of wend_named_mesh.
    wend_heightmap heightmap;
    wend_wall_map wall_map;

    Buffer objects;                     // Of LevelObject.
    Buffer solid_objects, mesh_objects; // Of uint32_t: the object of each solid and of each mesh.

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
    Names names;              // Every name in the file that `exclude` could match.
    const char* named_things; // The kinds of thing that bear those names, for a message.
    bool out_of_memory;       // Set where there is no status to return; it fails the import at the end.
    uint64_t triangle_count;  // Counted before any is copied, since a small file could ask for any amount of memory.
    uint32_t card_count;      // Small see-through triangles.
    const char* card_name;    // Of the first mesh that has one.
    wend_error* error;
} LevelImport;

// Triangles in metres with Y up. The arrays lie in the file's arena.
typedef struct PlacedMesh {
    const char* name;
    uint32_t object;
    const wend_vec3* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, index_count;
    bool is_see_through;
} PlacedMesh;

// wend_level_file_read, which also gives the index of an excluded name that matches nothing.
wend_status wend__io_read_level_file(const wend_level_file_def* def, wend_level_file** file, uint32_t* unmatched,
                                     wend_error* error);

// How many shapes have names of their own: the solids, and then the meshes. 0 for null.
uint32_t wend__io_named_shape_count(const wend_level_file* file);

// The mesh that a shape is, or null.
const wend_named_mesh* wend__io_shape_mesh(const wend_level_file* file, uint32_t shape);

// The bounds of no points are empty: their `min` is above their `max`.
wend_bounds wend__io_bounds_of(const wend_vec3* points, uint32_t count);
wend_bounds wend__io_bounds_join(wend_bounds a, wend_bounds b);

static inline wend_vec3 bounds_center(wend_bounds box) {
    return (wend_vec3){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, (box.min.z + box.max.z) / 2};
}

// The shape must be a solid or a mesh.
wend_bounds wend__io_shape_bounds(const wend_level_file* file, uint32_t shape);

// A wend_shapes that grows. Start from zero.
typedef struct ShapeList {
    Buffer convexes, meshes;
} ShapeList;

// Appends a solid or a mesh of a file to a list under an id, and points `shapes` at the list. False if memory ran out.
bool wend__io_list_shape(Arena* arena, ShapeList* list, const wend_level_file* file, uint32_t shape, uint32_t id,
                         wend_shapes* shapes);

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

// As wend__io_place_point, but it only says whether a level can hold the point.
bool wend__io_try_point(const LevelImport* import, const double point[3], wend_vec3* placed);

// A reader adds an object, gives it its properties and settles it. Only then does it add the object's shapes.

// The object stays at its address until the next is added. Null if memory has run out.
LevelObject* wend__io_add_object(LevelImport* import, const char* name, uint32_t parent, const Transform* local);

// Whether a key of the file starts with the prefix, or with a slip for it.
bool wend__io_is_for_wend(const char* key);

// The first takes a key of the file, and keeps it if it is for wend. The second takes a key without the prefix.
void wend__io_offer_property(LevelImport* import, LevelObject* object, const char* key, const char* value);
void wend__io_set_property(LevelImport* import, LevelObject* object, const char* key, const char* value);

// Works out what an object is, from its properties and its parent.
void wend__io_settle_object(LevelImport* import, uint32_t index);

// Settles all the objects of a mesh file, and lists its markers.
void wend__io_settle_tree(LevelImport* import);

// Leaves out the meshes that are only drawn, by Godot's and Unreal's names. It comes before the tree is settled.
void wend__io_apply_engine_names(LevelImport* import);
bool wend__io_is_marker(const LevelObject* object);

// Whether an object's shapes are needed, for the level or for an area.
bool wend__io_wants_shapes(const wend_level_file* file, const LevelObject* object);

// The area that an object's shapes make, or null.
LevelObject* wend__io_area_of(const wend_level_file* file, const LevelObject* object);

// Copies a piece to an area, unless it stands on edge.
void wend__io_add_footprint(LevelImport* import, LevelObject* area, Footprint footprint);

// Refuses a file once it has asked for too many triangles.
wend_status wend__io_count_triangles(LevelImport* import, uint64_t more);
wend_status wend__io_add_mesh(LevelImport* import, PlacedMesh mesh);

// Adds an edge that belongs to no face. Its ends are in the file's units and axes.
void wend__io_add_edge(LevelImport* import, LevelObject* object, const double from[3], const double to[3]);

// Points out foliage, which is seldom meant to be solid.
void wend__io_note_cards(LevelImport* import);

// One reader for each format. Each fills `import->file`.
wend_status wend__io_import_obj(LevelImport* import);
wend_status wend__io_import_gltf(LevelImport* import);
wend_status wend__io_import_assimp(LevelImport* import);
wend_status wend__io_import_png(LevelImport* import);
wend_status wend__io_import_raw(LevelImport* import);
wend_status wend__io_import_moving_ai(LevelImport* import, const char* text);
wend_status wend__io_import_quake(LevelImport* import, const char* text);

// Whether the text of a .map file is a Moving AI grid, and not a TrenchBroom map.
bool wend__io_is_moving_ai(const char* text);

#endif
