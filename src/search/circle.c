// A random place within a circle. A flood fill from the centre goes through the portals that reach into the circle.
// Each region that it finds is weighted by the area of its bounds within the circle's square. Points are drawn from
// those boxes until one is in both its region and the circle, which makes the draw even.
#include "base/error.h"
#include "base/random.h"
#include "search/nodes.h"

enum {
    MAX_DRAWS = 1024
};

typedef struct Circle {
    wend_search* search;
    const wend_navgrid* grid;
    Rules rules;
    Vec2 center;   // in cells
    double radius; // in cells
    double weight; // of all the regions so far
} Circle;

typedef struct Rectangle {
    Vec2 min, size;
} Rectangle;

static Rectangle circle_clip_region(const Circle* circle, RegionRef ref) {
    const Tile* tile = &circle->grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(circle->grid, ref);
    const Vec2 min = {max_d(tile->x + region->min.x, circle->center.x - circle->radius),
                      max_d(tile->z + region->min.z, circle->center.z - circle->radius)};
    const Vec2 max = {min_d(tile->x + region->max.x, circle->center.x + circle->radius),
                      min_d(tile->z + region->max.z, circle->center.z + circle->radius)};
    return (Rectangle){min, {max_d(max.x - min.x, 0), max_d(max.z - min.z, 0)}};
}

// Gives a region a node, unless it has one. The node's key is the region's first portal, `before` is the region, and
// the funnel's distance is the sum of the weights up to it.
static bool circle_reach(Circle* circle, RegionRef ref) {
    wend_search* search = circle->search;
    const Region* region = navgrid_region(circle->grid, ref);
    const Portal* key =
        region->portal_count > 0 ? &circle->grid->tiles.items[ref.tile].portals.items[region->first_portal] : NULL;
    if (!nodes_reserve(search, 1)) {
        return false;
    }
    NodeSlot* slot = slot_find(search, key, 0);
    if (slot->stamp != search->stamp) {
        const Vec2 size = circle_clip_region(circle, ref).size;
        circle->weight += region_cost(circle->grid, &circle->rules, ref).banned ? 0 : size.x * size.z;
        *slot = (NodeSlot){search->stamp, search->nodes.count};
        search->nodes.items[search->nodes.count++] =
            (Node){.funnel.distance = circle->weight, .portal = key, .before = ref};
    }
    return true;
}

static bool circle_flood(Circle* circle, RegionRef start) {
    wend_search* search = circle->search;
    const wend_navgrid* grid = circle->grid;
    search->nodes.count = search->open.count = 0;
    search->stamp++;
    bool ok = circle_reach(circle, start);
    for (uint32_t next = 0; ok && next < search->nodes.count; next++) {
        const RegionRef ref = search->nodes.items[next].before;
        const Tile* tile = &grid->tiles.items[ref.tile];
        const Region* region = navgrid_region(grid, ref);
        const TravelCost here = region_cost(grid, &circle->rules, ref);
        for (uint32_t i = 0; ok && i < region->portal_count; i++) {
            const Portal* portal = &tile->portals.items[region->first_portal + i];
            const Vec2 left = tile_xz(tile, portal->left);
            const Vec2 right = tile_xz(tile, portal->right);
            const Vec2 nearest = vec2_lerp(left, right, vec2_project(left, right, circle->center));
            if (vec2_distance(nearest, circle->center) < circle->radius && !navgrid_tile_is_stale(grid, portal->tile) &&
                travel_is_allowed(region_cost(grid, &circle->rules, portal_target(portal)), here)) {
                ok = circle_reach(circle, portal_target(portal));
            }
        }
    }
    return ok;
}

static bool circle_draw(const Circle* circle, uint64_t* seed, Location* location) {
    const Node* nodes = circle->search->nodes.items;
    const double weight = random_unit(seed) * circle->weight;
    uint32_t first = 0;
    for (uint32_t last = circle->search->nodes.count - 1; first < last;) {
        const uint32_t middle = first + (last - first) / 2;
        if (nodes[middle].funnel.distance <= weight) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    const RegionRef ref = nodes[first].before;
    const Tile* tile = &circle->grid->tiles.items[ref.tile];
    const Rectangle box = circle_clip_region(circle, ref);
    Vec2 at = box.min;
    at.x += box.size.x * random_unit(seed);
    at.z += box.size.z * random_unit(seed);
    if (vec2_distance(at, circle->center) > circle->radius ||
        !wend__region_holds(tile, navgrid_region(circle->grid, ref), tile_local(tile, at))) {
        return false;
    }
    *location = navgrid_locate_in(circle->grid, ref, at);
    return true;
}

wend_status wend_search_random_in_circle(wend_search* search, const wend_navgrid* navgrid, wend_vec3 center,
                                         float radius, wend_filter filter, uint64_t* seed, wend_place* place,
                                         wend_error* error) {
    if (search == NULL || navgrid == NULL || seed == NULL || place == NULL) {
        return FAIL_NULL(error);
    }
    if (!isfinite((double)center.x + center.y + center.z + radius) || radius < 0) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "a circle's center must be finite, and its radius finite and not negative");
    }
    if (!navgrid_has_filter(navgrid, filter)) {
        return FAIL(error, WEND_ERROR_HANDLE, "the filter is not of this navgrid's world; see wend_world_get_navgrid");
    }
    Circle circle = {.search = search,
                     .grid = navgrid,
                     .rules = {.filter = (uint32_t)filter.id},
                     .center = {center.x / navgrid->cell, center.z / navgrid->cell},
                     .radius = radius / navgrid->cell};
    Location location;
    bool found = wend__navgrid_locate(navgrid, vec_from(center), SNAP_REACH, &location) &&
                 vec2_distance(vec2_xz(location.position), vec2_xz(vec_from(center))) <= radius;
    if (found && !circle_flood(&circle, location.region)) {
        return FAIL_MEMORY(error);
    }
    bool drawn = false;
    for (uint32_t i = 0; found && !drawn && circle.weight > 0 && i < MAX_DRAWS; i++) {
        drawn = circle_draw(&circle, seed, &location);
    }
    // In a circle with next to no ground, the centre's own place is left.
    found = found && !region_cost(navgrid, &circle.rules, location.region).banned;
    if (!found) {
        return FAIL(error, WEND_ERROR_NO_PATH, "no ground within %g m of (%g, %g, %g) can be walked to from there",
                    (double)radius, XYZ(center));
    }
    *place = location_export(navgrid, &location);
    return WEND_OK;
}
