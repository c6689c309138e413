// A streamed level: its directory, and the sectors that worlds take in and out.
//
// The directory's level and navgrids are empty, and stand for the whole. A sector is a small level of its own, with a
// navgrid for each body whose tiles have no portals. A world joins those tiles to its own, as it does rebaked ones.
#ifndef WEND_NAV_SECTOR_H
#define WEND_NAV_SECTOR_H

#include "level/shape.h"
#include "nav/grid.h"
#include "wend/sector.h"

// Nobody knows the whole of a streamed navgrid, so its parts say only this much. Stored in sectors.
typedef enum SectorPart {
    SECTOR_PART_OPEN = 0, // the ground reaches its sector's border
    SECTOR_PART_ENCLOSED = 1,
    SECTOR_PART_TINY = 2, // enclosed, and smaller than the body's footprint
    SECTOR_PARTS
} SectorPart;

// Immutable, and shared by the worlds that hold it.
struct wend_sector {
    References references;
    wend_allocator allocator;
    uint64_t settings; // of its directory
    uint32_t index;
    wend_level* level; // every shape within the margin of its square
    wend_navgrid* navgrids[WEND_MAX_SECTOR_BODIES];
    uint32_t body_count;
    bool is_loaded; // from bytes, and not baked
};

// Shapes' ids, both ends included.
typedef struct IdRange {
    uint32_t first, last;
} IdRange;

typedef struct SectorEntry {
    uint64_t fingerprint; // of the sector's level
    uint32_t ids_end;     // in the directory's `ids`
} SectorEntry;

struct wend_directory {
    wend_allocator allocator;
    wend_level* level;
    wend_navgrid* navgrids[WEND_MAX_SECTOR_BODIES];
    uint32_t body_count;
    uint32_t side_tiles;        // of a sector
    uint64_t identity;          // the caller's
    uint64_t settings;          // a hash of all that a sector depends on, besides its shapes
    ARRAY(SectorEntry) entries; // one for each sector. Empty if the level was not known beforehand
    ARRAY(IdRange) ids;         // of each sector's shapes, in rising order
};

// The tiles of a rectangle of sectors.
static inline TileSpan directory_tiles(const wend_directory* directory, SectorSpan span) {
    const SectorGrid* grid = &directory->level->sectors;
    const uint32_t side = directory->side_tiles;
    return (TileSpan){(grid->x + (int32_t)span.column) * (int32_t)side, (grid->z + (int32_t)span.row) * (int32_t)side,
                      span.width * side, span.depth * side};
}

static inline TileSpan directory_sector_tiles(const wend_directory* directory, uint32_t sector) {
    const uint32_t width = directory->level->sectors.width;
    return directory_tiles(directory, (SectorSpan){sector % width, sector / width, 1, 1});
}

// Checks that a sector with some settings, index and shapes is of a directory.
wend_status wend__sector_check_origin(const wend_directory* directory, uint64_t settings, uint32_t index,
                                      uint64_t fingerprint, wend_error* error);

// Whether a navgrid, its world or a sector that its world has ever held was loaded. Its tiles may then hold anything.
bool wend__navgrid_has_loaded_tiles(const wend_navgrid* grid);

// The sector that a tile lies in, or NO_INDEX. The navgrid may be any.
static inline uint32_t navgrid_tile_sector(const wend_navgrid* grid, int32_t x, int32_t z) {
    const Vec2 middle = vec2_scale((Vec2){x + 0.5, z + 0.5}, TILE_CELLS * grid->cell);
    return level_is_streamed(grid->level) ? sector_at(&grid->level->sectors, middle) : NO_INDEX;
}

#endif
