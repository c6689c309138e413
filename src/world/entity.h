// What a world keeps of each entity.
#ifndef WEND_WORLD_ENTITY_H
#define WEND_WORLD_ENTITY_H

#include "kernel/kernel.h"
#include "world/agent.h"

// Entities are stored packed by how they move, and the groups make up the storage order in this order. Snapshots
// store the groups in this order too.
typedef enum Group {
    GROUP_WALKERS = 0,  // follow legs through the mover, or stand
    GROUP_SLIDERS = 1,  // move by their velocity through the mover
    GROUP_DRIFTERS = 2, // move by their velocity with no tests
    GROUP_FAST = 3,     // follow legs by the clock; these come first
} Group;

enum {
    AGENT_GROUPS = GROUP_FAST,
    GROUP_SHIFT = 28, // an entity's slot holds its group above its row
};

typedef struct FastTable {
    LegColumns columns;
    Progress* progress;
    uint32_t count, capacity;
    uint8_t* block; // holds all of the above
} FastTable;

// What an entity has however it moves. Indexed by slot.
typedef struct Entity {
    wend_ticks animation_start;
    uint64_t user;
    uint16_t animation, idle_animation; // in the world's, plus one; 0 for none
    unsigned body : 10;                 // in the world's
    unsigned lane : 4;
    unsigned events : 14; // wend_event_kinds
    unsigned flags : 4;   // wend_flags
} Entity;

// What only a world that changes needs. Indexed by slot, in a column like that of the routines. Links are indices plus
// one. Nothing may depend on the order of the lists, which a snapshot does not keep.
typedef struct EntityLinks {
    uint32_t next, previous; // among the members of its family
    uint32_t next_held;      // see TaskOutput
    uint32_t avoider;        // its place among the world's
    uint32_t pursuit;

    bool gathered; // within one pass of avoidance
} EntityLinks;

// What an entity has been given beyond its flags. Indexed by slot. All zero is a plain entity.
typedef struct Traits {
    uint8_t filter; // in the overlay's, plus one
} Traits;

static inline void entity_keep_flags(Entity* entity, wend_flags flags) {
    entity->flags = flags & 0xFU;
}

static inline void entity_keep_events(Entity* entity, wend_event_kinds events) {
    entity->events = events & (wend_event_kinds)WEND_ALL_EVENTS;
}

// What only timetables, wanderers and animated stops need. Indexed by slot, in a column that a world gets when it first
// has one of those, so that a plain crowd does not pay for it.
typedef struct Routine {
    wend_ticks shift_end; // of the shift that it is in or on its way to
    wend_ticks delay;     // behind the timetable
    wend_ticks arrived;   // at the last stop that has an animation
    uint64_t seed;        // the rest is for wandering
    wend_vec3 center;
    float radius, min_wait, max_wait;
} Routine;

#endif
