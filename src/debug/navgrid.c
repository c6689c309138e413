// Drawing a navgrid. A region that is not flat is cut into squares, ever smaller, until each piece lies on its surface.
#include "base/polygon.h"
#include "debug/draw.h"

// A region's corners are grid points, so it has no more than lie round a tile. Clipping to a square adds four.
enum {
    MAX_PIECE_CORNERS = 4 * TILE_CELLS + 4
};

typedef struct RegionDrawing {
    Pen* pen;
    const wend_navgrid* grid;
    const Tile* tile;
    const Region* region;
    Vec2 center;
    uint32_t id; // the region's merged part, or its kind of area
} RegionDrawing;

// A convex piece of the region, relative to the tile.
typedef struct FlatPolygon {
    Vec2 corners[MAX_PIECE_CORNERS];
    uint32_t count;
} FlatPolygon;

static wend_color part_color(uint32_t part, uint8_t alpha) {
    static const wend_color colors[] = {{0, 170, 255, 0},  {255, 140, 40, 0}, {190, 90, 255, 0},  {40, 210, 150, 0},
                                        {255, 90, 170, 0}, {200, 210, 40, 0}, {110, 110, 255, 0}, {180, 120, 70, 0}};
    const uint32_t others = sizeof colors / sizeof *colors - 1;
    wend_color color = colors[part == 0 ? 0 : 1 + (part - 1) % others]; // the largest part has a colour of its own
    color.a = alpha;
    return color;
}

static Vec drawing_point(const RegionDrawing* drawing, Vec2 at) {
    const Tile* tile = drawing->tile;
    const double height = wend__region_height_range(drawing->grid, tile, drawing->region,
                                                    region_inside(drawing->region, drawing->center, at))
                              .surface;
    return navgrid_position(drawing->grid, (Vec2){tile->x + at.x, tile->z + at.z}, height + drawing->pen->draw->lift);
}

// Whether the straight line between two points of the region stays near its surface, judged a cell at a time.
static bool drawing_line_fits(const RegionDrawing* drawing, Vec2 a, Vec2 b) {
    if (region_is_level(drawing->region)) {
        return true;
    }
    const Range ends = {drawing_point(drawing, a).y, drawing_point(drawing, b).y};
    const int32_t steps = ceil_i(vec2_distance(a, b));
    for (int32_t i = 1; i < steps; i++) {
        const double t = (double)i / steps;
        if (fabs(drawing_point(drawing, vec2_lerp(a, b, t)).y - (ends.low + (ends.high - ends.low) * t)) >
            drawing->grid->metrics.tolerance / 2) {
            return false;
        }
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): halves a line of under 100 cells until it is one cell long
static void drawing_add_line(const RegionDrawing* drawing, Vec2 a, Vec2 b) {
    if (drawing_line_fits(drawing, a, b)) {
        wend__pen_line(drawing->pen, drawing_point(drawing, a), drawing_point(drawing, b),
                       part_color(drawing->id, 255));
    } else {
        drawing_add_line(drawing, a, vec2_lerp(a, b, 0.5));
        drawing_add_line(drawing, vec2_lerp(a, b, 0.5), b);
    }
}

// Draws the stretches of an edge that no portal covers, which are where the navgrid ends.
static void drawing_add_edge(const RegionDrawing* drawing, Edge edge) {
    Vec2 from = grid_point_xz(edge.from);
    const Vec2 to = grid_point_xz(edge.to);
    while (!vec2_equal(from, to)) {
        Vec2 wall_end = to;
        Vec2 next = to;
        for (uint32_t i = 0; i < drawing->region->portal_count; i++) {
            const Portal* portal = &drawing->tile->portals.items[drawing->region->first_portal + i];
            const Vec2 start = grid_point_xz(portal->right);
            if (region_cost(drawing->grid, &(Rules){0}, portal_target(portal)).door == NO_INDEX &&
                vec2_side(from, to, start) == 0 && vec2_side(from, to, grid_point_xz(portal->left)) == 0 &&
                vec2_dot(vec2_sub(start, from), vec2_sub(to, from)) >= 0 &&
                vec2_distance(from, start) < vec2_distance(from, wall_end)) {
                wall_end = start;
                next = grid_point_xz(portal->left);
            }
        }
        if (!vec2_equal(from, wall_end)) {
            drawing_add_line(drawing, from, wall_end);
        }
        from = next;
    }
}

static void flat_polygon_clip(const FlatPolygon* polygon, Vec2 normal, double limit, FlatPolygon* kept) {
    kept->count = polygon_clip(polygon->corners, polygon->count, normal, limit, kept->corners, MAX_PIECE_CORNERS);
}

static bool drawing_polygon_fits(const RegionDrawing* drawing, const FlatPolygon* polygon) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        const Vec2 corner = polygon->corners[i];
        const Vec2 next = polygon->corners[(i + 1) % polygon->count];
        if (!drawing_line_fits(drawing, corner, next) ||
            !drawing_line_fits(drawing, polygon->corners[0], vec2_lerp(corner, next, 0.5))) {
            return false;
        }
    }
    return true;
}

// Puts the part of the region that lies in a rectangle in the first of two polygons.
static void drawing_cut(const RegionDrawing* drawing, CellCorner min, CellCorner max, FlatPolygon* polygons) {
    WEND_ASSERT(drawing->region->corner_count <= MAX_PIECE_CORNERS - 4);
    polygons[0].count = drawing->region->corner_count;
    for (uint32_t i = 0; i < polygons[0].count; i++) {
        polygons[0].corners[i] = grid_point_xz(region_edge(drawing->tile, drawing->region, i).from);
    }
    flat_polygon_clip(&polygons[0], (Vec2){1, 0}, max.x, &polygons[1]);
    flat_polygon_clip(&polygons[1], (Vec2){-1, 0}, -min.x, &polygons[0]);
    flat_polygon_clip(&polygons[0], (Vec2){0, 1}, max.z, &polygons[1]);
    flat_polygon_clip(&polygons[1], (Vec2){0, -1}, -min.z, &polygons[0]);
}

// Draws what lies in a rectangle of whole cells, whose longer side is halved while that does not fit. Every depth uses
// the same two polygons, since a pair for each would overflow a small stack.
// NOLINTNEXTLINE(misc-no-recursion): at most twelve halvings
static void drawing_add_rectangle(const RegionDrawing* drawing, CellCorner min, CellCorner max, FlatPolygon* scratch) {
    drawing_cut(drawing, min, max, scratch);
    const FlatPolygon* polygon = &scratch[0];
    const bool wide = max.x - min.x >= max.z - min.z;
    if (polygon->count < 3) {
        return;
    }
    if ((max.x - min.x <= 1 && max.z - min.z <= 1) || drawing_polygon_fits(drawing, polygon)) {
        const Vec first = drawing_point(drawing, polygon->corners[0]);
        for (uint32_t i = 2; i < polygon->count; i++) {
            if (vec2_side(polygon->corners[0], polygon->corners[i - 1], polygon->corners[i]) > 1e-9) {
                wend__pen_triangle(drawing->pen, first, drawing_point(drawing, polygon->corners[i]),
                                   drawing_point(drawing, polygon->corners[i - 1]), part_color(drawing->id, 90),
                                   drawing->id);
            }
        }
        return;
    }
    const uint8_t middle = (uint8_t)(wide ? (min.x + max.x) / 2 : (min.z + max.z) / 2);
    drawing_add_rectangle(drawing, min, wide ? (CellCorner){middle, max.z} : (CellCorner){max.x, middle}, scratch);
    drawing_add_rectangle(drawing, wide ? (CellCorner){middle, min.z} : (CellCorner){min.x, middle}, max, scratch);
}

static void draw_region(Pen* pen, const wend_navgrid* grid, RegionRef ref, uint32_t id) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = navgrid_region(grid, ref);
    const double lift = pen->draw->lift;
    if (!pen_sees(pen, bounds_around(navgrid_position(grid, (Vec2){tile->x + region->min.x, tile->z + region->min.z},
                                                      region->low + lift),
                                     navgrid_position(grid, (Vec2){tile->x + region->max.x, tile->z + region->max.z},
                                                      region->high + lift)))) {
        return;
    }
    const RegionDrawing drawing = {pen, grid, tile, region, wend__region_center(tile, region), id};
    for (uint32_t i = 0; i < region->corner_count && pen_draws(pen, WEND_DEBUG_NAVGRID_EDGES); i++) {
        drawing_add_edge(&drawing, region_edge(tile, region, i));
    }
    if (pen_draws(pen, WEND_DEBUG_NAVGRID_FACES) || pen_draws(pen, WEND_DEBUG_AREAS)) {
        FlatPolygon scratch[2];
        drawing_add_rectangle(&drawing, region->min, region->max, scratch);
    }
}

void wend_debug_draw_navgrid(const wend_debug_draw* draw, const wend_navgrid* navgrid) {
    Pen pen;
    if (navgrid == NULL || !wend__pen_begin(&pen, draw, WEND_DEBUG_NAVGRID_EDGES | WEND_DEBUG_NAVGRID_FACES)) {
        return;
    }
    const TileSpan span = navgrid_tiles_within(navgrid, vec_from(draw->cull.min), vec_from(draw->cull.max));
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const uint32_t index = navgrid_span_tile(navgrid, span, i);
        for (uint32_t r = 0; index != NO_INDEX && r < navgrid->tiles.items[index].regions.count; r++) {
            const RegionRef ref = {index, r};
            if (region_cost(navgrid, &(Rules){0}, ref).door == NO_INDEX) {
                draw_region(&pen, navgrid, ref, region_merged_part(navgrid, ref));
            }
        }
    }
    wend__pen_end(&pen);
}

void wend__draw_areas(Pen* pen, const wend_navgrid* grid) {
    const Live* live = grid->live;
    WEND_ASSERT(live != NULL);
    for (uint32_t i = 0; i < live->rebaked.count; i++) {
        const uint32_t tile = live->rebaked.items[i];
        const Zones* zones = &live->notes.items[tile].zones;
        for (uint32_t r = 0; r < zones->count; r++) {
            if (zones->items[r].area != 0) {
                draw_region(pen, grid, (RegionRef){tile, r}, zones->items[r].area);
            }
        }
    }
}
