// Compiling a route to its track set.
#include "track/compile.h"
#include "base/error.h"
#include "world/check.h"
#include "world/rebake.h"
#include "world/track_index.h"

void wend__track_set_ask_mending(wend_world* world, uint32_t root) {
    if (!world_track(world, root)->to_mend) {
        WEND_ASSERT(world->repairs.mending.count < world->repairs.mending.capacity);
        world_track(world, root)->to_mend = true;
        world_track(world, root)->asked_at = world->time;
        world->repairs.mending.items[world->repairs.mending.count++] = root;
    }
}

// Invalidates a course that starts on a stale tile. Only an errand is laid while tiles are stale, and all of its legs
// stand at its stop.
static bool course_invalidate_stale(Course* course, const wend_navgrid* grid) {
    const Vec place = vec_from(course->legs.items[0].end);
    const TileSpan span = navgrid_tiles_within(grid, place, place);
    const uint32_t tile = span.width * span.depth > 0 ? navgrid_span_tile(grid, span, 0) : NO_INDEX;
    const bool stale = tile != NO_INDEX && navgrid_tile_is_stale(grid, tile);
    for (uint32_t i = 0; i < course->legs.count && stale; i++) {
        course_invalidate_leg(course, i);
    }
    return stale;
}

// Room for mending must have been made.
static void track_register(wend_world* world, uint32_t index) {
    Track* track = world_track(world, index);
    const wend_navgrid* grid = track_navgrid(world, track);
    wend__track_index_add(world, index);
    if (grid != NULL && navgrid_has_changed(grid) && track->course.legs.count > 0 &&
        (course_invalidate_stale(&track->course, grid) || wend__course_invalidate_at_doors(&track->course, grid))) {
        wend__track_set_ask_mending(world, track->root);
    }
}

bool wend__track_set_register(wend_world* world, uint32_t root) {
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->has_entity_links)) {
        return false;
    }
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        track_register(world, i);
    }
    return true;
}

static wend_status route_compile_track_set(wend_world* world, uint32_t root, const wend_route_def* def,
                                           wend_error* error) {
    const Label label = wend__label_of("route", def->name);
    Course* course = &world_track(world, root)->course;
    Layout layout = track_layout(world, world_track(world, root), label.text);
    wend_status status = wend__course_take_stops(course, def, layout.grid, label.text, &world->allocator, error);
    status = status == WEND_OK ? wend__check_stop_animations(world, def->stops, def->stop_count, error) : status;
    status = status == WEND_OK ? wend__course_lay(course, &layout, error) : status;
    const Booking all_day = {.stops = *course};
    if (status == WEND_OK && wend__course_has_hours(course)) {
        return wend__timetable_compile(world, root, &all_day, 1, label.text, error);
    }
    uint32_t last = root;
    for (layout.lane = 0; status == WEND_OK && def->lane_count > 1 && layout.lane < def->lane_count; layout.lane++) {
        status = wend__variant_add(world, &all_day.stops, &layout, &last, error);
    }
    return status;
}

wend_status wend__route_compile(wend_world* world, const wend_route_def* def, TrackKind kind, uint32_t navgrid,
                                uint32_t* root, wend_error* error) {
    *root = wend__track_add(world, kind, NO_INDEX, navgrid);
    if (*root == NO_INDEX) {
        return FAIL_MEMORY(error);
    }
    world_track(world, *root)->filter = (uint32_t)def->filter.id;
    const Checkpoint checkpoint = world_checkpoint(world);
    wend_status status = route_compile_track_set(world, *root, def, error);
    status = status != WEND_OK || wend__track_set_register(world, *root) ? status : FAIL_MEMORY(error);
    wend__world_keep_if_ok(world, checkpoint, status);
    if (status != WEND_OK) {
        wend__track_free(world, *root);
    }
    return status;
}

wend_status wend__route_need_reversed(wend_world* world, uint32_t root, uint32_t lane, wend_error* error) {
    wend_ticks shift_end = 0;
    if (wend__track_choose(world, root, lane, true, 0, &shift_end) != NO_INDEX) {
        return WEND_OK;
    }
    if (!world_rebake_all(world) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->has_entity_links)) {
        return FAIL_MEMORY(error);
    }
    const Track* track = world_track(world, root);
    const Label label = wend__label_of("route", track->course.text.items);
    Layout layout = track_layout(world, track, label.text);
    layout.lane = lane % track->course.lane_count;
    layout.reversed = true;
    uint32_t variant = root;
    const wend_status status = wend__variant_add(world, &track->course, &layout, &variant, error);
    if (status == WEND_OK) {
        track_register(world, variant);
    }
    return status;
}
