// The public calls that edit the baked level.
#include "base/error.h"
#include "change/change.h"
#include "entity/mode.h"
#include "live/live.h"
#include "nav/sector.h"
#include "request/queue.h"
#include "wend/edit.h"

// The first absent sector that has a shape with an id, or NO_INDEX.
static uint32_t world_find_absent_id(const wend_world* world, uint32_t id) {
    const wend_directory* directory = world->base_level->directory;
    for (uint32_t sector = 0; directory != NULL && sector < directory->entries.count; sector++) {
        const uint32_t end = directory->entries.items[sector].ids_end;
        uint32_t first = sector > 0 ? directory->entries.items[sector - 1].ids_end : 0;
        for (uint32_t last = end; first < last;) {
            const uint32_t middle = first + (last - first) / 2;
            *(directory->ids.items[middle].last < id ? &first : &last) =
                middle + (directory->ids.items[middle].last < id);
        }
        if (first < end && directory->ids.items[first].first <= id && world_lacks_sector(world, sector + 1)) {
            return sector;
        }
    }
    return NO_INDEX;
}

// Makes a level of the shapes with an id. One that lies in several sectors comes as often, which a change does not
// mind.
static wend_status world_gather_shapes(const wend_world* world, uint32_t id, wend_level** shapes, wend_error* error) {
    const uint32_t absent = world_find_absent_id(world, id);
    if (absent != NO_INDEX) {
        return wend__fail_absent(error, "changing the shapes with that id", absent);
    }
    const Props* props = &world->overlay->props;
    bool ok = wend_level_create(&(wend_level_def){.allocator = world->allocator}, shapes, NULL) == WEND_OK &&
              wend__level_copy_id(*shapes, world->base_level, id);
    for (uint32_t i = 0; i < props->sector_levels.count && ok; i++) {
        ok = props->sector_levels.items[i] == NULL || wend__level_copy_id(*shapes, props->sector_levels.items[i], id);
    }
    if (!ok || !wend__level_build_tree(*shapes)) {
        return FAIL_MEMORY(error);
    }
    return level_shape_count(*shapes) > 0
               ? WEND_OK
               : FAIL(error, WEND_ERROR_INVALID, "the level has no shape with the id %u", id);
}

// False if memory ran out.
static bool world_change_shapes(wend_world* world, uint32_t id, const wend_level* shapes, bool removes) {
    Props* props = &world->overlay->props;
    const Change change = {.subject = SUBJECT_LEVEL,
                           .arriving = removes ? NULL : shapes,
                           .leaving = removes ? shapes : NULL,
                           .prop = id,
                           .rebakes = true,
                           .review = removes ? REVIEW_NEAR : REVIEW_NONE};
    if (!ARRAY_RESERVE_MORE(&world->allocator, props->removed, removes) || !wend__change_prepare(world, &change)) {
        return false;
    }
    if (removes) {
        indices_insert(&props->removed, id);
        wend__props_link_views(props);
        world->overlay->is_edited = true;
    }
    wend__change_commit(world, &change);
    return true;
}

static wend_status world_edit(wend_world* world, uint32_t id, bool removes, wend_error* error) {
    wend_level* shapes = NULL;
    wend_status status = wend__world_need_level(world, "removing shapes", error);
    if (status == WEND_OK && id == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "0 is no id; give the shapes another when you add them to the level");
    }
    status = status == WEND_OK ? world_gather_shapes(world, id, &shapes, error) : status;
    if (status == WEND_OK && props_has_removed(&world->overlay->props, id) != removes &&
        !world_change_shapes(world, id, shapes, removes)) {
        status = FAIL_MEMORY(error);
    }
    wend_level_destroy(shapes);
    return status;
}

wend_status wend_world_remove_shapes(wend_world* world, uint32_t id, wend_error* error) {
    return world != NULL ? world_edit(world, id, true, error) : FAIL_NULL(error);
}

wend_status wend_world_restore_shapes(wend_world* world, uint32_t id, wend_error* error) {
    return world != NULL ? world_edit(world, id, false, error) : FAIL_NULL(error);
}

uint32_t wend_world_list_removed_shapes(const wend_world* world, uint32_t* out, uint32_t capacity) {
    const Indices* removed = world != NULL ? &world->overlay->props.removed : &(Indices){0};
    for (uint32_t i = 0; out != NULL && i < min_u(capacity, removed->count); i++) {
        out[i] = removed->items[i];
    }
    return removed->count;
}

// Whether some of what a prop bears on lies beyond a span.
static bool prop_overhangs(const Prop* prop, const Live* live, TileSpan span) {
    const double side = live->grid.cell * TILE_CELLS;
    const TileSpan own = span_round(bounds_grow(prop->bounds, side), side);
    return prop->placed != NULL && prop->kind != PROP_DECK &&
           !(span_holds(span, own.x, own.z) &&
             span_holds(span, own.x + (int32_t)own.width - 1, own.z + (int32_t)own.depth - 1));
}

// Makes room for a span, and for the tiles that the props beyond the old one will need there.
static bool live_reserve_extension(Live* live, TileSpan span) {
    const Props* props = &live->overlay->props;
    const double side = live->grid.cell * TILE_CELLS;
    uint64_t tiles = 0;
    for (uint32_t i = 0; i < props->items.count; i++) {
        const TileSpan own = span_round(bounds_grow(props->items.items[i].bounds, side), side);
        tiles += prop_overhangs(&props->items.items[i], live, live->grid.span) ? (uint64_t)own.width * own.depth : 0;
    }
    tiles = tiles < (uint64_t)span.width * span.depth ? tiles : (uint64_t)span.width * span.depth;
    const wend_allocator* allocator = &live->grid.allocator;
    return wend__live_reserve_span(live, span) && ARRAY_RESERVE_MORE(allocator, live->notes, tiles) &&
           ARRAY_RESERVE_MORE(allocator, live->grid.tiles, tiles) &&
           ARRAY_RESERVE(allocator, live->stale, live->notes.count + tiles);
}

static void live_extend(Live* live, TileSpan span) {
    const Props* props = &live->overlay->props;
    const TileSpan old = live->grid.span;
    wend__live_set_span(live, span);
    for (const Prop* prop = props->items.items; prop != NULL && prop < props->items.items + props->items.count;
         prop++) {
        if (prop_overhangs(prop, live, old)) {
            const wend_level* shapes = prop_rebaked_shapes(prop->kind, prop->placed);
            RESERVED(wend__live_reserve_stale(live, prop->bounds, shapes));
            wend__live_mark_stale(live, prop->bounds, shapes);
        }
    }
}

wend_status wend_world_extend(wend_world* world, wend_bounds bounds, wend_error* error) {
    const wend_status status = world != NULL ? wend__world_need_level(world, "extending", error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    bounds.min.y = bounds.max.y = 0;
    if (!vec_in_range(bounds.min) || !vec_in_range(bounds.max) || bounds.min.x > bounds.max.x ||
        bounds.min.z > bounds.max.z) {
        return FAIL(error, WEND_ERROR_INVALID, "the bounds must be within %d m of the origin, with min up to max",
                    WEND_MAX_COORDINATE);
    }
    Overlay* overlay = world->overlay;
    const wend_bounds extent = overlay->is_extended ? bounds_join(overlay->extent, bounds) : bounds;
    bool grows = false;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        Live* live = world->navgrids.items[i].live;
        const TileSpan span = wend__live_span_for(live, &extent);
        if ((uint64_t)span.width * span.depth > MAX_SPAN_TILES) {
            return FAIL(error, WEND_ERROR_LIMIT, "a navgrid would have more than %d tiles", MAX_SPAN_TILES);
        }
        if (!live_reserve_extension(live, span)) {
            return FAIL_MEMORY(error);
        }
        grows |= !spans_equal(span, live->grid.span);
    }
    const Change change = {.place = {.min = bounds.min, .max = bounds.min}};
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    overlay->extent = extent;
    overlay->is_extended = true;
    for (uint32_t i = 0; i < world->navgrids.count && grows; i++) {
        live_extend(world->navgrids.items[i].live, wend__live_span_for(world->navgrids.items[i].live, &extent));
    }
    if (grows) { // these count places in the span
        hordes_forget(&world->hordes, &world->allocator);
        queue_drop_search(&world->queue);
    }
    wend__change_commit(world, &change);
    wend__world_retry_mending(world);
    return WEND_OK;
}
