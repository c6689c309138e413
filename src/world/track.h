// Tracks: the courses that a world owns.
#ifndef WEND_WORLD_TRACK_H
#define WEND_WORLD_TRACK_H

#include "route/course.h"

// Tracks come in families. The head of one is what a handle names or an entity was sent to, and counts the users of
// all.
// Stored in snapshots: append only.
typedef enum TrackKind {
    TRACK_ROUTE = 0,    // a head. It is walked itself, unless it has lanes or hours
    TRACK_SCHEDULE = 1, // a head that is never walked
    TRACK_ERRAND = 2,   // a head: one entity's one stop
    TRACK_WANDER = 3,   // the same, and another follows it
    TRACK_VARIANT = 4,  // a route in one lane, one direction and one shift
    TRACK_TRANSFER = 5, // from a stop of one shift to the next shift
    TRACK_JOIN = 6,     // one entity's way to its route. It belongs to that entity, and is not in the family's list
} TrackKind;

// A part of the day during which a timetable does not change.
typedef struct Shift {
    wend_ticks begins;   // after midnight
    wend_ticks duration; // 0 for a track that is not timed
    double grace;        // metres: entities do not set out before they could have walked this far since it began
    uint32_t schedule_slot;
} Shift;

// A course that the world owns.
typedef struct Track {
    Course course;
    TrackKind kind;
    uint32_t navgrid; // in the world's, or NO_INDEX for a plain polyline
    uint32_t root;
    uint32_t next_in_set;   // variants come before transfers
    uint32_t users;         // of a head: its handle and its entities
    uint32_t owner;         // of a wander or a join: its entity's slot
    uint32_t next_deferred; // in a list of TaskOutput's
    uint32_t mark;          // working memory, which each user sets before reading it
    wend_route route;       // that it was made from
    wend_schedule schedule; // of a head
    Shift shift;
    uint32_t lane;
    uint32_t filter; // in the overlay's, plus one
    bool reversed;

    // A join or a transfer leads to the end of a leg of another track. For the rest `onto` is NO_INDEX.
    uint32_t onto, onto_leg;
    wend_ticks not_before; // if that leg is a wait, when it ends

    wend_bounds reach; // round every way that it has ever had
    wend_door cause;   // of a head: the door that has put it in doubt, or null
    bool to_mend;      // of a head: it is among the world's `mending`
    bool unmendable;   // of a root: it is among the world's `unmendable`

    // These are kept only in a world with ties. Links are indices plus one.
    uint32_t first_member; // of a head
    uint32_t square;       // under which it is filed, or 0
    uint32_t next_in_bucket, previous_in_bucket;
} Track;

static inline bool track_leads_on(const Track* track) {
    return track->onto != NO_INDEX;
}

static inline bool track_is_timed(const Track* track) {
    return track->shift.duration != 0;
}

#endif
