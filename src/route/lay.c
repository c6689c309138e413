// From a course's stops to its legs.
#include "base/error.h"
#include "route/span.h"

typedef struct Paver {
    SpanBuilder builder;
    const wend_allocator* allocator;
    ARRAY(Visit) visits;
    uint32_t loop_visit; // the first that is no lead-in
    uint32_t visit;      // where the legs so far end
} Paver;

static wend_status paver_list_visits(Paver* paver) {
    Course* course = paver->builder.course;
    const Layout* layout = paver->builder.layout;
    const uint32_t count = course->stops.count;
    if (!ARRAY_RESIZE(paver->allocator, paver->visits, count)) {
        return FAIL_MEMORY(paver->builder.error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t stop = layout->reversed ? count - 1 - i : i;
        CourseStop* kept = &course->stops.items[stop];
        kept->leg = kept->exit = NO_INDEX;
        const bool lead_in = stop < course->loop_from && course->mode != WEND_ROUTE_ONCE;
        const bool on =
            !layout->timed || (hours_hold(course->hours, layout->hour) && hours_hold(kept->hours, layout->hour));
        if (on && !(lead_in && layout->reversed)) {
            paver->visits.items[paver->visits.count++] = (Visit){.stop = stop};
            paver->loop_visit += lead_in;
        }
    }
    if (paver->visits.count == 0) { // it only stands at the first stop, which is off
        course->stops.items[0].wait = 0;
        course->stops.items[0].event = NO_INDEX;
        paver->visits.items[paver->visits.count++] = (Visit){.stop = 0};
    }
    paver->loop_visit = min_u(paver->loop_visit, paver->visits.count - 1);
    return WEND_OK;
}

// Finds the visits on the navgrid, and moves the stops to the lane.
static wend_status paver_locate_visits(Paver* paver) {
    const wend_navgrid* grid = paver->builder.layout->grid;
    Visit* visits = paver->visits.items;
    const uint32_t count = grid != NULL ? paver->visits.count : 0;
    wend_vec3* positions = paver->builder.course->stop_positions.items;
    for (uint32_t i = 0; i < count; i++) {
        if (!wend__navgrid_locate_past_doors(grid, vec_from(positions[visits[i].stop]), SNAP_REACH,
                                             &visits[i].middle)) {
            return FAIL(paver->builder.error, WEND_ERROR_NO_PATH, "%s, stop %u is off the navgrid",
                        paver->builder.layout->label, visits[i].stop);
        }
        if (region_cost(grid, &paver->builder.layout->rules, visits[i].middle.region).banned) {
            return FAIL(paver->builder.error, WEND_ERROR_NO_PATH, "%s, stop %u is in an area that its filter bans",
                        paver->builder.layout->label, visits[i].stop);
        }
        visits[i].own = visits[i].middle;
    }
    Vec2 way = {0};
    for (uint32_t i = 0; i < count && span_has_lane(&paver->builder); i++) {
        // Across the way by which it is left or, for the last, reached.
        const bool last = i + 1 == count;
        const wend_status status = last ? WEND_OK : wend__span_plan_middle(&paver->builder, &visits[i], &visits[i + 1]);
        if (status != WEND_OK) {
            return status;
        }
        const PathResult* path = paver->builder.path;
        if (count > 1 && path->waypoints.count > 1) {
            const wend_vec3* points = path->waypoints.items + (last ? path->waypoints.count - 2 : 0);
            way = vec2_xz(vec_sub(vec_from(points[1]), vec_from(points[0])));
        }
        visits[i].own = wend__lane_beside(&paver->builder, &visits[i].middle, way);
        positions[visits[i].stop] = vec_round(visits[i].own.position);
        paver->builder.course->stops.items[visits[i].stop].home = positions[visits[i].stop];
    }
    return WEND_OK;
}

static bool paver_stand(const Paver* paver, LegKind kind, wend_ticks wait) {
    Course* course = paver->builder.course;
    const Leg last = course->legs.items[course->legs.count - 1];
    const uint32_t stop = paver->visits.items[paver->visit].stop;
    const Leg leg = {.end = last.end,
                     .distance = last.distance,
                     .waited = last.waited + wait,
                     .waypoint = last.waypoint,
                     .stop = stop,
                     .heading = course->stops.items[stop].heading,
                     .kind = (uint8_t)kind,
                     .turns = course->stops.items[stop].faces};
    return ARRAY_PUSH(paver->allocator, course->legs, leg);
}

// Makes the last leg the arrival at the present stop.
static void paver_arrive(const Paver* paver) {
    Course* course = paver->builder.course;
    Leg* leg = &course->legs.items[course->legs.count - 1];
    leg->stop = paver->visits.items[paver->visit].stop;
    CourseStop* stop = &course->stops.items[leg->stop];
    leg->arrives = true;
    leg->animates = stop->animation != 0;
    stop->leg = min_u(stop->leg, course->legs.count - 1);
}

static bool paver_wait(const Paver* paver) {
    const wend_ticks wait = paver->builder.course->stops.items[paver->visits.items[paver->visit].stop].wait;
    return (wait == 0 && !paver->builder.layout->timed) || paver_stand(paver, LEG_STAND, wait);
}

// Waits at the present stop, and goes on to another.
static wend_status paver_go_to(Paver* paver, uint32_t visit) {
    Course* course = paver->builder.course;
    if (!paver_wait(paver)) {
        return FAIL_MEMORY(paver->builder.error);
    }
    const uint32_t legs_before = course->legs.count;
    const Visit* to = &paver->visits.items[visit];
    const bool back = visit < paver->visit && (course->mode == WEND_ROUTE_PING_PONG || paver->visits.count == 2);
    const wend_status status = wend__span_lay(&paver->builder, &paver->visits.items[paver->visit], to,
                                              course->stop_positions.items[to->stop], back);
    paver->visit = visit;
    if (status != WEND_OK) {
        return status;
    }
    if (course->legs.count == legs_before && !paver_stand(paver, LEG_STAND, 0)) {
        return FAIL_MEMORY(paver->builder.error);
    }
    if (course_length(course) > MAX_COURSE_LENGTH) {
        return FAIL(paver->builder.error, WEND_ERROR_LIMIT, "%s is longer than %.0f km by stop %u",
                    paver->builder.layout->label, MAX_COURSE_LENGTH / 1000, paver->visits.items[visit].stop);
    }
    paver_arrive(paver);
    return WEND_OK;
}

// Leads from the last stop back to the first of the loop. A lap that would take no time is left out.
static wend_status paver_close_loop(Paver* paver) {
    Course* course = paver->builder.course;
    const uint32_t open_count = course->legs.count;
    wend_status status = WEND_OK;
    do {
        const bool back = course->mode == WEND_ROUTE_PING_PONG && paver->visit > paver->loop_visit;
        status = paver_go_to(paver, back ? paver->visit - 1 : paver->loop_visit);
    } while (status == WEND_OK && paver->visit != paver->loop_visit);

    const uint32_t before_loop = course->stops.items[paver->visits.items[paver->loop_visit].stop].leg;
    const Leg* first = &course->legs.items[before_loop];
    const Leg* last = &course->legs.items[course->legs.count - 1];
    if (last->distance > first->distance || last->waited > first->waited) {
        course->loop_leg = before_loop + 1;
    } else {
        course->legs.count = open_count;
        paver->visit = paver->visits.count - 1;
    }
    return status;
}

static wend_status paver_lay_legs(Paver* paver) {
    Course* course = paver->builder.course;
    if (!wend__course_begin(course, paver->allocator, course->stop_positions.items[paver->visits.items[0].stop])) {
        return FAIL_MEMORY(paver->builder.error);
    }
    paver_arrive(paver);
    wend_status status = WEND_OK;
    for (uint32_t i = 1; i < paver->visits.count && status == WEND_OK; i++) {
        status = paver_go_to(paver, i);
    }
    if (status == WEND_OK && course->mode != WEND_ROUTE_ONCE) {
        status = paver_close_loop(paver);
    }
    if (status != WEND_OK) {
        return status;
    }
    const bool ok = (course->loop_leg != 0 || (paver_wait(paver) && paver_stand(paver, LEG_END, 0))) &&
                    ARRAY_RESIZE(paver->allocator, course->legs, course->legs.count) &&
                    wend__course_summarise(course, paver->allocator);
    return ok ? WEND_OK : FAIL_MEMORY(paver->builder.error);
}

wend_status wend__course_lay(Course* course, const Layout* layout, wend_error* error) {
    Paver paver = {.builder = {.course = course, .layout = layout, .aside = layout->rules, .error = error},
                   .allocator = layout->allocator};
    wend_status status = paver_list_visits(&paver);
    status = status == WEND_OK ? paver_locate_visits(&paver) : status;
    status = status == WEND_OK ? paver_lay_legs(&paver) : status;
    ARRAY_RELEASE(paver.allocator, paver.visits);
    ARRAY_RELEASE(paver.allocator, paver.builder.turns);
    return status;
}
