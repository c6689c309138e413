// Following legs through the mover.
//
// Steering, speed and arrival are all in plan; the ground gives the height. The time of a step is spent leg by leg, so
// a walker never overshoots a waypoint and its events have their own times.
#include "world/agents.h"

// The share of the radius from a waypoint within which a walker that something holds back has still reached it.
#define ARRIVAL_SHARE 0.1

// A walker gets nowhere while it covers less than this share of the way that it means to.
#define HEADWAY_SHARE 0.05

typedef struct Walk {
    wend_world* world;
    Agent* agent;
    Report* report;
    const wend_level* level; // null moves without collision
    const Gauge* gauge;
    wend_ticks time, end;
    bool fresh; // the leg began during this step
} Walk;

// Spends the time up to `until` going `share` of the way to `target`.
static void walk_move(Walk* walk, Vec target, double share, wend_ticks until) {
    Mover* mover = &walk->agent->mover;
    const Vec way = vec_scale(vec_sub(target, mover->feet), share);
    if (walk->level != NULL) {
        wend_mover_move(mover, walk->level, walk->gauge, plan_of(way), wend_ticks_to_seconds(until - walk->time),
                        walk->world->gravity);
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

// The metres that the rest of a leg takes. One that is only a climb takes its length, so that every lap takes time.
static double walk_distance(const Walk* walk, const Leg* leg, double in_plan) {
    if (!walk->fresh) {
        return in_plan;
    }
    return max_d(in_plan,
                 leg->turns ? leg_length(leg) * plan_length(plan_of(vec_from(leg->direction))) : leg_length(leg));
}

// False if the step ended before the leg did.
static bool walk_leg(Walk* walk, const Leg* leg) {
    Agent* agent = walk->agent;
    const double pace = speed_pace(agent->progress.speed);
    if (pace == 0) {
        return walk_stand(walk, INT64_MAX);
    }
    const Vec target = vec_from(leg->end);
    for (;; walk->fresh = false) {
        const double before = plan_distance(plan_of(target), plan_of(agent->mover.feet));
        const wend_ticks needed = pace_ticks(walk_distance(walk, leg, before), pace);
        const wend_ticks spent = needed < walk->end - walk->time ? needed : walk->end - walk->time;
        const double share = spent < needed ? (double)spent / (double)needed : 1;
        walk_move(walk, target, share, walk->time + spent);
        const double after = plan_distance(plan_of(target), plan_of(agent->mover.feet));
        const bool arrived = share == 1 && after <= ARRIVAL_SHARE * walk->gauge->radius;
        const bool headway = arrived || before - after >= HEADWAY_SHARE * before * share;
        agent->stuck = headway && (spent > 0 || arrived) ? 0 : agent->stuck + spent;
        if (arrived || walk->time == walk->end) {
            return arrived;
        }
        if (!headway) { // nothing in this step would change that
            agent->stuck += walk->end - walk->time;
            return walk_stand(walk, INT64_MAX);
        }
    }
}

static void walk_next_leg(Walk* walk) {
    Progress* progress = &walk->agent->progress;
    const Course* course = &walk->world->tracks.items[progress->track].course;
    const Leg* ended = &course->legs.items[progress->leg];
    const uint32_t next = progress->leg + 1 < course->legs.count ? progress->leg + 1 : course->loop_leg;
    walk->fresh = next != 0;
    if (next == 0) {
        progress->wait_end = wend_report_joined(walk->report, walk->world, progress, walk->time);
        return;
    }
    const Leg* leg = &course->legs.items[next];
    report_leg_change(walk->report, walk->world, progress, ended, leg, walk->time);
    progress->leg = next;
    progress->wait_end = walk->time + (leg->waited - leg[-1].waited);
    if (leg->turns && speed_pace(progress->speed) != 0) {
        progress->facing = facing_turn(progress->facing, walk->world->turning, walk->time, leg->heading);
    }
}

static void walk_follow(Walk* walk) {
    Agent* agent = walk->agent;
    while (!report_overflows(walk->report)) {
        const Leg* leg = progress_leg(walk->world, &agent->progress);
        const wend_ticks wait_end = leg->kind == LEG_END ? INT64_MAX : agent->progress.wait_end;
        if (!(leg_moves(leg) ? walk_leg(walk, leg) : walk_stand(walk, wait_end))) {
            return;
        }
        if (leg->kind == LEG_APPROACH && (walk->world->entities.items[agent->progress.slot].flags & WEND_NOCLIP) != 0) {
            agent->errand = ERRAND_SETTLE;
            return;
        }
        walk_next_leg(walk);
    }
}

static void walk_report_blocked(const Walk* walk) {
    Agent* agent = walk->agent;
    const bool blocked = agent_is_blocked(agent);
    // A rehearsal cannot know whether the real walk will get stuck.
    if (walk->report->rehearsal || (blocked && !agent->reported)) {
        const wend_ticks since = agent->stuck >= BLOCKED_TICKS ? agent->stuck - BLOCKED_TICKS : 0;
        wend_report_events(walk->report, walk->world, &agent->progress, WEND_EVENT_BLOCKED, walk->end - since);
    }
    agent->reported = blocked;
}

void wend_walker_step(wend_world* world, Agent* agent, Interval interval, Report* report) {
    Agent copy;
    if (report->rehearsal) {
        copy = *agent;
        agent = &copy;
    }
    Walk walk = {.world = world,
                 .agent = agent,
                 .report = report,
                 .level = report->rehearsal ? NULL : world->level,
                 .gauge = progress_gauge(world, &agent->progress),
                 .time = interval.from,
                 .end = interval.to};
    const Vec before = agent->mover.feet;
    const bool has_route = agent->progress.track != NO_INDEX;
    if (has_route && agent->errand == ERRAND_NONE) {
        walk_follow(&walk);
    }
    walk_stand(&walk, INT64_MAX);
    if (has_route) {
        walk_report_blocked(&walk);
    }
    if (agent->errand == ERRAND_SETTLE && agent->mover.footing == FOOTING_GROUND) {
        agent->errand = ERRAND_REPLAN;
    }
    report->replan |= agent->errand == ERRAND_REPLAN;
    agent_measure_velocity(agent, before, interval);
}
