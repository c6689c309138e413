#include "change/voxels.h"

#include <math.h>
#include <stdlib.h>

#include "common.h"
#include "measure.h"

enum {
    CHUNK = 16
}; // blocks along a side, of a metre each

// Rolling ground, in steps of a third of a metre.
static double column_height(double x, double z) {
    return floor(3 * (6 + 2.5 * sin(x * 0.07) * cos(z * 0.05) + 0.6 * sin(x * 0.21 + z * 0.17))) / 3;
}

// Its middle column is higher by `raised`.
static wend_obstacle add_chunk(wend_world* world, uint32_t column, uint32_t row, double raised) {
    wend_box blocks[CHUNK * CHUNK];
    for (uint32_t i = 0; i < COUNT_OF(blocks); i++) {
        const uint32_t across = i % CHUNK;
        const uint32_t along = i / CHUNK;
        const double x = column * CHUNK + across + 0.5;
        const double z = row * CHUNK + along + 0.5;
        const double height = column_height(x, z) + (across == CHUNK / 2 && along == CHUNK / 2 ? raised : 0);
        blocks[i] = (wend_box){.center = xyz(x, height / 2, z), .size = xyz(1, height, 1)};
    }
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = blocks, .box_count = COUNT_OF(blocks)};
    wend_obstacle chunk;
    wend_error error;
    require(wend_obstacle_create(world, &def, &chunk, &error), &error);
    return chunk;
}

static double time_edit(wend_world* world, wend_obstacle* chunk, uint32_t column, uint32_t row, double raised) {
    wend_error error;
    const double start = thread_seconds();
    require(wend_obstacle_destroy(world, *chunk, &error), &error);
    *chunk = add_chunk(world, column, row, raised);
    while (wend_world_get_info(world).stale_count > 0) {
        require(wend_world_step(world, 1.0 / 60, &error), &error);
    }
    const double seconds = thread_seconds() - start;
    const double x = (column + 0.5) * CHUNK + 0.5;
    const double z = (row + 0.5) * CHUNK + 0.5;
    const wend_navgrid* navgrid = wend_world_get_navgrid(world, NULL);
    if (wend_navgrid_ground(navgrid, xyz(x, column_height(x, z), z), 0.1F, NULL) ||
        !wend_navgrid_nearest(navgrid, xyz(x, column_height(x, z), z), 2, NULL)) {
        die(EXIT_NEGATIVE, "the ground does not follow the block at (%g, %g)", x, z);
    }
    return seconds;
}

double time_voxel_edits(uint32_t chunks_a_side, uint32_t count) {
    const double side = chunks_a_side * CHUNK;
    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    wend_world* world = NULL;
    wend_error error;
    require(wend_level_create(NULL, &level, &error), &error);
    const wend_box bedrock = {.center = xyz(side / 2, -0.5, side / 2), .size = xyz(side, 1, side)};
    require(wend_level_add_box(level, &bedrock, &error), &error);
    require(wend_level_build(level, &error), &error);
    require(wend_navgrid_bake(level, NULL, &navgrid, &error), &error);
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    require(wend_world_create(&def, &world, &error), &error);
    wend_obstacle* chunks = allocate((size_t)chunks_a_side * chunks_a_side, sizeof *chunks);
    for (uint32_t i = 0; i < chunks_a_side * chunks_a_side; i++) {
        chunks[i] = add_chunk(world, i % chunks_a_side, i / chunks_a_side, 0);
    }
    require(wend_world_catch_up(world, &error), &error);
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        seconds += time_edit(world, &chunks[i], i % chunks_a_side, i / chunks_a_side, 1);
    }
    free(chunks);
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return seconds / count;
}
