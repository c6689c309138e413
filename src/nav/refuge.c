// Where to flee to. A short breadth-first flood visits the regions nearby, by ways that do not lead past the threat. A
// few points of each region are scored by their distance from the threat, less a share of the run to get there.
#include "nav/locate.h"

enum {
    MAX_REFUGE_REGIONS = 96
};

// What a metre of running counts against a metre from the threat.
#define RUN_WEIGHT 0.15

// A way must keep at least this share of its start's distance from the threat.
#define NEAREST_SHARE 0.7

// A region that the flood has come to. Lengths are cells.
typedef struct RefugeNode {
    RegionRef region;
    Vec2 entry;
    double run; // from the start to `entry`
} RefugeNode;

typedef struct RefugeSearch {
    const wend_navgrid* grid;
    const Rules* rules;
    Vec2 threat;
    double safe;    // the distance from the threat that is far enough
    double nearest; // the least distance from the threat that a way may have
    RefugeNode nodes[MAX_REFUGE_REGIONS];
    uint32_t count;
    Location best;
    double best_score;
    uint32_t door;
} RefugeSearch;

static bool refuge_may_run(const RefugeSearch* search, Vec2 from, Vec2 to) {
    return vec2_distance(search->threat, vec2_lerp(from, to, vec2_project(from, to, search->threat))) >=
           search->nearest;
}

static void refuge_try_point(RefugeSearch* search, const RefugeNode* node, Vec2 at) {
    const Location place = navgrid_locate_in(search->grid, node->region, at);
    const double score = min_d(vec2_distance(place.at, search->threat), search->safe) -
                         RUN_WEIGHT * (node->run + vec2_distance(node->entry, place.at));
    if (score > search->best_score && refuge_may_run(search, node->entry, place.at)) {
        search->best = place;
        search->best_score = score;
    }
}

static void refuge_add_node(RefugeSearch* search, const RefugeNode* from, const Tile* tile, const Portal* portal) {
    const wend_navgrid* grid = search->grid;
    const RegionRef region = portal_target(portal);
    for (uint32_t i = 0; i < search->count; i++) {
        if (region_ref_equal(search->nodes[i].region, region)) {
            return;
        }
    }
    const Vec2 left = tile_xz(tile, portal->left);
    const Vec2 right = tile_xz(tile, portal->right);
    Vec2 entry = vec2_lerp(left, right, vec2_project(left, right, from->entry));
    if (!refuge_may_run(search, from->entry, entry)) {
        entry = vec2_distance(left, search->threat) > vec2_distance(right, search->threat) ? left : right;
    }
    if (search->count == MAX_REFUGE_REGIONS || !refuge_may_run(search, from->entry, entry)) {
        return;
    }
    const TravelCost travel = region_cost(grid, search->rules, region);
    search->door = search->door != NO_INDEX ? search->door : travel.door;
    if (travel_is_allowed(travel, region_cost(grid, search->rules, from->region))) {
        search->nodes[search->count++] = (RefugeNode){region, entry, from->run + vec2_distance(from->entry, entry)};
    }
}

Location wend__navgrid_find_refuge(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec threat,
                                   double safe, uint32_t* door) {
    RefugeSearch search = {.grid = grid,
                           .rules = rules,
                           .threat = vec2_scale(vec2_xz(threat), 1 / grid->cell),
                           .safe = safe / grid->cell,
                           .nodes = {{start->region, start->at, 0}},
                           .count = 1,
                           .best = *start,
                           .door = NO_INDEX};
    search.best_score = vec2_distance(start->at, search.threat);
    search.nearest = NEAREST_SHARE * search.best_score;
    for (uint32_t next = 0; next < search.count; next++) {
        const RefugeNode* node = &search.nodes[next];
        if (search.safe - RUN_WEIGHT * node->run <= search.best_score) {
            continue;
        }
        const Tile* tile = &grid->tiles.items[node->region.tile];
        const Region* region = navgrid_region(grid, node->region);
        refuge_try_point(&search, node,
                         vec2_add_scaled(search.threat, vec2_unit(vec2_sub(node->entry, search.threat)), search.safe));
        for (uint32_t i = 0; i < region->corner_count; i++) {
            refuge_try_point(&search, node, tile_xz(tile, region_edge(tile, region, i).from));
        }
        for (uint32_t i = 0; i < region->portal_count; i++) {
            refuge_add_node(&search, node, tile, &tile->portals.items[region->first_portal + i]);
        }
    }
    *door = search.door;
    return search.best;
}
