// Following legs with collision, through the mover.
//
// Steering, speed and arrival are all in XZ; the ground gives the height. The time of a step is spent leg by leg, so a
// walker never overshoots a waypoint and its events have their own times. An NPC with NOCLIP and a gait is a walker too
// while its tempo eases, but needs no collision.
#include "move/agents.h"
#include "move/tempo.h"
#include "world/tracks.h"

enum {
    CURVE_MOVES = 16 // the fewest into which a curve is cut for the mover
};

typedef struct Walk {
    const wend_world* world;
    Agent* agent;
    Cursor cursor;
    const wend_level* level; // null moves without collision
    const BodyMetrics* metrics;
    wend_ticks time, end;
    double tempo;      // the mean speed of this step
    double last_tempo; // at the end of this step
    double old_tempo;  // what that would be with no easing
    double remaining;  // of an eased leg
    bool fresh;        // the leg began during this step
    bool took_link;    // it has been on a link during this step
    bool held_back;    // the level has kept the walker from where its eased leg has it
} Walk;

// A door that opens for a walker may do so only at the end of the step.
static const wend_level* walk_level(const Walk* walk, DoorlessView* room) {
    const Progress* progress = &walk->agent->progress;
    return progress->track != NO_INDEX && progress_leg(walk->world, progress)->doorway &&
                   walk->agent->mode == MODE_ON_LEGS
               ? wend__props_without_doors(&walk->world->overlay->props, room)
               : walk->level;
}

// Spends the time up to `until` going `share` of the way to `target`.
static void walk_move(Walk* walk, Vec target, double share, wend_ticks until) {
    Mover* mover = &walk->agent->mover;
    const Vec way = vec_scale(vec_sub(target, mover->feet), share);
    if (walk->level != NULL) {
        DoorlessView room;
        wend__mover_move(mover, walk_level(walk, &room), walk->metrics, vec2_xz(way),
                         wend_ticks_to_seconds(until - walk->time), walk->world->gravity);
    } else {
        mover->feet = vec_add(mover->feet, way);
    }
    walk->time = until;
}

// False if the step ended before the leg did.
static bool walk_stand(Walk* walk, wend_ticks until) {
    const wend_ticks end = until < walk->end ? until : walk->end;
    if (end > walk->time) {
        walk_move(walk, walk->agent->mover.feet, 0, end);
    }
    return until <= walk->end;
}

// The metres that the rest of a leg takes. A leg that is only a climb takes its length, so that every lap takes time.
static double walk_distance(const Walk* walk, const Leg* leg, double xz_distance) {
    if (!walk->fresh) {
        return xz_distance;
    }
    return max_d(xz_distance, leg->turns ? leg_length(leg) * vec2_length(vec2_xz(leg_tangent(leg))) : leg_length(leg));
}

// The metres within which a walker that something holds back has reached the end of a leg. An approach that is shorter
// than that would then end without a move, and be planned again for ever.
static double walk_arrival_slack(const Walk* walk, const Leg* leg) {
    const double slack = ABUTTING_RADII * walk->metrics->radius;
    const bool lands =
        leg->kind == LEG_APPROACH && entity_has_flag(walk->world, walk->agent->progress.slot, WEND_NOCLIP);
    return lands && leg_length(leg) * vec2_length(vec2_xz(leg_tangent(leg))) <= slack ? walk->metrics->skin : slack;
}

// False if the step ended before the leg did.
static bool walk_leg(Walk* walk, const Leg* leg) {
    Agent* agent = walk->agent;
    const double pace = speed_pace((float)walk->tempo);
    if (pace == 0) {
        return walk_stand(walk, INT64_MAX);
    }
    const Vec target = vec_from(leg->end);
    for (;; walk->fresh = false) {
        const double before = vec2_distance(vec2_xz(target), vec2_xz(agent->mover.feet));
        const wend_ticks needed = pace_ticks(walk_distance(walk, leg, before), pace);
        const wend_ticks spent = needed < walk->end - walk->time ? needed : walk->end - walk->time;
        const double share = spent < needed ? (double)spent / (double)needed : 1;
        walk_move(walk, target, share, walk->time + spent);
        const double after = vec2_distance(vec2_xz(target), vec2_xz(agent->mover.feet));
        const bool arrived = share == 1 && after <= walk_arrival_slack(walk, leg);
        const bool headway = arrived || before - after >= HEADWAY_SHARE * before * share;
        agent->stuck_ticks = headway && (spent > 0 || arrived) ? 0 : agent->stuck_ticks + spent;
        if (arrived || walk->time == walk->end) {
            return arrived;
        }
        if (!headway) { // nothing in this step would change that
            agent->stuck_ticks += walk->end - walk->time;
            return walk_stand(walk, INT64_MAX);
        }
    }
}

// Moves to where the clock would have an NPC that is as far along the leg. False if the step ended before the leg did.
static bool walk_eased_leg(Walk* walk, const Leg* leg) {
    Agent* agent = walk->agent;
    const double pace = walk->tempo > 0 ? WEND_TICKS_PER_SECOND / max_d(walk->tempo, LEAST_SPEED / 16) : 0;
    const double longest = leg->kind == LEG_CURVE && walk->level != NULL ? leg_length(leg) / CURVE_MOVES : INFINITY;
    walk->remaining = walk->fresh ? leg_length(leg) : leg_nearest(leg, agent->mover.feet, walk->level != NULL);
    while (pace != 0 && (walk->time < walk->end || walk->remaining == 0)) {
        const double metres = min_d(min_d(walk->remaining, longest), (double)(walk->end - walk->time) / pace);
        const wend_ticks spent =
            metres < min_d(walk->remaining, longest) ? walk->end - walk->time : pace_ticks(metres, pace);
        const Vec target = leg_point(leg, walk->remaining - metres);
        const double before = vec2_distance(vec2_xz(target), vec2_xz(agent->mover.feet));
        walk_move(walk, target, 1, walk->time + spent < walk->end ? walk->time + spent : walk->end);
        const double after = vec2_distance(vec2_xz(target), vec2_xz(agent->mover.feet));
        const bool headway = after <= walk->metrics->skin || before - after >= HEADWAY_SHARE * before;
        agent->stuck_ticks = headway ? 0 : agent->stuck_ticks + spent;
        walk->remaining -= metres;
        agent->progress.facing = leg_settle_facing(leg, agent->progress.facing, walk->remaining);
        walk->held_back = !headway || after > walk_arrival_slack(walk, leg);
        if (walk->held_back) {
            agent->stuck_ticks += headway ? 1 : walk->end - walk->time;
            break;
        }
        if (walk->remaining == 0) {
            return true;
        }
    }
    return walk_stand(walk, INT64_MAX);
}

// False if the step ended before the leg did.
static bool walk_link(Walk* walk) {
    const wend_ticks end = walk->agent->progress.wait_end;
    agent_place_on_link_leg(&walk->cursor, walk->agent, walk->end);
    walk->took_link = true;
    walk->time = end < walk->end ? end : walk->end;
    return end <= walk->end;
}

// False if the step ended before the leg did.
static bool walk_any_leg(Walk* walk, const Leg* leg) {
    if (leg_is_invalid(leg)) {
        agent_set_mode(walk->agent, MODE_NEEDS_UPDATE, BY_STEP);
        return false;
    }
    if (leg_is_eased(leg) && walk->agent->stuck_ticks == 0) {
        return walk_eased_leg(walk, leg);
    }
    if (leg_is_eased(leg)) { // something holds it back, and a walk from rest would only creep against that
        walk->tempo = max_d(walk->tempo, walk->agent->progress.speed / 2);
        walk->held_back = true;
    }
    if (leg_stands(leg) || leg->kind == LEG_HALT) {
        return walk_stand(walk, leg->kind == LEG_END ? INT64_MAX : walk->agent->progress.wait_end);
    }
    return leg_is_link(leg) ? walk_link(walk) : walk_leg(walk, leg);
}

// Whether a walker has been stopped on its way to the navgrid. From its new place, another way may do.
static bool walk_approach_has_failed(const Walk* walk, const Leg* leg) {
    const Agent* agent = walk->agent;
    return leg->kind == LEG_APPROACH && agent->stuck_ticks >= BLOCKED_TICKS / 2 && !agent->blockage.reported &&
           vec_distance(agent->mover.feet, vec_from(leg_start(leg))) > ABUTTING_RADII * walk->metrics->radius;
}

static void walk_follow(Walk* walk) {
    Agent* agent = walk->agent;
    while (!output_overflows(walk->cursor.output)) {
        const Leg* leg = progress_leg(walk->world, &agent->progress);
        if (!walk_any_leg(walk, leg)) {
            if (agent->mode == MODE_ON_LEGS && walk_approach_has_failed(walk, leg)) {
                agent_set_mode(agent, MODE_NEEDS_UPDATE, BY_STEP);
            }
            return;
        }
        if (leg->kind == LEG_APPROACH && (walk->world->entities.items[agent->progress.slot].flags & WEND_NOCLIP) != 0) {
            agent_set_mode(agent, MODE_LANDING, BY_STEP);
            return;
        }
        if (walk->last_tempo > 0 && leg == course_last_leg(&world_track(walk->world, agent->progress.track)->course)) {
            const double share = wend__join_tempo_share(walk->world, &agent->progress);
            walk->tempo *= share;
            walk->last_tempo *= share;
            walk->old_tempo *= share;
        }
        const NextLeg next = wend__cursor_next_leg(&walk->cursor, walk->time);
        agent->progress.wait_end = next.end;
        walk->fresh = next.begins;
    }
}

static void walk_report_blocked(const Walk* walk, Interval interval) {
    Agent* agent = walk->agent;
    TaskOutput* output = walk->cursor.output;
    const bool blocked = agent_is_blocked(agent);
    if (output->dry_run || (blocked && !agent->blockage.reported)) {
        const wend_ticks since =
            agent->stuck_ticks >= BLOCKED_TICKS ? interval.to - (agent->stuck_ticks - BLOCKED_TICKS) : 0;
        const wend_event event = {.time = since > interval.from ? since : interval.from,
                                  .kind = WEND_EVENT_BLOCKED,
                                  .door = agent->mode == MODE_NO_PATH ? agent->blockage.door : (wend_door){0}};
        wend__output_event(output, walk->world, &agent->progress, event);
    }
    // A new path on which the walker makes no headway has not ended its blockage.
    agent->blockage.reported =
        blocked || (agent->blockage.reported && (agent->mode == MODE_AWAITING_REPAIR || agent->stuck_ticks > 0));
}

// Follows the legs of a gait. The velocity that is left is the one at the end of the step, from which the next step
// finds the tempo. True unless it must be measured instead.
static bool walk_with_gait(Walk* walk, Interval interval) {
    const wend_world* world = walk->world;
    Agent* agent = walk->agent;
    Progress* progress = &agent->progress;
    const Leg* leg = progress_leg(world, progress);
    const double remaining = leg_nearest(leg, agent->mover.feet, walk->level != NULL);
    const Vec2 rate = vec2_xz(wend__progress_rate(world, progress, remaining));
    double tempo = 0;
    wend__agent_find_tempo(world, agent, remaining, &tempo);
    walk->tempo = 0;
    walk->old_tempo = tempo;
    if (tempo == 0 && vec2_length(rate) > 0) {
        progress_turn(world, progress, interval.from, heading_of(rate));
    }
    const uint16_t heading = facing_heading_at(progress->facing, entity_turning(world, progress->slot), interval.from);
    if (tempo > 0 || headings_apart(heading, (uint16_t)progress->facing.bits) <= READY_ANGLE) {
        tempo = wend__agent_ease_tempo(world, agent, remaining, tempo,
                                       wend_ticks_to_seconds(interval.to - interval.from), &walk->tempo);
    }
    walk->last_tempo = tempo;
    walk_follow(walk);
    tempo = walk->last_tempo;
    leg = progress_leg(world, progress);
    if (leg_is_eased(leg) && !leg_is_invalid(leg) && !walk->held_back) {
        tempo = wend__agent_hold_tempo(world, agent, leg_rate(leg, walk->remaining), walk->old_tempo, tempo,
                                       wend_ticks_to_seconds(interval.to - interval.from));
    }
    walk->cursor.output->needs_update |= walk->level == NULL && tempo == progress->speed;
    if (agent->mode == MODE_NEEDS_UPDATE && leg_is_invalid(leg) && walk->fresh && progress->leg > 0 &&
        leg_is_eased(leg - 1)) {
        agent->velocity = vec_round(vec_scale(leg_rate(leg - 1, 0), tempo));
        return true;
    }
    const bool is_exact = leg_is_eased(leg) ? !walk->held_back : !leg_moves(leg) && !leg_is_link(leg);
    if (is_exact && agent->mode == MODE_ON_LEGS) {
        agent->velocity = vec_round(vec_scale(wend__progress_rate(world, progress, walk->remaining), tempo));
    }
    return is_exact && agent->mode == MODE_ON_LEGS;
}

// Whether a walker is sure to be on its present leg still at the end of a step.
static bool walker_keeps_its_leg(const wend_world* world, const Agent* agent, Interval interval) {
    const Leg* leg = progress_leg(world, &agent->progress);
    if (!leg_moves(leg)) {
        return leg->kind == LEG_END || agent->progress.wait_end > interval.to;
    }
    if (entity_gait(world, agent->progress.slot) != NULL) {
        return false;
    }
    const double metres = vec2_distance(vec2_xz(vec_from(leg->end)), vec2_xz(agent->mover.feet));
    return pace_ticks(metres, speed_pace(agent->progress.speed)) > interval.to - interval.from;
}

// Near an absent sector, a walker keeps to its proven legs without collision.
static bool walker_lacks_ground(const wend_world* world, const Agent* agent, Interval interval) {
    const double metres = agent->progress.speed * wend_ticks_to_seconds(interval.to - interval.from);
    return agent_absent_sector(world, agent, metres) != NO_INDEX && walker_has_proven_leg(world, agent);
}

// A dry run cannot know whether the real walk will get stuck, so it always counts a WEND_EVENT_BLOCKED. On a timetable
// a slower walk may leave its shift by another stop, so there the dry run uses collision too. So it does with a gait.
void wend__walker_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    if (agent->interrupts.paused || agent->mode == MODE_AWAITING_PATH ||
        (agent_absent_sector(world, agent, 0) != NO_INDEX && !walker_has_proven_leg(world, agent))) {
        agent->velocity = output->dry_run ? agent->velocity : (wend_vec3){0};
        output->needs_update |= agent->mode == MODE_NEEDS_UPDATE;
        return;
    }
    if (output->dry_run && agent->progress.track != NO_INDEX && walker_keeps_its_leg(world, agent, interval)) {
        wend__output_event(output, world, &agent->progress, (wend_event){.kind = WEND_EVENT_BLOCKED});
        return;
    }
    Agent copy;
    CursorCopy cursor_room;
    Cursor cursor = cursor_of(world, &agent->progress, output);
    const bool has_route = agent->progress.track != NO_INDEX;
    const bool timed = has_route && track_is_timed(world_track(world, progress_route_track(world, &agent->progress)));
    if (output->dry_run) {
        agent = cursor_dry_run_agent(&cursor, agent, &copy, &cursor_room);
    }
    const bool follows = has_route && agent->mode == MODE_ON_LEGS;
    const bool eases = follows && entity_gait(world, agent->progress.slot) != NULL;
    const bool collides = eases ? !agent_only_eases(world, agent) : !output->dry_run || timed;
    Walk walk = {.world = world,
                 .agent = agent,
                 .cursor = cursor,
                 .level = collides && !walker_lacks_ground(world, agent, interval) ? world->level : NULL,
                 .metrics = progress_metrics(world, &agent->progress),
                 .time = interval.from,
                 .end = interval.to,
                 .tempo = agent->progress.speed};
    const Vec before = agent->mover.feet;
    const bool has_velocity = eases && walk_with_gait(&walk, interval);
    if (follows && !eases) {
        walk_follow(&walk);
    }
    walk_stand(&walk, INT64_MAX);
    if (has_route) {
        walk_report_blocked(&walk, interval);
    }
    if (agent->mode == MODE_LANDING && agent->mover.footing == FOOTING_GROUND) {
        agent_set_mode(agent, MODE_NEEDS_UPDATE, BY_STEP);
    }
    output->needs_update |= agent->mode == MODE_NEEDS_UPDATE;
    if (!has_velocity) {
        agent_measure_velocity(agent, before, interval);
        if (walk.took_link) {
            agent_forget_link_velocity(world, agent);
        }
    }
}
