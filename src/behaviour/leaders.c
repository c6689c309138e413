// The order of one leader's followers: in single file, and in taking over when the leader is gone.
#include "base/sort.h"
#include "behaviour/behaviour.h"
#include "entity/send.h"
#include "world/tracks.h"

static bool follower_goes_before(const Pursuit* a, const Pursuit* b) {
    if (a->target.id != b->target.id) {
        return a->target.id < b->target.id;
    }
    if (a->behind != b->behind) {
        return a->behind < b->behind;
    }
    return fabsf(a->right) != fabsf(b->right) ? fabsf(a->right) < fabsf(b->right) : a->slot < b->slot;
}

typedef struct FollowerRank {
    Pursuit* follower;
} FollowerRank;

static bool rank_goes_before(const FollowerRank* a, const FollowerRank* b) {
    return follower_goes_before(a->follower, b->follower);
}

DEFINE_SORT(ranks_sort, FollowerRank, rank_goes_before)

static void formation_arrange(wend_world* world, const FollowerRank* ranks, uint32_t count) {
    float widths[2] = {0, 0};
    double single_file = 0;
    for (uint32_t i = 0; i < count; i++) {
        Pursuit* follower = ranks[i].follower;
        single_file = max_d(follower->behind,
                            single_file + SINGLE_FILE_GAP * world_navgrid(world, follower->navgrid)->metrics.radius);
        follower->single_file = (float)single_file;
        widths[follower->right > 0] = max_f(widths[follower->right > 0], fabsf(follower->right));
    }
    for (uint32_t i = 0; i < count; i++) {
        memcpy(ranks[i].follower->widths, widths, sizeof widths);
    }
}

bool wend__formations_arrange(wend_world* world) {
    ARRAY(FollowerRank) ranks = {0};
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        if (world->pursuits.items[i].kind == PURSUIT_FOLLOW &&
            !ARRAY_PUSH(&world->allocator, ranks, (FollowerRank){&world->pursuits.items[i]})) {
            ARRAY_RELEASE(&world->allocator, ranks);
            return false;
        }
    }
    ranks_sort(ranks.items, ranks.count);
    for (uint32_t first = 0, end = 0; first < ranks.count; first = end) {
        while (end < ranks.count && ranks.items[end].follower->target.id == ranks.items[first].follower->target.id) {
            end++;
        }
        formation_arrange(world, ranks.items + first, end - first);
    }
    ARRAY_RELEASE(&world->allocator, ranks);
    world->arranged = true;
    return true;
}

// Gives a follower its leader's orders. With no orders to take over, it returns to its own route. False, with nothing
// changed, if memory ran out.
static bool follower_take_over(wend_world* world, uint32_t slot, const LeaderOrders* orders) {
    uint32_t root = NO_INDEX;
    if (wend__schedule_find(world, orders->schedule, &root, NULL) == WEND_OK ||
        wend__route_find(world, orders->route, &root, NULL) == WEND_OK) {
        return wend__entity_send(world, slot,
                                 (Sending){.root = root, .stop = orders->schedule.id != 0 ? 0 : orders->stop});
    }
    const wend_status status =
        orders->has_errand
            ? wend__entity_run_errand(world, slot, TRACK_ERRAND, (wend_stop){.position = orders->errand}, NULL)
            : WEND_ERROR_NO_PATH;
    return status == WEND_OK || (status != WEND_ERROR_MEMORY && wend__pursuit_end(world, slot));
}

static bool pursuit_follows(const Pursuit* pursuit, wend_entity leader) {
    return pursuit->kind == PURSUIT_FOLLOW && pursuit->target.id == leader.id;
}

bool wend__followers_replace_leader(wend_world* world, wend_entity leader) {
    Pursuit successor = {.slot = NO_INDEX};
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        const Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit_follows(pursuit, leader) &&
            (successor.slot == NO_INDEX || follower_goes_before(pursuit, &successor))) {
            successor = *pursuit;
        }
    }
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, world->pursuits.count) ||
        !follower_take_over(world, successor.slot, &successor.orders)) {
        return false;
    }
    const wend_event event = {.kind = WEND_EVENT_LOST, .other = {pool_handle(&world->entity_pool, successor.slot)}};
    wend__raise_event(world, successor.slot, event);
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit_follows(pursuit, leader)) {
            pursuit->target = event.other;
            pursuit->behind -= successor.behind;
            pursuit->right = (float)clamp_d(pursuit->right - successor.right, -MAX_FORMATION, MAX_FORMATION);
            pursuit->crumb_count = 0;
            wend__raise_event(world, pursuit->slot, event);
        }
    }
    return true;
}
