// The readers of a scene's sections, and what they share.
#ifndef WEND_IO_READER_H
#define WEND_IO_READER_H

#include "scene/description.h"
#include "yaml/yaml.h"

typedef struct SceneReader {
    YamlReader yaml;
    wend_scene* scene;
    // In the order of the scene's arrays.
    Names body_names, animation_names, route_names, schedule_names, group_names;
    Names door_names, obstacle_names, filter_names;
    Names area_names; // By kind, so "ground" is the first.
    Names box_names;
} SceneReader;

// Each takes the value of its top-level key, which may be null.
void wend__io_read_level(SceneReader* reader, const YamlNode* node);
void wend__io_read_bodies(SceneReader* reader, const YamlNode* node);
void wend__io_read_clock(SceneReader* reader, const YamlNode* node);
void wend__io_read_animations(SceneReader* reader, const YamlNode* node);
void wend__io_read_routes(SceneReader* reader, const YamlNode* node);
void wend__io_read_schedules(SceneReader* reader, const YamlNode* node);
void wend__io_read_npcs(SceneReader* reader, const YamlNode* node);
void wend__io_read_areas(SceneReader* reader, const YamlNode* node);
void wend__io_read_filters(SceneReader* reader, const YamlNode* node);
void wend__io_read_links(SceneReader* reader, const YamlNode* node);
void wend__io_read_obstacles(SceneReader* reader, const YamlNode* node);
void wend__io_read_interest(SceneReader* reader, const YamlNode* node);

// The scene's doors, and then a map's own. No box may be read after them.
void wend__io_read_doors(SceneReader* reader, const YamlNode* node, const YamlNode* level);

// Appends an action for nobody and nothing, for which there must be room.
Action* wend__io_add_action(wend_scene* scene, wend_ticks time, wend_source source);

// Appends the action of an entry of the script.
void wend__io_read_action(SceneReader* reader, const YamlNode* node, wend_ticks time);

// The script, after what the entries of `npcs` chase, flee or follow.
void wend__io_read_script(SceneReader* reader, const YamlNode* node, const YamlNode* npcs);

// Whether a section is a map with something in it, which needs a level.
bool wend__io_expect_on_level(SceneReader* reader, const YamlNode* node);

// The `center`, `size` and `rotation` of a map. `what` names it, as in "a box".
wend_box wend__io_read_extent(YamlReader* yaml, const YamlNode* node, const char* what);
wend_vec3 wend__io_read_rotation(YamlReader* yaml, const YamlNode* node);

// Lists a box among the scene's shapes, with the `color` of its map, and gives it its id. It must stay at its address.
// `shape` says whose it is, and has the name and the colour for a box that has none.
void wend__io_list_box(SceneReader* reader, const YamlNode* node, wend_scene_shape shape, wend_box* box);

// Reads and lists each box of a list. Where `shape` has no name, they are numbered.
wend_shapes wend__io_read_boxes(SceneReader* reader, const YamlNode* list, wend_scene_shape shape);

// A shape that is neither a door's nor an obstacle's yet, with the `color` of a map, if it has one.
wend_scene_shape wend__io_painted_shape(YamlReader* yaml, const YamlNode* node, const char* name);

// The value of `chase`, `flee` or `follow`, for an action that has its verb and its NPCs.
void wend__io_read_behaviour(SceneReader* reader, const YamlNode* node, Action* action);

// The entry of an NPC's map that is one of those three, or null.
const YamlNode* wend__io_find_behaviour(YamlReader* yaml, const YamlNode* npc, Verb* verb);

// Some NPCs by name: one, a whole crowd, or one of a crowd.
NpcRange wend__io_read_npc_range(SceneReader* reader, const YamlNode* node);

// The kind of area that a node names. The fallback is 0, the ground.
uint32_t wend__io_read_area_kind(SceneReader* reader, const YamlNode* node);

// A whole number for an event to carry.
uint64_t wend__io_read_user_value(YamlReader* yaml, const YamlNode* node);

// The way to which so many degrees about Y turn +Z.
wend_vec3 wend__io_direction(double degrees);

// The `events` of each entry of `npcs`. They come last, since the usual ones depend on the script.
void wend__io_read_events(SceneReader* reader, const YamlNode* npcs);

// A time of day, from 0 to 24.
double wend__io_parse_hour(YamlReader* yaml, const char* text, wend_source source);

// [from, to]. The fallback is all day.
wend_hours wend__io_read_hours(SceneReader* reader, const YamlNode* node);

wend_vec3 wend__io_read_point(YamlReader* yaml, const YamlNode* node);
wend_wander_def wend__io_read_wander(YamlReader* yaml, const YamlNode* node);

// Each fills a stop that is zero, and that stays at its address. A place has no wait and no hours.
void wend__io_read_stop(SceneReader* reader, const YamlNode* node, wend_stop* stop);
void wend__io_read_place(SceneReader* reader, const YamlNode* node, wend_stop* place);

// The index of what a node refers to by name. The fallback is WEND_NO_INDEX.
uint32_t wend__io_read_reference(YamlReader* yaml, const YamlNode* node, const Names* names, const char* what);

// Gives a route the stops that the level file marks with a name.
void wend__io_read_marked_stops(SceneReader* reader, const char* stem, wend_source source, wend_scene_route* route);

// A map's patrols. A route of the scene's own replaces the map's of that name.
void wend__io_adopt_routes(SceneReader* reader);
void wend__io_adopt_monsters(SceneReader* reader);

// Room that lasts as long as the scene. Null fails the reader.
void* wend__io_scene_take(SceneReader* reader, size_t count, size_t size);

// A copy of a text that lasts as long as the scene. Null for null.
const char* wend__io_scene_keep(SceneReader* reader, const char* text);

// Adds the text of a node to `names`, and fails if it is there already. `what` names the kind, as in "box".
void wend__io_claim_name(SceneReader* reader, Names* names, const YamlNode* name, const char* what);

#endif
