// Reading one entity.
#include "base/error.h"
#include "entity/send.h"
#include "entity/sprite.h"
#include "move/agents.h"
#include "world/tracks.h"

wend_vec3 wend_entity_get_position(const wend_world* world, wend_entity entity) {
    uint32_t slot = 0;
    return wend__entity_find(world, entity, &slot, NULL) == WEND_OK ? entity_position(world, slot) : (wend_vec3){0};
}

static const wend_activity pursuit_activities[] = {[PURSUIT_CHASE] = WEND_ACTIVITY_CHASING,
                                                   [PURSUIT_FLEE] = WEND_ACTIVITY_FLEEING,
                                                   [PURSUIT_FOLLOW] = WEND_ACTIVITY_FOLLOWING};

// The activity of an agent that is off its legs.
static wend_activity agent_activity(const wend_world* world, const Agent* agent) {
    switch (agent->mode) {
    case MODE_AWAITING_PATH:
    case MODE_AWAITING_REPAIR:
        return agent->blockage.reported ? WEND_ACTIVITY_BLOCKED : WEND_ACTIVITY_SEARCHING;
    case MODE_NO_PATH:
    case MODE_TRAPPED:
        return WEND_ACTIVITY_BLOCKED;
    case MODE_PUSHED:
        return WEND_ACTIVITY_PUSHED;
    case MODE_ON_LINK:
        return WEND_ACTIVITY_CROSSING;
    case MODE_PURSUING:
        return pursuit_activities[entity_pursuit(world, agent->progress.slot)->kind];
    default:
        return WEND_ACTIVITY_JOINING;
    }
}

static wend_activity entity_activity(const wend_world* world, const Agent* agent) {
    const Progress* progress = &agent->progress;
    if (agent->mode != MODE_ON_LEGS && agent->mode != MODE_AVOIDING) {
        return agent_activity(world, agent);
    }
    if (agent->interrupts.paused) {
        return WEND_ACTIVITY_PAUSED;
    }
    if (!agent_is_on_its_way(world, agent)) {
        return WEND_ACTIVITY_FREE;
    }
    if (agent_is_blocked(agent)) {
        return WEND_ACTIVITY_BLOCKED;
    }
    if (agent_link_leg(world, agent) != NULL) {
        return WEND_ACTIVITY_CROSSING;
    }
    const Track* root = progress_root(world, progress);
    if (world_track(world, progress->track)->kind == TRACK_JOIN && !track_is_errand(root)) {
        return WEND_ACTIVITY_JOINING;
    }
    const Leg* leg = progress_leg(world, progress);
    if (leg->kind == LEG_END && root->kind != TRACK_SCHEDULE) {
        return WEND_ACTIVITY_FINISHED;
    }
    // A join starts with a leg that stands for no time.
    return leg_moves(leg) || world_track(world, progress->track)->kind == TRACK_JOIN ? WEND_ACTIVITY_WALKING
                                                                                     : WEND_ACTIVITY_WAITING;
}

wend_status wend_entity_get_state(const wend_world* world, wend_entity entity, wend_entity_state* state,
                                  wend_error* error) {
    if (state == NULL) {
        return FAIL_NULL(error);
    }
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const Entity* record = &world->entities.items[slot];
    const Progress* progress = entity_progress(world, slot);
    const Agent agent = wend__entity_copy(world, slot);
    const Leg* link = agent_link_leg(world, &agent);
    const Pursuit* pursuit = entity_pursuit(world, slot);
    const wend_navgrid* grid =
        pursuit != NULL ? world_navgrid(world, pursuit->navgrid) : progress_navgrid(world, progress);
    const Pose pose = wend__entity_pose(world, slot);
    *state = (wend_entity_state){
        .position = entity_position(world, slot),
        .velocity = agent.velocity,
        .facing = facing_direction(progress->facing, world->turning, world->time),
        .speed = progress->speed,
        .flags = record->flags,
        .events = entity_events(world, slot),
        .activity = entity_activity(world, &agent),
        .animation = {pose.animation},
        .frame = pose.image,
        .animation_done = pose.done,
        .lane = record->lane,
        .grounded = agent.mover.footing == FOOTING_GROUND && link == NULL && !agent.interrupts.trapped,
        .avoiding =
            agent.mode == MODE_AVOIDING || agent.avoid.dodging || (agent.avoid.posted && agent_stands_by(&agent)),
        .priority = entity_priority(world, slot),
        .too_large = grid != NULL && !metrics_hold(&grid->metrics, &world->bodies.items[record->body].metrics),
        .body = grid != NULL ? grid->body : world->bodies.items[record->body].body,
        .user = record->user,
        .filter = {wend__entity_choose_filter(world, slot)},
        .target = pursuit != NULL ? pursuit->target : (wend_entity){0},
        .door = agent.blockage.reported ? agent.blockage.door : (wend_door){0},
        .link = link != NULL ? leg_link(link) : agent.interrupts.transit.link};
    if (progress->track != NO_INDEX) {
        const Track* track = world_track(world, progress_route_track(world, progress));
        state->route = track->route;
        state->schedule = progress_root(world, progress)->schedule;
        state->slot = track->shift.schedule_slot;
        state->lane = track->lane % track->course.lane_count;
        state->waypoint = leg_waypoint(progress_leg(world, progress));
        state->stop = progress_leg(world, progress)->stop;
    }
    return WEND_OK;
}
