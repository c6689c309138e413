// Orders given to one entity on the fly.
#include "wend/orders.h"

#include "base/error.h"
#include "entity/eject.h"
#include "entity/look.h"
#include "entity/send.h"
#include "track/compile.h"
#include "track/places.h"
#include "wend/behaviour.h"
#include "world/check.h"
#include "world/members.h"
#include "world/rebake.h"

uint32_t wend__entity_choose_filter(const wend_world* world, uint32_t slot) {
    const uint32_t own = world->has_entity_links ? world->traits.items[slot].filter : 0;
    const uint32_t track = entity_progress(world, slot)->track;
    return own != 0 || track == NO_INDEX ? own : world_track(world, track)->filter;
}

// Whether a navgrid suits a body better than another, if both hold it: it is the body's own, or is smaller, or
// else asks for no higher step or steeper slope than the body has.
static bool navgrid_suits_better(const wend_navgrid* grid, const wend_navgrid* other, const wend_body* body) {
    if (bodies_equal(&grid->body, body) || bodies_equal(&other->body, body)) {
        return !bodies_equal(&other->body, body);
    }
    const bool is_easy = grid->body.step <= body->step && grid->body.slope <= body->slope;
    const bool other_is_easy = other->body.step <= body->step && other->body.slope <= body->slope;
    if (grid->metrics.radius != other->metrics.radius) {
        return grid->metrics.radius < other->metrics.radius;
    }
    return grid->metrics.headroom != other->metrics.headroom ? grid->metrics.headroom < other->metrics.headroom
                                                             : is_easy && !other_is_easy;
}

uint32_t wend__entity_choose_navgrid(const wend_world* world, uint32_t slot) {
    const uint32_t track = entity_progress(world, slot)->track;
    if (track != NO_INDEX && world_track(world, track)->navgrid != NO_INDEX) {
        return world_track(world, track)->navgrid;
    }
    const BodyEntry* own = &world->bodies.items[world->entities.items[slot].body];
    uint32_t best = NO_INDEX;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        const wend_navgrid* grid = world_navgrid(world, i);
        if (metrics_hold(&grid->metrics, &own->metrics) &&
            (best == NO_INDEX || navgrid_suits_better(grid, world_navgrid(world, best), &own->body))) {
            best = i;
        }
    }
    return best == NO_INDEX && world->navgrids.count > 0 ? 0 : best;
}

// An entity whose errand changes faster than its searches end gets a join to where the stop was. It keeps that join
// while the new stop is near the join's end, or it would never get going. False if it has no such join.
static bool entity_keep_join(wend_world* world, uint32_t slot, uint32_t root) {
    const Progress* progress = entity_progress(world, slot);
    Track* join = progress->track != NO_INDEX ? world_track(world, progress->track) : NULL;
    Track* errand = world_track(world, root);
    if (join == NULL || join->kind != TRACK_JOIN || join->goes_on || entity_outing(world, slot) != NULL ||
        !leg_is_invalid(&join->course.legs.items[join->course.legs.count - 1]) || join->filter != errand->filter ||
        join->navgrid != errand->navgrid || world_track(world, join->root)->kind != TRACK_ERRAND ||
        errand->kind != TRACK_ERRAND) {
        return false;
    }
    const Leg* last = &join->course.legs.items[join->course.legs.count - 1];
    const Vec end = vec_from(last->end);
    const double remaining =
        last->distance - progress_leg(world, progress)->distance +
        vec_distance(vec_from(progress_leg(world, progress)->end), wend__entity_copy(world, slot).mover.feet);
    if (vec_distance(end, vec_from(errand->course.legs.items[0].end)) > remaining / 2) {
        return false;
    }
    const uint32_t before = join->root;
    wend__members_leave(world, slot, before);
    wend__members_join(world, slot, root);
    join->root = join->onto = root;
    join->onto_leg = 0;
    errand->users++;
    errand->owner = slot;
    wend__track_release(world, before);
    return true;
}

// Moves the stop of an errand that has a spread to a place of the entity's own. False if memory ran out.
static bool errand_take_place(wend_world* world, uint32_t slot, uint32_t root) {
    const Track* errand = world_track(world, root);
    CourseStop* stop = errand->course.stops.items;
    if (stop->spread == 0) {
        return true;
    }
    const uint32_t present = entity_progress(world, slot)->track;
    const PlaceRequest request = {track_navgrid(world, errand), errand->filter, stop->middle, stop->spread, slot};
    if (!wend__places_list_claims(world, &request,
                                  present != NO_INDEX ? world_track(world, present)->root : NO_INDEX)) {
        return false;
    }
    wend__errand_move_stop(world, root, wend__place_choose(world, &request));
    stop->is_own = true;
    return true;
}

// With `unsnapped`, the errand heads for that point and not for its stop. It has no proof there, so the entity must
// search.
static wend_status entity_take_errand(wend_world* world, uint32_t slot, TrackKind kind, wend_stop stop,
                                      const wend_vec3* unsnapped, wend_error* error) {
    stop.hours = (wend_hours){0};
    const wend_route_def def = {.stops = &stop,
                                .stop_count = 1,
                                .mode = WEND_ROUTE_ONCE,
                                .filter = {wend__entity_choose_filter(world, slot)},
                                .deferred = true}; // it has no span to plan, but may wait for a sector
    uint32_t root = 0;
    const Checkpoint checkpoint = world_checkpoint(world);
    const wend_status status =
        wend__route_compile(world, &def, kind, wend__entity_choose_navgrid(world, slot), &root, error);
    if (status == WEND_OK && unsnapped != NULL) {
        wend__errand_move_stop(world, root, *unsnapped);
        Course* course = &world_track(world, root)->course;
        for (uint32_t i = 0; i < course->legs.count; i++) {
            course_invalidate_leg(course, i);
        }
    }
    if (status == WEND_OK &&
        !(errand_take_place(world, slot, root) &&
          (entity_keep_join(world, slot, root) || wend__entity_send(world, slot, (Sending){.root = root})))) {
        wend__track_free(world, root);
        return wend__world_keep_if_ok(world, checkpoint, FAIL_MEMORY(error));
    }
    return status;
}

wend_status wend__entity_run_errand(wend_world* world, uint32_t slot, TrackKind kind, wend_stop stop,
                                    wend_error* error) {
    return entity_take_errand(world, slot, kind, stop, NULL, error);
}

// Moves a stop that would snap to ground that an entity cannot reach, if ground that it can reach is near too.
static wend_stop stop_for_entity(const wend_world* world, uint32_t slot, wend_stop stop) {
    const wend_navgrid* grid = world_navgrid_if_any(world, wend__entity_choose_navgrid(world, slot));
    const Vec point = vec_from(stop.position);
    Location here;
    Location there;
    if (grid != NULL && wend__navgrid_locate_past_doors(grid, point, SNAP_REACH, &there) &&
        !wend__location_is_at(grid, &there, point) &&
        navgrid_locate_feet(grid, wend__entity_choose_filter(world, slot), wend__entity_copy(world, slot).mover.feet,
                            &here)) {
        const uint32_t part = region_merged_part(grid, here.region);
        if (region_merged_part(grid, there.region) != part &&
            wend__location_prefer_part(grid, point, SNAP_REACH, DOORS_IGNORED, part, &there)) {
            stop.position = vec_round(there.position);
        }
    }
    return stop;
}

wend_status wend__entity_go_to(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = stop != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK) {
        return status;
    }
    if (wend__world_stale_count(world) > 0) { // the stop may be on ground that is not yet baked
        if (wend__entity_run_errand(world, slot, TRACK_ERRAND, stop_for_entity(world, slot, *stop), NULL) == WEND_OK) {
            return WEND_OK;
        }
        if (!world_rebake_at_stop(world, stop->position)) {
            return FAIL_MEMORY(error);
        }
    }
    return wend__entity_run_errand(world, slot, TRACK_ERRAND, stop_for_entity(world, slot, *stop), error);
}

// `awaited` gets the sector that may have the nearest place, if the point is too far from that sector for a stop to
// wait for it. Otherwise it is left as it is.
static wend_vec3 entity_find_near_place(const wend_world* world, uint32_t slot, wend_vec3 point, uint32_t* awaited) {
    const wend_navgrid* grid = world_navgrid_if_any(world, wend__entity_choose_navgrid(world, slot));
    if (grid == NULL || navgrid_awaited_near(grid, vec_from(point), SNAP_REACH) != NO_INDEX) {
        return point;
    }
    const Rules rules = {.filter = wend__entity_choose_filter(world, slot)};
    const Outing* outing = entity_outing(world, slot);
    const Vec feet = outing_is_seated(outing) ? vec_from(outing->floor) : wend__agent_load(world, slot).mover.feet;
    Location here;
    Location there;
    const uint32_t part =
        navgrid_locate_feet(grid, rules.filter, feet, &here) ? region_merged_part(grid, here.region) : NO_INDEX;
    // The errand will snap the rounded point once more, and that must not be banned ground.
    const bool snaps = wend__navgrid_locate(grid, vec_from(point), SNAP_REACH, &there) &&
                       part_may_lead_to(grid, part, there.region) &&
                       wend__navgrid_locate_past_doors(grid, vec_from(vec_round(there.position)), SNAP_REACH, &here) &&
                       !region_cost(grid, &rules, here.region).banned;
    if (snaps || wend__navgrid_locate_allowed(grid, vec_from(point), part, rules.filter, &there)) {
        return vec_round(there.position);
    }
    *awaited = wend__navgrid_sector_before_nearest(grid, vec_from(point), part, rules.filter);
    return point;
}

wend_vec3 wend__entity_find_near_place(const wend_world* world, uint32_t slot, wend_vec3 point) {
    uint32_t awaited = NO_INDEX;
    return entity_find_near_place(world, slot, point, &awaited);
}

// Where the nearest place may be in an absent sector, the errand is made with a stop in that sector, so that it waits.
// A sector that the world holds is joined to the navgrid at once.
static wend_status entity_run_near_errand(wend_world* world, uint32_t slot, wend_stop stop, wend_error* error) {
    const wend_vec3 point = stop.position;
    for (;;) {
        uint32_t awaited = NO_INDEX;
        stop.position = entity_find_near_place(world, slot, point, &awaited);
        if (awaited == NO_INDEX) {
            return wend__entity_run_errand(world, slot, TRACK_ERRAND, stop, error);
        }
        const wend_bounds square = sector_bounds(&world->base_level->sectors, awaited);
        if (world_lacks_sector(world, awaited + 1)) {
            stop.position = (wend_vec3){(square.min.x + square.max.x) / 2, point.y, (square.min.z + square.max.z) / 2};
            return entity_take_errand(world, slot, TRACK_ERRAND, stop, &point, error);
        }
        if (!wend__world_rebake_within(world, square)) {
            return FAIL_MEMORY(error);
        }
    }
}

wend_status wend__entity_go_near(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = stop != NULL ? wend__entity_find(world, entity, &slot, error) : FAIL_NULL(error);
    if (status != WEND_OK || (status = wend__check_position(stop->position, error)) != WEND_OK) {
        return status;
    }
    status = entity_run_near_errand(world, slot, *stop, error);
    if (status == WEND_OK) {
        progress_root(world, entity_progress(world, slot))->goes_near = true;
    }
    return status;
}

// Has the waits of an entity that resumes end that much later.
static void agent_end_pause(wend_world* world, Agent* agent) {
    const uint32_t slot = agent->progress.slot;
    const wend_ticks paused = world->time - agent->interrupts.paused_at;
    agent->progress.wait_end += agent->progress.wait_end > agent->interrupts.paused_at ? paused : 0;
    Outing* outing = entity_outing(world, slot);
    if (outing != NULL) {
        outing->since = outing->since + paused < world->time ? outing->since + paused : world->time;
        outing->until += outing->until > agent->interrupts.paused_at ? paused : 0;
    }
    if (entity_manner(world, slot) != NULL && entity_manner(world, slot)->look == LOOK_IN_PAUSE) {
        wend__entity_end_look(world, slot);
        agent->progress.facing = entity_progress(world, slot)->facing;
    }
}

static wend_status entity_set_paused(wend_world* world, wend_entity entity, bool paused, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Agent agent = wend__agent_load(world, slot);
    if (agent.interrupts.paused == paused) {
        return WEND_OK;
    }
    if (entity_manner(world, slot) != NULL && !wend__world_reserve_stores(world, 1)) {
        return FAIL_MEMORY(error);
    }
    agent.interrupts.paused = paused;
    if (paused) {
        agent_halt(world, &agent);
    } else {
        agent_end_pause(world, &agent);
    }
    agent.interrupts.paused_at = paused ? world->time : 0;
    if (!wend__agent_store(world, &agent, world->entities.items[slot].flags)) {
        return FAIL_MEMORY(error);
    }
    wend__entity_face_leg(world, slot);
    return WEND_OK;
}

wend_status wend_entity_pause(wend_world* world, wend_entity entity, wend_error* error) {
    return entity_set_paused(world, entity, true, error);
}

wend_status wend_entity_resume(wend_world* world, wend_entity entity, wend_error* error) {
    return entity_set_paused(world, entity, false, error);
}

wend_status wend_entity_reverse(wend_world* world, wend_entity entity, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    const uint32_t index = progress_route_track(world, entity_progress(world, slot));
    if (index == NO_INDEX || progress_root(world, entity_progress(world, slot))->kind != TRACK_ROUTE ||
        track_is_timed(world_track(world, index))) {
        return FAIL(error, WEND_ERROR_INVALID, "only an entity on a route without hours can be reversed");
    }
    const Track* track = world_track(world, index);
    Sending back = {track->root, wend__entity_last_stop(world, slot),
                    track->course.mode != WEND_ROUTE_PING_PONG && !track->reversed, .turns_back = true};
    // With room made first, the send cannot fail once the reversed variant exists.
    if (!wend__group_reserve(world, GROUP_WALKERS, 1) || !wend__group_reserve(world, GROUP_FAST, 1) ||
        !wend__group_reserve(world, entity_group(world, slot), 1) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots, 1)) {
        return FAIL_MEMORY(error);
    }
    // The variant must be in the set that the entity will be sent to.
    Derived derived;
    if (!wend__entity_derive(world, slot, back.root, &derived)) {
        return FAIL_MEMORY(error);
    }
    back.root = derived.root;
    status =
        back.reversed ? wend__route_need_reversed(world, back.root, world->entities.items[slot].lane, error) : WEND_OK;
    if (status != WEND_OK) {
        derived_undo(world, &derived);
        return status;
    }
    return wend__entity_send(world, slot, back) ? WEND_OK : FAIL_MEMORY(error);
}

wend_status wend_entity_teleport(wend_world* world, wend_entity entity, wend_vec3 position, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_position(position, error)) != WEND_OK) {
        return status;
    }
    Agent agent = wend__agent_load(world, slot);
    Outing* outing = entity_outing(world, slot);
    if (outing != NULL) {
        if (!wend__world_reserve_stores(world, 1)) {
            return FAIL_MEMORY(error);
        }
        outing->sat = 0;
        outing->arrived = false;
        if (outing->kind == OUTING_NONE) {
            wend__entity_end_outing(world, slot);
        }
    }
    agent.velocity = (wend_vec3){0};
    agent.smoothing = 0;
    agent.interrupts = (Interrupts){.paused = agent.interrupts.paused, .paused_at = agent.interrupts.paused_at};
    agent.blockage.reported = false;
    const wend_flags flags = world->entities.items[slot].flags;
    const bool ejected = wend__agent_put(world, &agent, flags, (Mover){.feet = vec_from(position)});
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, ejected) ||
        !wend__agent_store(world, &agent, flags)) {
        return FAIL_MEMORY(error);
    }
    if (ejected) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    return WEND_OK;
}

wend_status wend_entity_push(wend_world* world, wend_entity entity, wend_vec3 velocity, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_velocity(velocity, error)) != WEND_OK) {
        return status;
    }
    Agent agent = wend__agent_load(world, slot);
    if (agent.interrupts.trapped || agent.mode == MODE_SEATED) {
        return WEND_OK;
    }
    if (entity_has_flag(world, slot, WEND_WAYPOINTS)) {
        agent.wanted = (wend_vec3){0};
    }
    const Vec2 shove = vec2_add_scaled(agent.interrupts.shove, vec2_xz(vec_from(velocity)), 1);
    agent.interrupts.shove = vec2_scale(shove, WEND_MAX_SPEED / max_d(vec2_length(shove), WEND_MAX_SPEED));
    if (agent.mover.footing != FOOTING_GROUND || velocity.y > 0) {
        agent.mover.rise = clamp_d(agent.mover.rise + velocity.y, -WEND_MAX_SPEED, WEND_MAX_SPEED);
        agent.mover.footing = agent.mover.footing == FOOTING_GROUND ? FOOTING_AIR : agent.mover.footing;
    }
    agent.velocity = vec_round(
        (Vec){agent.interrupts.shove.x + agent.wanted.x, agent.mover.rise, agent.interrupts.shove.z + agent.wanted.z});
    agent.interrupts.transit = (Transit){0};
    agent.interrupts.pushed = true;
    agent.blockage.reported = false;
    return wend__agent_store(world, &agent, world->entities.items[slot].flags) ? WEND_OK : FAIL_MEMORY(error);
}
