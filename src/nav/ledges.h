// Ledges: the one-way ways down that a bake finds for a body with a `drop`. They join no parts, so a path may go from
// one part to another, but only out of a part that has a ledge and into one that has a landing.
#ifndef WEND_NAV_LEDGES_H
#define WEND_NAV_LEDGES_H

#include "nav/live.h"

// The furthest that a landing is from its ledge in XZ. That is less than a tile.
#define MAX_LEDGE_RADII 3.5

// Which ledges lead between a part and any other.
typedef enum PartLedges {
    PART_LEDGE_OUT = 1 << 0,
    PART_LEDGE_IN = 1 << 1,
} PartLedges;

static inline bool navgrid_has_ledges(const wend_navgrid* grid) {
    return grid->body.drop > grid->body.step;
}

// False if there is surely no path from one merged part to a region.
static inline bool part_may_lead_to(const wend_navgrid* grid, uint32_t from, RegionRef region) {
    const uint32_t to = region_merged_part(grid, region);
    return from == to || (from < grid->part_ledges.count && (grid->part_ledges.items[from] & PART_LEDGE_OUT) != 0 &&
                          (grid->part_ledges.items[to] & PART_LEDGE_IN) != 0);
}

// The tiles in which the ledges of a tile can land, or from which ledges can land in it.
static inline TileSpan tile_ledge_span(const Tile* tile) {
    return (TileSpan){tile->x / TILE_CELLS - 1, tile->z / TILE_CELLS - 1, 3, 3};
}

// Finds the ledges of one tile, and writes nothing else. False if memory ran out.
bool wend__tile_find_ledges(wend_navgrid* grid, uint32_t index);

// Adds a tile's ledges to the navgrid's `part_ledges`.
void wend__tile_mark_ledge_parts(wend_navgrid* grid, uint32_t index);

// The ledge that starts at a point, or null.
const LinkEdge* wend__navgrid_ledge_at(const wend_navgrid* grid, Vec point);

#endif
