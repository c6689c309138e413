// A layer's outlines: traced along its cells, and then simplified.
//
// Simplifying only ever cuts off a convex corner that holds no other corner. So the result lies on proven cells, and
// no passage closes, however narrow.
#include "bake/vertex.h"

// Cells that an outline may move inward. A staircase of cells along a slanted wall needs the square root of 2.
#define OUTLINE_TOLERANCE 1.42

typedef struct CellSide {
    int32_t x, z;      // the cell
    Direction heading; // along the side, with the cell to the left
} CellSide;

static bool sheet_has(const Sheet* sheet, int32_t x, int32_t z) {
    return (uint32_t)x < TILE_CELLS && (uint32_t)z < TILE_CELLS && (sheet->rows[z] >> (uint32_t)x & 1U) != 0;
}

static uint16_t side_across(const Field* field, CellSide side) {
    const Direction outward = direction_turn(side.heading, 3);
    if ((uint32_t)(side.x + direction_x(outward)) >= TILE_CELLS ||
        (uint32_t)(side.z + direction_z(outward)) >= TILE_CELLS) {
        return ACROSS_OPEN;
    }
    const uint32_t beyond = field_link(field, field->sheet.samples[side.z][side.x], outward);
    return beyond != NO_INDEX && field->cells.items[beyond].state != CELL_BLOCKED ? ACROSS_OPEN : ACROSS_WALL;
}

// Turning left first keeps cells that touch only at a corner apart.
static CellSide side_next(const Sheet* sheet, CellSide side) {
    const Direction right = direction_turn(side.heading, 3);
    const int32_t x = side.x + direction_x(side.heading);
    const int32_t z = side.z + direction_z(side.heading);
    if (!sheet_has(sheet, x, z)) {
        return (CellSide){side.x, side.z, direction_turn(side.heading, 1)};
    }
    if (!sheet_has(sheet, x + direction_x(right), z + direction_z(right))) {
        return (CellSide){x, z, side.heading};
    }
    return (CellSide){x + direction_x(right), z + direction_z(right), right};
}

// Follows one outline from a side that heads east, and strikes such sides from `untraced`.
static bool outline_trace(Field* field, CellSide start, uint64_t* untraced) {
    const uint32_t first = field->knots.count;
    CellSide side = start;
    uint16_t across = side_across(field, side);
    do {
        if (side.heading == EAST) {
            untraced[side.z] &= ~((uint64_t)1 << (uint32_t)side.x);
        }
        const CellSide next = side_next(&field->sheet, side);
        const uint16_t next_across = side_across(field, next);
        if (next.heading != side.heading || next_across != across) {
            const Knot knot = {.x = (int16_t)(next.x + (next.heading == SOUTH || next.heading == WEST)),
                               .z = (int16_t)(next.z + (next.heading == WEST || next.heading == NORTH)),
                               .next = field->knots.count + 1,
                               .previous = field->knots.count - 1,
                               .twin = NO_INDEX,
                               .across = next_across};
            if (!ARRAY_PUSH(field->allocator, field->knots, knot)) {
                return false;
            }
        }
        side = next;
        across = next_across;
    } while (side.x != start.x || side.z != start.z || side.heading != EAST);
    knots_join(field->knots.items, field->knots.count - 1, first);
    return true;
}

// Whether every traced corner from `from` to `to`, removed or not, is near the straight line between them. A removed
// knot keeps its place in the array, in which an outline runs in order from `first` up to `end`.
static bool chord_is_close(const Knot* knots, uint32_t first, uint32_t end, uint32_t from, uint32_t to) {
    const Plan a = knot_plan(&knots[from]);
    const Plan b = knot_plan(&knots[to]);
    for (uint32_t i = from + 1 < end ? from + 1 : first; i != to; i = i + 1 < end ? i + 1 : first) {
        const Plan point = knot_plan(&knots[i]);
        const Plan off = plan_sub(point, plan_lerp(a, b, plan_project(a, b, point)));
        if (plan_dot(off, off) > OUTLINE_TOLERANCE * OUTLINE_TOLERANCE) {
            return false;
        }
    }
    return true;
}

static bool ear_is_empty(const Field* field, const Knot* a, const Knot* b, const Knot* c) {
    // By Pick's theorem a triangle of half a cell holds no whole point but its corners.
    for (uint32_t i = 0; i < field->knots.count && knot_side(a, b, c) > 1; i++) {
        const Knot* knot = &field->knots.items[i];
        if (!knot->removed && knot_side(c, a, knot) >= 0 && knot_side(a, b, knot) >= 0 && knot_side(b, c, knot) >= 0 &&
            !knots_coincide(knot, a) && !knots_coincide(knot, b) && !knots_coincide(knot, c)) {
            return false;
        }
    }
    return true;
}

// `largest` bounds twice the area that may be cut off.
static bool outline_cut_corner(Field* field, uint32_t first, uint32_t end, uint32_t index, int32_t largest) {
    Knot* knots = field->knots.items;
    Knot* knot = &knots[index];
    const Knot* before = &knots[knot->previous];
    const Knot* after = &knots[knot->next];
    const int32_t turn = knot_turn(knots, knot);
    if (knot->removed || knot->across != ACROSS_WALL || before->across != ACROSS_WALL || turn < 0 || turn > largest ||
        after->next == knot->previous || !chord_is_close(knots, first, end, knot->previous, knot->next) ||
        !ear_is_empty(field, before, knot, after)) {
        return false;
    }
    knot->removed = true;
    knots_join(knots, knot->previous, knot->next);
    return true;
}

// Small corners go first, so that the true corners of a room outlast the staircases on either side.
static void outline_simplify(Field* field, uint32_t first, uint32_t end) {
    for (int32_t largest = 1; largest <= 4 * TILE_CELLS; largest *= 4) {
        for (bool changed = true; changed;) {
            changed = false;
            for (uint32_t i = first; i < end; i++) {
                changed |= outline_cut_corner(field, first, end, i, largest);
            }
        }
    }
}

// Drops the removed knots from the array.
static void outlines_pack(Field* field) {
    Knot* knots = field->knots.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < field->knots.count; i++) {
        if (!knots[i].removed) {
            knots[count] = knots[i];
            knots[knots[count].previous].next = count;
            knots[knots[count].next].previous = count;
            count++;
        }
    }
    field->knots.count = count;
}

bool wend__sheet_outline(Field* field) {
    const Sheet* sheet = &field->sheet;
    uint64_t untraced[TILE_CELLS];
    for (uint32_t z = 0; z < TILE_CELLS; z++) {
        untraced[z] = sheet->rows[z] & ~(z > 0 ? sheet->rows[z - 1] : 0);
    }
    field->knots.count = 0;
    field->pending.count = 0; // here, where each outline ends
    for (int32_t z = sheet->min.z; z < sheet->max.z; z++) {
        for (int32_t x = sheet->min.x; untraced[z] != 0; x++) {
            if ((untraced[z] >> (uint32_t)x & 1U) != 0 &&
                (!outline_trace(field, (CellSide){x, z, EAST}, untraced) ||
                 !ARRAY_PUSH(field->allocator, field->pending, field->knots.count))) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < field->pending.count; i++) {
        outline_simplify(field, i > 0 ? field->pending.items[i - 1] : 0, field->pending.items[i]);
    }
    outlines_pack(field);
    return true;
}
