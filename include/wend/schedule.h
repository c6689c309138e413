// Schedules: where to be at which hour, compiled once to a daily timetable that any number of NPCs share.
//
// An NPC leaves a slot on the hour, from a stop: it does not set out for a stop that it could not reach before then.
// The ways from every stop to the next slot are planned beforehand. One that takes longer than that slot lasts runs on
// into the slot after. Where no slot is a place, NPCs wait briefly at the start of the first, which keeps the days
// alike. A route with hours works in the same way.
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
    const char* name;            ///< Optional, for messages. It is copied.
    const wend_slot* slots;      ///< In any order, each with its own hour. The last of a day lasts until the first.
    uint32_t slot_count;         ///< At least 1.
    const wend_navgrid* navgrid; ///< One of the world's, on which its routes were planned too. Null means its first.
    wend_filter filter;          ///< Optional: for all of its ways, in place of its routes' own.
    uint64_t reserved[8];
} wend_schedule_def;

/// Definition of a schedule without slots.
WEND_API wend_schedule_def wend_schedule_def_default(void);

/// Plans every way from each slot to the next. One that does not exist gives WEND_ERROR_NO_PATH, and a message that
/// names the slot.
WEND_API wend_status wend_schedule_create(wend_world* world, const wend_schedule_def* def, wend_schedule* schedule,
                                          wend_error* error);

/// Gives up the handle. NPCs that are on the schedule keep to it until they are given something else.
WEND_API wend_status wend_schedule_destroy(wend_world* world, wend_schedule schedule, wend_error* error);

/// An NPC can be late for a slot if `transfer / speed` is more than `seconds`.
typedef struct wend_slot_info {
    double seconds;  ///< That it lasts.
    double transfer; ///< Metres of the longest way to it from the slot before.
    uint64_t reserved[4];
} wend_slot_info;

/// Describes a slot, numbered as in the definition.
WEND_API wend_status wend_schedule_get_slot(const wend_world* world, wend_schedule schedule, uint32_t slot,
                                            wend_slot_info* info, wend_error* error);

#endif
