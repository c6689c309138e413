#include "nav/posts.h"

// Cells within which two posts are one.
#define POST_MERGE 1e-4

// Room must have been reserved.
static void posts_add(wend_search* search, double distance, Station station) {
    if (search->posts.count > 0 && distance - search->posts.items[search->posts.count - 1].distance < POST_MERGE) {
        Station* last = &search->posts.items[search->posts.count - 1].station;
        last->low = min_d(max_d(last->low, station.low), last->surface);
        last->high = max_d(min_d(last->high, station.high), last->surface);
    } else {
        search->posts.items[search->posts.count++] = (Post){distance, station};
    }
}

// One axis of a walk through the cells (Amanatides and Woo, "A fast voxel traversal algorithm", 1987).
typedef struct Traversal {
    int32_t cell, step;
    double next, stride; // shares of the whole way
} Traversal;

static Traversal traversal_start(double from, double to) {
    const int32_t cell = min_i((int32_t)from, TILE_CELLS - 1);
    const int32_t last = min_i((int32_t)to, TILE_CELLS - 1);
    if (cell == last) {
        return (Traversal){cell, 0, INFINITY, 0};
    }
    const double stride = 1 / fabs(to - from);
    return (Traversal){cell, last > cell ? 1 : -1, (last > cell ? cell + 1 - from : from - cell) * stride, stride};
}

bool wend_posts_cross_region(wend_search* search, const wend_navgrid* grid, RegionRef ref, const Line* line,
                             Range distances) {
    if (!ARRAY_RESERVE_MORE(&search->allocator, search->posts, 2 * TILE_CELLS + 4)) {
        return false;
    }
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    if (region_is_level(region)) {
        const Station station = wend_region_station(grid, tile, region, (Plan){0});
        posts_add(search, distances.low, station);
        posts_add(search, distances.high, station);
        return true;
    }
    const Layer* layer = &tile->layers.items[region->layer];
    const Plan center = wend_region_center(tile, region);
    const Plan origin = tile_local(tile, line->from);
    const Plan from = region_inside(center, plan_add_scaled(origin, line->way, distances.low));
    const Plan to = region_inside(center, plan_add_scaled(origin, line->way, distances.high));
    Traversal x = traversal_start(from.x, to.x);
    Traversal z = traversal_start(from.z, to.z);
    for (double entry = 0; entry < 1;) {
        const double exit = min_d(min_d(x.next, z.next), 1);
        const double shares[2] = {entry, exit};
        for (uint32_t i = 0; i < 2; i++) {
            posts_add(search, distances.low + (distances.high - distances.low) * shares[i],
                      wend_layer_station(grid, tile, layer, x.cell, z.cell, plan_lerp(from, to, shares[i])));
        }
        Traversal* first = x.next < z.next ? &x : &z;
        first->cell += first->step;
        first->next += first->stride;
        entry = exit;
    }
    return true;
}

// The slopes of the lines from one post that keep within all the posts seen so far.
static bool slopes_narrow(Range* slopes, double low, double high) {
    *slopes = (Range){max_d(slopes->low, low), min_d(slopes->high, high)};
    return slopes->low <= slopes->high;
}

typedef struct Reach {
    uint32_t last;  // the farthest post to whose surface a leg may go
    uint32_t exact; // the farthest to which the leg would lie right on the surface
} Reach;

static Reach posts_reach(const Post* posts, uint32_t count, uint32_t anchor, double skin) {
    Reach reach = {anchor + 1, anchor + 1};
    Range allowed = {-INFINITY, INFINITY};
    Range exact = allowed;
    const double base = posts[anchor].station.surface;
    for (uint32_t i = anchor + 1; i < count; i++) {
        const Station* station = &posts[i].station;
        const double inverse = 1 / (posts[i].distance - posts[anchor].distance);
        const double slope = (station->surface - base) * inverse;
        // A hair of slack, so that rounding cannot break a leg that runs exactly along the edge of a band.
        const double hair = skin / 16;
        if (!slopes_narrow(&allowed, (station->low - base - hair) * inverse, (station->high - base + hair) * inverse)) {
            break;
        }
        slopes_narrow(&exact, slope - skin * inverse, slope + skin * inverse);
        if (slope >= allowed.low && slope <= allowed.high) {
            reach.last = i;
            reach.exact = slope >= exact.low && slope <= exact.high ? i : reach.exact;
        }
    }
    return reach;
}

static double posts_slope(const Post* from, const Post* to) {
    return (to->station.surface - from->station.surface) / (to->distance - from->distance);
}

// The surface cuts the corner of a crease, which would cost two waypoints. This finds where the planes before and
// after post `last` truly meet and, if the bands allow it, makes that a post. It returns the post to turn at.
static uint32_t posts_sharpen_crease(Post* posts, uint32_t count, uint32_t anchor, uint32_t last) {
    const double across_cell = 1.5;
    uint32_t after = last + 1;
    while (after < count && posts[after].distance < posts[last].distance + across_cell) {
        after++;
    }
    uint32_t beyond = after + 1;
    while (beyond < count && posts[beyond].distance < posts[after].distance + across_cell) {
        beyond++;
    }
    if (beyond >= count) {
        return last;
    }
    const double slope = posts_slope(&posts[anchor], &posts[last]);
    const double next_slope = posts_slope(&posts[after], &posts[beyond]);
    const double share = (next_slope - posts_slope(&posts[last], &posts[after])) / (next_slope - slope);
    if (!(share > 0 && share < 1)) {
        return last;
    }
    const Post start = posts[last];
    const double distance = start.distance + share * (posts[after].distance - start.distance);
    uint32_t before = last;
    for (; posts[before + 1].distance < distance; before++) {
        const Post* post = &posts[before + 1];
        const double height = start.station.surface + slope * (post->distance - start.distance);
        if (height < post->station.low || height > post->station.high) {
            return last;
        }
    }
    const Post* a = &posts[before];
    const Post* b = &posts[before + 1];
    const double t = (distance - a->distance) / (b->distance - a->distance);
    const double height = start.station.surface + slope * (distance - start.distance);
    if (b->distance - distance < POST_MERGE || height < a->station.low + (b->station.low - a->station.low) * t ||
        height > a->station.high + (b->station.high - a->station.high) * t) {
        return last;
    }
    posts[before] = (Post){distance, {height, height, height}};
    return before;
}

bool wend_posts_fit(wend_search* search, const wend_navgrid* grid, const Line* line) {
    Post* posts = search->posts.items;
    const uint32_t count = search->posts.count;
    for (uint32_t anchor = 0; anchor + 2 < count;) {
        const Reach reach = posts_reach(posts, count, anchor, grid->gauge.skin);
        if (reach.last + 1 == count) {
            break;
        }
        // Going as far as the bands allow would overshoot a crease, and lift the whole leg off a level floor.
        const double exact_length = posts[reach.exact].distance - posts[anchor].distance;
        const bool at_crease = posts[reach.last].distance - posts[reach.exact].distance < exact_length / 2;
        anchor = at_crease ? posts_sharpen_crease(posts, count, anchor, reach.exact) : reach.last;
        const Plan at = plan_add_scaled(line->from, line->way, posts[anchor].distance);
        if (!ARRAY_PUSH(&search->allocator, search->waypoints,
                        vec_round(navgrid_position(grid, at, posts[anchor].station.surface)))) {
            return false;
        }
    }
    return true;
}
