// What every change does to the legs and the entities near it.
//
// A change is prepared, which may fail and then has done nothing. Then its maker alters the overlay, and commits it.
#ifndef WEND_CHANGE_CHANGE_H
#define WEND_CHANGE_CHANGE_H

#include "world/state.h"

// Which routes might find a better way.
typedef enum Review {
    REVIEW_NONE,
    REVIEW_NEAR,     // those that what is `leaving` could have been in the way of
    REVIEW_FILTERED, // all that have a filter
    REVIEW_ALL,
} Review;

typedef struct Change {
    const wend_level* arriving; // shapes, or null. No walk of the world's level may find them before the commit
    const wend_level* leaving;  // the same; they must outlive the commit
    uint32_t prop;              // whose shapes those are
    wend_door door;             // what to call it in events
    wend_obstacle obstacle;
    bool is_door;
    bool rebakes;      // the tiles near the shapes or `place`
    wend_bounds place; // without shapes
    uint32_t bans;     // kinds of area, one bit each: legs in `place` are lost to a filter that bans one
    wend_link link;    // whose legs are lost
    Review review;
} Change;

// False if memory ran out.
bool wend__change_prepare(wend_world* world, const Change* change);
void wend__change_commit(wend_world* world, const Change* change);

// The world must not be null.
wend_status wend__world_need_level(const wend_world* world, const char* what, wend_error* error);

wend_status wend__link_check(const wend_link_def* def, wend_error* error);

// Marks the legs of a track that are about to lose their proof. True if there are any.
bool wend__track_mark_invalidating(const wend_world* world, Track* track, const Change* change);

// Marks those that might be bettered. True if there are any.
bool wend__track_review(Track* track, const Change* change);

// Whether an entity is on a leg that is fading, or has one ahead on its own way.
bool wend__entity_has_invalidating_leg(const wend_world* world, uint32_t slot);

// Takes an entity off what is fading, and out of the way of what arrives. Room must have been made.
void wend__change_apply_to_entity(wend_world* world, uint32_t slot, const Change* change);

// Sets a trapped entity free if it can be. Room must have been made.
void wend__entity_try_escape(wend_world* world, uint32_t slot);

// Drops a trail that leads into what arrives.
void wend__change_apply_to_pursuit(wend_world* world, Pursuit* pursuit, const Change* change);

// Mends the families that wait while there is credit, and takes their cost from it. False if memory ran out.
bool wend__world_mend(wend_world* world, int64_t* credit);

#endif
