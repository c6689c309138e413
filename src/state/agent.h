// An entity off the fast path, and the one state machine that says how it moves.
//
// An agent's `interrupts` are causes, and can hold together. Its mode is what they and its route add up to, in this
// order: trapped, seated, on a link, pushed, paused, pursuing, on its leg, awaiting a path. These are all the
// transitions:
//
//     From                               To                                  Cause         When
//     any                                the first mode in the order above   BY_UPDATE     an order, a change, or after
//                                                                                          a step in NEEDS_UPDATE
//     AWAITING_PATH                      ON_LEGS, LANDING, NEEDS_UPDATE,     BY_ANSWER     its search is answered
//                                        NO_PATH, AWAITING_REPAIR, AVOIDING
//     NO_PATH, AWAITING_REPAIR           AWAITING_PATH                       BY_RETRY      something has opened
//     ON_LEGS                            AVOIDING, and back                  BY_AVOIDANCE  the pass of avoidance
//     ON_LEGS                            LANDING                             BY_STEP       it ends an approach
//     ON_LEGS                            NEEDS_UPDATE                        BY_STEP       it meets an invalid leg, or
//                                                                                          an approach fails
//     LANDING, AVOIDING, PUSHED, ON_LINK NEEDS_UPDATE                        BY_STEP       it lands, loses its way,
//                                                                                          comes to rest or arrives
//     PURSUING                           ON_LINK                             BY_STEP       its trail comes to a link
#ifndef WEND_STATE_AGENT_H
#define WEND_STATE_AGENT_H

#include "mover/mover.h"
#include "nav/link_arc.h"
#include "route/facing.h"
#include "wend/entity.h"

// Where an entity is on its track, and what else is needed when its leg ends.
typedef struct Progress {
    union {
        wend_ticks start;    // on the fast path: when the course would have started, for this lap and this speed
        double held;         // on the fast path, stopped on a leg that moves: metres to its end
        wend_ticks wait_end; // off the fast path, on a wait or a link: when that ends
    };
    Facing facing;
    uint32_t track; // NO_INDEX without a route
    uint32_t leg;
    float speed;
    uint32_t slot; // of the entity
} Progress;

// Stored in snapshots: append only.
typedef enum AgentMode {
    MODE_ON_LEGS = 0,         // follows its legs, is paused, or has no route
    MODE_LANDING = 1,         // must stand on the ground before a path to its route is planned
    MODE_NEEDS_UPDATE = 2,    // its mode is worked out anew after the step
    MODE_AWAITING_PATH = 3,   // in the queue of requests
    MODE_NO_PATH = 4,         // has no path to its route until the world changes
    MODE_AWAITING_REPAIR = 5, // asks again once tiles have been rebaked, or its route mended
    MODE_AVOIDING = 6,        // follows its legs loosely, in order to pass another NPC
    MODE_PURSUING = 7,        // chases, flees or follows
    MODE_PUSHED = 8,
    MODE_ON_LINK = 9, // finishes a link that is no longer one of its legs
    MODE_TRAPPED = 10,
    MODE_SEATED = 11, // sits down, sits or gets up; see state/outing.h
} AgentMode;

// What changes a mode.
typedef enum ModeCause {
    BY_UPDATE,
    BY_ANSWER,
    BY_RETRY,
    BY_AVOIDANCE,
    BY_STEP
} ModeCause;

// A link that an agent is to finish before anything else.
typedef struct Transit {
    LinkArc arc;
    wend_link link; // null for none
    wend_ticks end, duration;
} Transit;

// What can take an agent off its legs. Several can hold at once, and the mode is the first of them.
typedef struct Interrupts {
    bool paused;  // a paused agent is among the walkers, whatever its flags
    bool pushed;  // the agent was pushed or lost its ground, and has not yet come to rest
    bool trapped; // the agent is inside a door or an obstacle, with no way out
    wend_ticks paused_at;
    Vec2 shove; // the velocity that is left of the agent's pushes, in metres a second
    Transit transit;
} Interrupts;

// What blocks an agent's path, and what the game has been told.
typedef struct Blockage {
    wend_door door;       // the door that the agent waits at, or that blocked its path
    uint32_t sector;      // that the agent's last search lacked, plus one; 0 for none
    bool waits_for_door;  // the agent searches again only when `door` opens
    bool reported;        // WEND_EVENT_BLOCKED has been raised
    bool reroute_pending; // the agent's join or trail became invalid, so the next raises WEND_EVENT_REROUTED
    bool plugged;         // the agent has been held up while there are plugs, so its searches keep clear of the plugs
    bool queued;          // the agent has come as near to a shut door as the crowd there lets it
    bool opens_door;      // the pursuer stands until the door ahead, which it opens, has swung
} Blockage;

// The right of way; see avoid/rank.h.
typedef uint64_t Rank;

// The side on which an NPC passes a body. Stored in snapshots: append only.
typedef enum PassingSide {
    SIDE_NONE = 0,
    SIDE_LEFT = 1, // towards vec2_left of the line to the body
    SIDE_RIGHT = 2,
} PassingSide;

// The most that AvoidState's times count up to, in seconds.
#define AVOID_MOST_SECONDS 60.0F

// For how long an agent that has somewhere to go has stayed about one place. Giving way, a new path and a detour leave
// it as it is, so it catches every way of getting nowhere.
typedef struct Watchdog {
    float x, z;
    float seconds; // 0 if the place is unset
} Watchdog;

// The NPCs that an agent passes through: their slots plus one, the newest first, and 0 for none. Two that stand side by
// side can be passed only together.
typedef struct Passing {
    uint32_t newest, older;
} Passing;

static inline bool passing_has(Passing passing, uint32_t slot) {
    return passing.newest == slot + 1 || passing.older == slot + 1;
}

static inline bool passing_is_empty(Passing passing) {
    return passing.newest == 0;
}

// What avoidance remembers of an agent from one step to the next.
typedef struct AvoidState {
    Rank inherited;         // from the NPC that the agent gives way to; 0 for none
    float push_x, push_z;   // the velocity that the agent would have liked in the last step
    float jam_seconds;      // how long other NPCs have held the agent up; runs down while it makes headway
    float strain_seconds;   // since the agent last made headway, which going to and fro is not
    float nearest;          // metres from its leg's end, or its post, when it last made headway; 0 if unknown
    float clear_seconds;    // since another NPC last blocked this one
    float yield_seconds;    // for how much longer the agent stays out of the way
    float deadlock_seconds; // for how long an NPC that ought to give way to the agent has been unable to
    float turn_seconds;     // for how long the agent has been near the link that it is to take
    float coast_seconds;    // of a far chaser: for how much longer its last decision holds
    uint32_t located;       // within a step: index of its feet in the world's `avoidance.locations`, plus one
    uint32_t since;         // when the agent came among others, as a rank has it
    Passing passing;        // in a deadlock
    Watchdog watchdog;      // runs while the agent gets nowhere
    wend_vec3 post;         // where the agent belongs, if it is `posted`
    uint16_t heading;       // the way that it faces there
    uint8_t side;           // the PassingSide on which it goes round a body that will not move
    bool posted;            // the agent means to stand, and is to return to `post`
    bool rooted;            // the agent means to stand, and is not on a navgrid on which it could step aside
    bool dodging;           // the agent is to move by `wanted` in this step
    bool crowded;           // another NPC is right beside the agent
    bool queues;            // the agent has come to rest behind NPCs that stand where it wants to be
    bool insists;           // NPCs of lower rank give way to the agent even if they walk
    bool awaits_turn;       // the agent may not take its link yet
    bool considered;        // the present pass of avoidance has chosen the agent's velocity
} AvoidState;

// How a pursuer moves until it next thinks. Stored in snapshots: append only.
typedef enum Stride {
    STRIDE_NONE = 0,   // it thinks in the next step
    STRIDE_WALKS = 1,  // along its trail, held to the navgrid at each move
    STRIDE_RUNS = 2,   // along a proven leg to its pursuit's `leg_end`, with no look at the navgrid
    STRIDE_STANDS = 3, // it has no trail, and is known to be on the navgrid
    STRIDE_COASTS = 4, // at its last velocity, on level ground that is proven for its `coast_seconds`
} Stride;

// An entity off the fast path.
typedef struct Agent {
    Progress progress;
    Mover mover;
    wend_vec3 wanted;       // the velocity that the game set or, with WAYPOINTS, that avoidance chose
    wend_vec3 velocity;     // measured over the last step
    wend_ticks stuck_ticks; // for how long the agent has made no headway
    AgentMode mode;         // set only by agent_set_mode
    Stride stride;          // only in MODE_PURSUING
    float smoothing;        // of a player: the metres by which its smoothed height is above its feet
    uint32_t touching;      // of a player: the slot of the solid entity that it touches, plus one; 0 for none
    Interrupts interrupts;
    Blockage blockage;
    AvoidState avoid;
} Agent;

typedef ARRAY(Agent) Agents;

// Ends a far chaser's last decision in avoidance, so that it decides again in the next step.
static inline void pursuer_stop_coasting(Agent* agent) {
    agent->avoid.dodging &= agent->avoid.coast_seconds == 0;
    agent->avoid.coast_seconds = 0;
    agent->stride = agent->stride == STRIDE_COASTS ? STRIDE_WALKS : agent->stride;
}

#define WATCHED_SECONDS 3.0F

// Whether an agent's watchdog has run for longer than a free walk lets it. The agent then keeps off the fast path,
// where it would lose the count.
static inline bool agent_is_watched(const Agent* agent) {
    return agent->avoid.watchdog.seconds > WATCHED_SECONDS;
}

#define LINK_WAIT_SECONDS 3.0F

// Whether an agent has waited for its turn on a link. It then stays off its legs, where it would lose its place in the
// queue, and a new path leaves that place as it is.
static inline bool avoid_state_waits_for_link(const AvoidState* avoid) {
    return avoid->turn_seconds > LINK_WAIT_SECONDS;
}

#define MODE_BIT(name) (1U << MODE_##name)

// The table at the top of this file.
static inline bool mode_may_change(AgentMode from, AgentMode to, ModeCause cause) {
    static const struct {
        ModeCause cause;
        uint32_t from, to;
    } transitions[] = {
        {BY_UPDATE, ~0U,
         MODE_BIT(TRAPPED) | MODE_BIT(SEATED) | MODE_BIT(ON_LINK) | MODE_BIT(PUSHED) | MODE_BIT(PURSUING) |
             MODE_BIT(ON_LEGS) | MODE_BIT(AWAITING_PATH)},
        {BY_ANSWER, MODE_BIT(AWAITING_PATH),
         MODE_BIT(ON_LEGS) | MODE_BIT(LANDING) | MODE_BIT(NEEDS_UPDATE) | MODE_BIT(NO_PATH) |
             MODE_BIT(AWAITING_REPAIR) | MODE_BIT(AVOIDING)},
        {BY_RETRY, MODE_BIT(NO_PATH) | MODE_BIT(AWAITING_REPAIR), MODE_BIT(AWAITING_PATH)},
        {BY_AVOIDANCE, MODE_BIT(ON_LEGS), MODE_BIT(AVOIDING)},
        {BY_AVOIDANCE, MODE_BIT(AVOIDING), MODE_BIT(ON_LEGS)},
        {BY_STEP, MODE_BIT(ON_LEGS), MODE_BIT(LANDING) | MODE_BIT(NEEDS_UPDATE)},
        {BY_STEP, MODE_BIT(LANDING) | MODE_BIT(AVOIDING) | MODE_BIT(PUSHED) | MODE_BIT(ON_LINK),
         MODE_BIT(NEEDS_UPDATE)},
        {BY_STEP, MODE_BIT(PURSUING), MODE_BIT(ON_LINK)},
    };
    bool allowed = false;
    for (size_t i = 0; i < sizeof transitions / sizeof *transitions; i++) {
        allowed |= transitions[i].cause == cause && (transitions[i].from >> from & transitions[i].to >> to & 1U) != 0;
    }
    return allowed;
}

static inline void agent_set_mode(Agent* agent, AgentMode mode, ModeCause cause) {
    WEND_ASSERT(mode_may_change(agent->mode, mode, cause));
    agent->mode = mode;
    agent->stride = STRIDE_NONE;
}

// Whether something other than its route moves an agent, so that it may have a pursuit and no route.
static inline bool mode_overrides_route(AgentMode mode) {
    return mode == MODE_PURSUING || mode == MODE_PUSHED || mode == MODE_ON_LINK || mode == MODE_TRAPPED ||
           mode == MODE_SEATED;
}

// Forgets what blocked an agent, when it is given a new goal.
static inline void blockage_clear(Blockage* blockage) {
    blockage->reported = blockage->reroute_pending = blockage->plugged = blockage->queued = false;
    blockage->door.id = blockage->sector = 0;
}

#endif
