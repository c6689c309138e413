// What absent sectors do to a search.
//
// A path over the ground that is there is proven, so it serves unless one through an absent sector might be much
// shorter. "No path" is the answer only if no absent sector could change it.
#include "nav/ledges.h"
#include "search/state.h"

// How much dearer than the best conceivable a path may be: this factor, and these cells more.
#define TOLERATED_DETOUR 1.25
#define TOLERATED_CELLS (2.0 * TILE_CELLS)

uint32_t wend__region_awaited_sector(const wend_navgrid* grid, RegionRef ref) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(grid, ref);
    const double reach = navgrid_has_ledges(grid) ? MAX_LEDGE_RADII * grid->metrics.radius : grid->cell / 2;
    return wend__navgrid_awaited_sector(
        grid,
        bounds_of_segment(navgrid_position(grid, (Vec2){tile->x + region->min.x, tile->z + region->min.z}, 0),
                          navgrid_position(grid, (Vec2){tile->x + region->max.x, tile->z + region->max.z}, 0), reach));
}

void wend__astar_note_frontier(SearchState* astar, double cost) {
    if (astar->frontier == 0) {
        astar->frontier = wend__region_awaited_sector(astar->grid, astar->label.region) + 1;
        astar->frontier_cost = cost;
    }
}

// A link that has only one of its ends could join any two parts.
static uint32_t navgrid_sector_awaited_by_link(const wend_navgrid* grid) {
    const Overlay* overlay = grid->live->overlay;
    for (uint32_t i = 0; i < overlay->links.count; i++) {
        const wend_link_def* link = &overlay->links.items[i];
        if (pool_in_use(&overlay->link_pool, i) && !grid->live->link_edges.items[2 * i].usable) {
            const uint32_t from = navgrid_awaited_near(grid, vec_from(link->from), 0);
            const uint32_t to = navgrid_awaited_near(grid, vec_from(link->to), 0);
            if ((from == NO_INDEX) != (to == NO_INDEX)) {
                return min_u(from, to);
            }
        }
    }
    return NO_INDEX;
}

bool wend__astar_awaits_sector(SearchState* astar, double cost) {
    Outcome* outcome = &astar->search->path.outcome;
    if (!astar->unreachable && cost > TOLERATED_DETOUR * astar->frontier_cost + TOLERATED_CELLS) {
        outcome->sector = astar->frontier;
    }
    if (outcome->sector == 0 && isinf(cost)) {
        outcome->sector = navgrid_sector_awaited_by_link(astar->grid) + 1;
    }
    outcome->stale = outcome->sector != 0;
    return outcome->stale;
}
