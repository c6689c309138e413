// An entity off the fast path.
#ifndef WEND_WORLD_AGENT_H
#define WEND_WORLD_AGENT_H

#include "level/mover.h"
#include "nav/link_arc.h"
#include "route/facing.h"
#include "wend/entity.h"

// Where an entity is on its track, and what else it needs at the end of a leg.
typedef struct Progress {
    union {
        wend_ticks start;    // on the fast path: of the course, for this lap and this speed
        double held;         // on the fast path, stopped on a leg that moves: metres to its end
        wend_ticks wait_end; // off the fast path, on a leg that stands
    };
    Facing facing;
    uint32_t track; // NO_INDEX without a route
    uint32_t leg;
    float speed;
    uint32_t slot;
} Progress;

// What keeps a walker from its legs.
typedef enum AgentMode {
    MODE_ON_LEGS,
    MODE_LANDING,         // must find its footing before a way to its route is planned
    MODE_NEEDS_UPDATE,    // has done so, and joins the queue after the step
    MODE_AWAITING_PATH,   // waits for that way
    MODE_NO_PATH,         // there is none, until the world changes
    MODE_AWAITING_REPAIR, // it must ask again when tiles have been rebaked, or its route mended
    MODE_AVOIDING,        // avoids someone on its way along them
    MODE_PURSUING,        // these four may be had without a route
    MODE_PUSHED,
    MODE_ON_LINK,
    MODE_TRAPPED,
} AgentMode;

// A link that an agent is to finish before anything else.
typedef struct Transit {
    LinkArc arc;
    wend_link link; // null for none
    wend_ticks end, duration;
} Transit;

// An entity off the fast path.
typedef struct Agent {
    Progress progress;
    Mover mover;
    wend_vec3 wanted;   // the velocity that it was given or, with WAYPOINTS, has chosen to avoid someone
    wend_vec3 velocity; // that it had during the last step
    Vec2 shove;         // what is left of its pushes, in metres a second
    Transit transit;
    wend_door door;   // that it waits at
    wend_ticks stuck; // for how long it has got nowhere
    wend_ticks paused_at;
    float jam;     // while it avoids: seconds for which others have held it up, less some for each since
    float strain;  // seconds since it was first as `nearest` to the end of its leg
    float nearest; // metres
    float calm;    // and seconds since anyone was in its way
    AgentMode mode;
    bool reported;   // that it is blocked
    bool paused;     // then it is among the walkers, whatever its flags
    bool pushed;     // and has not yet come to rest
    bool trapped;    // in a door or an obstacle
    bool patient;    // only its `door` can change its way
    bool rerouting;  // its own way lost its proof, so the next is to be reported
    bool dodging;    // it is to move by `wanted` in this step
    bool crowded;    // and someone is right beside it
    bool queues;     // for a place that others stand on
    bool considered; // within one pass of avoidance
} Agent;

typedef ARRAY(Agent) Agents;

#endif
