#include "route/course.h"

// Metres of eased legs in which a person stops, or swerves without a jolt.
#define BRAKING_ROOM 6.0

bool wend__course_begin(Course* course, const wend_allocator* allocator, wend_vec3 position) {
    course->bounds = (wend_bounds){position, position};
    return ARRAY_PUSH(allocator, course->legs, (Leg){.end = position, .kind = LEG_STAND});
}

bool wend__course_move_to(Course* course, const wend_allocator* allocator, LegKind kind, wend_vec3 end, uint32_t stop) {
    WEND_ASSERT(course->legs.count > 0);
    const Leg* last = &course->legs.items[course->legs.count - 1];
    if (vec_distance(vec_from(end), vec_from(last->end)) < LEAST_LEG) {
        return true;
    }
    const Leg leg = leg_moving_to(last, kind, end, stop);
    course->bounds = bounds_join(course->bounds, (wend_bounds){end, end});
    return ARRAY_PUSH(allocator, course->legs, leg);
}

bool wend__course_leave_unplanned(Course* course, const wend_allocator* allocator, wend_vec3 end, uint32_t stop) {
    const uint32_t leg = course->legs.count;
    const bool ok = wend__course_move_to(course, allocator, LEG_MOVE, end, stop);
    if (leg < course->legs.count) {
        course->legs.items[leg].flags = LEG_UNPLANNED;
        course_invalidate_leg(course, leg);
    }
    return ok;
}

bool wend__course_copy_leg(Course* course, const wend_allocator* allocator, const Leg* leg) {
    const Leg* before = leg - 1;
    const Leg* last = course_last_leg(course);
    const ptrdiff_t back = leg_is_link(before); // past the link, whose tally is not a waypoint
    const bool is_plain_move = leg_moves(leg) && !leg_is_eased(leg);
    Leg copy = *leg;
    copy.distance =
        last->distance + (is_plain_move ? vec_distance(vec_from(leg->end), vec_from(before->end)) : leg_length(leg));
    copy.waited += last->waited - before->waited;
    copy.tally += leg_is_link(leg) ? 0 : last[-back].tally - before[-back].tally;
    return ARRAY_PUSH(allocator, course->legs, copy);
}

Leg wend__course_next_still_leg(const Course* course, LegKind kind, uint32_t stop) {
    WEND_ASSERT(course->legs.count > 0);
    const Leg* last = &course->legs.items[course->legs.count - 1];
    return (Leg){.end = last->end,
                 .distance = last->distance,
                 .waited = last->waited,
                 .tally = last->tally,
                 .stop = stop & LEG_STOP_MASK,
                 .kind = kind & LEG_KIND_MASK};
}

bool wend__course_add_empty_move(Course* course, const wend_allocator* allocator, uint32_t stop) {
    const Leg leg = wend__course_next_still_leg(course, LEG_MOVE, stop);
    return ARRAY_PUSH(allocator, course->legs, leg);
}

// The NPC faces the deck while it waits and rides.
static bool course_add_boarding_halt(Course* course, const wend_allocator* allocator, const Overlay* overlay,
                                     const LinkEdge* edge, uint32_t stop) {
    Ride ride;
    const LinkArc arc = wend__link_arc_complete(edge->arc, edge->link, overlay, &ride);
    Leg halt = wend__course_next_still_leg(course, LEG_HALT, stop);
    halt.heading = heading_of(vec2_xz(vec_sub(wend__link_arc_segment(&arc, 0).to, vec_from(arc.from))));
    halt.turns = true;
    return ARRAY_PUSH(allocator, course->legs, halt);
}

static bool course_take_link_edge(Course* course, const wend_allocator* allocator, const wend_navgrid* grid,
                                  const LinkEdge* edge, uint32_t stop) {
    const LinkArc* arc = &edge->arc;
    if (arc->kind == WEND_LINK_RIDE && !course_add_boarding_halt(course, allocator, grid->live->overlay, edge, stop)) {
        return false;
    }
    Leg leg = wend__course_next_still_leg(course, LEG_MOVE, stop);
    const Vec2 way = vec2_xz(vec_sub(vec_from(arc->to), vec_from(leg.end)));
    leg.end = arc->to;
    leg.waited += wend_ticks_from_seconds(edge->duration);
    leg.tally++;
    leg.heading = heading_of(way);
    leg.arc = arc->height;
    leg.kind = leg_kind_of_link(arc->kind) & LEG_KIND_MASK;
    leg.turns = arc->kind != WEND_LINK_TELEPORT && arc->kind != WEND_LINK_RIDE && vec2_length(way) > LEAST_LEG;
    course->bounds = bounds_join(course->bounds, (wend_bounds){leg.end, leg.end});
    if (!ARRAY_PUSH(allocator, course->legs, leg) || !wend__course_add_empty_move(course, allocator, stop)) {
        return false;
    }
    leg_set_link(&course->legs.items[course->legs.count - 2], edge->link);
    return true;
}

// Whether a place is so near a waypoint that the legs proven for the waypoint hold for the place too.
static bool place_stands_for(const PathResult* path, wend_vec3 place, wend_vec3 waypoint) {
    const Vec point = vec_from(place);
    return vec2_distance(vec2_xz(point), vec2_xz(vec_from(waypoint))) <= path->grid->metrics.skin + vec_rounding(point);
}

static bool course_follow_way(Course* course, const wend_allocator* allocator, const PathResult* path, bool back,
                              const wend_vec3* end, uint32_t stop) {
    WEND_ASSERT(!back || path->landings.count == 0);
    const uint32_t count = path->waypoints.count;
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        const wend_vec3 waypoint = path->waypoints.items[back ? count - 1 - i : i];
        const LinkEdge* edge = path_link_edge_to(path, i);
        const bool replaced =
            (i == 0 && place_stands_for(path, course->legs.items[course->legs.count - 1].end, waypoint)) ||
            (i + 1 == count && end != NULL && place_stands_for(path, *end, waypoint));
        if (edge != NULL) {
            ok = course_take_link_edge(course, allocator, path->grid, edge, stop);
        } else if (!replaced) {
            ok = wend__course_move_to(course, allocator, LEG_MOVE, waypoint, stop);
        }
    }
    return ok && (end == NULL || wend__course_move_to(course, allocator, LEG_MOVE, *end, stop));
}

bool wend__course_follow(Course* course, const wend_allocator* allocator, const PathResult* path, const wend_vec3* end,
                         uint32_t stop) {
    return course_follow_way(course, allocator, path, false, end, stop);
}

bool wend__course_follow_back(Course* course, const wend_allocator* allocator, const PathResult* path, wend_vec3 end,
                              uint32_t stop) {
    return course_follow_way(course, allocator, path, true, &end, stop);
}

uint32_t wend__course_braking_leg(const Course* course, uint32_t leg) {
    const Leg* legs = course->legs.items;
    uint32_t first = leg;
    while (leg_is_eased(&legs[first]) && leg_is_eased(&legs[first - 1]) && !legs[first - 1].arrives &&
           legs[leg - 1].distance - legs[first - 1].distance < BRAKING_ROOM) {
        first--;
    }
    return first;
}

const Member* wend__course_members(void) {
    static const Member members[] = {
        MEMBER(STATE, Course, legs),
        MEMBER(STATE, Course, stops),
        MEMBER(STATE, Course, stop_positions),
        MEMBER(STATE, Course, waypoints),
        MEMBER(STATE, Course, links),
        MEMBER(STATE, Course, text),
        {0},
    };
    return members;
}

void wend__course_release(Course* course, const wend_allocator* allocator) {
    wend__release_members(course, wend__course_members(), allocator);
    course_touch(course);
}

void wend__course_lead_onto(Course* course, const Leg* onto) {
    course_touch(course);
    for (uint32_t i = 0; i < course->legs.count; i++) {
        Leg* leg = &course->legs.items[i];
        leg->tally = leg_is_link(leg) ? leg->tally : leg_waypoint(onto);
        leg->stop = onto->stop;
    }
}

static bool course_list_waypoints(Course* course, const wend_allocator* allocator) {
    const Leg* legs = course->legs.items;
    const uint32_t count = leg_waypoint(&legs[course->legs.count - 1]) + 1;
    const uint32_t link_count = (course->events & WEND_EVENT_LINK_ENTERED) != 0 ? count : 0;
    course->waypoints.count = course->links.count = 0;
    if (!ARRAY_RESIZE(allocator, course->waypoints, count) || !ARRAY_RESIZE(allocator, course->links, link_count)) {
        return false;
    }
    course->waypoints.count = count;
    course->links.count = link_count;
    for (uint32_t i = course->legs.count; i > 0; i--) {
        const Leg* leg = &legs[i - 1];
        course->waypoints.items[leg_waypoint(leg)] = leg->end;
        if (link_count > 0) {
            course->links.items[leg_waypoint(leg)] = leg_link(leg);
        }
    }
    return true;
}

bool wend__course_summarise(Course* course, const wend_allocator* allocator) {
    course_touch(course);
    const Leg* legs = course->legs.items;
    course->bounds = (wend_bounds){legs[0].end, legs[0].end};
    course->events = course->lap_events = WEND_EVENT_ARRIVED | WEND_EVENT_DEPARTED | WEND_EVENT_LAP;
    course->invalid_end = 0;
    course->has_rides = false;
    for (uint32_t i = 0; i < course->stops.count; i++) {
        course->events |= course->stops.items[i].seats != 0 ? WEND_EVENT_QUEUED : 0U;
    }
    for (uint32_t i = 0; i < course->legs.count; i++) {
        const Leg* leg = &legs[i];
        const bool named = leg->arrives && course->stops.count > 0 && course->stops.items[leg->stop].event != NO_INDEX;
        const wend_event_kinds kinds =
            (named ? WEND_EVENT_NAMED : 0U) | (leg_is_link(leg) ? WEND_EVENT_LINK_ENTERED | WEND_EVENT_LINK_LEFT : 0U);
        course->events |= kinds;
        course->has_rides |= leg->kind == LEG_RIDE;
        course->lap_events |= i >= course->loop_leg ? kinds : 0U;
        course->bounds = bounds_join(course->bounds, (wend_bounds){leg->end, leg->end});
        if (leg->kind == LEG_CURVE) {
            const Vec control = leg_curve(leg).control;
            course->bounds = bounds_join(course->bounds, bounds_around(control, control));
        }
        course->invalid_end = leg_is_invalid(leg) ? i + 1 : course->invalid_end;
    }
    return course->stops.count == 0 || course_list_waypoints(course, allocator);
}

uint32_t wend__course_stop_from(const Course* course, uint32_t stop) {
    stop %= course->stops.count;
    while (course->stops.items[stop].leg == NO_INDEX) {
        stop = (stop + 1) % course->stops.count;
    }
    return stop;
}

CoursePlace wend__course_place_after(const Course* course, uint32_t stop, double distance) {
    const Leg* legs = course->legs.items;
    uint32_t low = course->stops.items[stop].leg;
    const double length = course_length(course);
    const double lap = course_lap_length(course);
    double target = legs[low].distance + distance;
    if (target > length && lap > 0) {
        const double into_lap = fmod(target - length, lap);
        target = into_lap > 0 ? length - lap + into_lap : length;
        low = course->loop_leg;
    }
    target = min_d(target, length);
    for (uint32_t high = course->legs.count - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (legs[middle].distance < target) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (CoursePlace){low, legs[low].distance - target};
}
