// Clumps: the cells of one storey in a small square, which a shape or a rim can pass over all at once.
#include "bake/field.h"

static bool clumps_add_cell(Field* field, uint32_t first, uint32_t index, uint32_t place) {
    const Cell* cell = &field->cells.items[index];
    const float low = min_f(cell->min - cell->down, cell->low);
    const float high = max_f(cell->max + cell->up, cell->high);
    const float storey = (float)field->grid->gauge.headroom / 2;
    Clump* clump = field->clumps.items + first;
    const Clump* end = field->clumps.items + field->clumps.count;
    while (clump < end &&
           ((clump->walkable >> place & 1U) != 0 || low > clump->high + storey || high < clump->low - storey)) {
        clump++;
    }
    if (clump == end) {
        if (!ARRAY_RESERVE_MORE(field->allocator, field->clumps, 1)) {
            return false;
        }
        clump = &field->clumps.items[field->clumps.count++];
        clump->low = low;
        clump->high = high;
        clump->walkable = 0;
    }
    clump->low = min_f(clump->low, low);
    clump->high = max_f(clump->high, high);
    clump->walkable |= 1U << place;
    clump->cells[place] = index;
    return true;
}

bool wend__field_make_clumps(Field* field) {
    field->clumps.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->clumps, 1)) {
        return false;
    }
    for (int32_t square = 0; square < TILE_CLUMPS * TILE_CLUMPS; square++) {
        field->clump_starts[square] = field->clumps.count;
        const int32_t x = field->apron + square % TILE_CLUMPS * CLUMP_CELLS;
        const int32_t z = field->apron + square / TILE_CLUMPS * CLUMP_CELLS;
        for (int32_t place = 0; place < CLUMP_CELLS * CLUMP_CELLS; place++) {
            for (uint32_t i = field_column(field, x + place % CLUMP_CELLS, z + place / CLUMP_CELLS); i != NO_INDEX;
                 i = field->samples.items[i].next) {
                if (field->cells.items[i].state == CELL_WALKABLE &&
                    !clumps_add_cell(field, field->clump_starts[square], i, (uint32_t)place)) {
                    return false;
                }
            }
        }
    }
    field->clump_starts[TILE_CLUMPS * TILE_CLUMPS] = field->clumps.count;
    return true;
}
