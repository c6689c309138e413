#include "move/doorways.h"

#include "route/refine.h"
#include "world/watch.h"

// How often an open door looks for who is still in it.
#define CHECK_TICKS (WEND_TICKS_PER_SECOND / 4)

// In radii: how far ahead a pursuer opens a door, and how near a body keeps one from shutting.
#define OPENING_REACH 1.5
#define HOLDING_REACH 1.2

static wend_ticks door_ticks(const Prop* door) {
    return wend_ticks_from_seconds(door->openers.seconds);
}

double wend__door_swing(const Prop* door, wend_ticks time) {
    if (!door->shut || door->swing.opener == 0) {
        return !door->shut;
    }
    const double share =
        door_ticks(door) > 0 ? clamp_d((double)(time - door->swing.began) / (double)door_ticks(door), 0, 1) : 1;
    return door->swing.held ? share : 1 - share;
}

static void door_set_held(wend_world* world, uint32_t slot, bool held, wend_ticks time, TaskOutput* output) {
    Props* props = &world->overlay->props;
    Prop* door = &props->items.items[slot];
    WEND_ASSERT(door->swing.held != held);
    const uint32_t opener = pool_find(&world->entity_pool, door->swing.opener);
    door->swing.held = held;
    wend__props_show(props, slot, !held);
    world->repairs.change_count++;
    if (output != NULL && opener != NO_INDEX) {
        wend__output_event(output, world, entity_progress(world, opener),
                           (wend_event){.time = time,
                                        .kind = held ? WEND_EVENT_DOOR_OPENING : WEND_EVENT_DOOR_SHUTTING,
                                        .door = {pool_handle(&props->pool, slot)}});
    }
}

// Takes the footing from those who stood on top of a door that has just opened.
static void door_drop_standers(wend_world* world, const Prop* door) {
    for (uint32_t i = world->fast.count; i < world->entity_pool.used; i++) {
        const Agent* agent = stored_agent(world, i);
        const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
        const wend_bounds reach = bounds_of_segment(agent->mover.feet, agent->mover.feet, metrics->radius);
        if (bounds_overlap(&reach, &door->placed->bounds) &&
            wend__mover_stands_on(&agent->mover, world->level, metrics, level_shapes(door->placed))) {
            entity_agent(world, agent->progress.slot)->mover.footing = FOOTING_AIR;
            entity_wake(world, agent->progress.slot);
        }
    }
}

// A door that is still swinging shut turns back from where it is.
static void door_open(wend_world* world, uint32_t slot, uint32_t opener, wend_ticks since, TaskOutput* output) {
    Prop* door = &world->overlay->props.items.items[slot];
    if (!door->swing.held) {
        door->swing.began = since - (wend_ticks)(wend__door_swing(door, since) * (double)door_ticks(door));
        door->swing.check_at = world->time + door_ticks(door);
        door->swing.opener = pool_handle(&world->entity_pool, opener);
        door_set_held(world, slot, true, since, output);
        door_drop_standers(world, door);
    }
}

static bool way_is_at_door(const Prop* door, const BodyMetrics* metrics, Vec from, Vec to, double radius) {
    const wend_bounds way = bounds_column(bounds_of_segment(from, to, radius));
    return bounds_overlap(&way, &door->placed->bounds) &&
           wend__shapes_near_way(level_shapes(door->placed), from, to, metrics_door_axis(metrics), radius);
}

// Null unless an entity follows a leg that holds doors.
static const Leg* entity_doorway_leg(const wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    const bool follows =
        entity_group(world, slot) == GROUP_FAST ||
        (progress->track != NO_INDEX && !entity_is_paused(world, slot) &&
         entity_has_flag(world, slot, WEND_WAYPOINTS) &&
         (entity_agent(world, slot)->mode == MODE_ON_LEGS || entity_agent(world, slot)->mode == MODE_AVOIDING));
    const Leg* leg = follows ? progress_leg(world, progress) : NULL;
    return leg != NULL && leg->doorway && !leg_is_invalid(leg) && progress_navgrid(world, progress) != NULL ? leg
                                                                                                            : NULL;
}

// Whether an entity is in a door, or will come to it before it next halts.
static bool entity_passes_door(const wend_world* world, uint32_t slot, const Leg* leg, const Prop* door) {
    const Progress* progress = entity_progress(world, slot);
    const Track* track = world_track(world, progress->track);
    const BodyMetrics* metrics = progress_metrics(world, progress);
    if (!prop_is_shut_door(door) || !prop_opens_for(door, track->filter)) {
        return false;
    }
    bool passes = leg->kind == LEG_MOVE ? way_is_at_door(door, metrics, vec_from(entity_position(world, slot)),
                                                         vec_from(leg->end), metrics->radius)
                                        : leg_meets_door(leg, door, track_navgrid(world, track));
    while (!passes && !leg_stands(leg) && ++leg <= course_last_leg(&track->course) && leg->doorway &&
           leg->kind != LEG_HALT) {
        passes = leg_meets_door(leg, door, track_navgrid(world, track));
    }
    return passes;
}

void wend__entity_hold_doors(wend_world* world, uint32_t slot, wend_ticks since, TaskOutput* output) {
    const Props* props = &world->overlay->props;
    const Leg* leg = props->opening_count > 0 ? entity_doorway_leg(world, slot) : NULL;
    for (uint32_t i = 0; leg != NULL && i < props->door_slots.count; i++) {
        if (!props_door(props, i)->swing.held && entity_passes_door(world, slot, leg, props_door(props, i))) {
            door_open(world, props->door_slots.items[i], slot, since, output);
        }
    }
}

// Where a pursuer will be if it must stop for a door. Any other agent only touches doors.
static Vec agent_reach_ahead(const wend_world* world, const Agent* agent) {
    const Pursuit* pursuit = agent->mode == MODE_PURSUING ? entity_pursuit(world, agent->progress.slot) : NULL;
    if (pursuit == NULL || pursuit->trail_count == 0) {
        return agent->mover.feet;
    }
    const Gait* gait = entity_gait(world, agent->progress.slot);
    const double metres = (OPENING_REACH - 1) * progress_metrics(world, &agent->progress)->radius +
                          (gait != NULL ? gait_braking_distance(gait, vec_length(vec_from(agent->velocity))) : 0);
    const Vec way = vec_sub(vec_from(pursuit->trail[0].at), agent->mover.feet);
    return vec_add_scaled(agent->mover.feet, way, metres / max_d(vec_length(way), metres));
}

static bool navgrid_has_zones_at(const wend_navgrid* grid, Vec point) {
    const double side = grid->cell * TILE_CELLS;
    const uint32_t tile = navgrid_tile_at(grid, floor_i(point.x / side), floor_i(point.z / side));
    return tile != NO_INDEX && navgrid_note(grid, tile)->zones.count > 0;
}

// By the filter of the path that it is on, or by its own.
static bool agent_may_open(const wend_world* world, const Agent* agent, const Prop* door) {
    const Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
    const Track* track = agent->progress.track != NO_INDEX ? world_track(world, agent->progress.track) : NULL;
    const uint32_t own = world->traits.items[agent->progress.slot].filter;
    return prop_opens_for(door, pursuit != NULL ? pursuit->filter
                                : track != NULL ? track->filter
                                                : 0) ||
           (own != 0 && prop_opens_for(door, own));
}

// An NPC that steers over the navgrid, or has lost its legs, has none to say when it comes to a door.
void wend__agent_open_doors(wend_world* world, Agent* agent, wend_ticks since, TaskOutput* output) {
    const uint32_t slot = agent->progress.slot;
    if (agent->mode == MODE_SEATED || agent->interrupts.trapped || !entity_has_flag(world, slot, WEND_WAYPOINTS)) {
        return;
    }
    const Pursuit* pursuit = entity_pursuit(world, slot);
    const Track* track = agent->progress.track != NO_INDEX ? world_track(world, agent->progress.track) : NULL;
    const wend_navgrid* grid = world_navgrid_if_any(world, pursuit != NULL ? pursuit->navgrid
                                                           : track != NULL ? track->navgrid
                                                                           : 0);
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const Vec ahead = agent_reach_ahead(world, agent);
    agent->blockage.opens_door = false;
    if (grid == NULL ||
        (track != NULL && !navgrid_has_zones_at(grid, agent->mover.feet) && !navgrid_has_zones_at(grid, ahead))) {
        return;
    }
    const Props* props = &world->overlay->props;
    for (uint32_t i = 0; i < props->door_slots.count; i++) {
        const Prop* door = props_door(props, i);
        if (prop_is_shut_door(door) && agent_may_open(world, agent, door) &&
            way_is_at_door(door, metrics, agent->mover.feet, ahead, metrics_overlap_radius(metrics))) {
            door_open(world, props->door_slots.items[i], slot, since, output);
            agent->blockage.opens_door |= agent->mode == MODE_PURSUING && wend__door_swing(door, world->time) < 1;
        }
    }
}

// An NPC that may not open a door waits right before it, and keeps it open only by being in it.
static bool agent_holds_door(const wend_world* world, const Agent* agent, const Prop* door) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const wend_flags flags = world->entities.items[agent->progress.slot].flags;
    if ((flags & (WEND_WAYPOINTS | WEND_NOCLIP)) == WEND_NOCLIP || agent->mode == MODE_SEATED) {
        return false;
    }
    const Vec feet = agent->mover.feet;
    return (flags & WEND_WAYPOINTS) != 0 && !agent_may_open(world, agent, door)
               ? way_is_at_door(door, metrics, feet, feet, metrics_overlap_radius(metrics))
               : way_is_at_door(door, metrics, feet, agent_reach_ahead(world, agent), HOLDING_REACH * metrics->radius);
}

// The slot of an entity that keeps a door open, or NO_INDEX.
static uint32_t door_find_holder(const wend_world* world, const Prop* door) {
    for (uint32_t i = 0; i < world->watched.count; i++) {
        const Leg* leg = entity_doorway_leg(world, world->watched.items[i]);
        if (leg != NULL && entity_passes_door(world, world->watched.items[i], leg, door)) {
            return world->watched.items[i];
        }
    }
    for (uint32_t i = world->fast.count; i < world->entity_pool.used; i++) {
        const Agent* agent = stored_agent(world, i);
        if (agent_holds_door(world, agent, door)) {
            return agent->progress.slot;
        }
    }
    return NO_INDEX;
}

static void door_check(wend_world* world, uint32_t slot, TaskOutput* output) {
    Prop* door = &world->overlay->props.items.items[slot];
    const uint32_t holder = door_find_holder(world, door);
    if (holder == NO_INDEX) {
        door->swing.began = world->time;
        door_set_held(world, slot, false, world->time, output);
        return;
    }
    door->swing.check_at = world->time + CHECK_TICKS;
    if (entity_has_flag(world, holder, WEND_WAYPOINTS)) {
        door->swing.opener = pool_handle(&world->entity_pool, holder);
    }
}

// When an entity began its halt before a door, as far as that is within a step.
static wend_ticks entity_halt_start(const wend_world* world, uint32_t slot, Interval interval) {
    const Progress* progress = entity_progress(world, slot);
    const Leg* leg = progress_leg(world, progress);
    if (leg->kind != LEG_HALT) {
        return interval.from;
    }
    const wend_ticks end = entity_group(world, slot) == GROUP_FAST
                               ? wend__clock_get_state(world, progress, world->time).wait_end
                               : progress->wait_end;
    const wend_ticks start = end - leg_duration(leg);
    return start < interval.from ? interval.from : start < interval.to ? start : interval.to;
}

void wend__doors_update(wend_world* world, Interval interval, TaskOutput* output) {
    for (uint32_t i = 0; i < world->watched.count; i++) {
        const uint32_t slot = world->watched.items[i];
        if (world->entity_links.items[slot].changed_leg && entity_progress(world, slot)->track != NO_INDEX) {
            wend__entity_hold_doors(world, slot, entity_halt_start(world, slot, interval), output);
        }
    }
    for (Group group = 0; group < GROUP_FAST; group++) {
        const Agents* agents = &world->agents[group];
        for (uint32_t row = 0; (row = group_next_awake(world, group, row, agents->count)) < agents->count; row++) {
            wend__agent_open_doors(world, &agents->items[row], world->time, output);
        }
    }
    const Props* props = &world->overlay->props;
    for (uint32_t i = 0; i < props->door_slots.count; i++) {
        if (props_door(props, i)->swing.held && props_door(props, i)->swing.check_at <= world->time) {
            door_check(world, props->door_slots.items[i], output);
        }
    }
}
