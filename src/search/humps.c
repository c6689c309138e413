// The cost of climbing: going round a hump, such as a bench or a table, where that is about as short.
//
// A* cannot see a hump, since one region may hold both a floor and the bench on it. So humps are found in the draped
// path: it goes up a riser, and soon comes down again. Raycasts then look for a level way on either side, whose corners
// go into the corridor as portals of no width. A path without humps pays for one pass over its waypoints.
#include "search/state.h"

// Metres of level walking that are as dear as one metre of a hump's height.
#define CLIMB_COST 4.0

// In the body's radii: the longest hump, and how far before and after it the way round may leave the path.
#define HUMP_RADII 16.0
#define LEAD_RADII 10.0

enum {
    MAX_WAY_STEPS = 48,
    MAX_OFFSETS = 10, // the way round passes up to this many radii to the side
};

// A place on the path, and the corridor step whose region holds it.
typedef struct PathPlace {
    Location location;
    uint32_t step;
} PathPlace;

typedef struct Hump {
    uint32_t first, last; // the waypoints at its feet
    double height;        // over the higher foot
    PathPlace from, to;   // where a way round leaves the path, and rejoins it
    Vec2 middle, half;    // in cells: it reaches from `middle - half` to `middle + half`
    Range level;          // the heights that a way round keeps to
} Hump;

// A way round a hump.
typedef struct Skirt {
    CorridorStep steps[MAX_WAY_STEPS];
    uint32_t count;
    RegionRef region; // with `at`, where it ends so far
    Vec2 at;
} Skirt;

// The square of the distance in XZ.
static inline double waypoints_apart_squared(const wend_vec3* points, uint32_t a, uint32_t b) {
    const Vec2 apart = {points[b].x - points[a].x, points[b].z - points[a].z};
    return vec2_dot(apart, apart);
}

// Whether the leg from a waypoint rises (with a sign of 1) or falls (-1) as steeply as it would at a riser: by half a
// step in four radii.
static inline bool leg_is_steep(const BodyMetrics* metrics, const wend_vec3* points, uint32_t leg, float sign) {
    const double rise = sign * (points[leg + 1].y - points[leg].y);
    const double run = rise * 8 * metrics->radius;
    return rise > metrics->step / 4 &&
           run * run > waypoints_apart_squared(points, leg, leg + 1) * metrics->step * metrics->step;
}

// Finds the far foot and the height of a hump that starts at waypoint `first`. False if the path stays up.
static bool hump_measure(const BodyMetrics* metrics, const PathResult* path, uint32_t first, Hump* hump) {
    const wend_vec3* points = path->waypoints.items;
    const double longest = HUMP_RADII * metrics->radius;
    const float foot = points[first].y;
    float top = foot;
    for (uint32_t i = first + 1;
         i < path->waypoints.count && waypoints_apart_squared(points, first, i) <= longest * longest; i++) {
        top = max_f(top, points[i].y);
        if (points[i].y <= foot + metrics->step / 4) {
            const bool falls = leg_is_steep(metrics, points, i - 1, -1);
            while (i + 1 < path->waypoints.count && points[i].y > foot + metrics->skin &&
                   points[i + 1].y < points[i].y &&
                   waypoints_apart_squared(points, i, i + 1) < metrics->radius * metrics->radius) {
                i++; // the rest of the way down, where the path cuts a corner
            }
            hump->first = first;
            hump->last = i;
            hump->height = top - max_f(foot, points[i].y);
            return falls && hump->height >= metrics->step / 4;
        }
    }
    return false;
}

// Finds a point of the path in the corridor, from step `first` on.
static bool corridor_find_place(const wend_search* search, Vec point, uint32_t first, PathPlace* place) {
    const wend_navgrid* grid = search->astar.grid;
    const Vec2 at = vec2_scale(vec2_xz(point), 1 / grid->cell);
    for (place->step = first; place->step < search->corridor.count; place->step++) {
        const RegionRef ref = search->corridor.items[place->step].region;
        const Region* region = navgrid_region(grid, ref);
        const Vec2 local = tile_local(&grid->tiles.items[ref.tile], at);
        if (local.x < region->min.x - 1 || local.x > region->max.x + 1 || local.z < region->min.z - 1 ||
            local.z > region->max.z + 1) {
            continue;
        }
        place->location = wend__region_locate(grid, ref, local);
        const Vec found = place->location.position;
        if (vec2_distance(vec2_xz(found), vec2_xz(point)) <= grid->metrics.skin + vec_rounding(point) &&
            fabs(found.y - point.y) <= grid->metrics.step) {
            return true;
        }
    }
    return false;
}

// A point on the leg from a hump's foot to the waypoint beyond, short of that waypoint, which may touch a wall.
static Vec leg_lead(const BodyMetrics* metrics, const wend_vec3* points, uint32_t foot, uint32_t beyond) {
    const double lead = LEAD_RADII * metrics->radius;
    return vec_lerp(vec_from(points[foot]), vec_from(points[beyond]),
                    min_d(lead / max_d(sqrt(waypoints_apart_squared(points, foot, beyond)), lead), 0.95));
}

// Fills in the rest of a measured hump, which comes after `earliest`. False for a hillock, which has no riser, and
// where the cost changes on the way.
static bool hump_locate(const wend_search* search, uint32_t first_waypoint, const PathPlace* earliest, Hump* hump) {
    const wend_navgrid* grid = search->astar.grid;
    const BodyMetrics* metrics = &grid->metrics;
    const wend_vec3* points = search->path.waypoints.items;
    const Vec feet[2] = {vec_from(points[hump->first]), vec_from(points[hump->last])};
    const Vec before = leg_lead(metrics, points, hump->first, hump->first - (hump->first > first_waypoint));
    const Vec after = leg_lead(metrics, points, hump->last, min_u(hump->last + 1, search->path.waypoints.count - 1));
    PathPlace riser;
    if (!corridor_find_place(search, vec_lerp(feet[0], vec_from(points[hump->first + 1]), 0.5), earliest->step,
                             &riser) ||
        riser.location.range.high - riser.location.range.low < metrics->step / 2 ||
        !corridor_find_place(search, after, riser.step, &hump->to)) {
        return false;
    }
    if (!corridor_find_place(search, before, earliest->step, &hump->from) || hump->from.step > riser.step) {
        hump->from = *earliest;
    }
    for (uint32_t i = hump->from.step; i < hump->to.step; i++) {
        if (vec2_equal(search->corridor.items[i].left, search->corridor.items[i].right)) {
            return false;
        }
    }
    const Vec2 half = vec2_scale(vec2_xz(vec_sub(feet[1], feet[0])), 0.5 / grid->cell);
    const double heights[2] = {hump->from.location.position.y, hump->to.location.position.y};
    hump->middle = vec2_scale(vec2_xz(vec_lerp(feet[0], feet[1], 0.5)), 1 / grid->cell);
    hump->half = vec2_add_scaled(half, vec2_unit(half), metrics->radius / grid->cell);
    hump->level =
        (Range){min_d(heights[0], heights[1]) - metrics->step / 4, max_d(feet[0].y, feet[1].y) + metrics->step / 4};
    return vec2_length(half) > 0.5;
}

// Whether a stretch of a ray within one region keeps to the level, and a radius from any riser except near its ends.
static bool stretch_is_level(const wend_navgrid* grid, const Hump* hump, RegionRef ref, const Raycast* ray,
                             double from) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(grid, ref);
    if (region->low >= hump->level.low && region->high <= hump->level.high) {
        return true;
    }
    const Vec2 center = wend__region_center(tile, region);
    const double near = 2 * grid->metrics.radius / grid->cell;
    const uint32_t count = (uint32_t)((ray->share - from) * vec2_length(ray->delta) / 2) + 1;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 at = vec2_add_scaled(ray->from, ray->delta, from + (ray->share - from) * (i + 0.5) / count);
        const HeightRange range =
            wend__region_height_range(grid, tile, region, region_inside(region, center, tile_local(tile, at)));
        if (range.surface < hump->level.low || range.surface > hump->level.high ||
            (range.high > hump->level.high && vec2_distance(at, hump->from.location.at) > near &&
             vec2_distance(at, hump->to.location.at) > near)) {
            return false;
        }
    }
    return true;
}

// Carries a way on to a point in a straight line. False if that meets a wall, a climb, or ground of another cost.
static bool way_extend(const SearchState* astar, const Hump* hump, Vec2 target, Skirt* way) {
    const wend_navgrid* grid = astar->grid;
    const Rules rules = {.filter = astar->rules.filter, .halts = true};
    const double cost = region_cost(grid, &rules, way->region).cost;
    Raycast ray = {.from = way->at, .delta = vec2_sub(target, way->at), .region = way->region};
    while (way->count < MAX_WAY_STEPS && region_cost(grid, &rules, way->region).cost == cost) {
        const double share = ray.share;
        const Portal* portal = wend__raycast_advance(grid, &rules, &ray);
        if ((portal == NULL && ray.share < 1) || !stretch_is_level(grid, hump, way->region, &ray, share)) {
            break;
        }
        if (portal == NULL) {
            way->at = target;
            way->steps[way->count++] = (CorridorStep){way->region, target, target, NULL, 0};
            return true;
        }
        const Tile* tile = &grid->tiles.items[way->region.tile];
        way->steps[way->count++] =
            (CorridorStep){way->region, tile_xz(tile, portal->left), tile_xz(tile, portal->right), NULL, 0};
        way->region = ray.region;
    }
    return false;
}

// Tries the way that passes `offset` cells to the left of a hump, alongside a share of its length.
static bool way_try(const SearchState* astar, const Hump* hump, double offset, double share, Skirt* way) {
    const Vec2 along = vec2_unit(hump->half);
    const Vec2 beside = vec2_add_scaled(hump->middle, (Vec2){-along.z, along.x}, offset);
    const Vec2 points[4] = {hump->from.location.at, vec2_add_scaled(beside, hump->half, -share),
                            vec2_add_scaled(beside, hump->half, share), hump->to.location.at};
    double extra = -vec2_distance(points[0], hump->middle) - vec2_distance(hump->middle, points[3]);
    for (uint32_t i = 0; i < 3; i++) {
        extra += vec2_distance(points[i], points[i + 1]);
    }
    way->count = 0;
    way->region = hump->from.location.region;
    way->at = points[0];
    if (extra * astar->grid->cell > CLIMB_COST * hump->height || !way_extend(astar, hump, points[1], way) ||
        !way_extend(astar, hump, points[2], way) || !way_extend(astar, hump, points[3], way)) {
        return false;
    }
    way->count--; // the path need not pass through the very place where the way rejoins it
    return region_ref_equal(way->region, hump->to.location.region);
}

static bool hump_find_way_round(const SearchState* astar, const Hump* hump, Skirt* way) {
    const double radius = astar->grid->metrics.radius / astar->grid->cell;
    for (uint32_t i = 1; i <= MAX_OFFSETS; i++) {
        for (int32_t side = -1; side <= 1; side += 2) {
            const double offset = side * radius * i;
            if (way_try(astar, hump, offset, 0.6, way) || way_try(astar, hump, offset, 1, way)) {
                return true;
            }
        }
    }
    return false;
}

bool wend__search_skirt_humps(wend_search* search, const Location* start, const Location* goal, uint32_t first) {
    const SearchState* astar = &search->astar;
    const BodyMetrics* metrics = &astar->grid->metrics;
    const CorridorStep* steps = search->corridor.items;
    PathPlace done = {*start, 0}; // the new corridor is built up to here
    search->spare_corridor.count = 0;
    for (uint32_t i = first; i + 2 < search->path.waypoints.count; i++) {
        if (!leg_is_steep(metrics, search->path.waypoints.items, i, 1)) {
            continue;
        }
        Hump hump;
        Skirt way;
        if (hump_measure(metrics, &search->path, i, &hump) && hump_locate(search, first, &done, &hump) &&
            hump_find_way_round(astar, &hump, &way)) {
            if (!wend__corridor_append(search, steps + done.step, hump.from.step - done.step) ||
                !wend__corridor_append(search, way.steps, way.count)) {
                return false;
            }
            done = hump.to;
            i = hump.last - 1;
        }
    }
    if (search->spare_corridor.count == 0) {
        return true;
    }
    if (!wend__corridor_append(search, steps + done.step, search->corridor.count - done.step)) {
        return false;
    }
    const Corridor skirting = search->spare_corridor;
    search->spare_corridor = search->corridor;
    search->corridor = skirting;
    search->path.waypoints.count = first + 1;
    return wend__search_straighten(search, start->at) && wend__search_drape(search, astar->grid, start, goal);
}
