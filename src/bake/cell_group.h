// Visiting the walkable cells near something:
//
//     for (ClumpWalk walk = clump_walk(field, cells, heights); clump_next(&walk);)
//         for (uint32_t bits = walk.cells; bits != 0; bits &= bits - 1) { use clump_cell(&walk, bits) }
#ifndef WEND_BAKE_CELL_GROUP_H
#define WEND_BAKE_CELL_GROUP_H

#include "bake/field.h"
#include "base/bits.h"

typedef struct ClumpWalk {
    Field* field;
    Patch wanted; // relative to the tile
    float low, high;
    int32_t x, z; // the first cell of the square in hand, relative to the tile
    uint32_t next, end;
    Clump* clump;
    uint32_t cells; // those of the clump's that are wanted
} ClumpWalk;

static inline ClumpWalk clump_walk(Field* field, Patch cells, Range heights) {
    const int32_t apron = field->apron;
    const Patch wanted = {cells.x0 - apron, cells.z0 - apron, cells.x1 - apron, cells.z1 - apron};
    const bool empty = wanted.x0 > wanted.x1 || wanted.z0 > wanted.z1;
    return (ClumpWalk){.field = field,
                       .wanted = wanted,
                       .low = (float)heights.low,
                       .high = (float)heights.high,
                       .x = (wanted.x0 / CLUMP_CELLS - 1) * CLUMP_CELLS,
                       .z = empty ? TILE_CELLS : wanted.z0 / CLUMP_CELLS * CLUMP_CELLS};
}

// The bits of the square in hand that lie in the wanted rectangle.
static inline uint32_t clump_walk_mask(const ClumpWalk* walk) {
    const Patch wanted = walk->wanted;
    const uint32_t row = (0xFU << (uint32_t)max_i(wanted.x0 - walk->x, 0) & 0xFU) &
                         0xFU >> (uint32_t)max_i(walk->x + CLUMP_CELLS - 1 - wanted.x1, 0);
    const uint32_t rows = (0x1111U << 4 * (uint32_t)max_i(wanted.z0 - walk->z, 0) & 0x1111U) &
                          0x1111U >> 4 * (uint32_t)max_i(walk->z + CLUMP_CELLS - 1 - wanted.z1, 0);
    return row * rows;
}

static inline bool clump_next(ClumpWalk* walk) {
    for (;;) {
        while (walk->next < walk->end) {
            walk->clump = &walk->field->clumps.items[walk->next++];
            if (walk->clump->low <= walk->high && walk->clump->high >= walk->low) {
                walk->cells = walk->clump->walkable & clump_walk_mask(walk);
                if (walk->cells != 0) {
                    return true;
                }
            }
        }
        walk->x += CLUMP_CELLS;
        if (walk->x > walk->wanted.x1) {
            walk->x = walk->wanted.x0 / CLUMP_CELLS * CLUMP_CELLS;
            walk->z += CLUMP_CELLS;
        }
        if (walk->z > walk->wanted.z1) {
            return false;
        }
        const uint32_t* start = &walk->field->clump_starts[walk->z / CLUMP_CELLS * TILE_CLUMPS + walk->x / CLUMP_CELLS];
        walk->next = start[0];
        walk->end = start[1];
    }
}

// These take the lowest of some bits of the clump in hand.

static inline Cell* clump_cell(const ClumpWalk* walk, uint32_t bits) {
    return &walk->field->cells.items[walk->clump->cells[lowest_bit(bits)]];
}

// The cell's first corner, in the field.
static inline Plan clump_cell_corner(const ClumpWalk* walk, uint32_t bits) {
    const int32_t place = (int32_t)lowest_bit(bits);
    const int32_t x = walk->field->apron + walk->x + place % CLUMP_CELLS;
    const int32_t z = walk->field->apron + walk->z + place / CLUMP_CELLS;
    return (Plan){x, z};
}

static inline void clump_block_cell(const ClumpWalk* walk, uint32_t bits) {
    clump_cell(walk, bits)->state = CELL_BLOCKED;
    walk->clump->walkable &= ~(1U << lowest_bit(bits));
}

#endif
