// Moving an agent freely over the navgrid's surface, as pursuers and avoiders do. Such a move needs no proof
// beforehand, since it never leaves the regions.
//
// Each move is wend__nav_move_along_surface, like Detour's moveAlongSurface.
#ifndef WEND_BEHAVIOUR_STEERING_H
#define WEND_BEHAVIOUR_STEERING_H

#include "base/hints.h"
#include "entity/mode.h"
#include "move/agents.h"

// Metres within which an NPC is at a point.
#define AT_POINT 0.01

// The most that AvoidState's `jam_seconds` count up to.
#define MOST_JAM_SECONDS 2.0

typedef enum DestinationKind {
    DESTINATION_FAR,  // only a corner on the way
    DESTINATION_STOP, // a stop, a post, or a pursuit's goal
    DESTINATION_HALT, // the end of the proven legs, such as at a shut door
    DESTINATION_LINK, // the start of a link
} DestinationKind;

// The next point that an NPC means to get to.
typedef struct Destination {
    DestinationKind kind;
    Vec2 at;
    double distance; // metres along the path
    double short_by; // metres from the point at which a chaser stops
    wend_link link;
    wend_vec3 landing; // the link's other end
} Destination;

// An NPC's preferred velocity: how it would move if no other NPC were in its way.
typedef struct Preference {
    Vec2 velocity;
    double speed; // the NPC's highest speed
    Vec2 aim;     // the point that the velocity leads to
    bool idle;    // the NPC means to stand, and at most goes back to its place
} Preference;

static inline Rules walking_rules(uint32_t filter) {
    return (Rules){.filter = filter, .halts = true};
}

static inline bool agent_locate_on_grid(const wend_navgrid* grid, uint32_t filter, const Agent* agent, Location* here) {
    return navgrid_locate_feet(grid, filter, agent->mover.feet, here) && feet_are_on_grid(grid, &agent->mover, here);
}

// Whether a raycast ends within some metres of a point.
static inline bool location_sees_within(const wend_navgrid* grid, const Rules* rules, const Location* here, Vec point,
                                        double metres) {
    const Location end = wend__nav_raycast(grid, rules, here, vec2_xz(point));
    return vec2_distance(vec2_xz(end.position), vec2_xz(point)) <= metres &&
           fabs(end.position.y - point.y) <= 2 * grid->metrics.step + grid->metrics.tolerance;
}

// Whether a raycast reaches a point, or the navgrid's rim beside it.
static inline bool location_sees(const wend_navgrid* grid, const Rules* rules, const Location* here, Vec point) {
    return location_sees_within(grid, rules, here, point, 0.5 * grid->cell);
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
        progress_turn(world, &agent->progress, interval.from, heading_of(velocity));
    }
}

// Fetches the first fields of a later pursuit. Pursuits are too far apart in memory for a processor to see the pattern,
// and the agents of a horde are mostly in the same order as their pursuits.
static inline void pursuits_prefetch(const wend_world* world, const Pursuit* pursuit) {
    const ptrdiff_t ahead = 8;
    if (world->pursuits.items + world->pursuits.count - pursuit > ahead) {
        PREFETCH(&pursuit[ahead]);
        PREFETCH(&pursuit[ahead].leg_end);
        PREFETCH(&pursuit[ahead].trail[1].edge);
    }
}

// Whether a far chaser's last decision in avoidance holds for a whole step.
static inline bool agent_coasts_through(const Agent* agent, double seconds) {
    return agent->stride != STRIDE_NONE && agent->avoid.coast_seconds > 0.999 * seconds;
}

// Counts the time for which others hold an agent up, or leave it alone. `headway` is the share of its speed that it
// made good.
static inline void agent_count_jam(Agent* agent, double headway, double seconds) {
    AvoidState* avoid = &agent->avoid;
    avoid->jam_seconds = (float)clamp_d(avoid->jam_seconds + (headway < 0.3 ? seconds : -seconds), 0, MOST_JAM_SECONDS);
    avoid->clear_seconds = avoid->dodging ? 0 : min_f(avoid->clear_seconds + (float)seconds, AVOID_MOST_SECONDS);
}

// Adds to a count of seconds. At its limit the count steps back, so that it goes on passing whole seconds.
static inline float count_add(float count, double seconds) {
    return count + (float)seconds < AVOID_MOST_SECONDS ? count + (float)seconds : AVOID_MOST_SECONDS - 1;
}

// Adds to the time without headway.
static inline void agent_add_strain(Agent* agent, double seconds) {
    agent->avoid.strain_seconds = count_add(agent->avoid.strain_seconds, seconds);
}

// Whether a count of seconds has passed a multiple of half a second in a step. That paces the checks that cost more.
static inline bool count_is_due(double count, double seconds) {
    return floor_i(2 * count) > floor_i(2 * (count - 1.001 * seconds));
}

static inline bool agent_check_is_due(const Agent* agent, double seconds) {
    return count_is_due(agent->avoid.strain_seconds, seconds);
}

#endif
