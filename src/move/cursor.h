// Going from one leg to the next, which is the same however an entity moves, and doing so by the clock.
#ifndef WEND_MOVE_CURSOR_H
#define WEND_MOVE_CURSOR_H

#include "world/events.h"

// An entity that is following its legs. In a dry run `progress` and `routine` point to copies.
typedef struct Cursor {
    const wend_world* world;
    Progress* progress;
    Routine* routine; // null in a world without routines
    TaskOutput* output;
} Cursor;

// Room for the copies that a dry run moves.
typedef struct CursorCopy {
    Progress progress;
    Routine routine;
} CursorCopy;

static inline Cursor cursor_of(const wend_world* world, Progress* progress, TaskOutput* output) {
    return (Cursor){world, progress, entity_routine(world, progress->slot), output};
}

static inline Cursor cursor_copy(Cursor cursor, CursorCopy* copy) {
    copy->progress = *cursor.progress;
    cursor.progress = &copy->progress;
    if (cursor.routine != NULL) {
        copy->routine = *cursor.routine;
        cursor.routine = &copy->routine;
    }
    return cursor;
}

// The leg that a cursor has come to.
typedef struct NextLeg {
    wend_ticks end; // when the leg ends; unused if it `begins` and moves, as its length then decides
    bool begins;    // false at the end of a join, which puts an entity at the end of a leg
} NextLeg;

// The events at a stop that going from one leg of a route to the next may fire, but for the end of the route.
static inline wend_event_kinds leg_change_events(const Course* course, uint32_t from, uint32_t next) {
    const Leg* ended = &course->legs.items[from];
    const bool departs = !leg_stands(&course->legs.items[next]) && (ended->arrives || leg_stands(ended));
    return (ended->arrives ? WEND_EVENT_ARRIVED | WEND_EVENT_NAMED : 0U) | (next <= from ? WEND_EVENT_LAP : 0U) |
           (departs ? WEND_EVENT_DEPARTED : 0U);
}

// Ends the present leg at `time`, with its events.
NextLeg wend__cursor_next_leg(const Cursor* cursor, wend_ticks time);

// Where an entity is on its leg: metres to its end if it moves, or else when it ends.
typedef struct LegState {
    double remaining;
    wend_ticks wait_end;
} LegState;

// wend__clock_get_state, wend__clock_set_state and wend__clock_advance are for a progress that runs by the clock.
LegState wend__clock_get_state(const wend_world* world, const Progress* progress, wend_ticks time);
void wend__clock_set_state(const wend_world* world, Progress* progress, LegState state, wend_ticks time);

// Goes through every leg that has ended by `time`. If the entity listens for none of their events, the cost does not
// grow with the time.
void wend__clock_advance(const Cursor* cursor, wend_ticks time);

// Whether a leg holds an entity that moves by the clock, so that the leg never ends for it.
static inline bool leg_is_held(const Leg* leg, double pace) {
    return leg->kind == LEG_END || (pace == 0 && leg_moves(leg)) || leg_is_invalid(leg);
}

// The share of a link's duration that has gone by at a time.
static inline double link_share(wend_ticks end, wend_ticks duration, wend_ticks time) {
    return clamp_d(1 - (double)(end - time) / (double)duration, 0, 1);
}

// Where the feet are on a leg of any kind.
static inline Vec leg_place(const Leg* leg, LegState state, wend_ticks time) {
    if (!leg_is_link(leg)) {
        return leg_point(leg, state.remaining);
    }
    const LinkArc arc = leg_link_arc(leg);
    return wend__link_arc_position(&arc, leg_is_invalid(leg) ? 0 : link_share(state.wait_end, leg_duration(leg), time));
}

#endif
