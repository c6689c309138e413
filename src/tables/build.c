// The tables of a navgrid as it was baked.
#include "tables/build.h"

// A* is quick enough on a level with fewer regions in all, or so open that a tile has fewer on average.
enum {
    LEAST_REGIONS = 1000,
    LEAST_REGIONS_A_TILE = 2,
};

static bool navgrid_needs_tables(const wend_navgrid* grid) {
    uint64_t regions = 0;
    for (uint32_t i = 0; i < grid->tiles.count; i++) {
        regions += grid->tiles.items[i].regions.count;
    }
    const bool gains = regions >= LEAST_REGIONS && regions >= (uint64_t)LEAST_REGIONS_A_TILE * grid->tiles.count;
    return (grid->wants_tables == WEND_TABLES_AUTO ? gains : grid->wants_tables == WEND_TABLES_ALWAYS) &&
           grid->tile_at.count > 0 && grid->tile_at.count <= MAX_TABLE_PLACES;
}

static bool block_make_tables(TableBuilder* builder, wend_navgrid* grid, Block block) {
    Table** tables = grid->tables.items;
    if (block_is_leaf(block)) {
        return wend__table_make_leaf(builder, grid, (Metric){0}, block, &tables[block.index]);
    }
    const Block halves[2] = {block_half(block, 0), block_half(block, 1)};
    return block_make_tables(builder, grid, halves[0]) && block_make_tables(builder, grid, halves[1]) &&
           wend__table_make_above(builder, grid->kernel,
                                  (const Table* const[]){tables[halves[0].index], tables[halves[1].index]}, block,
                                  &tables[block.index]);
}

bool wend__navgrid_make_tables(wend_navgrid* grid) {
    if (!navgrid_needs_tables(grid)) {
        return true;
    }
    grid->kernel = wend__kernel_find(WEND_KERNEL_BEST);
    if (!ARRAY_RESIZE(&grid->allocator, grid->tables, block_count(grid))) {
        return false;
    }
    while (grid->tables.count < grid->tables.capacity) {
        grid->tables.items[grid->tables.count++] = NULL;
    }
    TableBuilder builder = {.allocator = &grid->allocator};
    const bool ok = block_make_tables(&builder, grid, block_root(grid));
    wend__table_builder_release(&builder);
    for (uint32_t i = 0; i < grid->tables.count; i++) {
        if (grid->tables.items[i] != NULL) {
            grid->tables.items[i]->is_baked = true;
        }
    }
    return ok;
}
