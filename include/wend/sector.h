// Streaming: a level that is cut into square sectors, which a world takes in and out.
//
// A directory says how the level is cut, and gives the navgrids to create a world on. Those are empty at first. Each
// sector holds the shapes and the walkable ground of its square.
//
// NPCs on proven routes and schedules need no geometry, so they keep walking through absent sectors. Whatever does
// need one waits for it, and wend_world_list_wanted_sectors says which. A player stops at the border of an absent
// sector, and never falls. Snapshots do not hold sectors.
#ifndef WEND_SECTOR_H
#define WEND_SECTOR_H

#include "world.h"

/// How a level is cut into sectors. It never changes, and any number of threads and worlds may share it.
typedef struct wend_directory wend_directory;

/// The shapes and the walkable ground of one square. It never changes, and any number of worlds may share it.
typedef struct wend_sector wend_sector;

/// Sectors are numbered from 0, along X and then along Z. This stands for none.
#define WEND_NO_SECTOR UINT32_MAX

enum {
    WEND_MAX_SECTORS = 1 << 20,       ///< In one directory.
    WEND_MAX_HELD_SECTORS = 1 << 12,  ///< In one world at once.
    WEND_MAX_SECTOR_SHAPES = 1 << 17, ///< Boxes, convex solids and triangles in and just around one sector.
    WEND_MAX_SECTOR_BODIES = 8,       ///< In one directory.
};

typedef struct wend_directory_def {
    /// The whole level, built, if you have it. The directory then knows each sector's shapes, and refuses a sector with
    /// any others. The level is not kept.
    const wend_level* level;
    wend_bounds bounds; ///< Without `level`: what the sectors are to cover, seen from above.
    /// Without `level`: any number that tells this world from your others, such as its seed. Sectors and snapshots of
    /// another are refused. A sector must have the same shapes whenever it is baked.
    uint64_t identity;
    const wend_body* bodies;  ///< Each gets a navgrid. Null means the default body.
    uint32_t body_count;      ///< Up to WEND_MAX_SECTOR_BODIES.
    float cell;               ///< Metres, for every body. 0, the default, means half the smallest radius.
    float sector_size;        ///< Metres along a side, rounded to from 1 to 64 whole tiles of 64 cells. Default 76.8.
    wend_allocator allocator; ///< For the directory and for its sectors.
    uint64_t reserved[6];
} wend_directory_def;

/// Definition for the default body, without a level.
WEND_API wend_directory_def wend_directory_def_default(void);

/// Cuts a level into sectors. It bakes nothing.
WEND_API wend_status wend_directory_create(const wend_directory_def* def, wend_directory** directory,
                                           wend_error* error);

/// Frees a directory, or does nothing for null. Destroy the worlds that use it first.
WEND_API void wend_directory_destroy(wend_directory* directory);

/// Returns the bytes that a directory takes as a .wdir, and writes them if they fit in `capacity`. 0 for null.
WEND_API size_t wend_directory_save(const wend_directory* directory, void* buffer, size_t capacity);

/// Reads a .wdir from memory, which is not kept. `allocator` may be null.
WEND_API wend_status wend_directory_load(const void* data, size_t size, const wend_allocator* allocator,
                                         wend_directory** directory, wend_error* error);

typedef struct wend_directory_info {
    wend_bounds bounds;    ///< Of all the sectors, seen from above.
    uint32_t sector_count; ///< `columns` times `rows`.
    uint32_t columns;      ///< Along X.
    uint32_t rows;         ///< Along Z.
    uint32_t body_count;
    float sector_size; ///< Metres along a side.
    float margin;      ///< Metres round its square within which a sector needs the shapes too.
    uint64_t bytes;    ///< Memory held.
    uint64_t reserved[4];
} wend_directory_info;

/// What a directory holds.
WEND_API wend_directory_info wend_directory_get_info(const wend_directory* directory);

/// The navgrid of one of the bodies, to give to a world. The directory owns it. Null if there is no such body.
WEND_API const wend_navgrid* wend_directory_get_navgrid(const wend_directory* directory, uint32_t body);

/// A sector's square, at every height. All zero if there is no such sector.
WEND_API wend_bounds wend_directory_get_bounds(const wend_directory* directory, uint32_t index);

/// Returns how many sectors come within `radius` metres of a point, seen from above, and writes the first `capacity`.
WEND_API uint32_t wend_directory_find_sectors(const wend_directory* directory, wend_vec3 point, float radius,
                                              uint32_t* out, uint32_t capacity);

/// Bakes one sector, on any thread. `level` must be built, and hold every shape within the directory's `margin` of the
/// sector's square. It may hold more, and is not kept.
WEND_API wend_status wend_sector_bake(const wend_directory* directory, uint32_t index, const wend_level* level,
                                      wend_sector** sector, wend_error* error);

/// Returns the bytes that a sector takes as a .wsec, and writes them if they fit in `capacity`. 0 for null.
WEND_API size_t wend_sector_save(const wend_sector* sector, void* buffer, size_t capacity);

/// Reads and checks a .wsec from memory, which is not kept, on any thread. Damage gives WEND_ERROR_INVALID, and a
/// sector of another level or body gives WEND_ERROR_MISMATCH.
WEND_API wend_status wend_sector_load(const wend_directory* directory, const void* data, size_t size,
                                      wend_sector** sector, wend_error* error);

/// Gives up a sector, or does nothing for null. It is freed once no world holds it, on whichever thread that happens.
WEND_API void wend_sector_destroy(wend_sector* sector);

typedef struct wend_sector_info {
    uint32_t index;
    uint32_t shape_count;
    uint32_t tile_count;    ///< Tiles with anything walkable, for all the bodies together.
    uint64_t level_bytes;   ///< Memory that its shapes hold.
    uint64_t navgrid_bytes; ///< Memory that its walkable ground holds. A world that takes it in needs as much again.
    uint64_t reserved[4];
} wend_sector_info;

/// What a sector holds.
WEND_API wend_sector_info wend_sector_get_info(const wend_sector* sector);

/// Takes a sector in, unless the world holds it already. Collision sees its shapes at once. The next steps join its
/// tiles to the navgrids, within the world's `work_budget`, and then whatever waited for it goes on. The world keeps
/// the sector, so you may destroy yours. A sector of another level or body gives WEND_ERROR_MISMATCH.
WEND_API wend_status wend_world_add_sector(wend_world* world, wend_sector* sector, wend_error* error);

/// Takes a sector out at once, if the world holds it. Routes through it stay proven. Its doors, obstacles and removed
/// shapes are remembered.
WEND_API wend_status wend_world_remove_sector(wend_world* world, uint32_t index, wend_error* error);

/// Whether a world holds a sector.
WEND_API bool wend_world_has_sector(const wend_world* world, uint32_t index);

/// Returns how many sectors a world holds, and writes the first `capacity`, in rising order.
WEND_API uint32_t wend_world_list_sectors(const wend_world* world, uint32_t* out, uint32_t capacity);

/// Returns how many absent sectors some entity or route waits for, and writes the first `capacity`, in rising order. A
/// long path asks for one after another, so keep those that you add until none is wanted and no work is pending. A goal
/// with no nearby way may ask for very many.
WEND_API uint32_t wend_world_list_wanted_sectors(const wend_world* world, uint32_t* out, uint32_t capacity);

#endif
