// Creating and destroying a live navgrid, and growing its table of tiles.
#include "live/live.h"
#include "nav/sector.h"

#include "bake/field.h"

Live* wend__live_create(const wend_navgrid* base, const Overlay* overlay, const wend_allocator* allocator) {
    Live* live = wend__allocate(allocator, sizeof *live);
    if (live != NULL) {
        *live = (Live){.grid = *base, .base = base, .overlay = overlay};
        live->new_part = base->pieces.count > 0 ? base->pieces.items[base->pieces.count - 1].part + 1 : 0;
        live->new_part = level_is_streamed(base->level) ? SECTOR_PARTS : live->new_part;
        live->grid.allocator = *allocator;
        live->grid.level = &overlay->props.ground;
        live->grid.own_level = NULL;
        live->grid.live = live;
    }
    return live;
}

void wend__live_destroy(Live* live) {
    if (live == NULL) {
        return;
    }
    const wend_allocator allocator = live->grid.allocator;
    for (uint32_t i = 0; i < live->notes.count; i++) {
        wend__shared_release(live->notes.items[i].own, wend__own_tile_type(), &allocator);
    }
    for (uint32_t i = 0; i < live->tables.sets.count; i++) {
        table_release(live->tables.sets.items[i], &allocator);
    }
    wend__field_destroy(live->field);
    live_forget_borrowed(live);
    wend__release_members(live, wend__live_members(), &allocator);
    wend__release(&allocator, live, sizeof *live);
}

bool wend__live_diverge(Live* live) {
    if (live->diverged) {
        return true;
    }
    const wend_allocator* allocator = &live->grid.allocator;
    wend_navgrid own = {0};
    if (!ARRAY_COPY(allocator, own.tiles, live->base->tiles) ||
        !ARRAY_COPY(allocator, own.tile_at, live->base->tile_at) ||
        !ARRAY_COPY(allocator, own.part_ledges, live->base->part_ledges) ||
        !ARRAY_RESERVE(allocator, live->tables.stale, live->base->tables.count) ||
        !ARRAY_RESERVE(allocator, live->notes, own.tiles.count) ||
        !ARRAY_RESERVE(allocator, live->merged_parts, (uint64_t)live->new_part + 1)) {
        ARRAY_RELEASE(allocator, own.tiles);
        ARRAY_RELEASE(allocator, own.tile_at);
        ARRAY_RELEASE(allocator, own.part_ledges);
        return false;
    }
    live->grid.tiles = own.tiles;
    live->grid.tile_at = own.tile_at;
    live->grid.part_ledges = own.part_ledges;
    while (live->notes.count < own.tiles.count) {
        live->notes.items[live->notes.count++] = (TileNote){0};
    }
    while (live->tables.stale.count < live->base->tables.count) {
        live->tables.stale.items[live->tables.stale.count++] = 0;
    }
    live->diverged = true;
    return true;
}

uint32_t wend__live_need_tile(Live* live, int32_t x, int32_t z) {
    WEND_ASSERT(live->diverged && live->notes.count == live->grid.tiles.count);
    wend_navgrid* grid = &live->grid;
    uint32_t* index = navgrid_tile_place(grid, x, z);
    if (*index == NO_INDEX && live->free_tiles.count > 0) {
        *index = live->free_tiles.items[--live->free_tiles.count];
        grid->tiles.items[*index] = (Tile){.x = x * TILE_CELLS, .z = z * TILE_CELLS};
    }
    if (*index == NO_INDEX && ARRAY_RESERVE_MORE(&grid->allocator, live->notes, 1) &&
        ARRAY_PUSH(&grid->allocator, grid->tiles, (Tile){.x = x * TILE_CELLS, .z = z * TILE_CELLS})) {
        *index = live->notes.count++;
        live->notes.items[*index] = (TileNote){0};
    }
    return *index;
}

bool wend__live_adopt_tiles(Live* live, const Live* other) {
    WEND_ASSERT(live->base == other->base && live->notes.count == live->base->tiles.count);
    const wend_allocator* allocator = &live->grid.allocator;
    if (!ARRAY_RESERVE(allocator, live->notes, other->notes.count) ||
        !ARRAY_RESERVE(allocator, live->grid.tiles, other->notes.count) ||
        !ARRAY_COPY(allocator, live->free_tiles, other->free_tiles)) {
        return false;
    }
    for (uint32_t i = 0; i < other->notes.count; i++) {
        const Tile* tile = &other->grid.tiles.items[i];
        if (i == live->notes.count) {
            live->notes.items[live->notes.count++] = (TileNote){0};
            live->grid.tiles.items[live->grid.tiles.count++] = *tile;
            if (navgrid_tile_at(&other->grid, tile->x / TILE_CELLS, tile->z / TILE_CELLS) == i) {
                *navgrid_tile_place(&live->grid, tile->x / TILE_CELLS, tile->z / TILE_CELLS) = i;
            }
        }
        const TileNote* note = &other->notes.items[i];
        if (note->own != NULL && !note->arriving) {
            references_add(&note->own->references);
            live->notes.items[i] = (TileNote){.own = note->own, .zones = note->zones, .joins_parts = note->joins_parts};
            live->grid.tiles.items[i] = *tile;
        }
    }
    return true;
}

bool wend__live_list_rebaked(Live* live, uint32_t index) {
    TileNote* note = &live->notes.items[index];
    WEND_ASSERT(note->own != NULL && !note->rebaked);
    note->rebaked = ARRAY_PUSH(&live->grid.allocator, live->rebaked, index);
    return note->rebaked;
}
