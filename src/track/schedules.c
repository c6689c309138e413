// The public calls on schedules.
#include "base/error.h"
#include "base/sort.h"
#include "track/compile.h"
#include "world/check.h"
#include "world/rebake.h"

#include <stdio.h>

typedef ARRAY(Booking) Bookings;

wend_schedule_def wend_schedule_def_default(void) {
    return (wend_schedule_def){0};
}

static bool booking_goes_before(const Booking* a, const Booking* b) {
    return a->hour < b->hour;
}

DEFINE_SORT(bookings_sort, Booking, booking_goes_before)

static wend_status booking_from_slot(wend_world* world, const wend_slot* slot, uint32_t navgrid, bool deferred,
                                     const char* label, Booking* booking, wend_error* error) {
    if (!RESERVED_IS_CLEAR(slot, wend_slot, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!(slot->hour >= 0 && slot->hour <= 24)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s starts at hour %g; hours run from 0 to 24", label,
                    (double)slot->hour);
    }
    booking->hour = slot->hour < 24 ? slot->hour : 0;
    booking->route = slot->route;
    if (slot->route.id == 0) {
        wend_stop place = slot->place;
        place.wait = 0;
        place.hours = (wend_hours){0};
        const wend_route_def def = {.stops = &place, .stop_count = 1, .mode = WEND_ROUTE_ONCE, .deferred = deferred};
        const wend_navgrid* grid = world_navgrid_if_any(world, navgrid);
        const wend_status status = wend__course_take_stops(&booking->stops, &def, &world->seating.entrances, grid,
                                                           label, &world->allocator, error);
        return status == WEND_OK ? wend__world_admit_stops(world, &place, 1, error) : status;
    }
    uint32_t root = 0;
    if (wend__route_find(world, slot->route, &root, NULL) != WEND_OK) {
        return FAIL(error, WEND_ERROR_HANDLE, "%s has a route that is not in this world", label);
    }
    if (world_track(world, root)->navgrid != navgrid) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has a route that was not planned on the schedule's navgrid", label);
    }
    return wend__course_copy_stops(&booking->stops, &world_track(world, root)->course, &world->allocator)
               ? WEND_OK
               : FAIL_MEMORY(error);
}

static wend_status schedule_compile(wend_world* world, uint32_t root, const wend_schedule_def* def, Bookings* bookings,
                                    wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_schedule_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Label label = wend__label_of("schedule", def->name);
    if (def->slots == NULL || def->slot_count == 0 || def->slot_count > WEND_MAX_SLOTS) {
        return FAIL(error, def->slot_count > WEND_MAX_SLOTS ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID,
                    "%s needs from 1 to %d slots", label.text, WEND_MAX_SLOTS);
    }
    bool ok = ARRAY_RESIZE(&world->allocator, *bookings, def->slot_count);
    for (uint32_t i = 0; i < def->slot_count && ok; i++) {
        ok = def->slots[i].route.id != 0 || world_rebake_at_stop(world, def->slots[i].place.position);
    }
    wend_status status = ok ? WEND_OK : FAIL_MEMORY(error);
    Track* track = world_track(world, root);
    track->course.lane_count = 1;
    for (uint32_t i = 0; i < def->slot_count && status == WEND_OK; i++) {
        Label slot_label;
        (void)snprintf(slot_label.text, sizeof slot_label.text, "%.120s, slot %u", label.text, i);
        Booking* booking = &bookings->items[bookings->count++];
        *booking = (Booking){.slot = i};
        status =
            booking_from_slot(world, &def->slots[i], track->navgrid, def->deferred, slot_label.text, booking, error);
        track->course.lane_count =
            booking->stops.lane_count > track->course.lane_count ? booking->stops.lane_count : track->course.lane_count;
    }
    if (status != WEND_OK) {
        return status;
    }
    bookings_sort(bookings->items, bookings->count);
    for (uint32_t i = 0; i < bookings->count && bookings->count > 1; i++) {
        const Booking* booking = &bookings->items[i];
        const Booking* next = &bookings->items[(i + 1) % bookings->count];
        if (world_hour_ticks(world, booking->hour) == world_hour_ticks(world, next->hour)) {
            return FAIL(error, WEND_ERROR_INVALID, "%s, slot %u and slot %u both start at hour %g", label.text,
                        booking->slot, next->slot, next->hour);
        }
    }
    Planning planning = planning_of(def->deferred);
    status = wend__timetable_compile(world, root, bookings->items, bookings->count, label.text, &planning, error);
    return status != WEND_OK || wend__track_set_register(world, root) ? status : FAIL_MEMORY(error);
}

wend_status wend_schedule_create(wend_world* world, const wend_schedule_def* def, wend_schedule* schedule,
                                 wend_error* error) {
    if (schedule != NULL) {
        *schedule = (wend_schedule){0};
    }
    if (world == NULL || def == NULL || schedule == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t navgrid = NO_INDEX;
    if ((def->navgrid != NULL || world->navgrids.count > 0) &&
        wend__navgrid_find(world, def->navgrid, &navgrid, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    if (wend__filter_find(world, def->filter, error) != WEND_OK) {
        return WEND_ERROR_HANDLE;
    }
    const uint32_t root =
        (def->deferred || world_rebake_all(world)) && pool_reserve(&world->tracks.schedule_pool, &world->allocator)
            ? wend__track_add(world, TRACK_SCHEDULE, NO_INDEX, navgrid)
            : NO_INDEX;
    if (root == NO_INDEX) {
        return FAIL_MEMORY(error);
    }
    world_track(world, root)->filter = (uint8_t)def->filter.id;
    Bookings bookings = {0};
    const Checkpoint checkpoint = world_checkpoint(world);
    const wend_status status =
        wend__world_keep_if_ok(world, checkpoint, schedule_compile(world, root, def, &bookings, error));
    for (uint32_t i = 0; i < bookings.count; i++) {
        wend__course_release(&bookings.items[i].stops, &world->allocator);
    }
    ARRAY_RELEASE(&world->allocator, bookings);
    if (status != WEND_OK) {
        wend__track_free(world, root);
        return status;
    }
    schedule->id = pool_handle(&world->tracks.schedule_pool, pool_take(&world->tracks.schedule_pool, root));
    world_track(world, root)->schedule = *schedule;
    world_track(world, root)->users = 1;
    world->tracks.version++;
    return WEND_OK;
}

wend_status wend_schedule_destroy(wend_world* world, wend_schedule schedule, wend_error* error) {
    uint32_t root = 0;
    const wend_status status = wend__schedule_find(world, schedule, &root, error);
    if (status == WEND_OK) {
        pool_give_back(&world->tracks.schedule_pool, pool_find(&world->tracks.schedule_pool, schedule.id));
        wend__track_release(world, root);
        world->tracks.version++;
    }
    return status;
}

// Adds the transfers from a shift to another slot to that slot's description.
static void shift_describe_transfers(const wend_world* world, const Track* shift, uint32_t slot, wend_slot_info* info) {
    for (uint32_t i = 0; i < shift->course.stops.count && shift->shift.schedule_slot != slot; i++) {
        const uint32_t exit = shift->course.stops.items[i].exit;
        if (exit != NO_INDEX && world_track(world, world_track(world, exit)->onto)->shift.schedule_slot == slot) {
            info->transfer = max_d(info->transfer, course_length(&world_track(world, exit)->course));
            info->no_path |= track_is_unplanned(world_track(world, exit));
        }
    }
}

wend_status wend_schedule_get_slot(const wend_world* world, wend_schedule schedule, uint32_t slot, wend_slot_info* info,
                                   wend_error* error) {
    if (info == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t root = 0;
    const wend_status status = wend__schedule_find(world, schedule, &root, error);
    if (status != WEND_OK) {
        return status;
    }
    wend_ticks duration = 0;
    wend_slot_info found = {0};
    const Track* tracks = world->tracks.items;
    for (uint32_t i = tracks[root].next_in_set; i != NO_INDEX && tracks[i].kind == TRACK_VARIANT;
         i = tracks[i].next_in_set) {
        if (tracks[i].lane == 0 && tracks[i].shift.schedule_slot == slot) {
            duration += track_is_timed(&tracks[i]) ? tracks[i].shift.duration : world->day;
        }
        found.no_path |= tracks[i].shift.schedule_slot == slot && track_is_unplanned(&tracks[i]);
        shift_describe_transfers(world, &tracks[i], slot, &found);
    }
    if (duration == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "the schedule has no slot %u", slot);
    }
    *info = (wend_slot_info){.seconds = wend_ticks_to_seconds(duration),
                             .transfer = found.transfer,
                             .pending = track_set_is_pending(&tracks[root]),
                             .no_path = found.no_path && !track_set_is_pending(&tracks[root])};
    return WEND_OK;
}

const Track* wend__schedule_slot_shift(const wend_world* world, uint32_t root, uint32_t slot) {
    const Track* tracks = world->tracks.items;
    const Track* found = NULL;
    const Track* before = NULL;
    for (uint32_t i = tracks[root].next_in_set; i != NO_INDEX && tracks[i].kind == TRACK_VARIANT && tracks[i].lane == 0;
         i = tracks[i].next_in_set) {
        if (tracks[i].shift.schedule_slot == slot && (before == NULL || before->shift.schedule_slot != slot)) {
            found = &tracks[i]; // a slot that crosses midnight is found twice, and begins at the second
        }
        before = &tracks[i];
    }
    return found;
}
