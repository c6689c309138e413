// Snapshots: a whole world as one versioned, checksummed block, the same on every platform. For saved games and
// rollback.
//
// A snapshot holds the clock, the settings, routes, schedules, animations, entities, doors, obstacles, areas, links,
// rebaked tiles and all pending work, with their handles. It does not hold the level, the navgrids or the last step's
// events. Later releases can restore it on the same level and bodies, even if their bakes come out differently.
#ifndef WEND_SNAPSHOT_H
#define WEND_SNAPSHOT_H

#include "world.h"

/// Returns the bytes that a world takes as a snapshot, and writes them if they fit in `capacity`. 0 for null.
WEND_API size_t wend_world_save(const wend_world* world, void* buffer, size_t capacity);

/// Replaces all that a world holds with a snapshot. The world must have the same level, and navgrids for the same
/// bodies in the same order, as the world that was saved, or the call gives WEND_ERROR_MISMATCH. A failure leaves the
/// world untouched.
WEND_API wend_status wend_world_restore(wend_world* world, const void* data, size_t size, wend_error* error);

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
