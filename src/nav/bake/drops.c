// Keeping the radius from drops.
//
// A drop is a stretch of a support's rim beyond which no other support lies within a cell and a step. Measuring from
// the rim itself, and not from the last sample before it, is what keeps narrow decks open at every angle.
#include "nav/bake/field.h"

enum {
    DROP_BISECTIONS = 4
};

// Cells that count as "just" inside or outside a rim.
#define RIM_NUDGE 0.01

typedef struct Rim {
    const Surface* surface;
    Plan from;
    Plan along, outward; // unit
    double window;       // metres above and below in which it matters to a cell
} Rim;

static Plan rim_point(const Rim* rim, double distance) {
    return plan_add_scaled(rim->from, rim->along, distance);
}

static bool rim_is_drop(const Field* field, const Rim* rim, double distance) {
    const Gauge* gauge = &field->grid->gauge;
    const Plan at = rim_point(rim, distance);
    const double height = surface_height(rim->surface, at);
    const Range step = {height - gauge->step - 2 * gauge->skin, height + gauge->step + 2 * gauge->skin};
    const Plan beyond = plan_add_scaled(at, rim->outward, 1);
    // The last two find the far side of a crack where another crack opens into it.
    if (wend_field_probe(field, plan_add_scaled(at, rim->outward, RIM_NUDGE), step) != NULL ||
        wend_field_probe(field, beyond, step) != NULL ||
        wend_field_probe(field, plan_lerp(at, beyond, 0.5), step) != NULL ||
        (wend_field_probe(field, plan_add_scaled(beyond, rim->along, 1), step) != NULL &&
         wend_field_probe(field, plan_add_scaled(beyond, rim->along, -1), step) != NULL)) {
        return false;
    }
    // The rim of something buried, such as the underside of a hollow slab, is no drop.
    const Plan inside = plan_add_scaled(at, rim->outward, -RIM_NUDGE);
    const double cover = min_d(gauge->headroom, 2 * rim->window + gauge->radius * gauge->gradient);
    const double base = surface_height(rim->surface, inside);
    return wend_field_probe(field, inside, (Range){base + gauge->skin, base + cover}) == NULL;
}

// Whether the ground ends anywhere near. Most rims only join two surfaces, and this spares them the probes.
static bool ground_ends_near(const Field* field, Plan at) {
    const int32_t x0 = floor_i(at.x) - 1;
    const int32_t z0 = floor_i(at.z) - 1;
    for (int32_t z = max_i(z0, 1); z <= min_i(z0 + 3, field->side - 2); z++) {
        for (int32_t x = max_i(x0, 1); x <= min_i(x0 + 3, field->side - 2); x++) {
            for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                const Sample* sample = &field->samples.items[i];
                if ((sample->flags & SAMPLE_FILLED) != 0 || sample->links[EAST] == NO_INDEX ||
                    sample->links[SOUTH] == NO_INDEX || sample->links[WEST] == NO_INDEX ||
                    sample->links[NORTH] == NO_INDEX) {
                    return true;
                }
            }
        }
    }
    return false;
}

static double cell_squared_distance_to_point(Plan cell, Plan point) {
    const Plan gap = {max_d(0, fabs(point.x - cell.x - 0.5) - 0.5), max_d(0, fabs(point.z - cell.z - 0.5) - 0.5)};
    return plan_dot(gap, gap);
}

// The segment is no longer than a cell, so if it crosses the cell one of its ends is near.
static bool cell_is_near_segment(Plan cell, Plan a, Plan b, double reach) {
    const double squared = min_d(cell_squared_distance_to_point(cell, a), cell_squared_distance_to_point(cell, b));
    if (squared < reach * reach || squared > reach * reach + 0.25) {
        return squared < reach * reach;
    }
    for (uint32_t i = 0; i < 4; i++) {
        const Plan corner = {cell.x + (i & 1U), cell.z + (i >> 1U)};
        if (plan_distance(corner, plan_lerp(a, b, plan_project(a, b, corner))) < reach) {
            return true;
        }
    }
    return false;
}

static void rim_fence(Field* field, const Rim* rim, Range stretch) {
    const Plan a = rim_point(rim, stretch.low);
    const Plan b = rim_point(rim, stretch.high);
    const double height = surface_height(rim->surface, plan_lerp(a, b, 0.5));
    const Patch patch = field_cells_near(field, (Plan){min_d(a.x, b.x), min_d(a.z, b.z)},
                                         (Plan){max_d(a.x, b.x), max_d(a.z, b.z)}, field->radius);
    for (int32_t z = patch.z0; z <= patch.z1; z++) {
        for (int32_t x = patch.x0; x <= patch.x1; x++) {
            for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                Cell* cell = &field->cells.items[i];
                if (cell->state == CELL_WALKABLE && cell->min <= height + rim->window &&
                    cell->max >= height - rim->window && cell_is_near_segment((Plan){x, z}, a, b, field->radius)) {
                    cell->state = CELL_BLOCKED;
                }
            }
        }
    }
}

// Fences what is a drop of a stretch no longer than a cell.
static void rim_fence_stretch(Field* field, const Rim* rim, Range stretch, bool starts_as_drop, bool ends_as_drop) {
    if (starts_as_drop != ends_as_drop) {
        Range change = stretch;
        for (uint32_t i = 0; i < DROP_BISECTIONS; i++) {
            const double middle = (change.low + change.high) / 2;
            *(rim_is_drop(field, rim, middle) == starts_as_drop ? &change.low : &change.high) = middle;
        }
        rim_fence(field, rim, starts_as_drop ? (Range){stretch.low, change.high} : (Range){change.low, stretch.high});
    } else if (starts_as_drop) {
        rim_fence(field, rim, stretch);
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

static void edge_fence_drops(Field* field, const Surface* surface, Plan from, Plan to) {
    const Gauge* gauge = &field->grid->gauge;
    const double length = plan_distance(from, to);
    if (length <= 2 * RIM_NUDGE) {
        return;
    }
    const Plan along = {(to.x - from.x) / length, (to.z - from.z) / length};
    const Rim rim = {surface,
                     from,
                     along,
                     {along.z, -along.x},
                     max_d(gauge->step, gauge->radius * gauge->gradient) + 2 * gauge->skin};
    Range near_tile = {RIM_NUDGE, length - RIM_NUDGE};
    rim_clip(field, from.x, along.x, &near_tile);
    rim_clip(field, from.z, along.z, &near_tile);
    bool known = false; // whether the stretch before has told if this one starts as a drop
    bool is_drop = false;
    for (Range stretch = {0, near_tile.low}; stretch.high < near_tile.high;) {
        stretch = (Range){stretch.high, min_d(stretch.high + 1, near_tile.high)};
        if (!ground_ends_near(field, rim_point(&rim, (stretch.low + stretch.high) / 2))) {
            known = false;
            continue;
        }
        const bool starts_as_drop = known ? is_drop : rim_is_drop(field, &rim, stretch.low);
        is_drop = rim_is_drop(field, &rim, stretch.high);
        known = true;
        rim_fence_stretch(field, &rim, stretch, starts_as_drop, is_drop);
    }
}

void wend_field_fence_drops(Field* field) {
    for (uint32_t s = 0; s < field->surfaces.count; s++) {
        const Surface* surface = &field->surfaces.items[s];
        const Plan* corners = field->surface_corners.items + surface->first_corner;
        for (uint32_t i = 0; i < surface->corner_count && surface->supports; i++) {
            edge_fence_drops(field, surface, corners[i], corners[(i + 1) % surface->corner_count]);
        }
    }
}
