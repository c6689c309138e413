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

    wend_level_file* level_file;
    wend_level* level;
    wend_navgrid** navgrids; // One for each body.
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

// Room that lasts as long as the scene. Null fails the reader.
void* wend_io_scene_take(SceneReader* reader, size_t count, size_t size);

// A copy of a text that lasts as long as the scene. Null for null.
const char* wend_io_scene_keep(SceneReader* reader, const char* text);

// Adds the text of a node to `names`, and fails if it is there already. `what` names the kind, as in "box".
void wend_io_claim_name(SceneReader* reader, Names* names, const YamlNode* name, const char* what);

#endif
