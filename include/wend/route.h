// Routes: stops that a designer chose, compiled once to legs that any number of NPCs share. A leg is the stretch
// between two waypoints of the planned path. It is straight, unless a gait rounds it.
#ifndef WEND_ROUTE_H
#define WEND_ROUTE_H

#include "seats.h"

/// A handle to a route of one world. Zero is null.
typedef struct wend_route {
    uint64_t id;
} wend_route;

enum {
    WEND_MAX_LANES = 16,      ///< Of one route.
    WEND_MAX_STOPS = 1 << 20, ///< Of one route, which may be up to 1,000 km long.
};

typedef enum wend_route_mode {
    WEND_ROUTE_LOOP = 0,      ///< From the last stop on to `loop_from`, for ever.
    WEND_ROUTE_PING_PONG = 1, ///< From the last stop back through the others to `loop_from`, for ever.
    WEND_ROUTE_ONCE = 2,      ///< Stays at the last stop.
} wend_route_mode;

/// A part of every day, in hours from 0 to 24. It may cross midnight, as from 22 to 6. Two equal hours mean all day.
typedef struct wend_hours {
    float from, to;
} wend_hours;

/// A place to visit. Zero is the default for every field.
typedef struct wend_stop {
    wend_vec3 position;
    float wait;               ///< Seconds to stand there.
    const char* event;        ///< Optional: the name of an event to fire on arrival. It is copied.
    uint64_t value;           ///< Yours; that event carries it.
    wend_animation animation; ///< Optional: plays from the arrival, while an entity stands there.
    wend_vec3 facing;         ///< Optional: the way to look while standing there. Y is ignored.
    wend_hours hours;         ///< When the stop is active. At other times the route leaves the stop out.
    /// Metres, up to 100, within which each NPC gets a place of its own, in sight of `position`. No other NPC whose
    /// stop has a spread is given the same place, while there is room. Each such NPC has its own copy of the route.
    float spread;
    wend_seats seats; ///< Optional: the NPC takes one of these seats. `position` and `spread` are then ignored.
    uint32_t reserved[4];
} wend_stop;

typedef struct wend_route_def {
    const char* name; ///< Optional, for messages. It is copied.
    const wend_stop* stops;
    uint32_t stop_count; ///< At least 1.
    wend_route_mode mode;
    uint32_t loop_from; ///< The stops before this one are a lead-in, walked once.
    bool plan;          ///< Default true. False follows the stops as a plain polyline, which is unproven.
    /// One of the world's navgrids, which gives the body to plan for. Null means the world's first.
    const wend_navgrid* navgrid;
    /// When the route is active. At other times, and while no stop is active, its NPCs stand at the first stop.
    wend_hours hours;
    uint32_t lane_count; ///< Parallel paths, each proven, which merge where there is no room. Default 1.
    float lane_spacing;  ///< Metres between two lanes, up to 10. Default 0.6.
    wend_filter filter;  ///< Optional.
    /// True leaves the planning to the next steps, within the world's `work_budget`. The route's NPCs wait meanwhile.
    bool deferred;
    uint64_t reserved[7];
} wend_route_def;

/// Definition of a planned loop without stops.
WEND_API wend_route_def wend_route_def_default(void);

/// Snaps each stop to walkable ground within 1 m, and plans every leg, including the legs that close a lap. A stop that
/// is off the navgrid or cannot be reached gives WEND_ERROR_NO_PATH, and a message that names it. Tiles that wait for a
/// rebake are rebaked first.
///
/// With `deferred` the call only snaps the stops, and rebakes no tile but theirs. A stop that cannot be reached then
/// shows as `no_path` in wend_route_info, and an NPC that is bound for it reports WEND_EVENT_BLOCKED.
WEND_API wend_status wend_route_create(wend_world* world, const wend_route_def* def, wend_route* route,
                                       wend_error* error);

/// Replaces a route under the same handle. Each of its NPCs goes on to the stop with the same index, or else the last
/// stop, without a jump. Schedules keep the route as it was when they were created. If the new route is not planned,
/// its NPCs stop investigating and leave their seats.
WEND_API wend_status wend_route_update(wend_world* world, wend_route route, const wend_route_def* def,
                                       wend_error* error);

/// Gives up the handle. NPCs that are on the route keep to it until they are given another.
WEND_API wend_status wend_route_destroy(wend_world* world, wend_route route, wend_error* error);

/// The first route with this name, or null.
WEND_API wend_route wend_world_find_route(const wend_world* world, const char* name);

/// A compiled route. The pointers are valid until `routes_version` changes (see wend_world_info), as it does in a
/// restore.
typedef struct wend_route_info {
    const char* name;            ///< Never null.
    const wend_navgrid* navgrid; ///< What it was planned on; null for a plain polyline.
    const wend_vec3* waypoints;  ///< From the first stop to the end of the first lap.
    const wend_vec3* stops;      ///< Where the stops are, after snapping.
    uint32_t waypoint_count;
    uint32_t stop_count;
    wend_route_mode mode;
    uint32_t loop_from;
    double length;     ///< Metres along the waypoints.
    double lap_length; ///< Metres of the part that repeats; 0 for a route that ends.
    uint32_t lane_count;
    bool proven; ///< Whether it was planned, so that a body that follows it is sure to be clear and grounded.
    bool barred; ///< A shut door or a change bars the route, and its NPCs stop before that place.
    /// For each waypoint, the link that leads to it, or a null handle. The array is NULL if the route uses no link.
    const wend_link* links;
    wend_filter filter;
    bool pending; ///< Its planning was deferred, and has not ended. Until then, straight lines stand in for its paths.
    bool no_path; ///< Its deferred planning found no path to some stop. It is tried again whenever a way may open.
    uint64_t reserved[3];
} wend_route_info;

/// Describes a route with all of its stops active, along its centre line.
WEND_API wend_status wend_route_get_info(const wend_world* world, wend_route route, wend_route_info* info,
                                         wend_error* error);

/// Describes one lane of a route, as it is at this hour.
WEND_API wend_status wend_route_get_lane(const wend_world* world, wend_route route, uint32_t lane,
                                         wend_route_info* info, wend_error* error);

#endif
