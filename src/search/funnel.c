// Pulling the line through a corridor taut.
//
// A* may pass a corner that touches no wall on its longer side. So the funnel algorithm and flipping the corridor over
// such corners take turns, until no corner is left to flip.
#include "search/state.h"

enum {
    MAX_FLIP_PASSES = 24,
    MAX_FAN_REGIONS = 64,  // round one corner
    MAX_LOOP_REGIONS = 12, // in a loop that flipping makes
};

// The funnel algorithm (Lee and Preparata, 1984), in the form that starts again from each corner that it finds.
static bool funnel_find_bends(wend_search* search, Vec2 start) {
    const CorridorStep* steps = search->corridor.items;
    const uint32_t count = search->corridor.count;
    search->bends.count = 0;
    if (!ARRAY_RESERVE(&search->allocator, search->bends, count)) {
        return false;
    }
    Vec2 apex = start;
    Bend left = {start, 0, true};
    Bend right = {start, 0, false};
    for (uint32_t i = 0; i < count; i++) {
        const CorridorStep* step = &steps[i];
        const bool past_left = vec2_side(apex, left.at, step->right) > 0;
        if (past_left || vec2_side(apex, right.at, step->left) < 0) {
            const Bend bend = past_left ? left : right;
            search->bends.items[search->bends.count++] = bend;
            apex = left.at = right.at = bend.at;
            i = bend.step;
            continue;
        }
        if (vec2_side(apex, left.at, step->left) <= 0) {
            left = (Bend){step->left, i, true};
        }
        if (vec2_side(apex, right.at, step->right) >= 0) {
            right = (Bend){step->right, i, false};
        }
    }
    search->bends.items[search->bends.count++] = (Bend){steps[count - 1].left, count - 1, true};
    return true;
}

static bool corridor_step_ends_at(const CorridorStep* step, const Bend* bend) {
    return vec2_equal(bend->left ? step->left : step->right, bend->at);
}

// Finds the portal of a step's region that has the bend at its other end, and the region that the portal leads to.
static bool corridor_step_to_other_side(const wend_navgrid* grid, CorridorStep* step, const Bend* bend,
                                        RegionRef* next) {
    const Tile* tile = &grid->tiles.items[step->region.tile];
    const Region* region = &tile->regions.items[step->region.region];
    const Vec2 local = tile_local(tile, bend->at);
    const GridPoint point = grid_point_at(local);
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (grid_point_equal(bend->left ? portal->right : portal->left, point)) {
            step->left = tile_xz(tile, portal->left);
            step->right = tile_xz(tile, portal->right);
            *next = portal_target(portal);
            return true;
        }
    }
    return false;
}

// Whether a corridor may go through one region in place of another.
static bool regions_are_alike(const SearchState* astar, RegionRef a, RegionRef b) {
    const TravelCost first = region_cost(astar->grid, &astar->rules, a);
    const TravelCost second = region_cost(astar->grid, &astar->rules, b);
    return first.cost == second.cost && first.banned == second.banned && first.door == second.door;
}

// Lists the corridor steps from one region to another round the other side of a bend, and returns their number. 0 if a
// wall touches the bend.
static uint32_t fan_other_side(const SearchState* astar, const Bend* bend, RegionRef from, RegionRef to,
                               CorridorStep* fan) {
    for (uint32_t count = 0; count < MAX_FAN_REGIONS; count++) {
        fan[count] = (CorridorStep){.region = from};
        if (!corridor_step_to_other_side(astar->grid, &fan[count], bend, &from) ||
            (astar->has_overlay && !regions_are_alike(astar, fan[count].region, from))) {
            return 0;
        }
        if (region_ref_equal(from, to)) {
            return count + 1;
        }
    }
    return 0;
}

// The index of a recent step through a region, or else the corridor's count. A corridor may rightly come back to a
// region after a change of cost, so the search ends there.
static uint32_t corridor_find_recent(const Corridor* corridor, RegionRef region) {
    for (uint32_t i = corridor->count; i > 0 && corridor->count - i < MAX_LOOP_REGIONS; i--) {
        const CorridorStep* step = &corridor->items[i - 1];
        if (vec2_equal(step->left, step->right)) {
            break;
        }
        if (region_ref_equal(step->region, region)) {
            return i - 1;
        }
    }
    return corridor->count;
}

// Flips at neighbouring corners can lead back into a region. Such a loop is cut out, because the funnel starts afresh
// at a portal that ends at its apex, and would give a line that misses the portals of the loop.
bool wend__corridor_append(wend_search* search, const CorridorStep* steps, uint32_t count) {
    Corridor* corridor = &search->spare_corridor;
    if (!ARRAY_RESERVE_MORE(&search->allocator, *corridor, count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        corridor->count = corridor_find_recent(corridor, steps[i].region);
        corridor->items[corridor->count++] = steps[i];
    }
    return true;
}

// A bend with open ground all round it, such as the corner of a tile, is there only because the corridor passes it on
// the wrong side. This builds the corridor that passes such bends on the other side, in `spare_corridor`, which is left
// empty if there are none.
static bool corridor_flip_corners(wend_search* search) {
    const CorridorStep* steps = search->corridor.items;
    search->spare_corridor.count = 0;
    uint32_t copied = 0;
    for (uint32_t b = 0; b + 1 < search->bends.count; b++) {
        const Bend* bend = &search->bends.items[b];
        uint32_t first = bend->step;
        uint32_t end = bend->step + 1;
        while (first > 0 && corridor_step_ends_at(&steps[first - 1], bend)) {
            first--;
        }
        while (end + 1 < search->corridor.count && corridor_step_ends_at(&steps[end], bend)) {
            end++;
        }
        CorridorStep fan[MAX_FAN_REGIONS];
        const uint32_t count = first >= copied && !vec2_equal(steps[bend->step].left, steps[bend->step].right)
                                   ? fan_other_side(&search->astar, bend, steps[first].region, steps[end].region, fan)
                                   : 0;
        if (count > 0) {
            if (!wend__corridor_append(search, steps + copied, first - copied) ||
                !wend__corridor_append(search, fan, count)) {
                return false;
            }
            copied = end;
        }
    }
    return copied == 0 || wend__corridor_append(search, steps + copied, search->corridor.count - copied);
}

bool wend__search_straighten(wend_search* search, Vec2 start) {
    // A way round a fence may rightly come back to a region, and flipping would cut that loop out.
    for (uint32_t pass = 0; pass < MAX_FLIP_PASSES && search->astar.fences.count == 0; pass++) {
        if (!funnel_find_bends(search, start) || !corridor_flip_corners(search)) {
            return false;
        }
        if (search->spare_corridor.count == 0) {
            return true;
        }
        // Copied and not swapped, so that a search which is repeated needs no more memory.
        const Corridor* flipped = &search->spare_corridor;
        if (!ARRAY_RESERVE(&search->allocator, search->corridor, flipped->count)) {
            return false;
        }
        memcpy(search->corridor.items, flipped->items, flipped->count * sizeof *flipped->items);
        search->corridor.count = flipped->count;
    }
    return funnel_find_bends(search, start);
}
