// Walking a line that is straight in plan, from region to region.
#include "nav/locate.h"

enum {
    MAX_GLIDES = 3
};

typedef struct StraightWalk {
    Vec2 from, way; // in cells; the line ends at from + way
    RegionRef region;
    double share; // of the way, so far
    Vec2 edge;    // the direction of that by which it leaves its region
} StraightWalk;

// The share of the way at which the line leaves its region.
static double straight_exit(const wend_navgrid* grid, StraightWalk* walk) {
    const Tile* tile = &grid->tiles.items[walk->region.tile];
    const Region* region = &tile->regions.items[walk->region.region];
    const Vec2 from = tile_local(tile, walk->from);
    double exit = INFINITY;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        const Vec2 along = vec2_sub(grid_point_xz(edge.to), grid_point_xz(edge.from));
        const double outward = -vec2_cross(along, walk->way);
        const double share =
            outward > 1e-9 ? vec2_cross(along, vec2_sub(from, grid_point_xz(edge.from))) / outward : INFINITY;
        if (share < exit) {
            exit = share;
            walk->edge = along;
        }
    }
    return exit;
}

static bool rules_let_pass(const wend_navgrid* grid, const Rules* rules, RegionRef from, RegionRef to) {
    const TravelCost here = region_cost(grid, rules, from);
    const TravelCost there = region_cost(grid, rules, to);
    return travel_is_allowed(there, here) && (!rules->keeps_cost || there.cost <= here.cost) &&
           (!rules->halts || !navgrid_tile_is_stale(grid, to.tile));
}

// Goes through the portal at which the line now is. False if it has met a wall.
static bool straight_cross(const wend_navgrid* grid, const Rules* rules, StraightWalk* walk) {
    const Tile* tile = &grid->tiles.items[walk->region.tile];
    const Region* region = &tile->regions.items[walk->region.region];
    const Vec2 at = tile_local(tile, vec2_add_scaled(walk->from, walk->way, walk->share));
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        const Vec2 left = grid_point_xz(portal->left);
        const Vec2 right = grid_point_xz(portal->right);
        if (vec2_cross(walk->way, vec2_sub(left, right)) > 1e-9 &&
            vec2_distance(at, vec2_lerp(left, right, vec2_project(left, right, at))) < 1e-4 &&
            (!navgrid_has_changed(grid) || rules_let_pass(grid, rules, walk->region, portal_target(portal)))) {
            walk->region = portal_target(portal);
            return true;
        }
    }
    return false;
}

// Every portal is crossed forward, so no region is entered twice.
static Location straight_walk(const wend_navgrid* grid, const Rules* rules, StraightWalk* walk) {
    if (!rules->halts || !navgrid_tile_is_stale(grid, walk->region.tile)) {
        do {
            walk->share = clamp_d(straight_exit(grid, walk), walk->share, 1);
        } while (walk->share < 1 && straight_cross(grid, rules, walk));
    }
    return navgrid_locate_in(grid, walk->region, vec2_add_scaled(walk->from, walk->way, walk->share));
}

Location wend__nav_raycast(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 target) {
    const Vec2 way = vec2_sub((Vec2){target.x / grid->cell, target.z / grid->cell}, start->at);
    return straight_walk(grid, rules, &(StraightWalk){.from = start->at, .way = way, .region = start->region});
}

Location wend__nav_move_along_surface(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 move) {
    Location end = *start;
    Vec2 way = vec2_scale(move, 1 / grid->cell);
    for (uint32_t i = 0; i < MAX_GLIDES && vec2_dot(way, move) > 1e-12; i++) {
        StraightWalk walk = {.from = end.at, .way = way, .region = end.region};
        end = straight_walk(grid, rules, &walk);
        if (walk.share == 1) {
            break;
        }
        const Vec2 along = vec2_unit(walk.edge);
        way = vec2_scale(along, vec2_dot(way, along) * (1 - walk.share));
    }
    return end;
}

bool wend_navgrid_walk_straight(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to, wend_place* reached) {
    const Vec goal = vec_from(to);
    Location start;
    if (navgrid == NULL || !vec_within(goal, 4.0 * WEND_MAX_COORDINATE) ||
        !wend__navgrid_locate(navgrid, vec_from(from), SNAP_REACH, &start)) {
        return false;
    }
    const Location end = wend__nav_raycast(navgrid, &(Rules){.halts = true}, &start, vec2_xz(goal));
    if (reached != NULL) {
        *reached = location_export(navgrid, &end);
    }
    // A point that was snapped to the navgrid's rim may have been rounded to just outside it.
    return vec2_distance(vec2_xz(end.position), vec2_xz(goal)) <= 1e-4 * navgrid->cell + vec_rounding(goal) &&
           fabs(end.position.y - goal.y) <= SNAP_REACH;
}
