// Keeping a live navgrid's distance tables up to date.
//
// A change makes the blocks that hold its tiles stale, up to the root, and searches use A* until they have all been
// visited. A block whose halves still have the same borders keeps its table, so most changes cost little above their
// own tiles. Equal tables are shared, by their `input`, between the sets, with the base and with other worlds.
#include "live/live.h"
#include "nav/ledges.h"
#include "tables/build.h"

// What the upkeep costs, in the budget's units.
enum {
    WORK_BLOCK = 2,
    WORK_ARRIVAL = 1,
    COSTS_PER_WORK = 25,
    RELAXED_PER_WORK = 1500,
};

enum {
    MAX_TABLE_FILTERS = 7 // searches with a later filter use A*
};

static uint32_t live_set_count(const Live* live) {
    return live->tables.sets.count / live->tables.stale.count;
}

// Null in a navgrid whose span has grown.
static Table* live_baked_table(const Live* live, uint32_t block) {
    return live->grid.tables.count > 0 ? live->grid.tables.items[block] : NULL;
}

static Table** live_table(const Live* live, uint32_t set, uint32_t block) {
    return &live->tables.sets.items[(size_t)set * live->tables.stale.count + block];
}

// Whether one set's table of a block is like none in the sets before it.
static bool live_table_is_new(const Live* live, uint32_t set, uint32_t block) {
    const uint64_t input = table_or_empty(*live_table(live, set, block))->input;
    for (uint32_t i = 0; i < set; i++) {
        if (table_or_empty(*live_table(live, i, block))->input == input) {
            return false;
        }
    }
    return true;
}

// A hash of a block's inputs, which is never 0. It is the same whether or not a set has been made that would be a copy.
static uint64_t live_block_hash(const Live* live, uint32_t block) {
    uint64_t hash = live->tables.sets.count == 0 ? table_or_empty(live_baked_table(live, block))->input : 0;
    for (uint32_t set = 0; set < live_set_count(live); set++) {
        hash += live_table_is_new(live, set, block) ? table_or_empty(*live_table(live, set, block))->input : 0;
    }
    return hash | 1U;
}

void wend__live_mark_tables(Live* live, uint32_t tile) {
    uint64_t* stale = live->tables.stale.items;
    for (Block block = block_root(&live->grid); live->tables.stale.count > 0;) {
        stale[block.index] = stale[block.index] != 0 ? stale[block.index] : live_block_hash(live, block.index);
        if (block_is_leaf(block)) {
            break;
        }
        block = block_half(block, block_half_of(block, &live->grid.tiles.items[tile]));
    }
}

// A world keeps every empty tile that it ever added, and a restored one does not, so those must not count.
void wend__live_mark_tables_if_ground(Live* live, uint32_t tile) {
    if (tile != NO_INDEX && live->grid.tiles.items[tile].regions.count > 0) {
        wend__live_mark_tables(live, tile);
    }
}

// Marks every tile that the overlay may have made different from the base's.
static void live_mark_changed_tables(Live* live, bool all) {
    for (uint32_t i = 0; i < live->notes.count; i++) {
        const TileNote* note = &live->notes.items[i];
        if (note->rebaked || note->first_link_edge + note->landings != 0) {
            wend__live_mark_tables(live, i);
        } else if (all) {
            wend__live_mark_tables_if_ground(live, i);
        }
    }
}

void wend__live_reset_tables(Live* live, uint32_t block_count) {
    LiveTables* tables = &live->tables;
    while (tables->sets.count > 0) {
        table_release(tables->sets.items[--tables->sets.count], &live->grid.allocator);
    }
    live->grid.tables = (TableSet){0};
    WEND_ASSERT(block_count <= tables->stale.capacity);
    for (tables->stale.count = 0; tables->stale.count < block_count; tables->stale.count++) {
        tables->stale.items[tables->stale.count] = tables->stale.count == 0;
    }
    live_mark_changed_tables(live, true);
}

void wend__live_mark_tables_near(Live* live, wend_bounds box) {
    const wend_bounds near = bounds_grow(box, (MAX_LEDGE_RADII + 1) * live->grid.metrics.radius);
    const TileSpan span = navgrid_tiles_within(&live->grid, vec_from(near.min), vec_from(near.max));
    for (uint32_t place = 0; place < span.width * span.depth && live->tables.stale.count > 0; place++) {
        wend__live_mark_tables_if_ground(live, navgrid_span_tile(&live->grid, span, place));
    }
    for (uint32_t i = 0; i < live->link_edges.count && live->tables.stale.count > 0; i++) {
        const LinkEdge* edge = &live->link_edges.items[i];
        const wend_bounds arc = bounds_column(bounds_of_segment(edge->from.position, edge->to.position, 0));
        if (edge->usable && edge->zone.door_count > 0 && bounds_overlap(&arc, &near)) {
            wend__live_mark_tables(live, edge->from.region.tile);
        }
    }
}

void wend__live_notice_filters(Live* live) {
    const Overlay* overlay = live->overlay;
    LiveTables* tables = &live->tables;
    for (; live->changed && tables->stale.count > 0 &&
           tables->filter_count < min_u(overlay->filters.count, MAX_TABLE_FILTERS);
         tables->filter_count++) {
        const Filter* filter = &overlay->filters.items[tables->filter_count];
        live_mark_changed_tables(live, filter->costs[0] != 1 || (filter->banned & 1U) != 0);
    }
}

// A new set starts as a copy of the set without a filter, or of the base's.
static bool live_make_sets(Live* live) {
    const uint32_t blocks = live->tables.stale.count;
    const uint32_t wanted = (live->tables.filter_count + 1) * TABLE_DOOR_KINDS;
    if (live_set_count(live) < wanted &&
        !ARRAY_RESIZE(&live->grid.allocator, live->tables.sets, (uint64_t)wanted * blocks)) {
        return false;
    }
    for (uint32_t set = live_set_count(live); set < wanted; set++) {
        for (uint32_t i = 0; i < blocks; i++) {
            Table* source =
                set < TABLE_DOOR_KINDS ? live_baked_table(live, i) : *live_table(live, set % TABLE_DOOR_KINDS, i);
            live->tables.sets.items[live->tables.sets.count++] = table_share(source);
        }
    }
    return true;
}

typedef struct Upkeep {
    Live* live;
    const Live* lender; // a navgrid of another world, with the same base and allocator; or null
    TableBuilder builder;
    Block block;
} Upkeep;

// A table of the present block that has some input. Null if there is none.
static Table* upkeep_find(const Upkeep* upkeep, uint64_t input) {
    Table* found = live_baked_table(upkeep->live, upkeep->block.index);
    const Live* owners[2] = {upkeep->live, upkeep->lender};
    for (uint32_t i = 0; i < 2 && owners[i] != NULL; i++) {
        for (uint32_t set = 0; set < live_set_count(owners[i]) && (found == NULL || found->input != input); set++) {
            found = *live_table(owners[i], set, upkeep->block.index);
        }
    }
    return found != NULL && found->input == input ? found : NULL;
}

// Whether only a tile's regions, portals and zones go into its tables without a filter.
static bool tile_lacks_links(const Live* live, uint32_t index) {
    const TileNote* note = &live->notes.items[index];
    return note->first_link_edge + note->landings == 0 && !navgrid_has_ledges(&live->grid);
}

// Whether two navgrids share a tile, and its doors stand alike in both.
static bool lives_share_tile(const Live* a, const Live* b, uint32_t index) {
    const Zones* zones = &a->notes.items[index].zones;
    bool alike = a->notes.items[index].own == b->notes.items[index].own;
    for (uint32_t i = 0; i < zones->count && alike; i++) {
        for (uint32_t k = 0; k < zones->items[i].door_count; k++) {
            const Prop* first = &a->overlay->props.items.items[zones->items[i].doors[k]];
            const Prop* second = &b->overlay->props.items.items[zones->items[i].doors[k]];
            alike &= first->kind == second->kind && first->shut == second->shut && first->waits == second->waits &&
                     !prop_has_openers(first) && !prop_has_openers(second);
        }
    }
    return alike;
}

static Metric metric_of_set(uint32_t set) {
    return (Metric){set / TABLE_DOOR_KINDS, (TableDoors)(set % TABLE_DOOR_KINDS)};
}

static bool sets_price_tile_alike(const wend_navgrid* grid, uint32_t a, uint32_t b, uint32_t index) {
    for (RegionRef ref = {index, 0}; ref.region < grid->tiles.items[index].regions.count; ref.region++) {
        if (wend__metric_price(grid, metric_of_set(a), ref) != wend__metric_price(grid, metric_of_set(b), ref)) {
            return false;
        }
    }
    return true;
}

// A set of either navgrid that already has the leaf that one set needs, or null.
static Table* const* upkeep_known_leaf(const Upkeep* upkeep, uint32_t set) {
    const Live* live = upkeep->live;
    const Live* lender = upkeep->lender;
    const Block block = upkeep->block;
    const uint32_t index = navgrid_tile_at(&live->grid, block.span.x, block.span.z);
    if (index == NO_INDEX || !tile_lacks_links(live, index)) {
        return NULL;
    }
    for (uint32_t earlier = set; earlier-- > 0;) {
        if (sets_price_tile_alike(&live->grid, earlier, set, index)) {
            return live_table(live, earlier, block.index);
        }
    }
    const bool lends = set < TABLE_DOOR_KINDS && lender != NULL && live_set_count(lender) > 0 &&
                       lender->tables.stale.items[block.index] == 0 &&
                       navgrid_tile_at(&lender->grid, block.span.x, block.span.z) == index &&
                       lives_share_tile(live, lender, index) && tile_lacks_links(lender, index);
    return lends ? live_table(lender, set, block.index) : NULL;
}

// Gives one set's table of the present block, with a reference of its own. False if memory ran out.
static bool upkeep_make(Upkeep* upkeep, uint32_t set, Table** table) {
    const Live* live = upkeep->live;
    const Block block = upkeep->block;
    if (!block_is_leaf(block)) {
        const Table* const halves[2] = {*live_table(live, set, block_half(block, 0).index),
                                        *live_table(live, set, block_half(block, 1).index)};
        *table = halves[0] != NULL || halves[1] != NULL
                     ? table_share(upkeep_find(upkeep, wend__table_input(halves[0], halves[1])))
                     : NULL;
        return *table != NULL || wend__table_make_above(&upkeep->builder, live->grid.kernel, halves, block, table);
    }
    Table* const* known = upkeep_known_leaf(upkeep, set);
    if (known != NULL) {
        *table = table_share(*known);
        return true;
    }
    if (!wend__table_make_leaf(&upkeep->builder, &live->grid, metric_of_set(set), block, table)) {
        return false;
    }
    Table* equal = *table != NULL ? upkeep_find(upkeep, (*table)->input) : NULL;
    if (equal != NULL) {
        table_release(*table, upkeep->builder.allocator);
        *table = table_share(equal);
    }
    return true;
}

// What a block's tables are charged. That follows from what they hold, and not from which happened to be at hand.
static int64_t live_block_work(const Live* live, uint32_t block) {
    const bool has_changed = live_block_hash(live, block) != live->tables.stale.items[block];
    int64_t work = WORK_BLOCK;
    for (uint32_t set = 0; set < live_set_count(live); set++) {
        const Table* table = table_or_empty(*live_table(live, set, block));
        const int64_t costs = (int64_t)table->count * table->count;
        if (table->is_leaf && live_table_is_new(live, set, block)) {
            work += (int64_t)WORK_ARRIVAL * table->count * table->half_counts[0];
        } else if (has_changed && live_table_is_new(live, set, block)) {
            work += costs / COSTS_PER_WORK + costs * (table->count - table->border_count) / RELAXED_PER_WORK;
        }
    }
    return work;
}

// Updates the stale blocks within a stale block, halves first, while there is credit.
static bool upkeep_visit(Upkeep* upkeep, Block block, int64_t* credit) {
    Live* live = upkeep->live;
    for (uint32_t half = 0; half < 2 && !block_is_leaf(block); half++) {
        const Block within = block_half(block, half);
        if (*credit > 0 && live->tables.stale.items[within.index] != 0 && !upkeep_visit(upkeep, within, credit)) {
            return false;
        }
    }
    if (*credit <= 0) {
        return true;
    }
    upkeep->block = block;
    for (uint32_t set = 0; set < live_set_count(live); set++) {
        Table* table = NULL;
        if (!upkeep_make(upkeep, set, &table)) {
            return false;
        }
        table_release(*live_table(live, set, block.index), upkeep->builder.allocator);
        *live_table(live, set, block.index) = table;
    }
    *credit -= live_block_work(live, block.index);
    live->tables.stale.items[block.index] = 0;
    return true;
}

static bool live_update_tables(Live* live, const Live* lender, int64_t* credit) {
    if (!live_tables_are_stale(live)) {
        return true;
    }
    Upkeep upkeep = {live, lender, {.allocator = &live->grid.allocator}, block_root(&live->grid)};
    const bool ok = live_make_sets(live) && upkeep_visit(&upkeep, upkeep.block, credit);
    wend__table_builder_release(&upkeep.builder);
    return ok;
}

bool wend__live_update_tables(Live* live, int64_t* credit) {
    return live_update_tables(live, NULL, credit);
}

bool wend__live_restore_tables(Live* live, const Live* lender) {
    wend__live_notice_filters(live);
    live_mark_changed_tables(live, false);
    for (uint32_t i = 0; i < live->notes.count; i++) {
        if (live->notes.items[i].own != NULL) {
            wend__live_mark_tables(live, i);
        }
    }
    const Props* props = &live->overlay->props;
    for (uint32_t i = 0; i < props->items.count && navgrid_has_ledges(&live->grid); i++) {
        if (pool_in_use(&props->pool, i)) {
            wend__live_mark_tables_near(live, props->items.items[i].placed->bounds);
        }
    }
    int64_t credit = INT64_MAX / 2;
    const bool lends = lender != NULL && lender->diverged && spans_equal(lender->grid.span, live->grid.span);
    return live_update_tables(live, lends ? lender : NULL, &credit);
}
