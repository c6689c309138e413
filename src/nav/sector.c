#include "nav/sector.h"

#include "base/error.h"
#include "nav/live.h"

wend_status wend__sector_check_origin(const wend_directory* directory, uint64_t settings, uint32_t index,
                                      uint64_t fingerprint, wend_error* error) {
    const SectorGrid* grid = &directory->level->sectors;
    if (settings != directory->settings || index >= grid->width * grid->depth) {
        return FAIL(error, WEND_ERROR_MISMATCH, "the sector is of another directory: its world, bodies or size differ");
    }
    if (directory->entries.count > 0 && directory->entries.items[index].fingerprint != fingerprint) {
        return FAIL(error, WEND_ERROR_MISMATCH, "sector %u has other shapes than the directory's level has there",
                    index);
    }
    return WEND_OK;
}

bool wend__navgrid_has_loaded_tiles(const wend_navgrid* grid) {
    if (grid->live == NULL) {
        return grid->own_level != NULL;
    }
    return grid->live->base->own_level != NULL || grid->live->overlay->is_loaded;
}

uint32_t wend__navgrid_awaited_sector(const wend_navgrid* grid, wend_bounds box) {
    const uint32_t absent = level_absent_sector(grid->level, box);
    if (absent != NO_INDEX || grid->live == NULL || grid->live->stale.count == 0) {
        return absent;
    }
    const TileSpan span = navgrid_tiles_within(grid, vec_from(box.min), vec_from(box.max));
    for (uint32_t i = 0; i < grid->live->stale.count; i++) {
        const uint32_t index = grid->live->stale.items[i];
        const int32_t x = grid->tiles.items[index].x / TILE_CELLS;
        const int32_t z = grid->tiles.items[index].z / TILE_CELLS;
        if (span_holds(span, x, z) && grid->live->notes.items[index].arriving) {
            return navgrid_tile_sector(grid, x, z);
        }
    }
    return NO_INDEX;
}
