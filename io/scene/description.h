// What a scene holds, and what its stages share.
#ifndef WEND_IO_DESCRIPTION_H
#define WEND_IO_DESCRIPTION_H

#include "scene/action.h"
#include "scene/compiled.h"
#include "support/fail.h"
#include "support/names.h"

enum {
    MAX_SECONDS = 1000000000, // Of a wait, a skip or an action's time.
    MAX_NPCS = 1 << 24, // Some 3 GB of them. A world holds more, but one mistyped count should not take all memory.
    MAX_WALKER_CELLS = 1 << 24
};

// A stop that is given its animation's handle once there is a world.
typedef struct AnimatedStop {
    wend_stop* stop;
    uint32_t animation;
} AnimatedStop;

// Where NPCs avoid one another. A distance of 0 means everywhere.
typedef struct Interest {
    wend_vec3* points;
    uint32_t count;
    float distance;
} Interest;

struct wend_scene {
    Arena arena;
    wend_scene_def def; // Its path and names are the arena's, and `level` has the file's options too.

    const char* level_path; // Null without a level file.
    wend_source level_source;
    const wend_source* exclude_sources; // Null unless the names are from the scene's file.
    Buffer shapes;            // Of wend_scene_shape: all the boxes, and then the file's once the level is built.
    uint32_t level_box_count; // The boxes after these are of obstacles and doors.
    uint32_t baked_ids;       // The ids up to this are left to the shapes of a .wnav.
    wend_scene_body* bodies;
    wend_scene_route* routes;
    wend_scene_group* groups;
    uint32_t body_count, route_count, group_count, npc_count;
    uint32_t own_route_count; // The routes after these are a map's,
    uint32_t monster_count;   // and so are this many groups at the end.
    Names notes;

    wend_scene_door* doors;
    wend_scene_obstacle* obstacles;
    wend_scene_link* links;
    wend_scene_area* areas;
    wend_scene_filter* filters;
    uint32_t door_count, obstacle_count, link_count, area_count, filter_count;
    uint32_t* file_doors; // For each of the level file's shapes, its door or WEND_NO_INDEX. Null if none has one.
    Interest interest;

    double day_length, start_hour;
    wend_scene_animation* animations;
    Buffer animated_stops;
    wend_scene_schedule* schedules;
    Action* actions; // By time, and then in the file's order.
    uint32_t animation_count, schedule_count, action_count;
    uint32_t behaviour_count; // This many actions come first, and are from `npcs`: what they chase, flee or follow.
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

// Fills a scene that has only its arena and its definition.
wend_status wend__io_describe_scene(wend_scene* scene, wend_error* error);

// What a group reports unless the scene says.
wend_event_kinds wend__io_usual_events(const wend_scene* scene, uint32_t index);

// Whether an action names a group, or updates the route that it starts on.
bool wend__io_is_scripted(const wend_scene* scene, uint32_t group);

// The route or the schedule that an action gives its NPCs, compiled for them.
typedef struct OrderHandles {
    wend_route route;
    wend_schedule schedule;
} OrderHandles;

wend_status wend__io_find_handles(wend_scene* scene, const Action* action, OrderHandles* handles, wend_error* error);

// Compiles all that the script will need, so that a fault shows at once and not in the middle of a run.
wend_status wend__io_prepare_script(wend_scene* scene, wend_error* error);

// Applies the actions of time 0.
wend_status wend__io_start_script(wend_scene* scene, wend_error* error);

// Does nothing for a skip, which is its caller's to make.
wend_status wend__io_apply_action(wend_scene* scene, const Action* action, wend_error* error);

// Applies an `add`, a `move` or a `remove` to any world of the scene.
wend_status wend__io_shift_obstacle(const wend_scene* scene, wend_world* world, const Action* action,
                                    wend_error* error);

// How many NPCs a `follow` action puts in formation. The leader may be in the crowd that is told to follow it, and does
// not count.
uint32_t wend__io_follower_count(const Action* action);

// The place in its formation of one of the NPCs that an action tells to follow. Its leader is left null.
wend_follow_def wend__io_formation_place(const Action* action, uint32_t npc);

// The action by which the script destroys an NPC first, or null.
const Action* wend__io_find_destruction(const wend_scene* scene, uint32_t npc);

// Whether a group has no start of its own, and so starts in formation behind its leader.
bool wend__io_falls_in(const wend_scene_group* group);

// Where an NPC with no route or schedule starts, in a world that has the NPCs before it. `number` counts within the
// group.
wend_vec3 wend__io_free_start(const wend_scene* scene, const wend_scene_group* group, uint32_t number);

// Has each NPC that stands at a `position` inside a shut door or an obstacle put aside, as if that had just come.
wend_status wend__io_clear_starts(wend_scene* scene, wend_error* error);

// From 0 up to 1. Multiples of an irrational `stride` fill that range evenly, however many are taken.
double wend__io_scatter(uint32_t number, double stride);

// It depends on the NPC's own group alone, so editing another changes nothing.
uint64_t wend__io_npc_seed(const wend_scene_group* group, uint32_t npc);

// Reads the level's file, if there is one and it has not been read.
wend_status wend__io_open_level(wend_scene* scene, wend_error* error);

// The id of the last of `shapes`. The next to be listed has one more.
uint32_t wend__io_last_shape_id(const wend_scene* scene);

// Whether the level's file has a say in bodies and routes, and so must be read before them.
bool wend__io_level_describes(const wend_scene* scene);

// The body whose values stand in for those that are not given.
wend_body wend__io_usual_body(const wend_scene* scene);

bool wend__io_has_level(const wend_scene* scene);
bool wend__io_has_level_options(const wend_level_options* options);

// Puts a place in the scene before a message about its level file. A plain level file has already named itself.
void wend__io_locate_in_scene(const wend_scene* scene, wend_source source, wend_error* error);

// A map's patrols, once the level is built and once it is baked.
void wend__io_drop_patrols(wend_scene* scene);
bool wend__io_settle_monsters(wend_scene* scene, const wend_navgrid* navgrid); // False if memory has run out.

// Adds a note, unless the same one is there. False if memory has run out.
bool wend__io_scene_note(wend_scene* scene, const char* path, wend_source source, const char* format, ...)
    PRINTF_LIKE(4);

#endif
