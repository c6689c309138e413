// The fewest waypoints, found greedily, that keep a line within its posts.
#include "search/height_samples.h"

typedef struct Reach {
    uint32_t last;  // the farthest post to whose surface a leg may go
    uint32_t exact; // the farthest to which the leg would lie right on the surface
} Reach;

// Narrows the range of slopes that keep a leg from the anchor within every post so far, until none is left.
static Reach posts_reach(const Post* posts, uint32_t count, uint32_t anchor, double skin) {
    Reach reach = {anchor + 1, anchor + 1};
    Range allowed = {-INFINITY, INFINITY};
    Range exact = allowed;
    const double base = posts[anchor].station.surface;
    const double hair = skin / 16; // so that rounding cannot break a leg that runs exactly along the edge of a band
    for (uint32_t i = anchor + 1; i < count && allowed.low <= allowed.high; i++) {
        const Station* station = &posts[i].station;
        const double inverse = 1 / (posts[i].distance - posts[anchor].distance);
        const double slope = (station->surface - base) * inverse;
        allowed = (Range){max_d(allowed.low, (station->low - (base + hair)) * inverse),
                          min_d(allowed.high, (station->high - (base - hair)) * inverse)};
        exact = (Range){max_d(exact.low, slope - skin * inverse), min_d(exact.high, slope + skin * inverse)};
        const double room = min_d(slope - allowed.low, allowed.high - slope);
        reach.last = room >= 0 ? i : reach.last;
        reach.exact = min_d(room, min_d(slope - exact.low, exact.high - slope)) >= 0 ? i : reach.exact;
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

bool wend__posts_fit(wend_search* search, const wend_navgrid* grid, const Line* line) {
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
