// Keeping the radius from drops.
//
// A drop is a stretch of a support's rim beyond which no other support lies within a cell and a step. Measuring from
// the rim itself, and not from the last sample before it, is what keeps narrow decks open at every angle.
//
// Each rim is followed a cell's length at a time and probed just outside. The cells within the radius of a drop are
// clipped or blocked, which does the job of Recast's erosion. As in clearance.c, the exact cuts come first.
#include "bake/cell_group.h"
#include "bake/clip.h"

enum {
    DROP_BISECTIONS = 4
};

// Cells that count as "just" inside or outside a rim.
#define RIM_NUDGE 0.01

typedef struct Rim {
    const Surface* surface;
    Vec2 from;
    Vec2 along, outward; // unit
    bool out_of_memory;
    double window; // metres above and below in which the rim matters to a cell
} Rim;

static Vec2 rim_point(const Rim* rim, double distance) {
    return vec2_add_scaled(rim->from, rim->along, distance);
}

// Whether there is support within a cell of a point, in one direction.
static bool support_lies_toward(const Field* field, Vec2 at, Vec2 way, Range heights) {
    static const double distances[] = {RIM_NUDGE, 1, 0.5, 0.75, 0.25};
    for (size_t i = 0; i < sizeof distances / sizeof *distances; i++) {
        if (wend__field_probe(field, vec2_add_scaled(at, way, distances[i]), heights) != NULL) {
            return true;
        }
    }
    return false;
}

static bool rim_is_drop(const Field* field, const Rim* rim, double distance) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Vec2 at = rim_point(rim, distance);
    const double height = surface_height(rim->surface, at);
    const Range step = {height - metrics->step - 2 * metrics->skin, height + metrics->step + 2 * metrics->skin};
    if (support_lies_toward(field, at, rim->outward, step)) {
        return false;
    }
    // The far side of a crack, where another crack opens into it.
    const Vec2 beyond = vec2_add_scaled(at, rim->outward, 1);
    if (support_lies_toward(field, beyond, rim->along, step) &&
        support_lies_toward(field, beyond, vec2_scale(rim->along, -1), step)) {
        return false;
    }
    // The rim of something buried, such as the underside of a hollow slab, is no drop.
    const Vec2 inside = vec2_add_scaled(at, rim->outward, -RIM_NUDGE);
    const double cover = min_d(metrics->headroom, 2 * rim->window + metrics->radius * metrics->gradient);
    const double base = surface_height(rim->surface, inside);
    return wend__field_probe(field, inside, (Range){base + metrics->skin, base + cover}) == NULL;
}

static double cell_squared_distance_to_point(Vec2 cell, Vec2 point) {
    const Vec2 gap = {max_d(0, fabs(point.x - cell.x - 0.5) - 0.5), max_d(0, fabs(point.z - cell.z - 0.5) - 0.5)};
    return vec2_dot(gap, gap);
}

// The segment is no longer than a cell, so if it crosses the cell one of its ends is near.
static bool cell_is_near_segment(Vec2 cell, Vec2 a, Vec2 b, double reach) {
    const double squared = min_d(cell_squared_distance_to_point(cell, a), cell_squared_distance_to_point(cell, b));
    if (squared < reach * reach || squared > reach * reach + 0.25) {
        return squared < reach * reach;
    }
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 corner = {cell.x + (i & 1U), cell.z + (i >> 1U)};
        if (vec2_distance(corner, vec2_lerp(a, b, vec2_project(a, b, corner))) < reach) {
            return true;
        }
    }
    return false;
}

// What the line that faces along `normal` and touches a stretch leaves to spare at the corners of a cell, in metres.
static void stretch_find_spares(const Field* field, Vec2 first, Vec2 a, Vec2 b, Vec2 normal, double spares[4]) {
    const double at_first = vec2_dot(normal, first) - max_d(vec2_dot(normal, a), vec2_dot(normal, b)) - field->radius;
    for (uint32_t i = 0; i < 4; i++) {
        spares[i] = (at_first + normal.x * (i & 1U) + normal.z * (i >> 1U)) * field->grid->cell;
    }
}

// Keeps a cell the radius from a stretch, by the line that faces a point. False if nothing is left of the cell.
static bool cell_keep_from_stretch(const Field* field, Cell* cell, Vec2 first, Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 normal = vec2_unit(vec2_sub(point, vec2_lerp(a, b, vec2_project(a, b, point))));
    double spares[4];
    stretch_find_spares(field, first, a, b, normal, spares);
    return wend__cell_keep_behind(field, cell, spares, 0);
}

// Whether all of a cell's polygon is the radius from a stretch. The stretch must not cross the polygon.
static bool polygon_is_far_from_stretch(const Field* field, const CellPolygon* polygon, Vec2 first, Vec2 a, Vec2 b) {
    const Vec2 from = vec2_sub(a, first);
    const Vec2 to = vec2_sub(b, first);
    double least = INFINITY;
    Vec2 before = polygon->points[polygon->count - 1];
    for (uint32_t i = 0; i < polygon->count; i++) {
        const Vec2 point = polygon->points[i];
        least = min_d(least, min_d(vec2_distance_to_segment(point, from, to),
                                   min_d(vec2_distance_to_segment(from, before, point),
                                         vec2_distance_to_segment(to, before, point))));
        before = point;
    }
    return least >= field->radius;
}

static void cell_erode_late(Field* field, const LateTest* test) {
    Cell* cell = &field->cells.items[test->cell];
    if (cell->state != CELL_WALKABLE) {
        return;
    }
    const Vec2 first = field_cell_corner(field, test->cell);
    const CellPolygon polygon = wend__cell_polygon(cell);
    Vec2 middle = first;
    for (uint32_t i = 0; i < polygon.count; i++) {
        middle = vec2_add_scaled(middle, polygon.points[i], 1.0 / polygon.count);
    }
    if (!polygon_is_far_from_stretch(field, &polygon, first, test->from, test->to) &&
        !cell_keep_from_stretch(field, cell, first, test->from, test->to, middle)) {
        wend__field_block_cell(field, test->cell);
    }
}

// Keeps the current cell of a walk the radius from a stretch, now if it lies beside the stretch, and otherwise later.
static void cell_erode(const CellGroupWalk* walk, uint32_t bits, Rim* rim, Vec2 a, Vec2 b) {
    Field* field = walk->field;
    Cell* cell = cell_group_cell(walk, bits);
    const Vec2 first = cell_group_cell_corner(walk, bits);
    const Vec2 middle = {first.x + 0.5, first.z + 0.5};
    const double share = vec2_project(a, b, middle);
    if (vec2_distance(middle, vec2_lerp(a, b, share)) < field->radius - HALF_DIAGONAL ||
        (share > 0 && share < 1 && !cell_keep_from_stretch(field, cell, first, a, b, middle))) {
        cell_group_block_cell(walk, bits);
    } else if (share == 0 || share == 1) {
        rim->out_of_memory |=
            !ARRAY_PUSH(field->allocator, field->late_tests,
                        (LateTest){.cell = (uint32_t)(cell - field->cells.items), .from = a, .to = b});
    }
}

// Whether a cell's polygon is the radius from a rim's line, as it is where a wall on the rim has clipped it.
static bool cell_is_inside_rim(const Field* field, const Cell* cell, Vec2 first, const Rim* rim) {
    const Vec2 inward = vec2_scale(rim->outward, -1);
    return vec2_dot(inward, vec2_sub(first, rim->from)) + cell_least_along(cell, inward) >= field->radius;
}

// Whether any walkable cell is within the radius of a stretch. With `block`, it keeps all such cells from the stretch.
static bool rim_reaches_cells(Field* field, Rim* rim, Range stretch, bool block) {
    const Vec2 a = rim_point(rim, stretch.low);
    const Vec2 b = rim_point(rim, stretch.high);
    const double height = surface_height(rim->surface, vec2_lerp(a, b, 0.5));
    const Range heights = {height - rim->window, height + rim->window};
    const CellRect cells = field_cells_near(field, (Vec2){min_d(a.x, b.x), min_d(a.z, b.z)},
                                            (Vec2){max_d(a.x, b.x), max_d(a.z, b.z)}, field->radius);
    bool reaches = false;
    for (CellGroupWalk walk = cell_group_walk(field, cells, heights); (block || !reaches) && cell_group_next(&walk);) {
        for (uint32_t bits = walk.cells; bits != 0 && (block || !reaches); bits &= bits - 1) {
            const Cell* cell = cell_group_cell(&walk, bits);
            if (cell->min <= heights.high && cell->max >= heights.low &&
                !cell_is_inside_rim(field, cell, cell_group_cell_corner(&walk, bits), rim) &&
                cell_is_near_segment(cell_group_cell_corner(&walk, bits), a, b, field->radius)) {
                reaches = true;
                if (block) {
                    cell_erode(&walk, bits, rim, a, b);
                }
            }
        }
    }
    return reaches;
}

// Blocks the cells near as much of a stretch as is a drop. The stretch is no longer than a cell.
static void rim_erode_stretch(Field* field, Rim* rim, Range stretch, bool starts_as_drop, bool ends_as_drop) {
    if (starts_as_drop != ends_as_drop) {
        Range change = stretch;
        for (uint32_t i = 0; i < DROP_BISECTIONS; i++) {
            const double middle = (change.low + change.high) / 2;
            *(rim_is_drop(field, rim, middle) == starts_as_drop ? &change.low : &change.high) = middle;
        }
        rim_reaches_cells(field, rim,
                          starts_as_drop ? (Range){stretch.low, change.high} : (Range){change.low, stretch.high}, true);
    } else if (starts_as_drop) {
        rim_reaches_cells(field, rim, stretch, true);
    }
}

// Narrows `stretch` to where a coordinate lies within the radius of the tile.
static void rim_clip(const Field* field, double start, double rate, Range* stretch) {
    const Range wanted = {field->apron - field->radius, field->apron + TILE_CELLS + field->radius};
    if (fabs(rate) > 1e-12) {
        const double a = (wanted.low - start) / rate;
        const double b = (wanted.high - start) / rate;
        *stretch = (Range){max_d(stretch->low, min_d(a, b)), min_d(stretch->high, max_d(a, b))};
    } else if (start < wanted.low || start > wanted.high) {
        stretch->high = -INFINITY;
    }
}

// False if memory ran out.
static bool edge_erode_at_drops(Field* field, const Surface* surface, Vec2 from, Vec2 to) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const double length = vec2_distance(from, to);
    if (length <= 2 * RIM_NUDGE) {
        return true;
    }
    const Vec2 along = {(to.x - from.x) / length, (to.z - from.z) / length};
    Rim rim = {surface, from,
               along,   {along.z, -along.x},
               false,   max_d(metrics->step, metrics->radius * metrics->gradient) + 2 * metrics->skin};
    Range near_tile = {RIM_NUDGE, length - RIM_NUDGE};
    rim_clip(field, from.x, along.x, &near_tile);
    rim_clip(field, from.z, along.z, &near_tile);
    bool known = false; // whether the stretch before has told if this one starts as a drop
    bool is_drop = false;
    for (Range stretch = {0, near_tile.low}; stretch.high < near_tile.high;) {
        stretch = (Range){stretch.high, min_d(stretch.high + 1, near_tile.high)};
        if (!rim_reaches_cells(field, &rim, stretch, false)) {
            known = false;
            continue;
        }
        const bool starts_as_drop = known ? is_drop : rim_is_drop(field, &rim, stretch.low);
        is_drop = rim_is_drop(field, &rim, stretch.high);
        known = true;
        rim_erode_stretch(field, &rim, stretch, starts_as_drop, is_drop);
    }
    return !rim.out_of_memory;
}

// The ends of a triangle's edge, in the order in which its surface runs.
static void triangle_edge(const Field* field, uint32_t key, Vec ends[2]) {
    const Surface* surface = &field->surfaces.items[key / 4];
    for (uint32_t i = 0; i < 2; i++) {
        const Vec2 at = field->surface_corners.items[surface->first_corner + (key % 4 + i) % 3];
        ends[i] = (Vec){at.x, surface_height(surface, at), at.z};
    }
}

// If the hash table has an edge that runs back along this one, marks both as joined. Otherwise adds this edge to it.
static void triangle_edge_join(Field* field, uint32_t key, uint32_t mask) {
    Vec own[2];
    triangle_edge(field, key, own);
    const uint32_t hash = (uint32_t)(int64_t)((own[0].x + own[1].x) * 4099 + (own[0].z + own[1].z) * 65599);
    uint32_t slot = hash * 0x9E3779B1U >> 8U;
    for (; field->rim_table.items[slot & mask] != NO_INDEX; slot++) {
        const uint32_t other_key = field->rim_table.items[slot & mask];
        Vec other[2];
        triangle_edge(field, other_key, other);
        const double skin = field->grid->metrics.skin;
        if (vec2_equal(vec2_xz(own[0]), vec2_xz(other[1])) && vec2_equal(vec2_xz(own[1]), vec2_xz(other[0])) &&
            fabs(own[0].y - other[1].y) < skin && fabs(own[1].y - other[0].y) < skin) {
            field->surfaces.items[key / 4].joined |= 1U << key % 4;
            field->surfaces.items[other_key / 4].joined |= 1U << other_key % 4;
            return;
        }
    }
    field->rim_table.items[slot & mask] = key;
}

// Most edges in a mesh only join two supports. Finding those first spares them the probes.
static bool triangles_find_joins(Field* field) {
    uint64_t size = 16;
    while (size < 6 * (uint64_t)field->surfaces.count) {
        size *= 2;
    }
    if (!ARRAY_RESERVE(field->allocator, field->rim_table, size)) {
        return false;
    }
    memset(field->rim_table.items, 0xFF, (size_t)size * sizeof(uint32_t));
    for (uint32_t s = 0; s < field->surfaces.count; s++) {
        for (uint32_t i = 0; i < 3 && (field->surfaces.items[s].shape & SHAPE_SOLID) == 0; i++) {
            triangle_edge_join(field, 4 * s + i, (uint32_t)size - 1);
        }
    }
    return true;
}

bool wend__field_erode_at_drops(Field* field) {
    field->late_tests.count = 0;
    if (!triangles_find_joins(field)) {
        return false;
    }
    for (uint32_t s = 0; s < field->surfaces.count; s++) {
        const Surface* surface = &field->surfaces.items[s];
        const Vec2* corners = field->surface_corners.items + surface->first_corner;
        for (uint32_t i = 0; i < surface->corner_count && surface->supports; i++) {
            if ((i >= 3 || (surface->joined >> i & 1U) == 0) &&
                !edge_erode_at_drops(field, surface, corners[i], corners[(i + 1) % surface->corner_count])) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < field->late_tests.count; i++) {
        cell_erode_late(field, &field->late_tests.items[i]);
    }
    return true;
}
