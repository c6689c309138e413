// Random places, spread evenly by area: one number picks a piece, a region of that piece and a triangle of that region.
#include "base/random.h"
#include "nav/locate.h"

enum {
    LIVE_TRIES = 64
};

// The first piece of a part, or of the next part if it has none.
static uint32_t first_piece_of_part(const wend_navgrid* grid, uint32_t part) {
    uint32_t low = 0;
    for (uint32_t high = grid->pieces.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (grid->pieces.items[middle].part < part) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static double area_before_piece(const wend_navgrid* grid, uint32_t piece) {
    return piece > 0 ? grid->pieces.items[piece - 1].area_end : 0;
}

double wend__navgrid_part_area(const wend_navgrid* grid, uint32_t part) {
    const double cells = area_before_piece(grid, first_piece_of_part(grid, part + 1)) -
                         area_before_piece(grid, first_piece_of_part(grid, part));
    return cells * grid->cell * grid->cell;
}

// A point in the triangle of a region's fan that holds `area` square cells into it.
static Vec2 region_random_point(const Tile* tile, const Region* region, double area, uint64_t* seed) {
    const Vec2 apex = grid_point_xz(region_edge(tile, region, 0).from);
    Edge edge = {0};
    for (uint32_t i = 1; i + 1 < region->corner_count && area >= 0; i++) {
        edge = region_edge(tile, region, i);
        area -= vec2_side(apex, grid_point_xz(edge.from), grid_point_xz(edge.to)) / 2;
    }
    const Vec2 base = vec2_lerp(grid_point_xz(edge.from), grid_point_xz(edge.to), random_unit(seed));
    return vec2_lerp(apex, base, sqrt(random_unit(seed)));
}

// Draws from the pieces from `first` up to `end`.
static bool pieces_draw(const wend_navgrid* grid, uint32_t first, uint32_t end, uint64_t* seed, wend_place* place) {
    if (first == end) {
        return false;
    }
    const double start = area_before_piece(grid, first);
    double area = start + random_unit(seed) * (area_before_piece(grid, end) - start);
    for (uint32_t last = end - 1; first < last;) {
        const uint32_t middle = first + (last - first) / 2;
        if (grid->pieces.items[middle].area_end <= area) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    WEND_ASSERT(first < grid->pieces.count);
    const Piece piece = grid->pieces.items[first];
    const Tile* tile = &grid->tiles.items[piece.tile];
    area -= area_before_piece(grid, first);
    RegionRef ref = {piece.tile, 0};
    double into_region = 0;
    for (uint32_t i = 0; i < tile->regions.count && area >= 0; i++) {
        if (tile->regions.items[i].part == piece.part) {
            ref.region = i;
            into_region = area;
            area -= wend__region_area(tile, &tile->regions.items[i]);
        }
    }
    const Location location =
        wend__region_locate(grid, ref, region_random_point(tile, navgrid_region(grid, ref), into_region, seed));
    *place = location_export(grid, &location);
    return true;
}

// A navgrid that has changed draws from its base, until the place is still walkable.
static bool navgrid_draw(const wend_navgrid* grid, uint32_t first, uint32_t end, uint64_t* seed, wend_place* place) {
    if (!navgrid_has_changed(grid)) {
        return pieces_draw(grid, first, end, seed, place);
    }
    wend_place drawn;
    for (uint32_t i = 0; i < LIVE_TRIES && pieces_draw(grid->live->base, first, end, seed, &drawn); i++) {
        if (wend_navgrid_ground(grid, drawn.position, grid->body.step, place)) {
            return true;
        }
    }
    return false;
}

// Draws from all the ground that some rules allow, in one pass over every region. With NO_INDEX, any part will do.
static bool navgrid_draw_slowly(const wend_navgrid* grid, const Rules* rules, uint32_t part, uint64_t* seed,
                                wend_place* place) {
    double total = 0;
    RegionRef chosen = {0};
    for (uint32_t t = 0; t < grid->tiles.count; t++) {
        const Tile* tile = &grid->tiles.items[t];
        for (uint32_t r = 0; r < tile->regions.count; r++) {
            if (travel_is_allowed(region_cost(grid, rules, (RegionRef){t, r}), (TravelCost){0}) &&
                (part == NO_INDEX || tile->regions.items[r].part == part)) {
                const double area = wend__region_area(tile, &tile->regions.items[r]);
                total += area;
                chosen = random_unit(seed) * total <= area ? (RegionRef){t, r} : chosen;
            }
        }
    }
    if (total > 0) {
        const Tile* tile = &grid->tiles.items[chosen.tile];
        const Region* region = navgrid_region(grid, chosen);
        const double area = random_unit(seed) * wend__region_area(tile, region);
        const Location location = wend__region_locate(grid, chosen, region_random_point(tile, region, area, seed));
        *place = location_export(grid, &location);
    }
    return total > 0;
}

// A streamed navgrid has no pieces, and draws from the sectors that are there.
bool wend_navgrid_random(const wend_navgrid* navgrid, uint64_t* seed, wend_place* place) {
    if (navgrid == NULL || seed == NULL || place == NULL) {
        return false;
    }
    return level_is_streamed(navgrid->level) ? navgrid_draw_slowly(navgrid, &(Rules){0}, NO_INDEX, seed, place)
                                             : navgrid_draw(navgrid, 0, navgrid->pieces.count, seed, place);
}

bool wend_navgrid_random_reachable(const wend_navgrid* navgrid, wend_vec3 from, uint64_t* seed, wend_place* place) {
    Location start;
    if (navgrid == NULL || seed == NULL || place == NULL ||
        !wend__navgrid_locate(navgrid, vec_from(from), SNAP_REACH, &start)) {
        return false;
    }
    const uint32_t part = navgrid_region(navgrid, start.region)->part;
    return level_is_streamed(navgrid->level) ? navgrid_draw_slowly(navgrid, &(Rules){0}, part, seed, place)
                                             : navgrid_draw(navgrid, first_piece_of_part(navgrid, part),
                                                            first_piece_of_part(navgrid, part + 1), seed, place);
}

bool wend_navgrid_random_filtered(const wend_navgrid* navgrid, wend_filter filter, uint64_t* seed, wend_place* place) {
    if (navgrid == NULL || seed == NULL || place == NULL || !navgrid_has_filter(navgrid, filter)) {
        return false;
    }
    wend_place drawn = {0};
    for (uint32_t i = 0; i < LIVE_TRIES && wend_navgrid_random(navgrid, seed, &drawn); i++) {
        if (wend_navgrid_nearest_filtered(navgrid, drawn.position, (float)navgrid->metrics.skin, filter, place)) {
            return true;
        }
    }
    return navgrid_draw_slowly(navgrid, &(Rules){.filter = (uint32_t)filter.id}, NO_INDEX, seed, place);
}
