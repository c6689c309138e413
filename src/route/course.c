#include "route/course.h"

#include "route/facing.h"

bool wend_course_begin(Course* course, const wend_allocator* allocator, wend_vec3 position) {
    course->bounds = (wend_bounds){position, position};
    return ARRAY_PUSH(allocator, course->legs, (Leg){.end = position, .kind = LEG_STAND});
}

bool wend_course_move_to(Course* course, const wend_allocator* allocator, LegKind kind, wend_vec3 end, uint32_t stop) {
    const Leg last = course->legs.items[course->legs.count - 1];
    const Vec way = vec_sub(vec_from(end), vec_from(last.end));
    const double length = vec_length(way);
    if (length < LEAST_LEG) {
        return true;
    }
    const Leg leg = {.end = end,
                     .direction = vec_round(vec_scale(way, 1 / length)),
                     .distance = last.distance + length,
                     .waited = last.waited,
                     .waypoint = last.waypoint + 1,
                     .stop = stop,
                     .heading = heading_of(plan_of(way)),
                     .kind = (uint8_t)kind,
                     .turns = plan_length(plan_of(way)) > max_d(LEAST_LEG, length / 50)};
    course->bounds = bounds_join(course->bounds, (wend_bounds){end, end});
    return ARRAY_PUSH(allocator, course->legs, leg);
}

void wend_course_release(Course* course, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, course->legs);
    ARRAY_RELEASE(allocator, course->stops);
    ARRAY_RELEASE(allocator, course->stop_positions);
    ARRAY_RELEASE(allocator, course->waypoints);
    ARRAY_RELEASE(allocator, course->text);
}

void wend_course_label(Course* course, const Leg* onto) {
    for (uint32_t i = 0; i < course->legs.count; i++) {
        course->legs.items[i].waypoint = onto->waypoint;
        course->legs.items[i].stop = onto->stop;
    }
}

bool wend_course_summarise(Course* course, const wend_allocator* allocator) {
    const Leg* legs = course->legs.items;
    const uint32_t count = course->stops.count > 0 ? legs[course->legs.count - 1].waypoint + 1 : 0;
    if (!ARRAY_RESIZE(allocator, course->waypoints, count)) {
        return false;
    }
    course->waypoints.count = count;
    course->bounds = (wend_bounds){legs[0].end, legs[0].end};
    course->events = course->lap_events = WEND_EVENT_ARRIVED | WEND_EVENT_DEPARTED | WEND_EVENT_LAP;
    for (uint32_t i = 0; i < course->legs.count; i++) {
        course->bounds = bounds_join(course->bounds, (wend_bounds){legs[i].end, legs[i].end});
        if (count > 0) {
            course->waypoints.items[legs[i].waypoint] = legs[i].end;
            const wend_event_kinds named =
                legs[i].arrives && course->stops.items[legs[i].stop].event != NO_INDEX ? WEND_EVENT_NAMED : 0U;
            course->events |= named;
            course->lap_events |= i >= course->loop_leg ? named : 0U;
        }
    }
    return true;
}

uint32_t wend_course_stop_from(const Course* course, uint32_t stop) {
    stop %= course->stops.count;
    while (course->stops.items[stop].leg == NO_INDEX) {
        stop = (stop + 1) % course->stops.count;
    }
    return stop;
}

CoursePlace wend_course_place_after(const Course* course, uint32_t stop, double distance) {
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
