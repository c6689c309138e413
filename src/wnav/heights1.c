// Reading the heights of a tile of version 1, and packing them into today's pool. They were stored as:
//
//     u16 patches, each: 81 f32 heights, 64 bands of 2 u8 slack, i8 low, i8 high
//     u16 layers, each:  64 blocks of u16 patch and, where that is none, f32 height, 2 f32 gradient, 2 u8 slack
#include "nav/heights.h"
#include "wnav/wnav.h"

enum {
    OLD_PATCH_BYTES = 580,
    OLD_LEAST_LAYER_BYTES = 128,
    OLD_NO_PATCH = 0xFFFF,
};

// A cell that was in no layer has a band of all zero, and so have the corners that no other cell shares.
static void old_patch_read(PatchDraft* draft, Reader* reader) {
    for (uint32_t i = 0; i < BLOCK_CORNERS * BLOCK_CORNERS; i++) {
        draft->heights[i / BLOCK_CORNERS][i % BLOCK_CORNERS] = wend__read_float(reader, HEIGHT_LIMIT);
    }
    draft->cells = 0;
    for (uint32_t i = 0; i < BLOCK_CELLS * BLOCK_CELLS; i++) {
        const uint32_t x = i % BLOCK_CELLS;
        const uint32_t z = i / BLOCK_CELLS;
        uint8_t bytes[sizeof(Band)];
        wend__read_bytes(reader, bytes, sizeof bytes);
        memcpy(&draft->bands[z][x], bytes, sizeof bytes);
        const bool has_heights = draft->heights[z][x] != 0 && draft->heights[z][x + 1] != 0 &&
                                 draft->heights[z + 1][x] != 0 && draft->heights[z + 1][x + 1] != 0;
        draft->cells |= (uint64_t)(load_u32(bytes) != 0 || has_heights) << i;
    }
    draft->cells = draft->cells != 0 ? draft->cells : UINT64_MAX;
}

// The height was that of the block's first corner.
static PlaneBlock old_plane_read(Reader* reader, uint32_t place) {
    const wend_vec3 numbers = wend__read_vec3(reader, HEIGHT_LIMIT);
    const uint32_t x = place % TILE_BLOCKS * BLOCK_CELLS;
    const uint32_t z = place / TILE_BLOCKS * BLOCK_CELLS;
    const double height = numbers.x - (double)numbers.y * x - (double)numbers.z * z;
    wend__read_require(reader, fabs(height) <= PLANE_HEIGHT_LIMIT, "a block is out of range");
    return (PlaneBlock){(float)height, numbers.y, numbers.z, slack_read(reader)};
}

bool wend__tile_read_heights1(const wend_navgrid* grid, Tile* tile, Reader* reader) {
    const uint32_t patch_count = short_count_read(reader, OLD_PATCH_BYTES);
    const size_t first_patch = reader->offset;
    reader->offset += (size_t)patch_count * OLD_PATCH_BYTES;
    const uint32_t layer_count = short_count_read(reader, OLD_LEAST_LAYER_BYTES);
    uint32_t unused_patches = patch_count; // no patch served two blocks, so a small file cannot fill a large pool
    while (tile->layers.count < layer_count && reader->fault == NULL) {
        if (!wend__layer_begin(tile, &grid->allocator, UINT64_MAX)) {
            return false;
        }
        for (uint32_t place = 0; place < TILE_BLOCKS * TILE_BLOCKS && reader->fault == NULL; place++) {
            const uint32_t patch = (uint32_t)wend__read_unsigned(reader, 2);
            if (patch == OLD_NO_PATCH) {
                wend__layer_add_plane(tile, place, old_plane_read(reader, place));
            } else if (wend__read_require(reader, patch < patch_count && unused_patches > 0, "a block has no patch")) {
                const size_t resume = reader->offset;
                PatchDraft draft;
                reader->offset = first_patch + (size_t)patch * OLD_PATCH_BYTES;
                old_patch_read(&draft, reader);
                reader->offset = resume;
                wend__layer_add_patch(tile, place, &draft, grid->height_unit);
                unused_patches--;
            }
        }
    }
    return ARRAY_RESIZE(&grid->allocator, tile->layers, tile->layers.count) &&
           ARRAY_RESIZE(&grid->allocator, tile->heights, tile->heights.count);
}
