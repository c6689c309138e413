// From a course's stops to its legs.
#include "base/error.h"
#include "route/course.h"

// A stop that is on, in the order of the walk.
typedef struct Visit {
    uint32_t stop;
    Location middle, own; // `own` is in the lane
} Visit;

typedef struct Paver {
    Course* course;
    const Layout* layout;
    wend_search* search;
    const wend_allocator* allocator;
    ARRAY(Visit) visits;
    ARRAY(Location) turns; // of a lane, between two stops
    uint32_t loop_visit;   // the first that is no lead-in
    uint32_t visit;        // where the legs so far end
    wend_error* error;
} Paver;

static bool paver_has_lane(const Paver* paver) {
    return paver->layout->lane != NO_INDEX && paver->course->lane_count > 1;
}

static wend_status paver_list_visits(Paver* paver) {
    Course* course = paver->course;
    const Layout* layout = paver->layout;
    const uint32_t count = course->stops.count;
    if (!ARRAY_RESIZE(paver->allocator, paver->visits, count)) {
        return FAIL_MEMORY(paver->error);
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

// Plans between two locations, which stand for two visits in the message if there is no path.
static wend_status paver_plan(const Paver* paver, const Location* from, const Location* to, const Visit* a,
                              const Visit* b) {
    if (!wend_search_between(paver->search, paver->layout->grid, from, to)) {
        return FAIL_MEMORY(paver->error);
    }
    if (paver->search->waypoints.count == 0) {
        return FAIL(paver->error, WEND_ERROR_NO_PATH,
                    "%s, stop %u: (%g, %g, %g) cannot be reached from stop %u at (%g, %g, %g)", paver->layout->label,
                    b->stop, XYZ(b->middle.position), a->stop, XYZ(a->middle.position));
    }
    return WEND_OK;
}

// Finds the visits on the navgrid, and moves the stops to the lane.
static wend_status paver_locate_visits(Paver* paver) {
    const wend_navgrid* grid = paver->layout->grid;
    Visit* visits = paver->visits.items;
    const uint32_t count = grid != NULL ? paver->visits.count : 0;
    wend_vec3* positions = paver->course->stop_positions.items;
    for (uint32_t i = 0; i < count; i++) {
        if (!wend_navgrid_locate(grid, vec_from(positions[visits[i].stop]), SNAP_REACH, &visits[i].middle)) {
            return FAIL(paver->error, WEND_ERROR_NO_PATH, "%s, stop %u is off the navgrid", paver->layout->label,
                        visits[i].stop);
        }
        visits[i].own = visits[i].middle;
    }
    Plan way = {0};
    for (uint32_t i = 0; i < count && paver_has_lane(paver); i++) {
        // Across the way by which it is left or, for the last, reached.
        const bool last = i + 1 == count;
        const wend_status status =
            last ? WEND_OK : paver_plan(paver, &visits[i].middle, &visits[i + 1].middle, &visits[i], &visits[i + 1]);
        if (status != WEND_OK) {
            return status;
        }
        const wend_vec3* points = paver->search->waypoints.items;
        if (count > 1 && paver->search->waypoints.count > 1) {
            points += last ? paver->search->waypoints.count - 2 : 0;
            way = plan_of(vec_sub(vec_from(points[1]), vec_from(points[0])));
        }
        visits[i].own = wend_lane_beside(grid, paver->course, paver->layout->lane, &visits[i].middle, way);
        positions[visits[i].stop] = vec_round(visits[i].own.position);
    }
    return WEND_OK;
}

// Adds a turn, after taking back the one before if the lane passes that straight on its way there.
static bool paver_add_turn(Paver* paver, const Location* start, Location turn) {
    const uint32_t count = paver->turns.count;
    if (count > 0) {
        const Location* before = count > 1 ? &paver->turns.items[count - 2] : start;
        const Plan last = paver->turns.items[count - 1].at;
        const double off = plan_distance(last, plan_lerp(before->at, turn.at, plan_project(before->at, turn.at, last)));
        const Location reached = wend_navgrid_walk_towards(paver->layout->grid, before, plan_of(turn.position));
        paver->turns.count -=
            off < 0.25 && vec_distance(reached.position, turn.position) < paver->layout->grid->gauge.skin;
    }
    return ARRAY_PUSH(paver->allocator, paver->turns, turn);
}

// Lanes close up and spread out along a straight piece too, so it gets turns every so often. In the open they drop out.
static bool paver_spread_along(Paver* paver, const Location* start, const Location* from, Plan to, double side) {
    const wend_navgrid* grid = paver->layout->grid;
    const double width = (paver->course->lane_count - 1) * (double)paver->course->lane_spacing;
    const int32_t pieces =
        floor_i(plan_distance(from->at, to) * grid->cell / max_d(1.25 * width, 4 * grid->gauge.radius));
    const Plan way = plan_add_scaled((Plan){0}, plan_sub(to, from->at), side);
    Location middle = *from;
    for (int32_t i = 1; i < pieces; i++) {
        const Plan at = plan_lerp(from->at, to, (double)i / pieces);
        middle = wend_navgrid_walk_towards(grid, &middle, plan_of(navgrid_position(grid, at, 0)));
        if (plan_distance(middle.at, at) < 1 &&
            !paver_add_turn(paver, start, wend_lane_beside(grid, paver->course, paver->layout->lane, &middle, way))) {
            return false;
        }
    }
    return true;
}

// Lists where a lane turns on its way to a visit: beside each bend of the middle way. The last is the visit itself.
static wend_status paver_list_turns(Paver* paver, const Visit* from, const Visit* to) {
    const wend_status status = paver_plan(paver, &from->middle, &to->middle, from, to);
    const wend_search* search = paver->search;
    const wend_navgrid* grid = paver->layout->grid;
    // On the way back a lane keeps to its side of the road, which is now at the other hand.
    const double side = to < from && (paver->course->mode == WEND_ROUTE_PING_PONG || paver->visits.count == 2) ? -1 : 1;
    Location middle = from->middle;
    for (uint32_t i = 0; status == WEND_OK && i < search->bends.count; i++) {
        const Bend* bend = &search->bends.items[i];
        bool fits = paver_spread_along(paver, &from->own, &middle, bend->at, side);
        Location turn = to->own;
        if (i + 1 < search->bends.count) {
            const Plan before = plan_sub(bend->at, middle.at);
            const Plan after = plan_sub(bend[1].at, bend->at);
            const Plan way = plan_add_scaled(plan_add_scaled((Plan){0}, before, side * plan_length(after)), after,
                                             side * plan_length(before));
            const RegionRef region = search->corridor.items[bend->passage].region;
            middle = wend_region_locate(grid, region, tile_local(&grid->tiles.items[region.tile], bend->at));
            turn = wend_lane_beside(grid, paver->course, paver->layout->lane, &middle, way);
        }
        if (!fits || !paver_add_turn(paver, &from->own, turn)) {
            return FAIL_MEMORY(paver->error);
        }
    }
    return status;
}

static wend_status paver_move(Paver* paver, const Visit* from, const Visit* to) {
    Course* course = paver->course;
    paver->turns.count = 0;
    wend_status status = paver_has_lane(paver) ? paver_list_turns(paver, from, to) : WEND_OK;
    if (!paver_has_lane(paver) && paver->layout->grid != NULL && !ARRAY_PUSH(paver->allocator, paver->turns, to->own)) {
        return FAIL_MEMORY(paver->error);
    }
    const Location* turns = paver->turns.items;
    for (uint32_t turn = 0; turn < paver->turns.count && status == WEND_OK; turn++) {
        const bool last = turn + 1 == paver->turns.count;
        status = paver_plan(paver, turn > 0 ? &turns[turn - 1] : &from->own, &turns[turn], from, to);
        for (uint32_t i = 1; status == WEND_OK && i + last < paver->search->waypoints.count; i++) {
            if (!wend_course_move_to(course, paver->allocator, LEG_MOVE, paver->search->waypoints.items[i], to->stop)) {
                status = FAIL_MEMORY(paver->error);
            }
        }
    }
    if (status == WEND_OK &&
        !wend_course_move_to(course, paver->allocator, LEG_MOVE, course->stop_positions.items[to->stop], to->stop)) {
        status = FAIL_MEMORY(paver->error);
    }
    return status;
}

static bool paver_stand(const Paver* paver, LegKind kind, wend_ticks wait) {
    Course* course = paver->course;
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
    Course* course = paver->course;
    Leg* leg = &course->legs.items[course->legs.count - 1];
    leg->stop = paver->visits.items[paver->visit].stop;
    CourseStop* stop = &course->stops.items[leg->stop];
    leg->arrives = true;
    leg->animates = stop->animation != 0;
    stop->leg = min_u(stop->leg, course->legs.count - 1);
}

static bool paver_wait(const Paver* paver) {
    const wend_ticks wait = paver->course->stops.items[paver->visits.items[paver->visit].stop].wait;
    return (wait == 0 && !paver->layout->timed) || paver_stand(paver, LEG_STAND, wait);
}

// Waits at the present stop, and goes on to another.
static wend_status paver_go_to(Paver* paver, uint32_t visit) {
    Course* course = paver->course;
    if (!paver_wait(paver)) {
        return FAIL_MEMORY(paver->error);
    }
    const uint32_t legs_before = course->legs.count;
    const wend_status status = paver_move(paver, &paver->visits.items[paver->visit], &paver->visits.items[visit]);
    paver->visit = visit;
    if (status != WEND_OK) {
        return status;
    }
    if (course->legs.count == legs_before && !paver_stand(paver, LEG_STAND, 0)) {
        return FAIL_MEMORY(paver->error);
    }
    if (course_length(course) > MAX_COURSE_LENGTH) {
        return FAIL(paver->error, WEND_ERROR_LIMIT, "%s is longer than %.0f km by stop %u", paver->layout->label,
                    MAX_COURSE_LENGTH / 1000, paver->visits.items[visit].stop);
    }
    paver_arrive(paver);
    return WEND_OK;
}

// Leads from the last stop back to the first of the loop. A lap that would take no time is left out.
static wend_status paver_close_loop(Paver* paver) {
    Course* course = paver->course;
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
    Course* course = paver->course;
    if (!wend_course_begin(course, paver->allocator, course->stop_positions.items[paver->visits.items[0].stop])) {
        return FAIL_MEMORY(paver->error);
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
    const bool fits = (course->loop_leg != 0 || (paver_wait(paver) && paver_stand(paver, LEG_END, 0))) &&
                      ARRAY_RESIZE(paver->allocator, course->legs, course->legs.count) &&
                      wend_course_summarise(course, paver->allocator);
    return fits ? WEND_OK : FAIL_MEMORY(paver->error);
}

wend_status wend_course_lay(Course* course, const Layout* layout, wend_search* search, wend_error* error) {
    Paver paver = {
        .course = course, .layout = layout, .search = search, .allocator = &search->allocator, .error = error};
    wend_status status = paver_list_visits(&paver);
    status = status == WEND_OK ? paver_locate_visits(&paver) : status;
    status = status == WEND_OK ? paver_lay_legs(&paver) : status;
    ARRAY_RELEASE(paver.allocator, paver.visits);
    ARRAY_RELEASE(paver.allocator, paver.turns);
    return status;
}
