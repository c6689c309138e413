// What a change does to one entity.
#include "change/change.h"
#include "change/decks.h"
#include "collide/ground.h"
#include "entity/eject.h"
#include "world/members.h"
#include "world/tracks.h"

bool wend__body_leans_on(const wend_world* world, const BodyMetrics* metrics, Vec feet, Shapes shapes) {
    const Range axis = {-metrics->step, metrics->axis_high};
    const Range heights = {feet.y - metrics->tolerance, feet.y + metrics->tolerance};
    Hit ground;
    return wend__shapes_near_way(shapes, feet, feet, axis, metrics->radius + metrics->skin) &&
           !wend__ground_beneath(level_shapes(world->level), vec2_xz(feet), heights, metrics->min_normal_y, &ground);
}

static bool body_loses_ground(const wend_world* world, const BodyMetrics* metrics, Vec feet, const Change* change) {
    return change->leaving != NULL && wend__body_leans_on(world, metrics, feet, level_shapes(change->leaving));
}

static bool transit_is_cut(const wend_world* world, const Agent* agent, const Change* change) {
    const Transit* transit = &agent->interrupts.transit;
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const Vec to = vec_from(transit->arc.to);
    if (change->arriving != NULL) {
        const Shapes shapes = level_shapes(change->arriving);
        if (wend__body_is_in_way(metrics, to, shapes) || transit_is_near(world, &agent->progress, transit, shapes)) {
            return true;
        }
    }
    const uint32_t link = change->platform.id != 0 ? pool_find(&world->overlay->link_pool, transit->link.id) : NO_INDEX;
    if (link != NO_INDEX && world->overlay->links.items[link].platform.id == change->platform.id) {
        return true;
    }
    return body_loses_ground(world, metrics, to, change);
}

// Leaves an agent to the mover until it has come to rest.
static void agent_let_fall(Agent* agent) {
    agent->interrupts.transit = (Transit){0};
    agent->mover.footing = FOOTING_AIR;
    agent->interrupts.pushed = true;
}

// Takes an agent along with the obstacle that it stands on. False if it stands elsewhere, or there is no room.
static bool agent_go_with_carrier(const wend_world* world, Agent* agent, const Change* change) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const Prop* before = change->carrier;
    if (before == NULL || agent->interrupts.transit.link.id != 0 ||
        !wend__mover_stands_on(&agent->mover, world->level, metrics, level_shapes(before->placed))) {
        return false;
    }
    const Prop* after = &world->overlay->props.items.items[change->prop];
    const Vec local = wend__prop_transform(before->position, before->rotation, agent->mover.feet, true);
    const Vec feet = wend__prop_transform(after->position, after->rotation, local, false);
    if (wend__body_is_in_way(metrics, feet, level_shapes(world->level)) || !vec_within(feet, WEND_MAX_COORDINATE)) {
        return false;
    }
    const bool tilts = before->rotation.x != after->rotation.x || before->rotation.z != after->rotation.z;
    agent->mover = (Mover){feet, 0, tilts ? FOOTING_UNKNOWN : FOOTING_GROUND};
    return true;
}

void wend__entity_leave_seat(wend_world* world, uint32_t slot) {
    if (outing_sits(entity_outing(world, slot))) {
        wend__entity_end_outing(world, slot);
        RESERVED(wend__agent_update_mode(world, slot));
    }
}

void wend__change_apply_to_entity(wend_world* world, uint32_t slot, const Change* change) {
    const Outing* outing = entity_outing(world, slot);
    if (outing_is_seated(outing) && body_loses_ground(world, progress_metrics(world, entity_progress(world, slot)),
                                                      vec_from(outing->floor), change)) {
        wend__entity_leave_seat(world, slot);
    }
    const bool invalidated =
        wend__entity_has_invalidating_leg(world, slot) ||
        (entity_awaits_ride(world, slot) && transit_is_cut(world, entity_agent(world, slot), change));
    Agent agent = wend__agent_load(world, slot);
    if (!wend__agent_is_solid(world, &agent, world->entities.items[slot].flags) || agent.interrupts.trapped) {
        return;
    }
    if (invalidated && change->arriving != NULL && entity_is_on_join(world, slot)) {
        agent.blockage.reroute_pending = true;
        agent.blockage.door = change->door;
    }
    const BodyMetrics* metrics = progress_metrics(world, &agent.progress);
    const bool carried = agent_go_with_carrier(world, &agent, change);
    const bool falls = carried ? false
                       : agent.interrupts.transit.link.id != 0
                           ? transit_is_cut(world, &agent, change)
                           : body_loses_ground(world, metrics, agent.mover.feet, change);
    if (falls) {
        agent_let_fall(&agent);
    }
    const bool in_way = change->arriving != NULL && change->subject != SUBJECT_SHAFT &&
                        agent.interrupts.transit.link.id == 0 &&
                        wend__agent_eject(world, &agent, level_shapes(change->arriving));
    if (invalidated || carried || falls || in_way) {
        agent_halt(world, &agent);
        agent.velocity = falls || in_way ? (wend_vec3){0} : agent.velocity;
        RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
    }
    if (in_way) {
        wend__agent_report_ejection(world, &agent, change->door, change->obstacle);
    }
}

void wend__entity_try_escape(wend_world* world, uint32_t slot) {
    if (entity_group(world, slot) == GROUP_FAST || !entity_agent(world, slot)->interrupts.trapped) {
        return;
    }
    Agent agent = wend__agent_load(world, slot);
    const bool in_way = wend__agent_put(world, &agent, world->entities.items[slot].flags, agent.mover);
    if (in_way && agent.interrupts.trapped) {
        return;
    }

    agent_let_fall(&agent);
    RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
    if (in_way) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
}

void wend__change_apply_to_pursuit(wend_world* world, Pursuit* pursuit, const Change* change) {
    Agent* agent = entity_agent(world, pursuit->slot);
    const BodyMetrics* metrics = &world_navgrid(world, pursuit->navgrid)->metrics;
    Vec from = agent->mover.feet;
    if (agent->stride != STRIDE_NONE) {
        const wend_bounds leg =
            bounds_of_segment(from, agent->stride == STRIDE_RUNS ? vec_from(pursuit->leg_end) : from,
                              metrics->headroom + metrics->step + 4 * metrics->radius);
        const bool is_near = (change->arriving != NULL && bounds_overlap(&leg, &change->arriving->bounds)) ||
                             (change->leaving != NULL && bounds_overlap(&leg, &change->leaving->bounds)) ||
                             (change->bans != 0 && bounds_overlap(&leg, &change->place));
        agent->stride = is_near ? STRIDE_NONE : agent->stride;
    }
    // A chaser's trail stops short of its goal.
    const uint32_t count = pursuit->trail_count + (pursuit->trail_count > 0 && pursuit->end == TRAIL_GOAL);
    for (uint32_t i = 0; i < count && change->arriving != NULL; i++) {
        const Vec to = vec_from(i < pursuit->trail_count ? pursuit->trail[i].at : pursuit->planned_for);
        if (wend__shapes_near_way(level_shapes(change->arriving), from, to, metrics_door_axis(metrics),
                                  metrics_way_radius(metrics))) {
            pursuit->trail_count = 0;
            pursuit->end = TRAIL_NONE;
            agent->stride = STRIDE_NONE;
            agent->blockage.reroute_pending = true;
            agent->blockage.door = change->door;
            return;
        }
        from = to;
    }
}
