// What a scene holds, and the readers of its sections.
#ifndef WEND_IO_DESCRIPTION_H
#define WEND_IO_DESCRIPTION_H

#include "scene/action.h"
#include "scene/compiled.h"
#include "scene/yaml.h"
#include "support/names.h"

enum {
    MAX_SECONDS = 1000000000 // Of a wait, a skip or an action's time.
};

// A stop that is given its animation's handle once there is a world.
typedef struct AnimatedStop {
    wend_stop* stop;
    uint32_t animation;
} AnimatedStop;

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

    double day_length, start_hour;
    wend_scene_animation* animations;
    Buffer animated_stops;
    wend_scene_schedule* schedules;
    Action* actions; // By time, and then in the file's order.
    uint32_t animation_count, schedule_count, action_count;
    bool has_clock;

    wend_level_file* level_file;
    wend_navgrid* loaded;    // From a .wnav, in place of a level file.
    wend_level* built_level; // Null where the level is the .wnav's.
    const wend_level* level;
    const char* bake_refusal; // Why the level is not worth baking, or null.
    wend_navgrid** navgrids;  // One for each body: what was baked for it here, or null.
    Compiled compiled;
    wend_entity* entities; // One for each NPC.

    bool gathers; // The last step met an action, so its events are here and not in the world.
    Buffer gathered;
    Names event_names;
};

typedef struct SceneReader {
    YamlReader yaml;
    wend_scene* scene;
    Names body_names, animation_names, route_names, schedule_names, group_names; // In the order of the scene's arrays.
} SceneReader;

// Fills a scene that has only its arena and its definition.
wend_status wend_io_describe_scene(wend_scene* scene, wend_error* error);

// Each takes the value of its top-level key, which may be null.
void wend_io_read_level(SceneReader* reader, const YamlNode* node);
void wend_io_read_bodies(SceneReader* reader, const YamlNode* node);
void wend_io_read_clock(SceneReader* reader, const YamlNode* node);
void wend_io_read_animations(SceneReader* reader, const YamlNode* node);
void wend_io_read_routes(SceneReader* reader, const YamlNode* node);
void wend_io_read_schedules(SceneReader* reader, const YamlNode* node);
void wend_io_read_npcs(SceneReader* reader, const YamlNode* node);
void wend_io_read_script(SceneReader* reader, const YamlNode* node);

// The `events` of each entry of `npcs`. They come last, since the usual ones depend on the script.
void wend_io_read_events(SceneReader* reader, const YamlNode* npcs);
wend_event_kinds wend_io_usual_events(const wend_scene* scene, uint32_t index);

// A time of day, from 0 to 24.
double wend_io_parse_hour(YamlReader* yaml, const char* text, wend_source source);

// [from, to]. The fallback is all day.
wend_hours wend_io_read_hours(SceneReader* reader, const YamlNode* node);

wend_vec3 wend_io_read_point(YamlReader* yaml, const YamlNode* node);
wend_wander_def wend_io_read_wander(YamlReader* yaml, const YamlNode* node);

// Each fills a stop that is zero, and that stays at its address. A place has no wait and no hours.
void wend_io_read_stop(SceneReader* reader, const YamlNode* node, wend_stop* stop);
void wend_io_read_place(SceneReader* reader, const YamlNode* node, wend_stop* place);

// The index of what a node refers to by name. The fallback is WEND_NO_INDEX.
uint32_t wend_io_read_reference(YamlReader* yaml, const YamlNode* node, const Names* names, const char* what);

// The crowd that has an NPC with a name such as "crowd.3", or null. Gives that NPC's number.
const wend_scene_group* wend_io_find_crowd(SceneReader* reader, const char* name, uint32_t* npc);

// Fails if a map has a key that belongs to a feature that wend lacks.
void wend_io_refuse_unsupported(YamlReader* yaml, const YamlNode* map, const char* key);

// Whether an action names a group, or updates the route that it starts on.
bool wend_io_is_scripted(const wend_scene* scene, uint32_t group);

// Compiles all that the script will need, so that a fault shows at once and not in the middle of a run.
wend_status wend_io_prepare_script(wend_scene* scene, wend_error* error);

// Applies the actions of time 0.
wend_status wend_io_start_script(wend_scene* scene, wend_error* error);

// Does nothing for a skip, which is its caller's to make.
wend_status wend_io_apply_action(wend_scene* scene, const Action* action, wend_error* error);

// It depends on the NPC's own group alone, so editing another changes nothing.
uint64_t wend_io_npc_seed(const wend_scene_group* group, uint32_t npc);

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
