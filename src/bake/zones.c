// Marking the cells that doors bar and areas cover, so that regions end where those do.
#include "bake/cell_group.h"
#include "bake/clip.h"
#include "collide/distance.h"

static Vec2 field_xz(const Field* field, wend_vec3 point) {
    return vec2_sub(vec2_scale(vec2_xz(vec_from(point)), 1 / field->grid->cell), field->origin);
}

// Whether a body anywhere in a cell, whose first corner is `first`, would touch a door's shape.
static bool cell_touches(const Field* field, const Cell* cell, Vec2 first, const Shape* shape) {
    const wend_navgrid* grid = field->grid;
    const Range axis = metrics_door_axis(&grid->metrics);
    const Range heights = {min_f(cell->min - cell->down, cell->low) + axis.low,
                           max_f(cell->max + cell->up, cell->high) + axis.high};
    const CellPolygon polygon = wend__cell_polygon(cell);
    Vec ends[2 * MAX_CELL_POINTS];
    for (uint32_t i = 0; i < 2 * polygon.count; i++) {
        const Vec2 at = {field->origin.x + first.x + polygon.points[i / 2].x,
                         field->origin.z + first.z + polygon.points[i / 2].z};
        ends[i] = navgrid_position(grid, at, i % 2 == 0 ? heights.low : heights.high);
    }
    const double radius = field->radius * grid->cell;
    return wend__shape_separation(shape, ends, 2 * polygon.count, radius).gap < radius;
}

static void field_mark_door(Field* field, uint32_t slot, const wend_level* door, wend_bounds box) {
    const BodyMetrics* metrics = &field->grid->metrics;
    for (BvhWalk shapes = bvh_walk(&door->bvh, box); bvh_next(&shapes);) {
        const Shape shape = level_shape(door, shapes.item);
        const wend_bounds bounds = wend__shape_bounds(&shape);
        const CellRect cells =
            field_cells_near(field, field_xz(field, bounds.min), field_xz(field, bounds.max), field->radius);
        const Range feet = {bounds.min.y - metrics->headroom, bounds.max.y};
        for (CellGroupWalk walk = cell_group_walk(field, cells, feet); cell_group_next(&walk);) {
            for (uint32_t bits = walk.cells; bits != 0; bits &= bits - 1) {
                const Cell* cell = cell_group_cell(&walk, bits);
                if (cell_touches(field, cell, cell_group_cell_corner(&walk, bits), &shape) &&
                    !zone_add_door(&field->cell_zones.items[cell - field->cells.items], slot)) {
                    cell_group_block_cell(&walk, bits);
                }
            }
        }
    }
}

// One bit for each cell of a row from `x` on.
static uint64_t cells_from(double x) {
    const int32_t first = floor_i(clamp_d(x, 0, TILE_CELLS));
    return first < TILE_CELLS ? UINT64_MAX << (uint32_t)first : 0;
}

// The cells of a row that an outline touches: those that an edge passes through, and those whose middles are inside.
static uint64_t area_row(const Field* field, const Area* area, int32_t row) {
    WEND_ASSERT(area->points.count > 0);
    const double hair = 1e-4; // so that an edge along a line of the grid takes in neither side
    const Vec2 corner = {field->apron, field->apron + row};
    uint64_t inside = 0;
    uint64_t crossed = 0;
    Vec2 a = vec2_sub(field_xz(field, area->points.items[area->points.count - 1]), corner);
    for (uint32_t i = 0; i < area->points.count; i++) {
        const Vec2 b = vec2_sub(field_xz(field, area->points.items[i]), corner);
        if (max_d(a.z, b.z) > hair && min_d(a.z, b.z) < 1 - hair) {
            const double rate = a.z != b.z ? (b.x - a.x) / (b.z - a.z) : 0;
            const Range x = {a.x + rate * (clamp_d(a.z, 0, 1) - a.z), b.x + rate * (clamp_d(b.z, 0, 1) - b.z)};
            crossed |= cells_from(min_d(x.low, x.high) + hair) & ~cells_from(max_d(x.low, x.high) + 1 - hair);
            inside ^= (a.z > 0.5) != (b.z > 0.5) ? cells_from(a.x + rate * (0.5 - a.z) + 0.5) : 0;
        }
        a = b;
    }
    return inside | crossed;
}

static void field_mark_area(Field* field, const Area* area) {
    uint64_t rows[TILE_CELLS];
    for (int32_t row = 0; row < TILE_CELLS; row++) {
        rows[row] = area_row(field, area, row);
    }
    for (uint32_t i = 0; i < field->cells.count; i++) {
        const Cell* cell = &field->cells.items[i];
        const Sample* sample = &field->samples.items[i];
        Zone* zone = &field->cell_zones.items[i];
        if (cell->state == CELL_WALKABLE && zone->area < area->kind &&
            (rows[sample->z - field->apron] >> (uint32_t)(sample->x - field->apron) & 1U) != 0 &&
            cell->max >= area->bounds.min.y && cell->min <= area->bounds.max.y) {
            zone->area = area->kind;
        }
    }
}

bool wend__field_mark_zones(Field* field) {
    WEND_ASSERT(field->grid->live != NULL);
    field->cell_zones.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->cell_zones, (uint64_t)field->cells.count + 1)) {
        return false;
    }
    field->cell_zones.count = field->cells.count;
    memset(field->cell_zones.items, 0, field->cells.count * sizeof(Zone));
    const Overlay* overlay = field->grid->live->overlay;
    const wend_bounds box =
        field_bounds(field->grid, (int32_t)field->origin.x + field->apron, (int32_t)field->origin.z + field->apron);
    for (uint32_t i = 0; i < overlay->props.door_slots.count; i++) {
        const uint32_t slot = overlay->props.door_slots.items[i];
        field_mark_door(field, slot, overlay->props.items.items[slot].placed, box);
    }
    for (uint32_t i = 0; i < overlay->areas.count; i++) {
        if (pool_in_use(&overlay->area_pool, i) && bounds_overlap(&overlay->areas.items[i].bounds, &box)) {
            field_mark_area(field, &overlay->areas.items[i]);
        }
    }
    for (uint32_t i = 0; i < field->cells.count; i++) {
        Cell* cell = &field->cells.items[i];
        cell->state = cell->state == CELL_WALKABLE ? CELL_IN_OTHER_ZONE : cell->state;
    }
    return true;
}

void wend__field_choose_zone(Field* field, uint32_t seed) {
    const Zone* zones = field->cell_zones.items;
    for (uint32_t i = 0; i < field->cells.count; i++) {
        Cell* cell = &field->cells.items[i];
        if (cell->state == CELL_WALKABLE || cell->state == CELL_IN_OTHER_ZONE) {
            cell->state = zones_equal(&zones[i], &zones[seed]) ? CELL_WALKABLE : CELL_IN_OTHER_ZONE;
        }
    }
}
