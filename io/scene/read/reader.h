// The readers of a scene's sections, and what they share.
#ifndef WEND_IO_READER_H
#define WEND_IO_READER_H

#include "scene/description.h"
#include "yaml/yaml.h"

enum {
    MAX_SPREAD = 100,            // Metres, of a stop's spread and of a search.
    MAX_STAY_SECONDS = 10000000, // The longest patience, and the longest investigation.
};

typedef struct SceneReader {
    YamlReader yaml;
    wend_scene* scene;
    // Each name's index is the index of what it names in the scene's arrays.
    Names body_names, animation_names, route_names, schedule_names, group_names;
    Names door_names, obstacle_names, filter_names, gait_names, seats_names;
    Names area_names; // By kind, so "ground" is the first.
    Names box_names;
    Names object_names; // Of the level file's objects that have a place. The value is null where several share a name.
} SceneReader;

// The keys at the top of a scene, with "level" first. The list ends with null.
extern const char* const wend__io_section_keys[];

// Each takes the value of its top-level key, which may be null.
void wend__io_read_level(SceneReader* reader, const YamlNode* node);
void wend__io_read_bodies(SceneReader* reader, const YamlNode* node);
void wend__io_read_clock(SceneReader* reader, const YamlNode* node);
void wend__io_read_animations(SceneReader* reader, const YamlNode* node);
void wend__io_read_gaits(SceneReader* reader, const YamlNode* node);
void wend__io_read_seats(SceneReader* reader, const YamlNode* node);
void wend__io_read_routes(SceneReader* reader, const YamlNode* node);
void wend__io_read_schedules(SceneReader* reader, const YamlNode* node);
void wend__io_read_npcs(SceneReader* reader, const YamlNode* node);
void wend__io_read_areas(SceneReader* reader, const YamlNode* node);
void wend__io_read_filters(SceneReader* reader, const YamlNode* node);
void wend__io_read_links(SceneReader* reader, const YamlNode* node);
void wend__io_read_obstacles(SceneReader* reader, const YamlNode* node);
void wend__io_read_interest(SceneReader* reader, const YamlNode* node);

// Adds a place whose ground bakes keep, and has them leave out what no place reaches.
void wend__io_give_place(SceneReader* reader, wend_vec3 place);

// Reads the scene's doors, and then a TrenchBroom map's. No box may be read after the doors.
void wend__io_read_doors(SceneReader* reader, const YamlNode* node, const YamlNode* level);

void wend__io_read_platforms(SceneReader* reader, const YamlNode* node);

// Each completes the things that have shapes of the level file. Call them after the doors.
void wend__io_settle_platforms(SceneReader* reader);
void wend__io_settle_obstacles(SceneReader* reader, const YamlNode* node);

// The bounds of the meshes and convex solids among some shapes. Empty if there are none.
wend_bounds wend__io_drawn_bounds(const wend_shapes* shapes);

// Makes room to say whose each of the level file's shapes is. False on failure.
bool wend__io_open_file_owners(SceneReader* reader);

// Gives an owner every shape of the level file with a name, or with any of a list of names.
void wend__io_claim_shapes(SceneReader* reader, const YamlNode* names, Owner owner);

// Copies the level file's shapes to their owners, with the ids that they have in the scene.
void wend__io_gather_file_shapes(SceneReader* reader);

// Appends the ids of the level's boxes and shapes with a name, or with any of a list of names.
void wend__io_read_level_shapes(SceneReader* reader, const YamlNode* names, Buffer* ids);

// Reads the `opens_for` of each door. Call it after the filters.
void wend__io_read_openers(SceneReader* reader, const YamlNode* doors);

// Appends a blank action. `scene->actions` must have room for it.
Action* wend__io_add_action(wend_scene* scene, wend_ticks time, wend_source source);

// Appends the action of an entry of the script.
void wend__io_read_action(SceneReader* reader, const YamlNode* node, wend_ticks time);

// Reads the `chase`, `flee` or `follow` of each entry of `npcs` as an action, and then the script.
void wend__io_read_script(SceneReader* reader, const YamlNode* node, const YamlNode* npcs);

// Whether a section is a YAML map that is not empty. Such a section fails the reader if the scene has no level.
bool wend__io_expect_on_level(SceneReader* reader, const YamlNode* node);

// Reads the `center`, `size` and `rotation` of a YAML map. `what` names the map, as in "a box".
wend_box wend__io_read_extent(SceneReader* reader, const YamlNode* node, const char* what);
wend_vec3 wend__io_read_rotation(YamlReader* yaml, const YamlNode* node);

// Lists a box among the scene's shapes, with the `color` of `node`, and gives the box its id. The box must stay at its
// address. `shape` has the box's door or obstacle, and the name and colour for a box that has none.
void wend__io_list_box(SceneReader* reader, const YamlNode* node, wend_scene_shape shape, wend_box* box);

// Reads and lists each box of a list. Where `shape` has no name, the boxes are numbered.
wend_shapes wend__io_read_boxes(SceneReader* reader, const YamlNode* list, wend_scene_shape shape);

// A shape that is neither a door's nor an obstacle's yet, with the `color` of `node`, if it has one.
wend_scene_shape wend__io_painted_shape(YamlReader* yaml, const YamlNode* node, const char* name);

// One NPC by name or, unless it is to be followed, a point.
void wend__io_read_target(SceneReader* reader, const YamlNode* node, Action* action);

// The value of `chase`, `flee`, `follow` or `investigate`, for an action that has its verb and its NPCs.
void wend__io_read_behaviour(SceneReader* reader, const YamlNode* node, Action* action);

// The `chase`, `flee` or `follow` in an NPC's YAML map, or null.
const YamlNode* wend__io_find_behaviour(YamlReader* yaml, const YamlNode* npc, Verb* verb);

// Whether a name is that of an NPC or a crowd.
bool wend__io_names_npc(SceneReader* reader, const char* name);

// Some NPCs by name: one, a whole crowd, or one of a crowd.
NpcRange wend__io_read_npc_range(SceneReader* reader, const YamlNode* node);

// The kind of area that a node names. The fallback is 0, the ground.
uint32_t wend__io_read_area_kind(SceneReader* reader, const YamlNode* node);

// A whole number for an event to carry.
uint64_t wend__io_read_user_value(YamlReader* yaml, const YamlNode* node);

// The direction of +Z after a turn of `degrees` about Y.
wend_vec3 wend__io_direction(double degrees);

// Reads the `events` of each entry of `npcs`. Call it last, since the default events depend on the script.
void wend__io_read_events(SceneReader* reader, const YamlNode* npcs);

// A time of day, from 0 to 24.
double wend__io_parse_hour(YamlReader* yaml, const char* text, wend_source source);

// Reads hours of the day as [from, to]. The fallback is all day.
wend_hours wend__io_read_hours(SceneReader* reader, const YamlNode* node);

// Three numbers, or the name of a marker.
wend_vec3 wend__io_read_point(SceneReader* reader, const YamlNode* node);
wend_vec3 wend__io_read_facing(YamlReader* yaml, const YamlNode* node);

// The `facing` of a stop or a seat, or else that of the marker at which it is, if that has been turned.
wend_vec3 wend__io_read_spot_facing(SceneReader* reader, const YamlNode* spot);

wend_wander_def wend__io_read_wander(SceneReader* reader, const YamlNode* node);

// Each fills a stop that is zero, and that stays at its address. A place has no wait and no hours.
void wend__io_read_stop(SceneReader* reader, const YamlNode* node, wend_stop* stop);
void wend__io_read_place(SceneReader* reader, const YamlNode* node, wend_stop* place);

// As wend__io_read_reference, and has the thing's handle put at `id` once there is a world.
uint32_t wend__io_read_handle(SceneReader* reader, const YamlNode* node, ReferenceKind kind, uint64_t* id);

// The index of what a node refers to by name. The fallback is WEND_NO_INDEX.
uint32_t wend__io_read_reference(YamlReader* yaml, const YamlNode* node, const Names* names, const char* what);

// Opens the level file, if there is one, and makes its objects known to the reader. False on failure.
bool wend__io_index_objects(SceneReader* reader);

// Whether a node is the name of an object of the level file.
bool wend__io_names_marker(SceneReader* reader, const YamlNode* node);

// The place of the object that a node names.
wend_marker wend__io_read_marker(SceneReader* reader, const YamlNode* node);

// Points out empties that are named as marked stops are, but are not marked.
void wend__io_note_unmarked_copies(SceneReader* reader);

// Gives a route the stops that the level file marks with a name.
void wend__io_read_marked_stops(SceneReader* reader, const char* stem, wend_source source, wend_scene_route* route);

// These add a TrenchBroom map's routes and monsters to the scene. A route of the scene replaces the map's route of that
// name.
void wend__io_adopt_routes(SceneReader* reader);
void wend__io_adopt_monsters(SceneReader* reader);

// Zeroed memory that lasts as long as the scene. If there is none, fails the reader and gives null.
void* wend__io_scene_take(SceneReader* reader, size_t count, size_t size);

// A copy of a text that lasts as long as the scene. Null for null.
const char* wend__io_scene_keep(SceneReader* reader, const char* text);

// Adds the text of a node to `names`, and fails if it is there already. `what` names the kind, as in "box".
void wend__io_claim_name(SceneReader* reader, Names* names, const YamlNode* name, const char* what);

#endif
