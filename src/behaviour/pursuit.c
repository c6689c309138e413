// Starting and ending pursuits.
#include "base/error.h"
#include "behaviour/behaviour.h"
#include "entity/eject.h"
#include "entity/send.h"
#include "wend/behaviour.h"
#include "world/check.h"
#include "world/members.h"

wend_chase_def wend_chase_def_default(void) {
    return (wend_chase_def){.distance = 1};
}

wend_flee_def wend_flee_def_default(void) {
    return (wend_flee_def){.distance = 10};
}

wend_follow_def wend_follow_def_default(void) {
    return (wend_follow_def){.behind = 1.5F};
}

static wend_status pursuit_check(const wend_world* world, wend_entity entity, const Pursuit* pursuit,
                                 wend_error* error) {
    if (pursuit->target.id == 0 ? pursuit->kind == PURSUIT_FOLLOW : !wend_entity_is_valid(world, pursuit->target)) {
        return FAIL(error, WEND_ERROR_HANDLE, "the %s is not in this world",
                    pursuit->kind == PURSUIT_FOLLOW ? "leader" : "target");
    }
    if (pursuit->target.id == entity.id) {
        return FAIL(error, WEND_ERROR_INVALID, "an entity cannot chase, flee or follow itself");
    }
    if (!(pursuit->distance >= 0 && pursuit->distance <= WEND_MAX_COORDINATE) ||
        !(pursuit->give_up >= 0 && pursuit->give_up <= WEND_MAX_COORDINATE) ||
        !(pursuit->leash >= 0 && pursuit->leash <= WEND_MAX_COORDINATE)) {
        return FAIL(error, WEND_ERROR_INVALID, "the distances must be from 0 to %d m", WEND_MAX_COORDINATE);
    }
    if (!(pursuit->behind >= 0 && pursuit->behind <= MAX_FORMATION) || !(fabsf(pursuit->right) <= MAX_FORMATION)) {
        return FAIL(error, WEND_ERROR_INVALID, "a follower's place is from 0 to %g m behind, and as far to either side",
                    (double)MAX_FORMATION);
    }
    if (world->navgrids.count == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "chasing, fleeing and following need a world with a navgrid");
    }
    wend_status status = wend__check_speed(pursuit->speed, error);
    status = status == WEND_OK ? wend__check_position(pursuit->home, error) : status;
    return status == WEND_OK ? wend__check_position(pursuit->point, error) : status;
}

// Gives a pursuit in progress new settings, and keeps its trail.
static void pursuit_adjust(Pursuit* pursuit, Agent* agent, const Pursuit* given) {
    if (pursuit->target.id != given->target.id || pursuit->filter != given->filter) {
        agent->stride = STRIDE_NONE;
    }
    if (pursuit->target.id != given->target.id) {
        pursuit->reached = false;
        pursuit->crumb_count = 0;
    }
    pursuit->filter = given->filter;
    pursuit->target = given->target;
    pursuit->point = given->target.id == 0 ? given->point : pursuit->point;
    pursuit->speed = given->speed;
    pursuit->distance = given->distance;
    pursuit->give_up = given->give_up;
    pursuit->leash = given->leash;
    pursuit->home = given->home;
    pursuit->behind = given->behind;
    pursuit->right = given->right;
    pursuit->once = given->once;
}

// Stores an agent whose pursuit has begun or ended, and which had the body `before`. Room must have been made.
static void pursuer_store(wend_world* world, Agent* agent, const BodyMetrics* before) {
    const bool ejected = wend__agent_refit(world, agent, before);
    RESERVED(wend__agent_store(world, agent, world->entities.items[agent->progress.slot].flags));
    if (ejected) {
        wend__agent_report_ejection(world, agent, (wend_door){0}, (wend_obstacle){0});
    }
}

// Room must have been made.
static void entity_take_pursuit(wend_world* world, const Pursuit* pursuit) {
    const uint32_t slot = pursuit->slot;
    Agent agent = wend__agent_load(world, slot);
    const BodyMetrics* metrics = progress_metrics(world, &agent.progress);
    blockage_clear(&agent.blockage);
    wend__members_end_pursuit(world, slot);
    wend__entity_end_outing(world, slot);
    WEND_ASSERT(world->pursuits.count < world->pursuits.capacity);
    world->pursuits.items[world->pursuits.count++] = *pursuit;
    world->entity_links.items[slot].pursuit = world->pursuits.count;
    world->arranged &= pursuit->kind != PURSUIT_FOLLOW;
    pursuer_store(world, &agent, metrics);
}

static wend_status entity_pursue(wend_world* world, wend_entity entity, Pursuit given, wend_error* error) {
    wend_status status = wend__entity_find(world, entity, &given.slot, error);
    if (status != WEND_OK || (status = pursuit_check(world, entity, &given, error)) != WEND_OK) {
        return status;
    }
    if (!entity_has_flag(world, given.slot, WEND_WAYPOINTS)) {
        return FAIL(error, WEND_ERROR_INVALID, "chasing, fleeing and following need WAYPOINTS; set that flag first");
    }
    given.navgrid = wend__entity_choose_navgrid(world, given.slot);
    given.filter = wend__entity_choose_filter(world, given.slot);
    const Pursuit* present = entity_pursuit(world, given.slot);
    if (present != NULL && present->kind == given.kind) {
        world->arranged &=
            present->target.id == given.target.id && present->behind == given.behind && present->right == given.right;
        pursuit_adjust(entity_pursuit(world, given.slot), entity_agent(world, given.slot), &given);
    } else if (wend__world_need_entity_links(world) && ARRAY_RESERVE_MORE(&world->allocator, world->pursuits, 1) &&
               wend__world_reserve_stores(world, 1)) {
        entity_take_pursuit(world, &given);
    } else {
        return FAIL_MEMORY(error);
    }
    if (given.kind == PURSUIT_FOLLOW) {
        wend__follower_copy_orders(world, entity_pursuit(world, given.slot));
    }
    return WEND_OK;
}

wend_status wend_entity_chase(wend_world* world, wend_entity entity, const wend_chase_def* def, wend_error* error) {
    if (def == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_chase_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Pursuit pursuit = {.kind = PURSUIT_CHASE,
                             .target = def->target,
                             .point = def->point,
                             .speed = def->speed,
                             .distance = def->distance,
                             .give_up = def->give_up,
                             .leash = def->leash,
                             .home = def->leash != 0 ? def->home : (wend_vec3){0},
                             .once = def->once};
    return entity_pursue(world, entity, pursuit, error);
}

wend_status wend_entity_flee(wend_world* world, wend_entity entity, const wend_flee_def* def, wend_error* error) {
    if (def == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_flee_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Pursuit pursuit = {.kind = PURSUIT_FLEE,
                             .target = def->target,
                             .point = def->point,
                             .speed = def->speed,
                             .distance = def->distance,
                             .once = def->once};
    return entity_pursue(world, entity, pursuit, error);
}

wend_status wend_entity_follow(wend_world* world, wend_entity entity, const wend_follow_def* def, wend_error* error) {
    if (def == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_follow_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Pursuit pursuit = {
        .kind = PURSUIT_FOLLOW, .target = def->leader, .speed = def->speed, .behind = def->behind, .right = def->right};
    return entity_pursue(world, entity, pursuit, error);
}

bool wend__pursuit_end(wend_world* world, uint32_t slot) {
    if (!wend__world_reserve_stores(world, 1)) {
        return false;
    }
    Agent agent = wend__agent_load(world, slot);
    const BodyMetrics* metrics = progress_metrics(world, &agent.progress);
    wend__members_end_pursuit(world, slot);
    wend__entity_end_outing(world, slot);
    agent_halt(world, &agent);
    blockage_clear(&agent.blockage);
    pursuer_store(world, &agent, metrics);
    return true;
}

wend_status wend_entity_return(wend_world* world, wend_entity entity, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const Outing* outing = entity_outing(world, slot);
    const bool is_away = entity_pursuit(world, slot) != NULL || (outing != NULL && outing->kind == OUTING_INVESTIGATE);
    return !is_away || wend__pursuit_end(world, slot) ? WEND_OK : FAIL_MEMORY(error);
}
