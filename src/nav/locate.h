// Queries on a navgrid that need no search: the nearest location to a point, raycasts and moves along the surface.
#ifndef WEND_NAV_LOCATE_H
#define WEND_NAV_LOCATE_H

#include "nav/filter.h"

// Metres within which a stop or the end of a path snaps to walkable ground.
#define SNAP_REACH 1.0

// The location in a region that is horizontally nearest to `at`, which is relative to the tile.
Location wend__region_locate(const wend_navgrid* grid, RegionRef ref, Vec2 at);

// A location a little further inside the same region. A point on a region's rim, once it is rounded and located again,
// may fall in a neighbour that is banned, or that touches the region only at a corner and leads nowhere.
Location wend__location_inward(const wend_navgrid* grid, const Location* location);

// The nearest location within `reach` metres that no wall or floor hides from `point`.
bool wend__navgrid_locate(const wend_navgrid* grid, Vec point, double reach, Location* location);

// As wend__navgrid_locate, and also in the doors that open for a filter. The filter's bans do not count.
bool wend__navgrid_locate_as(const wend_navgrid* grid, uint32_t filter, Vec point, double reach, Location* location);

// As wend__navgrid_locate, but as if every door were open.
bool wend__navgrid_locate_past_doors(const wend_navgrid* grid, Vec point, double reach, Location* location);

// Whether a point stands on its location, to within the ground tolerance.
bool wend__location_is_at(const wend_navgrid* grid, const Location* location, Vec point);

// Replaces a point's location with the nearest in a merged part, unless the point stands on its location or that part
// is out of reach. True if the location is then in the part.
bool wend__location_prefer_part(const wend_navgrid* grid, Vec point, double reach, DoorRule doors, uint32_t part,
                                Location* location);

// As wend__navgrid_locate_past_doors, for the end of a path. A shut door closes whole cells, so a point in one of them
// may yet be clear of the door. The location is then the open ground that joins the point.
bool wend__navgrid_locate_stop(const wend_navgrid* grid, Vec point, double reach, Location* location);

// As wend__navgrid_locate_past_doors, for a point that an obstacle may have covered. It prefers the ground at the point
// or beside the obstacle to a tiny part on top of it.
bool wend__navgrid_locate_beside(const wend_navgrid* grid, Vec point, double reach, Location* location);

// The nearest location, hidden or not, in one merged part. With NO_INDEX, any part will do.
bool wend__navgrid_locate_anywhere(const wend_navgrid* grid, Vec point, uint32_t part, Location* location);

// As wend__navgrid_locate_anywhere, on ground that a filter does not ban. The location is off the rim.
bool wend__navgrid_locate_allowed(const wend_navgrid* grid, Vec point, uint32_t part, uint32_t filter,
                                  Location* location);

// The sector without which wend__navgrid_locate_allowed cannot tell which place is the nearest, or NO_INDEX.
uint32_t wend__navgrid_sector_before_nearest(const wend_navgrid* grid, Vec point, uint32_t part, uint32_t filter);

// Whether a body is clear and grounded all the way from a location to a point at or beside it. A rebake can leave a
// point that was proven a cell outside the regions, which are simplified inward.

bool wend__location_joins(const wend_navgrid* grid, const Location* location, Vec point);

// In radii: how far a point may be from a location that it abuts.
#define ABUTTING_RADII 0.1

// Whether a straight move that keeps the promise leads to a location from a point just beside it, at which the body is
// known to be clear and grounded.

bool wend__location_abuts(const wend_navgrid* grid, const Location* location, Vec point);

// Where two surfaces nearly coincide, a point of a proven leg may lie on two parts, or just under one surface and so
// out of sight. This finds a location of the merged part `part` that abuts such a point.
bool wend__navgrid_locate_abutting(const wend_navgrid* grid, Vec point, uint32_t part, Location* location);

// A line that is straight in XZ, on its way from region to region.
typedef struct Raycast {
    Vec2 from, delta; // in cells; the line ends at from + delta
    RegionRef region;
    double share; // of `delta`, so far
    Vec2 edge;    // the direction of the edge by which the line leaves its region
} Raycast;

// Whether a move may go from one region into its neighbour.
static inline bool rules_let_pass(const wend_navgrid* grid, const Rules* rules, RegionRef from, RegionRef to) {
    const TravelCost here = region_cost(grid, rules, from);
    const TravelCost there = region_cost(grid, rules, to);
    return travel_is_allowed(there, here) && (!rules->keeps_cost || there.cost <= here.cost) &&
           (!rules->halts || !navgrid_tile_is_stale(grid, to.tile));
}

// Takes a line that is at the rim of its region through the portal there, which it returns. Null if it has met a wall.
const Portal* wend__raycast_cross(const wend_navgrid* grid, const Rules* rules, Raycast* ray);

// Follows a line across its region and through a portal, which it returns. Null if the line ends or is stopped.
const Portal* wend__raycast_advance(const wend_navgrid* grid, const Rules* rules, Raycast* ray);

// Follows a line that is straight in XZ over the surface, like Detour's raycast, and returns where it ends or is
// stopped. The target is in metres.
Location wend__nav_raycast(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 target);

// As wend__nav_raycast for a move in metres, but it slides along what stops it, like Detour's moveAlongSurface.
Location wend__nav_move_along_surface(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 move);

// The best place nearby to flee to from a threat. Any place that is `safe` metres from the threat is far enough. `door`
// gets the prop slot of a shut door that was in the way, or NO_INDEX.
Location wend__navgrid_find_refuge(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec threat,
                                   double safe, uint32_t* door);

// As wend__region_locate, with `at` in cells from the world's origin.
static inline Location navgrid_locate_in(const wend_navgrid* grid, RegionRef ref, Vec2 at) {
    return wend__region_locate(grid, ref, tile_local(&grid->tiles.items[ref.tile], at));
}

static inline wend_place location_export(const wend_navgrid* grid, const Location* location) {
    return (wend_place){.position = vec_round(location->position), .part = region_merged_part(grid, location->region)};
}

// Square metres of a part as it was baked. 0 for ground that a world has added.
double wend__navgrid_part_area(const wend_navgrid* grid, uint32_t part);

#endif
