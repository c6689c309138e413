// The fewest waypoints, found greedily, that keep a line within the ranges of its height samples.
#include "search/height_samples.h"

typedef struct Reach {
    uint32_t last;  // the farthest sample to whose surface a leg may go
    uint32_t exact; // the farthest sample to which the leg would lie right on the surface
} Reach;

// Narrows the range of slopes that keep a leg from the anchor within every sample so far, until none is left.
static Reach height_samples_reach(const HeightSample* samples, uint32_t count, uint32_t anchor, double skin) {
    Reach reach = {anchor + 1, anchor + 1};
    Range allowed = {-INFINITY, INFINITY};
    Range exact = allowed;
    const double base = samples[anchor].range.surface;
    const double hair = skin / 16; // keeps rounding from breaking a leg that runs exactly along a band's edge
    for (uint32_t i = anchor + 1; i < count && allowed.low <= allowed.high; i++) {
        const HeightRange* range = &samples[i].range;
        const double inverse = 1 / (samples[i].distance - samples[anchor].distance);
        const double slope = (range->surface - base) * inverse;
        allowed = (Range){max_d(allowed.low, (range->low - (base + hair)) * inverse),
                          min_d(allowed.high, (range->high - (base - hair)) * inverse)};
        exact = (Range){max_d(exact.low, slope - skin * inverse), min_d(exact.high, slope + skin * inverse)};
        const double room = min_d(slope - allowed.low, allowed.high - slope);
        reach.last = room >= 0 ? i : reach.last;
        reach.exact = min_d(room, min_d(slope - exact.low, exact.high - slope)) >= 0 ? i : reach.exact;
    }
    return reach;
}

static double height_samples_slope(const HeightSample* from, const HeightSample* to) {
    return (to->range.surface - from->range.surface) / (to->distance - from->distance);
}

// The surface cuts the corner of a crease, which would cost two waypoints. This finds where the planes before and after
// sample `last` truly meet and, if the bands allow it, makes that point a sample. It returns the sample to turn at.
static uint32_t height_samples_sharpen_crease(HeightSample* samples, uint32_t count, uint32_t anchor, uint32_t last) {
    const double across_cell = 1.5;
    uint32_t after = last + 1;
    while (after < count && samples[after].distance < samples[last].distance + across_cell) {
        after++;
    }
    uint32_t beyond = after + 1;
    while (beyond < count && samples[beyond].distance < samples[after].distance + across_cell) {
        beyond++;
    }
    if (beyond >= count) {
        return last;
    }
    const double slope = height_samples_slope(&samples[anchor], &samples[last]);
    const double next_slope = height_samples_slope(&samples[after], &samples[beyond]);
    const double share = (next_slope - height_samples_slope(&samples[last], &samples[after])) / (next_slope - slope);
    if (!(share > 0 && share < 1)) {
        return last;
    }
    const HeightSample start = samples[last];
    const double distance = start.distance + share * (samples[after].distance - start.distance);
    uint32_t before = last;
    for (; samples[before + 1].distance < distance; before++) {
        const HeightSample* sample = &samples[before + 1];
        const double height = start.range.surface + slope * (sample->distance - start.distance);
        if (height < sample->range.low || height > sample->range.high) {
            return last;
        }
    }
    const HeightSample* a = &samples[before];
    const HeightSample* b = &samples[before + 1];
    const double t = (distance - a->distance) / (b->distance - a->distance);
    const double height = start.range.surface + slope * (distance - start.distance);
    if (b->distance - distance < SAMPLE_MERGE || height < a->range.low + (b->range.low - a->range.low) * t ||
        height > a->range.high + (b->range.high - a->range.high) * t) {
        return last;
    }
    samples[before] = (HeightSample){distance, {height, height, height}};
    return before;
}

bool wend__height_samples_fit(wend_search* search, const wend_navgrid* grid, const Line* line) {
    HeightSample* samples = search->samples.items;
    const uint32_t count = search->samples.count;
    for (uint32_t anchor = 0; anchor + 2 < count;) {
        const Reach reach = height_samples_reach(samples, count, anchor, grid->metrics.skin);
        if (reach.last + 1 == count) {
            break;
        }
        // Going as far as the bands allow would overshoot a crease, and lift the whole leg off a level floor.
        const double exact_length = samples[reach.exact].distance - samples[anchor].distance;
        const bool at_crease = samples[reach.last].distance - samples[reach.exact].distance < exact_length / 2;
        anchor = at_crease ? height_samples_sharpen_crease(samples, count, anchor, reach.exact) : reach.last;
        const Vec2 at = vec2_add_scaled(line->from, line->direction, samples[anchor].distance);
        if (!ARRAY_PUSH(&search->allocator, search->path.waypoints,
                        vec_round(navgrid_position(grid, at, samples[anchor].range.surface)))) {
            return false;
        }
    }
    return true;
}
