// From a route's stops to its legs.
#include "base/error.h"
#include "route/course.h"

#include <stdio.h>

#define MAX_COURSE_WAIT_SECONDS 1e9

typedef struct Compiler {
    Course* course;
    const wend_route_def* def;
    const wend_navgrid* grid; // null for a plain polyline
    wend_search* search;
    const wend_allocator* allocator;
    ARRAY(Location) locations; // of the stops
    uint32_t stop;             // where the legs so far end
    char label[128];           // the route, for messages
    wend_error* error;
} Compiler;

static wend_status compiler_check(const Compiler* compiler) {
    const wend_route_def* def = compiler->def;
    wend_error* error = compiler->error;
    const char* label = compiler->label;
    if (def->stops == NULL || def->stop_count == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has no stops", label);
    }
    if (def->stop_count > WEND_MAX_STOPS) {
        return FAIL(error, WEND_ERROR_LIMIT, "%s has more than %d stops", label, WEND_MAX_STOPS);
    }
    if ((uint32_t)def->mode > WEND_ROUTE_ONCE) {
        return FAIL(error, WEND_ERROR_INVALID, "%s has an unknown mode, %d", label, (int)def->mode);
    }
    if (def->loop_from >= def->stop_count) {
        return FAIL(error, WEND_ERROR_INVALID, "%s loops from stop %u, but its last is %u", label, def->loop_from,
                    def->stop_count - 1);
    }
    double waits = 0;
    for (uint32_t i = 0; i < def->stop_count; i++) {
        const wend_stop* stop = &def->stops[i];
        if (!vec_in_range(stop->position)) {
            return FAIL(error, WEND_ERROR_INVALID, "%s, stop %u: (%g, %g, %g) is not within %d m of the origin", label,
                        i, XYZ(stop->position), WEND_MAX_COORDINATE);
        }
        waits += stop->wait;
        if (!(stop->wait >= 0 && waits <= MAX_COURSE_WAIT_SECONDS)) {
            return FAIL(error, WEND_ERROR_INVALID,
                        "%s, stop %u: the wait is %g s; waits may not be negative, or add up to more than %g s", label,
                        i, (double)stop->wait, MAX_COURSE_WAIT_SECONDS);
        }
    }
    return WEND_OK;
}

static wend_status compiler_refuse_stop(const Compiler* compiler, uint32_t stop) {
    const wend_vec3 position = compiler->def->stops[stop].position;
    Location nearest;
    char hint[160] = "the level has none for this body";
    if (wend_navgrid_locate_anywhere(compiler->grid, vec_from(position), NO_INDEX, &nearest)) {
        const double distance = vec_distance(nearest.position, vec_from(position));
        (void)snprintf(hint, sizeof hint, "the nearest floor is at (%.2f, %.2f, %.2f), %.2f m away%s",
                       XYZ(nearest.position), distance, distance <= SNAP_REACH ? " but behind a wall or a floor" : "");
    }
    return FAIL(compiler->error, WEND_ERROR_NO_PATH, "%s, stop %u: no walkable ground within %g m of (%g, %g, %g); %s",
                compiler->label, stop, SNAP_REACH, XYZ(position), hint);
}

// Returns where the text starts, or NO_INDEX if memory ran out.
static uint32_t compiler_keep_text(const Compiler* compiler, const char* text) {
    Course* course = compiler->course;
    const size_t size = strlen(text) + 1;
    if (!ARRAY_RESERVE_MORE(compiler->allocator, course->text, size)) {
        return NO_INDEX;
    }
    memcpy(course->text.items + course->text.count, text, size);
    course->text.count += (uint32_t)size;
    return course->text.count - (uint32_t)size;
}

static wend_status compiler_take_stops(Compiler* compiler) {
    Course* course = compiler->course;
    const wend_route_def* def = compiler->def;
    if (!ARRAY_RESIZE(compiler->allocator, course->stops, def->stop_count) ||
        !ARRAY_RESIZE(compiler->allocator, course->stop_positions, def->stop_count) ||
        !ARRAY_RESIZE(compiler->allocator, compiler->locations, compiler->grid != NULL ? def->stop_count : 0) ||
        compiler_keep_text(compiler, def->name != NULL ? def->name : "") == NO_INDEX) {
        return FAIL_MEMORY(compiler->error);
    }
    course->stops.count = course->stop_positions.count = def->stop_count;
    for (uint32_t i = 0; i < def->stop_count; i++) {
        const wend_stop* stop = &def->stops[i];
        const bool named = stop->event != NULL && stop->event[0] != '\0';
        course->stops.items[i] = (CourseStop){NO_INDEX, named ? compiler_keep_text(compiler, stop->event) : NO_INDEX};
        if (named && course->stops.items[i].event == NO_INDEX) {
            return FAIL_MEMORY(compiler->error);
        }
        course->events |= WEND_EVENT_ARRIVED | (named && i >= def->loop_from ? WEND_EVENT_NAMED : 0U);
        course->stop_positions.items[i] = stop->position;
        if (compiler->grid != NULL) {
            Location* location = &compiler->locations.items[i];
            if (!wend_navgrid_locate(compiler->grid, vec_from(stop->position), SNAP_REACH, location)) {
                return compiler_refuse_stop(compiler, i);
            }
            course->stop_positions.items[i] = vec_round(location->position);
        }
    }
    return WEND_OK;
}

static bool compiler_stand(const Compiler* compiler, LegKind kind, wend_ticks wait) {
    Course* course = compiler->course;
    const Leg last = course->legs.items[course->legs.count - 1];
    const Leg leg = {.end = last.end,
                     .distance = last.distance,
                     .waited = last.waited + wait,
                     .waypoint = last.waypoint,
                     .stop = compiler->stop,
                     .kind = (uint8_t)kind};
    return ARRAY_PUSH(compiler->allocator, course->legs, leg);
}

// Makes the last leg the arrival at the present stop.
static void compiler_arrive(const Compiler* compiler) {
    Course* course = compiler->course;
    CourseStop* stop = &course->stops.items[compiler->stop];
    course->legs.items[course->legs.count - 1].arrives = true;
    stop->leg = min_u(stop->leg, course->legs.count - 1);
}

static bool compiler_wait(const Compiler* compiler) {
    const wend_ticks wait = wend_ticks_from_seconds(compiler->def->stops[compiler->stop].wait);
    return wait == 0 || compiler_stand(compiler, LEG_STAND, wait);
}

// Waits at the present stop, and goes on to another.
static wend_status compiler_go_to(Compiler* compiler, uint32_t stop) {
    Course* course = compiler->course;
    const wend_vec3* points = &course->stop_positions.items[stop];
    uint32_t count = 1;
    bool fits = compiler_wait(compiler);
    if (fits && compiler->grid != NULL) {
        const Location* locations = compiler->locations.items;
        fits = wend_search_between(compiler->search, compiler->grid, &locations[compiler->stop], &locations[stop]);
        if (fits && compiler->search->waypoints.count == 0) {
            return FAIL(compiler->error, WEND_ERROR_NO_PATH,
                        "%s, stop %u: (%g, %g, %g) cannot be reached from stop %u at (%g, %g, %g)", compiler->label,
                        stop, XYZ(*points), compiler->stop, XYZ(course->stop_positions.items[compiler->stop]));
        }
        points = compiler->search->waypoints.items;
        count = compiler->search->waypoints.count;
    }
    const uint32_t legs_before = course->legs.count;
    for (uint32_t i = 0; i < count && fits; i++) {
        fits = wend_course_move_to(course, compiler->allocator, LEG_MOVE, points[i], stop);
    }
    compiler->stop = stop;
    if (!fits || (course->legs.count == legs_before && !compiler_stand(compiler, LEG_STAND, 0))) {
        return FAIL_MEMORY(compiler->error);
    }
    if (course_length(course) > MAX_COURSE_LENGTH) {
        return FAIL(compiler->error, WEND_ERROR_LIMIT, "%s is longer than %.0f km by stop %u", compiler->label,
                    MAX_COURSE_LENGTH / 1000, stop);
    }
    compiler_arrive(compiler);
    return WEND_OK;
}

// Leads from the last stop back to the first of the loop. A lap that would take no time is left out.
static wend_status compiler_close_loop(Compiler* compiler) {
    Course* course = compiler->course;
    const wend_route_def* def = compiler->def;
    const uint32_t open_count = course->legs.count;
    wend_status status = WEND_OK;
    do {
        const bool back = def->mode == WEND_ROUTE_PING_PONG && compiler->stop > def->loop_from;
        status = compiler_go_to(compiler, back ? compiler->stop - 1 : def->loop_from);
    } while (status == WEND_OK && compiler->stop != def->loop_from);

    const uint32_t before_loop = course->stops.items[def->loop_from].leg;
    const Leg* first = &course->legs.items[before_loop];
    const Leg* last = &course->legs.items[course->legs.count - 1];
    if (last->distance > first->distance || last->waited > first->waited) {
        course->loop_leg = before_loop + 1;
    } else {
        course->legs.count = open_count;
        compiler->stop = def->stop_count - 1;
    }
    return status;
}

static bool compiler_list_waypoints(const Compiler* compiler) {
    Course* course = compiler->course;
    const uint32_t count = course->legs.items[course->legs.count - 1].waypoint + 1;
    if (!ARRAY_RESIZE(compiler->allocator, course->waypoints, count)) {
        return false;
    }
    course->waypoints.count = count;
    for (uint32_t i = 0; i < course->legs.count; i++) {
        course->waypoints.items[course->legs.items[i].waypoint] = course->legs.items[i].end;
    }
    return true;
}

static wend_status compiler_lay_legs(Compiler* compiler) {
    Course* course = compiler->course;
    if (!wend_course_begin(course, compiler->allocator, course->stop_positions.items[0])) {
        return FAIL_MEMORY(compiler->error);
    }
    compiler_arrive(compiler);
    wend_status status = WEND_OK;
    for (uint32_t i = 1; i < compiler->def->stop_count && status == WEND_OK; i++) {
        status = compiler_go_to(compiler, i);
    }
    if (status == WEND_OK && compiler->def->mode != WEND_ROUTE_ONCE) {
        status = compiler_close_loop(compiler);
    }
    if (status != WEND_OK) {
        return status;
    }
    const bool fits = (course->loop_leg != 0 || (compiler_wait(compiler) && compiler_stand(compiler, LEG_END, 0))) &&
                      ARRAY_RESIZE(compiler->allocator, course->legs, course->legs.count) &&
                      compiler_list_waypoints(compiler);
    return fits ? WEND_OK : FAIL_MEMORY(compiler->error);
}

wend_status wend_course_compile(Course* course, const wend_route_def* def, const wend_navgrid* grid,
                                wend_search* search, wend_error* error) {
    *course = (Course){.mode = def->mode, .loop_from = def->loop_from};
    Compiler compiler = {.course = course,
                         .def = def,
                         .grid = grid,
                         .search = search,
                         .allocator = &search->allocator,
                         .label = "the route",
                         .error = error};
    if (def->name != NULL && def->name[0] != '\0') {
        (void)snprintf(compiler.label, sizeof compiler.label, "route \"%.100s\"", def->name);
    }
    wend_status status = compiler_check(&compiler);
    status = status == WEND_OK ? compiler_take_stops(&compiler) : status;
    status = status == WEND_OK ? compiler_lay_legs(&compiler) : status;
    ARRAY_RELEASE(compiler.allocator, compiler.locations);
    return status;
}
