// A flood: the cheapest ways from one point to every region of its tile, without leaving the tile.
#ifndef WEND_TABLES_FLOOD_H
#define WEND_TABLES_FLOOD_H

#include "nav/filter.h"
#include "tables/funnel.h"

// A way out of a tile's region: one of the tile's portals; after those, one of its ledges; or, with EXIT_LINK, one of
// the live navgrid's link edges.
typedef uint16_t Exit;

enum {
    EXIT_LINK = 0x8000,
    NO_EXIT = 0x7FFF, // a tile with so many portals and ledges has no table
};

static inline const Portal* tile_exit(const wend_navgrid* grid, const Tile* tile, Exit exit) {
    if (exit < tile->portals.count) {
        return &tile->portals.items[exit];
    }
    return exit >= EXIT_LINK ? &grid->live->link_edges.items[exit - EXIT_LINK].portal
                             : &tile->ledges.items[exit - tile->portals.count].portal;
}

typedef enum FloodState {
    FLOOD_UNSEEN,
    FLOOD_OPEN,
    FLOOD_CLOSED
} FloodState;

// Points are relative to the tile.
typedef struct FloodRegion {
    Vec2 center;
    double price; // of a cell's length; infinite if the region is barred

    FloodState state;
    Funnel funnel;
    Vec2 left, right; // of the portal by which the region is entered
    double before;    // the cost up to the point from which the funnel counts its distance
    double rank;      // the cost to `center`
    uint16_t parent;  // the region before
    Exit entry;       // of that region; NO_EXIT where the flood begins
} FloodRegion;

typedef struct TileFlood {
    const wend_navgrid* grid;
    Metric metric;
    uint32_t tile;
    ARRAY(FloodRegion) regions;
    ARRAY(uint16_t) open;
} TileFlood;

// What a cell's length costs in a region. Infinite if the region is barred.
double wend__metric_price(const wend_navgrid* grid, Metric metric, RegionRef ref);

// Makes a flood ready for one tile. False if memory ran out.
bool wend__flood_prepare(TileFlood* flood, const wend_allocator* allocator, const wend_navgrid* grid, Metric metric,
                         uint32_t tile);

void wend__flood_run(TileFlood* flood, uint32_t region, Vec2 from);

// The cost to a point of a region. Infinite if the flood did not come there.
static inline double flood_cost_to(const TileFlood* flood, uint32_t region, Vec2 at) {
    const FloodRegion* own = &flood->regions.items[region];
    return own->state == FLOOD_CLOSED ? own->before + own->price * funnel_distance_to(own->funnel, at) : INFINITY;
}

// The cost to the far end of a link edge that starts in the tile.
double wend__flood_cost_over(const TileFlood* flood, const LinkEdge* edge);

static inline void flood_release(TileFlood* flood, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, flood->regions);
    ARRAY_RELEASE(allocator, flood->open);
}

#endif
