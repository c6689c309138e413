// The parts of a live navgrid. A rebaked region inherits the part of the base's ground at its place, or else a
// neighbour's. Union-find then merges the parts that a portal or a link edge joins.
#include "live/live.h"
#include "nav/ledges.h"
#include "nav/sector.h"

const Tile* wend__live_base_tile(const Live* live, uint32_t index) {
    const Tile* tile = &live->grid.tiles.items[index];
    const int32_t x = tile->x / TILE_CELLS;
    const int32_t z = tile->z / TILE_CELLS;
    const uint32_t sector = navgrid_tile_sector(&live->grid, x, z);
    const uint32_t slot = sector != NO_INDEX ? props_sector_slot(&live->overlay->props, sector) : NO_INDEX;
    const wend_navgrid* base =
        slot != NO_INDEX ? live->overlay->sectors.items[slot]->navgrids[live->grid.body_index] : live->base;
    const uint32_t place = navgrid_tile_at(base, x, z);
    return place != NO_INDEX ? &base->tiles.items[place] : NULL;
}

// The part of the base's ground at a point of a tile, or NO_INDEX.
static uint32_t base_part_at(const Tile* tile, Vec2 at, double height, double step) {
    for (uint32_t i = 0; tile != NULL && i < tile->regions.count; i++) {
        const Region* region = &tile->regions.items[i];
        if (at.x >= region->min.x && at.x <= region->max.x && at.z >= region->min.z && at.z <= region->max.z &&
            height >= region->low - step && height <= region->high + step && wend__region_holds(tile, region, at)) {
            return region->part;
        }
    }
    return NO_INDEX;
}

// Gives each region without a part the part of a neighbour in the tile. False if there was no such region.
static bool tile_spread_parts(Tile* tile, uint32_t index) {
    bool spread = false;
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        Region* region = &tile->regions.items[r];
        for (uint32_t i = 0; i < region->portal_count && region->part == NO_INDEX; i++) {
            const Portal* portal = &tile->portals.items[region->first_portal + i];
            region->part = portal->tile == index ? tile->regions.items[portal->region].part : NO_INDEX;
            spread |= region->part != NO_INDEX;
        }
    }
    return spread;
}

void wend__live_label_tile(Live* live, uint32_t index) {
    Tile* tile = &live->grid.tiles.items[index];
    const Tile* base = wend__live_base_tile(live, index);
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        Region* region = &tile->regions.items[r];
        const Vec2 center = wend__region_center(tile, region);
        region->part = base_part_at(base, center, (region->low + (double)region->high) / 2, live->grid.metrics.step);
    }
    while (tile_spread_parts(tile, index)) {
    }
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        tile->regions.items[r].part = min_u(tile->regions.items[r].part, live->new_part);
    }
}

static uint32_t merged_find(const Indices* merged, uint32_t part) {
    while (merged->items[part] != part) {
        merged->items[part] = merged->items[merged->items[part]];
        part = merged->items[part];
    }
    return part;
}

static void live_merge(Live* live, RegionRef a, RegionRef b) {
    const uint32_t parts[2] = {navgrid_region(&live->grid, a)->part, navgrid_region(&live->grid, b)->part};
    if (parts[0] == parts[1]) {
        return;
    }
    Indices* merged = &live->merged_parts;
    WEND_ASSERT(live->new_part < merged->capacity);
    WEND_ASSERT(parts[0] <= live->new_part && parts[1] <= live->new_part);
    for (; merged->count <= live->new_part; merged->count++) {
        merged->items[merged->count] = merged->count;
    }
    const uint32_t first = merged_find(merged, parts[0]);
    const uint32_t second = merged_find(merged, parts[1]);
    merged->items[first] = merged->items[second] = min_u(first, second);
}

// A ledge of the base may since have gone, which costs a search but loses no path.
static void live_mark_ledge_parts(Live* live) {
    wend_navgrid* grid = &live->grid;
    memset(grid->part_ledges.items, 0, grid->part_ledges.count);
    for (uint32_t part = 0; part < grid->part_ledges.count; part++) {
        grid->part_ledges.items[navgrid_merged_part(grid, part)] |= live->base->part_ledges.items[part];
    }
    for (uint32_t i = 0; i < live->rebaked.count; i++) {
        const TileSpan span = tile_ledge_span(&grid->tiles.items[live->rebaked.items[i]]);
        for (uint32_t place = 0; place < span.width * span.depth; place++) {
            const uint32_t index = navgrid_span_tile(grid, span, place);
            if (index != NO_INDEX) {
                wend__tile_mark_ledge_parts(grid, index);
            }
        }
    }
}

void wend__live_merge_parts(Live* live) {
    live->merged_parts.count = 0;
    for (uint32_t i = 0; i < live->rebaked.count; i++) {
        const uint32_t index = live->rebaked.items[i];
        const Tile* tile = &live->grid.tiles.items[index];
        for (uint32_t r = 0; live->notes.items[index].joins_parts && r < tile->regions.count; r++) {
            const Region* region = &tile->regions.items[r];
            for (uint32_t k = 0; k < region->portal_count; k++) {
                live_merge(live, (RegionRef){index, r}, portal_target(&tile->portals.items[region->first_portal + k]));
            }
        }
    }
    for (uint32_t i = 0; i < live->link_edges.count; i++) {
        if (live->link_edges.items[i].usable) {
            live_merge(live, live->link_edges.items[i].from.region, live->link_edges.items[i].to.region);
        }
    }
    for (uint32_t part = 0; part < live->merged_parts.count; part++) {
        live->merged_parts.items[part] = live->merged_parts.items[live->merged_parts.items[part]];
    }
    if (navgrid_has_ledges(&live->grid)) {
        live_mark_ledge_parts(live);
    }
}
