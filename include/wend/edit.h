// Editing the baked level while a world runs. The level itself stays as it is, and other worlds see no change.
//
// Shapes go and come back as an obstacle does: see obstacle.h. To add ground, add an obstacle.
#ifndef WEND_EDIT_H
#define WEND_EDIT_H

#include "world.h"

/// Takes every shape with an id out of the world's level, unless they are gone already. It gives WEND_ERROR_INVALID if
/// the id is 0, or the level has no such shape. In a streamed level, the world must hold every sector that has one.
WEND_API wend_status wend_world_remove_shapes(wend_world* world, uint32_t id, wend_error* error);

/// Brings back the shapes with an id, if they are gone. It fails as wend_world_remove_shapes does.
WEND_API wend_status wend_world_restore_shapes(wend_world* world, uint32_t id, wend_error* error);

/// Returns how many ids a world has removed, and writes the first `capacity`, in rising order.
WEND_API uint32_t wend_world_list_removed_shapes(const wend_world* world, uint32_t* out, uint32_t capacity);

/// Makes the world's navgrids cover a box too, seen from above, so that obstacles give ground beyond the baked level.
/// If a navgrid grows, the next steps make its distance tables anew. So extend it once and generously.
WEND_API wend_status wend_world_extend(wend_world* world, wend_bounds bounds, wend_error* error);

#endif
