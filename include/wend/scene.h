// Scenes: a level, its doors and the like, routes, NPCs and a script from one YAML or JSON file. Part of wend::io.
//
// A scene is built in stages: description -> level -> navgrids -> world. Each stage first runs the stages before it,
// and no stage runs twice. A stage that fails leaves the earlier stages usable, so a tool can show the level and the
// stops of a route that cannot be planned. The scene owns all that it builds, and every pointer is valid until the
// scene is destroyed.
#ifndef WEND_SCENE_H
#define WEND_SCENE_H

#include "area.h"
#include "event.h"
#include "level_file.h"
#include "link.h"
#include "orders.h"
#include "platform.h"
#include "snapshot.h"

typedef struct wend_scene wend_scene;

/// Values that replace those of every body in a scene. NaN, the default, replaces nothing.
typedef struct wend_body_overrides {
    float radius;       ///< Metres.
    float height;       ///< Metres.
    float step;         ///< Metres.
    float slope;        ///< Degrees.
    float cell;         ///< Metres.
    uint32_t max_tiles; ///< As in wend_navgrid_def. For this field, 0 replaces nothing.
    float stair_slope;  ///< Degrees. For this field too, 0 replaces nothing.
    uint32_t reserved[1];
} wend_body_overrides;

typedef struct wend_scene_def {
    /// A scene (.yaml, .yml or .json), or a level file or a .wnav, which reads as a scene with nothing but that level
    /// and all that is marked in it.
    const char* path;
    wend_level_options level; ///< Each field that is not zero replaces the scene's. The names are copied.
    wend_body_overrides body;
    wend_allocator allocator;
    wend_jobs jobs;          ///< For bakes and the world. The threads must outlive the scene.
    wend_progress* progress; ///< Optional: reports the progress of each bake.
    void* progress_context;
    /// Leaves out the NPCs and all that the script does to them. The world is then for searches and other queries, on
    /// the navgrids that were baked before the world was built. A link that none of those navgrids can use gives a note
    /// and not an error.
    bool without_npcs;
    /// Optional: bakes keep only the ground that these places reach, or those of the scene's `reachable_from`, or its
    /// own stops, NPCs and links. The places are copied.
    const wend_vec3* places;
    uint32_t place_count;
    uint64_t reserved[6];
} wend_scene_def;

/// Definition that overrides nothing, and has no path yet.
WEND_API wend_scene_def wend_scene_def_default(void);

/// Reads and checks a scene's description. It builds nothing yet, but reads the level file, which may have a say in the
/// description. What the level file marks has a `source` with a line of 0.
WEND_API wend_status wend_scene_read(const wend_scene_def* def, wend_scene** scene, wend_error* error);

/// Frees a scene with its world, navgrids and level, or does nothing for null.
WEND_API void wend_scene_destroy(wend_scene* scene);

/// Reads the level file, adds the boxes and builds the level. A scene that has neither succeeds, with no level.
WEND_API wend_status wend_scene_build_level(wend_scene* scene, wend_error* error);

/// Bakes the navgrid of one body, or takes the navgrid of a .wnav if it is for the same body. Refuses a level that
/// seems to be in a unit smaller than metres, and would take long to bake, unless a scale is given.
WEND_API wend_status wend_scene_bake(wend_scene* scene, uint32_t body, wend_error* error);

/// Bakes a navgrid for each body whose NPCs need one. If no NPC needs a navgrid but the scene has links, it bakes the
/// default body's.
WEND_API wend_status wend_scene_bake_used(wend_scene* scene, wend_error* error);

/// Creates the world with its areas, doors, obstacles and links, compiles each route and schedule for each body and
/// filter that follows it, adds the NPCs, and applies the script's actions of time 0. An entity's `user` is the NPC's
/// number, from 0 in the file's order.
WEND_API wend_status wend_scene_build_world(wend_scene* scene, wend_error* error);

/// The level without doors and obstacles, or null if it is not built or there is none.
WEND_API const wend_level* wend_scene_get_level(const wend_scene* scene);

/// The world, or null if it is not built.
WEND_API wend_world* wend_scene_get_world(wend_scene* scene);

/// Steps the world to a time that is not in the past, and applies the script's actions at their exact times on the way.
/// At the end, the NPCs that `watch` for players begin or end their looks.
/// An action that skips may leave the clock beyond `time`. An action that fails ends the call at that time, with an
/// error that names its line. The clock alone says how far the script has got, so this stays right after a snapshot is
/// restored.
WEND_API wend_status wend_scene_step_to(wend_scene* scene, wend_ticks time, wend_error* error);

/// As wend_world_skip, and applies the actions that it passes over, each at its time.
WEND_API wend_status wend_scene_skip(wend_scene* scene, double seconds, wend_error* error);

/// All the events of the last wend_scene_step_to, in order, which may have taken several steps of the world. They are
/// valid until the world is next stepped, skipped or restored.
WEND_API wend_events wend_scene_get_events(const wend_scene* scene);

/// As wend_world_restore, and also refuses a snapshot that lacks any of this scene's routes, schedules or doors, or an
/// NPC that the script had not destroyed by then.
WEND_API wend_status wend_scene_restore(wend_scene* scene, const void* data, size_t size, wend_error* error);

/// As wend_scene_restore, but by wend_world_adapt, and for a scene that may have been edited too. Its things are
/// matched with the snapshot's by name. Those that are new are added, and NPCs that it no longer has are destroyed. The
/// rest stay as they were saved. It refuses areas in another order, and a snapshot of release 1.0 that lacks anything.
WEND_API wend_status wend_scene_adapt(wend_scene* scene, const void* data, size_t size, wend_adaptations* report,
                                      wend_error* error);

/// The entity of the NPC with a number. Null if there is no such NPC, or the world is not built, and stale once the
/// script has destroyed it.
WEND_API wend_entity wend_scene_get_entity(const wend_scene* scene, uint64_t npc);

/// The NPC number of an entity, even after the script has destroyed it. WEND_NO_INDEX for an entity that is not one of
/// the scene's NPCs.
WEND_API uint32_t wend_scene_find_npc(const wend_scene* scene, wend_entity entity);

typedef struct wend_scene_info {
    const char* path;
    uint32_t shape_count; ///< No shape id is above this. A level file's shapes are counted once the level is built.
    uint32_t body_count;  ///< At least 1: body 0 is the one called "default".
    uint32_t route_count;
    uint32_t group_count;
    uint32_t npc_count;
    uint32_t walk_count; ///< 0 until the world is built.
    uint32_t schedule_count;
    uint32_t animation_count;
    uint32_t action_count;   ///< Actions in the script.
    bool has_clock;          ///< The file has a `clock`, a schedule or `hours`, so the time of day matters.
    uint32_t door_count;     ///< Including a map's own doors.
    uint32_t obstacle_count; ///< Including obstacles that are absent at the start.
    uint32_t link_count;
    uint32_t area_count; ///< Kinds of area, without "ground".
    uint32_t filter_count;
    uint64_t reserved[3];
    uint32_t platform_count;
} wend_scene_info;

/// What a scene holds.
WEND_API wend_scene_info wend_scene_get_info(const wend_scene* scene);

/// The paths of the files that the scene is made from, its own first. Null past the last. Files that a level file
/// refers to are known once the level is built.
WEND_API const char* wend_scene_get_input(const wend_scene* scene, uint32_t index);

/// A sentence for the user about something that was left out, assumed or looks wrong, or null past the last. Each stage
/// may add some.
WEND_API const char* wend_scene_get_note(const wend_scene* scene, uint32_t index);

/// What a shape id stands for: a part of the level, of a door, of an obstacle or of a platform.
typedef struct wend_scene_shape {
    /// The name of the box, of its door or of its obstacle, or a default such as "boxes[3]", or the name in the level
    /// file.
    const char* name;
    const wend_box* box;   ///< Null unless it is a box. An obstacle's box is relative to the obstacle.
    const wend_mesh* mesh; ///< Null unless it is a mesh.
    bool has_color;
    uint32_t color; ///< 0xRRGGBB, in sRGB.
    wend_source source;
    const wend_named_solid* solid; ///< Null unless it is a brush. Its source is in the level file.
    uint32_t door;                 ///< Index among the scene's doors, or WEND_NO_INDEX.
    uint32_t obstacle;             ///< Index among the scene's obstacles, or WEND_NO_INDEX.
    uint32_t platform;             ///< Index among the scene's platforms, or WEND_NO_INDEX.
    uint64_t reserved[2];
} wend_scene_shape;

/// The shape with an id that a hit or a fault reported, or null if there is none. A .wnav names no shapes.
WEND_API const wend_scene_shape* wend_scene_get_shape(const wend_scene* scene, uint32_t id);

typedef struct wend_scene_door {
    /// Its name, how it starts, and its shapes, whose ids are for wend_scene_get_shape.
    wend_door_def def;
    wend_door handle; ///< Null until the world is built.
    wend_source source;
    const char* path; ///< The file that `source` is in: the scene or, for a map's door, the map.
    uint64_t reserved[4];
} wend_scene_door;

/// A door, or null past the last. No two have the same name.
WEND_API const wend_scene_door* wend_scene_get_door(const wend_scene* scene, uint32_t index);

/// An obstacle gets a new handle each time that it is added, so find it by name, with wend_world_find_obstacle.
typedef struct wend_scene_obstacle {
    wend_obstacle_def def; ///< Its name, where it starts, and its shapes, whose ids are for wend_scene_get_shape.
    bool present;          ///< At the start.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_obstacle;

/// An obstacle, or null past the last. No two have the same name.
WEND_API const wend_scene_obstacle* wend_scene_get_obstacle(const wend_scene* scene, uint32_t index);

/// Find a platform's handle by its name, with wend_world_find_platform.
typedef struct wend_scene_platform {
    /// Shapes of the level file lie where they are drawn, so the stops of a platform that has them are offsets.
    wend_platform_def def;
    wend_source source;
    uint64_t reserved[4];
} wend_scene_platform;

/// A platform, or null past the last. No two have the same name.
WEND_API const wend_scene_platform* wend_scene_get_platform(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_link {
    const char* name;
    wend_link_def def;
    wend_link handle; ///< Null until the world is built.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_link;

/// A link, or null past the last.
WEND_API const wend_scene_link* wend_scene_get_link(const wend_scene* scene, uint32_t index);

/// One kind of area, and all the ground that is of it. The area at index i is kind i + 1; kind 0 is called "ground".
typedef struct wend_scene_area {
    const char* name;
    const wend_area_def* parts;
    const wend_area* handles; ///< One for each part. Each is null until the world is built.
    uint32_t part_count;      ///< 0 for a kind that only links have.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_area;

/// A kind of area, or null past the last.
WEND_API const wend_scene_area* wend_scene_get_area(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_filter {
    const char* name;
    wend_filter_def def;
    wend_filter handle; ///< Null until the world is built.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_filter;

/// A filter, or null past the last.
WEND_API const wend_scene_filter* wend_scene_get_filter(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_body {
    const char* name;
    wend_body body;              ///< With the overrides.
    float cell;                  ///< Metres, as asked for; 0 means half the radius.
    const wend_navgrid* navgrid; ///< Null until it is baked.
    wend_source source;
    uint64_t max_tiles; ///< As in wend_navgrid_def.
    wend_tables tables; ///< As in wend_navgrid_def.
    uint64_t reserved[2];
} wend_scene_body;

/// A body, or null past the last.
WEND_API const wend_scene_body* wend_scene_get_body(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_route {
    /// The route's name and stops, and no navgrid. The stops of a map's patrol drop to the ground once the level is
    /// built.
    wend_route_def def;
    const wend_source* stop_sources; ///< One for each stop.
    wend_source source;
    const char* path; ///< The file that the sources are in: the scene or, for a map's patrol, the map.
    uint64_t reserved[3];
} wend_scene_route;

/// A route, or null past the last.
WEND_API const wend_scene_route* wend_scene_get_route(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_animation {
    const char* name;
    wend_animation_def def;
    wend_animation handle; ///< Null until the world is built. So are the handles in the stops and places that play it.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_animation;

/// An animation, or null past the last.
WEND_API const wend_scene_animation* wend_scene_get_animation(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_gait {
    const char* name;
    wend_gait_def def;
    wend_gait handle; ///< Null until the world is built.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_gait;

/// A gait, or null past the last.
WEND_API const wend_scene_gait* wend_scene_get_gait(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_seats {
    wend_seats_def def;
    wend_seats handle; ///< Null until the world is built, and in a world without a navgrid.
    wend_source source;
    uint64_t reserved[4];
} wend_scene_seats;

/// A group of seats, or null past the last.
WEND_API const wend_scene_seats* wend_scene_get_seats(const wend_scene* scene, uint32_t index);

typedef struct wend_scene_slot {
    float hour;      ///< From 0 up to 24.
    uint32_t route;  ///< Index among the scene's routes, or WEND_NO_INDEX for a place.
    wend_stop place; ///< Where to stand, if the slot has no route.
    wend_source source;
    uint64_t reserved[2];
} wend_scene_slot;

typedef struct wend_scene_schedule {
    const char* name;
    const wend_scene_slot* slots; ///< By hour, and numbered as an entity's `slot` is.
    uint32_t slot_count;
    wend_source source;
    uint64_t reserved[4];
} wend_scene_schedule;

/// A schedule, or null past the last.
WEND_API const wend_scene_schedule* wend_scene_get_schedule(const wend_scene* scene, uint32_t index);

/// One entry of `npcs`: a single NPC, or a crowd. It starts with a route, a schedule or a wander, or else stands.
typedef struct wend_scene_group {
    const char* name;
    bool numbered;           ///< It has a `count`, so its NPCs are called NAME.0, NAME.1 and so on.
    uint32_t first;          ///< The number of its first NPC.
    uint32_t count;          ///< How many NPCs it has.
    uint32_t route;          ///< Index among the scene's routes, or WEND_NO_INDEX.
    uint32_t body;           ///< Index among the scene's bodies.
    uint32_t start_stop;     ///< From 0.
    float speed;             ///< Metres a second.
    wend_flags flags;        ///< What its entities start with.
    wend_event_kinds events; ///< What they report.
    bool join;               ///< It starts at `position`, off its route.
    wend_vec3 position;
    wend_source source;
    const char* path;        ///< The file that `source` is in: the scene or, for a map's monster, the map.
    uint32_t schedule;       ///< Index among the scene's schedules, or WEND_NO_INDEX.
    uint32_t animation;      ///< Index among the scene's animations, or WEND_NO_INDEX.
    uint32_t idle_animation; ///< Index among the scene's animations, or WEND_NO_INDEX.
    uint32_t lane;           ///< The lane of its first NPC. The others take the next lanes in turn.
    float delay;             ///< Seconds. A crowd is spread evenly from 0 to this.
    float speed_spread;
    uint32_t seed;
    bool wanders;
    wend_wander_def wander; ///< Each NPC has a seed of its own.
    uint32_t filter;        ///< Index among the scene's filters, or WEND_NO_INDEX.
    uint64_t reserved[2];
    uint32_t priority; ///< See wend_entity_set_priority.
    uint32_t gait;     ///< Index among the scene's gaits, or WEND_NO_INDEX.
    float watch;       ///< Metres within which its NPCs look at a player that they see. 0 for never.
    wend_vec3 facing;  ///< The way that they face at first, or zero.
} wend_scene_group;

/// A group, or null past the last.
WEND_API const wend_scene_group* wend_scene_get_group(const wend_scene* scene, uint32_t index);

/// The group of the NPC with a number, or null if there is no such NPC.
WEND_API const wend_scene_group* wend_scene_find_group(const wend_scene* scene, uint64_t npc);

/// Writes an NPC's name as snprintf would, and returns its full length in bytes: 0 if there is no such NPC.
WEND_API size_t wend_scene_get_npc_name(const wend_scene* scene, uint64_t npc, char* name, size_t capacity);

/// One route, compiled for one body and filter.
typedef struct wend_scene_walk {
    uint32_t route;    ///< Index among the scene's routes.
    uint32_t body;     ///< Index among the scene's bodies.
    wend_route handle; ///< In the scene's world. Null if wend_scene_adapt could not plan it there.
    uint32_t filter;   ///< Index among the scene's filters, or WEND_NO_INDEX.
    uint64_t reserved[2];
} wend_scene_walk;

/// A compiled route, or null past the last.
WEND_API const wend_scene_walk* wend_scene_get_walk(const wend_scene* scene, uint32_t index);

/// One schedule, compiled for one body and filter.
typedef struct wend_scene_timetable {
    uint32_t schedule;    ///< Index among the scene's schedules.
    uint32_t body;        ///< Index among the scene's bodies.
    wend_schedule handle; ///< In the scene's world. Null if wend_scene_adapt could not plan it there.
    uint32_t filter;      ///< Index among the scene's filters, or WEND_NO_INDEX.
    uint64_t reserved[2];
} wend_scene_timetable;

/// A compiled schedule, or null past the last.
WEND_API const wend_scene_timetable* wend_scene_get_timetable(const wend_scene* scene, uint32_t index);

#endif
