// Writing a .wnav.
#include "wnav/wnav.h"

static void slack_write(Slack slack, Writer* writer) {
    write_unsigned(writer, slack.down, 1);
    write_unsigned(writer, slack.up, 1);
}

static void layer_write(const Layer* layer, Writer* writer) {
    write_unsigned(writer, layer->start, 4);
    write_unsigned(writer, layer->x, 1);
    write_unsigned(writer, layer->z, 1);
    write_unsigned(writer, layer->width, 1);
    write_unsigned(writer, layer->depth, 1);
}

static void region_write(const Tile* tile, const Region* region, Writer* writer) {
    wend__write_float(writer, region->low);
    wend__write_float(writer, region->high);
    write_unsigned(writer, region->layer, 2);
    slack_write(region->slack, writer);
    write_unsigned(writer, region->corner_count, 2);
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Corner corner = tile->corners.items[region->first_corner + i];
        write_unsigned(writer, corner.at.x, 2);
        write_unsigned(writer, corner.at.z, 2);
        write_unsigned(writer, corner.across, 2);
    }
}

void wend__tile_write(const Tile* tile, Writer* writer) {
    write_unsigned(writer, (uint32_t)(tile->x / TILE_CELLS), 4);
    write_unsigned(writer, (uint32_t)(tile->z / TILE_CELLS), 4);
    write_unsigned(writer, tile->heights.count, 4);
    wend__write_bytes(writer, tile->heights.items, tile->heights.count);
    write_unsigned(writer, tile->layers.count, 2);
    for (uint32_t i = 0; i < tile->layers.count; i++) {
        layer_write(&tile->layers.items[i], writer);
    }
    write_unsigned(writer, tile->regions.count, 2);
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        region_write(tile, &tile->regions.items[i], writer);
    }
}

void wend__navgrid_write_tiles(const wend_navgrid* grid, Writer* writer) {
    write_unsigned(writer, grid->tiles.count, 4);
    for (uint32_t i = 0; i < grid->tiles.count; i++) {
        wend__tile_write(&grid->tiles.items[i], writer);
    }
}

static size_t navgrid_write(const wend_navgrid* grid, Writer writer) {
    wend__write_begin(&writer, &wnav_format);
    const wend_body body = grid->body;
    const float measures[] = {body.radius,           body.height,       body.step,        body.slope,
                              body.ground_tolerance, (float)grid->cell, body.stair_slope, body.drop};
    for (size_t i = 0; i < sizeof measures / sizeof *measures; i++) {
        wend__write_float(&writer, measures[i]);
    }
    wend__level_write_packed(grid->level, &writer);
    write_unsigned(&writer, grid->selection, 4);
    write_unsigned(&writer, grid->wants_tables, 1);
    wend__navgrid_write_tiles(grid, &writer);
    wend__write_end(&writer);
    return writer.size;
}

size_t wend_navgrid_save(const wend_navgrid* navgrid, void* buffer, size_t capacity) {
    const size_t size = navgrid != NULL && navgrid->level->props == NULL && !level_is_streamed(navgrid->level)
                            ? navgrid_write(navgrid, (Writer){0})
                            : 0;
    return buffer != NULL && size > 0 && size <= capacity ? navgrid_write(navgrid, (Writer){.bytes = buffer}) : size;
}
