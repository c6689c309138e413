// The way past a shut door in a narrow corridor.
//
// A door bars whole cells, so in a narrow corridor it could bar all of them though the body fits past. There the cells
// at the rim of the door's zone are baked a second time, clipped to where they keep clear of the door, as ground that
// no door bars. These regions lie over the door's own and come after them, so they are used only while the door is
// shut.
//
// Where two doors bar the same or adjacent cells, each gets a bypass that only the other bars, and both get one
// together.
#include "bake/clip.h"
#include "base/sort.h"
#include "collide/distance.h"
#include "nav/live.h"

// Two directions face each other if their dot product is below this.
#define FACING (-0.3)

// Whether a cell is blocked or missing, or is barred by any door but one.
static bool cell_can_close(const Field* field, uint32_t index, uint32_t door) {
    if (index == NO_INDEX || field->cells.items[index].state == CELL_BLOCKED) {
        return true;
    }
    const Zone* zone = &field->cell_zones.items[index];
    return zone->door_count > 1 || (zone->door_count == 1 && zone->doors[0] != door);
}

// Whether a wall, or another door, ends a cell's polygon on the side that a direction points to.
static bool cell_is_walled_toward(const Field* field, uint32_t index, uint32_t door, Vec2 way) {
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
        if (vec2_dot(inward, way) < FACING && (!is_side || cell_can_close(field, beyond, door))) {
            return true;
        }
        from = to;
    }
    return false;
}

// The same for a cell and for the three next to it in that direction, which can narrow what it shares with them.
static bool cell_is_throat(const Field* field, uint32_t index, uint32_t door, Vec2 way) {
    const Direction along_z = way.z > 0 ? SOUTH : NORTH;
    const uint32_t beside = field_neighbour(field, index, way.x > 0 ? EAST : WEST);
    const uint32_t cells[] = {index, beside, field_neighbour(field, index, along_z),
                              field_neighbour(field, beside, along_z)};
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
        if (cells[i] != NO_INDEX && field->cells.items[cells[i]].state != CELL_BLOCKED &&
            cell_is_walled_toward(field, cells[i], door, way)) {
            return true;
        }
    }
    return false;
}

// Clips a cell to where the body keeps clear of a door's shape. False if nothing is left. Sets `*is_throat` if the door
// faces a wall, or another door, across the cell.
static bool cell_keep_from_door(const Field* field, uint32_t index, uint32_t door, const Shape* shape,
                                bool* is_throat) {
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
    *is_throat |= separation.gap > 0 && cell_is_throat(field, index, door, vec2_xz(separation.normal));
    return separation.gap > 0 && wend__cell_keep_behind(field, cell, spares, 0);
}

// Keeps a cell from one of its doors, or with NO_INDEX from all, and leaves the others in its zone. False if nothing is
// left of the cell, or it has no such door.
static bool cell_keep_from_doors(Field* field, DoorCell* barred, uint32_t slot, bool* is_throat) {
    const uint32_t index = barred->index;
    const Zone* zone = &barred->zone;
    Zone rest = {.area = zone->area};
    const Vec first =
        navgrid_position(field->grid, vec2_add_scaled(field->origin, field_cell_corner(field, index), 1), 0);
    const wend_bounds box =
        bounds_column(bounds_of_segment(first, first, field->grid->metrics.radius + 2 * field->grid->cell));
    for (uint32_t i = 0; i < zone->door_count; i++) {
        if (slot != NO_INDEX && slot != zone->doors[i]) {
            zone_add_door(&rest, zone->doors[i]);
            continue;
        }
        const wend_level* door = field->grid->live->overlay->props.items.items[zone->doors[i]].placed;
        for (BvhWalk shapes = bvh_walk(&door->bvh, box); bvh_next(&shapes);) {
            const Shape shape = level_shape(door, shapes.item);
            if (!cell_keep_from_door(field, index, zone->doors[i], &shape, is_throat)) {
                return false;
            }
        }
    }
    barred->bypass_zone = rest;
    return rest.door_count < zone->door_count;
}

static bool cell_meets_other_door(const Field* field, uint32_t index) {
    const Zone* zone = &field->cell_zones.items[index];
    bool meets = zone->door_count > 1;
    for (Direction side = EAST; side < DIRECTION_COUNT; side++) {
        const uint32_t beyond = field_neighbour(field, index, side);
        meets |= beyond != NO_INDEX && field->cells.items[beyond].state != CELL_BLOCKED &&
                 cell_can_close(field, beyond, zone->doors[0]);
    }
    return meets;
}

bool wend__field_list_door_cells(Field* field) {
    field->door_cells.count = field->sharing_doors.count = 0;
    bool ok = true;
    for (uint32_t i = 0; i < field->cells.count && ok; i++) {
        const Zone* zone = &field->cell_zones.items[i];
        if (field->cells.items[i].state != CELL_IN_LAYER || zone->door_count == 0) {
            continue;
        }
        ok = ARRAY_PUSH(field->allocator, field->door_cells, (DoorCell){i, field->cells.items[i], *zone, *zone});
        const bool is_shared = cell_meets_other_door(field, i);
        for (uint32_t k = 0; k < zone->door_count && is_shared && ok; k++) {
            ok = ARRAY_PUSH(field->allocator, field->sharing_doors, zone->doors[k]);
        }
    }
    field->sharing_doors.count = wend__sort_unique(field->sharing_doors.items, field->sharing_doors.count);
    return ok;
}

bool wend__field_find_bypasses(Field* field, uint32_t door) {
    field->throats.count = 0;
    for (uint32_t i = 0; i < field->door_cells.count; i++) {
        field->cell_zones.items[field->door_cells.items[i].index] = field->door_cells.items[i].zone;
    }
    for (uint32_t i = 0; i < field->door_cells.count; i++) {
        DoorCell* barred = &field->door_cells.items[i];
        Cell* cell = &field->cells.items[barred->index];
        *cell = barred->cell;
        bool is_throat = door != NO_INDEX && barred->zone.door_count > 1;
        if (!cell_keep_from_doors(field, barred, door, &is_throat)) {
            *cell = barred->cell;
            continue;
        }
        cell->state = CELL_IN_OTHER_ZONE;
        if (is_throat && !ARRAY_PUSH(field->allocator, field->throats, barred->index)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < field->door_cells.count; i++) {
        field->cell_zones.items[field->door_cells.items[i].index] = field->door_cells.items[i].bypass_zone;
    }
    return true;
}
