// The shape and the heights of one region.
#include "level/ground.h"
#include "nav/grid.h"

void wend__region_find_bounds(const Tile* tile, Region* region) {
    region->min = region->max = tile->corners.items[region->first_corner].at;
    for (uint32_t i = 1; i < region->corner_count; i++) {
        const Spot at = tile->corners.items[region->first_corner + i].at;
        region->min = (Spot){(uint8_t)min_i(region->min.x, at.x), (uint8_t)min_i(region->min.z, at.z)};
        region->max = (Spot){(uint8_t)max_i(region->max.x, at.x), (uint8_t)max_i(region->max.z, at.z)};
    }
}

double wend__region_area(const Tile* tile, const Region* region) {
    double twice = 0;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        twice += plan_cross(spot_plan(edge.from), spot_plan(edge.to));
    }
    return twice / 2;
}

bool wend__region_holds(const Tile* tile, const Region* region, Plan point) {
    const Corner* corners = tile->corners.items + region->first_corner;
    Plan from = spot_plan(corners[region->corner_count - 1].at);
    for (uint32_t i = 0; i < region->corner_count; i++) {
        if (plan_side(from, spot_plan(corners[i].at), point) < 0) {
            return false;
        }
        from = spot_plan(corners[i].at);
    }
    return true;
}

Plan wend__region_center(const Tile* tile, const Region* region) {
    const Corner* corners = tile->corners.items + region->first_corner;
    uint32_t x = 0;
    uint32_t z = 0;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        x += corners[i].at.x;
        z += corners[i].at.z;
    }
    const double share = 1.0 / region->corner_count;
    return (Plan){x * share, z * share};
}

static Station station_with_slack(const wend_navgrid* grid, double surface, Slack slack) {
    const double unit = navgrid_slack_unit(grid);
    return (Station){surface, surface - slack.down * unit, surface + slack.up * unit};
}

Station wend__rough_station(const wend_navgrid* grid, Band band, Plan at, double surface) {
    const Gauge* gauge = &grid->gauge;
    const Range proven = {surface + min_i(band.low, 0) * grid->riser_unit,
                          surface + max_i(band.high, 0) * grid->riser_unit};
    const Range heights = {proven.low - gauge->tolerance, proven.high + gauge->tolerance};
    Hit ground;
    if (wend__ground_beneath(level_shapes(grid->level), plan_of(navgrid_position(grid, at, 0)), heights,
                             gauge->min_normal_y, &ground)) {
        surface = clamp_d(ground.point.y, proven.low, proven.high);
    }
    return (Station){surface, max_d(surface - gauge->tolerance / 2, proven.low),
                     min_d(surface + gauge->tolerance / 2, proven.high)};
}

Station wend__region_station(const wend_navgrid* grid, const Tile* tile, const Region* region, Plan point) {
    if (region_is_level(region)) {
        return station_with_slack(grid, region->low, region->slack);
    }
    const uint32_t x = min_u((uint32_t)point.x, TILE_CELLS - 1);
    const uint32_t z = min_u((uint32_t)point.z, TILE_CELLS - 1);
    const uint32_t column = x % BLOCK_CELLS;
    const uint32_t row = z % BLOCK_CELLS;
    const Block* block = &tile->layers.items[region->layer].blocks[z / BLOCK_CELLS][x / BLOCK_CELLS];
    if (block->relief == NO_RELIEF) {
        return station_with_slack(grid, block_surface(block, (Plan){point.x - (x - column), point.z - (z - row)}),
                                  block->slack);
    }
    const Relief* relief = &tile->reliefs.items[block->relief];
    const Band band = relief->bands[row][column];
    const double surface = relief_surface(relief, column, row, (Plan){point.x - x, point.z - z});
    if (band.slack.down == ROUGH) {
        return wend__rough_station(grid, band, (Plan){tile->x + point.x, tile->z + point.z}, surface);
    }
    const Station station = station_with_slack(grid, surface, band.slack);
    const Range beside_riser = relief_beside_riser(grid, relief, column, row);
    return (Station){station.surface, min_d(station.low, beside_riser.low), max_d(station.high, beside_riser.high)};
}
