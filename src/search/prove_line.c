// Proving a straight walk: a raycast gives the corridor, and draping gives the heights.
#include "search/state.h"

// Metres of uneven ground that are draped for a first leg. Only that leg is kept, so draping more would be wasted.
#define FIRST_LEG_UNEVEN 6.0

// Drapes a line as far as it gets, but over at most `uneven` metres of uneven ground, and moves `*at` to its end.
static bool search_drape_ray(wend_search* search, const wend_navgrid* grid, const Rules* rules, Location* at,
                             Vec2 target, double uneven) {
    const Location start = *at;
    const Vec2 delta = vec2_sub(vec2_scale(target, 1 / grid->cell), start.at);
    const double uneven_share = uneven / max_d(vec2_length(delta) * grid->cell, uneven);
    const float height = navgrid_region(grid, start.region)->low;
    Raycast ray = {.from = start.at, .delta = delta, .region = start.region};
    double last_share = 1;
    search->corridor.count = search->bends.count = search->path.waypoints.count = 0;
    for (bool goes_on = true; goes_on;) {
        CorridorStep step = {.region = ray.region};
        const Region* region = navgrid_region(grid, ray.region);
        if (region->low != height || region->high != height) {
            last_share = min_d(last_share, ray.share + uneven_share);
        }
        const Portal* portal = wend__raycast_advance(grid, rules, &ray);
        goes_on = portal != NULL && ray.share < last_share;
        if (goes_on) {
            step.left = tile_xz(&grid->tiles.items[step.region.tile], portal->left);
            step.right = tile_xz(&grid->tiles.items[step.region.tile], portal->right);
        }
        if (!ARRAY_PUSH(&search->allocator, search->corridor, step)) {
            return false;
        }
    }
    CorridorStep* last = &search->corridor.items[search->corridor.count - 1];
    *at = navgrid_locate_in(grid, last->region, vec2_add_scaled(ray.from, delta, min_d(ray.share, last_share)));
    last->left = last->right = at->at;
    return ARRAY_PUSH(&search->allocator, search->bends, (Bend){.at = at->at, .step = search->corridor.count - 1}) &&
           ARRAY_PUSH(&search->allocator, search->path.waypoints, vec_round(start.position)) &&
           wend__search_drape(search, grid, &start, at);
}

bool wend__search_first_leg(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                            Vec2 target, wend_vec3* end) {
    Location at = *start;
    if (!search_drape_ray(search, grid, rules, &at, target, FIRST_LEG_UNEVEN)) {
        return false;
    }
    *end = search->path.waypoints.items[search->path.waypoints.count > 1];
    return true;
}

const PathResult* wend__search_prove_line(wend_search* search, const wend_navgrid* grid, const Rules* rules,
                                          Location* at, Vec2 target) {
    if (!search_drape_ray(search, grid, rules, at, target, 8.0 * WEND_MAX_COORDINATE)) {
        return NULL;
    }
    if (vec2_distance(vec2_xz(at->position), target) > grid->metrics.skin + vec_rounding(at->position)) {
        search->path.waypoints.count = 0;
    }
    search->path.work = (int64_t)search->corridor.count * WORK_REGION;
    return &search->path;
}
