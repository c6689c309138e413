// Bringing a live navgrid that is new, or has grown, up to what the overlay holds.
#include "live/live.h"
#include "nav/sector.h"
#include "tables/blocks.h"

TileSpan wend__live_span_for(const Live* live, const wend_bounds* extent) {
    const wend_level* level = live->base->level;
    const SectorSpan sectors = {0, 0, level->sectors.width, level->sectors.depth};
    const TileSpan own = level_is_streamed(level) ? directory_tiles(level->directory, sectors) : live->base->span;
    if (extent == NULL) {
        return own;
    }
    const TileSpan more = span_round(*extent, live->grid.cell * TILE_CELLS);
    const int32_t x = min_i(own.x, more.x);
    const int32_t z = min_i(own.z, more.z);
    return (TileSpan){x, z, (uint32_t)(max_i(own.x + (int32_t)own.width, more.x + (int32_t)more.width) - x),
                      (uint32_t)(max_i(own.z + (int32_t)own.depth, more.z + (int32_t)more.depth) - z)};
}

// The distance tables of one span serve no other.
static uint32_t live_block_count_for(const Live* live, TileSpan span) {
    const uint32_t places = span.width * span.depth;
    return live->base->tables.count > 0 && places <= MAX_TABLE_PLACES ? 2 * places - 1 : 0;
}

bool wend__live_reserve_span(Live* live, TileSpan span) {
    WEND_ASSERT((uint64_t)span.width * span.depth <= MAX_SPAN_TILES);
    const wend_allocator* allocator = &live->grid.allocator;
    return wend__live_diverge(live) && ARRAY_RESERVE(allocator, live->grid.tile_at, span.width * span.depth) &&
           ARRAY_RESERVE(allocator, live->tables.stale, live_block_count_for(live, span));
}

void wend__live_set_span(Live* live, TileSpan span) {
    wend_navgrid* grid = &live->grid;
    const TileSpan old = grid->span;
    if (spans_equal(span, old)) {
        return;
    }
    // No place moves to a lower one, so they can be moved in place from the last.
    grid->tile_at.count = span.width * span.depth;
    for (uint32_t place = grid->tile_at.count; place-- > 0;) {
        grid->tile_at.items[place] =
            navgrid_tile_at(grid, span.x + (int32_t)(place % span.width), span.z + (int32_t)(place / span.width));
    }
    grid->span = span;
    wend__live_reset_tables(live, live_block_count_for(live, span));
}

bool wend__live_take_extent(Live* live) {
    const TileSpan span = wend__live_span_for(live, live->overlay->is_extended ? &live->overlay->extent : NULL);
    const bool ok = wend__live_reserve_span(live, span);
    if (ok) {
        wend__live_set_span(live, span);
    }
    return ok;
}

bool wend__live_reserve_sector(Live* live, const wend_sector* sector) {
    const TileSpan span = sector->navgrids[0]->span;
    const uint32_t places = span.width * span.depth;
    const wend_allocator* allocator = &live->grid.allocator;
    return ARRAY_RESERVE_MORE(allocator, live->notes, places) &&
           ARRAY_RESERVE_MORE(allocator, live->grid.tiles, places) &&
           ARRAY_RESERVE_MORE(allocator, live->stale, places);
}

void wend__live_take_sector(Live* live, const wend_sector* sector) {
    const TileSpan span = sector->navgrids[0]->span;
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const uint32_t index =
            wend__live_need_tile(live, span.x + (int32_t)(i % span.width), span.z + (int32_t)(i / span.width));
        WEND_ASSERT(index != NO_INDEX && live->grid.tiles.items[index].regions.count == 0);
        wend__live_mark_tile_stale(live, index);
        live->notes.items[index].arriving = true;
    }
}

static bool live_follow_box(Live* live, wend_bounds box, const wend_level* shapes) {
    const bool ok = wend__live_reserve_stale(live, box, shapes);
    if (ok) {
        wend__live_mark_stale(live, box, shapes);
    }
    return ok;
}

static bool live_follow_removed_shapes(Live* live) {
    const Props* props = &live->overlay->props;
    BvhWalk walk = bvh_walk(&props->bare.bvh, bounds_everywhere());
    bool ok = true;
    for (walk.finds_removed = true; ok && props->removed.count > 0 && bvh_next(&walk);) {
        ok = live_follow_box(live, bvh_leaf(&walk).bounds, NULL);
    }
    return ok;
}

bool wend__live_follow_overlay(Live* live) {
    const Overlay* overlay = live->overlay;
    if (!overlay_is_used(overlay)) {
        return true;
    }
    bool ok = wend__live_reserve_link_edges(live, overlay->links.count) && wend__live_take_extent(live);
    for (uint32_t i = 0; i < overlay->sectors.count && ok; i++) {
        const wend_sector* sector = overlay->sectors.items[i];
        ok = sector == NULL || wend__live_reserve_sector(live, sector);
        if (ok && sector != NULL) {
            wend__live_take_sector(live, sector);
        }
    }
    for (uint32_t i = 0; i < overlay->props.items.count && ok; i++) {
        const Prop* prop = &overlay->props.items.items[i];
        ok = !pool_in_use(&overlay->props.pool, i) || prop->kind == PROP_DECK ||
             live_follow_box(live, prop->bounds, prop_rebaked_shapes(prop->kind, prop->placed));
    }
    for (uint32_t i = 0; i < overlay->areas.count && ok; i++) {
        ok = !pool_in_use(&overlay->area_pool, i) || live_follow_box(live, overlay->areas.items[i].bounds, NULL);
    }
    if (!ok || !live_follow_removed_shapes(live)) {
        return false;
    }
    live->changed = true;
    wend__live_notice_filters(live);
    wend__live_refresh_link_edges(live, bounds_everywhere());
    return true;
}
