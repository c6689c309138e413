// What a scene holds, and the readers of its sections.
#ifndef WEND_IO_DESCRIPTION_H
#define WEND_IO_DESCRIPTION_H

#include "scene/yaml.h"
#include "support/names.h"

struct wend_scene {
    Arena arena;
    wend_scene_def def; // Its path and names are the arena's, and `level` has the file's options too.

    const char* level_path; // Null without a level file.
    wend_source level_source;
    const wend_source* exclude_sources; // Null unless the names are from the scene's file.
    wend_scene_shape* shapes;           // The boxes, and then the meshes once the level is built.
    wend_scene_body* bodies;
    wend_scene_route* routes;
    wend_scene_group* groups;
    uint32_t shape_count, body_count, route_count, group_count, npc_count;
    uint32_t own_route_count; // The routes after these are a map's,
    uint32_t monster_count;   // and so are this many groups at the end.
    Names notes;

    wend_level_file* level_file;
    wend_navgrid* loaded;    // From a .wnav, in place of a level file.
    wend_level* built_level; // Null where the level is the .wnav's.
    const wend_level* level;
    const char* bake_refusal; // Why the level is not worth baking, or null.
    wend_navgrid** navgrids;  // One for each body: what was baked for it here, or null.
    wend_world* world;
    wend_scene_walk* walks;
    uint32_t walk_count;
};

typedef struct SceneReader {
    YamlReader yaml;
    wend_scene* scene;
    Names body_names, route_names; // In the order of the scene's arrays.
} SceneReader;

// Fills a scene that has only its arena and its definition.
wend_status wend_io_describe_scene(wend_scene* scene, wend_error* error);

// Each takes the value of its top-level key, which may be null.
void wend_io_read_level(SceneReader* reader, const YamlNode* node);
void wend_io_read_bodies(SceneReader* reader, const YamlNode* node);
void wend_io_read_routes(SceneReader* reader, const YamlNode* node);
void wend_io_read_npcs(SceneReader* reader, const YamlNode* node);

// Gives a route the stops that the level file marks with a name.
void wend_io_read_marked_stops(SceneReader* reader, const char* stem, wend_source source, wend_scene_route* route);

// Reads the level's file, if there is one and it has not been read.
wend_status wend_io_open_level(wend_scene* scene, wend_error* error);

// Whether the level's file has a say in bodies and routes, and so must be read before them.
bool wend_io_level_describes(const wend_scene* scene);

// The body whose values stand in for those that are not given.
wend_body wend_io_usual_body(const wend_scene* scene);

bool wend_io_has_level_options(const wend_level_options* options);

// Puts a place in the scene before a message about its level file. A plain level file has already named itself.
void wend_io_locate_in_scene(const wend_scene* scene, wend_source source, wend_error* error);

// A map's patrols, in the order of the stages. A route of the scene's own replaces the map's of that name.
void wend_io_adopt_routes(SceneReader* reader);
void wend_io_adopt_monsters(SceneReader* reader);
void wend_io_drop_patrols(wend_scene* scene);
bool wend_io_settle_monsters(wend_scene* scene, const wend_navgrid* navgrid); // False if memory has run out.

// Adds a note, unless the same one is there. False if memory has run out.
bool wend_io_scene_note(wend_scene* scene, const char* path, wend_source source, const char* format, ...)
    PRINTF_LIKE(4);

// Room that lasts as long as the scene. Null fails the reader.
void* wend_io_scene_take(SceneReader* reader, size_t count, size_t size);

// A copy of a text that lasts as long as the scene. Null for null.
const char* wend_io_scene_keep(SceneReader* reader, const char* text);

// Adds the text of a node to `names`, and fails if it is there already. `what` names the kind, as in "box".
void wend_io_claim_name(SceneReader* reader, Names* names, const YamlNode* name, const char* what);

#endif
