#include "world/rebake.h"

#include "live/live.h"

uint32_t wend__world_stale_count(const wend_world* world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        count += world->navgrids.items[i].live->stale.count;
    }
    return count;
}

// The navgrids take turns, so that a navgrid which is always behind cannot hold up the others.
bool wend__world_rebake(wend_world* world, int64_t* credit) {
    Repairs* repairs = &world->repairs;
    while (*credit > 0 && wend__world_stale_count(world) > 0) {
        repairs->turn = (repairs->turn + 1) % world->navgrids.count;
        Live* live = world->navgrids.items[repairs->turn].live;
        if (live->stale.count == 0) {
            continue;
        }
        int64_t work = 0;
        queue_drop_search(&world->queue);
        if (!wend__live_rebake_next(live, &work)) {
            return false;
        }
        *credit -= work;
        repairs->opened = true;
        repairs->change_count++;
        repairs->rebaked_count++;
    }
    return true;
}
