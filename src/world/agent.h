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

// What can take an agent off its legs. Several can hold at once, and the mode is the first of them.
typedef struct Interrupts {
    bool paused;  // a paused agent is among the walkers, whatever its flags
    bool pushed;  // it was pushed or lost its ground, and has not yet come to rest
    bool trapped; // it is inside a door or an obstacle, with no way out
    wend_ticks paused_at;
    Vec2 shove; // what is left of its pushes, in metres a second
    Transit transit;
} Interrupts;

// What has closed an agent's way, and what the game has been told.
typedef struct Blockage {
    wend_door door;       // that the agent waits at, or that closed its way
    bool waits_for_door;  // nothing but `door` opening can change its way
    bool reported;        // WEND_EVENT_BLOCKED has been raised
    bool reroute_pending; // its join lost its proof, so the next one raises WEND_EVENT_REROUTED
} Blockage;

// What avoidance remembers of an agent from one step to the next.
typedef struct AvoidState {
    float jam_seconds;    // for which others have held the agent up, less one for each second of headway since
    float strain_seconds; // since the agent first came within `nearest` of its leg's end
    float nearest;        // metres
    float clear_seconds;  // since another NPC last blocked this one
    bool dodging;         // the agent is to move by `wanted` in this step
    bool crowded;         // another NPC is right beside it
    bool queues;          // it waits behind others that stand on its place
    bool considered;      // the present pass of avoidance has looked at it
} AvoidState;

// An entity off the fast path.
typedef struct Agent {
    Progress progress;
    Mover mover;
    wend_vec3 wanted;       // the velocity that it was given or, with WAYPOINTS, has chosen in order to avoid another
    wend_vec3 velocity;     // that it had during the last step
    wend_ticks stuck_ticks; // for how long it has got nowhere
    AgentMode mode;         // set only by agent_set_mode
    Interrupts interrupts;
    Blockage blockage;
    AvoidState avoid;
} Agent;

typedef ARRAY(Agent) Agents;

#endif
