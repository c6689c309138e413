#include "entity/send.h"
#include "entity/eject.h"
#include "track/compile.h"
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
    } else if (sending.carries_on && !old_leg->arrives &&
               (agent->avoid.posted ||
                (wend__agent_is_on_leg(world, agent, in_xz, &state) && state.remaining < LEAST_LEG * 100))) {
        progress->leg = course_next_leg(course, progress->leg); // the arrival has been reported already
        progress->wait_end = before->wait_end;
    }
}

static bool entity_derive_for(wend_world* world, uint32_t slot, uint32_t gait, float speed, uint32_t origin,
                              Derived* derived) {
    const Progress* progress = entity_progress(world, slot);
    const Wearer wearer = {slot, world->entities.items[slot].lane, gait, speed,
                           progress->track != NO_INDEX ? world_track(world, progress->track)->root : NO_INDEX};
    return wend__track_set_derive(world, &wearer, origin, world->work_budget, derived);
}

bool wend__entity_derive(wend_world* world, uint32_t slot, uint32_t origin, Derived* derived) {
    return entity_derive_for(world, slot, entity_gait_id(world, slot), entity_progress(world, slot)->speed, origin,
                             derived);
}

// Sends a loaded agent to a set that suits it.
static bool agent_send(wend_world* world, Agent agent, Sending sending) {
    const uint32_t slot = agent.progress.slot;
    const Entity* entity = &world->entities.items[slot];
    Routine* routine = entity_routine(world, slot);
    const wend_ticks delay = routine != NULL ? routine->delay : 0;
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
    if ((entity_pursuit(world, slot) != NULL || entity_outing(world, slot) != NULL) && ends_pursuit) {
        if (!wend__world_reserve_stores(world, 1)) {
            return false;
        }
        wend__members_end_pursuit(world, slot);
        wend__entity_end_outing(world, slot);
    }
    const bool ejected = wend__agent_refit(world, &agent, metrics);
    if ((entity->flags & WEND_WAYPOINTS) != 0) {
        agent_halt(world, &agent);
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

bool wend__entity_send(wend_world* world, uint32_t slot, Sending sending) {
    Derived derived;
    if (!wend__entity_derive(world, slot, sending.root, &derived)) {
        return false;
    }
    sending.root = derived.root;
    const bool ok = agent_send(world, wend__agent_load(world, slot), sending);
    if (!ok) {
        derived_undo(world, &derived);
    }
    return ok;
}

// An NPC on a timetable goes on to its stop only if that is of the present shift.
static Sending entity_carry_on(const wend_world* world, uint32_t slot, uint32_t root) {
    const Progress* progress = entity_progress(world, slot);
    const Track* track = world_track(world, progress_route_track(world, progress));
    const Routine* routine = entity_routine(world, slot);
    const bool is_present = !track_is_timed(track) || (routine->shift_end > world->time &&
                                                       routine->shift_end - track->shift.duration <= world->time);
    return (Sending){root, is_present ? progress_leg(world, progress)->stop : 0, track->reversed, .carries_on = true};
}

bool wend__entity_restyle(wend_world* world, uint32_t slot, uint32_t gait, float speed) {
    const uint32_t track = progress_route_track(world, entity_progress(world, slot));
    const Checkpoint checkpoint = world_checkpoint(world);
    Derived derived = {.root = NO_INDEX};
    if (track != NO_INDEX && !entity_derive_for(world, slot, gait, speed, track_origin(world, track), &derived)) {
        return false;
    }
    const bool is_reversed = track != NO_INDEX && world_track(world, track)->reversed;
    const wend_status reversal =
        is_reversed ? wend__route_need_reversed(world, derived.root, world->entities.items[slot].lane, NULL) : WEND_OK;
    if (reversal == WEND_ERROR_MEMORY || !wend__world_reserve_stores(world, 1)) {
        derived_undo(world, &derived);
        wend__world_keep_if_ok(world, checkpoint, WEND_ERROR_MEMORY);
        return false;
    }
    Agent agent = wend__agent_load(world, slot);
    const Turning turning = entity_turning(world, slot);
    // An NPC without a gait may have just come off a link, with a velocity that is not its own.
    const double measured = vec2_length(vec2_xz(vec_from(agent.velocity)));
    if (entity_gait(world, slot) == NULL && agent_is_on_its_way(world, &agent) && measured > 2 * agent.progress.speed) {
        agent.velocity = vec_round(vec_scale(vec_from(agent.velocity), agent.progress.speed / measured));
    }
    entity_manner(world, slot)->gait = (uint8_t)gait;
    agent.progress.facing = facing_convert(agent.progress.facing, turning, entity_turning(world, slot), world->time);
    agent.progress.speed = speed;
    pursuer_stop_coasting(&agent);
    if (track == NO_INDEX || track_is_errand(world_track(world, derived.root))) {
        if (entity_has_flag(world, slot, WEND_WAYPOINTS)) {
            agent_halt(world, &agent);
            blockage_clear(&agent.blockage);
        }
        RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
        return true;
    }
    Sending sending = entity_carry_on(world, slot, derived.root);
    sending.reversed &= reversal == WEND_OK;
    RESERVED(agent_send(world, agent, sending));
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
    const Vec feet = group == GROUP_FAST ? (Vec){0} : entity_agent(world, slot)->mover.feet;
    const double walker_remaining =
        leg_is_eased(leg) ? leg_nearest(leg, feet, true) : vec2_distance(vec2_xz(feet), vec2_xz(vec_from(leg->end)));
    const double remaining =
        group == GROUP_FAST ? wend__clock_get_state(world, progress, world->time).remaining : walker_remaining;
    if (leg_faces(leg) && (leg->kind == LEG_HALT || (leg_moves(leg) && remaining > 0))) {
        progress_turn(world, progress, world->time, leg_heading(leg, remaining));
    }
}
