// Reading one entity.
#include "base/error.h"
#include "entity/look.h"
#include "entity/send.h"
#include "entity/sprite.h"
#include "move/agents.h"
#include "world/tracks.h"

wend_vec3 wend_entity_get_position(const wend_world* world, wend_entity entity) {
    uint32_t slot = 0;
    return wend__entity_find(world, entity, &slot, NULL) == WEND_OK ? entity_position(world, slot) : (wend_vec3){0};
}

uint64_t wend_entity_get_user(const wend_world* world, wend_entity entity) {
    uint32_t slot = 0;
    return wend__entity_find(world, entity, &slot, NULL) == WEND_OK ? world->entities.items[slot].user : 0;
}

double wend_entity_get_distance(const wend_world* world, wend_entity entity) {
    uint32_t slot = 0;
    return wend__entity_find(world, entity, &slot, NULL) == WEND_OK
               ? (double)entity_walked(world, slot) / ODOMETER_UNITS
               : 0;
}

wend_entity wend_entity_get_contact(const wend_world* world, wend_entity entity) {
    uint32_t slot = 0;
    const bool is_player =
        wend__entity_find(world, entity, &slot, NULL) == WEND_OK && entity_group(world, slot) == GROUP_SLIDERS;
    const uint32_t other = is_player ? entity_agent(world, slot)->touching : 0;
    return (wend_entity){
        other != 0 && pool_in_use(&world->entity_pool, other - 1) ? pool_handle(&world->entity_pool, other - 1) : 0};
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
    case MODE_SEATED:
        return WEND_ACTIVITY_SEATED;
    case MODE_ON_LINK:
        return WEND_ACTIVITY_CROSSING;
    case MODE_PURSUING:
        return pursuit_activities[entity_pursuit(world, agent->progress.slot)->kind];
    default:
        return WEND_ACTIVITY_JOINING;
    }
}

static wend_activity outing_activity(const Outing* outing, wend_activity otherwise) {
    const bool queues = outing->kind == OUTING_QUEUE || outing->kind == OUTING_OVERFLOW;
    return outing->kind == OUTING_INVESTIGATE ? WEND_ACTIVITY_INVESTIGATING
           : queues                           ? WEND_ACTIVITY_QUEUEING
                                              : otherwise;
}

static wend_activity entity_activity(const wend_world* world, const Agent* agent) {
    const Progress* progress = &agent->progress;
    const Outing* outing = entity_outing(world, progress->slot);
    if (agent_awaits_sector(world, agent)) {
        return WEND_ACTIVITY_STALLED;
    }
    if (agent->mode != MODE_ON_LEGS && agent->mode != MODE_AVOIDING) {
        const wend_activity activity = agent_activity(world, agent);
        return activity == WEND_ACTIVITY_SEARCHING && outing != NULL ? outing_activity(outing, activity) : activity;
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
    if (outing != NULL) {
        // An NPC that others keep from its seat waits as near as they let it.
        const bool waits = outing->arrived || (outing->announced && progress_leg(world, progress)->kind == LEG_END);
        return outing_activity(outing, waits ? WEND_ACTIVITY_WAITING : WEND_ACTIVITY_WALKING);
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
    return leg_moves(leg) || leg->kind == LEG_HALT || world_track(world, progress->track)->kind == TRACK_JOIN
               ? WEND_ACTIVITY_WALKING
               : WEND_ACTIVITY_WAITING;
}

static wend_vec3 agent_goal(const wend_world* world, const Agent* agent) {
    const Progress* progress = &agent->progress;
    const Pursuit* pursuit = entity_pursuit(world, progress->slot);
    const Outing* outing = entity_outing(world, progress->slot);
    if (pursuit != NULL) {
        const wend_vec3 target =
            pursuit->target.id != 0 ? wend_entity_get_position(world, pursuit->target) : pursuit->point;
        return pursuit->kind == PURSUIT_CHASE ? target : pursuit->goal;
    }
    if (outing_has_goal(outing)) {
        return outing->kind == OUTING_SEAT ? world->seating.places.items[outing->place].position : outing->goal;
    }
    return progress->track != NO_INDEX ? world_track(world, progress_route_track(world, progress))
                                             ->course.stop_positions.items[progress_leg(world, progress)->stop]
                                       : entity_position(world, progress->slot);
}

// When an agent's wait ends, INT64_MAX if it does not, or 0 if it does not wait.
static wend_ticks agent_wait_end(const wend_world* world, const Agent* agent) {
    const Progress* progress = &agent->progress;
    const Outing* outing = entity_outing(world, progress->slot);
    if (progress->track == NO_INDEX || entity_pursuit(world, progress->slot) != NULL) {
        return 0;
    }
    const Track* track = world_track(world, progress_route_track(world, progress));
    if (outing != NULL && outing->kind == OUTING_INVESTIGATE) {
        return outing->arrived ? outing->until : 0;
    }
    if (outing != NULL) {
        const wend_ticks shift_end =
            track_is_timed(track) ? entity_routine(world, progress->slot)->shift_end : INT64_MAX;
        const bool stays = course_length(&track->course) == 0 && track->course.loop_leg == 0 &&
                           (track_is_timed(track) || outing->reached);
        return !outing_sits(outing) ? 0 : stays || shift_end < outing->until ? shift_end : outing->until;
    }
    const Leg* leg = progress_leg(world, progress);
    return track != world_track(world, progress->track) || !leg_stands(leg) ? 0
           : leg->kind == LEG_END                                           ? INT64_MAX
                                                                            : progress->wait_end;
}

static float agent_wait_left(const wend_world* world, const Agent* agent) {
    const wend_ticks end = agent_wait_end(world, agent);
    const wend_ticks now = agent->interrupts.paused ? agent->interrupts.paused_at : world->time;
    return end == INT64_MAX ? INFINITY : end > now ? (float)wend_ticks_to_seconds(end - now) : 0;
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
        .velocity = entity_velocity(world, slot),
        .facing = wend__entity_facing(world, slot),
        .speed = progress->speed,
        .flags = record->flags,
        .events = entity_events(world, slot),
        .activity = entity_activity(world, &agent),
        .animation = {pose.animation},
        .frame = pose.image,
        .animation_done = pose.done,
        .lane = record->lane,
        .grounded = (agent.mover.footing == FOOTING_GROUND && link == NULL && !agent.interrupts.trapped) ||
                    (link != NULL ? link->kind == LEG_RIDE : agent.interrupts.transit.arc.kind == WEND_LINK_RIDE),
        .avoiding =
            agent.mode == MODE_AVOIDING || agent.avoid.dodging || (agent.avoid.posted && agent_stands_by(&agent)),
        .priority = entity_priority(world, slot),
        .too_large = grid != NULL && !metrics_hold(&grid->metrics, &world->bodies.items[record->body].metrics),
        .body = grid != NULL ? grid->body : world->bodies.items[record->body].body,
        .user = record->user,
        .filter = {wend__entity_choose_filter(world, slot)},
        .target = pursuit != NULL ? pursuit->target : (wend_entity){0},
        .door = agent.blockage.reported ? agent.blockage.door : (wend_door){0},
        .link = link != NULL ? leg_link(link) : agent.interrupts.transit.link,
        .gait = {entity_gait_id(world, slot)},
        .goal = agent_goal(world, &agent),
        .wait = agent_wait_left(world, &agent),
        .smooth_y =
            entity_position(world, slot).y + (entity_group(world, slot) == GROUP_SLIDERS ? agent.smoothing : 0)};
    if (progress->track != NO_INDEX) {
        const Track* track = world_track(world, progress_route_track(world, progress));
        state->route = track->route;
        state->schedule = progress_root(world, progress)->schedule;
        state->slot = track->shift.schedule_slot;
        state->lane = track->lane % track->course.lane_count;
        state->waypoint = progress_waypoint(world, progress);
        state->stop = progress_leg(world, progress)->stop;
    }
    return WEND_OK;
}
