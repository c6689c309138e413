// Version 2 of the .wnav format, inside the envelope of base/bytes.h:
//
//     5 f32 body, f32 cell, f32 stair slope, f32 drop, the level in its packed layout (level/stored.h)
//     u32 hash of the parts that the bake left out, or 0
//     u8 wend_tables
//     u32 tiles, in rows, each: i32 x, i32 z, in tiles
//         u32 bytes of heights, and those bytes (nav/heights.h)
//         u16 layers, each:     u32 start in those bytes, u8 x, u8 z, u8 width, u8 depth, in blocks
//         u16 regions, each:    f32 low, f32 high, u16 layer, 2 u8 slack, u16 corners of u16 x, u16 z, u16 across
//
// Version 1 has no stair slope or drop, the level in its plain layout, other heights and layers (heights1.c), and
// corners of u8 x and z in whole cells. Portals and parts are derived, so they are free to change between releases.
#ifndef WEND_WNAV_WNAV_H
#define WEND_WNAV_WNAV_H

#include "level/stored.h"
#include "nav/grid.h"
#include "wend/wnav.h"

static const Format wnav_format = {"WNAV", 2, ".wnav"};

// The layout of a stored tile. A .wnav and a snapshot each say which they use, so the two formats can move apart.
typedef enum TileVersion {
    TILE_VERSION_1 = 1,
    TILE_VERSION_2 = 2
} TileVersion;

// A u16 count of items that take at least `item_bytes` each.
static inline uint32_t short_count_read(Reader* reader, uint32_t item_bytes) {
    const size_t room = reader->size - reader->offset >= 2 ? (reader->size - reader->offset - 2) / item_bytes : 0;
    return wend__read_at_most(reader, 2, room < UINT16_MAX ? (uint32_t)room : UINT16_MAX);
}

static inline Slack slack_read(Reader* reader) {
    const uint32_t both = (uint32_t)wend__read_unsigned(reader, 2);
    return (Slack){(uint8_t)both, (uint8_t)(both >> 8U)};
}

// Reads the heights and layers of a tile of version 1. False if memory ran out.
bool wend__tile_read_heights1(const wend_navgrid* grid, Tile* tile, Reader* reader);

void wend__tile_write(const Tile* tile, Writer* writer);

// Reads a tile that lies within a navgrid's span. False if memory ran out. Release it either way.
bool wend__tile_read(const wend_navgrid* grid, Tile* tile, TileVersion version, Reader* reader);

// A navgrid's tiles, without their portals. Reading is false if memory ran out.
void wend__navgrid_write_tiles(const wend_navgrid* grid, Writer* writer);
bool wend__navgrid_read_tiles(wend_navgrid* grid, TileVersion version, Reader* reader);

#endif
