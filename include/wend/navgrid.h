// The navgrid is wend's navmesh: where one body can stand in one level, proven once so that walking needs no collision
// test.
//
// A navgrid never changes, and any number of threads and worlds may share it.
#ifndef WEND_NAVGRID_H
#define WEND_NAVGRID_H

#include "body.h"
#include "level.h"

typedef struct wend_navgrid wend_navgrid;

enum {
    WEND_DEFAULT_MAX_TILES = 1 << 19, ///< In one bake: 48 square kilometres for the default body.
};

/// Reports that `done` of `total` tiles are baked. It is called on the thread that called the bake. Returning false
/// cancels the bake.
typedef bool wend_progress(uint32_t done, uint32_t total, void* context);

/// Whether a navgrid has distance tables. With them a long search takes a few times less, and far less in a maze, but
/// the navgrid takes 1 to 11 kB more for each tile. A level of more than 65,536 tiles, seen from above, never has them.
typedef enum wend_tables {
    WEND_TABLES_AUTO = 0, ///< If it has at least 1,000 regions, and at least two for each tile.
    WEND_TABLES_ALWAYS = 1,
    WEND_TABLES_NEVER = 2,
} wend_tables;

typedef struct wend_navgrid_def {
    wend_body body;
    float cell; ///< The side of a cell in metres. 0, the default, and anything coarser mean half the radius.
    /// Optional: bakes only the tiles, 64 cells square, that this box touches, seen from above. All zero bakes the
    /// whole level.
    wend_bounds bounds;
    wend_allocator allocator;
    wend_jobs jobs;
    wend_progress* progress; ///< Optional.
    void* progress_context;
    /// A bake that is estimated at more tiles than this is refused at once, with WEND_ERROR_LIMIT. Each storey counts,
    /// and a level floor counts an eighth. 0 means WEND_DEFAULT_MAX_TILES.
    uint64_t max_tiles;
    /// Optional: keeps only the connected parts that these places snap to, within 1 m, and frees the rest. Give a place
    /// in every part that NPCs reach by a link or an obstacle. A place without ground is passed over, but the bake
    /// fails with WEND_ERROR_NO_PATH if none has any. A tile that a world rebakes has all its ground for as long as an
    /// obstacle, a door or an area is near it.
    const wend_vec3* places;
    uint32_t place_count;
    wend_tables tables; ///< Default WEND_TABLES_AUTO. A .wnav remembers it.
    uint64_t reserved[3];
} wend_navgrid_def;

/// Definition for the default body.
WEND_API wend_navgrid_def wend_navgrid_def_default(void);

/// Bakes a built level, which must outlive the navgrid. `def` may be null.
WEND_API wend_status wend_navgrid_bake(const wend_level* level, const wend_navgrid_def* def, wend_navgrid** navgrid,
                                       wend_error* error);

/// Frees a navgrid, or does nothing for null. Destroy the worlds that use it first.
WEND_API void wend_navgrid_destroy(wend_navgrid* navgrid);

/// The level that a navgrid was baked from.
WEND_API const wend_level* wend_navgrid_get_level(const wend_navgrid* navgrid);

typedef struct wend_navgrid_info {
    wend_body body;
    float cell;               ///< Metres.
    uint32_t tile_count;      ///< Tiles with anything walkable.
    uint32_t region_count;    ///< The convex regions that the search runs over.
    uint32_t part_count;      ///< Connected parts. No path leads from one to another.
    double area;              ///< Walkable square metres, seen from above.
    double largest_part_area; ///< Square metres.
    uint64_t bytes;           ///< Memory held, not counting the level.
    uint64_t reserved[4];
} wend_navgrid_info;

/// What a navgrid holds.
WEND_API wend_navgrid_info wend_navgrid_get_info(const wend_navgrid* navgrid);

/// A place where the body can stand.
typedef struct wend_place {
    wend_vec3 position;
    uint32_t part; ///< Its connected part. Parts are numbered from 0, largest first.
    uint32_t reserved[4];
} wend_place;

/// Finds the nearest walkable place within `reach` metres, never through a wall or a floor. A connected part that is
/// smaller than the body's footprint counts only if the point is over it, or nothing else is within reach. A point
/// in the air takes the ground up to 1 m beneath it before higher ground that is nearer, such as a table's top.
WEND_API bool wend_navgrid_nearest(const wend_navgrid* navgrid, wend_vec3 point, float reach, wend_place* place);

/// Finds the walkable place straight above or below a point that is nearest to it, within `reach` metres.
WEND_API bool wend_navgrid_ground(const wend_navgrid* navgrid, wend_vec3 point, float reach, wend_place* place);

/// Whether the body can walk from one point to another in a line that is straight seen from above, like Detour's
/// raycast. `from` snaps within 1 m, and the line must end within 1 m of the height of `to`. `reached`, if given,
/// receives the place where the line ends or is stopped. It is not written if `from` is off the navgrid.
WEND_API bool wend_navgrid_walk_straight(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                                         wend_place* reached);

/// Picks a random walkable place, evenly by area, and advances `seed`. False if nothing is walkable.
WEND_API bool wend_navgrid_random(const wend_navgrid* navgrid, uint64_t* seed, wend_place* place);

/// Picks a random place that can be reached from `from`, evenly by area, and advances `seed`. False if `from` is more
/// than 1 m from walkable ground.
WEND_API bool wend_navgrid_random_reachable(const wend_navgrid* navgrid, wend_vec3 from, uint64_t* seed,
                                            wend_place* place);

#endif
