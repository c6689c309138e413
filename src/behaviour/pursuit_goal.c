// Where each pursuit is to head.
//
// Once a step, each pursuit sets its goal: the target, a refuge or a place in a formation. If a raycast reaches the
// goal, that is the whole trail. Otherwise the NPC asks the queue for a trail, and asks again when the goal has
// drifted, the trail is used up or the NPC is stuck.
//
// A chaser that is far from its target thinks only at the end of each leg, or when the target has drifted. If it is in
// a horde, it reads its trail from the horde's tree. In between, a step only measures its distances.
#include "behaviour/behaviour.h"
#include "collide/cast.h"
#include "entity/send.h"

// Seconds between two searches for one pursuit, or more if the last fell short; and between two looks for a refuge.
#define PLAN_SECONDS 0.1
#define SHORT_PLAN_SECONDS 0.5
#define REFUGE_SECONDS 0.3

// Metres within which a pursuer counts as being at a point.
#define AT_GOAL 0.02

// The share of its distance by which a goal drifts before the way to it is planned again.
#define DRIFT_SHARE 0.15

// A fleeing NPC keeps to a trail that stays at least this share of its present distance from the threat.
#define KEPT_TRAIL_SHARE 0.5

// A chaser is far from its target if it is this many metres more than well away.
#define FAR_METRES 6.0

// The longest that a far chaser goes without thinking: on a leg, and otherwise.
#define RUN_TICKS (4 * WEND_TICKS_PER_SECOND)
#define WALK_TICKS WEND_TICKS_PER_SECOND
#define WAIT_TICKS (WEND_TICKS_PER_SECOND / 10)

enum {

    // In one step, as many far chasers think as the budget would pay for. So that all get their turns, that is never
    // less than a few, nor less than one in THINKING_SHARE.
    WORK_THOUGHT = 20,
    LEAST_THOUGHTS = 64,
    THINKING_SHARE = 48,
};

// What the pursuits of one step share. Those of one target are mostly in a row, so the last target is kept.
typedef struct Lookout {
    wend_entity target; // the last that was found
    wend_vec3 position;
    const wend_navgrid* grid; // on which `goal` was found for `point` and `part`, or null
    uint32_t part;
    wend_vec3 point, goal;
    uint32_t thoughts; // that far chasers may still have in this step
    uint32_t refused;  // the index of the first pursuit that could not have one, or 0
} Lookout;

typedef struct PursuitUpdate {
    wend_world* world;
    Lookout* lookout;
    Pursuit* pursuit;
    Agent* agent;
    const wend_navgrid* grid;
    Location here;
    double distance; // to the target
    bool is_far;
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
        // A way that is only seen does not end a blockage by other bodies. The NPC must first get away from them.
        const bool is_held = agent->avoid.queues || agent_is_watched(agent) || agent->avoid.yield_seconds > 0 ||
                             agent->avoid.jam_seconds > 0 ||
                             (pursuit->kind == PURSUIT_FLEE && agent->avoid.clear_seconds < SHORT_PLAN_SECONDS);
        // A follower that cannot get to its place tries others. Its blockage ends only when it walks.
        const bool is_still = pursuit->kind == PURSUIT_FOLLOW && vec_length(vec_from(agent->velocity)) < LEAST_SPEED;
        agent->blockage.reported &= is_held || is_still;
    }
}

// Has a far chaser follow its horde's tree. False if it must search for itself, as it must to report what holds it up.
static bool pursuit_follow_horde(const PursuitUpdate* update, bool stuck) {
    Pursuit* pursuit = update->pursuit;
    const Blockage* blockage = &update->agent->blockage;
    if (!update->is_far || stuck || pursuit->end == TRAIL_SHORT || blockage->reroute_pending || blockage->plugged ||
        blockage->reported) {
        return false;
    }
    const Guidance guidance = wend__horde_guide(update->world, pursuit, &update->here);
    if (guidance == GUIDANCE_GIVEN) {
        request_cancel(&update->world->queue, pursuit);
        pursuit->planned_for = pursuit->goal;
        pursuit->planned_at = update->world->time;
    }
    return guidance != GUIDANCE_NONE;
}

static void pursuit_request_if_due(const PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    const Vec goal = vec_from(pursuit->goal);
    const bool is_short = pursuit->end == TRAIL_SHORT;
    const bool drifted =
        vec_distance(goal, vec_from(pursuit->planned_for)) >
        max_d(2 * update->grid->metrics.radius, DRIFT_SHARE * vec_distance(goal, update->agent->mover.feet));
    const bool spent = pursuit->trail_count == 0 && !is_short;
    const bool stuck = update->agent->stuck_ticks > WEND_TICKS_PER_SECOND / 4;
    const bool rested = pursuit_trail_age(update) >= (is_short ? SHORT_PLAN_SECONDS : PLAN_SECONDS);
    const bool runs_out = pursuit->end == TRAIL_GOES_ON && pursuit->trail_count == 1 && pursuit->trail[0].edge == 0;
    // Another NPC may stand on the last corner, and the pursuer can pass that only once it knows the next.
    const bool needs_next = runs_out && agent_is_watched(update->agent) && pursuit_trail_age(update) >= WATCHED_SECONDS;
    const bool is_due = pursuit->end == TRAIL_NONE || (spent && pursuit->end == TRAIL_GOES_ON) || needs_next ||
                        ((drifted || spent || stuck) && rested);
    const bool is_jostled = update->agent->avoid.jam_seconds > 0; // perhaps to where a wall hides its next corner
    if ((is_due || runs_out || is_jostled) && !pursuit_follow_horde(update, stuck) && is_due && !pursuit->asking) {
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

// The place on the navgrid at which a chaser is to meet its target.
static wend_vec3 pursuit_locate_goal(const PursuitUpdate* update) {
    Lookout* lookout = update->lookout;
    const wend_vec3 point = update->pursuit->point;
    const uint32_t part = region_merged_part(update->grid, update->here.region);
    if (lookout->grid != update->grid || lookout->part != part || !vec3_equal(lookout->point, point)) {
        lookout->grid = update->grid;
        lookout->part = part;
        lookout->point = lookout->goal = point;
        Location goal;
        if (navgrid_locate_feet(update->grid, update->pursuit->filter, vec_from(point), &goal)) {
            wend__location_prefer_part(update->grid, vec_from(point), SNAP_REACH, DOORS_BAR, part, &goal);
            lookout->goal = vec_round(goal.position);
        }
    }
    return lookout->goal;
}

static bool chaser_is_off_leash(const Pursuit* pursuit, const Agent* agent) {
    return pursuit->leash > 0 && vec_distance(agent->mover.feet, vec_from(pursuit->home)) > pursuit->leash;
}

static bool chaser_gives_up(const Pursuit* pursuit, const Agent* agent, double distance) {
    return (pursuit->give_up > 0 && distance > pursuit->give_up) || chaser_is_off_leash(pursuit, agent);
}

// The distance beyond which a chaser that has reached its target reports that again when it next does.
static double chaser_well_away(const Pursuit* pursuit) {
    return 1.5 * pursuit->distance + 0.5;
}

// False if the pursuit is over, and the NPC is to return to its route.
static bool pursuit_update_chase(const PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    const Vec point = vec_from(pursuit->point);
    const Vec last_goal = vec_from(pursuit->goal);
    pursuit->goal = pursuit_locate_goal(update);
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
    const bool falls_short = beyond > max_d(pursuit->distance + AT_GOAL, 2 * update->grid->metrics.radius);
    if (in_sight && !is_near && (pursuit->trail_count == 0 || falls_short)) {
        pursuit->end = TRAIL_SHORT;
    }
    return pursuit_report_arrival(update, in_sight && is_near, update->distance > chaser_well_away(pursuit));
}

// Whether a fleeing NPC keeps to the refuge that it is running for. It does unless another is clearly further from the
// threat, or its trail leads past the threat. It could otherwise run to and fro between two that are as good.
static bool pursuit_keeps_refuge(const PursuitUpdate* update, Vec other, double safe) {
    const Pursuit* pursuit = update->pursuit;
    const Vec2 threat = vec2_xz(vec_from(pursuit->point));
    Vec2 from = vec2_xz(update->here.position);
    const double nearest = KEPT_TRAIL_SHARE * vec2_distance(from, threat);
    bool keeps = pursuit->end == TRAIL_GOAL && pursuit->trail_count > 0 && update->agent->avoid.jam_seconds == 0 &&
                 min_d(vec2_distance(vec2_xz(other), threat), safe) <
                     vec2_distance(vec2_xz(vec_from(pursuit->goal)), threat) + update->grid->metrics.radius;
    for (uint32_t i = 0; i < pursuit->trail_count && keeps; i++) {
        const Vec2 to = vec2_xz(vec_from(pursuit->trail[i].at));
        keeps = vec2_equal(from, to) ||
                vec2_distance(threat, vec2_lerp(from, to, vec2_project(from, to, threat))) >= nearest;
        from = to;
    }
    return keeps;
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
        const double far_enough = 1.05 * pursuit->distance + 0.5;
        const Location refuge =
            wend__navgrid_find_refuge(update->grid, &rules, &update->here, vec_from(pursuit->point), far_enough, &door);
        const bool keeps = pursuit_keeps_refuge(update, refuge.position, far_enough);
        pursuit->goal = keeps ? pursuit->goal : vec_round(refuge.position);
        pursuit->looked_at = update->world->time;
        if (!keeps && vec_distance(refuge.position, update->here.position) < update->grid->cell) {
            pursuit_clear_trail(update, TRAIL_SHORT);
            update->agent->blockage.door.id =
                door != NO_INDEX ? pool_handle(&update->world->overlay->props.pool, door) : 0;
            update->agent->blockage.waits_for_door = false;
        }
    }
    if (vec_distance(vec_from(pursuit->goal), update->here.position) >= update->grid->cell) {
        pursuit_head_for_goal(update, 0);
    }
    if (!safe && update->agent->avoid.queues) { // others have taken its refuge
        pursuit->end = TRAIL_SHORT;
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

// Notes the absent sector, if there is one, that a pursuer which is off the navgrid must wait for. A pursuer that had
// what it wanted stalls only once it must move again.
static void pursuit_await_own_ground(const PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    const Vec feet = update->agent->mover.feet;
    uint32_t sector = navgrid_awaited_near(update->grid, feet, 0);
    const uint32_t beside = navgrid_awaited_near(update->grid, feet, RETURN_REACH + 2 * update->grid->metrics.radius);
    Location nearest;
    if (sector == NO_INDEX && beside != NO_INDEX &&
        !navgrid_locate_feet(update->grid, pursuit->filter, feet, &nearest)) {
        sector = beside;
    }
    if (sector != NO_INDEX) {
        const double distance = vec_distance(feet, vec_from(pursuit->point));
        update->agent->blockage.sector = sector + 1;
        pursuit->reached &=
            pursuit->kind == PURSUIT_CHASE ? distance <= pursuit->distance + AT_GOAL : distance >= pursuit->distance;
    }
}

// Has a far chaser go on without thinking, on a leg towards its first corner if it can. False if memory ran out.
static bool chaser_take_stride(const PursuitUpdate* update) {
    wend_world* world = update->world;
    Pursuit* pursuit = update->pursuit;
    Agent* agent = update->agent;
    const Vec feet = agent->mover.feet;
    const bool waits = pursuit->trail_count == 0 || pursuit->asking;
    pursuit->thought_of = pursuit->point;
    pursuit->thinks_at = world->time + (waits ? WAIT_TICKS : WALK_TICKS);
    agent->stride = STRIDE_WALKS;
    if (pursuit->trail_count == 0 || entity_gait(world, pursuit->slot) != NULL) {
        return true;
    }
    // A leg is proven from the surface, which a move along the trail puts the feet on.
    if (agent->mover.footing != FOOTING_GROUND ||
        vec_distance(feet, update->here.position) > update->grid->metrics.skin / 16) {
        pursuit->thinks_at = 0;
        return true;
    }
    const Rules rules = walking_rules(pursuit->filter);
    if (!wend__search_first_leg(world->search, update->grid, &rules, &update->here,
                                vec2_xz(vec_from(pursuit->trail[0].at)), &pursuit->leg_end)) {
        return false;
    }
    const Vec2 way = vec2_xz(vec_sub(vec_from(pursuit->leg_end), feet));
    if (vec2_length(way) > AT_POINT) {
        agent->stride = STRIDE_RUNS;
        agent->stuck_ticks = 0;
        pursuit->thinks_at = waits ? pursuit->thinks_at : world->time + RUN_TICKS;
        if (wend__pursuer_speed(pursuit, agent) > 0.25 * agent->progress.speed + LEAST_SPEED) {
            progress_turn(world, &agent->progress, world->time, heading_of(way));
        }
    }
    return true;
}

// Notes where a chaser's or a fleeing NPC's target is. False if the target is gone.
static bool lookout_find_target(Lookout* lookout, const wend_world* world, Pursuit* pursuit) {
    if (pursuit->target.id == 0) {
        return true;
    }
    if (pursuit->target.id != lookout->target.id) {
        if (!wend_entity_is_valid(world, pursuit->target)) {
            return false;
        }
        lookout->target = pursuit->target;
        lookout->position = wend_entity_get_position(world, pursuit->target);
    }
    pursuit->point = lookout->position;
    return true;
}

static bool chaser_is_far(const Pursuit* pursuit, double distance) {
    return pursuit->kind == PURSUIT_CHASE && distance > chaser_well_away(pursuit) + FAR_METRES;
}

// Whether a pursuit can do without thinking in this step. A chaser that has something to report never can.
static inline bool pursuit_rests(Lookout* lookout, const wend_world* world, uint32_t index) {
    Pursuit* pursuit = &world->pursuits.items[index];
    pursuits_prefetch(world, pursuit);
    if (pursuit->kind != PURSUIT_CHASE || !lookout_find_target(lookout, world, pursuit)) {
        return false;
    }
    const Agent* agent = entity_agent(world, pursuit->slot);
    const double distance = vec_distance(agent->mover.feet, vec_from(pursuit->point));
    if (!chaser_is_far(pursuit, distance) || chaser_gives_up(pursuit, agent, distance) ||
        (pursuit->end == TRAIL_SHORT && agent->avoid.queues && !agent->blockage.reported)) {
        return false;
    }
    const Vec drift = vec_sub(vec_from(pursuit->point), vec_from(pursuit->thought_of));
    if (agent->mode != MODE_PURSUING || (agent->stride != STRIDE_NONE && world->time < pursuit->thinks_at &&
                                         vec_dot(drift, drift) <= DRIFT_SHARE * DRIFT_SHARE * distance * distance)) {
        return true;
    }
    if (index < world->hordes.turn || lookout->thoughts == 0) {
        lookout->refused = lookout->refused == 0 && index >= world->hordes.turn ? index : lookout->refused;
        return !pursuit->reached;
    }
    lookout->thoughts--;
    return false;
}

// False if the pursuit is over, and the NPC is to return to its route.
static bool pursuit_update(PursuitUpdate* update) {
    Pursuit* pursuit = update->pursuit;
    update->agent->stride = STRIDE_NONE;
    pursuer_stop_coasting(update->agent);
    bool place_has_ground = true;
    if (pursuit->kind == PURSUIT_FOLLOW) {
        place_has_ground = wend__follower_update_goal(update->world, pursuit);
    } else if (!lookout_find_target(update->lookout, update->world, pursuit)) {
        pursuit_raise_event(update, WEND_EVENT_LOST);
        return false;
    }
    if (update->agent->mode != MODE_PURSUING) {
        return true;
    }
    const bool on_grid = agent_locate_on_grid(update->grid, pursuit->filter, update->agent, &update->here);
    if (!world_lacks_sector(update->world, update->agent->blockage.sector)) {
        update->agent->blockage.sector = 0;
    }
    if (!on_grid) {
        pursuit_await_own_ground(update);
    }
    if (on_grid ? navgrid_tile_is_stale(update->grid, update->here.region.tile) : !agent_is_blocked(update->agent)) {
        return true;
    }
    const uint32_t target = entity_gait(update->world, pursuit->slot) != NULL && pursuit->kind != PURSUIT_FLEE
                                ? pool_find(&update->world->entity_pool, pursuit->target.id)
                                : NO_INDEX;
    pursuit->goal_speed =
        target != NO_INDEX
            ? (float)min_d(vec2_length(vec2_xz(vec_from(entity_velocity(update->world, target)))), WEND_MAX_SPEED)
            : 0;
    update->distance = vec_distance(update->agent->mover.feet, vec_from(pursuit->point));
    if (pursuit->kind == PURSUIT_CHASE && chaser_gives_up(pursuit, update->agent, update->distance)) {
        pursuit_raise_event(update, WEND_EVENT_LOST);
        return false;
    }
    if (!on_grid) {
        return pursuit_update_stranded(update);
    }
    update->is_far = chaser_is_far(pursuit, update->distance);
    bool goes_on = true;
    if (pursuit->kind == PURSUIT_FOLLOW) {
        if (pursuit_head_for_goal(update, 0) && !place_has_ground) {
            pursuit->end = TRAIL_SHORT;
        }
    } else {
        goes_on = pursuit->kind == PURSUIT_CHASE ? pursuit_update_chase(update) : pursuit_update_flee(update);
    }
    pursuit_report_blocked(update);
    return goes_on;
}

// Ends a pursuit that is over. A chaser that is off its leash, and has no route to return to, walks home. Room must
// have been made to end the pursuit. False if memory ran out for the walk.
static bool pursuit_finish(wend_world* world, const Pursuit* pursuit, const Agent* agent) {
    const uint32_t slot = pursuit->slot;
    const wend_stop home = {.position = pursuit->home};
    const bool walks_home = agent->progress.track == NO_INDEX && chaser_is_off_leash(pursuit, agent);
    RESERVED(wend__pursuit_end(world, slot));
    return !walks_home || wend__entity_run_errand(world, slot, TRACK_ERRAND, home, NULL) != WEND_ERROR_MEMORY;
}

// Updates one pursuit, and moves `*index` on unless another has taken its place. False if memory ran out.
static bool pursuit_think(wend_world* world, Lookout* lookout, uint32_t* index) {
    Pursuit* pursuit = &world->pursuits.items[*index];
    if (pursuit->kind == PURSUIT_FOLLOW && !wend_entity_is_valid(world, pursuit->target)) {
        lookout->target.id = 0;
        return wend__followers_replace_leader(world, pursuit->target);
    }
    // An update raises at most three events, and may then end the pursuit.
    if (!wend__world_reserve_stores(world, 4) || (!world->arranged && !wend__formations_arrange(world))) {
        return false;
    }
    PursuitUpdate update = {.world = world,
                            .lookout = lookout,
                            .pursuit = pursuit,
                            .agent = entity_agent(world, pursuit->slot),
                            .grid = world_navgrid(world, pursuit->navgrid)};
    if (!pursuit_update(&update)) {
        lookout->target.id = 0; // an NPC that takes its own body back may be ejected
        return pursuit_finish(world, pursuit, update.agent);
    }
    ++*index;
    return !update.is_far || chaser_take_stride(&update);
}

bool wend__pursuits_update_goals(wend_world* world) {
    if (!wend__hordes_update(world)) {
        return false;
    }
    const uint32_t paid = world->work_budget / WORK_THOUGHT;
    const uint32_t least = LEAST_THOUGHTS + world->pursuits.count / THINKING_SHARE;
    Lookout lookout = {.thoughts = paid > least ? paid : least};
    for (uint32_t i = 0; i < world->pursuits.count;) {
        if (pursuit_rests(&lookout, world, i)) {
            i++;
        } else if (!pursuit_think(world, &lookout, &i)) {
            return false;
        }
    }
    world->hordes.turn = lookout.refused;
    return true;
}
