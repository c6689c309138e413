// Asking about entities' bodies: what a ray hits, what a capsule overlaps, and who sees whom.
//
// Here a body is an upright capsule from the feet to its height. Each query looks at every entity, unless the world was
// created with `index_entities`. The results are the same.
#ifndef WEND_SENSE_H
#define WEND_SENSE_H

#include "entity.h"

/// Which entities a query looks at. All zero is every entity.
typedef struct wend_selection {
    wend_entity except; ///< Optional: an entity to leave out, such as the one that shoots.
    wend_flags flags;   ///< Only the entities that have all of these flags, such as WEND_SOLID.
    uint32_t reserved[3];
} wend_selection;

/// Finds the first thing between two points: a shape of the level as it stands, or an entity. `entity` gets null for a
/// shape, and the hit's `id` is 0 for an entity. A ray that starts inside a body does not hit it. `selection`, `hit`
/// and `entity` may be null.
WEND_API bool wend_world_cast_ray(const wend_world* world, wend_vec3 from, wend_vec3 to,
                                  const wend_selection* selection, wend_hit* hit, wend_entity* entity);

/// Returns how many entities a capsule overlaps, and writes the `capacity` of them that have the lowest `index` (see
/// wend_leg), in that order. `selection` may be null.
WEND_API uint32_t wend_world_overlap_capsule(const wend_world* world, wend_capsule capsule,
                                             const wend_selection* selection, wend_entity* out, uint32_t capacity);

typedef struct wend_sight_def {
    float range; ///< Metres from feet to feet. Default 15.
    float cone;  ///< The whole horizontal angle about the facing, in degrees, up to 360. Default 120.
    uint64_t reserved[4];
} wend_sight_def;

/// Definition of a guard's sight.
WEND_API wend_sight_def wend_sight_def_default(void);

/// Whether a target is within an observer's range and cone, with no shape between the observer's eyes and the target's
/// head or its middle. Shut doors and obstacles hide, and other entities do not. `sight` may be null. A stale handle
/// sees nothing, and is not seen.
WEND_API bool wend_entity_sees(const wend_world* world, wend_entity observer, wend_entity target,
                               const wend_sight_def* sight);

/// Returns how many entities an observer sees, and writes some as wend_world_overlap_capsule does. `sight` and
/// `selection` may be null.
WEND_API uint32_t wend_entity_find_seen(const wend_world* world, wend_entity observer, const wend_sight_def* sight,
                                        const wend_selection* selection, wend_entity* out, uint32_t capacity);

#endif
