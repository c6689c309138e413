// Seats, and outings. An NPC on an outing keeps its place on its route, but its join leads to the outing's goal, and
// ends there. The goal is a seat, a place in a queue, or a place that it investigates.
#ifndef WEND_STATE_OUTING_H
#define WEND_STATE_OUTING_H

#include "route/course.h"

// The limits of wend_seats_def and wend_investigate_def.
#define MAX_OUTING_SECONDS 1e7F
#define MAX_SEARCH_RADIUS 100.0F

// A seat, or a place in a queue.
typedef struct Seat {
    wend_vec3 position;
    uint16_t heading;   // as in facing.h; only if it `faces`
    uint16_t animation; // index in the world's `animations`, plus one; 0 for none
    bool faces;
    bool taken; // working memory
} Seat;

// Its places are `place_count` seats from `first`, and then the queue.
typedef struct SeatGroup {
    uint32_t first, place_count, queue_count;
    float patience;
    uint32_t free_count, next_in_queue; // working memory
    uint64_t counted;                   // the update for which those two, and each place's `taken`, hold
} SeatGroup;

// Stored in snapshots: append only.
typedef enum OutingKind {
    OUTING_NONE = 0, // the NPC has other orders, and is only getting up
    OUTING_INVESTIGATE = 1,
    OUTING_NEW = 2, // the NPC has come near its seats, and has no goal yet
    OUTING_SEAT = 3,
    OUTING_QUEUE = 4,
    OUTING_OVERFLOW = 5, // the NPC waits for a place in the queue
    OUTING_APART = 6,    // the NPC has lost its patience, and has no stop to pass on to
} OutingKind;

typedef struct Outing {
    uint32_t slot; // NO_INDEX for an outing that has ended
    OutingKind kind;
    wend_vec3 goal;   // on the navgrid
    uint16_t heading; // at the goal; only if it `faces`
    bool faces;
    bool arrived;
    bool announced;   // the NPC has reported its arrival at the stop without sitting down, and does not again
    bool reached;     // the event for the end of the walk, or of the route, has been raised
    wend_ticks since; // when the NPC began to wait for a seat, sat down, or reached what it investigates
    wend_ticks until; // when its wait at the goal ends

    uint32_t seats; // index in `groups`, plus one
    uint32_t place; // index in `places`: of the seat that the NPC holds, or of its place in the queue
    float sat;      // how far the NPC is from `floor` to its seat, from 0 to 1
    wend_vec3 floor;

    wend_vec3 center; // the rest is for an investigation
    float radius, wait, duration;
    uint64_t seed;
} Outing;

typedef struct Seating {
    ARRAY(SeatGroup) groups;
    ARRAY(Seat) places;
    Entrances entrances;     // one for each group
    ARRAY(Outing) outings;   // in the order in which they began, which is that of the queues
    ARRAY(wend_vec3) claims; // working memory: the places that a new place keeps clear of
    uint64_t updates;        // counts the updates, for SeatGroup.counted
} Seating;

static inline bool outing_is_for_seats(const Outing* outing) {
    return outing->kind >= OUTING_NEW;
}

static inline bool outing_has_goal(const Outing* outing) {
    return outing != NULL && outing->kind != OUTING_NONE && outing->kind != OUTING_NEW;
}

// Whether the NPC is to go as near to its goal as it can, where it has no way there.
static inline bool outing_goes_near(const Outing* outing) {
    return outing_has_goal(outing) && outing->kind != OUTING_SEAT && outing->kind != OUTING_QUEUE;
}

// Whether the NPC means to be in its seat.
static inline bool outing_sits(const Outing* outing) {
    return outing->kind == OUTING_SEAT && outing->arrived;
}

// Whether the NPC sits down, sits or gets up.
static inline bool outing_is_seated(const Outing* outing) {
    return outing != NULL && (outing->sat > 0 || outing_sits(outing));
}

static inline bool outing_holds_seat(const Outing* outing) {
    return outing->slot != NO_INDEX && (outing->kind == OUTING_SEAT || outing->sat > 0);
}

#endif
