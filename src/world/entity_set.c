// Changing one entity.
#include "base/error.h"
#include "world/check.h"
#include "world/place.h"
#include "world/tracks.h"

wend_status wend_entity_set_flags(wend_world* world, wend_entity entity, wend_flags flags, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_flags(flags, error)) != WEND_OK) {
        return status;
    }
    const wend_flags changed = flags ^ world->entities.items[slot].flags;
    if ((changed & (WEND_WAYPOINTS | WEND_NOCLIP)) == 0) {
        world->entities.items[slot].flags = (uint16_t)flags;
        return WEND_OK;
    }
    Agent agent = wend_entity_lift(world, slot);
    if ((changed & WEND_WAYPOINTS) != 0) {
        agent.velocity = agent.wanted = (wend_vec3){0};
    } else if (entity_group(world, slot) == GROUP_SLIDERS) {
        agent.wanted.y = 0; // a jump is over
    }
    return wend_entity_refile(world, &agent, flags) ? WEND_OK : FAIL_MEMORY(error);
}

// An entity that stood still on a leg has not turned to it yet.
static void progress_face_leg(const wend_world* world, Progress* progress, double remaining) {
    const Leg* leg = progress_leg(world, progress);
    if (leg->turns && remaining > 0 && speed_pace(progress->speed) != 0) {
        progress->facing = facing_turn(progress->facing, world->turning, world->time, leg->heading);
    }
}

wend_status wend_entity_set_speed(wend_world* world, wend_entity entity, float speed, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_speed(speed, error)) != WEND_OK) {
        return status;
    }
    Progress* progress = entity_progress(world, slot);
    if (progress->speed == speed) {
        return WEND_OK;
    }
    if (entity_group(world, slot) == GROUP_FAST) {
        const LegState state = wend_fast_get_state(world, progress);
        progress->speed = speed;
        wend_fast_set_state(world, entity_row(world, slot), state);
        progress_face_leg(world, progress, state.remaining);
        return WEND_OK;
    }
    progress->speed = speed;
    if (entity_group(world, slot) == GROUP_WALKERS && progress->track != NO_INDEX) {
        const Plan feet = plan_of(entity_agent(world, slot)->mover.feet);
        progress_face_leg(world, progress, plan_distance(feet, plan_of(vec_from(progress_leg(world, progress)->end))));
    }
    return WEND_OK;
}

wend_status wend_entity_set_velocity(wend_world* world, wend_entity entity, wend_vec3 velocity, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_velocity(velocity, error)) != WEND_OK) {
        return status;
    }
    if ((world->entities.items[slot].flags & WEND_WAYPOINTS) != 0) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "the entity has WAYPOINTS, so its route moves it; set its speed, or clear that flag first");
    }
    Agent* agent = entity_agent(world, slot);
    agent->wanted = velocity;
    if (entity_group(world, slot) == GROUP_DRIFTERS) {
        agent->velocity = velocity;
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
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_route_stop(world, route, stop, &track, error)) != WEND_OK) {
        return status;
    }
    Agent agent = wend_entity_lift(world, slot);
    const uint32_t old_track = agent.progress.track;
    agent.progress.track = track;
    agent.progress.leg = track != NO_INDEX ? world->tracks.items[track].course.stops.items[stop].leg : 0;
    agent.progress.wait_end = world->time;
    agent.reported = false;
    if (progress_gauge(world, &agent.progress) != progress_gauge(world, entity_progress(world, slot))) {
        agent.mover.footing = FOOTING_UNKNOWN;
    }
    const wend_flags flags = world->entities.items[slot].flags;
    if ((flags & WEND_WAYPOINTS) != 0) {
        agent.velocity = (wend_vec3){0};
    }
    if (!wend_entity_refile(world, &agent, flags)) {
        return FAIL_MEMORY(error);
    }
    if (track != NO_INDEX) {
        world->tracks.items[track].users++;
    }
    if (old_track != NO_INDEX) {
        wend_track_let_go(world, old_track);
    }
    return WEND_OK;
}

wend_status wend_entity_set_events(wend_world* world, wend_entity entity, wend_event_kinds events, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_events(events, error)) != WEND_OK) {
        return status;
    }
    Entity* record = &world->entities.items[slot];
    world->listener_count -= record->events != 0;
    world->listener_count += events != 0;
    record->events = (uint16_t)events;
    return WEND_OK;
}

wend_status wend_entity_set_animation(wend_world* world, wend_entity entity, wend_animation animation, float offset,
                                      wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend_check_animation(world, animation, offset, error)) != WEND_OK) {
        return status;
    }
    Entity* record = &world->entities.items[slot];
    record->animation = (uint16_t)animation.id;
    record->animation_start = world->time - wend_ticks_from_seconds(offset);
    return WEND_OK;
}
