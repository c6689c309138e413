// Finding where on a navgrid a point is.
#ifndef WEND_NAV_LOCATE_H
#define WEND_NAV_LOCATE_H

#include "nav/filter.h"

// Metres within which a stop or the end of a path snaps to walkable ground.
#define SNAP_REACH 1.0

// The location in a region that is nearest in plan to `at`, which is relative to the tile.
Location wend__region_locate(const wend_navgrid* grid, RegionRef ref, Vec2 at);

// The nearest location within `reach` metres that no wall or floor hides from `point`.
bool wend__navgrid_locate(const wend_navgrid* grid, Vec point, double reach, Location* location);

// The same, as if every door were open.
bool wend__navgrid_locate_past_doors(const wend_navgrid* grid, Vec point, double reach, Location* location);

// The same, for a place that something may have covered: the ground at its height or else beside it, and not on top.
bool wend__navgrid_locate_beside(const wend_navgrid* grid, Vec point, double reach, Location* location);

// The nearest location, hidden or not, in one group of parts or with NO_INDEX in any.
bool wend__navgrid_locate_anywhere(const wend_navgrid* grid, Vec point, uint32_t part, Location* location);

// Whether a body is clear and grounded all the way from a location to a point at or beside it. A rebake can leave a
// point that was proven a cell outside the regions, which are simplified inward.
bool wend__location_joins(const wend_navgrid* grid, const Location* location, Vec point);

// Where a line that is straight in plan ends or is stopped. The target is in metres.
Location wend__nav_raycast(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 target);

// The same for a move of some metres, which goes on along whatever stops it.
Location wend__nav_move_along_surface(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 move);

// Where to run to from a threat, looking only so far. `door` is a shut one that was in the way, or NO_INDEX.
Location wend__navgrid_find_refuge(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec threat,
                                   double safe, uint32_t* door);

static inline Location navgrid_locate_in(const wend_navgrid* grid, RegionRef ref, Vec2 at) {
    return wend__region_locate(grid, ref, tile_local(&grid->tiles.items[ref.tile], at));
}

static inline wend_place location_export(const wend_navgrid* grid, const Location* location) {
    return (wend_place){.position = vec_round(location->position), .part = region_merged_part(grid, location->region)};
}

#endif
