// NPCs that mean to stand: stepping aside, and going back to their place and their facing.
//
// An NPC that waits at a stop does this in MODE_AVOIDING. One that stands by, off its legs, keeps its mode. It is
// `posted` from when it first steps aside until it is back.
#include "avoid/avoid.h"
#include "behaviour/momentum.h"
#include "entity/send.h"

// The share of its speed at which an NPC goes back.
#define STROLL_SHARE 0.5

// An NPC has made headway when it has come nearer by its radius or, if that is less, by this many seconds' walk.
#define HEADWAY_SECONDS 0.25

uint32_t wend__aside_navgrid(const wend_world* world, const Agent* agent) {
    const uint32_t navgrid = wend__entity_choose_navgrid(world, agent->progress.slot);
    return navgrid != NO_INDEX &&
                   metrics_equal(&world_navgrid(world, navgrid)->metrics, progress_metrics(world, &agent->progress))
               ? navgrid
               : NO_INDEX;
}

Preference wend__post_preference(const wend_world* world, const Agent* agent, Vec2 post, double seconds) {
    const Gait* gait = entity_gait(world, agent->progress.slot);
    const Vec2 way = vec2_sub(post, vec2_xz(agent->mover.feet));
    const double distance = vec2_length(way);
    const double speed = agent->progress.speed;
    const double stroll = min_d(STROLL_SHARE * speed, gait != NULL ? gait_approach_speed(gait, distance, 0) : INFINITY);
    const double rate = distance > AT_POINT / 10 ? min_d(stroll / distance, 1 / seconds) : 0;
    return (Preference){.velocity = vec2_scale(way, rate), .speed = speed, .aim = post, .idle = true};
}

void wend__agent_count_strain(Agent* agent, double distance, double radius, double seconds) {
    AvoidState* avoid = &agent->avoid;
    if (avoid->yield_seconds > 0 ||
        distance < avoid->nearest - min_d(radius, HEADWAY_SECONDS * agent->progress.speed)) {
        avoid->nearest = (float)distance;
        avoid->strain_seconds = avoid->deadlock_seconds = 0;
        return;
    }
    avoid->nearest = avoid->nearest == 0 ? (float)distance : avoid->nearest;
    agent_add_strain(agent, seconds);
}

void wend__agent_face_post(const wend_world* world, Agent* agent, wend_ticks time) {
    const bool is_back = vec2_distance(vec2_xz(agent->mover.feet), vec2_xz(vec_from(agent->avoid.post))) <= AT_POINT;
    if (agent->avoid.posted && agent->avoid.yield_seconds == 0 && (is_back || agent->avoid.queues)) {
        progress_turn(world, &agent->progress, time, agent->avoid.heading);
    }
}

void wend__aside_step(const wend_world* world, Agent* agent, Interval interval) {
    AvoidState* avoid = &agent->avoid;
    WEND_ASSERT(avoid->posted && agent_stands_by(agent));
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    if (seconds == 0) {
        return;
    }
    const Vec before = agent->mover.feet;
    const Vec2 post = vec2_xz(vec_from(avoid->post));
    Vec2 velocity =
        avoid->dodging ? vec2_xz(vec_from(agent->wanted)) : wend__post_preference(world, agent, post, seconds).velocity;
    if (!avoid->dodging && entity_gait(world, agent->progress.slot) != NULL) {
        velocity = wend__agent_ease_velocity(world, agent, velocity, seconds, true);
    }
    const Vec2 move = vec2_scale(velocity, seconds);
    const Rules rules = walking_rules(wend__entity_choose_filter(world, agent->progress.slot));
    const wend_navgrid* grid = world_navgrid_if_any(world, wend__aside_navgrid(world, agent));
    Location here;
    bool has_ground = true;
    if (grid == NULL) {
        has_ground = world->level == NULL;
        agent->mover.feet = has_ground ? vec_add(before, (Vec){move.x, 0, move.z}) : before;
    } else if (vec2_dot(move, move) > 0) {
        has_ground = agent_locate_on_grid(grid, rules.filter, agent, &here);
        if (has_ground && !navgrid_tile_is_stale(grid, here.region.tile)) {
            here = wend__nav_move_along_surface(grid, &rules, &here, move);
            agent_stand_at(agent, grid, &here);
        }
    }
    const double distance = vec2_distance(vec2_xz(agent->mover.feet), post);
    wend__agent_count_strain(agent, distance, progress_metrics(world, &agent->progress)->radius, seconds);
    agent_measure_travel(world, agent, before, interval);
    wend__agent_face_post(world, agent, interval.from);
    agent->wanted = (wend_vec3){0};
    if (!has_ground || (!avoid->dodging && distance <= AT_POINT / 2)) {
        *avoid = (AvoidState){0};
    }
    avoid->yield_seconds = avoid->dodging ? avoid->yield_seconds : 0;
    avoid->dodging = false;
}
