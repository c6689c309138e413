// Formations. A follower's place lies back along the way that its leader came, and as far to the side as there is room.
#include "behaviour/behaviour.h"
#include "world/tracks.h"

// In radii: the gap between two in a file, and how far ahead a follower looks for a narrowing.
#define FILE_GAP 2.4
#define LOOK_AHEAD 4.0

static wend_vec3 entity_facing(const wend_world* world, uint32_t slot) {
    return facing_direction(entity_progress(world, slot)->facing, world->turning, world->time);
}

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

// Metres that a follower may fall back by in a narrowing.
static double follower_file_depth(const Pursuit* pursuit, double radius) {
    return FILE_GAP * radius * ((pursuit->right > 0) + 2 * max_d(fabsf(pursuit->right) / (3 * radius) - 1.5, 0));
}

static void follower_drop_crumb(const wend_world* world, Pursuit* pursuit, uint32_t leader, double radius) {
    const double length = pursuit->behind + follower_file_depth(pursuit, radius) + 2 * FILE_GAP * radius;
    if (pursuit->crumb_count == 0) {
        pursuit->heading = entity_facing(world, leader);
    } else if (vec_distance(vec_from(pursuit->crumbs[0]), vec_from(pursuit->point)) < length / (CRUMBS - 2)) {
        return;
    }
    pursuit->crumb_count = min_u(pursuit->crumb_count + 1, CRUMBS);
    memmove(pursuit->crumbs + 1, pursuit->crumbs, (pursuit->crumb_count - 1) * sizeof *pursuit->crumbs);
    pursuit->crumbs[0] = pursuit->point;
}

// The point some metres back along the crumbs. `beyond` is what is left of those at the last.
static Vec crumbs_point(const Pursuit* pursuit, double back, double* beyond) {
    Vec from = vec_from(pursuit->point);
    *beyond = 0;
    for (uint32_t i = 0; i < pursuit->crumb_count; i++) {
        const double length = vec_distance(from, vec_from(pursuit->crumbs[i]));
        if (back < length) {
            return vec_lerp(from, vec_from(pursuit->crumbs[i]), back / length);
        }
        back -= length;
        from = vec_from(pursuit->crumbs[i]);
    }
    *beyond = back;
    return from;
}

static Plan crumbs_plan(const Pursuit* pursuit, double back) {
    double beyond = 0;
    const Plan point = plan_of(crumbs_point(pursuit, max_d(back, 0), &beyond));
    return plan_add_scaled(point, plan_of(vec_from(pursuit->heading)), -beyond);
}

// A place some metres behind the leader, and up to `right` metres to its right. False if that is off the navgrid.
static bool follower_place(const wend_navgrid* grid, const Pursuit* pursuit, double back, double* right, Vec* place) {
    const Rules rules = {.filter = pursuit->filter};
    double beyond = 0;
    Location middle;
    if (!wend_navgrid_locate_past_doors(grid, crumbs_point(pursuit, max_d(back, 0), &beyond), RETURN_REACH, &middle)) {
        return false;
    }
    if (beyond > 0) {
        middle = wend_navgrid_walk_towards(grid, &rules, &middle, crumbs_plan(pursuit, back));
    }
    const double span = 3 * grid->gauge.radius;
    const Plan way = plan_unit(plan_sub(crumbs_plan(pursuit, back - span), crumbs_plan(pursuit, back + span)));
    // With Y up, what is left in plan is to a walker's right.
    *place = wend_navgrid_walk_towards(grid, &rules, &middle,
                                       plan_add_scaled(plan_of(middle.position), plan_left(way), *right))
                 .position;
    *right = copysign(plan_distance(plan_of(*place), plan_of(middle.position)), *right);
    return true;
}

void wend_follower_think(const wend_world* world, Pursuit* pursuit) {
    const wend_navgrid* grid = world_navgrid(world, pursuit->navgrid);
    const double radius = grid->gauge.radius;
    const uint32_t leader = (uint32_t)pursuit->target.id;
    pursuit->point = wend_entity_get_position(world, pursuit->target);
    pursuit->legacy = leader_legacy(world, leader);
    follower_drop_crumb(world, pursuit, leader, radius);
    double right = pursuit->right;
    Vec place = vec_from(pursuit->point);
    if (right != 0) {
        follower_place(grid, pursuit, pursuit->behind - LOOK_AHEAD * radius, &right, &place);
        follower_place(grid, pursuit, pursuit->behind, &right, &place);
    }
    // It falls back as it comes within a body's width of the middle, where its fellow from the other side will be.
    const double squeeze =
        pursuit->right != 0 ? clamp_d(2 - fabs(right) / min_d(radius, fabsf(pursuit->right) / 2), 0, 1) : 0;
    if (pursuit->right == 0 || squeeze > 0) {
        const double back = max_d(pursuit->behind, squeeze * FILE_GAP * radius);
        follower_place(grid, pursuit, back + squeeze * follower_file_depth(pursuit, radius), &right, &place);
    }
    pursuit->goal = vec_round(place);
}

static bool follower_goes_before(const Pursuit* a, const Pursuit* b) {
    if (a->behind != b->behind) {
        return a->behind < b->behind;
    }
    return fabsf(a->right) != fabsf(b->right) ? fabsf(a->right) < fabsf(b->right) : a->slot < b->slot;
}

// One that has nothing to take over returns to its own route. False, with nothing changed, if memory ran out.
static bool heir_take_over(wend_world* world, uint32_t slot, const Legacy* legacy) {
    uint32_t head = NO_INDEX;
    if (wend_schedule_find(world, legacy->schedule, &head, NULL) == WEND_OK ||
        wend_route_find(world, legacy->route, &head, NULL) == WEND_OK) {
        return wend_entity_send(world, slot,
                                (Sending){.head = head, .stop = legacy->schedule.id != 0 ? 0 : legacy->stop});
    }
    const wend_status status =
        legacy->has_errand
            ? wend_entity_run_errand(world, slot, TRACK_ERRAND, (wend_stop){.position = legacy->errand}, NULL)
            : WEND_ERROR_NO_PATH;
    return status == WEND_OK || (status != WEND_ERROR_MEMORY && wend_pursuit_end(world, slot));
}

static bool pursuit_follows(const Pursuit* pursuit, wend_entity leader) {
    return pursuit->kind == PURSUIT_FOLLOW && pursuit->target.id == leader.id;
}

bool wend_followers_succeed(wend_world* world, wend_entity leader) {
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
    wend_notice(world, heir.slot, lost);
    for (uint32_t i = 0; i < world->pursuits.count; i++) {
        Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit_follows(pursuit, leader)) {
            pursuit->target = lost.other;
            pursuit->behind -= heir.behind;
            pursuit->right = (float)clamp_d(pursuit->right - heir.right, -MAX_FORMATION, MAX_FORMATION);
            pursuit->crumb_count = 0;
            wend_notice(world, pursuit->slot, lost);
        }
    }
    return true;
}
