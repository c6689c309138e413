// Deriving the portals. An edge between two regions of one layer names the region beyond it, and is a portal as it
// stands. Regions of different layers or tiles get a portal where their open edges overlap at the same heights.
#include "base/jobs.h"
#include "nav/ledges.h"

enum {
    MAX_CORNER_REGIONS = 32
};

// An open edge, which always lies along an axis, in one region.
typedef struct Opening {
    RegionRef ref;
    const Tile* tile;
    const Region* region;
    Edge edge;
    Vec2 center; // of the region
} Opening;

// The surface at a point of an opening, given in cells from the world's origin.
static double opening_height(const wend_navgrid* grid, const Opening* opening, Vec2 at) {
    const Vec2 inside = region_inside(opening->region, opening->center, tile_local(opening->tile, at));
    return wend__region_stored_height(grid, opening->tile, opening->region, inside);
}

static bool openings_meet_at(const wend_navgrid* grid, const Opening* a, const Opening* b, Vec2 at) {
    const double height = opening_height(grid, a, at);
    return fabs(height - opening_height(grid, b, at)) <= grid->metrics.skin + fabs(height) * 1.2e-7;
}

// The distance along an opening at which the heights are next compared: at each cell's side, or only at the end.
static double opening_next(double distance, double offset, double last, bool is_level) {
    return is_level ? last : min_d(floor_i(distance + offset) + 1 - offset, last);
}

// Adds a portal for each stretch along which `other` continues `own`.
static bool openings_connect(wend_navgrid* grid, const Opening* own, const Opening* other) {
    const Vec2 start = tile_xz(own->tile, own->edge.from);
    const Vec2 end = tile_xz(own->tile, own->edge.to);
    const Vec2 way = {(end.x > start.x) - (end.x < start.x), (end.z > start.z) - (end.z < start.z)};
    const Vec2 other_start = vec2_sub(tile_xz(other->tile, other->edge.from), start);
    const Vec2 other_end = vec2_sub(tile_xz(other->tile, other->edge.to), start);
    if (vec2_cross(way, other_start) != 0 || vec2_cross(way, other_end) != 0) {
        return true;
    }
    // A neighbour's edge runs the other way.
    const double last = min_d(vec2_dot(way, vec2_sub(end, start)), vec2_dot(way, other_start));
    const double offset = vec2_dot(way, start);
    const bool is_level = region_is_level(own->region) && region_is_level(other->region);
    Tile* tile = &grid->tiles.items[own->ref.tile];
    for (double from = max_d(0, vec2_dot(way, other_end)); from < last;) {
        double to = from;
        if (openings_meet_at(grid, own, other, vec2_add_scaled(start, way, from))) {
            while (to < last &&
                   openings_meet_at(grid, own, other,
                                    vec2_add_scaled(start, way, opening_next(to, offset, last, is_level)))) {
                to = opening_next(to, offset, last, is_level);
            }
        }
        const Portal portal = {grid_point_at(vec2_add_scaled(grid_point_xz(own->edge.from), way, to)),
                               grid_point_at(vec2_add_scaled(grid_point_xz(own->edge.from), way, from)),
                               other->ref.tile,
                               (uint16_t)other->ref.region,
                               false,
                               0};
        if (to > from && !ARRAY_PUSH(&grid->allocator, tile->portals, portal)) {
            return false;
        }
        from = opening_next(to, offset, last, is_level);
    }
    return true;
}

// The tile on the far side of an opening: the opening's own tile, unless it lies on the border.
static uint32_t opening_far_tile(const wend_navgrid* grid, const Opening* opening) {
    const Edge edge = opening->edge;
    const int32_t x = edge.from.x == edge.to.x ? (edge.to.x == TILE_UNITS) - (edge.to.x == 0) : 0;
    const int32_t z = edge.from.z == edge.to.z ? (edge.to.z == TILE_UNITS) - (edge.to.z == 0) : 0;
    return navgrid_tile_at(grid, opening->tile->x / TILE_CELLS + x, opening->tile->z / TILE_CELLS + z);
}

static bool opening_connect(wend_navgrid* grid, const Opening* own) {
    const uint32_t far_index = opening_far_tile(grid, own);
    if (far_index == NO_INDEX) {
        return true;
    }
    const Tile* far_tile = &grid->tiles.items[far_index];
    const Vec2 a = tile_local(far_tile, tile_xz(own->tile, own->edge.from));
    const Vec2 b = tile_local(far_tile, tile_xz(own->tile, own->edge.to));
    const double margin = 2 * grid->metrics.skin;
    for (uint32_t r = 0; r < far_tile->regions.count; r++) {
        const Region* region = &far_tile->regions.items[r];
        if (region->min.x > max_d(a.x, b.x) || region->max.x < min_d(a.x, b.x) || region->min.z > max_d(a.z, b.z) ||
            region->max.z < min_d(a.z, b.z) || region->low > own->region->high + margin ||
            region->high < own->region->low - margin) {
            continue;
        }
        for (uint32_t i = 0; i < region->corner_count; i++) {
            const Edge edge = region_edge(far_tile, region, i);
            if (edge.across != ACROSS_OPEN) {
                continue;
            }
            const Opening other = {{far_index, r}, far_tile, region, edge, wend__region_center(far_tile, region)};
            if (!openings_connect(grid, own, &other)) {
                return false;
            }
        }
    }
    return true;
}

// Turns about a corner from region to region within a tile, one way or the other, and says if that ends at a wall.
static bool corner_touches_wall(const Tile* tile, const Region* region, GridPoint at, bool forward) {
    for (uint32_t turns = 0; turns < MAX_CORNER_REGIONS; turns++) {
        const Corner* corners = tile->corners.items + region->first_corner;
        uint32_t i = 0;
        while (i < region->corner_count && !grid_point_equal(corners[i].at, at)) {
            i++;
        }
        if (i == region->corner_count) {
            break;
        }
        const uint16_t across = corners[forward ? i : (i > 0 ? i : region->corner_count) - 1U].across;
        if (across >= ACROSS_OPEN) {
            return across == ACROSS_WALL;
        }
        region = &tile->regions.items[across];
    }
    return false;
}

static void portal_find_walls(const Tile* tile, const Region* region, Portal* portal) {
    const bool left =
        corner_touches_wall(tile, region, portal->left, true) || corner_touches_wall(tile, region, portal->left, false);
    const bool right = corner_touches_wall(tile, region, portal->right, false) ||
                       corner_touches_wall(tile, region, portal->right, true);
    portal->walls = (uint8_t)((left ? WALL_ON_LEFT : 0) | (right ? WALL_ON_RIGHT : 0));
}

static bool region_connect(wend_navgrid* grid, RegionRef ref) {
    Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    const Vec2 center = wend__region_center(tile, region);
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Opening opening = {ref, tile, region, region_edge(tile, region, i), center};
        const Portal inner = {opening.edge.to, opening.edge.from, ref.tile, opening.edge.across, false, 0};
        if (opening.edge.across == ACROSS_OPEN
                ? !opening_connect(grid, &opening)
                : opening.edge.across != ACROSS_WALL && !ARRAY_PUSH(&grid->allocator, tile->portals, inner)) {
            return false;
        }
    }
    for (uint32_t i = region->first_portal; i < tile->portals.count; i++) {
        portal_find_walls(tile, region, &tile->portals.items[i]);
    }
    return true;
}

static bool region_touches_span(const Tile* tile, const Region* region, TileSpan span) {
    return tile->x + region->max.x >= span.x * TILE_CELLS && tile->z + region->max.z >= span.z * TILE_CELLS &&
           tile->x + region->min.x <= (span.x + (int32_t)span.width) * TILE_CELLS &&
           tile->z + region->min.z <= (span.z + (int32_t)span.depth) * TILE_CELLS;
}

bool wend__tile_reconnect(wend_navgrid* grid, uint32_t tile_index, const Tile* before, TileSpan changed) {
    Tile* tile = &grid->tiles.items[tile_index];
    tile->portals.count = 0;
    bool ok = before == NULL || ARRAY_RESERVE(&grid->allocator, tile->portals, before->portals.count);
    for (uint32_t r = 0; r < tile->regions.count && ok; r++) {
        Region* region = &tile->regions.items[r];
        region->first_portal = tile->portals.count;
        if (before == NULL || region_touches_span(tile, region, changed)) {
            ok = region_connect(grid, (RegionRef){tile_index, r});
        } else {
            const Region* old = &before->regions.items[r];
            for (uint32_t i = 0; i < old->portal_count && ok; i++) {
                ok = ARRAY_PUSH(&grid->allocator, tile->portals, before->portals.items[old->first_portal + i]);
            }
        }
        region->portal_count = (uint16_t)(tile->portals.count - region->first_portal);
    }
    return ok && ARRAY_RESIZE(&grid->allocator, tile->portals, tile->portals.count) &&
           wend__tile_find_ledges(grid, tile_index);
}

// Tiles may be connected in parallel: this writes only the tile's own portals and ledges, and reads none of its
// neighbours'.
bool wend__tile_connect(wend_navgrid* grid, uint32_t tile_index) {
    return wend__tile_reconnect(grid, tile_index, NULL, (TileSpan){0});
}

typedef struct Joining {
    wend_navgrid* grid;
    Tickets tickets; // tiles
    bool failed[MAX_TASKS];
} Joining;

static void joining_task(uint32_t task, void* data) {
    Joining* joining = data;
    for (uint32_t i = tickets_take(&joining->tickets); i < joining->grid->tiles.count && !joining->failed[task];
         i = tickets_take(&joining->tickets)) {
        joining->failed[task] = !wend__tile_connect(joining->grid, i);
    }
}

bool wend__navgrid_join_tiles(wend_navgrid* grid, const wend_jobs* jobs) {
    Joining joining = {.grid = grid};
    const uint32_t task_count = jobs_task_count(jobs, grid->tiles.count, 8);
    jobs_run(jobs, joining_task, &joining, task_count);
    bool ok = true;
    for (uint32_t i = 0; i < task_count; i++) {
        ok &= !joining.failed[i];
    }
    return ok && ARRAY_RESIZE(&grid->allocator, grid->tiles, grid->tiles.count) && wend__navgrid_label_parts(grid);
}
