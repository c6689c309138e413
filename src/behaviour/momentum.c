#include "behaviour/momentum.h"

#include "entity/send.h"
#include "move/tempo.h"

// An NPC is at rest below this many seconds' worth of its acceleration.
#define STILL_SECONDS 0.01

// An NPC that steers sets out from rest once its facing is within this angle of its way.
#define STEERING_ANGLE (HALF_TURN / 6)

Vec2 wend__agent_ease_velocity(const wend_world* world, Agent* agent, Vec2 wanted, double seconds, bool sidesteps) {
    const Gait* gait = entity_gait(world, agent->progress.slot);
    const Vec2 velocity = vec2_xz(vec_from(agent->velocity));
    const double speed = vec2_length(velocity);
    const double most = USED_ACCELERATION * gait->acceleration * seconds;
    const bool is_still = speed <= max_d(STILL_SECONDS * gait->acceleration, most / 2);
    Vec2 change = vec2_sub(wanted, velocity);
    if (!sidesteps && is_still && vec2_length(wanted) > 0) {
        progress_turn(world, &agent->progress, world->time, heading_of(wanted));
        const uint16_t heading =
            facing_heading_at(agent->progress.facing, entity_turning(world, agent->progress.slot), world->time);
        change = headings_apart(heading, heading_of(wanted)) > STEERING_ANGLE ? vec2_scale(velocity, -1) : change;
    } else if (!sidesteps && speed > 0) {
        const Vec2 way = vec2_scale(velocity, 1 / speed);
        const double rate =
            min_d(gait_turn_radians(gait) / 2, gait_is_cart(gait) ? speed / gait->least_turn_radius : INFINITY);
        const double aside = clamp_d(vec2_cross(way, change), -speed * rate * seconds, speed * rate * seconds);
        change = vec2_add_scaled(vec2_scale(way, max_d(vec2_dot(way, change), -speed)), vec2_left(way), aside);
    }
    return vec2_add_scaled(velocity, change, most / max_d(vec2_length(change), most + 1e-12));
}

void wend__agent_brake(const wend_world* world, Agent* agent, Interval interval) {
    const uint32_t slot = agent->progress.slot;
    const double braking = USED_ACCELERATION * entity_gait(world, slot)->acceleration;
    Vec2 velocity = vec2_xz(vec_from(agent->velocity));
    const double speed = vec2_length(velocity);
    const double seconds = min_d(wend_ticks_to_seconds(interval.to - interval.from), speed / braking);
    const Vec2 move = vec2_scale(velocity, seconds - braking * seconds * seconds / (2 * speed));
    const Vec before = agent->mover.feet;
    const wend_navgrid* grid = world_navgrid_if_any(world, wend__entity_choose_navgrid(world, slot));
    const Rules rules = walking_rules(wend__entity_choose_filter(world, slot));
    Location here;
    if (seconds == 0) {
        return;
    }
    if (world->level == NULL) {
        const Vec feet = vec_add(before, (Vec){move.x, 0, move.z});
        agent->mover.feet = vec_within(feet, WEND_MAX_COORDINATE) ? feet : before;
    } else if (grid != NULL && metrics_equal(&grid->metrics, progress_metrics(world, &agent->progress)) &&
               agent_locate_on_grid(grid, rules.filter, agent, &here) &&
               !navgrid_tile_is_stale(grid, here.region.tile) &&
               !wend__agent_brakes_onto_stale_tile(world, agent, grid)) {
        here = wend__nav_move_along_surface(grid, &rules, &here, move);
        agent_stand_at(agent, grid, &here);
    } else { // with no navgrid to go by, it collides, and stops short of any drop
        Mover mover = agent->mover;
        wend__mover_move(&mover, world->level, progress_metrics(world, &agent->progress), move, seconds,
                         world->gravity);
        agent->mover = mover.footing == FOOTING_GROUND ? mover : agent->mover;
    }
    const Vec2 made = vec2_xz(vec_sub(agent->mover.feet, before));
    if (vec2_distance(made, move) > 1e-4) { // a wall has taken some of it
        velocity = vec2_scale(made, speed / vec2_length(move));
    }
    velocity = vec2_scale(velocity, seconds < speed / braking ? 1 - braking * seconds / speed : 0);
    agent->velocity =
        vec2_length(velocity) > LEAST_SPEED ? vec_round((Vec){velocity.x, 0, velocity.z}) : (wend_vec3){0};
}
