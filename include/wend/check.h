// Everything that is wrong with a scene's links, routes and schedules, as a list. Part of wend::io.
#ifndef WEND_CHECK_H
#define WEND_CHECK_H

#include "explain.h"
#include "scene.h"

typedef struct wend_check wend_check;

typedef enum wend_finding_kind {
    WEND_FINDING_STOP_OFF_GROUND = 0,   ///< `stop` is not within 1 m of walkable ground, or `filter` bans it.
    WEND_FINDING_STOP_UNREACHABLE = 1,  ///< No path leads to `stop` from `from_stop`.
    WEND_FINDING_LINE_FAULTY = 2,       ///< On a plain polyline, the line from `from_stop` to `stop` fails the audit.
    WEND_FINDING_START_OFF_GROUND = 3,  ///< The NPC `group` starts too far from walkable ground to join its route.
    WEND_FINDING_ROUTE_UNREACHABLE = 4, ///< No walkable path leads to `stop` from where the NPC `group` starts.
    WEND_FINDING_PLACE_OFF_GROUND = 5,  ///< The place of `slot`, or a place that `group` is sent to, is off the ground.
    WEND_FINDING_SLOT_UNREACHABLE = 6,  ///< No path leads to `slot` from the slot before.
    /// The slowest NPC of `group` needs `measured` seconds to reach `slot`, which lasts `needed`. The cause is NONE.
    WEND_FINDING_SLOT_LATE = 7,
    WEND_FINDING_LINK_UNUSABLE = 8, ///< None of the bodies can use `link`. The cause is NONE.
    /// A path to `stop` or `slot`, or for `group`, exists. But at the start the shut `door` or the `obstacle` bars it,
    /// and there is no other path that an NPC would take.
    WEND_FINDING_WAY_BARRED = 9,
    WEND_FINDING_ROUTE_FAULTY = 10, ///< The legs that were planned for `route` fail the audit, which is a bug in wend.
    /// On its way to `stop`, the cart `group` turns at a radius of `measured` metres, and its gait allows `needed`. It
    /// is a warning, and the cause is NONE.
    WEND_FINDING_TURN_TIGHT = 11,
    /// A seat or a place in a queue is too far from walkable ground. The cause is NONE. Routes lead to seats, so a
    /// check that finds this looks for nothing else.
    WEND_FINDING_SEAT_OFF_GROUND = 12,
} wend_finding_kind;

typedef struct wend_finding {
    wend_finding_kind kind;
    const char* file;             ///< The scene file or, for a map's patrol, the map file.
    wend_source source;           ///< Where the stop, the slot, the action or the NPC is in that file.
    uint32_t route;               ///< Index among the scene's routes, or WEND_NO_INDEX.
    uint32_t body;                ///< Index among the scene's bodies.
    uint32_t group;               ///< Index among the scene's groups, or WEND_NO_INDEX where it is not about one NPC.
    uint32_t stop;                ///< From 0, or WEND_NO_INDEX without a route.
    uint32_t from_stop;           ///< From 0, or WEND_NO_INDEX.
    wend_vec3 from, to;           ///< The ends of the leg as the file gives them. They are equal for a single point.
    wend_explanation explanation; ///< The place, the cause and the remedy. Its `id` is for wend_scene_get_shape.
    uint32_t schedule;            ///< Index among the scene's schedules, or WEND_NO_INDEX.
    uint32_t slot;                ///< Index among that schedule's slots, or WEND_NO_INDEX.
    uint32_t filter;              ///< Index among the scene's filters, or WEND_NO_INDEX.
    uint32_t door;                ///< Index among the scene's doors, or WEND_NO_INDEX.
    uint32_t obstacle;            ///< Index among the scene's obstacles, or WEND_NO_INDEX.
    uint32_t link;                ///< Index among the scene's links, or WEND_NO_INDEX.
    bool warning;                 ///< Not a fault: a tight turn, or a path that the script clears later.
    uint64_t reserved[3];
} wend_finding;

/// Checks each route and schedule for each body and filter that follows it, or for the default body if no NPC does.
/// Also checks each NPC's path to its route or schedule, the links, and the script's places. It builds the level and
/// bakes what it needs, but not the scene's world. Findings do not make the call fail. The scene must outlive the
/// result.
WEND_API wend_status wend_scene_check(wend_scene* scene, wend_check** check, wend_error* error);

/// Frees the findings, or does nothing for null.
WEND_API void wend_check_destroy(wend_check* check);

/// How many findings there are.
WEND_API uint32_t wend_check_get_count(const wend_check* check);

/// A finding, or null past the last. Findings about links come first, then those about routes, schedules, NPCs, barred
/// ways and the script.
WEND_API const wend_finding* wend_check_get_finding(const wend_check* check, uint32_t index);

/// A kind in words, such as "stop-off-ground" or "slot-late".
WEND_API const char* wend_finding_kind_name(wend_finding_kind kind);

#endif
