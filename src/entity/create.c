// Creating and destroying entities.
//
// Creation checks the definition, builds an Agent on its route and reserves all the room that it needs. Only then does
// it take a slot, so a call that fails leaves no trace.
#include "base/error.h"
#include "base/random.h"
#include "entity/eject.h"
#include "entity/look.h"
#include "entity/sprite.h"
#include "entity/start.h"
#include "track/derive.h"
#include "world/check.h"
#include "world/members.h"
#include "world/watch.h"

wend_entity_def wend_entity_def_default(void) {
    return (wend_entity_def){.flags = WEND_WAYPOINTS | WEND_NOCLIP, .speed = 1.4F, .body = wend_body_default()};
}

static wend_status entity_check_spread(const wend_world* world, const wend_entity_def* def, wend_error* error) {
    if (!(def->start_distance >= 0 && isfinite(def->start_distance)) || (def->join && def->start_distance != 0)) {
        return FAIL(error, WEND_ERROR_INVALID, "the start_distance is %g; it must be 0 or more, and 0 with join",
                    def->start_distance);
    }
    if (!(def->delay >= 0 && def->delay <= (float)wend_ticks_to_seconds(world->day))) {
        return FAIL(error, WEND_ERROR_INVALID, "the delay is %g s; it must be from 0 to a day", (double)def->delay);
    }
    if (!(def->speed_spread >= 0 && def->speed_spread < 1)) {
        return FAIL(error, WEND_ERROR_INVALID, "the speed_spread is %g; it must be 0 or more, and less than 1",
                    (double)def->speed_spread);
    }
    return WEND_OK;
}

// Checks a definition, and finds the root of its route or schedule, or NO_INDEX.
static wend_status entity_check_def(const wend_world* world, const wend_entity_def* def, uint32_t* root,
                                    wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_entity_def, error) || !RESERVED_IS_CLEAR(&def->body, wend_body, error)) {
        return WEND_ERROR_INVALID;
    }
    wend_status status = wend__check_flags(def->flags, error);
    status = status == WEND_OK ? wend__check_events(def->events, error) : status;
    status = status == WEND_OK ? wend__check_priority(def->priority, error) : status;
    status = status == WEND_OK ? wend__check_speed(def->speed, error) : status;
    status = status == WEND_OK ? wend__check_velocity(def->velocity, error) : status;
    status = status == WEND_OK ? wend__check_position(def->position, error) : status;
    status = status == WEND_OK ? wend__check_animation(world, def->animation, def->animation_offset, error) : status;
    status = status == WEND_OK ? wend__check_animation(world, def->idle_animation, 0, error) : status;
    status = status == WEND_OK ? wend__check_route_stop(world, def->route, def->start_stop, root, error) : status;
    status = status == WEND_OK ? wend__filter_find(world, def->filter, error) : status;
    status = status == WEND_OK ? wend__check_gait(world, def->gait, error) : status;
    status = status == WEND_OK ? wend__check_facing(def->facing, error) : status;
    status = status == WEND_OK ? entity_check_spread(world, def, error) : status;
    if (status == WEND_OK && def->schedule.id != 0) {
        status = def->route.id == 0
                     ? wend__schedule_find(world, def->schedule, root, error)
                     : FAIL(error, WEND_ERROR_INVALID, "an entity has a route or a schedule, and not both");
    }
    if (status == WEND_OK && world->entity_pool.used == WEND_MAX_ENTITIES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d entities", WEND_MAX_ENTITIES);
    }
    return status;
}

static Agent agent_from_def(const wend_world* world, const wend_entity_def* def, uint32_t slot) {
    const bool moves = def->velocity.x != 0 || def->velocity.z != 0;
    uint64_t seed = def->seed;
    const double speed = def->speed * (1 + def->speed_spread * (2 * random_unit(&seed) - 1));
    Agent agent = {
        .progress = {.wait_end = world->time,
                     .facing = facing_still(moves ? heading_of(vec2_xz(vec_from(def->velocity))) : HALF_TURN / 2),
                     .track = NO_INDEX,
                     .speed = (float)min_d(speed, WEND_MAX_SPEED),
                     .slot = slot},
        .mover = {.feet = vec_from(def->position)}};
    if ((def->flags & WEND_WAYPOINTS) == 0) {
        agent.velocity = agent.wanted = def->velocity;
        agent.mover.rise = def->velocity.y;
    }
    return agent;
}

static bool world_reserve_entity(wend_world* world, const wend_entity_def* def) {
    const uint64_t count = (uint64_t)pool_peek(&world->entity_pool) + 1;
    const bool avoids = (def->flags & WEND_AVOID) != 0;
    return pool_reserve(&world->entity_pool, &world->allocator) &&
           ARRAY_RESERVE(&world->allocator, world->entities, count) &&
           wend__observers_reserve(world, (uint32_t)count) &&
           wend__events_reserve_mask(world, pool_peek(&world->entity_pool), def->events) &&
           (def->delay == 0 || wend__world_need_routines(world)) &&
           (!world->has_routines || ARRAY_RESERVE(&world->allocator, world->routines, count)) &&
           (((def->flags & (WEND_AVOID | WEND_SOLID)) == 0 && def->priority == 0) ||
            wend__world_need_entity_links(world)) &&
           ((def->gait.id == 0 && (def->flags & WEND_ODOMETER) == 0) ||
            wend__entity_need_manner(world, pool_peek(&world->entity_pool))) &&
           (!world_watches(world) || watch_reserve(world)) &&
           (!world->has_entity_links || (ARRAY_RESERVE(&world->allocator, world->entity_links, count) &&
                                         ARRAY_RESERVE(&world->allocator, world->traits, count))) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->avoidance.avoiders, avoids);
}

// Gives an NPC the facing of its definition. One that walks then turns to its way.
static void agent_take_facing(const wend_world* world, Agent* agent, const wend_entity_def* def) {
    if (def->facing.x == 0 && def->facing.z == 0) {
        return;
    }
    Progress* progress = &agent->progress;
    const uint16_t heading = (uint16_t)progress->facing.bits;
    const bool walks = progress->track != NO_INDEX && !def->join && (def->flags & WEND_WAYPOINTS) != 0 &&
                       leg_moves(progress_leg(world, progress)) && (def->start_distance > 0 || def->schedule.id != 0);
    progress->facing = facing_still(heading_of(vec2_xz(vec_from(def->facing))));
    if (walks) {
        progress_turn(world, progress, world->time, heading);
    }
}

// Fills the columns of the next free slot, for an entity that is yet to take it.
static void slot_fill(wend_world* world, const wend_entity_def* def, uint32_t root, uint16_t body) {
    const uint32_t slot = pool_peek(&world->entity_pool);
    const uint32_t lane_count = root != NO_INDEX ? world_track(world, root)->course.lane_count : 1;
    const uint32_t lane = lane_count > 1 ? def->lane % lane_count : def->lane;
    world->entities.items[slot] =
        (Entity){.animation_start = (animation_is_by_distance(world, def->animation) ? 0 : world->time) -
                                    wend_ticks_from_seconds(def->animation_offset),
                 .user = def->user,
                 .animation = (uint16_t)def->animation.id,
                 .idle_animation = (uint16_t)def->idle_animation.id,
                 .body = body & (WEND_MAX_BODIES - 1U),
                 .lane = lane & (WEND_MAX_LANES - 1U)};

    entity_keep_flags(&world->entities.items[slot], def->flags);
    if (world->has_entity_links) {
        world->entity_links.items[slot] = (EntityLinks){0};
    }
    if (entity_manner(world, slot) != NULL) {
        *entity_manner(world, slot) = (Manner){.gait = (uint8_t)def->gait.id};
    }
}

// Empties the columns of a slot that is free.
static void slot_clear(wend_world* world, uint32_t slot) {
    world->entities.items[slot] = (Entity){0};
    if (entity_manner(world, slot) != NULL) {
        *entity_manner(world, slot) = (Manner){0};
    }
}

// The definition has been checked, and room has been made. False if memory ran out.
static bool entity_add(wend_world* world, const wend_entity_def* def, uint32_t root, uint16_t body,
                       wend_entity* entity) {
    const uint32_t slot = pool_peek(&world->entity_pool);
    slot_fill(world, def, root, body);
    Routine routine = {.delay = wend_ticks_from_seconds(def->delay), .arrived = world->time};
    Agent agent = agent_from_def(world, def, slot);
    Mover mover = agent.mover;
    if (root != NO_INDEX) {
        const Vec on_route = wend__agent_start(world, def, root, &agent, &routine);
        mover.feet = def->join ? mover.feet : on_route;
    }
    agent_take_facing(world, &agent, def);
    const bool ejected = wend__agent_put(world, &agent, def->flags, mover);
    Placement placement;
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, ejected) ||
        !wend__placement_prepare(world, &agent, def->flags, &placement)) {
        slot_clear(world, slot);
        return false;
    }
    pool_take(&world->entity_pool, 0);
    world->entities.count = world->entity_pool.slots.count;
    if (world->has_routines) {
        world->routines.count = world->entities.count;
        world->routines.items[slot] = routine;
    }
    if (world->has_entity_links) {
        world->entity_links.count = world->traits.count = world->entities.count;
        world->traits.items[slot] = (Traits){.filter = (uint8_t)def->filter.id, .priority = (uint8_t)def->priority};
        wend__members_join(world, slot, root);
        wend__members_set_avoider(world, slot, (def->flags & WEND_AVOID) != 0);
    }
    wend__events_set_mask(world, slot, def->events);
    world->solids.count += (def->flags & WEND_SOLID) != 0;
    if (root != NO_INDEX) {
        world_track(world, root)->users++;
    }
    wend__placement_commit(world, &placement);
    if (ejected) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    if (entity != NULL) {
        entity->id = pool_handle(&world->entity_pool, slot);
    }
    return true;
}

// An NPC starts where its legs have it, so a set that is derived for it is planned whole, unless it must wait anyway.
static wend_status entity_make(wend_world* world, wend_entity_def def, uint32_t origin, wend_entity* entity,
                               wend_error* error) {
    const bool by_distance =
        animation_is_by_distance(world, def.animation) || animation_is_by_distance(world, def.idle_animation);
    def.flags |= by_distance ? WEND_ODOMETER : 0U;
    uint16_t body = 0;
    const wend_status status = wend__world_intern_body(world, &def.body, &body, error);
    if (status != WEND_OK) {
        return status;
    }
    const uint32_t slot = pool_peek(&world->entity_pool);
    Derived derived = {.root = origin};
    if (origin != NO_INDEX && (def.gait.id != 0 || world->has_spreads)) {
        const Wearer wearer = {slot, def.lane, (uint32_t)def.gait.id, agent_from_def(world, &def, slot).progress.speed,
                               NO_INDEX};
        const int64_t limit = world_track(world, origin)->pending ? 0 : NO_WORK_LIMIT - 1;
        if (!wend__track_set_derive(world, &wearer, origin, limit, &derived)) {
            return FAIL_MEMORY(error);
        }
    }
    if (!world_reserve_entity(world, &def) || !entity_add(world, &def, derived.root, body, entity)) {
        derived_undo(world, &derived);
        return FAIL_MEMORY(error);
    }
    return WEND_OK;
}

wend_status wend_entity_create(wend_world* world, const wend_entity_def* def, wend_entity* entity, wend_error* error) {
    if (entity != NULL) {
        *entity = (wend_entity){0};
    }
    if (world == NULL || def == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t root = NO_INDEX;
    const wend_status status = entity_check_def(world, def, &root, error);
    const Checkpoint checkpoint = world_checkpoint(world);
    return status == WEND_OK ? wend__world_keep_if_ok(world, checkpoint, entity_make(world, *def, root, entity, error))
                             : status;
}

wend_status wend_entity_destroy(wend_world* world, wend_entity entity, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const uint32_t track = progress_route_track(world, entity_progress(world, slot));
    if (entity_awaits_path(world, slot)) {
        request_cancel(&world->queue, NULL);
    }
    wend__entity_end_look(world, slot);
    if (entity_outing(world, slot) != NULL) {
        entity_outing(world, slot)->slot = NO_INDEX;
    }
    watch_forget(world, slot);
    world->solids.count -= entity_has_flag(world, slot, WEND_SOLID);
    wend__agent_remove(world, slot);
    if (world->has_entity_links) {
        wend__members_leave(world, slot, track);
        wend__members_set_avoider(world, slot, false);
        wend__members_end_pursuit(world, slot);
        world->traits.items[slot] = (Traits){0};
    }
    wend__track_release(world, track);
    wend__events_set_mask(world, slot, 0);
    slot_clear(world, slot);
    pool_give_back(&world->entity_pool, slot);
    observe_entity(world, slot);
    return WEND_OK;
}

bool wend_entity_is_valid(const wend_world* world, wend_entity entity) {
    return world != NULL && pool_find(&world->entity_pool, entity.id) != NO_INDEX;
}
