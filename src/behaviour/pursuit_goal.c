// Where each pursuit is to head. A goal in plain sight needs no search.
#include "behaviour/behaviour.h"

// Seconds between two searches for one pursuit, or more if the last fell short; and between two looks for a refuge.
#define PLAN_SECONDS 0.1
#define SHORT_PLAN_SECONDS 0.5
#define REFUGE_SECONDS 0.3

// Metres within which a pursuer counts as being at a point.
#define AT_GOAL 0.02

typedef struct Thought {
    wend_world* world;
    Pursuit* pursuit;
    Agent* agent;
    const wend_navgrid* grid;
    Location here;
    double distance; // to the target
} Thought;

static double thought_plan_age(const Thought* thought) {
    return wend_ticks_to_seconds(thought->world->time - thought->pursuit->planned_at);
}

static void thought_notice(const Thought* thought, wend_event_kind kind) {
    const bool of_target = kind == WEND_EVENT_REACHED || kind == WEND_EVENT_LOST;
    wend__notice(thought->world, thought->pursuit->slot,
                 of_target ? (wend_event){.kind = kind, .other = thought->pursuit->target}
                           : (wend_event){.kind = kind, .door = thought->agent->door});
}

// Gives up whatever trail it has or has asked for.
static void thought_clear_trail(const Thought* thought, TrailEnd end) {
    Pursuit* pursuit = thought->pursuit;
    thought->world->queue.waiting -= pursuit->asking;
    pursuit->asking = false;
    pursuit->trail_count = 0;
    pursuit->end = end;
    pursuit->planned_for = pursuit->goal;
}

static void thought_report_blocked(const Thought* thought) {
    const Pursuit* pursuit = thought->pursuit;
    Agent* agent = thought->agent;
    if (pursuit->end == TRAIL_SHORT && pursuit->trail_count == 0 && !agent->reported) {
        thought_notice(thought, WEND_EVENT_BLOCKED);
        agent->reported = true;
        agent->rerouting = false;
    } else if (pursuit->end == TRAIL_GOAL || pursuit->trail_count > 1) {
        agent->reported = false;
    }
}

static void thought_ask_if_due(const Thought* thought) {
    Pursuit* pursuit = thought->pursuit;
    const Vec goal = vec_from(pursuit->goal);
    const bool is_short = pursuit->end == TRAIL_SHORT;
    const bool drifted =
        vec_distance(goal, vec_from(pursuit->planned_for)) >
        max_d(2 * thought->grid->metrics.radius, 0.15 * vec_distance(goal, thought->agent->mover.feet));
    const bool spent = pursuit->trail_count == 0 && !is_short;
    const bool stuck = thought->agent->stuck > WEND_TICKS_PER_SECOND / 4;
    const bool rested = thought_plan_age(thought) >= (is_short ? SHORT_PLAN_SECONDS : PLAN_SECONDS);
    if (!pursuit->asking && (pursuit->end == TRAIL_NONE || (spent && pursuit->end == TRAIL_GOES_ON) ||
                             ((drifted || spent || stuck) && rested))) {
        Queue* queue = &thought->world->queue;
        queue->slots.items[queue->slots.count++] = pursuit->slot;
        queue->waiting++;
        pursuit->asking = true;
        thought->agent->stuck = 0;
    }
}

// Heads for the goal, to stop `short_by` metres before it. True if it is in plain sight.
static bool thought_head_for_goal(const Thought* thought, double short_by) {
    Pursuit* pursuit = thought->pursuit;
    Agent* agent = thought->agent;
    const Vec goal = vec_from(pursuit->goal);
    Rules rules = walking_rules(pursuit->filter);
    rules.keeps_cost = true;
    const bool in_sight = location_sees(thought->grid, &rules, &thought->here, goal);
    if (!in_sight) {
        thought_ask_if_due(thought);
        return false;
    }
    thought_clear_trail(thought, TRAIL_GOAL);
    const double length = vec2_distance(vec2_xz(goal), vec2_xz(agent->mover.feet));
    if (length > short_by + AT_GOAL / 4) {
        pursuit->trail[pursuit->trail_count++] =
            (TrailCorner){vec_round(vec_lerp(goal, agent->mover.feet, short_by / length)), 0};
    }
    if (agent->rerouting) {
        thought_notice(thought, WEND_EVENT_REROUTED);
    }
    agent->rerouting = false;
    agent->door.id = 0;
    return true;
}

// False if it is to return.
static bool thought_arrive(const Thought* thought, bool there, bool well_away) {
    Pursuit* pursuit = thought->pursuit;
    if (there && !pursuit->reached) {
        thought_notice(thought, WEND_EVENT_REACHED);
    }
    pursuit->reached = there || (pursuit->reached && !well_away);
    return !(there && pursuit->once);
}

// False if it is to return.
static bool thought_chase(const Thought* thought) {
    Pursuit* pursuit = thought->pursuit;
    if (pursuit->give_up > 0 && thought->distance > pursuit->give_up) {
        thought_notice(thought, WEND_EVENT_LOST);
        return false;
    }
    const Vec point = vec_from(pursuit->point);
    Location goal;
    pursuit->goal = navgrid_locate_feet(thought->grid, point, &goal) ? vec_round(goal.position) : pursuit->point;
    // A target may be nearer a wall than the navgrid goes, or in the air.
    const double beyond = vec_distance(vec_from(pursuit->goal), point);
    const double rise = thought->agent->mover.feet.y - pursuit->goal.y;
    const double short_by = sqrt(max_d(pursuit->distance * (double)pursuit->distance - rise * rise, 0)) - beyond;
    const bool in_sight = thought_head_for_goal(thought, max_d(short_by, 0));
    const bool is_near = thought->distance <= pursuit->distance + AT_GOAL ||
                         (pursuit->trail_count == 0 && beyond <= 2 * thought->grid->metrics.radius);
    if (in_sight && !is_near && pursuit->trail_count == 0) {
        pursuit->end = TRAIL_SHORT;
    }
    return thought_arrive(thought, in_sight && is_near, thought->distance > 1.5 * pursuit->distance + 0.5);
}

// False if it is to return.
static bool thought_flee(const Thought* thought) {
    Pursuit* pursuit = thought->pursuit;
    const bool safe = thought->distance >= pursuit->distance;
    if (safe && (!pursuit->reached || pursuit->trail_count == 0)) {
        thought_clear_trail(thought, TRAIL_GOAL);
        pursuit->goal = vec_round(thought->here.position);
        return thought_arrive(thought, true, false);
    }
    if (pursuit->end == TRAIL_NONE ||
        thought->world->time - pursuit->looked_at >= wend_ticks_from_seconds(REFUGE_SECONDS)) {
        const Rules rules = walking_rules(pursuit->filter);
        uint32_t door = NO_INDEX;
        const Location refuge = wend__navgrid_find_refuge(
            thought->grid, &rules, &thought->here, vec_from(pursuit->point), 1.05 * pursuit->distance + 0.5, &door);
        pursuit->goal = vec_round(refuge.position);
        pursuit->looked_at = thought->world->time;
        if (vec_distance(refuge.position, thought->here.position) < thought->grid->cell) {
            thought_clear_trail(thought, TRAIL_SHORT);
            thought->agent->door.id = door != NO_INDEX ? pool_handle(&thought->world->overlay->props.pool, door) : 0;
            thought->agent->patient = false;
        }
    }
    if (vec_distance(vec_from(pursuit->goal), thought->here.position) >= thought->grid->cell) {
        thought_head_for_goal(thought, 0);
    }
    return thought_arrive(thought, false, thought->distance < 0.8 * pursuit->distance);
}

// False if it is to return.
static bool pursuit_think(wend_world* world, Pursuit* pursuit) {
    Thought thought = {.world = world,
                       .pursuit = pursuit,
                       .agent = entity_agent(world, pursuit->slot),
                       .grid = world_navgrid(world, pursuit->navgrid)};
    if (pursuit->target.id != 0 && !wend_entity_is_valid(world, pursuit->target)) {
        thought_notice(&thought, WEND_EVENT_LOST);
        return false;
    }
    if (pursuit->kind == PURSUIT_FOLLOW) {
        wend__follower_think(world, pursuit);
    } else if (pursuit->target.id != 0) {
        pursuit->point = wend_entity_get_position(world, pursuit->target);
    }
    if (thought.agent->hindrance != HINDRANCE_PURSUING ||
        !agent_locate_on_grid(thought.grid, thought.agent, &thought.here) ||
        navgrid_tile_is_stale(thought.grid, thought.here.region.tile)) {
        return true;
    }
    thought.distance = vec_distance(thought.agent->mover.feet, vec_from(pursuit->point));
    bool goes_on = true;
    if (pursuit->kind == PURSUIT_FOLLOW) {
        thought_head_for_goal(&thought, 0);
    } else {
        goes_on = pursuit->kind == PURSUIT_CHASE ? thought_chase(&thought) : thought_flee(&thought);
    }
    thought_report_blocked(&thought);
    return goes_on;
}

bool wend__pursuits_think(wend_world* world) {
    for (uint32_t i = 0; i < world->pursuits.count;) {
        Pursuit* pursuit = &world->pursuits.items[i];
        if (pursuit->kind == PURSUIT_FOLLOW && !wend_entity_is_valid(world, pursuit->target)) {
            if (!wend__followers_succeed(world, pursuit->target)) {
                return false;
            }
            continue;
        }
        // A thought gives at most three notices, and may then end.
        if (!wend__world_reserve_refiles(world, 4) || (!world->arranged && !wend__formations_arrange(world))) {
            return false;
        }
        if (pursuit_think(world, pursuit)) {
            i++;
        } else {
            wend__pursuit_end(world, pursuit->slot);
        }
    }
    return true;
}
