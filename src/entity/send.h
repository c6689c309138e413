// Giving an entity another route or errand, from wherever it is.
#ifndef WEND_ENTITY_SEND_H
#define WEND_ENTITY_SEND_H

#include "entity/mode.h"
#include "track/derive.h"

// Where to send an entity.
typedef struct Sending {
    uint32_t root; // the root of the track set; NO_INDEX takes the entity's route away
    uint32_t stop; // the stop to head for or, if it is off at this hour, the next stop that is on
    bool reversed;
    bool carries_on; // the entity was heading for that stop already, and keeps its leg or its wait there
    bool turns_back; // the entity keeps its leg, but walks it the other way
} Sending;

// Gives an entity a gait and a speed, and legs that are shaped for them. The entity must have a Manner. False, with
// nothing changed, if memory ran out.
bool wend__entity_restyle(wend_world* world, uint32_t slot, uint32_t gait, float speed);

// Finds or makes the set that an entity is to walk for a root; see track/derive.h. False if memory ran out.
bool wend__entity_derive(wend_world* world, uint32_t slot, uint32_t origin, Derived* derived);

// The walkable place nearest to a point that an entity may be able to get to. The point itself if there is none.
wend_vec3 wend__entity_find_near_place(const wend_world* world, uint32_t slot, wend_vec3 point);

// Sends an entity to a stop of a track set. False, with nothing changed, if memory ran out.
bool wend__entity_send(wend_world* world, uint32_t slot, Sending sending);

// The stop that an entity with a route came from.
uint32_t wend__entity_last_stop(const wend_world* world, uint32_t slot);

// Turns an entity to face along its leg, for when the leg did not start in a step.
void wend__entity_face_leg(wend_world* world, uint32_t slot);

// The navgrid and the filter for a path that is not a route's. The navgrid is NO_INDEX in a world without one.
uint32_t wend__entity_choose_navgrid(const wend_world* world, uint32_t slot);
uint32_t wend__entity_choose_filter(const wend_world* world, uint32_t slot);

// Replaces an entity's route with one stop.
wend_status wend__entity_run_errand(wend_world* world, uint32_t slot, TrackKind kind, wend_stop stop,
                                    wend_error* error);

// wend_entity_go_to and wend_entity_go_near, but the entity always waits for the queue.
wend_status wend__entity_go_to(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error);
wend_status wend__entity_go_near(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error);

#endif
