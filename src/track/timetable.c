// Compiling a day: a variant for each shift and lane, and a transfer from each of its stops to the next shift's.
//
// The day is cut into shifts wherever a slot begins, or a route or a stop goes on or off. Each shift is laid as a
// course of its own. An NPC leaves a shift only from a stop, so every path between shifts can be planned here,
// beforehand.
#include "base/error.h"
#include "route/refine.h"
#include "route/span.h"
#include "track/compile.h"

#include <stdio.h>

enum {
    MAX_TRANSFERS = 1 << 18 // of one track set
};

// A time of day at which a shift begins.
typedef struct ShiftStart {
    wend_ticks time;
    double hour;
    const Booking* booking;
} ShiftStart;

typedef struct Timetable {
    wend_world* world;
    ShiftStart changes[WEND_MAX_SLOTS]; // in order of time
    uint32_t count;
    uint32_t last; // the last track of the set so far
    const char* label;
    Planning* planning;
    bool names_slots;
    wend_error* error;
} Timetable;

// Adds the start of a shift, unless one starts then already. False if there are too many.
static bool timetable_add_change(Timetable* timetable, double hour, const Booking* booking) {
    const ShiftStart change = {world_hour_ticks(timetable->world, hour), hour < 24 ? hour : 0, booking};
    uint32_t place = 0;
    while (place < timetable->count && timetable->changes[place].time < change.time) {
        place++;
    }
    if (place < timetable->count && timetable->changes[place].time == change.time) {
        return true;
    }
    if (timetable->count == WEND_MAX_SLOTS) {
        return false;
    }
    memmove(&timetable->changes[place + 1], &timetable->changes[place], (timetable->count++ - place) * sizeof change);
    timetable->changes[place] = change;
    return true;
}

// Starts a shift at each end of `hours` that falls within the hours for which a booking holds.
static bool timetable_add_hours(Timetable* timetable, wend_hours hours, const Booking* booking, wend_hours booked) {
    const float ends[2] = {hours.from < 24 ? hours.from : 0, hours.to < 24 ? hours.to : 0};
    for (uint32_t i = 0; i < 2 && !hours_are_all_day(hours); i++) {
        const bool matters = hours_hold(booked, ends[i]) &&
                             (hours_hold(booking->stops.hours, ends[i]) || ends[i] == booking->stops.hours.to ||
                              (ends[i] == 0 && booking->stops.hours.to == 24));
        if (matters && !timetable_add_change(timetable, ends[i], booking)) {
            return false;
        }
    }
    return true;
}

static bool timetable_find_changes(Timetable* timetable, const Booking* bookings, uint32_t count) {
    bool ok = true;
    for (uint32_t i = 0; i < count && count > 1; i++) {
        WEND_ASSERT(i == 0 || bookings[i - 1].hour <= bookings[i].hour);
        ok &= timetable_add_change(timetable, bookings[i].hour, &bookings[i]);
    }
    for (uint32_t i = 0; i < count && ok; i++) {
        const Course* course = &bookings[i].stops;
        const wend_hours booked = {(float)bookings[i].hour, (float)bookings[(i + 1) % count].hour};
        ok = timetable_add_hours(timetable, course->hours, &bookings[i], booked);
        for (uint32_t stop = 0; stop < course->stops.count && ok; stop++) {
            ok = timetable_add_hours(timetable, course->stops.items[stop].hours, &bookings[i], booked);
        }
    }
    return ok && (timetable->count > 0 || timetable_add_change(timetable, bookings[0].hour, &bookings[0]));
}

// The most transfers that one lane can need: one from each stop of each shift.
static uint64_t timetable_transfer_count(const Timetable* timetable) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < timetable->count && timetable->count > 1; i++) {
        count += timetable->changes[i].booking->stops.stops.count;
    }
    return count;
}

static Label timetable_label(const Timetable* timetable, uint32_t slot) {
    Label label;
    (void)snprintf(label.text, sizeof label.text, timetable->names_slots ? "%.120s, slot %u" : "%.120s",
                   timetable->label, slot);
    return label;
}

static wend_status timetable_add_shift(Timetable* timetable, uint32_t index, uint32_t lane) {
    wend_world* world = timetable->world;
    const ShiftStart* change = &timetable->changes[index];
    const Label label = timetable_label(timetable, change->booking->slot);
    Layout layout = track_layout(world, world_track(world, timetable->last), label.text, timetable->planning);
    layout.lane = lane;
    layout.timed = timetable->count > 1;
    layout.hour = change->hour;
    const wend_status status =
        wend__variant_add(world, &change->booking->stops, &layout, &timetable->last, timetable->error);
    if (status == WEND_OK) {
        const wend_ticks next = index + 1 < timetable->count ? change[1].time : timetable->changes[0].time + world->day;
        Track* track = world_track(world, timetable->last);
        track->route = change->booking->route;
        track->shift = (Shift){.begins = change->time,
                               .duration = layout.timed ? next - change->time : 0,
                               .schedule_slot = change->booking->slot};
    }
    return status;
}

// Lays a transfer's legs between two points, straight if there is no navgrid.
static wend_status transfer_lay(const Timetable* timetable, Track* transfer, wend_vec3 from, wend_vec3 to) {
    const Layout layout = track_layout(timetable->world, transfer, "", timetable->planning);
    Course* course = &transfer->course;
    Visit ends[2] = {0};
    wend_status status = WEND_OK;
    if (!wend__course_begin(course, layout.allocator, from)) {
        status = WEND_ERROR_MEMORY;
    } else if (layout.grid == NULL) {
        status = wend__course_move_to(course, layout.allocator, LEG_MOVE, to, 0) ? WEND_OK : WEND_ERROR_MEMORY;
    } else if (planning_is_spent(layout.planning)) {
        status = wend__course_leave_unplanned(course, layout.allocator, to, 0) ? WEND_OK : WEND_ERROR_MEMORY;
    } else if (wend__navgrid_locate_past_doors(layout.grid, vec_from(from), SNAP_REACH, &ends[0].own) &&
               wend__navgrid_locate_past_doors(layout.grid, vec_from(to), SNAP_REACH, &ends[1].own)) {
        status = wend__span_lay_transfer(&(SpanBuilder){.course = course, .layout = &layout}, &ends[0], &ends[1], to);
    } else {
        const bool awaits = planning_awaits(layout.planning, layout.grid, vec_from(from)) ||
                            planning_awaits(layout.planning, layout.grid, vec_from(to));
        status = awaits ? WEND_ERROR_ABSENT : WEND_ERROR_NO_PATH;
    }
    return status != WEND_OK || (wend__course_refine(course, &layout, 1, &(Refining){.bearing = NO_BEARING}) &&
                                 ARRAY_RESIZE(layout.allocator, course->legs, course->legs.count))
               ? status
               : WEND_ERROR_MEMORY;
}

static wend_status timetable_add_transfer(Timetable* timetable, uint32_t from, uint32_t stop, uint32_t onto,
                                          uint32_t onto_leg) {
    wend_world* world = timetable->world;
    const uint32_t index =
        wend__track_add(world, TRACK_TRANSFER, world_track(world, from)->root, world_track(world, from)->navgrid);
    if (index == NO_INDEX) {
        return FAIL_MEMORY(timetable->error);
    }
    wend__track_link(world, index, timetable->last);
    Track* tracks = world->tracks.items;
    Track* transfer = &tracks[index];
    const wend_vec3 start = tracks[from].course.stop_positions.items[stop];
    const Leg* target = &tracks[onto].course.legs.items[onto_leg];
    const wend_status status = transfer_lay(timetable, transfer, start, target->end);
    if (status == WEND_ERROR_MEMORY) {
        return FAIL_MEMORY(timetable->error);
    }
    if (status == WEND_ERROR_ABSENT) {
        return wend__fail_absent(timetable->error, timetable->label, timetable->planning->sector - 1);
    }
    if (status != WEND_OK) {
        return FAIL(timetable->error, WEND_ERROR_NO_PATH,
                    "%s: (%g, %g, %g) cannot be reached from (%g, %g, %g), where slot %u leaves off",
                    timetable_label(timetable, tracks[onto].shift.schedule_slot).text, XYZ(target->end), XYZ(start),
                    tracks[from].shift.schedule_slot);
    }
    wend__course_lead_onto(&transfer->course, target);
    transfer->onto = onto;
    transfer->onto_leg = onto_leg;
    course_touch(&tracks[from].course);
    tracks[from].course.stops.items[stop].exit = index;
    return WEND_OK;
}

// Adds a transfer from each stop of one shift to the next shift. With `anchor`, every NPC starts the next shift from
// its first stop and at the same time, whichever stop it comes from.
static wend_status timetable_connect(Timetable* timetable, uint32_t from, uint32_t onto, bool anchor) {
    wend_world* world = timetable->world;
    wend_status status = WEND_OK;
    for (uint32_t stop = 0; stop < world_track(world, from)->course.stops.count && status == WEND_OK; stop++) {
        const Track* tracks = world->tracks.items;
        if (tracks[from].course.stops.items[stop].leg == NO_INDEX) {
            continue;
        }
        // When only the stops that are on change, a loop goes on in order.
        const Course* next = &tracks[onto].course;
        const bool goes_on = !anchor && tracks[from].shift.schedule_slot == tracks[onto].shift.schedule_slot &&
                             tracks[from].course.loop_leg != 0;
        const uint32_t leg =
            goes_on
                ? next->stops
                      .items[wend__course_stop_from(next, stop + 1 < next->stops.count ? stop + 1 : next->loop_from)]
                      .leg
                : 0;
        status = timetable_add_transfer(timetable, from, stop, onto, leg);
        if (status == WEND_OK && anchor) {
            Track* moved = world->tracks.items;
            moved[onto].shift.grace =
                max_d(moved[onto].shift.grace, course_length(&moved[moved[from].course.stops.items[stop].exit].course));
        }
    }
    return status;
}

// Connects one lane's shifts, which follow one another in the track set from `first`.
static wend_status timetable_connect_lane(Timetable* timetable, uint32_t first) {
    uint32_t shifts[WEND_MAX_SLOTS] = {0};
    bool has_place = false;
    for (uint32_t i = 0, track = first; i < timetable->count; i++) {
        shifts[i] = track;
        has_place |= course_length(&world_track(timetable->world, track)->course) == 0;
        track = world_track(timetable->world, track)->next_in_set;
    }
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < timetable->count && status == WEND_OK; i++) {
        const uint32_t next = i + 1 < timetable->count ? i + 1 : 0;
        status = timetable_connect(timetable, shifts[i], shifts[next], next == 0 && !has_place);
    }
    return status;
}

wend_status wend__timetable_compile(wend_world* world, uint32_t root, const Booking* bookings, uint32_t count,
                                    const char* label, Planning* planning, wend_error* error) {
    Timetable timetable = {.world = world,
                           .last = root,
                           .label = label,
                           .planning = planning,
                           .names_slots = world_track(world, root)->kind == TRACK_SCHEDULE,
                           .error = error};
    if (!timetable_find_changes(&timetable, bookings, count)) {
        return FAIL(error, WEND_ERROR_LIMIT, "%s changes more than %d times a day", label, WEND_MAX_SLOTS);
    }
    const uint32_t lane_count = world_track(world, root)->course.lane_count;
    if (timetable_transfer_count(&timetable) * lane_count > MAX_TRANSFERS) {
        return FAIL(error, WEND_ERROR_LIMIT,
                    "%s has more than %d stops, counted in each of %u lanes and %u parts of the day", label,
                    MAX_TRANSFERS, lane_count, timetable.count);
    }
    uint32_t firsts[WEND_MAX_LANES] = {0};
    wend_status status = wend__world_need_routines(world) ? WEND_OK : FAIL_MEMORY(error);
    for (uint32_t lane = 0; lane < lane_count; lane++) {
        for (uint32_t i = 0; i < timetable.count && status == WEND_OK; i++) {
            status = timetable_add_shift(&timetable, i, lane);
            firsts[lane] = i == 0 ? timetable.last : firsts[lane];
        }
    }
    for (uint32_t lane = 0; lane < lane_count && timetable.count > 1 && status == WEND_OK; lane++) {
        status = timetable_connect_lane(&timetable, firsts[lane]);
    }
    return status;
}
