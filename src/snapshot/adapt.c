// Making a world that was saved on one level right for another.
//
// A snapshot does not hold the old level, so nothing is known of what has changed. Each leg is held against the new
// shapes by the audit, and one that keeps the promise stays as it is. The others become invalid, as in any change.
#include "base/sort.h"
#include "change/change.h"
#include "collide/ground.h"
#include "entity/eject.h"
#include "entity/send.h"
#include "live/live.h"
#include "snapshot/archive.h"
#include "step/step.h"
#include "track/compile.h"
#include "wend/audit.h"
#include "world/members.h"
#include "world/rebake.h"

// Metres by which a stop may move, and by which an entity goes further in order to stay on the side of its goal.
#define ADAPTING_REACH 10.0

typedef struct Adapter {
    wend_world* world;
    const Adapting* adapting;
    bool out_of_memory;
} Adapter;

const char* wend_adaptation_kind_name(wend_adaptation_kind kind) {
    static const char* const names[] = {"snapped",    "displaced", "stranded", "replanned",
                                        "moved-stop", "blocked",   "lost-edit"};
    return (uint32_t)kind <= WEND_ADAPT_LOST_EDIT ? names[kind] : "unknown";
}

static void adapter_report(Adapter* adapter, wend_adaptation adaptation) {
    wend_world* world = adapter->world;
    adapter->out_of_memory |= !ARRAY_PUSH(&world->allocator, world->adaptations, adaptation);
}

// Reports on a track set, unless the last report says the same of it.
static void adapter_report_set(Adapter* adapter, uint32_t track, wend_adaptation adaptation) {
    const wend_world* world = adapter->world;
    const Track* root = world_track(world, track_origin(world, track));
    adaptation.entity.id = track_is_errand(root) && root->users > 0 ? pool_handle(&world->entity_pool, root->owner) : 0;
    adaptation.route = root->route;
    adaptation.schedule = root->schedule;
    for (uint32_t i = world->adaptations.count; i-- > 0;) {
        const wend_adaptation* last = &world->adaptations.items[i];
        if (last->entity.id != adaptation.entity.id || last->route.id != adaptation.route.id ||
            last->schedule.id != adaptation.schedule.id) {
            break;
        }
        if (last->kind == adaptation.kind &&
            (last->kind != WEND_ADAPT_MOVED_STOP || vec3_equal(last->from, adaptation.from))) {
            return;
        }
    }
    adapter_report(adapter, adaptation);
}

typedef enum Knowledge {
    KNOWN_UNCHANGED,
    KNOWN_BY_LOOKING,
    KNOWN_LATER, // the ground may have changed, and its sector is absent
} Knowledge;

// What can be told of the ground that a body's feet have within a box.
static Knowledge adapter_knows(const Adapter* adapter, uint32_t navgrid, wend_bounds box) {
    const Adapting* adapting = adapter->adapting;
    const wend_level* level = adapter->world->level;
    const bool same_body = navgrid == NO_INDEX || adapting->same_bodies.items[navgrid];
    bool unchanged = same_body && (adapting->same_level || adapting->same_sectors.count > 0);
    const SectorSpan span =
        unchanged && !adapting->same_level ? sectors_near(&level->sectors, box, 0) : (SectorSpan){0};
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        unchanged &= adapting->same_sectors.items[sector_in_span(&level->sectors, span, i)];
    }
    return unchanged ? KNOWN_UNCHANGED : level_absent_sector(level, box) == NO_INDEX ? KNOWN_BY_LOOKING : KNOWN_LATER;
}

static bool walk_passes_audit(const wend_level* level, const wend_navgrid* grid, const Bezier* curve, bool bends) {
    const wend_vec3 ends[2] = {vec_round(curve->from), vec_round(curve->to)};
    uint32_t faults = 1;
    const wend_status status = bends ? wend_audit_curve(level, &grid->body, ends[0], vec_round(curve->control), ends[1],
                                                        NULL, 0, &faults, NULL)
                                     : wend_audit_polyline(level, &grid->body, ends, 2, NULL, 0, &faults, NULL);
    return status == WEND_OK && faults == 0;
}

// The audit knows nothing of shapes that are no ground, so the navgrid must be there too.
static bool point_has_ground(const wend_navgrid* grid, wend_vec3 point) {
    Location location;
    const Bezier still = {vec_from(point), vec_from(point), vec_from(point)};
    return walk_passes_audit(grid->level, grid, &still, false) &&
           wend__navgrid_locate_past_doors(grid, still.to, grid->metrics.radius + grid->metrics.step, &location);
}

// Paths to and from a stop are proven for the navgrid's surface there. Beside a new riser, the audit allows other
// heights too.
static bool stop_is_on_surface(const wend_navgrid* grid, wend_vec3 stop) {
    Location location;
    const Vec point = vec_from(stop);
    return wend__navgrid_locate_past_doors(grid, point, grid->metrics.radius + grid->metrics.step, &location) &&
           fabs(location.position.y - point.y) <= grid->metrics.skin + vec_rounding(point);
}

static bool link_leg_holds(const Leg* leg, const wend_navgrid* grid) {
    const Overlay* overlay = grid->live->overlay;
    Ride ride;
    const LinkArc arc = wend__link_arc_complete(leg_link_arc(leg), leg_link(leg), overlay, &ride);
    if (arc.ride != NULL) {
        return wend__ride_is_sound(&ride, &overlay->props, &grid->metrics);
    }
    return !wend__link_arc_is_near(&arc, 0, level_shapes(grid->level),
                                   (Range){grid->metrics.axis_low, grid->metrics.axis_high},
                                   metrics_overlap_radius(&grid->metrics));
}

static bool adapter_leg_holds(const Adapter* adapter, const Leg* leg, uint32_t navgrid) {
    const wend_navgrid* grid = world_navgrid(adapter->world, navgrid);
    const Vec start = vec_from(leg_start(leg));
    const Knowledge knowledge =
        adapter_knows(adapter, navgrid, bounds_of_segment(start, vec_from(leg->end), leg_bulge(leg)));
    if (knowledge != KNOWN_BY_LOOKING) {
        return knowledge == KNOWN_UNCHANGED;
    }
    const Bezier curve = leg_moves(leg) ? leg_curve(leg) : (Bezier){0};
    return leg->kind != LEG_APPROACH && point_has_ground(grid, leg->end) &&
           (!leg->arrives || stop_is_on_surface(grid, leg->end)) &&
           (leg_is_link(leg) ? link_leg_holds(leg, grid)
                             : !leg_moves(leg) || walk_passes_audit(grid->level, grid, &curve, leg->kind == LEG_CURVE));
}

// Moves a place that has lost its ground to the nearest. One that an obstacle only covers stays. False if it stays.
static bool adapter_snap(const Adapter* adapter, uint32_t navgrid, wend_vec3* place) {
    const wend_navgrid* grid = world_navgrid(adapter->world, navgrid);
    const Vec point = vec_from(*place);
    Location location;
    if (adapter_knows(adapter, navgrid, (wend_bounds){*place, *place}) != KNOWN_BY_LOOKING ||
        point_has_ground(grid, *place) ||
        (wend__body_is_in_way(&grid->metrics, point, props_baked_shapes(&adapter->world->overlay->props)) &&
         walk_passes_audit(&adapter->world->overlay->props.bare, grid, &(Bezier){point, point, point}, false))) {
        return false;
    }
    Location anywhere;
    const bool in_sight = wend__navgrid_locate_beside(grid, point, RETURN_REACH, &location);
    // Ground that has risen over the place hides itself.
    if (!in_sight && !(wend__navgrid_locate_anywhere(grid, point, NO_INDEX, &anywhere) &&
                       vec_distance(anywhere.position, point) <= ADAPTING_REACH)) {
        return false;
    }
    *place = vec_round(wend__location_inward(grid, in_sight ? &location : &anywhere).position);
    return true;
}

// Sets LEG_INVALIDATING on the legs that no longer hold, and gives the stops new homes, which mending moves them to.
static void adapter_prove_track(Adapter* adapter, uint32_t index) {
    Track* track = world_track(adapter->world, index);
    Course* course = &track->course;
    course_touch(course);
    for (uint32_t i = 0; i < course->legs.count; i++) {
        const Leg* leg = &course->legs.items[i];
        if (leg_is_invalid(leg) || adapter_leg_holds(adapter, leg, track->navgrid)) {
            continue;
        }
        for (uint32_t k = wend__course_braking_leg(course, i); k <= i; k++) {
            course->legs.items[k].flags |= LEG_INVALIDATING;
        }
        if (track->kind != TRACK_JOIN) {
            adapter_report_set(adapter, index,
                               (wend_adaptation){.kind = WEND_ADAPT_REPLANNED, .from = leg_start(leg), .to = leg->end});
        }
    }
    for (uint32_t i = 0; i < course->stops.count; i++) {
        CourseStop* stop = &course->stops.items[i];
        const wend_vec3 middle = stop->middle;
        adapter_snap(adapter, track->navgrid, &stop->home);
        if (adapter_snap(adapter, track->navgrid, &stop->middle)) {
            adapter_report_set(
                adapter, index,
                (wend_adaptation){.kind = WEND_ADAPT_MOVED_STOP, .stop = i, .from = middle, .to = stop->middle});
        }
    }
}

// Goes through the tracks of one route or schedule together, so that the report has it once. False if memory ran out.
static bool adapter_prove_tracks(Adapter* adapter) {
    const wend_world* world = adapter->world;
    ARRAY(Keyed) order = {0};
    if (!ARRAY_RESERVE(&world->allocator, order, 2 * (uint64_t)world->tracks.count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        if (track_exists(world, i) && world_track(world, i)->navgrid != NO_INDEX) {
            order.items[order.count++] =
                keyed(world_track(world, i)->kind != TRACK_JOIN ? track_origin(world, i) : i, i);
        }
    }
    wend__sort_keyed(order.items, order.count, 32, order.items + order.count, order.count + 1);
    for (uint32_t i = 0; i < order.count; i++) {
        adapter_prove_track(adapter, keyed_value(order.items[i]));
    }
    ARRAY_RELEASE(&world->allocator, order);
    return true;
}

static bool agent_has_room_and_ground(const wend_world* world, const Agent* agent) {
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const Shapes shapes = level_shapes(world->level);
    const Vec feet = agent->mover.feet;
    const Range heights = {feet.y - metrics->tolerance, feet.y + metrics->tolerance};
    const Range below = {-2.0 * WEND_MAX_COORDINATE, heights.high};
    Hit ground;
    if (wend__body_is_in_way(metrics, feet, shapes)) {
        return false;
    }
    if (agent->mover.footing != FOOTING_GROUND) {
        return wend__ground_beneath(shapes, vec2_xz(feet), below, 0, &ground);
    }
    uint32_t faults = 1;
    const wend_vec3 point = vec_round(feet);
    const wend_navgrid* grid = progress_navgrid(world, &agent->progress);
    const wend_body* body =
        grid != NULL ? &grid->body : &world->bodies.items[world->entities.items[agent->progress.slot].body].body;
    return wend_audit_polyline(world->level, body, &point, 1, NULL, 0, &faults, NULL) == WEND_OK && faults == 0;
}

// The nearest ground, and if it can be the ground from which the entity gets to its goal.
static bool agent_find_ground(const wend_world* world, const Agent* agent, const wend_navgrid* grid, Location* ground) {
    const Vec feet = agent->mover.feet;
    const Progress* progress = &agent->progress;
    const bool found = wend__navgrid_locate_beside(grid, feet, RETURN_REACH, ground) ||
                       wend__navgrid_locate_anywhere(grid, feet, NO_INDEX, ground);
    Location goal;
    Location near;
    if (found && progress_navgrid(world, progress) == grid &&
        wend__navgrid_locate_past_doors(grid, vec_from(progress_stop(world, progress)->home), SNAP_REACH, &goal) &&
        !part_may_lead_to(grid, region_merged_part(grid, ground->region), goal.region) &&
        wend__navgrid_locate_anywhere(grid, feet, region_merged_part(grid, goal.region), &near) &&
        vec_distance(near.position, feet) <= ADAPTING_REACH) {
        *ground = near;
    }
    return found;
}

// Puts an agent that has no room or no ground somewhere else, and says what that was.
static wend_adaptation_kind agent_relocate(const wend_world* world, Agent* agent) {
    const uint32_t slot = agent->progress.slot;
    const bool in_way =
        wend__body_is_in_way(progress_metrics(world, &agent->progress), agent->mover.feet, level_shapes(world->level));
    const wend_navgrid* grid = world_navgrid_if_any(world, wend__entity_choose_navgrid(world, slot));
    Location ground;
    const bool found = grid != NULL && agent_find_ground(world, agent, grid, &ground);
    const Mover mover = found ? (Mover){wend__location_inward(grid, &ground).position, 0, FOOTING_GROUND}
                              : (Mover){.feet = agent->mover.feet};
    const double aside = vec2_distance(vec2_xz(mover.feet), vec2_xz(agent->mover.feet));
    agent->interrupts = (Interrupts){.paused = agent->interrupts.paused, .paused_at = agent->interrupts.paused_at};
    agent->velocity = (wend_vec3){0};
    const bool ejected = wend__agent_put(world, agent, world->entities.items[slot].flags, mover);
    agent->interrupts.pushed = agent->mover.footing != FOOTING_GROUND && !agent->interrupts.trapped;
    if (agent->interrupts.trapped || (!found && !ejected)) {
        return WEND_ADAPT_STRANDED;
    }
    return ejected || (in_way && aside > progress_metrics(world, &agent->progress)->tolerance) ? WEND_ADAPT_DISPLACED
                                                                                               : WEND_ADAPT_SNAPPED;
}

// Whether an agent that is off its legs may stay as it is.
static bool adapter_agent_holds(const Adapter* adapter, const Agent* agent) {
    const wend_world* world = adapter->world;
    const Transit* transit = &agent->interrupts.transit;
    const uint32_t navgrid = wend__entity_choose_navgrid(world, agent->progress.slot);
    if (!wend__agent_is_solid(world, agent, world->entities.items[agent->progress.slot].flags) ||
        adapter_knows(adapter, navgrid, bounds_around(agent->mover.feet, agent->mover.feet)) != KNOWN_BY_LOOKING) {
        return true;
    }
    if (transit->link.id != 0) {
        return !transit_is_near(world, &agent->progress, transit, level_shapes(&world->overlay->props.bare)) &&
               (navgrid == NO_INDEX || point_has_ground(world_navgrid(world, navgrid), transit->arc.to));
    }
    return agent_has_room_and_ground(world, agent);
}

// A pursuer's trail and an outing's goal were found on the old navgrid.
static void adapter_renew_orders(Adapter* adapter, uint32_t slot) {
    wend_world* world = adapter->world;
    Pursuit* pursuit = entity_pursuit(world, slot);
    if (pursuit != NULL) {
        pursuit->trail_count = 0;
        pursuit->end = TRAIL_NONE;
        entity_agent(world, slot)->stride = STRIDE_NONE;
        pursuer_stop_coasting(entity_agent(world, slot));
    }
    Outing* outing = entity_outing(world, slot);
    const uint32_t navgrid = wend__entity_choose_navgrid(world, slot);
    if (outing != NULL && navgrid != NO_INDEX) {
        adapter_snap(adapter, navgrid, &outing->goal);
        const wend_vec3 floor = outing->floor;
        if (outing_is_seated(outing) && adapter_snap(adapter, navgrid, &outing->floor)) {
            const wend_entity entity = {pool_handle(&world->entity_pool, slot)};
            adapter_report(adapter,
                           (wend_adaptation){WEND_ADAPT_SNAPPED, .entity = entity, .from = floor, .to = outing->floor});
            wend__entity_leave_seat(world, slot);
        }
    }
}

// Seats need not be on the ground, so only their entrance tells how that has moved.
static void adapter_snap_seats(const Adapter* adapter, uint32_t index) {
    const Seating* seating = &adapter->world->seating;
    const SeatGroup* group = &seating->groups.items[index];
    const Vec before = vec_from(seating->entrances.items[index]);
    adapter_snap(adapter, 0, &seating->entrances.items[index]);
    const Vec way = vec_sub(vec_from(seating->entrances.items[index]), before);
    const bool rises = vec2_length(vec2_xz(way)) <= world_navgrid(adapter->world, 0)->metrics.radius;
    for (uint32_t i = 0; i < group->place_count + group->queue_count && rises; i++) {
        wend_vec3* place = &seating->places.items[group->first + i].position;
        place->y = (float)clamp_d(place->y + way.y, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE);
    }
}

// Room must have been made.
static void adapter_place_entity(Adapter* adapter, uint32_t slot) {
    wend_world* world = adapter->world;
    adapter_renew_orders(adapter, slot);
    const bool invalidated = wend__entity_has_invalidating_leg(world, slot) || entity_awaits_ride(world, slot);
    if (entity_group(world, slot) == GROUP_FAST && !invalidated) {
        return;
    }
    const bool had_own_path = invalidated && entity_is_on_join(world, slot);
    Agent agent = wend__agent_load(world, slot);
    wend_adaptation report = {.kind = WEND_ADAPT_REPLANNED,
                              .entity = {pool_handle(&world->entity_pool, slot)},
                              .from = vec_round(agent.mover.feet)};
    const bool moves = !adapter_agent_holds(adapter, &agent);
    report.kind = moves ? agent_relocate(world, &agent) : report.kind;
    report.to = vec_round(agent.mover.feet);
    if (moves || invalidated) {
        agent_halt(world, &agent);
        agent.blockage.reroute_pending |= had_own_path;
        RESERVED(wend__agent_store(world, &agent, world->entities.items[slot].flags));
    }
    if (moves && (report.kind != WEND_ADAPT_STRANDED || agent.interrupts.trapped)) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    if (moves || invalidated) {
        adapter_report(adapter, report);
    }
}

static void adapter_ask_mending(wend_world* world) {
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        Track* track = world_track(world, i);
        if (track_exists(world, i) && wend__track_end_invalidating(track, true) && track->kind != TRACK_JOIN) {
            wend__track_set_ask_mending(world, track->root);
        }
    }
    wend__world_retry_mending(world);
}

static void adapter_report_blocked(Adapter* adapter, const Indices* blocked_before) {
    const wend_world* world = adapter->world;
    for (uint32_t i = 0; i < world->tracks.count; i++) {
        const Track* track = world_track(world, i);
        const uint32_t place = indices_place(blocked_before, track->root);
        if (!track_exists(world, i) || track->kind == TRACK_JOIN || track->course.invalid_end == 0 ||
            !world_track(world, track->root)->unmendable || world_track(world, track->root)->sector != 0 ||
            (place < blocked_before->count && blocked_before->items[place] == track->root)) {
            continue;
        }
        const Leg* leg = &track->course.legs.items[track->course.invalid_end - 1];
        adapter_report_set(adapter, i,
                           (wend_adaptation){.kind = WEND_ADAPT_BLOCKED, .from = leg_start(leg), .to = leg->end});
    }
}

bool wend__world_adapt(wend_world* world, const Adapting* adapting) {
    hordes_forget(&world->hordes, &world->allocator);
    world->avoidance.plugs.count = world->avoidance.plugged_ways.count = 0;
    if (world->level == NULL) {
        return true;
    }
    Adapter adapter = {.world = world, .adapting = adapting};
    if (!wend__world_need_entity_links(world) || !world_rebake_all(world) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->repairs.mending, world->tracks.count)) {
        return false;
    }
    for (uint32_t i = 0; i < world->seating.entrances.count; i++) {
        adapter_snap_seats(&adapter, i);
    }
    if (!adapter_prove_tracks(&adapter)) {
        return false;
    }
    for (uint32_t slot = 0; slot < world->entities.count; slot++) {
        if (!wend__world_reserve_stores(world, 1)) {
            return false;
        }
        if (pool_in_use(&world->entity_pool, slot)) {
            adapter_place_entity(&adapter, slot);
        }
    }
    adapter_ask_mending(world);
    Indices blocked_before = {0};
    const bool ok =
        ARRAY_COPY(&world->allocator, blocked_before, world->repairs.unmendable) && wend__step_catch_up(world);
    if (ok) {
        adapter_report_blocked(&adapter, &blocked_before);
    }
    ARRAY_RELEASE(&world->allocator, blocked_before);
    return ok && !adapter.out_of_memory;
}
