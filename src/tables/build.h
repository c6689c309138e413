// Making distance tables.
#ifndef WEND_TABLES_BUILD_H
#define WEND_TABLES_BUILD_H

#include "tables/blocks.h"

typedef struct KeyedNode {
    uint64_t key;
    LeafNode node;
} KeyedNode;

// Working memory. All zero but for the allocator is a new one.
typedef struct TableBuilder {
    const wend_allocator* allocator;
    TileFlood flood;
    ARRAY(KeyedNode) nodes;
    ARRAY(Cost) costs;
} TableBuilder;

// The functions that return bool are false if memory ran out. A block with too many nodes gets a table without any,
// whose `widest` is above MAX_TABLE_NODES, and so does each block above it.

// Makes the table of a block of one tile, or null if it has no nodes.
bool wend__table_make_leaf(TableBuilder* builder, const wend_navgrid* grid, Metric metric, Block block, Table** table);

// The `input` of the table that two halves would give.
uint64_t wend__table_input(const Table* first, const Table* second);

// Makes the table of a larger block from those of its halves, or null if both are null.
bool wend__table_make_above(TableBuilder* builder, const Kernel* kernel, const Table* const halves[2], Block block,
                            Table** table);

// Allocates a table like `shape`, which has its counts, with `parts_size` bytes of parts. Null if memory ran out.
Table* wend__table_allocate(const wend_allocator* allocator, Table shape, size_t parts_size, bool directed);

// Finishes a table whose costs from each node and whose keys have been written.
void wend__table_seal(Table* table);

void wend__table_builder_release(TableBuilder* builder);

// Gives a finished navgrid its kernel and, if they are worth having, its tables.
bool wend__navgrid_make_tables(wend_navgrid* grid);

// An array of a table that is still being made.
#define TABLE_ARRAY(Type, table, offset) ((Type*)(void*)((uint8_t*)(table) + (offset)))

#endif
