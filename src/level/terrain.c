// Turning heightmaps into triangles and wall maps into boxes.
#include "wend/terrain.h"

#include "base/error.h"
#include "level/shape.h"

enum {
    MAX_IMAGE_SIDE = 32768
};

typedef struct Pixel {
    double grey; // 1 is white
    bool opaque;
} Pixel;

static size_t sample_bytes(wend_sample_type type) {
    static const size_t sizes[] = {sizeof(uint8_t), sizeof(uint16_t), sizeof(float)};
    return sizes[type];
}

static double sample_read(const uint8_t* at, wend_sample_type type) {
    if (type == WEND_SAMPLE_UINT8) {
        return *at / 255.0;
    }
    if (type == WEND_SAMPLE_UINT16) {
        uint16_t whole = 0;
        memcpy(&whole, at, sizeof whole);
        return whole / 65535.0;
    }
    float real = 0;
    memcpy(&real, at, sizeof real);
    return real;
}

static Pixel image_pixel(const wend_image* image, uint32_t column, uint32_t row) {
    const wend_sample_type type = image->sample_type;
    const size_t bytes = sample_bytes(type);
    const size_t stride = image->row_stride != 0 ? image->row_stride : bytes * image->channels * image->width;
    const uint8_t* at = (const uint8_t*)image->pixels + row * stride + column * bytes * image->channels;
    const uint32_t colors = image->channels < 3 ? 1 : 3;
    double sum = 0;
    for (uint32_t i = 0; i < colors; i++) {
        sum += sample_read(at + i * bytes, type);
    }
    return (Pixel){sum / colors, image->channels == colors || sample_read(at + colors * bytes, type) == 1};
}

static wend_status image_check(const wend_image* image, uint32_t least_side, wend_error* error) {
    if (!RESERVED_IS_CLEAR(image, wend_image, error)) {
        return WEND_ERROR_INVALID;
    }
    if (image->pixels == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "an image's pixels are a null pointer");
    }
    if (image->channels < 1 || image->channels > 4 || (uint32_t)image->sample_type > WEND_SAMPLE_FLOAT) {
        return FAIL(error, WEND_ERROR_INVALID, "an image needs 1 to 4 channels, and one of the sample types");
    }
    const bool large = image->width > MAX_IMAGE_SIDE || image->height > MAX_IMAGE_SIDE;
    if (large || image->width < least_side || image->height < least_side) {
        return FAIL(error, large ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID,
                    "the image is %u x %u pixels; each side must be from %u to %d", image->width, image->height,
                    least_side, MAX_IMAGE_SIDE);
    }
    const size_t row_bytes = sample_bytes(image->sample_type) * image->channels * image->width;
    if (image->row_stride != 0 && image->row_stride < row_bytes) {
        return FAIL(error, WEND_ERROR_INVALID, "an image's row_stride is %u; it counts bytes, so at least %u",
                    image->row_stride, (uint32_t)row_bytes);
    }
    return WEND_OK;
}

// How full a level was, so that a picture that fails half way leaves nothing behind.
typedef struct LevelMark {
    uint32_t triangles, solids, points, faces, corners;
    wend_bounds bounds;
} LevelMark;

static LevelMark level_mark(const wend_level* level) {
    return (LevelMark){level->triangles.count, level->solids.count,  level->points.count,
                       level->faces.count,     level->corners.count, level->bounds};
}

static void level_rewind(wend_level* level, const LevelMark* mark) {
    level->triangles.count = mark->triangles;
    level->solids.count = mark->solids;
    level->points.count = mark->points;
    level->faces.count = mark->faces;
    level->corners.count = mark->corners;
    level->bounds = mark->bounds;
}

static wend_vec3 heightmap_vertex(const wend_heightmap* map, uint32_t column, uint32_t row) {
    const Vec offset = {(double)map->size.x * column / (map->image.width - 1),
                        map->size.y * image_pixel(&map->image, column, row).grey,
                        (double)map->size.z * row / (map->image.height - 1)};
    return vec_round(vec_add(vec_from(map->position), offset));
}

// The diagonal is raylib's, so that feet are on the ground that is drawn.
static wend_status heightmap_add_quad(wend_level* level, const wend_heightmap* map, uint32_t column, uint32_t row,
                                      wend_error* error) {
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    const wend_vec3 corners[] = {heightmap_vertex(map, column, row), heightmap_vertex(map, column, row + 1),
                                 heightmap_vertex(map, column + 1, row), heightmap_vertex(map, column + 1, row + 1)};
    for (uint32_t i = 0; i < 4; i++) {
        if (!vec_within(vec_from(corners[i]), WEND_MAX_COORDINATE)) {
            return FAIL(error, WEND_ERROR_LIMIT,
                        "a heightmap's pixel (%u, %u) comes to (%g, %g, %g), which is not within %d m of the origin",
                        column + i / 2, row + i % 2, XYZ(corners[i]), WEND_MAX_COORDINATE);
        }
    }
    const wend_mesh quad = {
        .vertices = (const float*)corners, .vertex_count = 4, .indices16 = indices, .index_count = 6, .id = map->id};
    return wend_level_add_mesh(level, &quad, error);
}

wend_status wend_level_add_heightmap(wend_level* level, const wend_heightmap* heightmap, wend_error* error) {
    if (level == NULL || heightmap == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(heightmap, wend_heightmap, error)) {
        return WEND_ERROR_INVALID;
    }
    const wend_image* image = &heightmap->image;
    wend_status status = image_check(image, 2, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!(heightmap->size.x > 0 && heightmap->size.y >= 0 && heightmap->size.z > 0)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "a heightmap's size is (%g, %g, %g); x and z must be more than 0, and y at least 0",
                    XYZ(heightmap->size));
    }
    const uint32_t columns = image->width - 1;
    const uint32_t quads = columns * (image->height - 1);
    if (quads > WEND_MAX_LEVEL_SHAPES / 2) {
        return FAIL(error, WEND_ERROR_LIMIT, "a heightmap of %u x %u pixels is more than %d triangles; scale it down",
                    image->width, image->height, WEND_MAX_LEVEL_SHAPES);
    }
    const LevelMark mark = level_mark(level);
    for (uint32_t i = 0; i < quads && status == WEND_OK; i++) {
        status = heightmap_add_quad(level, heightmap, i % columns, i / columns, error);
    }
    if (status != WEND_OK) {
        level_rewind(level, &mark);
    }
    return status;
}

// The boxes that a tile of a wall map still needs, as bits. The floor runs on under the walls, which makes it one box
// where there is no hole.
typedef enum TileLayer {
    LAYER_FLOOR = 1,
    LAYER_WALL = 2,
} TileLayer;

typedef struct Tiles {
    const wend_wall_map* map;
    uint8_t* needs;
    uint32_t width, height;
} Tiles;

typedef struct TileBlock {
    uint32_t column, row, width, height;
} TileBlock;

static uint8_t pixel_needs(Pixel pixel) {
    if (pixel.opaque && pixel.grey == 1) {
        return LAYER_FLOOR | LAYER_WALL;
    }
    return pixel.opaque && pixel.grey == 0 ? LAYER_FLOOR : 0;
}

// How many tiles in a row need the layer, up to `most`.
static uint32_t tiles_run(const Tiles* tiles, TileLayer layer, uint32_t column, uint32_t row, uint32_t most) {
    const uint8_t* needs = tiles->needs + (size_t)row * tiles->width + column;
    uint32_t length = 0;
    while (length < most && (needs[length] & layer) != 0) {
        length++;
    }
    return length;
}

// Takes the longest run from a tile, and every row below that repeats it: greedy meshing.
static TileBlock tiles_take(const Tiles* tiles, TileLayer layer, uint32_t column, uint32_t row) {
    TileBlock block = {column, row, tiles_run(tiles, layer, column, row, tiles->width - column), 0};
    for (; row < tiles->height && tiles_run(tiles, layer, column, row, block.width) == block.width; row++) {
        for (uint32_t i = 0; i < block.width; i++) {
            tiles->needs[(size_t)row * tiles->width + column + i] ^= (uint8_t)layer;
        }
        block.height++;
    }
    return block;
}

static wend_box block_box(const wend_wall_map* map, TileLayer layer, TileBlock block) {
    const Vec tile = vec_from(map->tile_size);
    const double rise = layer == LAYER_WALL ? tile.y : -1; // the floor is a slab of 1 m
    const Vec middle = {tile.x * (block.column + (block.width - 1) / 2.0), rise / 2,
                        tile.z * (block.row + (block.height - 1) / 2.0)};
    return (wend_box){.center = vec_round(vec_add(vec_from(map->position), middle)),
                      .size = vec_round((Vec){tile.x * block.width, fabs(rise), tile.z * block.height}),
                      .id = layer == LAYER_WALL ? map->wall_id : map->floor_id,
                      .no_ground = layer == LAYER_WALL && map->no_ground_on_walls};
}

static wend_status tiles_add_layer(wend_level* level, const Tiles* tiles, TileLayer layer, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t row = 0; row < tiles->height; row++) {
        for (uint32_t column = 0; column < tiles->width && status == WEND_OK; column++) {
            if (tiles_run(tiles, layer, column, row, 1) != 0) {
                const wend_box box = block_box(tiles->map, layer, tiles_take(tiles, layer, column, row));
                status = wend_level_add_box(level, &box, error);
            }
        }
    }
    return status;
}

wend_status wend_level_add_wall_map(wend_level* level, const wend_wall_map* map, wend_error* error) {
    if (level == NULL || map == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(map, wend_wall_map, error)) {
        return WEND_ERROR_INVALID;
    }
    wend_status status = image_check(&map->image, 1, error);
    if (status != WEND_OK) {
        return status;
    }
    if (!(map->tile_size.x > 0 && map->tile_size.y > 0 && map->tile_size.z > 0)) {
        return FAIL(error, WEND_ERROR_INVALID, "a wall map's tile size is (%g, %g, %g); all must be more than 0",
                    XYZ(map->tile_size));
    }
    const uint32_t count = map->image.width * map->image.height;
    const Tiles tiles = {map, wend__allocate_zeroed(&level->allocator, count), map->image.width, map->image.height};
    if (tiles.needs == NULL) {
        return FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        tiles.needs[i] = pixel_needs(image_pixel(&map->image, i % tiles.width, i / tiles.width));
    }
    const LevelMark mark = level_mark(level);
    status = tiles_add_layer(level, &tiles, LAYER_FLOOR, error);
    if (status != WEND_OK || (status = tiles_add_layer(level, &tiles, LAYER_WALL, error)) != WEND_OK) {
        level_rewind(level, &mark);
    }
    wend__release(&level->allocator, tiles.needs, count);
    return status;
}
