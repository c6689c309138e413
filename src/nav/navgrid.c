// Creating an empty navgrid, destroying a navgrid, and its statistics.
#include "base/error.h"
#include "nav/live.h"

wend_navgrid_def wend_navgrid_def_default(void) {
    return (wend_navgrid_def){.body = wend_body_default()};
}

// Fills in everything but the tiles.
static wend_status navgrid_prepare(wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_navgrid_def, error) || !RESERVED_IS_CLEAR(&def->jobs, wend_jobs, error)) {
        return WEND_ERROR_INVALID;
    }
    if (!grid->level->built) {
        return FAIL(error, WEND_ERROR_INVALID, "the level is not built; call wend_level_build before baking");
    }
    if (wend__allocator_take(&def->allocator, &grid->allocator, error) != WEND_OK ||
        wend_body_check(&def->body, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    if (def->places == NULL && def->place_count > 0) {
        return FAIL(error, WEND_ERROR_INVALID, "the definition has a place_count of %u, but no places",
                    def->place_count);
    }
    for (uint32_t i = 0; i < def->place_count; i++) {
        if (!vec_in_range(def->places[i])) {
            return FAIL(error, WEND_ERROR_INVALID, "place %u is not within %d m of the origin", i, WEND_MAX_COORDINATE);
        }
    }
    const float finest = def->body.radius / MAX_CELLS_PER_RADIUS;
    if (def->cell != 0 && !(def->cell >= finest && isfinite(def->cell))) {
        return FAIL(error, WEND_ERROR_INVALID, "the cell is %g m; for a radius of %g m it must be at least %g m",
                    (double)def->cell, (double)def->body.radius, (double)finest);
    }
    grid->body = def->body;
    grid->metrics = wend__body_metrics(&def->body);
    grid->cell = def->cell != 0 ? min_f(def->cell, def->body.radius / 2) : def->body.radius / 2;
    grid->riser_unit = grid->metrics.step / 63;
    const double rise = sqrt(2) * grid->cell * grid->metrics.gradient; // at most, along a cell's diagonal
    grid->crease_samples = ceil_i(min_d(rise / grid->metrics.tolerance, MAX_CREASE_SAMPLES));
    // Rounding to half a skin or less misses a height by no more than a plane may.
    grid->height_unit = 1;
    while (grid->height_unit > grid->metrics.skin / 2) {
        grid->height_unit /= 2;
    }

    const wend_bounds bounds = grid->level->bounds;
    const double side = grid->cell * TILE_CELLS;
    grid->span = span_round(bounds, side);
    const wend_bounds area = def->bounds;
    if (!(area.min.x <= area.max.x && area.min.z <= area.max.z)) {
        return FAIL(error, WEND_ERROR_INVALID, "the area to bake has its min beyond its max, or is not a number");
    }
    if (area.min.x != 0 || area.min.z != 0 || area.max.x != 0 || area.max.z != 0) {
        grid->span = navgrid_tiles_within(grid, vec_from(area.min), vec_from(area.max));
    }
    if ((uint64_t)grid->span.width * grid->span.depth > MAX_SPAN_TILES) {
        return FAIL(error, WEND_ERROR_LIMIT,
                    "the level is %.0f by %.0f m, which is more than %d tiles of %g m; is it in metres?",
                    (double)(bounds.max.x - bounds.min.x), (double)(bounds.max.z - bounds.min.z), MAX_SPAN_TILES, side);
    }
    return WEND_OK;
}

wend_status wend__navgrid_create_empty(const wend_level* level, const wend_navgrid_def* def, wend_navgrid** grid,
                                       wend_error* error) {
    wend_navgrid prepared = {.level = level, .wants_tables = def->tables};
    if ((uint32_t)def->tables > WEND_TABLES_NEVER) {
        return FAIL(error, WEND_ERROR_INVALID, "a navgrid's `tables` is %u, which is no wend_tables",
                    (uint32_t)def->tables);
    }
    const wend_status status = navgrid_prepare(&prepared, def, error);
    if (status != WEND_OK) {
        return status;
    }
    *grid = wend__allocate(&prepared.allocator, sizeof prepared);
    if (*grid == NULL) {
        return FAIL_MEMORY(error);
    }
    **grid = prepared;
    return WEND_OK;
}

void wend__tile_release(Tile* tile, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, tile->regions);
    ARRAY_RELEASE(allocator, tile->corners);
    ARRAY_RELEASE(allocator, tile->portals);
    ARRAY_RELEASE(allocator, tile->ledges);
    ARRAY_RELEASE(allocator, tile->layers);
    ARRAY_RELEASE(allocator, tile->heights);
}

void wend_navgrid_destroy(wend_navgrid* navgrid) {
    if (navgrid == NULL) {
        return;
    }
    const wend_allocator allocator = navgrid->allocator;
    for (uint32_t i = 0; i < navgrid->tiles.count; i++) {
        wend__tile_release(&navgrid->tiles.items[i], &allocator);
    }
    ARRAY_RELEASE(&allocator, navgrid->tiles);
    ARRAY_RELEASE(&allocator, navgrid->tile_at);
    ARRAY_RELEASE(&allocator, navgrid->pieces);
    for (uint32_t i = 0; i < navgrid->tables.count; i++) {
        Table* table = navgrid->tables.items[i];
        wend__release(&allocator, table, table != NULL ? table->size : 0);
    }
    ARRAY_RELEASE(&allocator, navgrid->tables);
    ARRAY_RELEASE(&allocator, navgrid->part_ledges);
    wend_level_destroy(navgrid->own_level);
    wend__release(&allocator, navgrid, sizeof *navgrid);
}

const wend_level* wend_navgrid_get_level(const wend_navgrid* navgrid) {
    return navgrid != NULL ? navgrid_solid_level(navgrid) : NULL;
}

static void info_add_tile(wend_navgrid_info* info, const wend_navgrid* grid, uint32_t index, double sign) {
    for (uint32_t i = 0; index < grid->tiles.count && i < grid->tiles.items[index].regions.count; i++) {
        const Region* region = navgrid_region(grid, (RegionRef){index, i});
        const double area = sign * wend__region_area(&grid->tiles.items[index], region) * grid->cell * grid->cell;
        info->area += area;
        info->part_count = max_u(info->part_count, region->part + 1);
        info->largest_part_area += region->part == 0 ? area : 0;
    }
}

wend_navgrid_info wend_navgrid_get_info(const wend_navgrid* navgrid) {
    if (navgrid == NULL) {
        return (wend_navgrid_info){0};
    }
    wend_navgrid_info info = {.body = navgrid->body,
                              .cell = (float)navgrid->cell,
                              .bytes = sizeof *navgrid + ARRAY_BYTES(navgrid->tiles) + ARRAY_BYTES(navgrid->tile_at) +
                                       ARRAY_BYTES(navgrid->pieces) + ARRAY_BYTES(navgrid->part_ledges)};
    for (uint32_t i = 0; i < navgrid->tiles.count; i++) {
        const Tile* tile = &navgrid->tiles.items[i];
        info.tile_count += tile->regions.count > 0;
        info.region_count += tile->regions.count;
        info.bytes += ARRAY_BYTES(tile->regions) + ARRAY_BYTES(tile->corners) + ARRAY_BYTES(tile->portals) +
                      ARRAY_BYTES(tile->ledges) + ARRAY_BYTES(tile->layers) + ARRAY_BYTES(tile->heights);
    }
    info.bytes += ARRAY_BYTES(navgrid->tables);
    for (uint32_t i = 0; i < navgrid->tables.count; i++) {
        info.bytes += navgrid->tables.items[i] != NULL ? navgrid->tables.items[i]->size : 0;
    }
    for (uint32_t i = 0; i < navgrid->pieces.count; i++) {
        const Piece* piece = &navgrid->pieces.items[i];
        info.part_count = piece->part + 1;
        info.area = piece->area_end * navgrid->cell * navgrid->cell;
        info.largest_part_area = piece->part == 0 ? info.area : info.largest_part_area;
    }
    for (uint32_t i = 0; navgrid->live != NULL && i < navgrid->live->rebaked.count; i++) {
        const uint32_t index = navgrid->live->rebaked.items[i];
        info_add_tile(&info, navgrid, index, 1);
        info_add_tile(&info, navgrid->live->base, index, -1);
    }
    for (uint32_t i = 0; navgrid->live != NULL && level_is_streamed(navgrid->level) && i < navgrid->tiles.count; i++) {
        if (!navgrid->live->notes.items[i].rebaked) {
            info_add_tile(&info, navgrid, i, 1);
        }
    }
    return info;
}
