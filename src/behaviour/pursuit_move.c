// Walking a trail, held to the navgrid.
//
// The NPC moves along the surface towards its first corner, and drops each corner that it reaches. At a corner that
// starts a link it goes into MODE_ON_LINK. While it dodges, it moves by the velocity that avoidance chose instead.
// A far chaser runs along a proven leg for as long as it can, which needs no look at the navgrid.
#include "behaviour/behaviour.h"
#include "behaviour/momentum.h"

// A follower may go this many times its speed in order to keep up.
#define CATCH_UP 1.5

// In a step of more seconds than this, a gait's limits would not show, and the NPC keeps to its trail.
#define LONGEST_EASED_STEP 0.25

double wend__pursuer_speed(const Pursuit* pursuit, const Agent* agent) {
    if (pursuit->speed != 0) {
        return pursuit->speed;
    }
    return agent->progress.speed * (pursuit->kind == PURSUIT_FOLLOW ? CATCH_UP : 1);
}

// The speed at which an NPC with a gait may come to the first corner of its trail.
static double trail_corner_speed(const Pursuit* pursuit, const Gait* gait, Vec2 way) {
    if (pursuit->trail[0].edge != 0) {
        return 0;
    }
    if (pursuit->trail_count == 1) {
        return pursuit->end == TRAIL_GOES_ON ? WEND_MAX_SPEED : pursuit->end == TRAIL_GOAL ? pursuit->goal_speed : 0;
    }
    const Vec2 onward = vec2_xz(vec_sub(vec_from(pursuit->trail[1].at), vec_from(pursuit->trail[0].at)));
    const double turn = 1.001 - vec2_dot(vec2_unit(way), vec2_unit(onward));
    const double after = pursuit->trail_count == 2 && pursuit->end != TRAIL_GOES_ON
                             ? gait_approach_speed(gait, vec2_length(onward), pursuit->goal_speed)
                             : INFINITY;
    return min_d(sqrt(gait->acceleration * max_d(gait->margin, 0.2) / turn), after);
}

Preference wend__pursuer_preference(const wend_world* world, const Agent* agent, double seconds) {
    const Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
    Preference preference = {.speed = wend__pursuer_speed(pursuit, agent), .idle = pursuit->trail_count == 0};
    if (pursuit->trail_count > 0) {
        const Gait* gait = entity_gait(world, agent->progress.slot);
        preference.aim = vec2_xz(vec_from(pursuit->trail[0].at));
        const Vec2 way = vec2_sub(preference.aim, vec2_xz(agent->mover.feet));
        double speed = min_d(preference.speed, vec2_length(way) / seconds);
        if (gait != NULL) {
            const double then = trail_corner_speed(pursuit, gait, way);
            speed =
                min_d(min_d(preference.speed, max_d(speed, then)), gait_approach_speed(gait, vec2_length(way), then));
        }
        preference.velocity = vec2_scale(vec2_unit(way), agent->blockage.opens_door ? 0 : speed);
    }
    return preference;
}

Destination wend__pursuer_destination(const wend_world* world, const Agent* agent) {
    const Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);

    Destination destination = {.kind = DESTINATION_STOP, .at = vec2_xz(agent->mover.feet)};
    for (uint32_t i = 0; i < pursuit->trail_count; i++) {
        const TrailCorner* corner = &pursuit->trail[i];
        destination.distance += vec2_distance(destination.at, vec2_xz(vec_from(corner->at)));
        destination.at = vec2_xz(vec_from(corner->at));
        const LinkEdge* edge = trail_corner_edge(world_navgrid(world, pursuit->navgrid), corner);
        if (edge != NULL) {
            destination.kind = DESTINATION_LINK;
            destination.link = edge->link;
            destination.landing = edge->arc.to;
            return destination;
        }
    }
    if (pursuit->end == TRAIL_GOAL) {
        destination.at = vec2_xz(vec_from(pursuit->goal));
        destination.short_by = pursuit->kind == PURSUIT_CHASE ? pursuit->distance : 0;
    } else if (pursuit->end != TRAIL_SHORT) {
        destination.kind = DESTINATION_FAR;
    }
    return destination;
}

static void trail_pop(Pursuit* pursuit) {
    WEND_ASSERT(pursuit->trail_count > 0);
    memmove(pursuit->trail, pursuit->trail + 1, --pursuit->trail_count * sizeof *pursuit->trail);
}

typedef struct TrailWalk {
    const wend_world* world;
    const wend_navgrid* grid;
    Rules rules;
    Pursuit* pursuit;
    Agent* agent;
    Location here;
    double headway; // the share of its speed that the NPC made good in the last move
} TrailWalk;

// The link edge of a corner, or null if it cannot be taken from here. The link may have changed since the trail was
// planned.
static const LinkEdge* trail_usable_link_edge(const TrailWalk* walk, const TrailCorner* corner) {
    const wend_navgrid* grid = walk->grid;
    const LinkEdge* edge = trail_corner_edge(grid, corner);
    if (edge == NULL || vec_distance(edge->from.position, walk->here.position) > 10 * grid->metrics.skin ||
        navgrid_tile_is_stale(grid, edge->to.region.tile)) {
        return NULL;
    }
    const TravelCost here = region_cost(grid, &walk->rules, walk->here.region);
    const TravelCost during = wend__link_edge_cost(grid, &walk->rules, edge);
    return !during.banned && travel_is_allowed(during, here) &&
                   travel_is_allowed(region_cost(grid, &walk->rules, edge->to.region), here)
               ? edge
               : NULL;
}

static void trail_take_link_edge(const TrailWalk* walk, const TrailCorner* corner, wend_ticks time,
                                 TaskOutput* output) {
    const LinkEdge* edge = trail_usable_link_edge(walk, corner);
    if (edge == NULL) {
        walk->pursuit->trail_count = 0;
        walk->pursuit->end = TRAIL_NONE;
        return;
    }

    const Departure departure =
        link_next_departure(walk->world, edge->arc, edge->link, wend_ticks_from_seconds(edge->duration), time);
    rider_forget_place(walk->world, walk->pursuit->slot);
    Agent* agent = walk->agent;
    agent->interrupts.transit = (Transit){edge->arc, edge->link, departure.lands, departure.lands - departure.boards};
    agent_set_mode(agent, MODE_ON_LINK, BY_STEP);
    agent->avoid = (AvoidState){0};
    const Vec2 way = vec2_sub(edge->to.at, edge->from.at);
    if (edge->arc.kind != WEND_LINK_TELEPORT && vec2_length(way) > 0) {
        progress_turn(walk->world, &agent->progress, time, heading_of(way));
    }
    if (departure.boards <= time) { // else wend__interrupted_step reports it, unless the NPC gives up waiting
        wend__output_event(output, walk->world, &agent->progress,
                           (wend_event){.time = time, .kind = WEND_EVENT_LINK_ENTERED, .link = edge->link});
    }
}

static double trail_distance_to(const TrailWalk* walk, const TrailCorner* corner) {
    return vec2_distance(vec2_xz(vec_from(corner->at)), vec2_xz(walk->here.position));
}

// Goes some metres along the trail, and returns how many of them were blocked. If it comes to a link, `*start` is the
// corner at which that starts.
static double trail_advance(TrailWalk* walk, double metres, TrailCorner* start) {
    Pursuit* pursuit = walk->pursuit;
    while (pursuit->trail_count > 0 && start->edge == 0) {
        const TrailCorner corner = pursuit->trail[0];
        const Vec2 way = vec2_xz(vec_sub(vec_from(corner.at), walk->here.position));
        const double length = vec2_length(way);
        const double share = length > metres ? metres / length : 1;
        walk->here = wend__nav_move_along_surface(walk->grid, &walk->rules, &walk->here, vec2_scale(way, share));
        const double left = trail_distance_to(walk, &corner);
        if (share < 1 || left > walk->grid->cell) {
            return max_d(length * share - (length - left), 0);
        }
        metres -= length;
        *start = corner;
        trail_pop(pursuit);
    }
    return 0;
}

// Whether an NPC that moves by `wanted` is leaving a point behind. An NPC that is only near the tip of a sharp corner
// may still be on the wrong side of it.
static bool trail_has_passed(const TrailWalk* walk, Vec2 point) {
    return vec2_dot(vec2_sub(point, vec2_xz(walk->here.position)), vec2_xz(vec_from(walk->agent->wanted))) < 0;
}

// Moves by the velocity that avoidance chose. That takes the NPC off its trail, so it passes a corner once it sees the
// next, or has gone close by it. Returns the corner of the link that it has come to, if any.
static TrailCorner trail_dodge(TrailWalk* walk, double seconds) {
    Pursuit* pursuit = walk->pursuit;
    walk->here = wend__nav_move_along_surface(walk->grid, &walk->rules, &walk->here,
                                              vec2_scale(vec2_xz(vec_from(walk->agent->wanted)), seconds));
    if (pursuit->trail_count > 1 && pursuit->trail[0].edge == 0 &&
        trail_distance_to(walk, &pursuit->trail[0]) < 5 * walk->grid->metrics.radius &&
        ((trail_distance_to(walk, &pursuit->trail[0]) < walk->grid->cell / 2 &&
          trail_has_passed(walk, vec2_xz(vec_from(pursuit->trail[0].at)))) ||
         location_sees(walk->grid, &walk->rules, &walk->here, vec_from(pursuit->trail[1].at)))) {
        trail_pop(pursuit);
    }
    if (pursuit->trail_count > 0 && pursuit->trail[0].edge == 0 &&
        trail_distance_to(walk, &pursuit->trail[0]) < AT_POINT) {
        trail_pop(pursuit);
    }
    TrailCorner start = {0};
    if (pursuit->trail_count > 0 && pursuit->trail[0].edge != 0 && !walk->agent->avoid.awaits_turn &&
        trail_distance_to(walk, &pursuit->trail[0]) < AT_POINT) {
        trail_advance(walk, AT_POINT, &start);
    }
    return start;
}

// A pursuer's goal moves, so its strain goes by its speed and not by the distance that is left. Strain wears off slowly
// while the NPC still dodges, so that going to and fro adds up.
static void pursuer_count_headway(Agent* agent, double headway, double seconds) {
    agent_count_jam(agent, headway, seconds);
    if (headway < 0.3) {
        agent_add_strain(agent, seconds);
    } else {
        const float rate = agent->avoid.clear_seconds > 0.25F ? 3 : 0.25F;
        agent->avoid.strain_seconds = max_f(agent->avoid.strain_seconds - rate * (float)seconds, 0);
    }
}

// Moves an NPC with a gait that has nobody in its way. Its momentum takes it off its trail, as a dodge does.
static TrailCorner trail_move_with_gait(TrailWalk* walk, Interval interval) {
    Agent* agent = walk->agent;
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    const Preference preference = wend__pursuer_preference(walk->world, agent, seconds);
    const Vec2 before = vec2_xz(walk->here.position);
    const bool is_close =
        walk->pursuit->trail_count == 1 && vec2_distance(before, preference.aim) < walk->grid->metrics.radius;
    const Vec2 velocity =
        wend__agent_ease_velocity(walk->world, agent, preference.velocity, seconds, is_close || agent->stuck_ticks > 0);
    agent->wanted = vec_round((Vec){velocity.x, 0, velocity.z});
    const uint32_t corners = walk->pursuit->trail_count;
    const TrailCorner start = trail_dodge(walk, seconds);
    // It takes a corner at speed, so it may be on one side of it after one step, and on the other after the next.
    if (corners > 0 && walk->pursuit->trail_count == corners && walk->pursuit->trail[0].edge == 0 &&
        (corners > 1 || walk->pursuit->end == TRAIL_GOES_ON) && trail_has_passed(walk, preference.aim) &&
        vec2_distance_to_segment(preference.aim, before, vec2_xz(walk->here.position)) < walk->grid->cell / 2) {
        trail_pop(walk->pursuit);
    }
    const double stride = vec2_length(velocity) * seconds;
    const bool held_up =
        !preference.idle && stride > 0 && vec2_distance(before, vec2_xz(walk->here.position)) < 0.1 * stride;
    // Sliding along a wall that hides the corner is no headway either.
    const bool is_hidden = walk->pursuit->trail_count > 0 &&
                           count_is_due(wend_ticks_to_seconds(interval.to % (64 * WEND_TICKS_PER_SECOND)), seconds) &&
                           !location_sees(walk->grid, &walk->rules, &walk->here, vec_from(walk->pursuit->trail[0].at));
    agent->stuck_ticks = held_up ? agent->stuck_ticks + (interval.to - interval.from) : 0;
    if (is_hidden && agent->stuck_ticks < BLOCKED_TICKS / 2) {
        agent->stuck_ticks = interval.to < BLOCKED_TICKS / 2 ? interval.to : BLOCKED_TICKS / 2;
        walk->pursuit->thinks_at = 0;
    }
    return start;
}

// Returns the corner of the link that the NPC has come to. Its `edge` is 0 if there is none.
static TrailCorner trail_move(TrailWalk* walk, Interval interval) {
    Agent* agent = walk->agent;
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    const double metres = agent->blockage.opens_door ? 0 : wend__pursuer_speed(walk->pursuit, agent) * seconds;
    TrailCorner start = {0};
    double headway = 1;
    if (agent->avoid.dodging) {
        const Vec2 preference = wend__pursuer_preference(walk->world, agent, seconds).velocity;
        const Vec2 before = vec2_xz(walk->here.position);
        start = trail_dodge(walk, seconds);
        const double made = vec2_dot(vec2_sub(vec2_xz(walk->here.position), before), preference);
        const bool tries = vec2_dot(preference, preference) > 0 && !agent->avoid.queues;
        headway = tries ? made / (vec2_dot(preference, preference) * seconds) : 1;
        // At the start of a link it has nowhere to walk, but is held up for as long as its landing is taken.
        headway = agent->avoid.awaits_turn && vec2_length(preference) * seconds <= AT_POINT ? 0 : headway;
    } else if (entity_gait(walk->world, agent->progress.slot) != NULL && seconds <= LONGEST_EASED_STEP) {
        start = trail_move_with_gait(walk, interval);
    } else {
        const bool held_up = trail_advance(walk, metres, &start) > 0.9 * metres;
        agent->stuck_ticks = held_up ? agent->stuck_ticks + (interval.to - interval.from) : 0;
    }
    walk->headway = headway;
    pursuer_count_headway(agent, headway, seconds);
    // A dodge may have put a wall between the NPC and its next corner. It then counts as stuck, and so plans again.
    if (agent->avoid.dodging && headway < 0.3 && agent_check_is_due(agent, seconds) && walk->pursuit->trail_count > 0 &&
        agent->avoid.side == SIDE_NONE &&
        !location_sees(walk->grid, &walk->rules, &walk->here, vec_from(walk->pursuit->trail[0].at))) {
        agent->stuck_ticks = interval.to < BLOCKED_TICKS / 2 ? interval.to : BLOCKED_TICKS / 2;
    }
    agent_stand_at(agent, walk->grid, &walk->here);
    return start;
}

// Walks with collision towards the nearest place on the navgrid, if `has_place`, and counts the time without headway.
static void pursuer_walk_to_navgrid(const TrailWalk* walk, bool has_place, Interval interval) {
    Agent* agent = walk->agent;
    const BodyMetrics* metrics = &walk->grid->metrics;
    const Vec before = agent->mover.feet;
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    const double metres = agent_is_blocked(agent) ? 0 : wend__pursuer_speed(walk->pursuit, agent) * seconds;
    Vec2 way = has_place ? vec2_xz(vec_sub(walk->here.position, before)) : (Vec2){0};
    const bool stands = has_place && agent->mover.footing == FOOTING_GROUND;
    if (stands && metres > 0 && wend__location_abuts(walk->grid, &walk->here, before)) {
        agent->mover.feet = vec_lerp(before, walk->here.position, metres / max_d(vec2_length(way), metres));
        agent->stuck_ticks = 0;
        return;
    }
    // A ledge may carry the feet until they are over the navgrid. An NPC that steps down goes on until it falls.
    if (stands && walk->here.position.y < before.y - metrics->step) {
        way = vec2_scale(wend__feet_way_to(walk->grid, before, &walk->here), max_d(vec2_length(way), metrics->radius));
    }
    wend__mover_move(&agent->mover, walk->world->level, metrics,
                     vec2_scale(vec2_unit(way), min_d(vec2_length(way), metres)), seconds, walk->world->gravity);
    const double made = vec2_dot(vec2_xz(vec_sub(agent->mover.feet, before)), vec2_unit(way));
    // The count runs down slowly, so that climbing and sliding back adds up. A free fall leaves it as it is.
    const wend_ticks ticks = interval.to - interval.from;
    if (made > HEADWAY_SHARE * metres) {
        agent->stuck_ticks = agent->stuck_ticks > ticks / 8 ? agent->stuck_ticks - ticks / 8 : 0;
    } else if (agent->mover.footing == FOOTING_GROUND || made < 0) {
        agent->stuck_ticks += ticks;
    }
}

// Moves an agent that has no need of the navgrid in this step. False, with nothing changed, if it has.
static bool pursuer_keep_stride(const wend_world* world, Agent* agent, Interval interval) {
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    if (agent->blockage.opens_door) {
        agent->stride = STRIDE_NONE;
    }
    if (agent->stride == STRIDE_COASTS) {
        agent->mover.feet = vec_add_scaled(agent->mover.feet, vec_from(agent->velocity), seconds);
        return true;
    }
    if (agent->stride < STRIDE_RUNS || agent->avoid.dodging) {
        return false;
    }
    Vec velocity = {0};
    if (agent->stride == STRIDE_RUNS) {
        const Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
        pursuits_prefetch(world, pursuit);
        const Vec way = vec_sub(vec_from(pursuit->leg_end), agent->mover.feet);
        const double length = vec2_length(vec2_xz(way));
        const double speed = wend__pursuer_speed(pursuit, agent);
        if (length <= speed * seconds) {
            return false;
        }
        velocity = vec_scale(way, speed / length);
        agent->mover.feet = vec_add_scaled(agent->mover.feet, velocity, seconds);
    }
    agent->velocity = vec_round(velocity);
    pursuer_count_headway(agent, 1, seconds);
    return true;
}

// Sets the stride after a move along the trail. A far chaser thinks again at the end of its leg, and at each corner.
static void pursuer_break_stride(Pursuit* pursuit, Agent* agent, uint32_t corners_before, bool has_gait) {
    if (agent->stride == STRIDE_NONE || (agent->stride == STRIDE_RUNS && !agent->avoid.dodging) ||
        pursuit->trail_count != corners_before) {
        pursuit->thinks_at = 0;
    }
    if (pursuit->trail_count == 0 && !has_gait) {
        agent->stride = STRIDE_STANDS;
    } else if (agent->stride != STRIDE_NONE) {
        agent->stride = STRIDE_WALKS;
    }
}

// Has a far chaser keep the velocity of its last move for as long as avoidance has decided, if the ground is level and
// free that far, and no corner comes first.
static void trail_try_coasting(const TrailWalk* walk, double seconds) {
    Agent* agent = walk->agent;
    const Vec2 move = vec2_scale(vec2_xz(vec_from(agent->velocity)), 1.01 * seconds);
    if (agent->velocity.y != 0 || trail_distance_to(walk, &walk->pursuit->trail[0]) <= vec2_length(move)) {
        return;
    }
    const float height = navgrid_region(walk->grid, walk->here.region)->low;
    Raycast ray = {.from = walk->here.at, .delta = vec2_scale(move, 1 / walk->grid->cell), .region = walk->here.region};
    do {
        const Region* region = navgrid_region(walk->grid, ray.region);
        if (region->low != height || region->high != height) {
            return;
        }
    } while (wend__raycast_advance(walk->grid, &walk->rules, &ray) != NULL);
    if (ray.share == 1) {
        agent->stride = STRIDE_COASTS;
        pursuer_count_headway(agent, walk->headway, seconds);
    }
}

// Moves an agent by way of the navgrid.
static void pursuer_walk(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
    TrailWalk walk = {.world = world,
                      .grid = world_navgrid(world, pursuit->navgrid),
                      .rules = walking_rules(pursuit->filter),
                      .pursuit = pursuit,
                      .agent = agent};
    const Vec before = agent->mover.feet;
    const bool located = navgrid_locate_feet(walk.grid, pursuit->filter, before, &walk.here);
    const bool is_stale = located ? navgrid_tile_is_stale(walk.grid, walk.here.region.tile)
                                  : navgrid_awaited_near(walk.grid, before, RETURN_REACH) != NO_INDEX;
    TrailCorner start = {0};
    if (located && !is_stale && agent->mover.footing != FOOTING_AIR &&
        feet_are_on_grid(walk.grid, &agent->mover, &walk.here)) {
        const uint32_t corners = pursuit->trail_count;
        start = interval.to > interval.from ? trail_move(&walk, interval) : start;
        if (pursuit->kind == PURSUIT_CHASE && interval.to > interval.from) {
            pursuer_break_stride(pursuit, agent, corners, entity_gait(world, pursuit->slot) != NULL);
        }
    } else {
        agent->stride = STRIDE_NONE;
        pursuer_walk_to_navgrid(&walk, located && !is_stale, interval);
        agent->stuck_ticks = is_stale ? 0 : agent->stuck_ticks;
    }
    agent_measure_travel(world, agent, before, interval);
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    if (start.edge != 0) {
        trail_take_link_edge(&walk, &start, interval.to, output);
    } else if (agent->stride == STRIDE_WALKS && agent->avoid.coast_seconds > 1.9 * seconds && seconds >= 1e-3 &&
               pursuit->thinks_at != 0 && agent->stuck_ticks == 0) {
        trail_try_coasting(&walk, agent->avoid.coast_seconds - seconds);
    }
}

void wend__pursuer_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    WEND_ASSERT(agent->mode == MODE_PURSUING);
    if (output->dry_run) {
        wend__output_event(output, world, &agent->progress, (wend_event){.kind = WEND_EVENT_LINK_ENTERED});
        return;
    }
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    if (!agent_coasts_through(agent, seconds)) {
        pursuer_stop_coasting(agent);
    }
    if (!pursuer_keep_stride(world, agent, interval)) {
        pursuer_walk(world, agent, interval, output);
    }
    const float left = agent->avoid.coast_seconds - (float)seconds;
    agent->avoid.coast_seconds = left > 1e-4F ? left : 0;
    agent->avoid.dodging &= agent->avoid.coast_seconds > 0;
}
