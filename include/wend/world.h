// The world: a clock, and the routes and entities that move by it.
//
// One thread at a time may change a world. Functions that take it as const may run on many at once.
#ifndef WEND_WORLD_H
#define WEND_WORLD_H

#include "path.h"

typedef struct wend_world wend_world;

/// The instructions that the fast path uses. All give the same bits.
typedef enum wend_kernel {
    WEND_KERNEL_BEST = 0, ///< The fastest kernel that this processor has.
    WEND_KERNEL_SCALAR = 1,
    WEND_KERNEL_SSE2 = 2,
    WEND_KERNEL_AVX2 = 3,
    WEND_KERNEL_NEON = 4,
} wend_kernel;

/// Whether this build can run a kernel on this processor.
WEND_API bool wend_kernel_is_available(wend_kernel kernel);

/// A kernel in words: "best", "scalar", "sse2", "avx2" or "neon".
WEND_API const char* wend_kernel_name(wend_kernel kernel);

typedef struct wend_world_def {
    const wend_navgrid* navgrid; ///< The navgrid for routes that name no other. Optional.
    const wend_level* level;     ///< What entities collide with. Null means the navgrid's level, or else nothing.
    float gravity;               ///< Metres a second squared, downward. Default 9.81.
    float friction;              ///< Metres a second squared by which a push dies away, from 0.01. Default 8.
    float turn_time;             ///< Seconds in which facing makes a half turn; 0 turns at once. Default 0.6.
    uint32_t capacity;           ///< Noclip NPCs to make room for at once. The world grows past it when it must.
    wend_kernel kernel;
    double day_length; ///< Seconds in a day of 24 hours, from 1 to 1e7. Default 1440: a minute an hour.
    double start_hour; ///< The time of day at time 0, from 0 to 24. Default 0.
    /// How much searching and rebaking a step may do, in units of about 0.1 microseconds. It counts work and not time,
    /// so results repeat. One search for a route, or one stage of a tile's rebake, is never split across steps. If that
    /// overruns the budget, later steps do less. Default 4000.
    uint32_t work_budget;
    wend_allocator allocator;
    wend_jobs jobs;
    /// Keeps an index of the entities by place, so that the queries of find.h look only at those nearby. It takes
    /// about 80 bytes an entity, and a little time whenever a leg changes. A snapshot neither holds nor changes it.
    bool index_entities;
    /// Remembers where the entities were before the last step, for wend_world_read_positions_at. It takes about 24
    /// bytes an entity. A snapshot neither holds nor changes it.
    bool interpolate;
    uint64_t reserved[11];
} wend_world_def;

/// Definition of a world without a level.
WEND_API wend_world_def wend_world_def_default(void);

/// Creates a world at time 0. The level and the navgrid must outlive it. `def` may be null.
WEND_API wend_status wend_world_create(const wend_world_def* def, wend_world** world, wend_error* error);

/// Frees a world with its routes, animations and entities, or does nothing for null.
WEND_API void wend_world_destroy(wend_world* world);

/// Lets routes be planned for another body. The navgrid must outlive the world, and be of its level or of one with
/// the same shapes, as in another .wnav.
WEND_API wend_status wend_world_add_navgrid(wend_world* world, const wend_navgrid* navgrid, wend_error* error);

/// The level as it now stands, with the obstacles and the shut doors, for any query or audit. Null without a level. It
/// reflects every change, and is valid until the world is restored.
WEND_API const wend_level* wend_world_get_level(const wend_world* world);

/// The world's current view of one of its navgrids, with doors, obstacles, areas and links, for any query or search. A
/// null `navgrid` means the world's first. Returns null if the navgrid is not the world's. The view cannot be saved, or
/// given to another world. It reflects each change once the tiles are rebaked, and is valid until the world is
/// restored.
WEND_API const wend_navgrid* wend_world_get_navgrid(const wend_world* world, const wend_navgrid* navgrid);

/// Does all pending work, whatever the budget: rebakes, mending routes, and searches. It moves no entity.
WEND_API wend_status wend_world_catch_up(wend_world* world, wend_error* error);

/// Advances the clock by `seconds` (0 or more), moves every entity, and replaces the events. A step that fails has
/// moved nothing, but keeps the paths that it had planned. So a retry may not give exactly the result of a step that
/// never failed.
WEND_API wend_status wend_world_step(wend_world* world, double seconds, wend_error* error);

/// As wend_world_step, to an exact time that is not in the past.
WEND_API wend_status wend_world_step_to(wend_world* world, wend_ticks time, wend_error* error);

/// Jumps the clock forward, at a cost that is bounded however long the skip, and fires none of the events of the
/// skipped time: to get them, step instead. NPCs on routes and schedules go to where stepping would have put them with
/// NOCLIP, but stop before a shut door or anything else that they cannot go round. All other entities stay where they
/// are, and so do NPCs that are paused, blocked, wandering, investigating or sent to a point. For seats, see seats.h.
/// The call first does what wend_world_catch_up does, and that work stays done even if the skip then fails.
WEND_API wend_status wend_world_skip(wend_world* world, double seconds, wend_error* error);

/// The time of day.
typedef struct wend_day_time {
    int64_t day;       ///< Midnights since time 0.
    double hour;       ///< From 0 up to 24.
    double day_length; ///< Seconds.
    uint64_t reserved[2];
} wend_day_time;

/// The time of day now.
WEND_API wend_day_time wend_world_get_day_time(const wend_world* world);

/// The clock.
WEND_API wend_ticks wend_world_get_time(const wend_world* world);

typedef struct wend_world_info {
    uint32_t entity_count;
    uint32_t fast_count;      ///< NPCs on the fast path. They come first in storage order.
    uint32_t route_count;     ///< Routes that have a handle.
    wend_kernel kernel;       ///< The kernel in use.
    uint64_t order_version;   ///< Changes whenever the storage order of the entities does.
    uint64_t routes_version;  ///< Changes whenever a route or a schedule is created, updated, mended or destroyed.
    uint64_t changes_version; ///< Changes whenever a door, an obstacle, an area, a link or a tile does.
    uint64_t rebaked_count;   ///< Tiles that have been rebaked since the world was created or restored.
    uint32_t stale_count;     ///< Tiles that wait for a rebake.
    uint32_t mending_count;   ///< Routes and schedules that wait to be planned anew.
    uint32_t searching_count; ///< Entities that wait for a search.
    uint32_t avoiding_count;  ///< NPCs that the last step had steering to avoid another entity.
    uint32_t work_done;       ///< How much of `work_budget` the last step used.
    uint64_t reserved[6];
} wend_world_info;

/// What a world holds.
WEND_API wend_world_info wend_world_get_info(const wend_world* world);

#endif
