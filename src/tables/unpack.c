// From the node at which two sweeps met to the portals of the path.
//
// The sweeps give a few long hops. Each pass then takes every hop one block down, or splits it at a separator, until
// all are within tiles. Going breadth first lets the tables of the next pass load while this one runs.
#include "tables/query.h"

// Follows a sweep down from one of a level's nodes to its leaf, and lists the hops on the way. Returns the leaf's node.
static uint32_t sweep_trace(TableQuery* query, const Sweep* sweep, uint32_t first, uint32_t node) {
    const Cost* costs = query->costs.items;
    for (const SweepLevel* level = &sweep->levels[first]; level + 1 < sweep->levels + sweep->count; level++) {
        const Table* table = level->table;
        const uint16_t* in_half = table_nodes_in_half(table, level->half);
        const Cost label = costs[level->labels + node];
        if (in_half[node] == NO_NODE || costs[level[1].labels + in_half[node]] != label) {
            const Cost* row = sweep->to_goal ? table_costs_from(table, node) : table_costs_to(table, node);
            const uint32_t via =
                table->border_count + query->grid->kernel->find_sum(costs + level->seeds, row + table->border_count,
                                                                    table->count - table->border_count, label);
            WEND_ASSERT(via < table->count);
            query->hops.items[query->hops.count++] = (Hop){table, level->block, (uint16_t)(sweep->to_goal ? node : via),
                                                           (uint16_t)(sweep->to_goal ? via : node), row[via]};
            node = via;
        }
        node = in_half[node];
    }
    return node;
}

// Splits a hop above the leaves at each node of the separator that it passes, and writes the pieces as hops of the
// halves. Returns their end.
static Hop* hop_unpack(const TableQuery* query, Hop hop, Hop* out) {
    const Table* table = hop.table;
    const uint32_t first = table->border_count;
    for (;;) {
        const Cost* from = table_costs_from(table, hop.from);
        const uint32_t via = first + query->grid->kernel->find_sum(from + first, table_costs_to(table, hop.to) + first,
                                                                   table->count - first, hop.cost);
        if (via >= table->count) {
            break;
        }
        out = hop_unpack(query, (Hop){table, hop.block, hop.from, (uint16_t)via, from[via]}, out);
        hop.from = (uint16_t)via;
        hop.cost = (Cost)(hop.cost - from[via]);
    }
    const uint16_t* nodes = table_nodes_in_half(table, 0);
    uint32_t block = hop.block + 1;
    if (nodes[hop.from] == NO_NODE || nodes[hop.to] == NO_NODE ||
        (hop.from >= first && hop.to >= first &&
         table_costs_from(query->tables[block], nodes[hop.from])[nodes[hop.to]] != hop.cost)) {
        nodes = table_nodes_in_half(table, 1);
        block = table->second;
    }
    WEND_ASSERT(nodes[hop.from] != NO_NODE && nodes[hop.to] != NO_NODE);
    *out = (Hop){query->tables[block], block, nodes[hop.from], nodes[hop.to], hop.cost};
    prefetch(&out->table->size);
    return out + 1;
}

static void hop_prefetch(const TableQuery* query, const Hop* hop) {
    const Table* table = hop->table;
    if (table->is_leaf) {
        prefetch(&leaf_nodes(table)[hop->to]);
        prefetch(leaf_arrivals(table, hop->from));
        prefetch(&query->grid->tile_at.items[table->second]);
        return;
    }
    prefetch(table_costs_from(table, hop->from) + table->border_count);
    prefetch(table_costs_to(table, hop->to) + table->border_count);
    prefetch(table_nodes_in_half(table, 0) + hop->from);
    prefetch(table_nodes_in_half(table, 1) + hop->to);
    prefetch(&query->tables[hop->block + 1]);
    prefetch(&query->tables[table->second]);
}

// Takes each hop one block down, and drops those beyond the horizon. `*more` is false if all were within tiles.
static bool hops_descend(TableQuery* query, double horizon, bool* more) {
    Hops* next = &query->spare_hops;
    for (uint32_t i = 0; i < query->hops.count; i++) {
        hop_prefetch(query, &query->hops.items[i]);
    }
    next->count = 0;
    *more = false;
    uint32_t i = 0;
    for (double cost = 0; i < query->hops.count && cost < horizon; i++) {
        const Hop hop = query->hops.items[i];
        if (!ARRAY_RESERVE_MORE(query->allocator, *next, hop.table->count - hop.table->border_count + 1U)) {
            return false;
        }
        cost += hop.cost;
        if (hop.table->is_leaf) {
            next->items[next->count++] = hop;
        } else {
            next->count = (uint32_t)(hop_unpack(query, hop, next->items + next->count) - next->items);
            query->hop_count++;
            *more = true;
        }
    }
    query->is_whole &= i == query->hops.count;
    if (!ARRAY_RESERVE(query->allocator, query->hops, next->count)) {
        return false;
    }
    query->hops.count = next->count;
    for (i = 0; i < next->count; i++) {
        query->hops.items[i] = next->items[i];
    }
    return true;
}

// Unpacks the hops until all are within tiles, and asks for those tiles.
static bool hops_unpack(TableQuery* query, double horizon) {
    for (bool more = true; more;) {
        if (!hops_descend(query, horizon, &more)) {
            return false;
        }
    }
    const wend_navgrid* grid = query->grid;
    for (uint32_t i = 0; i < query->hops.count; i++) {
        prefetch(&grid->tiles.items[grid->tile_at.items[query->hops.items[i].table->second]].portals);
    }
    return true;
}

static void portals_reverse(TableQuery* query, uint32_t first) {
    for (uint32_t a = first, b = query->portals.count; a + 1 < b; a++, b--) {
        const Portal* portal = query->portals.items[a];
        query->portals.items[a] = query->portals.items[b - 1];
        query->portals.items[b - 1] = portal;
    }
}

// Adds the way to a region of a tile, from a node of its leaf or, for null `arrivals`, from the start. Then adds an
// exit, unless that is NO_EXIT.
static bool query_cross_tile(TableQuery* query, uint32_t index, const Arrival* arrivals, uint32_t region, Exit last) {

    const Tile* tile = &query->grid->tiles.items[index];
    if (!ARRAY_RESERVE_MORE(query->allocator, query->portals, (uint64_t)tile->regions.count + 1)) {
        return false;
    }
    const Portal** portals = query->portals.items;
    const uint32_t first = query->portals.count;
    if (index == query->last_tile) { // the way only touched the node that it came to
        portals[first - 1] = NULL;
    }
    query->last_tile = index;
    uint32_t count = first;
    for (Exit exit = last;;) {
        prefetch(&tile->regions.items[region]);
        if (exit != NO_EXIT) {
            portals[count] = tile_exit(query->grid, tile, exit);
            prefetch(portals[count++]);
        }
        exit = arrivals != NULL ? arrivals[region].entry : query->flood.regions.items[region].entry;
        if (exit == NO_EXIT) {
            break;
        }
        region = arrivals != NULL ? arrivals[region].parent : query->flood.regions.items[region].parent;
    }
    query->portals.count = count;
    portals_reverse(query, first);
    return true;
}

bool wend__query_unpack(TableQuery* query, double horizon) {
    query->portals.count = query->hops.count = 0;
    query->is_whole = true;
    query->last_tile = NO_INDEX;
    if (query->meeting_level == NO_INDEX) {
        return query_cross_tile(query, query->flood.tile, NULL, query->goal.region.region, NO_EXIT);
    }
    if (!ARRAY_RESERVE(query->allocator, query->hops, 2 * (uint64_t)MAX_BLOCK_DEPTH)) {
        return false;
    }
    const Sweep* before = &query->from_start;
    const Sweep* after = &query->to_goal;
    const uint32_t first_node = sweep_trace(query, before, query->meeting_level, query->meeting_node);
    for (uint32_t a = 0, b = query->hops.count; a + 1 < b; a++, b--) {
        const Hop hop = query->hops.items[a];
        query->hops.items[a] = query->hops.items[b - 1];
        query->hops.items[b - 1] = hop;
    }
    const SweepLevel* meeting = &after->levels[query->meeting_level];
    const uint32_t last_node = sweep_trace(query, after, query->meeting_level + 1,
                                           table_nodes_in_half(meeting->table, meeting->half)[query->meeting_node]);
    const LeafNode* exit = &leaf_nodes(before->levels[before->count - 1].table)[first_node];
    if (!hops_unpack(query, horizon) || !query_cross_tile(query, query->flood.tile, NULL, exit->region, exit->exit)) {
        return false;
    }
    for (uint32_t i = 0; i < query->hops.count; i++) {
        const Hop* hop = &query->hops.items[i];
        exit = &leaf_nodes(hop->table)[hop->to];
        if (!query_cross_tile(query, query->grid->tile_at.items[hop->table->second],
                              leaf_arrivals(hop->table, hop->from), exit->region, exit->exit)) {
            return false;
        }
    }
    return !query->is_whole || query_cross_tile(query, query->goal.region.tile,
                                                leaf_arrivals(after->levels[after->count - 1].table, last_node),
                                                query->goal.region.region, NO_EXIT);
}
