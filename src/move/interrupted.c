// Agents that must first come to rest, finish a link, get up from a seat, or be set free.
#include "move/agents.h"

// The seconds that sitting down takes for each metre, and at least.
#define SITTING_PACE 1.2
#define LEAST_SITTING 0.05

void wend__seated_step(const wend_world* world, Agent* agent, Interval interval) {
    Outing* outing = entity_outing(world, agent->progress.slot);
    const Vec floor = vec_from(outing->floor);
    const Vec seat = vec_from(world->seating.places.items[outing->place].position);
    const double change = wend_ticks_to_seconds(interval.to - interval.from) /
                          max_d(SITTING_PACE * vec_distance(floor, seat), LEAST_SITTING);
    outing->sat = (float)clamp_d(outing->sat + (outing_sits(outing) ? change : -change), 0, 1);
    const double share = outing->sat;
    const Vec before = agent->mover.feet;
    agent->mover.feet = vec_lerp(floor, seat, share * share * (3 - 2 * share));
    agent_measure_velocity(agent, before, interval);
}

// The shove dies away at a steady rate, so how far it goes does not depend on the steps.
static void agent_slide(const wend_world* world, Agent* agent, double seconds) {
    const double speed = vec2_length(agent->interrupts.shove);
    const double sliding = min_d(seconds, speed / world->friction);
    const double speed_left = sliding < seconds ? 0 : max_d(speed - world->friction * seconds, 0);
    const Vec2 way = vec2_unit(agent->interrupts.shove);
    const Vec2 move = vec2_add_scaled(vec2_scale(way, (speed + speed_left) / 2 * sliding),
                                      vec2_xz(vec_from(agent->wanted)), agent->interrupts.paused ? 0 : seconds);
    agent->interrupts.shove = vec2_scale(way, speed_left);
    if (world->level != NULL) {
        const Mover before = agent->mover;
        wend__mover_move(&agent->mover, world->level, progress_metrics(world, &agent->progress), move, seconds,
                         world->gravity);
        // A wall absorbs the part of the shove that goes into it.
        const Vec2 made = vec2_xz(vec_sub(agent->mover.feet, before.feet));
        if (before.footing != FOOTING_UNKNOWN && vec2_length(made) < 0.99 * vec2_length(move)) {
            agent->interrupts.shove = vec2_scale(made, speed_left / vec2_length(move));
        }
    } else {
        const Vec limit = {WEND_MAX_COORDINATE, WEND_MAX_COORDINATE, WEND_MAX_COORDINATE};
        const Vec feet = vec_add(agent->mover.feet, (Vec){move.x, 0, move.z});
        agent->mover = (Mover){.feet = vec_max(vec_min(feet, limit), vec_scale(limit, -1))};
    }
    agent->interrupts.pushed = vec2_length(agent->interrupts.shove) > LEAST_SPEED ||
                               (agent->mover.footing == FOOTING_AIR && agent->mover.rise != 0);
}

void wend__interrupted_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    WEND_ASSERT(agent->mode == MODE_PUSHED || agent->mode == MODE_ON_LINK || agent->mode == MODE_TRAPPED);
    Transit* transit = &agent->interrupts.transit;
    const wend_ticks boards = transit->end - transit->duration; // a pursuer may be waiting for a platform
    if (agent->mode == MODE_ON_LINK && boards > interval.from && boards <= interval.to) {
        wend__output_event(output, world, &agent->progress,
                           (wend_event){.time = boards, .kind = WEND_EVENT_LINK_ENTERED, .link = transit->link});
    }
    const bool lands = agent->mode == MODE_ON_LINK && transit->end <= interval.to;
    if (lands) {
        const wend_ticks time = transit->end > interval.from ? transit->end : interval.from;
        wend__output_event(output, world, &agent->progress,
                           (wend_event){.time = time, .kind = WEND_EVENT_LINK_LEFT, .link = transit->link});
    }
    if (output->dry_run) {
        return;
    }
    const Vec before = agent->mover.feet;
    if (agent->mode == MODE_ON_LINK) {
        agent_place_on_link(world, agent, transit, interval.to);
    } else if (agent->mode == MODE_PUSHED) {
        agent_slide(world, agent, wend_ticks_to_seconds(interval.to - interval.from));
    }
    agent_measure_velocity(agent, before, interval);
    if (lands || (agent->mode == MODE_PUSHED && !agent->interrupts.pushed)) {
        *transit = (Transit){0};
        agent->interrupts.shove = (Vec2){0};
        agent->velocity = (wend_vec3){0};
        agent_defer_update(agent, output);
    }
}
