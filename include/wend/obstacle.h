// Obstacles: shapes that come, move and go while a world runs. They are walls and ground like the level's own.
//
// Collision sees a change at once, and the legs of routes near the change at once stop being proven. The steps that
// follow rebake the touched tiles and plan those legs again, within the world's `work_budget`. Meanwhile no NPC walks
// on those legs.
//
// An entity that stands where a shape appears is moved aside at once, a little beyond the nearest free place that it
// could have walked to, and reports WEND_EVENT_DISPLACED. If there is no such place, the entity stays and reports
// WEND_EVENT_TRAPPED. An entity whose ground is taken away falls. A stop that an obstacle covers moves aside, by up to
// 3 m plus the body's width, until the obstacle is gone.
#ifndef WEND_OBSTACLE_H
#define WEND_OBSTACLE_H

#include "world.h"

/// A handle to an obstacle of one world. Zero is null.
typedef struct wend_obstacle {
    uint64_t id;
} wend_obstacle;

enum {
    WEND_MAX_OBSTACLES = 1 << 14,       ///< Obstacles and doors together, in one world.
    WEND_MAX_OBSTACLE_SHAPES = 1 << 16, ///< Boxes, convex solids and triangles of one obstacle or door.
};

/// A set of shapes, at least one. They are copied. Zero is the default for every field.
typedef struct wend_shapes {
    const wend_box* boxes;
    const wend_convex* convexes;
    const wend_mesh* meshes;
    uint32_t box_count;
    uint32_t convex_count;
    uint32_t mesh_count;
    uint32_t reserved[5];
} wend_shapes;

typedef struct wend_obstacle_def {
    const char* name;   ///< Optional. It is copied.
    wend_shapes shapes; ///< Relative to the obstacle.
    wend_vec3 position;
    wend_vec3 rotation; ///< About its position, in degrees, as for a wend_box.
    uint64_t reserved[6];
} wend_obstacle_def;

/// Definition of an obstacle at the origin, without shapes.
WEND_API wend_obstacle_def wend_obstacle_def_default(void);

/// Adds an obstacle to a world that has a level. It gives ground beyond the level only after wend_world_extend.
WEND_API wend_status wend_obstacle_create(wend_world* world, const wend_obstacle_def* def, wend_obstacle* obstacle,
                                          wend_error* error);

/// Puts an obstacle somewhere else at once. Entities on top of it are not carried along.
WEND_API wend_status wend_obstacle_move(wend_world* world, wend_obstacle obstacle, wend_vec3 position,
                                        wend_vec3 rotation, wend_error* error);

/// As wend_obstacle_move, but the entities that stand on the obstacle go with it, where there is room for them.
WEND_API wend_status wend_obstacle_carry(wend_world* world, wend_obstacle obstacle, wend_vec3 position,
                                         wend_vec3 rotation, wend_error* error);

/// Takes an obstacle away, and routes go back to what they were. Its handle goes stale.
WEND_API wend_status wend_obstacle_destroy(wend_world* world, wend_obstacle obstacle, wend_error* error);

typedef struct wend_obstacle_info {
    const char* name; ///< Never null. Valid until the obstacle is destroyed, or the world restored.
    wend_vec3 position;
    wend_vec3 rotation;
    wend_bounds bounds;
    uint64_t reserved[4];
} wend_obstacle_info;

/// Describes an obstacle.
WEND_API wend_status wend_obstacle_get_info(const wend_world* world, wend_obstacle obstacle, wend_obstacle_info* info,
                                            wend_error* error);

/// The first obstacle with this name, or null.
WEND_API wend_obstacle wend_world_find_obstacle(const wend_world* world, const char* name);

/// Returns how many obstacles a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_obstacles(const wend_world* world, wend_obstacle* out, uint32_t capacity);

#endif
