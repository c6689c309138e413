// Dijkstra's algorithm over the regions of one tile, with one taut line to each.
#include "tables/flood.h"

// What a cell's length costs in a shut door that may be passed. A door is at least four cells thick.
#define DEAR_DOOR_PRICE 500.0

static double travel_price(TravelCost travel, TableDoors doors) {
    if (travel.banned) {
        return INFINITY;
    }
    if (travel.door == NO_INDEX || (travel.waits && doors != TABLE_DOORS_BAR)) {
        return travel.cost;
    }
    return doors == TABLE_DOORS_DEAR ? DEAR_DOOR_PRICE : INFINITY;
}

double wend__metric_price(const wend_navgrid* grid, Metric metric, RegionRef ref) {
    return navgrid_has_changed(grid)
               ? travel_price(region_cost(grid, &(Rules){.filter = metric.filter}, ref), metric.doors)
               : 1;
}

bool wend__flood_prepare(TileFlood* flood, const wend_allocator* allocator, const wend_navgrid* grid, Metric metric,
                         uint32_t tile) {
    const Tile* own = &grid->tiles.items[tile];
    flood->regions.count = 0;
    if (!ARRAY_RESERVE(allocator, flood->regions, own->regions.count) ||
        !ARRAY_RESERVE(allocator, flood->open, own->regions.count)) {
        return false;
    }
    flood->grid = grid;
    flood->metric = metric;
    flood->tile = tile;
    flood->regions.count = own->regions.count;
    for (uint32_t i = 0; i < own->regions.count; i++) {
        flood->regions.items[i].center = wend__region_center(own, &own->regions.items[i]);
        flood->regions.items[i].price = wend__metric_price(grid, metric, (RegionRef){tile, i});
    }
    return true;
}

double wend__flood_cost_over(const TileFlood* flood, const LinkEdge* edge) {
    const wend_navgrid* grid = flood->grid;
    const double start =
        flood_cost_to(flood, edge->from.region.region, tile_local(&grid->tiles.items[flood->tile], edge->from.at));
    if (start == INFINITY) {
        return INFINITY;
    }
    const Rules rules = {.filter = flood->metric.filter};
    return start +
           travel_price(wend__link_edge_cost(grid, &rules, edge), flood->metric.doors) * edge->cost / grid->cell;
}

// Takes a way into a region, if it is the best so far. True if the caller is to fill in the portal.
static inline bool flood_offer(TileFlood* flood, uint32_t index, const Funnel* funnel, double before) {
    FloodRegion* region = &flood->regions.items[index];
    const double rank = before + region->price * funnel_distance_to(*funnel, region->center);
    if (!(rank < (region->state == FLOOD_UNSEEN ? INFINITY : region->rank))) {
        return false;
    }
    if (region->state == FLOOD_UNSEEN) {
        flood->open.items[flood->open.count++] = (uint16_t)index;
    }
    region->state = FLOOD_OPEN;
    region->funnel = *funnel;
    region->before = before;
    region->rank = rank;
    return true;
}

static void flood_enter_at(TileFlood* flood, uint32_t index, Vec2 at, double cost, uint32_t parent, Exit entry) {
    const Funnel funnel = funnel_at(at);
    FloodRegion* region = &flood->regions.items[index];
    if (region->state != FLOOD_CLOSED && flood_offer(flood, index, &funnel, cost)) {
        region->left = region->right = at;
        region->parent = (uint16_t)parent;
        region->entry = entry;
    }
}

// Where the price changes, the line leaves dear ground as soon as it can, and enters it by the portal's middle.
static void flood_cross(TileFlood* flood, uint32_t index, const Portal* portal, Exit exit) {
    const FloodRegion* from = &flood->regions.items[index];
    FloodRegion* to = &flood->regions.items[portal->region];
    const Vec2 left = grid_point_xz(portal->left);
    const Vec2 right = grid_point_xz(portal->right);
    if (to->price != from->price) {
        const Vec2 at =
            vec2_lerp(left, right, to->price < from->price ? vec2_project(left, right, from->funnel.apex) : 0.5);
        flood_enter_at(flood, portal->region, at, flood_cost_to(flood, index, at), index, exit);
        return;
    }
    const Funnel funnel = funnel_advance(from->funnel, from->left, from->right, left, right);
    if (flood_offer(flood, portal->region, &funnel, from->before)) {
        to->left = left;
        to->right = right;
        to->parent = (uint16_t)index;
        to->entry = exit;
    }
}

static void flood_take_link_edge(TileFlood* flood, uint32_t index, const LinkEdge* edge, uint32_t exit) {
    if (edge->from.region.region == index && edge->to.region.tile == flood->tile) {
        flood_enter_at(flood, edge->to.region.region, tile_local(&flood->grid->tiles.items[flood->tile], edge->to.at),
                       wend__flood_cost_over(flood, edge), index, (Exit)exit);
    }
}

static uint32_t flood_close_next(TileFlood* flood) {
    uint16_t* open = flood->open.items;
    uint32_t best = 0;
    for (uint32_t i = 1; i < flood->open.count; i++) {
        best = flood->regions.items[open[i]].rank < flood->regions.items[open[best]].rank ? i : best;
    }
    const uint32_t index = open[best];
    open[best] = open[--flood->open.count];
    flood->regions.items[index].state = FLOOD_CLOSED;
    return index;
}

void wend__flood_run(TileFlood* flood, uint32_t region, Vec2 from) {
    const wend_navgrid* grid = flood->grid;
    const Tile* tile = &grid->tiles.items[flood->tile];
    for (uint32_t i = 0; i < flood->regions.count; i++) {
        flood->regions.items[i].state = FLOOD_UNSEEN;
    }
    flood->open.count = 0;
    flood_enter_at(flood, region, from, 0, region, NO_EXIT);
    while (flood->open.count > 0) {
        const uint32_t index = flood_close_next(flood);
        const Region* own = &tile->regions.items[index];
        for (uint32_t i = own->first_portal; i < own->first_portal + own->portal_count; i++) {
            const Portal* portal = &tile->portals.items[i];
            if (portal->tile == flood->tile && flood->regions.items[portal->region].state != FLOOD_CLOSED) {
                flood_cross(flood, index, portal, (Exit)i);
            }
        }
        for (uint32_t i = 0; i < tile->ledges.count; i++) {
            flood_take_link_edge(flood, index, &tile->ledges.items[i], tile->portals.count + i);
        }
        for (uint32_t i = navgrid_note(grid, flood->tile)->first_link_edge; i != 0;
             i = grid->live->link_edges.items[i - 1].next) {
            flood_take_link_edge(flood, index, &grid->live->link_edges.items[i - 1], EXIT_LINK + i - 1);
        }
    }
}
