// Telling the index and the leg feed about motion.
//
// Whatever changes a row's columns or an agent's feet, or creates or destroys an entity, must call observe_entity
// afterwards, or observe_in_task from a task of a step. Neither can fail, as the room is made with each entity's slot.
#ifndef WEND_OBSERVE_OBSERVE_H
#define WEND_OBSERVE_OBSERVE_H

#include "world/events.h"

// Makes room for this many slots. False if memory ran out.
bool wend__observers_reserve(wend_world* world, uint32_t slot_count);

// Has the observers look at every slot, after the world's state has been replaced. Room must have been made.
void wend__observers_renew(wend_world* world);

// Tells the observers of all that the tasks have moved, and of the new time.
void wend__observers_catch_up(wend_world* world, const TaskOutput* outputs, uint32_t count);

void wend__observers_tell(wend_world* world, uint32_t slot);

static inline void observe_entity(wend_world* world, uint32_t slot) {
    if (world->observers.any) {
        wend__observers_tell(world, slot);
    }
}

// Notes where an entity was before the present step, if that is wanted.
static inline void observe_before(const wend_world* world, uint32_t slot, wend_vec3 feet) {
    if (world->observers.interpolates) {
        world->observers.last_step.before.items[slot] = (Whereabouts){world->time, feet};
    }
}

// At most once for an entity in a step.
static inline void observe_in_task(const wend_world* world, uint32_t slot, TaskOutput* output) {
    if (world->observers.any) {
        world->observers.next_moved.items[slot] = output->moved;
        output->moved = slot + 1;
    }
}

#endif
