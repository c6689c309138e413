// Keeping the radius from drops.
//
// A drop is a stretch of a support's rim beyond which no low face begins, and no other support lies within a cell and a
// step. Measuring from the rim itself, and not from the last sample before it, keeps narrow decks open at every angle.
//
// Each rim is followed a cell's length at a time and probed just outside. The cells within the radius of a drop are
// clipped or blocked, which does the job of Recast's erosion. As in clearance.c, the exact cuts come first.
#include "bake/cell_group.h"
#include "bake/clip.h"

enum {
    DROP_BISECTIONS = 4,
    RIM_PIECE_CELLS = 6, // the length of rim for which the supports beyond it are listed at once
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

static double rim_window(const BodyMetrics* metrics) {
    return max_d(metrics->step, metrics->radius * metrics->climb_gradient) + 2 * metrics->skin;
}

static Vec2 rim_point(const Rim* rim, double distance) {
    return vec2_add_scaled(rim->from, rim->along, distance);
}

// Whether there is support within a cell of a point, in one direction. The field's `pending` lists the candidates.
static bool support_lies_toward(const Field* field, Vec2 at, Vec2 way, Range heights) {
    static const double distances[] = {RIM_NUDGE, 1, 0.5, 0.75, 0.25};
    for (size_t i = 0; i < sizeof distances / sizeof *distances; i++) {
        const Vec2 point = vec2_add_scaled(at, way, distances[i]);
        for (uint32_t k = 0; k < field->pending.count; k++) {
            const Surface* surface = &field->surfaces.items[field->pending.items[k]];
            const double height = surface_height(surface, point);
            if (height >= heights.low && height <= heights.high && surface_holds(field, surface, point)) {
                return true;
            }
        }
    }
    return false;
}

// Lists in the field's `pending` the supports that may carry on from a stretch of the rim.
static void rim_list_supports(Field* field, const Rim* rim, Range stretch) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Vec2 a = rim_point(rim, stretch.low);
    const Vec2 b = rim_point(rim, stretch.high);
    const Range ends = {surface_height(rim->surface, a), surface_height(rim->surface, b)};
    const double step = metrics->step + 2 * metrics->skin;
    const Vec2 middle = vec2_add_scaled(vec2_lerp(a, b, 0.5), rim->outward, 0.5);
    const double length = (stretch.high - stretch.low) / 2 + 1;
    const Vec2 half = {fabs(rim->along.x) * length + fabs(rim->along.z) / 2,
                       fabs(rim->along.z) * length + fabs(rim->along.x) / 2};
    wend__field_list_supports(field, vec2_sub(middle, half), vec2_add_scaled(middle, half, 1),
                              (Range){min_d(ends.low, ends.high) - step, max_d(ends.low, ends.high) + step});
    uint32_t kept = 0;
    for (uint32_t i = 0; i < field->pending.count; i++) {
        const Surface* surface = &field->surfaces.items[field->pending.items[i]];
        const Vec2* corners = field->surface_corners.items + surface->first_corner;
        bool beyond = false;
        for (uint32_t k = 0; k < surface->corner_count; k++) {
            beyond |= vec2_dot(rim->outward, vec2_sub(corners[k], a)) > RIM_NUDGE / 2;
        }
        field->pending.items[kept] = field->pending.items[i];
        kept += beyond;
    }
    field->pending.count = kept;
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
    const double cover = min_d(metrics->headroom, 2 * rim->window + metrics->radius * metrics->climb_gradient);
    const double base = surface_height(rim->surface, inside);
    LowFace face;
    return wend__field_probe(field, inside, (Range){base + metrics->skin, base + cover}) == NULL &&
           !wend__field_probe_low_face(field, &field->low_faces, vec2_add_scaled(at, rim->outward, RIM_NUDGE), step,
                                       &face);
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
// `share` is how far along the stretch is nearest to the cell's middle.
static void cell_erode(const CellGroupWalk* walk, uint32_t bits, Rim* rim, Vec2 a, Vec2 b, double share) {
    Field* field = walk->field;
    Cell* cell = cell_group_cell(walk, bits);
    const Vec2 first = cell_group_cell_corner(walk, bits);
    const Vec2 middle = {first.x + 0.5, first.z + 0.5};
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

// Whether any walkable cell may be within the radius of a stretch. With `block`, it keeps all such cells from it.
static bool rim_reaches_cells(Field* field, Rim* rim, Range stretch, bool block) {
    const Vec2 a = rim_point(rim, stretch.low);
    const Vec2 b = rim_point(rim, stretch.high);
    const Range ends = {surface_height(rim->surface, a), surface_height(rim->surface, b)};
    const Range heights = {min_d(ends.low, ends.high) - rim->window, max_d(ends.low, ends.high) + rim->window};
    const CellRect cells = field_cells_near(field, (Vec2){min_d(a.x, b.x), min_d(a.z, b.z)},
                                            (Vec2){max_d(a.x, b.x), max_d(a.z, b.z)}, field->radius);
    const double reach = field->radius + HALF_DIAGONAL;
    const double per_cell = 1 / (stretch.high - stretch.low);
    for (CellGroupWalk walk = cell_group_walk(field, cells, heights); cell_group_next(&walk);) {
        for (uint32_t bits = walk.cells; bits != 0; bits &= bits - 1) {
            const Vec2 first = cell_group_cell_corner(&walk, bits);
            const Vec2 middle = {first.x + 0.5 - a.x, first.z + 0.5 - a.z};
            const double share = clamp_d(vec2_dot(middle, rim->along) * per_cell, 0, 1);
            const Vec2 away = vec2_add_scaled(middle, vec2_sub(b, a), -share);
            const double height = ends.low + (ends.high - ends.low) * share;
            const Cell* cell = cell_group_cell(&walk, bits);
            if (vec2_dot(away, away) >= reach * reach || cell->min > height + rim->window ||
                cell->max < height - rim->window || cell_is_inside_rim(field, cell, first, rim)) {
                continue;
            }
            if (!block) {
                return true;
            }
            cell_erode(&walk, bits, rim, a, b, share);
        }
    }
    return false;
}

// Narrows a stretch, one end of which is a drop, round the place where the drop begins or ends.
static Range rim_find_change(const Field* field, const Rim* rim, Range stretch, bool starts_as_drop) {
    for (uint32_t i = 0; i < DROP_BISECTIONS; i++) {
        const double middle = (stretch.low + stretch.high) / 2;
        *(rim_is_drop(field, rim, middle) == starts_as_drop ? &stretch.low : &stretch.high) = middle;
    }
    return stretch;
}

// Keeps the cells from as much of a piece of the rim as is a drop.
static void rim_erode_piece(Field* field, Rim* rim, Range piece) {
    rim_list_supports(field, rim, piece);
    bool is_drop = rim_is_drop(field, rim, piece.low);
    double start = piece.low; // of the drop
    for (Range stretch = {0, piece.low}; stretch.high < piece.high;) {
        stretch = (Range){stretch.high, min_d(stretch.high + 1, piece.high)};
        if (rim_is_drop(field, rim, stretch.high) != is_drop) {
            const Range change = rim_find_change(field, rim, stretch, is_drop);
            if (is_drop) {
                rim_reaches_cells(field, rim, (Range){start, change.high}, true);
            }
            start = change.low;
            is_drop = !is_drop;
        }
    }
    if (is_drop) {
        rim_reaches_cells(field, rim, (Range){start, piece.high}, true);
    }
}

// Narrows `stretch` to where a coordinate lies within the radius of some cells.
static void rim_clip(const Field* field, double start, double rate, int32_t first, int32_t last, Range* stretch) {
    const Range wanted = {first - field->radius, last + 1 + field->radius};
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
    Rim rim = {surface, from, along, {along.z, -along.x}, false, rim_window(metrics)};
    Range near_tile = {RIM_NUDGE, length - RIM_NUDGE};
    rim_clip(field, from.x, along.x, field->window.x0, field->window.x1, &near_tile);
    rim_clip(field, from.z, along.z, field->window.z0, field->window.z1, &near_tile);
    for (Range piece = {0, near_tile.low}; piece.high < near_tile.high;) {
        piece = (Range){piece.high, min_d(piece.high + RIM_PIECE_CELLS, near_tile.high)};
        if (rim_reaches_cells(field, &rim, piece, false)) {
            rim_erode_piece(field, &rim, piece);
        }
    }
    return !rim.out_of_memory;
}

static bool ground_lies_at(const Field* field, Vec2 at, Range heights) {
    LowFace face;
    return wend__field_probe(field, at, heights) != NULL ||
           wend__field_probe_low_face(field, &field->low_faces, at, heights, &face);
}

// A low face has no rim of its own. Where the ground ends between a sample on it and the next column, that one point is
// taken as a drop. False if memory ran out.
static bool low_face_erode_at_drop(Field* field, const Sample* sample, Direction direction) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Surface level = {.height = sample->ground};
    Rim rim = {.surface = &level,
               .from = {sample->x, sample->z},
               .along = {direction_x(direction), direction_z(direction)},
               .window = rim_window(metrics)};
    const Range step = {level.height - rim.window, level.height + rim.window};
    if (!rim_reaches_cells(field, &rim, (Range){0, 1}, false) || ground_lies_at(field, rim_point(&rim, 1), step)) {
        return true;
    }
    Range end = {0, 1};
    for (uint32_t i = 0; i < 2 * DROP_BISECTIONS; i++) {
        const double middle = (end.low + end.high) / 2;
        *(ground_lies_at(field, rim_point(&rim, middle), step) ? &end.low : &end.high) = middle;
    }
    rim_reaches_cells(field, &rim, end, true);
    return !rim.out_of_memory;
}

// The samples on low faces are among the last, which were added to bridge the others.
static bool low_faces_erode_at_drops(Field* field) {
    for (uint32_t i = field->samples.count; i > 0; i--) {
        const Sample* sample = &field->samples.items[i - 1];
        if ((sample->flags & (SAMPLE_ON_LOW_FACE | SAMPLE_FILLED)) == 0) {
            break;
        }
        for (Direction way = EAST; way < DIRECTION_COUNT && (sample->flags & SAMPLE_ON_LOW_FACE) != 0; way++) {
            const uint32_t next = sample->neighbours[way];
            if ((next == NO_INDEX || (field->samples.items[next].flags & SAMPLE_FILLED) != 0) &&
                !low_face_erode_at_drop(field, sample, way)) {
                return false;
            }
        }
    }
    return true;
}

bool wend__field_erode_at_drops(Field* field) {
    field->late_tests.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->pending, field->surfaces.count) || !low_faces_erode_at_drops(field)) {
        return false;
    }
    for (uint32_t s = 0; s < field->surfaces.count; s++) {
        const Surface* surface = &field->surfaces.items[s];
        for (uint32_t i = 0; i < surface->corner_count && surface->supports; i++) {
            const Vec2* corners = field->surface_corners.items + surface->first_corner;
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
