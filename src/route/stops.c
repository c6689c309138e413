// A route's stops: checked, snapped and copied.
#include "base/error.h"
#include "route/course.h"
#include "route/facing.h"

#include <stdio.h>

#define MAX_LANE_SPACING 10.0F

static bool hours_are_valid(wend_hours hours) {
    return hours.from >= 0 && hours.from <= 24 && hours.to >= 0 && hours.to <= 24;
}

static wend_status route_check(const wend_route_def* def, const char* label, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_route_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (def->stops == NULL || def->stop_count == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has no stops", label);
    }
    if (def->stop_count > WEND_MAX_STOPS || def->lane_count > WEND_MAX_LANES) {
        return FAIL(error, WEND_ERROR_LIMIT, "%s has more than %d stops or %d lanes", label, WEND_MAX_STOPS,
                    WEND_MAX_LANES);
    }
    if ((uint32_t)def->mode > WEND_ROUTE_ONCE) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has an unknown mode, %d", label, (int)def->mode);
    }
    if (def->loop_from >= def->stop_count) {
        return FAIL(error, WEND_ERROR_INVALID, "%s loops from stop %u, but its last is %u", label, def->loop_from,
                    def->stop_count - 1);
    }
    if (!hours_are_valid(def->hours)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s is on from %g to %g; hours run from 0 to 24", label,
                    (double)def->hours.from, (double)def->hours.to);
    }
    if (def->lane_count > 1 && !(def->plan && def->lane_spacing > 0 && def->lane_spacing <= MAX_LANE_SPACING)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "%s has lanes, so it must be planned, with a spacing above 0 and up to %g m", label,
                    (double)MAX_LANE_SPACING);
    }
    return WEND_OK;
}

// `waits` is the sum of the waits so far, this one included.
static wend_status stop_check(const wend_stop* stop, double waits, const char* label, uint32_t index,
                              wend_error* error) {
    if (!RESERVED_IS_CLEAR(stop, wend_stop, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!vec_in_range(stop->position)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s, stop %u: (%g, %g, %g) is not within %d m of the origin", label,
                    index, XYZ(stop->position), WEND_MAX_COORDINATE);
    }
    if (!(stop->wait >= 0 && waits <= MAX_COURSE_WAIT_SECONDS / 2)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "%s, stop %u: the wait is %g s; waits may not be negative, or add up to more than %g s", label,
                    index, (double)stop->wait, MAX_COURSE_WAIT_SECONDS / 2);
    }
    if (!hours_are_valid(stop->hours) || !vec_within(vec_from(stop->facing), 0x1p100)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s, stop %u: its hours must be from 0 to 24, and its facing finite",
                    label, index);
    }
    if (!(stop->spread >= 0 && stop->spread <= MAX_SPREAD)) {
        return FAIL(error, WEND_ERROR_INVALID, "%s, stop %u: the spread is %g m; it must be from 0 to %g", label, index,
                    (double)stop->spread, (double)MAX_SPREAD);
    }
    return WEND_OK;
}

// The merged part that a route's stops prefer: that of the first stop that stands on its ground, or else the largest
// that any stop is nearest to.
static uint32_t stops_choose_part(const Course* course, const wend_navgrid* grid) {
    uint32_t part = NO_INDEX;
    for (uint32_t i = 0; i < course->stops.count && course->stops.count > 1; i++) {
        const Vec point = vec_from(course->stop_positions.items[i]);
        Location nearest;
        if (wend__navgrid_locate_past_doors(grid, point, SNAP_REACH, &nearest)) {
            if (wend__location_is_at(grid, &nearest, point)) {
                return region_merged_part(grid, nearest.region);
            }
            part = min_u(part, region_merged_part(grid, nearest.region));
        }
    }
    return part;
}

// With `defers`, a stop whose sector is not there stays as it is, and is snapped when its route is mended.
static wend_status stop_snap(wend_vec3* position, const wend_navgrid* grid, uint32_t part, bool defers,
                             const char* label, uint32_t index, wend_error* error) {
    Location nearest;
    if (wend__navgrid_locate_past_doors(grid, vec_from(*position), SNAP_REACH, &nearest)) {
        if (part != NO_INDEX) {
            wend__location_prefer_part(grid, vec_from(*position), SNAP_REACH, DOORS_IGNORED, part, &nearest);
        }
        *position = vec_round(nearest.position);
        return WEND_OK;
    }
    const uint32_t sector = navgrid_awaited_near(grid, vec_from(*position), SNAP_REACH);
    if (sector != NO_INDEX) {
        return defers ? WEND_OK : wend__fail_absent(error, label, sector);
    }
    char hint[160] = "the level has none for this body";
    if (wend__navgrid_locate_anywhere(grid, vec_from(*position), NO_INDEX, &nearest)) {
        const double distance = vec_distance(nearest.position, vec_from(*position));
        (void)snprintf(hint, sizeof hint, "the nearest floor is at (%.2f, %.2f, %.2f), %.2f m away%s",
                       XYZ(nearest.position), distance, distance <= SNAP_REACH ? " but behind a wall or a floor" : "");
    }
    return FAIL(error, WEND_ERROR_NO_PATH, "%s, stop %u: no walkable ground within %g m of (%g, %g, %g); %s", label,
                index, SNAP_REACH, XYZ(*position), hint);
}

// Returns where the text starts, or NO_INDEX if memory ran out.
static uint32_t course_keep_text(Course* course, const wend_allocator* allocator, const char* text) {
    const size_t size = strlen(text) + 1;
    if (!ARRAY_RESERVE_MORE(allocator, course->text, size)) {
        return NO_INDEX;
    }
    memcpy(course->text.items + course->text.count, text, size);
    course->text.count += (uint32_t)size;
    return course->text.count - (uint32_t)size;
}

static bool course_add_stop(Course* course, const wend_allocator* allocator, const wend_stop* stop,
                            const Entrances* entrances) {
    const bool named = stop->event != NULL && stop->event[0] != '\0';
    const CourseStop kept = {.wait = wend_ticks_from_seconds(stop->wait),
                             .value = stop->value,
                             .hours = stop->hours,
                             .event = named ? course_keep_text(course, allocator, stop->event) : NO_INDEX,
                             .leg = NO_INDEX,
                             .exit = NO_INDEX,
                             .animation = (uint16_t)stop->animation.id,
                             .heading = heading_of(vec2_xz(vec_from(stop->facing))),
                             .seats = (uint16_t)stop->seats.id,
                             .faces = stop->facing.x != 0 || stop->facing.z != 0,
                             .spread = stop->seats.id == 0 ? stop->spread : 0};
    course->stops.items[course->stops.count++] = kept;
    course->stop_positions.items[course->stop_positions.count++] =
        kept.seats != 0 ? entrances->items[kept.seats - 1] : stop->position;
    return !named || kept.event != NO_INDEX;
}

// Checks what a stop needs of its world.
static wend_status stop_check_sharing(const wend_stop* stop, const Entrances* entrances, const wend_navgrid* grid,
                                      const char* label, uint32_t index, wend_error* error) {
    if (stop->seats.id > entrances->count) {
        return FAIL(error, WEND_ERROR_HANDLE, "%s, stop %u: its seats are not in this world", label, index);
    }
    return grid != NULL || (stop->seats.id == 0 && stop->spread == 0)
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "%s, stop %u: seats and a spread need a planned route", label, index);
}

wend_status wend__course_take_stops(Course* course, const wend_route_def* def, const Entrances* entrances,
                                    const wend_navgrid* grid, const char* label, const wend_allocator* allocator,
                                    wend_error* error) {
    const bool lanes = def->lane_count > 1;
    *course = (Course){.mode = def->mode,
                       .loop_from = def->loop_from,
                       .hours = def->hours,
                       .lane_count = lanes ? def->lane_count : 1,
                       .lane_spacing = lanes ? def->lane_spacing : 0};
    wend_status status = route_check(def, label, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!ARRAY_RESIZE(allocator, course->stops, def->stop_count) ||
        !ARRAY_RESIZE(allocator, course->stop_positions, def->stop_count) ||
        course_keep_text(course, allocator, def->name != NULL ? def->name : "") == NO_INDEX) {
        return FAIL_MEMORY(error);
    }
    double waits = 0;
    for (uint32_t i = 0; i < def->stop_count && status == WEND_OK; i++) {
        waits += def->stops[i].wait;
        status = stop_check(&def->stops[i], waits, label, i, error);
        status = status == WEND_OK ? stop_check_sharing(&def->stops[i], entrances, grid, label, i, error) : status;
        if (status == WEND_OK && !course_add_stop(course, allocator, &def->stops[i], entrances)) {
            status = FAIL_MEMORY(error);
        }
    }
    const uint32_t part = status == WEND_OK && grid != NULL ? stops_choose_part(course, grid) : NO_INDEX;
    for (uint32_t i = 0; i < def->stop_count && status == WEND_OK && grid != NULL; i++) {
        status = stop_snap(&course->stop_positions.items[i], grid, part, def->deferred, label, i, error);
        course->stops.items[i].middle = course->stops.items[i].home = course->stop_positions.items[i];
    }
    return status;
}

bool wend__course_copy_stops(Course* course, const Course* source, const wend_allocator* allocator) {
    *course = (Course){.mode = source->mode,
                       .loop_from = source->loop_from,
                       .hours = source->hours,
                       .lane_count = source->lane_count,
                       .lane_spacing = source->lane_spacing};
    return ARRAY_COPY(allocator, course->stops, source->stops) &&
           ARRAY_COPY(allocator, course->stop_positions, source->stop_positions) &&
           ARRAY_COPY(allocator, course->text, source->text);
}

bool wend__course_has_hours(const Course* course) {
    bool all_day = hours_are_all_day(course->hours);
    for (uint32_t i = 0; i < course->stops.count; i++) {
        all_day &= hours_are_all_day(course->stops.items[i].hours);
    }
    return !all_day;
}
