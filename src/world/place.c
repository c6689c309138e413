#include "world/place.h"

#include "world/tracks.h"

Agent wend_entity_lift(const wend_world* world, uint32_t slot) {
    Agent agent;
    if (entity_group(world, slot) == GROUP_FAST) {
        agent = (Agent){.progress = *entity_progress(world, slot)};
        const LegState state = wend_clock_get_state(world, &agent.progress, world->time);
        agent.mover.feet = leg_point(progress_leg(world, &agent.progress), state.remaining);
        agent.velocity = world->fast.lanes.velocities[entity_row(world, slot)];
        agent.progress.wait_end = state.wait_end;
    } else {
        agent = *entity_agent(world, slot);
    }
    Progress* progress = &agent.progress;
    if (progress_route_track(world, progress) != progress->track) {
        const Track* join = &world->tracks.items[progress->track];
        progress->wait_end = join->not_before;
        progress->leg = join->onto_leg;
        progress->track = join->onto;
    }
    return agent;
}

bool wend_agent_is_on_leg(const wend_world* world, const Agent* agent, bool in_plan, LegState* state) {
    const Leg* leg = progress_leg(world, &agent->progress);
    const Vec feet = agent->mover.feet;
    const Vec weights = {1, in_plan ? 0 : 1, 1};
    const Vec direction = {leg->direction.x, leg->direction.y * weights.y, leg->direction.z};
    const double squared = vec_dot(direction, direction);
    const double remaining = squared > 0 ? vec_dot(vec_sub(vec_from(leg->end), feet), direction) / squared : 0;
    *state = (LegState){clamp_d(remaining, 0, leg_length(leg)), agent->progress.wait_end};
    const Vec off = vec_sub(leg_point(leg, state->remaining), feet);
    const Gauge* gauge = progress_gauge(world, &agent->progress);
    const double near = gauge->skin / 2 + vec_rounding(feet);
    return plan_length(plan_of(off)) <= near && fabs(off.y) <= (in_plan ? gauge->step + gauge->tolerance : near);
}

bool wend_group_reserve(wend_world* world, Group group, uint32_t more) {
    if (group != GROUP_FAST) {
        return ARRAY_RESERVE_MORE(&world->allocator, world->agents[group], more);
    }
    FastTable* table = &world->fast;
    return table->count + more <= table->capacity ||
           wend_fast_reserve(table, &world->allocator, (uint32_t)array_growth(table->capacity, table->count + more));
}

bool wend_placement_prepare(wend_world* world, const Agent* agent, wend_flags flags, Placement* placement) {
    const bool noclip = (flags & WEND_NOCLIP) != 0;
    const bool follows = (flags & WEND_WAYPOINTS) != 0;
    *placement = (Placement){.agent = *agent, .group = follows || agent->paused ? GROUP_WALKERS : GROUP_SLIDERS};
    placement->agent.hindrance = HINDRANCE_NONE;
    placement->agent.stuck = 0;
    if (agent->paused) {
        return wend_group_reserve(world, GROUP_WALKERS, 1);
    }
    if (follows && agent->progress.track != NO_INDEX) {
        if (wend_agent_is_on_leg(world, agent, !noclip, &placement->state)) {
            placement->group = noclip ? GROUP_FAST : GROUP_WALKERS;
        } else {
            placement->agent.hindrance = HINDRANCE_QUEUED;
            placement->enqueue = agent->hindrance != HINDRANCE_QUEUED; // a new order keeps its place
        }
    } else if (noclip) {
        placement->group = GROUP_DRIFTERS;
        placement->agent.mover = (Mover){.feet = agent->mover.feet};
    }
    return wend_group_reserve(world, placement->group, 1) &&
           ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, placement->enqueue);
}

void wend_placement_commit(wend_world* world, const Placement* placement) {
    const Agent* agent = &placement->agent;
    world->order++;
    if (placement->enqueue) {
        world->queue.slots.items[world->queue.slots.count++] = agent->progress.slot;
    }
    if (placement->group == GROUP_FAST) {
        const uint32_t row = world->fast.count++;
        entity_file(world, agent->progress.slot, GROUP_FAST, row);
        world->fast.progress[row] = agent->progress;
        wend_clock_set_state(world, &world->fast.progress[row], placement->state, world->time);
        wend_fast_refresh(world, row);
    } else {
        Agents* agents = &world->agents[placement->group];
        entity_file(world, agent->progress.slot, placement->group, agents->count);
        agents->items[agents->count++] = *agent;
        world->queue.waiting += agent->hindrance == HINDRANCE_QUEUED;
    }
}

void wend_entity_unfile(wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    if (progress->track != NO_INDEX && world->tracks.items[progress->track].kind == TRACK_JOIN) {
        wend_track_free(world, progress->track);
    }
    world->order++;
    const Group group = entity_group(world, slot);
    const uint32_t row = entity_row(world, slot);
    if (group == GROUP_FAST) {
        wend_fast_remove(world, row);
        return;
    }
    Agents* agents = &world->agents[group];
    world->queue.waiting -= agents->items[row].hindrance == HINDRANCE_QUEUED;
    agents->items[row] = agents->items[--agents->count];
    entity_file(world, agents->items[row].progress.slot, group, row);
}

bool wend_entity_refile(wend_world* world, const Agent* agent, wend_flags flags) {
    Placement placement;
    if (!wend_placement_prepare(world, agent, flags, &placement)) {
        return false;
    }
    wend_entity_unfile(world, agent->progress.slot);
    wend_placement_commit(world, &placement);
    world->entities.items[agent->progress.slot].flags = (uint8_t)flags;
    return true;
}
