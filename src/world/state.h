// What a world holds. Its parts refer to one another by index, never by pointer.
#ifndef WEND_WORLD_STATE_H
#define WEND_WORLD_STATE_H

#include "base/sort.h"
#include "route/spare_legs.h"
#include "state/avoidance.h"
#include "state/entity.h"
#include "state/horde.h"
#include "state/manner.h"
#include "state/observers.h"
#include "state/outing.h"
#include "state/requests.h"
#include "state/track.h"
#include "wend/event.h"
#include "wend/snapshot.h"

// The clock stops short of where ticks would overflow.
#define LAST_TICK ((wend_ticks)1 << 61U)

#define MAX_DAY_SECONDS 1e7
#define MAX_WANDER_WAIT 1e7F
#define LEAST_FRICTION 0.01
#define MAX_FRICTION 1e4

typedef struct BodyEntry {
    wend_body body;
    BodyMetrics metrics;
} BodyEntry;

typedef struct SpriteFrame {
    wend_ticks end; // when the frame ends, from the start of its animation
    uint32_t image;
} SpriteFrame;

typedef struct Animation {
    uint32_t first_frame, frame_count;
    bool loop;
    bool by_distance; // a second of its frames is a metre
} Animation;

// A solid entity near a player, as it will be at the end of the step.
typedef struct SolidBody {
    Vec feet;
    Vec2 stride; // its move in the step
    double radius, height;
    uint32_t slot;
} SolidBody;

// What a player has near it in one step.
typedef struct SolidsNear {
    uint32_t first, count; // in Solids.bodies
    uint32_t touched;      // its `touching` before the step
} SolidsNear;

typedef struct Solids {
    uint32_t count;          // entities that have WEND_SOLID
    ARRAY(SolidBody) bodies; // working memory
    ARRAY(SolidsNear) near;  // working memory: by row of the sliders, or empty while nothing is solid
} Solids;

typedef struct NavgridEntry {
    Live* live;
} NavgridEntry;

// Which routes might have a better path after a change. Stored in snapshots.
typedef enum Review {
    REVIEW_NONE = 0,
    REVIEW_NEAR = 1,     // routes that the shapes which leave could have been in the way of
    REVIEW_FILTERED = 2, // all routes that have a filter
    REVIEW_ALL = 3,
} Review;

// The work that changes have left to do.
typedef struct Repairs {
    Indices mending;    // roots that wait for mending; any that is no longer `to_mend` is passed over
    Indices unmendable; // roots of track sets that have invalid legs and no detour
    int64_t credit;     // work that may still be done or, if negative, that the next step owes
    uint32_t turn;      // the navgrid that last had a tile rebaked
    bool opened;        // a path may have opened since the NPCs without one last searched
    Review review;      // that is going through all the tracks; never REVIEW_NEAR
    Review next_review; // that is to follow it
    uint32_t reviewed;  // how many places of the tracks it has passed
    uint64_t change_count, rebaked_count;
} Repairs;

// The tracks that a world owns. A new track takes the lowest free place, and the last place is never free. So the
// places depend only on which tracks exist, and a call that fails leaves no trace in them.
typedef struct TrackStore {
    Track* items; // forms an ARRAY with `count` and `capacity`
    uint32_t count, capacity;
    ARRAY(uint8_t) in_use;          // a flag for each track
    uint32_t first_free;            // no place below this is free
    Pool route_pool, schedule_pool; // the value of each handle is a root
    Indices buckets;                // the hash table of world/track_index.h
    ARRAY(TrackPlace) places;       // one for each track, in a world with entity links
    uint64_t version;               // counts the changes that a caller can see in routes and schedules
    bool names_in_use;              // the last step's events may point into tracks
    bool has_dead_roots;            // freed in the next step, as the last step's events may point into them
} TrackStore;

// A row of the fast path whose leg ends in this step, and what is to become of it.
typedef struct LegChange {
    const Leg* leg;        // the next leg; null if the change is not a simple one, and only `row` and `slot` count
    wend_ticks time;       // when the present leg ends
    wend_ticks start, end; // the row's next Progress.start, and when its next leg ends
    wend_route route;      // for the events, as is `stop`
    uint32_t stop;
    uint32_t row, slot;
    uint32_t next;          // the index of `leg`
    wend_event_kinds kinds; // that the change reports
} LegChange;

// The working memory of a step that has listeners. No result depends on it.
typedef struct Listening {
    ARRAY(LegChange) changes; // a share for each task
    ARRAY(wend_event) fired;  // a share for each task
    ARRAY(Keyed) keys;        // twice as many as `fired`
    uint32_t most_changes;    // that a task has lacked room for
} Listening;

// wend_world_copy copies this struct whole. Each array needs a row in wend__world_members, and any other pointer a line
// in snapshot/copy.c.
struct wend_world {
    wend_ticks time;
    wend_ticks epoch;    // the time, rounded down to EPOCH_SECONDS; the fast path's columns count from it
    float epoch_seconds; // the time, in seconds since the epoch
    Turning turning;
    const Kernel* kernel;
    wend_jobs jobs;

    FastTable fast;
    // Half the acceleration of each row of the fast path that has a gait or an odometer. Those rows come first, so the
    // other rows pay nothing for them.
    ARRAY(wend_vec3) eased;
    Agents agents[AGENT_GROUPS];
    SleepColumn sleep[AGENT_GROUPS]; // see world/sleep.h
    Pool entity_pool;
    ARRAY(Entity) entities;
    uint64_t order;                      // counts the changes to the storage order of the entities
    ARRAY(wend_event_kinds) event_masks; // by slot, as far as the last entity that has listened for any event
    uint32_t listener_count;             // entities that report any event

    TrackStore tracks;
    SpareLegs spare_legs;
    bool has_idle_wanderers; // for lack of memory, a wanderer may have ended a wander without getting the next
    bool has_spreads;        // some stop may have a spread
    bool has_routines;
    ARRAY(Routine) routines;
    Queue queue;
    wend_ticks day, day_start; // the length of a day, and the time of day at time 0

    ARRAY(wend_event) events;
    ARRAY(wend_event) pending_events; // raised outside the moving part of a step, and yet to be handed over
    Listening listening;
    uint32_t work_budget, work_done;

    Overlay* overlay;
    Repairs repairs;
    ARRAY(Pursuit) pursuits;
    Hordes hordes;
    bool arranged; // the followers' `single_file` and `widths` are up to date
    Avoidance avoidance;
    bool has_entity_links;
    ARRAY(EntityLinks) entity_links;
    ARRAY(Traits) traits;               // a world has these along with its entity links
    SpareBlocks copy_blocks;            // working memory of wend_world_copy
    Indices found, members;             // working memory
    ARRAY(wend_adaptation) adaptations; // the report of the restore that made the world
    ARRAY(uint8_t) user_bytes;

    ARRAY(Manner) manners;
    ARRAY(GaitEntry) gaits;
    Indices lookers; // the slots of the entities that look at something, in no order
    Indices watched; // see world/watch.h
    Seating seating;
    Solids solids;
    RefineMemory refining; // working memory

    ARRAY(BodyEntry) bodies;
    ARRAY(Animation) animations;
    ARRAY(SpriteFrame) frames;
    ARRAY(NavgridEntry) navgrids;
    const wend_level* base_level;
    const wend_level* level; // as it stands
    double gravity, friction;
    Observers observers;
    wend_allocator allocator;
    wend_search* search; // for whatever is planned at once
};

static inline Track* world_track(const wend_world* world, uint32_t index) {
    WEND_ASSERT(index < world->tracks.capacity);
    return &world->tracks.items[index];
}

// How many blocks of legs a world keeps for new joins. The number of wanderers that walk swings by much less.
static inline uint32_t world_most_spare_blocks(const wend_world* world) {
    return 256 + world->entity_pool.used / 16;
}

static inline bool entity_has_flag(const wend_world* world, uint32_t slot, wend_flags flag) {
    return (world->entities.items[slot].flags & flag) != 0;
}

// The events that an entity reports.
static inline wend_event_kinds entity_events(const wend_world* world, uint32_t slot) {
    return slot < world->event_masks.count ? world->event_masks.items[slot] : 0;
}

static inline uint8_t entity_priority(const wend_world* world, uint32_t slot) {
    return world->has_entity_links ? world->traits.items[slot].priority : 0;
}

// Null for an entity that has never needed one.
static inline Manner* entity_manner(const wend_world* world, uint32_t slot) {
    return slot < world->manners.count ? &world->manners.items[slot] : NULL;
}

// The index of an entity's gait, plus one; 0 for none.
static inline uint32_t entity_gait_id(const wend_world* world, uint32_t slot) {
    const Manner* manner = entity_manner(world, slot);
    return manner != NULL ? manner->gait : 0;
}

// The gait with an index plus one, or null for 0.
static inline const Gait* world_gait(const wend_world* world, uint32_t id) {
    WEND_ASSERT(id <= world->gaits.count);
    return id != 0 ? &world->gaits.items[id - 1].gait : NULL;
}

static inline const Gait* entity_gait(const wend_world* world, uint32_t slot) {
    return world_gait(world, entity_gait_id(world, slot));
}

static inline Turning entity_turning(const wend_world* world, uint32_t slot) {
    const uint32_t id = entity_gait_id(world, slot);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a gait's id comes from the table
    return id != 0 ? world->gaits.items[id - 1].turning : world->turning;
}

// Starts an entity's turn to a heading.
static inline void progress_turn(const wend_world* world, Progress* progress, wend_ticks time, uint16_t heading) {
    progress->facing = facing_turn(progress->facing, entity_turning(world, progress->slot), time, heading);
}

// Null for an entity without WEND_ODOMETER.
static inline uint64_t* entity_odometer(const wend_world* world, uint32_t slot) {
    return slot < world->manners.count && entity_has_flag(world, slot, WEND_ODOMETER)
               ? &world->manners.items[slot].walked
               : NULL;
}

// Whether an entity on the fast path has a row among the world's `eased`.
static inline bool entity_is_eased(const wend_world* world, uint32_t slot) {
    return entity_gait_id(world, slot) != 0 || entity_odometer(world, slot) != NULL;
}

// Null for an entity without an outing.
static inline Outing* entity_outing(const wend_world* world, uint32_t slot) {
    const Manner* manner = entity_manner(world, slot);
    return manner != NULL && manner->outing != 0 ? &world->seating.outings.items[manner->outing - 1] : NULL;
}

// The tag of the plugs that an agent's searches on a navgrid keep clear of, or 0.
static inline uint32_t agent_plug_tag(const wend_world* world, const Agent* agent, uint32_t navgrid) {
    return agent->blockage.plugged ? plug_tag(navgrid, entity_priority(world, agent->progress.slot)) : 0;
}

static inline Group entity_group(const wend_world* world, uint32_t slot) {
    return (Group)(world->entity_pool.slots.items[slot].value >> GROUP_SHIFT);
}

static inline uint32_t entity_row(const wend_world* world, uint32_t slot) {
    return world->entity_pool.slots.items[slot].value & ((1U << GROUP_SHIFT) - 1);
}

static inline void entity_set_row(wend_world* world, uint32_t slot, Group group, uint32_t row) {
    world->entity_pool.slots.items[slot].value = (uint32_t)group << GROUP_SHIFT | row;
}

// The agent of an entity, which must not be on the fast path.
static inline Agent* entity_agent(const wend_world* world, uint32_t slot) {
    WEND_ASSERT(entity_group(world, slot) != GROUP_FAST);
    return &world->agents[entity_group(world, slot)].items[entity_row(world, slot)];
}

static inline bool entity_is_paused(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) != GROUP_FAST && entity_agent(world, slot)->interrupts.paused;
}

static inline bool entity_awaits_path(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) == GROUP_WALKERS && entity_agent(world, slot)->mode == MODE_AWAITING_PATH;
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

// `now` is in seconds from the epoch.
static inline wend_vec3 row_position_at(const wend_world* world, uint32_t row, float now) {
    return row < world->eased.count ? columns_eased_position(&world->fast.columns, world->eased.items, row, now)
                                    : columns_position(&world->fast.columns, row, now);
}

static inline wend_vec3 row_velocity(const wend_world* world, uint32_t row) {
    const wend_vec3 end = world->fast.columns.velocities[row];
    if (row >= world->eased.count) {
        return end;
    }
    const wend_vec3 half = world->eased.items[row];
    const float twice = 2 * (world->epoch_seconds - world->fast.columns.end_times[row]);
    return (wend_vec3){end.x + half.x * twice, end.y + half.y * twice, end.z + half.z * twice};
}

static inline wend_vec3 entity_position(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) == GROUP_FAST
               ? row_position_at(world, entity_row(world, slot), world->epoch_seconds)
               : vec_round(entity_agent(world, slot)->mover.feet);
}

static inline wend_vec3 entity_velocity(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) == GROUP_FAST ? row_velocity(world, entity_row(world, slot))
                                                   : entity_agent(world, slot)->velocity;
}

// How many entities a bulk read writes.
static inline uint32_t read_count(const wend_world* world, uint32_t first, uint32_t count, bool has_out) {
    return world != NULL && has_out && first < world->entity_pool.used ? min_u(count, world->entity_pool.used - first)
                                                                       : 0;
}

static inline const Progress* stored_progress(const wend_world* world, uint32_t index) {
    return index < world->fast.count ? &world->fast.progress[index] : &stored_agent(world, index)->progress;
}

static inline const Leg* progress_leg(const wend_world* world, const Progress* progress) {
    WEND_ASSERT(progress->leg < world_track(world, progress->track)->course.legs.count);
    return &world_track(world, progress->track)->course.legs.items[progress->leg];
}

static inline bool track_exists(const wend_world* world, uint32_t index) {
    return index < world->tracks.count && world->tracks.in_use.items[index] != 0;
}

// Whether a sector that something waits for, given plus one, is still absent. False for 0.
static inline bool world_lacks_sector(const wend_world* world, uint32_t wanted) {
    return wanted != 0 && props_sector_slot(&world->overlay->props, wanted - 1) == NO_INDEX;
}

// Null in a world without routines.
static inline Routine* entity_routine(const wend_world* world, uint32_t slot) {
    return world->has_routines ? &world->routines.items[slot] : NULL;
}

static inline const wend_navgrid* world_navgrid(const wend_world* world, uint32_t navgrid) {
    return &world->navgrids.items[navgrid].live->grid;
}

// The navgrid with an index, or null for NO_INDEX.
static inline const wend_navgrid* world_navgrid_if_any(const wend_world* world, uint32_t navgrid) {
    return navgrid != NO_INDEX ? world_navgrid(world, navgrid) : NULL;
}

// Null for a plain polyline.
static inline const wend_navgrid* track_navgrid(const wend_world* world, const Track* track) {
    return world_navgrid_if_any(world, track->navgrid);
}

// Null for an entity without a pursuit.
static inline Pursuit* entity_pursuit(const wend_world* world, uint32_t slot) {
    return world->has_entity_links && world->entity_links.items[slot].pursuit != 0
               ? &world->pursuits.items[world->entity_links.items[slot].pursuit - 1]
               : NULL;
}

// Whether an agent can go no further for lack of a sector.
static inline bool agent_awaits_sector(const wend_world* world, const Agent* agent) {
    return agent->mode == MODE_PURSUING ? world_lacks_sector(world, agent->blockage.sector) &&
                                              !entity_pursuit(world, agent->progress.slot)->reached
                                        : agent->mode == MODE_AWAITING_REPAIR && agent->blockage.sector != 0;
}

// The navgrid that an entity's route was planned on, or null.
static inline const wend_navgrid* progress_navgrid(const wend_world* world, const Progress* progress) {
    return progress->track != NO_INDEX ? track_navgrid(world, world_track(world, progress->track)) : NULL;
}

static inline const BodyMetrics* progress_metrics(const wend_world* world, const Progress* progress) {
    const Pursuit* pursuit = entity_pursuit(world, progress->slot);
    const wend_navgrid* grid =
        pursuit != NULL ? world_navgrid(world, pursuit->navgrid) : progress_navgrid(world, progress);
    return grid != NULL ? &grid->metrics : &world->bodies.items[world->entities.items[progress->slot].body].metrics;
}

// The greatest radius and headroom of any body that an entity can have, in x and z.
Vec2 wend__world_largest_body(const wend_world* world);

// Gives an entity a Manner, if it has none. False if memory ran out.
bool wend__entity_need_manner(wend_world* world, uint32_t slot);

// Finds an entity's slot, or says why there is none.
wend_status wend__entity_find(const wend_world* world, wend_entity entity, uint32_t* slot, wend_error* error);

// Gives a world that has only its allocator an empty overlay. False if memory ran out.
bool wend__world_begin(wend_world* world, const wend_level* level);

// Adds a navgrid that is known to suit the world. False if memory ran out.
bool wend__world_add_navgrid(wend_world* world, const wend_navgrid* navgrid);

const Member* wend__world_members(void);

// Frees all that a world holds, but for its observers.
void wend__world_release_state(wend_world* world);

// What a call may add to a world on its way, and must take back if it then fails.
typedef struct Checkpoint {
    bool has_routines;
    uint32_t body_count, mending_count;
} Checkpoint;

static inline Checkpoint world_checkpoint(const wend_world* world) {
    return (Checkpoint){world->has_routines, world->bodies.count, world->repairs.mending.count};
}

// Goes back to a checkpoint unless the status is WEND_OK, and returns the status.
wend_status wend__world_keep_if_ok(wend_world* world, Checkpoint checkpoint, wend_status status);

// Gives the world its column of routines. False if memory ran out.
bool wend__world_need_routines(wend_world* world);

#endif
