// Version 1 of the .wnav format, inside the envelope of base/bytes.h:
//
//     5 f32 body, f32 cell, the level (level/stored.h)
//     u32 tiles, in rows, each: i32 x, i32 z, in tiles
//         u16 patches, each:    81 f32 heights, 64 bands of 2 u8 slack, i8 low, i8 high
//         u16 layers, each:     64 blocks of u16 patch and, where that is none, f32 height, 2 f32 gradient, 2 u8 slack
//         u16 regions, each:    f32 low, f32 high, u16 layer, 2 u8 slack, u16 corners of u8 x, u8 z, u16 across
//
// Whatever can be derived (the BVH, portals and parts) is not stored, so it is free to change between releases.
#ifndef WEND_NAV_WNAV_H
#define WEND_NAV_WNAV_H

#include "level/stored.h"
#include "nav/grid.h"
#include "wend/wnav.h"

static const Format wnav_format = {"WNAV", 2, ".wnav"};

// The layout of a stored tile. A .wnav and a snapshot each say which they use, so the two formats can move apart.
typedef enum TileVersion {
    TILE_VERSION_1 = 1,
    TILE_VERSION_2 = 2
} TileVersion;

void wend__tile_write(const Tile* tile, Writer* writer);

// Reads a tile that lies within a navgrid's span. False if memory ran out. Release it either way.
bool wend__tile_read(const wend_navgrid* grid, Tile* tile, TileVersion version, Reader* reader);

#endif
