// Obstacles: shapes that come, move and go while a world runs. They are walls and ground like the level's own.
//
// Collision knows of a change at once, and so do the legs near it, which lose their proof. The steps that follow rebake
// the tiles that it touches and plan those legs anew, within the world's `work_budget`. Meanwhile no NPC sets foot on
// them.
//
// Whoever stands where a shape arrives is put aside at once, a little beyond the nearest free place that it could have
// walked to, with WEND_EVENT_DISPLACED. Where there is none it stays, with WEND_EVENT_TRAPPED. Whoever loses the ground
// falls. A stop that is covered moves beside the obstacle, by up to 3 m and the body's width, until that goes.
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
    wend_vec3 rotation; ///< About its position, in degrees, as a box's.
    uint64_t reserved[6];
} wend_obstacle_def;

/// Definition of an obstacle at the origin, without shapes.
WEND_API wend_obstacle_def wend_obstacle_def_default(void);

/// Adds an obstacle to a world that has a level. It gives no ground beyond the tiles that cover the level.
WEND_API wend_status wend_obstacle_create(wend_world* world, const wend_obstacle_def* def, wend_obstacle* obstacle,
                                          wend_error* error);

/// Puts an obstacle somewhere else at once. It carries nobody along.
WEND_API wend_status wend_obstacle_move(wend_world* world, wend_obstacle obstacle, wend_vec3 position,
                                        wend_vec3 rotation, wend_error* error);

/// Takes an obstacle away, and routes go back to what they were. Its handle goes stale.
WEND_API wend_status wend_obstacle_destroy(wend_world* world, wend_obstacle obstacle, wend_error* error);

typedef struct wend_obstacle_info {
    const char* name; ///< Never null. It holds until the obstacle is destroyed, or the world restored.
    wend_vec3 position;
    wend_vec3 rotation;
    wend_bounds bounds;
    uint64_t reserved[4];
} wend_obstacle_info;

/// Describes an obstacle.
WEND_API wend_status wend_obstacle_get_info(const wend_world* world, wend_obstacle obstacle, wend_obstacle_info* info,
                                            wend_error* error);

/// The first obstacle with a name, or null.
WEND_API wend_obstacle wend_world_find_obstacle(const wend_world* world, const char* name);

/// Returns how many obstacles a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_obstacles(const wend_world* world, wend_obstacle* out, uint32_t capacity);

#endif
