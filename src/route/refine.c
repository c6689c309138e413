#include "route/refine.h"

// Moves the legs from `first` on into the layout's memory, after a copy of the leg before them.
static bool course_set_legs_aside(Course* course, const Layout* layout, uint32_t first) {
    RefineMemory* memory = layout->memory;
    const uint32_t count = course->legs.count - first + 1;
    memory->legs.count = 0;
    if (!ARRAY_RESERVE(layout->allocator, memory->legs, count)) {
        return false;
    }
    memcpy(memory->legs.items, &course->legs.items[first - 1], count * sizeof(Leg));
    memory->legs.count = count;
    course->legs.count = first;
    return true;
}

// A stop names its first arrival, and a loop starts after one.
static void course_find_stop_legs(Course* course, uint32_t loop_stop) {
    for (uint32_t i = course->legs.count; i-- > 0;) {
        if (course->legs.items[i].arrives) {
            course->stops.items[course->legs.items[i].stop].leg = i;
        }
    }
    course->loop_leg = course->loop_leg != 0 ? course->stops.items[loop_stop].leg + 1 : 0;
}

static bool course_has_door_halts(const Course* course, uint32_t first) {
    for (uint32_t i = first; i < course->legs.count; i++) {
        if (course->legs.items[i].kind == LEG_HALT && !leg_awaits_ride(&course->legs.items[i])) {
            return true;
        }
    }
    return false;
}

// A course that a gait would make too long keeps its plain legs.
static bool course_shape(Course* course, const Layout* layout, uint32_t first, Refining* refining) {
    if (!course_set_legs_aside(course, layout, first) || !wend__course_add_shaped(course, layout, refining)) {
        return false;
    }
    layout->planning->path = NULL; // its search has proven the strokes
    if (course_length(course) > MAX_COURSE_LENGTH ||
        course_last_leg(course)->waited > wend_ticks_from_seconds(MAX_COURSE_WAIT_SECONDS)) {
        course->legs.count = first;
        for (uint32_t i = 1; i < layout->memory->legs.count; i++) {
            if (!ARRAY_PUSH(layout->allocator, course->legs, layout->memory->legs.items[i])) {
                return false;
            }
        }
    }
    return true;
}

bool wend__course_refine(Course* course, const Layout* layout, uint32_t first, Refining* refining) {
    WEND_ASSERT(first > 0 && (refining != NULL || (first == 1 && course->stops.count > 0)));
    if (first == course->legs.count || !layout_refines(layout)) {
        return true;
    }
    const uint32_t loop_stop = refining == NULL && course->loop_leg != 0 ? course_last_leg(course)->stop : 0;
    const bool has_doors = layout->grid != NULL && layout->grid->live->overlay->props.opening_count > 0;
    if (has_doors && !course_has_door_halts(course, first) &&
        !(course_set_legs_aside(course, layout, first) && wend__course_add_door_halts(course, layout))) {
        return false;
    }
    if (refining == NULL) {
        course_find_stop_legs(course, loop_stop);
    }
    if (layout->gait != NULL && !course_shape(course, layout, first, refining)) {
        return false;
    }
    if (refining == NULL) {
        course_find_stop_legs(course, loop_stop);
    }
    if (has_doors) {
        wend__course_flag_doorways(course, layout->grid, layout->rules.filter, first - (refining == NULL));
    }
    for (uint32_t i = first; i < course->legs.count; i++) {
        const Leg* leg = &course->legs.items[i];
        const Vec far = leg->kind == LEG_CURVE ? leg_curve(leg).control : vec_from(leg->end);
        course->bounds = bounds_join(course->bounds, bounds_of_segment(far, vec_from(leg->end), 0));
    }
    return true;
}

static Boundary leg_boundary(const Leg* leg, double remaining, double speed) {
    if (!leg_faces(leg) || leg_is_link(leg) || leg_stands(leg)) {
        return (Boundary){.kind = BOUNDARY_REST};
    }
    const Vec rate = leg_rate(leg, remaining);
    if (vec2_length(vec2_xz(rate)) < 1e-3) {
        return (Boundary){BOUNDARY_REST, heading_direction(leg_heading(leg, remaining)), 0, false};
    }
    return (Boundary){leg_is_eased(leg) ? BOUNDARY_FIXED : BOUNDARY_PASSING, vec2_unit(vec2_xz(rate)),
                      min_d(vec_length(rate), 1) * speed, false};
}

Boundary wend__leg_end_boundary(const Leg* leg, double speed) {
    return leg_boundary(leg, 0, speed);
}

Boundary wend__leg_start_boundary(const Leg* leg, double speed) {
    return leg_boundary(leg, leg_length(leg), speed);
}

const Leg* wend__course_leg_onward(const Course* course, uint32_t leg) {
    for (uint32_t i = 0; i < course->legs.count && (leg = course_next_leg(course, leg)) != 0; i++) {
        if (!leg_stands(&course->legs.items[leg])) {
            return &course->legs.items[leg];
        }
    }
    return NULL;
}
