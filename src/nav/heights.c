// Packing blocks into a tile's pool of heights, and checking a pool that comes from a file.
#include "nav/heights.h"

#include "base/bits.h"

enum {
    BLOCK_AREA = BLOCK_CELLS * BLOCK_CELLS,
    PATCH_CORNERS = BLOCK_CORNERS * BLOCK_CORNERS,
    MAX_INDEX_BITS = 6,
    MAX_BLOCK_BYTES = PATCH_HEADER_BYTES + BLOCK_AREA * sizeof(Band) + (size_t)MAX_INDEX_BITS * BLOCK_CELLS +
                      (PATCH_CORNERS * MAX_RESIDUAL_BITS + 7) / 8,
    // Slacks that differ by less than this may share a band, which then has the least of them.
    SLACK_CLASS = 32,
};

_Static_assert(sizeof(Band) == 4, "a Band is copied to and from the pool");
_Static_assert((2 + MAX_BLOCK_BYTES) * TILE_BLOCKS * TILE_BLOCKS <= UINT16_MAX, "a layer's offsets are u16");

static uint32_t patch_bytes(const uint8_t* block) {
    return PATCH_HEADER_BYTES + block[0] * (uint32_t)sizeof(Band) + block[1] / 32U * BLOCK_CELLS +
           (PATCH_CORNERS * (block[1] % 32U) + 7) / 8;
}

static uint32_t bits_to_hold(uint32_t value) {
    uint32_t bits = 0;
    while (value >> bits != 0) {
        bits++;
    }
    return bits;
}

// Where the next record goes: over the padding.
static uint8_t* pool_end(const Tile* tile) {
    return tile->heights.items + tile->heights.count - POOL_PADDING;
}

static void pool_grow(Tile* tile, uint32_t size) {
    WEND_ASSERT(size <= tile->heights.capacity - tile->heights.count);
    tile->heights.count += size;
    memset(pool_end(tile), 0, POOL_PADDING);
}

bool wend__layer_begin(Tile* tile, const wend_allocator* allocator, uint64_t blocks) {
    WEND_ASSERT(blocks != 0);
    const uint32_t z = lowest_bit64(blocks) / TILE_BLOCKS;
    uint32_t depth = 0;
    uint32_t columns = 0;
    for (uint64_t rest = blocks >> z * TILE_BLOCKS; rest != 0; rest >>= (uint32_t)TILE_BLOCKS, depth++) {
        columns |= (uint8_t)rest;
    }
    const uint32_t x = lowest_bit(columns);
    const uint32_t width = bits_to_hold(columns) - x;
    if (!ARRAY_RESERVE_MORE(allocator, tile->layers, 1) ||
        !ARRAY_RESERVE_MORE(allocator, tile->heights, width * depth * (2 + MAX_BLOCK_BYTES) + POOL_PADDING)) {
        return false;
    }
    tile->heights.count = tile->heights.count > 0 ? tile->heights.count : POOL_PADDING;
    tile->layers.items[tile->layers.count++] =
        (Layer){tile->heights.count - POOL_PADDING, (uint8_t)x, (uint8_t)z, (uint8_t)width, (uint8_t)depth};
    // A block that is never added keeps the first record.
    const uint32_t table_bytes = 2 * width * depth;
    for (uint32_t i = 0; i < table_bytes; i += 2) {
        store_unsigned(pool_end(tile) + i, table_bytes, 2);
    }
    pool_grow(tile, table_bytes);
    return true;
}

// Keeps the record that has been written at the pool's end, unless the block to the west or north has the same.
static void layer_keep_record(Tile* tile, uint32_t place, uint32_t size) {
    const Layer* layer = &tile->layers.items[tile->layers.count - 1];
    const uint32_t column = place % TILE_BLOCKS - layer->x;
    const uint32_t row = place / TILE_BLOCKS - layer->z;
    WEND_ASSERT(column < layer->width && row < layer->depth);
    uint8_t* table = tile->heights.items + layer->start;
    uint8_t* entry = table + (size_t)2 * (row * layer->width + column);
    const uint8_t* record = pool_end(tile);
    const uint8_t* neighbours[2] = {column > 0 ? table + load_u16(entry - 2) : record,
                                    row > 0 ? table + load_u16(entry - (size_t)2 * layer->width) : record};
    for (uint32_t i = 0; i < 2; i++) {
        if (neighbours[i] != record && memcmp(neighbours[i], record, size) == 0) {
            record = neighbours[i];
            size = 0;
            break;
        }
    }
    store_unsigned(entry, (uint64_t)(record - table), 2);
    pool_grow(tile, size);
}

void wend__layer_add_plane(Tile* tile, uint32_t place, PlaneBlock plane) {
    uint8_t* record = pool_end(tile);
    record[0] = 0;
    record[1] = plane.slack.down;
    record[2] = plane.slack.up;
    store_float(record + 3, plane.height);
    store_float(record + 7, plane.rise_x);
    store_float(record + 11, plane.rise_z);
    layer_keep_record(tile, place, PLANE_BYTES);
}

// Returns the end of what it wrote. It may overwrite the 4 bytes after that.
static uint8_t* bits_pack(uint8_t* bytes, const uint32_t* values, uint32_t count, uint32_t bits) {
    uint64_t pending = 0;
    uint32_t pending_bits = 0;
    for (uint32_t i = 0; i < count && bits > 0; i++) {
        WEND_ASSERT(values[i] >> bits == 0);
        pending |= (uint64_t)values[i] << pending_bits;
        pending_bits += bits;
        if (pending_bits >= 32) {
            store_unsigned(bytes, pending, 4);
            bytes += 4;
            pending >>= 32U;
            pending_bits -= 32;
        }
    }
    store_unsigned(bytes, pending, 4);
    return bytes + (pending_bits + 7) / 8;
}

typedef struct Palette {
    Band bands[BLOCK_AREA];
    uint32_t count;
    uint32_t indices[BLOCK_AREA]; // of each cell
} Palette;

// Bands of one class may be merged. The classes are placed so that slacks just short of the usual one are in its class.
static uint32_t band_class(Band band) {
    const uint32_t shift = SLACK_CLASS - 1 - (uint32_t)(SLACK_SHARE * 255) % SLACK_CLASS;
    const uint32_t down = band.slack.down == ROUGH ? ROUGH : (band.slack.down + shift) / SLACK_CLASS;
    return down | (band.slack.up + shift) / SLACK_CLASS << 8U | (uint32_t)(uint8_t)band.low << 16U |
           (uint32_t)(uint8_t)band.high << 24U;
}

static void palette_make(Palette* palette, const PatchDraft* draft) {
    uint32_t classes[BLOCK_AREA];
    memset(palette->indices, 0, sizeof palette->indices);
    palette->count = 0;
    const Band* previous = NULL;
    uint32_t index = 0;
    for (uint64_t rest = draft->cells; rest != 0; rest &= rest - 1) {
        const uint32_t cell = lowest_bit64(rest);
        const Band* band = &draft->bands[cell / BLOCK_CELLS][cell % BLOCK_CELLS];
        if (previous == NULL || memcmp(band, previous, sizeof *band) != 0) {
            classes[palette->count] = band_class(*band);
            palette->bands[palette->count] = *band;
            for (index = 0; classes[index] != classes[palette->count];) {
                index++;
            }
            palette->count += index == palette->count;
            Slack* slack = &palette->bands[index].slack;
            *slack = (Slack){(uint8_t)min_u(slack->down, band->slack.down), (uint8_t)min_u(slack->up, band->slack.up)};
        }
        palette->indices[cell] = index;
        previous = band;
    }
}

typedef struct PatchFit {
    float height;
    int32_t rise_x, rise_z;
    uint32_t residuals[PATCH_CORNERS];
    uint32_t bits;
} PatchFit;

// The plane takes the mean slope of the cells, and lies under all of their corners.
static void patch_fit(PatchFit* fit, const PatchDraft* draft, double unit) {
    uint32_t corner_rows[BLOCK_CORNERS] = {0}; // one bit for each corner that counts
    Vec2 rise = {0, 0};
    uint32_t cell_count = 0;
    for (uint32_t z = 0; z < BLOCK_CELLS; z++) {
        const uint32_t row = (uint8_t)(draft->cells >> z * BLOCK_CELLS);
        corner_rows[z] |= corner_rows[z + 1] = row | row << 1U;
        for (uint32_t rest = row; rest != 0; rest &= rest - 1, cell_count++) {
            const uint32_t x = lowest_bit(rest);
            rise.x += draft->heights[z][x + 1] - draft->heights[z][x];
            rise.z += draft->heights[z + 1][x] - draft->heights[z][x];
        }
    }
    WEND_ASSERT(cell_count > 0);
    const double scale = 1 / unit;
    fit->rise_x = floor_i(clamp_d(rise.x * scale / cell_count + 0.5, INT16_MIN, INT16_MAX));
    fit->rise_z = floor_i(clamp_d(rise.z * scale / cell_count + 0.5, INT16_MIN, INT16_MAX));

    // Adding this makes a height positive, so that a conversion to an integer rounds it down.
    const int64_t bias = (int64_t)1 << 40U;
    int64_t above[PATCH_CORNERS];
    int64_t lowest = INT64_MAX;
    for (int32_t z = 0; z < BLOCK_CORNERS; z++) {
        for (uint32_t rest = corner_rows[z]; rest != 0; rest &= rest - 1) {
            const int32_t x = (int32_t)lowest_bit(rest);
            const int64_t units =
                (int64_t)(draft->heights[z][x] * scale + ((double)bias + 0.5)) - (fit->rise_x * x + fit->rise_z * z);
            above[z * BLOCK_CORNERS + x] = units;
            lowest = units < lowest ? units : lowest;
        }
    }
    // A float that is too coarse to hold the lowest exactly is still a whole number of units.
    const double exact = (double)(lowest - bias) * unit;
    fit->height = (float)clamp_d(exact, -HEIGHT_LIMIT, HEIGHT_LIMIT);
    fit->height = fit->height > exact ? nextafterf(fit->height, -HEIGHT_LIMIT) : fit->height;
    lowest = (int64_t)(fit->height * scale) + bias;

    memset(fit->residuals, 0, sizeof fit->residuals);
    uint32_t all = 0;
    for (uint32_t z = 0; z < BLOCK_CORNERS; z++) {
        for (uint32_t rest = corner_rows[z]; rest != 0; rest &= rest - 1) {
            const uint32_t corner = z * BLOCK_CORNERS + lowest_bit(rest);
            // Only a forged file has heights so far apart that the mask changes one.
            all |= fit->residuals[corner] = (uint32_t)(above[corner] - lowest) & ((1U << MAX_RESIDUAL_BITS) - 1);
        }
    }
    fit->bits = bits_to_hold(all);
}

void wend__layer_add_patch(Tile* tile, uint32_t place, const PatchDraft* draft, double unit) {
    Palette palette;
    PatchFit fit;
    palette_make(&palette, draft);
    patch_fit(&fit, draft, unit);
    const uint32_t index_bits = bits_to_hold(palette.count - 1);
    uint8_t* record = pool_end(tile);
    record[0] = (uint8_t)palette.count;
    record[1] = (uint8_t)(index_bits * 32 + fit.bits);
    store_float(record + 2, fit.height);
    store_unsigned(record + 6, (uint16_t)fit.rise_x, 2);
    store_unsigned(record + 8, (uint16_t)fit.rise_z, 2);
    memcpy(record + PATCH_HEADER_BYTES, palette.bands, palette.count * sizeof(Band));
    uint8_t* end = record + PATCH_HEADER_BYTES + palette.count * sizeof(Band);
    end = bits_pack(end, palette.indices, BLOCK_AREA, index_bits);
    end = bits_pack(end, fit.residuals, PATCH_CORNERS, fit.bits);
    WEND_ASSERT(end == record + patch_bytes(record));
    layer_keep_record(tile, place, (uint32_t)(end - record));
}

// `room` is the bytes from the record to the pool's end.
static bool block_is_sound(const uint8_t* block, uint32_t room) {
    if (block_is_plane(block)) {
        if (room < PLANE_BYTES) {
            return false;
        }
        const PlaneBlock plane = block_plane(block);
        return fabsf(plane.height) <= PLANE_HEIGHT_LIMIT && fabsf(plane.rise_x) <= HEIGHT_LIMIT &&
               fabsf(plane.rise_z) <= HEIGHT_LIMIT;
    }
    return room >= patch_bytes(block) + POOL_PADDING && block[1] % 32U <= MAX_RESIDUAL_BITS &&
           fabsf(load_float(block + 2)) <= HEIGHT_LIMIT;
}

bool wend__layer_is_sound(const Tile* tile, const Layer* layer) {
    const uint32_t table_bytes = 2U * layer->width * layer->depth;
    if (table_bytes == 0 || layer->x + layer->width > TILE_BLOCKS || layer->z + layer->depth > TILE_BLOCKS ||
        (uint64_t)layer->start + table_bytes > tile->heights.count) {
        return false;
    }
    const uint8_t* table = tile->heights.items + layer->start;
    const uint32_t room = tile->heights.count - layer->start;
    for (uint32_t i = 0; i < table_bytes; i += 2) {
        const uint32_t offset = load_u16(table + i);
        if (offset + POOL_PADDING > room || !block_is_sound(table + offset, room - offset)) {
            return false;
        }
    }
    return true;
}
