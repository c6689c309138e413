// A navgrid's life, and what it says of itself.
#include "nav/grid.h"

wend_navgrid_def wend_navgrid_def_default(void) {
    return (wend_navgrid_def){.body = wend_body_default()};
}

void wend_tile_release(Tile* tile, const wend_allocator* allocator) {
    ARRAY_RELEASE(allocator, tile->regions);
    ARRAY_RELEASE(allocator, tile->corners);
    ARRAY_RELEASE(allocator, tile->portals);
    ARRAY_RELEASE(allocator, tile->layers);
    ARRAY_RELEASE(allocator, tile->reliefs);
}

void wend_navgrid_destroy(wend_navgrid* navgrid) {
    if (navgrid == NULL) {
        return;
    }
    const wend_allocator allocator = navgrid->allocator;
    for (uint32_t i = 0; i < navgrid->tiles.count; i++) {
        wend_tile_release(&navgrid->tiles.items[i], &allocator);
    }
    ARRAY_RELEASE(&allocator, navgrid->tiles);
    ARRAY_RELEASE(&allocator, navgrid->tile_at);
    ARRAY_RELEASE(&allocator, navgrid->pieces);
    wend_release(&allocator, navgrid, sizeof *navgrid);
}

const wend_level* wend_navgrid_get_level(const wend_navgrid* navgrid) {
    return navgrid != NULL ? navgrid->level : NULL;
}

wend_navgrid_info wend_navgrid_get_info(const wend_navgrid* navgrid) {
    if (navgrid == NULL) {
        return (wend_navgrid_info){0};
    }
    wend_navgrid_info info = {.body = navgrid->body,
                              .cell = (float)navgrid->cell,
                              .tile_count = navgrid->tiles.count,
                              .bytes = sizeof *navgrid + ARRAY_BYTES(navgrid->tiles) + ARRAY_BYTES(navgrid->tile_at) +
                                       ARRAY_BYTES(navgrid->pieces)};
    for (uint32_t i = 0; i < navgrid->tiles.count; i++) {
        const Tile* tile = &navgrid->tiles.items[i];
        info.region_count += tile->regions.count;
        info.bytes += ARRAY_BYTES(tile->regions) + ARRAY_BYTES(tile->corners) + ARRAY_BYTES(tile->portals) +
                      ARRAY_BYTES(tile->layers) + ARRAY_BYTES(tile->reliefs);
    }
    for (uint32_t i = 0; i < navgrid->pieces.count; i++) {
        const Piece* piece = &navgrid->pieces.items[i];
        info.part_count = piece->part + 1;
        info.area = piece->area_end * navgrid->cell * navgrid->cell;
        info.largest_part_area = piece->part == 0 ? info.area : info.largest_part_area;
    }
    return info;
}
