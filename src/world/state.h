// What a world holds. Its parts refer to one another by index, never by pointer.
#ifndef WEND_WORLD_STATE_H
#define WEND_WORLD_STATE_H

#include "level/mover.h"
#include "route/course.h"
#include "route/facing.h"
#include "wend/event.h"
#include "world/kernel.h"

// A course that the world owns.
typedef struct Track {
    Course course;
    uint32_t navgrid; // in the world's, or NO_INDEX for a plain polyline
    uint32_t users;   // a route's handle and entities; not counted for a join
    wend_route route;
    uint32_t next_retired;

    // A join is one entity's way to the end of a leg of its route. `onto` is NO_INDEX for the route itself.
    uint32_t onto, onto_leg;
    wend_ticks not_before; // if that leg is a wait, when it ends
} Track;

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
    Lanes lanes;
    Progress* progress;
    uint32_t count, capacity;
    uint8_t* block; // holds all of the above
} FastTable;

typedef enum Errand {
    ERRAND_NONE,
    ERRAND_SETTLE,  // must find its footing, and then a way to its route
    ERRAND_REPLAN,  // has done so; the way is planned after the step
    ERRAND_STRANDED // there is none
} Errand;

// An entity off the fast path.
typedef struct Agent {
    Progress progress;
    Mover mover;
    wend_vec3 wanted;   // the velocity that it was given
    wend_vec3 velocity; // that it had during the last step
    wend_ticks stuck;   // for how long it has got nowhere
    Errand errand;
    bool reported; // that it is blocked
} Agent;

typedef ARRAY(Agent) Agents;

// What an entity has however it moves. Indexed by slot.
typedef struct Entity {
    wend_ticks animation_start;
    uint64_t user;
    uint16_t body;      // in the world's
    uint16_t animation; // in the world's, plus one; 0 for none
    uint16_t events;    // wend_event_kinds
    uint16_t flags;     // wend_flags
} Entity;

typedef struct BodyEntry {
    wend_body body;
    Gauge gauge;
} BodyEntry;

typedef struct SpriteFrame {
    wend_ticks end; // from the start of its animation
    uint32_t image;
} SpriteFrame;

typedef struct Animation {
    uint32_t first_frame, frame_count;
    bool loop;
} Animation;

typedef struct NavgridEntry {
    const wend_navgrid* grid;
} NavgridEntry;

struct wend_world {
    wend_ticks time;
    wend_ticks epoch; // the time, rounded down to EPOCH_SECONDS. The lanes count from it
    float lane_time;  // seconds since
    Turning turning;
    const Kernel* kernel;
    wend_jobs jobs;

    FastTable fast;
    Agents agents[AGENT_GROUPS];
    Pool entity_pool;
    ARRAY(Entity) entities;
    uint64_t order;
    uint32_t listener_count; // entities that report any event

    Pool track_pool;
    ARRAY(Track) tracks;
    uint32_t retired; // the first of the tracks that are to be freed, or NO_INDEX
    Pool route_pool;  // its values are tracks
    uint64_t route_changes;
    ARRAY(wend_event) events;

    ARRAY(BodyEntry) bodies;
    ARRAY(Animation) animations;
    ARRAY(SpriteFrame) frames;
    ARRAY(NavgridEntry) navgrids;
    const wend_level* level;
    double gravity;
    wend_allocator allocator;
    wend_search search;
};

static inline Group entity_group(const wend_world* world, uint32_t slot) {
    return (Group)(world->entity_pool.slots.items[slot].value >> GROUP_SHIFT);
}

static inline uint32_t entity_row(const wend_world* world, uint32_t slot) {
    return world->entity_pool.slots.items[slot].value & ((1U << GROUP_SHIFT) - 1);
}

static inline void entity_file(wend_world* world, uint32_t slot, Group group, uint32_t row) {
    world->entity_pool.slots.items[slot].value = (uint32_t)group << GROUP_SHIFT | row;
}

// The entity must not be on the fast path.
static inline Agent* entity_agent(const wend_world* world, uint32_t slot) {
    return &world->agents[entity_group(world, slot)].items[entity_row(world, slot)];
}

static inline Progress* entity_progress(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) == GROUP_FAST ? &world->fast.progress[entity_row(world, slot)]
                                                   : &entity_agent(world, slot)->progress;
}

// The entity at a place in the storage order that is past the fast path's.
static inline const Agent* stored_agent(const wend_world* world, uint32_t index) {
    const Agents* agents = world->agents;
    for (index -= world->fast.count; index >= agents->count; agents++) {
        index -= agents->count;
    }
    return &agents->items[index];
}

static inline const Progress* stored_progress(const wend_world* world, uint32_t index) {
    return index < world->fast.count ? &world->fast.progress[index] : &stored_agent(world, index)->progress;
}

static inline const Leg* progress_leg(const wend_world* world, const Progress* progress) {
    return &world->tracks.items[progress->track].course.legs.items[progress->leg];
}

static inline bool track_is_join(const Track* track) {
    return track->onto != NO_INDEX;
}

// The navgrid that an entity's route was planned on, or null.
static inline const wend_navgrid* progress_navgrid(const wend_world* world, const Progress* progress) {
    const uint32_t index = progress->track != NO_INDEX ? world->tracks.items[progress->track].navgrid : NO_INDEX;
    return index != NO_INDEX ? world->navgrids.items[index].grid : NULL;
}

static inline const Gauge* progress_gauge(const wend_world* world, const Progress* progress) {
    const wend_navgrid* grid = progress_navgrid(world, progress);
    return grid != NULL ? &grid->gauge : &world->bodies.items[world->entities.items[progress->slot].body].gauge;
}

// Finds an entity's slot, or says why there is none.
wend_status wend_entity_find(const wend_world* world, wend_entity entity, uint32_t* slot, wend_error* error);

// The `image` of an entity's present frame, and whether its animation has ended.
uint32_t wend_entity_frame(const wend_world* world, const Entity* entity, bool* done);

#endif
