// Tracks: the courses that a world owns.
#ifndef WEND_STATE_TRACK_H
#define WEND_STATE_TRACK_H

#include "route/course.h"

// A sway that holds any course, in metres.
#define MAX_SWAY (4.0F * WEND_MAX_COORDINATE)

// Tracks come in track sets. A set's root is the track that a handle names or that an entity was sent to. The root
// counts the users of the whole set, and starts the list of its other tracks.
typedef enum TrackKind {
    TRACK_ROUTE = 0,    // a root, which is walked itself unless it has lanes or hours
    TRACK_SCHEDULE = 1, // a root that is never walked
    TRACK_ERRAND = 2,   // a root with one stop, for one entity
    TRACK_WANDER = 3,   // an errand to a random stop, which another follows
    TRACK_VARIANT = 4,  // a route in one lane, one direction and one shift
    TRACK_TRANSFER = 5, // from a stop of one shift to the next shift
    TRACK_JOIN = 6,     // one entity's own path to its route; not in the set's list
} TrackKind;

// A part of the day during which a timetable does not change.
typedef struct Shift {
    wend_ticks begins;   // ticks after midnight
    wend_ticks duration; // 0 for a track that is not timed
    double grace;        // metres; NPCs do not set out until they could have walked this far since `begins`
    uint32_t schedule_slot;
} Shift;

// A course that the world owns.
typedef struct Track {
    Course course;
    TrackKind kind;
    uint32_t navgrid; // index in the world's `navgrids`, or NO_INDEX for a plain polyline
    uint32_t root;
    uint32_t next_in_set;   // the next track of the set, or NO_INDEX; variants come before transfers
    uint32_t users;         // of a root: counts its handle and its entities
    uint32_t owner;         // of a wander or a join: its entity's slot
    uint32_t next_deferred; // the next track in a list of TaskOutput.deferred
    uint32_t mark;          // working memory, which each user sets before reading it
    wend_route route;       // the route that the track was made from
    wend_schedule schedule; // of a root: the schedule that it was made from
    Shift shift;
    float gait_speed; // metres a second for which the legs are shaped, if there is a gait
    uint8_t gait;     // index in the world's `gaits`, plus one; 0 for none
    uint8_t lane;
    uint8_t filter;   // index in the overlay's `filters`, plus one; 0 for none
    bool is_personal; // of a derived root: the set is one entity's, and has only that entity's lane
    bool reversed;
    bool goes_near; // of an errand: its stop moves to the nearest place that the entity can reach
    bool goes_on;   // of a join: its legs end at a horizon, and the rest of them has been asked for

    // NPCs with a gait or a spread walk a set that is derived from the one that the handle names. Each index is stored
    // plus one, and 0 is none.
    uint32_t origin;       // of a derived root: the root that it came from, and uses
    uint32_t next_derived; // of a root: the next in the list of an origin and its derived sets that are not personal

    // A join or a transfer leads to the end of a leg of another track. For other tracks `onto` is NO_INDEX.
    uint32_t onto, onto_leg;
    wend_ticks not_before; // if `onto_leg` is a wait, when the wait ends

    wend_bounds reach;   // holds every course that the track has ever had
    float sway;          // metres in XZ that those courses stray from the line between its ends; 0 if unknown
    wend_door cause;     // of a root: the door that has made it need mending, or null
    wend_ticks asked_at; // of a root: when it began to wait if it is `to_mend`, or else when it was last planned
    uint32_t sector;     // of an `unmendable` root: the sector that its mending lacked, plus one; 0 for none
    bool to_mend;        // of a root: it is among the world's `mending`
    bool asked_again;    // of a root: it was asked to mend after its present mending began
    bool pending;        // of a root: its planning was deferred, and has not ended. Its entities wait
    bool unmendable;     // of a root: it is among the world's `unmendable`

    // These are kept only in a world with entity links. Each index is stored plus one, and 0 is none.
    uint32_t first_member; // of a root: the slot of the first entity on its track set
    uint32_t square;       // the square of the index that holds the track, or 0
} Track;

// A track's entry in the index by place. It lies apart from the track, so that a change reads little of a track that it
// does not concern.
typedef struct TrackPlace {
    uint32_t next, previous;          // in the bucket, plus one; 0 for none
    float from_x, from_z, to_x, to_z; // the ends of the course
    float sway, length;               // metres; the length is NOT_ENTERED for a track that is not in the index
} TrackPlace;

#define NOT_ENTERED (-1.0F)

static inline bool track_leads_on(const Track* track) {
    return track->onto != NO_INDEX;
}

static inline bool track_is_unplanned(const Track* track) {
    return track->course.invalid_end != 0 && (course_flags(&track->course) & LEG_UNPLANNED) != 0;
}

// Whether the caller is to see a root as waiting to be planned.
static inline bool track_set_is_pending(const Track* root) {
    return root->pending || root->sector != 0;
}

static inline bool track_is_timed(const Track* track) {
    return track->shift.duration != 0;
}

#endif
