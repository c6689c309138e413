// What every change does to the legs and the entities near it.
//
// A change has three stages. wend__change_prepare finds the legs and the entities that it concerns, and reserves
// memory; if that fails, nothing has changed. The caller then alters the overlay. Last, wend__change_commit, which
// cannot fail, moves the entities, invalidates the legs and queues the mending and the rebakes.
#ifndef WEND_CHANGE_CHANGE_H
#define WEND_CHANGE_CHANGE_H

#include "world/state.h"

// Whose shapes arrive or leave.
typedef enum ChangeSubject {
    SUBJECT_OBSTACLE,
    SUBJECT_DOOR,
    SUBJECT_SHAFT, // it takes the proof from legs and links, but moves no entity aside
    SUBJECT_LEVEL, // the level's own shapes with the id `prop`
} ChangeSubject;

typedef struct Change {
    ChangeSubject subject;
    const wend_level* arriving; // shapes that appear, or null; not in the world's level before the commit
    const wend_level* leaving;  // shapes that go away, or null; they must outlive the commit
    wend_ticks leaving_since;   // when the `leaving` shapes came, or 0
    uint32_t prop;              // the slot of the prop that has those shapes
    wend_door door;             // the handle that events give, or else `obstacle`
    wend_obstacle obstacle;
    const Prop* carrier;    // an obstacle as it was, if those that stand on it go with it to where its slot has it now
    wend_platform platform; // whose rides end, or null
    bool rebakes;           // the tiles near the shapes, or near `place`, go stale
    wend_bounds place;      // where a change without shapes is
    uint32_t bans;          // kinds of area, a bit each; a filter that bans any has its legs in `place` invalidated
    wend_link link;         // a link whose legs become invalid, or null
    Review review;
} Change;

// False if memory ran out.
bool wend__change_prepare(wend_world* world, const Change* change);
void wend__change_commit(wend_world* world, const Change* change);

// Fails, naming `what`, if the world has no level. The world must not be null.
wend_status wend__world_need_level(const wend_world* world, const char* what, wend_error* error);

// Adds a sector to an overlay alone, or to a world with all that follows. False if memory ran out.
bool wend__overlay_hold_sector(Overlay* overlay, wend_sector* sector, const wend_allocator* allocator);
bool wend__world_take_sector(wend_world* world, wend_sector* sector);

wend_status wend__link_check(const wend_link_def* def, wend_error* error);

// Sets LEG_INVALIDATING on the legs of a track that a change takes the proof from. True if there are any.
bool wend__track_mark_invalidating(const wend_world* world, Track* track, const Change* change);

// Clears LEG_INVALIDATING from a track's legs and, with `commits`, makes those legs invalid. True if there were any.
bool wend__track_end_invalidating(Track* track, bool commits);

// Has the track sets that could not be mended try again, but for those that still lack a sector. Room must have been
// made.
void wend__world_retry_mending(wend_world* world);

// Whether an entity is on a leg with LEG_INVALIDATING, or has such a leg ahead on its join.
bool wend__entity_has_invalidating_leg(const wend_world* world, uint32_t slot);

// Has an NPC that has an outing get up, if it sits. Room must have been made.
void wend__entity_leave_seat(wend_world* world, uint32_t slot);

// Takes an entity off the legs that become invalid, and out of the shapes that arrive. Room must have been made.
void wend__change_apply_to_entity(wend_world* world, uint32_t slot, const Change* change);

// Sets a trapped entity free if it can be. Room must have been made.
void wend__entity_try_escape(wend_world* world, uint32_t slot);

// Drops a trail that leads into the shapes that arrive, and a far chaser's leg that comes near the change.
void wend__change_apply_to_pursuit(wend_world* world, Pursuit* pursuit, const Change* change);

static inline bool world_needs_mending(const wend_world* world) {
    return world->repairs.mending.count > 0 || world->repairs.review != REVIEW_NONE;
}

// Goes on with the review, and mends the queued track sets, while there is credit, and takes their cost from it. False
// if memory ran out.
bool wend__world_mend(wend_world* world, int64_t* credit);

// Whether a body may be held up only by some shapes: as ground near its feet, or as a side of a crease that holds its
// capsule. The world's level must not show those shapes.
bool wend__body_leans_on(const wend_world* world, const BodyMetrics* metrics, Vec feet, Shapes shapes);

#endif
