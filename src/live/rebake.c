// Marking a live navgrid's tiles stale, and rebaking them.
//
// A rebake visits only a window of cells, and keeps the rest of a tile. It starts from the base's tile if that costs
// little more, since the result then depends on nothing but what the overlay holds. It always does so once a prop has
// gone, so that paths go back to what they were. Otherwise it patches the present tile.
#include "live/cut.h"
#include "live/live.h"
#include "live/stamps.h"
#include "nav/ledges.h"
#include "nav/sector.h"

// What it costs to look at a stale tile, and to put one among its neighbours, in the budget's units.
enum {
    WORK_LOOK = 10,
    SUMMED_SHAPES_PER_WORK = 2,
    WORK_TILE = 60,
    WORK_TILE_REGION = 8,
    HEIGHT_BYTES_PER_WORK = 48,
};

static double live_stale_reach(const Live* live) {
    return field_reach(&live->grid) + (navgrid_has_ledges(&live->grid) ? live->grid.metrics.radius : 0);
}

static TileSpan live_tiles_near(const Live* live, wend_bounds box) {
    box = bounds_grow(box, live_stale_reach(live));
    return navgrid_tiles_within(&live->grid, vec_from(box.min), vec_from(box.max));
}

// An absent sector's tiles catch up with the overlay when it arrives.
static bool tile_is_concerned(const Live* live, int32_t x, int32_t z, const wend_level* shapes) {
    const uint32_t sector = navgrid_tile_sector(&live->grid, x, z);
    if (sector != NO_INDEX && props_sector_slot(&live->overlay->props, sector) == NO_INDEX) {
        return false;
    }
    if (shapes == NULL) {
        return true;
    }
    const wend_bounds box = field_bounds(&live->grid, x * TILE_CELLS, z * TILE_CELLS);
    BvhWalk walk = bvh_walk(&shapes->bvh, bounds_grow(box, live->grid.metrics.radius + live->grid.cell));
    return bvh_next(&walk);
}

bool wend__live_reserve_stale(Live* live, wend_bounds box, const wend_level* shapes) {
    const TileSpan span = live_tiles_near(live, box);
    bool ok = wend__live_diverge(live);
    for (uint32_t i = 0; i < span.width * span.depth && ok; i++) {
        const int32_t x = span.x + (int32_t)(i % span.width);
        const int32_t z = span.z + (int32_t)(i / span.width);
        ok = !tile_is_concerned(live, x, z, shapes) || wend__live_need_tile(live, x, z) != NO_INDEX;
    }
    return ok && ARRAY_RESERVE(&live->grid.allocator, live->stale, live->notes.count);
}

void wend__live_mark_tile_stale(Live* live, uint32_t index) {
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

void wend__live_mark_stale(Live* live, wend_bounds box, const wend_level* shapes) {
    const TileSpan span = live_tiles_near(live, box);
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        if (tile_is_concerned(live, span.x + (int32_t)(i % span.width), span.z + (int32_t)(i / span.width), shapes)) {
            wend__live_mark_tile_stale(live, navgrid_span_tile(&live->grid, span, i));
        }
    }
}

typedef struct RebakePlan {
    TileSums sums;
    CellRect window; // empty if the tile is to be the base's, or to stay as it is
    bool patches;    // the rest is kept from the present tile, and not from the base's
} RebakePlan;

// The columns that a window's bake samples.
static int32_t window_cost(const Live* live, CellRect window) {
    const int32_t apron = 2 * ceil_i(2 * live->grid.metrics.radius / live->grid.cell);
    return (window.x1 - window.x0 + apron) * (window.z1 - window.z0 + apron);
}

static void live_plan_rebake(const Live* live, uint32_t index, RebakePlan* plan) {
    const Tile* tile = &live->grid.tiles.items[index];
    const TileNote* note = &live->notes.items[index];
    wend__live_sum_tile(live, tile, &plan->sums);
    plan->window = wend__live_changed_cells(live, tile, &plan->sums, NULL);
    plan->patches = false;
    if (rect_is_empty(plan->window)) {
        return;
    }
    // A window would leave the rest of the tile without the ground that the bake left out.
    if (wend__live_base_tile(live, index) == NULL || live->grid.selection != 0 || live->grid.has_old_tiles) {
        plan->window = WHOLE_TILE;
    }
    if (note->rebaked) {
        const Recipe* recipe = &note->own->recipe;
        const CellRect changed = wend__live_changed_cells(live, tile, &plan->sums, recipe);
        plan->patches =
            rect_is_empty(changed) || (plan->sums.prop_count >= recipe->prop_count && recipe->patches < MAX_PATCHES &&
                                       2 * window_cost(live, changed) < window_cost(live, plan->window));
        plan->window = plan->patches ? changed : plan->window;
    }
}

// False if memory ran out.
static bool live_begin_bake(Live* live, uint32_t index, const RebakePlan* plan) {
    const Tile* tile = &live->grid.tiles.items[index];
    wend__field_begin_tile(live->field, tile->x, tile->z, plan->window);
    if (window_cost(live, plan->window) == window_cost(live, WHOLE_TILE)) {
        return true;
    }
    const CutResult result =
        plan->patches ? wend__field_keep_outside(live->field, tile, &live->notes.items[index].zones)
                      : wend__field_keep_outside(live->field, wend__live_base_tile(live, index), &(Zones){0});
    if (result == CUT_TOO_FINE) {
        wend__field_begin_tile(live->field, tile->x, tile->z, WHOLE_TILE);
    }
    return result != CUT_OUT_OF_MEMORY;
}

// Goes through the stages of a tile's bake, from where it has paused, until they have cost `limit`.
static wend_status live_bake(Live* live, uint32_t index, const RebakePlan* plan, int64_t limit, int64_t* work) {
    live->field = live->field != NULL ? live->field : wend__field_create(&live->grid);
    const bool is_first = index == live->stale.items[0];
    if (live->field == NULL || ((!is_first || !live->holds_stages) && !live_begin_bake(live, index, plan))) {
        live->holds_stages = false;
        return WEND_ERROR_MEMORY;
    }
    Field* field = live->field;
    const uint32_t paid = is_first ? live->baked_stages : 0;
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

static bool field_copy_zones(const Field* field, Zones* zones) {
    const uint32_t count = field->region_zones.count > 0 ? field->tile.regions.count : 0;
    if (!ARRAY_RESIZE(field->allocator, *zones, count)) {
        return false;
    }
    for (; zones->count < count; zones->count++) {
        zones->items[zones->count] =
            zones->count < field->region_zones.count ? field->region_zones.items[zones->count] : (Zone){0};
    }
    return true;
}

// A tile that was too intricate to store is left without regions, which is safe.
static bool live_take_baked(Live* live, uint32_t index, const RebakePlan* plan, bool fits) {
    const Field* field = live->field;
    OwnTile* own = wend__live_new_tile(live, index);
    if (own == NULL) {
        return false;
    }
    own->recipe.patches = !fits                                      ? MAX_PATCHES
                          : plan->patches && field->kept_regions > 0 ? live->notes.items[index].own->recipe.patches + 1
                                                                     : 0;
    if (!wend__recipe_take_sums(&own->recipe, &plan->sums, field->allocator) ||
        (fits && !(wend__field_copy_tile(field, &own->tile) && field_copy_zones(field, &own->zones)))) {
        wend__shared_release(own, wend__own_tile_type(), field->allocator);
        return false;
    }
    return wend__live_replace_tile(live, index, own, true);
}

bool wend__live_rebake(Live* live, uint32_t index, int64_t limit, int64_t* work) {
    const TileNote* note = &live->notes.items[index];
    WEND_ASSERT(note->stale && limit > 0);
    RebakePlan plan;
    live_plan_rebake(live, index, &plan);
    *work += WORK_LOOK + plan.sums.shape_count / SUMMED_SHAPES_PER_WORK;
    const bool bakes = !rect_is_empty(plan.window);
    const wend_status status = bakes ? live_bake(live, index, &plan, limit, work) : WEND_OK;
    if (status == WEND_ERROR_MEMORY || (bakes && live->holds_stages)) {
        return status == WEND_OK;
    }
    const bool reverts = !bakes && !plan.patches && (note->rebaked || note->arriving);
    if (bakes ? !live_take_baked(live, index, &plan, status == WEND_OK)
              : reverts && !wend__live_revert_tile(live, index)) {
        return false;
    }
    const Tile* tile = &live->grid.tiles.items[index];
    if (bakes || reverts) {
        *work +=
            WORK_TILE + (int64_t)tile->regions.count * WORK_TILE_REGION + tile->heights.count / HEIGHT_BYTES_PER_WORK;
    }
    wend__live_unmark_tile(live, index);
    wend__live_refresh_link_edges(live, field_bounds(&live->grid, tile->x, tile->z));
    return true;
}
