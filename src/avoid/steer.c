// Following legs loosely, held to the navgrid, for an NPC that has left them to avoid someone.
//
// The NPC keeps its progress along the legs, and so fires its events. It moves by the velocity that the pass of
// avoidance chose, and counts a leg as ended once it is near the leg's end or sees past the corner. When no NPC is in
// its way, it closes on its leg at a slant.
#include "avoid/ahead.h"
#include "avoid/avoid.h"
#include "avoid/rank.h"
#include "behaviour/momentum.h"
#include "world/tracks.h"

// The share of its speed at which an NPC closes on its leg, once no other NPC is in its way.
#define RETURN_SHARE 0.45

// In radii: how wide an NPC takes a corner, and from how far it looks round a corner.
#define CORNER_OFFSET 0.5
#define CORNER_LOOK 5.0

// The seconds without headway after which an NPC heads for a corner itself, since a wall may be outside it.
#define EXACT_SECONDS 0.3F

// In radii: how near an NPC must come to a stop while another NPC is beside it.
#define CROWDED_ARRIVAL 2.5

static Vec2 leg_way(const Leg* leg) {
    return vec2_unit(vec2_xz(leg_tangent(leg)));
}

// The end of a leg or, at a corner, a little outside that.
static Vec2 leg_aim(const Leg* leg, const Leg* next, double radius) {
    const Vec2 end = vec2_xz(vec_from(leg->end));
    return leg->arrives || !leg_goes_on(next)
               ? end
               : vec2_add_scaled(end, vec2_sub(leg_way(leg), leg_way(next)), CORNER_OFFSET * radius);
}

Preference wend__avoiding_preference(const wend_world* world, const Agent* agent, double seconds) {
    const Progress* progress = &agent->progress;
    const Leg* leg = progress_leg(world, progress);
    const double radius = progress_metrics(world, progress)->radius;
    const Vec2 feet = vec2_xz(agent->mover.feet);
    const Vec2 end = vec2_xz(vec_from(leg->end));
    if (!leg_moves(leg)) {
        return wend__post_preference(world, agent, end, seconds);
    }
    const Vec2 way = leg_way(leg);
    const double ahead = vec2_dot(vec2_sub(end, feet), way);
    const double aside = vec2_cross(way, vec2_sub(end, feet));
    const double stride = progress->speed * seconds;
    const bool is_exact = agent->avoid.strain_seconds > (agent->avoid.crowded ? 2 * WEDGED_SECONDS : EXACT_SECONDS);
    Preference preference = {.speed = progress->speed,
                             .aim = is_exact ? end : leg_aim(leg, wend__leg_after(world, progress), radius)};
    Vec2 move = vec2_sub(preference.aim, feet);
    if (agent->avoid.clear_seconds > 0 && !leg_is_eased(leg) && ahead < leg_length(leg) &&
        fabs(aside) < RETURN_SHARE * (ahead - stride)) {
        const double closing = clamp_d(aside, -RETURN_SHARE * stride, RETURN_SHARE * stride);
        move = vec2_add_scaled(vec2_scale(vec2_left(way), closing), way, sqrt(stride * stride - closing * closing));
    }
    const Gait* gait = entity_gait(world, progress->slot);
    double speed = preference.speed;
    if (gait != NULL) {
        const Destination destination = wend__legs_destination(world, progress, feet);
        const double then = destination.kind == DESTINATION_FAR ? speed : 0;
        const double at_end = max_d(vec_length(leg_rate(leg, 0)), 0.5) * speed;
        speed = min_d(speed, min_d(gait_approach_speed(gait, destination.distance, then),
                                   gait_approach_speed(gait, vec2_distance(feet, end), at_end)));
    }
    const double distance = vec2_length(move);
    preference.velocity = distance > 0 ? vec2_scale(move, min_d(speed / distance, 1 / seconds)) : move;
    return preference;
}

typedef struct Steer {
    const wend_navgrid* grid; // null on a plain polyline
    Rules rules;
    Agent* agent;
    Cursor cursor;
    Location here;
    double radius;
} Steer;

static bool steer_sees(const Steer* steer, wend_vec3 point) {
    return steer->grid == NULL || location_sees(steer->grid, &steer->rules, &steer->here, vec_from(point));
}

// As steer_sees, but a wall just before the point hides it.
static bool steer_sees_clearly(const Steer* steer, wend_vec3 point) {
    return steer->grid == NULL ||
           location_sees_within(steer->grid, &steer->rules, &steer->here, vec_from(point), AT_POINT / 2);
}

static bool steer_has_reached(const Steer* steer, const Leg* leg) {
    const Agent* agent = steer->agent;
    const Leg* next = wend__leg_after(steer->cursor.world, &agent->progress);
    const Vec2 feet = vec2_xz(agent->mover.feet);
    const Vec2 to_end = vec2_sub(vec2_xz(vec_from(leg->end)), feet);
    const double distance = vec2_length(to_end);
    if (leg_is_link(next) && !leg_is_invalid(next)) {
        return distance <= AT_POINT && !agent->avoid.awaits_turn;
    }
    // An NPC reaches a stop that others stand on by coming as near as they let it.
    if (distance <= AT_POINT ||
        (agent->avoid.queues &&
         wend__legs_destination(steer->cursor.world, &agent->progress, feet).kind != DESTINATION_LINK)) {
        return true;
    }
    if (leg->arrives || !leg_goes_on(next)) {
        // An NPC with a gait cannot stop short, and may have gone past the end.
        const bool has_passed =
            leg_is_eased(leg) && leg_goes_on(next) && vec2_dot(to_end, vec2_xz(vec_from(agent->velocity))) < 0;
        return (agent->avoid.dodging || has_passed) && !leg_is_invalid(next) &&
               distance <= steer->radius * (agent->avoid.crowded ? CROWDED_ARRIVAL : 1) && steer_sees(steer, leg->end);
    }
    return vec2_distance(feet, leg_aim(leg, next, steer->radius)) <= AT_POINT ||
           ((distance <= CORNER_LOOK * steer->radius || vec2_dot(to_end, leg_way(leg)) < 0) &&
            steer_sees_clearly(steer, next->end));
}

// Moves the NPC by its chosen velocity. False if it is not on the navgrid.
static bool steer_move(Steer* steer, const Leg* leg, double seconds) {
    Agent* agent = steer->agent;
    const wend_world* world = steer->cursor.world;
    const Vec2 move = vec2_scale(vec2_xz(vec_from(agent->wanted)), seconds);
    if (steer->grid != NULL) {
        const uint32_t located = agent->avoid.located;
        agent->avoid.located = 0;
        if (located != 0) {
            steer->here = world->avoidance.locations.items[located - 1];
        } else if (!agent_locate_on_grid(steer->grid, steer->rules.filter, agent, &steer->here)) {
            return false;
        }
        if (!navgrid_tile_is_stale(steer->grid, steer->here.region.tile) && vec2_dot(move, move) > 0) {
            steer->here = wend__nav_move_along_surface(steer->grid, &steer->rules, &steer->here, move);
            agent_stand_at(agent, steer->grid, &steer->here);
        }
        agent->mover.footing = FOOTING_GROUND;
    } else if (world->level != NULL && !entity_has_flag(world, agent->progress.slot, WEND_NOCLIP)) {
        wend__mover_move(&agent->mover, world->level, progress_metrics(world, &agent->progress), move, seconds,
                         world->gravity);
    } else {
        LegState state;
        agent->mover.feet = vec_add(agent->mover.feet, (Vec){move.x, 0, move.z});
        wend__agent_is_on_leg(world, agent, true, &state);
        agent->mover.feet.y = leg_point(leg, state.remaining).y;
    }
    return true;
}

// Where a leg grazes a wall, a move along the navgrid may be stopped although the leg itself is proven clear. So an NPC
// that is on its leg, and wants to go the leg's way, is moved along the leg instead.
static void steer_slip_along_leg(Steer* steer, const Leg* leg, double seconds) {
    Agent* agent = steer->agent;
    const double metres = vec2_dot(vec2_xz(vec_from(agent->wanted)), leg_way(leg)) * seconds;
    LegState state;
    if (steer->grid != NULL && leg_moves(leg) && leg->kind != LEG_APPROACH && !leg_is_invalid(leg) &&
        metres > 0.99 * vec_length(vec_from(agent->wanted)) * seconds &&
        wend__agent_is_on_leg(steer->cursor.world, agent, false, &state)) {
        agent->mover.feet = leg_point(leg, max_d(state.remaining - metres, 0));
    }
}

// Moves the NPC, and counts its headway. False if it needs a new path to its leg.
static bool steer_along(Steer* steer, const Leg* leg, double seconds) {
    Agent* agent = steer->agent;
    const Vec2 end = vec2_xz(vec_from(leg->end));
    const Vec2 before = vec2_xz(agent->mover.feet);
    if (!steer_move(steer, leg, seconds)) {
        return false;
    }
    if (agent->avoid.strain_seconds > 2 * WEDGED_SECONDS &&
        vec2_distance(before, vec2_xz(agent->mover.feet)) < LEAST_SPEED * seconds) {
        steer_slip_along_leg(steer, leg, seconds);
    }
    const double stride = agent->progress.speed * seconds;
    const double made = vec2_distance(before, end) - vec2_distance(vec2_xz(agent->mover.feet), end);
    agent_count_jam(agent, leg_moves(leg) && !agent->avoid.queues && stride > 0 ? made / stride : 1, seconds);
    wend__agent_count_strain(agent, vec2_distance(vec2_xz(agent->mover.feet), end), steer->radius, seconds);
    // Twice a second, an NPC that is held up makes sure that the cause is other NPCs and not a wall. One whose turn
    // it is on a link has to get to its start, even from a wait.
    const bool has_to_go =
        leg_moves(leg) || (leg_stands(leg) && !agent->avoid.awaits_turn && agent->avoid.turn_seconds > 0 &&
                           vec2_distance(vec2_xz(agent->mover.feet), end) > AT_POINT);
    const bool stalled = has_to_go && agent->avoid.strain_seconds >= 0.5F && agent->avoid.side == SIDE_NONE &&
                         !agent->avoid.queues && agent_check_is_due(agent, seconds);
    if (!stalled) {
        return true;
    }
    // No wall is on the leg itself, though a raycast along it may graze one. If nobody hinders the NPC there, it is to
    // go on by the clock. But near its stop an NPC with a gait steers on, since its own turning may have slowed it.
    LegState state;
    const bool is_on_leg = wend__agent_is_on_leg(steer->cursor.world, agent, true, &state);
    if (is_on_leg && !agent->avoid.dodging) {
        agent->avoid.watchdog = (Watchdog){0};
        agent->avoid.turn_seconds = 0;
    }
    const bool is_wedged = agent->avoid.strain_seconds > 2 * WEDGED_SECONDS;
    const bool steers_on =
        agent->avoid.dodging || (!is_on_leg && wend__agent_is_on_last_stretch(steer->cursor.world, agent));
    return steers_on && (is_on_leg || (is_wedged ? steer_sees_clearly : steer_sees)(steer, leg->end));
}

// Ends the NPC's leg, and returns the next.
static const Leg* steer_end_leg(Steer* steer, const Leg* ended, wend_ticks time) {
    const wend_world* world = steer->cursor.world;
    Agent* agent = steer->agent;
    AvoidState* avoid = &agent->avoid;
    const bool on_join = track_leads_on(world_track(world, agent->progress.track));
    const Vec2 feet = vec2_xz(agent->mover.feet);
    agent->progress.wait_end = wend__cursor_next_leg(&steer->cursor, time).end;
    const Leg* leg = progress_leg(world, &agent->progress);
    // Only a join halts at the door itself. A route's legs may be invalid from a long way before it.
    agent->blockage.queued = avoid->queues && leg_moves(ended) && leg_is_invalid(leg) &&
                             world_track(world, agent->progress.track)->kind == TRACK_JOIN;
    avoid->posted = false;
    if (leg_only_turns(leg) && leg != ended) {
        agent->progress.wait_end = time;
    }
    if (leg_stands(leg)) {
        agent_take_post(agent, leg->end);
    }
    if (leg_is_link(leg) || leg_is_link(ended) || leg == ended || ended->arrives || (leg_stands(ended) && !on_join)) {
        avoid->strain_seconds = avoid->nearest = avoid->turn_seconds = avoid->deadlock_seconds = 0;
        avoid->watchdog = (Watchdog){0};
        avoid->queues &= leg_stands(leg);
        agent->blockage.reported = false;
        avoid->since = rank_since(time);
    } else if (avoid->nearest != 0) { // the headway that it has made counts on the next leg too
        avoid->nearest = (float)max_d(avoid->nearest + vec2_distance(feet, vec2_xz(vec_from(leg->end))) -
                                          vec2_distance(feet, vec2_xz(vec_from(ended->end))),
                                      0);
    }
    return leg;
}

static bool steer_wait_has_ended(const Steer* steer, const Leg* leg, wend_ticks time) {
    const Agent* agent = steer->agent;
    if (leg->kind == LEG_END || agent->progress.wait_end > time) {
        return false;
    }
    return leg_is_link(leg) || !leg_is_link(wend__leg_after(steer->cursor.world, &agent->progress)) ||
           (!agent->avoid.awaits_turn &&
            vec2_distance(vec2_xz(agent->mover.feet), vec2_xz(vec_from(leg->end))) <= AT_POINT);
}

// Takes the NPC through one step, and past the legs that end. False if it needs a new path to its leg.
static bool steer_through(Steer* steer, Interval interval) {
    const wend_world* world = steer->cursor.world;
    Agent* agent = steer->agent;
    const Leg* leg = progress_leg(world, &agent->progress);
    if (leg_is_link(leg)) {
        agent_place_on_link_leg(&steer->cursor, agent, interval.to);
    } else if (!steer_along(steer, leg, wend_ticks_to_seconds(interval.to - interval.from))) {
        return false;
    }
    const bool was_on_link = leg_is_link(leg);
    for (uint32_t i = 0; i < WAY_POINTS && !leg_is_invalid(leg); i++) {
        const bool ended = leg_moves(leg) ? !was_on_link && steer_has_reached(steer, leg)
                                          : steer_wait_has_ended(steer, leg, interval.to);
        if (!ended || (leg_is_link(leg) && !was_on_link)) {
            return true;
        }
        leg = steer_end_leg(steer, leg, interval.to);
    }
    return !leg_is_invalid(leg);
}

void wend__avoiding_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    WEND_ASSERT(agent->mode == MODE_AVOIDING);
    if (interval.to == interval.from) {
        return;
    }
    const Track* track = world_track(world, agent->progress.track);
    Agent copy;
    CursorCopy cursor_room;
    Steer steer = {.grid = track_navgrid(world, track),
                   .rules = walking_rules(track->filter),
                   .agent = agent,
                   .cursor = cursor_of(world, &agent->progress, output),
                   .radius = progress_metrics(world, &agent->progress)->radius};
    if (output->dry_run) {
        steer.agent = agent = cursor_dry_run_agent(&steer.cursor, agent, &copy, &cursor_room);
    }
    const Vec before = agent->mover.feet;
    const bool was_on_link = leg_is_link(progress_leg(world, &agent->progress));
    if (!steer_through(&steer, interval)) {
        agent->blockage.plugged |=
            world->avoidance.plugs.count > 0 && agent->avoid.jam_seconds > 0; // it may be on a detour
        agent_defer_update(agent, output);
    }
    agent_measure_travel(world, agent, before, interval);
    if (was_on_link) {
        agent_forget_link_velocity(world, agent);
    }
    wend__agent_face_post(world, agent, interval.from);
}
