// Level files: glTF, GLB, OBJ and whatever else assimp reads; TrenchBroom and Moving AI maps; heightmaps and wall maps.
// Part of wend::io. Several threads may read files at once.
#ifndef WEND_LEVEL_FILE_H
#define WEND_LEVEL_FILE_H

#include "obstacle.h"

/// The geometry of one file, in metres with Y up.
typedef struct wend_level_file wend_level_file;

/// In place of an index, such as among a file's doors or a scene's routes, where there is none.
#define WEND_NO_INDEX UINT32_MAX

/// A place in a text file, in lines and characters from 1. Zero for something that is not written in the file.
typedef struct wend_source {
    uint32_t line, column;
} wend_source;

/// Which of a file's axes points up.
typedef enum wend_up {
    WEND_UP_DEFAULT = 0, ///< What the file declares, or else what is usual for the format.
    WEND_UP_Y = 1,
    WEND_UP_Z = 2, ///< (x, y, z) becomes (x, z, -y).
} wend_up;

/// What a picture shows. See terrain.h.
typedef enum wend_image_kind {
    WEND_IMAGE_DEFAULT = 0, ///< Walls if it is mostly black and white and has no grey, or else a heightmap.
    WEND_IMAGE_HEIGHTMAP = 1,
    WEND_IMAGE_WALLS = 2,
} wend_image_kind;

/// What is read from a level file only on request, since it changes the level or its paths. A scene makes use of all of
/// them; wend_level_add_file only leaves out the shapes that would move.
typedef enum wend_level_feature {
    WEND_WITH_ENGINE_NAMES = 1 << 0, ///< Godot's and Unreal's names say which meshes are solid.
    WEND_WITH_LIFTS = 1 << 1,        ///< A map's `func_plat` is a platform.
    WEND_WITH_TELEPORTERS = 1 << 2,  ///< A map's `trigger_teleport` is a link.
    WEND_WITH_LIQUIDS = 1 << 3,      ///< A map's water, slime and lava are areas, even if no filter names them.
    WEND_WITH_DOUBLE_DOORS = 1 << 4, ///< A map's doors that touch are one door.
    WEND_WITH_FLOOR_DOORS = 1 << 5,  ///< A map's doors that lie flat are obstacles, and so are ground.
    WEND_WITH_ALL = (1 << 6) - 1,
} wend_level_feature;

/// Any of wend_level_feature.
typedef uint64_t wend_level_features;

/// A feature as `--with` takes it, such as "double-doors". WEND_WITH_ALL is "all".
WEND_API const char* wend_level_feature_name(wend_level_feature feature);

/// How to read a level file. Zero is the default for every field.
typedef struct wend_level_options {
    /// Metres in one unit of the file. 0 means what the file declares, or else what is usual for the format. If this or
    /// `up` is given, an FBX file's own unit and axes are not used.
    double scale;
    wend_up up;
    uint32_t exclude_count;
    /// Names of nodes (with all beneath them), meshes, or OBJ objects and groups to leave out; in a TrenchBroom map,
    /// of classes, targets, layers and groups. `*` and `?` are wildcards. A name that matches nothing is an error.
    const char* const* exclude;
    wend_image_kind image; ///< For a PNG file.
    /// For a PNG or RAW file, before scaling: the size of a whole heightmap, or of one tile of a wall map.
    wend_vec3 size;
    wend_level_features with;
    uint64_t reserved[3];
} wend_level_options;

typedef struct wend_level_file_def {
    /// The extension, in upper or lower case, gives the format. The content tells the two kinds of .map apart.
    const char* path;
    wend_level_options options;
    wend_allocator allocator;
    uint64_t reserved[4];
} wend_level_file_def;

/// Definition with malloc and free, and no path yet.
WEND_API wend_level_file_def wend_level_file_def_default(void);

/// Reads a file's geometry. Materials, textures, lines and points are ignored.
WEND_API wend_status wend_level_file_read(const wend_level_file_def* def, wend_level_file** file, wend_error* error);

/// Frees a file's geometry, or does nothing for null.
WEND_API void wend_level_file_destroy(wend_level_file* file);

/// One mesh at one place. A mesh that the file instances appears once for each instance.
typedef struct wend_named_mesh {
    const char* name; ///< The name of its node, or else of the mesh, or else of the file. Never null.
    wend_mesh mesh;   ///< Packed vertices that need no transform, and 32-bit indices.
    uint64_t reserved[4];
} wend_named_mesh;

/// How many meshes a file has.
WEND_API uint32_t wend_level_file_get_mesh_count(const wend_level_file* file);

/// A mesh, or null past the last.
WEND_API const wend_named_mesh* wend_level_file_get_mesh(const wend_level_file* file, uint32_t index);

/// One brush of a TrenchBroom map.
typedef struct wend_named_solid {
    const char* name; ///< Its door's name, its entity's target name, or else its group's name or its class. Never null.
    wend_convex convex;
    wend_source source;
    uint32_t door; ///< Index among the file's doors, or WEND_NO_INDEX.
    uint64_t reserved[4];
} wend_named_solid;

/// A solid, or null past the last. A map's shapes are its solids, and then its curved patches as meshes.
WEND_API const wend_named_solid* wend_level_file_get_solid(const wend_level_file* file, uint32_t index);

/// The brushes of a `func_door` or a `func_door_secret`, or of all those that share a target name.
typedef struct wend_named_door {
    const char* name; ///< The target name, or else the class and the line, as in "func_door:120". No two are the same.
    wend_shapes shapes; ///< For a wend_door_def. Each shape's id is its index among the file's shapes, plus 1.
    wend_source source;
    uint64_t reserved[4];
} wend_named_door;

/// A door, or null past the last.
WEND_API const wend_named_door* wend_level_file_get_door(const wend_level_file* file, uint32_t index);

/// A named node with no mesh, such as an empty from Blender. One with children counts only if its name has a number.
typedef struct wend_marker {
    const char* name;
    wend_vec3 position;
    wend_vec3 facing; ///< The level direction of its front, which in Blender is -Y.
    uint32_t reserved[2];
} wend_marker;

/// A marker, or null past the last.
WEND_API const wend_marker* wend_level_file_get_marker(const wend_level_file* file, uint32_t index);

/// How many shape ids a file uses: one for each mesh or solid. A heightmap uses one, for "ground". A map of tiles uses
/// one for "ground" and one for "walls".
WEND_API uint32_t wend_level_file_get_shape_count(const wend_level_file* file);

/// The name of a shape, or null past the last.
WEND_API const char* wend_level_file_get_shape_name(const wend_level_file* file, uint32_t index);

/// A sentence about something that was left out or assumed, or null past the last.
WEND_API const char* wend_level_file_get_note(const wend_level_file* file, uint32_t index);

/// The paths that were read: the file's own, then those of such files as a glTF's buffers. Null past the last.
WEND_API const char* wend_level_file_get_input(const wend_level_file* file, uint32_t index);

/// Copies every shape but those of doors, obstacles and platforms to a level that is not yet built. Shape i gets the id
/// `first_id + i`. After a failure the level keeps the shapes that were added before the failure.
WEND_API wend_status wend_level_add_file(wend_level* level, const wend_level_file* file, uint32_t first_id,
                                         wend_error* error);

#endif
