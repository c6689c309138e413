// The parts of a live navgrid.
#include "live/live.h"

// The part of the base's ground at a point of a tile, or NO_INDEX.
static uint32_t base_part_at(const wend_navgrid* base, uint32_t index, Vec2 at, double height) {
    for (uint32_t i = 0; index < base->tiles.count && i < base->tiles.items[index].regions.count; i++) {
        const Tile* tile = &base->tiles.items[index];
        const Region* region = &tile->regions.items[i];
        if (height >= region->low - base->metrics.step && height <= region->high + base->metrics.step &&
            wend__region_holds(tile, region, at)) {
            return region->part;
        }
    }
    return NO_INDEX;
}

// Gives a part to each region that has none and borders on one that has. False if there was no such region.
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
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        Region* region = &tile->regions.items[r];
        const Vec2 center = wend__region_center(tile, region);
        region->part = base_part_at(live->base, index, center, (region->low + (double)region->high) / 2);
    }
    while (tile_spread_parts(tile, index)) {
    }
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        tile->regions.items[r].part = min_u(tile->regions.items[r].part, live->new_part);
    }
}

static uint32_t groups_find(const Indices* groups, uint32_t part) {
    while (groups->items[part] != part) {
        groups->items[part] = groups->items[groups->items[part]];
        part = groups->items[part];
    }
    return part;
}

static void live_join(Live* live, RegionRef a, RegionRef b) {
    const uint32_t parts[2] = {navgrid_region(&live->grid, a)->part, navgrid_region(&live->grid, b)->part};
    if (parts[0] == parts[1]) {
        return;
    }
    Indices* groups = &live->groups;
    for (; groups->count <= live->new_part; groups->count++) {
        groups->items[groups->count] = groups->count;
    }
    const uint32_t first = groups_find(groups, parts[0]);
    const uint32_t second = groups_find(groups, parts[1]);
    groups->items[first] = groups->items[second] = min_u(first, second);
}

void wend__live_group_parts(Live* live) {
    live->groups.count = 0;
    for (uint32_t i = 0; i < live->rebaked.count; i++) {
        const uint32_t index = live->rebaked.items[i];
        const Tile* tile = &live->grid.tiles.items[index];
        for (uint32_t r = 0; live->notes.items[index].bridges && r < tile->regions.count; r++) {
            const Region* region = &tile->regions.items[r];
            for (uint32_t k = 0; k < region->portal_count; k++) {
                live_join(live, (RegionRef){index, r}, portal_target(&tile->portals.items[region->first_portal + k]));
            }
        }
    }
    for (uint32_t i = 0; i < live->link_edges.count; i++) {
        if (live->link_edges.items[i].usable) {
            live_join(live, live->link_edges.items[i].from.region, live->link_edges.items[i].to.region);
        }
    }
    for (uint32_t part = 0; part < live->groups.count; part++) {
        live->groups.items[part] = live->groups.items[live->groups.items[part]];
    }
}
