// Proving a curve. It is followed from region to region as a raycast follows a line, but it meets each edge at the root
// of a quadratic. Over regions that are not level, its heights are then held against the cells' bands.
#include "base/bezier.h"
#include "search/height_samples.h"

enum {
    MAX_CURVE_REGIONS = 256 // a curve that touches an edge may go to and fro across it
};

// A curve in cells from the world's origin: from + rate * t + bend * t * t.
typedef struct Parabola {
    Vec2 from, rate, bend;
} Parabola;

static Vec2 parabola_at(const Parabola* parabola, double t) {
    return vec2_add_scaled(parabola->from, vec2_add_scaled(parabola->rate, parabola->bend, t), t);
}

// Where a * t * t + b * t + c falls through zero, or infinity.
static double quadratic_falling_root(double a, double b, double c) {
    const double discriminant = b * b - 4 * a * c;
    if (discriminant <= 0 || (b >= 0 && a == 0)) {
        return INFINITY;
    }
    return b < 0 ? 2 * c / (sqrt(discriminant) - b) : (-b - sqrt(discriminant)) / (2 * a);
}

// The parameter, from `t` on, at which the curve leaves a region.
static double parabola_exit(const wend_navgrid* grid, const Parabola* parabola, RegionRef ref, double t) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(grid, ref);
    const Vec2 at = tile_local(tile, parabola_at(parabola, t));
    const Vec2 rate = vec2_add_scaled(parabola->rate, parabola->bend, 2 * t);
    double exit = INFINITY;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        const Vec2 along = vec2_sub(grid_point_xz(edge.to), grid_point_xz(edge.from));
        const double inside = max_d(vec2_cross(along, vec2_sub(at, grid_point_xz(edge.from))), 1e-12);
        const double root = quadratic_falling_root(vec2_cross(along, parabola->bend), vec2_cross(along, rate), inside);
        exit = root >= 0 ? min_d(exit, t + root) : exit;
    }
    return exit;
}

// Fills the corridor with the regions that the curve crosses. Each step's `left.x` is the parameter at which it leaves.
static Proof parabola_cast(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Parabola* parabola,
                           RegionRef region) {
    search->corridor.count = 0;
    for (double t = 0; search->corridor.count < MAX_CURVE_REGIONS;) {
        t = min_d(parabola_exit(grid, parabola, region, t), 1);
        if (!ARRAY_PUSH(&search->allocator, search->corridor, (CorridorStep){.region = region, .left = {t, 0}})) {
            return PROOF_OUT_OF_MEMORY;
        }
        Raycast ray = {.from = parabola_at(parabola, t),
                       .delta = vec2_add_scaled(parabola->rate, parabola->bend, 2 * t),
                       .region = region};
        if (vec2_distance(ray.from, parabola_at(parabola, 1)) * grid->cell <= grid->metrics.skin / 2) {
            return PROOF_HOLDS;
        }
        if (wend__raycast_cross(grid, rules, &ray) == NULL) {
            break;
        }
        region = ray.region;
    }
    return PROOF_FAILS;
}

// Whether the curve is within the bands along one of its chords, which lies in one region.
static Proof chord_keeps_to_bands(wend_search* search, const wend_navgrid* grid, RegionRef region, Vec from, Vec to) {
    const Vec2 start = vec2_scale(vec2_xz(from), 1 / grid->cell);
    const Vec2 way = vec2_sub(vec2_scale(vec2_xz(to), 1 / grid->cell), start);
    const Line line = {start, vec2_unit(way), vec2_length(way)};
    const Location first = navgrid_locate_in(grid, region, start);
    const Location last = navgrid_locate_in(grid, region, vec2_add_scaled(start, way, 1));
    const Line inside = {first.at, vec2_unit(vec2_sub(last.at, first.at)), vec2_distance(first.at, last.at)};
    search->samples.count = 0;
    if (!ARRAY_PUSH(&search->allocator, search->samples, (HeightSample){0, first.range}) ||
        !wend__height_samples_cross_region(search, grid, region, &inside, (Range){0, inside.length})) {
        return PROOF_OUT_OF_MEMORY;
    }
    const double play = grid->metrics.height_skin / 2;
    for (uint32_t i = 0; i < search->samples.count; i++) {
        const HeightSample* sample = &search->samples.items[i];
        const double y = from.y + (to.y - from.y) * (line.length > 0 ? sample->distance / line.length : 0);
        if (y < sample->range.low - play || y > sample->range.high + play) {
            return PROOF_FAILS;
        }
    }
    return PROOF_HOLDS;
}

static Proof curve_keeps_to_bands(wend_search* search, const wend_navgrid* grid, const Bezier* curve) {
    const uint32_t chords = bezier_chord_count(curve, grid->metrics.height_skin);
    Proof proof = PROOF_HOLDS;
    double t = 0;
    for (uint32_t i = 0; i < search->corridor.count && proof == PROOF_HOLDS; i++) {
        const CorridorStep* step = &search->corridor.items[i];
        const Region* region = navgrid_region(grid, step->region);
        if (region_is_level(region) && region->low == curve->from.y && region->low == curve->to.y) {
            t = step->left.x;
        }
        while (t < step->left.x && proof == PROOF_HOLDS) {
            const double next = min_d(t + 1.0 / chords, step->left.x);
            proof = chord_keeps_to_bands(search, grid, step->region, bezier_point(curve, t), bezier_point(curve, next));
            t = next;
        }
    }
    return proof;
}

Proof wend__search_prove_curve(wend_search* search, const wend_navgrid* grid, const Rules* rules, Location* at,
                               Vec2 control, Vec2 target) {
    const Vec2 first = vec2_sub(vec2_scale(control, 1 / grid->cell), at->at);
    const Vec2 second = vec2_scale(vec2_sub(target, control), 1 / grid->cell);
    const Parabola parabola = {at->at, vec2_scale(first, 2), vec2_sub(second, first)};
    Proof proof = parabola_cast(search, grid, rules, &parabola, at->region);
    if (proof != PROOF_HOLDS) {
        return proof;
    }
    const Location end =
        navgrid_locate_in(grid, search->corridor.items[search->corridor.count - 1].region, parabola_at(&parabola, 1));
    const Bezier curve = bezier_over(at->position, control, end.position);
    proof = curve_keeps_to_bands(search, grid, &curve);
    *at = proof == PROOF_HOLDS ? end : *at;
    return proof;
}
