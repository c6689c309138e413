// Snapshots: a whole world as one versioned, checksummed block, the same on every platform. For saved games and
// rollback.
//
// A snapshot holds the clock, the settings, routes, schedules, animations, entities, doors, obstacles, platforms,
// areas, links, edits, rebaked tiles and all pending work, with their handles. It does not hold the level, the
// navgrids, sectors or the last step's events. Later releases can restore it on the same level and bodies, even if
// their bakes come out differently.
#ifndef WEND_SNAPSHOT_H
#define WEND_SNAPSHOT_H

#include "entity.h"
#include "world.h"

/// Returns the bytes that a world takes as a snapshot, and writes them if they fit in `capacity`. 0 for null.
WEND_API size_t wend_world_save(const wend_world* world, void* buffer, size_t capacity);

/// Replaces all that a world holds with a snapshot. The world must have the same level, and navgrids for the same
/// bodies in the same order, as the world that was saved, or the call gives WEND_ERROR_MISMATCH. A failure leaves the
/// world untouched. A streamed world keeps the sectors that it holds.
WEND_API wend_status wend_world_restore(wend_world* world, const void* data, size_t size, wend_error* error);

enum {
    WEND_MAX_USER_BYTES = 1 << 30, ///< In one world.
};

/// Gives a world a copy of some bytes of yours, in place of any that it had. They go into its snapshots, its copies and
/// its hash. A scene keeps the names of its things there, so leave those of a scene's world alone.
WEND_API wend_status wend_world_set_user_bytes(wend_world* world, const void* data, size_t size, wend_error* error);

/// Returns how many bytes of yours a world has, and writes them if they fit in `capacity`. 0 for null.
WEND_API size_t wend_world_get_user_bytes(const wend_world* world, void* buffer, size_t capacity);

/// What wend_world_adapt had to do.
typedef enum wend_adaptation_kind {
    WEND_ADAPT_SNAPPED = 0,    ///< The entity's ground had gone or moved, and it was put on the nearest.
    WEND_ADAPT_DISPLACED = 1,  ///< A shape stood where the entity was, and it was moved aside.
    WEND_ADAPT_STRANDED = 2,   ///< The entity has no ground to go to. It stays, and falls or is trapped.
    WEND_ADAPT_REPLANNED = 3,  ///< The entity's own path, or some of the route or schedule, is planned again.
    WEND_ADAPT_MOVED_STOP = 4, ///< A stop of the route, the schedule or the entity's order has moved.
    WEND_ADAPT_BLOCKED = 5,    ///< The route, the schedule or the entity's order now has no path to some stop.
    WEND_ADAPT_LOST_EDIT = 6,  ///< The shapes that had been removed between `from` and `to` were not found.
} wend_adaptation_kind;

typedef struct wend_adaptation {
    wend_adaptation_kind kind;
    uint32_t stop;      ///< With WEND_ADAPT_MOVED_STOP.
    wend_entity entity; ///< Null unless it concerns one entity.
    wend_route route;
    wend_schedule schedule;
    wend_vec3 from; ///< Where the entity or the stop was, or where the first leg that had to go began.
    wend_vec3 to;   ///< Where the entity or the stop is now, or where that leg ended.
    uint64_t reserved[4];
} wend_adaptation;

typedef struct wend_adaptations {
    const wend_adaptation* items;
    uint32_t count;
} wend_adaptations;

/// As wend_world_restore, but the level may have changed since the snapshot was saved, and the world may have more
/// navgrids or have them in another order. Each navgrid of the snapshot needs one whose body is at least as large.
///
/// Handles, the clock, routes, schedules and orders are kept. Every leg is checked against the level's shapes, and an
/// NPC whose legs still hold goes on exactly as it would have. The rest is put right and planned again within the
/// call, and `report` lists that. `report` may be null, and is valid until the world is next restored or destroyed.
/// Where nothing has changed, the call is a plain restore.
///
/// Removed shapes are found again by their bounds, or else by their id if they have moved by up to 2 m. In a streamed
/// level they are known by their id alone. Seats rise and sink with their ground, and otherwise stay where they were.
WEND_API wend_status wend_world_adapt(wend_world* world, const void* data, size_t size, wend_adaptations* report,
                                      wend_error* error);

/// A kind in words: "snapped", "displaced", "stranded", "replanned", "moved-stop", "blocked" or "lost-edit".
WEND_API const char* wend_adaptation_kind_name(wend_adaptation_kind kind);

/// Returns the bytes that one entity takes as a .went, and writes them if they fit in `capacity`. 0 for a stale handle.
/// They hold its body, flags, speed, gait, filter, animations, place and pause, and its orders: its route or schedule,
/// its goal, its wandering, or its chase, flight or following. They hold no look or investigation, and no seat that it
/// has taken.
WEND_API size_t wend_entity_export(const wend_world* world, wend_entity entity, void* buffer, size_t capacity);

typedef struct wend_import_def {
    bool moves; ///< True puts the entity at `position`, and not where it was.
    wend_vec3 position;
    /// Whom it is to chase, flee or follow in this world, if it did so to an entity. With null it stops doing so.
    wend_entity target;
    uint64_t reserved[6];
} wend_import_def;

/// Definition that puts the entity where it was.
WEND_API wend_import_def wend_import_def_default(void);

typedef struct wend_imported {
    wend_entity entity;
    bool lost_orders; ///< Some of its orders cannot be followed in this world. It stands, and has forgotten them.
    uint64_t reserved[4];
} wend_imported;

/// Creates an entity from a .went of any world. It goes on to the same stop, by a planned path. If it was waiting
/// there, it arrives again and waits in full. A stop keeps its seats if this world has seats in the same place.
///
/// It uses the world's own gaits, filters, animations, routes and schedules where they are identical, and adds the
/// rest. Of several identical filters it takes the one with the same handle, so create the filters that doors open for
/// in the same order in each world. A call that fails creates no entity, but may have added those. `def` may be null.
WEND_API wend_status wend_entity_import(wend_world* world, const void* data, size_t size, const wend_import_def* def,
                                        wend_imported* imported, wend_error* error);

/// Makes `to` equal to `from`, as saving and restoring would, but many times faster. Both worlds must have the same
/// level, and the very same navgrid objects in the same order, or the call gives WEND_ERROR_MISMATCH. `to` keeps its
/// allocator, its jobs and its kernel, and has no events until its next step. A failure leaves `to` untouched.
///
/// The worlds may then be stepped on different threads, and destroyed in any order. If they have the same allocator,
/// they share their rebaked tiles and the shapes of their doors and obstacles. `to` uses its memory again, so copies
/// stop allocating once it has held as much as `from` does.
WEND_API wend_status wend_world_copy(wend_world* to, const wend_world* from, wend_error* error);

/// A hash of all that a snapshot would hold, for lockstep games. It is the same on every platform, kernel and number of
/// threads, given the same calls to the same release.
WEND_API uint64_t wend_world_get_hash(const wend_world* world);

#endif
