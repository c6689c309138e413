// Cell groups: the cells of one storey in a small square, which the test of a shape or a rim can skip all at once.
#include "bake/field.h"

static bool cell_groups_add_cell(Field* field, uint32_t first, uint32_t index, uint32_t place) {
    const Cell* cell = &field->cells.items[index];
    const float low = min_f(cell->min - cell->down, cell->low);
    const float high = max_f(cell->max + cell->up, cell->high);
    const float storey = (float)field->grid->metrics.headroom / 2;
    CellGroup* group = field->cell_groups.items + first;
    const CellGroup* end = field->cell_groups.items + field->cell_groups.count;
    while (group < end &&
           ((group->walkable >> place & 1U) != 0 || low > group->high + storey || high < group->low - storey)) {
        group++;
    }
    if (group == end) {
        if (!ARRAY_RESERVE_MORE(field->allocator, field->cell_groups, 1)) {
            return false;
        }
        group = &field->cell_groups.items[field->cell_groups.count++];
        group->low = low;
        group->high = high;
        group->walkable = 0;
    }
    group->low = min_f(group->low, low);
    group->high = max_f(group->high, high);
    group->walkable |= 1U << place;
    group->cells[place] = index;
    return true;
}

bool wend__field_make_cell_groups(Field* field) {
    field->cell_groups.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->cell_groups, 1)) {
        return false;
    }
    for (int32_t square = 0; square < TILE_GROUPS * TILE_GROUPS; square++) {
        field->cell_group_starts[square] = field->cell_groups.count;
        const int32_t x = field->apron + square % TILE_GROUPS * GROUP_CELLS;
        const int32_t z = field->apron + square / TILE_GROUPS * GROUP_CELLS;
        for (int32_t place = 0; place < GROUP_CELLS * GROUP_CELLS; place++) {
            for (uint32_t i = field_column(field, x + place % GROUP_CELLS, z + place / GROUP_CELLS); i != NO_INDEX;
                 i = field->samples.items[i].next) {
                if (field->cells.items[i].state == CELL_WALKABLE &&
                    !cell_groups_add_cell(field, field->cell_group_starts[square], i, (uint32_t)place)) {
                    return false;
                }
            }
        }
    }
    field->cell_group_starts[TILE_GROUPS * TILE_GROUPS] = field->cell_groups.count;
    return true;
}

void wend__field_block_cell(Field* field, uint32_t cell) {
    const int32_t x = field->samples.items[cell].x - field->apron;
    const int32_t z = field->samples.items[cell].z - field->apron;
    const uint32_t place = (uint32_t)(z % GROUP_CELLS * GROUP_CELLS + x % GROUP_CELLS);
    const uint32_t* start = &field->cell_group_starts[z / GROUP_CELLS * TILE_GROUPS + x / GROUP_CELLS];
    for (CellGroup* group = field->cell_groups.items + start[0]; group < field->cell_groups.items + start[1]; group++) {
        if ((group->walkable >> place & 1U) != 0 && group->cells[place] == cell) {
            group->walkable &= ~(1U << place);
        }
    }
    field->cells.items[cell].state = CELL_BLOCKED;
}
