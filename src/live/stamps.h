// Which cells of a tile a rebake must visit.
//
// Everything that the overlay adds to a tile, or takes from it, has a hash and a rectangle of the cells that it can
// affect. The hash is added to the sums of the two lines of cells at which the rectangle begins, and taken from those
// at which it ends. What has stayed the same cancels out between two sets of sums, so the first and last lines that
// differ bound all that has changed. That holds even if an obstacle is destroyed and a like one is made in its place.
#ifndef WEND_LIVE_STAMPS_H
#define WEND_LIVE_STAMPS_H

#include "bake/field.h"

typedef struct TileSums {
    uint64_t lines[STAMP_LINES]; // along X, and then along Z
    uint32_t prop_count;         // as in Recipe
    uint32_t shape_count;        // that were looked at
} TileSums;

// The sums of what the overlay now holds.
void wend__live_sum_tile(const Live* live, const Tile* tile, TileSums* sums);

// The cells that differ from those of a tile with some recipe, or with null from the base's. A door is taken in whole.
CellRect wend__live_changed_cells(const Live* live, const Tile* tile, const TileSums* sums, const Recipe* recipe);

// False if memory ran out.
bool wend__recipe_take_sums(Recipe* recipe, const TileSums* sums, const wend_allocator* allocator);

#endif
