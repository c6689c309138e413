// What a world keeps of each entity.
#ifndef WEND_WORLD_ENTITY_H
#define WEND_WORLD_ENTITY_H

#include "kernel/kernel.h"
#include "level/mover.h"
#include "nav/link_arc.h"
#include "route/facing.h"
#include "wend/entity.h"

// Where an entity is on its track, and what else it needs at the end of a leg.
typedef struct Progress {
    union {
        wend_ticks start;    // on the fast path: of the course, for this lap and this speed
        double held;         // on the fast path, stopped on a leg that moves: metres to its end
        wend_ticks wait_end; // off the fast path, on a leg that stands
    };
    Facing facing;
    uint32_t track; // NO_INDEX without a route
    uint32_t leg;
    float speed;
    uint32_t slot;
} Progress;

// Entities are stored packed by how they move, and the groups make up the storage order in this order.
typedef enum Group {
    GROUP_WALKERS,  // follow legs through the mover, or stand
    GROUP_SLIDERS,  // move by their velocity through the mover
    GROUP_DRIFTERS, // move by their velocity with no tests
    GROUP_FAST,     // follow legs by the clock; these come first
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

// What keeps a walker from its legs.
typedef enum AgentMode {
    MODE_ON_LEGS,
    MODE_LANDING,         // must find its footing before a way to its route is planned
    MODE_NEEDS_UPDATE,    // has done so, and joins the queue after the step
    MODE_AWAITING_PATH,   // waits for that way
    MODE_NO_PATH,         // there is none, until the world changes
    MODE_AWAITING_REPAIR, // it must ask again when tiles have been rebaked, or its route mended
    MODE_AVOIDING,        // avoids someone on its way along them
    MODE_PURSUING,        // these four may be had without a route
    MODE_PUSHED,
    MODE_ON_LINK,
    MODE_TRAPPED,
} AgentMode;

// A link that an agent is to finish before anything else.
typedef struct Transit {
    LinkArc arc;
    wend_link link; // null for none
    wend_ticks end, duration;
} Transit;

// An entity off the fast path.
typedef struct Agent {
    Progress progress;
    Mover mover;
    wend_vec3 wanted;   // the velocity that it was given or, with WAYPOINTS, has chosen to avoid someone
    wend_vec3 velocity; // that it had during the last step
    Vec2 shove;         // what is left of its pushes, in metres a second
    Transit transit;
    wend_door door;   // that it waits at
    wend_ticks stuck; // for how long it has got nowhere
    wend_ticks paused_at;
    float jam;     // while it avoids: seconds for which others have held it up, less some for each since
    float strain;  // seconds since it was first as `nearest` to the end of its leg
    float nearest; // metres
    float calm;    // and seconds since anyone was in its way
    AgentMode mode;
    bool reported;   // that it is blocked
    bool paused;     // then it is among the walkers, whatever its flags
    bool pushed;     // and has not yet come to rest
    bool trapped;    // in a door or an obstacle
    bool patient;    // only its `door` can change its way
    bool rerouting;  // its own way lost its proof, so the next is to be reported
    bool dodging;    // it is to move by `wanted` in this step
    bool crowded;    // and someone is right beside it
    bool queues;     // for a place that others stand on
    bool considered; // within one pass of avoidance
} Agent;

typedef ARRAY(Agent) Agents;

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
    uint8_t filter;
    bool gathered; // within one pass of avoidance
} EntityLinks;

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
