#include "route/ends.h"

// The share of an unplanned span within which an NPC that passes the stop at either end must be able to halt.
#define BRAKING_SHARE 0.3

// The share by which two of a gait's speeds may differ, through rounding, and still count as the same.
#define SAME_SPEED 0.01

// Slows the passing of a stop so much that the unplanned span beyond it has room to turn and to halt.
static void boundary_spare_room(Boundary* boundary, const Layout* layout, const Leg* unplanned) {
    if (boundary->kind == BOUNDARY_PASSING) {
        const double metres = BRAKING_SHARE * leg_length(unplanned);
        boundary->speed = sqrt(2 * USED_ACCELERATION * layout->gait->acceleration * metres);
        boundary->kind = boundary->speed < LEAST_PASSING_SHARE * layout->gait_speed ? BOUNDARY_REST : BOUNDARY_PASSING;
    }
}

// A span that is beside an unplanned one passes their stop halfway between their directions, or halts there.
static void boundary_meet(Boundary* boundary, const Leg* own) {
    const Vec2 way = vec2_unit(vec2_xz(leg_tangent(own)));
    if (boundary->kind == BOUNDARY_PASSING) {
        boundary->kind = vec2_dot(boundary->way, way) > PASSING_TURN ? BOUNDARY_PASSING : BOUNDARY_REST;
        boundary->way = vec2_unit(vec2_add_scaled(boundary->way, way, 1));
    }
}

// Lets a span pass a stop as fast as suits it. Where it passed, it keeps its direction.
static void boundary_free(Boundary* boundary, const Leg* own, double speed) {
    const bool rested = boundary->kind == BOUNDARY_REST;
    *boundary = (Boundary){BOUNDARY_PASSING, boundary->way, speed, false};
    if (rested) {
        boundary_meet(boundary, own);
    }
}

static bool leg_is_detour(const Leg* leg) {
    return (leg->flags & (LEG_IS_DETOUR | LEG_INVALID)) == LEG_IS_DETOUR;
}

// How a gait's NPC sets out on a span, which the legs before it say.
static void span_find_entry(const SpanSite* span, const Layout* layout, Refining* refining) {
    const Course* old = span->old;
    const Leg* laid = span->course->legs.items;
    const uint32_t first = span->first_laid;
    const double speed = layout->gait_speed;
    const Leg* before = &laid[first - 1];
    const bool waits = first > 1 && leg_stands(before);
    while (before > laid && leg_stands(before) && !before->turns) {
        before--;
    }
    const Leg* closing = course_last_leg(old);
    if (span->first == old->loop_leg && !waits && leg_is_eased(closing) &&
        wend__leg_end_boundary(closing, speed).speed < (1 - SAME_SPEED) * wend__leg_end_boundary(before, speed).speed) {
        before = closing; // the slower of the two spans that lead here
    }
    before = before == laid && old->loop_leg == 1 ? closing : before;
    Boundary* entry = &refining->entry;
    *entry = wend__leg_end_boundary(before, speed);
    entry->kind = waits ? BOUNDARY_REST : entry->kind;
    if (leg_is_eased(before) && leg_faces(before) && !(layout->timed && before == closing)) {
        refining->bearing = (Bearing){leg_heading(before, 0), 0};
    }
    boundary_spare_room(entry, layout, before);
    boundary_meet(entry, &laid[first]);
    const bool frees = span->frees_ends && !waits && leg_is_eased(before) && leg_faces(before) && leg_is_detour(before);
    refining->entry_yields = frees || entry->kind == BOUNDARY_FIXED;
    if (frees) {
        boundary_free(entry, &laid[first], speed);
    }
}

// How a gait's NPC ends a span, which the legs after it say.
static void span_find_exit(const SpanSite* span, const Layout* layout, Refining* refining) {
    const Course* old = span->old;
    const double speed = layout->gait_speed;
    const Leg* own = course_last_leg(span->course);
    const Leg* loop_start = span->loop_start;
    const Leg* after = loop_start != NULL ? loop_start : &old->legs.items[course_next_leg(old, span->last)];
    const Leg* onward = after->kind == LEG_STAND && !after->arrives && loop_start == NULL
                            ? wend__course_leg_onward(old, span->last)
                            : after;
    Boundary* exit = &refining->exit;
    *exit = onward != NULL && onward->kind != LEG_HALT ? wend__leg_start_boundary(onward, speed) : *exit;
    exit->kind = onward != after ? BOUNDARY_REST : exit->kind;
    boundary_spare_room(exit, layout, after);
    boundary_meet(exit, own);
    const bool turns = after->kind == LEG_HALT && after->turns && !after->doorway;
    // Where two spans lead into a loop, the loop's first span chooses the speed. After a stop has moved, the old
    // heading from it says nothing, and the next span chooses too.
    const bool is_junction = old->loop_leg > 1 && course_next_leg(old, span->last) == old->loop_leg;
    const bool frees = span->frees_ends && (turns || (leg_is_eased(after) && leg_faces(after))) &&
                       leg_is_detour(after) && !is_junction &&
                       (exit->kind == BOUNDARY_FIXED || vec3_equal(own->end, old->legs.items[span->last].end));
    refining->exit_yields = frees || exit->kind == BOUNDARY_FIXED;
    if (frees) {
        exit->way = turns ? heading_direction(after->heading) : exit->way;
        boundary_free(exit, own, speed);
    }
}

// Whether a leg starts or ends at another speed than a planned span beside it demands.
static bool boundaries_jolt(Boundary demanded, Boundary own) {
    const double speeds[2] = {demanded.kind == BOUNDARY_FIXED ? demanded.speed : 0, own.speed};
    return demanded.kind != BOUNDARY_PASSING && own.kind != BOUNDARY_PASSING &&
           fabs(speeds[0] - speeds[1]) > SAME_SPEED * max_d(speeds[0], speeds[1]);
}

bool wend__span_find_ends(const SpanSite* span, const Layout* layout, Refining* refining) {
    const Leg* old = span->old->legs.items;
    span_find_entry(span, layout, refining);
    span_find_exit(span, layout, refining);
    return !boundaries_jolt(refining->entry, wend__leg_start_boundary(&old[span->first], layout->gait_speed)) &&
           !boundaries_jolt(refining->exit, wend__leg_end_boundary(&old[span->last], layout->gait_speed));
}
