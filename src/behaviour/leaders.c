// The order of those who follow one leader: in a file, and in taking over.
#include "base/sort.h"
#include "behaviour/behaviour.h"
#include "world/tracks.h"

static Legacy leader_legacy(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    if (progress->track == NO_INDEX) {
        return (Legacy){0};
    }
    const Track* head = progress_head(world, progress);
    if (track_is_errand(head)) {
        return (Legacy){.errand = head->course.stop_positions.items[0], .has_errand = true};
    }
    return (Legacy){.route = head->route, .schedule = head->schedule, .stop = progress_leg(world, progress)->stop};
}

void wend__follower_heed(const wend_world* world, Pursuit* pursuit) {
    pursuit->legacy = leader_legacy(world, (uint32_t)pursuit->target.id);
}

static bool follower_goes_before(const Pursuit* a, const Pursuit* b) {
    if (a->target.id != b->target.id) {
        return a->target.id < b->target.id;
    }
    if (a->behind != b->behind) {
        return a->behind < b->behind;
    }
    return fabsf(a->right) != fabsf(b->right) ? fabsf(a->right) < fabsf(b->right) : a->slot < b->slot;
}

typedef struct Rank {
    Pursuit* follower;
} Rank;

static bool rank_goes_before(const Rank* a, const Rank* b) {
    return follower_goes_before(a->follower, b->follower);
}

DEFINE_SORT(ranks_sort, Rank, rank_goes_before)

static void formation_arrange(const wend_world* world, const Rank* ranks, uint32_t count) {
    float widths[2] = {0, 0};
    double file = 0;
    for (uint32_t i = 0; i < count; i++) {
        Pursuit* follower = ranks[i].follower;
        file = max_d(follower->behind, file + FILE_GAP * world_navgrid(world, follower->navgrid)->metrics.radius);
        follower->file = (float)file;
        widths[follower->right > 0] = max_f(widths[follower->right > 0], fabsf(follower->right));
    }
    for (uint32_t i = 0; i < count; i++) {
        memcpy(ranks[i].follower->widths, widths, sizeof widths);
    }
}

bool wend__formations_arrange(wend_world* world) {
    ARRAY(Rank) ranks = {0};
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        if (world->pursuits.items[i].kind == PURSUIT_FOLLOW &&
            !ARRAY_PUSH(&world->allocator, ranks, (Rank){&world->pursuits.items[i]})) {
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

// One that has nothing to take over returns to its own route. False, with nothing changed, if memory ran out.
static bool heir_take_over(wend_world* world, uint32_t slot, const Legacy* legacy) {
    uint32_t head = NO_INDEX;
    if (wend__schedule_find(world, legacy->schedule, &head, NULL) == WEND_OK ||
        wend__route_find(world, legacy->route, &head, NULL) == WEND_OK) {
        return wend__entity_send(world, slot,
                                 (Sending){.head = head, .stop = legacy->schedule.id != 0 ? 0 : legacy->stop});
    }
    const wend_status status =
        legacy->has_errand
            ? wend__entity_run_errand(world, slot, TRACK_ERRAND, (wend_stop){.position = legacy->errand}, NULL)
            : WEND_ERROR_NO_PATH;
    return status == WEND_OK || (status != WEND_ERROR_MEMORY && wend__pursuit_end(world, slot));
}

static bool pursuit_follows(const Pursuit* pursuit, wend_entity leader) {
    return pursuit->kind == PURSUIT_FOLLOW && pursuit->target.id == leader.id;
}

bool wend__followers_succeed(wend_world* world, wend_entity leader) {
    Pursuit heir = {.slot = NO_INDEX};
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        const Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit_follows(pursuit, leader) && (heir.slot == NO_INDEX || follower_goes_before(pursuit, &heir))) {
            heir = *pursuit;
        }
    }
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->notices, world->pursuits.count) ||
        !heir_take_over(world, heir.slot, &heir.legacy)) {
        return false;
    }
    const wend_event lost = {.kind = WEND_EVENT_LOST, .other = {pool_handle(&world->entity_pool, heir.slot)}};
    wend__notice(world, heir.slot, lost);
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit_follows(pursuit, leader)) {
            pursuit->target = lost.other;
            pursuit->behind -= heir.behind;
            pursuit->right = (float)clamp_d(pursuit->right - heir.right, -MAX_FORMATION, MAX_FORMATION);
            pursuit->crumb_count = 0;
            wend__notice(world, pursuit->slot, lost);
        }
    }
    return true;
}
