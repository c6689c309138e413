// Cell groups: the cells of one storey in a small square, which the test of a shape or a rim can skip all at once.
#include "bake/field.h"

// The group of a square, from `first` on, that has room for a cell of some heights. Null if memory ran out.
static CellGroup* cell_groups_find(Field* field, uint32_t first, uint32_t place, float low, float high) {
    const float storey = (float)field->grid->metrics.headroom / 2;
    for (uint32_t i = first; i < field->cell_groups.count; i++) {
        CellGroup* group = &field->cell_groups.items[i];
        if ((group->walkable >> place & 1U) == 0 && low <= group->high + storey && high >= group->low - storey) {
            return group;
        }
    }
    if (!ARRAY_RESERVE_MORE(field->allocator, field->cell_groups, 1)) {
        return NULL;
    }
    CellGroup* group = &field->cell_groups.items[field->cell_groups.count++];
    group->low = low;
    group->high = high;
    group->walkable = 0;
    return group;
}

// Groups the cells of the square whose first column is `columns`.
static bool cell_groups_add_square(Field* field, const uint32_t* columns) {
    const Sample* samples = field->samples.items;
    const Cell* cells = field->cells.items;
    const uint32_t first = field->cell_groups.count;
    CellGroup* group = NULL;
    for (uint32_t place = 0; place < GROUP_CELLS * GROUP_CELLS; place++) {
        for (uint32_t i = columns[place / GROUP_CELLS * (uint32_t)field->side + place % GROUP_CELLS]; i != NO_INDEX;
             i = samples[i].next) {
            if (cells[i].state != CELL_WALKABLE) {
                continue;
            }
            const float low = min_f(cells[i].min - cells[i].down, cells[i].low);
            const float high = max_f(cells[i].max + cells[i].up, cells[i].high);
            if (group == NULL || low < group->low || high > group->high || (group->walkable >> place) != 0) {
                group = cell_groups_find(field, first, place, low, high);
                if (group == NULL) {
                    return false;
                }
                group->low = min_f(group->low, low);
                group->high = max_f(group->high, high);
            }
            group->walkable |= 1U << place;
            group->cells[place] = i;
        }
    }
    return true;
}

bool wend__field_make_cell_groups(Field* field) {
    field->cell_groups.count = 0;
    for (int32_t square = 0; square < TILE_GROUPS * TILE_GROUPS; square++) {
        field->cell_group_starts[square] = field->cell_groups.count;
        const int32_t x = field->apron + square % TILE_GROUPS * GROUP_CELLS;
        const int32_t z = field->apron + square / TILE_GROUPS * GROUP_CELLS;
        if (!cell_groups_add_square(field, &field->columns[z * field->side + x])) {
            return false;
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
