// The way past a shut door in a narrow corridor.
//
// A door bars whole cells, so in a narrow corridor it could bar all of them though the body fits past. There the cells
// at the rim of the door's zone are baked a second time, clipped to where they keep clear of the door, as ground that
// no door bars. These regions lie over the door's own and come after them, so they are used only while the door is
// shut.
#include "bake/clip.h"
#include "nav/live.h"

// Two directions face each other if their dot product is below this.
#define FACING (-0.3)

// Whether a wall ends a cell's polygon on the side that a direction points to.
static bool cell_is_walled_toward(const Field* field, uint32_t index, Vec2 way) {
    const CellPolygon polygon = wend__cell_polygon(&field->cells.items[index]);
    Vec2 from = polygon.points[polygon.count - 1];
    for (uint32_t i = 0; i < polygon.count; i++) {
        const Vec2 to = polygon.points[i];
        const Vec2 inward = vec2_left(vec2_unit(vec2_sub(to, from)));
        const bool is_side =
            (from.x == to.x && (to.x == 0 || to.x == 1)) || (from.z == to.z && (to.z == 0 || to.z == 1));
        const Direction outward =
            inward.x != 0 ? (Direction)(inward.x > 0 ? WEST : EAST) : (Direction)(inward.z > 0 ? NORTH : SOUTH);
        const uint32_t beyond = field_neighbour(field, index, outward);
        if (vec2_dot(inward, way) < FACING &&
            (!is_side || beyond == NO_INDEX || field->cells.items[beyond].state == CELL_BLOCKED)) {
            return true;
        }
        from = to;
    }
    return false;
}

// Clips a cell to where the body keeps clear of a door's shape. False if nothing is left. Sets `*is_throat` if the door
// faces a wall, or another door, across the cell.
static bool cell_keep_from_door(const Field* field, uint32_t index, const Shape* shape, bool* is_throat) {
    const wend_navgrid* grid = field->grid;
    Cell* cell = &field->cells.items[index];
    const Range axis = metrics_door_axis(&grid->metrics);
    const Vec2 first = field_cell_corner(field, index);
    const Vec2 middle = {field->origin.x + first.x + 0.5, field->origin.z + first.z + 0.5};
    const Vec ends[2] = {navgrid_position(grid, middle, min_f(cell->min - cell->down, cell->low) + axis.low),
                         navgrid_position(grid, middle, max_f(cell->max + cell->up, cell->high) + axis.high)};
    const Separation separation = wend__shape_separation(shape, ends, 2, (field->radius - HALF_DIAGONAL) * grid->cell);
    double spares[4];
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 corner = {(i & 1U) - 0.5, (i >> 1U) - 0.5};
        spares[i] = separation.gap + (vec2_dot(vec2_xz(separation.normal), corner) - field->radius) * grid->cell;
    }
    *is_throat |= separation.gap > 0 && cell_is_walled_toward(field, index, vec2_xz(separation.normal));
    return separation.gap > 0 && wend__cell_keep_behind(field, cell, spares, 0);
}

static bool cell_keep_from_doors(const Field* field, uint32_t index, const Zone* zone, bool* is_throat) {
    const Vec first =
        navgrid_position(field->grid, vec2_add_scaled(field->origin, field_cell_corner(field, index), 1), 0);
    const wend_bounds box =
        bounds_column(bounds_of_segment(first, first, field->grid->metrics.radius + 2 * field->grid->cell));
    for (uint32_t i = 0; i < zone->door_count; i++) {
        const wend_level* door = field->grid->live->overlay->props.items.items[zone->doors[i]].placed;
        for (BvhWalk shapes = bvh_walk(&door->bvh, box); bvh_next(&shapes);) {
            const Shape shape = level_shape(door, shapes.item);
            if (!cell_keep_from_door(field, index, &shape, is_throat)) {
                return false;
            }
        }
    }
    return true;
}

bool wend__field_find_bypasses(Field* field) {
    field->throats.count = 0;
    for (uint32_t i = 0; i < field->cells.count; i++) {
        Zone* zone = &field->cell_zones.items[i];
        bool is_throat = false;
        if (field->cells.items[i].state == CELL_IN_LAYER && zone->door_count > 0 &&
            cell_keep_from_doors(field, i, zone, &is_throat)) {
            *zone = (Zone){.area = zone->area};
            field->cells.items[i].state = CELL_IN_OTHER_ZONE;
            if (is_throat && !ARRAY_PUSH(field->allocator, field->throats, i)) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < field->cells.count; i++) {
        if (field->cell_zones.items[i].door_count > 0) {
            field->cells.items[i].state = CELL_BLOCKED;
        }
    }
    return true;
}
