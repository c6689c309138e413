// Raycasts and moves along the surface: following a line that is straight in XZ from region to region.
#include "nav/locate.h"

// In cells: how near to a corner a move may catch on it, and how far past the corner it then goes.
#define SNAG_REACH 0.1
#define SNAG_CLEARANCE 2e-3

enum {
    MAX_SLIDES = 3
};

// The share of `delta` at which the line leaves its region.
static double raycast_exit(const wend_navgrid* grid, Raycast* ray) {
    const Tile* tile = &grid->tiles.items[ray->region.tile];
    const Region* region = &tile->regions.items[ray->region.region];
    const Vec2 from = tile_local(tile, ray->from);
    double exit = INFINITY;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        const Vec2 along = vec2_sub(grid_point_xz(edge.to), grid_point_xz(edge.from));
        const double outward = -vec2_cross(along, ray->delta);
        const double share =
            outward > 1e-9 ? vec2_cross(along, vec2_sub(from, grid_point_xz(edge.from))) / outward : INFINITY;
        if (share < exit) {
            exit = share;
            ray->edge = along;
        }
    }
    return exit;
}

const Portal* wend__raycast_cross(const wend_navgrid* grid, const Rules* rules, Raycast* ray) {
    const Tile* tile = &grid->tiles.items[ray->region.tile];
    const Region* region = &tile->regions.items[ray->region.region];
    const Vec2 at = tile_local(tile, vec2_add_scaled(ray->from, ray->delta, ray->share));
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        const Vec2 left = grid_point_xz(portal->left);
        const Vec2 right = grid_point_xz(portal->right);
        if (vec2_cross(ray->delta, vec2_sub(left, right)) > 1e-9 &&
            vec2_distance(at, vec2_lerp(left, right, vec2_project(left, right, at))) < 1e-4 &&
            (!navgrid_has_changed(grid) || rules_let_pass(grid, rules, ray->region, portal_target(portal)))) {
            ray->region = portal_target(portal);
            return portal;
        }
    }
    return NULL;
}

const Portal* wend__raycast_advance(const wend_navgrid* grid, const Rules* rules, Raycast* ray) {
    ray->share = clamp_d(raycast_exit(grid, ray), ray->share, 1);
    return ray->share < 1 ? wend__raycast_cross(grid, rules, ray) : NULL;
}

// Every portal is crossed forward, so no region is entered twice.
static Location raycast_run(const wend_navgrid* grid, const Rules* rules, Raycast* ray) {
    if (!rules->halts || !navgrid_tile_is_stale(grid, ray->region.tile)) {
        while (wend__raycast_advance(grid, rules, ray) != NULL) {
        }
    }
    return navgrid_locate_in(grid, ray->region, vec2_add_scaled(ray->from, ray->delta, ray->share));
}

Location wend__nav_raycast(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 target) {
    const Vec2 delta = vec2_sub((Vec2){target.x / grid->cell, target.z / grid->cell}, start->at);
    return raycast_run(grid, rules, &(Raycast){.from = start->at, .delta = delta, .region = start->region});
}

static Location raycast_by(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 delta) {
    return raycast_run(grid, rules, &(Raycast){.from = start->at, .delta = delta, .region = start->region});
}

// A move that meets a wall head on does not slide, even if the wall ends a hair's breadth away. This goes round such an
// end, if the way is free from there. `delta` is in cells.
static Location move_round_snag(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 delta) {
    const Tile* tile = &grid->tiles.items[start->region.tile];
    const Region* region = navgrid_region(grid, start->region);
    const Vec2 at = tile_local(tile, start->at);
    const double length = vec2_length(delta);
    for (uint32_t i = 0; i < 2 * region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i / 2);
        const Vec2 corner = grid_point_xz(i % 2 == 0 ? edge.from : edge.to);
        const double apart = vec2_distance(corner, at);
        if (apart > SNAG_REACH) {
            continue;
        }
        const Vec2 onward = vec2_unit(vec2_sub(corner, grid_point_xz(i % 2 == 0 ? edge.to : edge.from)));
        const Vec2 inward = vec2_scale(vec2_left(onward), i % 2 == 0 ? -0.5 : 0.5);
        const Vec2 hop = vec2_add_scaled(vec2_sub(corner, at), vec2_add_scaled(onward, inward, 1), SNAG_CLEARANCE);
        const Location past = raycast_by(grid, rules, start, hop);
        const Location probe = raycast_by(grid, rules, &past, vec2_scale(delta, SNAG_REACH / length));
        if (vec2_distance(probe.at, past.at) > 0.9 * SNAG_REACH) {
            const double left = length - vec2_length(hop);
            return left > 0 ? raycast_by(grid, rules, &past, vec2_scale(delta, left / length))
                            : raycast_by(grid, rules, start, vec2_scale(vec2_unit(hop), length));
        }
    }
    return *start;
}

// The bypasses of doors lie over other regions. This goes on in any region that holds the same point, and lets it.
static Location move_on_other_layer(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 delta) {
    const Tile* tile = &grid->tiles.items[start->region.tile];
    const Vec2 at = tile_local(tile, start->at);
    for (uint32_t i = 0; i < tile->regions.count && navgrid_has_changed(grid); i++) {
        const Region* region = &tile->regions.items[i];
        const RegionRef ref = {start->region.tile, i};
        if (i == start->region.region || at.x < region->min.x || at.x > region->max.x || at.z < region->min.z ||
            at.z > region->max.z || !wend__region_holds(tile, region, at) ||
            !rules_let_pass(grid, rules, start->region, ref)) {
            continue;
        }
        const Location twin = wend__region_locate(grid, ref, at);
        const Location end = raycast_by(grid, rules, &twin, delta);
        if (fabs(twin.position.y - start->position.y) <= grid->metrics.tolerance &&
            vec2_distance(end.at, start->at) > vec2_length(delta) / 2) {
            return end;
        }
    }
    return *start;
}

Location wend__nav_move_along_surface(const wend_navgrid* grid, const Rules* rules, const Location* start, Vec2 move) {
    Location end = *start;
    const Vec2 wanted = vec2_scale(move, 1 / grid->cell);
    Vec2 delta = wanted;
    for (uint32_t i = 0; i < MAX_SLIDES && vec2_dot(delta, move) > 1e-12; i++) {
        Raycast ray = {.from = end.at, .delta = delta, .region = end.region};
        end = raycast_run(grid, rules, &ray);
        if (ray.share == 1) {
            break;
        }
        const Vec2 along = vec2_unit(ray.edge);
        delta = vec2_scale(along, vec2_dot(delta, along) * (1 - ray.share));
    }
    if (vec2_dot(vec2_sub(end.at, start->at), wanted) >= 0.05 * vec2_dot(wanted, wanted)) {
        return end;
    }
    Location other = move_round_snag(grid, rules, start, wanted);
    other = vec2_equal(other.at, start->at) ? move_on_other_layer(grid, rules, start, wanted) : other;
    return vec2_equal(other.at, start->at) ? end : other;
}

bool wend_navgrid_walk_straight_filtered(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to, wend_filter filter,
                                         wend_place* reached) {
    const Vec goal = vec_from(to);
    Location start;
    if (navgrid == NULL || !navgrid_has_filter(navgrid, filter) || !vec_within(goal, 4.0 * WEND_MAX_COORDINATE) ||
        !wend__navgrid_locate(navgrid, vec_from(from), SNAP_REACH, &start)) {
        return false;
    }
    const Location end =
        wend__nav_raycast(navgrid, &(Rules){.filter = (uint32_t)filter.id, .halts = true}, &start, vec2_xz(goal));
    if (reached != NULL) {
        *reached = location_export(navgrid, &end);
    }
    // A point that was snapped to the navgrid's rim may have been rounded to just outside it.
    return vec2_distance(vec2_xz(end.position), vec2_xz(goal)) <= 1e-4 * navgrid->cell + vec_rounding(goal) &&
           fabs(end.position.y - goal.y) <= SNAP_REACH;
}

bool wend_navgrid_walk_straight(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to, wend_place* reached) {
    return wend_navgrid_walk_straight_filtered(navgrid, from, to, (wend_filter){0}, reached);
}
