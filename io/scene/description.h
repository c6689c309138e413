// What a scene holds, and what its stages share.
#ifndef WEND_IO_DESCRIPTION_H
#define WEND_IO_DESCRIPTION_H

#include "scene/action.h"
#include "scene/compiled.h"
#include "support/fail.h"
#include "support/names.h"

enum {
    MAX_SECONDS = 1000000000,  // The longest wait or skip, and the latest time of an action.
    MAX_NPCS = 1 << 24,        // Some 3 GB. A world holds more, but one mistyped count should not take all memory.
    MAX_WALKER_CELLS = 1 << 24 // Routes and schedules, times walkers (see compiled.h).
};

typedef enum ReferenceKind {
    REFERENCE_ANIMATION,
    REFERENCE_FILTER,
    REFERENCE_SEATS,
} ReferenceKind;

// A handle in the description that is filled in once there is a world.
typedef struct Reference {
    uint64_t* id;
    ReferenceKind kind;
    uint32_t index; // Among the scene's things of that kind.
} Reference;

// What a shape of the level file has been taken out of the level for.
typedef enum OwnerKind {
    OWNER_LEVEL,
    OWNER_DOOR,
    OWNER_PLATFORM,
    OWNER_OBSTACLE,
} OwnerKind;

typedef struct Owner {
    OwnerKind kind;
    uint32_t index; // Among the scene's things of that kind.
} Owner;

// Where NPCs avoid one another. A distance of 0 means everywhere.
typedef struct Interest {
    wend_vec3* points;
    uint32_t count;
    float distance;
} Interest;

struct wend_scene {
    Arena arena;
    wend_scene_def def; // The caller's, with its strings copied and the scene file's level options added.

    const char* level_path; // Null without a level file.
    wend_source level_source;
    const wend_source* exclude_sources; // Where each excluded name stands; null if the caller gave them.
    Buffer shapes;            // Of wend_scene_shape: all the boxes, and then the file's once the level is built.
    uint32_t level_box_count; // The level's own boxes come first; the rest are obstacles', platforms' and doors'.
    uint32_t baked_ids;       // Shape ids up to this one belong to the shapes of a .wnav.
    wend_scene_body* bodies;
    wend_scene_route* routes;
    wend_scene_group* groups;
    uint32_t body_count, route_count, group_count, npc_count;
    uint32_t own_route_count; // The scene file's routes. A TrenchBroom map's routes follow them.
    uint32_t monster_count;   // How many of the last groups are a TrenchBroom map's monsters.
    Names notes;

    wend_scene_door* doors;
    wend_scene_obstacle* obstacles;
    wend_scene_link* links;
    wend_scene_area* areas;
    wend_scene_filter* filters;
    wend_scene_platform* platforms;
    uint32_t door_count, obstacle_count, link_count, area_count, filter_count, platform_count;
    Owner* file_owners;   // One for each of the level file's shapes. Null if the level has them all.
    bool* file_no_ground; // For each of the level file's shapes, whether it is no ground. Null if none is.
    bool leaves_out;      // Bakes keep only the ground that some places reach.
    Buffer places;        // Of wend_vec3: the places that were given, and then the NPCs' and the script's.
    uint32_t given_place_count;
    Interest interest;

    double day_length, start_hour;
    wend_scene_animation* animations;
    wend_scene_gait* gaits;
    wend_scene_seats* seats;
    uint32_t gait_count, seats_count;
    Buffer references; // Of Reference.
    wend_scene_schedule* schedules;
    Action* actions; // By time, and then in the file's order.
    uint32_t animation_count, schedule_count, action_count;
    uint32_t behaviour_count; // How many of the first actions are a `chase`, `flee` or `follow` from `npcs`.
    bool has_clock;
    bool index_entities;

    wend_level_file* level_file;
    wend_navgrid* loaded;    // From a .wnav, in place of a level file.
    wend_level* built_level; // Null where the level is the .wnav's.
    const wend_level* level;
    const char* bake_refusal; // Why the level is not worth baking, or null.
    wend_navgrid** navgrids;  // One for each body: what was baked for it here, or null.
    Compiled compiled;
    wend_entity* entities; // One for each NPC.

    bool gathers;      // An action split the last step, so its events are in `gathered` and not in the world.
    Buffer gathered;   // Of wend_event.
    Names event_names; // Copies of the names in the gathered events.
};

// Fills a scene that has only its arena and its definition.
wend_status wend__io_describe_scene(wend_scene* scene, wend_error* error);

// Gives the scene's references, gaits, animations and seats the handles that they have in a world so far.
void wend__io_resolve(const Compiled* compiled);

// Gives the scene's doors, links, filters and areas the handles that they have in its own world.
void wend__io_publish_handles(wend_scene* scene);

// Adds to the scene's own world, which is a snapshot's, all that a roster lacks but the NPCs and their orders.
wend_status wend__io_add_lacking(wend_scene* scene, const Roster* roster, wend_error* error);

// Has the NPCs that watch for players begin and end their looks.
wend_status wend__io_watch_players(wend_scene* scene, wend_error* error);

// The kinds of event that a group reports where the scene lists none.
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

// Applies an action to the scene's world. It does nothing for a skip, which the caller must make.
wend_status wend__io_apply_action(wend_scene* scene, const Action* action, wend_error* error);

// Applies an action for which wend__io_changes_shapes holds, to any world of the scene.
wend_status wend__io_change_shapes(const wend_scene* scene, wend_world* world, const Action* action, wend_error* error);

// Has a world's navgrids cover an obstacle that is ground, and lies beyond the level but near it.
wend_status wend__io_cover_obstacle(const wend_scene* scene, wend_world* world, uint32_t obstacle, wend_error* error);

// Refuses a scene that is null, or has no world.
wend_status wend__io_require_world(const wend_scene* scene, wend_error* error);

// Forgets the events of the last step.
void wend__io_forget_events(wend_scene* scene);

// How many NPCs a `follow` action puts in formation. The leader may be in the crowd that is told to follow it, and does
// not count.
uint32_t wend__io_follower_count(const Action* action);

// The place in the formation of one NPC of a `follow` action. The leader's handle is left null.
wend_follow_def wend__io_formation_place(const Action* action, uint32_t npc);

// The script's first action that destroys an NPC, or null.
const Action* wend__io_find_destruction(const wend_scene* scene, uint32_t npc);

// Whether a group has no start of its own, and so starts in formation behind its leader.
bool wend__io_falls_in(const wend_scene_group* group);

// Where an NPC with no route or schedule starts, in a world that has the NPCs before it. `number` counts within the
// group.
wend_vec3 wend__io_free_start(const wend_scene* scene, const wend_scene_group* group, uint32_t number);

// Ejects each NPC whose `position` is inside a shut door or an obstacle, as if the door or obstacle had just appeared.
wend_status wend__io_clear_starts(wend_scene* scene, wend_error* error);

// A low-discrepancy sequence from 0 up to 1: multiples of an irrational `stride` fill that range evenly, however many
// are taken.
double wend__io_scatter(uint32_t number, double stride);

// An NPC's random seed. It depends on the NPC's own group alone, so editing another group changes nothing.
uint64_t wend__io_npc_seed(const wend_scene_group* group, uint32_t npc);

// Adds to `places` those of the NPCs and the script, before `without_npcs` can drop them. False if memory has run out.
bool wend__io_keep_npc_places(wend_scene* scene);

// Lists every place whose ground a bake must keep. False if memory has run out.
bool wend__io_list_places(const wend_scene* scene, Arena* arena, Buffer* places);

// Reads the level's file, if there is one and it has not been read.
wend_status wend__io_open_level(wend_scene* scene, wend_error* error);

// The id of the last of the scene's `shapes`. The next shape gets one more.
uint32_t wend__io_last_shape_id(const wend_scene* scene);

// Whether the level's file has a say in the bodies, so that no scene can be read without it.
bool wend__io_level_describes(const wend_scene* scene);

// The body that supplies each measure that the scene does not give.
wend_body wend__io_usual_body(const wend_scene* scene);

bool wend__io_has_level(const wend_scene* scene);
bool wend__io_has_level_options(const wend_level_options* options);

// Puts a place in the scene before a message about its level file. A plain level file has already named itself.
void wend__io_locate_in_scene(const wend_scene* scene, wend_source source, wend_error* error);

// For a TrenchBroom map: the first drops its routes' stops to the floor once the level is built, and the second places
// its monsters once the level is baked.
void wend__io_drop_patrols(wend_scene* scene);
bool wend__io_settle_monsters(wend_scene* scene, const wend_navgrid* navgrid); // False if memory has run out.

// Adds a note, unless the same one is there. False if memory has run out.
bool wend__io_scene_note(wend_scene* scene, const char* path, wend_source source, const char* format, ...)
    PRINTF_LIKE(4);

#endif
