// Entities that move by their own velocity.
#include "move/agents.h"

// The share of a player's smoothing that is made up in a second, for short steps.
#define SMOOTHING_RATE 10.0

static void agent_face_velocity(const wend_world* world, Agent* agent, wend_ticks time) {
    if (agent->wanted.x != 0 || agent->wanted.z != 0) {
        progress_turn(world, &agent->progress, time, heading_of(vec2_xz(vec_from(agent->wanted))));
    }
}

void wend__drifter_step(const wend_world* world, Agent* agent, Interval interval) {
    agent_face_velocity(world, agent, interval.from);
    const Vec feet =
        vec_add_scaled(agent->mover.feet, vec_from(agent->wanted), wend_ticks_to_seconds(interval.to - interval.from));
    const Vec limit = {WEND_MAX_COORDINATE, WEND_MAX_COORDINATE, WEND_MAX_COORDINATE};
    agent->mover.feet = vec_max(vec_min(feet, limit), vec_scale(limit, -1));
    agent->velocity = agent->wanted;
}

// What the feet rise or sink on the ground, the smoothed height does only gradually.
static void slider_smooth_height(Agent* agent, const Mover* before, const BodyMetrics* metrics, double seconds) {
    const bool walks = before->footing == FOOTING_GROUND && agent->mover.footing == FOOTING_GROUND;
    const double behind = agent->smoothing - (walks ? agent->mover.feet.y - before->feet.y : 0);
    const double left = clamp_d(behind / (1 + SMOOTHING_RATE * seconds), -2 * metrics->step, 2 * metrics->step);
    agent->smoothing = fabs(left) > metrics->skin / 8 ? (float)left : 0;
}

void wend__slider_step(const wend_world* world, Agent* agent, Interval interval) {
    const uint32_t row = entity_row(world, agent->progress.slot);
    const SolidsNear* near = row < world->solids.near.count ? &world->solids.near.items[row] : NULL;
    const bool has_solids = near != NULL && near->count > 0;
    agent->touching = 0;
    if (world->level == NULL && !has_solids) {
        wend__drifter_step(world, agent, interval);
        return;
    }
    agent_face_velocity(world, agent, interval.from);
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    const BodyMetrics* metrics = progress_metrics(world, &agent->progress);
    const Mover before = agent->mover;
    if (has_solids) {
        wend__slider_move_among_solids(world, agent, near, seconds);
    } else {
        wend__mover_move(&agent->mover, world->level, metrics,
                         (Vec2){agent->wanted.x * seconds, agent->wanted.z * seconds}, seconds, world->gravity);
    }
    slider_smooth_height(agent, &before, metrics, seconds);
    agent_measure_velocity(agent, before.feet, interval);
    if (agent->mover.footing == FOOTING_AIR) {
        agent->velocity.y = (float)agent->mover.rise;
    }
}
