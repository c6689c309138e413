// Levels from pictures in memory: heightmaps and wall maps, laid out as raylib's GenMeshHeightmap and GenMeshCubicmap
// lay them out. Columns run along X, and rows along Z.
#ifndef WEND_TERRAIN_H
#define WEND_TERRAIN_H

#include "level.h"

/// How one channel of a pixel is stored, in the machine's byte order.
typedef enum wend_sample_type {
    WEND_SAMPLE_UINT8 = 0,  ///< White is 255.
    WEND_SAMPLE_UINT16 = 1, ///< White is 65535.
    WEND_SAMPLE_FLOAT = 2,  ///< White is 1. A heightmap may go beyond black and white.
} wend_sample_type;

/// The caller's pixels, row by row. They need not be aligned.
typedef struct wend_image {
    const void* pixels;
    uint32_t width, height;
    uint32_t channels; ///< 1 is grey, 2 grey and alpha, 3 red, green and blue, and 4 adds alpha.
    wend_sample_type sample_type;
    uint32_t row_stride; ///< Bytes from one row to the next; 0 means packed.
    uint32_t reserved[3];
} wend_image;

/// Ground with a vertex for each pixel. Its height is the mean of red, green and blue; alpha is ignored.
typedef struct wend_heightmap {
    wend_image image;   ///< At least 2 x 2.
    wend_vec3 position; ///< Where the first pixel's vertex would be if the pixel were black.
    wend_vec3 size;     ///< Metres from the first column to the last, from black to white, and from first row to last.
    uint32_t id;        ///< Yours; hits and faults report it.
    uint32_t reserved[5];
} wend_heightmap;

/// A tile for each pixel: opaque white is a wall, opaque black is floor, and any other colour is a hole.
typedef struct wend_wall_map {
    wend_image image;
    wend_vec3 position;         ///< The middle of the first tile, at the height of the floor.
    wend_vec3 tile_size;        ///< Metres: a tile's width, the height of the walls, and a tile's depth.
    uint32_t floor_id, wall_id; ///< Yours; hits and faults report them.
    bool no_ground_on_walls;    ///< Marks the walls as `no_ground`; see level.h.
    uint32_t reserved[3];
} wend_wall_map;

/// Adds a heightmap to a level that is not yet built, as two triangles between every four pixels.
WEND_API wend_status wend_level_add_heightmap(wend_level* level, const wend_heightmap* heightmap, wend_error* error);

/// Adds a wall map to a level that is not yet built. Tiles are merged into few solid boxes, and there is no ceiling.
WEND_API wend_status wend_level_add_wall_map(wend_level* level, const wend_wall_map* map, wend_error* error);

#endif
