// Compiling a route to its track set.
#include "track/compile.h"
#include "base/error.h"
#include "route/refine.h"
#include "world/check.h"
#include "world/members.h"
#include "world/rebake.h"
#include "world/track_index.h"

void wend__track_set_ask_mending(wend_world* world, uint32_t root) {
    world_track(world, root)->asked_again = world_track(world, root)->to_mend;
    if (!world_track(world, root)->to_mend) {
        WEND_ASSERT(world->repairs.mending.count < world->repairs.mending.capacity);
        world_track(world, root)->to_mend = true;
        world_track(world, root)->asked_at = world->time;
        world->repairs.mending.items[world->repairs.mending.count++] = root;
    }
}

// Invalidates the legs that stand on a stale tile, or in an absent sector. No path that was laid crosses such ground.
// A derived set has the proof of its origin for an absent sector.
static void course_invalidate_stale(Course* course, const wend_navgrid* grid, bool is_derived) {
    const bool may_be_absent = level_is_streamed(grid->level) && !is_derived;
    for (uint32_t i = 0; i < course->legs.count && (grid->live->stale.count > 0 || may_be_absent); i++) {
        const Vec place = vec_from(course->legs.items[i].end);
        const TileSpan span = navgrid_tiles_within(grid, place, place);
        const uint32_t tile = span.width * span.depth > 0 ? navgrid_span_tile(grid, span, 0) : NO_INDEX;
        Location location;
        if (leg_stands(&course->legs.items[i]) &&
            ((tile != NO_INDEX && navgrid_tile_is_stale(grid, tile)) ||
             (may_be_absent && navgrid_awaited_near(grid, place, SNAP_REACH) != NO_INDEX &&
              !wend__navgrid_locate_past_doors(grid, place, SNAP_REACH, &location)))) {
            course_invalidate_leg(course, i);
        }
    }
}

// Room for mending must have been made.
static void track_register(wend_world* world, uint32_t index) {
    Track* track = world_track(world, index);
    const wend_navgrid* grid = track_navgrid(world, track);
    Track* root = world_track(world, track->root);
    root->asked_at = root->to_mend ? root->asked_at : world->time;
    track->sway = track->course.legs.count > 0 ? wend__course_sway(&track->course) : 0;
    wend__track_index_add(world, index);
    if (grid != NULL && navgrid_has_changed(grid) && track->course.legs.count > 0) {
        course_invalidate_stale(&track->course, grid, root->origin != 0);
        wend__course_invalidate_at_doors(&track->course, grid, track->filter);
    }
    if (track->course.invalid_end != 0) {
        wend__track_set_ask_mending(world, track->root);
    }
}

static bool track_set_has_invalid_legs(const wend_world* world, uint32_t root) {
    bool any = false;
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        any |= world_track(world, i)->course.invalid_end != 0;
    }
    return any;
}

static bool world_reserve_mending(wend_world* world, bool leaves_unplanned) {
    return (!leaves_unplanned || wend__world_need_entity_links(world)) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->has_entity_links);
}

bool wend__track_set_register(wend_world* world, uint32_t root) {
    world_track(world, root)->pending = track_set_has_invalid_legs(world, root);
    if (!world_reserve_mending(world, world_track(world, root)->pending)) {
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
    Planning planning = planning_of(def->deferred);
    Layout layout = track_layout(world, world_track(world, root), label.text, &planning);
    wend_status status = wend__course_take_stops(course, def, &world->seating.entrances, layout.grid, label.text,
                                                 &world->allocator, error);
    status = status == WEND_OK ? wend__world_admit_stops(world, def->stops, def->stop_count, error) : status;
    status = status == WEND_OK ? wend__course_lay(course, &layout, error) : status;
    const Booking all_day = {.stops = *course};
    if (status == WEND_OK && wend__course_has_hours(course)) {
        return wend__timetable_compile(world, root, &all_day, 1, label.text, &planning, error);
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
    world_track(world, *root)->filter = (uint8_t)def->filter.id;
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
    // Only a search can tell whether a link has a way back, and the call must say so.
    const bool has_links = (world_track(world, root)->course.events & WEND_EVENT_LINK_ENTERED) != 0;
    if ((has_links && !world_rebake_all(world)) || !world_reserve_mending(world, false)) {
        return FAIL_MEMORY(error);
    }
    const Track* track = world_track(world, root);
    const Label label = wend__label_of("route", track->course.text.items);
    Planning planning = {.limit = has_links ? NO_WORK_LIMIT : world->work_budget};
    Layout layout = track_layout(world, track, label.text, &planning);
    layout.lane = lane % track->course.lane_count;
    layout.reversed = true;
    uint32_t variant = root;
    const wend_status status = wend__variant_add(world, &track->course, &layout, &variant, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!world_reserve_mending(world, world_track(world, variant)->course.invalid_end != 0)) {
        world_track(world, root)->next_in_set = world_track(world, variant)->next_in_set;
        world_track(world, variant)->next_in_set = NO_INDEX;
        wend__track_free(world, variant);
        return FAIL_MEMORY(error);
    }
    track_register(world, variant);
    return WEND_OK;
}

void wend__errand_move_stop(wend_world* world, uint32_t root, wend_vec3 place) {
    Track* track = world_track(world, root);
    Course* course = &track->course;
    course_touch(course);
    for (uint32_t i = 0; i < course->legs.count; i++) {
        WEND_ASSERT(leg_length(&course->legs.items[i]) == 0);
        course->legs.items[i].end = place;
        course->legs.items[i].flags = 0;
        course->legs.items[i].doorway = false;
    }
    course->stop_positions.items[0] = course->waypoints.items[0] = place;
    course->stops.items[0].home = course->stops.items[0].middle = place;
    course->bounds = (wend_bounds){place, place};
    course->invalid_end = 0;
    if (track->navgrid != NO_INDEX && world->overlay->props.opening_count > 0) {
        wend__course_flag_doorways(course, track_navgrid(world, track), track->filter, 0);
    }
    track->reach = course->bounds;
    wend__track_index_add(world, root);
}
