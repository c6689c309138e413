// A course: an immutable table of legs. A route's handle names one, and so does an NPC's join to its route.
//
// A leg ends `distance / speed + waited` after the course's start, which moves on by one period a lap. So a leg's end
// is a pure function, and skipping laps is a multiplication that gives exactly what ticking would.
#ifndef WEND_ROUTE_COURSE_H
#define WEND_ROUTE_COURSE_H

#include "base/copier.h"
#include "base/digest.h"
#include "gait/shaper.h"
#include "route/leg.h"

_Static_assert(WEND_MAX_STOPS <= LEG_STOP_MASK + 1 && WEND_MAX_LINKS < UINT16_MAX, "a leg has room for these");

#define MAX_COURSE_WAIT_SECONDS 1e9

// The longest course, in metres. With LEAST_SPEED it keeps times in range.
#define MAX_COURSE_LENGTH 1e6

typedef struct CourseStop {
    wend_ticks wait;
    uint64_t value;
    wend_hours hours;
    wend_vec3 middle;   // where the stop first snapped to the navgrid
    wend_vec3 home;     // `middle`, moved to this lane; an obstacle may have displaced the stop from there
    uint32_t event;     // where the event's name starts in `text`, or NO_INDEX
    uint32_t leg;       // the first leg that arrives at the stop, or NO_INDEX if it is off in this shift
    uint32_t exit;      // the world's transfer track from the stop to the next shift, or NO_INDEX
    uint16_t animation; // index in the world's `animations`, plus one; 0 for none
    uint16_t heading;   // as in facing.h; only if the stop `faces`
    uint16_t seats;     // index in the world's `seats`, plus one; 0 for none
    bool faces;
    bool is_own;  // `home` is one NPC's own place, within `spread` of `middle`
    float spread; // metres
} CourseStop;

typedef struct Course {
    ARRAY(Leg) legs;
    uint32_t loop_leg; // the leg after the last, or 0 if the course has a LEG_END or leads onto another
    wend_event_kinds events, lap_events; // what the course can fire before its end, and what one lap can
    wend_bounds bounds;
    bool has_rides;
    uint32_t invalid_end; // one past the last invalid leg, or 0

    // The rest is only for a route. It is enough to lay the legs again for another lane, direction or shift.
    ARRAY(CourseStop) stops;
    ARRAY(wend_vec3) stop_positions;
    ARRAY(wend_vec3) waypoints;
    ARRAY(wend_link) links; // the link that leads to each waypoint; empty without links
    ARRAY(char) text;       // the route's name, and then the names of its events
    wend_route_mode mode;
    uint32_t loop_from;
    wend_hours hours;
    uint32_t lane_count;
    float lane_spacing;

    DigestMemo memo; // of the arrays, for hashing and copying; see course_touch
} Course;

// To be called by whatever changes a leg or a stop of a course that an earlier call made. Assertions check that.
static inline void course_touch(Course* course) {
    course->memo = (DigestMemo){0};
}

const Member* wend__course_members(void);

// The most metres of a stop's spread.
#define MAX_SPREAD 100.0F

// Where the stops lie that have each of a world's groups of seats.
typedef ARRAY(wend_vec3) Entrances;

// Checks a route's stops, and snaps them to the navgrid if there is one. `label` names the route in messages.
// Release the course whether or not this succeeds.
wend_status wend__course_take_stops(Course* course, const wend_route_def* def, const Entrances* entrances,
                                    const wend_navgrid* grid, const char* label, const wend_allocator* allocator,
                                    wend_error* error);

// Makes an empty course a copy of another's stops. False if memory ran out.
bool wend__course_copy_stops(Course* course, const Course* source, const wend_allocator* allocator);

// Whether a route, or any of its stops, is off for a part of the day.
bool wend__course_has_hours(const Course* course);

// The searches that lay or mend the courses of one track set, in one go.
typedef struct Planning {
    int64_t work;  // so far, in the budget's units
    int64_t limit; // once the work has reached this, no other span is planned

    // The last search, which the next may not need to repeat.
    const PathResult* path;
    Vec from, to;
    DoorRule doors;
    uint32_t sector; // the first that a search or a stop has lacked, plus one; 0 for none
} Planning;

#define NO_WORK_LIMIT INT64_MAX

// Whether some ground is awaited within the reach of a stop, which is then noted.
static inline bool planning_awaits(Planning* planning, const wend_navgrid* grid, Vec stop) {
    const uint32_t sector = navgrid_awaited_near(grid, stop, SNAP_REACH);
    planning->sector = planning->sector != 0 ? planning->sector : sector + 1;
    return sector != NO_INDEX;
}

static inline bool planning_is_spent(const Planning* planning) {
    return planning->work >= planning->limit;
}

// Whether a transfer between two points may be planned. The way back along the last path costs nothing.
static inline bool planning_allows(const Planning* planning, wend_vec3 from, wend_vec3 to) {
    const double along = vec_distance(planning->from, vec_from(from)) + vec_distance(planning->to, vec_from(to));
    const double back = vec_distance(planning->from, vec_from(to)) + vec_distance(planning->to, vec_from(from));
    return !planning_is_spent(planning) || (planning->path != NULL && min_d(along, back) < 100 * LEAST_LEG);
}

// The working memory of route/refine.h. All zero is a new one.
typedef struct RefineMemory {
    ARRAY(Leg) legs; // the legs that are being replaced, after the one before them
    ShaperMemory shaper;
} RefineMemory;

// How a course's legs are to be laid.
typedef struct Layout {
    const wend_allocator* allocator;
    wend_search* search;
    Planning* planning;
    const wend_navgrid* grid; // null for a plain polyline
    Rules rules;
    RefineMemory* memory;
    const Gait* gait; // or null
    float gait_speed; // metres a second at which the gait's acceleration is to hold
    const char* label;
    uint32_t lane; // or NO_INDEX for the middle
    bool reversed;
    bool timed;  // the course is a shift of a timetable, and has a leg that stands at every stop
    double hour; // if `timed`, the stops that are off at this hour are left out
} Layout;

// Plans a path between each two stops, and lays the course's legs along the paths. A span that is beyond the limit of
// work gets a leg with LEG_UNPLANNED instead. So does a span without a path, if there is a limit and tiles are stale.
wend_status wend__course_lay(Course* course, const Layout* layout, wend_error* error);

// Lists the waypoints, and finds the bounds and the events, from the legs. False if memory ran out.
bool wend__course_summarise(Course* course, const wend_allocator* allocator);

// Gives every leg of a join or a transfer the waypoint and the stop of the leg that it leads onto.
void wend__course_lead_onto(Course* course, const Leg* onto);

// The first stop that is on, counting from `stop` and wrapping round.
uint32_t wend__course_stop_from(const Course* course, uint32_t stop);

// Appends a leg from the end of the last to `end`, unless it would be shorter than LEAST_LEG. False if memory ran out.
bool wend__course_move_to(Course* course, const wend_allocator* allocator, LegKind kind, wend_vec3 end, uint32_t stop);

// As wend__course_move_to, with a leg that stands in for a span until it is planned.
bool wend__course_leave_unplanned(Course* course, const wend_allocator* allocator, wend_vec3 end, uint32_t stop);

// Appends a copy of a leg of another course. It must have a leg before it, which ends where this course does.
bool wend__course_copy_leg(Course* course, const wend_allocator* allocator, const Leg* leg);

// A leg that goes on from the last without moving.
Leg wend__course_next_still_leg(const Course* course, LegKind kind, uint32_t stop);

// Appends a move of no length.
bool wend__course_add_empty_move(Course* course, const wend_allocator* allocator, uint32_t stop);

// Appends a search's path, from the end of the last leg and on to `end` if that is given. Either point may lie beside
// the navgrid, as wend__location_joins allows. Such a point gets a leg of its own, since no other line from it has been
// proven.
bool wend__course_follow(Course* course, const wend_allocator* allocator, const PathResult* path, const wend_vec3* end,
                         uint32_t stop);

// As wend__course_follow, from the end of a path without links to its start.
bool wend__course_follow_back(Course* course, const wend_allocator* allocator, const PathResult* path, wend_vec3 end,
                              uint32_t stop);

// An NPC with a gait needs room to stop before an invalid leg. This is the first leg of that room, or `leg` itself.
uint32_t wend__course_braking_leg(const Course* course, uint32_t leg);

// Begins a course with a leg that stands at `position` for no time.
bool wend__course_begin(Course* course, const wend_allocator* allocator, wend_vec3 position);

void wend__course_release(Course* course, const wend_allocator* allocator);

// A place on a course: some metres before the end of a leg.
typedef struct CoursePlace {
    uint32_t leg;
    double remaining;
} CoursePlace;

// The place `distance` metres on from a stop: round the loop, or no further than the end.
CoursePlace wend__course_place_after(const Course* course, uint32_t stop, double distance);

static inline bool hours_are_all_day(wend_hours hours) {
    return hours.from == hours.to || fabsf(hours.from - hours.to) == 24;
}

static inline bool hours_hold(wend_hours hours, double hour) {
    if (hours_are_all_day(hours)) {
        return true;
    }
    return hours.from < hours.to ? hour >= hours.from && hour < hours.to : hour >= hours.from || hour < hours.to;
}

// The leg after `leg`. 0 after the last leg of a course that does not loop.
static inline uint32_t course_next_leg(const Course* course, uint32_t leg) {
    return leg + 1 < course->legs.count ? leg + 1 : course->loop_leg;
}

static inline void course_invalidate_leg(Course* course, uint32_t leg) {
    course_touch(course);
    course->legs.items[leg].flags |= LEG_INVALID;
    course->invalid_end = leg < course->invalid_end ? course->invalid_end : leg + 1;
}

// The flags of all the legs together.
static inline uint32_t course_flags(const Course* course) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < course->legs.count; i++) {
        flags |= course->legs.items[i].flags;
    }
    return flags;
}

// The last leg of the span that holds `leg`. A leg that stands is a span by itself.
static inline uint32_t course_span_end(const Course* course, uint32_t leg) {
    const Leg* legs = course->legs.items;
    while (!legs[leg].arrives && !leg_stands(&legs[leg]) && leg + 1 < course->legs.count) {
        leg++;
    }
    return leg;
}

static inline bool course_has_seats(const Course* course) {
    return (course->events & WEND_EVENT_QUEUED) != 0;
}

static inline Leg* course_last_leg(const Course* course) {
    return &course->legs.items[course->legs.count - 1];
}

static inline double course_length(const Course* course) {
    return course->legs.items[course->legs.count - 1].distance;
}

// The metres in XZ that the links among some legs cover, which `distance` leaves out.
static inline double legs_link_length(const Leg* first, const Leg* last) {
    double metres = 0;
    for (const Leg* leg = first; leg <= last; leg++) {
        metres += leg_is_link(leg) ? vec2_distance(vec2_xz(vec_from(leg_start(leg))), vec2_xz(vec_from(leg->end))) : 0;
    }
    return metres;
}

static inline double course_lap_length(const Course* course) {
    return course->loop_leg != 0 ? course_length(course) - course->legs.items[course->loop_leg - 1].distance : 0;
}

#endif
