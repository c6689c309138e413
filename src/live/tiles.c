// Marking a live navgrid's tiles stale, rebaking them and replacing them.
#include "bake/field.h"
#include "live/live.h"
#include "nav/ledges.h"
#include "wnav/wnav.h"

// What it costs to put a tile among its neighbours, in the budget's units.
enum {
    WORK_TILE = 60,
    WORK_TILE_REGION = 15,
    HEIGHT_BYTES_PER_WORK = 12,
};

static TileSpan live_tiles_near(const Live* live, wend_bounds box) {
    const double ledge_reach = navgrid_has_ledges(&live->grid) ? live->grid.metrics.radius : 0;
    box = bounds_grow(box, field_reach(&live->grid) + ledge_reach);
    return navgrid_tiles_within(&live->grid, vec_from(box.min), vec_from(box.max));
}

bool wend__live_reserve_stale(Live* live, wend_bounds box) {
    const TileSpan span = live_tiles_near(live, box);
    bool ok = wend__live_diverge(live);
    for (uint32_t i = 0; i < span.width * span.depth && ok; i++) {
        ok = wend__live_need_tile(live, span.x + (int32_t)(i % span.width), span.z + (int32_t)(i / span.width)) !=
             NO_INDEX;
    }
    return ok && ARRAY_RESERVE(&live->grid.allocator, live->stale, live->notes.count);
}

void wend__live_mark_stale(Live* live, wend_bounds box) {
    const TileSpan span = live_tiles_near(live, box);
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const uint32_t index = navgrid_span_tile(&live->grid, span, i);
        WEND_ASSERT(index < live->notes.count);
        if (!live->notes.items[index].stale) {
            live->notes.items[index].stale = true;
            WEND_ASSERT(live->stale.count < live->stale.capacity);
            live->stale.items[live->stale.count++] = index;
        } else if (index == live->stale.items[0] && live->baked_stages > 0) {
            live->baked_stages = 0;
            live->holds_stages = false;
            live->hurries = true;
        }
    }
}

static bool live_follow_box(Live* live, wend_bounds box) {
    const bool ok = wend__live_reserve_stale(live, box);
    if (ok) {
        wend__live_mark_stale(live, box);
    }
    return ok;
}

bool wend__live_follow_overlay(Live* live) {
    const Overlay* overlay = live->overlay;
    if (!overlay_is_used(overlay)) {
        return true;
    }
    bool ok = wend__live_reserve_link_edges(live, overlay->links.count);
    for (uint32_t i = 0; i < overlay->props.items.count && ok; i++) {
        ok = !pool_in_use(&overlay->props.pool, i) ||
             live_follow_box(live, overlay->props.items.items[i].placed->bounds);
    }
    for (uint32_t i = 0; i < overlay->areas.count && ok; i++) {
        ok = !pool_in_use(&overlay->area_pool, i) || live_follow_box(live, overlay->areas.items[i].bounds);
    }
    if (ok) {
        live->changed = true;
        wend__live_notice_filters(live);
        wend__live_refresh_link_edges(live, bounds_everywhere());
    }
    return ok;
}

// Copies all of a tile but its portals and ledges.
static bool tile_copy(Tile* tile, const Tile* source, const wend_allocator* allocator) {
    *tile = (Tile){.x = source->x, .z = source->z};
    return ARRAY_COPY(allocator, tile->regions, source->regions) &&
           ARRAY_COPY(allocator, tile->corners, source->corners) &&
           ARRAY_COPY(allocator, tile->layers, source->layers) && ARRAY_COPY(allocator, tile->heights, source->heights);
}

// A tile and its neighbours, which are replaced together. `others` holds the new tiles before the swap, and the old
// ones after it, so that swapping again undoes it.
typedef struct TileSwap {
    uint32_t indices[9];
    Tile others[9];
    OwnTile* owns[9]; // to hold the new tiles
    uint32_t count;
} TileSwap;

static void swap_tiles(TileSwap* swap, wend_navgrid* grid) {
    for (uint32_t i = 0; i < swap->count; i++) {
        const Tile tile = grid->tiles.items[swap->indices[i]];
        grid->tiles.items[swap->indices[i]] = swap->others[i];
        swap->others[i] = tile;
    }
}

static Digest tile_digest(const Tile* tile) {
    Writer writer = {0};
    wend__tile_write(tile, &writer);
    return (Digest){writer.hash, writer.size};
}

// Makes a holder for each new tile. A neighbour keeps its zones, and is stored as before.
static bool swap_prepare_owns(TileSwap* swap, const Live* live) {
    const wend_allocator* allocator = &live->grid.allocator;
    for (uint32_t i = 0; i < swap->count; i++) {
        const OwnTile* old = i > 0 ? live->notes.items[swap->indices[i]].own : NULL;
        OwnTile* own = swap->owns[i] = wend__allocate_zeroed(allocator, sizeof *own);
        if (own == NULL || (old != NULL && !ARRAY_COPY(allocator, own->zones, old->zones))) {
            return false;
        }
        own->digest = old != NULL ? old->digest : tile_digest(&swap->others[i]);
    }
    return true;
}

static bool swap_and_connect(TileSwap* swap, Live* live) {
    wend_navgrid* grid = &live->grid;
    const TileSpan span = tile_ledge_span(&swap->others[0]);
    for (uint32_t place = 0; place < span.width * span.depth; place++) {
        const uint32_t index = navgrid_span_tile(grid, span, place);
        const bool shares_side = place % 2 == 1; // only ledges lead across a corner
        swap->indices[swap->count] = index;
        if (index != NO_INDEX && index != swap->indices[0] && (shares_side || navgrid_has_ledges(grid)) &&
            !tile_copy(&swap->others[swap->count++], &grid->tiles.items[index], &grid->allocator)) {
            return false;
        }
    }
    if (!swap_prepare_owns(swap, live)) {
        return false;
    }
    swap_tiles(swap, grid);
    for (uint32_t i = 0; i < swap->count; i++) {
        if (!wend__tile_connect(grid, swap->indices[i])) {
            swap_tiles(swap, grid);
            return false;
        }
    }
    return true;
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

static void indices_remove(Indices* indices, uint32_t value) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < indices->count; i++) {
        indices->items[kept] = indices->items[i];
        kept += indices->items[i] != value;
    }
    indices->count = kept;
}

bool wend__live_replace_tile(Live* live, uint32_t index, Tile tile, Zones zones, bool rebaked) {
    WEND_ASSERT(live->diverged && index < live->notes.count);
    WEND_ASSERT(zones.count == 0 || zones.count == tile.regions.count);
    wend_navgrid* grid = &live->grid;
    TileSwap swap = {.indices = {index}, .others = {tile}, .count = 1};
    if (!ARRAY_RESERVE_MORE(&grid->allocator, live->rebaked, 1) || !swap_and_connect(&swap, live)) {
        for (uint32_t i = 0; i < swap.count; i++) {
            wend__tile_release(&swap.others[i], &grid->allocator);
            wend__shared_release(swap.owns[i], wend__own_tile_type(), &grid->allocator);
        }
        ARRAY_RELEASE(&grid->allocator, zones);
        return false;
    }
    swap.owns[0]->zones = zones;
    for (uint32_t i = 0; i < swap.count; i++) {
        TileNote* note = &live->notes.items[swap.indices[i]];
        wend__shared_release(note->own, wend__own_tile_type(), &grid->allocator);
        note->own = swap.owns[i];
        note->own->tile = grid->tiles.items[swap.indices[i]];
        note->zones = note->own->zones;
        wend__live_mark_tables_if_ground(live, swap.indices[i]);
    }
    wend__live_mark_tables(live, index);
    TileNote* note = &live->notes.items[index];
    if (rebaked && !note->rebaked) {
        live->rebaked.items[live->rebaked.count++] = index;
    } else if (note->rebaked && !rebaked) {
        indices_remove(&live->rebaked, index);
    }
    note->rebaked = rebaked;
    if (rebaked) {
        wend__live_label_tile(live, index);
    }
    for (uint32_t i = 0; i < swap.count; i++) {
        live->notes.items[swap.indices[i]].joins_parts = tile_joins_parts(grid, &grid->tiles.items[swap.indices[i]]);
    }
    return true;
}

bool wend__live_revert_tile(Live* live, uint32_t index) {
    Tile tile = {.x = live->grid.tiles.items[index].x, .z = live->grid.tiles.items[index].z};
    if (index < live->base->tiles.count && !tile_copy(&tile, &live->base->tiles.items[index], &live->grid.allocator)) {
        wend__tile_release(&tile, &live->grid.allocator);
        return false;
    }
    return wend__live_replace_tile(live, index, tile, (Zones){0}, false);
}

// Goes through the stages of a tile's bake, from where it has paused, until they have cost `limit`.
static wend_status live_bake(Live* live, uint32_t index, int64_t limit, int64_t* work) {
    live->field = live->field != NULL ? live->field : wend__field_create(&live->grid);
    if (live->field == NULL) {
        return WEND_ERROR_MEMORY;
    }
    Field* field = live->field;
    const bool is_first = index == live->stale.items[0];
    const uint32_t paid = is_first ? live->baked_stages : 0;
    if (!is_first || !live->holds_stages) {
        wend__field_begin_tile(field, live->grid.tiles.items[index].x, live->grid.tiles.items[index].z);
    }
    const bool may_pause = is_first && !live->hurries;
    wend_status status = WEND_OK;
    int64_t spent = 0;
    while (status == WEND_OK && field->stage != STAGE_DONE && (spent < limit || !may_pause)) {
        int64_t repeated = 0;
        status = wend__field_advance(field, (uint32_t)field->stage < paid ? &repeated : &spent);
    }
    *work += spent;
    live->holds_stages = status == WEND_OK && field->stage != STAGE_DONE;
    live->baked_stages = live->holds_stages ? (uint32_t)field->stage : live->baked_stages;
    return status;
}

// A tile that was too intricate to store is left without regions, which is safe.
static bool live_take_baked(Live* live, uint32_t index, bool fits) {
    const wend_allocator* allocator = &live->grid.allocator;
    Tile tile = {.x = live->grid.tiles.items[index].x, .z = live->grid.tiles.items[index].z};
    Zones zones = {0};
    if (fits &&
        !(wend__field_copy_tile(live->field, &tile) && ARRAY_COPY(allocator, zones, live->field->region_zones))) {
        wend__tile_release(&tile, allocator);
        return false;
    }
    return wend__live_replace_tile(live, index, tile, zones, true);
}

bool wend__live_rebake(Live* live, uint32_t index, int64_t limit, int64_t* work) {
    WEND_ASSERT(live->notes.items[index].stale && limit > 0);
    wend_navgrid* grid = &live->grid;
    const wend_bounds bounds = field_bounds(grid, grid->tiles.items[index].x, grid->tiles.items[index].z);
    BvhWalk obstacles = bvh_walk(&live->overlay->props.obstacles, bounds);
    const bool differs = bvh_next(&obstacles) || wend__overlay_has_zones(live->overlay, bounds);
    const wend_status status = differs ? live_bake(live, index, limit, work) : WEND_OK;
    if (status == WEND_ERROR_MEMORY || (differs && live->holds_stages)) {
        return status == WEND_OK;
    }
    if (!(differs ? live_take_baked(live, index, status == WEND_OK) : wend__live_revert_tile(live, index))) {
        return false;
    }
    const Tile* tile = &grid->tiles.items[index];
    *work += WORK_TILE + (int64_t)tile->regions.count * WORK_TILE_REGION + tile->heights.count / HEIGHT_BYTES_PER_WORK;
    if (index == live->stale.items[0]) {
        live->baked_stages = 0;
        live->holds_stages = live->hurries = false;
    }
    live->notes.items[index].stale = false;
    indices_remove(&live->stale, index);
    wend__live_refresh_link_edges(live, bounds);
    return true;
}
