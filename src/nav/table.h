// How a navgrid's distance tables are stored. src/tables makes and reads them.
//
// The navgrid's span of tiles is halved again and again, down to single tiles. Each piece is a block. A node is a point
// on a portal between two tiles, or a link edge between them. A block's table holds the least cost, within the block,
// between any two of the nodes that its halves have on their borders. Those that are on the block's own border come
// first. The rest join one half to the other, and are its separator.
#ifndef WEND_NAV_TABLE_H
#define WEND_NAV_TABLE_H

#include "base/references.h"
#include "kernel/kernel.h"

enum {
    NO_NODE = 0xFFFF,
    EXACT_COSTS = 0x8000, // two costs below this have a sum that is less than NO_COST
};

// Immutable, and one allocation: the costs follow the struct, and the other arrays are found by their offsets.
typedef struct Table {
    References references;
    uint64_t input;  // a hash of all that the table was made from
    uint64_t output; // a hash of all that its parent is made from
    uint32_t size;   // in bytes
    uint32_t second; // the block of the second half; the first is the next block. In a leaf, the tile's place
    uint32_t costs_to, parts, keys; // offsets
    uint16_t count, border_count;   // of nodes
    uint16_t half_counts[2];        // of the nodes on each half's border. In a leaf, the first counts its regions
    uint16_t longest;               // the greatest cost here or in any block within
    uint16_t widest;                // the greatest `count` here or in any block within
    bool is_leaf;
    bool is_baked; // it belongs to a baked navgrid, which outlives all that use it, so its references are not counted
} Table;

// The table of each block, with a block before its halves. Null where a block has no nodes within it.
typedef ARRAY(Table*) TableSet;

// How a set of tables treats shut doors.
typedef enum TableDoors {
    TABLE_DOORS_BAR,
    TABLE_DOORS_WAIT, // a door that NPCs wait at is no obstacle, and any other is a wall
    TABLE_DOORS_DEAR, // that, but the other doors are very dear ground
    TABLE_DOOR_KINDS
} TableDoors;

// What a set of tables measures.
typedef struct Metric {
    uint32_t filter; // as in Rules
    TableDoors doors;
} Metric;

// What it costs, in cells, to go from a node to each node. To itself it is NO_COST.
static inline const Cost* table_costs_from(const Table* table, uint32_t node) {
    return (const Cost*)(table + 1) + (size_t)node * table->count;
}

// What it costs to come to a node from each node. Unless a link edge is within the block, these are the same.
static inline const Cost* table_costs_to(const Table* table, uint32_t node) {
    return (const Cost*)(const void*)((const uint8_t*)table + table->costs_to) + (size_t)node * table->count;
}

// A name for each node of the border, which the tiles on both sides agree on. They are in rising order.
static inline const uint64_t* table_keys(const Table* table) {
    return (const uint64_t*)(const void*)((const uint8_t*)table + table->keys);
}

// For each node of a block, its number in one half, or NO_NODE.
static inline const uint16_t* table_nodes_in_half(const Table* table, uint32_t half) {
    WEND_ASSERT(!table->is_leaf);
    return (const uint16_t*)(const void*)((const uint8_t*)table + table->parts) + (size_t)half * table->count;
}

// For each node on the border of one half, its number in the block.
static inline const uint16_t* table_nodes_of_half(const Table* table, uint32_t half) {
    return table_nodes_in_half(table, 2) + (size_t)half * table->half_counts[0];
}

// These two take null as well.

static inline Table* table_share(Table* table) {
    if (table != NULL && !table->is_baked) {
        references_add(&table->references);
    }
    return table;
}

static inline void table_release(Table* table, const wend_allocator* allocator) {
    if (table != NULL && !table->is_baked && references_drop(&table->references)) {
        wend__release(allocator, table, table->size);
    }
}

#endif
