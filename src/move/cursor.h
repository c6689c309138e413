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
    uint64_t* walked; // the entity's odometer, or null
} Cursor;

// Room for the copies that a dry run moves.
typedef struct CursorCopy {
    Progress progress;
    Routine routine;
    uint64_t walked;
} CursorCopy;

static inline Cursor cursor_of(const wend_world* world, Progress* progress, TaskOutput* output) {
    return (Cursor){world, progress, entity_routine(world, progress->slot), output,
                    entity_odometer(world, progress->slot)};
}

static inline Cursor cursor_copy(Cursor cursor, CursorCopy* copy) {
    copy->progress = *cursor.progress;
    cursor.progress = &copy->progress;
    if (cursor.routine != NULL) {
        copy->routine = *cursor.routine;
        cursor.routine = &copy->routine;
    }
    if (cursor.walked != NULL) {
        copy->walked = *cursor.walked;
        cursor.walked = &copy->walked;
    }
    return cursor;
}

// What an odometer counts from where some metres remain of a leg to its end.
static inline uint64_t leg_odometer_left(const Leg* leg, double remaining) {
    return odometer_units(leg_ground_left(leg, remaining));
}

// On a curve, the facing of an NPC that moves by the clock follows the tangent, and its own heading is not kept up.
// This gives it that heading, for where some metres remain.
static inline Facing leg_settle_facing(const Leg* leg, Facing facing, double remaining) {
    return leg->kind == LEG_CURVE ? facing_follow(facing, leg_heading(leg, remaining)) : facing;
}

// A curve meets the moves on either side of it at a tangent, so no turn begins there.
static inline bool legs_meet_at_tangent(const Leg* ended, const Leg* next) {
    const Leg* other = ended->kind == LEG_CURVE ? next : ended;
    return (ended->kind == LEG_CURVE || next->kind == LEG_CURVE) && leg_moves(other) && leg_faces(other) &&
           !leg_is_invalid(next);
}

// The facing with which a leg begins, if it meets the one before at a tangent.
static inline Facing leg_take_tangent(const Leg* leg, Facing facing) {
    return leg->kind == LEG_CURVE ? facing : facing_follow(facing, leg->heading);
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

// The facing of an entity's body, whatever it looks at.
static inline Facing entity_body_facing(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    if (entity_group(world, slot) != GROUP_FAST || entity_row(world, slot) >= world->eased.count) {
        return progress->facing;
    }
    return leg_settle_facing(progress_leg(world, progress), progress->facing,
                             wend__clock_get_state(world, progress, world->time).remaining);
}

// What an entity's odometer has counted.
static inline uint64_t entity_walked(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    const Manner* manner = entity_manner(world, slot);
    if (manner == NULL || entity_group(world, slot) != GROUP_FAST || entity_odometer(world, slot) == NULL) {
        return manner != NULL ? manner->walked : 0;
    }
    const double remaining = wend__clock_get_state(world, progress, world->time).remaining;
    const uint64_t left = leg_odometer_left(progress_leg(world, progress), remaining);
    return manner->walked > left ? manner->walked - left : 0;
}

// Whether a leg holds an entity that moves by the clock, so that the leg never ends for it.
static inline bool leg_is_held(const Leg* leg, double pace) {
    return leg->kind == LEG_END || (pace == 0 && leg_moves(leg)) || leg_is_invalid(leg);
}

// The share of a link's duration that has gone by at a time.
static inline double link_share(wend_ticks end, wend_ticks duration, wend_ticks time) {
    return clamp_d(1 - (double)(end - time) / (double)duration, 0, 1);
}

// A link leg that ends at some time, for an entity with a routine that may be null.
static inline Transit leg_transit(const Leg* leg, const Routine* routine, wend_ticks end) {
    const bool has_boarded = leg->kind == LEG_RIDE && routine != NULL && routine->arrived < end;
    return (Transit){leg_link_arc(leg), leg_link(leg), end, has_boarded ? end - routine->arrived : leg_duration(leg)};
}

// The arc that an entity follows on a link. It may point to `ride`.
static inline LinkArc transit_arc(const wend_world* world, uint32_t slot, const Transit* transit, Ride* ride) {
    const LinkArc arc = wend__link_arc_complete(transit->arc, transit->link, world->overlay, ride);
    if (arc.ride != NULL) {
        ride->place = world->traits.items[slot].place;
        ride->seconds = wend_ticks_to_seconds(transit->duration);
    }
    return arc;
}

static inline Vec transit_place(const wend_world* world, uint32_t slot, const Transit* transit, wend_ticks time) {
    Ride ride;
    const LinkArc arc = transit_arc(world, slot, transit, &ride);
    return wend__link_arc_position(&arc, link_share(transit->end, transit->duration, time));
}

// Whether a body would touch some shapes on what is left of its link.
static inline bool transit_is_near(const wend_world* world, const Progress* progress, const Transit* transit,
                                   Shapes shapes) {
    const BodyMetrics* metrics = progress_metrics(world, progress);
    Ride ride;
    const LinkArc arc = transit_arc(world, progress->slot, transit, &ride);
    return wend__link_arc_is_near(&arc, link_share(transit->end, transit->duration, world->time), shapes,
                                  (Range){metrics->axis_low, metrics->axis_high}, metrics_way_radius(metrics));
}

// Where the feet are on a leg of any kind.
static inline Vec progress_place(const wend_world* world, const Progress* progress, const Routine* routine,
                                 LegState state, wend_ticks time) {
    const Leg* leg = progress_leg(world, progress);
    if (!leg_is_link(leg) || leg_is_invalid(leg)) {
        return leg_is_link(leg) ? vec_from(leg_start(leg)) : leg_point(leg, state.remaining);
    }
    const Transit transit = leg_transit(leg, routine, state.wait_end);
    return transit_place(world, progress->slot, &transit, time);
}

// When an entity that is at the start of a link's arc at some time sets out and lands. The link must be there.
static inline Departure link_next_departure(const wend_world* world, LinkArc arc, wend_link link, wend_ticks duration,
                                            wend_ticks time) {
    Ride ride;
    return wend__link_arc_complete(arc, link, world->overlay, &ride).ride != NULL
               ? wend__ride_next_departure(&ride, time)
               : (Departure){time, time + duration};
}

// For an entity that sets out on a ride. It gets a place of its own at the end of the step.
static inline void rider_forget_place(const wend_world* world, uint32_t slot) {
    world->traits.items[slot].place = (DeckPlace){0};
    world->traits.items[slot].has_place = false;
}

#endif
