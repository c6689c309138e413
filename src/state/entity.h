// What a world keeps of each entity.
#ifndef WEND_STATE_ENTITY_H
#define WEND_STATE_ENTITY_H

#include "kernel/kernel.h"
#include "nav/platform.h"
#include "state/agent.h"

// Entities are packed in one table for each way of moving. The storage order of the bulk reads is the fast path, and
// then the other groups by number. Snapshots store the groups in that order too.
typedef enum Group {
    GROUP_WALKERS = 0,  // follow legs with collision, or stand
    GROUP_SLIDERS = 1,  // move by their velocity with collision
    GROUP_DRIFTERS = 2, // move by their velocity without collision
    GROUP_FAST = 3,     // follow legs by the clock: the fast path
} Group;

enum {
    AGENT_GROUPS = GROUP_FAST,
    GROUP_SHIFT = 28, // the value of an entity's pool slot is its group shifted by this, plus its row
};

typedef ARRAY(uint8_t) SleepColumn; // a Sleep for each row of a group

typedef struct FastTable {
    LegColumns columns;
    Progress* progress;
    uint32_t count, capacity;
    uint8_t* block; // the one allocation that holds the columns and `progress`
} FastTable;

// What an entity has however it moves. Indexed by slot.
typedef struct Entity {
    wend_ticks animation_start;
    uint64_t user;
    uint16_t animation, idle_animation; // indices in the world's `animations`, plus one; 0 for none
    unsigned body : 10;                 // index in the world's `bodies`
    unsigned lane : 4;
    unsigned flags : 6; // wend_flags
} Entity;

// An entity's places in the world's lists. Indexed by slot, in a column that a world gets only when it needs it;
// world/members.h says why. Each index is stored plus one, and 0 is none. Nothing may depend on the order of the lists,
// which a snapshot does not keep.
typedef struct EntityLinks {
    uint32_t next, previous; // slots in the list of the members of the entity's track set
    uint32_t next_held;      // slot in the list that starts at TaskOutput.held
    uint32_t avoider;        // index in the world's `avoidance.avoiders`
    uint32_t pursuit;        // index in the world's `pursuits`

    bool gathered;    // the present pass of avoidance has already listed the entity
    bool watched;     // the entity is in the world's `watched`
    bool changed_leg; // and has come to another leg since the doors were last updated
} EntityLinks;

// What an entity has been given beyond its flags. Indexed by slot. All zero is a plain entity.
typedef struct Traits {
    uint8_t filter;   // index in the overlay's `filters`, plus one; 0 for none
    uint8_t priority; // in avoidance
    DeckPlace place;  // on the platform that it rides
    bool has_place;   // until it has, it heads for the deck's middle
} Traits;

static inline void entity_keep_flags(Entity* entity, wend_flags flags) {
    entity->flags = flags & 0x3FU;
}

// What only timetables, wanderers and animated stops need. Indexed by slot, in a column that a world gets when it first
// has any of them, so that a plain crowd does not pay for it.
typedef struct Routine {
    wend_ticks shift_end; // when the shift ends that the NPC is in, or on its way to
    wend_ticks delay;     // by which the NPC runs behind its timetable
    wend_ticks arrived;   // when the NPC last arrived at a stop that has an animation, or began a leg that rides
    uint64_t seed;        // of the wandering that the remaining fields describe
    wend_vec3 center;
    float radius, min_wait, max_wait;
} Routine;

#endif
