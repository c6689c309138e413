// The tree of blocks, and what the table of a single tile, a leaf, holds besides its costs.
#ifndef WEND_TABLES_BLOCKS_H
#define WEND_TABLES_BLOCKS_H

#include "tables/flood.h"

enum {
    MAX_TABLE_PLACES = 1 << 16, // a navgrid whose span has more tiles has no tables
    MAX_BLOCK_DEPTH = 20,
    MAX_TABLE_NODES = 2048,
};

typedef struct Block {
    TileSpan span;
    uint32_t index; // in a TableSet
} Block;

static inline Block block_root(const wend_navgrid* grid) {
    return (Block){grid->span, 0};
}

static inline uint32_t block_count(const wend_navgrid* grid) {
    return 2 * grid->span.width * grid->span.depth - 1;
}

static inline bool block_is_leaf(Block block) {
    return block.span.width == 1 && block.span.depth == 1;
}

// A block is halved across its longer side.
static inline Block block_half(Block block, uint32_t half) {
    const TileSpan span = block.span;
    const bool across_x = span.width >= span.depth;
    const TileSpan first = {span.x, span.z, across_x ? span.width / 2 : span.width,
                            across_x ? span.depth : span.depth / 2};
    if (half == 0) {
        return (Block){first, block.index + 1};
    }
    const TileSpan second =
        across_x ? (TileSpan){span.x + (int32_t)first.width, span.z, span.width - first.width, span.depth}
                 : (TileSpan){span.x, span.z + (int32_t)first.depth, span.width, span.depth - first.depth};
    return (Block){second, block.index + 2 * first.width * first.depth};
}

// Which half of a block holds one of its tiles.
static inline uint32_t block_half_of(Block block, const Tile* tile) {
    const TileSpan second = block_half(block, 1).span;
    return tile->x >= second.x * TILE_CELLS && tile->z >= second.z * TILE_CELLS;
}

// A tile's place in the navgrid's `tile_at`. Unlike its index, that is the same in every world.
static inline uint32_t tile_place(const wend_navgrid* grid, const Tile* tile) {
    return (uint32_t)(tile->z / TILE_CELLS - grid->span.z) * grid->span.width +
           (uint32_t)(tile->x / TILE_CELLS - grid->span.x);
}

static inline const Table* table_or_empty(const Table* table) {
    static const Table empty = {.is_leaf = true};
    return table != NULL ? table : &empty;
}

typedef struct LeafNode {
    GridPoint at;
    uint16_t region;
    Exit exit; // NO_EXIT for the far end of a link edge
} LeafNode;

// How the cheapest way from a node enters a region.
typedef struct Arrival {
    uint16_t parent;   // the region before
    Exit entry;        // of that region; NO_EXIT in the node's own
    Cost cost;         // to `corner`; NO_COST if there is no way
    CellCorner corner; // the last that the way bends round
} Arrival;

static inline const LeafNode* leaf_nodes(const Table* leaf) {
    WEND_ASSERT(leaf->is_leaf);
    return (const LeafNode*)(const void*)((const uint8_t*)leaf + leaf->parts);
}

// One for each region.
static inline const Arrival* leaf_arrivals(const Table* leaf, uint32_t node) {
    return (const Arrival*)(const void*)(leaf_nodes(leaf) + leaf->count) + (size_t)node * leaf->half_counts[0];
}

// A cost in cells, as a table holds it. It is never 0, so every hop of a path costs less than the whole.
static inline Cost cost_round(double cells) {
    return cells == INFINITY ? (Cost)NO_COST : (Cost)clamp_d(cells + 0.5, 1, NO_COST - 1);
}

// The cost by which a flood comes to a node of its tile, and is ready to leave by it.
static inline Cost flood_cost_of_node(const TileFlood* flood, const LeafNode* node) {
    const Tile* tile = &flood->grid->tiles.items[flood->tile];
    if (node->exit < tile->portals.count) {
        return cost_round(flood_cost_to(flood, node->region, grid_point_xz(node->at)));
    }
    return node->exit == NO_EXIT
               ? (Cost)NO_COST
               : cost_round(wend__flood_cost_over(flood, (const LinkEdge*)tile_exit(flood->grid, tile, node->exit)));
}

#endif
