// How the heights of a tile are stored.
//
// They lie in one pool of little-endian bytes, which a file holds as it is. Each layer starts with a table of u16
// offsets from its start, row by row, for the blocks of its bounding rectangle. Equal neighbours share a record:
//
//     a plane:  u8 0, 2 u8 slack, f32 height at the tile's first corner, 2 f32 metres of rise a cell in X and Z
//     a patch:  u8 bands, u8 index bits * 32 + residual bits, f32 height at the block's first corner,
//               2 i16 height units of rise a cell, the bands, each cell's index of a band, each corner's residual
//
// Indices and residuals go row by row, packed from the lowest bit. A residual counts height units above the patch's
// plane. Every corner of every patch is a whole number of height units, so patches meet without a seam.
#ifndef WEND_NAV_HEIGHTS_H
#define WEND_NAV_HEIGHTS_H

#include "base/bytes.h"
#include "nav/grid.h"

enum {
    BLOCK_CORNERS = BLOCK_CELLS + 1, // along a side
    PLANE_BYTES = 15,
    PATCH_HEADER_BYTES = 10,
    MAX_RESIDUAL_BITS = 28, // so that one load of 8 bytes holds two
    POOL_PADDING = 8,       // bytes after the last record, which such a load may touch
};

// Metres. It bounds every stored height.
#define HEIGHT_LIMIT (2.0F * WEND_MAX_COORDINATE)

// Metres. A steep plane of very large cells may be far outside the level where it passes the tile's first corner.
#define PLANE_HEIGHT_LIMIT (4 * HEIGHT_LIMIT)

// A block of cells that lie in one plane and have one slack.
typedef struct PlaneBlock {
    float height;         // at the tile's first corner
    float rise_x, rise_z; // metres a cell
    Slack slack;
} PlaneBlock;

// A view of a block that is not a plane. The surface is bilinear in each cell.
typedef struct HeightPatch {
    double height, unit;    // metres
    int32_t rise_x, rise_z; // height units a cell
    const uint8_t *bands, *indices, *residuals;
    uint32_t band_count, index_bits, residual_bits;
} HeightPatch;

// The record of the block that holds a cell. A cell outside the layer's rectangle gets some other block's.
static inline const uint8_t* layer_block(const Tile* tile, const Layer* layer, uint32_t x, uint32_t z) {
    const uint32_t column = min_u(x / BLOCK_CELLS - layer->x, layer->width - 1U);
    const uint32_t row = min_u(z / BLOCK_CELLS - layer->z, layer->depth - 1U);
    const uint8_t* table = tile->heights.items + layer->start;
    return table + load_u16(table + (size_t)2 * (row * layer->width + column));
}

static inline bool block_is_plane(const uint8_t* block) {
    return block[0] == 0;
}

static inline PlaneBlock block_plane(const uint8_t* block) {
    return (PlaneBlock){load_float(block + 3), load_float(block + 7), load_float(block + 11), {block[1], block[2]}};
}

static inline HeightPatch block_patch(const uint8_t* block, double unit) {
    const uint32_t index_bits = block[1] / 32U;
    const uint8_t* indices = block + PATCH_HEADER_BYTES + block[0] * sizeof(Band);
    return (HeightPatch){.height = load_float(block + 2),
                         .unit = unit,
                         .rise_x = load_i16(block + 6),
                         .rise_z = load_i16(block + 8),
                         .bands = block + PATCH_HEADER_BYTES,
                         .indices = indices,
                         .residuals = indices + (size_t)index_bits * BLOCK_CELLS,
                         .band_count = block[0],
                         .index_bits = index_bits,
                         .residual_bits = block[1] % 32U};
}

// `at` is relative to the tile.
static inline double plane_surface(const PlaneBlock* plane, Vec2 at) {
    return plane->height + plane->rise_x * at.x + plane->rise_z * at.z;
}

static inline Band patch_band(const HeightPatch* patch, uint32_t column, uint32_t row) {
    WEND_ASSERT(column < BLOCK_CELLS && row < BLOCK_CELLS);
    const uint64_t indices = load_u64(patch->indices + (size_t)row * patch->index_bits);
    const uint32_t index = (uint32_t)(indices >> column * patch->index_bits) & ((1U << patch->index_bits) - 1);
    Band band;
    memcpy(&band, patch->bands + min_u(index, patch->band_count - 1) * sizeof band, sizeof band);
    return band;
}

// The heights of one cell of a patch.
typedef struct CellSurface {
    double first;                 // at its first corner
    double rise_x, rise_z, twist; // from there; `twist` is what the opposite corner adds to the two rises
} CellSurface;

static inline CellSurface patch_cell(const HeightPatch* patch, uint32_t column, uint32_t row) {
    WEND_ASSERT(column < BLOCK_CELLS && row < BLOCK_CELLS);
    const uint32_t bits = patch->residual_bits;
    const uint32_t mask = (1U << bits) - 1;
    const uint32_t first_bit = (row * BLOCK_CORNERS + column) * bits;
    const uint32_t second_bit = first_bit + BLOCK_CORNERS * bits;
    const uint64_t first = load_u64(patch->residuals + first_bit / 8) >> first_bit % 8;
    const uint64_t second = load_u64(patch->residuals + second_bit / 8) >> second_bit % 8;
    const int32_t a = (int32_t)(first & mask);
    const int32_t b = (int32_t)(first >> bits & mask);
    const int32_t c = (int32_t)(second & mask);
    const int32_t d = (int32_t)(second >> bits & mask);
    const double unit = patch->unit;
    return (CellSurface){patch->height + (a + patch->rise_x * (int32_t)column + patch->rise_z * (int32_t)row) * unit,
                         (b - a + patch->rise_x) * unit, (c - a + patch->rise_z) * unit, (d - c - b + a) * unit};
}

// `within` is the place in the cell, from 0 to 1.
static inline double cell_surface_at(const CellSurface* cell, Vec2 within) {
    return cell->first + cell->rise_x * within.x + (cell->rise_z + cell->twist * within.x) * within.z;
}

// The heights that a riser adds to a cell's band. Each end is infinite, the wrong way, where it adds nothing.
static inline Range band_beside_riser(const wend_navgrid* grid, Band band, const CellSurface* cell) {
    return (Range){band.low != INT8_MAX ? cell->first + band.low * grid->riser_unit : INFINITY,
                   band.high != INT8_MIN ? cell->first + band.high * grid->riser_unit : -INFINITY};
}

// A patch before it is packed.
typedef struct PatchDraft {
    uint64_t cells;                              // one bit for each cell that counts, row by row; not 0
    float heights[BLOCK_CORNERS][BLOCK_CORNERS]; // [z][x]; read only at the corners of those cells
    Band bands[BLOCK_CELLS][BLOCK_CELLS];
} PatchDraft;

// Adds a layer to a tile. `blocks` has a bit for each block that the layer needs, row by row, and is not 0. Each of
// those must then be added, in that order. False if memory ran out.
bool wend__layer_begin(Tile* tile, const wend_allocator* allocator, uint64_t blocks);

// Each of these adds a block to the last layer. `place` is the block's bit in `blocks`.
void wend__layer_add_plane(Tile* tile, uint32_t place, PlaneBlock plane);
void wend__layer_add_patch(Tile* tile, uint32_t place, const PatchDraft* draft, double unit);

// Whether a layer from a file has its table and all of its records within the tile's pool, with heights in range.
bool wend__layer_is_sound(const Tile* tile, const Layer* layer);

#endif
