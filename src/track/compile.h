// Compiling routes and schedules to track sets.
#ifndef WEND_TRACK_COMPILE_H
#define WEND_TRACK_COMPILE_H

#include "world/tracks.h"

// Enters the tracks of a new set in the index by place, and queues the set for mending if it has unplanned legs, or a
// shut door or a stale tile is in its way. False if memory ran out.
bool wend__track_set_register(wend_world* world, uint32_t root);

// Queues a track set for mending. Room must have been made.
void wend__track_set_ask_mending(wend_world* world, uint32_t root);

// The planning of a new track set: all of it in the call, or none.
static inline Planning planning_of(bool defers) {
    return (Planning){.limit = defers ? 0 : NO_WORK_LIMIT};
}

// Compiles a route to a track set whose root has no users yet.
wend_status wend__route_compile(wend_world* world, const wend_route_def* def, TrackKind kind, uint32_t navgrid,
                                uint32_t* root, wend_error* error);

// Adds a variant with the stops of `source` to a track set, after the track `*last`, and sets `*last` to the variant.
wend_status wend__variant_add(wend_world* world, const Course* source, const Layout* layout, uint32_t* last,
                              wend_error* error);

// Makes sure that a route has a reversed variant for a lane. What one step's budget cannot plan is left for mending.
wend_status wend__route_need_reversed(wend_world* world, uint32_t root, uint32_t lane, wend_error* error);

// Puts an errand's stop somewhere else. Its entity must not be on its legs, or must be stored anew.
void wend__errand_move_stop(wend_world* world, uint32_t root, wend_vec3 place);

// One entry of a timetable: the stops that are walked from `hour` on, and the schedule's slot that they come from.
typedef struct Booking {
    Course stops;
    wend_route route;
    double hour;
    uint32_t slot;
} Booking;

// The shift with which a slot of a schedule begins, or null if there is no such slot.
const Track* wend__schedule_slot_shift(const wend_world* world, uint32_t root, uint32_t slot);

static inline double shift_hour(const wend_world* world, const Shift* shift) {
    return 24.0 * (double)shift->begins / (double)world->day;
}

// Adds the shifts and the transfers of some bookings, which are in order of their hours, to a track set.
wend_status wend__timetable_compile(wend_world* world, uint32_t root, const Booking* bookings, uint32_t count,
                                    const char* label, Planning* planning, wend_error* error);

#endif
