// Reading a .wnav. A checksum can be forged, so everything that the queries rely on is checked as well.
#include "base/error.h"
#include "nav/heights.h"
#include "tables/build.h"
#include "wnav/wnav.h"

enum {
    LAYER_BYTES = 8,
    LEAST_REGION_BYTES = 26,
    LEAST_TILE_BYTES = 40
};

static int32_t signed_read(Reader* reader, uint32_t byte_count) {
    const int64_t half = (int64_t)1 << (8 * byte_count - 1);
    const int64_t value = (int64_t)wend__read_unsigned(reader, byte_count);
    return (int32_t)(value < half ? value : value - 2 * half);
}

static bool tile_read_heights(const wend_navgrid* grid, Tile* tile, Reader* reader) {
    if (!ARRAY_RESIZE(&grid->allocator, tile->heights, wend__read_count(reader, 1, UINT32_MAX))) {
        return false;
    }
    tile->heights.count = tile->heights.capacity;
    wend__read_bytes(reader, tile->heights.items, tile->heights.count);
    if (!ARRAY_RESIZE(&grid->allocator, tile->layers, short_count_read(reader, LAYER_BYTES))) {
        return false;
    }
    while (tile->layers.count < tile->layers.capacity) {
        uint8_t bytes[LAYER_BYTES];
        wend__read_bytes(reader, bytes, sizeof bytes);
        Layer* layer = &tile->layers.items[tile->layers.count++];
        *layer = (Layer){load_u32(bytes), bytes[4], bytes[5], bytes[6], bytes[7]};
        wend__read_require(reader, wend__layer_is_sound(tile, layer), "a layer's heights are malformed");
    }
    return true;
}

// Every corner is on the inner side of every edge, and no edge is repeated.
static bool region_is_convex(const Tile* tile, const Region* region) {
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        for (uint32_t k = 0; k < region->corner_count; k++) {
            const GridPoint corner = region_edge(tile, region, k).from;
            if (vec2_side(grid_point_xz(edge.from), grid_point_xz(edge.to), grid_point_xz(corner)) < 0 ||
                (k != i && grid_point_equal(corner, edge.from))) {
                return false;
            }
        }
    }
    return region->corner_count >= 3 && wend__region_area(tile, region) > 0;
}

// Version 1 has corners only at the corners of cells.
static uint16_t coordinate_read(Reader* reader, TileVersion version) {
    return (uint16_t)(version == TILE_VERSION_1 ? wend__read_at_most(reader, 1, TILE_CELLS) * CELL_UNITS
                                                : wend__read_at_most(reader, 2, TILE_UNITS));
}

static bool region_read(const wend_navgrid* grid, Tile* tile, Region* region, TileVersion version, Reader* reader) {
    *region = (Region){.first_corner = tile->corners.count};
    region->low = wend__read_float(reader, HEIGHT_LIMIT);
    region->high = wend__read_float(reader, HEIGHT_LIMIT);
    region->layer = (uint16_t)wend__read_unsigned(reader, 2);
    region->slack = slack_read(reader);
    region->corner_count = (uint16_t)wend__read_at_most(reader, 2, 4 * TILE_CELLS);
    for (uint32_t i = 0; i < region->corner_count; i++) {
        Corner corner;
        corner.at.x = coordinate_read(reader, version);
        corner.at.z = coordinate_read(reader, version);
        corner.across = (uint16_t)wend__read_unsigned(reader, 2);
        if (!ARRAY_PUSH(&grid->allocator, tile->corners, corner)) {
            return false;
        }
    }
    if (wend__read_require(
            reader, (region_is_level(region) || region->layer < tile->layers.count) && region_is_convex(tile, region),
            "a region is malformed")) {
        wend__region_find_bounds(tile, region);
    }
    return true;
}

static bool edge_is_sound(const Tile* tile, uint32_t own, Edge edge) {
    if (edge.across == ACROSS_WALL || edge.across == ACROSS_OPEN) {
        return edge.across == ACROSS_WALL || edge.from.x == edge.to.x || edge.from.z == edge.to.z;
    }
    for (uint32_t i = 0; edge.across < tile->regions.count && i < tile->regions.items[edge.across].corner_count; i++) {
        const Edge back = region_edge(tile, &tile->regions.items[edge.across], i);
        if (back.across == own && grid_point_equal(back.from, edge.to) && grid_point_equal(back.to, edge.from)) {
            return true;
        }
    }
    return false;
}

static bool tile_read_regions(const wend_navgrid* grid, Tile* tile, TileVersion version, Reader* reader) {
    const uint32_t count = short_count_read(reader, LEAST_REGION_BYTES);
    wend__read_require(reader, count <= MAX_TILE_REGIONS, "a tile has too many regions");
    bool ok = ARRAY_RESIZE(&grid->allocator, tile->regions, count);
    while (ok && reader->fault == NULL && tile->regions.count < count) {
        ok = region_read(grid, tile, &tile->regions.items[tile->regions.count++], version, reader);
    }
    for (uint32_t r = 0; ok && reader->fault == NULL && r < count; r++) {
        for (uint32_t i = 0; i < tile->regions.items[r].corner_count; i++) {
            wend__read_require(reader, edge_is_sound(tile, r, region_edge(tile, &tile->regions.items[r], i)),
                               "an edge has no other side");
        }
    }
    return ok && ARRAY_RESIZE(&grid->allocator, tile->corners, tile->corners.count);
}

bool wend__tile_read(const wend_navgrid* grid, Tile* tile, TileVersion version, Reader* reader) {
    const int64_t column = (int64_t)signed_read(reader, 4) - grid->span.x;
    const int64_t row = (int64_t)signed_read(reader, 4) - grid->span.z;
    *tile = (Tile){0};
    if (!wend__read_require(reader, column >= 0 && column < grid->span.width && row >= 0 && row < grid->span.depth,
                            "a tile is outside the level")) {
        return true;
    }
    *tile = (Tile){.x = (int32_t)(grid->span.x + column) * TILE_CELLS, .z = (int32_t)(grid->span.z + row) * TILE_CELLS};
    const bool ok = version == TILE_VERSION_1 ? wend__tile_read_heights1(grid, tile, reader)
                                              : tile_read_heights(grid, tile, reader);
    return ok && tile_read_regions(grid, tile, version, reader);
}

bool wend__navgrid_read_tiles(wend_navgrid* grid, TileVersion version, Reader* reader) {
    const uint32_t places = grid->span.width * grid->span.depth;
    const uint32_t count = wend__read_count(reader, LEAST_TILE_BYTES, places);
    bool ok =
        ARRAY_RESIZE(&grid->allocator, grid->tile_at, places) && ARRAY_RESIZE(&grid->allocator, grid->tiles, count);
    while (ok && grid->tile_at.count < places) {
        grid->tile_at.items[grid->tile_at.count++] = NO_INDEX;
    }
    for (uint32_t i = 0; i < count && ok && reader->fault == NULL; i++) {
        Tile* tile = &grid->tiles.items[grid->tiles.count++];
        ok = wend__tile_read(grid, tile, version, reader);
        if (ok && reader->fault == NULL) {
            uint32_t* place = navgrid_tile_place(grid, tile->x / TILE_CELLS, tile->z / TILE_CELLS);
            wend__read_require(reader, *place == NO_INDEX && tile->regions.count > 0, "a tile is repeated, or empty");
            *place = i;
        }
    }
    return ok;
}

static wend_status navgrid_read_ground(wend_navgrid* grid, Reader* reader, wend_error* error) {
    grid->has_old_tiles = reader->version == 1;
    grid->selection = reader->version > 1 ? (uint32_t)wend__read_unsigned(reader, 4) : 0;
    const uint64_t tables = reader->version > 1 ? wend__read_unsigned(reader, 1) : WEND_TABLES_AUTO;
    grid->wants_tables = wend__read_require(reader, tables <= WEND_TABLES_NEVER, "the choice of tables is unknown")
                             ? (wend_tables)tables
                             : WEND_TABLES_AUTO;
    const wend_status status = wend__navgrid_read_tiles(grid, (TileVersion)reader->version, reader)
                                   ? wend__read_end(reader, &wnav_format, error)
                                   : FAIL_MEMORY(error);
    return status != WEND_OK || (wend__navgrid_join_tiles(grid, &(wend_jobs){0}) && wend__navgrid_make_tables(grid))
               ? status
               : FAIL_MEMORY(error);
}

// Reads up to the tiles.
static wend_status navgrid_read_level(wend_level* level, wend_navgrid_def* def, Reader* reader, wend_error* error) {
    float* const measures[] = {&def->body.radius,           &def->body.height, &def->body.step,        &def->body.slope,
                               &def->body.ground_tolerance, &def->cell,        &def->body.stair_slope, &def->body.drop};
    for (size_t i = 0; i < (reader->version == 1 ? 6 : sizeof measures / sizeof *measures); i++) {
        *measures[i] = wend__read_float(reader, HEIGHT_LIMIT);
    }
    if (!(reader->version == 1 ? wend__level_read(level, reader) : wend__level_read_packed(level, reader))) {
        return FAIL_MEMORY(error);
    }
    return reader->fault != NULL ? wend__read_end(reader, &wnav_format, error) : wend_level_build(level, error);
}

wend_status wend_navgrid_load(const void* data, size_t size, const wend_allocator* allocator, wend_navgrid** navgrid,
                              wend_error* error) {
    if (navgrid != NULL) {
        *navgrid = NULL;
    }
    if (navgrid == NULL || (data == NULL && size > 0)) {
        return FAIL_NULL(error);
    }
    wend_navgrid_def def = {.allocator = allocator != NULL ? *allocator : (wend_allocator){0}};
    Reader reader;
    wend_level* level = NULL;
    wend_navgrid* grid = NULL;
    wend_status status = wend__read_begin(&reader, &wnav_format, data, size, error);
    status =
        status == WEND_OK ? wend_level_create(&(wend_level_def){.allocator = def.allocator}, &level, error) : status;
    status = status == WEND_OK ? navgrid_read_level(level, &def, &reader, error) : status;
    status = status == WEND_OK ? wend__navgrid_create_empty(level, &def, &grid, error) : status;
    status = status == WEND_OK ? navgrid_read_ground(grid, &reader, error) : status;
    if (status != WEND_OK) {
        wend_navgrid_destroy(grid);
        wend_level_destroy(level);
        return status;
    }
    grid->own_level = level;
    *navgrid = grid;
    return WEND_OK;
}
