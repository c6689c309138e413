// Changing one entity.
#include "base/error.h"
#include "entity/eject.h"
#include "entity/send.h"
#include "entity/sprite.h"
#include "world/check.h"
#include "world/events.h"
#include "world/members.h"
#include "world/sleep.h"
#include "world/tracks.h"

// For a change of flags that leaves an entity moving as it did. An odometer on the fast path needs another row.
static bool entity_swap_flags(wend_world* world, uint32_t slot, wend_flags flags) {
    const bool moves_row =
        entity_group(world, slot) == GROUP_FAST && ((flags ^ world->entities.items[slot].flags) & WEND_ODOMETER) != 0;
    if (!moves_row) {
        entity_keep_flags(&world->entities.items[slot], flags);
        entity_wake(world, slot);
        return true;
    }
    if (!wend__group_reserve(world, GROUP_FAST, 1)) {
        return false;
    }
    wend__fast_entity_reflag(world, slot, flags);
    return true;
}

static bool entity_change_motion(wend_world* world, uint32_t slot, wend_flags flags) {
    const wend_flags changed = flags ^ world->entities.items[slot].flags;
    Agent agent = wend__agent_load(world, slot);
    if ((changed & WEND_WAYPOINTS) != 0) {
        agent.velocity = agent.wanted = (wend_vec3){0};
    } else if (entity_group(world, slot) == GROUP_SLIDERS) {
        agent.wanted.y = 0; // a jump is over
    }
    agent.interrupts.trapped &= (flags & (WEND_WAYPOINTS | WEND_NOCLIP)) != WEND_NOCLIP;
    const bool was_ghost = (world->entities.items[slot].flags & (WEND_WAYPOINTS | WEND_NOCLIP)) == WEND_NOCLIP;
    const bool in_way =
        was_ghost && agent.interrupts.transit.link.id == 0 && wend__agent_put(world, &agent, flags, agent.mover);
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, in_way) ||
        !wend__agent_store(world, &agent, flags)) {
        return false;
    }
    if (in_way) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    return true;
}

// False, with nothing changed, if memory ran out.
static bool entity_set_flags(wend_world* world, uint32_t slot, wend_flags flags) {
    const wend_flags before = world->entities.items[slot].flags;
    const bool avoids = (flags & WEND_AVOID) != 0;
    if (((flags & (WEND_AVOID | WEND_SOLID)) != 0 && !wend__world_need_entity_links(world)) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->avoidance.avoiders, avoids) ||
        ((flags & WEND_ODOMETER) != 0 && !wend__entity_need_manner(world, slot))) {
        return false;
    }
    const bool moves_anew = ((flags ^ before) & (WEND_WAYPOINTS | WEND_NOCLIP)) != 0;
    if (!(moves_anew ? entity_change_motion : entity_swap_flags)(world, slot, flags)) {
        return false;
    }
    wend__members_set_avoider(world, slot, avoids);
    world->solids.count += (flags & WEND_SOLID) != 0;
    world->solids.count -= (before & WEND_SOLID) != 0;
    return true;
}

wend_status wend_entity_set_flags(wend_world* world, wend_entity entity, wend_flags flags, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_flags(flags, error)) != WEND_OK) {
        return status;
    }
    return entity_set_flags(world, slot, flags) ? WEND_OK : FAIL_MEMORY(error);
}

// An NPC with a gait keeps its velocity, and so its tempo, which then eases to the new speed.
static bool entity_ease_to_speed(wend_world* world, uint32_t slot, float speed) {
    const Progress* progress = entity_progress(world, slot);
    const Track* track = progress->track != NO_INDEX ? world_track(world, progress->track) : NULL;
    const Track* root = track != NULL ? world_track(world, track->root) : NULL;
    if (track != NULL && ((track->gait != 0 && !gait_speed_serves(track->gait_speed, speed)) ||
                          (root->gait != 0 && !gait_speed_serves(root->gait_speed, speed)))) {
        return wend__entity_restyle(world, slot, entity_gait_id(world, slot), speed);
    }
    if (entity_group(world, slot) != GROUP_FAST) {
        pursuer_stop_coasting(entity_agent(world, slot));
        entity_wake(world, slot);
        entity_progress(world, slot)->speed = speed;
        return true;
    }
    if (!wend__world_reserve_stores(world, 1)) {
        return false;
    }
    Agent agent = wend__entity_copy(world, slot);
    const LegState state = wend__clock_get_state(world, progress, world->time);
    agent.progress.speed = speed;
    wend__agent_store_as(world, &agent, MODE_ON_LEGS, BY_UPDATE, &state);
    return true;
}

wend_status wend_entity_set_speed(wend_world* world, wend_entity entity, float speed, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_speed(speed, error)) != WEND_OK) {
        return status;
    }
    Progress* progress = entity_progress(world, slot);
    if (progress->speed == speed) {
        return WEND_OK;
    }
    if (entity_gait(world, slot) != NULL) {
        return entity_ease_to_speed(world, slot, speed) ? WEND_OK : FAIL_MEMORY(error);
    }
    if (entity_group(world, slot) == GROUP_FAST) {
        const LegState state = wend__clock_get_state(world, progress, world->time);
        progress->speed = speed;
        wend__clock_set_state(world, progress, state, world->time);
        wend__fast_refresh(world, entity_row(world, slot));
    } else {
        pursuer_stop_coasting(entity_agent(world, slot));
    }
    progress->speed = speed;
    wend__entity_face_leg(world, slot);
    return WEND_OK;
}

wend_status wend_entity_set_velocity(wend_world* world, wend_entity entity, wend_vec3 velocity, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_velocity(velocity, error)) != WEND_OK) {
        return status;
    }
    if (entity_has_flag(world, slot, WEND_WAYPOINTS)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "the entity has WAYPOINTS, so its route moves it; set its speed, or clear that flag first");
    }
    Agent* agent = entity_agent(world, slot);
    entity_wake(world, slot);
    agent->wanted = velocity;
    if (entity_group(world, slot) == GROUP_DRIFTERS) {
        agent->velocity = velocity;
        observe_entity(world, slot);
    } else if (velocity.y > 0) {
        agent->mover.rise = velocity.y;
        agent->mover.footing = agent->mover.footing == FOOTING_GROUND ? FOOTING_AIR : agent->mover.footing;
    }
    return WEND_OK;
}

wend_status wend_entity_set_vertical_speed(wend_world* world, wend_entity entity, float speed, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_velocity((wend_vec3){0, speed, 0}, error)) != WEND_OK) {
        return status;
    }
    if (entity_has_flag(world, slot, WEND_WAYPOINTS | WEND_NOCLIP)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "only a player, which has neither WAYPOINTS nor NOCLIP, has a vertical speed");
    }
    Mover* mover = &entity_agent(world, slot)->mover;
    if (mover->footing != FOOTING_GROUND || speed > 0) {
        mover->rise = speed;
        mover->footing = mover->footing == FOOTING_GROUND ? FOOTING_AIR : mover->footing;
        entity_wake(world, slot);
    }
    return WEND_OK;
}

// Whether a body fits where an entity stands with another. One that is no larger and no lower always does.
static bool entity_has_room(const wend_world* world, uint32_t slot, const BodyMetrics* before,
                            const BodyMetrics* after) {
    const Agent agent = wend__entity_copy(world, slot);
    return world->level == NULL || !wend__agent_is_solid(world, &agent, world->entities.items[slot].flags) ||
           (metrics_hold(before, after) && after->axis_low - after->radius >= before->axis_low - before->radius) ||
           !wend__shapes_near_way(level_shapes(world->level), agent.mover.feet, agent.mover.feet,
                                  (Range){after->axis_low, after->axis_high}, after->radius - 4 * after->skin);
}

wend_status wend_entity_set_body(wend_world* world, wend_entity entity, const wend_body* body, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = body != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK || !RESERVED_IS_CLEAR(body, wend_body, error)) {
        return status != WEND_OK ? status : WEND_ERROR_INVALID;
    }
    const Checkpoint checkpoint = world_checkpoint(world);
    uint16_t index = 0;
    status = wend__world_intern_body(world, body, &index, error);
    if (status != WEND_OK) {
        return status;
    }
    Entity* record = &world->entities.items[slot];
    const BodyMetrics* own = &world->bodies.items[record->body].metrics;
    const bool uses_own = progress_metrics(world, entity_progress(world, slot)) == own;
    if (uses_own && !entity_has_room(world, slot, own, &world->bodies.items[index].metrics)) {
        return wend__world_keep_if_ok(
            world, checkpoint,
            FAIL(error, WEND_ERROR_NO_ROOM, "there is no room for that body where the entity stands"));
    }
    if (uses_own && index != record->body && entity_group(world, slot) != GROUP_FAST) {
        Agent* agent = entity_agent(world, slot);
        // Another radius or slope may no longer be carried here.
        const BodyMetrics* next = &world->bodies.items[index].metrics;
        const bool keeps_footing = next->radius == own->radius && next->gradient == own->gradient;
        agent->mover.footing =
            keeps_footing || agent->mover.footing == FOOTING_AIR ? agent->mover.footing : FOOTING_UNKNOWN;
        entity_wake(world, slot);
    }
    record->body = index & (WEND_MAX_BODIES - 1U);
    return WEND_OK;
}

wend_status wend_entity_set_user(wend_world* world, wend_entity entity, uint64_t user, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status == WEND_OK) {
        world->entities.items[slot].user = user;
        observe_entity(world, slot);
    }
    return status;
}

// An animation that plays by distance needs an odometer.
static wend_status entity_admit_animation(wend_world* world, uint32_t slot, wend_animation animation, float offset,
                                          wend_error* error) {
    const wend_status status = wend__check_animation(world, animation, offset, error);
    return status != WEND_OK || !animation_is_by_distance(world, animation) ||
                   entity_set_flags(world, slot, world->entities.items[slot].flags | WEND_ODOMETER)
               ? status
               : FAIL_MEMORY(error);
}

wend_status wend_entity_set_route(wend_world* world, wend_entity entity, wend_route route, uint32_t stop,
                                  wend_error* error) {
    uint32_t slot = 0;
    uint32_t track = NO_INDEX;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_route_stop(world, route, stop, &track, error)) != WEND_OK) {
        return status;
    }
    return wend__entity_send(world, slot, (Sending){.root = track, .stop = stop}) ? WEND_OK : FAIL_MEMORY(error);
}

wend_status wend_entity_set_schedule(wend_world* world, wend_entity entity, wend_schedule schedule, wend_error* error) {
    uint32_t slot = 0;
    uint32_t root = NO_INDEX;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__schedule_find(world, schedule, &root, error)) != WEND_OK) {
        return status;
    }
    return wend__entity_send(world, slot, (Sending){.root = root}) ? WEND_OK : FAIL_MEMORY(error);
}

wend_status wend_entity_set_idle_animation(wend_world* world, wend_entity entity, wend_animation animation,
                                           wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status == WEND_OK && (status = entity_admit_animation(world, slot, animation, 0, error)) == WEND_OK) {
        world->entities.items[slot].idle_animation = (uint16_t)animation.id;
    }
    return status;
}

wend_status wend_entity_set_filter(wend_world* world, wend_entity entity, wend_filter filter, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status == WEND_OK && (status = wend__filter_find(world, filter, error)) == WEND_OK && world->has_entity_links) {
        world->traits.items[slot].filter = (uint8_t)filter.id;
    }
    return status;
}

wend_status wend_entity_set_priority(wend_world* world, wend_entity entity, uint32_t priority, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_priority(priority, error)) != WEND_OK ||
        priority == entity_priority(world, slot)) {
        return status;
    }
    if (!wend__world_need_entity_links(world)) {
        return FAIL_MEMORY(error);
    }
    world->traits.items[slot].priority = (uint8_t)priority;
    return WEND_OK;
}

wend_status wend_entity_set_events(wend_world* world, wend_entity entity, wend_event_kinds events, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_events(events, error)) != WEND_OK) {
        return status;
    }
    if (!wend__events_reserve_mask(world, slot, events)) {
        return FAIL_MEMORY(error);
    }
    wend__events_set_mask(world, slot, events);
    return WEND_OK;
}

wend_status wend_entity_set_animation(wend_world* world, wend_entity entity, wend_animation animation, float offset,
                                      wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = entity_admit_animation(world, slot, animation, offset, error)) != WEND_OK) {
        return status;
    }
    Entity* record = &world->entities.items[slot];
    record->animation = (uint16_t)animation.id;
    record->animation_start = wend__animation_clock(world, slot, record->animation) - wend_ticks_from_seconds(offset);
    return WEND_OK;
}
