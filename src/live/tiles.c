// Replacing a live navgrid's tiles, and joining them to their neighbours.
#include "live/live.h"
#include "nav/ledges.h"
#include "nav/sector.h"
#include "wnav/wnav.h"

void wend__live_unmark_tile(Live* live, uint32_t index) {
    if (index == live->stale.items[0]) {
        live->baked_stages = 0;
        live->holds_stages = live->hurries = false;
    }
    live->notes.items[index].stale = live->notes.items[index].arriving = false;
    indices_remove(&live->stale, index);
}

void wend__recipe_write(const Recipe* recipe, Writer* writer) {
    write_unsigned(writer, recipe->prop_count, 4);
    write_unsigned(writer, recipe->patches, 1);
    write_unsigned(writer, recipe->stamps.count, 1);
    for (uint32_t i = 0; i < recipe->stamps.count; i++) {
        write_unsigned(writer, recipe->stamps.items[i].line, 1);
        write_unsigned(writer, recipe->stamps.items[i].sum, 8);
    }
}

OwnTile* wend__live_new_tile(const Live* live, uint32_t index) {
    OwnTile* own = wend__allocate_zeroed(&live->grid.allocator, sizeof *own);
    if (own != NULL) {
        own->tile = (Tile){.x = live->grid.tiles.items[index].x, .z = live->grid.tiles.items[index].z};
    }
    return own;
}

// Copies all of a tile but its portals and ledges.
static bool tile_copy(Tile* tile, const Tile* source, const wend_allocator* allocator) {
    return ARRAY_COPY(allocator, tile->regions, source->regions) &&
           ARRAY_COPY(allocator, tile->corners, source->corners) &&
           ARRAY_COPY(allocator, tile->layers, source->layers) && ARRAY_COPY(allocator, tile->heights, source->heights);
}

// A tile that is being replaced. `own` holds the new tile before the swap, and the old one after it, so that swapping
// again undoes it.
typedef struct Swapped {
    uint32_t index;
    OwnTile* own;
} Swapped;

typedef struct TileSwap {
    Live* live;
    Swapped* items;
    uint32_t count;
} TileSwap;

static void swap_tiles(const TileSwap* swap) {
    for (const Swapped* item = swap->items; item < swap->items + swap->count; item++) {
        const Tile tile = swap->live->grid.tiles.items[item->index];
        swap->live->grid.tiles.items[item->index] = item->own->tile;
        item->own->tile = tile;
    }
}

// A neighbour gets new portals. It keeps all else, and is stored as before.
static bool swap_add_neighbour(TileSwap* swap, uint32_t index) {
    const wend_allocator* allocator = &swap->live->grid.allocator;
    const OwnTile* old = swap->live->notes.items[index].own;
    OwnTile* own = wend__live_new_tile(swap->live, index);
    swap->items[swap->count++] = (Swapped){index, own};
    if (own == NULL || !tile_copy(&own->tile, &swap->live->grid.tiles.items[index], allocator)) {
        return false;
    }
    if (old == NULL) {
        return true;
    }
    own->digest = old->digest;
    own->recipe = (Recipe){.prop_count = old->recipe.prop_count, .patches = old->recipe.patches};
    return ARRAY_COPY(allocator, own->zones, old->zones) &&
           ARRAY_COPY(allocator, own->recipe.stamps, old->recipe.stamps);
}

// Adds the tiles with ground that a portal or a ledge can lead from, into a span.
static bool swap_add_ring(TileSwap* swap, TileSpan inside) {
    const wend_navgrid* grid = &swap->live->grid;
    for (int32_t z = inside.z - 1; z <= inside.z + (int32_t)inside.depth; z++) {
        for (int32_t x = inside.x - 1; x <= inside.x + (int32_t)inside.width; x++) {
            const uint32_t index = span_holds(inside, x, z) ? NO_INDEX : navgrid_tile_at(grid, x, z);
            const bool shares_side = span_holds(inside, x, inside.z) || span_holds(inside, inside.x, z);
            if (index != NO_INDEX && grid->tiles.items[index].regions.count > 0 &&
                (shares_side || navgrid_has_ledges(grid)) && !swap_add_neighbour(swap, index)) {
                return false;
            }
        }
    }
    return true;
}

// The tiles of a span are new, and the others only their neighbours.
static bool swap_connect(const TileSwap* swap, TileSpan span) {
    swap_tiles(swap);
    for (uint32_t i = 0; i < swap->count; i++) {
        const Tile* before = &swap->items[i].own->tile;
        const bool is_new = span_holds(span, before->x / TILE_CELLS, before->z / TILE_CELLS);
        if (!wend__tile_reconnect(&swap->live->grid, swap->items[i].index, is_new ? NULL : before, span)) {
            swap_tiles(swap);
            return false;
        }
    }
    return true;
}

static void swap_release(const TileSwap* swap) {
    for (uint32_t i = 0; i < swap->count; i++) {
        wend__shared_release(swap->items[i].own, wend__own_tile_type(), &swap->live->grid.allocator);
    }
}

static void swap_commit(const TileSwap* swap) {
    Live* live = swap->live;
    for (const Swapped* item = swap->items; item < swap->items + swap->count; item++) {
        TileNote* note = &live->notes.items[item->index];
        wend__shared_release(note->own, wend__own_tile_type(), &live->grid.allocator);
        note->own = item->own;
        note->own->tile = live->grid.tiles.items[item->index];
        note->zones = note->own->zones;
        wend__live_mark_tables_if_ground(live, item->index);
    }
}

static bool tile_joins_parts(const wend_navgrid* grid, const Tile* tile) {
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        const Region* region = &tile->regions.items[r];
        for (uint32_t i = 0; i < region->portal_count; i++) {
            if (navgrid_region(grid, portal_target(&tile->portals.items[region->first_portal + i]))->part !=
                region->part) {
                return true;
            }
        }
    }
    return false;
}

static void swap_note_parts(const TileSwap* swap) {
    const wend_navgrid* grid = &swap->live->grid;
    for (const Swapped* item = swap->items; item < swap->items + swap->count; item++) {
        TileNote* note = &swap->live->notes.items[item->index];
        note->joins_parts = note->rebaked && tile_joins_parts(grid, &grid->tiles.items[item->index]);
    }
}

bool wend__live_replace_tile(Live* live, uint32_t index, OwnTile* own, bool rebaked) {
    WEND_ASSERT(live->diverged && index < live->notes.count);
    WEND_ASSERT(own->zones.count == 0 || own->zones.count == own->tile.regions.count);
    Swapped items[9] = {{index, own}};
    TileSwap swap = {live, items, 1};
    const TileSpan span = {own->tile.x / TILE_CELLS, own->tile.z / TILE_CELLS, 1, 1};
    if (!ARRAY_RESERVE_MORE(&live->grid.allocator, live->rebaked, 1) || !swap_add_ring(&swap, span) ||
        !swap_connect(&swap, span)) {
        swap_release(&swap);
        return false;
    }
    swap_commit(&swap);
    wend__live_mark_tables(live, index);

    TileNote* note = &live->notes.items[index];
    if (rebaked && !note->rebaked) {
        live->rebaked.items[live->rebaked.count++] = index;
    } else if (note->rebaked && !rebaked) {
        indices_remove(&live->rebaked, index);
    }
    note->rebaked = rebaked;
    if (rebaked) {
        Writer writer = {0};
        wend__tile_write(&own->tile, &writer);
        wend__recipe_write(&own->recipe, &writer);
        own->digest = (Digest){writer.hash, writer.size};
        wend__live_label_tile(live, index);
    }
    swap_note_parts(&swap);
    return true;
}

bool wend__live_revert_tile(Live* live, uint32_t index) {
    const Tile* base = wend__live_base_tile(live, index);
    OwnTile* own = wend__live_new_tile(live, index);
    if (own != NULL && (base == NULL || tile_copy(&own->tile, base, &live->grid.allocator))) {
        return wend__live_replace_tile(live, index, own, false);
    }
    wend__shared_release(own, wend__own_tile_type(), &live->grid.allocator);
    return false;
}

struct TileDrop {
    TileSwap swap;
    TileSpan span;
    uint32_t* indices; // of the span's tiles, which are in no place meanwhile
    size_t size;       // of the one block that holds all this
};

static void drop_swap_places(const TileDrop* drop) {
    for (uint32_t i = 0; i < drop->span.width * drop->span.depth; i++) {
        uint32_t* place = navgrid_tile_place(&drop->swap.live->grid, drop->span.x + (int32_t)(i % drop->span.width),
                                             drop->span.z + (int32_t)(i / drop->span.width));
        const uint32_t index = *place;
        *place = drop->indices[i];
        drop->indices[i] = index;
    }
}

TileDrop* wend__live_begin_drop(Live* live, TileSpan span) {
    const wend_allocator* allocator = &live->grid.allocator;
    const uint32_t places = span.width * span.depth;
    const size_t ring = 2 * (size_t)(span.width + span.depth + 2);
    const size_t size = sizeof(TileDrop) + ring * sizeof(Swapped) + places * sizeof(uint32_t);
    TileDrop* drop = ARRAY_RESERVE_MORE(allocator, live->free_tiles, places) ? wend__allocate(allocator, size) : NULL;
    if (drop == NULL) {
        return NULL;
    }
    Swapped* items = (Swapped*)(drop + 1);
    *drop = (TileDrop){{live, items, 0}, span, (uint32_t*)(items + ring), size};
    memset(drop->indices, 0xFF, places * sizeof(uint32_t));
    drop_swap_places(drop);
    if (swap_add_ring(&drop->swap, span) && swap_connect(&drop->swap, span)) {
        return drop;
    }
    swap_release(&drop->swap);
    drop_swap_places(drop);
    wend__release(allocator, drop, size);
    return NULL;
}

// Link edges may still name the tile, until they are proven again.
static void live_free_tile(Live* live, uint32_t index) {
    TileNote* note = &live->notes.items[index];
    if (note->stale) {
        wend__live_unmark_tile(live, index);
    }
    if (note->rebaked) {
        indices_remove(&live->rebaked, index);
    }
    wend__shared_release(note->own, wend__own_tile_type(), &live->grid.allocator);
    *note = (TileNote){.first_link_edge = note->first_link_edge, .landings = note->landings};
    live->grid.tiles.items[index] = (Tile){0};
    live->free_tiles.items[live->free_tiles.count++] = index;
}

void wend__live_end_drop(TileDrop* drop, bool commits) {
    Live* live = drop->swap.live;
    live->holds_stages = false; // a bake that has paused may name the sector's shapes
    if (commits) {
        swap_commit(&drop->swap);
        swap_note_parts(&drop->swap);
    } else {
        swap_tiles(&drop->swap);
        swap_release(&drop->swap);
        drop_swap_places(drop);
    }
    for (uint32_t i = 0; i < drop->span.width * drop->span.depth; i++) {
        if (drop->indices[i] != NO_INDEX) {
            live_free_tile(live, drop->indices[i]);
        }
    }
    wend__release(&live->grid.allocator, drop, drop->size);
}
