#include "entity/eject.h"

#include "collide/cast.h"
#include "collide/ground.h"

enum {
    EJECT_DIRECTIONS = 16,
    EJECT_STRIDES = 160,  // of half a radius each
    SIGHTED_STRIDES = 16, // within which a place on the same side of the walls is preferred
    ROOMY_STRIDES = 3,    // further strides, to get clear enough to be on the navgrid
};

static bool body_touches(const BodyMetrics* metrics, Vec feet, Shapes shapes, double radius) {
    return wend__shapes_near_way(shapes, feet, feet, (Range){metrics->axis_low, metrics->axis_high}, radius);
}

static bool shapes_cover_feet(const BodyMetrics* metrics, Vec feet, Shapes shapes, Hit* top) {
    const Range heights = {feet.y + metrics->tolerance / 2, feet.y + metrics->axis_low};
    return wend__ground_beneath(shapes, vec2_xz(feet), heights, 0, top);
}

bool wend__body_is_in_way(const BodyMetrics* metrics, Vec feet, Shapes shapes) {
    Hit top;
    return body_touches(metrics, feet, shapes, metrics_overlap_radius(metrics)) ||
           shapes_cover_feet(metrics, feet, shapes, &top);
}

static bool place_is_free(const wend_world* world, const BodyMetrics* metrics, Vec feet, Shapes shapes) {
    return !wend__body_is_in_way(metrics, feet, shapes) &&
           !body_touches(metrics, feet, level_shapes(world->level), metrics_overlap_radius(metrics));
}

static bool mover_has_footing(const wend_world* world, const BodyMetrics* metrics, const Mover* mover) {
    Hit ground;
    const Range heights = {mover->feet.y - metrics->tolerance, mover->feet.y + metrics->tolerance};
    return mover->footing == FOOTING_AIR || wend__ground_beneath(level_shapes(world->level), vec2_xz(mover->feet),
                                                                 heights, metrics->min_normal_y, &ground);
}

static bool feet_are_near_ground(const wend_world* world, const BodyMetrics* metrics, Vec feet) {
    const Shapes shapes = level_shapes(world->level);
    const Range heights = {feet.y - metrics->step, feet.y + metrics->step};
    Hit ground;
    return wend__ground_beneath(shapes, vec2_xz(feet), heights, metrics->min_normal_y, &ground) ||
           wend__ground_beside(shapes, vec2_xz(feet), metrics->radius, heights, metrics->min_normal_y, &ground.point);
}

static Vec2 eject_stride(const BodyMetrics* metrics, uint32_t way) {
    return vec2_scale(wend__angle_direction(way * 360.0 / EJECT_DIRECTIONS), metrics->radius / 2);
}

// Moves half a radius in one of the directions. False if the mover could not go on, or left the ground.
static bool mover_stride(Mover* mover, const wend_world* world, const BodyMetrics* metrics, uint32_t way) {
    const Mover before = *mover;
    const Vec2 move = eject_stride(metrics, way);
    wend__mover_move(mover, world->level, metrics, move, 0, 0);
    return (mover->footing == FOOTING_GROUND || before.footing == FOOTING_AIR) &&
           vec2_dot(vec2_xz(vec_sub(mover->feet, before.feet)), move) > 0.1 * vec2_dot(move, move);
}

// Walks in all directions by turns, so the first free place that is found is the nearest.
static bool mover_find_way_out(Mover* mover, const wend_world* world, const BodyMetrics* metrics, Shapes shapes) {
    Mover tries[EJECT_DIRECTIONS];
    uint32_t going = (1U << EJECT_DIRECTIONS) - 1;
    const bool is_in_air = mover->footing == FOOTING_AIR ||
                           (mover->footing == FOOTING_UNKNOWN && !feet_are_near_ground(world, metrics, mover->feet));
    for (uint32_t way = 0; way < EJECT_DIRECTIONS; way++) {
        tries[way] = (Mover){mover->feet, 0, is_in_air ? FOOTING_AIR : FOOTING_GROUND};
    }
    for (uint32_t i = 0; i < EJECT_STRIDES * EJECT_DIRECTIONS && going != 0; i++) {
        const uint32_t way = i % EJECT_DIRECTIONS;
        Mover* trial = &tries[way];
        if ((going >> way & 1U) == 0 || !mover_stride(trial, world, metrics, way)) {
            going &= ~(1U << way);
        } else if (place_is_free(world, metrics, trial->feet, shapes) && mover_has_footing(world, metrics, trial)) {
            *mover = *trial;
            for (uint32_t k = 0;
                 k < ROOMY_STRIDES && body_touches(metrics, mover->feet, shapes, 2 * metrics->radius) &&
                 mover_stride(trial, world, metrics, way) && place_is_free(world, metrics, trial->feet, shapes) &&
                 mover_has_footing(world, metrics, trial);
                 k++) {
                *mover = *trial;
            }
            return true;
        }
    }
    return false;
}

bool wend__agent_is_solid(const wend_world* world, const Agent* agent, wend_flags flags) {
    if (outing_is_seated(entity_outing(world, agent->progress.slot))) {
        return false;
    }
    return (flags & WEND_NOCLIP) == 0 ||
           ((flags & WEND_WAYPOINTS) != 0 &&
            (agent->progress.track == NO_INDEX || progress_navgrid(world, &agent->progress) != NULL ||
             entity_pursuit(world, agent->progress.slot) != NULL));
}

bool wend__agent_eject(const wend_world* world, Agent* agent, Shapes shapes) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    Mover* mover = &agent->mover;
    if (!wend__body_is_in_way(metrics, mover->feet, shapes)) {
        return false;
    }
    agent->interrupts.shove = (Vec2){0};
    Hit top;
    if (shapes_cover_feet(metrics, mover->feet, shapes, &top) && top.point.y <= mover->feet.y + metrics->step &&
        top.normal.y >= metrics->min_normal_y && place_is_free(world, metrics, top.point, shapes)) {
        *mover = (Mover){.feet = top.point, .footing = FOOTING_GROUND};
        agent->interrupts.trapped = false;
    } else {
        agent->interrupts.trapped = !mover_find_way_out(mover, world, metrics, shapes);
    }
    return true;
}

// Where a body is free at a point in XZ: on the ground within `rise` above and a step below the feet, or else in the
// air at their height, over some ground. The footing is FOOTING_UNKNOWN if it is not free.
static Mover place_try(const wend_world* world, const BodyMetrics* metrics, Vec feet, double rise) {
    const Range heights = {-2.0 * WEND_MAX_COORDINATE, feet.y + rise};
    Hit ground;
    if (!wend__ground_beneath(level_shapes(world->level), vec2_xz(feet), heights, metrics->min_normal_y, &ground)) {
        return (Mover){0};
    }
    const bool stands = ground.point.y >= feet.y - metrics->step;
    const Mover mover = {stands ? ground.point : feet, 0, stands ? FOOTING_GROUND : FOOTING_AIR};
    return place_is_free(world, metrics, mover.feet, level_shapes(world->level)) ? mover : (Mover){0};
}

// The same for a point that the body is to be moved to. With `seen_from`, no wall may lie between the two.
static Mover place_try_in_sight(const wend_world* world, const BodyMetrics* metrics, Vec feet, double rise,
                                const Vec* seen_from) {
    const Mover mover = place_try(world, metrics, feet, rise);
    Hit hit;
    return mover.footing != FOOTING_UNKNOWN && seen_from != NULL &&
                   wend__cast_ray(level_shapes(&world->overlay->props.bare), vec_raise(*seen_from, metrics->axis_low),
                                  vec_raise(mover.feet, metrics->axis_low), &hit)
               ? (Mover){0}
               : mover;
}

// A body in the level cannot walk out, so this looks in ever wider rings, and as far upward. A place on the ground is
// worth a few more strides than one in the air.
static bool mover_search_rings(Mover* mover, const wend_world* world, const BodyMetrics* metrics, bool in_sight) {
    const Vec feet = mover->feet;
    const Vec* from = in_sight ? &feet : NULL;
    Mover best = {0};
    for (uint32_t ring = 0, end = in_sight ? SIGHTED_STRIDES : EJECT_STRIDES;
         ring < end && best.footing != FOOTING_GROUND; ring++) {
        Mover found = place_try_in_sight(world, metrics, feet, ring * metrics->radius / 2, from);
        for (uint32_t way = 0; way < EJECT_DIRECTIONS && found.footing != FOOTING_GROUND; way++) {
            const Vec2 aside = vec2_scale(eject_stride(metrics, way), ring);
            const Mover trial =
                place_try_in_sight(world, metrics, vec_add(feet, (Vec){aside.x, 0, aside.z}), metrics->step, from);
            found = trial.footing == FOOTING_GROUND || found.footing == FOOTING_UNKNOWN ? trial : found;
        }
        end = best.footing == FOOTING_UNKNOWN && found.footing == FOOTING_AIR ? ring + 1 + ROOMY_STRIDES : end;
        best = found.footing == FOOTING_GROUND || best.footing == FOOTING_UNKNOWN ? found : best;
    }
    if (best.footing == FOOTING_UNKNOWN || !vec_within(best.feet, WEND_MAX_COORDINATE)) {
        return false;
    }
    *mover = (Mover){.feet = best.feet, .rise = mover->rise};
    return true;
}

// A body whose axis is clear only brushes the walls, and stays on its own side of them if there is room nearby.
static bool mover_leave_level(Mover* mover, const wend_world* world, const BodyMetrics* metrics) {
    const bool brushes =
        !body_touches(metrics, mover->feet, level_shapes(&world->overlay->props.bare), 5 * metrics->skin);
    return (brushes && mover_search_rings(mover, world, metrics, true)) ||
           mover_search_rings(mover, world, metrics, false);
}

static bool agent_is_on_proven_leg(const wend_world* world, const Agent* agent) {
    if (progress_navgrid(world, &agent->progress) == NULL || entity_pursuit(world, agent->progress.slot) != NULL) {
        return false;
    }
    const Leg* leg = progress_leg(world, &agent->progress);
    LegState state;
    return !leg_is_invalid(leg) && leg->kind != LEG_APPROACH && wend__agent_is_on_leg(world, agent, false, &state);
}

bool wend__agent_put(const wend_world* world, Agent* agent, wend_flags flags, Mover mover) {
    agent->mover = mover;
    agent->interrupts.trapped = false;
    if (world->level == NULL || !wend__agent_is_solid(world, agent, flags) || agent_is_on_proven_leg(world, agent)) {
        return false;
    }
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    if (body_touches(metrics, mover.feet, level_shapes(&world->overlay->props.bare), metrics_overlap_radius(metrics))) {
        agent->interrupts.trapped = !mover_leave_level(&agent->mover, world, metrics);
        return true;
    }
    return wend__agent_eject(world, agent, props_shapes(&world->overlay->props));
}

bool wend__agent_refit(const wend_world* world, Agent* agent, const BodyMetrics* before) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    if (metrics_equal(metrics, before)) {
        return false;
    }
    Transit* transit = &agent->interrupts.transit;
    if (transit->link.id != 0) {
        if (!transit_is_near(world, &agent->progress, transit, level_shapes(&world->overlay->props.bare)) &&
            !transit_is_near(world, &agent->progress, transit, props_still_shapes(&world->overlay->props))) {
            return false;
        }
        *transit = (Transit){0};
        agent->interrupts.pushed = true;
    }
    return wend__agent_put(world, agent, world->entities.items[agent->progress.slot].flags,
                           (Mover){.feet = agent->mover.feet, .rise = agent->mover.rise});
}

void wend__agent_report_ejection(wend_world* world, const Agent* agent, wend_door door, wend_obstacle obstacle) {
    const wend_event_kind kind = agent->interrupts.trapped ? WEND_EVENT_TRAPPED : WEND_EVENT_DISPLACED;
    wend__raise_event(world, agent->progress.slot, (wend_event){.kind = kind, .door = door, .obstacle = obstacle});
}

static bool agent_is_in_shape(const wend_world* world, const Agent* agent) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    return !agent->interrupts.trapped && agent->mode != MODE_SEATED && agent->interrupts.transit.link.id == 0 &&
           agent_link_leg(world, agent) == NULL &&
           body_touches(metrics, agent->mover.feet, level_shapes(world->level), metrics_overlap_radius(metrics));
}

void wend__agent_free(wend_world* world, uint32_t slot) {
    if (!agent_is_in_shape(world, entity_agent(world, slot))) {
        return;
    }
    const wend_flags flags = world->entities.items[slot].flags;
    Agent agent = wend__agent_load(world, slot);
    if (wend__agent_put(world, &agent, flags, agent.mover)) {
        RESERVED(wend__agent_store(world, &agent, flags));
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
}

bool wend__world_free_agents(wend_world* world) {
    for (uint32_t slot = 0; slot < world->entities.count && world->level != NULL; slot++) {
        if (pool_in_use(&world->entity_pool, slot) && entity_group(world, slot) != GROUP_FAST) {
            if (!wend__world_reserve_stores(world, 1)) {
                return false;
            }
            wend__agent_free(world, slot);
        }
    }
    return true;
}
