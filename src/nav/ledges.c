// Finding the ledges that a body may step off. Each is a link edge of the drop kind, which belongs to the tile that it
// starts in.
//
// Points along the regions' rims are tried a few radii apart. From each, the body goes straight out until it is over
// lower ground, and then down. That way is proven against the baked level alone, so that a tile's ledges depend on
// nothing but its regions and its neighbours'. Doors and obstacles are tested when a ledge is used.
#include "nav/ledges.h"

#include "nav/locate.h"

// In radii: the most rim between two tries, and the least between two ledges to one region.
#define LEDGE_SPACING 4.0
#define LEAST_LEDGE_SPACING 2.0

enum {
    GAP_TRIES = 17 // for a gap in a railing, from the middle of a stretch of rim outward
};

// How far out the landing may be, in radii. The rims above and below are each a radius from the ledge's face.
static const double landing_distances[] = {2.2, 2.8, MAX_LEDGE_RADII};

// The highest ground at a point, in cells from the world's origin, that is within some heights.
static bool ground_find_highest(const wend_navgrid* grid, Vec2 at, Range heights, Location* ground) {
    const uint32_t index = navgrid_tile_at(grid, floor_i(at.x / TILE_CELLS), floor_i(at.z / TILE_CELLS));
    bool found = false;
    for (uint32_t r = 0; index != NO_INDEX && r < grid->tiles.items[index].regions.count; r++) {
        const Tile* tile = &grid->tiles.items[index];
        const Region* region = &tile->regions.items[r];
        const Vec2 local = tile_local(tile, at);
        if (region->low > heights.high || region->high < heights.low || local.x < region->min.x ||
            local.x > region->max.x || local.z < region->min.z || local.z > region->max.z ||
            !wend__region_holds(tile, region, local)) {
            continue;
        }
        const Location location = wend__region_locate(grid, (RegionRef){index, r}, local);
        if (location.position.y >= heights.low && location.position.y <= heights.high) {
            *ground = location;
            heights.low = location.position.y;
            found = true;
        }
    }
    return found;
}

typedef enum LedgeProof {
    LEDGE_NO_GROUND,
    LEDGE_BARRED,
    LEDGE_PROVEN
} LedgeProof;

static LedgeProof ledge_prove(const wend_navgrid* grid, const Location* from, Vec2 outward, LinkEdge* ledge) {
    LedgeProof proof = LEDGE_NO_GROUND;
    const BodyMetrics* metrics = &grid->metrics;
    const wend_level* level = grid->live != NULL ? &grid->live->overlay->props.bare : grid->level;
    const Range below = {from->position.y - grid->body.drop - metrics->skin, from->position.y - metrics->step};
    for (size_t i = 0; i < sizeof landing_distances / sizeof *landing_distances; i++) {
        const Vec2 at = vec2_add_scaled(from->at, outward, landing_distances[i] * metrics->radius / grid->cell);
        Location to;
        if (!ground_find_highest(grid, at, below, &to)) {
            continue;
        }
        const LinkArc arc = {vec_round(from->position), vec_round(to.position), WEND_LINK_DROP, 0, NULL};
        if (!wend__link_arc_is_near(&arc, 0, level_shapes(level), (Range){metrics->axis_low, metrics->axis_high},
                                    metrics_way_radius(metrics))) {
            const Vec way = vec_sub(to.position, from->position);
            *ledge =
                (LinkEdge){.portal = {.tile = to.region.tile, .region = (uint16_t)to.region.region, .is_link = true},
                           .from = *from,
                           .to = to,
                           .arc = arc,
                           .link = {LEDGE_LINK_ID},
                           .cost = (float)(vec2_length(vec2_xz(way)) - way.y),
                           .duration = (float)wend__link_usual_seconds(WEND_LINK_DROP, way),
                           .usable = true};
            return LEDGE_PROVEN;
        }
        proof = LEDGE_BARRED;
    }
    return proof;
}

// Whether a ledge adds nothing to the last that was found.
static bool ledge_repeats(const wend_navgrid* grid, const Tile* tile, const LinkEdge* ledge) {
    const LinkEdge* last = tile->ledges.count > 0 ? &tile->ledges.items[tile->ledges.count - 1] : NULL;
    return last != NULL && region_ref_equal(last->from.region, ledge->from.region) &&
           region_ref_equal(last->to.region, ledge->to.region) &&
           vec_distance(last->to.position, ledge->to.position) < LEAST_LEDGE_SPACING * grid->metrics.radius;
}

static bool edge_find_ledges(wend_navgrid* grid, RegionRef ref, Edge edge) {
    Tile* tile = &grid->tiles.items[ref.tile];
    const Vec2 start = grid_point_xz(edge.from);
    const Vec2 along = vec2_sub(grid_point_xz(edge.to), start);
    const Vec2 outward = vec2_unit((Vec2){along.z, -along.x});
    const int32_t count = ceil_i(vec2_length(along) * grid->cell / (LEDGE_SPACING * grid->metrics.radius));
    for (int32_t i = 0; i < count; i++) {
        LinkEdge ledge;
        LedgeProof proof = LEDGE_BARRED;
        for (int32_t k = 0; k < GAP_TRIES && proof == LEDGE_BARRED; k++) {
            const int32_t aside = k % 2 == 0 ? k / 2 : -(k + 1) / 2;
            const double share = (i + 0.5 + (double)aside / GAP_TRIES) / count;
            const Location rim = wend__region_locate(grid, ref, vec2_add_scaled(start, along, share));
            const Location from = wend__location_inward(grid, &rim);
            proof = ledge_prove(grid, &from, outward, &ledge);
        }
        if (proof == LEDGE_PROVEN && !ledge_repeats(grid, tile, &ledge) &&
            !ARRAY_PUSH(&grid->allocator, tile->ledges, ledge)) {
            return false;
        }
    }
    return true;
}

bool wend__tile_find_ledges(wend_navgrid* grid, uint32_t index) {
    Tile* tile = &grid->tiles.items[index];
    tile->ledges.count = 0;
    for (uint32_t r = 0; r < tile->regions.count && navgrid_has_ledges(grid); r++) {
        const Region* region = &tile->regions.items[r];
        for (uint32_t i = 0; i < region->corner_count; i++) {
            const Edge edge = region_edge(tile, region, i);
            if (edge.across >= ACROSS_OPEN && !edge_find_ledges(grid, (RegionRef){index, r}, edge)) {
                return false;
            }
        }
    }
    return ARRAY_RESIZE(&grid->allocator, tile->ledges, tile->ledges.count);
}

void wend__tile_mark_ledge_parts(wend_navgrid* grid, uint32_t index) {
    const Tile* tile = &grid->tiles.items[index];
    for (uint32_t i = 0; i < tile->ledges.count; i++) {
        const uint32_t from = region_merged_part(grid, tile->ledges.items[i].from.region);
        const uint32_t to = region_merged_part(grid, tile->ledges.items[i].to.region);
        WEND_ASSERT(from < grid->part_ledges.count && to < grid->part_ledges.count);
        if (from != to) {
            grid->part_ledges.items[from] |= PART_LEDGE_OUT;
            grid->part_ledges.items[to] |= PART_LEDGE_IN;
        }
    }
}

const LinkEdge* wend__navgrid_ledge_at(const wend_navgrid* grid, Vec point) {
    const double reach = 10 * grid->metrics.skin + vec_rounding(point);
    const TileSpan span =
        navgrid_tiles_within(grid, vec_sub(point, (Vec){reach, 0, reach}), vec_add(point, (Vec){reach, 0, reach}));
    for (uint32_t place = 0; place < span.width * span.depth; place++) {
        const uint32_t index = navgrid_span_tile(grid, span, place);
        for (uint32_t i = 0; index != NO_INDEX && i < grid->tiles.items[index].ledges.count; i++) {
            const LinkEdge* ledge = &grid->tiles.items[index].ledges.items[i];
            if (vec_distance(ledge->from.position, point) <= reach) {
                return ledge;
            }
        }
    }
    return NULL;
}
