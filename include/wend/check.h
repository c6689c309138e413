// Everything that is wrong with a scene's routes, as a list. Part of wend::io.
#ifndef WEND_CHECK_H
#define WEND_CHECK_H

#include "explain.h"
#include "scene.h"

typedef struct wend_check wend_check;

#define WEND_NO_INDEX UINT32_MAX

typedef enum wend_finding_kind {
    WEND_FINDING_STOP_OFF_GROUND = 0,   ///< `stop` is not within 1 m of walkable ground.
    WEND_FINDING_STOP_UNREACHABLE = 1,  ///< No path leads to `stop` from `from_stop`.
    WEND_FINDING_LINE_FAULTY = 2,       ///< On a plain polyline, the line from `from_stop` to `stop` fails the audit.
    WEND_FINDING_START_OFF_GROUND = 3,  ///< The NPC `group` starts too far from walkable ground to join its route.
    WEND_FINDING_ROUTE_UNREACHABLE = 4, ///< No sound way leads to `stop` from where the NPC `group` starts.
} wend_finding_kind;

typedef struct wend_finding {
    wend_finding_kind kind;
    const char* file;             ///< The scene, or the map whose patrol it is.
    wend_source source;           ///< Of the stop, or of the NPC.
    uint32_t route;               ///< Index among the scene's routes.
    uint32_t body;                ///< Index among the scene's bodies.
    uint32_t group;               ///< Index among the scene's groups, or WEND_NO_INDEX where it is not about one NPC.
    uint32_t stop;                ///< From 0.
    uint32_t from_stop;           ///< From 0, or WEND_NO_INDEX.
    wend_vec3 from, to;           ///< The ends of the leg as they were typed; both the same for one point.
    wend_explanation explanation; ///< The place, the cause and the remedy. Its `id` is for wend_scene_get_shape.
    uint64_t reserved[4];
} wend_finding;

/// Checks each route for each body that walks it, or for the default body if none does, and each NPC's way to its
/// route. It builds the level and bakes what it needs, but builds no world. That there are findings is an answer, and
/// not an error. The scene must outlive the result.
WEND_API wend_status wend_scene_check(wend_scene* scene, wend_check** check, wend_error* error);

/// Frees the findings, or does nothing for null.
WEND_API void wend_check_destroy(wend_check* check);

/// How many findings there are.
WEND_API uint32_t wend_check_get_count(const wend_check* check);

/// A finding, or null past the last. They come route by route, and then NPC by NPC.
WEND_API const wend_finding* wend_check_get_finding(const wend_check* check, uint32_t index);

/// A kind in words: "stop-off-ground", "stop-unreachable", "line-faulty", "start-off-ground" or "route-unreachable".
WEND_API const char* wend_finding_kind_name(wend_finding_kind kind);

#endif
