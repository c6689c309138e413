#include "world/rebake.h"

#include "live/live.h"

uint32_t wend__world_stale_count(const wend_world* world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        count += world->navgrids.items[i].live->stale.count;
    }
    return count;
}

bool wend__world_needs_rebaking(const wend_world* world) {
    bool any = false;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        const Live* live = world->navgrids.items[i].live;
        any |= live->stale.count > 0 || live_tables_are_stale(live);
    }
    return any;
}

// A tile that costs no more than one step's budget is never split.
static bool world_rebake_tile(wend_world* world, Live* live, uint32_t tile, int64_t* credit) {
    int64_t work = 0;
    if (!wend__live_rebake(live, tile, *credit > world->work_budget ? *credit : world->work_budget, &work)) {
        queue_drop_search(&world->queue);
        return false;
    }
    *credit -= work;
    if (live->notes.items[tile].stale) {
        return true;
    }
    queue_drop_search(&world->queue);
    world->repairs.opened = true;
    world->repairs.change_count++;
    hordes_note_change(&world->hordes);
    world->repairs.rebaked_count++;
    return true;
}

// The navgrids take turns, so that a navgrid which is always behind cannot hold up the others.
bool wend__world_rebake(wend_world* world, int64_t* credit) {
    Repairs* repairs = &world->repairs;
    while (*credit > 0 && wend__world_stale_count(world) > 0) {
        repairs->turn = (repairs->turn + 1) % world->navgrids.count;
        Live* live = world->navgrids.items[repairs->turn].live;
        if (live->stale.count > 0 && !world_rebake_tile(world, live, live->stale.items[0], credit)) {
            return false;
        }
    }
    for (uint32_t i = 0; i<world->navgrids.count&& * credit> 0; i++) {
        if (!wend__live_update_tables(world->navgrids.items[i].live, credit)) {
            return false;
        }
    }
    return true;
}

bool wend__world_rebake_within(wend_world* world, wend_bounds box) {
    int64_t credit = INT64_MAX / 2;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        Live* live = world->navgrids.items[i].live;
        const TileSpan span = navgrid_tiles_within(&live->grid, vec_from(box.min), vec_from(box.max));
        for (uint32_t place = 0; place < span.width * span.depth && live->stale.count > 0; place++) {
            const uint32_t tile = navgrid_span_tile(&live->grid, span, place);
            if (tile != NO_INDEX && navgrid_tile_is_stale(&live->grid, tile) &&
                !world_rebake_tile(world, live, tile, &credit)) {
                return false;
            }
        }
    }
    return true;
}
