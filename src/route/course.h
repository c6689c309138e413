// A course: an immutable table of legs. A route's handle names one, and so does an NPC's private way to its route.
//
// A leg ends `distance / speed + waited` after the course's start, which moves on by one period a lap. So a leg's end
// is a pure function, and skipping laps is a multiplication that gives exactly what ticking would.
#ifndef WEND_ROUTE_COURSE_H
#define WEND_ROUTE_COURSE_H

#include "search/search.h"
#include "wend/entity.h"

// Metres. A shorter leg would take no tick at the highest speed.
#define LEAST_LEG 1e-4

#define MAX_COURSE_WAIT_SECONDS 1e9

// Metres a second below which an NPC stands still, and metres of the longest course. Together they keep times in range.
#define LEAST_SPEED 1e-3F
#define MAX_COURSE_LENGTH 1e6

typedef enum LegKind {
    LEG_MOVE,
    LEG_APPROACH, // a move to the navgrid, which is not proven: only the mover may take it
    LEG_STAND,    // a wait, perhaps of no time
    LEG_END,      // never ends

    // A link, as LEG_LINK plus its kind. Like a wait it takes a time and no distance. A move of no length follows it.
    LEG_LINK,
    LEG_LAST_LINK = LEG_LINK + WEND_LINK_TELEPORT,
} LegKind;

typedef struct Leg {
    wend_vec3 end;
    wend_vec3 direction; // unit; zero unless it moves
    double distance;     // metres from the course's start to the leg's end
    wend_ticks waited;   // in all, by then
    wend_link link;
    uint32_t waypoint; // of the route, at its end
    uint32_t stop;     // that it leads to, or stands at
    uint16_t heading;  // see facing.h; only if it `turns`
    uint8_t kind;      // LegKind
    uint8_t arc;       // see LinkArc
    bool turns;        // it moves in plan, or stands at a stop that has a facing
    bool arrives;      // its end is the arrival at `stop`
    bool animates;     // it arrives at a stop that has an animation
    uint8_t flags;     // any LegFlag values
} Leg;

// What a changing world has done to a leg.
typedef enum LegFlag {
    LEG_INVALID = 1 << 0,      // it has no proof. Whoever comes to it stays at its start
    LEG_RECHECK = 1 << 1,      // there may be a better way
    LEG_IS_DETOUR = 1 << 2,    // it was laid in place of a lost one
    LEG_INVALIDATING = 1 << 3, // within one call: it is about to be lost
} LegFlag;

typedef struct CourseStop {
    wend_ticks wait;
    uint64_t value;
    wend_hours hours;
    wend_vec3 middle;   // where it first snapped to
    wend_vec3 home;     // the same in this lane. An obstacle may have put its position elsewhere
    uint32_t event;     // where its name starts in `text`, or NO_INDEX
    uint32_t leg;       // that first arrives there, or NO_INDEX if it is off
    uint32_t exit;      // the world's: the track that leads from it to the next shift, or NO_INDEX
    uint16_t animation; // in the world's, plus one; 0 for none
    uint16_t heading;   // only if it `faces`
    bool faces;
} CourseStop;

typedef struct Course {
    ARRAY(Leg) legs;
    uint32_t loop_leg; // the one after the last. 0 if there is none: then it has a LEG_END, or leads onto another
    wend_event_kinds events, lap_events; // that it can fire before its end, and that a lap can
    wend_bounds bounds;
    uint32_t invalid_end; // one past the last lost leg, or 0

    // What follows is a route's. It is enough to lay the legs again in another way.
    ARRAY(CourseStop) stops;
    ARRAY(wend_vec3) stop_positions;
    ARRAY(wend_vec3) waypoints;
    ARRAY(wend_link) links; // one a waypoint, or none
    ARRAY(char) text;       // its name, and then those of its events
    wend_route_mode mode;
    uint32_t loop_from;
    wend_hours hours;
    uint32_t lane_count;
    float lane_spacing;
} Course;

// Checks a route's stops, and snaps them to the navgrid if there is one. `label` names the route in messages.
// Release the course whether or not this succeeds.
wend_status wend__course_take_stops(Course* course, const wend_route_def* def, const wend_navgrid* grid,
                                    const char* label, const wend_allocator* allocator, wend_error* error);

// Makes an empty course a copy of another's stops. False if memory ran out.
bool wend__course_copy_stops(Course* course, const Course* source, const wend_allocator* allocator);

// Whether a route, or any of its stops, is off for a part of the day.
bool wend__course_has_hours(const Course* course);

// How a course's legs are to be laid.
typedef struct Layout {
    const wend_navgrid* grid; // null for a plain polyline
    Rules rules;
    const char* label;
    uint32_t lane; // or NO_INDEX for the middle
    bool reversed;
    bool timed;  // it is a shift of a timetable, and has a leg that stands at every stop
    double hour; // then the stops that are off at this hour are left out
} Layout;

wend_status wend__course_lay(Course* course, const Layout* layout, wend_search* search, wend_error* error);

// Lists the waypoints, and finds the bounds and the events, from the legs. False if memory ran out.
bool wend__course_summarise(Course* course, const wend_allocator* allocator);

// Makes all the legs of a course that leads onto another count as heading for that leg's waypoint and stop.
void wend__course_label(Course* course, const Leg* onto);

// The first stop that is on, from `stop` round.
uint32_t wend__course_stop_from(const Course* course, uint32_t stop);

// Appends a leg from the end of the last to `end`, unless that is no way at all. False if memory ran out.
bool wend__course_move_to(Course* course, const wend_allocator* allocator, LegKind kind, wend_vec3 end, uint32_t stop);

// Appends a move of no length.
bool wend__course_mark_time(Course* course, const wend_allocator* allocator, uint32_t stop);

// Appends a search's path, from the end of the last leg and on to `end` if that is given. Either may lie beside the
// navgrid, as wend__location_joins allows; it then gets a leg of its own, since no other way from it has been proven.
bool wend__course_follow(Course* course, const wend_search* search, const wend_vec3* end, uint32_t stop);

// Whether a body on a leg comes within `radius` of any shape, with its axis at some heights above the feet.
bool wend__leg_is_near(const Leg* leg, Shapes shapes, Range axis, double radius);

// Takes the proof from the legs that a shut door bars. True if there are any.
bool wend__course_bar(Course* course, const wend_navgrid* grid);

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

// The leg after one. 0 after the last of a course that does not loop.
static inline uint32_t course_next_leg(const Course* course, uint32_t leg) {
    return leg + 1 < course->legs.count ? leg + 1 : course->loop_leg;
}

static inline bool leg_moves(const Leg* leg) {
    return leg->kind <= LEG_APPROACH;
}

static inline bool leg_is_link(const Leg* leg) {
    return leg->kind >= LEG_LINK;
}

static inline bool leg_stands(const Leg* leg) {
    return leg->kind == LEG_STAND || leg->kind == LEG_END;
}

static inline bool leg_is_invalid(const Leg* leg) {
    return (leg->flags & LEG_INVALID) != 0;
}

static inline void course_invalidate_leg(Course* course, uint32_t leg) {
    course->legs.items[leg].flags |= LEG_INVALID;
    course->invalid_end = leg < course->invalid_end ? course->invalid_end : leg + 1;
}

// The last leg of the way from one stop to the next that a leg is on. One that stands is its own.
static inline uint32_t course_span_end(const Course* course, uint32_t leg) {
    const Leg* legs = course->legs.items;
    while (!legs[leg].arrives && !leg_stands(&legs[leg]) && leg + 1 < course->legs.count) {
        leg++;
    }
    return leg;
}

// The leg must be a link.
static inline LinkArc leg_link_arc(const Leg* leg) {
    return (LinkArc){leg[-1].end, leg->end, (wend_link_kind)(leg->kind - LEG_LINK), leg->arc};
}

// Of a leg that does not move. It must not be the first.
static inline wend_ticks leg_duration(const Leg* leg) {
    return leg->waited - leg[-1].waited;
}

// Ticks a metre. 0 for a speed that stands still.
static inline double speed_pace(float speed) {
    return speed >= LEAST_SPEED ? WEND_TICKS_PER_SECOND / (double)speed : 0;
}

static inline wend_ticks pace_ticks(double metres, double pace) {
    return (wend_ticks)(metres * pace + 0.5);
}

// From the course's start to the leg's end.
static inline wend_ticks leg_time(const Leg* leg, double pace) {
    return pace_ticks(leg->distance, pace) + leg->waited;
}

static inline double course_length(const Course* course) {
    return course->legs.items[course->legs.count - 1].distance;
}

static inline double course_lap_length(const Course* course) {
    return course->loop_leg != 0 ? course_length(course) - course->legs.items[course->loop_leg - 1].distance : 0;
}

// The leg's length. A course never starts with a leg that moves, so the one before exists.
static inline double leg_length(const Leg* leg) {
    return leg_moves(leg) ? leg->distance - leg[-1].distance : 0;
}

static inline Vec leg_point(const Leg* leg, double remaining) {
    return vec_add_scaled(vec_from(leg->end), vec_from(leg->direction), -remaining);
}

#endif
