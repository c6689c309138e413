// Cell groups: the cells of one storey in a small square, which the test of a shape or a rim can skip all at once.
#include "bake/field.h"

// Cells that are further apart in height than this go into different groups.
static float field_storey(const Field* field) {
    return (float)field->grid->metrics.headroom / 2;
}

static void cell_group_set(CellGroup* group, float low, float high, uint32_t walkable) {
    group->low = low;
    group->high = high;
    group->walkable = walkable;
}

// The group of a square, from `first` on, that has room for a cell of some heights. Null if memory ran out.
static CellGroup* cell_groups_find(Field* field, uint32_t first, uint32_t place, float low, float high) {
    const float storey = field_storey(field);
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
    cell_group_set(group, low, high, 0);
    return group;
}

// Groups the cells of the square whose first column is `columns`. The current group's heights and bits are kept in
// locals until the next group is needed, since most squares have one group.
static bool cell_groups_add_square(Field* field, const uint32_t* columns) {
    const Sample* samples = field->samples.items;
    const Cell* cells = field->cells.items;
    const uint32_t first = field->cell_groups.count;
    const ptrdiff_t side = field->side;
    const float storey = field_storey(field);
    CellGroup none;
    CellGroup* group = &none;
    float group_low = INFINITY;
    float group_high = -INFINITY;
    uint32_t walkable = 0;
    for (uint32_t row = 0; row < GROUP_CELLS * GROUP_CELLS; row += GROUP_CELLS, columns += side) {
        for (uint32_t x = 0; x < GROUP_CELLS; x++) {
            const uint32_t place = row + x;
            for (uint32_t i = columns[x]; i != NO_INDEX; i = samples[i].next) {
                if (cells[i].state != CELL_WALKABLE) {
                    continue;
                }
                const float low = min_f(cells[i].min - cells[i].down, cells[i].low);
                const float high = max_f(cells[i].max + cells[i].up, cells[i].high);
                if (low > group_high + storey || high < group_low - storey || (walkable >> place) != 0) {
                    cell_group_set(group, group_low, group_high, walkable);
                    group = cell_groups_find(field, first, place, low, high);
                    if (group == NULL) {
                        return false;
                    }
                    group_low = group->low;
                    group_high = group->high;
                    walkable = group->walkable;
                }
                group_low = min_f(group_low, low);
                group_high = max_f(group_high, high);
                walkable |= 1U << place;
                group->cells[place] = i;
            }
        }
    }
    cell_group_set(group, group_low, group_high, walkable);
    return true;
}

bool wend__field_make_cell_groups(Field* field) {
    const CellRect window = field->window;
    field->cell_groups.count = 0;
    for (int32_t square = 0; square < TILE_GROUPS * TILE_GROUPS; square++) {
        field->cell_group_starts[square] = field->cell_groups.count;
        const int32_t x = field->apron + square % TILE_GROUPS * GROUP_CELLS;
        const int32_t z = field->apron + square / TILE_GROUPS * GROUP_CELLS;
        const bool is_wanted =
            x <= window.x1 && x + GROUP_CELLS > window.x0 && z <= window.z1 && z + GROUP_CELLS > window.z0;
        if (is_wanted && !cell_groups_add_square(field, &field->columns[z * field->side + x])) {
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
