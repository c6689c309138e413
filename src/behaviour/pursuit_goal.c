// Where each pursuit is to head.
//
// Once a step, each pursuit sets its goal: the target, a refuge or a place in a formation. If a raycast reaches the
// goal, that is the whole trail. Otherwise the NPC asks the queue for a trail, and asks again when the goal has
// drifted, the trail is used up or the NPC is stuck.
#include "behaviour/behaviour.h"
#include "level/cast.h"

// Seconds between two searches for one pursuit, or more if the last fell short; and between two looks for a refuge.
#define PLAN_SECONDS 0.1
#define SHORT_PLAN_SECONDS 0.5
#define REFUGE_SECONDS 0.3

// Metres within which a pursuer counts as being at a point.
#define AT_GOAL 0.02

typedef struct PursuitUpdate {
    wend_world* world;
    Pursuit* pursuit;
    Agent* agent;
    const wend_navgrid* grid;
    Location here;
    double distance; // to the target
} PursuitUpdate;

static double pursuit_trail_age(const PursuitUpdate* update) {
    return wend_ticks_to_seconds(update->world->time - update->pursuit->planned_at);
}

static void pursuit_raise_event(const PursuitUpdate* update, wend_event_kind kind) {
    const bool of_target = kind == WEND_EVENT_REACHED || kind == WEND_EVENT_LOST;
    wend__raise_event(update->world, update->pursuit->slot,
                      of_target ? (wend_event){.kind = kind, .other = update->pursuit->target}
                                : (wend_event){.kind = kind, .door = update->agent->blockage.door});
}

// Drops the pursuit's trail, and cancels its request.
static void pursuit_clear_trail(const PursuitUpdate* update, TrailEnd end) {
    Pursuit* pursuit = update->pursuit;
    request_cancel(&update->world->queue, pursuit);
    pursuit->trail_count = 0;
    pursuit->end = end;
    pursuit->planned_for = pursuit->goal;
}

static void pursuit_report_blocked(const PursuitUpdate* update) {
    const Pursuit* pursuit = update->pursuit;
    Agent* agent = update->agent;
    const bool is_at_end = pursuit->trail_count == 0 || agent->avoid.queues; // or as near as others let it come
    if (pursuit->end == TRAIL_SHORT && is_at_end && !agent->blockage.reported) {
        pursuit_raise_event(update, WEND_EVENT_BLOCKED);
        agent->blockage.reported = true;
        agent->blockage.reroute_pending = false;
    } else if (pursuit->end == TRAIL_GOAL || (pursuit->end == TRAIL_GOES_ON && pursuit->trail_count > 1)) {
        agent->blockage.reported = false;
    }
}

static void pursuit_request_if_due(const PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    const Vec goal = vec_from(pursuit->goal);
    const bool is_short = pursuit->end == TRAIL_SHORT;
    const bool drifted = vec_distance(goal, vec_from(pursuit->planned_for)) >
                         max_d(2 * update->grid->metrics.radius, 0.15 * vec_distance(goal, update->agent->mover.feet));
    const bool spent = pursuit->trail_count == 0 && !is_short;
    const bool stuck = update->agent->stuck_ticks > WEND_TICKS_PER_SECOND / 4;
    const bool rested = pursuit_trail_age(update) >= (is_short ? SHORT_PLAN_SECONDS : PLAN_SECONDS);
    if (!pursuit->asking && (pursuit->end == TRAIL_NONE || (spent && pursuit->end == TRAIL_GOES_ON) ||
                             ((drifted || spent || stuck) && rested))) {
        request_push(&update->world->queue, pursuit->slot, pursuit);
        update->agent->stuck_ticks = 0;
    }
}

// Heads for the goal, to stop `short_by` metres before it. True if it is in plain sight.
static bool pursuit_head_for_goal(const PursuitUpdate* update, double short_by) {
    Pursuit* pursuit = update->pursuit;
    Agent* agent = update->agent;
    const Vec goal = vec_from(pursuit->goal);
    Rules rules = walking_rules(pursuit->filter);
    rules.keeps_cost = true;
    const bool in_sight =
        location_sees(update->grid, &rules, &update->here, goal) &&
        !wend__fences_cut_line(
            avoidance_fences(&update->world->avoidance, agent_plug_tag(update->world, agent, pursuit->navgrid)),
            update->grid, update->here.position, goal);
    if (!in_sight) {
        pursuit_request_if_due(update);
        return false;
    }
    pursuit_clear_trail(update, TRAIL_GOAL);
    const double length = vec2_distance(vec2_xz(goal), vec2_xz(agent->mover.feet));
    if (length > short_by + AT_GOAL / 4) {
        pursuit->trail[pursuit->trail_count++] =
            (TrailCorner){vec_round(vec_lerp(goal, agent->mover.feet, short_by / length)), 0};
    }
    if (agent->blockage.reroute_pending) {
        pursuit_raise_event(update, WEND_EVENT_REROUTED);
    }
    agent->blockage.reroute_pending = false;
    agent->blockage.door.id = 0;
    return true;
}

// False if the pursuit is over, and the NPC is to return to its route.
static bool pursuit_report_arrival(const PursuitUpdate* update, bool there, bool well_away) {
    Pursuit* pursuit = update->pursuit;
    if (there && !pursuit->reached) {
        pursuit_raise_event(update, WEND_EVENT_REACHED);
    }
    pursuit->reached = there || (pursuit->reached && !well_away);
    return !(there && pursuit->once);
}

// Whether no shape lies between the top of the chaser's axis and the same height over its target.
static bool pursuit_sees_target(const PursuitUpdate* update) {
    const double eyes = update->grid->metrics.axis_high;
    const Shapes shapes = level_shapes(update->world->level);
    const Vec target = vec_from(update->pursuit->point);
    const Vec top = vec_raise(target, eyes);
    Hit hit;
    return !wend__cast_ray(shapes, vec_raise(update->agent->mover.feet, eyes), top, &hit) &&
           !wend__cast_ray(shapes, top, vec_raise(target, update->grid->metrics.step), &hit);
}

// Metres by which a goal in sight has drawn away since the last step. A chaser that did not allow for as much again
// would stay one step behind a target that keeps moving, and never reach it.
static double pursuit_lead(const PursuitUpdate* update, Vec last_goal) {
    const Pursuit* pursuit = update->pursuit;
    const Vec feet = update->agent->mover.feet;
    return pursuit->end == TRAIL_GOAL && !pursuit->reached
               ? max_d(vec_distance(feet, vec_from(pursuit->goal)) - vec_distance(feet, last_goal), 0)
               : 0;
}

static bool pursuit_has_caught_up(const PursuitUpdate* update) {
    return update->distance <= update->pursuit->distance + AT_GOAL && pursuit_sees_target(update);
}

// False if the pursuit is over, and the NPC is to return to its route.
static bool pursuit_update_chase(const PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    const Vec point = vec_from(pursuit->point);
    const Vec last_goal = vec_from(pursuit->goal);
    Location goal;
    pursuit->goal = pursuit->point;
    if (navgrid_locate_feet(update->grid, point, &goal)) {
        const uint32_t part = region_merged_part(update->grid, update->here.region);
        wend__location_prefer_part(update->grid, point, SNAP_REACH, DOORS_BAR, part, &goal);
        pursuit->goal = vec_round(goal.position);
    }
    if (pursuit_has_caught_up(update)) {
        pursuit_clear_trail(update, TRAIL_GOAL);
        blockage_clear(&update->agent->blockage);
        return pursuit_report_arrival(update, true, false);
    }
    // A target may be nearer a wall than the navgrid goes, or in the air.
    const double beyond = vec_distance(vec_from(pursuit->goal), point);
    const double rise = update->agent->mover.feet.y - pursuit->goal.y;
    const double short_by = sqrt(max_d(pursuit->distance * (double)pursuit->distance - rise * rise, 0)) - beyond;
    const bool in_sight = pursuit_head_for_goal(update, max_d(short_by - pursuit_lead(update, last_goal), 0));
    const bool is_near = update->distance <= pursuit->distance + AT_GOAL ||
                         (pursuit->trail_count == 0 && beyond <= 2 * update->grid->metrics.radius);
    if (in_sight && !is_near && pursuit->trail_count == 0) {
        pursuit->end = TRAIL_SHORT;
    }
    return pursuit_report_arrival(update, in_sight && is_near, update->distance > 1.5 * pursuit->distance + 0.5);
}

// False if the pursuit is over, and the NPC is to return to its route.
static bool pursuit_update_flee(const PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    const bool safe = update->distance >= pursuit->distance;
    if (safe && (!pursuit->reached || pursuit->trail_count == 0)) {
        pursuit_clear_trail(update, TRAIL_GOAL);
        pursuit->goal = vec_round(update->here.position);
        return pursuit_report_arrival(update, true, false);
    }
    if (pursuit->end == TRAIL_NONE ||
        update->world->time - pursuit->looked_at >= wend_ticks_from_seconds(REFUGE_SECONDS)) {
        const Rules rules = walking_rules(pursuit->filter);
        uint32_t door = NO_INDEX;
        const Location refuge = wend__navgrid_find_refuge(update->grid, &rules, &update->here, vec_from(pursuit->point),
                                                          1.05 * pursuit->distance + 0.5, &door);
        pursuit->goal = vec_round(refuge.position);
        pursuit->looked_at = update->world->time;
        if (vec_distance(refuge.position, update->here.position) < update->grid->cell) {
            pursuit_clear_trail(update, TRAIL_SHORT);
            update->agent->blockage.door.id =
                door != NO_INDEX ? pool_handle(&update->world->overlay->props.pool, door) : 0;
            update->agent->blockage.waits_for_door = false;
        }
    }
    if (vec_distance(vec_from(pursuit->goal), update->here.position) >= update->grid->cell) {
        pursuit_head_for_goal(update, 0);
    }
    return pursuit_report_arrival(update, false, update->distance < 0.8 * pursuit->distance);
}

// For an NPC that cannot get back onto the navgrid. It is blocked, unless the place where it stands will do. False if
// the pursuit is over.
static bool pursuit_update_stranded(const PursuitUpdate* update) {
    const Pursuit* pursuit = update->pursuit;
    const bool there = pursuit->kind == PURSUIT_CHASE
                           ? pursuit_has_caught_up(update)
                           : pursuit->kind == PURSUIT_FLEE && update->distance >= pursuit->distance;
    update->agent->blockage.door.id = 0;
    pursuit_clear_trail(update, there ? TRAIL_GOAL : TRAIL_SHORT);
    pursuit_report_blocked(update);
    pursuit_clear_trail(update, TRAIL_NONE); // so that the NPC plans as soon as it is on the navgrid
    return pursuit_report_arrival(update, there, !there);
}

// False if the pursuit is over, and the NPC is to return to its route.
static bool pursuit_update(wend_world* world, Pursuit* pursuit) {
    PursuitUpdate update = {.world = world,
                            .pursuit = pursuit,
                            .agent = entity_agent(world, pursuit->slot),
                            .grid = world_navgrid(world, pursuit->navgrid)};
    if (pursuit->target.id != 0 && !wend_entity_is_valid(world, pursuit->target)) {
        pursuit_raise_event(&update, WEND_EVENT_LOST);
        return false;
    }
    if (pursuit->kind == PURSUIT_FOLLOW) {
        wend__follower_update_goal(world, pursuit);
    } else if (pursuit->target.id != 0) {
        pursuit->point = wend_entity_get_position(world, pursuit->target);
    }
    if (update.agent->mode != MODE_PURSUING) {
        return true;
    }
    const bool on_grid = agent_locate_on_grid(update.grid, update.agent, &update.here);
    if (on_grid ? navgrid_tile_is_stale(update.grid, update.here.region.tile) : !agent_is_blocked(update.agent)) {
        return true;
    }
    update.distance = vec_distance(update.agent->mover.feet, vec_from(pursuit->point));
    if (pursuit->kind == PURSUIT_CHASE && pursuit->give_up > 0 && update.distance > pursuit->give_up) {
        pursuit_raise_event(&update, WEND_EVENT_LOST);
        return false;
    }
    if (!on_grid) {
        return pursuit_update_stranded(&update);
    }
    bool goes_on = true;
    if (pursuit->kind == PURSUIT_FOLLOW) {
        pursuit_head_for_goal(&update, 0);
    } else {
        goes_on = pursuit->kind == PURSUIT_CHASE ? pursuit_update_chase(&update) : pursuit_update_flee(&update);
    }
    pursuit_report_blocked(&update);
    return goes_on;
}

bool wend__pursuits_update_goals(wend_world* world) {
    for (uint32_t i = 0; i < world->pursuits.count;) {
        Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit->kind == PURSUIT_FOLLOW && !wend_entity_is_valid(world, pursuit->target)) {
            if (!wend__followers_replace_leader(world, pursuit->target)) {
                return false;
            }
            continue;
        }
        // An update raises at most three events, and may then end the pursuit.
        if (!wend__world_reserve_stores(world, 4) || (!world->arranged && !wend__formations_arrange(world))) {
            return false;
        }
        if (pursuit_update(world, pursuit)) {
            i++;
        } else {
            RESERVED(wend__pursuit_end(world, pursuit->slot));
        }
    }
    return true;
}
