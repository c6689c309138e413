// Baking one sector.
#include "bake/field.h"
#include "base/error.h"
#include "stream/stream.h"

wend_status wend__sector_gather(const wend_directory* directory, uint32_t index, const wend_level* whole,
                                wend_level** level, wend_error* error) {
    const wend_allocator* allocator = &directory->allocator;
    const SectorGrid* grid = &directory->level->sectors;
    const SectorSpan own = {index % grid->width, index / grid->width, 1, 1};
    Indices refs = {0};
    bool ok = wend_level_create(&(wend_level_def){.allocator = *allocator}, level, NULL) == WEND_OK;
    for (BvhWalk walk = bvh_walk(&whole->bvh, bounds_grow(sector_bounds(grid, index), 2 * grid->margin));
         ok && refs.count <= WEND_MAX_SECTOR_SHAPES && bvh_next(&walk);) {
        const SectorSpan shared = sector_spans_meet(own, sectors_holding(grid, bvh_leaf(&walk).bounds));
        ok = shared.width * shared.depth == 0 || ARRAY_PUSH(allocator, refs, walk.item);
    }
    const uint32_t count = ok && refs.items != NULL ? wend__sort_unique(refs.items, refs.count) : 0;
    for (uint32_t i = 0; i < count && count <= WEND_MAX_SECTOR_SHAPES && ok; i++) {
        ok = wend__level_copy_shape(*level, whole, refs.items[i]);
    }
    ARRAY_RELEASE(allocator, refs);
    if (count > WEND_MAX_SECTOR_SHAPES) {
        return FAIL(error, WEND_ERROR_LIMIT, "sector %u has more than %d shapes; make the sectors smaller", index,
                    WEND_MAX_SECTOR_SHAPES);
    }
    return ok ? WEND_OK : FAIL_MEMORY(error);
}

wend_status wend__sector_begin(const wend_directory* directory, uint32_t index, wend_level* level, wend_sector** made,
                               wend_error* error) {
    wend_sector* sector = *made = wend__allocate(&directory->allocator, sizeof *sector);
    if (sector == NULL) {
        wend_level_destroy(level);
        return FAIL_MEMORY(error);
    }
    *sector = (wend_sector){
        .allocator = directory->allocator, .settings = directory->settings, .index = index, .level = level};
    for (; sector->body_count < directory->body_count; sector->body_count++) {
        wend_navgrid* grid = sector->navgrids[sector->body_count] = wend__allocate(&directory->allocator, sizeof *grid);
        if (grid == NULL) {
            return FAIL_MEMORY(error);
        }
        *grid = *directory->navgrids[sector->body_count];
        grid->level = level;
        grid->span = directory_sector_tiles(directory, index);
        grid->body.drop = 0; // a world finds the ledges, as it does the portals
        memset(&grid->part_ledges, 0, sizeof grid->part_ledges);
    }
    return WEND_OK;
}

static bool region_is_at_border(const wend_navgrid* grid, const Tile* tile, const Region* region) {
    const TileSpan span = grid->span;
    return tile->x + region->min.x == span.x * TILE_CELLS || tile->z + region->min.z == span.z * TILE_CELLS ||
           tile->x + region->max.x == (span.x + (int32_t)span.width) * TILE_CELLS ||
           tile->z + region->max.z == (span.z + (int32_t)span.depth) * TILE_CELLS;
}

// Turns the parts of a navgrid that has just been baked into SectorParts, and frees what a sector does not keep. False
// if memory ran out.
static bool navgrid_class_parts(wend_navgrid* grid) {
    const size_t count = grid->pieces.count > 0 ? grid->pieces.items[grid->pieces.count - 1].part + 1 : 1;
    bool* is_open = wend__allocate_zeroed(&grid->allocator, count * sizeof *is_open);
    for (uint32_t pass = 0; pass < 2 && is_open != NULL; pass++) {
        for (Tile* tile = grid->tiles.items; tile != NULL && tile < grid->tiles.items + grid->tiles.count; tile++) {
            for (Region* region = tile->regions.items;
                 region != NULL && region < tile->regions.items + tile->regions.count; region++) {
                if (pass == 0) {
                    is_open[region->part] |= region_is_at_border(grid, tile, region);
                } else if (is_open[region->part]) {
                    region->part = SECTOR_PART_OPEN;
                } else {
                    region->part = region->part < grid->first_tiny_part ? SECTOR_PART_ENCLOSED : SECTOR_PART_TINY;
                }
                region->first_portal = region->portal_count = 0;
            }
            ARRAY_RELEASE(&grid->allocator, tile->portals);
        }
    }
    wend__release(&grid->allocator, is_open, count * sizeof *is_open);
    ARRAY_RELEASE(&grid->allocator, grid->pieces);
    return is_open != NULL;
}

static wend_status sector_bake(const wend_directory* directory, uint32_t index, const wend_level* whole,
                               wend_sector** sector, wend_error* error) {
    wend_level* level = NULL;
    wend_status status = wend__sector_gather(directory, index, whole, &level, error);
    status = status == WEND_OK ? wend_level_build(level, error) : status;
    status = status == WEND_OK
                 ? wend__sector_check_origin(directory, directory->settings, index, level->fingerprint, error)
                 : status;
    if (status != WEND_OK) {
        wend_level_destroy(level);
        return status;
    }
    status = wend__sector_begin(directory, index, level, sector, error);
    for (uint32_t i = 0; i < directory->body_count && status == WEND_OK; i++) {
        status = wend__navgrid_bake_span((*sector)->navgrids[i], &(wend_navgrid_def){0}, error);
        status = status != WEND_OK || navgrid_class_parts((*sector)->navgrids[i]) ? status : WEND_ERROR_MEMORY;
    }
    return status == WEND_ERROR_MEMORY ? FAIL_MEMORY(error) : status;
}

wend_status wend_sector_bake(const wend_directory* directory, uint32_t index, const wend_level* level,
                             wend_sector** sector, wend_error* error) {
    if (sector != NULL) {
        *sector = NULL;
    }
    if (directory == NULL || level == NULL || sector == NULL) {
        return FAIL_NULL(error);
    }
    const uint32_t count = directory->level->sectors.width * directory->level->sectors.depth;
    if (index >= count) {
        return FAIL(error, WEND_ERROR_INVALID, "there is no sector %u; the directory has %u", index, count);
    }
    if (!level->built || level->props != NULL || level_is_streamed(level)) {
        return FAIL(error, WEND_ERROR_INVALID, "the level must be built, whole, and no world's view of one");
    }
    const wend_status status = sector_bake(directory, index, level, sector, error);
    if (status != WEND_OK) {
        wend_sector_destroy(*sector);
        *sector = NULL;
    }
    return status;
}

wend_sector_info wend_sector_get_info(const wend_sector* sector) {
    if (sector == NULL) {
        return (wend_sector_info){0};
    }
    wend_sector_info info = {.index = sector->index,
                             .shape_count = level_shape_count(sector->level),
                             .level_bytes = wend_level_get_info(sector->level).bytes};
    for (uint32_t i = 0; i < sector->body_count; i++) {
        const wend_navgrid_info own = wend_navgrid_get_info(sector->navgrids[i]);
        info.tile_count += own.tile_count;
        info.navgrid_bytes += own.bytes;
    }
    return info;
}
