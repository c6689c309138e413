// Changing one entity.
#include "base/error.h"
#include "entity/eject.h"
#include "entity/send.h"
#include "world/check.h"
#include "world/events.h"
#include "world/members.h"
#include "world/sleep.h"
#include "world/tracks.h"

wend_status wend_entity_set_flags(wend_world* world, wend_entity entity, wend_flags flags, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_flags(flags, error)) != WEND_OK) {
        return status;
    }
    const bool avoids = (flags & WEND_AVOID) != 0;
    if (avoids && !(wend__world_need_entity_links(world) &&
                    ARRAY_RESERVE_MORE(&world->allocator, world->avoidance.avoiders, 1))) {
        return FAIL_MEMORY(error);
    }
    const wend_flags changed = flags ^ world->entities.items[slot].flags;
    if ((changed & (WEND_WAYPOINTS | WEND_NOCLIP)) == 0) {
        entity_keep_flags(&world->entities.items[slot], flags);
        entity_wake(world, slot);
        wend__members_set_avoider(world, slot, avoids);
        return WEND_OK;
    }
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
        return FAIL_MEMORY(error);
    }
    if (in_way) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    wend__members_set_avoider(world, slot, avoids);
    return WEND_OK;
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
    if (status == WEND_OK && (status = wend__check_animation(world, animation, 0, error)) == WEND_OK) {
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
    if (status != WEND_OK || (status = wend__check_animation(world, animation, offset, error)) != WEND_OK) {
        return status;
    }
    Entity* record = &world->entities.items[slot];
    record->animation = (uint16_t)animation.id;
    record->animation_start = world->time - wend_ticks_from_seconds(offset);
    return WEND_OK;
}
