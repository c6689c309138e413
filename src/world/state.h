// What a world holds. Its parts refer to one another by index, never by pointer.
#ifndef WEND_WORLD_STATE_H
#define WEND_WORLD_STATE_H

#include "level/mover.h"
#include "route/course.h"
#include "route/facing.h"
#include "wend/event.h"
#include "world/avoidance.h"
#include "world/kernel.h"
#include "world/pursuit.h"

// The clock stops short of where ticks would overflow.
#define LAST_TICK ((wend_ticks)1 << 61U)

#define MAX_DAY_SECONDS 1e7
#define MAX_WANDER_WAIT 1e7F
#define LEAST_FRICTION 0.01
#define MAX_FRICTION 1e4

// Tracks come in families. The head of one is what a handle names or an entity was sent to, and counts the users of
// all.
typedef enum TrackKind {
    TRACK_ROUTE,    // a head. It is walked itself, unless it has lanes or hours
    TRACK_SCHEDULE, // a head that is never walked
    TRACK_ERRAND,   // a head: one entity's one stop
    TRACK_WANDER,   // the same, and another follows it
    TRACK_VARIANT,  // a route in one lane, one direction and one shift
    TRACK_TRANSFER, // from a stop of one shift to the next shift
    TRACK_JOIN,     // one entity's way to its route. It belongs to that entity, and is not in the family's list
} TrackKind;

// A part of the day during which a timetable does not change.
typedef struct Shift {
    wend_ticks begins;   // after midnight
    wend_ticks duration; // 0 for a track that is not timed
    double grace;        // metres: entities do not set out before they could have walked this far since it began
    uint32_t slot;       // of the schedule
} Shift;

// A course that the world owns.
typedef struct Track {
    Course course;
    TrackKind kind;
    uint32_t navgrid; // in the world's, or NO_INDEX for a plain polyline
    uint32_t head;
    uint32_t next_in_family; // variants come before transfers
    uint32_t users;          // of a head: its handle and its entities
    uint32_t owner;          // of a wander or a join: its entity's slot
    uint32_t next_chore;     // see Report
    wend_route route;        // that it was made from
    wend_schedule schedule;  // of a head
    Shift shift;
    uint32_t lane;
    uint32_t filter; // in the overlay's, plus one
    bool reversed;

    // A join or a transfer leads to the end of a leg of another track. For the rest `onto` is NO_INDEX.
    uint32_t onto, onto_leg;
    wend_ticks not_before; // if that leg is a wait, when it ends

    wend_bounds reach; // round every way that it has ever had
    wend_door cause;   // of a head: the door that has put it in doubt, or null
    bool to_mend;      // of a head: it is among the world's `mending`
    bool stuck;        // the same for `stuck`

    // These are kept only in a world with ties. Links are indices plus one.
    uint32_t first_member; // of a head
    uint32_t square;       // under which it is filed, or 0
    uint32_t next_in_bucket, previous_in_bucket;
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

// What keeps a walker from its legs.
typedef enum Hindrance {
    HINDRANCE_NONE,
    HINDRANCE_SETTLING, // must find its footing before a way to its route is planned
    HINDRANCE_SETTLED,  // has done so, and joins the queue after the step
    HINDRANCE_QUEUED,   // waits for that way
    HINDRANCE_STRANDED, // there is none, until the world changes
    HINDRANCE_DEFERRED, // it must ask again when tiles have been rebaked, or its route mended
    HINDRANCE_STEERING, // avoids someone on its way along them
    HINDRANCE_PURSUING, // these four may be had without a route
    HINDRANCE_PUSHED,
    HINDRANCE_IN_TRANSIT,
    HINDRANCE_TRAPPED,
} Hindrance;

// A link that an agent is to finish before anything else.
typedef struct Transit {
    Flight flight;
    wend_link link; // null for none
    wend_ticks end, duration;
} Transit;

// An entity off the fast path.
typedef struct Agent {
    Progress progress;
    Mover mover;
    wend_vec3 wanted;   // the velocity that it was given or, with WAYPOINTS, has chosen to avoid someone
    wend_vec3 velocity; // that it had during the last step
    Plan shove;         // what is left of its pushes, in metres a second
    Transit transit;
    wend_door door;   // that it waits at
    wend_ticks stuck; // for how long it has got nowhere
    wend_ticks paused_at;
    float jam;     // while it avoids: seconds for which others have held it up, less some for each since
    float strain;  // seconds since it was first as `nearest` to the end of its leg
    float nearest; // metres
    float calm;    // and seconds since anyone was in its way
    Hindrance hindrance;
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
typedef struct Tie {
    uint32_t next, previous; // among the members of its family
    uint32_t next_held;      // see Report
    uint32_t avoider;        // its place among the world's
    uint32_t pursuit;
    uint8_t filter;
    bool gathered; // within one pass of avoidance
} Tie;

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

// What an entity asks for.
typedef struct Request {
    uint32_t navgrid, filter;
    bool pursues;
    Location from, to;
} Request;

// The entities that wait for a search, and the search of the first.
typedef struct Queue {
    ARRAY(uint32_t) slots; // from `first` on. One that no longer waits is passed over
    uint32_t first;
    uint32_t waiting; // entities
    int64_t credit;   // work left to this step, or owed by the next

    // A snapshot keeps only these of the search in hand: making as many expansions again gives the same state.
    uint64_t expansions;
    Request request;

    bool has_flips; // some door has `flipped`
    bool begun;     // `search` holds it
    wend_search search;
} Queue;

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
    Live* live;
} NavgridEntry;

// What changes have left to do.
typedef struct Repairs {
    Indices mending; // heads. One that is no longer `to_mend` is passed over
    Indices stuck;   // heads that have lost legs and no way round
    int64_t credit;  // as the queue's
    uint32_t turn;   // the navgrid that last had a tile rebaked
    bool opened;     // since the stranded last tried
    uint64_t change_count, rebaked_count;
} Repairs;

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

    // A new track takes the lowest free place, and the last place is never free. So the places depend only on which
    // tracks exist, and a call that fails leaves no trace in them.
    ARRAY(uint8_t) tracks_in_use;
    uint32_t first_free_track; // or lower
    ARRAY(Track) tracks;
    Pool route_pool, schedule_pool; // their values are heads
    bool names_in_use;              // the last step's events may point into tracks
    bool has_unused;                // so some heads were left for the next step to free
    bool has_idle_wanderers;        // some may have ended a wander without getting the next
    bool has_routines;
    ARRAY(Routine) routines;
    Queue queue;
    wend_ticks day, day_start; // its length, and the time of day at time 0
    uint64_t route_changes;
    ARRAY(wend_event) events;
    ARRAY(wend_event) notices; // events that came outside the moving part of a step, and are yet to be handed over
    uint32_t work_budget, work_done;

    Overlay* overlay;
    Repairs repairs;
    ARRAY(Pursuit) pursuits;
    bool arranged; // no formation has changed since the followers' files were worked out
    Avoidance avoidance;
    bool has_ties;
    ARRAY(Tie) ties;
    Indices buckets;        // of the index of tracks by place
    Indices found, members; // working memory

    ARRAY(BodyEntry) bodies;
    ARRAY(Animation) animations;
    ARRAY(SpriteFrame) frames;
    ARRAY(NavgridEntry) navgrids;
    const wend_level* base_level;
    const wend_level* level; // as it stands
    double gravity, friction;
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

static inline bool track_exists(const wend_world* world, uint32_t index) {
    return index < world->tracks.count && world->tracks_in_use.items[index] != 0;
}

static inline bool track_leads_on(const Track* track) {
    return track->onto != NO_INDEX;
}

static inline bool track_is_timed(const Track* track) {
    return track->shift.duration != 0;
}

// Null in a world without routines.
static inline Routine* entity_routine(const wend_world* world, uint32_t slot) {
    return world->has_routines ? &world->routines.items[slot] : NULL;
}

static inline const wend_navgrid* world_navgrid(const wend_world* world, uint32_t navgrid) {
    return &world->navgrids.items[navgrid].live->grid;
}

// Null for NO_INDEX.
static inline const wend_navgrid* world_navgrid_if_any(const wend_world* world, uint32_t navgrid) {
    return navgrid != NO_INDEX ? world_navgrid(world, navgrid) : NULL;
}

// Null for a plain polyline.
static inline const wend_navgrid* track_navgrid(const wend_world* world, const Track* track) {
    return world_navgrid_if_any(world, track->navgrid);
}

// Null without one.
static inline Pursuit* entity_pursuit(const wend_world* world, uint32_t slot) {
    return world->has_ties && world->ties.items[slot].pursuit != 0
               ? &world->pursuits.items[world->ties.items[slot].pursuit - 1]
               : NULL;
}

// The navgrid that an entity's route was planned on, or null.
static inline const wend_navgrid* progress_navgrid(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX ? track_navgrid(world, &world->tracks.items[progress->track]) : NULL;
}

static inline const Gauge* progress_gauge(const wend_world* world, const Progress* progress) {
    const Pursuit* pursuit = entity_pursuit(world, progress->slot);
    const wend_navgrid* grid =
        pursuit != NULL ? world_navgrid(world, pursuit->navgrid) : progress_navgrid(world, progress);
    return grid != NULL ? &grid->gauge : &world->bodies.items[world->entities.items[progress->slot].body].gauge;
}

// Finds an entity's slot, or says why there is none.
wend_status wend_entity_find(const wend_world* world, wend_entity entity, uint32_t* slot, wend_error* error);

// Gives a world that has only its allocator an empty overlay. False if memory ran out.
bool wend_world_begin(wend_world* world, const wend_level* level);

// Frees all that a world holds.
void wend_world_release_state(wend_world* world);

// What a call may add to a world on its way, and must take back if it then fails.
typedef struct Checkpoint {
    bool has_routines;
    uint32_t body_count;
} Checkpoint;

static inline Checkpoint world_checkpoint(const wend_world* world) {
    return (Checkpoint){world->has_routines, world->bodies.count};
}

// Goes back to a checkpoint unless the status is WEND_OK, and returns the status.
wend_status wend_world_keep_if_ok(wend_world* world, Checkpoint checkpoint, wend_status status);

// Gives the world its column of routines. False if memory ran out.
bool wend_world_need_routines(wend_world* world);

// What an entity's sprite shows.
typedef struct Pose {
    uint32_t animation; // plus one
    uint32_t image;
    bool done;
} Pose;

Pose wend_entity_pose(const wend_world* world, uint32_t slot);

#endif
