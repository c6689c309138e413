// Schedules: where to be at which hour, compiled once to a daily timetable that any number of NPCs share.
//
// A schedule is a list of slots, each a route to walk or a place to stand. An NPC leaves a slot when the slot ends, and
// always from a stop, so it does not set out for a stop that it could not reach before then. The transfers, which are
// the paths from every stop to the next slot, are planned beforehand. A transfer that takes longer than the next slot
// lasts continues into the slot after. If every slot is a route, NPCs wait briefly at the start of the first slot, so
// that every day runs the same. A route with hours works in the same way.
#ifndef WEND_SCHEDULE_H
#define WEND_SCHEDULE_H

#include "route.h"

/// A handle to a schedule of one world. Zero is null.
typedef struct wend_schedule {
    uint64_t id;
} wend_schedule;

enum {
    WEND_MAX_SLOTS = 256, ///< Times a day that a schedule changes, counting the hours of its routes and their stops.
};

/// What to do from one hour until the next slot's. Zero is the default for every field.
typedef struct wend_slot {
    wend_route route; ///< A route to walk, from its first stop. It is copied. Null for a place.
    wend_stop place;  ///< Where to stand, without a route. Its `wait` and `hours` are ignored.
    float hour;       ///< From 0 up to 24.
    uint32_t reserved[5];
} wend_slot;

typedef struct wend_schedule_def {
    const char* name; ///< Optional, for messages. It is copied.
    /// In any order, each with its own hour. The last slot lasts until the next day's first.
    const wend_slot* slots;
    uint32_t slot_count; ///< At least 1.
    /// The world's navgrid on which the slots' routes were planned. Null means the world's first.
    const wend_navgrid* navgrid;
    wend_filter filter; ///< Optional: for all of the schedule's paths, in place of its routes' filters.
    bool deferred;      ///< True leaves the planning to the next steps, as for a route.
    uint64_t reserved[7];
} wend_schedule_def;

/// Definition of a schedule without slots.
WEND_API wend_schedule_def wend_schedule_def_default(void);

/// Creates a schedule, and plans every path from each slot to the next. A path that does not exist gives
/// WEND_ERROR_NO_PATH, and a message that names the slot. With `deferred` it shows as `no_path` in wend_slot_info
/// instead.
WEND_API wend_status wend_schedule_create(wend_world* world, const wend_schedule_def* def, wend_schedule* schedule,
                                          wend_error* error);

/// Gives up the handle. NPCs that are on the schedule keep to it until they are given something else.
WEND_API wend_status wend_schedule_destroy(wend_world* world, wend_schedule schedule, wend_error* error);

/// An NPC can be late for a slot if `transfer / speed` is more than `seconds`.
typedef struct wend_slot_info {
    double seconds;  ///< How long the slot lasts.
    double transfer; ///< Metres of the longest path to the slot from the slot before.
    bool pending;    ///< The schedule's planning was deferred, and has not ended. Until then, `transfer` is a straight
                     ///< line.
    bool no_path;    ///< Its deferred planning found no path to the slot, or to one of the slot's stops.
    uint64_t reserved[3];
} wend_slot_info;

/// Describes a slot, numbered as in the definition.
WEND_API wend_status wend_schedule_get_slot(const wend_world* world, wend_schedule schedule, uint32_t slot,
                                            wend_slot_info* info, wend_error* error);

#endif
