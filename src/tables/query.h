// Reading distance tables, after Delling and others, "Customizable route planning", 2011.
//
// A sweep goes up the tree of blocks from one end's tile, and finds the least cost to each block's nodes within that
// block. The cheapest path passes a separator where the sweeps from its two ends meet. There is no heap, and the work
// depends on the size of the level's blocks and not on how winding the path is.
#ifndef WEND_TABLES_QUERY_H
#define WEND_TABLES_QUERY_H

#include "tables/blocks.h"

// One block of a sweep. The offsets are into the query's `costs`.
typedef struct SweepLevel {
    const Table* table;
    uint32_t block;
    uint32_t half;   // that holds the end
    uint32_t labels; // the cost between the end and each node
    uint32_t seeds;  // the cost between the end and each node of the separator, within the end's half
} SweepLevel;

typedef struct Sweep {
    SweepLevel levels[MAX_BLOCK_DEPTH]; // from the root to the leaf
    uint32_t count;
    uint32_t highest; // the first level that has labels
    bool to_goal;
} Sweep;

// A way between two nodes of a block, within the block.
typedef struct Hop {
    const Table* table;
    uint32_t block;
    uint16_t from, to;
    Cost cost;
} Hop;

typedef ARRAY(Hop) Hops;

// All zero but for the allocator is a new one. Functions that return bool are false if memory ran out.
typedef struct TableQuery {
    const wend_allocator* allocator;
    const wend_navgrid* grid;
    Table* const* tables;
    Location start, goal;
    TileFlood flood; // from the start
    ARRAY(Cost) costs;
    Sweep from_start, to_goal;
    uint32_t meeting_level; // NO_INDEX for a path within the start's tile
    uint32_t meeting_node;
    uint32_t descent_bits; // the bits of all the costs that a descent has found
    Hops hops, spare_hops;
    ARRAY(const Portal*) portals; // of the path, with null where it turns at a node and stays in its tile
    bool is_whole;                // they lead to the goal
    uint32_t last_tile;           // that the last of them leaves
    int64_t entries;              // of tables, read since the query began
    int64_t hop_count;            // unpacked since then
} TableQuery;

// Starts a query. The start must not be barred.
bool wend__query_begin(TableQuery* query, const wend_navgrid* grid, Table* const* tables, Metric metric,
                       const Location* start);

// The least cost to a goal, in cells. Infinite if the tables know no way.
double wend__query_cost(TableQuery* query, const Location* goal);

// Whether no cost was too great for the tables, so that a place without a way is surely out of reach.
bool wend__query_is_exact(const TableQuery* query);

// Lists the portals of the way that wend__query_cost found, as far as a cost of `horizon` or a little further.
bool wend__query_unpack(TableQuery* query, double horizon);

// A place, and the cost to it.
typedef struct Target {
    Location location;
    double cost;
    uint32_t index; // the caller's
} Target;

// Finds the cost to each target, and puts them in another order.
void wend__query_costs(TableQuery* query, Target* targets, uint32_t count);

// The place nearest to a point, of all that have a way from the start.
Location wend__query_nearest(TableQuery* query, const Location* point);

// These are shared within the folder.

// Labels the start's levels up to one.
void wend__sweep_up_to(TableQuery* query, Sweep* sweep, uint32_t level);

// The cost from a node of a leaf to a location in its tile.
static inline double leaf_cost_to(const Table* leaf, uint32_t node, uint32_t region, Vec2 at, double price) {
    const Arrival arrival = leaf_arrivals(leaf, node)[region];
    return arrival.cost == NO_COST
               ? INFINITY
               : arrival.cost + price * vec2_distance((Vec2){arrival.corner.x, arrival.corner.z}, at);
}

// Takes room for the costs of some nodes, which are all NO_COST, and returns its offset.
static inline uint32_t query_take_costs(TableQuery* query, uint32_t count) {
    const uint32_t offset = query->costs.count;
    const uint32_t padded = (count / COST_LANES + 1) * COST_LANES;
    WEND_ASSERT(offset + padded <= query->costs.capacity);
    memset(query->costs.items + offset, 0xFF, padded * sizeof(Cost));
    query->costs.count += padded;
    return offset;
}

static inline void query_release(TableQuery* query) {
    flood_release(&query->flood, query->allocator);
    ARRAY_RELEASE(query->allocator, query->costs);
    ARRAY_RELEASE(query->allocator, query->hops);
    ARRAY_RELEASE(query->allocator, query->spare_hops);
    ARRAY_RELEASE(query->allocator, query->portals);
}

#endif
