// Finding entities by where their feet are.
//
// Each query looks at every entity, unless the world was created with `index_entities`. The results are the same.
#ifndef WEND_FIND_H
#define WEND_FIND_H

#include "entity.h"

/// Returns how many entities have their feet in a box, and writes the first `capacity`, in storage order.
WEND_API uint32_t wend_world_find_in_box(const wend_world* world, wend_bounds box, wend_entity* out, uint32_t capacity);

/// As wend_world_find_in_box, for a sphere.
WEND_API uint32_t wend_world_find_in_sphere(const wend_world* world, wend_vec3 center, float radius, wend_entity* out,
                                            uint32_t capacity);

/// Writes the `capacity` entities that are nearest to a point, nearest first, and returns how many it wrote. It leaves
/// out those that are further than `radius`, which may be infinite. Equally near entities come in storage order.
WEND_API uint32_t wend_world_find_nearest(const wend_world* world, wend_vec3 center, float radius, wend_entity* out,
                                          uint32_t capacity);

typedef enum wend_find_kind {
    WEND_FIND_IN_SPHERE = 0,
    WEND_FIND_IN_BOX = 1,
    WEND_FIND_NEAREST = 2,
} wend_find_kind;

/// One query of a batch: the arguments and the result of the function that `kind` names. Start from all zero.
typedef struct wend_find {
    wend_find_kind kind;
    wend_vec3 center; ///< Not for a box.
    float radius;     ///< Not for a box.
    wend_bounds box;  ///< Only for a box.
    uint32_t capacity;
    wend_entity* out; ///< Room for `capacity` entities, which no other query of the batch shares.
    uint32_t count;   ///< The result.
    uint32_t padding;
    uint64_t reserved[2];
} wend_find;

/// Answers many queries, on the world's job hook if it has one. A call that is refused answers none.
WEND_API wend_status wend_world_find_many(const wend_world* world, wend_find* finds, uint32_t count, wend_error* error);

#endif
