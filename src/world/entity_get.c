// Reading one entity.
#include "base/error.h"
#include "world/agents.h"
#include "world/tracks.h"

static wend_vec3 entity_position(const wend_world* world, uint32_t slot) {
    return entity_group(world, slot) == GROUP_FAST
               ? lanes_position(&world->fast.lanes, entity_row(world, slot), world->lane_time)
               : vec_round(entity_agent(world, slot)->mover.feet);
}

wend_vec3 wend_entity_get_position(const wend_world* world, wend_entity entity) {
    uint32_t slot = 0;
    return wend_entity_find(world, entity, &slot, NULL) == WEND_OK ? entity_position(world, slot) : (wend_vec3){0};
}

static wend_activity entity_activity(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    const Agent* agent = entity_group(world, slot) != GROUP_FAST ? entity_agent(world, slot) : NULL;
    if (agent != NULL && agent->paused) {
        return WEND_ACTIVITY_PAUSED;
    }
    if ((world->entities.items[slot].flags & WEND_WAYPOINTS) == 0 || progress->track == NO_INDEX) {
        return WEND_ACTIVITY_FREE;
    }
    if (agent != NULL && agent_is_blocked(agent)) {
        return WEND_ACTIVITY_BLOCKED;
    }
    if (agent != NULL && agent->hindrance != HINDRANCE_NONE) {
        return agent->hindrance == HINDRANCE_QUEUED ? WEND_ACTIVITY_SEARCHING : WEND_ACTIVITY_JOINING;
    }
    const Track* head = progress_head(world, progress);
    if (world->tracks.items[progress->track].kind == TRACK_JOIN && !track_is_errand(head)) {
        return WEND_ACTIVITY_JOINING;
    }
    const Leg* leg = progress_leg(world, progress);
    if (leg->kind == LEG_END && head->kind != TRACK_SCHEDULE) {
        return WEND_ACTIVITY_FINISHED;
    }
    return leg_moves(leg) ? WEND_ACTIVITY_WALKING : WEND_ACTIVITY_WAITING;
}

wend_status wend_entity_get_state(const wend_world* world, wend_entity entity, wend_entity_state* state,
                                  wend_error* error) {
    if (state == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t slot = 0;
    const wend_status status = wend_entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const Entity* record = &world->entities.items[slot];
    const Progress* progress = entity_progress(world, slot);
    const wend_navgrid* grid = progress_navgrid(world, progress);
    const Pose pose = wend_entity_pose(world, slot);
    const bool fast = entity_group(world, slot) == GROUP_FAST;
    *state = (wend_entity_state){
        .position = entity_position(world, slot),
        .velocity = fast ? world->fast.lanes.velocities[entity_row(world, slot)] : entity_agent(world, slot)->velocity,
        .facing = facing_direction(progress->facing, world->turning, world->time),
        .speed = progress->speed,
        .flags = record->flags,
        .events = record->events,
        .activity = entity_activity(world, slot),
        .animation = {pose.animation},
        .frame = pose.image,
        .animation_done = pose.done,
        .lane = record->lane,
        .grounded = fast ? grid != NULL : entity_agent(world, slot)->mover.footing == FOOTING_GROUND,
        .body = grid != NULL ? grid->body : world->bodies.items[record->body].body,
        .user = record->user};
    if (progress->track != NO_INDEX) {
        const Track* track = &world->tracks.items[progress_route_track(world, progress)];
        state->route = track->route;
        state->schedule = progress_head(world, progress)->schedule;
        state->slot = track->shift.slot;
        state->lane = track->lane % track->course.lane_count;
        state->waypoint = progress_leg(world, progress)->waypoint;
        state->stop = progress_leg(world, progress)->stop;
    }
    return WEND_OK;
}
