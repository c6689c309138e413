// The walls near a taut path. For each of its edges, a flood goes through the portals that come near that edge.
#include "gait/polygon.h"

enum {
    LEAST_SEEN = 256, // slots of the hash set
    WALLS_PER_WORK = 4,
};

// One edge of the path, as a frame of reference.
typedef struct Strip {
    Polygon* polygon;
    const wend_navgrid* grid;
    Vec2 from, to, way;
    double length, reach;
    Range heights; // regions outside these belong to another storey
} Strip;

static bool strip_is_near(const Strip* strip, Vec2 a, Vec2 b) {
    const Vec2 first = vec2_sub(a, strip->from);
    const Vec2 second = vec2_sub(b, strip->from);
    const double aside[2] = {vec2_cross(strip->way, first), vec2_cross(strip->way, second)};
    const double along[2] = {vec2_dot(strip->way, first), vec2_dot(strip->way, second)};
    return min_d(aside[0], aside[1]) < strip->reach && max_d(aside[0], aside[1]) > -strip->reach &&
           min_d(along[0], along[1]) < strip->length + strip->reach && max_d(along[0], along[1]) > -strip->reach;
}

// Whether two segments cross, each by more than `touch` metres.
static inline bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double touch) {
    const double first[2] = {vec2_side(a, b, c), vec2_side(a, b, d)};
    if (first[0] * first[1] >= 0) {
        return false;
    }
    const double second[2] = {vec2_side(c, d, a), vec2_side(c, d, b)};
    return second[0] * second[1] < 0 && min_d(fabs(first[0]), fabs(first[1])) > touch * vec2_distance(a, b) &&
           min_d(fabs(second[0]), fabs(second[1])) > touch * vec2_distance(c, d);
}

static uint64_t* seen_slot(const ShaperMemory* memory, RegionRef ref) {
    const uint64_t key = ((uint64_t)ref.tile << 32U | ref.region) + 1;
    uint32_t slot = (uint32_t)(key * 0x9E3779B97F4A7C15U >> 40U) & (memory->seen.count - 1);
    while (memory->seen.items[slot] != 0 && memory->seen.items[slot] != key) {
        slot = (slot + 1) & (memory->seen.count - 1);
    }
    return &memory->seen.items[slot];
}

// Makes the hash set some slots long, and enters the regions so far.
static bool seen_rebuild(const Shaper* shaper, uint32_t count) {
    ShaperMemory* memory = shaper->memory;
    memory->seen.count = 0;
    if (!ARRAY_RESERVE(shaper->allocator, memory->seen, count)) {
        return false;
    }
    memory->seen.count = count;
    memset(memory->seen.items, 0, count * sizeof(uint64_t));
    for (uint32_t i = 0; i < memory->regions.count; i++) {
        const RegionRef ref = memory->regions.items[i];
        *seen_slot(memory, ref) = ((uint64_t)ref.tile << 32U | ref.region) + 1;
    }
    return true;
}

static bool strip_visit(const Strip* strip, RegionRef ref) {
    const Shaper* shaper = strip->polygon->shaper;
    ShaperMemory* memory = shaper->memory;
    uint64_t* slot = seen_slot(memory, ref);
    if (*slot != 0) {
        return true;
    }
    *slot = ((uint64_t)ref.tile << 32U | ref.region) + 1;
    return ARRAY_PUSH(shaper->allocator, memory->regions, ref) &&
           (2 * memory->regions.count < memory->seen.count || seen_rebuild(shaper, 2 * memory->seen.count));
}

// Whether the rules let a path onto a point of a tile, within some heights.
static bool tile_has_ground_at(const Strip* strip, RegionRef from, Vec2 at) {
    const Tile* tile = &strip->grid->tiles.items[from.tile];
    const Region* own = navgrid_region(strip->grid, from);
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        const Region* region = &tile->regions.items[i];
        if (at.x >= region->min.x && at.x <= region->max.x && at.z >= region->min.z && at.z <= region->max.z &&
            region->low <= own->high && region->high >= own->low && wend__region_holds(tile, region, at) &&
            rules_let_pass(strip->grid, &strip->polygon->shaper->rules, from, (RegionRef){from.tile, i})) {
            return true;
        }
    }
    return false;
}

// Adds a piece of a region's rim, in cells from its tile's corner. The rim of a door's bypass lies over other ground,
// and is no wall. Nor is a rim that the path crosses.
static bool strip_add_wall(const Strip* strip, RegionRef ref, Vec2 from, Vec2 to) {
    const wend_navgrid* grid = strip->grid;
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Vec2 corner = {tile->x, tile->z};
    const Wall wall = {vec2_scale(vec2_add_scaled(corner, from, 1), grid->cell),
                       vec2_scale(vec2_add_scaled(corner, to, 1), grid->cell), false};
    if (!strip_is_near(strip, wall.from, wall.to) ||
        segments_cross(strip->from, strip->to, wall.from, wall.to, strip->polygon->touch)) {
        return true;
    }
    const bool is_covered =
        navgrid_zone(grid, ref) != NULL &&
        tile_has_ground_at(strip, ref,
                           vec2_add_scaled(vec2_lerp(from, to, 0.5), vec2_left(vec2_unit(vec2_sub(to, from))), -0.01));
    return is_covered || ARRAY_PUSH(strip->polygon->shaper->allocator, strip->polygon->memory->walls, wall);
}

// Adds what no portal covers of an edge at which another layer or tile may go on.
static bool strip_add_open_edge(const Strip* strip, RegionRef ref, Vec2 from, Vec2 to) {
    const Tile* tile = &strip->grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(strip->grid, ref);
    Range covered = {1, 0};
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        const Vec2 ends[2] = {grid_point_xz(portal->left), grid_point_xz(portal->right)};
        if (fabs(vec2_side(from, to, ends[0])) + fabs(vec2_side(from, to, ends[1])) < 1e-2) {
            const double shares[2] = {vec2_project(from, to, ends[0]), vec2_project(from, to, ends[1])};
            covered = (Range){min_d(covered.low, min_d(shares[0], shares[1])),
                              max_d(covered.high, max_d(shares[0], shares[1]))};
        }
    }
    if (covered.low >= covered.high) {
        return strip_add_wall(strip, ref, from, to);
    }
    return (covered.low == 0 || strip_add_wall(strip, ref, from, vec2_lerp(from, to, covered.low))) &&
           (covered.high == 1 || strip_add_wall(strip, ref, vec2_lerp(from, to, covered.high), to));
}

static bool strip_expand(const Strip* strip, RegionRef ref) {
    const wend_navgrid* grid = strip->grid;
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(grid, ref);
    bool ok = true;
    for (uint32_t i = 0; i < region->corner_count && ok; i++) {
        const Edge edge = region_edge(tile, region, i);
        if (edge.across == ACROSS_WALL) {
            ok = strip_add_wall(strip, ref, grid_point_xz(edge.from), grid_point_xz(edge.to));
        } else if (edge.across == ACROSS_OPEN && strip_is_near(strip, vec2_scale(tile_xz(tile, edge.from), grid->cell),
                                                               vec2_scale(tile_xz(tile, edge.to), grid->cell))) {
            ok = strip_add_open_edge(strip, ref, grid_point_xz(edge.from), grid_point_xz(edge.to));
        }
    }
    for (uint32_t i = 0; i < region->portal_count && ok; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (!strip_is_near(strip, vec2_scale(tile_xz(tile, portal->left), grid->cell),
                           vec2_scale(tile_xz(tile, portal->right), grid->cell))) {
            continue;
        }
        const Region* beyond = navgrid_region(grid, portal_target(portal));
        if (navgrid_has_changed(grid) &&
            !rules_let_pass(grid, &strip->polygon->shaper->rules, ref, portal_target(portal))) {
            ok = strip_add_wall(strip, ref, grid_point_xz(portal->right), grid_point_xz(portal->left));
        } else if (beyond->low <= strip->heights.high && beyond->high >= strip->heights.low) {
            ok = strip_visit(strip, portal_target(portal));
        }
    }
    return ok;
}

// The region of the last flood that is nearest to a knot.
static RegionRef strip_region_at(const Strip* strip, const Knot* knot) {
    const wend_navgrid* grid = strip->grid;
    const ShaperMemory* memory = strip->polygon->memory;
    const Vec2 cells = vec2_scale(knot->at, 1 / grid->cell);
    RegionRef best = memory->regions.items[0];
    double least = INFINITY;
    for (uint32_t i = memory->regions.count; i > 0 && least > strip->polygon->touch; i--) {
        const RegionRef ref = memory->regions.items[i - 1];
        const Region* region = navgrid_region(grid, ref);
        const Vec2 at = tile_local(&grid->tiles.items[ref.tile], cells);
        if (at.x > region->min.x - 0.1 && at.x < region->max.x + 0.1 && at.z > region->min.z - 0.1 &&
            at.z < region->max.z + 0.1) {
            const double apart =
                vec_distance(wend__region_locate(grid, ref, at).position, (Vec){knot->at.x, knot->y, knot->at.z});
            best = apart < least ? ref : best;
            least = min_d(least, apart);
        }
    }
    return best;
}

// The heights of the taut path from a knot to the next, which are its points from `*point` on.
static Range polygon_edge_heights(const Polygon* polygon, const Knot* knot, uint32_t* point) {
    Range heights = {knot->y, knot->y};
    for (; *point < polygon->point_count; ++*point) {
        const Vec at = vec_from(polygon->points[*point].at);
        heights = (Range){min_d(heights.low, at.y), max_d(heights.high, at.y)};
        if (vec2_equal(vec2_xz(at), knot[1].at)) {
            break;
        }
    }
    const double clearance = polygon->shaper->grid->metrics.headroom / 2;
    return (Range){heights.low - clearance, heights.high + clearance};
}

bool wend__polygon_gather_walls(Polygon* polygon, Location start) {
    Shaper* shaper = polygon->shaper;
    ShaperMemory* memory = polygon->memory;
    const double reach = 2 * polygon->margin + polygon->radius + 6 * shaper->gait->least_turn_radius;
    RegionRef seed = start.region;
    uint32_t point = 0;
    for (uint32_t i = 0; i + 1 < memory->knots.count; i++) {
        Knot* knot = &memory->knots.items[i];
        const bool leads = polygon->ends[0].kind != BOUNDARY_REST && i == 0;
        const Strip strip = {polygon,
                             shaper->grid,
                             knot->at,
                             knot[1].at,
                             knot_way(knot),
                             vec2_distance(knot->at, knot[1].at),
                             reach + (leads ? gait_braking_distance(shaper->gait, shaper->speed) : 0),
                             polygon_edge_heights(polygon, knot, &point)};
        knot[1].first_wall = memory->walls.count;
        memory->regions.count = 0;
        bool ok = seen_rebuild(shaper, LEAST_SEEN) && strip_visit(&strip, seed);
        for (uint32_t next = 0; ok && next < memory->regions.count; next++) {
            ok = strip_expand(&strip, memory->regions.items[next]);
        }
        if (!ok) {
            return false;
        }
        knot->end_wall = knot[1].end_wall = memory->walls.count;
        seed = strip_region_at(&strip, knot + 1);
        shaper->work += (int64_t)memory->regions.count * WORK_REGION;
    }
    shaper->work += memory->walls.count / WALLS_PER_WORK;
    return true;
}

// A box in XZ, to pass quickly over the walls that are far from a query.
typedef struct WallBox {
    Vec2 low, high;
} WallBox;

static inline WallBox wall_box_of(Vec2 a, Vec2 b, double margin) {
    return (WallBox){{min_d(a.x, b.x) - margin, min_d(a.z, b.z) - margin},
                     {max_d(a.x, b.x) + margin, max_d(a.z, b.z) + margin}};
}

static inline bool wall_box_holds(const WallBox* box, const Wall* wall) {
    return max_d(max_d(box->low.x - max_d(wall->from.x, wall->to.x), min_d(wall->from.x, wall->to.x) - box->high.x),
                 max_d(box->low.z - max_d(wall->from.z, wall->to.z), min_d(wall->from.z, wall->to.z) - box->high.z)) <=
           0;
}

Gap wend__walls_gap_at(const Polygon* polygon, WallRange range, Vec2 point, double limit) {
    const WallBox box = wall_box_of(point, point, limit);
    Gap gap = {limit * limit, point};
    for (uint32_t i = range.first; i < range.end; i++) {
        const Wall* wall = &polygon->memory->walls.items[i];
        if (wall_box_holds(&box, wall)) {
            const Vec2 nearest = vec2_lerp(wall->from, wall->to, vec2_project(wall->from, wall->to, point));
            const Vec2 away = vec2_sub(point, nearest);
            gap = vec2_dot(away, away) < gap.metres ? (Gap){vec2_dot(away, away), nearest} : gap;
        }
    }
    gap.metres = gap.metres < limit * limit ? sqrt(gap.metres) : limit;
    return gap;
}

double wend__walls_gap_along(const Polygon* polygon, WallRange range, Vec2 from, Vec2 to, double limit) {
    const WallBox box = wall_box_of(from, to, limit);
    for (uint32_t i = range.first; i < range.end; i++) {
        const Wall* wall = &polygon->memory->walls.items[i];
        if (!wall_box_holds(&box, wall)) {
            continue;
        }
        if (segments_cross(from, to, wall->from, wall->to, 0)) {
            return 0;
        }
        limit = min_d(
            limit, min_d(vec2_distance_to_segment(wall->from, from, to), vec2_distance_to_segment(wall->to, from, to)));
        limit = min_d(limit, min_d(vec2_distance_to_segment(from, wall->from, wall->to),
                                   vec2_distance_to_segment(to, wall->from, wall->to)));
    }
    return limit;
}

// A line from a point on a wall crosses that wall if it goes off to the wall's outer side.
bool wend__walls_cross(const Polygon* polygon, WallRange range, Vec2 from, Vec2 to) {
    const WallBox box = wall_box_of(from, to, polygon->touch);
    for (uint32_t i = range.first; i < range.end; i++) {
        const Wall* wall = &polygon->memory->walls.items[i];
        if (!wall_box_holds(&box, wall) || vec2_side(from, to, wall->from) * vec2_side(from, to, wall->to) >= 0) {
            continue;
        }
        const double touch = polygon->touch * vec2_distance(wall->from, wall->to);
        const double inside[2] = {vec2_side(wall->from, wall->to, from), vec2_side(wall->from, wall->to, to)};
        const double across = polygon->touch * vec2_distance(from, to);
        if (min_d(inside[0], inside[1]) < -touch && max_d(inside[0], inside[1]) > -touch &&
            min_d(fabs(vec2_side(from, to, wall->from)), fabs(vec2_side(from, to, wall->to))) > across) {
            return true;
        }
    }
    return false;
}
