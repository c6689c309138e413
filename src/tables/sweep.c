// Sweeping up the tree of blocks from the two ends of a path, until they meet.
#include "tables/query.h"

// Finds the blocks that hold a tile, and takes room for their labels.
static void sweep_begin(TableQuery* query, Sweep* sweep, uint32_t tile, bool to_goal) {
    sweep->count = 0;
    sweep->to_goal = to_goal;
    for (Block block = block_root(query->grid);;) {
        WEND_ASSERT(sweep->count < MAX_BLOCK_DEPTH);
        SweepLevel* level = &sweep->levels[sweep->count++];
        level->table = table_or_empty(query->tables[block.index]);
        level->block = block.index;
        prefetch(level->table);
        if (block_is_leaf(block)) {
            level->labels = query_take_costs(query, level->table->count);
            break;
        }
        level->half = block_half_of(block, &query->grid->tiles.items[tile]);
        block = block_half(block, level->half);
    }
    sweep->highest = sweep->count - 1;
}

// Gives a level the labels that its end has within its own half.
static void level_seed(TableQuery* query, SweepLevel* level) {
    const Table* table = level->table;
    const uint32_t separator = table->count - table->border_count;
    level->labels = query_take_costs(query, table->count);
    level->seeds = query_take_costs(query, separator);
    if (table->count > 0) {
        Cost* labels = query->costs.items + level->labels;
        const Cost* below = query->costs.items + level[1].labels;
        const uint16_t* nodes = table_nodes_of_half(table, level->half);
        for (uint32_t i = 0; i < table->half_counts[level->half]; i++) {
            labels[nodes[i]] = below[i];
        }
        memcpy(query->costs.items + level->seeds, labels + table->border_count, separator * sizeof *labels);
    }
}

// A way that leaves the end's half does so by the separator.
static void level_relax(TableQuery* query, const SweepLevel* level, bool to_goal) {
    const Table* table = level->table;
    const uint32_t first = table->border_count;
    const CostRows rows = {to_goal ? table_costs_to(table, first) : table_costs_from(table, first), table->count,
                           query->costs.items + level->seeds, table->count - first};
    query->grid->kernel->relax(query->costs.items + level->labels, table->count, rows);
    query->entries += (int64_t)rows.count * table->count + 16 * (int64_t)table->count;
}

void wend__sweep_up_to(TableQuery* query, Sweep* sweep, uint32_t level) {
    while (sweep->highest > level) {
        SweepLevel* next = &sweep->levels[--sweep->highest];
        level_seed(query, next);
        level_relax(query, next, sweep->to_goal);
    }
}

bool wend__query_begin(TableQuery* query, const wend_navgrid* grid, Table* const* tables, Metric metric,
                       const Location* start) {
    // Two sweeps with their seeds, or one and a descent.
    const uint64_t room = 4 * (uint64_t)MAX_BLOCK_DEPTH * (table_or_empty(tables[0])->widest + 2U * COST_LANES);
    query->costs.count = 0;
    if (!ARRAY_RESERVE(query->allocator, query->costs, room) ||
        !wend__flood_prepare(&query->flood, query->allocator, grid, metric, start->region.tile)) {
        return false;
    }
    query->grid = grid;
    query->tables = tables;
    query->start = *start;
    query->entries = query->descent_bits = 0;
    query->hop_count = query->flood.regions.count;
    query->to_goal.count = query->to_goal.highest = 0;
    sweep_begin(query, &query->from_start, start->region.tile, false);
    wend__flood_run(&query->flood, start->region.region, tile_local(&grid->tiles.items[start->region.tile], start->at));
    const SweepLevel* leaf = &query->from_start.levels[query->from_start.highest];
    for (uint32_t i = 0; i < leaf->table->count; i++) {
        query->costs.items[leaf->labels + i] = flood_cost_of_node(&query->flood, &leaf_nodes(leaf->table)[i]);
    }
    return true;
}

static uint32_t costs_least(const Cost* costs, uint32_t count) {
    Cost least = NO_COST;
    for (uint32_t i = 0; i < count; i++) {
        least = costs[i] < least ? costs[i] : least;
    }
    return least;
}

// The least cost between an end and the border of one of its blocks.
static uint32_t level_least(const TableQuery* query, const SweepLevel* level) {
    return costs_least(query->costs.items + level->labels, level->table->border_count);
}

// Finds the cheapest way whose last node on a level's separator is the last that it has on any. Returns its cost, if
// that is less than `best`.
static uint32_t query_meet_at(TableQuery* query, uint32_t index, uint32_t best) {
    wend__sweep_up_to(query, &query->from_start, index);
    const SweepLevel* before = &query->from_start.levels[index];
    const SweepLevel* after = &query->to_goal.levels[index];
    const Table* table = before->table;
    const Cost* labels = query->costs.items + before->labels;
    const Cost* rest = query->costs.items + after[1].labels;
    for (uint32_t node = table->border_count; node < table->count; node++) {
        const uint32_t cost = (uint32_t)labels[node] + rest[table_nodes_in_half(table, after->half)[node]];
        if (cost < best) {
            best = cost;
            query->meeting_level = index;
            query->meeting_node = node;
        }
    }
    return best;
}

double wend__query_cost(TableQuery* query, const Location* goal) {
    Sweep* before = &query->from_start;
    Sweep* after = &query->to_goal;
    WEND_ASSERT(after->count == 0);
    query->goal = *goal;
    sweep_begin(query, after, goal->region.tile, true);
    const Vec2 at = tile_local(&query->grid->tiles.items[goal->region.tile], goal->at);
    const double price = wend__metric_price(query->grid, query->flood.metric, goal->region);
    const SweepLevel* leaf = &after->levels[after->highest];
    for (uint32_t i = 0; i < leaf->table->count; i++) {
        query->costs.items[leaf->labels + i] = cost_round(leaf_cost_to(leaf->table, i, goal->region.region, at, price));
    }
    uint32_t shared = 0; // the levels above the leaves that hold both ends
    while (shared + 1 < before->count && before->levels[shared].block == after->levels[shared].block) {
        shared++;
    }
    query->meeting_level = NO_INDEX;
    uint32_t best = goal->region.tile == query->flood.tile
                        ? cost_round(flood_cost_to(&query->flood, goal->region.region, at))
                        : (uint32_t)NO_COST;
    for (uint32_t level = shared; level > 0; level--) {
        // A way that meets this separator crosses the borders of the blocks below.
        wend__sweep_up_to(query, before, level);
        wend__sweep_up_to(query, after, level);
        if (level_least(query, &before->levels[level]) + level_least(query, &after->levels[level]) >= best) {
            break;
        }
        best = query_meet_at(query, level - 1, best);
    }
    return best < NO_COST ? (double)best : INFINITY;
}

static bool sweep_is_exact(const TableQuery* query, const Sweep* sweep) {
    for (uint32_t i = sweep->highest; i < sweep->count; i++) {
        const Cost* labels = query->costs.items + sweep->levels[i].labels;
        for (uint32_t k = 0; k < sweep->levels[i].table->count; k++) {
            if (labels[k] >= EXACT_COSTS && labels[k] != NO_COST) {
                return false;
            }
        }
    }
    return true;
}

bool wend__query_is_exact(const TableQuery* query) {
    return table_or_empty(query->tables[0])->longest < EXACT_COSTS && query->descent_bits < EXACT_COSTS &&
           sweep_is_exact(query, &query->from_start) && sweep_is_exact(query, &query->to_goal);
}
