// Routes: stops that a designer chose, compiled once to legs that any number of NPCs share.
#ifndef WEND_ROUTE_H
#define WEND_ROUTE_H

#include "world.h"

/// A handle to a route of one world. Zero is null.
typedef struct wend_route {
    uint64_t id;
} wend_route;

enum {
    WEND_MAX_STOPS = 1 << 20, ///< Of one route, which may be up to 1,000 km long.
};

typedef enum wend_route_mode {
    WEND_ROUTE_LOOP = 0,      ///< From the last stop on to `loop_from`, for ever.
    WEND_ROUTE_PING_PONG = 1, ///< From the last stop back through the others to `loop_from`, for ever.
    WEND_ROUTE_ONCE = 2,      ///< Stays at the last stop.
} wend_route_mode;

/// A place to visit. Zero is the default for every field.
typedef struct wend_stop {
    wend_vec3 position;
    float wait;        ///< Seconds to stand there.
    const char* event; ///< Optional: the name of an event to fire on arrival. It is copied.
    uint64_t reserved[5];
} wend_stop;

typedef struct wend_route_def {
    const char* name; ///< Optional, for messages. It is copied.
    const wend_stop* stops;
    uint32_t stop_count; ///< At least 1.
    wend_route_mode mode;
    uint32_t loop_from;          ///< The stops before this one are a lead-in, walked once.
    bool plan;                   ///< Default true. False follows the stops as a plain polyline, which is unproven.
    const wend_navgrid* navgrid; ///< One of the world's, and so the body to plan for. Null means its first.
    uint64_t reserved[8];
} wend_route_def;

/// Definition of a planned loop without stops.
WEND_API wend_route_def wend_route_def_default(void);

/// Snaps each stop to walkable ground within 1 m, and plans every leg, the closing ones too. A stop that is off the
/// navgrid or cannot be reached gives WEND_ERROR_NO_PATH, and a message that names it.
WEND_API wend_status wend_route_create(wend_world* world, const wend_route_def* def, wend_route* route,
                                       wend_error* error);

/// Gives up the handle. NPCs that are on the route keep to it until they are given another.
WEND_API wend_status wend_route_destroy(wend_world* world, wend_route route, wend_error* error);

/// A compiled route. The pointers hold until the route is destroyed.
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
    double lap_length; ///< Metres of that which repeat; 0 for a route that ends.
    bool proven;       ///< Whether a body that follows it is sure to be clear and grounded.
    uint64_t reserved[4];
} wend_route_info;

/// Describes a route.
WEND_API wend_status wend_route_get_info(const wend_world* world, wend_route route, wend_route_info* info,
                                         wend_error* error);

#endif
