// Visiting the walkable cells near something:
//
//     for (CellGroupWalk walk = cell_group_walk(field, cells, heights); cell_group_next(&walk);)
//         for (uint32_t bits = walk.cells; bits != 0; bits &= bits - 1) { use cell_group_cell(&walk, bits) }
#ifndef WEND_BAKE_CELL_GROUP_H
#define WEND_BAKE_CELL_GROUP_H

#include "bake/field.h"
#include "base/bits.h"

typedef struct CellGroupWalk {
    Field* field;
    CellRect wanted; // relative to the tile
    float low, high;
    int32_t x, z; // the first cell of the current square, relative to the tile
    uint32_t next, end;
    CellGroup* group;
    uint32_t cells; // one bit for each walkable cell of the group that is wanted
} CellGroupWalk;

static inline CellGroupWalk cell_group_walk(Field* field, CellRect cells, Range heights) {
    const int32_t apron = field->apron;
    const CellRect wanted = {cells.x0 - apron, cells.z0 - apron, cells.x1 - apron, cells.z1 - apron};
    const bool empty = wanted.x0 > wanted.x1 || wanted.z0 > wanted.z1;
    return (CellGroupWalk){.field = field,
                           .wanted = wanted,
                           .low = (float)heights.low,
                           .high = (float)heights.high,
                           .x = (wanted.x0 / GROUP_CELLS - 1) * GROUP_CELLS,
                           .z = empty ? TILE_CELLS : wanted.z0 / GROUP_CELLS * GROUP_CELLS};
}

// The bits of the current square that lie in the wanted rectangle.
static inline uint32_t cell_group_walk_mask(const CellGroupWalk* walk) {
    const CellRect wanted = walk->wanted;
    const uint32_t row = (0xFU << (uint32_t)max_i(wanted.x0 - walk->x, 0) & 0xFU) &
                         0xFU >> (uint32_t)max_i(walk->x + GROUP_CELLS - 1 - wanted.x1, 0);
    const uint32_t rows = (0x1111U << 4 * (uint32_t)max_i(wanted.z0 - walk->z, 0) & 0x1111U) &
                          0x1111U >> 4 * (uint32_t)max_i(walk->z + GROUP_CELLS - 1 - wanted.z1, 0);
    return row * rows;
}

static inline bool cell_group_next(CellGroupWalk* walk) {
    for (;;) {
        while (walk->next < walk->end) {
            walk->group = &walk->field->cell_groups.items[walk->next++];
            if (walk->group->low <= walk->high && walk->group->high >= walk->low) {
                walk->cells = walk->group->walkable & cell_group_walk_mask(walk);
                if (walk->cells != 0) {
                    return true;
                }
            }
        }
        walk->x += GROUP_CELLS;
        if (walk->x > walk->wanted.x1) {
            walk->x = walk->wanted.x0 / GROUP_CELLS * GROUP_CELLS;
            walk->z += GROUP_CELLS;
        }
        if (walk->z > walk->wanted.z1) {
            return false;
        }
        WEND_ASSERT(walk->x >= 0 && walk->x < TILE_CELLS && walk->z >= 0 && walk->z < TILE_CELLS);
        const uint32_t* start =
            &walk->field->cell_group_starts[walk->z / GROUP_CELLS * TILE_GROUPS + walk->x / GROUP_CELLS];
        walk->next = start[0];
        walk->end = start[1];
    }
}

// Each function below acts on the current group's cell that the lowest bit of `bits` stands for.

static inline Cell* cell_group_cell(const CellGroupWalk* walk, uint32_t bits) {
    return &walk->field->cells.items[walk->group->cells[lowest_bit(bits)]];
}

// The cell's first corner, in the field.
static inline Vec2 cell_group_cell_corner(const CellGroupWalk* walk, uint32_t bits) {
    const int32_t place = (int32_t)lowest_bit(bits);
    const int32_t x = walk->field->apron + walk->x + place % GROUP_CELLS;
    const int32_t z = walk->field->apron + walk->z + place / GROUP_CELLS;
    return (Vec2){x, z};
}

static inline void cell_group_block_cell(const CellGroupWalk* walk, uint32_t bits) {
    cell_group_cell(walk, bits)->state = CELL_BLOCKED;
    walk->group->walkable &= ~(1U << lowest_bit(bits));
}

// Blocks a walkable cell outside a walk.
void wend__field_block_cell(Field* field, uint32_t cell);

#endif
