// Bulk reads: one property of many entities, into the caller's array.
//
// Entities have a storage order, from 0 to `entity_count`, which stays the same until `order_version` changes (see
// wend_world_info). Each function writes the entities from `first` on, at most `count` of them, and returns how many it
// wrote. Values are worked out on demand, so entities that are never read cost almost nothing.
#ifndef WEND_READ_H
#define WEND_READ_H

#include "find.h"

/// The handles, which say which entity each of the other values belongs to.
WEND_API uint32_t wend_world_read_entities(const wend_world* world, uint32_t first, uint32_t count, wend_entity* out);

/// The positions of the feet. This read uses SIMD, and large reads use the world's job hook.
WEND_API uint32_t wend_world_read_positions(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out);

/// The positions at a time within the last step, for drawing between two steps. Any other time counts as the nearer end
/// of that step. It writes nothing unless the world was created with `interpolate`.
WEND_API uint32_t wend_world_read_positions_at(const wend_world* world, wend_ticks time, uint32_t first, uint32_t count,
                                               wend_vec3* out);

/// The metres that each entity has walked while it had WEND_ODOMETER. Links and teleports do not count.
WEND_API uint32_t wend_world_read_distances(const wend_world* world, uint32_t first, uint32_t count, double* out);

/// The wend_sprite_direction of each entity, of `direction_count`, for a camera at a point.
WEND_API uint32_t wend_world_read_directions(const wend_world* world, wend_vec3 camera, uint32_t direction_count,
                                             uint32_t first, uint32_t count, uint32_t* out);

/// The velocities, in metres a second.
WEND_API uint32_t wend_world_read_velocities(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out);

/// The facings, as horizontal unit vectors.
WEND_API uint32_t wend_world_read_facings(const wend_world* world, uint32_t first, uint32_t count, wend_vec3* out);

/// The speeds as set, in metres a second.
WEND_API uint32_t wend_world_read_speeds(const wend_world* world, uint32_t first, uint32_t count, float* out);

/// The waypoint of its route that each entity heads for, or stands at.
WEND_API uint32_t wend_world_read_waypoints(const wend_world* world, uint32_t first, uint32_t count, uint32_t* out);

/// The `image` of each present sprite frame; 0 without SPRITE or an animation.
WEND_API uint32_t wend_world_read_frames(const wend_world* world, uint32_t first, uint32_t count, uint32_t* out);

/// The flags.
WEND_API uint32_t wend_world_read_flags(const wend_world* world, uint32_t first, uint32_t count, wend_flags* out);

/// The `user` values.
WEND_API uint32_t wend_world_read_users(const wend_world* world, uint32_t first, uint32_t count, uint64_t* out);

#endif
