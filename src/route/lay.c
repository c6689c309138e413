// From a course's stops to its legs.
//
// The stops that are on are listed as visits, in the order of the walk, and found on the navgrid. Then each visit gets
// its wait and the span to the next. Last, the loop is closed, or the course gets a LEG_END.
#include "base/error.h"
#include "route/refine.h"
#include "route/span.h"

typedef struct CourseBuilder {
    SpanBuilder span;
    const wend_allocator* allocator;
    ARRAY(Visit) visits;
    uint32_t loop_visit; // the first visit of the loop; the visits before it are the lead-in
    uint32_t visit;      // the visit at which the legs so far end
} CourseBuilder;

static wend_status builder_list_visits(CourseBuilder* builder) {
    Course* course = builder->span.course;
    const Layout* layout = builder->span.layout;
    const uint32_t count = course->stops.count;
    if (!ARRAY_RESIZE(builder->allocator, builder->visits, count)) {
        return FAIL_MEMORY(builder->span.error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t stop = layout->reversed ? count - 1 - i : i;
        CourseStop* kept = &course->stops.items[stop];
        kept->leg = kept->exit = NO_INDEX;
        const bool lead_in = stop < course->loop_from && course->mode != WEND_ROUTE_ONCE;
        const bool on =
            !layout->timed || (hours_hold(course->hours, layout->hour) && hours_hold(kept->hours, layout->hour));
        if (on && !(lead_in && layout->reversed)) {
            builder->visits.items[builder->visits.count++] = (Visit){.stop = stop};
            builder->loop_visit += lead_in;
        }
    }
    if (builder->visits.count == 0) { // the course only stands at its first stop, which is off
        course->stops.items[0].wait = 0;
        course->stops.items[0].event = NO_INDEX;
        builder->visits.items[builder->visits.count++] = (Visit){.stop = 0};
    }
    builder->loop_visit = min_u(builder->loop_visit, builder->visits.count - 1);
    return WEND_OK;
}

// Whether a span that has no path is left for mending, since a rebake may yet give it one.
static bool builder_forgives(const CourseBuilder* builder, wend_status status) {
    const Layout* layout = builder->span.layout;
    return layout->planning->limit != NO_WORK_LIMIT &&
           (status == WEND_ERROR_ABSENT || (status == WEND_ERROR_NO_PATH && layout->grid->live->stale.count > 0));
}

// Moves the stops to the lane. The lanes lie across the direction in which the path leaves a stop or, at the last stop,
// reaches it. Where the path is not planned yet, the straight line stands in for it.
static wend_status builder_move_to_lane(CourseBuilder* builder) {
    Visit* visits = builder->visits.items;
    const uint32_t count = builder->visits.count;
    Course* course = builder->span.course;
    Vec2 arriving = {0};
    for (uint32_t i = 0; i < count; i++) {
        Vec2 leaving = arriving;
        if (i + 1 < count) {
            const bool plans = !planning_is_spent(builder->span.layout->planning) && !visits[i].is_awaited &&
                               !visits[i + 1].is_awaited;
            const wend_status status =
                plans ? wend__span_plan_middle(&builder->span, &visits[i], &visits[i + 1]) : WEND_OK;
            if (status != WEND_OK && !builder_forgives(builder, status)) {
                return status;
            }
            if (!plans || status != WEND_OK) {
                leaving = arriving = vec2_xz(vec_sub(visits[i + 1].middle.position, visits[i].middle.position));
            } else if (builder->span.path->waypoints.count > 1) {
                const wend_vec3* points = builder->span.path->waypoints.items;
                const uint32_t last = builder->span.path->waypoints.count - 1;
                leaving = vec2_xz(vec_sub(vec_from(points[1]), vec_from(points[0])));
                arriving = vec2_xz(vec_sub(vec_from(points[last]), vec_from(points[last - 1])));
            }
        }
        if (course->stops.items[visits[i].stop].is_own || visits[i].is_awaited) {
            continue;
        }
        visits[i].own = wend__lane_beside(&builder->span, &visits[i].middle, leaving);
        course->stop_positions.items[visits[i].stop] = vec_round(visits[i].own.position);
        course->stops.items[visits[i].stop].home = course->stop_positions.items[visits[i].stop];
    }
    return WEND_OK;
}

// Finds the visits on the navgrid, and moves the stops to the lane.
static wend_status builder_locate_visits(CourseBuilder* builder) {
    const wend_navgrid* grid = builder->span.layout->grid;
    Visit* visits = builder->visits.items;
    const uint32_t count = grid != NULL ? builder->visits.count : 0;
    wend_vec3* positions = builder->span.course->stop_positions.items;
    for (uint32_t i = 0; i < count; i++) {
        const Vec point = vec_from(positions[visits[i].stop]);
        if (!wend__navgrid_locate_past_doors(grid, point, SNAP_REACH, &visits[i].middle)) {
            const uint32_t sector = navgrid_awaited_near(grid, point, SNAP_REACH);
            if (sector != NO_INDEX && builder_forgives(builder, WEND_ERROR_ABSENT)) {
                visits[i] = (Visit){visits[i].stop, {.position = point}, {.position = point}, true};
                continue;
            }
            if (sector != NO_INDEX) {
                return wend__fail_absent(builder->span.error, builder->span.layout->label, sector);
            }
            return FAIL(builder->span.error, WEND_ERROR_NO_PATH, "%s, stop %u is off the navgrid",
                        builder->span.layout->label, visits[i].stop);
        }
        if (region_cost(grid, &builder->span.layout->rules, visits[i].middle.region).banned) {
            return FAIL(builder->span.error, WEND_ERROR_NO_PATH, "%s, stop %u is in an area that its filter bans",
                        builder->span.layout->label, visits[i].stop);
        }
        // A stop that is copied from a route may have been covered since that route was last mended.
        if (navgrid_has_changed(grid) &&
            !wend__location_joins(grid, &visits[i].middle, vec_from(positions[visits[i].stop]))) {
            positions[visits[i].stop] = vec_round(visits[i].middle.position);
        }
        visits[i].own = visits[i].middle;
    }
    return count > 0 && span_has_lane(&builder->span) ? builder_move_to_lane(builder) : WEND_OK;
}

static bool builder_stand(const CourseBuilder* builder, LegKind kind, wend_ticks wait) {
    Course* course = builder->span.course;
    const Leg last = course->legs.items[course->legs.count - 1];
    const uint32_t stop = builder->visits.items[builder->visit].stop;
    const Leg leg = {.end = last.end,
                     .distance = last.distance,
                     .waited = last.waited + wait,
                     .tally = last.tally,
                     .stop = stop & LEG_STOP_MASK,
                     .heading = course->stops.items[stop].heading,
                     .kind = kind & LEG_KIND_MASK,
                     .turns = course->stops.items[stop].faces};
    return ARRAY_PUSH(builder->allocator, course->legs, leg);
}

// Makes the last leg the arrival at the present stop.
static void builder_arrive(const CourseBuilder* builder) {
    Course* course = builder->span.course;
    Leg* leg = &course->legs.items[course->legs.count - 1];
    leg->stop = builder->visits.items[builder->visit].stop & LEG_STOP_MASK;
    CourseStop* stop = &course->stops.items[leg->stop];
    leg->arrives = true;
    leg->animates = stop->animation != 0;
    stop->leg = min_u(stop->leg, course->legs.count - 1);
}

static bool builder_wait(const CourseBuilder* builder) {
    const wend_ticks wait = builder->span.course->stops.items[builder->visits.items[builder->visit].stop].wait;
    return (wait == 0 && !builder->span.layout->timed) || builder_stand(builder, LEG_STAND, wait);
}

// Waits at the present stop, and goes on to another.
static wend_status builder_go_to(CourseBuilder* builder, uint32_t visit) {
    Course* course = builder->span.course;
    if (!builder_wait(builder)) {
        return FAIL_MEMORY(builder->span.error);
    }
    const uint32_t legs_before = course->legs.count;
    const Visit* to = &builder->visits.items[visit];
    const bool back = visit < builder->visit && (course->mode == WEND_ROUTE_PING_PONG || builder->visits.count == 2);
    const wend_vec3 end = course->stop_positions.items[to->stop];
    const bool plans =
        builder->span.layout->grid == NULL || (!planning_is_spent(builder->span.layout->planning) && !to->is_awaited &&
                                               !builder->visits.items[builder->visit].is_awaited);
    wend_status status =
        plans ? wend__span_lay(&builder->span, &builder->visits.items[builder->visit], to, end, back) : WEND_OK;
    if (!plans || builder_forgives(builder, status)) {
        course->legs.count = legs_before;
        status = wend__course_leave_unplanned(course, builder->allocator, end, to->stop)
                     ? WEND_OK
                     : FAIL_MEMORY(builder->span.error);
    }
    builder->visit = visit;
    if (status != WEND_OK) {
        return status;
    }
    if (course->legs.count == legs_before && !builder_stand(builder, LEG_STAND, 0)) {
        return FAIL_MEMORY(builder->span.error);
    }
    if (course_length(course) > MAX_COURSE_LENGTH) {
        return FAIL(builder->span.error, WEND_ERROR_LIMIT, "%s is longer than %.0f km by stop %u",
                    builder->span.layout->label, MAX_COURSE_LENGTH / 1000, builder->visits.items[visit].stop);
    }
    builder_arrive(builder);
    return WEND_OK;
}

// Leads from the last stop back to the first of the loop. A lap that would take no time is left out.
static wend_status builder_close_loop(CourseBuilder* builder) {
    Course* course = builder->span.course;
    const uint32_t open_count = course->legs.count;
    wend_status status = WEND_OK;
    do {
        const bool back = course->mode == WEND_ROUTE_PING_PONG && builder->visit > builder->loop_visit;
        status = builder_go_to(builder, back ? builder->visit - 1 : builder->loop_visit);
    } while (status == WEND_OK && builder->visit != builder->loop_visit);

    const uint32_t before_loop = course->stops.items[builder->visits.items[builder->loop_visit].stop].leg;
    const Leg* first = &course->legs.items[before_loop];
    const Leg* last = &course->legs.items[course->legs.count - 1];
    if (last->distance > first->distance || last->waited > first->waited) {
        course->loop_leg = before_loop + 1;
    } else {
        course->legs.count = open_count;
        builder->visit = builder->visits.count - 1;
    }
    return status;
}

static wend_status builder_lay_legs(CourseBuilder* builder) {
    Course* course = builder->span.course;
    if (!wend__course_begin(course, builder->allocator, course->stop_positions.items[builder->visits.items[0].stop])) {
        return FAIL_MEMORY(builder->span.error);
    }
    builder_arrive(builder);
    wend_status status = WEND_OK;
    for (uint32_t i = 1; i < builder->visits.count && status == WEND_OK; i++) {
        status = builder_go_to(builder, i);
    }
    if (status == WEND_OK && course->mode != WEND_ROUTE_ONCE) {
        status = builder_close_loop(builder);
    }
    if (status != WEND_OK) {
        return status;
    }
    const bool ok = (course->loop_leg != 0 || (builder_wait(builder) && builder_stand(builder, LEG_END, 0))) &&
                    wend__course_refine(course, builder->span.layout, 1, NULL) &&
                    ARRAY_RESIZE(builder->allocator, course->legs, course->legs.count) &&
                    wend__course_summarise(course, builder->allocator);
    return ok ? WEND_OK : FAIL_MEMORY(builder->span.error);
}

// Legs to a stop that has moved aside are a detour, so that the stop goes home once the obstacle is gone.
static void course_flag_displaced_stops(Course* course) {
    for (uint32_t i = 0; i < course->legs.count; i++) {
        Leg* leg = &course->legs.items[i];
        const bool is_home = vec3_equal(course->stop_positions.items[leg->stop], course->stops.items[leg->stop].home);
        leg->flags |= is_home ? 0 : LEG_IS_DETOUR;
    }
}

wend_status wend__course_lay(Course* course, const Layout* layout, wend_error* error) {
    CourseBuilder builder = {.span = {.course = course, .layout = layout, .aside = layout->rules, .error = error},
                             .allocator = layout->allocator};
    wend_status status = builder_list_visits(&builder);
    status = status == WEND_OK ? builder_locate_visits(&builder) : status;
    status = status == WEND_OK ? builder_lay_legs(&builder) : status;
    if (status == WEND_OK && layout->grid != NULL && navgrid_has_changed(layout->grid)) {
        course_flag_displaced_stops(course);
    }
    ARRAY_RELEASE(builder.allocator, builder.visits);
    ARRAY_RELEASE(builder.allocator, builder.span.turns);
    return status;
}
