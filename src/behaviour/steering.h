// Moving an agent freely over the navgrid's surface, as pursuers and avoiders do. Such a move needs no proof
// beforehand, since it never leaves the regions.
//
// Each move is wend__nav_move_along_surface, like Detour's moveAlongSurface.
#ifndef WEND_BEHAVIOUR_STEERING_H
#define WEND_BEHAVIOUR_STEERING_H

#include "entity/mode.h"
#include "move/agents.h"

// An NPC's preferred velocity: how it would move if no other NPC were in its way.
typedef struct Preference {
    Vec2 velocity;
    double speed; // the NPC's highest speed
    bool exact;   // the NPC is about to take a link, and gives way to nobody
    Vec2 place;   // the point that the NPC means to get to
    bool idle;    // the NPC only goes back to where it stands, so it stays where it is while others hold that place
} Preference;

static inline Rules walking_rules(uint32_t filter) {
    return (Rules){.filter = filter, .halts = true};
}

static inline bool agent_locate_on_grid(const wend_navgrid* grid, const Agent* agent, Location* here) {
    return navgrid_locate_feet(grid, agent->mover.feet, here) && feet_are_on_grid(grid, &agent->mover, here);
}

// Whether a raycast reaches a point, or the navgrid's rim beside it.
static inline bool location_sees(const wend_navgrid* grid, const Rules* rules, const Location* here, Vec point) {
    const Location end = wend__nav_raycast(grid, rules, here, vec2_xz(point));
    return vec2_distance(vec2_xz(end.position), vec2_xz(point)) <= 0.5 * grid->cell &&
           fabs(end.position.y - point.y) <= 2 * grid->metrics.step + grid->metrics.tolerance;
}

// Puts an agent's feet at a location. They are strictly inside the region, so that the next step finds it at once.
static inline void agent_stand_at(Agent* agent, const wend_navgrid* grid, const Location* location) {
    agent->mover = (Mover){navgrid_position(grid, location->at, location->position.y), 0, FOOTING_GROUND};
}

// Measures an agent's velocity, and turns the agent to face along it unless it barely moves. Other NPCs steer by that
// velocity, so a step that is too short to measure changes it only a little.
static inline void agent_measure_travel(const wend_world* world, Agent* agent, Vec before, Interval interval) {
    const Vec earlier = vec_from(agent->velocity);
    const double weight = wend_ticks_to_seconds(interval.to - interval.from) * 1000;
    agent_measure_velocity(agent, before, interval);
    agent->velocity = weight < 1 ? vec_round(vec_lerp(earlier, vec_from(agent->velocity), weight)) : agent->velocity;
    const Vec2 velocity = vec2_xz(vec_from(agent->velocity));
    if (vec2_length(velocity) > 0.25 * agent->progress.speed + LEAST_SPEED) {
        agent->progress.facing =
            facing_turn(agent->progress.facing, world->turning, interval.from, heading_of(velocity));
    }
}

// How near its place, in radii, an NPC that others keep from the place counts as being there. A crowd round the place
// may be wide, so the distance grows while the NPC is held up behind NPCs that stand.
static inline double agent_near_enough(const Agent* agent) {
    if (!agent->avoid.crowded) {
        return 1;
    }
    return agent->avoid.queues ? min_d(2.5 + 5 * agent->avoid.jam_seconds, 16) : 2.5;
}

// Counts the time for which others hold an agent up. `headway` is the share of its speed that it made good.
static inline void agent_count_jam(Agent* agent, double headway, double seconds) {
    agent->avoid.jam_seconds = (float)clamp_d(agent->avoid.jam_seconds + (headway < 0.3 ? seconds : -seconds), 0, 60);
}

#endif
