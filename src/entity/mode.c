// Storing an agent has two halves, so that a call which runs out of memory changes nothing. wend__placement_prepare
// chooses the mode and the group, and reserves room. wend__placement_commit then cannot fail.
#include "entity/mode.h"

#include "collide/ground.h"
#include "move/doorways.h"
#include "move/tempo.h"
#include "world/watch.h"

// An NPC counts as held up by others for this long after it last dodged one, which may have sent it behind a wall.
#define HELD_UP_SECONDS 0.4F

Agent wend__entity_copy(const wend_world* world, uint32_t slot) {
    if (entity_group(world, slot) != GROUP_FAST) {
        return *entity_agent(world, slot);
    }
    Agent agent = {.progress = *entity_progress(world, slot)};
    const LegState state = wend__clock_get_state(world, &agent.progress, world->time);
    agent.mover.feet = progress_place(world, &agent.progress, entity_routine(world, slot), state, world->time);
    agent.mover.footing = progress_navgrid(world, &agent.progress) != NULL ? FOOTING_GROUND : FOOTING_UNKNOWN;
    const Leg* leg = progress_leg(world, &agent.progress);
    // An invalid leg has only just stopped the NPC.
    const bool is_stopped = leg_is_invalid(leg) && agent.progress.leg > 0 && leg_is_eased(leg - 1);
    agent.velocity = row_velocity(world, entity_row(world, slot));
    if (is_stopped || leg_is_eased(leg)) {
        const double speed = speed_pace(agent.progress.speed) != 0 ? agent.progress.speed : 0;
        agent.velocity =
            vec_round(vec_scale(is_stopped ? leg_rate(leg - 1, 0) : leg_rate(leg, state.remaining), speed));
    } else if (entity_gait(world, slot) != NULL && leg_length(leg) == 0 && !leg_is_link(leg) && !leg_is_invalid(leg)) {
        agent.velocity = vec_round(vec_scale(wend__progress_rate(world, &agent.progress, 0), agent.progress.speed));
    }
    agent.progress.facing = leg_settle_facing(leg, agent.progress.facing, state.remaining);
    agent.progress.wait_end = state.wait_end;
    return agent;
}

// Makes an NPC that is on a join or a transfer head for the leg that this leads onto.
static void progress_pass_on(const wend_world* world, Progress* progress) {
    if (progress_route_track(world, progress) != progress->track) {
        const Track* join = world_track(world, progress->track);
        progress->wait_end = join->not_before;
        progress->leg = join->onto_leg;
        progress->track = join->onto;
    }
}

Agent wend__agent_load(const wend_world* world, uint32_t slot) {
    Agent agent = wend__entity_copy(world, slot);
    const Leg* link = agent_link_leg(world, &agent);
    if (link != NULL) {
        agent.interrupts.transit = leg_transit(link, entity_routine(world, slot), agent.progress.wait_end);
        agent.mover.footing = FOOTING_AIR;
        agent.progress.leg++;
    }
    if (transit_is_awaited(world, &agent.interrupts.transit)) {
        agent.interrupts.transit = (Transit){0};
        agent.mover.footing = FOOTING_GROUND;
    }
    progress_pass_on(world, &agent.progress);
    return agent;
}

bool wend__agent_is_on_leg(const wend_world* world, const Agent* agent, bool in_xz, LegState* state) {
    const Leg* leg = progress_leg(world, &agent->progress);
    const Vec feet = agent->mover.feet;
    *state = (LegState){leg_nearest(leg, feet, in_xz), agent->progress.wait_end};
    const Vec off = vec_sub(leg_point(leg, state->remaining), feet);
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const double margin = metrics->skin / 2 + vec_rounding(feet);
    return vec2_length(vec2_xz(off)) <= margin && fabs(off.y) <= (in_xz ? metrics->step + metrics->tolerance : margin);
}

Vec2 wend__feet_way_to(const wend_navgrid* grid, Vec feet, const Location* location) {
    const BodyMetrics* metrics = &grid->metrics;
    const Vec2 way = vec2_xz(vec_sub(location->position, feet));
    if (vec2_length(way) > metrics->skin) {
        return vec2_unit(way);
    }
    const Range heights = {feet.y - metrics->tolerance, feet.y + metrics->tolerance};
    Vec rim;
    return location->position.y < feet.y - metrics->step &&
                   wend__ground_beside(level_shapes(navgrid_solid_level(grid)), vec2_xz(feet),
                                       metrics->radius + metrics->skin, heights, metrics->min_normal_y, &rim)
               ? vec2_unit(vec2_xz(vec_sub(feet, rim)))
               : (Vec2){0};
}

bool wend__group_reserve(wend_world* world, Group group, uint32_t more) {
    if (group != GROUP_FAST) {
        return ARRAY_RESERVE_MORE(&world->allocator, world->agents[group], more) && sleep_reserve(world, group);
    }
    FastTable* table = &world->fast;
    return (table->count + more <= table->capacity ||
            wend__fast_reserve(table, &world->allocator,
                               (uint32_t)array_growth(table->capacity, table->count + more))) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->eased, min_u(more, world->manners.count));
}

// The mode that overrides an agent's route, or MODE_ON_LEGS if nothing does.
static AgentMode agent_overriding_mode(const wend_world* world, const Agent* agent, bool follows) {
    if (agent->interrupts.trapped) {
        return MODE_TRAPPED;
    }
    if (outing_is_seated(entity_outing(world, agent->progress.slot))) {
        return MODE_SEATED;
    }
    if (agent->interrupts.transit.link.id != 0) {
        return MODE_ON_LINK;
    }
    if (agent->interrupts.pushed) {
        return MODE_PUSHED;
    }
    return follows && !agent->interrupts.paused && entity_pursuit(world, agent->progress.slot) != NULL ? MODE_PURSUING
                                                                                                       : MODE_ON_LEGS;
}

// Keeps only what outlasts a new path: how long other NPCs have held the agent up, its place in the queue for a link,
// and its post if it is still to stand.
static void avoid_state_interrupt(AvoidState* avoid, bool stands, bool avoids) {
    const Watchdog watchdog = avoid->watchdog;
    const float turn_seconds = avoids && !stands && avoid_state_waits_for_link(avoid) ? avoid->turn_seconds : 0;
    if (stands) {
        *avoid = avoid->posted ? (AvoidState){.post = avoid->post, .heading = avoid->heading, .posted = true}
                               : (AvoidState){0};
    } else if (avoid->jam_seconds > 0 && avoid->clear_seconds < HELD_UP_SECONDS) {
        *avoid = (AvoidState){.jam_seconds = avoid->jam_seconds,
                              .strain_seconds = avoid->strain_seconds,
                              .deadlock_seconds = avoid->deadlock_seconds,
                              .passing = avoid->passing,
                              .since = avoid->since};
    } else {
        *avoid = (AvoidState){0};
    }
    avoid->watchdog = stands ? (Watchdog){0} : watchdog;
    avoid->turn_seconds = turn_seconds;
}

// Whether an agent can go on along its leg from where it is, and as it moves.
static bool agent_keeps_leg(const wend_world* world, const Agent* agent, bool noclip, LegState* state) {
    const uint32_t slot = agent->progress.slot;
    double tempo = 0;
    return (progress_leg(world, &agent->progress)->flags & (LEG_INVALID | LEG_INVALIDATING)) == 0 &&
           !avoid_state_waits_for_link(&agent->avoid) && entity_outing(world, slot) == NULL &&
           wend__agent_is_on_leg(world, agent, !noclip, state) &&
           (entity_gait(world, slot) == NULL || (wend__agent_find_tempo(world, agent, state->remaining, &tempo) &&
                                                 wend__agent_is_ready(world, agent, state->remaining)));
}

static bool agent_has_to_brake(const wend_world* world, const Agent* agent) {
    return entity_gait(world, agent->progress.slot) != NULL && (agent->velocity.x != 0 || agent->velocity.z != 0);
}

bool wend__placement_prepare(wend_world* world, const Agent* given, wend_flags flags, Placement* placement) {
    const bool noclip = (flags & WEND_NOCLIP) != 0;
    const bool follows = (flags & WEND_WAYPOINTS) != 0;
    *placement = (Placement){.agent = *given, .group = GROUP_WALKERS, .was_waiting = given->mode == MODE_AWAITING_PATH};
    Agent* agent = &placement->agent;
    Progress* progress = &agent->progress;
    agent_set_mode(agent, agent_overriding_mode(world, agent, follows), BY_UPDATE);
    agent->stuck_ticks = 0;
    avoid_state_interrupt(&agent->avoid, follows && agent_stands_by(agent), follows && (flags & WEND_AVOID) != 0);
    agent->wanted = follows ? (wend_vec3){0} : agent->wanted;
    progress->leg += progress->track != NO_INDEX && leg_is_link(progress_leg(world, progress));
    if (agent->interrupts.paused || agent->mode != MODE_ON_LEGS) {
        return wend__group_reserve(world, GROUP_WALKERS, 1);
    }
    if (follows && progress->track != NO_INDEX) {
        if (agent_keeps_leg(world, agent, noclip, &placement->state)) {
            const bool is_fast = noclip && agent_keeps_clock(world, agent, placement->state.remaining);
            placement->group = is_fast ? GROUP_FAST : GROUP_WALKERS;
            if (noclip && !is_fast && progress_navgrid(world, progress) != NULL) {
                agent->mover.footing = FOOTING_GROUND;
            }
            agent->blockage.door.id = 0;
            agent->blockage.reroute_pending = false;
        } else {
            progress_pass_on(world, progress); // a new entity may start on a transfer
            agent_set_mode(agent, MODE_AWAITING_PATH, BY_UPDATE);
        }
    } else if (noclip && !follows) {
        placement->group = GROUP_DRIFTERS;
        agent->mover = (Mover){.feet = agent->mover.feet};
    } else if (noclip && agent->mover.footing != FOOTING_AIR && !agent_has_to_brake(world, agent)) {
        placement->group = GROUP_DRIFTERS;
    } else if (!follows) {
        placement->group = GROUP_SLIDERS;
    }
    return wend__group_reserve(world, placement->group, 1) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots,
                              agent->mode == MODE_AWAITING_PATH && !placement->was_waiting);
}

// An odometer counts to the end of the leg on the fast path, and to the feet off it.
static void fast_enter(wend_world* world, const Placement* placement) {
    WEND_ASSERT(placement->agent.mode == MODE_ON_LEGS);
    const uint32_t row = wend__fast_add(world, &placement->agent.progress);
    Progress* progress = &world->fast.progress[row];
    wend__clock_set_state(world, progress, placement->state, world->time);
    wend__fast_refresh(world, row);
    if (row < world->eased.count) {
        const Leg* leg = progress_leg(world, progress);
        const double remaining = wend__clock_get_state(world, progress, world->time).remaining;
        uint64_t* walked = entity_odometer(world, progress->slot);
        if (walked != NULL) {
            *walked += leg_odometer_left(leg, remaining);
        }
        if (leg->kind == LEG_CURVE) {
            progress_turn(world, progress, world->time, leg_heading(leg, remaining));
        }
    }
}

void wend__placement_commit(wend_world* world, const Placement* placement) {
    const Agent* agent = &placement->agent;
    world->order++;
    if (agent->mode == MODE_AWAITING_PATH && !placement->was_waiting) {
        request_push(&world->queue, agent->progress.slot, NULL);
    } else if (agent->mode != MODE_AWAITING_PATH && placement->was_waiting) {
        request_cancel(&world->queue, NULL);
    }
    if (placement->group == GROUP_FAST) {
        fast_enter(world, placement);
    } else {
        Agents* agents = &world->agents[placement->group];
        WEND_ASSERT(agents->count < agents->capacity);
        entity_set_row(world, agent->progress.slot, placement->group, agents->count);
        row_set_sleep(world, placement->group, agents->count, SLEEP_AWAKE);
        agents->items[agents->count++] = *agent;
        observe_entity(world, agent->progress.slot);
    }
    watch_entity(world, agent->progress.slot);
    // A door opens for a halt in the next step, which can report it.
    if (agent->progress.track != NO_INDEX && progress_leg(world, &agent->progress)->kind != LEG_HALT) {
        wend__entity_hold_doors(world, agent->progress.slot, world->time - LONGEST_SWING, NULL);
    }
    if (world->overlay->props.opening_count > 0 && agent->mode == MODE_AWAITING_PATH) {
        wend__agent_open_doors(world, entity_agent(world, agent->progress.slot), world->time - LONGEST_SWING, NULL);
    }
}

static void entity_leave_group(wend_world* world, uint32_t slot) {
    world->order++;
    const Group group = entity_group(world, slot);
    const uint32_t row = entity_row(world, slot);
    if (group == GROUP_FAST) {
        if (entity_odometer(world, slot) != NULL) {
            *entity_odometer(world, slot) = entity_walked(world, slot);
        }
        wend__fast_remove(world, row);
        return;
    }
    Agents* agents = &world->agents[group];

    agents->items[row] = agents->items[--agents->count];
    row_set_sleep(world, group, row, row_sleep(world, group, agents->count));
    entity_set_row(world, agents->items[row].progress.slot, group, row);
}

void wend__agent_remove(wend_world* world, uint32_t slot) {
    const uint32_t track = entity_progress(world, slot)->track;
    entity_leave_group(world, slot);
    if (track != NO_INDEX && world_track(world, track)->kind == TRACK_JOIN) {
        wend__track_free(world, track);
    }
}

// A way round a plug may end short, such as at a shut door, where the agent searches again. On the fast path it would
// forget the plug, and that search would lead it back there.
static bool agent_must_remember_plugs(const wend_world* world, const Agent* agent) {
    const Track* track = world_track(world, agent->progress.track);
    return agent->blockage.plugged && track->kind == TRACK_JOIN && leg_is_invalid(course_last_leg(&track->course));
}

void wend__agent_store_as(wend_world* world, const Agent* agent, AgentMode mode, ModeCause cause,
                          const LegState* on_leg) {
    const uint32_t slot = agent->progress.slot;
    Placement placement = {.agent = *agent, .group = GROUP_WALKERS, .was_waiting = agent->mode == MODE_AWAITING_PATH};
    agent_set_mode(&placement.agent, mode, cause);
    // A damaged snapshot may have an agent on its way without WEND_WAYPOINTS.
    if (on_leg != NULL && entity_has_flag(world, slot, WEND_NOCLIP) && entity_has_flag(world, slot, WEND_WAYPOINTS) &&
        agent_keeps_clock(world, agent, on_leg->remaining) && !agent_must_remember_plugs(world, agent)) {
        placement.group = GROUP_FAST;
        placement.state = *on_leg;
    }
    entity_leave_group(world, slot);
    wend__placement_commit(world, &placement);
}

void wend__fast_entity_reflag(wend_world* world, uint32_t slot, wend_flags flags) {
    const Progress progress = *entity_progress(world, slot);
    const double remaining = wend__clock_get_state(world, &progress, world->time).remaining;
    entity_leave_group(world, slot);
    entity_keep_flags(&world->entities.items[slot], flags);
    wend__fast_refresh(world, wend__fast_add(world, &progress));
    if (entity_odometer(world, slot) != NULL) {
        *entity_odometer(world, slot) += leg_odometer_left(progress_leg(world, &progress), remaining);
    }
}

void wend__agent_await_path(wend_world* world, const Agent* agent) {
    Placement placement = {.agent = *agent, .group = GROUP_WALKERS, .was_waiting = agent->mode == MODE_AWAITING_PATH};
    agent_set_mode(&placement.agent, MODE_AWAITING_PATH, BY_UPDATE);
    placement.agent.wanted = (wend_vec3){0};
    wend__agent_remove(world, agent->progress.slot);
    wend__placement_commit(world, &placement);
}

bool wend__world_reserve_stores(wend_world* world, uint32_t count) {
    bool ok = ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, count) &&
              ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, world->listener_count > 0 ? count : 0);
    for (Group group = GROUP_WALKERS; group <= GROUP_FAST && ok && count > 0; group++) {
        // NPCs that leave the fast path go to the walkers.
        const uint32_t agents = world->entity_pool.used - world->fast.count;
        ok = wend__group_reserve(world, group,
                                 (group == GROUP_WALKERS ? count : min_u(count, agents)) + (group != GROUP_FAST));
    }
    return ok;
}

bool wend__agent_update_mode(wend_world* world, uint32_t slot) {
    const Agent agent = wend__agent_load(world, slot);
    return wend__agent_store(world, &agent, world->entities.items[slot].flags);
}

bool wend__agent_store(wend_world* world, const Agent* agent, wend_flags flags) {
    Placement placement;
    if (!wend__placement_prepare(world, agent, flags, &placement)) {
        return false;
    }
    // An agent that has been put somewhere else belongs there now.
    placement.agent.avoid.posted =
        placement.agent.avoid.posted &&
        vec_distance(agent->mover.feet, entity_agent(world, agent->progress.slot)->mover.feet) == 0;
    wend__agent_remove(world, agent->progress.slot);
    entity_keep_flags(&world->entities.items[agent->progress.slot], flags);
    wend__placement_commit(world, &placement);
    return true;
}
