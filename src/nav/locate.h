// Finding where on a navgrid a point is.
#ifndef WEND_NAV_LOCATE_H
#define WEND_NAV_LOCATE_H

#include "nav/grid.h"

// Metres within which a stop or the end of a path snaps to walkable ground.
#define SNAP_REACH 1.0

typedef struct Location {
    RegionRef region;
    Plan at;      // in cells from the world's origin, and strictly inside the region
    Vec position; // on the surface
    Station station;
} Location;

// The location in a region that is nearest in plan to `at`, which is relative to the tile.
Location wend_region_locate(const wend_navgrid* grid, RegionRef ref, Plan at);

// The nearest location within `reach` metres that no wall or floor hides from `point`.
bool wend_navgrid_locate(const wend_navgrid* grid, Vec point, double reach, Location* location);

// The nearest location, hidden or not, in one part or with NO_INDEX in any.
bool wend_navgrid_locate_anywhere(const wend_navgrid* grid, Vec point, uint32_t part, Location* location);

// Where a line that is straight in plan ends or is stopped. The target is in metres.
Location wend_navgrid_walk_towards(const wend_navgrid* grid, const Location* start, Plan target);

static inline wend_place location_export(const wend_navgrid* grid, const Location* location) {
    return (wend_place){vec_round(location->position), navgrid_region(grid, location->region)->part};
}

#endif
