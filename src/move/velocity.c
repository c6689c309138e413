// Entities that move by their own velocity.
#include "move/agents.h"

static void agent_face_velocity(const wend_world* world, Agent* agent, wend_ticks time) {
    if (agent->wanted.x != 0 || agent->wanted.z != 0) {
        agent->progress.facing =
            facing_turn(agent->progress.facing, world->turning, time, heading_of(vec2_xz(vec_from(agent->wanted))));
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

void wend__slider_step(const wend_world* world, Agent* agent, Interval interval) {
    if (world->level == NULL) {
        wend__drifter_step(world, agent, interval);
        return;
    }
    agent_face_velocity(world, agent, interval.from);
    const double seconds = wend_ticks_to_seconds(interval.to - interval.from);
    const Vec before = agent->mover.feet;
    wend__mover_move(&agent->mover, world->level, progress_metrics(world, &agent->progress),
                     (Vec2){agent->wanted.x * seconds, agent->wanted.z * seconds}, seconds, world->gravity);
    agent_measure_velocity(agent, before, interval);
    if (agent->mover.footing == FOOTING_AIR) {
        agent->velocity.y = (float)agent->mover.rise;
    }
}
