// The shape and the heights of one region.
#include "nav/grid.h"

void wend_region_find_bounds(const Tile* tile, Region* region) {
    region->min = region->max = tile->corners.items[region->first_corner].at;
    for (uint32_t i = 1; i < region->corner_count; i++) {
        const Spot at = tile->corners.items[region->first_corner + i].at;
        region->min = (Spot){(uint8_t)min_i(region->min.x, at.x), (uint8_t)min_i(region->min.z, at.z)};
        region->max = (Spot){(uint8_t)max_i(region->max.x, at.x), (uint8_t)max_i(region->max.z, at.z)};
    }
}

double wend_region_area(const Tile* tile, const Region* region) {
    double twice = 0;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        twice += plan_cross(spot_plan(edge.from), spot_plan(edge.to));
    }
    return twice / 2;
}

Plan wend_region_center(const Tile* tile, const Region* region) {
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
    const double unit = grid->gauge.tolerance * (1.0 / 255);
    return (Station){surface, surface - slack.down * unit, surface + slack.up * unit};
}

Station wend_layer_station(const wend_navgrid* grid, const Tile* tile, const Layer* layer, int32_t x, int32_t z,
                           Plan point) {
    const Block* block = &layer->blocks[(uint32_t)z / BLOCK_CELLS][(uint32_t)x / BLOCK_CELLS];
    if (block->relief == NO_RELIEF) {
        const Plan within = {point.x - (x - x % BLOCK_CELLS), point.z - (z - z % BLOCK_CELLS)};
        return station_with_slack(grid, block->height + block->rise_x * within.x + block->rise_z * within.z,
                                  block->slack);
    }
    const Relief* relief = &tile->reliefs.items[block->relief];
    const uint32_t column = (uint32_t)x % BLOCK_CELLS;
    const uint32_t row = (uint32_t)z % BLOCK_CELLS;
    const float* near = &relief->heights[row][column];
    const float* far = &relief->heights[row + 1][column];
    const double near_height = near[0] + ((double)near[1] - near[0]) * (point.x - x);
    const double far_height = far[0] + ((double)far[1] - far[0]) * (point.x - x);
    const Band band = relief->bands[row][column];
    Station station = station_with_slack(grid, near_height + (far_height - near_height) * (point.z - z), band.slack);
    if (band.low != INT8_MAX) {
        station.low = min_d(station.low, near[0] + band.low * grid->riser_unit);
    }
    if (band.high != INT8_MIN) {
        station.high = max_d(station.high, near[0] + band.high * grid->riser_unit);
    }
    return station;
}

Station wend_region_station(const wend_navgrid* grid, const Tile* tile, const Region* region, Plan point) {
    if (region_is_level(region)) {
        return station_with_slack(grid, region->low, region->slack);
    }
    return wend_layer_station(grid, tile, &tile->layers.items[region->layer], min_i((int32_t)point.x, TILE_CELLS - 1),
                              min_i((int32_t)point.z, TILE_CELLS - 1), point);
}
