// The shape and the heights of one region.
#include "collide/ground.h"
#include "nav/heights.h"

void wend__region_find_bounds(const Tile* tile, Region* region) {
    region->min = (CellCorner){TILE_CELLS, TILE_CELLS};
    region->max = (CellCorner){0, 0};
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const GridPoint at = tile->corners.items[region->first_corner + i].at;
        region->min = (CellCorner){(uint8_t)min_i(region->min.x, at.x / CELL_UNITS),
                                   (uint8_t)min_i(region->min.z, at.z / CELL_UNITS)};
        region->max = (CellCorner){(uint8_t)max_i(region->max.x, (at.x + CELL_UNITS - 1) / CELL_UNITS),
                                   (uint8_t)max_i(region->max.z, (at.z + CELL_UNITS - 1) / CELL_UNITS)};
    }
}

double wend__region_area(const Tile* tile, const Region* region) {
    double twice = 0;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        twice += vec2_cross(grid_point_xz(edge.from), grid_point_xz(edge.to));
    }
    return twice / 2;
}

bool wend__region_holds(const Tile* tile, const Region* region, Vec2 point) {
    const Corner* corners = tile->corners.items + region->first_corner;
    Vec2 from = grid_point_xz(corners[region->corner_count - 1].at);
    for (uint32_t i = 0; i < region->corner_count; i++) {
        if (vec2_side(from, grid_point_xz(corners[i].at), point) < 0) {
            return false;
        }
        from = grid_point_xz(corners[i].at);
    }
    return true;
}

Vec2 wend__region_center(const Tile* tile, const Region* region) {
    const Corner* corners = tile->corners.items + region->first_corner;
    uint32_t x = 0;
    uint32_t z = 0;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        x += corners[i].at.x;
        z += corners[i].at.z;
    }
    const double share = 1.0 / (region->corner_count * CELL_UNITS);
    return (Vec2){x * share, z * share};
}

static HeightRange height_range_with_slack(const wend_navgrid* grid, double surface, Slack slack) {
    const double unit = navgrid_slack_unit(grid);
    return (HeightRange){surface, surface - slack.down * unit, surface + slack.up * unit};
}

HeightRange wend__rough_height_range(const wend_navgrid* grid, Band band, Vec2 at, double surface) {
    const BodyMetrics* metrics = &grid->metrics;
    // A band always holds the ground, so one that was too wide to store holds any crease that a cell has room for.
    const double crease = grid->cell * metrics->gradient;
    const Range proven = {surface + min_i(band.low, 0) * grid->riser_unit - (band.low == INT8_MIN ? crease : 0),
                          surface + max_i(band.high, 0) * grid->riser_unit + (band.high == INT8_MAX ? crease : 0)};
    const Range heights = {proven.low - metrics->tolerance, proven.high + metrics->tolerance};
    Hit ground;
    if (wend__ground_beneath(level_shapes(grid->level), vec2_xz(navgrid_position(grid, at, 0)), heights,
                             metrics->min_normal_y, &ground)) {
        surface = clamp_d(ground.point.y, proven.low, proven.high);
    }
    return (HeightRange){surface, max_d(surface - metrics->tolerance / 2, proven.low),
                         min_d(surface + metrics->tolerance / 2, proven.high)};
}

HeightRange wend__region_height_range(const wend_navgrid* grid, const Tile* tile, const Region* region, Vec2 point) {
    if (region_is_level(region)) {
        return height_range_with_slack(grid, region->low, region->slack);
    }
    const uint32_t x = min_u((uint32_t)point.x, TILE_CELLS - 1);
    const uint32_t z = min_u((uint32_t)point.z, TILE_CELLS - 1);
    WEND_ASSERT(region->layer < tile->layers.count);
    const uint8_t* block = layer_block(tile, &tile->layers.items[region->layer], x, z);
    if (block_is_plane(block)) {
        const PlaneBlock plane = block_plane(block);
        return height_range_with_slack(grid, plane_surface(&plane, point), plane.slack);
    }
    const HeightPatch patch = block_patch(block, grid->height_unit);
    const Band band = patch_band(&patch, x % BLOCK_CELLS, z % BLOCK_CELLS);
    const CellSurface cell = patch_cell(&patch, x % BLOCK_CELLS, z % BLOCK_CELLS);
    const double surface = cell_surface_at(&cell, (Vec2){point.x - x, point.z - z});
    if (band.slack.down == ROUGH) {
        return wend__rough_height_range(grid, band, (Vec2){tile->x + point.x, tile->z + point.z}, surface);
    }
    const HeightRange range = height_range_with_slack(grid, surface, band.slack);
    const Range beside_riser = band_beside_riser(grid, band, &cell);
    return (HeightRange){range.surface, min_d(range.low, beside_riser.low), max_d(range.high, beside_riser.high)};
}

double wend__region_stored_height(const wend_navgrid* grid, const Tile* tile, const Region* region, Vec2 point) {
    if (region_is_level(region)) {
        return region->low;
    }
    const uint32_t x = min_u((uint32_t)point.x, TILE_CELLS - 1);
    const uint32_t z = min_u((uint32_t)point.z, TILE_CELLS - 1);
    const uint8_t* block = layer_block(tile, &tile->layers.items[region->layer], x, z);
    if (block_is_plane(block)) {
        const PlaneBlock plane = block_plane(block);
        return plane_surface(&plane, point);
    }
    const HeightPatch patch = block_patch(block, grid->height_unit);
    const CellSurface cell = patch_cell(&patch, x % BLOCK_CELLS, z % BLOCK_CELLS);
    return cell_surface_at(&cell, (Vec2){point.x - x, point.z - z});
}
