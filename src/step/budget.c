// Sharing a step's budget: first tiles are rebaked, then routes mended, then entities answered.
#include "base/error.h"
#include "change/change.h"
#include "request/queue.h"
#include "step/step.h"
#include "world/rebake.h"

static bool world_needs_repairs(const wend_world* world) {
    return world_needs_mending(world) || wend__world_needs_rebaking(world);
}

// Rebaking and mending each get half of the credit, and then whatever the other leaves.
static bool world_repair(wend_world* world, int64_t* credit) {
    int64_t for_mending = *credit > 0 && world_needs_mending(world) ? (*credit + 1) / 2 : 0;
    *credit -= for_mending;
    bool ok = wend__world_rebake(world, credit);
    if (*credit > 0) {
        for_mending += *credit;
        *credit = 0;
    }
    ok = ok && wend__world_mend(world, &for_mending);
    *credit += for_mending;
    return ok && wend__world_rebake(world, credit);
}

// Waiting entities keep a quarter of the budget, so that endless changes cannot starve them. Until its route is mended,
// each NPC gets a join of its own.
static bool work_on_repairs(wend_world* world, int64_t* budget) {
    Repairs* repairs = &world->repairs;
    const int64_t share = *budget - (queue_is_empty(&world->queue) ? 0 : (*budget + 3) / 4);
    repairs->credit += share > 0 ? share : 1;
    const int64_t granted = repairs->credit;
    const bool ok = world_repair(world, &repairs->credit);
    world_count_work(world, granted - repairs->credit);
    *budget += (repairs->credit > 0 ? repairs->credit : 0) - share;
    *budget = *budget > 0 ? *budget : 1;
    repairs->credit = repairs->credit < 0 && world_needs_repairs(world) ? repairs->credit : 0;
    return ok;
}

bool wend__step_work(wend_world* world, int64_t budget) {
    if (world_needs_repairs(world)) {
        // A rebake would undo the search in progress, which could then be starved.
        if (world->queue.expansions > 0 && !wend__queue_serve(world, &budget, true)) {
            return false;
        }
        if (world->queue.expansions > 0) {
            return true;
        }
        if (!work_on_repairs(world, &budget)) {
            return false;
        }
    }
    return (!world->repairs.opened || wend__queue_retry(world)) &&
           (queue_is_empty(&world->queue) || wend__queue_serve(world, &budget, false));
}

bool wend__step_catch_up(wend_world* world) {
    const uint32_t work_done = world->work_done;
    const bool ok = wend__step_work(world, INT64_MAX / 4);
    world->work_done = work_done;
    return ok;
}

wend_status wend_world_catch_up(wend_world* world, wend_error* error) {
    if (world == NULL) {
        return FAIL_NULL(error);
    }
    return wend__step_catch_up(world) ? WEND_OK : FAIL_MEMORY(error);
}
