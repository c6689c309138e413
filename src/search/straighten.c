// Pulling the line through a corridor taut.
//
// A corridor may pass a corner that touches no wall, such as a tile's, on its longer side. The line then has a false
// bend. So the funnel algorithm and mending the corridor take turns, until no false bend is left. A straight way past
// several is tried first, and otherwise the corridor is flipped over one corner.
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
            *step = corridor_step_through(grid, step->region, portal);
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

// A loop must go, because the funnel starts afresh at a portal that ends at its apex, and would give a line that misses
// the portals of the loop. A corridor may rightly come back to a region after a change of cost, so the search ends
// there.
static inline void corridor_cut_loop_before(Corridor* corridor, uint32_t end, RegionRef region) {
    for (uint32_t i = end; i > 0 && corridor->count - i < MAX_LOOP_REGIONS; i--) {
        const CorridorStep* step = &corridor->items[i - 1];
        if (region_ref_equal(step->region, region)) {
            for (uint32_t k = i - 1; k < corridor->count; k++) {
                if (vec2_equal(corridor->items[k].left, corridor->items[k].right)) {
                    return;
                }
            }
            corridor->count = i - 1;
            return;
        }
    }
}

void wend__corridor_cut_loop(Corridor* corridor, RegionRef region) {
    corridor_cut_loop_before(corridor, corridor->count, region);
}

bool wend__corridor_append(wend_search* search, const CorridorStep* steps, uint32_t count) {
    Corridor* corridor = &search->spare_corridor;
    if (!ARRAY_RESERVE_MORE(&search->allocator, *corridor, count + 1)) {
        return false;
    }
    uint32_t i = 0;
    for (uint32_t joint = corridor->count; i < count && joint > 0 && corridor->count - joint < MAX_LOOP_REGIONS; i++) {
        corridor_cut_loop_before(corridor, joint, steps[i].region);
        joint = min_u(joint, corridor->count);
        corridor->items[corridor->count++] = steps[i];
    }
    memcpy(corridor->items + corridor->count, steps + i, (count - i) * sizeof *steps);
    corridor->count += count - i;
    return true;
}

// Whether a bend is known to be where it must: at a wall, a change of cost or the goal.
static bool bend_is_true(const wend_search* search, const Bend* bend) {
    const CorridorStep* step = &search->corridor.items[bend->step];
    return (step->walls & (bend->left ? WALL_ON_LEFT : WALL_ON_RIGHT)) != 0 || vec2_equal(step->left, step->right);
}

// A point on a bend's portal, a little way from the wall.
static Vec2 bend_inside(const wend_search* search, const Bend* bend) {
    const CorridorStep* step = &search->corridor.items[bend->step];
    return vec2_lerp(bend->at, bend->left ? step->right : step->left, 1.0 / 1024);
}

// The portal by which a line from one point to another leaves a region, or null.
static const Portal* region_find_exit(const wend_navgrid* grid, RegionRef ref, Vec2 from, Vec2 to) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    const Vec2 way = vec2_sub(to, from);
    const Vec2 end = vec2_scale(tile_local(tile, to), CELL_UNITS);
    const double level = vec2_cross(way, end);
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        const Vec2 left = {portal->left.x, portal->left.z};
        const Vec2 right = {portal->right.x, portal->right.z};
        const double left_level = vec2_cross(way, left);
        const double right_level = vec2_cross(way, right);
        if ((left_level >= level) & (right_level < level)) {
            return vec2_side(right, left, end) <= 0 ? portal : NULL;
        }
    }
    return NULL;
}

// Lists in `detour` the steps of a straight way from a point in the region of one step to a bend, and not through the
// bend's own portal. False if it meets a wall or other ground, or is much longer than the corridor.
static bool corridor_find_straight_way(wend_search* search, uint32_t first, Vec2 from, const Bend* bend) {
    const SearchState* astar = &search->astar;
    const RegionRef last = search->corridor.items[bend->step].region;
    const Vec2 to = bend_inside(search, bend);
    Corridor* way = &search->detour;
    way->count = 0;
    for (RegionRef region = search->corridor.items[first].region; !region_ref_equal(region, last);) {
        const Portal* portal = region_find_exit(astar->grid, region, from, to);
        if (portal == NULL || way->count == 2 * search->corridor.count ||
            (astar->has_overlay && !regions_are_alike(astar, region, portal_target(portal)))) {
            return false;
        }
        way->items[way->count++] = corridor_step_through(astar->grid, region, portal);
        region = portal_target(portal);
    }
    return true;
}

// The steps from `first` up to `end`, which `detour` is to replace.
typedef struct Splice {
    uint32_t first, end;
} Splice;

// Looks for a straight way past the false bends from `*index` on: to the next true bend, or else half as far. It moves
// `*index` to the last bend that it passes.
static bool bends_find_straight_way(wend_search* search, Vec2 start, uint32_t* index, Splice* splice) {
    const Bend* bends = search->bends.items;
    const uint32_t first = *index > 0 ? bends[*index - 1].step + 1 : 0;
    const Vec2 from = *index > 0 ? bend_inside(search, &bends[*index - 1]) : start;
    uint32_t passed = 1;
    while (!bend_is_true(search, &bends[*index + passed])) {
        passed++;
    }
    for (; passed > 0 && first >= splice->end; passed /= 2) {
        if (corridor_find_straight_way(search, first, from, &bends[*index + passed])) {
            *splice = (Splice){first, bends[*index + passed].step};
            *index += passed - 1;
            return true;
        }
    }
    return false;
}

// Looks for the way round the other side of one bend.
static bool bend_find_flip(wend_search* search, const Bend* bend, Splice* splice) {
    const CorridorStep* steps = search->corridor.items;
    Splice fan = {bend->step, bend->step + 1};
    while (fan.first > 0 && corridor_step_ends_at(&steps[fan.first - 1], bend)) {
        fan.first--;
    }
    while (fan.end + 1 < search->corridor.count && corridor_step_ends_at(&steps[fan.end], bend)) {
        fan.end++;
    }
    search->detour.count = fan.first >= splice->end ? fan_other_side(&search->astar, bend, steps[fan.first].region,
                                                                     steps[fan.end].region, search->detour.items)
                                                    : 0;
    *splice = search->detour.count > 0 ? fan : *splice;
    return search->detour.count > 0;
}

// Builds the corridor that passes the false bends on their other side, in `spare_corridor`, which is left empty if
// there are none.
static bool corridor_pass_false_bends(wend_search* search, Vec2 start) {
    const CorridorStep* steps = search->corridor.items;
    search->spare_corridor.count = 0;
    if (!ARRAY_RESERVE(&search->allocator, search->detour, 2 * (uint64_t)search->corridor.count + MAX_FAN_REGIONS)) {
        return false;
    }
    Splice splice = {0, 0};
    for (uint32_t i = 0; i + 1 < search->bends.count; i++) {
        const uint32_t copied = splice.end;
        if (!bend_is_true(search, &search->bends.items[i]) &&
            (bends_find_straight_way(search, start, &i, &splice) ||
             bend_find_flip(search, &search->bends.items[i], &splice)) &&
            (!wend__corridor_append(search, steps + copied, splice.first - copied) ||
             !wend__corridor_append(search, search->detour.items, search->detour.count))) {
            return false;
        }
    }
    return splice.end == 0 || wend__corridor_append(search, steps + splice.end, search->corridor.count - splice.end);
}

bool wend__search_straighten(wend_search* search, Vec2 start) {
    // A way round a fence may rightly come back to a region, and flipping would cut that loop out.
    for (uint32_t pass = 0; pass < MAX_FLIP_PASSES && search->astar.fences.count == 0; pass++) {
        if (!funnel_find_bends(search, start) || !corridor_pass_false_bends(search, start)) {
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
