#include "entity/send.h"
#include "entity/eject.h"
#include "world/members.h"
#include "world/tracks.h"

// Looks among the legs to an agent's stop for one that passes under its feet in the direction `way`, and puts the agent
// on that leg.
static void agent_find_leg(const wend_world* world, Agent* agent, Vec2 way, bool in_xz) {
    const Course* course = &world_track(world, agent->progress.track)->course;
    const uint32_t stop = course->legs.items[agent->progress.leg].stop;
    Agent trial = *agent;
    for (trial.progress.leg = 0; trial.progress.leg < course->legs.count; trial.progress.leg++) {
        const Leg* leg = &course->legs.items[trial.progress.leg];
        LegState state;
        if (leg->stop == stop && leg_moves(leg) && vec2_dot(vec2_xz(leg_tangent(leg)), way) >= 0 &&
            wend__agent_is_on_leg(world, &trial, in_xz, &state)) {
            agent->progress.leg = trial.progress.leg;
            return;
        }
    }
}

// On a route that goes there and back a stop has two arrivals. This finds the arrival that comes from the stop
// `source`.
static uint32_t course_arrival_from(const Course* course, uint32_t stop, uint32_t source) {
    uint32_t before = NO_INDEX;
    for (uint32_t i = 0; i < course->legs.count; i++) {
        const Leg* leg = &course->legs.items[i];
        if (leg->arrives && leg->stop == stop && before == source) {
            return i;
        }
        before = leg->arrives ? leg->stop : before;
    }
    return course->stops.items[stop].leg;
}

// The stop of the arrival before a leg, or NO_INDEX.
static uint32_t course_stop_before(const Course* course, uint32_t leg) {
    const Leg* legs = course->legs.items;
    uint32_t i = leg;
    while (i > 0 && leg_stands(&legs[i]) && !legs[i].arrives) {
        i--; // the NPC waits at its stop, and so is past the arrival
    }
    while (i > 0 && !legs[i - 1].arrives) {
        i--;
    }
    return i > 0 ? legs[i - 1].stop : NO_INDEX;
}

static void agent_carry_on(const wend_world* world, Agent* agent, const Progress* before, Sending sending, bool in_xz) {
    const Course* old = &world_track(world, before->track)->course;
    const Leg* old_leg = &old->legs.items[before->leg];
    const Course* course = &world_track(world, agent->progress.track)->course;
    Progress* progress = &agent->progress;
    const uint32_t source = sending.turns_back ? old_leg->stop : course_stop_before(old, before->leg);
    progress->leg = course_arrival_from(course, course->legs.items[progress->leg].stop, source);
    LegState state;
    if (!leg_stands(old_leg)) {
        const Vec2 way = vec2_xz(vec_scale(leg_tangent(old_leg), sending.turns_back ? -1 : 1));
        agent_find_leg(world, agent, way, in_xz);
    } else if (sending.carries_on && !old_leg->arrives && wend__agent_is_on_leg(world, agent, in_xz, &state) &&
               state.remaining < LEAST_LEG * 100) {
        progress->leg = course_next_leg(course, progress->leg); // the arrival has been reported already
        progress->wait_end = before->wait_end;
    }
}

bool wend__entity_send(wend_world* world, uint32_t slot, Sending sending) {
    const Entity* entity = &world->entities.items[slot];
    Routine* routine = entity_routine(world, slot);
    const wend_ticks delay = routine != NULL ? routine->delay : 0;
    Agent agent = wend__agent_load(world, slot);
    const Progress before = agent.progress;
    Progress* progress = &agent.progress;
    wend_ticks shift_end = 0;
    progress->track = NO_INDEX;
    progress->leg = 0;
    progress->wait_end = agent.interrupts.paused ? agent.interrupts.paused_at : world->time;
    if (sending.root != NO_INDEX) {
        progress->track =
            wend__track_choose(world, sending.root, entity->lane, sending.reversed, world->time - delay, &shift_end);
        const Course* course = &world_track(world, progress->track)->course;
        progress->leg = course->stops.items[wend__course_stop_from(course, sending.stop)].leg;
        if (sending.carries_on || sending.turns_back) {
            agent_carry_on(world, &agent, &before, sending, (entity->flags & WEND_NOCLIP) == 0);
        }
    }
    const bool ends_pursuit = !sending.carries_on && !sending.turns_back;
    if (ends_pursuit || entity_pursuit(world, slot) == NULL) { // a pursuit that goes on is still blocked as it was
        blockage_clear(&agent.blockage);
    }
    const BodyMetrics* metrics = progress_metrics(world, &before);
    if (entity_pursuit(world, slot) != NULL && ends_pursuit) {
        if (!wend__world_reserve_stores(world, 1)) {
            return false;
        }
        wend__members_end_pursuit(world, slot);
    }
    const bool ejected = wend__agent_refit(world, &agent, metrics);
    if ((entity->flags & WEND_WAYPOINTS) != 0) {
        agent.velocity = (wend_vec3){0};
    }
    const bool was_waiting = agent.mode == MODE_AWAITING_PATH;
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, ejected && entity_events(world, slot) != 0) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, was_waiting) ||
        !wend__agent_store(world, &agent, entity->flags)) {
        return false;
    }
    if (was_waiting && entity_awaits_path(world, slot)) { // the new goal may belong in another tier
        request_cancel(&world->queue, NULL);
        request_push(&world->queue, slot, NULL);
    }
    if (routine != NULL) {
        routine->shift_end = shift_end + delay;
    }
    wend__members_leave(world, slot, before.track);
    wend__members_join(world, slot, sending.root);
    if (sending.root != NO_INDEX) {
        world_track(world, sending.root)->users++;
        world_track(world, sending.root)->owner = slot;
        wend__entity_face_leg(world, slot);
    }
    if (ejected) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    wend__track_release(world, before.track);
    return true;
}

uint32_t wend__entity_last_stop(const wend_world* world, uint32_t slot) {
    const Agent agent = wend__agent_load(world, slot);
    const Course* course = &world_track(world, agent.progress.track)->course;
    const uint32_t stop = course_stop_before(course, agent.progress.leg);
    const Leg* leg = &course->legs.items[agent.progress.leg];
    // At the start of a loop the entity came, if from anywhere, by the closing legs.
    const bool at_loop_start = course->loop_leg != 0 && (agent.progress.leg + 1 == course->loop_leg ||
                                                         (agent.progress.leg == course->loop_leg && leg_stands(leg)));
    if (at_loop_start) {
        return course_stop_before(course, course->legs.count - 1);
    }
    return stop != NO_INDEX ? stop : leg->stop;
}

void wend__entity_face_leg(wend_world* world, uint32_t slot) {
    Progress* progress = entity_progress(world, slot);
    const Group group = entity_group(world, slot);
    if (progress->track == NO_INDEX || speed_pace(progress->speed) == 0 ||
        (group != GROUP_FAST && (group != GROUP_WALKERS || entity_agent(world, slot)->interrupts.paused ||
                                 entity_agent(world, slot)->mode != MODE_ON_LEGS))) {
        return;
    }
    const Leg* leg = progress_leg(world, progress);
    const double remaining = group == GROUP_FAST ? wend__clock_get_state(world, progress, world->time).remaining
                                                 : vec2_distance(vec2_xz(entity_agent(world, slot)->mover.feet),
                                                                 vec2_xz(vec_from(leg->end)));
    if (leg->turns && leg_moves(leg) && remaining > 0) {
        progress->facing = facing_turn(progress->facing, world->turning, world->time, leg->heading);
    }
}
